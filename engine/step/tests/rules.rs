//! The order of a step, and what scripts can count on.

use super::{holds, scripted, started};
use crate::step;

const LOGGED: &str = r#"game.log = ""
    prototype.thing = { behaviours = ["main"], fields = { name = "new" } }
    scene.play.entities = [
      { prototype = "thing", fields = { name = "a" }, update_order = 1 },
      { prototype = "thing", fields = { name = "b" } },
    ]"#;

#[test]
fn timers_come_before_updates_and_those_go_by_update_order_then_age() {
    let script = r#"fn init() { game.log += `i${this.name}${count("thing")} `; this.after(0, "ring"); }
        fn ring() { game.log += `t${this.name} `; }
        fn update(dt) { game.log += `u${this.name} `; }
        fn late_update(dt) { game.log += `l${this.name} `; }"#;
    holds(
        LOGGED,
        &[("main", script)],
        r#"step(2); assert_eq(game.log, "ia2 ib2 ub ua lb la tb ta ub ua lb la ");"#,
    );
}

#[test]
fn a_created_entity_has_had_its_init_and_first_moves_in_the_next_step() {
    let script = r#"fn init() { this.vx = 60; }
        fn update(dt) { if this.name == "b" && step_number() == 0 { game.log = create("thing", 0, 0).vx; } }"#;
    let body = r#"step(); let new = find_all("thing")[2]; assert_eq([game.log, new.x], [60, 0]); step(); assert_eq(new.x, 1);"#;
    holds(LOGGED, &[("main", script)], body);
}

#[test]
fn a_destroyed_entity_can_be_read_until_the_step_ends() {
    let body = r#"let e = find("thing"); e.destroy();
        assert_eq([e.alive, e.name, count("thing")], [false, "a", 1]);
        step();
        let message = "";
        try { e.x } catch (error) { message = `${error}`; }
        assert_eq([e.alive, game.log, message], [false, "gone", "this entity was destroyed in an earlier step"]);"#;
    holds(LOGGED, &[("main", r#"fn on_destroy() { game.log += "gone"; }"#)], body);
}

#[test]
fn pausing_holds_time_and_all_but_those_that_run_when_paused() {
    let body = r#"let things = find_all("thing"); things[0].run_when_paused = true;
        for thing in things { thing.vx = 60; }
        step(6); set_paused(true); step(4);
        assert_eq([things[0].x, things[1].x, time(), step_number()], [10, 6, 0.1, 10]);"#;
    holds(LOGGED, &[("main", "")], body);
}

#[test]
fn timers_sequences_and_messages_carry_their_arguments() {
    let script = r#"fn say(word) { game.log += `${word}${step_number()} `; }"#;
    let body = r#"let e = find("thing");
        e.every(0.05, "say", "e"); e.sequence([[0.1, "say", "s"], [0.05, "say", "t"]]);
        step(10); e.cancel("say"); step(10); broadcast("say", "b");
        assert_eq(game.log, "e3 e6 s6 e9 t9 b20 b20 ");"#;
    holds(LOGGED, &[("main", script)], body);
}

#[test]
fn a_shuffle_keeps_every_item_and_reaches_every_order() {
    let body = r#"let seen = #{};
        for turn in 0..200 { seen[`${shuffled([1, 2, 3])}`] = choose([7]); }
        assert_eq([seen.len(), seen["[3, 1, 2]"]], [6, 7]);"#;
    holds(LOGGED, &[("main", "")], body);
}

#[test]
fn way_to_points_from_the_first_to_the_second_and_a_bare_cancel_stops_every_timer() {
    let body = r#"let e = find("thing");
        assert_eq(e.way_to(create("thing", 3, -4)), vec2(3, -4));
        e.every(0, "ring"); e.after(0, "ring"); e.cancel(); step(3); assert_eq(game.log, "");"#;
    holds(LOGGED, &[("main", r#"fn ring() { game.log = "rung"; }"#)], body);
}

#[test]
fn a_change_of_scene_keeps_game_and_a_reset_does_not() {
    let body = r#"game.log = "kept"; create("thing", 0, 0); change_scene("play"); step();
        assert_eq([game.log, count("thing")], ["kept", 2]);
        reset_game(); step(); assert_eq(game.log, "");"#;
    holds(LOGGED, &[("main", "")], body);
}

#[test]
fn tweens_end_exactly_and_call_back() {
    let body = r##"let e = find("thing"); e.tween(#{ x: 90, color: "#000000" }, 0.5, #{ done: "say" });
        step(15); assert_eq([e.x, e.color, game.log], [45, "#808080", ""]);
        step(15); assert_eq([e.x, game.log], [90, "done"]);"##;
    holds(LOGGED, &[("main", r#"fn say() { game.log += "done"; }"#)], body);
}

#[test]
fn move_toward_stops_exactly_at_any_step_rate() {
    for fps in [1, 7, 30, 144, 240] {
        let body = format!(
            r#"let e = find("thing"); e.move_toward(30, 40, 25);
            step({fps} * 2 - 1); assert(e.x < 30 && game.log == "");
            step(); assert_eq([e.x == 30, e.y == 40, game.log], [true, true, "here"]);
            step(3); assert_eq([e.x, game.log], [30, "here"]);"#
        );
        holds(
            &format!("fps = {fps}\n{LOGGED}"),
            &[("main", r#"fn on_arrive() { game.log += "here"; }"#)],
            &body,
        );
    }
}

const DRAWN: &str = r##"sprite.bar = { rows = ["rgb"], palette = { r = "#ff0000", g = "#00ff00", b = "#0000ff" } }
    sprite.dots = { rows = ["rgb"], palette = { r = "red", g = "lime", b = "blue" }, frame_size = [1, 1], animations.swing = { frames = [0, 1, 2], fps = 60, ping_pong = true } }
    particles.dot = { life = 0.1, speed = 60, angle = 0, color = "#ff00ff" }
    prototype.bar = { sprite = "bar", pivot = [0, 0] }
    scene.play.entities = [{ prototype = "bar", x = 10, y = 10 }]"##;

#[test]
fn ping_pong_over_three_frames_gives_1_2_3_2_1() {
    let body = r#"let e = create("bar", 0, 0, #{ sprite: "dots", animation: "swing" }); let seen = [];
        for turn in 0..6 { seen.push(e.frame + 1); step(); }
        assert_eq(seen, [1, 2, 3, 2, 1, 2]);"#;
    holds(DRAWN, &[], body);
}

#[test]
fn layers_then_age_decide_what_is_on_top_and_screen_entities_ignore_the_camera() {
    let body = r##"let young = create("bar", 9, 10); assert_eq(pixel(10, 10), "#00ff00");
        young.layer = -1; assert_eq(pixel(10, 10), "#ff0000");
        young.screen = true; camera.x = 5; assert_eq([pixel(5, 10), pixel(10, 10)], ["#ff0000", "#00ff00"]);
        young.visible = false; assert_eq(pixel(10, 10), "#000000");"##;
    holds(DRAWN, &[], body);
}

#[test]
fn the_camera_follows_within_its_bounds_and_a_shake_dies_away() {
    let body = r##"let e = find("bar"); camera.bounds = [0, 0, 1000, 180]; camera.follow(e);
        for trial in [[10, 0], [500, 340], [990, 680]] { e.x = trial[0]; step(); assert_eq([camera.x, camera.y], [trial[1], 0]); }
        camera.shake(20, 0.1); let moved = 0;
        for turn in 0..5 { step(); if pixel(310, 10) != "#ff0000" { moved += 1; } }
        step(3); assert_eq([moved > 2, pixel(310, 10), camera.x], [true, "#ff0000", 680]);"##;
    holds(DRAWN, &[], body);
}

#[test]
fn particles_fly_for_their_life() {
    let body = r##"emit("dot", 50.5, 50, 1); step(3); assert_eq(pixel(53, 50), "#ff00ff");
        emit("dot", 9, 50, 1, #{ color: "red" }); assert_eq(pixel(9, 50), "#ff0000");
        step(4); assert_eq([pixel(56, 50), pixel(57, 50)], ["#000000", "#000000"]);"##;
    holds(DRAWN, &[], body);
}

#[test]
fn text_is_aligned_wrapped_and_measured_in_any_alphabet() {
    let body = r#"assert_eq([text_width("abc"), text_height("a\nb"), text_width("abc", #{ size: 40 })], [18, 20, 60]);
        assert_eq([text_width("星空"), text_width("Жук")], [32, 18]);
        assert_eq([text_width("aa bb cc", #{ wrap: 32 }), text_height("aa bb cc", #{ wrap: 32 })], [30, 20]);
        let e = create("bar", 100, 50, #{ sprite: (), text: "abcd", text_align: "right" });
        assert_eq(e.bounds(), #{ left: 76, top: 50, right: 100, bottom: 60 });"#;
    holds(DRAWN, &[], body);
}

#[test]
fn drawing_cannot_change_the_world_or_its_random_numbers() {
    let run = |draws: bool| {
        let script = "fn update(dt) { this.x = rand(); } fn draw() { draw_pixel(rand(0, 9), 0, \"red\"); }";
        let mut host = started(&scripted(LOGGED, &[("main", script)]), true).unwrap();
        for _ in 0..3 {
            step::advance(&mut host, &[])
                .and_then(|()| if draws { step::draw(&mut host) } else { Ok(()) })
                .unwrap();
        }
        step::dump(&host)
    };
    assert_eq!(run(true), run(false));
    for (change, compile) in ["this.x = 1", "this.name = 1", "game.log += \"x\"", "this.destroy()"]
        .into_iter()
        .flat_map(|change| [(change, true), (change, false)])
    {
        let mut host =
            started(&scripted(LOGGED, &[("main", &format!("fn draw() {{ {change}; }}"))]), compile).unwrap();
        assert!(step::draw(&mut host).unwrap_err().message.contains("cannot change the world"), "{change}");
    }
}

#[test]
fn a_step_that_fails_sends_nothing_out() {
    let script =
        r#"fn update(dt) { print("x"); play_sound("coin.wav"); save("k", 1); quit(); this.missing }"#;
    let mut host = started(&scripted(LOGGED, &[("main", script)]), true).unwrap();
    host.outbox.clear();
    assert!(step::advance(&mut host, &[]).is_err() && host.outbox.is_empty());
}
