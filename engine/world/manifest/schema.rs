//! Every key of `game.toml`, declared once. The reader, the manual and the JSON Schema all use these.

use crate::world::Property;

#[derive(Clone, Copy)]
pub enum Kind {
    /// JSON Schema type names, parted by spaces.
    Value(#[cfg_attr(not(test), expect(dead_code, reason = "a test writes the schema"))] &'static str),
    Table(fn() -> Vec<Key>),
    /// A table of tables, under names of the user's choosing.
    Named(fn() -> Vec<Key>),
    List(fn() -> Vec<Key>),
}

impl Kind {
    /// The keys inside it.
    pub fn keys(self) -> Vec<Key> {
        match self {
            Self::Value(_) => Vec::new(),
            Self::Table(keys) | Self::Named(keys) | Self::List(keys) => keys(),
        }
    }

    #[cfg(test)]
    pub fn json_schema(self) -> serde_json::Value {
        use serde_json::{Value as Json, json};

        let described = |key: Key| {
            let mut schema = key.kind.json_schema();
            schema["description"] = key.doc.into();
            (key.name.to_owned(), schema)
        };
        let properties = Json::Object(self.keys().into_iter().map(described).collect());
        let table = json!({ "type": "object", "additionalProperties": false, "properties": properties });
        match self {
            Self::Value(types) if types.contains(' ') => json!({ "type": Vec::from_iter(types.split(' ')) }),
            Self::Value(only) => json!({ "type": only }),
            Self::Table(_) => table,
            Self::Named(_) => json!({ "type": "object", "additionalProperties": table }),
            Self::List(_) => json!({ "type": "array", "items": table }),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub doc: &'static str,
}

fn key(name: &'static str, types: &'static str, doc: &'static str) -> Key {
    Key { name, kind: Kind::Value(types), doc }
}

pub fn top() -> Vec<Key> {
    let table = |name, kind, doc| Key { name, kind, doc };
    vec![
        key("format", "integer", "The version of this file's format: 1, which is the default."),
        key("title", "string", "The window's title, and the name that saves are kept under."),
        key("size", "array", "`[width, height]` in pixels; `[320, 180]` by default."),
        key("fps", "integer", "Steps a second; 60 by default."),
        key("background", "string", "The colour behind everything; black by default."),
        key("start", "string", "The first scene. It can be left out when there is only one."),
        key("quit_keys", "array string", "What ends the game; `[\"escape\", \"pad_back\"]` by default."),
        key(
            "pause_unfocused",
            "boolean",
            "Whether the game waits while another window has focus; false by default.",
        ),
        key("pointer", "boolean", "Whether the mouse pointer shows; true by default."),
        key("dead_zone", "number", "How far, from 0 to 0.9, a stick moves before it counts; 0.2 by default."),
        key("music_volume", "number", "From 0 to 1; 1 by default."),
        key("sound_volume", "number", "From 0 to 1; 1 by default."),
        key("game", "object", "Shared state and its starting values: `score = 0` makes `game.score`."),
        key("input", "object", "Actions, each with its keys: `fire = [\"space\", \"pad_a\"]`."),
        table("collision", Kind::Table(collision), "The rules of collision."),
        table("prototype", Kind::Named(prototype), "A kind of entity."),
        table("scene", Kind::Named(scene), "A set of entities to start from."),
        table(
            "sprite",
            Kind::Named(sprite),
            "Describes the picture file of that name, or is itself a typed picture.",
        ),
        table("sound", Kind::Named(sound), "A sound effect made from numbers."),
        table("music", Kind::Named(music), "Describes the music file of that name."),
        table("particles", Kind::Named(particles), "A kind of particle, for `emit`."),
        table("map", Kind::Named(map), "A tile map typed as rows of characters."),
    ]
}

pub fn collision() -> Vec<Key> {
    vec![
        key("touching", "boolean", "Whether shapes that merely touch collide; false by default."),
        key(
            "broad_phase",
            "string",
            "`\"grid\"`, the default, or `\"quadtree\"`. Both give the same events.",
        ),
    ]
}

pub fn prototype() -> Vec<Key> {
    use Property::*;
    let types = |property| match property {
        FlipX | FlipY | Visible | Active | Solid | Screen | RunWhenPaused => "boolean",
        Sprite | Animation | Color | Font | FontStyle | TextAlign | Response | Map => "string",
        Pivot | Hits | Tags => "array",
        Text => "string number",
        Collider => "string object",
        _ => "number",
    };
    let own = [
        key("behaviours", "array string", "Its scripts, by name, in the order they run."),
        key("fields", "object", "Starting values, in place of those that its behaviours declare."),
    ];
    own.into_iter()
        .chain(Property::writable().map(|property| key(property.name(), types(property), property.doc())))
        .collect()
}

pub fn scene_entry() -> Vec<Key> {
    [key("prototype", "string", "The prototype to start from. The entry's other keys replace its own.")]
        .into_iter()
        .chain(prototype())
        .collect()
}

pub fn scene() -> Vec<Key> {
    vec![
        key("music", "string", "Music to loop. Without it, what is playing carries on; `\"\"` stops it."),
        key("background", "string", "The colour behind this scene."),
        Key {
            name: "entities",
            kind: Kind::List(scene_entry),
            doc: "Each takes `prototype` and any key of a prototype.",
        },
    ]
}

pub fn sprite() -> Vec<Key> {
    vec![
        key("frame_size", "array", "`[width, height]` of one frame. Frames count from 0, row by row."),
        key("color_key", "string", "A colour to treat as clear."),
        key(
            "rows",
            "array string",
            "A typed picture: one character for each pixel. `.` and space are clear.",
        ),
        key("palette", "object", "The colour of each character in `rows`."),
        Key {
            name: "animations",
            kind: Kind::Named(animation),
            doc: "Its animations. One named `default` plays by itself.",
        },
    ]
}

pub fn animation() -> Vec<Key> {
    vec![
        key("frames", "array", "The frames to show, in order."),
        key("fps", "number", "Frames a second; 10 by default."),
        key("once", "boolean", "Whether it stays on its last frame, and does not loop."),
        key("ping_pong", "boolean", "Whether it plays forwards and then backwards."),
    ]
}

pub fn sound() -> Vec<Key> {
    vec![
        key(
            "preset",
            "string",
            "`laser`, `explosion`, `coin`, `jump`, `hit`, `powerup` or `blip`. Other keys adjust it.",
        ),
        key("wave", "string", "`square`, `pulse`, `saw`, `triangle`, `sine` or `noise`."),
        key("frequency", "number", "The first pitch, in hertz."),
        key("slide", "number", "The octaves that the pitch rises by, or falls by if negative."),
        key("leap", "number", "The semitones that the pitch jumps by, a quarter of the way in."),
        key("seconds", "number", "How long it lasts."),
        key("volume", "number", "From 0 to 1."),
    ]
}

pub fn music() -> Vec<Key> {
    vec![
        key("loop_start", "number", "Where the loop begins, in seconds. What comes before is an intro."),
        key("loop_end", "number", "Where the loop ends, in seconds; the end by default."),
        key("soundfont", "string", "An `.sf2` file to play MIDI with, in place of the chip synth."),
    ]
}

pub fn particles() -> Vec<Key> {
    vec![
        key("life", "array number", "Seconds, or `[least, most]`; 0.5 by default."),
        key("speed", "array number", "Pixels a second, or `[least, most]`; `[20, 60]` by default."),
        key("angle", "array number", "Degrees, or `[least, most]`; every way by default."),
        key("size", "array number", "A square's side or a sprite's scale, or `[first, last]`; 1 by default."),
        key("color", "array string", "A colour, or several to pass through."),
        key("gravity", "number", "Downward acceleration, in pixels a second each second."),
        key("drag", "number", "How fast it slows: at 1, it loses two thirds of its speed in a second."),
        key("radius", "number", "How far from the given point it may start."),
        key("fade", "boolean", "Whether it fades away over the second half of its life."),
        key("layer", "integer", "It is drawn over the entities of this layer."),
        key("sprite", "string", "A picture to show in place of a square. Its frames play over a life."),
    ]
}

pub fn map() -> Vec<Key> {
    vec![
        key("sprite", "string", "The sheet of tiles. Its `frame_size` is the size of a cell."),
        key("rows", "array string", "One character for each cell. `.` and space are empty."),
        Key { name: "legend", kind: Kind::Named(legend), doc: "What each character stands for." },
    ]
}

pub fn legend() -> Vec<Key> {
    vec![
        key("frame", "integer", "The tile to show. Its number, for `tile_at`, is one more."),
        key("solid", "boolean", "Whether it holds things back."),
        key("one_way", "boolean", "Whether it holds up only what comes from above."),
        key("prototype", "string", "An entity to create in the middle of the cell."),
    ]
}
