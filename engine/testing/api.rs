//! The functions that only tests can call.

use super::snapshot::{picture, picture_difference};
use crate::fault::{Fault, Result, fail, shortened};
use crate::limits;
use crate::script::api::{Arguments, Native, done, natives_list};
use crate::script::{Host, Output};
use crate::step;
use crate::world::{Event, Value};

pub const NATIVES: &[Native] = natives_list! {
    Changes "step(count?)"
    "Runs and draws one step, or so many."
    "step(60);"
    step;

    Changes "press(key)"
    "Holds a key or button down from the next step on. For an action, that is the first key that it lists."
    r#"press("left");"#
    |host, given| queue(host, given, &[Event::Down]);

    Changes "release(key)"
    "Lets it go in the next step."
    r#"release("left");"#
    |host, given| queue(host, given, &[Event::Up]);

    Changes "tap(key)"
    "Presses it in the next step, and lets it go in the one after. Further taps wait their turn, two steps each."
    r#"tap("space");"#
    |host, given| queue(host, given, &[Event::Down, Event::Up]);

    Changes "move_mouse(x, y)"
    "Moves the pointer for the next step."
    "move_mouse(100, 50);"
    |host, given| {
        host.test_events.push(Event::Mouse(given.at(0).whole()?, given.at(1).whole()?));
        done()
    };

    Changes "type_text(text)"
    "Types characters for the next step's `typed_text()`."
    r#"type_text("Zoë");"#
    |host, given| {
        host.test_events.extend(given.text(0)?.chars().map(Event::Typed));
        done()
    };

    Changes "pixel(x, y)"
    "The colour on screen at a point, as `\"#rrggbb\"`."
    r##"assert_eq(pixel(319, 179), "#000000");"##
    |host, given| {
        let x = given.at(0).whole()?;
        let y = given.at(1).whole()?;
        picture(host)?.get(x, y).map(|color| color.to_string().into()).ok_or_else(|| Fault::new(format!("({x}, {y}) is off the screen")))
    };

    Changes "screenshot(name)"
    "Fails the test unless the screen is as in `tests/screenshots/NAME.png`, which `rhaster test --accept` writes."
    r#"step(10); screenshot("title");"#
    screenshot;

    Reads "sounds_played()"
    "The names of the effects that have been played so far, in order. For `play_notes` it is the notes."
    r#"play_sound("coin.wav"); assert("coin.wav" in sounds_played());"#
    |host, _| {
        let name = |output: &Output| if let Output::Played(name) = output { Some(name.clone()) } else { None };
        Ok(Value::array(host.outbox.iter().filter_map(name)))
    };

    Reads "music_name()"
    "The name of the music that is playing, or `()`."
    r#"play_music("theme.ogg"); assert_eq(music_name(), "theme.ogg");"#
    |host, _| Ok(host.world.playing_music().map(|music| music.name.clone()).into());

    Reads "has_quit()"
    "Whether the game has asked to end."
    r#"tap("escape"); step(); assert(has_quit());"#
    |host, _| Ok(host.outbox.iter().any(|output| matches!(output, Output::Quit)).into());

    Pure "assert(condition, text?)"
    "Fails the test, with the text, unless the condition is true."
    r#"assert(count("ship") > 0, "there is a ship");"#
    |_, given| match (given.at(0).flag()?, given.given(1)) {
        (true, _) => done(),
        (false, None) => fail!("the condition is false"),
        (false, Some(text)) => fail!("{}", text.caption()?),
    };

    Pure "assert_eq(found, expected)"
    "Fails the test, showing both values, unless they are equal; of arrays and maps, the first item that differs. Numbers may differ by a billionth."
    "assert_eq(1 + 1, 2.0);"
    |host, given| {
        let found = given.at(0);
        let expected = given.at(1);
        host.spend(found.check_storable(0)?)?;
        let Some((path, found, expected)) = difference(found, expected) else { return done() };
        let at = if path.is_empty() { path } else { format!("at {}, ", shortened(&path)) };
        let sizes = match (found, expected) {
            (Value::Array(a), Value::Array(b)) => format!(" (length {}, not {})", a.0.len(), b.0.len()),
            _ => String::new(),
        };
        fail!("{at}found {}, expected {}{sizes}", shortened(&host.show(found)), shortened(&host.show(expected)))
    };

    Pure "assert_near(found, expected, tolerance)"
    "Fails the test unless two numbers are within `tolerance` of each other."
    "assert_near(PI(), 3.14, 0.01);"
    |_, given| match (given.number(0)?, given.number(1)?, given.number(2)?) {
        (found, expected, tolerance) if (found - expected).abs() <= tolerance => done(),
        (found, expected, tolerance) => fail!("found {found}, expected {expected} give or take {tolerance}"),
    };
};

fn queue(host: &mut Host, given: Arguments, events: &[fn(crate::world::Button) -> Event]) -> Result<Value> {
    let button = host.world.rebindings.button(&host.game.manifest.bindings, given.text(0)?)?;
    host.test_events.extend(events.iter().map(|event| event(button)));
    done()
}

fn screenshot(host: &mut Host, given: Arguments) -> Result<Value> {
    let name = given.text(0)?;
    if name.is_empty() || name.len() > 100 || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
    {
        return Err(given
            .at(0)
            .mismatch("a name of letters, digits, - and _")
            .help("leave off any folder and ending"));
    }
    if host.is_in_hook() {
        fail!("only a test can call this, and not a hook");
    }
    let found = picture(host)?;
    if host.accepts_screenshots {
        host.screenshots.push((name.clone(), found));
        return done();
    }
    let folders = &host.game.catalogue.assets.folders;
    let path = format!("{}{name}.png", host.screenshot_folder);
    let Ok(file) = folders.game_file(&path) else {
        return Err(
            Fault::new(format!("there is no {path} to compare with")).help("pass --accept to keep this one")
        );
    };
    let Some(difference) = picture_difference(&found, &folders.read(&file, limits::FILE_BYTES)?)? else {
        return done();
    };
    host.screenshots.push((name.clone(), found));
    let cure = format!("compare {name}.actual.png with {path}; if the new picture is right, pass --accept");
    Err(Fault::new(difference).help(cure))
}

fn step(host: &mut Host, given: Arguments) -> Result<Value> {
    if host.is_in_hook() {
        fail!("only a test can call this, and not a hook");
    }
    let count = given.given(0).map_or(Ok(1.0), |count| count.number_in(0.0, f64::MAX))? as u64;
    if host.world.step.saturating_add(count) > limits::TEST_STEPS {
        fail!("the test runs more steps than the limit of {}", limits::shown::TEST_STEPS);
    }
    for _ in 0..count {
        let events = std::mem::take(&mut host.test_events);
        let earlier = std::mem::take(&mut host.outbox);
        let outcome = step::advance_and_draw(host, &events);
        let sent = std::mem::replace(&mut host.outbox, earlier);
        host.outbox.extend(sent);
        if let Err(mut fault) = outcome {
            // They join the test's other prints, since the test may catch the fault.
            host.outbox.extend(fault.printed.drain(..).map(Output::Print));
            return Err(fault);
        }
    }
    done()
}

/// The way to the first place where two values differ, and what each has there.
fn difference<'a>(a: &'a Value, b: &'a Value) -> Option<(String, &'a Value, &'a Value)> {
    let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-9 * a.abs().max(b.abs()).max(1.0);
    let is_alike = match (a, b) {
        (Value::Float(_), Value::Int(_) | Value::Float(_)) | (Value::Int(_), Value::Float(_)) => {
            a.number().is_ok_and(|a| b.number().is_ok_and(|b| is_close(a, b)))
        }
        (Value::Vec2(a), Value::Vec2(b)) => is_close(a.x, b.x) && is_close(a.y, b.y),
        (Value::Array(a), Value::Array(b)) if a.0.len() == b.0.len() => {
            return a.0.iter().zip(&b.0).enumerate().find_map(|(index, (a, b))| {
                difference(a, b).map(|(path, a, b)| (format!("[{index}]{path}"), a, b))
            });
        }
        (Value::Map(a), Value::Map(b)) if a.keys().eq(b.keys()) => {
            return a.iter().zip(b.values()).find_map(|((key, a), b)| {
                difference(a, b).map(|(path, a, b)| (format!(".{key}{path}"), a, b))
            });
        }
        _ => a == b,
    };
    (!is_alike).then(|| (String::new(), a, b))
}
