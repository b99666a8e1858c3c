//! Records a frame of the world into the host's draw list. It never changes the world.

use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::{Rng, Vec2};
use crate::raster::DrawList;
use crate::script::{Game, Hook, Host, Mode};
use crate::world::{Entity, World};

/// Within a layer, what is not an entity itself is numbered after all entities.
const MAP_LAYER: u32 = 1 << 30;
const PARTICLES: u32 = 1 << 31;

pub fn draw(host: &mut Host) -> Result<()> {
    let game = host.game.clone();
    let world = &host.world;
    let map_background = || world.entities.iter().find_map(|entity| entity.shared.map.as_ref()?.background);
    let scene_background = || game.manifest.find_scene(&game.catalogue.symbols.name(world.scene))?.background;

    let mut order = std::mem::take(&mut host.order);
    order.clear();
    let mut any_map = false;
    for (entity, index) in world.entities.iter().zip(0..).filter(|(entity, _)| entity.visible) {
        order.push((entity.shared.layer, index, 0));
        if let Some(map) = &entity.shared.map {
            any_map = true;
            order.extend(
                map.layers
                    .iter()
                    .zip(0..)
                    .filter_map(|(layer, number)| Some((layer.draw_layer?, MAP_LAYER | index, number))),
            );
        }
    }
    order.extend(world.particles.layers().zip(0..).map(|(layer, flock)| (layer, PARTICLES, flock)));
    if !order.is_sorted() {
        order.sort_unstable();
    }

    let background = world
        .background
        .or_else(scene_background)
        .or_else(|| any_map.then(map_background).flatten())
        .unwrap_or(game.manifest.background);
    host.draw_list.begin(game.manifest.size[0], game.manifest.size[1], Some(background));
    host.draw_rng = Rng::stream(world.seed, world.step);
    host.renew_allowance();
    let outer_mode = std::mem::replace(&mut host.mode, Mode::Draw);
    let outcome = super::timed(host, "draw", |host| draw_in_order(host, &game, &order));
    host.mode = outer_mode;
    host.order = order;
    outcome
}

fn draw_in_order(host: &mut Host, game: &Game, order: &[(i32, u32, u32)]) -> Result<()> {
    let view = host.world.camera.view();
    let mut is_on_screen = None;
    for &(_, what, part) in order {
        let world = &host.world;
        let list = &mut host.draw_list;
        let index = (what & !MAP_LAYER) as usize;
        let screen = what != PARTICLES && world.entities[index].shared.screen;
        if is_on_screen.replace(screen) != Some(screen) {
            list.set_camera(if screen { Vec2::ZERO } else { view });
        }
        if what == PARTICLES {
            world.particles.draw(part as usize, list);
        } else if what & MAP_LAYER != 0 {
            draw_map_layer(list, world, game, &world.entities[index], part as usize);
        } else {
            draw_appearance(list, world, game, &world.entities[index]);
            let shared = &world.entities[index].shared;
            if shared.text.is_some() || shared.map.is_some() {
                let work = shared.text.as_ref().map_or(1000, |text| 4 * text.len());
                host.spend(work).map_err(|fault| fault.prefixed("drawing").in_file(&game.manifest.file))?;
            }
            host.hook(game, index, Hook::Draw, &[])?;
        }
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

#[inline]
fn draw_appearance(list: &mut DrawList, world: &World, game: &Game, entity: &Entity) {
    let shared = &*entity.shared;
    if let Some(map) = &shared.map {
        (0..map.layers.len())
            .filter(|&layer| map.layers[layer].draw_layer.is_none())
            .for_each(|layer| draw_map_layer(list, world, game, entity, layer));
    }
    if let Some(sheet) = &shared.sprite {
        list.sprite(sheet.image(entity.frame), shared.pivot(), entity.transform(), shared.tint());
    }
    if let (Some(text), Some(font)) = (&shared.text, &shared.font) {
        // Over a sprite, the pivot is the sprite's, and the text starts at the entity's position.
        let pivot = if shared.sprite.is_some() { Vec2::ZERO } else { shared.pivot() };
        font.draw(list, text, shared.layout, pivot, entity.transform(), shared.tint());
    }
}

fn draw_map_layer(list: &mut DrawList, world: &World, game: &Game, entity: &Entity, layer: usize) {
    let Some(map) = entity.shared.map.as_ref().filter(|map| map.layers[layer].visible) else { return };
    let origin = entity.position - entity.shared.pivot();
    let seconds = world.played_steps as f64 * game.manifest.dt();
    map.draw_layer(list, &map.layers[layer], origin, entity.shared.tint(), seconds, |row, columns| {
        entity.shared.edited_tiles(layer, row, columns)
    });
}
