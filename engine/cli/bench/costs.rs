//! What history, reloading, size and time cost, each beside its own baseline.

use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::scripted::{bunnies, crowd, start};
use super::{BenchFlags, rounded, time, time_once};
use crate::fault::Result;
use crate::raster::{Frame, Painter};
use crate::replay::{Keeps, Recording, Timeline};
use crate::script::{Game, Host};
use crate::step;
use crate::testing::Monkey;
use crate::world::Entity;

fn mebibytes(bytes: usize) -> f64 {
    rounded(bytes as f64 / f64::from(1 << 20))
}

fn step_time(flags: &BenchFlags, host: &mut Host) -> Result<f64> {
    Ok(time(flags.seconds, || step::advance(host, &[]))?[0])
}

/// Reading one item of a field of 10,000, against one of 10.
pub fn long_field(flags: &BenchFlags) -> Result<Json> {
    let reading = |length: usize| {
        let script = format!(
            "fn init() {{ this.items = []; this.items.pad({length}, 1); }}
            fn update(dt) {{ for turn in 0..10000 {{ game.total += this.items[7]; }} }}"
        );
        step_time(flags, &mut crowd(&script, 1)?)
    };
    Ok(json!({ "time_ratio": rounded(reading(10_000)? / reading(10)?) }))
}

/// 100,000 bunnies against 10,000.
pub fn growth(flags: &BenchFlags) -> Result<Json> {
    let memory_in_use = flags.memory()?.in_use;
    let started = |count| -> Result<(Host, f64)> {
        let game = bunnies(count)?;
        let before = memory_in_use();
        let mut host = start(&game)?;
        step::advance(&mut host, &[])?;
        Ok((host, (memory_in_use() - before) as f64))
    };
    let (mut few, few_bytes) = started(10_000)?;
    let (mut many, many_bytes) = started(100_000)?;
    let mut few_time = f64::MAX;
    let mut many_time = f64::MAX;
    for _ in 0..10 {
        few_time = few_time.min(step_time(flags, &mut few)?);
        many_time = many_time.min(step_time(flags, &mut many)?);
    }
    Ok(
        json!({ "time_ratio": rounded(many_time / few_time), "memory_ratio": rounded(many_bytes / few_bytes) }),
    )
}

/// Thirty seconds of 10,000 bunnies with history, against the same without.
pub fn history(_: &BenchFlags) -> Result<Json> {
    let game = bunnies(10_000)?;
    let mut host = start(&game)?;
    let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY)?;
    let mut bare_step = || step::advance(&mut host, &[]).and_then(|()| step::draw(&mut host));
    // They take turns, so that a change in the machine's speed falls on both.
    let mut bare = 0.0;
    let mut kept = 0.0;
    for _ in 0..60 {
        bare += time_once(|| (0..30).try_for_each(|_| bare_step()))?;
        kept += time_once(|| (0..30).try_for_each(|_| timeline.advance(&[])))?;
    }
    Ok(json!({ "percent_of_a_step": rounded(100.0 * (kept / bare - 1.0)) }))
}

/// The chosen game with its history, played by the monkey.
struct Played {
    game: Rc<Game>,
    timeline: Timeline,
    monkey: Monkey,
}

impl Played {
    fn start(flags: &BenchFlags) -> Result<Self> {
        let game = Game::load(&flags.project()?, &flags.settings(), None)?;
        // Checking loads every asset, so that none is counted as growth later.
        crate::check::check(&game);
        let timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY)?;
        Ok(Self { timeline, monkey: Monkey::new(&game, 1), game })
    }

    fn steps(&mut self, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| {
            self.timeline.host.outbox.clear();
            self.timeline.advance(&self.monkey.events())
        })
    }

    fn minutes(&mut self, count: u32) -> Result<()> {
        self.steps(count * 60 * self.game.manifest.fps)
    }
}

pub fn rewind(flags: &BenchFlags) -> Result<Json> {
    let memory_in_use = flags.memory()?.in_use;
    let mut played = Played::start(flags)?;
    let before = memory_in_use();
    played.minutes(1)?;
    let history = mebibytes(memory_in_use() - before);
    let timeline = &mut played.timeline;
    let mut painter = Painter::default();
    let mut frame = Frame::default();
    let times = time(flags.seconds, || {
        timeline.seek(timeline.step().checked_sub(1).unwrap_or(*timeline.reachable_steps().end()))?;
        step::draw(&mut timeline.host).map(|()| painter.paint(&timeline.host.draw_list, &mut frame))
    })?;
    Ok(json!({ "a_minute_mib": history, "slowest_step_back_ms": rounded(times[times.len() - 1]) }))
}

pub fn reloads(flags: &BenchFlags) -> Result<Json> {
    let memory_in_use = flags.memory()?.in_use;
    let mut played = Played::start(flags)?;
    let project = flags.project()?;
    let mut reload = |count: usize| -> Result<f64> {
        for _ in 0..count {
            let game = Game::load(&project, &flags.settings(), Some(&played.timeline.latest))?;
            played.timeline.reload(&game)?;
            played.steps(1)?;
        }
        Ok(mebibytes(memory_in_use()))
    };
    Ok(json!({ "after_100_mib": reload(100)?, "after_1000_mib": reload(900)? }))
}

pub fn hour(flags: &BenchFlags) -> Result<Json> {
    let memory_in_use = flags.memory()?.in_use;
    let mut played = Played::start(flags)?;
    let mut after = |minutes| played.minutes(minutes).map(|()| mebibytes(memory_in_use()));
    let early = after(10)?;
    let late = after(50)?;
    let log = mebibytes(played.timeline.input_bytes());
    Ok(json!({ "after_10_minutes_mib": early, "after_60_minutes_mib": late, "of_which_input_log_mib": log }))
}

/// All that a script can create or format: entities with their texts, timers and tweens, and kinds of particle.
fn cast(host: &Host) -> impl PartialEq + use<> {
    let tasks = |entity: &Entity| entity.tasks.as_ref().map(|tasks| (tasks.timers.len(), tasks.tweens.len()));
    let entities =
        host.world.entities.iter().map(|entity| (entity.id, entity.shared.text.clone(), tasks(entity)));
    (Vec::from_iter(entities), host.world.particles.layers().count())
}

/// Of the steps that leave the cast as it was and send nothing out, how many allocate. One run is played
/// twice. The first time, a function gets its registers, a sprite its masks, and each list its size.
pub fn steady(flags: &BenchFlags) -> Result<Json> {
    let ever_allocated = flags.memory()?.ever_allocated;
    let game = Played::start(flags)?.game;
    let mut host = start(&game)?;
    let mut painter = Painter::default();
    let mut frame = Frame::default();
    let mut play = || -> Result<[u32; 2]> {
        host.world = start(&game)?.world;
        let mut monkey = Monkey::new(&game, 1);
        let mut was_calm = false;
        let mut steady = 0;
        let mut allocating = 0;
        for _ in 0..60 * game.manifest.fps {
            let events = monkey.events();
            let cast_before = cast(&host);
            let before = ever_allocated();
            step::advance(&mut host, &events).and_then(|()| step::draw(&mut host))?;
            painter.paint(&host.draw_list, &mut frame);
            let has_allocated = ever_allocated() > before;
            let is_calm = host.outbox.is_empty() && cast(&host) == cast_before;
            // A new entity shares its prototype's fields until its first update, which is a step later.
            if std::mem::replace(&mut was_calm, is_calm) && is_calm {
                steady += 1;
                allocating += u32::from(has_allocated);
            }
            host.outbox.clear();
        }
        Ok([steady, allocating])
    };
    let [_, at_first] = play()?;
    let [steady, allocating] = play()?;
    Ok(json!({ "steady_steps": steady, "that_allocate": allocating, "that_did_the_first_time": at_first }))
}
