use super::{Arguments, Native, done, natives_list};
use crate::fault::Result;
use crate::world::Value;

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
};

fn is_camera(given: Arguments) -> Result<()> {
    if *given.at(0) == Value::Camera { Ok(()) } else { Err(given.at(0).mismatch("`camera`")) }
}
