//! The size of everything that a game may ask for. Past each comes a refusal that names it.

use crate::fault::Result;

const MIB: usize = 1 << 20;

pub const SCREEN_SIDE: usize = 4096;
pub const STEPS_A_SECOND: u32 = 240;
pub const SCRIPT_BYTES: usize = 4 * MIB;
pub const SCRIPT_NAMES: usize = 10_000;
/// The TOML parser takes about a hundred bytes for each.
pub const MANIFEST_TOKENS: usize = 6_000_000;
pub const EXPRESSION_DEPTH: usize = 256;
pub const CALL_DEPTH: usize = 2000;
pub const OPERATIONS: i64 = 100_000_000;
/// Backs up [`OPERATIONS`], since one operation on a huge value can be slow.
pub const STEP_SECONDS: u64 = 8;
pub const ENTITIES: usize = 1_000_000;
/// In the ending of a recorded run, which is compared in memory.
pub const KEPT_ENTITIES: usize = 100_000;
pub const CONTACTS: usize = 4_000_000;
pub const TILES_MET: usize = 65_536;
pub const PIXELS_A_FRAME: u64 = 4_000_000_000;
pub const PARTICLES: usize = 100_000;
pub const TASKS_AN_ENTITY: usize = 1000;
pub const POLYGON_CORNERS: usize = 256;
pub const VALUE_ITEMS: usize = 16_000_000;
/// For what takes much more memory an item than an array does: the pieces of a string, and JSON.
pub const HEAVY_ITEMS: usize = 4_000_000;
pub const STRING_BYTES: usize = 64 * MIB;
pub const NESTING: usize = 128;
pub const IMAGE_SIDE: usize = 16_384;
pub const IMAGE_PIXELS: usize = 64 * MIB;
pub const FRAMES: usize = 65_536;
pub const FONT_SIZE: u32 = 512;
pub const SOUND_SECONDS: u64 = 600;
pub const MUSIC_SECONDS: u64 = 4 * 3600;
pub const MAP_CELLS: usize = 16 * MIB;
pub const MAP_LAYERS: usize = 256;
/// Any file that is read whole, which is all but long music.
pub const FILE_BYTES: usize = 256 * MIB;
pub const SAVE_BYTES: usize = 16 * MIB;
pub const REWIND_BYTES: usize = 512 * MIB;
/// Everything that a game holds, its rewind history apart.
pub const MEMORY_BYTES: usize = 768 * MIB;
/// Rhai's walker needs several kilobytes for each of [`CALL_DEPTH`] levels.
pub const STACK_BYTES: usize = 256 * MIB;

/// The platform's eye on what the engine cannot see: the clock, memory, and the user.
pub trait Watchdog {
    /// A step or a load begins.
    fn begin(&self) {}

    /// Asked very often during a step or a load, so it must be quick. A fault stops the work.
    fn check(&self) -> Result<()> {
        self.check_memory()
    }

    /// Can be asked at any time.
    fn check_memory(&self) -> Result<()> {
        Ok(())
    }
}

impl Watchdog for () {}
