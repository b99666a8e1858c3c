//! What minifb cannot do: measure the screen, fill it, resize a window, and show part of a frame.

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

pub use system::{Link, resize, set_fullscreen, size};
