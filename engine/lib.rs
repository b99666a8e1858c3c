//! Rhaster is a retro 2D game engine. A game is a folder of Rhai scripts and assets, which the `rhaster`
//! program plays. With [`Engine`], a Rust program can give those scripts functions, and step or play a game
//! itself. `docs/rust.md` has an example, and `docs/architecture.md` is a tour of the modules.

// The web build is only a player, and leaves most of the tools unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod assets;
mod audio;
mod check;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod collision;
mod debug;
#[cfg(not(target_family = "wasm"))]
mod facade;
mod fault;
mod inspector;
mod limits;
mod math;
mod platform;
mod raster;
mod replay;
mod schema;
mod script;
mod session;
mod step;
mod testing;
#[cfg(test)]
mod tests;
mod value;
mod world;

#[cfg(not(target_family = "wasm"))]
pub use facade::{Engine, Error, Game, main};
