//! A world together with the game that gives it meaning: everything that a running script can reach.

use std::rc::Rc;

use super::deliveries::Deliveries;
use super::pens::{PenSlot, Pens};
use super::trace::{StackFrame, Tracer};
use super::waits::Waits;
use super::{DebugMarks, Game, Hook, interpreter, vm};
use crate::audio::MixerCommand;
use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::{Rng, Vec2};
use crate::raster::{DrawList, Frame, Palette};
use crate::script::code::Code;
use crate::script::standard::{Display, Style};
use crate::world::{Easels, EntityId, Event, MapPictures, Physics, Symbol, Text, Value, Ways, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// A script's top level is running, and there is no world yet.
    Load,
    Play,
    /// A `draw` hook is running, and the world must not change.
    Draw,
    /// A debugger is evaluating something, and nothing at all must change.
    Look,
}

/// What a step sends out. None of it leaves until the step has succeeded.
#[derive(Clone)]
pub enum Output {
    Print(String),
    Sound(MixerCommand),
    /// A script has asked for this effect, whether or not it is heard.
    Played(Text),
    /// Sent for every call, since after a rewind the world and the disk may differ. `()` forgets the name.
    Save(Text, Value),
    Fullscreen(bool),
    /// What a reload could not carry on, and what it did instead.
    Notice(Fault),
    Quit,
}

impl Output {
    pub fn printed(&self) -> Option<&String> {
        if let Self::Print(line) = self { Some(line) } else { None }
    }

    pub fn sounds_to(outbox: &mut Vec<Self>) -> impl FnMut(MixerCommand) {
        |command| outbox.push(Self::Sound(command))
    }
}

/// Seconds spent, summed until someone takes them.
pub struct Profile {
    pub clock: Rc<dyn Fn() -> f64>,
    pub phases: Vec<(&'static str, f64)>,
    pub behaviours: Vec<(Symbol, f64)>,
}

impl Profile {
    pub fn add<K: PartialEq>(totals: &mut Vec<(K, f64)>, key: K, seconds: f64) {
        match totals.iter_mut().find(|(known, _)| *known == key) {
            Some((_, total)) => *total += seconds,
            None => totals.push((key, seconds)),
        }
    }
}

/// Whose hook is running.
#[derive(Clone, Copy, Default)]
pub(super) struct Caller {
    pub entity: Option<EntityId>,
    /// The script that the hook is in.
    pub script: usize,
    pub pen: PenSlot,
}

impl Caller {
    /// For a hook that this one leads to.
    #[inline(always)]
    pub fn calling(self, entity: Option<EntityId>, script: usize) -> Self {
        Self { entity, script, pen: self.pen.next() }
    }
}

pub struct Host {
    pub world: World,
    pub game: Rc<Game>,
    pub mode: Mode,
    pub outbox: Vec<Output>,
    pub physics: Physics,
    pub ways: Ways,
    /// The screen's.
    pub draw_list: DrawList,
    pub(super) easels: Easels,
    pub(super) pens: Pens,
    pub(super) map_pictures: MapPictures,
    /// What `rand` draws from outside [`Mode::Play`].
    pub draw_rng: Rng,
    /// Working memory for sorting entities.
    pub order: Vec<(i32, u32, u32)>,
    pub heights: Vec<(i32, f64, u32)>,
    pub profile: Option<Profile>,
    pub debug_marks: DebugMarks,
    /// Only a debugger's own copy of a run has one.
    pub(super) tracer: Option<Box<Tracer>>,
    /// What a test has queued for its next step.
    pub test_events: Vec<Event>,
    /// The screenshots of a test that are not as they are kept, by name; or all of them, if they are to be accepted.
    pub screenshots: Vec<(Text, Frame)>,
    pub accepts_screenshots: bool,
    /// Where they are kept, in the game's folder.
    pub screenshot_folder: String,
    pub(super) running: Caller,
    pub(super) waits: Waits,
    pub(super) depth: usize,
    /// Those that are not running.
    #[expect(clippy::vec_box, reason = "one is taken out for every hook, and a box is quick to move")]
    pub(super) machines: Vec<Box<vm::Machine>>,
}

impl Host {
    pub fn new(game: Rc<Game>, world: World) -> Self {
        Self {
            world,
            game,
            mode: Mode::Play,
            outbox: Vec::new(),
            physics: Physics::default(),
            ways: Ways::default(),
            draw_list: DrawList::default(),
            easels: Easels::default(),
            pens: Pens::default(),
            map_pictures: MapPictures::default(),
            draw_rng: Rng::default(),
            order: Vec::new(),
            heights: Vec::new(),
            profile: None,
            debug_marks: DebugMarks::default(),
            tracer: None,
            test_events: Vec::new(),
            screenshots: Vec::new(),
            accepts_screenshots: false,
            screenshot_folder: String::new(),
            running: Caller::default(),
            waits: Waits::default(),
            depth: 0,
            machines: Vec::new(),
        }
    }

    pub fn is_in_hook(&self) -> bool {
        self.running.entity.is_some()
    }

    /// Gives scripts their full allowance of work again.
    pub fn renew_allowance(&self) {
        self.game.meter.reset();
        // Traced code copies some values that other code moves, and must not run out where that does not.
        if self.tracer.is_some() {
            self.game.meter.extend();
        }
    }

    /// Counts work that the engine does for a script.
    pub fn spend(&self, operations: usize) -> Result<()> {
        self.game.meter.spend(operations)
    }

    /// Calls `function` with as many of `arguments` as it has parameters for.
    pub fn run(
        &mut self,
        game: &Game,
        function: usize,
        this: Option<EntityId>,
        arguments: &[Value],
    ) -> Result<Value> {
        let mut result = Value::Unit;
        self.run_into(game, function, this, arguments, Some(&mut result)).map(|()| result)
    }

    #[inline(always)]
    pub(super) fn run_into(
        &mut self,
        game: &Game,
        function: usize,
        this: Option<EntityId>,
        arguments: &[Value],
        result: Option<&mut Value>,
    ) -> Result<()> {
        if self.profile.is_some() {
            return self.run_timed(game, function, this, arguments, result);
        }
        if self.depth >= limits::CALL_DEPTH {
            return Err(too_deep());
        }
        let outer = self.running;
        self.running = outer.calling(this, game.functions[function].script);
        self.depth += 1;
        let outcome = match self.code_of(game) {
            Some(code) => vm::run(self, game, code, function, this, arguments, result),
            None => {
                std::hint::cold_path();
                let outcome = interpreter::call(self, function, this, arguments);
                let name = game.catalogue.symbols.name(game.functions[function].name);
                outcome
                    .map(|value| *result.unwrap_or(&mut Value::Unit) = value)
                    .map_err(|fault| fault.leaving(&name))
            }
        };
        self.depth -= 1;
        self.running = outer;
        outcome
    }

    #[inline(always)]
    fn code_of<'g>(&self, game: &'g Game) -> Option<&'g Code> {
        if self.tracer.is_some() {
            std::hint::cold_path();
            return game.traced_code().ok().or(game.code.as_ref().ok());
        }
        game.code.as_ref().ok()
    }

    #[cold]
    fn run_timed(
        &mut self,
        game: &Game,
        function: usize,
        this: Option<EntityId>,
        arguments: &[Value],
        result: Option<&mut Value>,
    ) -> Result<()> {
        // With the profile away, what this calls in turn counts towards this behaviour alone.
        let mut profile = self.profile.take();
        let started = profile.as_ref().map_or(0.0, |profile| (profile.clock)());
        let outcome = self.run_into(game, function, this, arguments, result);
        if let Some(Profile { clock, behaviours, .. }) = &mut profile {
            Profile::add(behaviours, game.scripts[game.functions[function].script].name, clock() - started);
        }
        self.profile = profile;
        outcome
    }

    /// Runs a hook that takes `dt` for each entity of `order` that takes part when its turn comes.
    pub fn update_each(&mut self, game: &Game, hook: Hook, order: &[(i32, u32, u32)]) -> Result<()> {
        // A pause that is set halfway takes hold from the next phase, so that no entity misses a turn.
        let pace = self.world.pace();
        let (Some(code), None, ..limits::CALL_DEPTH) = (self.code_of(game), &self.profile, self.depth) else {
            return order.iter().try_for_each(|&(.., index)| {
                let entity = &self.world.entities[index as usize];
                let dt = [Value::Float(game.manifest.dt() * pace.steps_of(entity))];
                if entity.takes_part(pace.is_stopped) {
                    self.hook(game, index as usize, hook, &dt)
                } else {
                    Ok(())
                }
            });
        };
        let outer = self.running;
        self.running.pen = outer.pen.next();
        self.depth += 1;
        let outcome = vm::run_turns(self, game, code, vm::Turns::new(game, hook, order, pace));
        self.depth -= 1;
        self.running = outer;
        outcome
    }

    /// Runs a hook of each of an entity's behaviours. `game` is [`Self::game`], borrowed apart.
    #[inline]
    pub fn hook(&mut self, game: &Game, index: usize, hook: Hook, arguments: &[Value]) -> Result<()> {
        let functions = game.templates.all[self.world.entities[index].template as usize].hooks(hook);
        if functions.is_empty() { Ok(()) } else { self.run_hooks(game, index, hook, functions, arguments) }
    }

    #[inline(always)]
    fn run_hooks(
        &mut self,
        game: &Game,
        index: usize,
        hook: Hook,
        functions: &[usize],
        arguments: &[Value],
    ) -> Result<()> {
        let entity = &self.world.entities[index];
        let id = entity.id;
        let stops_with_death = matches!(hook, Hook::Update | Hook::LateUpdate);
        for (order, &function) in functions.iter().enumerate() {
            if order > 0 && stops_with_death && !self.world.entities.is_alive(id) {
                break;
            }
            self.run_into(game, function, Some(id), arguments, None)?;
        }
        Ok(())
    }

    /// Calls the function that a timer or tween named: that of the `script` which set it if that is
    /// one of the entity's behaviours, else the entity's own, else the script's after all.
    pub fn call_back(&mut self, index: usize, name: Symbol, script: Symbol, argument: &Value) -> Result<()> {
        let game = self.game.clone();
        let entity = &self.world.entities[index];
        let id = entity.id;
        let script = game.script_named(script);
        let setters = script.and_then(|script| game.handler(script, name, *argument != Value::Unit));
        let is_own = setters.is_some_and(|function| {
            game.templates.all[entity.template as usize].behaviours.contains(&game.functions[function].script)
        });
        if !is_own && Deliveries::send(index, name, argument).run(self)?.is_some() {
            return Ok(());
        }
        // A function that a reload has taken away is passed over.
        setters.map_or(Ok(()), |function| {
            self.run(&game, function, Some(id), std::slice::from_ref(argument)).map(drop)
        })
    }

    /// Runs `init` for every entity from the index `first` on that exists now.
    pub fn init_from(&mut self, first: usize) -> Result<()> {
        Deliveries::init(&self.world, first).run(self).map(drop)
    }

    /// Runs a line of Rhai in the live game, with an entity as `this` and its first behaviour's
    /// functions and constants in reach.
    pub fn evaluate(&mut self, code: &str, this: Option<EntityId>) -> Result<String> {
        let behaviours = this
            .and_then(|id| self.world.entities.get(id))
            .map(|entity| &self.game.templates.all[entity.template as usize].behaviours);
        let script = behaviours.and_then(|behaviours| behaviours.first().copied());
        let outer = self.running;
        self.running = outer.calling(this, script.unwrap_or(usize::MAX));
        let result = interpreter::evaluate(self, script, code, &StackFrame::outside_scripts(this.into()));
        self.running = outer;
        result.map(|value| self.show(&value))
    }

    /// A value as `print` would write it, with strings in quotes.
    pub fn show(&self, value: &Value) -> String {
        let mut text = Text::default();
        self.append(&mut text, value, Style::Quoted).map_or_else(|_| value.describe(), |()| text.to_string())
    }

    pub(super) fn append(&self, text: &mut Text, value: &Value, style: Style) -> Result<()> {
        let other = |value: &Value| {
            let Value::Entity(id) = *value else { return self.game.interpreter.display(value) };
            let prototype = self.world.entities.get(id).and_then(|entity| entity.shared.prototype);
            format!(
                "{}#{}",
                prototype.map_or("entity".into(), |name| self.game.catalogue.symbols.name(name)),
                id.serial()
            )
        };
        Display { meter: &self.game.meter, other: &other }.append(text, value, style)
    }

    pub(super) fn print(&mut self, line: &str) -> Result<()> {
        self.spend(line.len() / 8).map(|()| self.outbox.push(Output::Print(line.into())))
    }

    /// Takes back all but the first `kept` of what was sent out, and puts its prints in the fault.
    #[cold]
    pub fn take_back(&mut self, kept: usize, mut fault: Fault) -> Fault {
        let mut newest_first = self.outbox[kept..].iter().rev().filter_map(Output::printed);
        let mut printed = Vec::from_iter(newest_first.by_ref().take(limits::FAILED_PRINTS).cloned());
        let left_out = newest_first.count();
        self.outbox.truncate(kept);
        if left_out > 0 {
            printed.push(format!("(earlier lines left out: {left_out})"));
        }
        printed.reverse();
        printed.append(&mut fault.printed);
        fault.printed = printed;
        fault
    }

    /// As `time()`.
    pub fn seconds_played(&self) -> f64 {
        self.world.clock.played_steps * self.game.manifest.dt()
    }

    #[inline(always)]
    pub fn palette(&self) -> &Palette {
        &self.game.catalogue.assets.palette
    }

    pub fn screen(&self) -> Vec2 {
        self.game.manifest.screen()
    }
}

#[cold]
pub(super) fn too_deep() -> Fault {
    Fault::new(format!("calls nest deeper than the limit of {}", limits::shown::CALL_DEPTH))
        .help("look for a function that calls itself without end")
}
