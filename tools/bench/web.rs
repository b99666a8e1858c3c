//! Times script scenes in headless Chromium and natively, and then counts the steps that 2,000 scripted
//! bullets make in ten seconds of a page. Arguments choose scenes by name. `peers/README.md` has the method.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/program/browser.rs"]
mod browser;
#[path = "../../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use browser::Browser;
use common::{Sandbox, checkout, files_under};

const ROUNDS: usize = 5;
/// Its time is taken off that of the long run, and with it the start and the page's dump.
const SHORT_RUN_STEPS: u64 = 20;
/// The least that the timed steps take natively.
const TIMED_MILLISECONDS: f64 = 250.0;

const BUNNIES: &str = "size = [800, 480]
game.bunnies = 10000
prototype.bunny = { sprite = 'ball.png', behaviours = ['bunny'] }
scene.play.entities = [{ behaviours = ['hutch'] }]";

const GAME: &str = r#"size = [640, 480]
prototype.ship = { sprite = "ship.png", collider = "pixels", hits = ["bullet"] }
prototype.bullet = { sprite = "ball.png", collider = "circle", behaviours = ["bullet", "wrap_around"] }
scene.play = { music = "theme.ogg", entities = [{ prototype = "ship", x = 320, y = 240, behaviours = ["volley"] }] }"#;
const VOLLEY: &str =
    r#"fn init() { for count in 0..2000 { create("bullet", rand(0, 640), rand(0, 480)); } }"#;
const BULLET: &str = "let heading = 0.0;
fn init() { this.heading = rand(0, 360); }
fn update(dt) {
    this.heading += 40 * dt;
    let velocity = direction(this.heading) * 90;
    this.vx = velocity.x;
    this.vy = velocity.y;
}";

const STOPWATCH: &str = "window.busy = 0;
const request = requestAnimationFrame;
window.requestAnimationFrame = (frame) => request((now) => {
    const started = performance.now();
    frame(now);
    window.busy += performance.now() - started;
});";
const MEASURE: &str = "(async () => {
    const read = () => [rhaster.dump().step, busy, performance.now()];
    await new Promise((done) => setTimeout(done, 1000));
    const before = read();
    await new Promise((done) => setTimeout(done, 10000));
    const now = performance.now();
    const [steps, spent] = read().map((figure, index) => figure - before[index]);
    return { steps_a_second: (1000 * steps / (now - before[2])).toFixed(1), ms_a_step: (spent / steps).toFixed(2) };
})()";

/// A game of `count` entities that all have `script`.
fn crowd(script: &str, count: usize) -> Sandbox {
    let entries = String::from_iter((0..count).map(|x| format!("{{ behaviours = ['main'], x = {x} }},")));
    let manifest = format!("game.total = 0\nscene.play.entities = [{entries}]");
    Sandbox::new(&[("game/game.toml", &manifest), ("game/scripts/main.rhai", script)])
}

fn script_scenes() -> Vec<(String, Sandbox)> {
    let mut scenes = Vec::new();
    for file in files_under(&checkout().join("tools/bench/peers/scripts")) {
        if let Some(name) = file.file_name().unwrap().to_string_lossy().strip_suffix(".rhai") {
            scenes.push((name.into(), crowd(&std::fs::read_to_string(&file).unwrap(), 1)));
        }
    }
    let script =
        |name| std::fs::read_to_string(checkout().join(format!("engine/cli/bench/{name}.rhai"))).unwrap();
    for (name, count) in [("state_machine", 1000), ("flood_fill", 1), ("array_sort", 1)] {
        scenes.push((name.into(), crowd(&script(name), count)));
    }
    let bunnies = Sandbox::new(&[
        ("game/game.toml", BUNNIES),
        ("game/scripts/bunny.rhai", &script("bunny")),
        ("game/scripts/hutch.rhai", &script("hutch")),
    ]);
    scenes.push(("bunny".into(), bunnies));
    scenes
}

/// In milliseconds.
fn time_natively(sandbox: &Sandbox, steps: u64) -> f64 {
    let started = Instant::now();
    sandbox.rhaster(&format!("run game --headless --steps {steps}")).succeeds();
    started.elapsed().as_secs_f64() * 1000.0
}

fn time_in_page(browser: &mut Browser, steps: u64) -> f64 {
    let outcome = browser.evaluate(&format!(
        "(() => {{
            const started = performance.now();
            const reached = rhaster.replay('steps {steps}').step;
            return reached == {steps} ? performance.now() - started : document.querySelector('#notice').textContent;
        }})()"
    ));
    outcome.as_f64().unwrap_or_else(|| panic!("the page stopped: {outcome}"))
}

/// The milliseconds of a step, natively and in the page.
fn time_both(sandbox: &Sandbox) -> Option<[f64; 2]> {
    let start_up = time_natively(sandbox, SHORT_RUN_STEPS);
    let mut timed_steps = 10;
    while time_natively(sandbox, SHORT_RUN_STEPS + timed_steps) - start_up < TIMED_MILLISECONDS {
        timed_steps *= 2;
    }
    let mut browser = Browser::open(sandbox, "game", "")?;
    let mut native = [f64::INFINITY; 2];
    let mut page = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        for (run, steps) in [SHORT_RUN_STEPS, SHORT_RUN_STEPS + timed_steps].into_iter().enumerate() {
            // The page goes first, since a replay leaves it idle.
            page[run] = page[run].min(time_in_page(&mut browser, steps));
            native[run] = native[run].min(time_natively(sandbox, steps));
        }
    }
    Some([native, page].map(|[short, long]| (long - short) / timed_steps as f64))
}

fn count_bullet_steps() {
    let sandbox = Sandbox::new(&[
        ("game/game.toml", GAME),
        ("game/scripts/volley.rhai", VOLLEY),
        ("game/scripts/bullet.rhai", BULLET),
    ]);
    if let Some(mut browser) = Browser::open(&sandbox, "game", STOPWATCH) {
        println!("\nbullets: {}", browser.evaluate(MEASURE));
    }
}

fn main() {
    // Cargo passes flags of its own.
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name);
    let scenes = script_scenes();
    for name in &chosen {
        assert!(name == "bullets" || scenes.iter().any(|scene| scene.0 == *name), "no scene is named {name}");
    }
    println!("| Scene | Native, ms | Chromium, ms | Chromium / native |\n|---|--:|--:|--:|");
    for (name, sandbox) in scenes.iter().filter(|(name, _)| is_chosen(name)) {
        let Some([native, page]) = time_both(sandbox) else { return };
        println!("| `{name}` | {native:.3} | {page:.3} | {:.2} |", page / native);
    }
    if is_chosen("bullets") {
        count_bullet_steps();
    }
}
