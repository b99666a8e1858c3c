use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use super::*;
use crate::audio::tests::listening::*;
use crate::audio::{StereoSample, Wave};
use crate::fault::Fault;
use crate::math::Rng;

const TONE: Instrument = {
    let mut tone = Instrument::PLAIN;
    tone.wave = Wave::Sine;
    tone.sustain = 1.0;
    tone
};
/// Of that tone, at the usual volume.
const LEVEL: f64 = 0.24;

/// `@own` is `own`, and `@left` and `@right` are steady sines.
fn read(tracks: &[&str], own: &Instrument) -> Result<Score, Mistake> {
    Score::read(tracks, &|name| match name {
        "own" => Ok(Timbre::of(own.clone())),
        "left" => Ok(Timbre::of(Instrument { pan: -1.0, ..TONE })),
        "right" => Ok(Timbre::of(Instrument { pan: 1.0, ..TONE })),
        _ => Timbre::built_in(name).ok_or_else(|| Fault::new("no such instrument")),
    })
}

fn once(text: &str, own: Instrument) -> Vec<StereoSample> {
    Performer::new(Arc::new(read(&[&format!("@own {text}")], &own).unwrap()), 0.0, None).collect()
}

fn looped(tracks: &[&str], start: f64) -> Performer {
    let score = read(tracks, &TONE).unwrap();
    let repeat = score.repeat.clone();
    Performer::new(Arc::new(score), start, Some(repeat))
}

#[track_caller]
fn assert_keys(text: &str, keys: &[u8]) {
    let sound = once(text, TONE);
    assert_eq!((sound.len() as f64 / RATE * 2.0).round(), keys.len() as f64, "{text}");
    for (&key, start) in keys.iter().zip((0..).map(|beat| f64::from(beat) / 2.0)) {
        let cents = cents_from(between(&sound, start + 0.02, start + 0.48), key.into());
        assert!(cents.abs() < 1.0, "{text}: the note at {start} is {cents} cents from key {key}");
    }
}

#[test]
fn every_key_of_every_octave_is_within_a_cent() {
    for octave in 0..9 {
        let keys = Vec::from_iter((0..12).map(|key| 12 * (octave + 1) + key));
        assert_keys(&format!("o{octave} c c+ d e- e f f# g a- a b- b"), &keys);
    }
    assert_keys("A >C <<B+ c- O5 d++ // a comment: c d [\n | e--", &[69, 72, 60, 47, 76, 74]);
}

#[test]
fn every_wave_has_its_pitch_and_the_harmonics_of_its_series() {
    type AmplitudeOfHarmonic = fn(f64) -> f64;
    let series: [(Wave, AmplitudeOfHarmonic); 5] = [
        (Wave::Sine, |n| f64::from(n == 1.0)),
        (Wave::Triangle, |n| n % 2.0 / (n * n)),
        (Wave::Saw, |n| 1.0 / n),
        (Wave::Pulse(0.5), |n| n % 2.0 / n),
        (Wave::Pulse(0.125), |n| ((PI * n / 8.0).sin() / (PI / 8.0).sin() / n).abs()),
    ];
    for (wave, amplitude) in series {
        let sound = once("a", Instrument { wave, ..TONE });
        let sound = between(&sound, 0.05, 0.45);
        assert!(cents_from(sound, 69.0).abs() < 1.0);
        for harmonic in (1..=30).map(f64::from) {
            let found = strength(sound, 440.0 * harmonic) / strength(sound, 440.0);
            assert!((found - amplitude(harmonic)).abs() < 0.001, "{wave:?}, harmonic {harmonic}: {found}");
        }
    }
}

/// A harmonic above 24 kHz would fold back to as far below it.
#[test]
fn no_wave_aliases_in_any_octave() {
    for wave in [Wave::Triangle, Wave::Saw, Wave::Pulse(0.5), Wave::Pulse(0.125)] {
        for octave in 4..=9 {
            let hertz = 440.0 * f64::from(octave - 4).exp2();
            let sound = once(&format!("o{octave} a"), Instrument { wave, ..TONE });
            let sound = between(&sound, 0.05, 0.45);
            let harmonics = (1..).map(|n| hertz * f64::from(n));
            for harmonic in harmonics.filter(|&harmonic| harmonic > RATE / 2.0).take(12) {
                let folded = (harmonic - RATE * (harmonic / RATE).round()).abs();
                let share = strength(sound, folded) / strength(sound, hertz);
                assert!(share < 1e-4, "{wave:?} in octave {octave} has {share} at {folded} Hz");
            }
        }
    }
}

#[test]
fn onsets_and_lengths_are_within_a_millisecond() {
    let cases: [(&str, &[[f64; 2]]); 8] = [
        ("a r a8 r8 a2", &[[0.0, 0.5], [1.0, 1.25], [1.5, 2.5]]),
        ("a4. r8 a4.. r16 l8. a r a.", &[[0.0, 0.75], [1.0, 1.875], [2.0, 2.375], [2.75, 3.3125]]),
        ("t90 l12 a r a r20 a7", &[[0.0, 2.0 / 9.0], [4.0 / 9.0, 6.0 / 9.0], [0.8, 0.8 + 8.0 / 21.0]]),
        ("a4&a8 r8 a4&16&16 r8&8 a", &[[0.0, 0.75], [1.0, 1.75], [2.25, 2.75]]),
        ("q4 a a q2 a2&a2", &[[0.0, 0.25], [0.5, 0.75], [1.0, 1.5]]),
        ("q4 a t60 a t240 a", &[[0.0, 0.25], [0.5, 1.0], [1.5, 1.625]]),
        ("q4 a4& t60 a2.", &[[0.0, 1.5]]),
        ("v0 a v1 a", &[[0.5, 1.0]]),
    ];
    for (text, expected) in cases {
        assert_within_a_millisecond(&stretches(once(&format!("o6 {text}"), TONE), 0), expected);
    }
}

#[test]
fn repeats_play_as_if_written_out() {
    assert_keys("[c d]2 [e] [f]1", &[60, 62, 60, 62, 64, 64, 65]);
    assert_keys("[c [d : e]2 : f]2 g", &[60, 62, 64, 62, 65, 60, 62, 64, 62, 67]);
    assert_keys("[c >]3", &[60, 72, 84]);
}

#[test]
fn a_tempo_in_one_track_holds_for_all() {
    let sound = looped(&["@left o6 q4 a a a", "@right r t60 r r"], 0.0).take(5 * 48_000 / 2);
    assert_within_a_millisecond(&stretches(sound, 0), &[[0.0, 0.25], [0.5, 1.0], [1.5, 2.0]]);
}

/// At this tempo no note and no pass is a whole number of frames.
#[test]
fn tracks_keep_to_arithmetic_for_ten_minutes_written_out_or_looped() {
    let beat = 60.0 / 137.0;
    for tracks in [
        ["t137 @left o6 q4 [a12]4110", "@right o6 q4 [a28]9590"],
        ["t137 @left o6 q4 [a12]3", "@right o6 q4 [a28]7"],
    ] {
        let mut performer = looped(&tracks, 0.0);
        performer.nth(595 * 48_000 - 1);
        let last_seconds = Vec::from_iter(performer.take(5 * 48_000));
        for (side, notes_a_beat) in [3.0, 7.0].into_iter().enumerate() {
            let note = beat / notes_a_beat;
            let found = stretches(last_seconds.iter().copied(), side);
            let inner = &found[1..found.len() - 1];
            let first = ((595.0 + found[0][1]) / note).ceil();
            let expected = (0..inner.len())
                .map(|index| [0.0, 0.5].map(|part| (first + index as f64 + part) * note - 595.0));
            assert!(inner.len() > 30);
            assert_within_a_millisecond(inner, &Vec::from_iter(expected));
        }
    }
}

#[test]
fn a_loop_goes_back_to_its_mark_with_the_tempo_and_notes_that_it_had_there() {
    let tracks = ["@left o6 q4 a $ a t60 a", "@right o6 q6 a2 r"];
    let sound = Vec::from_iter(looped(&tracks, 0.0).take(7 * 48_000 / 2));
    let left = [[0.0, 0.25], [0.5, 0.75], [1.0, 1.5], [2.0, 2.25], [2.5, 3.0]];
    assert_within_a_millisecond(&stretches(sound.iter().copied(), 0), &left);
    assert_within_a_millisecond(&stretches(sound, 1)[..2], &[[0.0, 0.75], [2.0, 2.25]]);
    let joined = looped(&tracks, 1.2).take(48_000);
    assert_within_a_millisecond(&stretches(joined, 0), &[[0.0, 0.3], [0.8, 1.0]]);
}

#[test]
fn an_envelope_rises_falls_holds_and_rings() {
    let sound = once("o7 a1", Instrument { attack: 0.4, decay: 0.4, sustain: 0.5, release: 1.0, ..TONE });
    let level = |at: f64| peak(between(&sound, at - 0.001, at + 0.001)) / LEVEL;
    for (at, expected) in
        [(0.1, 0.25), (0.4, 1.0), (0.6, 0.625), (0.8, 0.5), (1.9, 0.5), (2.5, 0.125), (2.99, 0.0)]
    {
        assert!((level(at) - expected).abs() < 0.01, "{} at {at}", level(at));
    }
    assert!((sound.len() as f64 / RATE - 3.0).abs() < 0.001);
    assert!((peak(&once("v5 a", TONE)) / peak(&once("v15 a", TONE)) - 1.0 / 3.0).abs() < 0.001);
}

#[test]
fn vibrato_slides_glides_and_arpeggios_follow_their_numbers() {
    type SecondsAndSemitones<'a> = &'a [(f64, f64)];
    let cases: [(&str, Instrument, SecondsAndSemitones); 5] = [
        (
            "a1",
            Instrument { vibrato: 0.5, vibrato_rate: 2.0, ..TONE },
            &[(0.125, 0.5), (0.25, 0.0), (1.375, -0.5)],
        ),
        (
            "a1",
            Instrument { vibrato: 1.0, vibrato_rate: 1.0, vibrato_delay: 0.5, ..TONE },
            &[(0.25, 0.0), (0.75, 1.0)],
        ),
        ("a1", Instrument { slide: -1.0, ..TONE }, &[(0.5, -3.0), (1.5, -9.0)]),
        ("a&>c+1", Instrument { glide: 1.0, ..TONE }, &[(0.4, 0.0), (0.75, 1.0), (1.25, 3.0), (1.6, 4.0)]),
        (
            "a1",
            Instrument { arpeggio: vec![0.0, 4.0, 7.0].into(), arpeggio_rate: 10.0, ..TONE },
            &[(0.05, 0.0), (0.15, 4.0), (0.25, 7.0), (0.35, 0.0), (1.95, 4.0)],
        ),
    ];
    for (text, instrument, points) in cases {
        let sound = once(&format!("o6 {text}"), instrument.clone());
        for &(at, semitones) in points {
            let cents = cents_from(between(&sound, at - 0.003, at + 0.003), 93.0 + semitones);
            assert!(cents.abs() < 1.0, "{instrument:?} is {cents} cents out at {at}");
        }
    }
}

/// A pulse that is high for a third of its cycle has no third harmonic.
#[test]
fn a_sweep_swings_the_pulse_width() {
    let sound = once("o5 a1", Instrument { wave: Wave::Pulse(0.5), sweep: 1.0 / 6.0, ..TONE });
    let third =
        |at: f64| [2640.0, 880.0].map(|hertz| strength(between(&sound, at - 0.005, at + 0.005), hertz));
    for (at, expected) in [(0.25, 0.0), (0.5, 1.0 / 3.0), (0.75, 0.0)] {
        assert!((third(at)[0] / third(at)[1] - expected).abs() < 0.005, "at {at}");
    }
}

#[test]
fn an_echo_repeats_four_times_at_the_tempo_and_ever_softer() {
    let sound = once("t100 o6 a16", Instrument { echo: 0.5, echo_beats: 0.5, ..TONE });
    let starts = [0.0, 0.3, 0.6, 0.9, 1.2];
    assert_within_a_millisecond(
        &stretches(sound.iter().copied(), 0)[..3],
        &starts.map(|at| [at, at + 0.15])[..3],
    );
    for (at, share) in starts.into_iter().zip([1.0, 0.5, 0.25, 0.125, 0.0625]) {
        assert!((peak(between(&sound, at, at + 0.15)) / LEVEL - share).abs() < 0.002);
    }
    assert!((sound.len() as f64 / RATE - 1.35).abs() < 0.002);
}

/// A sine is never steeper than its level times its angle a frame. A jump would be, many times over.
#[test]
fn no_start_end_slur_seam_join_or_stolen_note_clicks() {
    let steepest_sine = LEVEL * TAU * 220.0 / RATE;
    let text = "t133 @own o3 a16 e32 $ q3 c8 q8 d&a&c g64 f192 r64 a12";
    let sound = Vec::from_iter(looped(&[text], 0.037).take(4 * 48_000));
    assert!(steepest(&[&[[0.0; 2]], &sound[..]].concat()) < 1.5 * steepest_sine);
    let ringing = once("o3 l32 [a g f e d c]4", Instrument { release: 5.0, ..TONE });
    assert!(steepest(&ringing) < 4.5 * steepest_sine && peak(&ringing) < 4.1 * LEVEL);
}

/// A tick would spread to every pitch, even those far below the wave.
#[test]
fn a_slide_loses_its_top_harmonics_without_a_tick() {
    let sound = once("o8 a2", Instrument { wave: Wave::Saw, slide: 1.0, ..TONE });
    let below = between(&sound, 0.05, 0.95).windows(512).step_by(128).map(|part| strength(part, 2000.0));
    let most = below.fold(0.0, f64::max);
    assert!(most < 3e-5, "{most}");
}

#[test]
fn each_drum_strikes_on_time_in_any_octave_and_the_kick_is_low_and_the_hat_high() {
    let drums = ["c", "c+", "d", "d+", "e", "f", "f+", "g", "g+", "a", "a+", "b"];
    let sounds = drums.map(|drum| once(&format!("@drums r {drum}16"), TONE));
    for (index, (sound, drum)) in sounds.iter().zip(drums).enumerate() {
        assert!((stretches(sound.iter().copied(), 0)[0][0] - 0.5).abs() < 0.001, "{drum}");
        assert!((0.08..0.6).contains(&peak(sound)) && !sounds[..index].contains(sound), "{drum}");
        assert!(*sound == once(&format!("@drums o1 r {drum}16"), TONE));
    }
    assert!(hertz(between(&sounds[0], 0.58, 0.7)) < 60.0 && hertz(between(&sounds[4], 0.5, 0.54)) > 8000.0);
}

#[test]
fn speed_changes_tempo_and_pitch_alike() {
    let mut performer = looped(&["@own q4 a a"], 0.0);
    performer.speed = 2.0;
    let sound = Vec::from_iter(performer.take(24_000));
    assert_within_a_millisecond(&stretches(sound.iter().copied(), 0), &[[0.0, 0.125], [0.25, 0.375]]);
    assert!(cents_from(between(&sound, 0.01, 0.12), 81.0).abs() < 1.0);
}

/// `¡` marks the place.
#[test]
fn a_mistake_is_at_its_character_with_its_cure() {
    for (marked, message, help) in [
        ("c d ¡h", "`h` means nothing", "write `b`"),
        ("// é\nc4¡+", "`+` means nothing", "`c+8`"),
        ("c4 ¡4", "`4` means nothing", "once after"),
        ("c¡0", "length cannot be 0", "1 to 192"),
        ("c¡99999999999999999999", "length cannot be 9999", "1 to 192"),
        ("c¡.........", "8 dots", "tie"),
        ("v¡100", "volume cannot be 100", "0 to 15"),
        ("q¡0", "cannot be 0", "1 to 8"),
        ("t¡0", "tempo cannot be 0", "1 to 999"),
        ("¡o c", "`o` needs a number", "`o4`"),
        ("¡l.", "`l` needs a number", "`l8`"),
        ("[c ¡>]9", "beyond octaves", "add up in a repeat"),
        ("o0 ¡c--", "beyond octaves", "`o`"),
        ("c ¡@ d", "needs an instrument", "`@pulse`"),
        ("c ¡[d [e]", "never closed", "`]2`"),
        ("c ¡]2", "has no `[`", "`[c d]2`"),
        ("c ¡: d", "only in a repeat", "plays"),
        ("[c]¡10001", "repeat cannot be 10001", "1 to 10000"),
        ("[[[r]999]999¡]999", "limit of 500,000", "repeat less"),
        ("[[[]999]999¡]999", "limit of 500,000", "repeat less"),
        ("¡t1 [c1]61", "limit of 4 hours", "repeat less"),
        ("¡&c", "follows no note", "`c4&c8`"),
        ("c¡&", "the track ends", "take it away"),
        ("c¡&r", "a rest comes next", "take it away"),
        ("c¡& v3 c", "the volume changes", "take it away"),
        ("[c ¡$ d]", "after 3 beats, but another after 1 beat", "mark it once"),
        ("c ¡$", "nothing follows", "where the loop starts"),
        ("c¡–", "means nothing", "plain minus"),
    ] {
        let Err(Mistake { track, at, fault }) = read(&["c", &marked.replace('¡', "")], &TONE) else {
            panic!("{marked}")
        };
        assert_eq!((track, Some(at)), (1, marked.find('¡')), "{marked}");
        assert!(
            fault.message.contains(message) && fault.help.as_ref().unwrap().contains(help),
            "{marked}: {fault}"
        );
    }
    assert!(
        read(&["c"; 16], &TONE).is_ok() && read(&["c"; 17], &TONE).is_err_and(|mistake| mistake.track == 16)
    );
}

#[test]
fn the_track_that_differs_from_most_is_warned_of_and_so_is_a_second_tempo() {
    let warnings = |tracks: &[&str]| {
        let warnings = read(tracks, &TONE).unwrap().warnings.into_iter();
        Vec::from_iter(warnings.map(|Mistake { track, at, fault }| (track, at, fault.message.clone())))
    };
    assert_eq!(warnings(&["c1", "[c12]12", "[c7]7", "t90"]), []);
    assert_eq!(
        warnings(&["c1 c8", "c1", "c2 c2"]),
        [(0, 0, "track 1 lasts 4.5 beats, but track 2 lasts 4 beats".into())]
    );
    assert_eq!(warnings(&["c1", "c"]), [(1, 0, "track 2 lasts 1 beat, but track 1 lasts 4 beats".into())]);
    assert_eq!(warnings(&["t90 c", "t90 c"]), []);
    assert_eq!(
        warnings(&["c t90 c", "c t80 c"]),
        [(1, 2, "track 1 sets `t90` on the same beat, and that holds".into())]
    );
}

/// `RHASTER_FUZZ` gives more rounds.
#[test]
fn fuzzed_notes_are_refused_at_a_character_or_play_finite_sound_that_ends() {
    const USUAL: &str = "c d e+ f8 g-16. a192 b1 r r64 &c &8 o0 o9 o4 > < l3 l192.. t1 t999 v0 v15 q1 [c ]3 [d:e] $ @own @drums @noise @lead |";
    const ODD: &str = "[ ] ]10000 : & @ . 0 99999999999 é 星 \0 \n // - ######## l o t @é";
    let extreme = Instrument {
        slide: 10.0,
        vibrato: 24.0,
        glide: 10.0,
        echo: 0.9,
        echo_beats: 0.01,
        volume: 4.0,
        sweep: 0.5,
        decay: 0.0,
        ..Instrument::PLAIN
    };
    let [usual, odd] = [USUAL, ODD].map(|tokens| Vec::from_iter(tokens.split(' ')));
    let rounds = std::env::var("RHASTER_FUZZ").map_or(1500, |count| count.parse().unwrap());
    let mut played = 0;
    for seed in 0..rounds {
        let rng = &mut Rng::new(seed);
        let mut token = |_| *if rng.int(0, 15) == 0 { rng.pick(&odd) } else { rng.pick(&usual) };
        let texts =
            Vec::from_iter((0..=seed % 2).map(|_| {
                Vec::from_iter((0..seed % 13).map(&mut token)).join([" ", ""][seed as usize % 5 / 4])
            }));
        let texts = Vec::from_iter(texts.iter().map(String::as_str));
        match read(&texts, &extreme) {
            Err(Mistake { track, at, .. }) => {
                assert!(texts[track][at..].starts_with(|c: char| at == 0 || !c.is_whitespace()))
            }
            Ok(score) => {
                let repeat = (seed % 3 == 0).then(|| score.repeat.clone());
                let start = (score.seconds() - 0.02).max(0.0);
                let left = score.ringing_seconds - start;
                let mut performer = Performer::new(Arc::new(score), start, repeat.clone());
                performer.speed = [1.0, 100.0, 0.01][seed as usize % 7 % 3];
                let is_short = repeat.is_none() && performer.speed >= 1.0 && left < 0.03;
                let sound = Vec::from_iter(performer.take(2000));
                assert!(sound.as_flattened().iter().all(|sample| sample.abs() < 100.0), "{texts:?}");
                assert!(!is_short || sound.len() < 2000, "{texts:?}");
                played += 1;
            }
        }
    }
    assert!(played > rounds / 5 && played < rounds * 4 / 5, "{played}");
}
