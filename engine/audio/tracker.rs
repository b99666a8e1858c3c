//! Tracker modules (MOD, XM, S3M and IT), which `xmrsplayer` plays.

use std::ops::Range;
use std::sync::Arc;

use xmrs::core::daw::timeline::TimelineEntry;
use xmrs::core::fixed::units::Amplification;
use xmrs::prelude::Module;
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::bin_reader::ImportError;
use xmrs::tracker::import::it::it_module::ItModule;
use xmrs::tracker::import::raw::RawModule;
use xmrs::tracker::import::s3m::s3m_module::S3mModule;
use xmrs::tracker::import::xm::xmmodule::XmModule;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::{SAMPLE_RATE, StereoSample, cut_short, kind};
use crate::fault::{Fault, Result, fail, guarded};
use crate::limits;

const RATE: f64 = SAMPLE_RATE as f64;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Mod,
    /// Or a file of no known kind.
    UnsignedMod,
    Xm,
    S3m,
    It,
}

impl Format {
    pub fn signed_in(head: &[u8]) -> Option<Self> {
        let at = |offset: usize| head.get(offset..)?.first_chunk::<4>();
        match (at(0)?, at(44), at(1080)) {
            (b"IMPM", ..) => Some(Self::It),
            _ if head.get(..16).is_some_and(|start| start.eq_ignore_ascii_case(b"extended module:")) => Some(Self::Xm),
            (_, Some(b"SCRM"), _) => Some(Self::S3m),
            (.., Some(b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" | b"FLT8" | b"OCTA" | b"OKTA" | b"CD81"))
            | (.., Some([b'1'..=b'9', b'C', b'H', b'N'] | [b'1'..=b'9', b'0'..=b'9', b'C', b'H' | b'N'])) => Some(Self::Mod),
            _ => None,
        }
    }

    /// The effects that jump to a place in the order list, and to a row.
    fn jump_effects(self) -> [u8; 2] {
        if matches!(self, Self::S3m | Self::It) { [2, 3] } else { [0xb, 0xd] }
    }
}

pub struct Tune {
    module: Module,
    /// When each row starts, in the order that they play, and then when the last ends.
    row_starts: Vec<f64>,
    /// In seconds.
    pub repeat: Range<f64>,
    /// What is not played as the file says.
    pub warning: Option<Fault>,
}

self_cell::self_cell! {
    struct Playing {
        owner: Arc<Tune>,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
}

fn seconds_of(row: &TimelineEntry) -> f64 {
    f64::from(row.speed_at_row.max(1)) * 2.5 / f64::from(row.bpm_at_row.max(1))
}

/// The reader drops the `+++` marks from an order list, which would make every later jump land too far on. It
/// passes over a pattern that does not exist, so they become that.
fn keep_order_marks(bytes: &mut [u8], format: Format) {
    let list = match format {
        Format::S3m => 0x60,
        Format::It => 0xc0,
        _ => return,
    };
    let Some(&[low, high]) = bytes.get(0x20..0x22) else { return };
    let orders = bytes.iter_mut().skip(list).take(u16::from_le_bytes([low, high]).into());
    orders.filter(|order| **order == 254).for_each(|order| *order = 253);
}

impl Tune {
    pub fn load(mut bytes: Vec<u8>, format: Format) -> Result<Self> {
        keep_order_marks(&mut bytes, format);
        guarded(|| {
            let tune = match format {
                Format::Mod | Format::UnsignedMod => AmigaModule::load(&bytes).map(|raw| Self::new(raw.to_module(), &raw, format)),
                Format::Xm => XmModule::load(&bytes).map(|raw| Self::new(raw.to_module(), &raw, format)),
                Format::S3m => S3mModule::load(&bytes).map(|raw| Self::new(raw.to_module(), &raw, format)),
                Format::It => ItModule::load(&bytes).map(|raw| Self::new(raw.to_module(), &raw, format)),
            };
            tune.map_err(|error| match error {
                _ if format == Format::UnsignedMod => kind::unknown(),
                ImportError::UnexpectedEof => cut_short(),
                error => Fault::new(format!("the module is damaged or cut short: {error}")).help("save it again in its tracker"),
            })?
        })
    }

    fn new(mut module: Module, raw: &dyn RawModule, format: Format) -> Result<Self> {
        // An order list may hold further songs after the first one's end mark.
        module.timeline_map.entries.retain(|row| row.song == 0);
        let warning = follow_jumps_to_rows(&mut module, raw, format);
        let rows = &module.timeline_map.entries;
        let mut row_starts = vec![0.0];
        rows.iter().for_each(|row| row_starts.push(row_starts[row_starts.len() - 1] + seconds_of(row)));
        let first = rows.iter().position(|row| Some(row.tick) == module.song_loop_to && row.loop_iter == 0);
        let repeat = row_starts[first.unwrap_or(0)]..row_starts[rows.len()];
        if rows.is_empty() {
            return Err(Fault::new("the module has no patterns to play").help("put some in its order list"));
        } else if repeat.end > limits::MUSIC_SECONDS as f64 {
            fail!("it lasts more than the limit of {}", limits::shown::MUSIC_SECONDS);
        }
        Ok(Self { module, row_starts, repeat, warning })
    }

    /// Plays from `start` seconds to the end, or round its own loop for ever.
    pub fn play(self: Arc<Self>, start: f64, once: bool) -> impl Iterator<Item = StereoSample> + Send {
        /// The player clips at 16 bits, so it plays this much too softly, and the mixer's limiter does the rest.
        const HEADROOM: f32 = 4.0;
        /// What is still held at the end fades over so many frames, and does not click.
        const FADE: usize = 192;
        let length = if once { ((self.repeat.end - start) * RATE).round() as usize } else { usize::MAX };
        let mut playing = Playing::new(self, |tune| {
            let mut player = XmrsPlayer::new(&tune.module, SAMPLE_RATE, 0);
            player.set_amplification(Amplification::from_raw_q4_12((4096.0 / HEADROOM) as i16));
            tune.wind(&mut player, start);
            player
        });
        (1..=length).rev().map_while(move |frames_left| {
            let (left, right) = playing.with_dependent_mut(|_, player| player.sample(true))?;
            let gain = HEADROOM / 32768.0 * frames_left.min(FADE) as f32 / FADE as f32;
            Some([f32::from(left) * gain, f32::from(right) * gain])
        })
    }

    /// The player's own seeking forgets held notes, volumes and pans. So the rows are followed without sound
    /// from the start, and the last moments are played unheard, for short samples to run out.
    fn wind(&self, player: &mut XmrsPlayer, start: f64) {
        const UNHEARD_SECONDS: f64 = 1.0;
        let row = self.row_starts.partition_point(|&at| at <= start - UNHEARD_SECONDS).saturating_sub(1);
        let ticks = self.module.timeline_map.entries.iter().take(row).map(|row| usize::from(row.speed_at_row.max(1)));
        // The player's clock is left a tick ahead of the last one followed, so that one is played out too.
        let behind = row.checked_sub(1).map_or(0.0, |last| 2.5 / f64::from(self.module.timeline_map.entries[last].bpm_at_row.max(1)));
        (0..ticks.sum()).for_each(|_| _ = player.advance_trace_tick());
        let frames = ((start - self.row_starts[row] + behind) * RATE).round() as usize - usize::from(row > 0);
        (0..frames).for_each(|_| _ = player.sample(false));
    }
}

/// Where a row names both a pattern and a row to jump to, the reader goes to that pattern's first row. This mends
/// the jump that closes the loop, and warns of any other.
fn follow_jumps_to_rows(module: &mut Module, raw: &dyn RawModule, format: Format) -> Option<Fault> {
    let target = |from: &TimelineEntry| {
        let slots = raw.raw_pattern(from.pattern_idx as usize)?.get(from.row_idx as usize)?;
        let [order, row] = format.jump_effects().map(|effect| slots.iter().rposition(|slot| slot.effect_type == effect));
        // In MOD and XM, a jump to a pattern clears a row that an earlier channel gave.
        let row = row.filter(|_| row > order || matches!(format, Format::S3m | Format::It));
        let [order, row] = [order?, row?].map(|channel| u32::from(slots[channel].effect_parameter));
        let row = if format == Format::It { row } else { (row >> 4) * 10 + (row & 15) };
        (row > 0).then_some((order, row))
    };
    let place_of = |row: &TimelineEntry| (row.order_idx, row.row_idx);
    let (last, others) = module.timeline_map.entries.split_last()?;
    let mut wrong = others.iter().find(|row| place_of(row) != place_of(last) && target(row).is_some());
    if let Some(place) = target(last) {
        match module.timeline_map.entries.iter().find(|row| place_of(row) == place) {
            Some(row) => module.song_loop_to = Some(row.tick),
            None => wrong = wrong.or(Some(last)),
        }
    }
    wrong.map(|row| {
        let place = format!("row {} of pattern {}", row.row_idx, row.pattern_idx);
        let fault = Fault::new(format!("{place} jumps into the middle of a pattern, but is played as a jump to its start"));
        fault.help("split that pattern, so that the jump is to a first row").warning()
    })
}
