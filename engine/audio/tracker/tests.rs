//! The modules are written here from the formats' descriptions. Each has one looped sine as its sample.

use std::sync::Arc;

use super::Format;
use crate::audio::tests::listening::*;
use crate::audio::{StereoSample, Track};
use crate::fault::Result;

pub const FORMATS: [Format; 4] = [Format::Mod, Format::Xm, Format::S3m, Format::It];
/// Six ticks at a tempo of 125.
const ROW: f64 = 0.12;
const CYCLE: usize = 32;
/// A cycle at 8,363 samples a second is a middle C, within two cents. An Amiga is 16 cents flatter.
const MIDDLE_C: f64 = 60.0;

#[derive(Clone, Copy)]
enum Cell {
    /// In octaves above middle C.
    Note(u8),
    Jump(u8),
    Break(u8),
    Tempo(u8),
    /// An effect's letter in S3M and IT, and its parameter.
    Effect(char, u8),
}

/// The cells of each row that has any. A row's cells go in one channel after another.
type Pattern<'a> = &'a [(usize, &'a [Cell])];

fn sine() -> impl Iterator<Item = i8> {
    (0..CYCLE).map(|at| (100.0 * (std::f64::consts::TAU * at as f64 / CYCLE as f64).sin()).round() as i8)
}

/// Writes each part at its offset, over zeros.
fn laid_out(size: usize, parts: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    parts.iter().for_each(|&(at, part)| bytes[at..at + part.len()].copy_from_slice(part));
    bytes
}

fn rows(pattern: Pattern<'_>) -> impl Iterator<Item = &[Cell]> {
    (0..64).map(move |row| pattern.iter().find(|(own, _)| *own == row).map_or(&[][..], |(_, cells)| cells))
}

/// The octave of its note, and its effect and parameter.
fn encoded(cell: Option<&Cell>, format: Format) -> (Option<u8>, [u8; 2]) {
    let [jump, row, tempo] =
        if matches!(format, Format::S3m | Format::It) { [2, 3, 20] } else { [0xb, 0xd, 0xf] };
    match cell {
        None => (None, [0, 0]),
        Some(&Cell::Note(octave)) => (Some(octave), [0, 0]),
        Some(&Cell::Jump(order)) => (None, [jump, order]),
        Some(&Cell::Break(to)) => {
            (None, [row, if format == Format::It { to } else { to / 10 * 16 + to % 10 }])
        }
        Some(&Cell::Tempo(parameter)) => (None, [tempo, parameter]),
        Some(&Cell::Effect(letter, parameter)) => (None, [letter as u8 - b'@', parameter]),
    }
}

fn pattern_bytes(pattern: Pattern, format: Format) -> Vec<u8> {
    let cell = |channel: u8, cell: Option<&Cell>| match (format, encoded(cell, format)) {
        (Format::Xm, (octave, [effect, value])) => {
            vec![octave.map_or(0, |octave| 49 + 12 * octave), octave.map_or(0, |_| 1), 0, effect, value]
        }
        (Format::S3m | Format::It, (None, [0, _])) => vec![],
        (Format::S3m, (Some(octave), _)) => vec![32 | channel, 0x40 + 16 * octave, 1],
        (Format::S3m, (None, [effect, value])) => vec![128 | channel, effect, value],
        (Format::It, (Some(octave), _)) => vec![129 + channel, 3, 60 + 12 * octave, 1],
        (Format::It, (None, [effect, value])) => vec![129 + channel, 8, effect, value],
        (_, (Some(octave), _)) => [&(428_u16 >> octave).to_be_bytes()[..], &[0x10, 0]].concat(),
        (_, (None, [effect, value])) => vec![0, 0, effect, value],
    };
    let end = matches!(format, Format::S3m | Format::It).then_some(0);
    rows(pattern)
        .flat_map(|cells| {
            (0..4).flat_map(move |channel| cell(channel, cells.get(usize::from(channel)))).chain(end)
        })
        .collect()
}

fn module(format: Format, orders: &[u8], restart: u8, patterns: &[Pattern]) -> Vec<u8> {
    let packed = patterns.iter().map(|pattern| pattern_bytes(pattern, format));
    let size = |bytes: &[u8]| (bytes.len() as u16).to_le_bytes();
    let signed = Vec::from_iter(sine().map(|sample| sample as u8));
    let counts = [orders.len() as u8, patterns.len() as u8];
    match format {
        Format::Mod | Format::UnsignedMod => {
            let sample = [0, 16, 0, 64, 0, 0, 0, 16];
            let head = laid_out(
                1084,
                &[(42, &sample), (950, &[counts[0], restart]), (952, orders), (1080, b"M.K.")],
            );
            [head].into_iter().chain(packed).chain([signed]).flatten().collect()
        }
        Format::Xm => {
            let numbers =
                [4, 1, 20, 1, 0, 0, counts[0], 0, restart, 0, 4, 0, counts[1], 0, 1, 0, 1, 0, 6, 0, 125];
            let head =
                laid_out(336, &[(0, b"Extended Module: "), (37, &[0x1a]), (58, &numbers), (80, orders)]);
            let packed = packed.map(|bytes| [&[9, 0, 0, 0, 0, 64, 0][..], &size(&bytes), &bytes].concat());
            let instrument = laid_out(
                303,
                &[(0, &[7, 1]), (27, &[1, 0, 40]), (263, &[32]), (271, &[32, 0, 0, 0, 64, 0, 1, 128])],
            );
            let changes = Vec::from_iter((0..CYCLE).map(|at| signed[at].wrapping_sub(signed[at.max(1) - 1])));
            [head].into_iter().chain(packed).chain([instrument, changes]).flatten().collect()
        }
        // In these two, the sample's header is at 0x100, each pattern has 0x200 bytes from 0x200 on, and then comes the sine.
        Format::S3m | Format::It => {
            let end = 0x200 * (patterns.len() + 1);
            let places = (1..)
                .zip(patterns)
                .map(|(index, pattern)| if pattern.is_empty() { 0 } else { 0x200 * index });
            let places = [0x100_u32].into_iter().chain(places);
            let mut bytes = if format == Format::S3m {
                let places = Vec::from_iter(places.flat_map(|place| (place as u16 / 16).to_le_bytes()));
                let numbers = [0x1a, 16, 0, 0, counts[0], 0, 1, 0, counts[1], 0, 0, 0, 0x20, 0x13, 1, 0];
                let channels = [&[0, 1, 2, 3][..], &[255; 28]].concat();
                let sample = [
                    (end / 16) as u8,
                    (end / 16 / 256) as u8,
                    32,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    32,
                    0,
                    0,
                    0,
                    64,
                    0,
                    0,
                    1,
                    0xab,
                    0x20,
                ];
                let list = [orders, &places].concat();
                laid_out(
                    end,
                    &[
                        (28, &numbers),
                        (44, b"SCRM\x40\x06\x7d\x30"),
                        (64, &channels),
                        (96, &list),
                        (0x100, &[1]),
                        (0x10e, &sample),
                        (0x14c, b"SCRS"),
                    ],
                )
            } else {
                let places = Vec::from_iter(places.flat_map(u32::to_le_bytes));
                let numbers = [
                    counts[0], 0, 0, 0, 1, 0, counts[1], 0, 0x14, 2, 0x14, 2, 9, 0, 0, 0, 128, 48, 6, 125,
                    128,
                ];
                let list = [&[32; 64][..], &[64; 64], orders, &places].concat();
                let sample = [32, 0, 0, 0, 0, 0, 0, 0, 32, 0, 0, 0, 0xab, 0x20];
                let parts: [(usize, &[u8]); 8] = [
                    (0, b"IMPM"),
                    (32, &numbers),
                    (64, &list),
                    (0x100, b"IMPS"),
                    (0x111, &[64, 0x11, 64]),
                    (0x12e, &[1]),
                    (0x130, &sample),
                    (0x148, &(end as u32).to_le_bytes()),
                ];
                laid_out(end, &parts)
            };
            for (index, pattern) in (1..).zip(packed) {
                let head =
                    [&size(&pattern)[..], if format == Format::It { &[64, 0, 0, 0, 0, 0] } else { &[] }]
                        .concat();
                bytes.splice(
                    0x200 * index..0x200 * index + head.len() + pattern.len(),
                    head.into_iter().chain(pattern),
                );
            }
            [bytes, signed].concat()
        }
    }
}

const LOW: Pattern = &[(0, &[Cell::Note(0)]), (3, &[Cell::Break(0)])];
const HIGH: Pattern = &[(0, &[Cell::Note(1)]), (3, &[Cell::Break(0)])];
const HIGH_THEN_SECOND: Pattern = &[(0, &[Cell::Note(1)]), (3, &[Cell::Jump(1)])];

/// An intro of four rows, and a loop of eight.
pub fn sample(format: Format) -> Vec<u8> {
    module(format, &[0, 0, 1], 0, &[LOW, HIGH_THEN_SECOND])
}

fn open(bytes: Vec<u8>) -> Result<Track> {
    Track::open(Arc::new(Arc::<[u8]>::from(bytes)))
}

/// The octave of each stretch of four rows.
fn octaves(sound: impl Iterator<Item = StereoSample>, count: usize) -> Vec<f64> {
    let length = (4.0 * ROW * RATE) as usize;
    let sound = Vec::from_iter(sound.take(count * length));
    let octave = |part: &[StereoSample]| {
        let octaves = cents_from(&part[480..length - 480], MIDDLE_C) / 1200.0;
        assert!((octaves - octaves.round()).abs() < 20.0 / 1200.0, "{octaves}");
        octaves.round()
    };
    sound.chunks(length).map(octave).collect()
}

#[test]
fn each_format_plays_its_intro_and_then_goes_round_its_own_loop() {
    for format in FORMATS {
        let track = open(sample(format)).unwrap();
        assert!((track.seconds() - 12.0 * ROW).abs() < 1e-9);
        assert_eq!(octaves(track.play(false, 0.0), 7), [0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0], "{format:?}");
        assert!((track.position(false, 13.0 * ROW) - 5.0 * ROW).abs() < 1e-9);
        assert_eq!(track.play(true, 0.0).count(), 69_120);
    }
}

#[test]
fn a_restart_position_is_where_the_loop_starts() {
    for format in [Format::Mod, Format::Xm] {
        let track = open(module(format, &[0, 1], 1, &[LOW, HIGH])).unwrap();
        assert_eq!(octaves(track.play(false, 0.0), 4), [0.0, 1.0, 1.0, 1.0], "{format:?}");
    }
}

#[test]
fn a_jump_counts_the_marks_in_the_order_list() {
    for format in [Format::S3m, Format::It] {
        let back = &[(0, &[Cell::Note(1)][..]), (3, &[Cell::Jump(2)])];
        let track = open(module(format, &[1, 254, 0, 2, 255, 1], 0, &[LOW, HIGH, back])).unwrap();
        assert_eq!(octaves(track.play(false, 0.0), 6), [1.0, 0.0, 1.0, 0.0, 1.0, 0.0], "{format:?}");
    }
}

#[test]
fn a_loop_can_start_in_the_middle_of_a_pattern_and_any_other_such_jump_is_warned_of() {
    for format in FORMATS {
        let to_row_12: &[Cell] = &[Cell::Jump(0), Cell::Break(12)];
        let pattern = &[(0, &[Cell::Note(0)][..]), (12, &[Cell::Note(1)]), (15, to_row_12)];
        let track = open(module(format, &[0], 0, &[pattern])).unwrap();
        assert_eq!(octaves(track.play(false, 0.0), 6), [0.0, 0.0, 0.0, 1.0, 1.0, 1.0], "{format:?}");
        assert!(track.warning().is_none());
        let onward =
            open(module(format, &[0, 1], 0, &[&[(5, &[Cell::Jump(1), Cell::Break(2)])], LOW])).unwrap();
        assert!(onward.warning().unwrap().message.starts_with("row 5 of pattern 0 jumps into the middle"));
    }
}

#[test]
fn an_empty_pattern_lasts_its_64_rows() {
    for format in FORMATS {
        let track = open(module(format, &[0, 1, 2], 0, &[LOW, &[], HIGH])).unwrap();
        let found = octaves(track.play(true, 0.0), 18);
        assert_eq!((found[16], found[17]), (0.0, 1.0), "{format:?}");
    }
}

#[test]
fn a_tempo_slide_lasts_beyond_its_row() {
    let slowing = &[(0, &[Cell::Note(0), Cell::Tempo(0x05)][..]), (3, &[Cell::Break(0)])];
    let track = open(module(Format::It, &[0, 1], 0, &[slowing, HIGH])).unwrap();
    let first_row: f64 = [125.0, 120.0, 115.0, 110.0, 105.0, 100.0].map(|tempo| 2.5 / tempo).iter().sum();
    assert!((track.seconds() - (first_row + 7.0 * 0.15)).abs() < 0.001);
    let sound = Vec::from_iter(track.play(true, 0.0));
    let change = first_row + 3.0 * 0.15;
    assert!(cents_from(between(&sound, change - 0.02, change), MIDDLE_C).abs() < 20.0);
    assert!(cents_from(between(&sound, change + 0.005, change + 0.025), MIDDLE_C + 12.0).abs() < 20.0);
}

#[test]
fn joining_late_hears_the_note_that_is_held_there_and_the_next_on_time() {
    for format in FORMATS {
        let track =
            open(module(format, &[0], 0, &[&[(0, &[Cell::Note(0)]), (60, &[Cell::Note(1)])]])).unwrap();
        let change = 0.1 * ROW;
        let joined = Vec::from_iter(track.play(false, (64.0 + 60.0) * ROW - change).take(2400));
        let whole =
            Vec::from_iter(track.play(false, 0.0).skip((60.0 * ROW * RATE).round() as usize).take(1800));
        assert!(cents_from(between(&joined, 0.0, change), MIDDLE_C).abs() < 20.0, "{format:?}");
        let after = between(&joined, change, change + 0.0375).iter().zip(&whole).skip(480);
        assert!(after.clone().all(|(a, b)| (a[0] - b[0]).abs() < 0.1 * peak(&whole) as f32), "{format:?}");
    }
}

/// The settings are made in the first pattern, and the note is struck again in the fifth, half a minute on.
#[test]
fn volumes_and_pans_last_as_they_were_left_whether_played_through_or_joined_far_on() {
    use Cell::Effect;
    let levels = |format: Format, settings: Pattern| {
        let note: Pattern = &[(0, &[Cell::Note(0)])];
        let first = [note, settings].concat();
        let track = open(module(format, &[0, 1, 1, 1, 2], 0, &[&first, &[], note])).unwrap();
        let [whole, joined] = [0.0, 260.0 * ROW].map(|start| {
            let sound = track.play(false, start).skip(((261.0 * ROW - start) * RATE) as usize).take(2400);
            sound.fold([0.0_f32; 2], |most, frame| [0, 1].map(|side| most[side].max(frame[side].abs())))
        });
        assert!((0..2).all(|side| (whole[side] - joined[side]).abs() < 0.001), "{whole:?} and {joined:?}");
        joined
    };
    let [plain, _] = levels(Format::It, &[]);
    assert!(plain > 0.01);
    // A channel's volume is out of 64 and the song's out of 128. A slide takes five steps, and a fine one, one.
    let cases: [(Pattern, f32); 6] = [
        (&[(1, &[Effect('M', 16)])], 0.25),
        (&[(1, &[Effect('M', 0)]), (2, &[Effect('N', 0x40)]), (3, &[Effect('N', 0)])], 40.0 / 64.0),
        (&[(5, &[Effect('N', 0xf8)])], 56.0 / 64.0),
        (&[(63, &[Effect('N', 0x04)])], 44.0 / 64.0),
        (&[(1, &[Effect('V', 32)])], 0.25),
        (&[(1, &[Effect('V', 0)]), (2, &[Effect('W', 0x80)])], 40.0 / 128.0),
    ];
    for (index, (settings, expected)) in cases.into_iter().enumerate() {
        let found = levels(Format::It, settings).map(|level| level / plain);
        assert!(found.iter().all(|share| (share - expected).abs() < 0.02), "case {index}: {found:?}");
    }
    let [left, right] = levels(Format::S3m, &[(1, &[Effect('S', 0x80)])]);
    assert!(right < 0.1 * left, "{left} and {right}");
}

#[test]
fn a_module_that_is_cut_short_says_so() {
    for format in FORMATS {
        let whole = sample(format);
        for length in [whole.len() * 3 / 4, whole.len() - CYCLE / 2] {
            let outcome = open(whole[..length].to_vec()).map(|track| track.warning());
            let fault = outcome.unwrap_or_else(Some).unwrap_or_else(|| panic!("{format:?} at {length}"));
            assert!(fault.message.contains("cut short"), "{format:?} at {length}: {fault}");
        }
    }
}
