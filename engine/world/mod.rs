//! All of a running game's state, as plain data that is cheap to copy, and the rules that move it.
//! Nothing here knows of scripts.

mod appearance;
mod attachment;
mod buttons;
mod camera;
mod canvases;
mod cell_grid;
mod clock;
mod collider;
mod drawing;
mod easels;
mod entities;
mod entity;
mod hold;
mod input;
mod json;
mod lookup;
pub mod manifest;
mod map_objects;
mod map_pictures;
mod particles;
mod physics;
mod property;
mod rebindings;
mod sounds;
mod symbols;
mod tasks;
mod tile_edits;
mod transition;
mod ways;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use attachment::Pose;
pub use buttons::{Button, ButtonSet, KeyBindings, PADS};
pub use camera::{Camera, CameraPart, CameraTween};
pub use canvases::Canvases;
pub use cell_grid::CellGrid;
pub use clock::{Clock, Pace, ROUNDING};
pub use easels::Easels;
pub use entities::Entities;
pub use entity::{Entity, Fields, Flash, SharedProperties};
pub use hold::Hold;
pub use input::{Event, Input, LateInput};
pub use json::{entity_to_json, fields_to_json, from_json, recolor_to_json, to_json};
pub use manifest::Rules;
pub use map_objects::{MapValues, Spawned};
pub use map_pictures::MapPictures;
pub use particles::{Burst, Emitter, ParticleSpec, Particles};
pub use physics::{Contact, ContactKey, ContactLists, MotionEvent, Physics, TileHit};
pub use property::Property;
pub use rebindings::Rebindings;
pub use sounds::{Playing, Sounds};
pub use symbols::{Symbol, Symbols};
pub use tasks::{Call, EASINGS, Easing, Task, Timer, Travel, Tween, Wait, WaitFrame};
pub use transition::{TRANSITIONS, Transition};
pub use ways::{Way, Ways};

use crate::assets::Assets;
use crate::collision::Method;
use crate::math::Rng;
use crate::raster::{Color, Recolor};
pub use crate::value::{Dict, EntityId, Text, Value};

/// What gives meaning to the names that entities hold.
pub struct Catalogue {
    pub assets: Assets,
    /// Shared by every version of a game, so that a world outlives a reload.
    pub symbols: Rc<Symbols>,
}

pub type Saves = Rc<BTreeMap<Text, Value>>;

/// `()` forgets the name. Returns whether anything changed.
pub fn put_save(saves: &mut Saves, name: &Text, value: &Value) -> bool {
    let is_new = saves.get(name).unwrap_or(&Value::Unit) != value;
    match value {
        _ if !is_new => None,
        Value::Unit => Rc::make_mut(saves).remove(name),
        _ => Rc::make_mut(saves).insert(name.clone(), value.clone()),
    };
    is_new
}

fn saves_heap_bytes(saves: &Saves, other: Option<&Saves>) -> usize {
    if other.is_some_and(|other| Rc::ptr_eq(saves, other)) {
        return 0;
    }
    saves.iter().map(|(name, value)| 64 + value.heap_bytes(other.and_then(|other| other.get(name)))).sum()
}

#[derive(Clone, Debug)]
pub struct Music {
    pub name: Text,
    pub started_step: u64,
    /// The seconds into it that it was at then.
    pub started_at: f64,
    /// Only music that plays once has an end.
    pub end_step: Option<u64>,
    pub volume: f32,
}

impl Music {
    pub fn is_once(&self) -> bool {
        self.end_step.is_some()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SceneChange {
    pub scene: Symbol,
    pub resets_game: bool,
}

#[derive(Clone, Default)]
pub struct World {
    /// The steps done, which is also the number of the step under way.
    pub step: u64,
    pub clock: Clock,
    pub seed: u64,
    pub rng: Rng,
    /// For particles and shaking, so that adding an effect does not change how a game plays.
    pub effects_rng: Rng,
    pub scene: Symbol,
    pub next_scene: Option<SceneChange>,
    pub transition: Option<Transition>,
    pub paused: bool,
    pub game: Fields,
    pub entities: Entities,
    /// Sorted.
    pub contacts: Vec<ContactKey>,
    pub input: Input,
    /// During a freeze and just after it.
    pub late_input: Option<Box<LateInput>>,
    pub rebindings: Rebindings,
    /// To be granted in the next step.
    pub fullscreen_request: Option<bool>,
    pub camera: Camera,
    pub particles: Particles,
    pub canvases: Canvases,
    pub screen_recolor: Option<Recolor>,
    /// Set by a script, in place of the background in `game.toml`.
    pub background: Option<Color>,
    pub music: Option<Music>,
    pub sounds: Sounds,
    /// Of music, then of effects. Set by a script, in place of those in `game.toml`.
    pub volumes: [Option<f64>; 2],
    /// Set by a script, in place of the one in `game.toml`.
    pub broad_phase: Option<Method>,
    pub saves: Saves,
}

impl World {
    pub fn new(seed: u64, saves: Saves) -> Self {
        Self { seed, rng: Rng::new(seed), effects_rng: Rng::stream(seed, u64::MAX), saves, ..Self::default() }
    }

    pub fn pace(&self) -> Pace {
        self.clock.pace(self.paused)
    }

    /// Starts a step's time and input.
    pub fn begin_step(&mut self, events: &[Event]) {
        self.clock.begin_step();
        self.input.is_fullscreen = self.fullscreen_request.take().unwrap_or(self.input.is_fullscreen);
        self.late_input.take_if(|_| self.paused);
        LateInput::latch(&mut self.late_input, &self.input, self.clock.is_frozen() && !self.paused, events);
        self.input.latch(events);
    }

    pub fn playing_music(&self) -> Option<&Music> {
        self.music.as_ref().filter(|music| music.end_step.is_none_or(|end| self.step < end))
    }

    /// Roughly the memory that this holds beyond what it shares with another copy.
    pub fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        let own = |entity: &Entity| entity.heap_bytes(|| earlier?.entities.get(entity.id));
        size_of::<Self>()
            + self.entities.heap_bytes()
            + self.entities.iter().map(own).sum::<usize>()
            + self.game.heap_bytes(earlier.map(|earlier| &earlier.game))
            + saves_heap_bytes(&self.saves, earlier.map(|earlier| &earlier.saves))
            + size_of_val(&*self.contacts)
            + self.particles.heap_bytes()
            + self.sounds.heap_bytes(earlier.map(|earlier| &earlier.sounds))
            + self.canvases.heap_bytes(earlier.map(|earlier| &earlier.canvases))
    }
}
