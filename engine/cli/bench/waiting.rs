//! Entities that wait, beside as many that do the same with timers.

use serde_json::{Value as Json, json};

use super::scripted::crowd;
use super::{BenchFlags, rounded, time};
use crate::fault::Result;
use crate::script::Host;
use crate::step;

const ENTITIES: usize = 10_000;
const STEPS: u32 = 60;
const TURNS: u32 = 4;

/// Each entity adds 1 to the total, and is then idle for a time of its own, from `seconds` up to twice that.
fn beside_timers(flags: &BenchFlags, seconds: f64) -> Result<Json> {
    let start = format!("this.rest = {seconds:?} * (1 + this.x / {ENTITIES});");
    let scripts = [
        "loop { game.total += 1; wait(this.rest); } }",
        r#"tick(); } fn tick() { game.total += 1; this.after(this.rest, "tick"); }"#,
        r#"tick(); this.every(this.rest, "tick"); } fn tick() { game.total += 1; }"#,
    ];
    let scripts = scripts.map(|rest| format!("let rest = 0; fn init() {{ {start} {rest}"));
    let mut hosts = scripts.iter().map(|script| crowd(script, ENTITIES)).collect::<Result<Vec<_>>>()?;
    let play = |host: &mut Host| (0..STEPS).try_for_each(|_| step::advance(host, &[]));
    hosts.iter_mut().try_for_each(play)?;
    let totals = Vec::from_iter(hosts.iter().map(|host| step::dump_head(host)["game"]["total"].take()));
    let mut fastest = [f64::MAX; 3];
    // They take turns, so that a busy machine slows all alike.
    for _ in 0..TURNS {
        for (host, fastest) in hosts.iter_mut().zip(&mut fastest) {
            *fastest =
                fastest.min(time(flags.seconds / f64::from(TURNS), || play(host))?[0] / f64::from(STEPS));
        }
    }
    let [waits, after, every] = fastest;
    Ok(json!({
        "waits_ms": rounded(waits),
        "times_after": rounded(waits / after),
        "times_every": rounded(waits / every),
        "checksums": totals,
    }))
}

pub fn waiting(flags: &BenchFlags) -> Result<Json> {
    beside_timers(flags, 0.5)
}

/// Every entity goes on in every step.
pub fn waking(flags: &BenchFlags) -> Result<Json> {
    beside_timers(flags, 0.0)
}
