//! The colours that whole numbers stand for.

use std::rc::Rc;

use super::Color;
use crate::fault::{Fault, Result};

/// Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette(Rc<[Color]>);

impl Default for Palette {
    fn default() -> Self {
        let colors = [
            0x000000, 0x1f2a52, 0x6b2a66, 0x1f7a5a, 0x8f4f32, 0x4d5266, 0xb4bccc, 0xffffff, //
            0xe0304a, 0xf58c28, 0xfbdc4a, 0x68cf4e, 0x3c96f0, 0x8478a8, 0xf582b0, 0xf8c8a0,
        ];
        Self(colors.map(|color| Color(color).with_alpha(255)).into())
    }
}

impl Palette {
    pub fn new(colors: Vec<Color>) -> Result<Self> {
        match colors.len() {
            0 => Err(Fault::new("the palette has no colours")),
            count if count > crate::limits::PALETTE_COLORS => Err(Fault::new(format!(
                "the palette has more than the limit of {} colours",
                crate::limits::PALETTE_COLORS
            ))),
            _ => Ok(Self(colors.into())),
        }
    }

    pub fn colors(&self) -> &[Color] {
        &self.0
    }

    #[inline]
    pub fn color(&self, index: i64) -> Result<Color> {
        usize::try_from(index)
            .ok()
            .and_then(|index| self.0.get(index))
            .copied()
            .ok_or_else(|| self.lacks(index))
    }

    #[cold]
    fn lacks(&self, index: i64) -> Fault {
        Fault::new(format!("the palette has no colour {index}; its colours are 0 to {}", self.0.len() - 1))
            .help("for any other colour, write \"#ff8000\" or rgb(255, 128, 0)")
    }
}
