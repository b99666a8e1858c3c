//! The main loop. Each arm does the usual case of its op in line, or by one call, and goes on to another op.
//! Otherwise it falls out of the `match`, for a second try by `medium`.

use std::mem::{ManuallyDrop, take};

use super::near::{
    Near, axis_of, is_fit, item, item_mut, motion_mut, motion_of, note_motion, own_entry, own_items,
};
use super::places::{self, source};
use super::simple::{Simple, assign, by_constant, on_floats, on_vectors};
use super::{CallKind, Machine, Turns, building, iterations, medium, sequences};
use crate::fault::Fault;
use crate::limits;
use crate::math::floor;
use crate::script::code::{Code, Op, Source, Target, Update};
use crate::script::run::{Game, Host};
use crate::script::standard::{self, Operator, compare_exactly, compare_floats, integer_arithmetic};
use crate::value::Value;

pub enum Stop {
    /// The first routine has ended, with its result there.
    Returned(Source),
    /// The op in hand is to be done in full.
    Action,
    /// The meter must be looked at before this jump.
    OutOfFuel(Target),
    Failed(Fault),
}

/// Runs until the first routine has ended, and each of `turns` after it.
#[inline(never)]
pub fn run(machine: &mut Machine, host: &mut Host, game: &Game, code: &Code, turns: &mut Turns) -> Stop {
    let constants = &code.constants[..];
    let meter = &*game.meter;
    let mut near = Near { host, own: machine.own };
    let mut registers = places::window(&mut machine.stack, machine.base);
    let mut ops = code.ops[machine.at..].iter();

    let stop = 'next: loop {
        macro_rules! register {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        macro_rules! source {
            ($source:expr) => {
                source(registers, constants, $source)
            };
        }
        // The op in hand.
        macro_rules! at {
            () => {
                code.ops.len() - ops.len() - 1
            };
        }
        macro_rules! stop {
            ($stop:expr) => {{
                break 'next $stop;
            }};
        }
        macro_rules! go_on_if {
            ($attempt:expr) => {
                if $attempt.is_some() {
                    continue 'next;
                }
            };
        }
        macro_rules! again_if {
            ($attempt:expr) => {
                if $attempt.is_some() {
                    jump!(at!())
                }
            };
        }
        // For what moves to another frame.
        macro_rules! resume {
            () => {{
                registers = places::window(&mut machine.stack, machine.base);
                jump!(machine.at)
            }};
            ($attempt:expr) => {{
                machine.at = at!();
                if $attempt.is_none() {
                    return Stop::Action;
                }
                resume!()
            }};
        }
        macro_rules! jump {
            ($target:expr) => {{
                ops = code.ops[$target as usize..].iter();
                continue 'next;
            }};
            ($target:expr, $cost:expr) => {{
                if $cost != 0 && meter.runs_out($cost.into()) {
                    std::hint::cold_path();
                    stop!(Stop::OutOfFuel($target))
                }
                jump!($target)
            }};
        }
        macro_rules! branch {
            ($outcome:expr, $when:expr, $target:expr, $cost:expr) => {{
                if $outcome == $when {
                    jump!($target, $cost)
                }
                continue 'next;
            }};
        }

        let Some(op) = ops.next() else { unreachable!("every routine ends in a return") };
        // An arm that has written over something that holds memory leaves by this block.
        'garbage: {
            'missed: {
                macro_rules! give {
            ($to:expr, $variant:ident $(($value:expr))?) => {
                give!($to, $variant $(($value))?, {})
            };
            ($to:expr, $variant:ident $(($value:expr))?, $then:block) => {{
                let value = ManuallyDrop::new(Value::$variant $(($value))?);
                let slot = &mut register!($to);
                if slot.is_plain() {
                    Value::overwrite(slot, ManuallyDrop::into_inner(value));
                    $then
                    continue 'next;
                }
                Value::overwrite(&mut machine.garbage, std::mem::replace(slot, ManuallyDrop::into_inner(value)));
                $then
                break 'garbage;
            }};
        }
                // One that has found a value other than a number leaves by this, for it to be copied.
                let (to, found): (u8, &Value) = 'found: {
                    macro_rules! give_copy {
                        ($to:expr, $found:expr) => {{
                            let found: Option<&Value> = $found;
                            match found {
                                Some(&Value::Int(number)) => give!($to, Int(number)),
                                Some(&Value::Float(number)) => give!($to, Float(number)),
                                Some(other) => break 'found ($to, other),
                                None => {}
                            }
                        }};
                    }
                    macro_rules! arithmetic {
                        ($operator:expr, $to:expr, $a:expr, $b:expr) => {{
                            let a: &Value = $a;
                            let b: &Value = $b;
                            if let (&Value::Int(a), &Value::Int(b)) = (a, b) {
                                if let Some(result) = integer_arithmetic($operator, a, b) {
                                    give!($to, Int(result))
                                }
                            } else if let Some(a) = a.as_float()
                                && let Some(b) = b.as_float()
                            {
                                if let Some(result) = on_floats($operator, a, b) {
                                    give!($to, Float(result))
                                }
                            } else if let Some(result) = on_vectors($operator, a, b) {
                                give!($to, Vec2(result))
                            }
                        }};
                    }
                    macro_rules! with_float {
                        ($operator:expr, $to:expr, $a:expr, $b:expr) => {
                            if let Some(result) =
                                register!($a).as_float().and_then(|a| on_floats($operator, a, $b))
                            {
                                give!($to, Float(result))
                            } else if let Some(result) =
                                on_vectors($operator, &register!($a), &ManuallyDrop::new(Value::Float($b)))
                            {
                                give!($to, Vec2(result))
                            }
                        };
                    }
                    macro_rules! with_int {
                        ($operator:expr, $to:expr, $a:expr, $b:expr) => {
                            if let Value::Int(a) = register!($a) {
                                if let Some(result) = by_constant($operator, a, $b) {
                                    give!($to, Int(result))
                                }
                            } else {
                                with_float!($operator, $to, $a, $b as f64)
                            }
                        };
                    }
                    macro_rules! compare {
                ($operator:expr, $a:expr, $b:expr, $($branch:expr),*) => {
                    if let (&Value::Int(a), &Value::Int(b)) = (&register!($a), &register!($b)) {
                        branch!(compare_exactly($operator, &a, &b), $($branch),*)
                    } else if let Some(a) = register!($a).as_float()
                        && let Some(b) = register!($b).as_float()
                    {
                        branch!(compare_floats($operator, a, b), $($branch),*)
                    }
                };
            }
                    macro_rules! compare_with_int {
                ($operator:expr, $a:expr, $b:expr, $($branch:expr),*) => {
                    if let Value::Int(a) = register!($a) {
                        branch!(compare_exactly($operator, &a, &$b), $($branch),*)
                    } else if let Value::Float(a) = register!($a)
                        && ($operator != Operator::Equal || a.is_finite())
                    {
                        branch!(compare_floats($operator, a, $b as f64), $($branch),*)
                    }
                };
            }
                    macro_rules! compare_with_float {
                ($operator:expr, $a:expr, $b:expr, $($branch:expr),*) => {
                    if let Some(a) = register!($a).as_float() {
                        branch!(compare_floats($operator, a, $b), $($branch),*)
                    }
                };
            }
                    // Each type has its own copy of the way to the slot, so that it is told from the others once.
                    macro_rules! by_type {
                ($from:expr, |$value:ident| $then:expr) => {
                    match *source!($from) {
                        Value::Int(number) => by_type!(@ $value, Simple::Int(number), $then),
                        Value::Float(number) => by_type!(@ $value, Simple::Float(number), $then),
                        Value::Bool(flag) => by_type!(@ $value, Simple::Bool(flag), $then),
                        _ => {}
                    }
                };
                (@ $value:ident, $simple:expr, $then:expr) => {{
                    let $value = $simple;
                    if $then {
                        continue 'next;
                    }
                }};
            }
                    // `$then` has a copy of any other value, and does not come back if it finds a place for it.
                    macro_rules! with_copy {
                    ($from:expr, $root:expr, $steps:expr, |$value:ident| $then:block) => {
                        let depth = if $root.is_owner() { Some(0) } else { machine.loans.last().and_then(|loan| loan.deepest) };
                        if is_fit(source!($from), depth.map(|depth| depth + $steps))
                            && let Some(value) = source!($from).copied_without_call()
                        {
                            let mut $value = ManuallyDrop::new(value);
                            $then
                            $value.release();
                        }
                    };
                }
                    macro_rules! write {
                        ($update:expr, $from:expr, $slot:expr) => {
                            by_type!($from, |value| if let Some(slot) = $slot {
                                assign(slot, $update, value)
                            } else {
                                false
                            })
                        };
                        ($update:expr, $from:expr, $slot:expr, $root:expr, $steps:expr) => {{
                            write!($update, $from, $slot);
                            if $update == Update::SET {
                                with_copy!($from, $root, $steps, |value| {
                                    if let Some(slot) = $slot {
                                        if slot.is_plain() {
                                            Value::overwrite(slot, ManuallyDrop::into_inner(value));
                                            continue 'next;
                                        }
                                        Value::overwrite(
                                            &mut machine.garbage,
                                            std::mem::replace(slot, ManuallyDrop::into_inner(value)),
                                        );
                                        break 'garbage;
                                    }
                                });
                            }
                        }};
                    }

                    macro_rules! call_native {
                        ($native:expr, $to:expr, $first:expr, $count:expr) => {{
                            let native = &game.natives[$native as usize];
                            match medium::call_native(near.host, registers, native, $to, $first, $count) {
                                Ok(()) => continue 'next,
                                Err(fault) => stop!(Stop::Failed(fault)),
                            }
                        }};
                    }

                    match *op {
                        Op::Copy { to, from } => give_copy!(to, Some(source!(from))),
                        Op::Take { to, from } => {
                            if matches!(register!(from), Value::Map(_) | Value::Array(_)) {
                                match take(&mut register!(from)) {
                                    Value::Map(dict) => give!(to, Map(dict)),
                                    Value::Array(list) => give!(to, Array(list)),
                                    other => Value::overwrite(&mut register!(from), other),
                                }
                            } else if !matches!(&register!(from), Value::Str(text) if !text.is_short()) {
                                give_copy!(to, Some(&register!(from)))
                            }
                        }
                        Op::Int { to, value } => give!(to, Int(value)),
                        Op::Float { to, value } => give!(to, Float(value)),

                        Op::Add { to, a, b } => arithmetic!(Operator::Add, to, &register!(a), &register!(b)),
                        Op::Subtract { to, a, b } => {
                            arithmetic!(Operator::Subtract, to, &register!(a), &register!(b))
                        }
                        Op::Multiply { to, a, b } => {
                            arithmetic!(Operator::Multiply, to, &register!(a), &register!(b))
                        }
                        Op::Divide { to, a, b } => {
                            arithmetic!(Operator::Divide, to, &register!(a), &register!(b))
                        }
                        Op::Remainder { to, a, b } => {
                            arithmetic!(Operator::Remainder, to, &register!(a), &register!(b))
                        }
                        Op::AddInt { to, a, b } => with_int!(Operator::Add, to, a, b),
                        Op::MultiplyInt { to, a, b } => with_int!(Operator::Multiply, to, a, b),
                        Op::DivideInt { to, a, b } => with_int!(Operator::Divide, to, a, b),
                        Op::RemainderInt { to, a, b } => with_int!(Operator::Remainder, to, a, b),
                        Op::AndInt { to, a, b } => with_int!(Operator::And, to, a, b),
                        Op::AddFloat { to, a, b } => with_float!(Operator::Add, to, a, b),
                        Op::MultiplyFloat { to, a, b } => with_float!(Operator::Multiply, to, a, b),
                        Op::DivideFloat { to, a, b } => with_float!(Operator::Divide, to, a, b),
                        Op::Binary { to, operator, a, b } => {
                            arithmetic!(operator, to, source!(a), source!(b))
                        }
                        Op::Comparison { to, operator, a, b } => {
                            if let (Value::Int(a), Value::Int(b)) = (source!(a), source!(b)) {
                                let answer = compare_exactly(operator, a, b);
                                give!(to, Bool(answer))
                            } else if let Some(answer) =
                                standard::compare(operator, source!(a), source!(b), meter)
                            {
                                give!(to, Bool(answer))
                            }
                        }
                        Op::Negate { to, from } => match register!(from) {
                            Value::Float(number) => give!(to, Float(-number)),
                            Value::Int(number) if number != i64::MIN => give!(to, Int(-number)),
                            _ => {}
                        },
                        Op::Not { to, from } => {
                            if let Value::Bool(flag) = register!(from) {
                                give!(to, Bool(!flag))
                            }
                        }
                        Op::Abs { to, from } => match register!(from) {
                            Value::Float(number) => give!(to, Float(number.abs())),
                            Value::Int(number) if number != i64::MIN => give!(to, Int(number.abs())),
                            _ => {}
                        },
                        Op::ToInt { to, from } => {
                            if let Some(number) = standard::to_int(&register!(from)) {
                                give!(to, Int(number))
                            }
                        }
                        Op::ToFloat { to, from } => {
                            if let Some(number) = register!(from).as_float() {
                                give!(to, Float(number))
                            }
                        }
                        Op::Floor { to, from } => match register!(from) {
                            Value::Float(number) => give!(to, Float(floor(number))),
                            Value::Int(number) => give!(to, Int(number)),
                            _ => {}
                        },
                        Op::Root { to, from } => {
                            if let Some(number) = register!(from).as_float() {
                                give!(to, Float(number.sqrt()))
                            }
                        }
                        Op::Maths { to, from, function } => {
                            if let Some(number) = register!(from).as_float() {
                                give!(to, Float(function(number)))
                            }
                        }
                        Op::Extreme { to, is_least, a, b } => {
                            if let (&Value::Int(a), &Value::Int(b)) = (source!(a), source!(b)) {
                                give!(to, Int(standard::extreme(a, b, is_least)))
                            } else if let Some((a, b)) = source!(a).as_float().zip(source!(b).as_float()) {
                                give!(to, Float(standard::extreme(a, b, is_least)))
                            }
                        }

                        Op::Jump { cost, target } => jump!(target, cost),
                        Op::If { a, when, cost, target } => {
                            if let Value::Bool(flag) = register!(a) {
                                branch!(flag, when, target, cost)
                            }
                        }
                        Op::IfUnit { a, when, cost, target } => {
                            branch!(matches!(register!(a), Value::Unit), when, target, cost)
                        }
                        Op::IfLess { a, b, when, cost, target } => {
                            compare!(Operator::Less, a, b, when, target, cost)
                        }
                        Op::IfLessOrEqual { a, b, when, cost, target } => {
                            compare!(Operator::LessOrEqual, a, b, when, target, cost)
                        }
                        Op::IfEqual { a, b, when, cost, target } => {
                            let is_equal = match (&register!(a), source!(b)) {
                                (Value::Int(a), Value::Int(b)) => Some(a == b),
                                (Value::Str(a), Value::Str(b)) => a.equals_if_short(b),
                                (Value::Char(a), Value::Char(b)) => Some(a == b),
                                (Value::Entity(a), Value::Entity(b)) => Some(a == b),
                                // NaN and infinity can be neither equal nor unequal.
                                (&Value::Float(a), &Value::Float(b)) if (a - b).is_finite() => {
                                    Some(compare_floats(Operator::Equal, a, b))
                                }
                                _ => None,
                            };
                            if let Some(is_equal) = is_equal {
                                branch!(is_equal, when, target, cost)
                            }
                        }
                        Op::IfLessInt { a, b, when, cost, target } => {
                            compare_with_int!(Operator::Less, a, b, when, target, cost)
                        }
                        Op::IfLessOrEqualInt { a, b, when, cost, target } => {
                            compare_with_int!(Operator::LessOrEqual, a, b, when, target, cost)
                        }
                        Op::IfGreaterInt { a, b, when, cost, target } => {
                            compare_with_int!(Operator::Greater, a, b, when, target, cost)
                        }
                        Op::IfGreaterOrEqualInt { a, b, when, cost, target } => {
                            compare_with_int!(Operator::GreaterOrEqual, a, b, when, target, cost)
                        }
                        Op::IfEqualInt { a, b, when, cost, target } => {
                            compare_with_int!(Operator::Equal, a, b, when, target, cost)
                        }
                        Op::IfLessFloat { a, b, when, cost, target } => {
                            compare_with_float!(Operator::Less, a, b, when, target, cost)
                        }
                        Op::IfLessOrEqualFloat { a, b, when, cost, target } => {
                            compare_with_float!(Operator::LessOrEqual, a, b, when, target, cost)
                        }
                        Op::IfGreaterFloat { a, b, when, cost, target } => {
                            compare_with_float!(Operator::Greater, a, b, when, target, cost)
                        }
                        Op::IfGreaterOrEqualFloat { a, b, when, cost, target } => {
                            compare_with_float!(Operator::GreaterOrEqual, a, b, when, target, cost)
                        }
                        Op::Switch { value, ref cases } => {
                            if let Some(target) = cases.likely_target(&register!(value)) {
                                jump!(target)
                            }
                        }

                        Op::BeginRange { cursor, is_inclusive, from, to, target } => {
                            if let (&Value::Int(first), &Value::Int(end)) = (source!(from), source!(to)) {
                                if first > end || (first == end && !is_inclusive) {
                                    jump!(target)
                                }
                                if register!(cursor.wrapping_add(1)).is_plain() {
                                    Value::overwrite(
                                        &mut register!(cursor.wrapping_add(1)),
                                        Value::Int(end - i64::from(!is_inclusive)),
                                    );
                                    give!(cursor, Int(first))
                                }
                            }
                        }
                        Op::NextInRange { cursor, cost, target } => {
                            if let Value::Int(last) = register!(cursor.wrapping_add(1))
                                && let Value::Int(number) = &mut register!(cursor)
                                && *number < last
                            {
                                *number += 1;
                                jump!(target, cost)
                            }
                            continue 'next;
                        }
                        Op::Begin { state, from, target } => {
                            if sequences::begin(registers, constants, state, from).is_some() {
                                jump!(target)
                            }
                        }
                        Op::NextItem { first, cost, target } => {
                            if let Some(underway) = machine.iterations.last_mut()
                                && let Some(own) = registers[first.into()..].first_chunk_mut()
                            {
                                match underway.iteration.advance(own) {
                                    Ok(has_more) => branch!(has_more, true, target, cost),
                                    Err(fault) => stop!(Stop::Failed(fault)),
                                }
                            }
                        }
                        Op::Next { state, to, cost, target } => {
                            if let (&Value::Int(index), Value::Array(list)) =
                                (&register!(state), &register!(state.wrapping_add(1)))
                            {
                                let Some(item) = list.0.get(index as usize) else { continue 'next };
                                if !meter.runs_out(cost.into()) {
                                    macro_rules! give_item {
                                        ($variant:ident($value:expr)) => {
                                            give!(to, $variant($value), {
                                                Value::overwrite(
                                                    &mut register!(state),
                                                    Value::Int(index + 1),
                                                );
                                                ops = code.ops[target as usize..].iter();
                                            })
                                        };
                                    }
                                    match item {
                                        Value::Int(number) => give_item!(Int(*number)),
                                        Value::Float(number) => give_item!(Float(*number)),
                                        Value::Entity(id) => give_item!(Entity(*id)),
                                        Value::Vec2(vector) => give_item!(Vec2(*vector)),
                                        Value::Bool(flag) => give_item!(Bool(*flag)),
                                        Value::Map(dict) => give_item!(Map(dict.clone())),
                                        Value::Array(list) => give_item!(Array(list.clone())),
                                        Value::Str(text) => give_item!(Str(text.clone())),
                                        _ => {}
                                    }
                                }
                            }
                            branch!(sequences::advance(registers, state, to), true, target, cost)
                        }

                        Op::GetItem { to, array, index } => {
                            give_copy!(to, item(source!(array), &register!(index)));
                            go_on_if!(medium::get_item(registers, constants, to, array, index))
                        }
                        Op::GetItemAt { to, array, index } => {
                            give_copy!(
                                to,
                                if let Value::Array(list) = &register!(array) {
                                    list.0.get(index as usize)
                                } else {
                                    None
                                }
                            )
                        }
                        Op::SetItem { array, update, index, from } => {
                            if let Value::Int(index) = *source!(index) {
                                write!(
                                    update,
                                    from,
                                    item_mut(&mut register!(array), index),
                                    register!(array),
                                    1
                                )
                            } else {
                                go_on_if!(medium::set_entry(registers, constants, array, update, index, from))
                            }
                        }
                        Op::GetKeyItem { to, object, index, ref key } => {
                            if let Some(container) = near.keyed(&register!(object), key) {
                                give_copy!(to, item(container, &register!(index)));
                                give_copy!(to, medium::look_up(container, &register!(index)))
                            }
                        }
                        Op::SetKeyItem { object, update, index, from, ref key } => {
                            if let Value::Int(index) = register!(index) {
                                write!(
                                    update,
                                    from,
                                    near.keyed_mut(&mut register!(object), key)
                                        .and_then(|array| item_mut(array, index)),
                                    register!(object),
                                    2
                                )
                            } else {
                                let near = Near { host: &mut *near.host, own: near.own };
                                go_on_if!(medium::set_keyed_entry(near, registers, constants, op))
                            }
                        }
                        Op::GetKey { to, object, ref key } => {
                            give_copy!(to, near.keyed(&register!(object), key));
                            go_on_if!(medium::get_key(near.host, registers, to, object, key))
                        }
                        Op::SetKey { object, update, from, ref key } => {
                            write!(
                                update,
                                from,
                                near.keyed_mut(&mut register!(object), key),
                                register!(object),
                                1
                            );
                            again_if!(medium::unshare(&mut register!(object)))
                        }
                        Op::GetMotion { to, object, motion, ref key } => {
                            if let Value::Entity(id) = register!(object) {
                                if let Some(entity) = near.entity(id) {
                                    give!(to, Float(motion_of(entity, motion)))
                                }
                            } else if let Value::Map(dict) = &register!(object) {
                                give_copy!(to, dict.cached(&key.entry))
                            } else if let (Value::Vec2(vector), ..2) = (&register!(object), motion) {
                                give!(to, Float(axis_of(vector, motion)))
                            }
                        }
                        Op::SetMotion { object, update, motion, from, ref key } => {
                            if let Value::Entity(id) = register!(object) {
                                if let Some(number) = source!(from).as_float()
                                    && let Some((is_watched, slot)) = near
                                        .entity_mut(id)
                                        .map(|entity| (entity.is_watched, motion_mut(entity, motion)))
                                    && let Some(new) =
                                        update.floats(*slot, number).filter(|new| new.abs() <= f64::MAX)
                                {
                                    *slot = new;
                                    if is_watched {
                                        note_motion(near.host, id, motion);
                                    }
                                    continue 'next;
                                }
                            } else {
                                write!(update, from, own_entry(&mut register!(object), key));
                                again_if!(medium::unshare(&mut register!(object)))
                            }
                        }
                        Op::IfKey { to, object, target, ref test } => {
                            let found = match (&register!(object), test.motion) {
                                (&Value::Entity(id), motion @ ..4) => {
                                    near.entity(id).map(|entity| motion_of(entity, motion))
                                }
                                (object, _) => near
                                    .keyed(object, &test.key)
                                    .and_then(Value::as_float)
                                    .filter(|number| number.abs() <= f64::MAX),
                            };
                            let jumps = match found {
                                Some(number) if number > test.high => test.jumps_above,
                                Some(number) if number < test.low => test.jumps_below,
                                // So near the bound, the comparison after this op must decide.
                                Some(number)
                                    if test.motion < 4 && matches!(register!(object), Value::Entity(_)) =>
                                {
                                    give!(to, Float(number))
                                }
                                _ => {
                                    give_copy!(to, near.keyed(&register!(object), &test.key));
                                    break 'missed;
                                }
                            };
                            if jumps {
                                jump!(target)
                            }
                            ops.next();
                            continue 'next;
                        }
                        Op::Read { to, ref path } => {
                            give_copy!(to, near.follow(registers, constants, path));
                            go_on_if!(medium::read(near.host, registers, constants, to, path))
                        }
                        Op::Write { update, from, ref path } => {
                            write!(
                                update,
                                from,
                                near.place(registers, constants, path),
                                source!(path.root),
                                path.steps.len()
                            )
                        }
                        Op::Length { to, ref call } => {
                            match call
                                .receiver
                                .as_ref()
                                .and_then(|path| near.follow(registers, constants, path))
                            {
                                Some(Value::Array(list)) => give!(to, Int(list.0.len() as i64)),
                                Some(Value::Str(text)) => give!(to, Int(text.characters() as i64)),
                                _ => {}
                            }
                        }
                        Op::Push { from, ref call } => {
                            let Some(path) = &call.receiver else { break 'missed };
                            macro_rules! with_room {
                                () => {
                                    near.place(registers, constants, path).and_then(own_items).filter(
                                        |items| items.len() < items.capacity().min(limits::VALUE_ITEMS),
                                    )
                                };
                            }
                            by_type!(from, |item| with_room!()
                                .map(|items| items.push(item.into()))
                                .is_some());
                            with_copy!(from, source!(path.root), path.steps.len() + 1, |item| {
                                if let Some(items) = with_room!() {
                                    items.push(ManuallyDrop::into_inner(item));
                                    continue 'next;
                                }
                            });
                            go_on_if!(places::push(near.host, registers, constants, call, from, meter))
                        }
                        Op::GetShared { to, variable } => {
                            if let Value::Variable(shared) = &register!(variable) {
                                match shared.try_borrow().ok().and_then(|value| Simple::of(&value)) {
                                    Some(Simple::Int(number)) => give!(to, Int(number)),
                                    Some(Simple::Float(number)) => give!(to, Float(number)),
                                    Some(Simple::Bool(flag)) => give!(to, Bool(flag)),
                                    None => {}
                                }
                            }
                            go_on_if!(medium::get_shared(registers, to, variable))
                        }
                        Op::SetShared { variable, operator, from } => {
                            if let Value::Variable(shared) = &register!(variable) {
                                write!(
                                    Update::of(operator),
                                    from,
                                    shared.try_borrow_mut().ok().as_deref_mut()
                                )
                            }
                        }

                        Op::Action => stop!(Stop::Action),
                        Op::Array => go_on_if!(building::array(registers, code, at!())),
                        Op::Map => go_on_if!(building::map(registers, code, at!())),
                        Op::Text => go_on_if!(building::text(registers, code, at!(), meter)),
                        Op::Closure => go_on_if!(building::closure(registers, code, at!())),

                        Op::Reader { to, receiver, window, count, builtin } => {
                            go_on_if!(medium::call_reader(
                                registers,
                                builtin,
                                [to, receiver, window, count],
                                meter
                            ))
                        }
                        Op::Iterate => resume!(machine.begin_reading(near.host, code)),
                        Op::EndIteration { to } => {
                            go_on_if!(iterations::end_reading(
                                &mut machine.iterations,
                                registers,
                                machine.base,
                                to
                            ))
                        }
                        Op::Builtin => {
                            go_on_if!(places::call_builtin(
                                near.host,
                                registers,
                                &code.constants,
                                &code.sites[at!()],
                                meter
                            ));
                            stop!(Stop::Action)
                        }
                        Op::Native { to, window, count, native } => {
                            call_native!(native, to, usize::from(window) + 1, count.into())
                        }
                        Op::NativeMethod { to, native, ref call } => {
                            if medium::place_receiver(near.host, registers, constants, call).is_some() {
                                call_native!(native, to, call.window.into(), call.arguments.len() + 1)
                            }
                        }
                        Op::Method { routine, reaches_field } => {
                            resume!(machine.call_method(near.host, code, routine, reaches_field, meter))
                        }
                        Op::CallPointer { to, window, count, pointer } => {
                            resume!(machine.call_pointer(
                                near.host,
                                code,
                                [to, window, count],
                                pointer,
                                meter
                            ))
                        }
                        Op::CallBack { window } => resume!(machine.call_back(near.host, code, window, meter)),
                        Op::Call { to, window, this, routine: index } => {
                            let routine = &code.routines[index as usize];
                            let base = machine.base + usize::from(window);
                            let frames = &mut machine.frames;
                            if let Value::Entity(id) = register!(this)
                                && register!(window).is_plain()
                                && base + routine.registers <= machine.high
                                && frames.len() < frames.capacity().min(limits::CALL_DEPTH - near.host.depth)
                                && !meter.runs_out(routine.cost.into())
                            {
                                let site = (code.ops.len() - ops.len() - 1) as u32;
                                frames.push(super::Frame {
                                    site,
                                    base: machine.base as u32,
                                    to,
                                    kind: CallKind::Plain,
                                });
                                Value::overwrite(&mut register!(window), Value::Entity(id));
                                machine.base = base;
                                registers = places::window(&mut machine.stack, base);
                                jump!(routine.entry)
                            }
                            resume!(machine.call_method(near.host, code, index, false, meter))
                        }
                        Op::Return { from } => {
                            let Some(&frame) = machine.frames.last() else {
                                if !turns.begin_next(machine, near.host, game, code) {
                                    return Stop::Returned(from);
                                }
                                near.own = machine.own;
                                resume!()
                            };
                            macro_rules! back {
                        ($($result:tt)*) => {{
                            machine.frames.pop();
                            machine.base = frame.base as usize;
                            registers = places::window(&mut machine.stack, machine.base);
                            ops = code.ops[frame.site as usize + 1..].iter();
                            give!(frame.to, $($result)*)
                        }};
                    }
                            match *source!(from) {
                                _ if !matches!(frame.kind, CallKind::Plain | CallKind::Callback) => {}
                                Value::Int(number) => back!(Int(number)),
                                Value::Float(number) => back!(Float(number)),
                                Value::Bool(flag) => back!(Bool(flag)),
                                Value::Unit => back!(Unit),
                                Value::Vec2(vector) => back!(Vec2(vector)),
                                _ => {}
                            }
                            resume!(machine.return_from(near.host, code, from))
                        }
                    }
                    break 'missed;
                };
                // A value that was written in parts is read in parts. A copy of the whole would stall the processor.
                match found {
                    Value::Map(dict) => give!(to, Map(dict.clone())),
                    Value::Array(list) => give!(to, Array(list.clone())),
                    Value::Str(text) => give!(to, Str(text.clone())),
                    Value::Bool(flag) => give!(to, Bool(*flag)),
                    Value::Entity(id) => give!(to, Entity(*id)),
                    Value::Vec2(vector) => give!(to, Vec2(*vector)),
                    Value::Char(c) => give!(to, Char(*c)),
                    Value::Unit => give!(to, Unit),
                    Value::Function(pointer) => give!(to, Function(pointer.clone())),
                    _ => break 'missed,
                }
            }
            let Some(next) = medium::retry(near.host, registers, code, at!(), meter) else {
                stop!(Stop::Action)
            };
            jump!(next)
        }
        machine.garbage.release();
    };
    machine.at = code.ops.len() - ops.len() - 1;
    stop
}
