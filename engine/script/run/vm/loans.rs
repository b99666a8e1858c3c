//! Lends a value to a method that may change it, and takes it back.
//!
//! It is moved, so that the method's changes copy nothing. Where the method could also come at it by its
//! own name, it is shared instead: that name keeps the old value meanwhile, and afterwards whichever of
//! the two was changed is kept. If both were, that is an error.

use std::mem::{swap, take};
use std::rc::Rc;

use super::near::Near;
use super::paths::{Anchor, Edit, Spot};
use super::{Machine, Outcome, Running, Window, places, raise_at};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::script::analysis::Reach;
use crate::script::code::{Action, Code, Path, Register, Way};
use crate::script::run::access::{changed_copy, changed_twice};
use crate::script::run::{Host, Mode};
use crate::world::{Symbol, Value};

pub struct Loan {
    /// The action that made it, and where in the stack the value is now.
    pub site: usize,
    pub register: usize,
    pub anchor: Anchor,
    /// What it was, if it is shared.
    pub before: Option<Value>,
    /// How far down a field it belongs. What is put in it is checked at once, to spare a pass over all of it.
    depth: Option<usize>,
    /// The register after it holds one of its items.
    lends_items: bool,
    /// No `this` is farther down a field than this, by this loan or an older one.
    pub deepest: Option<usize>,
    /// It was moved out of the very place that its path names.
    is_direct: bool,
}

/// What a method may touch beside its `this`.
pub struct Borrower<'r> {
    pub reach: &'r Reach,
    /// The variable that the path starts at.
    pub sees_root: bool,
    pub lends_items: bool,
}

impl Machine {
    /// How far down a field the `this` in `register` belongs, if it is on loan from one.
    pub(super) fn depth_in_field(&self, register: usize) -> Option<usize> {
        let mut nearby = self.loans.iter().rev().take_while(|loan| loan.register + 1 >= register);
        nearby.find_map(|loan| match register.checked_sub(loan.register)? {
            0 => loan.depth,
            _ => loan.depth.filter(|_| loan.lends_items).map(|depth| depth + 1),
        })
    }

    fn deepest_with(&self, depth: Option<usize>) -> Option<usize> {
        self.loans.last().and_then(|loan| loan.deepest).max(depth.map(|depth| depth + 1))
    }

    /// The usual case of `lend`: an array or a map, where nothing else can come at it.
    #[inline(always)]
    pub(super) fn lend_directly(
        &mut self,
        host: &mut Host,
        code: &Code,
        path: &Path,
        window: Register,
        reaches_field: bool,
    ) -> Option<Value> {
        // The way back starts at the root, so that must outlast the call, whose registers start at `window`.
        let root = self.base + usize::from(path.root.register().filter(|&root| root < window)?);
        let (anchor, depth) = match &self.stack[root] {
            owner if owner.is_owner() => {
                (!reaches_field).then_some(())?;
                (Anchor::Field(owner.copied(), 0), Some(path.steps.len().checked_sub(1)?))
            }
            _ => (
                Anchor::Register(root),
                path.this.and_then(|_| self.depth_in_field(root)).map(|depth| depth + path.steps.len()),
            ),
        };
        let mut value = Value::Unit;
        self.swap_with_place(host, code, self.base, path, &mut value)?;
        self.loans.push(Loan {
            site: self.at,
            register: self.base + usize::from(window),
            anchor,
            before: None,
            depth,
            lends_items: false,
            deepest: self.deepest_with(depth),
            is_direct: true,
        });
        Some(value)
    }

    /// The usual case of `repay`, to the frame at `base`. With `None`, nothing has changed.
    pub(super) fn repay_directly(&mut self, host: &mut Host, code: &Code, base: usize) -> Option<()> {
        let &Loan { site, register, .. } = self.loans.last().filter(|loan| loan.is_direct)?;
        let Action::Call { call, .. } = &code.sites[site].action else { return None };
        let path = call.receiver.as_ref()?;
        let mut value = take(&mut self.stack[register]);
        if self.swap_with_place(host, code, base, path, &mut value).is_none() {
            self.stack[register] = value;
            return None;
        }
        value.release();
        self.loans.pop().map(drop)
    }

    /// `path` starts in the frame at `base`.
    #[inline(always)]
    fn swap_with_place(
        &mut self,
        host: &mut Host,
        code: &Code,
        base: usize,
        path: &Path,
        value: &mut Value,
    ) -> Option<()> {
        #[inline(never)]
        fn search(
            host: &mut Host,
            registers: &mut Window,
            code: &Code,
            path: &Path,
            value: &mut Value,
        ) -> Option<()> {
            places::place(host, registers, &code.constants, path, &path.steps).map(|slot| swap(slot, value))
        }
        let registers = places::window(&mut self.stack, base);
        let mut near = Near { host, own: self.own };
        let swapped = near.place(registers, &code.constants, path).map(|slot| swap(slot, value));
        swapped.or_else(|| search(host, registers, code, path, value))
    }
}

impl<'a> Running<'a> {
    pub(super) fn lent_path(&self, site: usize) -> Option<&'a Path> {
        let (Action::Call { call, .. } | Action::Iterate { call, .. }) = &self.code.sites[site].action else {
            return None;
        };
        call.receiver.as_ref()
    }

    /// Whether a path leads to something that is stored, and not made by the way as a property is.
    fn is_stored(&self, path: &Path, anchor: &Anchor) -> bool {
        let shared;
        let (start, steps) = match anchor {
            Anchor::Field(owner, at) => (owner, &path.steps[*at..]),
            Anchor::Register(register) => (&self.machine.stack[*register], &path.steps[..]),
            Anchor::Shared(variable) => {
                shared = variable.borrow();
                (&*shared, &path.steps[..])
            }
            Anchor::Copy(_) | Anchor::Fixed => return false,
        };
        steps.iter().try_fold(start, |value, step| self.existing(value, step)).is_some()
    }

    /// `receiver` is what `path` leads to. Gives what is to go in `register`, which the caller must do at once.
    pub(super) fn lend(
        &mut self,
        path: &Path,
        receiver: Value,
        register: usize,
        borrower: &Borrower,
    ) -> Outcome<Value> {
        let anchor = self.anchor(path);
        let is_unseen = match &anchor {
            Anchor::Field(_, at) => {
                self.host.mode == Mode::Play
                    && matches!(&path.steps[*at].way, Way::Key(key) if !borrower.reach.has(&key.entry.text))
            }
            Anchor::Shared(_) => !borrower.sees_root && !borrower.reach.is_unbounded,
            _ => !borrower.sees_root,
        };
        let depth = match anchor {
            Anchor::Field(_, at) if self.host.mode == Mode::Play => Some(path.steps.len() - at - 1),
            Anchor::Register(root) => path
                .this
                .and_then(|_| self.machine.depth_in_field(root))
                .map(|depth| depth + path.steps.len()),
            _ => None,
        };
        let mut loan = Loan {
            site: self.machine.at,
            register,
            anchor,
            before: None,
            depth,
            lends_items: borrower.lends_items,
            deepest: self.machine.deepest_with(depth),
            is_direct: false,
        };
        if is_unseen && !receiver.is_plain() && self.is_stored(path, &loan.anchor) {
            let mut leave_empty = |_: &mut Self, slot: &mut Value, _| {
                slot.set(Value::Unit);
                Ok(())
            };
            self.edit(
                path,
                &loan.anchor,
                &mut Edit { is_assignment: false, reads: true, change: &mut leave_empty },
            )?;
        } else {
            loan.before = Some(receiver.clone());
        }
        self.machine.loans.push(loan);
        Ok(receiver)
    }

    /// For a closure's own copy of its maker's `this`, which has nowhere to go back to.
    pub(super) fn forbid_change(&mut self, site: usize, register: usize) {
        let before = Some(self.machine.stack[register].clone());
        self.machine.loans.push(Loan {
            site,
            register,
            anchor: Anchor::Fixed,
            before,
            depth: None,
            lends_items: false,
            deepest: self.machine.deepest_with(None),
            is_direct: false,
        });
    }

    /// `==` on values, but counted as work: arrays that share their items can be far larger than memory.
    fn is_same(&self, a: &Value, b: &Value, depth: usize) -> Outcome<bool> {
        let all = |count: usize, pairs: &mut dyn Iterator<Item = (&Value, Option<&Value>)>| {
            self.spend(count / 4 + 1)?;
            for (a, b) in pairs {
                if !b.map_or(Ok(false), |b| self.is_same(a, b, depth + 1))? {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        match (a, b) {
            (Value::Array(a), Value::Array(b)) if Rc::ptr_eq(a, b) => Ok(true),
            (Value::Map(a), Value::Map(b)) if Rc::ptr_eq(a, b) => Ok(true),
            (Value::Array(a), Value::Array(b)) if depth < limits::NESTING && a.0.len() == b.0.len() => {
                all(a.0.len(), &mut a.0.iter().zip(b.0.iter().map(Some)))
            }
            (Value::Map(a), Value::Map(b)) if depth < limits::NESTING && a.len() == b.len() => {
                all(a.len(), &mut a.iter().map(|(key, item)| (item, b.get(key))))
            }
            (Value::Array(_) | Value::Map(_), _) => Ok(false),
            _ => Ok(a == b),
        }
    }

    /// Ends the newest loan. The frame that made it must be the running one.
    pub(super) fn repay(&mut self) -> Outcome {
        let Some(Loan { site, register, anchor, before, .. }) = self.machine.loans.pop() else {
            return Ok(());
        };
        let mut value = take(&mut self.machine.stack[register]);
        let position = self.code.sites[site].position;
        let path = match (&anchor, self.lent_path(site)) {
            (Anchor::Copy(_), _) => return Ok(()),
            _ if let Some(before) = &before
                && self.is_same(before, &value, 0)? =>
            {
                return Ok(());
            }
            (Anchor::Fixed, _) | (_, None) => return Err(raise_at(changed_copy(), position)),
            (_, Some(path)) => path,
        };
        let mut put_back = |running: &mut Self, slot: &mut Value, _: Spot| match &before {
            Some(before) if !running.is_same(before, slot, 0)? => Err(raise_at(changed_twice(), position)),
            _ => {
                slot.set(take(&mut value));
                Ok(())
            }
        };
        let outcome =
            self.edit(path, &anchor, &mut Edit { is_assignment: false, reads: true, change: &mut put_back });
        match outcome {
            Err(error) if matches!(*error, rhai::EvalAltResult::ErrorArrayBounds(..)) => {
                Err(raise_at(changed_twice(), position))
            }
            other => other,
        }
    }

    /// A name that is worked out as a script runs is the one way to a field that `Reach` does not see.
    pub(super) fn check_not_lent(&self, owner: &Value, name: Symbol) -> Result<()> {
        let is_lent = |loan: &Loan| match (&loan.anchor, self.lent_path(loan.site)) {
            (Anchor::Field(lender, at), Some(path)) if loan.before.is_none() && lender == owner => {
                matches!(&path.steps[*at].way, Way::Key(key) if key.name == name)
            }
            _ => false,
        };
        if !self.machine.loans.iter().any(is_lent) {
            return Ok(());
        }
        let name = self.game.catalogue.symbols.name(name);
        Err(Fault::new(format!("a method is changing `{name}`, so it cannot be looked up by a string"))
            .help(format!("write .{name}")))
    }
}
