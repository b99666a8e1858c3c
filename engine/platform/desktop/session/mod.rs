//! A game in a window, on its own thread: the clock, reloading, and what happens after a fault.

mod controls;
mod reloading;

use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::capture::Clip;
use super::gif::GifWriter;
use super::outputs::{Ending, keep_replay};
use super::saves::SaveFile;
use super::speaker::Speaker;
use super::watcher::Watcher;
use super::window::{Look, Message, Order};
use super::{
    GameSource, Guard, RunOptions, Signals, gamepads, print_to_stderr, print_to_stdout, report_to_stderr,
};
use crate::audio::MixerCommand;
use crate::fault::{Fault, Result};
use crate::inspector::{Inspector, Status};
use crate::platform::pacer::Pacer;
use crate::platform::pads::Pads;
use crate::raster::{Canvas, DrawList, Painter, Viewport};
use crate::replay::Timeline;
use crate::script::{Output, Project, Settings};
use crate::step;
use crate::world::ButtonSet;

const NOTICE_TIME: Duration = Duration::from_millis(2500);

pub struct Session<'a> {
    source: &'a GameSource,
    options: &'a RunOptions,
    command: &'a str,
    project: Project,
    settings: Settings,
    guard: Rc<Guard>,
    orders: mpsc::Sender<Order>,
    look: Option<Look>,

    /// There is none until the game has started without a fault.
    timeline: Option<Timeline>,
    /// Why the files as they now stand are not what is running.
    load_fault: Option<Fault>,
    /// Why the game has stopped.
    run_fault: Option<Fault>,
    findings: Vec<Fault>,
    needs_check: bool,

    pacer: Pacer,
    is_paused: bool,
    is_unfocused: bool,
    is_over: bool,
    controls: controls::Controls,
    /// What is physically down, whatever the game has been told.
    held: ButtonSet,
    pads: Pads,

    speaker: Option<Speaker>,
    /// Whether the speaker is in step with the world.
    is_sounding: bool,
    save_file: Option<SaveFile>,
    gif: Option<GifWriter>,
    clip: Option<Clip>,
    finishing: Vec<JoinHandle<Result<String>>>,

    inspector: Inspector,
    notice_until: Instant,
    painter: Painter,
    /// The window holds it too while it shows a frame.
    picture: Arc<Canvas>,
    window_size: Option<[usize; 2]>,
    /// There is none while the window is busy with the last frame.
    overlay: Option<DrawList>,
    needs_drawing: bool,
    needs_painting: bool,
    needs_showing: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        source: &'a GameSource,
        options: &'a RunOptions,
        signals: &Arc<Signals>,
        command: &'a str,
        messages: mpsc::Sender<Message>,
        orders: mpsc::Sender<Order>,
    ) -> Result<Self> {
        let guard = Guard::new(signals.clone());
        let to_self = messages.clone();
        let signals = signals.clone();
        let watcher = Watcher::start(move || {
            signals.files_changed.store(true, Relaxed);
            let _ = to_self.send(Message::FilesChanged);
        });
        gamepads::start(move |device, change| drop(messages.send(Message::Pad(device, change))));
        Ok(Self {
            source,
            options,
            command,
            project: source.watched_project(Some(watcher))?,
            settings: Settings { compile: options.compile, watchdog: guard.clone(), ..Settings::default() },
            guard,
            orders,
            look: None,
            timeline: None,
            load_fault: None,
            run_fault: None,
            findings: Vec::new(),
            needs_check: false,
            pacer: Pacer::default(),
            is_paused: false,
            is_unfocused: false,
            is_over: false,
            controls: controls::Controls::default(),
            held: ButtonSet::default(),
            pads: Pads::default(),
            speaker: None,
            is_sounding: false,
            save_file: None,
            gif: None,
            clip: None,
            finishing: Vec::new(),
            inspector: Inspector::default(),
            notice_until: Instant::now(),
            painter: super::painter(),
            picture: Canvas::new(640, 360).into(),
            window_size: None,
            overlay: Some(DrawList::default()),
            needs_drawing: false,
            needs_painting: false,
            needs_showing: true,
        })
    }

    pub fn run(mut self, inbox: &mpsc::Receiver<Message>) -> Result<()> {
        self.load();
        let mut last_tick = Instant::now();
        while !self.is_over && !self.guard.signals.is_stopping() {
            let first = inbox.recv_timeout(self.wait().saturating_sub(last_tick.elapsed()));
            let was_playing = self.is_playing();
            first.into_iter().chain(inbox.try_iter()).for_each(|message| self.receive(message));
            let elapsed = std::mem::replace(&mut last_tick, Instant::now()).elapsed().as_secs_f64();
            self.play(if was_playing { elapsed } else { 0.0 });
            self.scrub(elapsed);
            self.follow_with_sound();
            self.tend_errands();
            self.show();
        }
        self.finish()
    }

    fn is_playing(&self) -> bool {
        let is_waiting = |timeline: &Timeline| {
            self.is_unfocused && timeline.latest.manifest.pause_unfocused && !timeline.is_in_the_past()
        };
        // Nothing runs until there is a window to see it in.
        self.timeline.as_ref().is_some_and(|timeline| {
            !self.is_paused && self.run_fault.is_none() && !is_waiting(timeline) && self.window_size.is_some()
        })
    }

    /// How long after the last tick the next is needed, if no message comes first.
    fn wait(&self) -> Duration {
        match &self.timeline {
            Some(timeline) if self.is_playing() => {
                Duration::from_secs_f64(self.pacer.wait(timeline.latest.manifest.dt()))
            }
            _ if self.controls.is_scrubbing() || self.clip.is_some() => Duration::from_millis(8),
            _ if self.inspector.notice.is_some() || !self.finishing.is_empty() => Duration::from_millis(100),
            _ => Duration::from_secs(3600),
        }
    }

    fn play(&mut self, elapsed: f64) {
        const LONGEST_FRAME: Duration = Duration::from_millis(30);
        let Some(dt) = self.timeline.as_ref().map(|timeline| timeline.latest.manifest.dt()) else { return };
        let started = Instant::now();
        self.pacer.pass(elapsed, dt);
        while self.is_playing()
            && !self.is_over
            && started.elapsed() < LONGEST_FRAME
            && self.pacer.wait(dt) < 1e-9
        {
            self.follow_with_sound();
            self.catch_up_with_controls();
            let outcome = self
                .timeline
                .as_mut()
                .and_then(|timeline| self.pacer.step(dt, |events| timeline.advance(events)));
            outcome.into_iter().for_each(|outcome| self.after_step(outcome));
        }
    }

    fn after_step(&mut self, outcome: Result<()>) {
        self.needs_drawing = outcome.is_err();
        self.needs_painting = true;
        if let Err(fault) = outcome {
            return self.stop_on(fault);
        }
        self.send_out();
        let Some(timeline) = &mut self.timeline else { return };
        self.guard.history_bytes.set(timeline.history_bytes());
        self.is_over |= self.options.steps.is_some_and(|steps| timeline.step() >= steps);
        self.inspector.timings.iter_mut().for_each(|timings| timings.count_step(&mut timeline.host));
        if let Some(gif) = &mut self.gif {
            gif.add_step(|| {
                let mut picture = Canvas::default();
                self.painter.paint(&timeline.host.draw_list, &mut picture);
                picture
            });
        }
    }

    fn stop_on(&mut self, mut fault: Fault) {
        self.controls.stop_scrubbing();
        // A script that a save or the close button interrupted has done nothing wrong yet.
        let signals = &self.guard.signals;
        let Some(timeline) =
            self.timeline.as_ref().filter(|_| !signals.is_stopping() && !signals.files_changed.load(Relaxed))
        else {
            return;
        };
        let caveat = if timeline.is_mixed() {
            " (files were reloaded on the way, so it may go differently)"
        } else {
            ""
        };
        let replay = keep_replay(&timeline.replay(timeline.step() + 1), &timeline.latest, self.command);
        fault.note = Some(format!("in step {}; {replay}{caveat}", timeline.step()));
        report_to_stderr(&fault);
        self.run_fault = Some(fault);
    }

    fn send_out(&mut self) {
        let Some(timeline) = &mut self.timeline else { return };
        for output in timeline.host.outbox.drain(..) {
            match output {
                Output::Print(line) => self.is_over |= !print_to_stdout(&line),
                Output::Sound(command) => self
                    .speaker
                    .iter()
                    .filter(|_| self.is_sounding)
                    .for_each(|speaker| speaker.play(command.clone())),
                Output::Save(name, value) => {
                    self.save_file.iter_mut().for_each(|file| file.put(&name, &value))
                }
                Output::Quit => self.is_over = true,
            }
        }
        self.save_file.iter_mut().for_each(SaveFile::write);
    }

    /// Silence while the game stands still, and the music from where the world is when it goes on.
    fn follow_with_sound(&mut self) {
        let is_playing = self.is_playing();
        if is_playing && !self.options.mute {
            self.speaker.get_or_insert_with(Speaker::start);
        }
        let (Some(speaker), Some(timeline)) = (&self.speaker, &self.timeline) else { return };
        if std::mem::replace(&mut self.is_sounding, is_playing) != is_playing || speaker.has_returned() {
            speaker.play(MixerCommand::Hush);
            [timeline.host.volumes(), timeline.host.music_now()]
                .into_iter()
                .filter(|_| is_playing)
                .for_each(|command| speaker.play(command));
        }
    }

    fn announce(&mut self, outcome: Result<String>) {
        match &outcome {
            Ok(line) => print_to_stderr(line),
            Err(fault) => report_to_stderr(fault),
        }
        self.inspector.notice = Some(outcome.unwrap_or_else(|fault| fault.to_string()));
        self.notice_until = Instant::now() + NOTICE_TIME;
        self.needs_showing = true;
    }

    fn tend_errands(&mut self) {
        self.finishing.extend(self.clip.take_if(|clip| !clip.advance()).map(Clip::finish));
        for finished in self.finishing.extract_if(.., |thread| thread.is_finished()).collect::<Vec<_>>() {
            finished.join().into_iter().for_each(|outcome| self.announce(outcome));
        }
        self.needs_showing |= self.inspector.notice.take_if(|_| Instant::now() > self.notice_until).is_some();
        // Checking loads every asset that a script names, so the first frame goes ahead of it.
        if self.needs_check && !self.needs_showing {
            self.check();
        }
    }

    fn view(&self) -> Viewport {
        let game = self
            .timeline
            .as_ref()
            .map_or([self.picture.width, self.picture.height], |timeline| timeline.host.game.manifest.size);
        Viewport::fit(game, self.window_size.unwrap_or(game))
    }

    fn paint(&mut self) {
        let Some(timeline) = &mut self.timeline else { return };
        // If drawing is what fails, the last picture stays.
        let sent_before = timeline.host.outbox.len();
        let is_drawn = !std::mem::take(&mut self.needs_drawing) || step::draw(&mut timeline.host).is_ok();
        timeline.host.outbox.truncate(sent_before);
        if std::mem::take(&mut self.needs_painting) && is_drawn {
            self.painter.paint(&timeline.host.draw_list, Arc::make_mut(&mut self.picture));
        }
    }

    fn show(&mut self) {
        self.needs_showing |= self.needs_painting;
        let Some([width, height]) = self.window_size.filter(|_| self.needs_showing) else { return };
        let Some(mut overlay) = self.overlay.take() else { return };
        self.paint();
        overlay.begin(width, height, None);
        let advice = if self.has_tools() {
            "The step was undone. Save a fix to go on, or press F7 to look back."
        } else {
            "The game has stopped."
        };
        let stopped = self.run_fault.as_ref().map(|fault| (fault, advice));
        let next = if self.timeline.is_some() {
            "The last good version is still running."
        } else {
            "The game will start when this is mended."
        };
        let fault = self.load_fault.as_ref().map(|fault| (fault, next)).or(stopped);
        let status = Status {
            timeline: self.timeline.as_ref().filter(|_| self.has_tools()),
            is_paused: self.is_paused || stopped.is_some(),
            is_unfocused: self.is_unfocused && !self.is_playing(),
            fault,
            findings: &self.findings,
        };
        let view = self.view();
        self.inspector.draw(&mut overlay, view, status);
        self.needs_showing = false;
        let _ = self.orders.send(Order::Show(self.picture.clone(), overlay));
    }

    fn finish(mut self) -> Result<()> {
        // The window can close while the rest is written.
        self.orders = mpsc::channel().0;
        self.speaker = None;
        self.finishing.extend(self.clip.take().map(|mut clip| {
            while clip.step() {}
            clip.finish()
        }));
        std::mem::take(&mut self.finishing)
            .into_iter()
            .flat_map(JoinHandle::join)
            .for_each(|outcome| self.announce(outcome));
        self.paint();
        if let Some(timeline) = self.timeline.as_ref().filter(|_| self.window_size.is_some()) {
            let steps = timeline.step() + u64::from(self.run_fault.is_some());
            let recording =
                self.options.outputs.record.as_ref().map(|_| timeline.replay(steps)).unwrap_or_default();
            if timeline.is_mixed() && self.options.outputs.record.is_some() {
                report_to_stderr(
                    &Fault::new("files were reloaded during this run, so its replay may go differently")
                        .warning(),
                );
            }
            self.options.outputs.write(Ending {
                host: &timeline.host,
                picture: &self.picture,
                recording: &recording,
                soundtrack: timeline.soundtrack.as_ref(),
                gif: self.gif.take(),
            })?;
        }
        match self.run_fault.or(self.load_fault.filter(|_| self.timeline.is_none())) {
            Some(_) => Err(Fault::new("the game was closed on the error above")),
            None => Ok(()),
        }
    }
}
