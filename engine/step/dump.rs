//! A world as JSON.

use serde_json::{Value as Json, json};

use crate::audio::Controls;
use crate::fault::{Result, fail};
use crate::limits;
use crate::script::{Game, Host};
use crate::world::{
    Entity, Playing, Timer, Wait, WaitFrame, entity_to_json, fields_to_json, recolor_to_json, to_json,
};

/// Values that are shared take little memory until they are written out.
pub fn check_dumpable(host: &Host) -> Result<()> {
    let entities = || host.world.entities.iter();
    let values =
        entities().map(|entity| &entity.fields).chain([&host.world.game]).flat_map(|fields| fields.iter());
    let in_values = values.map(|(_, value)| value.check_storable(0).unwrap_or(usize::MAX));
    let frames = entities().flat_map(waits).flat_map(|(_, wait)| &wait.frames);
    let locals = frames.flat_map(|frame| host.game.declared_locals(frame));
    let in_values = in_values.chain(locals.map(|(_, value)| value.check_storable(0).unwrap_or(0)));
    let in_texts = entities().flat_map(|entity| &entity.shared.text).map(|text| text.len() / 32);
    if in_values.chain(in_texts).try_fold(limits::HEAVY_ITEMS, usize::checked_sub).is_none() {
        fail!(
            "the game's arrays, maps and texts hold more than the limit of {} items for a dump",
            limits::shown::HEAVY_ITEMS
        );
    }
    Ok(())
}

/// All but the entities, which can be too many to hold as JSON at once.
pub fn dump_head(host: &Host) -> Json {
    let world = &host.world;
    let symbols = &host.game.catalogue.symbols;
    let mut head = json!({
        "format": 1,
        "step": world.step,
        "scene": *symbols.name(world.scene),
        "paused": world.paused,
        "music": world.playing_music().map(|music| &*music.name),
        "camera": { "x": world.camera.position.x, "y": world.camera.position.y },
        "game": fields_to_json(&world.game, symbols),
    });
    if world.camera.zoom() != 1.0 {
        head["camera"]["zoom"] = world.camera.zoom().into();
    }
    if world.camera.run_when_paused {
        head["camera"]["run_when_paused"] = true.into();
    }
    if world.clock.wanted_scale != 1.0 {
        head["time_scale"] = world.clock.wanted_scale.into();
    }
    if world.clock.frozen_steps > 0 {
        head["frozen_steps"] = world.clock.frozen_steps.into();
    }
    if world.input.is_fullscreen {
        head["fullscreen"] = true.into();
    }
    let loops = Vec::from_iter(world.sounds.iter().filter(|playing| playing.is_looped).map(loop_to_json));
    if !loops.is_empty() {
        head["looped_sounds"] = loops.into();
    }
    for (action, keys) in world.rebindings.iter() {
        head["bindings"][action] = keys.iter().map(|key| &**key).collect();
    }
    if let Some(recolor) = &world.screen_recolor {
        head["screen_recolor"] = recolor_to_json(recolor);
    }
    for (name, canvas) in world.canvases.iter() {
        let [width, height] = canvas.pixels.size();
        head["canvases"][name] =
            json!({ "width": width, "height": height, "hash": format!("{:016x}", canvas.hash()) });
    }
    head
}

fn loop_to_json(playing: &Playing) -> Json {
    let Controls { volume, pitch, pan } = playing.controls;
    json!({ "number": playing.number, "sound": playing.name.as_deref(), "volume": volume, "pitch": pitch, "pan": pan })
}

pub fn dump_entities(host: &Host) -> impl Iterator<Item = Json> {
    host.world.entities.iter().map(|entity| {
        let mut json = entity_to_json(entity, &host.game.catalogue.symbols);
        let waiting =
            Vec::from_iter(waits(entity).map(|(timer, wait)| wait_to_json(&host.game, timer, wait)));
        if !waiting.is_empty() {
            json["waiting"] = waiting.into();
        }
        json
    })
}

fn waits(entity: &Entity) -> impl Iterator<Item = (&Timer, &Wait)> {
    entity.tasks.iter().flat_map(|tasks| tasks.waits())
}

fn wait_to_json(game: &Game, timer: &Timer, wait: &Wait) -> Json {
    let call = |frame: &WaitFrame| {
        let site = game.site_of(frame);
        let function = &game.functions[site.function];
        let locals = game.declared_locals(frame).map(|(name, value)| (name, to_json(value)));
        json!({
            "function": *game.catalogue.symbols.name(function.name),
            "file": game.scripts[function.script].file.path,
            "line": site.position.line(),
            "locals": Json::from_iter(locals),
        })
    };
    json!({ "steps_left": timer.steps_left, "calls": Json::from_iter(wait.frames.iter().rev().map(call)) })
}

pub fn dump(host: &Host) -> Json {
    let mut dump = dump_head(host);
    dump["entities"] = dump_entities(host).collect();
    dump
}
