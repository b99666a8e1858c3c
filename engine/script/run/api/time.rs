use super::{Native, done, natives_list};
use crate::limits;

pub const NATIVES: &[Native] = natives_list! {
    Changes "set_paused(paused)"
    "While paused, only entities, particles and a camera with `run_when_paused` take part, and `time()` stands still."
    r#"this.run_when_paused = true; if triggered("p") { set_paused(!paused()); }"#
    |host, given| {
        host.world.paused = given.at(0).flag()?;
        done()
    };

    Reads "paused()"
    "Whether the game is paused."
    "this.visible = paused();"
    |host, _| Ok(host.world.paused.into());

    Changes "freeze(seconds)"
    "A [hit-stop](scripting.md#pausing-freezing-and-slow-motion), from the next step on. The camera shakes on, and a press made meanwhile triggers when it ends. A shorter one does not cut a longer one short."
    "freeze(0.08); camera.shake(3, 0.2);"
    |host, given| {
        let seconds = given.at(0).number_in(0.0, 3600.0)?;
        let steps = if seconds == 0.0 { 0 } else { host.game.manifest.steps(seconds) };
        let clock = &mut host.world.clock;
        clock.frozen_steps = clock.frozen_steps.max(steps);
        done()
    };

    Changes "set_time_scale(scale)"
    "Slows or hastens `dt`, movement, timers, waits, tweens, animations, particles and `time()`, from the next step until the scene changes."
    "set_time_scale(0.25);"
    |host, given| {
        host.world.clock.wanted_scale = given.at(0).number_in(0.0, limits::TIME_SCALE.into())?;
        done()
    };

    Reads "time_scale()"
    "The scale that was last set, or 1."
    "set_time_scale(min(time_scale() + 0.02, 1));"
    |host, _| Ok(host.world.clock.wanted_scale.into());

    Reads "time()"
    "The seconds of play before this step, with pauses and freezes left out, and slow motion counted as slow."
    "this.y = 90 + 20 * sin(time());"
    |host, _| Ok((host.world.clock.played_steps / f64::from(host.game.manifest.fps)).into());

    Reads "step_number()"
    "The number of this step, from 0."
    "this.visible = step_number() % 20 < 10;"
    |host, _| Ok((host.world.step as i64).into());
};
