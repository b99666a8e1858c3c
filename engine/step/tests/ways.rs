//! Ways round tiles, against a plain breadth-first search.

use std::collections::{BTreeMap, VecDeque};

use super::{holds, project, started};
use crate::math::Rng;
use crate::step;

type Cell = [i64; 2];

/// Whether a move between neighbours is allowed.
fn is_passable(is_open: &impl Fn(Cell) -> bool, from: Cell, to: Cell, diagonal: bool) -> bool {
    let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
    x.max(y) == 1
        && (diagonal || x + y == 1)
        && [to, [from[0], to[1]], [to[0], from[1]]].into_iter().all(is_open)
}

/// In cells, both ends included.
fn shortest(is_open: &impl Fn(Cell) -> bool, from: Cell, to: Cell, diagonal: bool) -> Option<usize> {
    let mut lengths = BTreeMap::from([(from, 1)]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        for next in (0..9).map(|way| [cell[0] + way % 3 - 1, cell[1] + way / 3 - 1]) {
            if !lengths.contains_key(&next) && is_passable(is_open, cell, next, diagonal) {
                lengths.insert(next, lengths[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    lengths.get(&to).copied().filter(|_| is_open(from))
}

#[test]
fn paths_are_as_short_as_breadth_first_search_finds_as_tiles_change_and_are_undone() {
    let mut rng = Rng::new(1);
    let mut found = 0;
    for case in 0..8 {
        let mut walls = Vec::from_iter((0..12).map(|_| Vec::from_iter((0..15).map(|_| rng.int(0, 3) == 0))));
        let rows = Vec::from_iter(
            walls.iter().map(|row| String::from_iter(row.iter().map(|&wall| if wall { 'x' } else { '.' }))),
        );
        let manifest = format!(
            "map.level = {{ sprite = 'brick.png', rows = {rows:?}, legend.x = {{ frame = 0, solid = true }} }}
            scene.play.entities = [{{ map = 'level', x = -40, y = 7 }}]"
        );
        let mut host = started(&project(&[("game.toml", manifest)]), true).unwrap();
        let first = (host.world.clone(), walls.clone());
        let mut to = [0, 0];
        for turn in 0..100 {
            let mut cell = || [rng.int(0, 14), rng.int(0, 11)];
            let [from, other] = [cell(), cell()];
            match turn % 10 {
                0 => to = other,
                3 | 4 | 7 => {
                    let wall = &mut walls[other[1] as usize][other[0] as usize];
                    *wall ^= true;
                    let code =
                        format!("this.set_tile(\"tiles\", {}, {}, {})", other[0], other[1], u8::from(*wall));
                    step::evaluate(&mut host, 1, &code).unwrap();
                }
                9 if turn % 30 == 29 => (host.world, walls) = first.clone(),
                _ => {}
            }
            let diagonal = rng.int(0, 1) == 1;
            let code = format!(
                "let from = this.cell_center({}, {}); let to = this.cell_center({}, {}); let options = #{{ diagonal: {diagonal} }};
                let path = this.path(from, to, options); let way = this.way_toward(from, to, options);
                if path == () {{ if way != () {{ throw way; }} return []; }}
                if way != ((path.get(1) ?? to) - from).normalized() || path[-1] != to {{ throw way; }}
                path.map(|middle| this.cell_at(middle.x, middle.y))",
                from[0], from[1], to[0], to[1]
            );
            let path: Vec<Cell> =
                serde_json::from_str(&step::evaluate(&mut host, 1, &code).unwrap()).unwrap();
            let is_open =
                |[x, y]: Cell| walls.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&false);
            let case = format!("case {case}, turn {turn}: {path:?}");
            assert_eq!(path.len(), shortest(&is_open, from, to, diagonal).unwrap_or(0), "{case}");
            assert!(path.first().is_none_or(|&first| first == from), "{case}");
            assert!(path.windows(2).all(|pair| is_passable(&is_open, pair[0], pair[1], diagonal)), "{case}");
            found += usize::from(path.len() > 5);
        }
    }
    assert!(found > 200, "{found}");
}

#[test]
fn a_way_takes_points_or_entities_passes_one_way_tiles_and_has_no_needless_diagonals() {
    let manifest = "map.level = { sprite = 'player.png', rows = ['.....', '.-...', '.....'], legend.'-' = { frame = 0, one_way = true } }
        scene.play.entities = [{ map = 'level', tags = ['level'] }, { tags = ['goal'], x = 70, y = 20 }]";
    let body = r#"let level = find("level"); let goal = find("goal");
        assert_eq(level.path([1, 17], goal, #{ diagonal: true }), [8, 24, 40, 56, 72].map(|x| vec2(x, 24)));
        assert_eq([level.path(goal, goal), level.way_toward(goal, goal), level.way_toward([67, 24], goal)], [[vec2(72, 24)], vec2(0, 0), vec2(0.6, -0.8)]);
        assert_eq([level.path([-1, 0], goal), level.way_toward(goal, [1e300, 0])], [(), ()]);"#;
    holds(manifest, &[], body);
}
