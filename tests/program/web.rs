//! A game as one web page, in a real browser.

use base64::Engine;
use serde_json::{Value as Json, json};

use crate::browser::Browser;
use crate::common::{Sandbox, checkout};
use crate::frozen::format_1;
use crate::runtimes::STAMP;

/// Puts an analyser on everything that reaches the speaker, and a gamepad in the page's hands.
const PROBES: &str =
    concat!(include_str!("peak.js"), "window.pads = []; navigator.getGamepads = () => window.pads;");

#[test]
fn the_page_takes_keys_mouse_and_pad_sounds_after_a_gesture_and_keeps_its_save() {
    let manifest = r#"title = "</title><script>window.isHacked = true</script>@@game@@"
        game = { presses = 0, typed = "", click = [], push = 0 }
        scene.play = { music = "theme.ogg", entities = [{ behaviours = ["main"] }] }"#;
    let script = r#"fn init() { game.presses = load("presses", 0); }
        fn update(dt) {
            if triggered("space") || triggered("pad_a") { game.presses += 1; save("presses", game.presses); }
            if triggered("mouse_left") { game.click = [mouse_x(), mouse_y()]; }
            game.typed += typed_text();
            game.push = axis("pad_left", "pad_right");
        }"#;
    let sandbox = Sandbox::new(&[("game/game.toml", manifest), ("game/scripts/main.rhai", script)]);
    let Some(mut browser) = Browser::open(&sandbox, "game", PROBES) else { return };
    assert_eq!(
        browser.evaluate("[window.isHacked ?? false, document.title.length, peak()]"),
        json!([false, 55, 0])
    );

    browser.press("Space", " ");
    browser.press("KeyE", "é");
    browser.awaits("rhaster.dump().game.presses == 1 && rhaster.dump().game.typed == ' é'");
    browser.awaits("peak() > 0.02");

    // 320×180 at 3× leaves 90 above and below.
    assert_eq!(
        browser.evaluate(
            "(({ x, y, width }) => [x, y, width])(document.querySelector('canvas').getBoundingClientRect())"
        ),
        json!([0, 90, 960])
    );
    browser.click([959.0, 629.0]);
    browser.awaits("rhaster.dump().game.click == '319,179'");

    browser.evaluate("pads.push({ index: 0, buttons: [{ value: 1 }], axes: [-0.6, 0] })");
    browser.awaits("rhaster.dump().game.presses == 2 && rhaster.dump().game.push == -0.5");
    browser.click([950.0, 10.0]);
    browser.awaits("document.fullscreenElement != null");

    browser.call("Page.reload", json!({}));
    browser.awaits("window.rhaster?.dump().game.typed == '' && rhaster.dump().game.presses == 2");
}

#[test]
fn a_page_that_waits_for_focus_wakes_at_a_press_on_a_pad() {
    let sandbox = Sandbox::new(&[("game/game.toml", "pause_unfocused = true\nscene.play = {}")]);
    let Some(mut browser) = Browser::open(&sandbox, "game", PROBES) else { return };
    browser.evaluate("pads.push({ index: 0, buttons: [{ value: 0 }], axes: [] })");
    browser.awaits("rhaster.dump().step > 0");
    // The count starts at the frame that takes the event.
    browser.evaluate(
        "dispatchEvent(new Event('blur'));
        window.framesSeen = 0;
        requestAnimationFrame(function count() {
            if (framesSeen++ == 1) window.stoppedAt = rhaster.dump().step;
            requestAnimationFrame(count);
        })",
    );
    browser.awaits("framesSeen > 10 && rhaster.dump().step == stoppedAt");
    browser.evaluate("pads[0].buttons[0].value = 1");
    browser.awaits("rhaster.dump().step > stoppedAt + 5");
}

#[test]
fn the_dodger_plays_by_touch() {
    let sandbox = Sandbox::new(&[]);
    let Some(mut browser) = Browser::open(&sandbox, "dodger", "") else { return };
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    for (x, arrival) in [(200, "< 350"), (800, "> 450")] {
        browser.call(
            "Input.dispatchTouchEvent",
            json!({ "type": "touchStart", "touchPoints": [{ "x": x, "y": 400 }] }),
        );
        browser.awaits(&format!("rhaster.dump().entities.find((e) => e.prototype == 'person').x {arrival}"));
        browser.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }
}

#[test]
fn a_menu_takes_a_touch_and_fullscreen_is_refused_until_then() {
    let script = r#"import "ui" as ui;
        fn init() {
            set_fullscreen(true);
            wait();
            while fullscreen() { wait(); }
            this.tween(#{ x: 1 }, 0.1);
            game.choice = ui::menu(["a", "middle", "c"]);
            set_fullscreen(true);
        }"#;
    let sandbox = Sandbox::new(&[("menu/main.rhai", script)]);
    let Some(mut browser) = Browser::open(&sandbox, "menu/main.rhai", "") else { return };
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    browser.awaits("rhaster.dump().entities[0].x == 1");
    let middle = browser.evaluate("({ x: innerWidth / 2, y: innerHeight / 2 })");
    browser.call("Input.dispatchTouchEvent", json!({ "type": "touchStart", "touchPoints": [middle] }));
    browser.awaits("rhaster.dump().game.choice == 1");
    browser.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    browser.awaits("rhaster.dump().fullscreen && !!document.fullscreenElement");
}

/// JavaScript has one kind of number.
fn as_javascript(json: &Json) -> Json {
    match json {
        Json::Number(number) => number.as_f64().into(),
        Json::Array(items) => items.iter().map(as_javascript).collect(),
        Json::Object(entries) => {
            Json::Object(entries.iter().map(|(key, item)| (key.clone(), as_javascript(item))).collect())
        }
        other => other.clone(),
    }
}

/// `text` is also in the sandbox, as `run.input`.
fn assert_ends_as_natively(sandbox: &Sandbox, browser: &mut Browser, game: &str, text: &str) {
    sandbox
        .rhaster(&format!(
            "run {game} --headless --input run.input --dump native.json --screenshot native.png"
        ))
        .succeeds();

    let state = browser.evaluate(&format!("rhaster.replay({})", Json::from(text)));
    assert!(as_javascript(&state) == as_javascript(&sandbox.json("native.json")), "{game} ends differently");
    let picture = browser.evaluate("document.querySelector('canvas').toDataURL().split(',')[1]");
    sandbox.write("web.png", base64::prelude::BASE64_STANDARD.decode(picture.as_str().unwrap()).unwrap());
    assert!(sandbox.picture("web.png") == sandbox.picture("native.png"), "{game} looks different");
}

#[test]
fn a_replay_recorded_natively_ends_in_the_same_state_and_frame() {
    let sandbox = format_1();
    let games = ["startrooper", "rocks", "hopper"]
        .map(|game| (game, checkout().join(format!("games/{game}/tests/round.input"))));
    let Some(mut browser) = Browser::start(&sandbox, "") else { return };
    for (game, input) in games.into_iter().chain([("game", sandbox.path("game/tests/run.input"))]) {
        browser.play(&sandbox, game);
        assert!(sandbox.path("page.html").metadata().unwrap().len() < 7_000_000);
        let text = std::fs::read_to_string(input).unwrap();
        sandbox.write("run.input", &text);
        assert_ends_as_natively(&sandbox, &mut browser, game, &text);
    }
}

/// Gives the page's clock and speaker to `listen`, which plays from the start and pulls each step's sound.
const LISTENER: &str = "
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...given) => (window.made = await instantiate(...given));
    window.listen = (steps) => {
        const exported = Object.entries(made.instance.exports);
        const runtime = Object.fromEntries(exported.map(([name, item]) => [name.replace(/_[0-9a-f]{16}$/, ''), item]));
        const ask = (request) => {
            const bytes = new TextEncoder().encode(JSON.stringify(request));
            const to = runtime.mailbox(bytes.length);
            new Uint8Array(runtime.memory.buffer, to, bytes.length).set(bytes);
            runtime.answer();
        };
        ask({ start: { seed: 0 } });
        ask({ happenings: [['listening']], seconds: 1e-4 });
        return Array.from({ length: steps }, (_, step) => {
            ask({ seconds: 1 / 60 });
            const address = runtime.mix(step && 800, 800);
            return [...new Float32Array(runtime.memory.buffer, address, 1600)];
        }).flat();
    };";

#[test]
fn notes_loops_midi_and_modules_have_the_same_samples_in_a_page() {
    let manifest = r#"music.tune.tracks = ["t200 @lead c8&g8 @major c @pad e2", "@drums l8 c d e f g a b c", "@noise c @saw c @bell >c @sine c"]
        scene.play.entities = [{ behaviours = ["main"] }]"#;
    let script = r#"fn update(dt) {
        switch step_number() {
            5 => { play_music("tune"); play_sound("tone.wav", #{ looped: true, pitch: 1.3, volume: 0.2 }); }
            20 => play_notes("@pluck l16 c e g", #{ looped: true, pan: 0.5 }),
            30 => set_sound("tone.wav", #{ pitch: 0.7 }),
            50 => play_music("tune.mid"),
            70 => { stop_sound(); play_music("tune.mod"); }
        }
    }"#;
    // One pattern that plays a looped ramp, with a vibrato.
    let mut module = vec![0; 1084 + 1024];
    for (at, bytes) in [(42, &[0, 16, 0, 64, 0, 0, 0, 16][..]), (950, &[1]), (1080, b"M.K.\x01\xac\x14\x88")]
    {
        module[at..at + bytes.len()].copy_from_slice(bytes);
    }
    module.extend((0..32).map(|at| at * 8));
    let sandbox = Sandbox::new(&[("game/game.toml", manifest), ("game/scripts/main.rhai", script)]);
    sandbox.copy_in(&checkout().join("tests/frozen/format-1/assets"), "game/assets");
    sandbox.write("game/assets/tune.mod", module);
    let Some(mut browser) = Browser::open(&sandbox, "game", LISTENER) else { return };
    sandbox.rhaster("run game --headless --steps 120 --audio-out native.wav").succeeds();
    let native = hound::WavReader::open(sandbox.path("native.wav")).unwrap().into_samples::<i16>();
    let native = Vec::from_iter(native.map(Result::unwrap));
    let heard = browser.evaluate("listen(120)");
    let heard = heard
        .as_array()
        .unwrap()
        .iter()
        .map(|sample| (sample.as_f64().unwrap() as f32 * 32768.0).round() as i16);
    assert!(native[native.len() - 1600..].iter().any(|&sample| sample > 1000));
    assert_eq!(heard.zip(&native).position(|(heard, &native)| heard != native), None);
}

#[test]
fn every_effect_has_the_same_pixels_in_a_page_which_can_fill_the_screen() {
    let manifest = r#"fit = "fill"
        filter = "crt"
        size = [200, 90]
        canvas.ground.size = [64, 64]
        map.level = { sprite = "brick.png", rows = ["xx.x"], legend.x.frame = 0 }
        scene.play.entities = [
          { map = "level", x = 90, y = 50, angle = 25, scale_y = 1.5 },
          { sprite = "ground", x = 50, y = 50, blend = "add", recolor = [[8, 3]], behaviours = ["main"] },
        ]"#;
    let script = r##"fn update(dt) {
            camera.zoom = 1 + time();
            draw_to("ground");
            fill_ellipse(rand(0, 64), rand(0, 64), 9 + 8 * noise(time()), 4, choose([8, "#20c0ff80"]));
            if step_number() == 25 { change_scene("play", #{ transition: "iris" }); set_screen_recolor([[0, 1]]); }
        }
        fn draw() {
            for (blend, index) in ["normal", "add", "multiply", "erase"] {
                set_blend(blend);
                set_dither(1 - 0.2 * index);
                set_clip(60 + 21 * index, 0, 19, 90);
                draw_floor("ground", #{ angle: 50, pitch: 20, roll: 5 * index, repeat: true, alpha: 0.7 });
                draw_textured("ship.png", [[60, 20, 2], [150, 30, 1], [70, 70, 1]], [[0, 0], [16, 0], [0, 16]]);
                draw_arc(100, 45, 20, 10, 300, 9, #{ width: 3 });
                draw_line(60, 20, 150, 60, 12, #{ width: 4 });
                draw_text("Same pixels", 62, 40, 10, #{ font: "chunky", outline: 2, shadow: 5 });
                draw_sprite("ground", 100, 45, #{ color: 14 });
            }
        }"##;
    let input = "steps 30";
    let sandbox = Sandbox::new(&[
        ("game/game.toml", manifest),
        ("game/scripts/main.rhai", script),
        ("run.input", input),
    ]);
    let Some(mut browser) = Browser::open(&sandbox, "game", "") else { return };
    assert_ends_as_natively(&sandbox, &mut browser, "game", input);
    // 960 by 720 holds it 4.8 times.
    let shown =
        "['canvas', '#scanlines'].map((part) => document.querySelector(part).getBoundingClientRect().width)";
    assert_eq!(browser.evaluate(shown), json!([960, 960]));
}

#[test]
fn a_zip_has_the_page_at_its_top_and_a_wrong_runtime_says_how_to_build_one() {
    let sandbox = Sandbox::new(&[
        ("stand-in.wasm", &format!("\0asm{STAMP}")),
        ("wrong.wasm", "hello"),
        ("old.wasm", "\0asm"),
    ]);
    sandbox.shell("RHASTER_WEB_RUNTIME=stand-in.wasm rhaster export ball --web -o ball.zip").succeeds();
    let mut zip = zip::ZipArchive::new(std::fs::File::open(sandbox.path("ball.zip")).unwrap()).unwrap();
    assert!(
        std::io::read_to_string(zip.by_name("index.html").unwrap()).unwrap().starts_with("<!doctype html>")
    );
    sandbox
        .shell("RHASTER_WEB_RUNTIME=wrong.wasm rhaster export ball --web -o ball.html")
        .fails_with(&["cargo build-web"]);
    sandbox.rhaster("export ball --web -o ball.html --runtime old.wasm").fails_with(&["cargo build-web"]);
}

#[test]
fn the_prints_of_a_failed_start_or_step_reach_the_console_once() {
    let script = r#"fn init() { if load("fails", false) { print("start"); throw 1; } }
        fn update(dt) { if triggered("a") { print("step"); throw 2; } }"#;
    let sandbox = Sandbox::new(&[("main.rhai", script)]);
    let preamble = "window.lines = []; console.log = (line) => lines.push(line);";
    let Some(mut browser) = Browser::open(&sandbox, "main.rhai", preamble) else { return };
    for input in ["steps 5\n2 tap a", "saves {\"fails\":true}\nsteps 5"] {
        browser.evaluate(&format!("rhaster.replay({})", Json::from(input)));
    }
    assert_eq!(browser.evaluate("lines"), json!(["step", "start"]));
}

#[test]
fn calls_go_as_deep_in_a_browser_as_the_limit_says() {
    let script = r#"fn plain(n) { if n == 0 { 0 } else { plain(n - 1) + 1 } }
        fn method(n) { if n == 0 { 0 } else { this.method(n - 1) + 1 } }
        fn callback(n) { if n == 0 { 0 } else { [n].map(|item| callback(item - 1))[0] + 1 } }
        fn message(n) { if n == 0 { 0 } else { this.send("message", n - 1) + 1 } }
        fn relay(n) { game.relayed += 1; if n > 1 { broadcast("relay", n - 1); } }
        fn endless() { endless() + 1 }
        fn init() {
            game.relayed = 0;
            relay(1990);
            game.depths = [plain(1990), #{}.method(1990), callback(990), message(1990), game.relayed];
        }
        fn update(dt) { if triggered("a") { endless(); } }"#;
    let sandbox = Sandbox::new(&[("main.rhai", script)]);
    let Some(mut browser) = Browser::open(&sandbox, "main.rhai", "") else { return };
    assert_eq!(
        browser.evaluate("rhaster.replay('steps 1').game.depths"),
        json!([1990, 1990, 990, 1990, 1990])
    );

    browser.evaluate("rhaster.replay('steps 5\\n2 tap a')");
    let notice = browser.evaluate("document.querySelector('#notice').textContent");
    assert!(notice.as_str().unwrap().contains("calls nest deeper than the limit of 2,000"), "{notice}");
}
