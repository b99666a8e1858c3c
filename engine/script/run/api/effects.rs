use super::entities::message;
use super::waiting::timed_function;
use super::{Arguments, Native, Options, done, natives_list};
use crate::fault::Result;
use crate::raster::Color;
use crate::script::Host;
use crate::world::{Burst, Call, EASINGS, Easing, Property, Symbol, Task, Timer, Tween, Value};

pub const NATIVES: &[Native] = natives_list! {
    Changes "e.after(seconds, function, argument?)"
    "Calls a function on the entity once, later. Times round to whole steps, and are at least one. Timers end with their entity."
    r#"this.after(0.5, "hurt", 1);"#
    |host, given| set_timer(host, given, steps(host, given.at(1))?, false, given.at(2), given.at(3));

    Changes "e.every(seconds, function, argument?)"
    "Calls a function on the entity again and again, in place of any earlier `every` of that name. The interval rounds to whole steps."
    r#"this.every(2, "shoot");"#
    |host, given| set_timer(host, given, steps(host, given.at(1))?, true, given.at(2), given.at(3));

    Changes "e.cancel(function?)"
    "Stops all of the entity's timers for that function, those of a `sequence` included, and ends whatever waits in it; with no name, all of its timers and waits. `halt` stops tweens."
    r#"this.cancel("shoot");"#
    |host, given| {
        let name = given.given(1).map(|name| timed_function(host, name.text()?)).transpose()?;
        let game = host.game.clone();
        given.entity_mut(host, 0)?.tasks_mut().timers.retain(|timer| name.is_some_and(|name| match &timer.task {
            Task::Call(call) => call.function != name,
            Task::Resume(wait) => !game.waits_in(wait, name),
        }));
        host.cancel_resumed(given.at(0).entity()?, name);
        done()
    };

    Changes "e.sequence(steps)"
    "Sets a row of timers. Each step is `[seconds, function]` or `[seconds, function, argument]`, and waits its seconds after the step before."
    r#"this.sequence([[1, "shoot"], [2, "hurt", 1]]);"#
    |host, given| {
        let mut seconds = 0.0;
        for step in given.at(1).items()? {
            let [wait, function, argument @ ..] = step.items()? else { return Err(step.mismatch("[seconds, \"function\"]")) };
            seconds += wait.number_in(0.0, f64::MAX)?;
            set_timer(host, given, host.game.manifest.steps(seconds), false, function, argument.first().unwrap_or(&Value::Unit))?;
        }
        done()
    };

    Changes "e.tween(settings, seconds, options?)" [ease, done]
    "Glides properties or fields to new numbers, vectors or colours, in place of any tween of the same ones. `ease` is `linear`, `in`, `out`, `in_out`, `back`, `elastic` or `bounce`; `done` names a function to call at the end."
    r#"this.tween(#{ x: 90, alpha: 0.5 }, 1, #{ ease: "out", done: "shoot" });"#
    tween;

    Changes "emit(particles, x, y, count, options?)" [angle, color]
    "Makes particles of a kind described under `[particles]`. `angle` turns their directions, and `color` tints them."
    r#"emit("sparks", this.x, this.y, 20);"#
    |host, given| {
        let name = given.text(0)?;
        let palette = &host.game.catalogue.assets.palette;
        let world = &mut host.world;
        let (name, emitter) = host.game.emitter(name)?;
        let at = given.point(1)?;
        let count = given.number(3)?.max(0.0) as usize;
        let options = given.options(4)?;
        let turn = options.get("angle", 0.0, Value::number)?;
        let tint = options.get("color", Color::WHITE, |color| color.color(palette))?;
        world.particles.emit(name, emitter, Burst { at, count, turn, tint }, &mut world.effects_rng);
        done()
    };
};

pub(super) fn steps(host: &Host, seconds: &Value) -> Result<u64> {
    Ok(host.game.manifest.steps(seconds.number_in(0.0, f64::MAX)?))
}

fn running_script(host: &Host) -> Symbol {
    host.game.scripts.get(host.running.script).map(|script| script.name).unwrap_or_default()
}

fn set_timer(
    host: &mut Host,
    given: Arguments,
    steps: u64,
    repeats: bool,
    function: &Value,
    argument: &Value,
) -> Result<Value> {
    host.spend(argument.check_storable(0)?)?;
    let function = message(host, function.text()?)?;
    let script = running_script(host);
    let call = Call { function, script, argument: argument.clone(), interval: repeats.then_some(steps) };
    let timer = Timer { steps_left: steps as f64, set_in_step: host.world.step, task: Task::Call(call) };
    let tasks = given.entity_mut(host, 0)?.tasks_mut();
    if repeats {
        let is_replaced =
            |old: &Call| old.interval.is_some() && old.function == function && old.script == script;
        tasks.timers.retain(|old| !matches!(&old.task, Task::Call(old) if is_replaced(old)));
    }
    tasks.check_room()?;
    tasks.timers.push(timer);
    done()
}

pub(super) fn easing(options: &Options) -> Result<Easing> {
    options.get("ease", EASINGS[0].1, |name| name.choice("ease", &EASINGS))
}

/// The function to call at the end of a tween, and the script that names it.
pub(super) fn done_call(host: &Host, options: &Options) -> Result<Option<(Symbol, Symbol)>> {
    options.get("done", None, |name| Ok(Some((message(host, name.text()?)?, running_script(host)))))
}

fn tween(host: &mut Host, given: Arguments) -> Result<Value> {
    // A call goes to the first function of its name, whatever the receiver.
    if *given.at(0) == Value::Camera {
        return super::camera::tween(host, given);
    }
    let game = host.game.clone();
    let options = given.options(3)?;
    let easing = easing(&options)?;
    let done_call = done_call(host, &options)?;
    let palette = &game.catalogue.assets.palette;
    let steps = steps(host, given.at(2))?;
    let entity = given.entity_mut(host, 0)?;
    let mut tracks = Vec::new();
    for (name, to) in given.at(1).entries()?.iter() {
        let name = game.catalogue.symbols.intern(name);
        let from = entity.get(name, &game.catalogue.symbols)?;
        // A number of the palette is to glide as its colour, and not through other numbers.
        let from = if name == Property::Color.into() { entity.shared.color.into() } else { from };
        let to = if let Value::Vec2(_) = from { to.point()?.into() } else { to.clone() };
        Tween::blend(&from, &to, 0.5, palette)
            .and_then(|_| entity.clone().set(name, &to, &game.catalogue))?;
        tracks.push((name, from, to));
    }
    let tasks = entity.tasks_mut();
    tasks.tweens.retain_mut(|old| {
        let had_tracks = !old.tracks.is_empty();
        old.tracks.retain(|(name, ..)| tracks.iter().all(|(new, ..)| new != name));
        !(had_tracks && old.tracks.is_empty())
    });
    tasks.check_room()?;
    tasks.tweens.push(Tween { tracks, steps: steps as f64, steps_done: 0.0, easing, done: done_call });
    done()
}
