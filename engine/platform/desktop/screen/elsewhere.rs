//! Windows and macOS, where all goes through minifb and the callers make do.

use minifb::Window;

pub fn size() -> Option<[usize; 2]> {
    None
}

pub fn resize(_: &Window, _: [usize; 2]) -> Option<()> {
    None
}

pub fn set_fullscreen(_: &Window, _: bool) -> Option<()> {
    None
}

pub enum Link {}

impl Link {
    pub fn open(_: &Window) -> Option<Self> {
        None
    }

    pub fn put(&self, _width: usize, _top: usize, _pixels: &[u32]) {
        match *self {}
    }

    pub fn wait_until_shown(&self) {
        match *self {}
    }

    pub fn was_uncovered(&self) -> bool {
        match *self {}
    }
}
