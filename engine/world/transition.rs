//! A change of scene that takes time: the old scene stands still and is covered, and the new one is uncovered.

use super::{SceneChange, World};
use crate::math::{PixelRect, Vec2, pixel};
use crate::raster::{Color, DrawList, Outline, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    Fade,
    Wipe,
    Iris,
    Dither,
}

pub const TRANSITIONS: [(&str, Cover); 4] =
    [("fade", Cover::Fade), ("wipe", Cover::Wipe), ("iris", Cover::Iris), ("dither", Cover::Dither)];

#[derive(Clone, Copy, Debug)]
pub struct Transition {
    cover: Cover,
    color: Color,
    steps: u64,
    steps_done: u64,
    /// Until the screen is covered.
    pub change: Option<SceneChange>,
}

impl World {
    /// Whether a transition is covering the scene.
    pub fn is_leaving_scene(&self) -> bool {
        self.transition.is_some_and(|transition| transition.change.is_some())
    }
}

impl Transition {
    /// It goes on from as much as `earlier` covers.
    pub fn new(change: SceneChange, cover: Cover, color: Color, steps: u64, earlier: Option<Self>) -> Self {
        let head_start = earlier.map_or(0.0, |earlier| earlier.covered()) * steps.div_ceil(2) as f64;
        Self { cover, color, steps, steps_done: head_start as u64, change: Some(change) }
    }

    /// Returns the change of scene when that is due.
    pub fn advance(transition: &mut Option<Self>) -> Option<SceneChange> {
        let this = transition.as_mut()?;
        this.steps_done += 1;
        let due = this.change.take_if(|_| this.steps_done >= this.steps.div_ceil(2));
        transition.take_if(|this| this.steps_done >= this.steps);
        due
    }

    /// From 0 to 1.
    fn covered(&self) -> f64 {
        let half = self.steps.div_ceil(2);
        match self.change {
            Some(_) => self.steps_done as f64 / half as f64,
            None => ((self.steps - self.steps_done) as f64 / (self.steps - half) as f64).min(1.0),
        }
    }

    /// An iris closes on the point `focus` of the screen.
    pub fn draw(&self, list: &mut DrawList, focus: Vec2) {
        let screen = list.view();
        let covered = self.covered();
        match self.cover {
            _ if covered == 1.0 => list.fill_rect(screen, self.color),
            Cover::Fade => list.fill_rect(screen, self.color.faded(covered)),
            Cover::Wipe => {
                let width = pixel(covered * screen.width() as f64 + 0.5);
                let left = if self.change.is_some() { 0 } else { screen.width() - width };
                list.fill_rect(PixelRect::sized(left, 0, width, screen.height()), self.color);
            }
            Cover::Iris => {
                let focus = focus.max(Vec2::ZERO).min(screen.rect().max);
                let reach = focus.max(screen.rect().max - focus).length();
                let ring = Outline::Width(2.0 + covered * reach);
                list.ellipse(focus, Vec2::ONE * (reach + 2.0), ring, None, self.color);
            }
            Cover::Dither => {
                let mut style = Style::default();
                style.set_dither(covered);
                let outer = list.set_style(style);
                list.fill_rect(screen, self.color);
                list.set_style(outer);
            }
        }
    }
}
