//! The window. It has the main thread to itself, so it answers even while a script runs away; the
//! game runs on another, and the two exchange events and frames.

mod game_thread;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use minifb::{InputCallback, Key, MouseButton, MouseMode, Scale, ScaleMode, Window, WindowOptions};

use self::game_thread::GameThread;
use super::surface::Surface;
use super::{Run, RunOptions, Signals, no_thread, screen, script_thread};
use crate::fault::{Fault, Result};
use crate::raster::{DrawList, Frame, Presentation};
use crate::session::UserInput;
use crate::world::{Button, Event};

/// To the game's thread.
pub enum Message {
    Input(UserInput),
    FilesChanged,
    /// A frame has been shown, and its overlay can be used again.
    Shown(Box<DrawList>),
    Closed,
}

impl Message {
    fn event(event: Event) -> Self {
        Self::Input(UserInput::Event(event))
    }
}

#[derive(Clone, PartialEq)]
pub struct WindowConfig {
    pub title: String,
    pub size: [usize; 2],
    pub has_pointer: bool,
}

/// To the window's thread.
pub enum WindowCommand {
    Configure(WindowConfig),
    /// The game's picture, how it is shown, and what goes over it in window pixels.
    Show(Arc<Frame>, Presentation, Box<DrawList>),
    /// The same, but only if no other frame follows within [`SLOW`].
    ShowIfSlow(Arc<Frame>, Presentation, Box<DrawList>),
    Fullscreen(bool),
}

const SLOW: Duration = Duration::from_millis(200);

pub fn run_in_window(run: &Run) -> Result<()> {
    let (messages, inbox) = mpsc::channel();
    let (commands, command_queue) = mpsc::channel();
    std::thread::scope(|scope| {
        let to_self = messages.clone();
        let game = script_thread()
            .spawn_scoped(scope, move || GameThread::new(run, to_self, commands)?.play(&inbox))
            .map_err(no_thread)?;
        let shown = show(&command_queue, &messages, &run.options, &run.signals).map_err(|error| {
            let fault = Fault::new(format!(
                "no window can be opened: {}",
                error
                    .to_string()
                    .trim_start_matches("Failed to create window")
                    .trim_start_matches([':', ',', ' '])
            ));
            fault.help(format!(
                "with no display, try: {} --headless --steps 600 --screenshot shot.png",
                run.command
            ))
        });
        run.signals.stop.store(true, Relaxed);
        let _ = messages.send(Message::Closed);
        let played = game.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        shown.and(played)
    })
}

/// Polling would miss a tap between two frames, so every key comes through here.
struct Keyboard(mpsc::Sender<Message>);

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        if let Some(typed) = char::from_u32(code).filter(|c| !c.is_control()) {
            let _ = self.0.send(Message::event(Event::Typed(typed)));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        if let Some(button) = button(key) {
            let event = if is_down { Event::Down(button) } else { Event::Up(button) };
            let _ = self.0.send(Message::event(event));
        }
    }
}

/// Our names are minifb's, in snake case.
fn button(key: Key) -> Option<Button> {
    Button::from_camel_case(
        &format!("{key:?}").replace("Key", "").replace("NumPad", "Numpad").replace("Pause", "PauseBreak"),
    )
}

fn window_size(game: [usize; 2], options: &RunOptions) -> [usize; 2] {
    let room = screen::size()
        .map_or([1280, 800], |[width, height]| [(width * 9 / 10).min(1920), (height * 9 / 10).min(1200)]);
    let fitting = (room[0] / game[0]).min(room[1] / game[1]).min(4);
    let scale = options.scale.unwrap_or(fitting).clamp(1, (16_384 / game[0].max(game[1])).max(1));
    game.map(|side| side * scale)
}

fn open(
    config: &WindowConfig,
    options: &RunOptions,
    fills_screen: bool,
    messages: &mpsc::Sender<Message>,
) -> minifb::Result<Window> {
    let usual = WindowOptions::default();
    let scale_mode = ScaleMode::Center;
    let style = if fills_screen {
        WindowOptions { borderless: true, scale: Scale::FitScreen, scale_mode, ..usual }
    } else {
        WindowOptions { resize: true, scale_mode, ..usual }
    };
    let [width, height] = if fills_screen { config.size } else { window_size(config.size, options) };
    let mut window = Window::new(&config.title, width, height, style)?;
    window.set_target_fps(0);
    window.set_cursor_visibility(config.has_pointer);
    window.set_input_callback(Box::new(Keyboard(messages.clone())));
    Ok(window)
}

/// What minifb only lets us poll, as it last stood.
#[derive(Default)]
struct Polled {
    size: [usize; 2],
    is_active: bool,
    pointer: Option<(f32, f32)>,
    buttons: [bool; 3],
    /// What the wheel has turned short of a whole notch.
    wheel: f32,
    /// minifb reads the pointer before the buttons, so a click waits one poll to land where it was made.
    clicks: Vec<Message>,
}

/// In minifb's units. On X11 half comes with a press and half with its release, perhaps a poll apart.
const NOTCH: f32 = if cfg!(windows) { 12.0 } else { 2.0 };

impl Polled {
    fn whole_notches(&mut self, turned: f32) -> i64 {
        self.wheel += turned;
        let notches = (self.wheel / NOTCH).trunc();
        self.wheel -= notches * NOTCH;
        notches as i64
    }

    /// Returns whether anything had changed.
    fn report(&mut self, window: &mut Window, messages: &mpsc::Sender<Message>) -> bool {
        let mut changes = Vec::new();
        let size = <[usize; 2]>::from(window.get_size()).map(|side| side.max(1));
        if size != self.size {
            self.size = size;
            changes.push(Message::Input(UserInput::Resized(size)));
        }
        // Only a change means anything: with no window manager it is never active, and on macOS it is unreliable.
        let is_active = window.is_active() && !cfg!(target_os = "macos");
        if std::mem::replace(&mut self.is_active, is_active) != is_active {
            changes.push(if is_active {
                Message::Input(UserInput::Focused)
            } else {
                Message::event(Event::Blur)
            });
        }
        let pointer = window.get_unscaled_mouse_pos(MouseMode::Pass);
        if let Some((x, y)) = pointer
            && pointer != self.pointer
        {
            self.pointer = pointer;
            changes.push(Message::event(Event::Mouse(x as i64, y as i64)));
        }
        changes.append(&mut self.clicks);
        for ((was_down, which), name) in self
            .buttons
            .iter_mut()
            .zip([MouseButton::Left, MouseButton::Right, MouseButton::Middle])
            .zip(["mouse_left", "mouse_right", "mouse_middle"])
        {
            let is_down = window.get_mouse_down(which);
            if is_down != *was_down
                && let Some(button) = Button::key(name)
            {
                *was_down = is_down;
                self.clicks.push(Message::event(if is_down {
                    Event::Down(button)
                } else {
                    Event::Up(button)
                }));
            }
        }
        let notches = self.whole_notches(window.get_scroll_wheel().map_or(0.0, |(_, turned)| turned));
        if notches != 0 {
            self.clicks.push(Message::event(Event::Wheel(notches)));
        }
        let has_changed = !changes.is_empty() || !self.clicks.is_empty();
        for change in changes {
            let _ = messages.send(change);
        }
        has_changed
    }
}

fn show(
    commands: &mpsc::Receiver<WindowCommand>,
    messages: &mpsc::Sender<Message>,
    options: &RunOptions,
    signals: &Signals,
) -> minifb::Result<()> {
    let Ok(WindowCommand::Configure(mut config)) = commands.recv() else { return Ok(()) };
    let mut window = open(&config, options, false, messages)?;
    let mut polled = Polled::default();
    let mut is_fullscreen = false;
    let mut surface = Surface::new(&window);
    let mut last_news = Instant::now();
    let mut busy_frame = None;
    let mut command = if options.fullscreen {
        Ok(WindowCommand::Fullscreen(true))
    } else {
        Err(mpsc::RecvTimeoutError::Timeout)
    };
    while window.is_open() && !signals.is_stopping() {
        let had_command = command.is_ok();
        match command {
            Ok(WindowCommand::Show(picture, presentation, overlay)) => {
                busy_frame = None;
                surface.show(&mut window, &picture, presentation, &overlay)?;
                // Still shared, it would be copied before the next frame is painted.
                drop(picture);
                let _ = messages.send(Message::Shown(overlay));
            }
            Ok(WindowCommand::ShowIfSlow(picture, presentation, overlay)) => {
                busy_frame = Some((Instant::now(), picture, presentation, overlay));
            }
            Ok(WindowCommand::Configure(new)) => {
                window.set_title(&new.title);
                window.set_cursor_visibility(new.has_pointer);
                if new.size != config.size && !is_fullscreen {
                    screen::resize(&window, window_size(new.size, options));
                }
                config = new;
            }
            Ok(WindowCommand::Fullscreen(is_on)) if is_on == is_fullscreen => {}
            Ok(WindowCommand::Fullscreen(is_on)) => {
                is_fullscreen = is_on;
                let _ = messages.send(Message::event(Event::Fullscreen(is_on)));
                if screen::set_fullscreen(&window, is_fullscreen).is_none() {
                    window = open(&config, options, is_fullscreen, messages)?;
                    surface = Surface::new(&window);
                    let _ = messages
                        .send(Message::event(Event::Blur))
                        .and(messages.send(Message::Input(UserInput::Focused)));
                }
            }
            Err(mpsc::RecvTimeoutError::Timeout) => window.update(),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
        if let Some((_, picture, presentation, overlay)) =
            busy_frame.take_if(|(since, ..)| since.elapsed() > SLOW)
        {
            surface.show(&mut window, &picture, presentation, &overlay)?;
        }
        if surface.was_uncovered() {
            let _ = messages.send(Message::Input(UserInput::Uncovered));
        }
        if polled.report(&mut window, messages) || had_command {
            last_news = Instant::now();
        }
        // A click between two polls is lost, so they come often unless all is still.
        command = commands.recv_timeout(Duration::from_millis(if last_news.elapsed().as_secs() < 1 {
            2
        } else {
            25
        }));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notch_that_is_split_between_polls_counts_once() {
        let mut polled = Polled::default();
        let turns = [0.5, 0.5, 1.0, -1.5, -0.5];
        assert_eq!(turns.map(|notches| polled.whole_notches(notches * NOTCH)), [0, 1, 1, -1, -1]);
    }

    #[test]
    fn keys_have_the_names_that_scripts_use() {
        let keys = [
            Key::Key7,
            Key::Z,
            Key::F10,
            Key::PageDown,
            Key::NumPad3,
            Key::NumPadEnter,
            Key::NumLock,
            Key::Pause,
            Key::LeftCtrl,
        ];
        let names = [
            "7",
            "z",
            "f10",
            "page_down",
            "numpad_3",
            "numpad_enter",
            "num_lock",
            "pause_break",
            "left_ctrl",
        ];
        assert_eq!(keys.map(|key| button(key).unwrap().name()), names);
    }
}
