//! Waiting for a message for an exact time.

use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

/// How late a channel's own timeout can be. On Windows it goes by a clock that ticks every 15.6 ms; sleeping does not.
const LATENESS: Duration = Duration::from_millis(if cfg!(windows) { 32 } else { 0 });

pub fn receive_within<T>(channel: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    let started = Instant::now();
    if timeout > LATENESS {
        match channel.recv_timeout(timeout - LATENESS) {
            Err(RecvTimeoutError::Timeout) => {}
            outcome => return outcome,
        }
    }
    loop {
        let left = timeout.saturating_sub(started.elapsed());
        match channel.try_recv() {
            Ok(message) => return Ok(message),
            Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
            Err(TryRecvError::Empty) if left.is_zero() => return Err(RecvTimeoutError::Timeout),
            Err(TryRecvError::Empty) => std::thread::sleep(left.min(Duration::from_millis(1))),
        }
    }
}
