//! Starts a module part of the way through. The player's own seeking forgets held notes, volumes and pans, and
//! following every row from the start can take it seconds.

use xmrs::core::daw::automation::LaneEvent;
use xmrs::core::fixed::fixed::Q15;
use xmrs::prelude::*;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::{RATE, Tune, tick_seconds, ticks};

/// The last moments are played unheard, for short samples to run out.
const UNHEARD_SECONDS: f64 = 1.0;
/// Before those, rows are followed without sound, for the notes that are still held. A pattern lasts about as long.
const FOLLOWED_SECONDS: f64 = 8.0;

/// A module whose channels begin as its first rows left them.
pub struct Joining {
    pub module: Module,
    global_volume: Volume,
    first_followed: usize,
    first_unheard: usize,
    unheard_seconds: f64,
}

impl Joining {
    pub fn at(tune: &Tune, start: f64) -> Self {
        let row_at = |seconds: f64| tune.row_starts.partition_point(|&at| at <= seconds).saturating_sub(1);
        let first_unheard = row_at(start - UNHEARD_SECONDS);
        let mut joining = Self {
            module: copy(&tune.module),
            global_volume: Volume::FULL,
            first_followed: row_at(start - UNHEARD_SECONDS - FOLLOWED_SECONDS),
            first_unheard,
            unheard_seconds: start - tune.row_starts[first_unheard],
        };
        joining.keep_lasting_settings(&tune.module);
        joining
    }

    pub fn wind(&self, player: &mut XmrsPlayer) {
        if self.first_followed > 0 {
            player.goto_entry(self.first_followed);
            player.set_global_volume(self.global_volume);
        }
        let rows = &self.module.timeline_map.entries[self.first_followed..self.first_unheard];
        (0..rows.iter().map(ticks).sum()).for_each(|_| _ = player.advance_trace_tick());
        // Of the last tick that was followed, only one frame has been played.
        let unplayed = rows.last().map_or(0.0, |row| tick_seconds(row) * RATE - 1.0);
        (0..(self.unheard_seconds * RATE + unplayed).round() as usize).for_each(|_| _ = player.sample(false));
    }

    /// Takes from the rows that are passed over the settings that outlast a note.
    fn keep_lasting_settings(&mut self, module: &Module) {
        use AutomationTarget::{GlobalVolume, TrackChannelVolume};
        let lanes =
            Vec::from_iter(module.automation.iter().filter(|lane| {
                lane.song == 0 && matches!(lane.target, GlobalVolume | TrackChannelVolume(_))
            }));
        let lanes_of = |target| lanes.iter().copied().filter(move |lane| lane.target == target);
        let channels = &mut self.module.channel_defaults;
        channels.resize(module.get_num_channels(), ChannelDefault::default());
        for row in &module.timeline_map.entries[..self.first_followed] {
            for event in lanes_of(GlobalVolume).flat_map(|lane| lane.events_in(row.tick, row.tick + 1)) {
                if let LaneEvent::Point(&AutomationPoint { value: AutomationValue::Normalized(to), .. }) =
                    event
                {
                    self.global_volume = Volume::from_q15(to);
                }
            }
            self.global_volume =
                slides(lanes_of(GlobalVolume), row).fold(self.global_volume, Volume::with_tremolo);
            let cells =
                module.row_at_with_playhead(0, row.pattern_idx as usize, row.row_idx as usize, row.tick);
            for (index, (channel, (cell, _))) in channels.iter_mut().zip(cells).enumerate() {
                for effect in cell.effects.iter() {
                    match *effect {
                        TrackEffect::Panning(pan) => channel.panning = Some(pan),
                        TrackEffect::ChannelVolume(volume) => channel.volume = Some(volume),
                        TrackEffect::InstrumentSurround(is_on) => channel.surround = is_on,
                        _ => {}
                    }
                }
                let Some((_, clip)) = module.clips.active_at(0, index as u8, row.tick) else { continue };
                for by in slides(lanes_of(TrackChannelVolume(clip.track)), row) {
                    channel.volume = Some(channel.volume.unwrap_or(ChannelVolume::FULL).shifted_by(by));
                }
            }
        }
    }
}

/// The steps that a setting slides by in a row: one for a fine slide, or one in each tick but the first.
fn slides<'a>(
    lanes: impl Iterator<Item = &'a AutomationLane>,
    row: &TimelineEntry,
) -> impl Iterator<Item = Q15> {
    let running = lanes.filter_map(|lane| lane.slide_state_at(row.tick)).filter(|slide| slide.armed);
    running.flat_map(|slide| {
        std::iter::repeat_n(slide.rate, if slide.fine { 1 } else { ticks(row) as usize - 1 })
    })
}

/// `Module` is not `Clone`. The copy shares its samples.
fn copy(module: &Module) -> Module {
    macro_rules! cloned {
        ($($field:ident)*) => { Module { $($field: Clone::clone(&module.$field)),* } };
    }
    cloned! {
        name comment quirks origin frequency_type default_tempo default_bpm channel_names channel_defaults
        instrument midi_macros pattern_highlight mix_plugins pitch_wheel_depth mix_volume tracks clips automation
        timeline_map song_loop_to channel_loops channel_inserts buses channel_sends master_chain assets
    }
}
