//! Tracker modules (MOD, XM, S3M and IT), which `xmrsplayer` plays.

mod joining;
mod mending;
#[cfg(test)]
pub mod tests;

use std::ops::Range;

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

use self::joining::Joining;
use super::{SAMPLE_RATE, StereoSample, cut_short, kind};
use crate::fault::{Fault, Result, fail, guarded};
use crate::limits;

const RATE: f64 = SAMPLE_RATE as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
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
            _ if head.get(..16).is_some_and(|start| start.eq_ignore_ascii_case(b"extended module:")) => {
                Some(Self::Xm)
            }
            (_, Some(b"SCRM"), _) => Some(Self::S3m),
            (
                ..,
                Some(b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" | b"FLT8" | b"OCTA" | b"OKTA" | b"CD81"),
            )
            | (.., Some([b'1'..=b'9', b'C', b'H', b'N'] | [b'1'..=b'9', b'0'..=b'9', b'C', b'H' | b'N'])) => {
                Some(Self::Mod)
            }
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
        owner: Joining,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
}

fn ticks(row: &TimelineEntry) -> u32 {
    row.speed_at_row.max(1).into()
}

fn tick_seconds(row: &TimelineEntry) -> f64 {
    2.5 / f64::from(row.bpm_at_row.max(1))
}

impl Tune {
    pub fn load(mut bytes: Vec<u8>, format: Format) -> Result<Self> {
        mending::keep_order_marks(&mut bytes, format);
        guarded(|| match format {
            Format::Mod | Format::UnsignedMod => {
                Self::read(bytes, format, AmigaModule::load, AmigaModule::to_module)
            }
            Format::Xm => Self::read(bytes, format, XmModule::load, XmModule::to_module),
            Format::S3m => Self::read(bytes, format, S3mModule::load, S3mModule::to_module),
            Format::It => Self::read(bytes, format, ItModule::load, ItModule::to_module),
        })
    }

    fn read<Raw: RawModule>(
        mut bytes: Vec<u8>,
        format: Format,
        parse: fn(&[u8]) -> Result<Raw, ImportError>,
        convert: fn(&Raw) -> Module,
    ) -> Result<Self> {
        let raw = parse(&bytes).map_err(|error| match error {
            _ if format == Format::UnsignedMod => kind::unknown(),
            ImportError::UnexpectedEof => cut_short(),
            error => Fault::new(format!("the module is damaged or cut short: {error}"))
                .help("save it again in its tracker"),
        })?;
        let mut tune = Self::new(convert(&raw), &raw, format)?;
        // Trackers play a file whose last sample is cut, and so does the reader, without a word. It is cut if
        // more bytes would have gone into it.
        bytes.extend([1; 4]);
        let is_same = |longer: Raw| {
            (0..longer.raw_sample_count()).all(|at| longer.raw_sample(at) == raw.raw_sample(at))
        };
        if !parse(&bytes).is_ok_and(is_same) {
            tune.warning = Some(cut_short().prefixed("some of its samples are missing").warning());
        }
        Ok(tune)
    }

    fn new(mut module: Module, raw: &dyn RawModule, format: Format) -> Result<Self> {
        // An order list may hold further songs after the first one's end mark.
        module.timeline_map.entries.retain(|row| row.song == 0);
        let warning = mending::follow_jumps_to_rows(&mut module, raw, format);
        mending::lengthen_empty_patterns(&mut module, raw);
        mending::end_slides_with_their_rows(&mut module);
        if format == Format::It {
            mending::follow_tempo_slides(&mut module, raw);
        }
        let rows = &module.timeline_map.entries;
        let mut row_starts = vec![0.0];
        for row in rows {
            row_starts.push(row_starts[row_starts.len() - 1] + f64::from(ticks(row)) * tick_seconds(row));
        }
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
    pub fn play(&self, start: f64, once: bool) -> impl Iterator<Item = StereoSample> + Send + use<> {
        /// The player clips at 16 bits, so it plays this much too softly, and the mixer's limiter does the rest.
        const HEADROOM: f32 = 4.0;
        /// What is still held at the end fades over so many frames, and does not click.
        const FADE: usize = 192;
        let length = if once { ((self.repeat.end - start) * RATE).round() as usize } else { usize::MAX };
        let mut playing = Playing::new(Joining::at(self, start), |joining| {
            let mut player = XmrsPlayer::new(&joining.module, SAMPLE_RATE, 0);
            player.set_amplification(Amplification::from_raw_q4_12((4096.0 / HEADROOM) as i16));
            joining.wind(&mut player);
            player
        });
        (1..=length).rev().map_while(move |frames_left| {
            let (left, right) = playing.with_dependent_mut(|_, player| player.sample(true))?;
            let gain = HEADROOM / 32768.0 * frames_left.min(FADE) as f32 / FADE as f32;
            Some([f32::from(left) * gain, f32::from(right) * gain])
        })
    }
}
