//! Everything outside the pure step: windows, speakers, gamepads, clocks and disks.

pub mod archive;
#[cfg(not(target_family = "wasm"))]
mod desktop;
pub mod save_format;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
