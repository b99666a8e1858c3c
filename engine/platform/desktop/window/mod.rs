//! The window. It has the main thread to itself, so it answers even while a script runs away; the
//! game runs on another, and the two exchange events and frames.

mod game_thread;
mod input;
mod system;
mod waiting;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use minifb::{ScaleMode, Window, WindowOptions};

use self::game_thread::GameThread;
use self::input::{Keyboard, Messages, Polled};
use self::system::{Native, Screen};
use self::waiting::receive_within;
use super::{Client, Icon, Run, RunOptions, gamepads, no_thread, script_thread};
use crate::fault::{Fault, Result};
use crate::raster::{DrawList, Frame, Presentation};
use crate::session::UserInput;

/// To the game's thread.
pub enum Message {
    Input(UserInput),
    FilesChanged,
    /// A debugger's editor has sent something.
    Request,
    /// A frame has been shown, and its overlay can be used again.
    Shown(Box<DrawList>),
    Closed,
}

#[derive(Clone, PartialEq)]
pub struct WindowConfig {
    pub title: String,
    pub size: [usize; 2],
    pub has_pointer: bool,
    pub icon: Option<Icon>,
}

/// The game's picture, how it is shown, and what goes over it in window pixels.
pub struct Showing {
    pub picture: Arc<Frame>,
    pub presentation: Presentation,
    pub overlay: Box<DrawList>,
}

/// To the window's thread.
pub enum WindowCommand {
    Configure(WindowConfig),
    Show(Showing),
    /// The same, but only if no other frame follows within [`SLOW`].
    ShowIfSlow(Showing),
    Fullscreen(bool),
}

const SLOW: Duration = Duration::from_millis(200);

/// With a `client`, the game is debugged, and what it prints goes there.
pub fn run_in_window(run: &Run, client: Option<&mut Client>) -> Result<()> {
    super::prepare_terminal();
    let screen = Screen::open();
    system::prepare();
    let (messages, inbox) = mpsc::channel();
    let (commands, command_queue) = mpsc::channel();
    std::thread::scope(|scope| {
        let to_self = messages.clone();
        let game = script_thread()
            .spawn_scoped(scope, move || GameThread::new(run, client, to_self, commands)?.play(&inbox))
            .map_err(no_thread)?;
        let messages = Messages(messages);
        let shown = match command_queue.recv() {
            Ok(WindowCommand::Configure(config)) => screen.and_then(|screen| {
                show(&screen, config, &command_queue, &messages, run).map_err(|error| {
                    let text = error.to_string();
                    text.trim_start_matches("Failed to create window")
                        .trim_start_matches([':', ',', ' '])
                        .into()
                })
            }),
            _ => Ok(()),
        };
        run.signals.stop.store(true, Relaxed);
        messages.send(Message::Closed);
        let played = game.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let shown = shown.map_err(|reason| {
            let fault = Fault::new(format!("no window can be opened: {reason}"));
            Screen::alert(&fault.message);
            fault.help(format!(
                "with no display, try: {} --headless --steps 600 --screenshot shot.png",
                run.command
            ))
        });
        shown.and(played)
    })
}

fn window_size(game: [usize; 2], screen: &Screen, options: &RunOptions) -> [usize; 2] {
    let [width, height] = screen.size();
    let room = [(width * 9 / 10).min(1920), (height * 9 / 10).min(1200)];
    let fitting = (room[0] / game[0]).min(room[1] / game[1]).min(4);
    let scale = options.scale.unwrap_or(fitting).clamp(1, (16_384 / game[0].max(game[1])).max(1));
    game.map(|side| side * scale)
}

fn show(
    screen: &Screen,
    first_config: WindowConfig,
    commands: &mpsc::Receiver<WindowCommand>,
    messages: &Messages,
    run: &Run,
) -> minifb::Result<()> {
    let [width, height] = window_size(first_config.size, screen, &run.options);
    let style = WindowOptions { resize: true, scale_mode: ScaleMode::Center, ..WindowOptions::default() };
    let mut window = Window::new(&first_config.title, width, height, style)?;
    window.set_target_fps(0);
    window.set_input_callback(Box::new(Keyboard::new(messages.clone())));
    let mut native = Native::new(screen, &mut window, messages);
    if run.options.fullscreen {
        native.set_fullscreen(true);
    }
    // No sooner: Wine deadlocks if it loads its pad driver while the first window opens.
    let from_pads = messages.clone();
    gamepads::start(move |device, change| from_pads.send(Message::Input(UserInput::Pad(device, change))));

    let mut config = WindowConfig { has_pointer: true, icon: None, ..first_config.clone() };
    let mut command = Ok(WindowCommand::Configure(first_config));
    let mut polled = Polled::default();
    let mut last_news = Instant::now();
    let mut busy_frame = None;
    while window.is_open() && !run.signals.is_stopping() {
        let had_command = command.is_ok();
        match command {
            Ok(WindowCommand::Show(frame)) => {
                busy_frame = None;
                native.show(&mut window, &frame)?;
                // Still shared, it would be copied before the next frame is painted.
                drop(frame.picture);
                messages.send(Message::Shown(frame.overlay));
            }
            Ok(WindowCommand::ShowIfSlow(frame)) => busy_frame = Some((Instant::now(), frame)),
            Ok(WindowCommand::Configure(new)) => {
                window.set_title(&new.title);
                if new.has_pointer != config.has_pointer {
                    native.show_pointer(&mut window, new.has_pointer);
                }
                if let Some(icon) = new.icon.as_ref().filter(|_| new.icon != config.icon) {
                    native.set_icon(icon);
                }
                if new.size != config.size && !native.is_fullscreen() {
                    native.resize(window_size(new.size, screen, &run.options));
                }
                config = new;
                window.update();
            }
            Ok(WindowCommand::Fullscreen(is_on)) if is_on == native.is_fullscreen() => {}
            Ok(WindowCommand::Fullscreen(is_on)) => native.set_fullscreen(is_on),
            Err(mpsc::RecvTimeoutError::Timeout) => window.update(),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
        if let Some((_, frame)) = busy_frame.take_if(|(since, _)| since.elapsed() > SLOW) {
            native.show(&mut window, &frame)?;
        }
        if native.was_uncovered() {
            messages.send(Message::Input(UserInput::Uncovered));
        }
        if polled.report(&mut window, &mut native, messages) || had_command {
            last_news = Instant::now();
        }
        // The mouse is polled, and on macOS a click between two polls is lost. So they come often unless all is still.
        command = if last_news.elapsed().as_secs() < 1 {
            receive_within(commands, Duration::from_millis(2))
        } else {
            commands.recv_timeout(Duration::from_millis(25))
        };
    }
    Ok(())
}
