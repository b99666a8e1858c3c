//! What minifb cannot do, or does wrongly, asked of the window system itself. Each system has the same two types: a
//! `Screen`, which is opened before minifb's window and outlives it, and a `Native` handle on that window.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod own;
#[cfg(any(windows, target_os = "macos"))]
mod whole_frame;

pub use own::{Native, Screen, prepare};
