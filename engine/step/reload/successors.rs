//! What takes the place of each script, function, prototype and template of the old version. Mostly it is the one
//! of the same name. One whose name is gone has been renamed, if something new is enough like it.

use std::collections::VecDeque;

use similar::{Algorithm, capture_diff_slices, diff_ratio};

use crate::assets::Table;
use crate::script::{Game, Origin, Template, likeness};
use crate::world::Symbol;

/// The share of its lines or statements that must be unchanged.
const LIKE_ENOUGH: f32 = 0.6;

pub struct Successors<'a> {
    pub old: &'a Game,
    pub new: &'a Game,
    pub scripts: Vec<Option<usize>>,
    /// Of those that were renamed.
    prototypes: Table<Symbol, Symbol>,
    pub templates: Vec<Option<usize>>,
}

/// The one of `arrived` that is most like `one`, if no other of `gone` is as like it.
fn renamed(
    one: usize,
    gone: &[usize],
    arrived: &[usize],
    likeness: impl Fn(usize, usize) -> f32,
) -> Option<usize> {
    let best = |among: &[usize], score: &dyn Fn(usize) -> f32| {
        let mut scored = Vec::from_iter(among.iter().map(|&item| (score(item), item)));
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let &(top, item) = scored.first()?;
        (top >= LIKE_ENOUGH && scored.get(1).is_none_or(|second| second.0 < top)).then_some(item)
    };
    best(arrived, &|new| likeness(one, new)).filter(|&new| best(gone, &|old| likeness(old, new)) == Some(one))
}

impl<'a> Successors<'a> {
    pub fn new(old: &'a Game, new: &'a Game) -> Self {
        let scripts = match_scripts(old, new);
        let mut successors = Self { old, new, scripts, prototypes: Table::default(), templates: Vec::new() };
        successors.prototypes = successors.match_prototypes();
        successors.templates = successors.match_templates();
        successors
    }

    pub fn prototype(&self, old: Option<Symbol>) -> Option<Symbol> {
        old.map(|old| *self.prototypes.get(&old).unwrap_or(&old))
    }

    pub fn function(&self, function: usize) -> Option<usize> {
        let Self { old, new, .. } = *self;
        let was = &old.functions[function];
        let script = self.scripts[was.script]?;
        let same_name = new.named(script, &was.definition.name);
        let is_same_form = |&form: &usize| new.functions[form].parameters.len() == was.parameters.len();
        if !same_name.is_empty() {
            return same_name
                .clone()
                .find(is_same_form)
                .or((same_name.len() == 1).then_some(same_name.start));
        }
        let only_in = |game: &Game, script: usize, other: &Game, other_script: usize| {
            let is_unmatched = |&index: &usize| {
                let function = &game.functions[index];
                !function.is_closure() && other.named(other_script, &function.definition.name).is_empty()
            };
            Vec::from_iter(game.scripts[script].functions.clone().filter(is_unmatched))
        };
        let gone = only_in(old, was.script, new, script);
        let arrived = only_in(new, script, old, was.script);
        renamed(function, &gone, &arrived, |a, b| likeness(&old.functions[a], &new.functions[b]))
            .filter(is_same_form)
    }

    /// Whether the old template has the behaviour that this script of the new version is.
    pub fn had_behaviour(&self, was: &Template, script: usize) -> bool {
        was.behaviours.iter().any(|&known| self.scripts[known] == Some(script))
    }

    fn has_same_behaviours(&self, was: &Template, now: &Template) -> bool {
        was.behaviours.iter().map(|&script| self.scripts[script]).eq(now.behaviours.iter().copied().map(Some))
    }

    fn match_prototypes(&self) -> Table<Symbol, Symbol> {
        let name = |game: &Game, template: usize| game.templates.all[template].entity.shared.prototype;
        let only_in = |game: &Game, other: &Game| {
            let is_unmatched = |name| !other.templates.has_prototype(&game.catalogue.symbols.name(name));
            Vec::from_iter(
                (1..=game.manifest.prototypes.len()).filter(|&own| name(game, own).is_some_and(is_unmatched)),
            )
        };
        let gone = only_in(self.old, self.new);
        let arrived = only_in(self.new, self.old);
        let likeness = |was: usize, now: usize| {
            let was = &self.old.templates.all[was];
            let now = &self.new.templates.all[now];
            let same =
                was.properties.iter().filter(|&(key, value)| now.properties.get(key) == Some(value)).count();
            let all = was.properties.len().max(now.properties.len());
            // Behaviours say more of what it is than all of its properties do.
            let weight = if was.behaviours.is_empty() && now.behaviours.is_empty() { 1 } else { all + 1 };
            (same + weight * usize::from(self.has_same_behaviours(was, now))) as f32 / (all + weight) as f32
        };
        let pair =
            |&was: &usize| name(self.old, was).zip(name(self.new, renamed(was, &gone, &arrived, likeness)?));
        gone.iter().filter_map(pair).collect()
    }

    fn origin(&self, old: &Origin) -> Origin {
        match old {
            Origin::Child(parent) => {
                Origin::Child(Box::new((self.origin(&parent.0), self.prototype(parent.1))))
            }
            other => other.clone(),
        }
    }

    /// Scene entries have no names, so those that are unchanged pair up first, then the others of each prototype
    /// in order.
    fn match_templates(&self) -> Vec<Option<usize>> {
        type Likeness<'a> = &'a dyn Fn(&Template, &Template) -> bool;
        let tests: [Likeness; 3] = [
            &|was, now| was.is_like(now) && self.has_same_behaviours(was, now),
            &|was, now| self.has_same_behaviours(was, now),
            &|was, now| {
                was.entity.shared.prototype.is_some()
                    || (was.properties == now.properties && was.origin != Origin::Script)
                    || now.behaviours.iter().any(|&script| self.had_behaviour(was, script))
            },
        ];
        let [old, new] = [self.old, self.new].map(|game| &game.templates.all);
        let mut successors = vec![None; old.len()];
        let mut unclaimed: VecDeque<usize> = (0..new.len()).collect();
        for test in tests {
            for (was, successor) in
                old.iter().zip(&mut successors).filter(|(_, successor)| successor.is_none())
            {
                let origin = self.origin(&was.origin);
                let prototype = self.prototype(was.entity.shared.prototype);
                let suits = |now: &Template| {
                    now.origin == origin && now.entity.shared.prototype == prototype && test(was, now)
                };
                *successor =
                    unclaimed.iter().position(|&now| suits(&new[now])).and_then(|at| unclaimed.remove(at));
            }
        }
        successors
    }
}

fn match_scripts(old: &Game, new: &Game) -> Vec<Option<usize>> {
    let only_in = |game: &Game, other: &Game| {
        Vec::from_iter(
            (0..game.scripts.len()).filter(|&own| other.script_named(game.scripts[own].name).is_none()),
        )
    };
    let gone = only_in(old, new);
    let arrived = only_in(new, old);
    let likeness = |was: usize, now: usize| {
        let was = &old.scripts[was];
        let now = &new.scripts[now];
        // A script that is still there has only been swapped for another, unless that is its copy.
        if was.text != now.text
            && new.catalogue.assets.folders.find_beside(&was.file, was.file.name()).is_ok()
        {
            return 0.0;
        }
        let [was, now] = [was, now].map(|script| Vec::from_iter(script.text.lines().map(str::trim)));
        diff_ratio(&capture_diff_slices(Algorithm::Myers, &was, &now), was.len(), now.len())
    };
    let successor = |script: usize| {
        new.script_named(old.scripts[script].name).or_else(|| renamed(script, &gone, &arrived, likeness))
    };
    (0..old.scripts.len()).map(successor).collect()
}
