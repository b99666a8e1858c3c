//! What the program that Rhaster is part of brings to it.

use std::sync::Arc;

use super::Signals;
use super::watchdog::Guard;
use crate::script::Settings;
use crate::script::api::Native;

/// Readings of the program's allocator, in bytes.
#[derive(Clone, Copy)]
pub struct MemoryCounter {
    pub in_use: fn() -> usize,
    pub ever_allocated: fn() -> usize,
}

#[derive(Clone, Default)]
pub struct Embedding {
    pub functions: Vec<Native>,
    /// Without one, there is no limit on memory in all.
    pub memory: Option<MemoryCounter>,
}

impl Embedding {
    /// With the limits on time and memory enforced.
    pub fn settings(&self, signals: Arc<Signals>) -> Settings {
        let watchdog = Guard::new(signals, self.memory);
        Settings { watchdog, registered: self.functions.clone(), ..Settings::default() }
    }
}
