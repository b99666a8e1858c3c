//! The quick form of each action. An op takes the types that games mostly have, with its numbers and
//! its caches built in. For any other it changes nothing, and the action is done in full.

use std::rc::Rc;

use super::{
    Access, Action, Call, Callee, Cases, Code, Core, Key, Path, Register, Signature, Site, Source, Step,
    Target, Way,
};
use crate::script::standard::{Builtin, MATHS, Operator, compare_exactly};
use crate::value::Value;
use crate::world::Property;

/// `cost` is what a jump backwards pays for the actions that it goes round, and 0 for one forwards.
/// Those named for a type have a constant of that type as `b`, and still take any number as `a`.
#[rustfmt::skip]
#[repr(u8)]
pub enum Op {
    Copy { to: Register, from: Source },
    /// Leaves `from` empty.
    Take { to: Register, from: Register },
    Int { to: Register, value: i64 },
    Float { to: Register, value: f64 },

    Add { to: Register, a: Register, b: Register },
    Subtract { to: Register, a: Register, b: Register },
    Multiply { to: Register, a: Register, b: Register },
    Divide { to: Register, a: Register, b: Register },
    Remainder { to: Register, a: Register, b: Register },
    AddInt { to: Register, a: Register, b: i64 },
    MultiplyInt { to: Register, a: Register, b: i64 },
    DivideInt { to: Register, a: Register, b: i64 },
    RemainderInt { to: Register, a: Register, b: i64 },
    AndInt { to: Register, a: Register, b: i64 },
    AddFloat { to: Register, a: Register, b: f64 },
    MultiplyFloat { to: Register, a: Register, b: f64 },
    DivideFloat { to: Register, a: Register, b: f64 },
    Binary { to: Register, operator: Operator, a: Source, b: Source },
    /// One whose answer is kept.
    Comparison { to: Register, operator: Operator, a: Source, b: Source },
    Negate { to: Register, from: Register },
    Not { to: Register, from: Register },
    Abs { to: Register, from: Register },
    ToInt { to: Register, from: Register },
    ToFloat { to: Register, from: Register },
    Floor { to: Register, from: Register },
    Root { to: Register, from: Register },
    Maths { to: Register, from: Register, function: fn(f64) -> f64 },
    Extreme { to: Register, is_least: bool, a: Source, b: Source },

    Jump { cost: u8, target: Target },
    If { a: Register, when: bool, cost: u8, target: Target },
    IfUnit { a: Register, when: bool, cost: u8, target: Target },
    IfLess { a: Register, when: bool, cost: u8, target: Target, b: Register },
    IfLessOrEqual { a: Register, when: bool, cost: u8, target: Target, b: Register },
    IfEqual { a: Register, when: bool, cost: u8, target: Target, b: Source },
    IfLessInt { a: Register, when: bool, cost: u8, target: Target, b: i64 },
    IfLessOrEqualInt { a: Register, when: bool, cost: u8, target: Target, b: i64 },
    IfGreaterInt { a: Register, when: bool, cost: u8, target: Target, b: i64 },
    IfGreaterOrEqualInt { a: Register, when: bool, cost: u8, target: Target, b: i64 },
    IfEqualInt { a: Register, when: bool, cost: u8, target: Target, b: i64 },
    IfLessFloat { a: Register, when: bool, cost: u8, target: Target, b: f64 },
    IfLessOrEqualFloat { a: Register, when: bool, cost: u8, target: Target, b: f64 },
    IfGreaterFloat { a: Register, when: bool, cost: u8, target: Target, b: f64 },
    IfGreaterOrEqualFloat { a: Register, when: bool, cost: u8, target: Target, b: f64 },
    Switch { value: Register, cases: Rc<Cases> },

    BeginRange { cursor: Register, is_inclusive: bool, from: Source, to: Source, target: Target },
    NextInRange { cursor: Register, cost: u8, target: Target },
    Begin { state: Register, from: Source, target: Target },
    Next { state: Register, to: Register, cost: u8, target: Target },
    Iterate,
    NextItem { first: Register, cost: u8, target: Target },
    EndIteration { to: Register },

    GetItem { to: Register, index: Register, array: Source },
    GetItemAt { to: Register, array: Register, index: u32 },
    SetItem { array: Register, update: Update, index: Source, from: Source },
    GetKey { to: Register, object: Register, key: Rc<Key> },
    SetKey { object: Register, update: Update, from: Source, key: Rc<Key> },
    /// `object.key[index]`, since most arrays are in a field or a map.
    GetKeyItem { to: Register, object: Register, index: Register, key: Rc<Key> },
    SetKeyItem { object: Register, update: Update, index: Register, from: Source, key: Rc<Key> },
    /// For `x`, `y`, `vx` and `vy`, which an entity holds as plain floats.
    GetMotion { to: Register, object: Register, motion: u8, key: Rc<Key> },
    SetMotion { object: Register, update: Update, motion: u8, from: Source, key: Rc<Key> },
    /// A read whose value is only compared with a number, by the next action. It does both.
    IfKey { to: Register, object: Register, target: Target, test: Box<KeyTest> },
    GetShared { to: Register, variable: Register },
    SetShared { variable: Register, operator: Option<Operator>, from: Source },
    Read { to: Register, path: Rc<Path> },
    Write { update: Update, from: Source, path: Rc<Path> },

    /// There is no quick form.
    Action,
    /// These build their value from what their action lists.
    Array,
    Map,
    Text,
    Closure,

    Length { to: Register, call: Rc<Call> },
    Push { from: Source, call: Rc<Call> },
    Builtin,
    /// One that changes nothing, on a variable.
    Reader { to: Register, receiver: Register, window: Register, count: u8, builtin: &'static Builtin },
    Native { to: Register, window: Register, count: u8, native: u32 },
    NativeMethod { to: Register, native: u32, call: Rc<Call> },
    Call { to: Register, window: Register, this: Register, routine: u32 },
    /// On what a path leads to. `reaches_field` if the routine may touch the field that the path starts with.
    Method { routine: u32, reaches_field: bool },
    CallPointer { to: Register, window: Register, count: u8, pointer: Source },
    CallBack { window: Register },
    Return { from: Source },
}

const _: () = assert!(size_of::<Op>() <= 16);

pub struct KeyTest {
    pub key: Rc<Key>,
    /// Which of `x`, `y`, `vx` and `vy` it is, or else 4.
    pub motion: u8,
    /// Between these, Rhai's tolerance may come into it.
    pub low: f64,
    pub high: f64,
    pub jumps_below: bool,
    pub jumps_above: bool,
}

/// `=`, `+=`, `-=` or `*=`. These are bits, since a `match` on an enum would become a second jump table.
#[derive(Clone, Copy, PartialEq)]
pub struct Update(u8);

impl Update {
    pub const SET: Self = Self(1);

    pub fn of(operator: Option<Operator>) -> Self {
        match operator {
            None => Self::SET,
            Some(Operator::Add) => Self(2),
            Some(Operator::Subtract) => Self(4),
            Some(Operator::Multiply) => Self(8),
            Some(_) => Self(0),
        }
    }

    #[inline(always)]
    fn pick<T>(self, new: T, [add, subtract, multiply]: [fn(T, T) -> Option<T>; 3], old: T) -> Option<T> {
        match self.0 {
            bits if bits & 2 != 0 => add(old, new),
            bits if bits & 1 != 0 => Some(new),
            bits if bits & 4 != 0 => subtract(old, new),
            bits if bits & 8 != 0 => multiply(old, new),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn integers(self, old: i64, number: i64) -> Option<i64> {
        self.pick(number, [i64::checked_add, i64::checked_sub, i64::checked_mul], old)
    }

    #[inline(always)]
    pub fn floats(self, old: f64, number: f64) -> Option<f64> {
        self.pick(number, [|a, b| Some(a + b), |a, b| Some(a - b), |a, b| Some(a * b)], old)
    }
}

pub fn select(code: &Code, natives: &[Signature], at: usize) -> Op {
    Selector { code, natives, at, site: &code.sites[at] }.op().unwrap_or(Op::Action)
}

struct Selector<'a> {
    code: &'a Code,
    natives: &'a [Signature],
    at: usize,
    site: &'a Site,
}

impl Selector<'_> {
    /// What is compiled in line is left out, since much of it may be in branches that are not taken.
    fn cost(&self, target: Target) -> u8 {
        let depth =
            |site: &Site| std::iter::successors(site.inlined.as_ref(), |call| call.outer.as_ref()).count();
        let round = self.code.sites.get(target as usize..=self.at).unwrap_or_default();
        let paid = round.iter().filter(|site| depth(site) <= depth(self.site) && !site.is_trace_point());
        paid.take(u8::MAX.into()).count() as u8
    }

    fn op(&self) -> Option<Op> {
        Some(match self.site.action {
            Action::Move { to, from } => match (self.code.constant(from), from.register()) {
                (Some(&Value::Int(value)), _) => Op::Int { to, value },
                (Some(&Value::Float(value)), _) => Op::Float { to, value },
                (_, Some(from)) if self.site.movable.has(from) => Op::Take { to, from },
                _ => Op::Copy { to, from },
            },
            Action::Unary { to, sign: "-", from } => Op::Negate { to, from: from.register()? },
            Action::Unary { to, sign: "!", from } => Op::Not { to, from: from.register()? },
            Action::Binary { to, operator, a, b } if operator.compares() => {
                Op::Comparison { to, operator, a, b }
            }
            Action::Binary { to, operator, a, b } => self.arithmetic(to, operator, a, b),
            Action::Array { .. } => Op::Array,
            Action::Map { .. } => Op::Map,
            Action::Text { .. } => Op::Text,
            Action::Closure { .. } | Action::Share { .. } => Op::Closure,
            Action::Read { to, ref path } => self.read(to, path)?,
            Action::Write { ref path, operator, from } => self.write(path, operator, from)?,

            Action::Jump { target } => Op::Jump { cost: self.cost(target), target },
            Action::Test { value, when, target, .. } => {
                Op::If { a: value.register()?, when, cost: self.cost(target), target }
            }
            Action::IfUnit { value, when, target } => {
                Op::IfUnit { a: value.register()?, when, cost: self.cost(target), target }
            }
            Action::Compare { operator, a, b, when, target } => match a.register() {
                Some(a) => self.comparison(operator, a, b, when, target)?,
                None => self.comparison(operator.mirrored(), b.register()?, a, when, target)?,
            },
            Action::Switch { value, ref cases } => {
                Op::Switch { value: value.register()?, cases: cases.clone() }
            }
            Action::BeginRange { cursor, operator, from, to, target } => Op::BeginRange {
                cursor,
                is_inclusive: operator == Operator::InclusiveRange,
                from,
                to,
                target,
            },
            Action::NextInRange { cursor, target } => {
                Op::NextInRange { cursor, cost: self.cost(target), target }
            }
            Action::Begin { state, ref sources, target } if let [from] = sources[..] => {
                Op::Begin { state, from, target }
            }
            Action::Next { state, to, target } => Op::Next { state, to, cost: self.cost(target), target },
            Action::NextItem { ref call, target } => {
                Op::NextItem { first: call.window - 1, cost: self.cost(target).max(4), target }
            }
            Action::Iterate { inline: Some(_), .. } => Op::Iterate,
            Action::EndIteration { to, .. } => Op::EndIteration { to },
            Action::CallBack { ref call } => Op::CallBack { window: call.window + 1 },
            Action::Call { to, ref call } if call.typed.is_empty() => self.call(to, call)?,
            Action::Return { from } => Op::Return { from },
            _ => return None,
        })
    }

    fn arithmetic(&self, to: Register, operator: Operator, a: Source, b: Source) -> Op {
        use Operator::*;
        let commutes = matches!(operator, Add | Multiply | And);
        let (variable, other) = if commutes && a.register().is_none() { (b, a) } else { (a, b) };
        let general = Op::Binary { to, operator, a, b };
        let Some(a) = variable.register() else { return general };
        match (operator, other.register(), self.code.constant(other)) {
            (Add, Some(b), _) => Op::Add { to, a, b },
            (Subtract, Some(b), _) => Op::Subtract { to, a, b },
            (Multiply, Some(b), _) => Op::Multiply { to, a, b },
            (Divide, Some(b), _) => Op::Divide { to, a, b },
            (Remainder, Some(b), _) => Op::Remainder { to, a, b },
            (Add, _, Some(&Value::Int(b))) => Op::AddInt { to, a, b },
            // Adding 0 would lose the sign of -0.0.
            (Subtract, _, Some(&Value::Int(b @ 1..))) => Op::AddInt { to, a, b: -b },
            (Multiply, _, Some(&Value::Int(b))) => Op::MultiplyInt { to, a, b },
            (Divide, _, Some(&Value::Int(b @ 1..))) => Op::DivideInt { to, a, b },
            (Remainder, _, Some(&Value::Int(b @ 1..))) => Op::RemainderInt { to, a, b },
            (And, _, Some(&Value::Int(b))) => Op::AndInt { to, a, b },
            (Add, _, Some(&Value::Float(b))) => Op::AddFloat { to, a, b },
            (Subtract, _, Some(&Value::Float(b))) => Op::AddFloat { to, a, b: -b },
            (Multiply, _, Some(&Value::Float(b))) => Op::MultiplyFloat { to, a, b },
            (Divide, _, Some(&Value::Float(b))) => Op::DivideFloat { to, a, b },
            _ => general,
        }
    }

    fn comparison(
        &self,
        operator: Operator,
        a: Register,
        other: Source,
        when: bool,
        target: Target,
    ) -> Option<Op> {
        use Operator::*;
        let cost = self.cost(target);
        let when_equal = when == (operator == Equal);
        Some(match (operator, other.register(), self.code.constant(other)) {
            (Equal | Unequal, _, Some(&Value::Int(b))) => {
                Op::IfEqualInt { a, when: when_equal, cost, target, b }
            }
            (Equal | Unequal, _, Some(Value::Unit)) => Op::IfUnit { a, when: when_equal, cost, target },
            (Equal | Unequal, ..) => Op::IfEqual { a, when: when_equal, cost, target, b: other },
            (Less, Some(b), _) => Op::IfLess { a, when, cost, target, b },
            (Greater, Some(b), _) => Op::IfLess { a: b, when, cost, target, b: a },
            (LessOrEqual, Some(b), _) => Op::IfLessOrEqual { a, when, cost, target, b },
            (GreaterOrEqual, Some(b), _) => Op::IfLessOrEqual { a: b, when, cost, target, b: a },
            (Less, _, Some(&Value::Int(b))) => Op::IfLessInt { a, when, cost, target, b },
            (LessOrEqual, _, Some(&Value::Int(b))) => Op::IfLessOrEqualInt { a, when, cost, target, b },
            (Greater, _, Some(&Value::Int(b))) => Op::IfGreaterInt { a, when, cost, target, b },
            (GreaterOrEqual, _, Some(&Value::Int(b))) => Op::IfGreaterOrEqualInt { a, when, cost, target, b },
            (Less, _, Some(&Value::Float(b))) => Op::IfLessFloat { a, when, cost, target, b },
            (LessOrEqual, _, Some(&Value::Float(b))) => Op::IfLessOrEqualFloat { a, when, cost, target, b },
            (Greater, _, Some(&Value::Float(b))) => Op::IfGreaterFloat { a, when, cost, target, b },
            (GreaterOrEqual, _, Some(&Value::Float(b))) => {
                Op::IfGreaterOrEqualFloat { a, when, cost, target, b }
            }
            _ => return None,
        })
    }

    fn key_test(&self, to: Register, object: Register, key: &Rc<Key>) -> Option<Op> {
        let next = self.code.sites.get(self.at + 1).filter(|next| next.movable.has(to))?;
        let Action::Compare { operator, a, b, when, target } = next.action else { return None };
        let (operator, bound) = if a == to.into() { (operator, b) } else { (operator.mirrored(), a) };
        let bound = self.code.constant(bound)?.as_float().filter(|bound| bound.is_finite())?;
        let margin = (bound.abs() + 1.0) * 1e-12;
        let test = KeyTest {
            key: key.clone(),
            motion: if is_motion(key) { key.name.index() as u8 } else { 4 },
            low: bound - margin,
            high: bound + margin,
            jumps_below: compare_exactly(operator, &0, &1) == when,
            jumps_above: compare_exactly(operator, &1, &0) == when,
        };
        // A jump backwards must pay, which the comparison's own op does.
        (target as usize > self.at).then(|| Op::IfKey { to, object, target, test: Box::new(test) })
    }

    fn read(&self, to: Register, path: &Rc<Path>) -> Option<Op> {
        let general = Op::Read { to, path: path.clone() };
        Some(match (&path.steps[..], path.root.register()) {
            ([], Some(variable)) if path.access == Access::Shared => Op::GetShared { to, variable },
            _ if path.access == Access::Shared => general,
            (steps, Some(object)) if let Some((key, index)) = key_and_index(steps) => {
                Op::GetKeyItem { to, object, index, key }
            }
            ([step], root) => match (&step.way, root) {
                (Way::Key(key), Some(object)) if let Some(test) = self.key_test(to, object, key) => test,
                (Way::Key(key), Some(object)) if is_motion(key) => {
                    Op::GetMotion { to, object, motion: key.name.index() as u8, key: key.clone() }
                }
                (Way::Key(key), Some(object)) => Op::GetKey { to, object, key: key.clone() },
                (Way::Index(index), _) if let Some(index) = index.register() => {
                    Op::GetItem { to, index, array: path.root }
                }
                (Way::Index(index), Some(array))
                    if let Some(&Value::Int(index @ 0..1_000_000)) = self.code.constant(*index) =>
                {
                    Op::GetItemAt { to, array, index: index as u32 }
                }
                _ => general,
            },
            _ => general,
        })
    }

    fn write(&self, path: &Rc<Path>, operator: Option<Operator>, from: Source) -> Option<Op> {
        let update = Update::of(operator);
        let general = Op::Write { update, from, path: path.clone() };
        Some(match (&path.steps[..], path.root.register(), path.access) {
            ([], Some(variable), Access::Shared) => Op::SetShared { variable, operator, from },
            // On numbers and vectors, which are all that these ops take, `a += b` is `a = a + b`.
            ([], Some(to), Access::Variable) => self.arithmetic(to, operator?, to.into(), from),
            ([], ..) => return None,
            (steps, Some(object), Access::Variable) if let Some((key, index)) = key_and_index(steps) => {
                Op::SetKeyItem { object, update, index, from, key }
            }
            ([step], Some(object), Access::Variable) => match &step.way {
                Way::Key(key) if is_motion(key) => {
                    Op::SetMotion { object, update, motion: key.name.index() as u8, from, key: key.clone() }
                }
                Way::Key(key) => Op::SetKey { object, update, from, key: key.clone() },
                &Way::Index(index) => Op::SetItem { array: object, update, index, from },
            },
            _ => general,
        })
    }

    fn call(&self, to: Register, call: &Rc<Call>) -> Option<Op> {
        let window = call.window;
        let count = call.arguments.len() as u8;
        let path = call.receiver.as_ref();
        let alone =
            path.filter(|path| path.steps.is_empty() && path.access != Access::Shared).map(|path| path.root);
        Some(match call.callee {
            Callee::Routine(routine) if alone.is_none() => {
                let reach = &self.code.routines[routine as usize].reach;
                let first = path.and_then(|path| path.steps.first()).map(|step| &step.way);
                let reaches_field = matches!(first, Some(Way::Key(key)) if reach.has(&key.entry.text));
                Op::Method { routine, reaches_field }
            }
            Callee::Routine(routine) => Op::Call { to, window, this: alone?.register()?, routine },
            Callee::Native(native) if self.natives[native as usize].is_far_reaching => return None,
            Callee::Native(native) if path.is_some() => Op::NativeMethod { to, native, call: call.clone() },
            Callee::Native(native) => Op::Native { to, window, count, native },
            Callee::Core(Core::Call) => Op::CallPointer {
                to,
                window,
                count,
                pointer: path.filter(|path| path.steps.is_empty())?.root,
            },
            Callee::Builtin(builtin) => self.builtin(to, builtin, call, alone)?,
            Callee::Core(_) | Callee::Unknown => return None,
        })
    }

    fn builtin(
        &self,
        to: Register,
        builtin: &'static Builtin,
        call: &Rc<Call>,
        alone: Option<Source>,
    ) -> Option<Op> {
        let name = &*call.name;
        let maths = MATHS.iter().find(|(known, _)| *known == name).map(|&(_, function)| function);
        Some(match (name, &call.arguments[..], alone.and_then(Source::register)) {
            ("abs", [], Some(from)) => Op::Abs { to, from },
            ("to_int", [], Some(from)) => Op::ToInt { to, from },
            ("to_float", [], Some(from)) => Op::ToFloat { to, from },
            ("sqrt", [], Some(from)) => Op::Root { to, from },
            ("floor", [], Some(from)) => Op::Floor { to, from },
            (_, [], Some(from)) if let Some(function) = maths => Op::Maths { to, from, function },
            ("min" | "max", &[b], _) => Op::Extreme { to, is_least: name == "min", a: alone?, b },
            ("len", [], _) => Op::Length { to, call: call.clone() },
            ("push", &[from], _) if !self.site.is_result_used => Op::Push { from, call: call.clone() },
            (_, given, Some(receiver))
                if !(builtin.may_change() || (call.may_be_own && builtin.takes_maps()))
                    && is_in_window(call) =>
            {
                Op::Reader { to, receiver, window: call.window, count: given.len() as u8, builtin }
            }
            _ => Op::Builtin,
        })
    }
}

fn key_and_index(steps: &[Step]) -> Option<(Rc<Key>, Register)> {
    let [Step { way: Way::Key(key), .. }, Step { way: Way::Index(index), .. }] = steps else { return None };
    Some((key.clone(), index.register()?))
}

fn is_in_window(call: &Call) -> bool {
    call.arguments
        .iter()
        .zip(call.window..)
        .all(|(argument, before)| argument.register() == before.checked_add(1))
}

fn is_motion(key: &Key) -> bool {
    matches!(key.name.property(), Some(Property::X | Property::Y | Property::Vx | Property::Vy))
}
