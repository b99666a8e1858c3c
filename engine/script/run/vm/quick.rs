//! The main loop. Each arm goes on to another op if it can, and otherwise falls out of the `match`.

use std::mem::take;

use super::places::{self, assign_float, assign_int, combined, follow, indexed, keyed, source};
use super::{CallKind, Machine, calls, sequences};
use crate::fault::Fault;
use crate::limits;
use crate::math::Vec2;
use crate::script::code::{Action, Callee, Code, Key, Op, Source, Target};
use crate::script::run::{Game, Host, Mode};
use crate::script::standard::{
    self, Operator, compare_exactly, compare_floats, float_arithmetic, integer_arithmetic, operate,
};
use crate::value::{Dict, List, Value};
use crate::world::Entity;

pub enum Stop {
    /// The first routine has ended, with its result there.
    Returned(Source),
    /// The op in hand is to be done in full.
    Action,
    /// The meter must be looked at before this jump.
    OutOfFuel(Target),
    Failed(Fault),
}

/// The properties `x`, `y`, `vx` and `vy` are the first four.
#[inline(always)]
fn axis<'a>(vector: &'a mut Vec2, key: &Key) -> &'a mut f64 {
    if key.name.index() & 1 == 0 { &mut vector.x } else { &mut vector.y }
}

#[inline(always)]
fn motion<'a>(entity: &'a mut Entity, key: &Key) -> &'a mut f64 {
    axis(if key.name.index() & 2 == 0 { &mut entity.position } else { &mut entity.velocity }, key)
}

#[inline(never)]
fn on_vectors(operator: Operator, a: &Value, b: &Value) -> Option<Vec2> {
    match (a, operator, b) {
        (&Value::Vec2(a), Operator::Add, &Value::Vec2(b)) => Some(a + b),
        (&Value::Vec2(a), Operator::Subtract, &Value::Vec2(b)) => Some(a - b),
        (&Value::Vec2(a), Operator::Multiply, b) | (b, Operator::Multiply, &Value::Vec2(a)) => {
            Some(a * b.as_float()?)
        }
        (&Value::Vec2(a), Operator::Divide, b) => Some(a / b.as_float()?),
        _ => None,
    }
}

/// Dividing is slow, and most numbers are small or most divisors a power of two. `b` is positive.
#[inline(always)]
fn by_constant(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Remainder if a >= 0 && b & (b - 1) == 0 => Some(a & (b - 1)),
        Operator::Divide if a >= 0 && b & (b - 1) == 0 => Some(a >> b.trailing_zeros()),
        _ => integer_arithmetic(operator, a, b),
    }
}

#[inline(never)]
pub fn run(machine: &mut Machine, host: &mut Host, game: &Game, code: &Code) -> Stop {
    let ops = &code.ops[..];
    let meter = &*game.meter;
    let mut at = machine.at;
    let mut registers = places::window(&mut machine.stack, machine.base);

    macro_rules! register {
        ($register:expr) => {
            registers[usize::from($register)]
        };
    }
    macro_rules! source {
        ($source:expr) => {
            source(registers, &code.constants, $source)
        };
    }
    macro_rules! stop {
        ($stop:expr) => {{
            machine.at = at;
            return $stop;
        }};
    }
    macro_rules! go_on {
        () => {{
            at += 1;
            continue;
        }};
    }
    macro_rules! jump {
        ($target:expr, $cost:expr) => {{
            if $cost != 0 && meter.runs_out($cost.into()) {
                std::hint::cold_path();
                stop!(Stop::OutOfFuel($target))
            }
            at = $target as usize;
            continue;
        }};
    }
    macro_rules! branch {
        ($outcome:expr, $when:expr, $target:expr, $cost:expr) => {{
            if $outcome == $when {
                jump!($target, $cost)
            }
            go_on!()
        }};
    }
    // Goes on in the frame that the machine now has.
    macro_rules! switch_frame {
        () => {{
            at = machine.at;
            registers = places::window(&mut machine.stack, machine.base);
            continue;
        }};
    }
    macro_rules! give {
        ($to:expr, $variant:ident($value:expr)) => {{
            let value = $value;
            register!($to).release();
            std::mem::forget(std::mem::replace(&mut register!($to), Value::$variant(value)));
            go_on!()
        }};
        ($to:expr, $value:expr) => {{
            let value = $value;
            register!($to).set(value);
            go_on!()
        }};
    }
    // A value that was written in parts is read in parts. A copy of the whole would stall the processor.
    macro_rules! by_parts {
        ($value:expr, |$part:ident| $then:expr, $otherwise:expr) => {
            if let Value::Int(number) = *$value {
                let $part = Value::Int(number);
                $then
            } else if let Value::Float(number) = *$value {
                let $part = Value::Float(number);
                $then
            } else {
                let $part = $otherwise;
                $then
            }
        };
    }
    macro_rules! give_copy {
        ($to:expr, $value:expr) => {{
            let value: &Value = $value;
            by_parts!(value, |copy| give!($to, copy), value.clone())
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
                if let Some(result) = float_arithmetic($operator, a, b) {
                    give!($to, Float(result))
                }
            } else if let Some(result) = on_vectors($operator, a, b) {
                give!($to, Vec2(result))
            }
        }};
    }
    macro_rules! with_float {
        ($operator:expr, $to:expr, $a:expr, $b:expr) => {
            if let Some(result) = register!($a).as_float().and_then(|a| float_arithmetic($operator, a, $b)) {
                give!($to, Float(result))
            } else if let Some(result) = on_vectors($operator, &register!($a), &Value::Float($b)) {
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
    macro_rules! read {
        ($to:expr, $found:expr) => {
            if let Some(value) = $found {
                give_copy!($to, value)
            } else if let Some(value) = places::read_slowly(host, registers, code, at) {
                give!($to, value)
            }
        };
    }
    macro_rules! write {
        ($operator:expr, $from:expr, $slot:expr) => {{
            if let Value::Int(number) = *source!($from) {
                if let Some(slot) = $slot
                    && assign_int(slot, $operator, number)
                {
                    go_on!()
                }
            } else if let Value::Float(number) = *source!($from)
                && let Some(slot) = $slot
                && assign_float(slot, $operator, number)
            {
                go_on!()
            }
            if places::write_slowly(host, registers, code, at, meter).is_some() {
                go_on!()
            }
        }};
    }
    macro_rules! key_mut {
        ($object:expr, $key:expr) => {
            match &mut register!($object) {
                Value::Map(dict) => places::entries_mut(dict).and_then(|dict| dict.find_mut(&$key.entry)),
                owner => {
                    places::fields_mut(host, owner).and_then(|fields| fields.find_mut($key.name, &$key.field))
                }
            }
        };
    }
    // The sources of a literal, moved if this is their last use.
    macro_rules! gather {
        ($sources:expr, $into:expr) => {
            for &item in $sources {
                $into.push(match item.register() {
                    Some(from) if !register!(from).is_plain() && code.sites[at].movable.has(from) => {
                        take(&mut register!(from))
                    }
                    _ => source!(item).copied(),
                });
            }
        };
    }
    macro_rules! call_native {
        ($to:expr, $native:expr, $range:expr) => {
            match game.natives[$native as usize].call(host, &registers[$range]) {
                Ok(result) => give!($to, result),
                Err(fault) => stop!(Stop::Failed(fault)),
            }
        };
    }
    macro_rules! may_call {
        ($routine:expr) => {
            host.depth + machine.frames.len() < limits::CALL_DEPTH && !meter.runs_out($routine.cost.into())
        };
    }

    loop {
        match ops[at] {
            Op::Action => {}
            Op::Copy { to, from } => give_copy!(to, source!(from)),
            Op::Take { to, from } => {
                by_parts!(&register!(from), |value| give!(to, value), take(&mut register!(from)))
            }
            Op::Int { to, value } => give!(to, Int(value)),
            Op::Float { to, value } => give!(to, Float(value)),

            Op::Add { to, a, b } => arithmetic!(Operator::Add, to, &register!(a), &register!(b)),
            Op::Subtract { to, a, b } => arithmetic!(Operator::Subtract, to, &register!(a), &register!(b)),
            Op::Multiply { to, a, b } => arithmetic!(Operator::Multiply, to, &register!(a), &register!(b)),
            Op::Divide { to, a, b } => arithmetic!(Operator::Divide, to, &register!(a), &register!(b)),
            Op::Remainder { to, a, b } => arithmetic!(Operator::Remainder, to, &register!(a), &register!(b)),
            Op::AddInt { to, a, b } => with_int!(Operator::Add, to, a, b),
            Op::MultiplyInt { to, a, b } => with_int!(Operator::Multiply, to, a, b),
            Op::DivideInt { to, a, b } => with_int!(Operator::Divide, to, a, b),
            Op::RemainderInt { to, a, b } => with_int!(Operator::Remainder, to, a, b),
            Op::AndInt { to, a, b } => with_int!(Operator::And, to, a, b),
            Op::AddFloat { to, a, b } => with_float!(Operator::Add, to, a, b),
            Op::MultiplyFloat { to, a, b } => with_float!(Operator::Multiply, to, a, b),
            Op::DivideFloat { to, a, b } => with_float!(Operator::Divide, to, a, b),
            Op::Binary { to, operator, a, b } => {
                arithmetic!(operator, to, source!(a), source!(b));
                if operator != Operator::Add
                    && let Some(result) = operate(operator, source!(a), source!(b), meter)
                {
                    give!(to, result)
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
                Value::Float(number) => give!(to, Float(number.floor())),
                Value::Int(number) => give!(to, Int(number)),
                _ => {}
            },
            Op::Maths { to, from, function } => {
                if let Some(number) = register!(from).as_float() {
                    give!(to, Float(function(number)))
                }
            }
            Op::Extreme { to, is_least, a, b } => {
                if let Some(result) = standard::extreme(source!(a), source!(b), is_least) {
                    give!(to, result)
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
            Op::IfLess { a, b, when, cost, target } => compare!(Operator::Less, a, b, when, target, cost),
            Op::IfLessOrEqual { a, b, when, cost, target } => {
                compare!(Operator::LessOrEqual, a, b, when, target, cost)
            }
            Op::IfEqual { a, b, when, cost, target } => match (&register!(a), source!(b)) {
                // NaN and infinity can be neither equal nor unequal.
                (Value::Float(number), _) | (_, Value::Float(number)) if !number.is_finite() => {}
                (a, b) if let Some(is_equal) = standard::equals(a, b, meter) => {
                    branch!(is_equal, when, target, cost)
                }
                _ => {}
            },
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
                at = cases.target(&register!(value)).map_or(at + 1, |target| target as usize);
                continue;
            }

            Op::BeginRange { cursor, is_inclusive, from, to, target } => {
                if let (&Value::Int(first), &Value::Int(end)) = (source!(from), source!(to)) {
                    if first > end || (first == end && !is_inclusive) {
                        jump!(target, 0_u8)
                    }
                    register!(cursor.wrapping_add(1)).set(Value::Int(end - i64::from(!is_inclusive)));
                    give!(cursor, Int(first))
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
                go_on!()
            }
            Op::Begin { state, from, target } => {
                if let sequence @ (Value::Array(_) | Value::Str(_)) = source!(from) {
                    let sequence = sequence.clone();
                    register!(state.wrapping_add(1)).set(sequence);
                    register!(state).set(Value::Int(0));
                    jump!(target, 0_u8)
                }
            }
            Op::Next { state, to, cost, target } => {
                if let (&Value::Int(index), Value::Array(list)) =
                    (&register!(state), &register!(state.wrapping_add(1)))
                {
                    let Some(item) = list.0.get(index as usize) else {
                        register!(state.wrapping_add(1)).release();
                        go_on!()
                    };
                    by_parts!(item, |item| register!(to).set(item), item.clone());
                    std::mem::forget(std::mem::replace(&mut register!(state), Value::Int(index + 1)));
                } else if !sequences::advance(registers, state, to) {
                    go_on!()
                }
                jump!(target, cost)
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

            Op::GetItem { to, array, index } => read!(to, indexed(source!(array), &register!(index))),
            Op::GetItemAt { to, array, index } => {
                read!(
                    to,
                    if let Value::Array(list) = &register!(array) {
                        list.0.get(index as usize)
                    } else {
                        None
                    }
                )
            }
            Op::SetItem { array, operator, index, from } => write!(
                operator,
                from,
                if let Value::Int(index) = *source!(index)
                    && let Value::Array(list) = &mut register!(array)
                {
                    places::items_mut(list).and_then(|items| items.get_mut(usize::try_from(index).ok()?))
                } else {
                    None
                }
            ),
            Op::GetKey { to, object, ref key } => read!(to, keyed(&host.world, &register!(object), key)),
            Op::SetKey { object, operator, from, ref key } => write!(operator, from, key_mut!(object, key)),
            Op::GetMotion { to, object, ref key } => match register!(object) {
                Value::Entity(id) if let Some(entity) = host.world.entities.get_mut(id) => {
                    give!(to, Float(*motion(entity, key)))
                }
                Value::Vec2(mut vector) if key.name.index() < 2 => give!(to, Float(*axis(&mut vector, key))),
                ref object => {
                    read!(to, if let Value::Map(dict) = object { dict.find(&key.entry) } else { None })
                }
            },
            Op::SetMotion { object, operator, from, ref key } => {
                if let Value::Entity(id) = register!(object)
                    && host.mode == Mode::Play
                    && let Some(number) = source!(from).as_float()
                    && let Some(slot) = host.world.entities.get_mut(id).map(|entity| motion(entity, key))
                    && let Some(new) = combined(*slot, operator, number).filter(|new| new.is_finite())
                {
                    *slot = new;
                    go_on!()
                }
                write!(operator, from, key_mut!(object, key))
            }
            Op::GetShared { to, variable } => {
                if let Value::Variable(shared) = &register!(variable) {
                    give!(to, shared.borrow().copied())
                }
            }
            Op::SetShared { variable, operator, from } => {
                if let Value::Variable(shared) = &register!(variable) {
                    let is_done = match *source!(from) {
                        Value::Int(number) => assign_int(&mut shared.borrow_mut(), operator, number),
                        Value::Float(number) => assign_float(&mut shared.borrow_mut(), operator, number),
                        _ => false,
                    };
                    if is_done {
                        go_on!()
                    }
                }
            }
            Op::Read { to, ref path } => {
                read!(to, follow(&host.world, registers, &code.constants, source!(path.root), &path.steps))
            }
            Op::Write { operator, from, ref path } => {
                write!(operator, from, places::place(host, registers, &code.constants, path, &path.steps))
            }

            Op::Array => {
                if let Action::Array { to, ref items } = code.sites[at].action {
                    let mut list = List::with_capacity(items.len());
                    let values = List::unshared(&mut list);
                    gather!(items, values);
                    give!(to, Array(list))
                }
            }
            Op::Map => {
                if let Action::Map { to, ref layout, values: ref sources } = code.sites[at].action {
                    let mut dict = Dict::laid_out(layout);
                    let values = Dict::unshared(&mut dict).values_mut();
                    gather!(sources, values);
                    give!(to, Map(dict))
                }
            }
            Op::Text => {
                if let Action::Text { to, ref parts } = code.sites[at].action
                    && let Some(text) = standard::joined(parts.iter().map(|&part| source!(part)), meter)
                {
                    give!(to, Str(text))
                }
            }

            Op::Length { to, ref call } => {
                if let Some(path) = &call.receiver
                    && let Some(Value::Array(list)) =
                        follow(&host.world, registers, &code.constants, source!(path.root), &path.steps)
                {
                    give!(to, Int(list.0.len() as i64))
                }
                if let Callee::Builtin(builtin) = call.callee
                    && let Some(result) =
                        places::call_builtin(host, registers, code, at, call, builtin, meter)
                {
                    give!(to, result)
                }
            }
            Op::Push { from, ref call } => {
                if places::push(host, registers, &code.constants, call, from, meter).is_some() {
                    go_on!()
                }
            }
            Op::Builtin { to, ref call } => {
                if let Callee::Builtin(builtin) = call.callee
                    && let Some(result) =
                        places::call_builtin(host, registers, code, at, call, builtin, meter)
                {
                    give!(to, result)
                }
            }
            Op::Native { to, window, count, native } => {
                let first = usize::from(window) + 1;
                call_native!(to, native, first..first + usize::from(count))
            }
            Op::NativeMethod { to, native, ref call } => {
                // On any other, it may be a map's own method, or be meant for the entity.
                if let Some(path) = &call.receiver
                    && let Some(receiver @ (Value::Entity(_) | Value::Vec2(_) | Value::Camera)) =
                        follow(&host.world, registers, &code.constants, source!(path.root), &path.steps)
                    && (path.this.is_none() || !path.steps.is_empty() || receiver.is_owner())
                {
                    let receiver = receiver.clone();
                    let first = usize::from(call.window);
                    registers[first].set(receiver);
                    call_native!(to, native, first..first + 1 + call.arguments.len())
                }
            }

            Op::Call { to, window, this, takes_values, routine } => {
                let routine = &code.routines[routine as usize];
                let is_ready = match register!(this) {
                    Value::Entity(_) | Value::Unit => true,
                    ref value => {
                        takes_values
                            && matches!(&code.sites[at].action, Action::Call { call, .. } if !places::has_own_method(value, call))
                    }
                };
                if is_ready && may_call!(routine) {
                    match register!(this) {
                        Value::Entity(id) => register!(window).set(Value::Entity(id)),
                        ref value => {
                            let value = value.clone();
                            register!(window).set(value)
                        }
                    }
                    machine.call(routine, at, window, to, CallKind::Plain);
                    switch_frame!()
                }
            }
            Op::CallPointer { to, window, count, pointer } => {
                if let Value::Function(pointer) = source!(pointer)
                    && let Some(routine) = calls::ready_routine(code, pointer, count.into())
                    && may_call!(routine)
                {
                    let pointer = pointer.clone();
                    machine.call(routine, at, window, to, CallKind::Plain);
                    calls::bind(&mut machine.stack[machine.base..], &pointer, routine, Some(host.running.0));
                    switch_frame!()
                }
            }
            Op::CallBack { window } => {
                if let Some(underway) = machine.iterations.last()
                    && let Some(pointer) = &underway.pointer
                    && let Some(routine) = calls::ready_routine(code, pointer, underway.arguments)
                    && may_call!(routine)
                {
                    let pointer = pointer.clone();
                    let is_bound = underway.iteration.passing.is_bound;
                    machine.call(
                        routine,
                        at,
                        window,
                        window - 2,
                        if is_bound { CallKind::Callback } else { CallKind::Plain },
                    );
                    calls::bind(
                        &mut machine.stack[machine.base..],
                        &pointer,
                        routine,
                        (!is_bound).then_some(host.running.0),
                    );
                    switch_frame!()
                }
            }
            Op::Return { from } => {
                let Some(&frame) = machine.frames.last() else { stop!(Stop::Returned(from)) };
                if matches!(frame.kind, CallKind::Plain | CallKind::Callback) {
                    machine.frames.pop();
                    machine.base = frame.base as usize;
                    at = frame.site as usize;
                    by_parts!(
                        source!(from),
                        |result| {
                            registers = places::window(&mut machine.stack, machine.base);
                            give!(frame.to, result)
                        },
                        match from.register() {
                            Some(from @ 1..) => take(&mut register!(from)),
                            _ => source!(from).clone(),
                        }
                    )
                }
            }
        }
        stop!(Stop::Action)
    }
}
