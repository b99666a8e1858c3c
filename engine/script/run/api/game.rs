use super::{Arguments, Native, done, natives_list};
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::math::Rng;
use crate::raster::Color;
use crate::script::{Host, Mode, Output};
use crate::world::{SceneChange, TRANSITIONS, Transition, Value, put_save};

pub const NATIVES: &[Native] = natives_list! {
    Changes "change_scene(scene, options?)" [transition, seconds, color]
    "Changes scene when the step ends, and ends any pause, freeze or slow motion. `game`, canvases and unchanged music carry over. The same name restarts the scene. With a [`transition`](drawing.md#transitions), which is `fade`, `wipe`, `iris` or `dither`, or with any other option for a fade, the old scene stands still and the change comes halfway."
    r#"change_scene("play", #{ transition: "fade", seconds: 0.5 });"#
    |host, given| {
        let options = given.options(1)?;
        let cover = options.get("transition", TRANSITIONS[0].1, |name| name.choice("transition", &TRANSITIONS))?;
        let steps = host.game.manifest.steps(options.number_in("seconds", 0.5, 0.0, 3600.0)?);
        let color = options.color("color", host.palette())?.unwrap_or(Color::BLACK);
        let earlier = host.world.transition;
        change_scene(host, given.text(0)?, false)?;
        let world = &mut host.world;
        if let Some(change) = world.next_scene.take_if(|_| !options.is_empty()) {
            world.transition = Some(Transition::new(change, cover, color, steps, earlier));
        }
        done()
    };

    Changes "reset_game()"
    "Goes back to the first scene, with the starting values of `game`, when the step ends."
    "reset_game();"
    |host, _| change_scene(host, &host.game.manifest.first_scene.clone(), true);

    Reads "scene_name()"
    "The name of the scene."
    r#"let is_playing = scene_name() == "play";"#
    |host, _| Ok(host.game.catalogue.symbols.name(host.world.scene).into());

    Changes "quit()"
    "Ends the run when the step ends."
    r#"if triggered("q") { quit(); }"#
    |host, _| {
        host.outbox.push(Output::Quit);
        done()
    };

    Pure "screen_width()"
    "The width of the screen, in pixels."
    "this.x = screen_width() / 2;"
    |host, _| Ok(host.game.manifest.size[0].into());

    Pure "screen_height()"
    "The height of the screen, in pixels."
    "this.y = screen_height() - 16;"
    |host, _| Ok(host.game.manifest.size[1].into());

    Changes "set_fullscreen(is_on)"
    "Asks for the window to fill the screen, or to stop. A browser may refuse."
    r#"if triggered("f") { set_fullscreen(!fullscreen()); }"#
    |host, given| {
        let is_on = given.at(0).flag()?;
        host.world.fullscreen_request = Some(is_on);
        host.outbox.push(Output::Fullscreen(is_on));
        done()
    };

    Reads "fullscreen()"
    "Whether the window fills the screen. It shows a request from the next step on, and follows F11 too."
    r#"this.text = if fullscreen() { "on" } else { "off" };"#
    |host, _| Ok(host.world.input.is_fullscreen.into());

    Pure "data(data_file)"
    "A [JSON, TOML or text file](assets.md#data) of `assets/`, as a value."
    r#"let price = data("items.json").sword.price;"#
    |host, given| host.game.catalogue.assets.data(given.text(0)?);

    Reads "rand()"
    "A random number from 0 up to 1. The same seed gives the same numbers."
    r#"if rand() < 0.1 { print("lucky"); }"#
    |host, _| Ok(rng(host).fraction().into());

    Reads "rand(low, high)"
    "A random number from `low` up to `high`."
    "this.vx = rand(-30, 30);"
    |host, given| Ok(rng(host).between(given.number(0)?, given.number(1)?).into());

    Reads "rand_int(low, high)"
    "A random integer; both ends are included."
    "let die = rand_int(1, 6);"
    |host, given| match (given.at(0).whole()?, given.at(1).whole()?) {
        (low, high) if low <= high => Ok(rng(host).int(low, high).into()),
        (low, high) => fail!("there is no integer from {low} up to {high}"),
    };

    Reads "choose(items)"
    "One item of an array, at random."
    r#"this.color = choose(["red", "gold"]);"#
    |host, given| match given.at(0).items()? {
        [] => fail!("the array is empty"),
        items => Ok(rng(host).pick(items).clone()),
    };
    Reads "shuffled(items)"
    "A copy of an array, in a random order."
    "let bag = shuffled([1, 2, 3]);"
    |host, given| {
        let mut items = given.at(0).items()?.to_vec();
        host.spend(items.len())?;
        (1..items.len()).rev().for_each(|last| items.swap(last, rng(host).int(0, last as i64) as usize));
        Ok(Value::array(items))
    };
    Changes "save(name, value)"
    "Keeps a value for later runs. It cannot hold entities. Saving `()` forgets the name."
    r#"save("best", 120);"#
    save;

    Reads "load(name, fallback)"
    "What was saved under the name, or else `fallback`."
    r#"let best = load("best", 0);"#
    |host, given| Ok(host.world.saves.get(given.text(0)?).unwrap_or(given.at(1)).clone());
};

fn rng(host: &mut Host) -> &mut Rng {
    if matches!(host.mode, Mode::Draw | Mode::Look) { &mut host.draw_rng } else { &mut host.world.rng }
}

fn change_scene(host: &mut Host, name: &str, resets_game: bool) -> Result<Value> {
    host.game.manifest.scene(name)?;
    // Of several in one step, the last counts.
    let covering = host.world.transition.take_if(|transition| transition.change.is_some());
    let earlier = host.world.next_scene.or(covering.and_then(|transition| transition.change));
    let resets_game = resets_game || earlier.is_some_and(|change| change.resets_game);
    host.world.next_scene =
        Some(SceneChange { scene: host.game.catalogue.symbols.intern(name), resets_game });
    done()
}

/// Roughly the bytes that a storable value takes in a save, unless it cannot go in one.
fn saved_size(value: &Value, depth: usize) -> Result<usize> {
    let line = 8 + 2 * depth;
    match value {
        _ if depth > limits::SAVE_NESTING => {
            fail!("a saved value nests deeper than the limit of {}", limits::SAVE_NESTING)
        }
        Value::Entity(_) | Value::Game | Value::Camera => {
            Err(Fault::new(format!("{} cannot be saved", value.describe())).help("save its fields"))
        }
        Value::Str(text) => Ok(4 + text.len()),
        Value::Array(list) => list.0.iter().map(|item| Ok(line + saved_size(item, depth + 1)?)).sum(),
        Value::Map(dict) => {
            dict.iter().map(|(key, item)| Ok(line + key.len() + saved_size(item, depth + 1)?)).sum()
        }
        _ => Ok(8),
    }
}

fn save(host: &mut Host, given: Arguments) -> Result<Value> {
    let name = given.text(0)?;
    let value = given.at(1);
    host.spend(value.check_storable(0)?)?;
    if host.world.saves.get(name).unwrap_or(&Value::Unit) != value {
        let kept = host.world.saves.iter().filter(|(kept, _)| *kept != name).chain([(name, value)]);
        let size: usize =
            kept.map(|(name, value)| Ok(name.len() + saved_size(value, 0)?)).sum::<Result<_>>()?;
        host.spend(size / 8)?;
        if size > limits::SAVE_BYTES {
            fail!("the saves would pass the limit of {}", limits::shown::SAVE_BYTES);
        }
        put_save(&mut host.world.saves, name, value);
    }
    host.outbox.push(Output::Save(name.clone(), value.clone()));
    done()
}
