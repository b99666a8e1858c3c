//! The step: the same game, seed and events always give the same world, pixels and sound.

mod contacts;
mod draw;
mod dump;
mod reload;
mod scene;
#[cfg(test)]
pub mod tests;
mod timers;

use std::rc::Rc;

pub use draw::draw;
pub use dump::{check_dumpable, dump, dump_entities, dump_head};
pub use reload::reload;

use crate::fault::Result;
use crate::script::{Game, Hook, Host, Output, Phase, Profile};
use crate::world::{Event, MotionEvent, Rules, Saves, SceneChange, Transition, Value, World};

/// All that a run depends on, beside the game and its events.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    pub seed: u64,
    /// In place of the game's first scene.
    pub scene: Option<String>,
    pub saves: Saves,
}

/// A world that is ready for step 0.
pub fn start(game: &Rc<Game>, start: &Start) -> Result<Host> {
    let mut host = Host::new(game.clone(), World::default());
    begin(&mut host, start).map(|()| host)
}

/// The same, in a host that has been made for it.
pub fn begin(host: &mut Host, start: &Start) -> Result<()> {
    host.world = World::new(start.seed, start.saves.clone());
    let game = &host.game;
    let scene = game.catalogue.symbols.intern(start.scene.as_ref().unwrap_or(&game.manifest.first_scene));
    host.renew_allowance();
    attempt(host, |host| {
        host.enter_phase(Phase::Start)?;
        scene::enter(host, SceneChange { scene, resets_game: true })?;
        scene::settle(host)
    })
}

/// After a fault the world is left halfway, the outbox is as it was, and the fault has the step's prints.
pub fn advance(host: &mut Host, events: &[Event]) -> Result<()> {
    host.renew_allowance();
    attempt(host, |host| phases(host, &host.game.clone(), events))
}

/// As [`advance`], and a fault in drawing fails the step too.
pub fn advance_and_draw(host: &mut Host, events: &[Event]) -> Result<()> {
    host.renew_allowance();
    attempt(host, |host| phases(host, &host.game.clone(), events).and_then(|()| draw(host)))
}

/// If `work` fails, takes back all that it sent out, and puts its prints in the fault.
pub fn attempt<T>(host: &mut Host, work: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
    let sent_before = host.outbox.len();
    work(host).map_err(|fault| {
        host.abandon_painting();
        host.take_back(sent_before, fault)
    })
}

fn phases(host: &mut Host, game: &Game, events: &[Event]) -> Result<()> {
    let dt = game.manifest.dt();
    host.debug_marks.begin_step(host.world.step);
    latch_input(host, events)?;
    host.world.entities.advance_flashes(host.world.pace());
    // A scene that has asked to be left plays no further, with a transition as without.
    if !host.world.is_leaving_scene() {
        play(host, game)?;
    }

    host.enter_phase(Phase::Camera)?;
    let world = &mut host.world;
    let pace = world.pace();
    world.camera.advance(&world.entities, game.manifest.screen(), dt, pace, &mut world.effects_rng);
    world.particles.advance(dt, pace);
    world.clock.played_steps += pace.steps(false);
    while let Some(tween) = host.world.camera.take_ended() {
        if let Some((id, function, script)) =
            tween.done.filter(|&(id, ..)| host.world.entities.is_alive(id) && !host.world.is_leaving_scene())
        {
            host.call_back(host.world.entities.present(id)?, function, script, &Value::Unit)?;
        }
    }

    host.enter_phase(Phase::Scene)?;
    host.world.next_scene = Transition::advance(&mut host.world.transition).or(host.world.next_scene);
    scene::settle(host)?;
    host.world.sounds.advance(dt, host.world.paused, Output::sounds_to(&mut host.outbox));
    host.world.step += 1;
    Ok(())
}

fn play(host: &mut Host, game: &Game) -> Result<()> {
    let dt = game.manifest.dt();
    let catalogue = &game.catalogue;
    // Whatever is created from here on first updates and moves in the next step.
    let existing = host.world.entities.len();

    timed(host, Phase::Update, |host| {
        host.enter_phase(Phase::Timers)?;
        timers::fire(host, game, existing)?;
        host.enter_phase(Phase::Update)?;
        update(host, game, Hook::Update, existing)
    })?;

    host.finish_painting();
    let rules = Rules {
        broad_phase: host.world.broad_phase.unwrap_or(game.manifest.rules.broad_phase),
        ..game.manifest.rules
    };
    let in_manifest = |outcome: Result<()>| outcome.map_err(|fault| fault.in_file(&game.manifest.file));
    timed(host, Phase::Move, |host| {
        in_manifest(host.physics.advance(
            &mut host.world,
            existing,
            dt,
            rules,
            &game.templates.hear_contacts,
            catalogue,
        ))
    })?;
    timed(host, Phase::Detect, |host| in_manifest(host.physics.detect(&host.world, rules, catalogue)))?;
    host.physics.drop_still_contacts(&host.world);
    timed(host, Phase::Dispatch, |host| {
        contacts::dispatch(host, game)?;
        dispatch_motion_events(host, game)
    })?;

    timed(host, Phase::LateUpdate, |host| update(host, game, Hook::LateUpdate, existing))
}

fn timed(host: &mut Host, phase: Phase, run: impl FnOnce(&mut Host) -> Result<()>) -> Result<()> {
    host.enter_phase(phase)?;
    let started = host.profile.as_ref().map(|profile| (profile.clock)());
    let outcome = run(host);
    if let Some((profile, started)) = host.profile.as_mut().zip(started) {
        Profile::add(&mut profile.phases, phase.name(), (profile.clock)() - started);
    }
    outcome
}

fn latch_input(host: &mut Host, events: &[Event]) -> Result<()> {
    host.enter_phase(Phase::Console)?;
    for event in events {
        if let Event::Eval(serial, code) = event {
            // A line may have run before its step or as part of it, and the places in the step must be the same.
            host.untraced(|host| evaluate(host, *serial, code))?;
        }
    }
    host.enter_phase(Phase::Input)?;
    host.world.begin_step(events);
    if host.world.input.triggered(&host.game.manifest.quit_buttons_with(&host.world.rebindings)) {
        host.outbox.push(Output::Quit);
    }
    Ok(())
}

/// Runs a line of Rhai between steps, and writes out its result.
pub fn evaluate(host: &mut Host, this_serial: u64, code: &str) -> Result<String> {
    host.renew_allowance();
    let this = host.world.entities.iter().map(|entity| entity.id).find(|id| id.serial() == this_serial);
    host.evaluate(code, this).and_then(|result| scene::settle(host).map(|()| result))
}

/// Gives `visit` the first `count` entities that `is_wanted`, by `update_order` and then age.
fn in_update_order(
    host: &mut Host,
    count: usize,
    is_wanted: impl Fn(&crate::world::Entity) -> bool,
    visit: impl FnOnce(&mut Host, &[(i32, u32, u32)]) -> Result<()>,
) -> Result<()> {
    let mut order = std::mem::take(&mut host.order);
    order.clear();
    let wanted = host.world.entities[..count].iter().zip(0..).filter(|(entity, _)| is_wanted(entity));
    order.extend(wanted.map(|(entity, index)| (entity.shared.update_order, 0, index)));
    if !order.is_sorted_by_key(|&(rank, ..)| rank) {
        order.sort_unstable();
    }
    let outcome = visit(host, &order);
    host.order = order;
    outcome
}

fn update(host: &mut Host, game: &Game, hook: Hook, existing: usize) -> Result<()> {
    let templates = &game.templates.all;
    if !game.templates.any_has(hook) {
        return Ok(());
    }
    let has_hook =
        |entity: &crate::world::Entity| !templates[entity.template as usize].hooks(hook).is_empty();
    in_update_order(host, existing, has_hook, |host, order| host.update_each(game, hook, order))
}

fn dispatch_motion_events(host: &mut Host, game: &Game) -> Result<()> {
    for at in 0..host.physics.motion_events.len() {
        let (id, motion_event) = host.physics.motion_events[at];
        let Some(index) = host.world.entities.index_of(id).filter(|_| host.world.entities.is_alive(id))
        else {
            continue;
        };
        match motion_event {
            MotionEvent::Arrived(None) => {}
            MotionEvent::Arrived(_) => host.hook(game, index, Hook::Arrive, &[])?,
            MotionEvent::AnimationEnded(name) => {
                host.hook(game, index, Hook::AnimationEnd, &[game.catalogue.symbols.name(name).into()])?
            }
            MotionEvent::TweenEnded { function, script } => {
                host.call_back(index, function, script, &Value::Unit)?
            }
        }
    }
    Ok(())
}
