//! Checks calls: that the function exists, takes that many arguments, and that the names in them exist.

use super::{NameKind, Site, Survey};
use crate::fault::{Fault, Location, call_forms};
use crate::script::api::{Access, Native};
use crate::script::{
    Argument, CAMERA_PARTS, Game, Hook, Mention, Outline, Owner, Root, Source, Usage, unknown_function,
};

pub struct CallSite<'a> {
    pub site: Site<'a>,
    pub module: Option<&'a str>,
    pub name: &'a str,
    pub is_method: bool,
    pub arguments: &'a [(Argument, Location)],
    pub sources: &'a [Source],
    pub usage: Usage,
}

impl CallSite<'_> {
    pub fn is_in_test(&self, survey: &Survey) -> bool {
        survey.game.scripts[self.site.script].file.path.starts_with(crate::testing::FOLDER)
    }

    /// Whether it is a method of something that may be a map, which can hold a closure under any name.
    fn may_be_on_map(&self) -> bool {
        self.is_method
            && match &self.arguments[0].0 {
                Argument::Path(path) if path == "this" => self.site.may_bind_this,
                Argument::Path(path) => path != "game" && path != "camera",
                _ => true,
            }
    }
}

/// The names of the parameters of each function of that name in a script.
fn own_forms<'a>(survey: &'a Survey, script: usize, name: &str) -> Vec<Vec<&'a str>> {
    let outline = &survey.outlines[script];
    let names = |&body: &usize| {
        outline.bodies[body].parameters.iter().map(|&parameter| &*outline.variables[parameter].name).collect()
    };
    outline.functions_named(name).iter().map(names).collect()
}

pub fn check(survey: &Survey, call: &CallSite) -> Vec<Fault> {
    let name = call.name;
    let count = call.arguments.len();
    if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return Vec::new();
    }
    let caller = &survey.game.scripts[call.site.script];
    let script = match call.module {
        None => call.site.script,
        Some(alias) if let Some(imported) = caller.imported(alias) => imported,
        Some(alias) => {
            return vec![Fault::unknown("import", alias, caller.imports.iter().map(|(alias, _)| alias))];
        }
    };
    let own = own_forms(survey, script, name);
    if own.iter().any(|parameters| parameters.len() + usize::from(call.is_method) == count) {
        return Vec::new();
    }

    let is_plain = call.module.is_none();
    let in_reach =
        |&&(_, is_for_tests): &&(&Native, bool)| is_plain && (!is_for_tests || call.is_in_test(survey));
    let natives = survey.natives.get(name).into_iter().flatten().filter(in_reach).map(|&(native, _)| native);
    let is_of_camera = matches!(call.arguments.first(), Some((Argument::Path(path), _)) if path == "camera");
    let suiting = natives.clone().filter(|native| native.arity().contains(&count));
    if let Some(native) = suiting.min_by_key(|native| is_of_camera && native.is_of_entities()) {
        // A program's own parameters mean what it likes, whatever they are called.
        return if native.is_registered() { Vec::new() } else { check_native(survey, call, native) };
    }
    let is_builtin = is_plain && survey.builtins.contains(&(name.to_owned(), count));
    if is_builtin || (call.may_be_on_map() && survey.callable.contains(name)) {
        return Vec::new();
    }

    let prefix = call.module.map_or(String::new(), |alias| format!("{alias}::"));
    let own = own.iter().map(|parameters| format!("{prefix}{name}({})", parameters.join(", ")));
    let forms = Vec::from_iter(own.chain(natives.map(|native| call_forms(native.signature))));
    if !forms.is_empty() || (is_plain && survey.has_builtin(name)) {
        let mut fault = Fault::new(format!("`{name}` is given the wrong number of arguments"));
        fault.help = (!forms.is_empty()).then(|| format!("write {}", forms.join(" or ")));
        return vec![fault];
    }
    let natives = survey.natives.values().flatten().filter(in_reach).map(|(native, _)| native.name());
    let builtins = survey.builtins.iter().filter(|_| is_plain).map(|builtin| builtin.0.as_str());
    let known = survey.function_names[script].candidates(name).into_iter().chain(natives).chain(builtins);
    let fault = unknown_function(name, known.map(String::from));
    let may_be_held = survey.entity_fields.contains(name) || survey.words.may_make(name);
    vec![match survey.homes.get(name) {
        Some(&home) => fault.help(way_to_call(survey, call, home)),
        None if call.may_be_on_map() && may_be_held => fault.warning(),
        None => fault,
    }]
}

/// How to reach the function of the call's name in the script `home`.
fn way_to_call(survey: &Survey, call: &CallSite, home: usize) -> String {
    let game = survey.game;
    let name = call.name;
    let script = game.catalogue.symbols.name(game.scripts[home].name);
    let forms = own_forms(survey, home, name);
    let given = call.arguments.len() - usize::from(call.is_method);
    let parameters = forms.iter().find(|form| form.len() == given).unwrap_or(&forms[0]);
    let is_on_value = call.is_method && survey.flow.kinds(call.site.script, &call.sources[0]).is_plain();
    let is_behaviour = !survey.users[home].is_empty();
    let alias = game.scripts[call.site.script].imports.iter().find(|&&(_, imported)| imported == home);
    let list = parameters.join(", ");
    let cure = match (&parameters[..], alias) {
        _ if home == call.site.script => return format!("it is in this script: write `{name}({list})`"),
        _ if is_on_value => "a method must be in the script that calls it".into(),
        ([], _) if call.is_method && is_behaviour => format!("write `e.send(\"{name}\")`"),
        ([only], _) if call.is_method && is_behaviour => format!("write `e.send(\"{name}\", {only})`"),
        _ if game.scripts[home].file.path.starts_with(crate::testing::FOLDER) => {
            "move it to a file under scripts/, and import that".into()
        }
        _ if survey.outlines[home].private.contains(name) => "it is private to that script".into(),
        (_, Some((alias, _))) => format!("write `{alias}::{name}({list})`"),
        _ => format!("write `import {:?} as other;` at the top, and call `other::{name}({list})`", &*script),
    };
    format!("it is in `{script}`; {cure}")
}

/// For each script, whether it calls `draw_to`, or imports one that does.
pub fn reach_draw_to(game: &Game, outlines: &[Outline]) -> Vec<bool> {
    let is_draw_to = |mention: &Mention| matches!(mention, Mention::Call { name, .. } if name == "draw_to");
    let calls_it = |outline: &Outline| outline.mentions.iter().any(|(_, mention, _)| is_draw_to(mention));
    let mut reaches = Vec::from_iter(outlines.iter().map(calls_it));
    let is_next = |script: usize, reaches: &[bool]| {
        !reaches[script] && game.scripts[script].imports.iter().any(|&(_, imported)| reaches[imported])
    };
    while let Some(script) = (0..reaches.len()).find(|&script| is_next(script, &reaches)) {
        reaches[script] = true;
    }
    reaches
}

fn check_native(survey: &Survey, call: &CallSite, native: &Native) -> Vec<Fault> {
    let mut findings = Vec::new();
    let hook = Hook::ALL.iter().find(|hook| hook.is_reserved() && hook.name() == call.site.function);
    match (native.access, hook) {
        (Access::Changes, Some(Hook::Draw)) => findings.push(
            Fault::new(format!("`{}` changes the world, which a `draw` hook cannot", call.name))
                .help("do this in `update`"),
        ),
        (Access::Draws, _) if survey.may_draw_to_canvas[call.site.script] => {}
        (Access::Draws | Access::OnlyInDraw, Some(&hook)) if hook != Hook::Draw => findings.push(
            Fault::new(format!("`{}` works only while drawing", call.name)).help(match native.access {
                Access::Draws => "call it from `fn draw()`, or choose a canvas first with `draw_to`",
                _ => "call it from `fn draw()`",
            }),
        ),
        _ => {}
    }
    for ((parameter, argument), source) in native.parameters().zip(call.arguments).zip(call.sources) {
        match (parameter.trim_end_matches('?'), &argument.0) {
            ("color", Argument::Entries(_)) => {
                let forms = call_forms(native.signature);
                let fault =
                    Fault::new("this is a map, where a colour should be").help(format!("write {forms}"));
                findings.push(fault.at(|| argument.1.clone()));
            }
            ("function" | "message", _)
                if matches!(source.0[..], [(Root::Function(_), 0)])
                    && !survey.callable.contains(call.name) =>
            {
                let fault = Fault::new(format!(
                    "`{}` takes the name of a function, and no closure or pointer",
                    call.name
                ));
                findings.push(
                    fault.help("write it as a `fn`, and give its name in quotes").at(|| argument.1.clone()),
                );
            }
            _ if let Some(kind) = NameKind::of_parameter(parameter) => {
                findings.extend(survey.verify(kind, argument))
            }
            ("notes", _) => findings.extend(super::notes::check(survey, call.site.script, argument)),
            ("options", Argument::Entries(entries)) => {
                for (key, location, value) in entries {
                    let kind = match key.as_str() {
                        "done" => Some(NameKind::Function),
                        "outline" | "shadow" => Some(NameKind::Color),
                        "transition" => Some(NameKind::Transition),
                        _ => NameKind::of_property(key),
                    };
                    if !native.options.contains(&key.as_str()) {
                        findings.push(Fault::unknown("option", key, native.options).at(|| location.clone()));
                    } else if let Some(kind) = kind {
                        findings.extend(survey.verify(kind, value));
                    }
                }
            }
            ("settings", Argument::Entries(entries)) => {
                for (key, location, value) in entries {
                    let fault = match call.name {
                        "tween" => super::names::unknown_field(survey, key),
                        _ => super::names::stray_field(survey, Owner::This, key),
                    };
                    findings.extend(fault.map(|fault| fault.at(|| location.clone())));
                    if let Some(kind) = NameKind::of_property(key) {
                        findings.extend(survey.verify(kind, value));
                    }
                }
            }
            ("parts", Argument::Entries(entries)) => {
                let names = CAMERA_PARTS.map(|(name, _)| name);
                let strays = entries.iter().filter(|(key, ..)| !names.contains(&key.as_str()));
                findings.extend(strays.map(|(key, location, _)| {
                    Fault::unknown("number of the camera", key, names).at(|| location.clone())
                }));
            }
            ("pairs", Argument::Items(pairs)) => {
                let colors = pairs
                    .iter()
                    .flat_map(|(pair, _)| if let Argument::Items(colors) = pair { &colors[..] } else { &[] });
                findings.extend(colors.flat_map(|color| survey.verify(NameKind::Color, color)));
            }
            ("steps", Argument::Items(steps)) => {
                let functions = steps.iter().filter_map(|(step, _)| {
                    if let Argument::Items(parts) = step { parts.get(1) } else { None }
                });
                findings.extend(functions.flat_map(|function| survey.verify(NameKind::Function, function)));
            }
            _ => {}
        }
    }
    findings
}
