//! The shell round a session in a window: the clock, the files, the speaker, and the channels to the
//! window's own thread.

use std::rc::Rc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::{Message, Showing, WindowCommand, WindowConfig, receive_within};
use crate::fault::{Fault, Result, printable};
use crate::platform::desktop::capture::Captures;
use crate::platform::desktop::dap::{Adapter, Client};
use crate::platform::desktop::run::{Run, RunFiles};
use crate::platform::desktop::saves::SaveStore;
use crate::platform::desktop::speaker::Speaker;
use crate::platform::desktop::{GameSource, Icon, report_to_stderr};
use crate::raster::DrawList;
use crate::script::{Game, Project, Settings};
use crate::session::{Command, Effect, Session, SessionKind, UserInput};
use crate::world::manifest::Manifest;

pub struct GameThread<'a> {
    run: &'a Run<'a>,
    project: Project,
    settings: Settings,
    session: Session,
    adapter: Option<Adapter<'a>>,
    files: RunFiles,
    /// Whether a save has yet to be written, and may fail or recover while nothing else happens.
    is_saving: bool,
    speaker: Option<Speaker>,
    captures: Captures,
    window: WindowLink,
}

/// What this thread knows of the window.
struct WindowLink {
    commands: mpsc::Sender<WindowCommand>,
    config: Option<WindowConfig>,
    /// Nothing runs until there is a window to see it in.
    is_open: bool,
    /// There is none while the window is busy with the last frame.
    overlay: Option<Box<DrawList>>,
}

impl WindowLink {
    fn configure(&mut self, title: &str, size: [usize; 2], has_pointer: bool, icon: Option<Icon>) {
        let config =
            WindowConfig { title: printable(title).chars().take(100).collect(), size, has_pointer, icon };
        if self.config.as_ref() != Some(&config) {
            self.config = Some(config.clone());
            let _ = self.commands.send(WindowCommand::Configure(config));
        }
    }
}

impl<'a> GameThread<'a> {
    pub fn new(
        run: &'a Run<'a>,
        client: Option<&'a mut Client>,
        messages: mpsc::Sender<Message>,
        commands: mpsc::Sender<WindowCommand>,
    ) -> Result<Self> {
        let to_self = messages.clone();
        let project = run.watched_project(move || drop(to_self.send(Message::FilesChanged)))?;
        let adapter = client.map(|client| {
            client.notify(move || drop(messages.send(Message::Request)));
            Adapter::new(client, false)
        });
        let is_exported = matches!(run.source, GameSource::Attached(_));
        let kind = if is_exported { SessionKind::Exported } else { SessionKind::Development };
        Ok(Self {
            run,
            project,
            settings: run.settings(),
            session: Session::new(run.config(kind)),
            adapter,
            files: RunFiles::default(),
            is_saving: false,
            speaker: None,
            captures: Captures::default(),
            window: WindowLink { commands, config: None, is_open: false, overlay: Some(Box::default()) },
        })
    }

    pub fn play(mut self, inbox: &mpsc::Receiver<Message>) -> Result<()> {
        self.load();
        self.carry_out_effects();
        self.answer_requests();
        let mut last_tick = Instant::now();
        while !self.session.has_ended() && !self.run.signals.is_stopping() {
            let first = receive_within(inbox, self.time_to_next_tick().saturating_sub(last_tick.elapsed()));
            let elapsed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
            if self.window.is_open {
                self.session.pass_time(elapsed.as_secs_f64());
            }
            for message in first.into_iter().chain(inbox.try_iter()) {
                self.receive(message);
                self.carry_out_effects();
            }
            self.poll_jobs();
            if self.window.is_open {
                if self.session.is_check_due() {
                    self.say_if_slow("checking the game's files...");
                }
                self.session.tick();
            }
            self.carry_out_effects();
            self.poll_saves();
            self.show();
        }
        self.finish()
    }

    fn time_to_next_tick(&self) -> Duration {
        const IDLE: Duration = Duration::from_secs(3600);
        let due =
            self.session.seconds_to_next_tick().filter(|_| self.window.is_open).map(Duration::from_secs_f64);
        let saving = self.is_saving.then_some(Duration::from_millis(100));
        due.into_iter().chain(self.captures.time_to_next_poll()).chain(saving).min().unwrap_or(IDLE)
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Input(input) => {
                self.window.is_open |= matches!(input, UserInput::Resized(_));
                self.session.receive(input);
            }
            Message::FilesChanged => self.load(),
            Message::Request => self.answer_requests(),
            Message::Shown(overlay) => self.window.overlay = Some(overlay),
            Message::Closed => self.session.run_command(Command::Quit),
        }
    }

    fn answer_requests(&mut self) {
        while self.adapter.as_mut().is_some_and(|adapter| adapter.answer_next(&mut self.session)) {
            self.carry_out_effects();
        }
    }

    /// Loads the files as they now stand.
    fn load(&mut self) {
        self.say_if_slow("loading the changed files...");
        // The window opens while the rest loads, so it can also be closed on an `init` that never ends.
        let open = &mut |manifest: &Manifest| {
            if self.window.config.is_none() {
                self.window.configure(self.project.title(manifest), manifest.size, true, None);
            }
        };
        let first =
            self.run.load(&self.project, &self.settings, &mut self.session, self.adapter.as_mut(), open);
        if let Some(Err(fault)) = first.map(|game| self.start(&game)) {
            self.session.run_command(Command::LoadFailed(fault));
        }
        if self.window.config.is_none() {
            self.configure_window(None);
        }
    }

    fn start(&mut self, game: &Rc<Game>) -> Result<()> {
        self.configure_window(Some(game));
        let (recording, files) = self.run.prepare(game, false, &mut |warning| self.report(warning))?;
        self.session.start(game, recording)?;
        self.files = files;
        Ok(())
    }

    fn configure_window(&mut self, game: Option<&Game>) {
        self.window.configure(
            game.map_or(&self.project.name, Game::title),
            game.map_or(self.session.screen_size(), |game| game.manifest.size),
            game.is_none_or(|game| game.manifest.pointer) || self.session.needs_pointer(),
            game.and_then(|game| game.icon.clone()).map(Icon),
        );
    }

    /// One effect can lead to others.
    fn carry_out_effects(&mut self) {
        while let effects = self.session.take_effects()
            && !effects.is_empty()
        {
            for effect in effects {
                self.carry_out(effect);
            }
        }
    }

    fn report(&self, fault: &Fault) {
        self.adapter.as_ref().map_or_else(|| report_to_stderr(fault), |adapter| adapter.client.report(fault));
    }

    fn carry_out(&mut self, effect: Effect) {
        let unsent = match &mut self.adapter {
            Some(adapter) => adapter.carry_out(effect, &self.session),
            None => Some(effect),
        };
        let Some(effect) = unsent else { return };
        match effect {
            Effect::Sound(_) if self.run.options.mute => {}
            Effect::Sound(command) => self.speaker.get_or_insert_with(Speaker::start).play(command),
            Effect::Failed => {
                self.run.keep_failed_run(&mut self.session);
                if let Some(fault) = self.session.fault() {
                    self.report(fault);
                }
            }
            Effect::LoadAgain => self.load(),
            Effect::Capture(capture) => {
                if let Some(outcome) =
                    self.captures.start(capture, &mut self.session, self.run.source.folder())
                {
                    self.session.run_command(Command::Announce(outcome));
                }
            }
            Effect::Fullscreen(is_on) => {
                let _ = self.window.commands.send(WindowCommand::Fullscreen(is_on));
            }
            other => self.files.write(other, &mut self.session),
        }
    }

    fn poll_jobs(&mut self) {
        for outcome in self.captures.poll() {
            self.session.run_command(Command::Announce(outcome));
        }
        if let Some(line) = self.captures.progress() {
            self.session.run_command(Command::ShowProgress(line));
        }
        if self.speaker.as_ref().is_some_and(Speaker::has_returned) {
            self.session.run_command(Command::RestartSound);
        }
    }

    fn poll_saves(&mut self) {
        let store = self.files.save_store.as_ref();
        self.is_saving = store.is_some_and(SaveStore::is_writing);
        self.session.run_command(Command::ShowTrouble(store.and_then(SaveStore::trouble)));
    }

    fn show(&mut self) {
        if !self.window.is_open || !self.session.has_new_frame() {
            return;
        }
        let Some(mut overlay) = self.window.overlay.take() else { return };
        if let Some(game) = self.session.game().cloned() {
            self.configure_window(Some(&game));
        }
        let picture = self.session.frame(&mut overlay);
        let presentation = self.session.presentation();
        let _ = self.window.commands.send(WindowCommand::Show(Showing { picture, presentation, overlay }));
    }

    /// Goes before work that this thread cannot break off to show a frame.
    fn say_if_slow(&mut self, work: &str) {
        let mut overlay = Box::<DrawList>::default();
        if let Some(picture) = self.session.busy_frame(work, &mut overlay) {
            let frame = Showing { picture, presentation: self.session.presentation(), overlay };
            let _ = self.window.commands.send(WindowCommand::ShowIfSlow(frame));
        }
    }

    fn finish(mut self) -> Result<()> {
        // The window can close while the rest is written.
        self.window.commands = mpsc::channel().0;
        self.speaker = None;
        for outcome in std::mem::take(&mut self.captures).finish() {
            self.session.run_command(Command::Announce(outcome));
        }
        self.carry_out_effects();
        if self.window.is_open {
            self.run.options.outputs.write(&mut self.session, self.files.gif.take())?;
        }
        match self.session.fault() {
            Some(_) => Err(Fault::new("the game was closed on the error above")),
            None => Ok(()),
        }
    }
}
