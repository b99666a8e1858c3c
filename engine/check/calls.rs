//! Checks calls: that the function exists, takes that many arguments, and that the names in them exist.

use super::{NameKind, Survey};
use crate::fault::{Fault, Location, Result};
use crate::script::api::{Access, Native};
use crate::script::{Argument, Hook, Owner, unknown_function};

pub struct CallSite<'a> {
    pub script: usize,
    /// The function that it stands in.
    pub function: &'a str,
    pub module: Option<&'a str>,
    pub name: &'a str,
    pub is_method: bool,
    pub arguments: &'a [(Argument, Location)],
}

impl CallSite<'_> {
    pub fn is_in_test(&self, survey: &Survey) -> bool {
        survey.game.scripts[self.script].file.path.starts_with(crate::testing::FOLDER)
    }
}

pub fn check(survey: &Survey, call: &CallSite) -> Result<()> {
    let game = survey.game;
    let name = call.name;
    let count = call.arguments.len();
    if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return Ok(());
    }
    let imports = &game.scripts[call.script].imports;
    let script = call.module.map_or(Ok(call.script), |alias| {
        game.scripts[call.script]
            .imported(alias)
            .ok_or_else(|| Fault::unknown("import", alias, imports.iter().map(|(alias, _)| alias)))
    })?;
    let own = game
        .functions_of(script)
        .iter()
        .map(|function| (game.catalogue.symbols.name(function.name), &function.parameters));
    if own
        .clone()
        .any(|(own, parameters)| *own == *name && parameters.len() + usize::from(call.is_method) == count)
    {
        return Ok(());
    }

    let for_tests = if call.is_in_test(survey) { game.settings.test_natives } else { &[] };
    let natives = game.settings.natives_outside_tests().chain(for_tests).filter(|_| call.module.is_none());
    if let Some(native) =
        natives.clone().find(|native| native.name() == name && native.arity().contains(&count))
    {
        // A program's own parameters mean what it likes, whatever they are called.
        return if native.is_registered() { Ok(()) } else { check_native(survey, call, native) };
    }
    let builtins = survey.builtins.iter().filter(|_| call.module.is_none());
    if builtins.clone().any(|builtin| builtin.0 == name && builtin.1 == count) {
        return Ok(());
    }

    let own_forms = own
        .clone()
        .filter(|(own, _)| **own == *name)
        .map(|(_, parameters)| format!("{name}({})", parameters.join(", ")));
    let forms: Vec<String> = own_forms
        .chain(natives.clone().filter(|native| native.name() == name).map(|native| native.signature.into()))
        .collect();
    if !forms.is_empty() || builtins.clone().any(|builtin| builtin.0 == name) {
        let fault = Fault::new(format!("`{name}` is given the wrong number of arguments"));
        return Err(if forms.is_empty() {
            fault
        } else {
            fault.help(format!("write {}", forms.join(" or ")))
        });
    }
    let known = own
        .map(|(own, _)| own.to_string())
        .chain(natives.map(|native| native.name().into()))
        .chain(builtins.map(|builtin| builtin.0.clone()));
    let fault = unknown_function(name, known);
    let symbol = game.catalogue.symbols.find(name);
    let elsewhere = game.functions.iter().find(|function| Some(function.name) == symbol);
    Err(match call.arguments.first() {
        _ if let Some(function) = elsewhere => {
            let script = game.catalogue.symbols.name(game.scripts[function.script].name);
            fault.help(match &function.parameters[..] {
                [] if call.is_method => format!("it is in `{script}`; call it with .send(\"{name}\")"),
                [only] if call.is_method => {
                    format!("it is in `{script}`; call it with .send(\"{name}\", {only})")
                }
                _ => {
                    format!("it is in `{script}`; import \"{script}\" as other; and call other::{name}(...)")
                }
            })
        }
        // A map can hold a closure under any name.
        Some((Argument::Path(path), _))
            if call.is_method
                && !["this", "game", "camera"].contains(&path.as_str())
                && (survey.entity_fields.contains(name) || super::names::is_quoted(survey, name)) =>
        {
            fault.warning()
        }
        _ => fault,
    })
}

fn check_native(survey: &Survey, call: &CallSite, native: &Native) -> Result<()> {
    let hook = Hook::ALL.iter().find(|hook| hook.name() == call.function);
    match (native.access, hook) {
        (Access::Changes, Some(Hook::Draw)) => {
            return Err(Fault::new(format!("`{}` changes the world, which a `draw` hook cannot", call.name))
                .help("do this in `update`"));
        }
        (Access::Draws, Some(&hook)) if hook != Hook::Draw => {
            return Err(Fault::new(format!("`{}` works only while drawing", call.name))
                .help("call it from `fn draw()`"));
        }
        _ => {}
    }
    for (parameter, argument) in native.parameters().zip(call.arguments) {
        match (parameter.trim_end_matches('?'), &argument.0) {
            _ if let Some(kind) = NameKind::of_parameter(parameter) => survey.verify(kind, argument)?,
            ("options", Argument::Entries(entries)) => {
                for (key, location, value) in entries {
                    match key.as_str() {
                        _ if !native.options.contains(&key.as_str()) => {
                            return Err(Fault::unknown("option", key, native.options).at(|| location.clone()));
                        }
                        "done" => survey.verify(NameKind::Function, value)?,
                        _ => NameKind::of_property(key).map_or(Ok(()), |kind| survey.verify(kind, value))?,
                    }
                }
            }
            ("settings", Argument::Entries(entries)) => {
                for (key, location, value) in entries {
                    let fault = match call.name {
                        "tween" => super::names::unknown_field(survey, key),
                        _ => super::names::stray_field(survey, Owner::This, key),
                    };
                    fault.map_or(Ok(()), |fault| Err(fault.at(|| location.clone())))?;
                    NameKind::of_property(key).map_or(Ok(()), |kind| survey.verify(kind, value))?;
                }
            }
            ("steps", Argument::Items(steps)) => {
                let mut functions = steps.iter().filter_map(|(step, _)| {
                    if let Argument::Items(parts) = step { parts.get(1) } else { None }
                });
                functions.try_for_each(|function| survey.verify(NameKind::Function, function))?;
            }
            _ => {}
        }
    }
    Ok(())
}
