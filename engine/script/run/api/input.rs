use super::{Arguments, Native, natives_list};
use crate::fault::Result;
use crate::script::Host;
use crate::world::ButtonSet;

pub const NATIVES: &[Native] = natives_list! {
    Reads "pressed(key)"
    "Whether a key, button or action is down."
    r#"if pressed("left") { this.x -= 2; }"#
    |host, given| Ok(host.world.input.pressed(&buttons(host, given, 0)?).into());

    Reads "triggered(key)"
    "True in the one step in which it went down."
    r#"if triggered("space") { this.vy = -200; }"#
    |host, given| Ok(host.world.input.triggered(&buttons(host, given, 0)?).into());

    Reads "released(key)"
    "True in the one step in which it came up."
    r#"if released("mouse_left") { this.x = mouse_x(); }"#
    |host, given| Ok(host.world.input.released(&buttons(host, given, 0)?).into());

    Reads "repeated(key, options?)" [delay, interval]
    "True when it goes down, after `delay` seconds (0.3), and then every `interval` (0.1): for menus."
    r#"if repeated("down") { this.y += 8; }"#
    |host, given| {
        let options = given.options(1)?;
        let steps = |name, usual| options.number_in(name, usual, 0.0, 3600.0).map(|seconds| host.game.manifest.steps(seconds) as u32);
        Ok(host.world.input.repeated(&buttons(host, given, 0)?, steps("delay", 0.3)?, steps("interval", 0.1)?).into())
    };

    Reads "axis(key, other_key)"
    "From -1, for the first, to 1, for the second. A stick gives the values between."
    r#"this.vx = 100 * axis("left", "right");"#
    |host, given| Ok((host.world.input.strength(&buttons(host, given, 1)?) - host.world.input.strength(&buttons(host, given, 0)?)).into());

    Reads "mouse_x()"
    "The pointer's column on the screen. It is below 0, or past the last, when the pointer is outside."
    "this.x = mouse_x();"
    |host, _| Ok(host.world.input.mouse.x.into());

    Reads "mouse_y()"
    "The pointer's row on the screen."
    "this.y = mouse_y();"
    |host, _| Ok(host.world.input.mouse.y.into());

    Reads "mouse_world()"
    "The pointer's place in the world, as a vector."
    "let aim = mouse_world() - vec2(this.x, this.y);"
    |host, _| Ok(host.world.camera.to_world(host.world.input.mouse).into());

    Reads "mouse_wheel()"
    "The notches that the wheel turned in this step; up is positive."
    "this.angle += 15 * mouse_wheel();"
    |host, _| Ok(host.world.input.wheel.into());

    Reads "typed_text()"
    "The characters typed in this step, in any alphabet."
    "game.name += typed_text();"
    |host, _| Ok(String::from_iter(&host.world.input.typed).into());

    Reads "pad_count()"
    "How many gamepads are connected."
    r#"let two_players = pad_count() >= 2;"#
    |host, _| Ok(i64::from(host.world.input.pads).into());
};

fn buttons(host: &Host, given: Arguments, index: usize) -> Result<ButtonSet> {
    host.game.manifest.bindings.get(given.text(index)?)
}
