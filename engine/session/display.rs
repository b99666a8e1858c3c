//! The frame: the game's picture, and the overlay that goes over it in window pixels.

use std::sync::Arc;

use super::reloading::Check;
use super::{Effect, Session, SessionKind, State};
use crate::debug::Stop;
use crate::fault::{Fault, Result};
use crate::inspector::Status;
use crate::raster::{DrawList, Frame, Painter, Presentation, Viewport};
use crate::step;

const NOTICE_SECONDS: f64 = 2.5;
/// Until there is a game to go by.
const EMPTY_SCREEN: [usize; 2] = [640, 360];

/// The earliest stage of a frame that must be done again. Each brings the ones before it in this list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stale {
    Nothing,
    Overlay,
    Pixels,
    DrawList,
}

pub struct Display {
    stale: Stale,
    last_drawing: Result<()>,
    painter: Painter,
    /// A window holds it too while it shows a frame. There is none until one is asked for.
    picture: Option<Arc<Frame>>,
    window_size: Option<[usize; 2]>,
    notice_seconds_left: f64,
}

impl Display {
    pub fn new(threads: usize) -> Self {
        Self {
            stale: Stale::Overlay,
            last_drawing: Ok(()),
            painter: Painter::new(threads),
            picture: None,
            window_size: None,
            notice_seconds_left: 0.0,
        }
    }

    pub fn invalidate(&mut self, stale: Stale) {
        self.stale = self.stale.max(stale);
    }

    /// The host's draw list is of the world as it now stands.
    pub fn note_drawn(&mut self) {
        self.last_drawing = Ok(());
        self.stale = Stale::Pixels;
    }

    pub fn resize(&mut self, window_size: [usize; 2]) {
        self.window_size = Some(window_size);
        self.invalidate(Stale::Overlay);
    }
}

impl Session {
    /// Of the game as it is shown, which in the past may be an earlier version.
    pub fn screen_size(&self) -> [usize; 2] {
        self.timeline.as_ref().map_or(EMPTY_SCREEN, |timeline| timeline.host.game.manifest.size)
    }

    /// As of the last frame.
    pub fn presentation(&self) -> Presentation {
        let own = self.timeline.as_ref().map(|timeline| timeline.latest.manifest.presentation());
        Presentation { room: self.inspector.room_for_game(), ..own.unwrap_or_default() }
    }

    pub(crate) fn viewport(&self) -> Viewport {
        let screen = self.screen_size();
        self.presentation().viewport(screen, self.display.window_size.unwrap_or(screen))
    }

    /// Whether the pointer must show, whatever the game says.
    pub fn needs_pointer(&self) -> bool {
        self.inspector.is_open
            || matches!(
                self.state,
                State::Paused
                    | State::Scrubbing(_)
                    | State::Seeking(_)
                    | State::Failed { was_paused: true, .. }
            )
    }

    /// Whether [`frame`](Self::frame) would differ from the last.
    pub fn has_new_frame(&self) -> bool {
        self.display.stale != Stale::Nothing
    }

    /// Runs the `draw` hooks, if the world has changed since they ran. What they print goes only into a
    /// fault. Outside a step, a fault in them does not stop the game: the last picture stays.
    pub fn draw(&mut self) -> Result<()> {
        if let Some(timeline) = &mut self.timeline
            && self.display.stale == Stale::DrawList
        {
            let sent_before = timeline.host.outbox.len();
            self.display.last_drawing = step::attempt(&mut timeline.host, step::draw);
            timeline.host.outbox.truncate(sent_before);
            let keeps_picture = self.display.last_drawing.is_err() && self.display.picture.is_some();
            self.display.stale = if keeps_picture { Stale::Overlay } else { Stale::Pixels };
        }
        self.display.last_drawing.clone()
    }

    /// Ends on a fault in drawing, for a run that has no step to meet it in.
    pub fn draw_or_fail(&mut self) {
        if let Err(fault) = self.draw() {
            self.state = State::Ended(Some(fault));
        }
    }

    /// The game's own picture, with no overlay.
    pub fn picture(&mut self) -> Arc<Frame> {
        let _ = self.draw();
        let Some(timeline) = &self.timeline else {
            return Frame::new(EMPTY_SCREEN[0], EMPTY_SCREEN[1]).into();
        };
        let picture = self.display.picture.get_or_insert_default();
        if self.display.stale == Stale::Pixels {
            self.display.painter.paint(&timeline.host.draw_list, Arc::make_mut(picture));
            self.display.stale = Stale::Overlay;
        }
        picture.clone()
    }

    /// Returns the picture, and fills `overlay` with what goes over it.
    pub fn frame(&mut self, overlay: &mut DrawList) -> Arc<Frame> {
        let picture = self.picture();
        self.draw_overlay(overlay);
        self.display.stale = Stale::Nothing;
        if self.problems.check == Check::AfterNextFrame {
            self.problems.check = Check::Due;
        }
        picture
    }

    /// The last frame with `work` as its notice, for a shell to show if that work turns out to be slow. It runs no
    /// script, and a new frame is due after it.
    pub fn busy_frame(&mut self, work: &str, overlay: &mut DrawList) -> Option<Arc<Frame>> {
        let picture = self.display.picture.clone()?;
        let notice = self.inspector.notice.replace(work.into());
        self.draw_overlay(overlay);
        self.inspector.notice = notice;
        self.display.invalidate(Stale::Overlay);
        Some(picture)
    }

    fn draw_overlay(&mut self, overlay: &mut DrawList) {
        let [width, height] = self.display.window_size.unwrap_or(self.screen_size());
        let has_tools = self.config.kind == SessionKind::Development;
        let banner = match (&self.problems.load_fault, &self.state) {
            (Some(fault), State::Unstarted) => Some((fault, "The game will start when this is mended.")),
            (Some(fault), _) => Some((fault, "The last good version is still running.")),
            (None, State::Failed { fault, .. }) if has_tools => {
                Some((fault, "The step was undone. Save a fix to go on, or press F7 to look back."))
            }
            (None, State::Failed { fault, .. }) => Some((fault, "The game has stopped.")),
            (None, _) => None,
        };
        let stopped_at = self.stop().map(Stop::whereabouts);
        let status = Status {
            stopped_at: stopped_at.as_deref(),
            timeline: self.timeline.as_ref().filter(|_| has_tools),
            is_paused: self.is_halted(),
            is_unfocused: self.controls.is_unfocused && !self.is_running(),
            fault: banner,
            findings: &self.problems.findings,
        };
        let presentation = self.presentation();
        overlay.begin(width, height, None);
        self.inspector.draw(overlay, presentation, status);
    }

    pub(super) fn announce(&mut self, outcome: Result<String>) {
        self.inspector.notice = Some(outcome.clone().unwrap_or_else(|fault| fault.to_string()));
        self.effects.push(outcome.map_or_else(Effect::Report, Effect::Notice));
        self.display.notice_seconds_left = NOTICE_SECONDS;
        self.display.invalidate(Stale::Overlay);
    }

    /// The first stays on screen long enough to be read.
    pub(super) fn announce_warnings(&mut self, warnings: Vec<Fault>) {
        let Some(first) = warnings.first() else { return };
        let others =
            if warnings.len() > 1 { format!(" (and {} more)", warnings.len() - 1) } else { String::new() };
        self.inspector.notice = Some(format!("{}{others}", first.message));
        self.display.notice_seconds_left = 3.0 * NOTICE_SECONDS;
        self.display.invalidate(Stale::Overlay);
        self.effects.extend(warnings.into_iter().map(Effect::Report));
    }

    /// Unlike an announcement, it is not sent out.
    pub(super) fn show_progress(&mut self, line: String) {
        self.display.notice_seconds_left = NOTICE_SECONDS;
        if self.inspector.notice.as_ref() != Some(&line) {
            self.inspector.notice = Some(line);
            self.display.invalidate(Stale::Overlay);
        }
    }

    pub(super) fn show_trouble(&mut self, line: Option<String>) {
        if self.inspector.trouble != line {
            self.inspector.trouble = line;
            self.display.invalidate(Stale::Overlay);
        }
    }

    pub(super) fn notice_seconds_left(&self) -> Option<f64> {
        self.inspector.notice.as_ref().map(|_| self.display.notice_seconds_left)
    }

    pub(super) fn age_notice(&mut self, seconds: f64) {
        self.display.notice_seconds_left -= seconds;
        if self.display.notice_seconds_left <= 0.0 && self.inspector.notice.take().is_some() {
            self.display.invalidate(Stale::Overlay);
        }
    }
}
