//! Moves timers, waits and the ends of tweens to the new version's functions, and says what could not be moved.

use super::successors::Successors;
use crate::assets::Table;
use crate::fault::Fault;
use crate::script::{Awaited, Game, Local, Template, line_up};
use crate::world::{Entity, EntityId, Symbol, Task, Value, Wait, WaitFrame};

/// A function that waited, and is to start again.
pub struct Restart {
    pub entity: EntityId,
    pub function: usize,
    pub arguments: Vec<Value>,
}

pub struct TaskMover<'a> {
    successors: &'a Successors<'a>,
    /// By the old function: its successor.
    functions: Table<usize, Option<usize>>,
    /// By the index of an old site: that of its successor. A function's sites are all added together.
    sites: Table<usize, Option<usize>>,
    pub restarts: Vec<Restart>,
    pub notices: Vec<Fault>,
}

/// An entity's template in the old version and in the new.
type Templates<'a> = [&'a Template; 2];

impl<'a> TaskMover<'a> {
    pub fn new(successors: &'a Successors<'a>) -> Self {
        Self {
            successors,
            functions: Table::default(),
            sites: Table::default(),
            restarts: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// A crowd shares one.
    pub fn note(&mut self, notice: Fault) {
        let notice = notice.warning();
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// The entity has its new template already.
    pub fn move_tasks(&mut self, entity: &mut Entity, was: &Template) {
        if entity.tasks.is_none() {
            return;
        }
        let templates = [was, &self.successors.new.templates.all[entity.template as usize]];
        let id = entity.id;
        let tasks = entity.tasks_mut();
        tasks.timers.retain_mut(|timer| match &mut timer.task {
            Task::Call(call) => {
                let moved = self.move_call(
                    "a timer",
                    templates,
                    (call.function, call.script),
                    call.argument != Value::Unit,
                );
                moved.map(|moved| (call.function, call.script) = moved).is_some()
            }
            Task::Resume(wait) => {
                let is_kept = self.move_wait(id, templates, wait);
                if wait.is_one_step {
                    timer.steps_left = 1.0;
                }
                is_kept
            }
        });
        for tween in &mut tasks.tweens {
            tween.done = tween.done.and_then(|done| self.move_call("a tween", templates, done, false));
        }
    }

    fn successor(&mut self, function: usize) -> Option<usize> {
        if let Some(&known) = self.functions.get(&function) {
            return known;
        }
        let Successors { old, new, .. } = *self.successors;
        let successor = self.successors.function(function);
        if let Some(now) =
            successor.map(|now| &new.functions[now]).filter(|now| now.name != old.functions[function].name)
        {
            let [was, is] =
                [old.functions[function].name, now.name].map(|name| new.catalogue.symbols.name(name));
            self.note(
                Fault::new(format!("`{was}` is taken to be `{is}` now"))
                    .in_file(&new.scripts[now.script].label),
            );
        }
        self.functions.insert(function, successor);
        successor
    }

    /// Its successor, unless that is in a behaviour that the entity has lost.
    fn own_successor(&mut self, function: usize, [was, now]: Templates) -> Result<usize, String> {
        let Successors { old, new, scripts, .. } = self.successors;
        let script = old.functions[function].script;
        let name = old.catalogue.symbols.name(old.scripts[script].name);
        let is_kept = scripts[script].is_some_and(|script| now.behaviours.contains(&script));
        if was.behaviours.contains(&script) && !is_kept && now.entity.template != 0 {
            return Err(format!("its entity no longer has the behaviour `{name}`"));
        }
        let label = &scripts[script].map_or(&old.scripts[script], |script| &new.scripts[script]).label;
        self.successor(function).ok_or_else(|| format!("{label} no longer has it"))
    }

    /// Takes and gives a function's name, and that of the script that named it.
    pub fn move_call(
        &mut self,
        caller: &str,
        templates @ [was, now]: Templates,
        (name, script): (Symbol, Symbol),
        has_argument: bool,
    ) -> Option<(Symbol, Symbol)> {
        let Successors { old, new, scripts, .. } = self.successors;
        let target = |game: &Game, template: &Template, name: Symbol, script: Option<usize>| {
            let own = script.filter(|script| template.behaviours.contains(script));
            let mut candidates = own.into_iter().chain(template.behaviours.iter().copied()).chain(script);
            candidates.find_map(|script| game.written_handler(script, name, has_argument))
        };
        let setter = old.script_named(script);
        let new_setter = setter.and_then(|setter| scripts[setter]);
        let script = new_setter.map_or(script, |setter| new.scripts[setter].name);
        // One whose prototype is gone keeps its timers, for when that returns.
        let function = target(old, was, name, setter).filter(|_| now.entity.template != 0);
        let Some(function) = function else { return Some((name, script)) };
        let reason = match self.own_successor(function, templates) {
            Ok(successor) if new.functions[successor].parameters.len() <= 1 => {
                return Some((new.functions[successor].name, script));
            }
            Ok(_) => "it now has more than one parameter".into(),
            // It has been moved to another of the entity's behaviours.
            Err(_)
                if let Some(moved) = target(new, now, name, None)
                    && self.successors.had_behaviour(was, new.functions[moved].script) =>
            {
                return Some((name, script));
            }
            Err(reason) => reason,
        };
        let notice = Fault::new(format!(
            "{caller} no longer calls `{}`, as {reason}",
            old.catalogue.symbols.name(name)
        ));
        self.note(notice.help("F5 starts the game again"));
        // It is passed over until its function comes back. A behaviour that comes back has its `init` instead.
        let has_behaviour =
            scripts[old.functions[function].script].is_some_and(|script| now.behaviours.contains(&script));
        (has_behaviour || !was.behaviours.contains(&old.functions[function].script)).then_some((name, script))
    }

    /// Returns false if it is not to go on from where it is.
    fn move_wait(&mut self, entity: EntityId, templates: Templates, wait: &mut Wait) -> bool {
        let Successors { old, new, .. } = *self.successors;
        let Some(outermost) = wait.frames.last() else { return false };
        let site = old.site_of(outermost);
        let name = old.catalogue.symbols.name(old.functions[site.function].name);
        let function = match self.own_successor(site.function, templates) {
            Ok(function) => function,
            Err(reason) => {
                let notice = Fault::new(format!("`{name}` was waiting, and has been ended, as {reason}"));
                self.note(notice.help("F5 starts the game again"));
                return false;
            }
        };
        let (mut frames, break_off) = self.move_frames(wait);
        let Some(reason) = break_off else {
            wait.frames = frames.into_iter().rev().collect();
            return true;
        };
        // The innermost that can work out the arguments of its call makes that again.
        while frames.pop_if(|frame| frame.has_dropped_locals).is_some() {}
        let restarted = match frames.last().map(|caller| new.site_of(caller).awaited) {
            Some(Awaited::Function(helper)) => &new.functions[helper],
            _ => &new.functions[function],
        };
        let notice =
            Fault::new(format!("`{}` starts again, as {reason}", new.catalogue.symbols.name(restarted.name)));
        self.note(notice.in_file(&new.scripts[new.functions[function].script].label));
        if frames.is_empty() {
            let kept = |index| site.locals.iter().position(|local| local.name == Local::argument(index));
            let argument = |slot: usize| outermost.locals.items().ok()?.get(slot).cloned();
            let arguments = (0..).map_while(|index| argument(kept(index)?)).collect();
            self.restarts.push(Restart { entity, function: new.entry(function), arguments });
            return false;
        }
        *wait = Wait { frames: frames.into_iter().rev().collect(), is_one_step: true };
        true
    }

    /// From the outermost, as far as they can go on; and the reason, if that is not all the way.
    fn move_frames(&mut self, wait: &Wait) -> (Vec<WaitFrame>, Option<String>) {
        let Successors { old, new, .. } = *self.successors;
        let mut moved = Vec::new();
        for frame in wait.frames.iter().rev() {
            let now = match self.move_frame(frame) {
                Ok(frame) => new.site_of(moved.push_mut(frame)),
                Err(reason) => return (moved, Some(reason)),
            };
            if now.awaited != Awaited::Time && now.arguments != old.site_of(frame).arguments {
                return (
                    moved,
                    Some(format!("the call on line {} has been edited", now.position.line().unwrap_or(0))),
                );
            }
        }
        (moved, None)
    }

    fn move_frame(&mut self, frame: &WaitFrame) -> Result<WaitFrame, String> {
        let Successors { old, new, .. } = *self.successors;
        let was = old.site_of(frame);
        let function = old.catalogue.symbols.name(old.functions[was.function].name);
        let index = self.site_successor(frame.site as usize - 1).ok_or_else(|| {
            format!(
                "the wait on line {} of the old `{function}` has no match in the new",
                was.position.line().unwrap_or(0)
            )
        })?;

        let now = &new.wait_sites[index].locals;
        let values = frame.locals.items().unwrap_or_default();
        let value = |(slot, local): (usize, &Local)| {
            // Of several with one name, the innermost pair up.
            let hiding = now[slot + 1..].iter().filter(|later| later.name == local.name).count();
            let kept =
                was.locals.iter().zip(values).rev().filter(|(kept, _)| kept.name == local.name).nth(hiding);
            let is_lost = |kept: &Local, value: &Value| {
                !kept.is_kept || (frame.has_dropped_locals && !kept.is_needed && *value == Value::Unit)
            };
            match kept {
                Some((kept, value)) if !is_lost(kept, value) => Ok(value.clone()),
                _ if !local.is_needed => Ok(Value::Unit),
                _ if local.is_declared() => {
                    Err(format!("`{function}` has no value yet for its new `{}`", local.name))
                }
                _ => Err(format!("the code round the wait in `{function}` has changed")),
            }
        };
        let locals = now.iter().enumerate().map(value).collect::<Result<Vec<_>, _>>()?;
        // A new local that nothing uses yet is `()`, and a later edit must not take that for its value.
        let has_dropped_locals = frame.has_dropped_locals
            || now.iter().any(|local| {
                local.is_kept && was.locals.iter().all(|kept| kept.name != local.name || !kept.is_kept)
            });
        Ok(WaitFrame { site: index as u32 + 1, has_dropped_locals, locals: Value::array(locals) })
    }

    fn site_successor(&mut self, site: usize) -> Option<usize> {
        if let Some(&known) = self.sites.get(&site) {
            return known;
        }
        let Successors { old, new, .. } = *self.successors;
        let function = old.wait_sites[site].function;
        let olds = old.sites_of(function);
        let mut successors = vec![None; olds.len()];
        if let Some(successor) = self.successor(function) {
            let news = new.sites_of(successor);
            let old_sites =
                Vec::from_iter(old.wait_sites[olds.clone()].iter().map(|site| match site.awaited {
                    Awaited::Function(callee) => {
                        (site.position, self.successor(callee).map(Awaited::Function))
                    }
                    Awaited::Time => (site.position, Some(Awaited::Time)),
                }));
            let new_sites = Vec::from_iter(
                new.wait_sites[news.clone()].iter().map(|site| (site.position, Some(site.awaited))),
            );
            successors =
                line_up([&old.functions[function], &new.functions[successor]], [&old_sites, &new_sites]);
            successors.iter_mut().flatten().for_each(|site| *site += news.start);
        }
        self.sites.extend(olds.zip(successors));
        self.sites[&site]
    }
}
