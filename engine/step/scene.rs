//! The end of a step: destroyed entities leave, and a change of scene lands.

use super::contacts;
use crate::fault::{Fault, Result};
use crate::limits;
use crate::script::{Hook, Host, Output};
use crate::world::SceneChange;

pub fn settle(host: &mut Host) -> Result<()> {
    // A scene's `init` may itself change scene.
    for _ in 0..limits::SCENE_CHANGES {
        remove_destroyed(host)?;
        host.finish_painting();
        match host.world.next_scene.take() {
            Some(change) => enter(host, change)?,
            None => return Ok(()),
        }
    }
    let fault = Fault::new(format!(
        "the scene changed more than the limit of {} times in one step",
        limits::SCENE_CHANGES
    ));
    Err(fault.help("look for an `init` that always calls change_scene").in_file(&host.game.manifest.file))
}

fn remove_destroyed(host: &mut Host) -> Result<()> {
    let game = host.game.clone();
    let mut notified = 0;
    // Either kind of hook may destroy more.
    while notified < host.world.entities.dying.len() {
        while let Some(&id) = host.world.entities.dying.get(notified) {
            notified += 1;
            host.hook(&game, host.world.entities.present(id)?, Hook::Destroy, &[])?;
        }
        contacts::end_with_the_dead(host, &game)?;
    }
    host.world.entities.remove_dead();
    Ok(())
}

pub fn enter(host: &mut Host, change: SceneChange) -> Result<()> {
    let game = host.game.clone();
    let world = &mut host.world;
    let name = game.catalogue.symbols.name(change.scene);
    let scene = game.manifest.scene(&name).map_err(|fault| fault.in_file(&game.manifest.file))?;
    world.entities.clear();
    world.contacts.clear();
    world.scene = change.scene;
    world.paused = false;
    world.late_input = None;
    world.clock.return_to_full_speed();
    world.camera = Default::default();
    world.particles = Default::default();
    world.sounds.stop(|playing| playing.is_looped, Output::sounds_to(&mut host.outbox));
    if scene.background.is_some() {
        world.background = None;
    }
    if change.resets_game {
        world.game = game.starting_state.clone();
        world.background = None;
        world.screen_recolor = None;
        world.canvases = Default::default();
        world.declare_canvases(&game.catalogue.assets)?;
        host.outbox.push(Output::Sound(host.volumes()));
    }
    match &scene.music {
        Some(music) => music.span.blame(host.change_music(&music.name))?,
        None if change.resets_game => host.change_music("")?,
        None => {}
    }
    for template in game.templates.of_scene(&name) {
        template.span.blame(host.add(template.entity.clone()))?;
    }
    host.init_from(0)
}
