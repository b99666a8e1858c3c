//! `game.toml`, read and checked for shape. The names in it are looked up later, when the game is built.

mod assets;
mod reader;
pub mod schema;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use reader::Span;

use self::reader::{Document, Item};
use super::{Button, ButtonSet, Emitter, KeyBindings, Property, Rules, Value};
use crate::assets::Specs;
use crate::collision::Method;
use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::{Vec2, vec2};
use crate::raster::Color;

pub const FORMAT: i64 = 1;

/// A name, and where it was written.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub span: Span,
}

impl Named {
    fn read(item: &Item) -> Result<Self> {
        Ok(Self { name: item.string()?, span: item.span.clone() })
    }

    fn key(item: &Item) -> Self {
        Self { name: item.key.into(), span: item.key_span.clone() }
    }
}

/// A prototype, or an entry of a scene.
#[derive(Clone, Default)]
pub struct Blueprint {
    pub span: Span,
    pub prototype: Option<Named>,
    pub properties: BTreeMap<Property, (Value, Span)>,
    pub behaviours: Option<Vec<Named>>,
    pub fields: Vec<(Named, Value)>,
}

#[derive(Default)]
pub struct Scene {
    pub span: Span,
    pub music: Option<Named>,
    pub background: Option<Color>,
    pub entities: Vec<Blueprint>,
}

pub struct Manifest {
    /// What messages call the file.
    pub file: String,
    pub title: Option<String>,
    pub size: [usize; 2],
    pub fps: u32,
    pub background: Color,
    pub start: String,
    pub quit_keys: ButtonSet,
    pub pause_unfocused: bool,
    pub pointer: bool,
    pub dead_zone: f64,
    /// Of music, then of effects.
    pub volumes: [f32; 2],
    pub game: Vec<(Named, Value)>,
    pub bindings: KeyBindings,
    pub rules: Rules,
    pub prototypes: Vec<Blueprint>,
    pub scenes: BTreeMap<String, Scene>,
    pub particles: Vec<(String, Emitter, Option<Named>)>,
}

impl Manifest {
    pub fn parse(file: &str, text: String) -> Result<(Self, Specs)> {
        reader::read(&Rc::new(Document::new(file, text)), |root| {
            let entries = root.entries()?;
            let find = |key| entries.iter().find(|entry| entry.key == key);
            // A newer format may have keys that this version would only be confused by.
            if let Some(format) = find("format").filter(|format| format.value() != Ok(FORMAT.into())) {
                let fault = Fault::new(format!("this Rhaster reads format {FORMAT}"))
                    .help("a newer game needs a newer Rhaster");
                return Err(format.fault(fault));
            }
            let mut manifest = Self::defaults(file);
            let mut specs = Specs::default();
            for entry in root.section(&schema::top())? {
                manifest.read(&entry, &mut specs)?;
            }
            manifest.quit_keys = match find("quit_keys") {
                Some(keys) => buttons(keys, &manifest.bindings)?.into_iter().collect(),
                None => ["escape", "pad_back"]
                    .into_iter()
                    .flat_map(|key| manifest.bindings.get(key))
                    .flat_map(ButtonSet::iter)
                    .collect(),
            };
            let scenes = Vec::from_iter(manifest.scenes.keys());
            manifest.start = match (find("start"), &scenes[..]) {
                (Some(start), _) => start.span.blame(manifest.scene(&start.string()?)).and(start.string())?,
                (None, [only]) => only.to_string(),
                (None, []) => {
                    return root.span.blame(Err(Fault::new("the game has no scene")
                        .help("add [scene.play] with a list of `entities`")));
                }
                (None, [first, ..]) => {
                    let fault = Fault::new("the game has several scenes, and no `start`");
                    return root.span.blame(Err(fault.help(format!("add start = \"{first}\" at the top"))));
                }
            };
            Ok((manifest, specs))
        })
    }

    /// The prototypes, and then the entries of each scene.
    pub fn blueprints(&self) -> impl Iterator<Item = &Blueprint> {
        self.prototypes.iter().chain(self.scenes.values().flat_map(|scene| &scene.entities))
    }

    fn defaults(file: &str) -> Self {
        let (title, start, quit_keys, game, bindings, rules, prototypes, scenes, particles) =
            Default::default();
        let size = [320, 180];
        let fps = 60;
        let background = Color::BLACK;
        let volumes = [1.0; 2];
        let file = file.into();
        let pause_unfocused = false;
        let pointer = true;
        let dead_zone = 0.2;
        Self {
            file,
            title,
            size,
            fps,
            background,
            start,
            quit_keys,
            pause_unfocused,
            pointer,
            dead_zone,
            volumes,
            game,
            bindings,
            rules,
            prototypes,
            scenes,
            particles,
        }
    }

    fn read(&mut self, entry: &Item, specs: &mut Specs) -> Result<()> {
        fn each<T, All: FromIterator<T>>(table: &Item, read: impl Fn(&Item) -> Result<T>) -> Result<All> {
            table.entries()?.iter().map(read).collect()
        }
        fn placed<T>(
            table: &Item,
            read: fn(&Item) -> Result<T>,
        ) -> Result<BTreeMap<String, (T, crate::fault::Location)>> {
            each(table, |item| Ok((item.key.into(), (read(item)?, item.key_span.location()))))
        }
        match entry.key {
            "title" => self.title = Some(entry.string()?),
            "size" => self.size = assets::size(entry, limits::SCREEN_SIDE)?,
            "fps" => {
                self.fps = entry.get(|fps| match *fps {
                    Value::Int(fps) if (1..=limits::STEPS_A_SECOND.into()).contains(&fps) => Ok(fps as u32),
                    _ => Err(fps.mismatch(&format!(
                        "a whole number from 1 to the limit of {}",
                        limits::STEPS_A_SECOND
                    ))),
                })?;
            }
            "background" => self.background = entry.get(Value::color)?,
            "pause_unfocused" => self.pause_unfocused = entry.get(Value::flag)?,
            "pointer" => self.pointer = entry.get(Value::flag)?,
            "dead_zone" => self.dead_zone = entry.number_in(0.0, 0.9)?,
            "music_volume" => self.volumes[0] = entry.number_in(0.0, 1.0)? as f32,
            "sound_volume" => self.volumes[1] = entry.number_in(0.0, 1.0)? as f32,
            "game" => self.game = fields(entry)?,
            "input" => {
                let keys_alone = self.bindings.clone();
                for action in entry.entries()? {
                    self.bindings.bind(action.key, &buttons(&action, &keys_alone)?);
                }
            }
            "collision" => {
                for rule in entry.section(&schema::collision())? {
                    match rule.key {
                        "touching" => self.rules.touching = rule.get(Value::flag)?,
                        _ => self.rules.broad_phase = rule.get(Value::broad_phase)?,
                    }
                }
            }
            "prototype" => {
                self.prototypes = each(entry, |item| {
                    Ok(Blueprint {
                        prototype: Some(Named::key(item)),
                        ..blueprint(item, &schema::prototype())?
                    })
                })?
            }
            "scene" => self.scenes = each(entry, |item| Ok((item.key.into(), scene(item)?)))?,
            "particles" => {
                self.particles = each(entry, |item| {
                    assets::particles(item).map(|(emitter, sprite)| (item.key.into(), emitter, sprite))
                })?
            }
            "sprite" => specs.sprites = placed(entry, assets::sprite)?,
            "sound" => specs.sounds = placed(entry, assets::sound)?,
            "music" => specs.music = placed(entry, assets::music)?,
            "map" => specs.maps = each(entry, |item| Ok((item.key.into(), assets::map(item)?)))?,
            _ => {}
        }
        Ok(())
    }

    pub fn scene(&self, name: &str) -> Result<&Scene> {
        self.scenes.get(name).ok_or_else(|| Fault::unknown("scene", name, self.scenes.keys()))
    }

    pub fn screen(&self) -> Vec2 {
        vec2(self.size[0] as f64, self.size[1] as f64)
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f64 {
        1.0 / f64::from(self.fps)
    }

    /// Rounded to whole steps, and at least one.
    pub fn steps(&self, seconds: f64) -> u64 {
        ((seconds * f64::from(self.fps)).round() as u64).clamp(1, 1 << 52)
    }
}

impl Value {
    pub fn broad_phase(&self) -> Result<Method> {
        self.choice("broad phase", &[("grid", Method::Grid), ("quadtree", Method::Quadtree)])
    }
}

fn buttons(item: &Item, bindings: &KeyBindings) -> Result<Vec<Button>> {
    let sets: Vec<ButtonSet> = item
        .one_or_more()
        .iter()
        .map(|key| key.span.blame(bindings.get(&key.string()?)))
        .collect::<Result<_>>()?;
    Ok(sets.into_iter().flat_map(ButtonSet::iter).collect())
}

fn fields(table: &Item) -> Result<Vec<(Named, Value)>> {
    table
        .entries()?
        .iter()
        .map(|field| {
            Ok((Named::key(field), field.get(|value| value.check_storable(0).map(|_| value.clone()))?))
        })
        .collect()
}

fn blueprint(table: &Item, keys: &[schema::Key]) -> Result<Blueprint> {
    let mut blueprint = Blueprint { span: table.key_span.clone(), ..Blueprint::default() };
    let stray = table
        .entries()?
        .into_iter()
        .map(|entry| entry.key)
        .find(|&stray| keys.iter().all(|key| key.name != stray));
    let entries = table.section(keys).map_err(|fault| match stray.unwrap_or("") {
        "width" | "height" => {
            fault.help("a size comes from the sprite, `scale_x` and `scale_y`, or the collider")
        }
        name if let Some(help) = Property::instead_of(name) => fault.help(help),
        name => fault
            .help_or(&format!("a value of your own goes under `fields`, as in fields = {{ {name} = 1 }}")),
    })?;
    for entry in entries {
        match Property::writable().find(|property| property.name() == entry.key) {
            Some(property) => drop(blueprint.properties.insert(property, (entry.value()?, entry.span))),
            None if entry.key == "prototype" => blueprint.prototype = Some(Named::read(&entry)?),
            None if entry.key == "fields" => blueprint.fields = fields(&entry)?,
            None => {
                blueprint.behaviours =
                    Some(entry.one_or_more().iter().map(Named::read).collect::<Result<_>>()?)
            }
        }
    }
    Ok(blueprint)
}

fn scene(table: &Item) -> Result<Scene> {
    let mut scene = Scene { span: table.key_span.clone(), ..Scene::default() };
    let keys = schema::scene_entry();
    for entry in table.section(&schema::scene())? {
        match entry.key {
            "music" => scene.music = Some(Named::read(&entry)?),
            "background" => scene.background = Some(entry.get(Value::color)?),
            _ => {
                scene.entities =
                    entry.items()?.iter().map(|item| blueprint(item, &keys)).collect::<Result<_>>()?
            }
        }
    }
    Ok(scene)
}
