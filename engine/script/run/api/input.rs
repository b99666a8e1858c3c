use super::{Arguments, Native, done, natives_list};
use crate::fault::Result;
use crate::script::{Host, Mode};
use crate::world::{Button, ButtonSet, Input, Value};

pub const NATIVES: &[Native] = natives_list! {
    Reads "pressed(key)"
    "Whether a key, button or action is down."
    r#"if pressed("left") { this.x -= 2; }"#
    |host, given| Ok(input(host).pressed(&buttons(host, given, 0)?).into());

    Reads "triggered(key)"
    "True in the one step in which it went down."
    r#"if triggered("space") { this.vy = -200; }"#
    |host, given| Ok(input(host).triggered(&buttons(host, given, 0)?).into());

    Reads "released(key)"
    "True in the one step in which it came up."
    r#"if released("mouse_left") { this.x = mouse_x(); }"#
    |host, given| Ok(input(host).released(&buttons(host, given, 0)?).into());

    Reads "repeated(key, options?)" [delay, interval]
    "True when it goes down, after `delay` seconds (0.3), and then every `interval` (0.1): for menus."
    r#"if repeated("down") { this.y += 8; }"#
    |host, given| {
        let options = given.options(1)?;
        let steps = |name, usual| options.number_in(name, usual, 0.0, 3600.0).map(|seconds| host.game.manifest.steps(seconds) as u32);
        Ok(input(host).repeated(&buttons(host, given, 0)?, steps("delay", 0.3)?, steps("interval", 0.1)?).into())
    };

    Reads "axis(key, other_key)"
    "From -1, for the first, to 1, for the second. A stick gives the values between."
    r#"this.vx = 100 * axis("left", "right");"#
    |host, given| Ok((input(host).strength(&buttons(host, given, 1)?) - input(host).strength(&buttons(host, given, 0)?)).into());

    Reads "mouse_x()"
    "How far the pointer is from the screen's left, in pixels, as a float. It is below 0, or past the width, when the pointer is outside."
    "this.x = mouse_x();"
    |host, _| Ok(input(host).mouse.x.into());

    Reads "mouse_y()"
    "How far the pointer is from the screen's top, in pixels, as a float."
    "this.y = mouse_y();"
    |host, _| Ok(input(host).mouse.y.into());

    Reads "mouse_world()"
    "The pointer's place in the world, as a vector."
    "let aim = mouse_world() - vec2(this.x, this.y);"
    |host, _| Ok(host.world.camera.to_world(input(host).mouse).into());

    Reads "mouse_wheel()"
    "The notches that the wheel turned in this step; up is positive."
    "this.angle += 15 * mouse_wheel();"
    |host, _| Ok(input(host).wheel.into());

    Reads "typed_text()"
    "The characters typed in this step, in any alphabet."
    "game.name += typed_text();"
    |host, _| Ok(String::from_iter(&input(host).typed).into());

    Reads "pad_count()"
    "How many gamepads are connected."
    r#"let two_players = pad_count() >= 2;"#
    |host, _| Ok(i64::from(input(host).pads).into());

    Reads "last_key()"
    "The name of the key or button that went down in this step, or `()`. A pad's is that of the one pad, as `pad1_a`."
    r#"if last_key() != () { bind("left", last_key()); }"#
    |host, _| Ok(input(host).last_button.map(Button::name).into());

    Changes "bind(key, keys)"
    "Gives an action a key, or an array of keys, in place of its own. `()` gives it back those of `game.toml`. It lasts through scenes, and is not saved."
    r#"bind("left", ["a", "pad_left"]);"#
    |host, given| {
        let names = match given.at(1) {
            Value::Unit => None,
            Value::Str(name) => Some(vec![name.clone()]),
            names => Some(names.items()?.iter().map(|name| name.text().cloned()).collect::<Result<_>>()?),
        };
        host.spend(20 * names.as_ref().map_or(1, Vec::len))?;
        host.world.rebindings.bind(&host.game.manifest.bindings, given.text(0)?, names).and(done())
    };

    Reads "bindings(key)"
    "The names of an action's keys, as they were given."
    r#"let first = bindings("left")[0];"#
    |host, given| {
        buttons(host, given, 0)?;
        let action = given.text(0)?;
        let declared = host.game.manifest.input.iter().rfind(|(known, _)| known.name.to_lowercase() == action.to_lowercase());
        Ok(match (host.world.rebindings.names(action), declared) {
            (Some(names), _) => Value::array(names.iter().cloned()),
            (None, Some((_, keys))) => Value::array(keys.iter().map(|key| key.name.as_str())),
            (None, None) => Value::array([action.clone()]),
        })
    };

    Reads "actions()"
    "The names of the actions under `[input]`, in their order."
    "for action in actions() { bind(action, ()); }"
    |host, _| Ok(Value::array(host.game.manifest.input.iter().map(|(action, _)| action.name.as_str())));
};

fn buttons(host: &Host, given: Arguments, index: usize) -> Result<ButtonSet> {
    host.world.rebindings.get(&host.game.manifest.bindings, given.text(index)?)
}

/// As the running entity sees it.
fn input(host: &Host) -> &Input {
    let is_late = || {
        let entity = host.running.entity.and_then(|id| host.world.entities.get(id));
        host.mode != Mode::Draw && entity.is_some_and(|entity| !entity.shared.run_when_paused)
    };
    host.world.late_input.as_ref().filter(|_| is_late()).map_or(&host.world.input, |late| &late.input)
}
