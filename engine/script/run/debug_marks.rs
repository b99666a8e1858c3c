//! What scripts leave for F2 to show. They are no part of the world, and nothing can read them back.

use crate::limits;
use crate::math::Vec2;
use crate::raster::Color;
use crate::world::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum DebugShape {
    Line(Vec2),
    Circle(f64),
    Label(Text),
}

#[derive(Clone, Debug, PartialEq)]
pub struct DebugMark {
    pub at: Vec2,
    pub shape: DebugShape,
    pub color: Color,
    /// Whether it is in the screen's pixels, and not the world's.
    pub is_on_screen: bool,
    /// The first step that takes it away.
    pub until_step: u64,
    /// Each frame makes these afresh.
    pub is_from_draw: bool,
}

/// Oldest first.
#[derive(Clone, Default)]
pub struct DebugMarks(std::collections::VecDeque<DebugMark>);

impl DebugMarks {
    /// Marks must never change a run, so at the limit the oldest gives way.
    pub fn add(&mut self, mark: DebugMark) {
        if self.0.len() >= limits::DEBUG_MARKS {
            self.0.pop_front();
        }
        self.0.push_back(mark);
    }

    pub fn begin_step(&mut self, step: u64) {
        self.0.retain(|mark| mark.until_step > step && !mark.is_from_draw);
    }

    pub fn begin_frame(&mut self) {
        self.0.retain(|mark| !mark.is_from_draw);
    }

    pub fn iter(&self) -> impl Iterator<Item = &DebugMark> {
        self.0.iter()
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.len() * size_of::<DebugMark>()
    }
}
