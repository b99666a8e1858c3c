//! Functions that a Rust program adds. Values cross by serde, in the shapes that a dump has.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::{Access, Arguments, Body, Native};
use crate::fault::{Fault, Result, fail};
use crate::script::Host;
use crate::script::run::interpreter::is_rhais_own;
use crate::world::{Value, from_json, to_json};

impl Native {
    /// `earlier` are those that have been registered already.
    pub fn registered<Given: DeserializeOwned, Output: Serialize>(
        signature: &'static str,
        function: impl Fn(Given) -> Result<Output, String> + Send + Sync + 'static,
        earlier: &[Self],
    ) -> Result<Self> {
        let count = parameter_count(signature).ok_or_else(|| {
            Fault::new(format!("`{signature}` is not a signature"))
                .help("write it as \"name(first, second?)\", with any optional parameters last")
        })?;
        let call = move |host: &mut Host, arguments: Arguments| {
            let given =
                serde_json::from_value(arguments_as_json(host, arguments, count)?).map_err(|error| {
                    Fault::new(error.to_string())
                        .help(format!("write {}", crate::fault::call_forms(signature)))
                })?;
            let Ok(output) = catch_unwind(AssertUnwindSafe(|| function(given))) else {
                fail!("the Rust function panicked")
            };
            let json = serde_json::to_value(output.map_err(Fault::new)?)
                .map_err(|error| Fault::new(format!("its result cannot be a script's value: {error}")))?;
            let value = from_json(&json);
            host.spend(value.check_storable(0)?)?;
            Ok(value)
        };
        let doc = "A function of the Rust program that runs this game.";
        let body = Body::Registered(Arc::new(call));
        let native = Self { signature, access: Access::Pure, options: &[], doc, example: signature, body };
        let name = native.name();
        if is_rhais_own(name) {
            return Err(Fault::new(format!("`{name}` is one of Rhai's own words or functions"))
                .help("choose another name"));
        }
        if earlier.iter().any(|earlier| earlier.name() == name) {
            fail!("`{name}` is registered twice");
        }
        Ok(native)
    }
}

/// `None` unless it is a name and a list of names, with the optional ones last.
fn parameter_count(signature: &str) -> Option<usize> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let (name, list) = signature.strip_suffix(')')?.split_once('(')?;
    let parameters = Vec::from_iter(list.split(',').map(str::trim).filter(|_| !list.is_empty()));
    let is_sound = is_name(name)
        && parameters.iter().all(|parameter| is_name(parameter.strip_suffix('?').unwrap_or(parameter)))
        && parameters.is_sorted_by_key(|parameter| parameter.ends_with('?'));
    is_sound.then_some(parameters.len())
}

fn arguments_as_json(host: &Host, arguments: Arguments, count: usize) -> Result<Json> {
    let mut values = Vec::new();
    for argument in (0..count).map(|index| arguments.at(index)) {
        host.spend(argument.check_storable(0)?)?;
        if matches!(argument, Value::Entity(_) | Value::Game | Value::Camera) {
            let fault = Fault::new(format!("{} cannot be given to a Rust function", argument.describe()));
            return Err(fault.help("pass its fields"));
        }
        values.push(to_json(argument));
    }
    Ok(match count {
        0 => Json::Null,
        1 => values.remove(0),
        _ => values.into(),
    })
}
