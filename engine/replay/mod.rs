//! A run is its start and its events. That is all a replay file holds, and all that rewinding needs
//! beside a copy of the world each second.

mod archive;
mod history;
mod input_file;
mod playback;
mod recording;
mod soundtrack;
#[cfg(test)]
mod tests;
mod timeline;

pub use input_file::parse_events;
pub use playback::Playback;
pub use recording::Recording;
pub use soundtrack::Soundtrack;
pub use timeline::{Keeps, Timeline};
