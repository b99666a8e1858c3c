//! Where `xmrs` gets the order, the timing or the slides of a module's rows wrong, these put it right.

use xmrs::core::daw::automation::{AutomationTarget, LaneKind, SlideEvent};
use xmrs::core::daw::timeline::TimelineEntry;
use xmrs::prelude::Module;
use xmrs::tracker::import::raw::{PatternSlot, RawModule};

use super::Format;
use crate::fault::Fault;

fn slots<'a>(raw: &'a dyn RawModule, row: &TimelineEntry) -> &'a [PatternSlot] {
    let pattern = raw.raw_pattern(row.pattern_idx as usize).unwrap_or_default();
    pattern.get(row.row_idx as usize).map_or(&[], Vec::as_slice)
}

/// The reader drops the `+++` marks from an order list, which would make every later jump land too far on. It
/// passes over a pattern that does not exist, so they become that.
pub fn keep_order_marks(bytes: &mut [u8], format: Format) {
    let list = match format {
        Format::S3m => 0x60,
        Format::It => 0xc0,
        _ => return,
    };
    let Some(&[low, high]) = bytes.get(0x20..0x22) else { return };
    let orders = bytes.iter_mut().skip(list).take(u16::from_le_bytes([low, high]).into());
    orders.filter(|order| **order == 254).for_each(|order| *order = 253);
}

/// An S3M or IT file does not store a pattern that is empty. It lasts 64 rows, where the reader gives it one.
pub fn lengthen_empty_patterns(module: &mut Module, raw: &dyn RawModule) {
    let rows = &mut module.timeline_map.entries;
    let repeated =
        |row: &TimelineEntry| std::iter::repeat_n(*row, if slots(raw, row).is_empty() { 64 } else { 1 });
    *rows = rows.iter().flat_map(repeated).collect();
}

/// A slide lasts for its row. The reader lets one run on through an empty pattern, and one of the song's volume
/// until the next effect on the whole song.
pub fn end_slides_with_their_rows(module: &mut Module) {
    for lane in &mut module.automation {
        let LaneKind::Slide { events } = &mut lane.kind else { continue };
        let slides = events.iter().filter(|event| matches!(event, SlideEvent::Set { .. }));
        *events = slides.flat_map(|&slide| [slide, SlideEvent::Clear { tick: slide.tick() + 1 }]).collect();
        events.sort_by_key(SlideEvent::tick);
    }
}

/// The player forgets at each row how far an IT file's tempo has slid. So a row is given the steady tempo that
/// takes as long as its slide would.
pub fn follow_tempo_slides(module: &mut Module, raw: &dyn RawModule) {
    const TEMPO: u8 = 20;
    module.automation.retain(|lane| lane.target != AutomationTarget::Bpm);
    let mut slid_to = None;
    let mut last_parameter = 0;
    for row in &mut module.timeline_map.entries {
        let mut slide = 0;
        for slot in slots(raw, row).iter().filter(|slot| slot.effect_type == TEMPO) {
            last_parameter = if slot.effect_parameter == 0 { last_parameter } else { slot.effect_parameter };
            match i32::from(last_parameter) {
                down @ ..0x10 => slide = -down,
                up @ ..0x20 => slide = up - 0x10,
                _ => slid_to = None,
            }
        }
        row.bpm_at_row = slid_to.unwrap_or(row.bpm_at_row);
        if slide != 0 {
            let first = i32::from(row.bpm_at_row);
            let tempo = |tick: i32| (first + slide * tick).clamp(32, 255);
            let ticks = i32::from(row.speed_at_row.max(1));
            let slowness: f64 = (0..ticks).map(|tick| 1.0 / f64::from(tempo(tick))).sum();
            row.bpm_at_row = (f64::from(ticks) / slowness).round() as u16;
            slid_to = Some(tempo(ticks - 1) as u16);
        }
    }
}

/// Where a row names both a pattern and a row to jump to, the reader goes to that pattern's first row. This mends
/// the jump that closes the loop, and warns of any other.
pub fn follow_jumps_to_rows(module: &mut Module, raw: &dyn RawModule, format: Format) -> Option<Fault> {
    let target = |from: &TimelineEntry| {
        let slots = slots(raw, from);
        let [order, row] =
            format.jump_effects().map(|effect| slots.iter().rposition(|slot| slot.effect_type == effect));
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
        let fault = Fault::new(format!(
            "{place} jumps into the middle of a pattern, but is played as a jump to its start"
        ));
        fault.help("split that pattern, so that the jump is to a first row").warning()
    })
}
