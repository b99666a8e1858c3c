//! Checks calls: that the function exists, takes that many arguments, and that the names in them do too.

use super::Survey;
use crate::fault::{Fault, Location, Result};
use crate::raster::Color;
use crate::script::api::{self, Access, Native};
use crate::script::{Argument, Hook, Owner, unknown_function};
use crate::world::Property;

/// What a string names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Prototype,
    Tag,
    Key,
    Scene,
    Sprite,
    Sound,
    Music,
    Font,
    Map,
    Color,
    Particles,
    Function,
    Animation,
}

impl Kind {
    /// Whether a file's ending is one that things of this kind have.
    pub fn suits(self, file: &str) -> bool {
        let endings: &[&str] = match self {
            Self::Sprite => &["png", "bmp", "jpg", "jpeg", "gif", "ase", "aseprite"],
            Self::Sound => &["wav", "ogg", "mp3", "flac"],
            Self::Music => &["wav", "ogg", "mp3", "flac", "mid", "midi"],
            Self::Font => &["ttf", "otf", "bdf"],
            Self::Map => &["tmx", "tmj"],
            _ => &[],
        };
        file.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending.to_lowercase().as_str()))
    }

    pub fn is_asset(file: &str) -> bool {
        [Self::Sprite, Self::Music, Self::Font, Self::Map].iter().any(|kind| kind.suits(file))
    }
}

pub fn kind_of_parameter(parameter: &str) -> Option<Kind> {
    Some(match parameter.trim_end_matches('?') {
        "prototype" => Kind::Prototype,
        "tag" => Kind::Tag,
        "key" | "other_key" => Kind::Key,
        "scene" => Kind::Scene,
        "sprite" => Kind::Sprite,
        "sound" => Kind::Sound,
        "music" => Kind::Music,
        "color" => Kind::Color,
        "particles" => Kind::Particles,
        "function" | "message" => Kind::Function,
        _ => return None,
    })
}

pub fn kind_of_property(name: &str) -> Option<Kind> {
    match name {
        "font" => Some(Kind::Font),
        "map" => Some(Kind::Map),
        "animation" => Some(Kind::Animation),
        "hits" => Some(Kind::Tag),
        _ => kind_of_parameter(name)
            .filter(|kind| matches!(kind, Kind::Sprite | Kind::Color | Kind::Prototype)),
    }
}

impl Survey<'_> {
    /// Every name of a kind, for completion.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let game = self.game;
        let assets = &self.game.catalogue.assets;
        let files = |typed: Vec<&String>| {
            assets.names().into_iter().filter(|name| kind.suits(name) || typed.contains(&name)).collect()
        };
        let mut names: Vec<String> = match kind {
            Kind::Prototype => game
                .manifest
                .prototypes
                .iter()
                .flat_map(|blueprint| &blueprint.prototype)
                .map(|named| named.name.clone())
                .collect(),
            Kind::Tag => self.tags.iter().cloned().collect(),
            Kind::Key => game.manifest.bindings.names().into_iter().map(String::from).collect(),
            Kind::Scene => game.manifest.scenes.keys().cloned().collect(),
            Kind::Sprite => files(assets.specs.sprites.keys().collect()),
            Kind::Sound => files(assets.specs.sounds.keys().collect()),
            Kind::Music | Kind::Font => files(Vec::new()),
            Kind::Map => files(assets.specs.maps.keys().collect()),
            Kind::Color => Color::names().map(String::from).collect(),
            Kind::Particles => game.emitters.keys().map(ToString::to_string).collect(),
            Kind::Function => {
                let handlers = game.functions.iter().filter(|function| function.parameters.len() <= 1);
                handlers
                    .map(|function| game.catalogue.symbols.name(function.name).to_string())
                    .filter(|name| !name.contains('$'))
                    .collect()
            }
            Kind::Animation => {
                let sheets = assets.specs.sprites.keys().filter_map(|name| assets.sheet(name).ok());
                let sheets = sheets.chain(
                    game.templates.all.iter().filter_map(|template| template.entity.shared.sprite.clone()),
                );
                sheets
                    .flat_map(|sheet| {
                        Vec::from_iter(sheet.animations.iter().map(|animation| animation.name.to_string()))
                    })
                    .collect()
            }
        };
        names.sort();
        names.dedup();
        names
    }

    /// Assets are loaded, so that a damaged one is found too.
    pub(super) fn verify(&self, kind: Kind, (argument, location): &(Argument, Location)) -> Result<()> {
        let game = self.game;
        let assets = &self.game.catalogue.assets;
        let name = match argument {
            Argument::Text(name) if !name.is_empty() => name,
            Argument::Items(items) if kind == Kind::Tag => {
                return items.iter().try_for_each(|item| self.verify(kind, item));
            }
            Argument::Int(_) | Argument::Float if kind == Kind::Color => {
                return Err(Fault::new("a colour is a string, not a number")
                    .help("write \"red\", \"#ff0000\" or rgb(255, 0, 0)")
                    .at(|| location.clone()));
            }
            _ => return Ok(()),
        };
        let among = |what| {
            Some(self.names(kind))
                .filter(|known| !known.contains(name))
                .map_or(Ok(()), |known| Err(Fault::unknown(what, name, known)))
        };
        match kind {
            Kind::Prototype => among("prototype"),
            Kind::Tag => {
                among("tag").map_err(|fault| if self.has_unknown_tags { fault.warning() } else { fault })
            }
            Kind::Key => game.manifest.bindings.get(name).map(drop),
            Kind::Scene => among("scene"),
            Kind::Sprite => assets.sheet(name).map(drop),
            Kind::Sound => assets.sound(name).map(drop),
            Kind::Music => assets.track(name).map(drop),
            Kind::Font => assets
                .font(&crate::assets::FontChoice { file: Some(name.clone().into()), ..Default::default() })
                .map(drop),
            Kind::Map => assets.map(name).map(drop),
            Kind::Color => Color::parse(name).map(drop),
            Kind::Particles => among("kind of particles"),
            Kind::Function => among("function of one parameter or none"),
            Kind::Animation => among("animation").map_err(|fault| {
                if self.assigned.contains(&Property::Sprite) { fault.warning() } else { fault }
            }),
        }
        .map_err(|fault| fault.at(|| location.clone()))
    }
}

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

    let natives = api::natives(if call.is_in_test(survey) { game.settings.extra_natives } else { &[] })
        .filter(|_| call.module.is_none());
    if let Some(native) =
        natives.clone().find(|native| native.name() == name && native.arity().contains(&count))
    {
        return check_native(survey, call, native);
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
            _ if let Some(kind) = kind_of_parameter(parameter) => survey.verify(kind, argument)?,
            ("options", Argument::Entries(entries)) => {
                for (key, location, value) in entries {
                    match key.as_str() {
                        _ if !native.options.contains(&key.as_str()) => {
                            return Err(Fault::unknown("option", key, native.options).at(|| location.clone()));
                        }
                        "done" => survey.verify(Kind::Function, value)?,
                        _ => kind_of_property(key).map_or(Ok(()), |kind| survey.verify(kind, value))?,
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
                    kind_of_property(key).map_or(Ok(()), |kind| survey.verify(kind, value))?;
                }
            }
            ("steps", Argument::Items(steps)) => {
                let mut functions = steps.iter().filter_map(|(step, _)| {
                    if let Argument::Items(parts) = step { parts.get(1) } else { None }
                });
                functions.try_for_each(|function| survey.verify(Kind::Function, function))?;
            }
            _ => {}
        }
    }
    Ok(())
}
