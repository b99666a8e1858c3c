//! Pages on a phone, in Chromium's emulation of one, with no keyboard.

use serde_json::{Value as Json, json};

use crate::browser::Browser;
use crate::common::{Sandbox, checkout, files_under};

/// Width, height, and the screen's pixels to each of those.
const UPRIGHT: [f64; 3] = [390.0, 664.0, 3.0];
const SIDEWAYS: [f64; 3] = [863.0, 360.0, 2.625];

fn hold(browser: &mut Browser, [width, height, ratio]: [f64; 3]) {
    let screen =
        json!({ "width": width as u32, "height": height as u32, "deviceScaleFactor": ratio, "mobile": true });
    browser.call("Emulation.setDeviceMetricsOverride", screen);
    browser.pass_frames(3);
}

fn phone(sandbox: &Sandbox) -> Option<Browser> {
    let mut browser = Browser::start(
        sandbox,
        "window.find = (name) => rhaster.dump().entities.find((e) => e.prototype == name || e.tags.includes(name))",
    )?;
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 5 }));
    hold(&mut browser, UPRIGHT);
    Some(browser)
}

/// These fingers are down, each known by its place in the list.
fn touch(browser: &mut Browser, kind: &str, fingers: &[[f64; 2]]) {
    let points =
        Vec::from_iter(fingers.iter().zip(0..).map(|([x, y], id)| json!({ "x": x, "y": y, "id": id })));
    browser.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
}

/// A key's name stands for its control, and `picture` for a place left of its middle.
fn place_of(browser: &mut Browser, part: &str) -> [f64; 2] {
    match part {
        "picture" => {
            let [x, y] = browser.middle_of("canvas");
            [x - 60.0, y]
        }
        _ if part.starts_with('#') => browser.middle_of(part),
        _ => browser.middle_of(&format!("[data-key={part}]")),
    }
}

fn tap(browser: &mut Browser, part: &str) {
    let place = place_of(browser, part);
    touch(browser, "touchStart", &[place]);
    touch(browser, "touchEnd", &[]);
}

/// Holds a finger on each of `parts` until `condition` has come about. With none, it taps the picture.
#[track_caller]
fn hold_until(browser: &mut Browser, parts: &[&str], condition: &str) {
    browser.evaluate("window.before = rhaster.dump(); window.was = (name) => before.entities.find((e) => e.prototype == name || e.tags.includes(name))");
    assert_ne!(browser.evaluate(condition), true, "{condition}, before any touch");
    let fingers = Vec::from_iter(parts.iter().map(|part| place_of(browser, part)));
    if parts.is_empty() {
        tap(browser, "picture");
        return browser.awaits(condition);
    }
    touch(browser, "touchStart", &fingers);
    browser.awaits(condition);
    touch(browser, "touchEnd", &[]);
}

/// The picture keeps its shape and nearly fills its room, and it and every control lie on the screen, apart.
fn assert_fits(browser: &mut Browser, [width, height, _]: [f64; 3], game: &str) {
    let parts = "[...document.querySelectorAll('canvas, .ways, .key, nav button')]
        .map((part) => part.getBoundingClientRect()).filter((box) => box.width > 0)
        .map(({ left, top, right, bottom }) => [left, top, right, bottom])";
    let mut parts: Vec<[f64; 4]> = serde_json::from_value(browser.evaluate(parts)).unwrap();
    parts.dedup();
    assert_eq!(
        browser.evaluate("[innerWidth, innerHeight, visualViewport.scale]"),
        json!([width as u32, height as u32, 1])
    );
    for (index, &[left, top, right, bottom]) in parts.iter().enumerate() {
        assert!(
            left >= 0.0 && top >= 0.0 && right < width + 0.5 && bottom < height + 0.5,
            "{game}: {parts:?}"
        );
        // Sideways, controls may lie over the picture.
        for other in &parts[usize::from(width > height).min(index)..index] {
            assert!(
                left >= other[2] || right <= other[0] || top >= other[3] || bottom <= other[1],
                "{game}: {parts:?}"
            );
        }
    }
    let [left, top, right, bottom] = parts[0];
    let shape =
        browser.evaluate("document.querySelector('canvas').width / document.querySelector('canvas').height");
    assert!(((right - left) / (bottom - top) - shape.as_f64().unwrap()).abs() < 0.01, "{game}");
    assert!(((right - left) / width).max((bottom - top) / height) >= 0.9, "{game}: {parts:?}");
}

/// The fingers to hold on a game, and what that must bring about.
type Move = (&'static [&'static str], &'static str);

#[rustfmt::skip]
const PLAYS: [(&str, &[Move]); 9] = [
    ("ball", &[(&[], "find('ball').x != was('ball').x")]),
    ("crates", &[(&["left"], "rhaster.dump().game.moves > 0"), (&["undo"], "rhaster.dump().game.moves == 0"), (&["next"], "rhaster.dump().game.level != before.game.level")]),
    ("delve", &[(&["sword"], "rhaster.dump().scene == 'play'"), (&["left"], "find('hero').x < was('hero').x")]),
    ("dodger", &[(&["left"], "find('person').x < was('person').x"), (&["switch"], "rhaster.dump().game.collider != 'box'")]),
    ("hopper", &[(&["space"], "!!find('hopper')"), (&["right", "space"], "find('hopper').vx > 0 && find('hopper').vy < 0")]),
    ("lab", &[(&["move_right", "turn_left"], "find('key').x > was('key').x && find('key').angle != was('key').angle"), (&["page"], "rhaster.dump().scene != 'play'")]),
    ("rocks", &[(&["fire"], "rhaster.dump().scene == 'play'"), (&["turn_left", "fire", "thrust"], "!!find('shot') && find('ship').angle != was('ship').angle && find('ship').animation == 'thrust'")]),
    ("startrooper", &[(&["fire"], "rhaster.dump().scene == 'play'"), (&["left", "fire"], "find('trooper').vx < 0 && rhaster.dump().game.shots > before.game.shots")]),
    ("made", &[(&["left", "fire"], "find('ship').x < was('ship').x && !!find('shot')")]),
];

#[test]
fn every_game_fits_either_way_up_and_is_started_played_and_paused_by_touch() {
    let sandbox = Sandbox::new(&[]);
    let Some(mut browser) = phone(&sandbox) else { return };
    sandbox.rhaster("new made").succeeds();
    let bundled =
        files_under(&checkout().join("games")).into_iter().filter(|file| file.ends_with("game.toml"));
    assert_eq!(bundled.count() + 1, PLAYS.len());

    for (index, (game, play)) in PLAYS.into_iter().enumerate() {
        browser.play(&sandbox, game);
        // Half of them are played each way up, and all after a turn.
        for screen in if index % 2 == 0 { [SIDEWAYS, UPRIGHT] } else { [UPRIGHT, SIDEWAYS] } {
            hold(&mut browser, screen);
            assert_fits(&mut browser, screen, game);
        }
        for (parts, condition) in play {
            hold_until(&mut browser, parts, condition);
        }
        if browser.evaluate("document.querySelector('#pause').hidden") == true {
            hold_until(&mut browser, &["pause"], "rhaster.dump().paused");
            browser.pass_frames(3);
            hold_until(&mut browser, &["pause"], "!rhaster.dump().paused");
        } else {
            tap(&mut browser, "#pause");
            browser.awaits("document.querySelector('#prompt').textContent.startsWith('Paused')");
            assert!(browser.stands_still(), "{game}");
            tap(&mut browser, "#stage");
            assert!(!browser.stands_still(), "{game}");
        }
    }
}

#[test]
fn fingers_work_apart_slide_and_follow_a_rebinding_and_leave_the_pointer_alone() {
    let manifest = r#"size = [130, 100]
        input = { fire = "z", bomb = "x" }
        touch = { stick = ["left", "right", "up", "down"], buttons = ["fire", { key = "bomb", label = "</script>" }] }
        scene.play.entities = [{ behaviours = ["main"] }]"#;
    let script = r#"fn init() { bind("fire", "k"); }
        fn update(dt) {
            game.held = ["k", "z", "x", "mouse_left"].filter(|key| pressed(key)).join(" ");
            game.push = [axis("left", "right"), axis("up", "down")];
            game.pointer = [mouse_x(), mouse_y()];
        }"#;
    let sandbox = Sandbox::new(&[("game/game.toml", manifest), ("game/scripts/main.rhai", script)]);
    let Some(mut browser) = phone(&sandbox) else { return };
    browser.play(&sandbox, "game");
    // 130 goes nine times into 1,170.
    assert_eq!(browser.evaluate("document.querySelector('canvas').style.imageRendering"), "pixelated");
    let [fire, bomb, picture] = ["fire", "bomb", "#stage"].map(|part| place_of(&mut browser, part));
    let [x, y] = browser.middle_of(".stick");
    let seen = |browser: &mut Browser, held: &str| -> Json {
        browser.awaits(&format!("rhaster.dump().game.held == '{held}'"));
        browser.pass_frames(4);
        browser.evaluate("rhaster.dump().game")
    };

    touch(&mut browser, "touchStart", &[[x + 20.0, y], fire]);
    let game = seen(&mut browser, "k");
    assert!(
        (0.1..0.5).contains(&game["push"][0].as_f64().unwrap()) && game["pointer"] == json!([0, 0]),
        "{game}"
    );
    touch(&mut browser, "touchMove", &[[x, y - 200.0], bomb]);
    touch(&mut browser, "touchStart", &[[x, y - 200.0], bomb, [picture[0] + 1.0, picture[1] + 1.0]]);
    let game = seen(&mut browser, "x mouse_left");
    assert_eq!([&game["push"], &game["pointer"]], [&json!([0, -1]), &json!([65, 50])]);
    touch(&mut browser, "touchCancel", &[]);
    assert_eq!(seen(&mut browser, "")["push"], json!([0, 0]));

    touch(&mut browser, "touchStart", &[fire]);
    let pause = place_of(&mut browser, "#pause");
    touch(&mut browser, "touchStart", &[fire, pause]);
    touch(&mut browser, "touchEnd", &[]);
    assert!(browser.stands_still());
    tap(&mut browser, "#show-licences");
    browser.awaits("!document.querySelector('#licences').hidden");
    tap(&mut browser, "#licences .close");
    browser.awaits("document.querySelector('#licences').hidden");
    tap(&mut browser, "picture");

    browser.press("KeyQ", "q");
    browser.awaits("document.querySelector('.stick').offsetWidth == 0");
}

#[test]
fn a_dpad_a_stick_and_six_large_buttons_fit_a_small_phone() {
    let sandbox = Sandbox::new(&[]);
    let Some(mut browser) = phone(&sandbox) else { return };
    for more in [
        "buttons = ['1', '2', '3', '4']",
        "buttons = ['1', '2', '3', '4', '5', '6']\naim = ['a', 'd', 'w', 's']",
    ] {
        let touch =
            format!("[touch]\ndpad = ['left', 'right', 'up', 'down']\nmenu = ['p', 'r', 'tab']\n{more}");
        sandbox.write("game/game.toml", format!("scene.play = {{}}\n{touch}"));
        browser.play(&sandbox, "game");
        for screen in [[320.0, 520.0, 2.0], [480.0, 320.0, 2.0], UPRIGHT, SIDEWAYS] {
            hold(&mut browser, screen);
            assert_fits(&mut browser, screen, more);
        }
    }
}
