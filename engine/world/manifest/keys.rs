//! The keys of `game.toml`, but for those of entities, particles and assets, which stand beside their code.

use std::collections::BTreeMap;

use super::blueprint::{prototype, scene_entry};
use super::{Blueprint, TouchKeys};
use crate::collision::Method;
use crate::fault::Fault;
use crate::limits;
use crate::raster::{Color, Filter, Fit, Palette};
use crate::schema::forms::{choice, color, count, flag, name, number, size, state, table, text, value_type};
use crate::schema::{Form, Named, Span, section};
use crate::value::Value;
use crate::world::ParticleSpec;

const FORMAT: i64 = 1;

pub const BROAD_PHASES: [(&str, Method); 2] = [("grid", Method::Grid), ("quadtree", Method::Quadtree)];

section! {
    pub struct Version {
        /// The version of this file's format.
        _format as "format": () = known_format().or("1");
    }
}

fn known_format() -> Form<()> {
    Form::new(value_type(&["integer"], &FORMAT.to_string(), None), |item| {
        if item.value() == Ok(FORMAT.into()) {
            return Ok(());
        }
        let fault = Fault::new(format!("this Rhaster reads format {FORMAT}"));
        Err(item.fault(fault.help("a newer game needs a newer Rhaster")))
    })
}

section! {
    pub struct PaletteKeys {
        /// The colours that whole numbers stand for: a list, or a `.hex`, `.gpl`, `.pal` or picture file. There is a [default](drawing.md#palettes) of 16.
        palette: Option<PaletteSource> = palette().optional();
    }
}

pub enum PaletteSource {
    Listed(Palette),
    File(Named),
}

fn palette() -> Form<PaletteSource> {
    Form::new(value_type(&["array", "string"], "a list of colours, or a file", None), |item| {
        match item.items() {
            Ok(_) => color()
                .list()
                .and_then(|colors, _| Palette::new(colors).map(PaletteSource::Listed))
                .read(item),
            Err(_) => Ok(PaletteSource::File(Named { name: item.string()?, span: item.span.clone() })),
        }
    })
}

section! {
    pub struct GameKeys {
        /// The window's title. With no `id`, it is the name that saves are kept under.
        title: Option<String> = text().optional();
        /// The name that [saves](limits.md#saves) are kept under. Choose one that no other game has, and keep it.
        id: Option<String> = id().optional();
        /// The title that saves were kept under before the game had an `id`, if not `title`. `""` says that there were none.
        former_title: Option<String> = text().optional();
        /// A sprite whose first frame is the icon of the window, an exported program and a page.
        icon: Option<Named> = name("sprite").optional();
        /// The screen, in pixels.
        size: [usize; 2] = size(limits::SCREEN_SIDE).or("[320, 180]");
        /// Steps a second.
        fps: u32 = count(limits::STEPS_A_SECOND).or("60");
        /// The colour behind everything.
        background: Color = color().or(r#""black""#);
        /// Whether entities are [sorted](drawing.md#order) by their `y` within a layer, unless they or their scene say.
        y_sort: bool = flag().or("false");
        /// How the frame is enlarged: by a whole number, or as far as it will go.
        fit: Fit = choice("fit", &[("whole", Fit::Whole), ("fill", Fit::Fill)]).or(r#""whole""#);
        /// `"crt"` shows the frame with scanlines. It never changes the frame's pixels.
        filter: Filter = choice("filter", &[("none", Filter::None), ("crt", Filter::Crt)]).or(r#""none""#);
        /// The first scene. It can be left out when there is only one.
        start: Option<Named> = name("scene").optional();
        /// The keys or actions that end the game.
        quit_keys: Vec<Named> = name("key").one_or_more().or(r#"["escape", "pad_back"]"#);
        /// Whether the game waits while another window has focus.
        pause_unfocused: bool = flag().or("false");
        /// Whether the mouse pointer shows.
        pointer: bool = flag().or("true");
        /// How far a stick moves before it counts.
        dead_zone: f64 = number(0.0, 0.9).or("0.2");
        /// The volume of all music.
        music_volume: f64 = number(0.0, 1.0).or("1");
        /// The volume of all effects.
        sound_volume: f64 = number(0.0, 1.0).or("1");
        /// Shared state and its starting values: `score = 0` makes `game.score`.
        game: Vec<(Named, Value)> = state().by_name();
        /// Actions, each with its keys: `fire = ["space", "pad_a"]`.
        input: Vec<(Named, Vec<Named>)> = name("key").one_or_more().by_name();
        /// A page's [controls for fingers](export.md#phones). What is left out follows from the keys that the game uses.
        touch: TouchKeys = table().or("{}");
        /// The rules of collision.
        rules as "collision": Rules = table().or("{}");
        /// A kind of entity.
        prototypes as "prototype": Vec<Blueprint> =
            prototype().by_name().map(|all| all.into_iter().map(|(_, blueprint)| blueprint).collect()).or_empty();
        /// A set of entities to start from.
        scenes as "scene": BTreeMap<String, (Scene, Span)> = table()
            .by_name()
            .map(|all| all.into_iter().map(|(key, scene)| (key.name, (scene, key.span))).collect())
            .or_empty();
        /// A kind of particle, for `emit`.
        particles: Vec<(Named, ParticleSpec)> = table().by_name();
    }
}

fn id() -> Form<String> {
    text().and_then(|id, _| match id.trim() {
        "" => Err(Fault::new("the `id` is empty").help("write one such as \"yourname.yourgame\"")),
        _ => Ok(id),
    })
}

section! {
    #[derive(Clone, Copy, Debug)]
    pub struct Rules {
        /// Whether shapes that merely touch collide.
        touching: bool = flag().or("false");
        /// How pairs are found. Both ways give the same events.
        broad_phase: Method = choice("broad phase", &BROAD_PHASES).or(r#""grid""#);
    }
}

section! {
    pub struct Scene {
        /// Music to loop. Without it, what is playing carries on; `""` stops it.
        music: Option<Named> = name("music").optional();
        /// The colour behind this scene.
        background: Option<Color> = color().optional();
        /// Whether its entities are sorted by their `y` within a layer, unless they say.
        y_sort: Option<bool> = flag().optional();
        /// Each takes `prototype` and any key of a prototype.
        entities: Vec<Blueprint> = scene_entry().list().or_empty();
    }
}
