//! Replacements for those of Rhai's functions that take or show a function pointer. Its own `sort` ignores
//! a float and swallows errors, and may panic at a comparison that contradicts itself.

use std::rc::Rc;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, FuncRegistration, Module, NativeCallContext, Position};

use super::{Evaluated, State, throw};
use crate::script::analysis::{Program, pointed_at};
use crate::script::standard::{self, Builtin, Meter, Sorter, is_before, to_dynamic, to_value};

/// Whether `index_of` is to take a string that it cannot find for the name of a function, as Rhai does.
pub fn names_a_test(program: &Program, script: usize, name: &str) -> bool {
    (1..=2).any(|count| program.function(script, name, count).is_some())
        || (name.starts_with("is_") && Builtin::named(name, 0).is_some())
}

pub fn display(pointer: &FnPtr) -> String {
    format!("Fn({})", pointed_at(pointer.fn_name()).0)
}

fn ask(context: &NativeCallContext, callback: &FnPtr, pair: [&Dynamic; 2]) -> Evaluated {
    callback.call_raw(context, None, pair.map(Dynamic::clone)).map_err(|error| {
        let source = context.call_source().unwrap_or("").into();
        EvalAltResult::ErrorInFunctionCall(context.fn_name().into(), source, error, Position::NONE).into()
    })
}

fn sort_by(context: NativeCallContext, items: &mut Array, comparison: FnPtr) -> Evaluated<()> {
    let mut sorter = Sorter::new(items.len());
    while let Some(pair) = sorter.question() {
        let answer = ask(&context, &comparison, pair.map(|index| &items[index]))?;
        sorter.answer(to_value(&answer).and_then(|answer| is_before(&answer)).map_err(throw)?);
    }
    sorter.arrange(items);
    Ok(())
}

fn dedup_by(context: NativeCallContext, items: &mut Array, is_same: FnPtr) -> Evaluated<()> {
    let mut kept = Array::new();
    for item in items.iter() {
        let answer = kept.last().map(|last| ask(&context, &is_same, [last, item])).transpose()?;
        if answer.is_none_or(|answer| answer.as_bool() != Ok(true)) {
            kept.push(item.clone());
        }
    }
    *items = kept;
    Ok(())
}

fn sorted(items: &Array, is_descending: bool, meter: &Meter) -> Evaluated<Array> {
    if items.len() < 2 {
        return Ok(items.clone());
    }
    let mut values: Vec<_> = items.iter().map(to_value).collect::<Result<_, _>>().map_err(throw)?;
    standard::sort(&mut values, is_descending, meter).map_err(throw)?;
    values.iter().map(to_dynamic).collect::<Result<_, _>>().map_err(throw)
}

pub fn overrides(state: &Rc<State>, meter: &Rc<Meter>) -> Module {
    let mut module = Module::new();
    let changing = |name| FuncRegistration::new(name).with_purity(false);
    for (name, run) in
        [("sort", sort_by as fn(NativeCallContext, &mut Array, FnPtr) -> _), ("dedup", dedup_by)]
    {
        changing(name).set_into_module(&mut module, run);
        changing(name).set_into_module(
            &mut module,
            move |context: NativeCallContext, items: &mut Array, name: &str| {
                run(context, items, FnPtr::new(name)?)
            },
        );
    }
    changing("sort_by").set_into_module(&mut module, sort_by);
    for name in ["order", "order_by"] {
        module.set_native_fn(name, |context: NativeCallContext, mut items: Array, comparison: FnPtr| {
            sort_by(context, &mut items, comparison).map(|()| items)
        });
    }
    for (sort, order, is_descending) in [("sort", "order", false), ("sort_desc", "order_desc", true)] {
        let own = meter.clone();
        changing(sort).set_into_module(&mut module, move |items: &mut Array| -> Evaluated<()> {
            sorted(items, is_descending, &own).map(|sorted| *items = sorted)
        });
        let own = meter.clone();
        module.set_native_fn(order, move |items: Array| sorted(&items, is_descending, &own));
    }

    let state = state.clone();
    let index_of =
        Rc::new(move |context: NativeCallContext, items: Array, wanted: &str, start: i64| -> Evaluated {
            let is_wanted = |item: &Dynamic| item.as_immutable_string_ref().is_ok_and(|item| *item == wanted);
            let game = state.game()?;
            let is_name = state.script().is_some_and(|script| names_a_test(&game, script, wanted))
                && !items.iter().any(is_wanted);
            if is_name {
                return context.call_native_fn("index_of", (items, FnPtr::new(wanted)?, start));
            }
            let first = if start < 0 {
                items.len().saturating_sub(start.unsigned_abs() as usize)
            } else {
                start as usize
            };
            let is_equal =
                |item: &Dynamic| is_wanted(item) || item.as_char().is_ok_and(|c| wanted.chars().eq([c]));
            Ok(items.iter().skip(first).position(is_equal).map_or(-1, |index| (first + index) as i64).into())
        });
    let from_start = index_of.clone();
    module.set_native_fn("index_of", move |context: NativeCallContext, items: Array, wanted: &str| {
        from_start(context, items, wanted, 0)
    });
    module.set_native_fn(
        "index_of",
        move |context: NativeCallContext, items: Array, wanted: &str, start: i64| {
            index_of(context, items, wanted, start)
        },
    );

    for name in ["to_string", "to_debug", "print", "debug"] {
        module.set_native_fn(name, |pointer: FnPtr| Ok(display(&pointer)));
    }
    let name = |pointer: &mut FnPtr| Ok(pointed_at(pointer.fn_name()).0.to_owned());
    module.set_getter_fn("name", name);
    module.set_native_fn("name", name);
    module
}
