//! Movement among solids: worked cases as a game's tests, and rules that hold in random worlds.

mod geometry;
mod random_worlds;
mod solids;
mod walkers;
mod world;

/// Each is 8 pixels wide and high, about its middle.
const COLLIDERS: [&str; 3] = [
    "{ box = [8, 8] }",
    "{ circle = 4 }",
    "{ polygon = [[-2, -4], [2, -4], [4, -2], [4, 2], [2, 4], [-2, 4], [-4, 2], [-4, -2]] }",
];

const SCRIPTS: &[(&str, &str)] = &[
    ("fall", "fn update(dt) { this.vy += 600 * dt; }"),
    (
        "log",
        r#"let began = 0; let ended = 0; let crushed_by = [];
        fn on_collision() { this.began += 1; }
        fn on_collision_end() { this.ended += 1; }
        fn on_crush(other) { this.crushed_by.push(other); }"#,
    ),
];

/// Runs `body` for each collider, with `way` 1 and -1, and `key` the arrow that goes that way.
#[track_caller]
fn for_each_shape_and_way(extra: &str, body: &str) {
    for collider in COLLIDERS {
        let manifest = format!(
            r#"prototype.ground = {{ solid = true, collider = {{ box = [8, 8] }} }}
            prototype.hero = {{ collider = {collider}, response = "slide", hits = ["ground"], behaviours = ["platformer", "log"] }}
            prototype.crate = {{ collider = {collider}, response = "slide", hits = ["ground"], behaviours = ["fall", "log"], solid = true, tags = ["ground"] }}
            scene.play.entities = []
            {extra}"#
        );
        for (way, key) in [(1, "right"), (-1, "left")] {
            let helpers = format!(
                r#"let way = {way}; let key = "{key}";
                let slab = |x, y, width, height| create("ground", x * way, y, #{{ collider: #{{ box: [width, height] }} }});
                let shape = |corners| create("ground", 0, 0, #{{ collider: #{{ polygon: corners }}, flip_x: way < 0 }});"#
            );
            super::holds(&manifest, SCRIPTS, &format!("{helpers}\n{body}"));
        }
    }
}
