//! Stops a script that takes too long or too much memory, or that the user no longer wants.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::MemoryCounter;
use crate::fault::{Fault, Result, fail};
use crate::limits::{self, Watchdog};

/// What other threads tell the one that runs the game.
#[derive(Default)]
pub struct Signals {
    /// Ctrl-C, or the window was closed.
    pub stop: AtomicBool,
    pub files_changed: AtomicBool,
    /// A coarse clock that is cheaper to read than the real one.
    milliseconds: AtomicU64,
}

impl Signals {
    pub fn start() -> Arc<Self> {
        let signals = Arc::new(Self::default());
        let weak = Arc::downgrade(&signals);
        let started = Instant::now();
        std::thread::spawn(move || {
            while let Some(signals) = weak.upgrade() {
                signals.milliseconds.store(started.elapsed().as_millis() as u64, Relaxed);
                std::thread::sleep(Duration::from_millis(100));
            }
        });
        signals
    }

    /// From here on, Ctrl-C asks for a clean end. A second one ends the program at once.
    pub fn catch_interrupts(self: &Arc<Self>) {
        let signals = self.clone();
        let _ = ctrlc::set_handler(move || {
            if signals.stop.swap(true, Relaxed) {
                std::process::exit(130);
            }
        });
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

pub struct Guard {
    signals: Arc<Signals>,
    memory: Option<MemoryCounter>,
    began: Cell<u64>,
    history_bytes: Cell<usize>,
}

impl Guard {
    pub fn new(signals: Arc<Signals>, memory: Option<MemoryCounter>) -> Rc<Self> {
        Rc::new(Self { signals, memory, began: Cell::new(0), history_bytes: Cell::new(0) })
    }
}

impl Watchdog for Guard {
    fn begin(&self) {
        self.began.set(self.signals.milliseconds.load(Relaxed));
    }

    fn is_interrupting(&self) -> bool {
        self.signals.is_stopping() || self.signals.files_changed.load(Relaxed)
    }

    fn allow_for_history(&self, bytes: usize) {
        self.history_bytes.set(bytes);
    }

    fn memory_in_use(&self) -> usize {
        self.memory.map_or(0, |memory| (memory.in_use)())
    }

    fn check_memory(&self) -> Result<()> {
        if self.memory_in_use() > limits::MEMORY_BYTES + self.history_bytes.get() {
            fail!("the game holds more memory than the limit of {}", limits::shown::MEMORY_BYTES);
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        // A step that is merely under way is left to finish.
        const PATIENCE: u64 = 150;
        self.check_memory()?;
        match self.signals.milliseconds.load(Relaxed) - self.began.get() {
            ..PATIENCE => Ok(()),
            _ if self.is_interrupting() => {
                fail!("the script was interrupted here")
            }
            taken if taken > limits::STEP_SECONDS * 1000 => {
                let fault = Fault::new(format!(
                    "the step took longer than the limit of {}",
                    limits::shown::STEP_SECONDS
                ));
                Err(fault.help("look for a loop that never ends"))
            }
            _ => Ok(()),
        }
    }
}

/// Rhai's interpreter needs several kilobytes for each of [`limits::CALL_DEPTH`] levels.
const STACK_BYTES: usize = 256 << 20;

/// Scripts recurse on the machine's stack, so they get a thread with one of a known size.
pub fn script_thread() -> std::thread::Builder {
    std::thread::Builder::new().name("game".into()).stack_size(STACK_BYTES)
}

pub fn no_thread(error: std::io::Error) -> Fault {
    Fault::new(format!("the game's thread cannot be started: {error}"))
}

pub fn with_script_stack<T: Send>(run: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        script_thread()
            .spawn_scoped(scope, run)
            .map_err(no_thread)?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
