//! Rhaster is a retro 2D game engine. Games are folders of Rhai scripts and assets, so the one public
//! item is the program itself. `docs/architecture.md` is a tour of the modules.

// The web build is only a player, and leaves most of the tools unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod assets;
mod audio;
mod check;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod collision;
mod fault;
mod inspector;
mod limits;
mod math;
mod platform;
mod raster;
mod replay;
mod schema;
mod script;
mod step;
mod testing;
#[cfg(test)]
mod tests;
mod value;
mod world;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
