//! Plays games in a real window, on a private X server, with real key presses and a real sound server.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod process;

mod capture;
mod debugger;
mod faults;
mod input;
mod inspector;
mod reload;
mod rewind;
mod saves;
mod servers;
mod sound;
