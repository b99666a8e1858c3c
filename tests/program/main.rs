//! Runs the built program as a user would, with no display.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod browser;
mod listening;

mod bench;
mod commands;
mod confinement;
mod corpus;
mod debugger;
mod docs;
mod editor;
mod examples;
mod export;
mod first_release;
mod formats;
mod frozen;
mod games;
mod layers;
mod limits;
mod page;
mod phones;
mod runtimes;
mod rust_library;
mod saves;
mod web;
