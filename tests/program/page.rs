//! What surrounds a game in its page: panels, focus, the wheel, pads, the speaker and storage.

use serde_json::json;

use crate::browser::Browser;
use crate::common::{Sandbox, wait_until};

const PROBES: &str = "
    window.pads = [];
    navigator.getGamepads = () => pads;
    window.errors = [];
    console.error = (text) => errors.push(text);
    window.shows = (part) => document.querySelector(part).checkVisibility();
    window.state = () => rhaster.dump().game;";

const SCRIPT: &str = r#"fn init() { game.wheel = 0; game.keys = []; game.best = load("best", 0); }
    fn update(dt) {
        game.wheel += mouse_wheel();
        if last_key() != () { game.keys.push(last_key()); }
        if triggered("b") { save("best", 9000); }
        if triggered("v") { save("volume", 5); }
        if triggered("e") { let words = ""; words.pad(20000, "long "); throw words; }
    }"#;

fn with_game(keys: &str) -> Sandbox {
    let manifest = format!("{keys}\nscene.play.entities = [{{ behaviours = ['main'] }}]");
    Sandbox::new(&[("game/game.toml", &manifest), ("game/scripts/main.rhai", SCRIPT)])
}

fn turn_wheel(browser: &mut Browser, pixels: f64) {
    browser.call(
        "Input.dispatchMouseEvent",
        json!({ "type": "mouseWheel", "x": 200, "y": 200, "deltaX": 0, "deltaY": pixels }),
    );
}

#[test]
fn the_game_waits_behind_the_licences_and_an_error_stays_until_it_is_closed() {
    let sandbox = with_game("");
    let Some(mut browser) = Browser::open(&sandbox, "game", PROBES) else { return };
    browser.press("Tab", "Tab");
    browser.press("Enter", "Enter");
    assert!(browser.evaluate("shows('#licences')") == true && browser.stands_still());
    browser.press("Escape", "Escape");
    assert!(!browser.stands_still());
    browser.click_on("#show-licences");
    browser.click_on("#licences .close");
    browser.press("Space", " ");
    browser.awaits("state().keys == 'space' && !shows('#licences')");
    for key in ["Tab", "Tab", "Enter"] {
        browser.press(key, key);
    }
    browser.awaits("!!document.fullscreenElement");

    browser.press("KeyE", "e");
    wait_until("the error", || browser.evaluate("shows('#error')") == true);
    browser.press("KeyA", "a");
    browser.click([300.0, 300.0]);
    browser.evaluate("document.addEventListener('copy', () => (window.copied = String(getSelection())))");
    browser.click_on("#copy");
    browser.evaluate("document.querySelector('#notice').style.fontSize = '300px'");
    turn_wheel(&mut browser, 300.0);
    wait_until("a scroll", || browser.evaluate("document.querySelector('#notice').scrollTop") == 300);
    let checks =
        "[shows('#error'), errors.length, errors[0].includes('main.rhai:7'), copied.includes('main.rhai:7')]";
    assert_eq!(browser.evaluate(checks), json!([true, 1, true, true]));
    browser.press("Escape", "Escape");
    browser.press("KeyA", "a");
    browser.awaits("rhaster.dump().step > 3 && state().keys == '' && !shows('#prompt')");
}

#[test]
fn the_wheel_counts_distance_an_odd_pad_presses_nothing_and_any_button_restarts() {
    let sandbox = with_game("");
    let Some(mut browser) = Browser::open(&sandbox, "game", PROBES) else { return };
    for pixels in [-10.0; 20].into_iter().chain([-360.0, 100.0]) {
        turn_wheel(&mut browser, pixels);
    }
    browser.awaits("state().wheel == 4");

    // Triggers and a hat rest off the middle, and a switch is on.
    browser.evaluate(
        "window.buttons = () => Array.from({ length: 16 }, () => ({ value: 0 }));
        pads.push({ index: 0, mapping: '', buttons: buttons(), axes: [0, -1, -1, -1, 0, 3.3] });
        pads[0].buttons[2].value = pads[0].buttons[8].value = 1;",
    );
    browser.pass_frames(10);
    browser.evaluate("pads[0].buttons[0].value = 1");
    browser.awaits("state().keys == 'pad1_a' && state().wheel == 4");

    // Back ends the game, and starts it again without ending it a second time.
    browser.evaluate("pads.push({ index: 1, mapping: 'standard', buttons: buttons(), axes: [] })");
    for (value, prompts) in [(1, true), (0, true), (1, false)] {
        browser.evaluate(&format!("pads[1].buttons[8].value = {value}"));
        browser.pass_frames(6);
        browser.awaits(&format!("shows('#prompt') == {prompts}"));
    }
    browser.awaits("state().wheel == 0 && rhaster.dump().step > 10");
    browser.press("Escape", "Escape");
    browser.awaits("shows('#prompt')");
    browser.press("KeyQ", "q");
    assert!(!browser.stands_still());
}

#[test]
fn in_a_frame_it_shows_that_it_loads_asks_for_a_click_and_never_scrolls_its_host() {
    let sandbox = with_game("");
    let host =
        "<body style='margin: 0'><iframe src='page.html' style='border: 0' width=640 height=480></iframe>
        <p style='margin-top: 5000px'><a href='#'>Far below</a>";
    sandbox.write("host.html", host);
    // A frame is asked by way of its host, since the two have different origins.
    let relay = "if (window == top) window.askFrame = (code) => new Promise((answer) => {
            onmessage = ({ data }) => answer(data);
            frames[0].postMessage(code, '*');
            setTimeout(answer, 2000);
        });
        else onmessage = ({ data }) => top.postMessage(window.rhaster && eval(data), '*');
        const instantiate = WebAssembly.instantiate;
        WebAssembly.instantiate = (...given) => ((window.wasLoading = shows('#loading')), instantiate(...given));";
    let Some(mut browser) = Browser::start(&sandbox, &format!("{PROBES}{relay}")) else { return };
    sandbox.rhaster("export game --web -o page.html").succeeds();
    browser.go_to(&sandbox, "host.html");
    let in_frame =
        |browser: &mut Browser, code: &str| browser.awaits(&format!("window.askFrame?.({})", json!(code)));
    in_frame(
        &mut browser,
        "wasLoading && !shows('#loading') && document.querySelector('#prompt').innerText == 'Click to play'",
    );
    browser.click([200.0, 200.0]);
    in_frame(&mut browser, "!shows('#prompt')");

    let try_to_scroll = |browser: &mut Browser| {
        browser.press("ArrowDown", "ArrowDown");
        browser.press("Space", " ");
        browser.pass_frames(4);
        browser.press_with("End", "End", 2);
        browser.press("ArrowDown", "ArrowDown");
        turn_wheel(browser, 500.0);
        browser.pass_frames(20);
        assert_eq!(browser.evaluate("scrollY"), 0);
    };
    try_to_scroll(&mut browser);
    in_frame(&mut browser, "state().wheel == -5 && state().keys.includes('space')");
    browser.press("Tab", "Tab");
    browser.press("Enter", "Enter");
    in_frame(&mut browser, "shows('#licences')");
    try_to_scroll(&mut browser);
    browser.press("Escape", "Escape");
    for _ in 0..5 {
        browser.press("Tab", "Tab");
    }
    assert_eq!(browser.evaluate("[scrollY, document.activeElement.tagName]"), json!([0, "IFRAME"]));

    browser.click([800.0, 200.0]);
    in_frame(&mut browser, "shows('#prompt')");
    browser.press("ArrowDown", "ArrowDown");
    browser.awaits("scrollY > 0");
}

#[test]
fn two_tabs_keep_each_others_names_a_failed_write_is_shown_and_retried_and_an_id_finds_the_old_save() {
    let sandbox = with_game("title = 'Two'");
    let Some(mut browser) = Browser::open(&sandbox, "game", PROBES) else { return };
    let stored = |values: &str| {
        format!(
            "Object.values(localStorage).map((text) => JSON.stringify(JSON.parse(text).values)).sort() == '{values}'"
        )
    };
    let first = browser.new_tab(PROBES);
    browser.go_to(&sandbox, "page.html");
    browser.awaits("window.rhaster?.dump().step > 0");
    browser.press("KeyB", "b");
    browser.use_tab(first);
    browser.awaits(&stored(r#"{"best":9000}"#));

    browser.evaluate("for (let size = 1 << 23; size > 0; size >>= 1) try { localStorage['filler' + size] = 'x'.repeat(size); } catch {}");
    browser.press("KeyV", "v");
    browser.awaits("shows('#unsaved') && document.querySelector('#unsaved').innerText.includes('full')");
    browser.evaluate("for (const name of Object.keys(localStorage)) if (name.startsWith('filler')) localStorage.removeItem(name)");
    browser.awaits(&format!("!shows('#unsaved') && {}", stored(r#"{"best":9000,"volume":5}"#)));

    sandbox.write("game/game.toml", format!("id = 'two'\n{}", sandbox.text("game/game.toml")));
    browser.play(&sandbox, "game");
    assert_eq!(browser.evaluate("state().best"), 9000);
}

/// Hears what reaches the speaker, on the speaker's own thread.
const RECORDER: &str = r#"
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) connect.call(this, (window.tap ??= new GainNode(this.context)));
        return connect.call(this, to);
    };
    window.record = async () => {
        const code = `registerProcessor('recorder', class extends AudioWorkletProcessor {
            process([[left]]) { this.port.postMessage(left ?? new Float32Array(128)); return true; }
        })`;
        await tap.context.audioWorklet.addModule('data:text/javascript,' + encodeURIComponent(code));
        const recorder = new AudioWorkletNode(tap.context, 'recorder');
        window.heard = [];
        recorder.port.onmessage = ({ data }) => heard.push(...data);
        connect.call(connect.call(tap, recorder), tap.context.destination);
    };"#;

#[test]
fn music_and_a_looped_effect_play_on_unbroken_while_the_page_is_held_up() {
    let script = r#"fn init() { play_music("low.wav"); play_sound("high.wav", #{ looped: true }); }
        fn update(dt) { if step_number() % 9 == 0 { set_sound("high.wav", #{ volume: 1 }); } }"#;
    let sandbox = Sandbox::new(&[("main.rhai", script)]);
    for (name, hertz) in [("low.wav", 100.0), ("high.wav", 150.0)] {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: 48_000,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = hound::WavWriter::create(sandbox.path(name), spec).unwrap();
        let wave = (0..48_000).map(|at| (f64::from(at) * hertz / 48_000.0 * std::f64::consts::TAU).sin());
        wave.for_each(|level| wav.write_sample((4000.0 + 3000.0 * level) as i16).unwrap());
    }
    let Some(mut browser) = Browser::open(&sandbox, "main.rhai", RECORDER) else { return };
    browser.press("KeyA", "a");
    browser.awaits("!!window.tap");
    browser.pass_frames(30);
    browser.evaluate("record()");
    for _ in 0..4 {
        browser.pass_frames(8);
        browser.evaluate("for (const until = performance.now() + 200; performance.now() < until; );");
    }
    browser.awaits("heard.length > 72000");
    let heard: Vec<f64> = serde_json::from_value(browser.evaluate("heard.slice(1024, 72000)")).unwrap();
    // Neither wave goes below 1,000, so any silence is a gap.
    assert_eq!(heard.iter().position(|level| level * 32768.0 < 1900.0), None);
    // Together they repeat every 960 frames, unless a stretch was joined on out of place.
    assert_eq!(heard.iter().zip(&heard[960..]).position(|(now, later)| (now - later).abs() > 0.005), None);
}
