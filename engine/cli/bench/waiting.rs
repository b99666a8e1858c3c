//! Entities that wait, beside as many that do the same with timers.

use serde_json::{Value as Json, json};

use super::scripted::crowd;
use super::{BenchFlags, rounded, time};
use crate::fault::Result;
use crate::step;

const ENTITIES: usize = 10_000;
const STEPS: u32 = 60;

/// Each entity adds 1 to the total, and is then idle for a time of its own, from `seconds` up to twice that.
fn beside_timers(flags: &BenchFlags, seconds: f64) -> Result<Json> {
    let rest = format!("{seconds:?} * (1 + this.x / {ENTITIES})");
    let waits = format!("fn init() {{ loop {{ game.total += 1; wait({rest}); }} }}");
    let timers =
        format!("fn init() {{ tick(); }} fn tick() {{ game.total += 1; this.after({rest}, \"tick\"); }}");
    let mut hosts = [crowd(&waits, ENTITIES)?, crowd(&timers, ENTITIES)?];
    let mut fastest = [f64::MAX; 2];
    let mut totals = [0; 2];
    // They take turns, so that a busy machine slows both alike.
    for round in 0..5 {
        for (side, host) in hosts.iter_mut().enumerate() {
            let mut play = || (0..STEPS).try_for_each(|_| step::advance(host, &[]));
            if round == 0 {
                play()?;
                totals[side] = step::dump_head(host)["game"]["total"].as_u64().unwrap_or(0);
            } else {
                fastest[side] = fastest[side].min(time(flags.seconds / 8.0, play)?[0] / f64::from(STEPS));
            }
        }
    }
    let [waits, timers] = fastest;
    Ok(json!({
        "waits_ms": rounded(waits),
        "timers_ms": rounded(timers),
        "ratio": rounded(waits / timers),
        "checksum": totals[0],
        "timers_checksum": totals[1],
    }))
}

pub fn waiting(flags: &BenchFlags) -> Result<Json> {
    beside_timers(flags, 0.5)
}

/// Every entity goes on in every step.
pub fn waking(flags: &BenchFlags) -> Result<Json> {
    beside_timers(flags, 0.0)
}
