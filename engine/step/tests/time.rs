//! Freezes, slow motion, and what is exempt from them.

use super::holds;

const PAIR: &str = r#"game.log = []
    sprite.blink = { rows = ["12"], frame_size = [1, 1], animations.on = { frames = [0, 1], fps = 2 } }
    particles.slow = { life = 9, speed = 60, angle = 0, color = "red" }
    particles.free = { life = 9, speed = 60, angle = 0, color = "red", run_when_paused = true }
    scene.play.entities = [
        { behaviours = ["main"], tags = ["plain"], vx = 60, y = 99, sprite = "blink", animation = "on" },
        { behaviours = ["main"], tags = ["exempt"], vx = 60, y = 99, sprite = "blink", animation = "on", run_when_paused = true },
    ]"#;

const MAIN: &str = r#"let seconds = 0.0; let keys = []; let rang = -1; let woke = -1; let glide = 0.0; let polls = 0;
    fn init() { this.after(0.5, "ring"); this.tween(#{ glide: 60 }, 1); this.send("poll"); wait(0.5); this.woke = step_number(); }
    fn poll() { loop { wait(); this.polls += 1; } }
    fn ring() { this.rang = step_number(); }
    fn update(dt) {
        this.seconds += dt;
        if triggered("a") { this.keys.push(`down ${step_number()} ${last_key()}`); }
        if released("a") { this.keys.push(`up ${step_number()}`); }
    }"#;

const BOTH: &str = r#"let plain = find("plain"); let exempt = find("exempt");"#;

fn pair_holds(body: &str) {
    holds(PAIR, &[("main", MAIN)], &format!("{BOTH} {body}"));
}

#[test]
fn a_freeze_stops_play_and_time_for_its_steps_but_not_what_is_exempt() {
    pair_holds(
        "step(10); freeze(0.1); freeze(0.05); step(6);
        assert_eq([plain.x, plain.glide, plain.seconds * 60, time() * 60, exempt.x], [10, 10, 10, 10, 16]);
        step(30);
        assert_eq([plain.x, plain.rang, plain.woke, exempt.rang, exempt.woke], [40, 36, 36, 30, 30]);",
    );
}

#[test]
fn a_press_in_a_freeze_triggers_once_when_it_ends_and_at_once_for_what_is_exempt() {
    pair_holds(
        r#"freeze(0.1); step(); tap("a"); step(9); press("a"); step(3);
        assert_eq(plain.keys, ["down 6 a", "up 7", "down 10 a"]);
        assert_eq(exempt.keys, ["down 1 a", "up 2", "down 10 a"]);"#,
    );
}

#[test]
fn the_camera_shakes_in_a_freeze_and_in_a_pause_only_if_it_is_exempt() {
    pair_holds(
        "let shakes = || { camera.shake(9, 0.2); let n = 0; for i in 0..12 { step(); if camera.to_screen(vec2(0, 0)) != vec2(0, 0) { n += 1; } } n };
        freeze(0.2); assert(shakes.call() > 9); step();
        set_paused(true); assert_eq(shakes.call(), 0);
        camera.run_when_paused = true; assert(shakes.call() > 9);
        camera.follow(exempt); let before = camera.x; step(30); assert_eq(camera.x - before, 30);",
    );
}

#[test]
fn a_time_scale_scales_all_that_goes_by_time() {
    pair_holds(
        r#"set_time_scale(0.25); emit("slow", 0.5, 5, 1); emit("free", 0.5, 9, 1); step(100);
        assert_eq([plain.x, plain.glide, plain.seconds * 60, time() * 60, time_scale()], [25, 25, 25, 25, 0.25]);
        assert_eq([exempt.x, exempt.glide, exempt.seconds * 60, exempt.rang], [100, 60, 100, 30]);
        assert_eq([pixel(25, 5), pixel(100, 9)], ["Z", "Z"]);
        assert_eq([plain.frame, exempt.frame, plain.polls], [0, 1, 99]);
        step(30);
        assert_eq([plain.rang, plain.woke, plain.frame], [120, 120, 1]);
        change_scene("play"); step(); assert_eq(time_scale(), 1);"#
            .replace('Z', "#ff0000")
            .as_str(),
    );
    // Thirds do not add up exactly.
    pair_holds("set_time_scale(1.0 / 3); step(95); assert_eq([plain.rang, plain.woke], [90, 90]);");
}

#[test]
fn a_repeating_timer_and_a_loop_of_waits_keep_their_rate_at_any_scale() {
    let script = r#"fn init() { this.every(0.05, "tick"); loop { wait(0.05); this.y += 1; } } fn tick() { this.x += 1; }"#;
    for (scale, ticks) in [(0.0, 0), (0.4, 16), (2.5, 100), (16.0, 640)] {
        let test = format!(
            "set_time_scale({scale:?}); step(121); assert_eq([find(\"it\").x, find(\"it\").y], [{ticks}, {ticks}]);"
        );
        holds("scene.play.entities = [{ behaviours = ['main'], tags = ['it'] }]", &[("main", script)], &test);
    }
}

#[test]
fn stopped_time_keeps_floors_and_contacts() {
    let manifest = "game.log = []
        prototype.faller = { collider = { box = [8, 8] }, hits = ['floor'], response = 'slide', behaviours = ['main'], y = 42 }
        scene.play.entities = [
            { collider = { box = [99, 8] }, y = 50, solid = true, tags = ['floor'] },
            { prototype = 'faller', tags = ['plain'] },
            { prototype = 'faller', tags = ['exempt'], x = 20, run_when_paused = true },
        ]";
    let script = r#"fn update(dt) { this.vy += 900 * dt; }
        fn on_collision() { game.log.push("met"); } fn on_collision_end() { game.log.push("parted"); }"#;
    for change in [
        "freeze(0.5)",
        "set_time_scale(0)",
        "set_time_scale(0.0001)",
        "set_time_scale(0.002)",
        "set_time_scale(0.1)",
    ] {
        let test = format!(
            r#"{BOTH} step(5); {change};
            for i in 0..40 {{ step(); assert(plain.on_floor && exempt.on_floor); }}
            set_time_scale(1); step(5);
            assert_near(plain.y, 42, 0.001); assert_eq([exempt.y, game.log], [42, ["met", "met"]]);"#
        );
        holds(manifest, &[("main", script)], &test);
    }
}

#[test]
fn timers_that_fall_in_one_hastened_step_fire_in_the_order_of_their_times() {
    let script = r#"fn init() { this.after(0.12, "note", 2); this.after(0.05, "note", 1); } fn note(n) { game.log.push(n); }"#;
    let manifest = "game.log = []\nscene.play.entities = [{ behaviours = ['main'] }]";
    holds(manifest, &[("main", script)], "set_time_scale(8); step(2); assert_eq(game.log, [1, 2]);");
}

#[test]
fn many_presses_in_a_freeze_are_one_and_none_outlasts_a_pause_or_the_scene() {
    let mash = r#"freeze(0.5); for i in 0..6 { tap("a"); step(3); }"#;
    pair_holds(&format!(r#"{mash} step(30); assert_eq(plain.keys, ["down 30 a", "up 31"]);"#));
    pair_holds(&format!(
        r#"set_paused(true); {mash} set_paused(false); step(30); assert_eq(plain.keys, []);"#
    ));
    pair_holds(&format!(r#"{mash} change_scene("play"); step(30); assert_eq(find("plain").keys, []);"#));
}
