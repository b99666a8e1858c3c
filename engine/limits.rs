//! The size of everything that a game may ask for. Each limit is declared once: the code that enforces
//! it reads the constant, its message prints the twin in [`shown`], and `docs/limits.md` lists `ALL`.

use std::fmt;

use crate::fault::Result;

const MIB: usize = 1 << 20;

macro_rules! limits {
    ($($(#[$reason:meta])* $name:ident: $type:ty = $amount:ident($value:expr), $what:literal;)*) => {
        $($(#[$reason])* pub const $name: $type = $value;)*

        /// Each limit as a message writes it.
        #[allow(dead_code, reason = "some limits are met without a message, or are plain numbers")]
        pub mod shown {
            $(pub const $name: super::Amount = super::Amount::$amount(super::$name as u64);)*
        }

        #[cfg(test)]
        pub const ALL: &[(&str, Amount)] = &[$(($what, shown::$name)),*];
    };
}

limits! {
    SCREEN_SIDE: usize = Plain(4096), "Screen: pixels a side";
    STEPS_A_SECOND: u32 = Plain(240), "Steps a second";
    TIME_SCALE: u32 = Plain(16), "Time scale";
    PIXELS_A_FRAME: u64 = Millions(4_000_000_000), "Pixels drawn in a frame";
    CANVAS_SIDE: usize = Plain(4096), "Canvas, or a map under `draw_floor`: pixels a side";
    /// Each is held twice: in patches for history, and whole for drawing.
    CANVAS_PIXELS: usize = Megapixels(32 * MIB), "Canvases: all together";
    CANVASES: usize = Grouped(1000), "Canvases";
    PALETTE_COLORS: usize = Plain(256), "Colours in a palette, and pairs to recolour";
    MOST_ZOOM: u32 = Plain(64), "Camera: zoom in";
    /// A row of the view is as many times longer, and must stay within what a sampler can step over exactly.
    MOST_ZOOM_OUT: u32 = Plain(16), "Camera: zoom out";
    /// More would not fit on a phone.
    TOUCH_BUTTONS: usize = Plain(6), "`[touch]`: large buttons";
    TOUCH_MENU: usize = Plain(12), "`[touch]`: small buttons";

    SCRIPT_BYTES: usize = Bytes(4 * MIB), "Script: size";
    /// Rhai counts no further.
    SCRIPT_LINES: usize = Grouped(u16::MAX as usize - 1), "Script: lines";

    SCRIPT_NAMES: usize = Grouped(10_000), "Script: functions, fields and constants";
    EXPRESSION_DEPTH: usize = Plain(256), "Depth of an expression";
    CALL_DEPTH: usize = Grouped(2000), "Depth of calls";
    MANIFEST_BYTES: usize = Bytes(32 * MIB), "`game.toml`: size";
    /// The TOML parser takes about a hundred bytes for each.
    MANIFEST_TOKENS: usize = Millions(6_000_000), "`game.toml`: tokens";

    OPERATIONS: i64 = Millions(100_000_000), "Operations in a step or a load, all hooks together. Text and drawing count by their size";
    /// Backs up [`OPERATIONS`], since one operation on a huge value can be slow.
    STEP_SECONDS: u64 = Seconds(8), "Time for a step or a load";
    MEMORY_BYTES: usize = Bytes(768 * MIB), "Memory in all, history apart";

    ENTITIES: usize = Grouped(1_000_000), "Entities";
    TASKS_AN_ENTITY: usize = Plain(1000), "Timers, waits and tweens of one entity";
    /// They are all listed at the start, so that the loop is plain data.
    WAITING_ROUNDS: usize = Grouped(100_000), "Rounds of a `for` loop that waits, over `range()` with a step";
    CONTACTS: usize = Grouped(4_000_000), "Pairs of entities that meet";
    TILES_MET: usize = Grouped(65_536), "Tiles that one collider meets in a step. Further ones are passed over";
    POLYGON_CORNERS: usize = Plain(256), "Corners of a polygon collider";
    PARTICLES: usize = Grouped(100_000), "Particles. Further ones are left out";
    SCENE_CHANGES: usize = Plain(128), "Changes of scene in a step";
    /// A runaway loop can print millions.
    FAILED_PRINTS: usize = Grouped(1000), "Printed lines that are shown with an error. Earlier ones are left out";

    VALUE_ITEMS: usize = Millions(16_000_000), "Items in a value";
    /// These take much more memory an item than an array does.
    HEAVY_ITEMS: usize = Millions(4_000_000), "Pieces from `split`, and items in a dump";
    STRING_BYTES: usize = Bytes(64 * MIB), "A string";
    JSON_BYTES: usize = Bytes(4 * MIB), "Text for `parse_json`";
    DATA_BYTES: usize = Bytes(16 * MIB), "A file for `data`";
    INCLUDES: usize = Plain(256), "Files that `game.toml` includes";
    NESTING: usize = Plain(128), "Nesting of values, of imports, of `children`, and in a map's file";

    IMAGE_SIDE: usize = Plain(16_384), "Picture: pixels a side";
    IMAGE_PIXELS: usize = Megapixels(64 * MIB), "Picture: all frames together";
    FRAMES: usize = Plain(65_536), "Picture: frames";
    FONT_SIZE: u32 = Plain(512), "Font: height in pixels";
    SOUND_SECONDS: u64 = Seconds(600), "A sound";
    MUSIC_SECONDS: u64 = Seconds(4 * 3600), "Music, which is streamed";
    VOICES: usize = Plain(64), "Effects at once. The quietest gives way";
    TRACKS: usize = Plain(16), "Notes: tracks";
    NOTES_A_TRACK: usize = Plain(4), "Notes: ringing at once in a track. The quietest gives way";
    REPEAT_PASSES: u32 = Grouped(10_000), "Notes: passes of a repeat";
    NOTE_COMMANDS: usize = Grouped(500_000), "Notes: notes and commands in a piece, with its repeats written out";
    MODULE_BYTES: usize = Bytes(64 * MIB), "A tracker module";
    MIDI_BYTES: usize = Bytes(16 * MIB), "A MIDI file";
    MAP_CELLS: usize = Millions(16 * MIB), "Map: cells in a layer";
    MAP_LAYERS: usize = Plain(256), "Map: layers";
    MAP_BYTES: usize = Bytes(MEMORY_BYTES / 2), "Map: tiles and pictures";
    FILE_BYTES: usize = Bytes(256 * MIB), "Any other file";

    SAVE_BYTES: usize = Bytes(16 * MIB), "Saves: size";
    /// A save is read back by a JSON reader that stops at 128 levels, ours included.
    SAVE_NESTING: usize = Plain(100), "Saves: nesting";
    /// Each step renews the allowance of work, so without this a test could loop for ever.
    TEST_STEPS: u64 = Grouped(1_000_000), "Steps in a test";
    /// Snapshots are compared in memory.
    SNAPSHOT_ENTITIES: usize = Grouped(100_000), "Entities in a snapshot";

    DEBUG_MARKS: usize = Grouped(10_000), "Debugging marks at once. The oldest give way";

    REWIND_SECONDS: u64 = Seconds(120), "History: length";
    REWIND_BYTES: usize = Bytes(512 * MIB), "History: memory, with old saves, assets and versions. It shortens to fit";
    /// Each version holds a Rhai engine, and any assets that have since changed.
    REWIND_RELOADS: usize = Plain(32), "History: reloads. It shortens to fit";
}

/// A number, with the way that people write it.
#[derive(Clone, Copy)]
pub enum Amount {
    /// 4096
    Plain(u64),
    /// 10,000
    Grouped(u64),
    /// 16 million, rounded down.
    Millions(u64),
    Bytes(u64),
    Megapixels(u64),
    Seconds(u64),
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Grouped(count @ 1000..) => write!(f, "{},{:03}", Self::Grouped(count / 1000), count % 1000),
            Self::Plain(count) | Self::Grouped(count) => write!(f, "{count}"),
            Self::Millions(count) => write!(f, "{} million", Self::Grouped(count / 1_000_000)),
            Self::Bytes(bytes) => write!(f, "{} MiB", bytes >> 20),
            Self::Megapixels(pixels) => write!(f, "{} megapixels", pixels >> 20),
            Self::Seconds(seconds) if seconds.is_multiple_of(3600) => write!(f, "{} hours", seconds / 3600),
            Self::Seconds(seconds) if seconds.is_multiple_of(60) => write!(f, "{} minutes", seconds / 60),
            Self::Seconds(seconds) => write!(f, "{seconds} seconds"),
        }
    }
}

/// The platform's eye on what the engine cannot see: the clock, memory, and the user.
pub trait Watchdog {
    /// A step or a load begins.
    fn begin(&self) {}

    /// Asked very often during a step or a load, so it must be quick. A fault stops the work.
    fn check(&self) -> Result<()> {
        self.check_memory()
    }

    /// Whether the user wants the work in hand dropped, so that a fault now is not the script's own.
    fn is_interrupting(&self) -> bool {
        false
    }

    /// The history now holds so much. It has a limit of its own.
    fn allow_for_history(&self, _bytes: usize) {}

    /// In bytes, if they are counted.
    fn memory_in_use(&self) -> usize {
        0
    }

    /// Can be asked at any time.
    fn check_memory(&self) -> Result<()> {
        Ok(())
    }
}

impl Watchdog for () {}

#[cfg(test)]
mod tests {
    use super::Amount::*;

    #[test]
    fn amounts_read_as_people_write_them() {
        let amounts = [
            Grouped(999),
            Grouped(1_002_030),
            Millions(4_000_000_000),
            Bytes(3 << 20),
            Seconds(90),
            Seconds(7200),
        ];
        assert_eq!(
            amounts.map(|amount| amount.to_string()),
            ["999", "1,002,030", "4,000 million", "3 MiB", "90 seconds", "2 hours"]
        );
    }
}
