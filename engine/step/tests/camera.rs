//! A camera that lags.

use super::{project, started};
use crate::math::{Rng, Vec2, vec2};
use crate::script::Host;
use crate::step;

fn following(lag: f64, sprite: &str, at: Vec2) -> Host {
    let manifest =
        format!("scene.play.entities = [{{ sprite = '{sprite}', x = {:?}, y = {:?} }}]", at.x, at.y);
    let mut host = started(&project(&[("game.toml", manifest)]), true).unwrap();
    step::evaluate(&mut host, 1, &format!("camera.follow(this, #{{ lag: {lag:?} }})")).unwrap();
    host
}

#[test]
fn it_shows_a_steady_target_in_one_place_never_jerks_back_and_rests_where_it_would_with_no_lag() {
    let mut rng = Rng::new(1);
    for case in 0..60 {
        let lag = rng.between(0.02, 0.3);
        let sprite = *rng.pick(&["ship.png", "heart.png"]);
        let at = vec2(rng.between(-99.0, 99.0), rng.between(-99.0, 99.0));
        let velocity = vec2(rng.between(-200.0, 200.0), rng.between(-20.0, 20.0));
        let mut hosts = [lag, 0.0].map(|lag| following(lag, sprite, at));
        let mut places = Vec::new();
        for turn in 0..700 {
            let before = hosts[0].world.camera.view();
            for host in &mut hosts {
                host.world.entities.in_place(0).velocity = if turn < 400 { velocity } else { Vec2::ZERO };
                step::advance(host, &[]).unwrap();
            }
            let world = &hosts[0].world;
            let moved = (world.camera.view() - before).scaled(velocity);
            assert!(moved.x >= 0.0 && moved.y >= 0.0, "case {case}, step {turn}");
            let corner = world.entities[0].position - world.entities[0].shared.pivot();
            places.push(corner.floor() - world.camera.view());
        }
        assert!(
            places[300..400].iter().all(|&place| place == places[399]),
            "case {case}: {:?}",
            &places[300..310]
        );
        // Closing a share `a` of the gap each step leaves (1 - a) / a of a step's motion.
        let share = 1.0 - (-1.0 / (60.0 * lag)).exp();
        let trail = velocity / 60.0 * ((1.0 - share) / share);
        assert!((places[399] - places[699] - trail).length() < 0.71, "case {case}");
        assert_eq!(hosts[0].world.camera.position, hosts[1].world.camera.position, "case {case}");
    }
}

#[test]
fn it_stays_at_the_edge_of_its_bounds_and_glides_back_from_where_a_script_puts_it() {
    let body = r#"let ship = find("ship"); camera.bounds = [0, 0, 1000, 180]; camera.follow(ship, #{ lag: 0.2 }); ship.vx = 37;
        for turn in 0..100 { step(); assert_eq([camera.x, camera.y], [0, 0]); }
        ship.halt(); ship.x = 2000; step(200); assert_eq(camera.x, 680);
        ship.x = 500; step(300); assert_eq(camera.x, 340);
        camera.x = 640; step(12); assert_near(camera.x, 340 + 300 / E(), 0.5);"#;
    super::holds(
        "scene.play.entities = [{ sprite = 'ship.png', tags = ['ship'], x = 20, y = 90 }]",
        &[],
        body,
    );
}
