//! Replacements for those of Rhai's functions that differ between machines, or that could hang or
//! exhaust memory in a single call.

use rhai::{Array, Blob, Dynamic, EvalAltResult, FuncRegistration, ImmutableString, Module};

use super::errors::throw;
use crate::fault::{Fault, Result};
use crate::limits;
use crate::script::standard::{MATHS, MATHS_OF_TWO, check_length, parse_json, to_dynamic};
use crate::world::Value;

type Checked<T> = Result<T, Box<EvalAltResult>>;

fn fits(items: usize) -> Checked<()> {
    Value::check_size(0, items).map_err(throw)
}

fn length(wanted: i64) -> usize {
    usize::try_from(wanted.max(0)).unwrap_or(usize::MAX)
}

/// What copying a value takes, in items.
fn bulk(value: &Dynamic) -> usize {
    let in_array = value.as_array_ref().map_or(0, |array| 3 + array.iter().map(bulk).sum::<usize>());
    let in_map = value.as_map_ref().map_or(0, |map| 16 + map.values().map(bulk).sum::<usize>());
    1 + in_array + in_map + value.as_blob_ref().map_or(0, |blob| blob.len() / 16)
}

pub fn overrides() -> Module {
    let mut module = Module::new();
    numbers(&mut module);
    strings(&mut module);
    splitting(&mut module);
    arrays(&mut module);
    let refuse = || -> Checked<()> {
        Err(throw(Fault::new("a script cannot sleep").help("use a timer: this.after(1, \"wake\")")))
    };
    module.set_native_fn("sleep", move |_: i64| refuse());
    module.set_native_fn("sleep", move |_: f64| refuse());
    module.set_native_fn("exit", || -> Checked<()> {
        Err(throw(Fault::new("`exit` is not available").help("use `return`, or quit()")))
    });
    module.set_native_fn("exit", |_: Dynamic| -> Checked<()> {
        Err(throw(Fault::new("`exit` is not available").help("use `return`, or quit()")))
    });
    for name in ["set_tag", "set$tag"] {
        module.set_native_fn(name, |_: Dynamic, _: i64| -> Checked<()> {
            Err(throw(Fault::new("values have no tags here").help("keep the value and its tag in a map")))
        });
    }
    module
}

fn changing(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_purity(false)
}

fn numbers(module: &mut Module) {
    for &(name, function) in MATHS {
        module.set_native_fn(name, move |x: f64| Ok(function(x)));
        module.set_native_fn(name, move |x: i64| Ok(function(x as f64)));
    }
    for name in ["floor", "ceiling", "round", "int"] {
        module.set_native_fn(name, |x: i64| Ok(x));
    }
    // Rhai's own takes its number by reference, and so would write `this.frame` back.
    module.set_native_fn("to_string", |x: i64| Ok(x.to_string()));
    for &(name, function) in MATHS_OF_TWO.iter().chain(&[("**", libm::pow as fn(f64, f64) -> f64)]) {
        module.set_native_fn(name, move |a: f64, b: f64| Ok(function(a, b)));
        module.set_native_fn(name, move |a: f64, b: i64| Ok(function(a, b as f64)));
        module.set_native_fn(name, move |a: i64, b: f64| Ok(function(a as f64, b)));
        if name != "**" {
            module.set_native_fn(name, move |a: i64, b: i64| Ok(function(a as f64, b as f64)));
        }
    }
    changing("**=").set_into_module(module, |a: &mut f64, b: f64| *a = libm::pow(*a, b));
    changing("**=").set_into_module(module, |a: &mut f64, b: i64| *a = libm::pow(*a, b as f64));
}

fn strings(module: &mut Module) {
    fn append(text: &mut ImmutableString, more: &str) -> Checked<()> {
        check_length(text.len() + more.len()).map_err(throw).map(|()| *text += more)
    }
    fn pad(text: &mut ImmutableString, wanted: i64, padding: &str) -> Checked<()> {
        let missing = length(wanted).saturating_sub(text.chars().count());
        check_length(missing).map_err(throw)?;
        let each = padding.chars().count().max(1);
        append(text, &padding.repeat(missing / each))?;
        append(text, &padding.chars().take(missing % each).collect::<String>())
    }
    fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Checked<()> {
        if !text.is_empty() {
            check_length(
                text.matches(old)
                    .count()
                    .saturating_mul(new.len().saturating_sub(old.len()))
                    .saturating_add(text.len()),
            )
            .map_err(throw)?;
            *text = text.replace(old, new).into();
        }
        Ok(())
    }
    module.set_native_fn("+", |mut text: ImmutableString, more: ImmutableString| {
        append(&mut text, &more).map(|()| text)
    });
    changing("+=").set_into_module(module, append);
    changing("append").set_into_module(module, append);
    changing("pad").set_into_module(module, pad);
    changing("pad").set_into_module(module, |text: &mut ImmutableString, wanted: i64, c: char| {
        pad(text, wanted, &c.to_string())
    });
    changing("replace").set_into_module(module, replace);
    changing("replace").set_into_module(module, |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
}

fn splitting(module: &mut Module) {
    fn pieces<'a>(pieces: impl Iterator<Item = &'a str> + Clone) -> Checked<Array> {
        if pieces.clone().nth(limits::HEAVY_ITEMS).is_some() {
            return Err(throw(Fault::new(format!(
                "the string splits into more than the limit of {} pieces",
                limits::shown::HEAVY_ITEMS
            ))));
        }
        Ok(pieces.map(Into::into).collect())
    }
    fn split(text: &str, at: &str, most: i64, backwards: bool) -> Checked<Array> {
        let most = if text.is_empty() { 1 } else { length(most).max(1) };
        if backwards { pieces(text.rsplitn(most, at)) } else { pieces(text.splitn(most, at)) }
    }
    module.set_native_fn("split", |text: &str| {
        if text.is_empty() { pieces([text].into_iter()) } else { pieces(text.split_whitespace()) }
    });
    for (name, backwards) in [("split", false), ("split_rev", true)] {
        module.set_native_fn(name, move |text: &str, at: &str| split(text, at, i64::MAX, backwards));
        module.set_native_fn(name, move |text: &str, at: &str, most: i64| split(text, at, most, backwards));
        module.set_native_fn(name, move |text: &str, at: char| {
            split(text, &at.to_string(), i64::MAX, backwards)
        });
        module.set_native_fn(name, move |text: &str, at: char, most: i64| {
            split(text, &at.to_string(), most, backwards)
        });
    }
    module.set_native_fn("parse_json", |text: &str| {
        parse_json(text).and_then(|value| to_dynamic(&value)).map_err(throw)
    });
}

/// An item is cloned on its way in, which clears the read-only mark that constants and `this` carry.
fn arrays(module: &mut Module) {
    fn append(array: &mut Array, more: Array) -> Checked<()> {
        fits(array.len() + more.len()).map(|()| array.extend_from_slice(&more))
    }
    fn insert(array: &mut Array, position: i64, item: Dynamic) -> Checked<()> {
        let index = if position < 0 {
            array.len().saturating_sub(length(position.saturating_neg()))
        } else {
            length(position).min(array.len())
        };
        fits(array.len() + 1).map(|()| array.insert(index, item.flatten_clone()))
    }
    module.set_native_fn("+", |mut array: Array, more: Array| append(&mut array, more).map(|()| array));
    changing("+=").set_into_module(module, append);
    changing("append").set_into_module(module, append);
    changing("insert").set_into_module(module, insert);
    for name in ["push", "+="] {
        changing(name)
            .set_into_module(module, |array: &mut Array, item: Dynamic| insert(array, i64::MAX, item));
    }
    changing("pad").set_into_module(module, |array: &mut Array, wanted: i64, item: Dynamic| {
        let wanted = length(wanted).max(array.len());
        fits((wanted - array.len()).saturating_mul(bulk(&item)).max(wanted))
            .map(|()| array.resize(wanted, item.flatten_clone()))
    });
    let blob = |wanted: i64, byte: i64| fits(length(wanted)).map(|()| vec![byte as u8; length(wanted)]);
    module.set_native_fn("blob", move |wanted: i64| blob(wanted, 0));
    module.set_native_fn("blob", blob);
    changing("pad").set_into_module(module, |blob: &mut Blob, wanted: i64, byte: i64| {
        fits(length(wanted)).map(|()| blob.resize(length(wanted).max(blob.len()), byte as u8))
    });
}
