//! The scenes that are ordinary games, timed through the engine's whole step.

use std::rc::Rc;

use serde_json::Value as Json;

use super::geometry::{disc_color, frame_checksum, palette, wanderers};
use super::{BenchFlags, measure};
use crate::assets::MemoryFiles;
use crate::fault::Result;
use crate::math::Vec2;
use crate::raster::{Color, Frame, Painter};
use crate::script::{Game, Host, Project, Settings};
use crate::step::{self, Start};

pub fn load(files: &[(&str, &str)]) -> Result<Rc<Game>> {
    let files = Rc::new(MemoryFiles::of_game(files.iter().copied()));
    Game::load(&Project { files, name: "bench".into(), lone_script: None }, &Settings::default(), None)
}

/// The disc as a typed sprite, with each of its colours put through `shade`.
pub fn typed_disc(side: usize, shade: fn(Color) -> Color) -> String {
    let mark = |index: usize| char::from(b'a' + (index % 15) as u8);
    let pixel = |x, y| if disc_color(side, x, y).alpha() > 0 { mark(x + 2 * y) } else { '.' };
    let rows = Vec::from_iter((0..side).map(|y| String::from_iter((0..side).map(|x| pixel(x, y)))));
    let colors = Vec::from_iter(
        (0..15).map(|index| format!("{} = '{}'", mark(index), shade(palette(1 + index, 255)))),
    );
    format!("{{ rows = {rows:?}, palette = {{ {} }} }}", colors.join(", "))
}

pub fn bunnies(count: usize) -> Result<Rc<Game>> {
    let manifest = format!(
        "size = [800, 480]
        background = '#0040ff'
        game.bunnies = {count}
        sprite.disc = {}
        prototype.bunny = {{ sprite = 'disc', pivot = [0, 0], behaviours = ['bunny'] }}
        scene.play.entities = [{{ behaviours = ['hutch'] }}]",
        typed_disc(16, |color| color)
    );
    let bunny = include_str!("bunny.rhai");
    let hutch = include_str!("hutch.rhai");
    load(&[("game.toml", &manifest), ("scripts/bunny.rhai", bunny), ("scripts/hutch.rhai", hutch)])
}

pub fn start(game: &Rc<Game>) -> Result<Host> {
    step::start(game, &Start::default())
}

/// Whole frames: a step, its `draw` hooks and the painting.
pub fn played(flags: &BenchFlags, game: &Rc<Game>) -> Result<Json> {
    let mut host = start(game)?;
    let mut painter = Painter::default();
    let play = |frame: &mut Frame| {
        step::advance_and_draw(&mut host, &[]).map(|()| painter.paint(&host.draw_list, frame))
    };
    measure(flags, Frame::default(), play, frame_checksum)
}

pub fn bunnymark_update(flags: &BenchFlags) -> Result<Json> {
    let sixteenths = |at: Vec2| (16.0 * (at.x + at.y)) as u64;
    let checksum = |host: &Host| host.world.entities.iter().map(|entity| sixteenths(entity.position)).sum();
    measure(flags, start(&bunnies(10_000)?)?, |host| step::advance(host, &[]), checksum)
}

/// `count` entities with one behaviour, which adds what it works out to `game.total`.
pub fn crowd(script: &str, count: usize) -> Result<Host> {
    let entries = String::from_iter((0..count).map(|x| format!("{{ behaviours = ['main'], x = {x} }},")));
    let manifest = format!("game.total = 0\nscene.play.entities = [{entries}]");
    start(&load(&[("game.toml", &manifest), ("scripts/main.rhai", script)])?)
}

pub fn lone(flags: &BenchFlags, script: &str, count: usize) -> Result<Json> {
    let total = |host: &Host| step::dump_head(host)["game"]["total"].as_u64().unwrap_or(0);
    measure(flags, crowd(script, count)?, |host| step::advance(host, &[]), total)
}

/// The boxes of `collide` as entities: moved, swept, paired and told of their contacts.
pub fn collide_step(flags: &BenchFlags) -> Result<Json> {
    let entry = |[Vec2 { x, y }, speed]: [Vec2; 2]| {
        format!("{{ prototype = 'box', x = {x}, y = {y}, vx = {}, vy = {} }},\n", speed.x, speed.y)
    };
    let manifest = format!(
        "fps = 1
        prototype.box = {{ collider = {{ box = [8, 8] }}, hits = ['box'], behaviours = ['main'] }}
        scene.play.entities = [{}]",
        String::from_iter(wanderers().into_iter().map(entry))
    );
    let script = "let met = 0; fn on_collision(other) { this.met += 1; }";
    let host = start(&load(&[("game.toml", &manifest), ("scripts/main.rhai", script)])?)?;
    measure(flags, host, |host| step::advance(host, &[]), |host| host.world.contacts.len() as u64)
}
