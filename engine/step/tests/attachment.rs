//! Entities that are attached to others.

use super::{holds, project, scripted, started};
use crate::script::{Game, Settings};
use crate::step;

const PARTS: &str = r#"prototype.part = {}
    prototype.blade = { collider = { box = [2, 2] }, hits = ["wall"], behaviours = ["main"] }
    prototype.wall = { collider = { box = [2, 8] }, solid = true }
    prototype.body = { collider = { box = [8, 8] }, hits = ["wall"], response = "slide" }
    prototype.turret = { children = [{ tags = ["barrel"], x = 5 }] }
    prototype.tank = { children = [{ prototype = "turret", y = -4, angle = 90 }, "part"], behaviours = ["main"] }
    scene.play.entities = []"#;

const SCRIPT: &[(&str, &str)] = &[(
    "main",
    "let met = []; fn init() { this.born_with = this.attached().len(); } fn on_collision(other, hit) { this.met.push(hit.x); }",
)];

#[test]
fn a_child_keeps_its_place_as_its_parent_moves_turns_scales_and_flips() {
    let body = r#"let parent = create("part", 100, 50); let child = create("part", 110, 48, #{ angle: 30 }); child.attach_to(parent);
        let pose = || [child.x, child.y, child.angle, child.scale_x, child.flip_x];
        assert_eq([child.attached_to(), parent.attached(), parent.attached_to()], [parent, [child], ()]);
        parent.x += 5; assert_eq(pose.call(), [115, 48, 30, 1, false]);
        parent.flip_x = true; assert_eq(pose.call(), [95, 48, -30, 1, true]);
        parent.flip_x = false; parent.angle = 90; assert_eq(pose.call(), [103, 40, 120, 1, false]);
        parent.scale_x = 0; step(); parent.scale_x = 2; assert_eq(pose.call(), [103, 30, 120, 2, false]);
        parent.vy = 60; step(10); assert_eq(pose.call(), [103, 40, 120, 2, false]); parent.halt();
        for turn in 0..1000 { parent.angle += 7.3; } parent.angle = 0; assert_eq(pose.call(), [125, 58, 30, 2, false]);
        child.detach(); parent.x = 0; assert_eq([child.x, child.attached_to(), parent.attached()], [125, (), []]);"#;
    holds(PARTS, SCRIPT, body);
}

#[test]
fn moving_a_child_moves_its_place() {
    let body = r#"let parent = create("part", 0, 0); let child = create("part", 10, 0); child.attach_to(parent);
        parent.x = 100; child.x = 90; parent.x = 200; assert_eq(child.x, 190);
        child.vx = 60; parent.vx = 120; step(5); child.halt(); parent.halt(); assert_eq(child.x, 205);
        parent.angle = 180; assert_eq(child.x, 215);"#;
    holds(PARTS, SCRIPT, body);
}

#[test]
fn a_child_is_swept_along_the_way_that_its_parent_really_took() {
    let body = r#"let parent = create("body", 0, 0, #{ vx: 60000, response: "bounce" }); let blade = create("blade", 0, -20); blade.attach_to(parent);
        create("wall", 605, 0); create("wall", 500, -20); create("wall", 700, -20); step();
        assert_eq([parent.x, blade.x, blade.met], [200, 200, [499]]);"#;
    holds(PARTS, SCRIPT, body);
}

#[test]
fn a_solid_child_carries_and_never_holds_back_its_own_parent() {
    let body = r#"let rider = create("body", 0, -28); let parent = create("body", 0, 0, #{ vx: 60 });
        create("wall", 0, -20).attach_to(parent); create("wall", 4, 0).attach_to(parent); create("wall", 12, 7); step(20);
        assert_eq([parent.x, rider.x, rider.y, rider.on_floor], [7, 7, -28, true]);"#;
    holds(PARTS, SCRIPT, body);
}

#[test]
fn children_come_before_init_and_go_with_their_parent() {
    let body = r#"let tank = create("tank", 50, 50, #{ flip_x: true }); let barrel = find("barrel"); let turret = find("turret");
        assert_eq([tank.born_with, tank.attached(), turret.attached()], [2, [turret, find("part")], [barrel]]);
        assert_eq([turret.x, turret.y, turret.angle, barrel.x, barrel.y], [50, 46, -90, 50, 41]);
        find("part").destroy(); assert_eq(tank.attached(), [turret]); step();
        tank.destroy(); assert_eq([turret.alive, barrel.alive, count("barrel")], [false, false, 0]); step();"#;
    holds(PARTS, SCRIPT, body);
}

#[test]
fn a_body_that_is_picked_up_stays_put_and_the_children_of_a_screen_entity_are_on_the_screen() {
    let body = r#"let tank = create("tank", 0, 0, #{ screen: true }); assert(find("barrel").screen);
        let held = create("body", 0, -9); held.attach_to(tank);
        for turn in 0..9 { held.vy += 10; step(); } assert_eq([held.y, held.vy], [-9, 0]);"#;
    holds(PARTS, SCRIPT, body);
}

#[test]
fn a_ring_of_attachments_is_refused() {
    let body = r#"let tank = create("tank", 0, 0);
        for other in [tank, find("barrel")] {
            let message = ""; try { tank.attach_to(other); } catch (error) { message = `${error}`; }
            assert(message.contains("cannot be attached to itself"), message);
        }"#;
    holds(PARTS, SCRIPT, body);
    let manifest = "scene.play = {}\nprototype.a.children = ['b']\nprototype.b.children = ['a']";
    let fault = started(&project(&[("game.toml", manifest)]), true).err().unwrap().to_string();
    assert!(fault.starts_with("game.toml:") && fault.contains("among its own children"), "{fault}");
}

#[test]
fn a_reload_moves_adds_and_removes_children_and_changes_max_slope() {
    let version = |keys: &str| {
        let manifest = format!(
            "prototype.a = {{}}\nprototype.b = {{}}\nprototype.c = {{}}\nprototype.tank = {{ {keys} }}
            scene.play.entities = [{{ prototype = 'tank', x = 100, vx = 60 }}]"
        );
        scripted(&manifest, &[])
    };
    let mut host =
        started(&version("max_slope = 10, children = [{ prototype = 'a', x = 5 }, 'b']"), true).unwrap();
    step::advance(&mut host, &[]).unwrap();
    let next = version("max_slope = 20, children = [{ prototype = 'a', x = 7 }, { prototype = 'c', y = 3 }]");
    let game = Game::load(&next, &Settings::default(), Some(&host.game)).unwrap();
    step::reload(&mut host, &game).unwrap();
    step::advance(&mut host, &[]).unwrap();
    let seen =
        step::evaluate(&mut host, 1, "[this.max_slope(), this.attached().map(|e| [e.prototype, e.x, e.y])]");
    assert_eq!(seen.unwrap(), r#"[20.0, [["a", 109.0, 0.0], ["c", 102.0, 3.0]]]"#);
}
