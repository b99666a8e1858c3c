use super::effects::{done_call, easing, steps};
use super::{Arguments, Native, done, natives_list};
use crate::fault::Result;
use crate::script::Host;
use crate::script::run::access::{CAMERA_PARTS, checked_zoom};
use crate::world::{CameraPart, CameraTween, Value};

pub const NATIVES: &[Native] = natives_list! {
    Changes "camera.follow(e, options?)" [lag]
    "Keeps an entity in the middle, within `camera.bounds`; `()` stops. With a `lag` it takes that many seconds to close two thirds of the distance."
    "camera.follow(this, #{ lag: 0.2 });"
    |host, given| {
        is_camera(given)?;
        let target = given.at(1).some().map(Value::entity).transpose()?;
        let screen = host.screen();
        let world = &mut host.world;
        let is_first = std::mem::replace(&mut world.camera.target, target).is_none();
        world.camera.lag = given.options(2)?.number_in("lag", 0.0, 0.0, f64::MAX)?;
        world.camera.catch_up(&world.entities, screen, f64::from(is_first));
        done()
    };

    Changes "camera.shake(pixels, seconds)"
    "Shakes the view by up to so many pixels, dying away. It does not change `camera.x` or `camera.y`."
    "camera.shake(4, 0.3);"
    |host, given| {
        is_camera(given)?;
        host.world.camera.shake(given.number(1)?.clamp(0.0, 1e6), host.game.manifest.steps(given.number(2)?));
        done()
    };

    Reads "camera.to_screen(point)"
    "Where on the screen a point of the world is drawn, as a vector, with any zoom and shake."
    "let spot = camera.to_screen(vec2(this.x, this.y));"
    |host, given| is_camera(given).and(given.at(1).point()).map(|point| host.world.camera.to_screen(point.floor()).into());

    Changes "camera.tween(parts, seconds, options?)" [ease, done]
    "Glides `x`, `y` or `zoom`, as `tween` does for an entity. While `x` or `y` glides, the camera does not follow. `done` is a function of the entity that asked."
    r#"camera.tween(#{ zoom: 2 }, 0.5, #{ ease: "out" });"#
    tween;
};

fn is_camera(given: Arguments) -> Result<()> {
    if *given.at(0) == Value::Camera { Ok(()) } else { Err(given.at(0).mismatch("`camera`")) }
}

pub(super) fn tween(host: &mut Host, given: Arguments) -> Result<Value> {
    let mut tracks = [None; 3];
    for (name, to) in given.at(1).entries()?.iter() {
        let part = Value::from(name.clone()).choice("number of the camera", &CAMERA_PARTS)?;
        let to = if part == CameraPart::Zoom { checked_zoom(to)? } else { to.number()? };
        tracks[part as usize] = Some([host.world.camera.get(part), to]);
    }
    let options = given.options(3)?;
    let done_call = host
        .running
        .entity
        .zip(done_call(host, &options)?)
        .map(|(id, (function, script))| (id, function, script));
    let tween = CameraTween {
        tracks,
        steps: steps(host, given.at(2))? as f64,
        steps_done: 0.0,
        easing: easing(&options)?,
        done: done_call,
    };
    host.world.camera.tween(tween);
    done()
}
