//! Records a frame of the world into the host's draw list. It never changes the world.

use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::{Rng, Vec2};
use crate::script::{Game, Hook, Host, Phase};
use crate::world::{Entities, Entity};

/// Within a layer, what is not an entity itself is numbered after all entities.
const MAP_LAYER: u32 = 1 << 30;
const PARTICLES: u32 = 1 << 31;

pub fn draw(host: &mut Host) -> Result<()> {
    host.in_frame(record)
}

fn record(host: &mut Host) -> Result<()> {
    let game = host.game.clone();
    let world = &host.world;
    let map_background = || world.entities.iter().find_map(|entity| entity.shared.map.as_ref()?.background);
    let scene = game.manifest.find_scene(&game.catalogue.symbols.name(world.scene));
    let sorts_by_default = scene.and_then(|scene| scene.y_sort).unwrap_or(game.manifest.y_sort);

    let mut order = std::mem::take(&mut host.order);
    order.clear();
    let mut any_map = false;
    let mut any_sorted = sorts_by_default;
    let mut drawn_by_maps = Vec::new();
    for (entity, index) in world.entities.iter().zip(0..) {
        if entity.shared.map.is_some() {
            drawn_by_maps.extend(entity.scenery(&world.entities).map(|(index, _)| index as u32));
        }
        if !entity.visible {
            continue;
        }
        order.push((entity.shared.layer, index, 0));
        any_sorted |= entity.shared.y_sort == Some(true);
        if let Some(map) = &entity.shared.map {
            any_map = true;
            order.extend(map.layers.iter().zip(0..).filter_map(|(layer, number)| {
                Some((layer.drawn_over(entity.shared.layer)?, MAP_LAYER | index, number))
            }));
        }
    }
    if !drawn_by_maps.is_empty() {
        drawn_by_maps.sort_unstable();
        order.retain(|(_, what, _)| drawn_by_maps.binary_search(what).is_err());
    }
    order.extend(world.particles.layers().zip(0..).map(|(layer, flock)| (layer, PARTICLES, flock)));
    if !order.is_sorted() {
        order.sort_unstable();
    }
    if any_sorted {
        sort_by_y(&mut order, &world.entities, sorts_by_default, &mut host.heights);
    }

    let background = world
        .background
        .or_else(|| scene?.background)
        .or_else(|| any_map.then(map_background).flatten())
        .unwrap_or(game.manifest.background);
    host.draw_list.begin(game.manifest.size[0], game.manifest.size[1], Some(background));
    host.draw_list.last_recolor = world.screen_recolor.clone();
    host.debug_marks.begin_frame();
    host.draw_rng = Rng::stream(world.seed, world.step);
    host.renew_allowance();
    let outcome = super::timed(host, Phase::Draw, |host| draw_in_order(host, &game, &order));
    host.order = order;
    outcome
}

/// The sorted entities of a layer change places with each other, but never from under a map to over it.
fn sort_by_y(
    order: &mut [(i32, u32, u32)],
    entities: &Entities,
    by_default: bool,
    heights: &mut Vec<(i32, f64, u32)>,
) {
    let is_sorted = |what: u32| {
        let shared = entities[..].get(what as usize).map(|entity| &entity.shared);
        shared.is_some_and(|shared| {
            shared.y_sort.unwrap_or(by_default && !shared.screen && shared.map.is_none())
        })
    };
    // What is attached stays with its parent.
    let parent = |entity: &&Entity| entities.get(entity.attachment()?.parent);
    let height = |index: u32| {
        let family = std::iter::successors(Some(&entities[index as usize]), parent);
        family.last().map_or(0.0, |root| root.position.y + 0.0)
    };
    let is_map = |what: u32| what != PARTICLES && entities[(what & !MAP_LAYER) as usize].shared.map.is_some();
    heights.clear();
    let mut group = 0;
    let mut last_layer = None;
    for &(layer, what, _) in &*order {
        group += i32::from(last_layer.replace(layer) != Some(layer));
        if is_sorted(what) {
            heights.push((group, height(what), what));
        } else {
            group += i32::from(is_map(what));
        }
    }
    heights.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    for (entry, &(.., index)) in order.iter_mut().filter(|entry| is_sorted(entry.1)).zip(&*heights) {
        entry.1 = index;
    }
}

fn draw_in_order(host: &mut Host, game: &Game, order: &[(i32, u32, u32)]) -> Result<()> {
    let view = (host.world.camera.view(), host.world.camera.zoom());
    let seconds = host.seconds_played();
    let mut is_on_screen = None;
    for &(_, what, part) in order {
        let world = &host.world;
        let list = &mut host.draw_list;
        let index = (what & !MAP_LAYER) as usize;
        let screen = what != PARTICLES && world.entities[index].shared.screen;
        if is_on_screen.replace(screen) != Some(screen) {
            let (corner, zoom) = if screen { (Vec2::ZERO, 1.0) } else { view };
            list.set_camera(corner, zoom);
        }
        if what == PARTICLES {
            world.particles.draw(part as usize, Vec2::ZERO, &world.canvases, list);
            continue;
        }
        let entity = &world.entities[index];
        let scenery = || Vec::from_iter(entity.scenery(&world.entities).map(|(_, scenery)| scenery));
        if what & MAP_LAYER != 0 {
            entity.draw_map_layer(list, part as usize, seconds, &scenery());
            continue;
        }
        if entity.shared.map.is_some() {
            entity.draw_with(list, seconds, &scenery());
        } else {
            entity.draw(list, seconds);
        }
        let shared = &entity.shared;
        if shared.text.is_some() || shared.map.is_some() {
            host.spend(entity.drawing_work())
                .map_err(|fault| fault.prefixed("drawing").in_file(&game.manifest.file))?;
        }
        if !game.templates.all[entity.template as usize].hooks(Hook::Draw).is_empty() {
            // What an entity with no picture of its own draws is its look, so that is what flashes.
            let is_drawn_by_hook = shared.sprite.is_none() && shared.text.is_none() && shared.map.is_none();
            let style = (is_drawn_by_hook && entity.has_style()).then(|| (entity.id, entity.style()));
            host.with_fresh_pens(style, |host| host.hook(game, index, Hook::Draw, &[]))?;
        }
    }
    if let Some(transition) = &host.world.transition {
        let camera = &host.world.camera;
        let followed = camera.target.and_then(|id| host.world.entities.get(id));
        let focus = followed.map_or(host.screen() / 2.0, |entity| camera.to_screen(entity.middle()));
        host.draw_list.set_camera(Vec2::ZERO, 1.0);
        host.draw_list.end_recoloring();
        transition.draw(&mut host.draw_list, focus);
    }
    if host.draw_list.covered_pixels() > limits::PIXELS_A_FRAME {
        return Err(Fault::new(format!(
            "the frame draws more than the limit of {} pixels",
            limits::shown::PIXELS_A_FRAME
        ))
        .in_file(&game.manifest.file));
    }
    Ok(())
}
