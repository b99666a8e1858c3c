//! Counts the work that scripts do, so that an endless loop ends in an error.

use std::cell::Cell;
use std::rc::Rc;

use crate::fault::{Fault, Result};
use crate::limits::{self, Watchdog};

pub struct Meter {
    /// The operations until the next look at `reserve` and the watchdog.
    fuel: Cell<i64>,
    reserve: Cell<i64>,
    /// The reads of variables in Rhai's interpreter until their depth is next looked at.
    pub reads_until_depth_check: Cell<usize>,
    pub watchdog: Rc<dyn Watchdog>,
}

const FILL: i64 = 20_000;

impl Meter {
    pub fn new(watchdog: Rc<dyn Watchdog>) -> Self {
        Self { fuel: Cell::new(0), reserve: Cell::new(0), reads_until_depth_check: Cell::new(0), watchdog }
    }

    pub fn reset(&self) {
        self.watchdog.begin();
        self.fuel.set(FILL);
        self.reads_until_depth_check.set(1000);
        self.reserve.set(limits::OPERATIONS - FILL);
    }

    /// Adds a second allowance to what is left.
    pub fn extend(&self) {
        self.reserve.set(self.reserve.get() + limits::OPERATIONS);
    }

    /// Gives `work` an allowance of its own, and leaves the present one as it was.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let [fuel, reserve] = [self.fuel.get(), self.reserve.get()];
        self.reset();
        let result = work();
        self.fuel.set(fuel);
        self.reserve.set(reserve);
        result
    }

    /// Notes work that cannot stop halfway. The next [`spend`](Self::spend) answers for it.
    #[inline]
    pub fn charge(&self, operations: usize) {
        self.fuel.set(self.fuel.get() - operations as i64);
    }

    /// Charges, and says whether [`spend`](Self::spend) must now be asked.
    #[inline(always)]
    pub fn runs_out(&self, operations: usize) -> bool {
        self.charge(operations);
        self.fuel.get() < 0
    }

    #[inline]
    pub fn spend(&self, operations: usize) -> Result<()> {
        self.charge(operations);
        if self.fuel.get() < 0 { self.refuel() } else { Ok(()) }
    }

    /// Once it has failed it goes on failing, so `try` cannot outlive a limit.
    #[cold]
    fn refuel(&self) -> Result<()> {
        let left = self.reserve.get() + self.fuel.get();
        if left < 0 {
            let limit = limits::shown::OPERATIONS;
            let message = format!("the scripts did more than the limit of {limit} operations in one step");
            return Err(Fault::new(message).help("look for a loop that never ends"));
        }
        self.watchdog.check()?;
        self.fuel.set(left.min(FILL));
        self.reserve.set(left - left.min(FILL));
        Ok(())
    }
}
