//! Turns the panics of other crates' decoders into faults.

use super::{Fault, Result};

thread_local! {
    static DECODING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs another crate's decoder, turning its panic over a damaged file into a fault.
pub fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = DECODING.replace(true);
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    DECODING.set(outer);
    outcome.unwrap_or_else(|_| Err(Fault::new("the file is damaged").help("export it again")))
}

/// Keeps the panics that [`guarded`] catches from being printed.
pub fn silence_guarded_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !DECODING.get() {
            report(panic);
        }
    }));
}
