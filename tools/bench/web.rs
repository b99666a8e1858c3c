//! Counts the steps that 2,000 scripted bullets make in ten seconds of headless Chromium, and the time that they leave over.

#[path = "../../tests/program/browser.rs"]
mod browser;
#[path = "../../tests/common/mod.rs"]
mod common;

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

fn main() {
    let sandbox = common::Sandbox::new(&[
        ("game/game.toml", GAME),
        ("game/scripts/volley.rhai", VOLLEY),
        ("game/scripts/bullet.rhai", BULLET),
    ]);
    if let Some(mut browser) = browser::Browser::open(&sandbox, "game", STOPWATCH) {
        println!("{}", browser.evaluate(MEASURE));
    }
}
