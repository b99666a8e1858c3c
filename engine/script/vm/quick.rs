//! The main loop. It keeps to cases that need no call, so that its own state stays in machine registers.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::operators::{Operator, compare_numbers, float_arithmetic, integer_arithmetic, is_less};
use super::{Intrinsic, Running, as_float, fetch, paths};
use crate::fault::Result;
use crate::limits;
use crate::math::Vec2;
use crate::script::compile::code::{Branch, Frame, Motion, Op, Register, THIS, Three, is_temporary};
use crate::script::{Host, Mode};
use crate::world::{Entity, List, Value};

#[inline(always)]
fn axis_of(vector: &mut Vec2, motion: Motion) -> &mut f64 {
    if motion as u8 & 1 == 0 { &mut vector.x } else { &mut vector.y }
}

#[inline(always)]
fn motion_of(entity: &mut Entity, motion: Motion) -> &mut f64 {
    axis_of(if motion as u8 & 2 == 0 { &mut entity.position } else { &mut entity.velocity }, motion)
}

/// Writes over a value that owns no memory.
#[inline(always)]
fn overwrite(slot: &mut Value, value: Value) {
    std::mem::forget(std::mem::replace(slot, value));
}

/// Pushes a number onto an array that is not shared and has room for it.
#[inline(always)]
fn push_number(frame: &mut Frame, array: Register, item: Register) -> bool {
    let Ok([Value::Array(list), item]) = frame.get_disjoint_mut([array.into(), usize::from(item)]) else {
        return false;
    };
    let Some(List(items)) = Rc::get_mut(list) else { return false };
    match *item {
        _ if items.len() >= items.capacity().min(limits::VALUE_ITEMS) => return false,
        Value::Int(number) => items.push(Value::Int(number)),
        Value::Float(number) => items.push(Value::Float(number)),
        _ => return false,
    }
    true
}

impl Running<'_> {
    /// Returns the register that holds the result.
    #[inline(never)]
    pub(super) fn execute(&self, host: &mut Host, frame: &mut Frame) -> Result<Register> {
        let ops = &self.code.ops[..];
        // An entity keeps its place in the list until the step ends.
        let own = match frame[0] {
            Value::Entity(id)
                if (*host.world.entities).get(host.last_hooked).is_some_and(|entity| entity.id == id) =>
            {
                host.last_hooked
            }
            Value::Entity(id) => host.world.entities.index_of(id).unwrap_or(usize::MAX),
            _ => usize::MAX,
        };
        let mut at = 0;

        // Each of these goes on to another operation if it can, and otherwise falls out of the `match`.
        macro_rules! register {
            ($register:expr) => {
                frame[usize::from($register)]
            };
        }
        macro_rules! go_on {
            () => {{
                at += 1;
                continue;
            }};
        }
        // For a plain value made from plain operands, so that clearing `$to` and trying again is harmless.
        macro_rules! give {
            ($to:expr, $value:expr) => {
                give!($to, $value, go_on)
            };
            ($to:expr, $value:expr, $then:ident) => {{
                let value = ManuallyDrop::new($value);
                if !register!($to).is_plain() {
                    register!($to).set(Value::Unit);
                    continue;
                }
                overwrite(&mut register!($to), ManuallyDrop::into_inner(value));
                $then!()
            }};
        }
        macro_rules! give_copy {
            ($to:expr, $source:expr) => {
                match *$source {
                    Value::Int(number) if register!($to).is_plain() => {
                        give!($to, Value::Int(number), go_on_from_read)
                    }
                    Value::Float(number) if register!($to).is_plain() => {
                        give!($to, Value::Float(number), go_on_from_read)
                    }
                    ref other => {
                        let value = other.clone();
                        register!($to).set(value);
                        go_on!()
                    }
                }
            };
        }
        macro_rules! entity {
            ($object:expr) => {
                match register!($object) {
                    _ if $object == THIS => (*host.world.entities).get_mut(own),
                    Value::Entity(id) => host.world.entities.get_mut(id),
                    _ => None,
                }
            };
        }
        macro_rules! fields {
            ($object:expr) => {
                match entity!($object) {
                    Some(entity) => Some(&mut entity.fields),
                    None => matches!(register!($object), Value::Game).then_some(&mut host.world.game),
                }
            };
        }
        macro_rules! arithmetic {
            ($operator:expr, $registers:expr) => {{
                let Three { to, a, b } = $registers;
                match (&register!(a), &register!(b)) {
                    (&Value::Int(a), &Value::Int(b)) => {
                        if let Some(result) = integer_arithmetic($operator, a, b) {
                            give!(to, Value::Int(result), go_on_from_integer)
                        }
                    }
                    (a, b) => {
                        if let Some((a, b)) = as_float(a).zip(as_float(b))
                            && let Some(result) = float_arithmetic($operator, a, b)
                        {
                            give!(to, Value::Float(result))
                        }
                    }
                }
            }};
        }
        macro_rules! go_round {
            ($target:expr) => {{
                self.game.meter.spend(at + 1 - $target as usize).map_err(|fault| self.blame(at, fault))?;
                at = $target as usize;
                continue;
            }};
        }
        macro_rules! jump {
            ($branch:expr, $outcome:expr) => {{
                if ($outcome) != $branch.when {
                    go_on!()
                }
                if $branch.target as usize <= at {
                    go_round!($branch.target)
                }
                at = $branch.target as usize;
                continue;
            }};
        }
        macro_rules! comparison {
            ($operator:expr, $branch:expr) => {
                if let Some(outcome) =
                    compare_numbers($operator, &register!($branch.a), &register!($branch.b))
                {
                    jump!($branch, outcome)
                }
            };
        }
        macro_rules! get_item {
            ($to:expr, $array:expr, $index:expr) => {
                if let (Value::Array(list), &Value::Int(index)) = (&register!($array), &register!($index))
                    && let Some(item) = usize::try_from(index).ok().and_then(|index| list.0.get(index))
                {
                    give_copy!($to, item)
                }
            };
        }
        // A look for the likeliest next operation costs less than a turn through the jump table.
        macro_rules! go_on_from_read {
            () => {{
                at += 1;
                if let Op::IfLess(branch) = ops[at] {
                    comparison!(Operator::Less, branch)
                }
                continue;
            }};
        }
        macro_rules! go_on_from_integer {
            () => {{
                at += 1;
                if let Op::GetItem { to, array, index } = ops[at] {
                    get_item!(to, array, index)
                } else if let Op::IfLessOrEqual(branch) = ops[at] {
                    comparison!(Operator::LessOrEqual, branch)
                }
                continue;
            }};
        }
        macro_rules! set_motion {
            ($object:expr, $motion:expr, $from:expr, $combine:expr) => {
                if let (Mode::Play, Some(number)) = (host.mode, as_float(&register!($from)))
                    && let Some(entity) = entity!($object)
                {
                    let slot = motion_of(entity, $motion);
                    let new: f64 = $combine(*slot, number);
                    if new.is_finite() {
                        *slot = new;
                        go_on!()
                    }
                }
            };
        }

        loop {
            match ops[at] {
                Op::Move { to, from } => {
                    if let Value::Int(number) = register!(from) {
                        give!(to, Value::Int(number))
                    } else if let Value::Entity(id) = register!(from) {
                        give!(to, Value::Entity(id))
                    } else if let Value::Float(number) = register!(from) {
                        give!(to, Value::Float(number))
                    }
                    let value = fetch(frame, from);
                    register!(to).set(value);
                    go_on!()
                }
                Op::Add(registers) => arithmetic!(Operator::Add, registers),
                Op::Subtract(registers) => arithmetic!(Operator::Subtract, registers),
                Op::Multiply(registers) => arithmetic!(Operator::Multiply, registers),
                Op::Divide(registers) => arithmetic!(Operator::Divide, registers),
                Op::Remainder(registers) => arithmetic!(Operator::Remainder, registers),
                Op::Negate { to, from } => match register!(from) {
                    Value::Float(number) => give!(to, Value::Float(-number)),
                    Value::Int(number) if number != i64::MIN => give!(to, Value::Int(-number)),
                    Value::Vec2(vector) => give!(to, Value::Vec2(-vector)),
                    _ => {}
                },
                Op::Not { to, from } if let Value::Bool(flag) = register!(from) => {
                    give!(to, Value::Bool(!flag))
                }
                Op::Jump { target } => {
                    at = target as usize;
                    continue;
                }
                Op::Repeat { target } => go_round!(target),
                Op::If(branch) if let Value::Bool(flag) = register!(branch.a) => jump!(branch, flag),
                Op::IfLess(branch) => comparison!(Operator::Less, branch),
                Op::IfLessOrEqual(branch) => comparison!(Operator::LessOrEqual, branch),
                Op::IfEqual(branch) => comparison!(Operator::Equal, branch),
                Op::IfUnequal(branch) => comparison!(Operator::Unequal, branch),
                Op::IfSame(mut branch) => {
                    // The cases of a `switch` come one after another.
                    let is_same = loop {
                        let is_same = match (&register!(branch.a), &register!(branch.b)) {
                            (Value::Int(a), Value::Int(b)) => a == b,
                            (Value::Str(a), Value::Str(b)) => a == b,
                            (a, b) => a == b,
                        };
                        match ops[at + 1] {
                            Op::IfSame(next) if is_same != branch.when => (at, branch) = (at + 1, next),
                            _ => break is_same,
                        }
                    };
                    jump!(branch, is_same)
                }
                Op::Next { state, to, target } => {
                    let following = match [0, 1, 2].map(|offset| &register!(state.wrapping_add(offset))) {
                        [&Value::Int(cursor), &Value::Int(end), &Value::Int(step)]
                            if (step > 0 && cursor < end) || (step < 0 && cursor > end) =>
                        {
                            register!(to).set(Value::Int(cursor));
                            Some(cursor.wrapping_add(step))
                        }
                        [&Value::Int(cursor), Value::Array(list), _]
                            if let Some(item) = list.0.get(cursor as usize) =>
                        {
                            let item = item.clone();
                            register!(to).set(item);
                            Some(cursor + 1)
                        }
                        [_, Value::Foreign(_), _] => None,
                        _ => go_on!(),
                    };
                    if let Some(following) = following {
                        overwrite(&mut register!(state), Value::Int(following));
                        go_round!(target)
                    }
                }
                Op::Return { from } => return Ok(from),
                Op::Abs { to, from } => match register!(from) {
                    Value::Float(number) => give!(to, Value::Float(number.abs())),
                    Value::Int(number) if number != i64::MIN => give!(to, Value::Int(number.abs())),
                    _ => {}
                },
                Op::GetMotion { to, object, motion } => match (entity!(object), &mut register!(object)) {
                    (Some(entity), _) => {
                        let value = *motion_of(entity, motion);
                        // Most positions are read only to be compared, and then need not be stored.
                        if let Op::IfLess(branch @ Branch { a, b, .. }) = ops[at + 1]
                            && is_temporary(to)
                            && (a == to || b == to)
                            && let Some(other) = as_float(&register!(a ^ b ^ to))
                        {
                            at += 1;
                            jump!(branch, if a == to { is_less(value, other) } else { is_less(other, value) })
                        }
                        give!(to, Value::Float(value))
                    }
                    (_, Value::Vec2(vector)) if (motion as u8) < 2 => {
                        give!(to, Value::Float(*axis_of(vector, motion)))
                    }
                    _ => {}
                },
                Op::Call { to, first, function } if !matches!(register!(first), Value::Map(_)) => {
                    self.call_function(host, frame, [to, first], function)
                        .map_err(|fault| self.blame(at, fault))?;
                    go_on!()
                }
                Op::SetMotion { object, motion, from } => set_motion!(object, motion, from, |_, new| new),
                Op::AddToMotion { object, motion, from } => {
                    set_motion!(object, motion, from, |old, more| old + more)
                }
                Op::SubtractFromMotion { object, motion, from } => {
                    set_motion!(object, motion, from, |old, less| old - less)
                }
                Op::GetField { to, object, name, ref guess } => {
                    if let Some(value) = fields!(object).and_then(|fields| fields.find(name, guess)) {
                        give_copy!(to, value)
                    }
                }
                Op::SetField { object, operator, from, name, ref guess } if host.mode == Mode::Play => {
                    if let Some(slot) = fields!(object).and_then(|fields| fields.find_mut(name, guess))
                        && paths::assign_alike(slot, operator, &register!(from))
                    {
                        go_on!()
                    }
                }
                Op::GetItem { to, array, index } => get_item!(to, array, index),
                Op::SetItem { array, index, from } => {
                    if let Value::Int(index) = register!(index)
                        && let Ok([Value::Array(list), value]) =
                            frame.get_disjoint_mut([array.into(), usize::from(from)])
                        && let Some(slot) =
                            Rc::get_mut(list).and_then(|list| list.0.get_mut(usize::try_from(index).ok()?))
                        && paths::assign_alike(slot, None, value)
                    {
                        go_on!()
                    }
                }
                Op::Method { to, intrinsic: Intrinsic::Push, arguments: [item, _] } => {
                    let path = &self.code.sites[at].path;
                    if path.steps.is_empty()
                        && path.is_writable
                        && !is_temporary(path.root)
                        && push_number(frame, path.root, item)
                    {
                        register!(to).set(Value::Unit);
                        go_on!()
                    }
                }
                _ => {}
            }
            at = self.general(host, frame, at)?;
        }
    }
}
