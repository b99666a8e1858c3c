//! Every step of each also checks that a mirrored world gives the mirrored result.

use super::geometry::{Shape, overlap};
use super::world::{CELL, Plan, Twins};
use crate::math::{Rng, Vec2, vec2};

/// Deeper than rounding could make it.
const SUNK: f64 = 1e-4;
const WALKER: &str = "response = 'slide', max_slope = 50";
const CRATE: &str = "response = 'slide', solid = true";
const SOLID_WALKER: &str = "response = 'slide', solid = true, max_slope = 50";

fn seeds(usual: u64) -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().and_then(|number| number.parse().ok());
    number("RHASTER_FIRST_SEED").unwrap_or(0)..number("RHASTER_FUZZ").unwrap_or(usual)
}

/// Hills from x = 0 to 400 or more, between y = 0 and 160: separate solids, one concave solid, or tiles.
fn hills(rng: &mut Rng, kind: u64) -> Plan {
    let mut plan = Plan::default();
    if kind == 2 {
        let mut columns: Vec<Vec<char>> = Vec::new();
        let mut height = 5;
        while columns.len() < 25 {
            let (marks, rise) = *rng.pick(&[("x", 0), ("u", 1), ("ab", 1), ("d", -1), ("ef", -1)]);
            if (1..10).contains(&(height + rise)) {
                let top = 10 - height.max(height + rise);
                let cell = |row: i64, mark: char| ['.', mark, 'x'][((row - top).signum() + 1) as usize];
                columns.extend(marks.chars().map(|mark| (0..11).map(|row| cell(row, mark)).collect()));
                height += rise;
            }
        }
        plan.set_rows((0..11).map(|row| columns.iter().map(|column| column[row]).collect()).collect());
        return plan;
    }
    let mut points = vec![vec2(0.0, 80.0)];
    while let Some(&last) = points.last().filter(|last| last.x < 25.0 * CELL) {
        let width = rng.between(3.0, 50.0);
        let rise = if rng.int(0, 3) == 0 { 0.0 } else { rng.between(-1.19, 1.19) * width };
        points.push(vec2(last.x + width, (last.y + rise).clamp(0.0, 160.0)));
    }
    for ends in points.windows(2) {
        let part = Shape::Convex(vec![ends[0], ends[1], vec2(ends[1].x, 200.0), vec2(ends[0].x, 200.0)]);
        if kind == 0 { plan.add_still(part, Vec2::ZERO) } else { plan.still.push((part, Vec2::ZERO)) }
    }
    if kind == 1 {
        plan.outline = [&points[..], &[vec2(points[points.len() - 1].x, 200.0), vec2(0.0, 200.0)]].concat();
    }
    plan
}

#[test]
fn on_any_hills_a_walker_stays_grounded_keeps_its_pace_and_can_jump() {
    for seed in seeds(90) {
        let rng = &mut Rng::new(seed);
        let mut plan = hills(rng, seed % 3);
        let shape = Shape::all(*rng.pick(&[6.0, 8.0, 13.0, 24.0]))[(seed / 3 % 5) as usize].clone();
        let walker = plan.add(shape.clone(), vec2(200.0, -20.0), WALKER);
        let mut world = plan.start();
        let mut pace = 0.0;
        for step in 0..300 {
            let case = &format!("seed {seed}, step {step}");
            let before = world.thing(walker).clone();
            if step % 15 == 0 {
                // Round paces stop it exactly on seams.
                let any = rng.between(-400.0, 400.0);
                pace = *rng.pick(&[0.0, 60.0, -60.0, 240.0, -240.0, any, any]);
            }
            if (before.position.x + pace / 60.0 - 200.0).abs() > 170.0 {
                pace = -pace;
            }
            let jumps = before.on_floor && rng.int(0, 60) == 0;
            world.set_velocity(walker, |velocity| vec2(pace, if jumps { -200.0 } else { velocity.y + 10.0 }));
            world.step(case);

            let after = world.thing(walker);
            let depth = plan.depth_in_still(&shape, after.position);
            assert!(depth < SUNK, "{case}: sunk by {depth}");
            assert!(
                (after.position.x - before.position.x - pace / 60.0).abs() < SUNK,
                "{case}: held up at {:?}",
                after.position
            );
            if jumps {
                // At speed it may land on the next hill at once.
                assert!(!after.on_floor || pace.abs() > 120.0, "{case}: the jump was lost");
            } else if before.on_floor && before.velocity.y >= 0.0 {
                assert!(after.on_floor && depth > -SUNK, "{case}: left the ground at {:?}", after.position);
                assert!(pace != 0.0 || (after.position - before.position).length() < 1e-6, "{case}: crept");
            }
        }
    }
}

fn shuffled<T>(rng: &mut Rng, mut items: Vec<T>) -> Vec<T> {
    for index in 1..items.len() {
        items.swap(index, rng.int(0, index as i64) as usize);
    }
    items
}

#[test]
fn stacks_of_any_ages_keep_their_places_on_a_lift_that_goes_any_way() {
    for seed in seeds(60) {
        let rng = &mut Rng::new(seed);
        // Three stacks, which may touch. Only the top of each may be round or pointed.
        let mut parts = vec![(Shape::Box(vec2(80.0, 8.0)), vec2(0.0, 4.0), "solid = true")];
        let spacing = *rng.pick(&[8.0, 11.0]);
        for column in [-1.0, 0.0, 1.0] {
            let height = rng.int(1, 5);
            for level in 0..height {
                let is_top = level == height - 1;
                let shape =
                    Shape::all(8.0)[if is_top { rng.int(0, 4) } else { 2 * rng.int(0, 1) } as usize].clone();
                let keys = *rng.pick(&[CRATE, SOLID_WALKER, WALKER][..2 + usize::from(is_top)]);
                parts.push((shape, vec2(column * spacing, -4.0 - 8.0 * level as f64), keys));
            }
        }
        let mut plan = Plan::default();
        shuffled(rng, parts).into_iter().for_each(|(shape, at, keys)| _ = plan.add(shape, at, keys));
        let lift = plan.things.iter().position(|thing| thing.at.y > 0.0).unwrap();
        let riders = || (0..plan.things.len()).filter(|&index| index != lift);
        let mut world = plan.start();
        for step in 0..60 {
            let case = &format!("seed {seed}, step {step}");
            if step % 6 == 1 {
                let mut speed = || rng.between(-1.0, 1.0) * rng.pick(&[0.0, 10.0, 100.0, 2000.0]);
                let velocity = vec2(speed(), speed());
                world.set_velocity(lift, |_| velocity);
            }
            riders().for_each(|rider| world.fall(rider));
            world.step(case);
            let moved = world.thing(lift).position - plan.things[lift].at;
            for rider in riders() {
                let slip = world.thing(rider).position - plan.things[rider].at - moved;
                assert!(slip.length() < SUNK, "{case}: thing {rider} slipped by {slip:?}");
                assert!(world.thing(rider).on_floor && !world.is_crushed(rider), "{case}: thing {rider}");
            }
        }
    }
}

/// Two rooms of 100 by 100, side by side about x = 0, with walls a pixel thick and a ramp in each.
fn rooms(rng: &mut Rng) -> Plan {
    let mut plan = Plan::default();
    for x in [-100.0, 0.0, 100.0] {
        plan.add_still(Shape::Box(vec2(1.0, 102.0)), vec2(x, 50.0));
    }
    for y in [0.0, 100.0] {
        plan.add_still(Shape::Box(vec2(202.0, 1.0)), vec2(0.0, y));
    }
    for x in [-100.0, 0.0] {
        let [left, peak, right] = [10.0, 35.0, 60.0].map(|least| x + least + rng.between(0.0, 24.0));
        plan.add_still(
            Shape::polygon(&[[left, 99.5], [peak, rng.between(60.0, 95.0)], [right, 99.5]]),
            Vec2::ZERO,
        );
    }
    plan
}

/// Adds bodies where there is room, and gives their indexes.
fn scatter(rng: &mut Rng, plan: &mut Plan, count: usize, keys: &[&str]) -> Vec<usize> {
    let mut bodies = Vec::new();
    while bodies.len() < count {
        let shape = Shape::all(rng.between(6.0, 14.0))[rng.int(0, 4) as usize].clone();
        let at = vec2(rng.between(-95.0, 95.0), rng.between(5.0, 95.0));
        if plan.things.iter().all(|other| overlap(&shape, at, &other.shape, other.at) < -0.1) {
            bodies.push(plan.add(shape, at, rng.pick::<&str>(keys)));
        }
    }
    bodies
}

#[track_caller]
fn assert_is_in_its_room(plan: &Plan, world: &Twins, body: usize, case: &str) {
    let at = world.thing(body).position;
    let depth = plan.depth_in_still(&plan.things[body].shape, at);
    assert!(depth < SUNK, "{case}: thing {body} is {depth} inside a still solid");
    let is_in_room =
        at.x * plan.things[body].at.x > 0.0 && at.x.abs() < 100.0 && (0.0..100.0).contains(&at.y);
    assert!(is_in_room, "{case}: thing {body} has crossed a wall, to {at:?}");
}

fn depth_between(plan: &Plan, world: &Twins, a: usize, b: usize) -> f64 {
    overlap(&plan.things[a].shape, world.thing(a).position, &plan.things[b].shape, world.thing(b).position)
}

#[test]
fn piles_settle_without_sinking_into_each_other() {
    for seed in seeds(12) {
        let rng = &mut Rng::new(seed);
        let mut plan = rooms(rng);
        let bodies = scatter(rng, &mut plan, 30, &[CRATE, SOLID_WALKER][..1 + seed as usize % 2]);
        let mut world = plan.start();
        for step in 0..120 {
            let case = &format!("seed {seed}, step {step}");
            bodies.iter().for_each(|&body| world.fall(body));
            let kick = vec2(rng.between(-200.0, 200.0), rng.between(-200.0, 0.0));
            world.set_velocity(*rng.pick(&bodies), |velocity| if step < 60 { kick } else { velocity });
            world.step(case);
            for (at, &body) in bodies.iter().enumerate() {
                assert_is_in_its_room(&plan, &world, body, case);
                assert!(!world.is_crushed(body), "{case}: thing {body} is crushed");
                for &other in &bodies[..at] {
                    let depth = depth_between(&plan, &world, body, other);
                    assert!(depth < SUNK, "{case}: things {body} and {other} overlap by {depth}");
                }
            }
        }
    }
}

#[test]
fn among_rams_nothing_crosses_a_wall_and_only_what_is_crushed_is_inside_anything() {
    // Rare cases: ties that rounding could decide, and tangles in which a pusher runs out of turns.
    let rare = [306, 770, 19177, 7404, 15420];
    let mut crushes = 0;
    for seed in seeds(60).chain(rare) {
        let rng = &mut Rng::new(seed);
        let mut plan = rooms(rng);
        let rams = [-50.0, 50.0].map(|x| {
            let shape = Shape::all(rng.between(16.0, 36.0))[rng.int(0, 4) as usize].clone();
            plan.add(shape, vec2(x, 30.0), "solid = true")
        });
        let kinds = [CRATE, CRATE, WALKER, "response = 'bounce'", "response = 'stop'", SOLID_WALKER];
        let bodies = scatter(rng, &mut plan, 10, &kinds);
        let mut world = plan.start();
        for step in 0..120 {
            let case = &format!("seed {seed}, step {step}");
            for ram in rams.into_iter().filter(|_| step % 20 == 0) {
                let target = vec2(rng.between(-110.0, 110.0), rng.between(40.0, 110.0));
                let velocity = (target - world.thing(ram).position) * 3.0;
                world.set_velocity(ram, |_| velocity);
            }
            for &body in &bodies {
                let kick = vec2(rng.between(-300.0, 300.0), rng.between(-300.0, 100.0));
                if rng.int(0, 30) == 0 { world.set_velocity(body, |_| kick) } else { world.fall(body) }
            }
            world.step(case);
            for &body in &bodies {
                assert_is_in_its_room(&plan, &world, body, case);
                crushes += usize::from(world.is_crushed(body));
                let is_solid = |index: usize| world.thing(index).shared.solid;
                for &other in rams.iter().chain(&bodies).filter(|&&other| other != body && is_solid(other)) {
                    let depth = depth_between(&plan, &world, body, other);
                    let has_no_room = world.is_crushed(body) || (is_solid(body) && world.is_crushed(other));
                    assert!(
                        depth < 2e-3 || has_no_room,
                        "{case}: thing {body} is {depth} inside thing {other}"
                    );
                }
            }
        }
    }
    assert!(crushes > 100, "{crushes}");
}
