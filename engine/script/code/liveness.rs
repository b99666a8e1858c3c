//! Finds, for each action of a routine, the registers that hold something still to be read.
//!
//! Arrays and maps are shared until written, so a forgotten reference would make the next write copy
//! one. No action is spent on clearing registers: a write that finds its container shared asks these sets.

use smallvec::SmallVec;

use super::{Action, Call, Register, Site, Source};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct RegisterSet([u64; 4]);

impl RegisterSet {
    #[inline]
    pub fn has(&self, register: Register) -> bool {
        self.0[usize::from(register / 64)] >> (register % 64) & 1 == 1
    }

    pub fn add(&mut self, register: Register) {
        self.0[usize::from(register / 64)] |= 1 << (register % 64);
    }

    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

#[derive(Default)]
struct Effects {
    reads: RegisterSet,
    /// It cannot move out of these, though it may be their last use.
    reads_twice: RegisterSet,
    /// Those that it always writes.
    writes: RegisterSet,
    successors: SmallVec<[usize; 2]>,
}

impl Effects {
    fn read(&mut self, sources: impl IntoIterator<Item = impl Into<Source>>) {
        for register in sources.into_iter().filter_map(|source| source.into().register()) {
            if self.reads.has(register) {
                self.reads_twice.add(register);
            }
            self.reads.add(register);
        }
    }

    fn write(&mut self, registers: impl IntoIterator<Item = Register>) {
        registers.into_iter().for_each(|register| self.writes.add(register));
    }

    fn read_receiver(&mut self, call: &Call) {
        self.read(call.receiver.iter().flat_map(|path| path.sources()));
    }

    fn of(action: &mut Action, at: usize) -> Self {
        let mut effects = Self::default();
        action.for_each_target(|target| effects.successors.push(*target as usize));
        if !matches!(
            action,
            Action::Jump { .. } | Action::Begin { .. } | Action::Return { .. } | Action::Throw { .. }
        ) {
            effects.successors.push(at + 1);
        }
        effects.write(result(action));
        match &*action {
            Action::Move { from, .. } | Action::Unary { from, .. } | Action::Return { from } => {
                effects.read([*from])
            }
            Action::Test { value, .. }
            | Action::IfUnit { value, .. }
            | Action::Switch { value, .. }
            | Action::IfOutside { value, .. } => effects.read([*value]),
            Action::Binary { a, b, .. } | Action::Compare { a, b, .. } => effects.read([*a, *b]),
            Action::Array { items: sources, .. }
            | Action::Map { values: sources, .. }
            | Action::Text { parts: sources, .. }
            | Action::Closure { captures: sources, .. } => effects.read(sources.iter().copied()),
            Action::Share { variable } => effects.read([*variable]),
            Action::Read { path, .. } => effects.read(path.sources()),
            Action::Write { path, from, .. } => effects.read(path.sources().chain([*from])),
            Action::BeginRange { cursor, from, to, .. } => {
                effects.read([*from, *to]);
                effects.write([*cursor, cursor + 1]);
            }
            Action::NextInRange { cursor, .. } => effects.read([*cursor, cursor + 1]),
            Action::Begin { state, sources, .. } => {
                effects.read(sources.iter().copied());
                effects.write(*state..=state + 2);
            }
            Action::Next { state, .. } => effects.read(*state..=state + 2),
            Action::Call { call, .. } | Action::Iterate { call, .. } => {
                effects.read(call.arguments.iter().copied());
                effects.read_receiver(call);
                if matches!(action, Action::Iterate { .. }) {
                    effects.write(call.window - 1..=call.window + 1);
                }
            }
            Action::NextItem { call, .. } | Action::EndIteration { call, .. } => {
                effects.read(call.window - 1..=call.window + 1);
                effects.read_receiver(call);
                effects.write(call.window + 2..=call.window + 4);
            }
            Action::CallBack { call } => effects.read(call.window + 1..=call.window + 4),
            Action::Throw { from, caught } => {
                effects.read(caught.map(Source::from).into_iter().chain([*from]))
            }
            Action::Running { .. } | Action::Jump { .. } | Action::Trace(_) => {}
        }
        effects
    }
}

fn result(action: &Action) -> Option<Register> {
    match *action {
        Action::Move { to, .. }
        | Action::Unary { to, .. }
        | Action::Binary { to, .. }
        | Action::Array { to, .. }
        | Action::Map { to, .. }
        | Action::Text { to, .. }
        | Action::Closure { to, .. }
        | Action::Running { to }
        | Action::Read { to, .. }
        | Action::Next { to, .. }
        | Action::Call { to, .. }
        | Action::Iterate { to, .. }
        | Action::EndIteration { to, .. } => Some(to),
        _ => None,
    }
}

/// Targets must count from the start of `sites`. Each site comes with the registers that an error there
/// would still need, to give back what an iteration has borrowed.
pub fn analyse(sites: &mut [Site], borrowed: &[RegisterSet]) {
    let effects =
        Vec::from_iter(sites.iter_mut().enumerate().map(|(at, site)| Effects::of(&mut site.action, at)));
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for (at, effects) in effects.iter().enumerate().rev() {
            let after = effects.successors.iter().filter_map(|&next| sites.get(next));
            let after = after.fold(RegisterSet::default(), |live, next| live.with(next.live));
            let mut needed = after.without(effects.writes).with(borrowed[at]);
            if let Some(handler) = &sites[at].handler {
                let mut filled = RegisterSet::default();
                filled.add(handler.caught);
                filled.add(handler.caught + 1);
                needed = needed.with(sites[handler.target.get() as usize].live.without(filled));
            }
            // `this` goes back to where it came from.
            needed.add(0);
            let site = &mut sites[at];
            let live = needed.with(effects.reads);
            is_settled &= std::mem::replace(&mut site.live, live) == live;
            site.movable = effects.reads.without(needed).without(effects.reads_twice);
            site.is_result_used = result(&site.action).is_none_or(|to| after.has(to));
        }
    }
}

/// `borrowed`, and what the iteration of `call` needs in order to end.
pub fn with_iteration(borrowed: RegisterSet, call: &Call) -> RegisterSet {
    let mut effects = Effects::default();
    effects.read([call.window, call.window + 1]);
    effects.read_receiver(call);
    borrowed.with(effects.reads)
}
