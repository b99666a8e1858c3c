//! A world that is played twice at once: as it is described, and in a mirror.

use super::geometry::{Shape, overlap};
use crate::math::{Vec2, vec2};
use crate::script::Host;
use crate::step::tests::{project, started};
use crate::world::{Entity, Hold};

pub const CELL: f64 = 16.0;

/// Each tile's character, its mirror image's, and its outline.
const TILES: [(char, char, &[[f64; 2]]); 7] = [
    ('x', 'x', &[[0.0, 0.0], [16.0, 0.0], [16.0, 16.0], [0.0, 16.0]]),
    ('u', 'd', &[[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]]),
    ('d', 'u', &[[0.0, 0.0], [16.0, 16.0], [0.0, 16.0]]),
    ('a', 'f', &[[0.0, 16.0], [16.0, 8.0], [16.0, 16.0]]),
    ('b', 'e', &[[0.0, 8.0], [16.0, 0.0], [16.0, 16.0], [0.0, 16.0]]),
    ('e', 'b', &[[0.0, 0.0], [16.0, 8.0], [16.0, 16.0], [0.0, 16.0]]),
    ('f', 'a', &[[0.0, 8.0], [16.0, 16.0], [0.0, 16.0]]),
];

pub struct Thing {
    pub shape: Shape,
    pub at: Vec2,
    /// More of its keys.
    pub keys: String,
}

#[derive(Default)]
pub struct Plan {
    /// They are the first entities, in this order. All are tagged `all`, and hit that.
    pub things: Vec<Thing>,
    /// One concave solid, and a map with its corner at the origin.
    pub outline: Vec<Vec2>,
    pub rows: Vec<Vec<char>>,
    /// Every convex part of all that never moves.
    pub still: Vec<(Shape, Vec2)>,
}

impl Plan {
    pub fn add(&mut self, shape: Shape, at: Vec2, keys: &str) -> usize {
        self.things.push(Thing { shape, at, keys: keys.into() });
        self.things.len() - 1
    }

    pub fn add_still(&mut self, shape: Shape, at: Vec2) {
        self.still.push((shape.clone(), at));
        self.add(shape, at, "solid = true");
    }

    pub fn set_rows(&mut self, rows: Vec<Vec<char>>) {
        for (row, line) in rows.iter().enumerate() {
            for (column, &mark) in line.iter().enumerate() {
                let tile = TILES.iter().find(|tile| tile.0 == mark);
                self.still.extend(
                    tile.map(|tile| (Shape::polygon(tile.2), vec2(column as f64, row as f64) * CELL)),
                );
            }
        }
        self.rows = rows;
    }

    pub fn depth_in_still(&self, shape: &Shape, at: Vec2) -> f64 {
        let near =
            self.still.iter().filter(|(_, corner)| self.rows.is_empty() || (*corner - at).length() < 50.0);
        near.map(|(other, corner)| overlap(shape, at, other, *corner)).fold(f64::MIN, f64::max)
    }

    fn manifest(&self, way: f64) -> String {
        let polygon = |corners: &[Vec2]| {
            format!(
                "{{ polygon = {:?} }}",
                Vec::from_iter(corners.iter().map(|corner| [corner.x * way, corner.y]))
            )
        };
        let mut entries = Vec::from_iter(self.things.iter().map(|Thing { shape, at, keys }| {
            let collider = match shape {
                Shape::Box(size) => format!("{{ box = [{:?}, {:?}] }}", size.x, size.y),
                Shape::Circle(radius) => format!("{{ circle = {radius:?} }}"),
                Shape::Convex(corners) => polygon(corners),
            };
            format!("collider = {collider}, x = {:?}, y = {:?}, {keys}", at.x * way, at.y)
        }));
        if !self.outline.is_empty() {
            entries.push(format!("collider = {}, solid = true", polygon(&self.outline)));
        }
        let mut map = String::new();
        if let Some(first) = self.rows.first() {
            entries.push(format!("map = 'level', x = {}", (way * CELL * first.len() as f64).min(0.0)));
            let mirrored =
                |&mark: &char| TILES.iter().find(|tile| tile.0 == mark).map_or(mark, |tile| tile.1);
            let row = |row: &Vec<char>| -> String {
                if way > 0.0 { row.iter().collect() } else { row.iter().rev().map(mirrored).collect() }
            };
            let legend = TILES.map(|(mark, _, corners)| {
                format!("legend.{mark} = {{ frame = 0, polygon = {corners:?} }}\n")
            });
            let rows = Vec::from_iter(self.rows.iter().map(row));
            map = format!("[map.level]\nsprite = 'player.png'\nrows = {rows:?}\n{}", legend.concat());
        }
        let entries =
            String::from_iter(entries.iter().map(|keys| format!("{{ prototype = 'all', {keys} }},\n")));
        format!("prototype.all.hits = ['all']\nscene.play.entities = [{entries}]\n{map}")
    }

    pub fn start(&self) -> Twins {
        let start = |way| started(&project(&[("game.toml", self.manifest(way))]), true).unwrap();
        Twins { hosts: [1.0, -1.0].map(start), manifest: self.manifest(1.0), before: Vec::new() }
    }
}

pub struct Twins {
    hosts: [Host; 2],
    manifest: String,
    /// Each entity's position and velocity before the last step.
    before: Vec<[Vec2; 2]>,
}

/// Prints what it takes to play a failed step again.
impl Drop for Twins {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let before =
                Vec::from_iter(self.before.iter().map(|[at, velocity]| [at.x, at.y, velocity.x, velocity.y]));
            eprintln!("game.before = {before:?}\n{}", self.manifest);
        }
    }
}

impl Twins {
    pub fn thing(&self, index: usize) -> &Entity {
        &self.hosts[0].world.entities[index]
    }

    pub fn is_crushed(&self, index: usize) -> bool {
        self.thing(index).hold == Hold::Crushed
    }

    pub fn set_velocity(&mut self, index: usize, change: impl Fn(Vec2) -> Vec2) {
        for (host, way) in self.hosts.iter_mut().zip([1.0, -1.0]) {
            let velocity = &mut host.world.entities.in_place(index).velocity;
            *velocity = change(velocity.scaled(vec2(way, 1.0))).scaled(vec2(way, 1.0));
        }
    }

    pub fn fall(&mut self, index: usize) {
        self.set_velocity(index, |velocity| velocity + vec2(0.0, 10.0));
    }

    /// Fails unless the mirror shows the same.
    #[track_caller]
    pub fn step(&mut self, case: &str) {
        self.before =
            self.hosts[0].world.entities.iter().map(|entity| [entity.position, entity.velocity]).collect();
        self.hosts.iter_mut().for_each(|host| crate::step::advance(host, &[]).unwrap());
        let [plain, mirrored] = self.hosts.each_ref().map(|host| &host.world.entities);
        for (index, (a, b)) in
            plain.iter().zip(mirrored.iter()).enumerate().filter(|(_, (a, _))| a.shared.map.is_none())
        {
            let differs = |a: Vec2, b: Vec2| (a - vec2(-b.x, b.y)).length() > 1e-5;
            assert!(
                !differs(a.position, b.position)
                    && !differs(a.velocity / 60.0, b.velocity / 60.0)
                    && a.on_floor == b.on_floor,
                "{case}: thing {index} is at {:?} going {:?}, and in the mirror at {:?} going {:?}",
                a.position,
                a.velocity,
                b.position,
                b.velocity
            );
        }
        // Bounces would blow rounding up into a real difference.
        let [plain, mirrored] = &mut self.hosts;
        for (a, b) in plain
            .world
            .entities
            .iter()
            .zip(mirrored.world.entities.all_mut())
            .filter(|(a, _)| a.shared.map.is_none())
        {
            [b.position, b.velocity] = [a.position, a.velocity].map(|value| vec2(-value.x, value.y));
        }
    }
}
