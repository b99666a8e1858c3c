use std::f32::consts::TAU;

use super::listening::*;
use super::*;

pub use super::tracker::tests::{FORMATS as MODULE_FORMATS, sample as module};

/// A mono 16-bit WAV file.
pub fn wav(rate: u32, samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    samples.into_iter().for_each(|sample| writer.write_sample((sample * 32768.0).round() as i16).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// A format 0 MIDI file at 96 ticks a beat.
pub fn midi(track: &[u8]) -> Vec<u8> {
    [b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk", &(track.len() as u32).to_be_bytes()[..], track].concat()
}

fn source(bytes: Vec<u8>) -> Arc<dyn Source> {
    Arc::new(Arc::<[u8]>::from(bytes))
}

fn tone(rate: u32, hertz: u32, frames: u32) -> impl Iterator<Item = f32> {
    (0..frames).map(move |i| {
        0.5 * (TAU * (u64::from(i) * u64::from(hertz) % u64::from(rate)) as f32 / rate as f32).sin()
    })
}

fn music(track: Track, once: bool, fade: f32) -> MixerCommand {
    MixerCommand::Music { track: Arc::new(track), once, volume: 1.0, fade, elapsed: 0.0 }
}

fn effect(number: i64, sound: &Arc<Sound>, controls: Controls, looped: bool) -> MixerCommand {
    MixerCommand::Sound { number, sound: sound.clone(), controls, looped, elapsed: 0.0 }
}

fn heard(
    mixer: &mut Mixer,
    commands: impl IntoIterator<Item = MixerCommand>,
    frames: usize,
) -> Vec<StereoSample> {
    commands.into_iter().for_each(|command| mixer.apply(command.into()));
    let mut output = vec![[0.0; 2]; frames];
    output.chunks_mut(800).for_each(|block| mixer.fill(block));
    output
}

#[test]
fn an_intro_leads_into_a_loop_that_is_exact_to_the_sample() {
    let mut track = Track::open(source(wav(48_000, (0..2000).map(|i| i as f32 / 32768.0)))).unwrap();
    track.set_loop(Some(0.01), Some(0.025)).unwrap();
    let output = heard(&mut Mixer::default(), [music(track.clone(), false, 0.0)], 4000);
    let expected = (0..480).chain((480..1200).cycle()).map(|i| [i as f32 / 32768.0; 2]);
    assert!(output.iter().copied().eq(expected.clone().take(4000)));
    assert!(
        track.play(false, 0.05).take(900).eq(expected.skip(2400).take(900)),
        "joining late finds the same place"
    );
}

#[test]
fn a_looped_tone_at_any_rate_stays_a_pure_tone_across_the_seam() {
    for rate in [8000, 22_050, 44_100, 96_000, 192_000] {
        let track = Track::open(source(wav(rate, tone(rate, 2000, rate / 10)))).unwrap();
        let output = heard(&mut Mixer::default(), [music(track, false, 0.0)], 20_000);
        let worst = output
            .iter()
            .zip(tone(48_000, 2000, 20_000))
            .skip(200)
            .map(|(frame, ideal)| (frame[0] - ideal).abs())
            .fold(0.0, f32::max);
        assert!(worst < 0.001, "{rate} Hz is off by {worst}");
    }
}

#[test]
fn music_played_once_ends_and_a_change_crosses_over() {
    let level = |level: f32| Track::open(source(wav(48_000, vec![level; 4800]))).unwrap();
    let mut mixer = Mixer::default();
    assert_eq!(heard(&mut mixer, [music(level(0.5), true, 0.0)], 4801)[4799..], [[0.5; 2], [0.0; 2]]);
    heard(&mut mixer, [music(level(0.5), false, 0.0)], 100);
    let output = heard(&mut mixer, [music(level(-0.25), false, 0.1)], 6000);
    assert!((output[2399][0] - 0.125).abs() < 1e-3 && output[5000][0] == -0.25);
}

#[test]
fn effects_take_volume_pitch_and_pan() {
    let sound = Arc::new(Sound::decode(source(wav(22_050, tone(22_050, 500, 22_050)))).unwrap());
    let output = heard(
        &mut Mixer::default(),
        [effect(1, &sound, Controls { volume: 0.5, pitch: 2.0, pan: -1.0 }, false)],
        25_000,
    );
    assert!((strength(&output[..24_000], 1000.0) - 0.25).abs() < 0.005);
    assert!(
        output.iter().all(|frame| frame[1] == 0.0) && output[24_010..].iter().all(|frame| frame[0] == 0.0)
    );
}

#[test]
fn twenty_loud_effects_at_once_are_turned_down_and_not_clipped() {
    let sound = Arc::new(Sound::decode(source(wav(48_000, tone(48_000, 500, 48_000)))).unwrap());
    let output = heard(
        &mut Mixer::default(),
        (0..20).map(|number| effect(number, &sound, Controls::default(), false)),
        24_000,
    );
    assert!(output.iter().all(|frame| frame[0].abs() < 1.0));
    // Clipping would add a third harmonic a third as strong as the tone.
    assert!(strength(&output, 500.0) > 0.9 && strength(&output, 1500.0) < 0.01);
}

#[test]
fn midi_follows_tempo_changes_and_running_status() {
    let notes = [
        0, 0x90, 69, 100, 96, 69, 0, 0, 0xff, 0x51, 3, 0x03, 0xd0, 0x90, 0, 76, 100, 96, 76, 0, 0, 0xff,
        0x2f, 0,
    ];
    let track = Track::open(source(midi(&notes))).unwrap();
    assert_eq!(track.seconds(), 0.75);
    let output = heard(&mut Mixer::default(), [music(track, false, 0.0)], 60_000);
    for (frames, played, other) in
        [(0..24_000, 440.0, 659.26), (28_000..36_000, 659.26, 440.0), (42_000..60_000, 440.0, 659.26)]
    {
        assert!(strength(&output[frames.clone()], played) > 3.0 * strength(&output[frames], other));
    }
}

#[test]
fn an_effect_keeps_a_right_side_only_if_that_differs_somewhere() {
    let mono = [[0.1, 0.1], [0.2, 0.2], [0.3, 0.3], [0.4, 0.4]];
    let late_stereo = [[0.1, 0.1], [0.2, 0.2], [0.3, -0.3], [0.4, 0.4]];
    for (frames, is_stereo) in [(mono, false), (late_stereo, true)] {
        let sound = Arc::new(Sound::from_frames(0, frames.into_iter()));
        let Sound::Recorded(recording) = &*sound else { unreachable!() };
        let [left, right] = recording.once.sides();
        assert_eq!(!std::ptr::eq(left, right), is_stereo);
        let command = effect(1, &sound, Controls::default(), false);
        assert_eq!(heard(&mut Mixer::default(), [command], 4), frames);
    }
}

#[test]
fn presets_have_their_length_and_pitch() {
    let (_, coin) = SoundEffect::PRESETS.into_iter().find(|&(name, _)| name == "coin").unwrap();
    let frames = heard(
        &mut Mixer::default(),
        [effect(1, &Arc::new(coin.render()), Controls::default(), false)],
        15_360,
    );
    assert_eq!(coin.render().seconds(), 0.32);
    assert!(strength(&frames[..3800], 988.0) > 0.2 && strength(&frames[3900..], 988.0 * 1.3348) > 0.05);
}

#[test]
fn files_that_are_empty_cut_or_foreign_say_so() {
    let whole = wav(8000, tone(8000, 500, 800));
    let mut no_rate = whole.clone();
    no_rate[24..32].fill(0);
    let message = |bytes: &[u8]| Track::open(source(bytes.to_vec())).err().unwrap().message.clone();
    assert_eq!(message(b""), "the file is empty");
    assert_eq!(message(&whole[..900]), "the file is cut short");
    assert_eq!(message(&midi(&[0, 0x90, 60, 100])[..24]), "the file is cut short");
    assert_eq!(message(&include_bytes!("../../assets/theme.ogg")[..50_000]), "the file is cut short");
    assert!(message(b"hello, world").contains("not a kind of sound"));
    assert_eq!(message(&no_rate), "the file is damaged");
}

/// A cosine has its peak on the seam, where any dip or gap would show.
#[test]
fn a_looped_effect_at_any_rate_stays_a_pure_tone_across_its_seam() {
    let cosine = |rate: u32, at: u32| {
        0.5 * (std::f64::consts::TAU * 700.0 * f64::from(at) / f64::from(rate)).cos() as f32
    };
    for (rate, frames) in [(48_000, 480), (44_100, 63), (44_100, 4473), (22_050, 2205), (8000, 80)] {
        let sound =
            Arc::new(Sound::decode(source(wav(rate, (0..frames).map(|at| cosine(rate, at))))).unwrap());
        let output = heard(&mut Mixer::default(), [effect(1, &sound, Controls::default(), true)], 48_000);
        let worst = output.iter().zip(0..).skip(100).map(|(frame, at)| (frame[0] - cosine(48_000, at)).abs());
        assert!(worst.fold(0.0, f32::max) < 0.002, "{frames} frames at {rate} Hz");
    }
}

#[test]
fn changing_stopping_hushing_and_joining_an_effect_are_eased_and_leave_others_alone() {
    let level = |level: f32| Arc::new(Sound::decode(source(wav(48_000, vec![level; 4800]))).unwrap());
    let usual = Controls::default();
    let mut mixer = Mixer::default();
    let mut output =
        heard(&mut mixer, [effect(1, &level(0.5), usual, true), effect(2, &level(0.25), usual, true)], 800);
    for (command, expected) in [
        (
            MixerCommand::SetSound { number: 1, controls: Controls { volume: 0.5, pan: 1.0, ..usual } },
            [0.25, 0.5],
        ),
        (MixerCommand::StopSound { number: 2 }, [0.0, 0.25]),
        (
            MixerCommand::Sound {
                number: 1,
                sound: level(-0.5),
                controls: usual,
                looped: true,
                elapsed: 0.05,
            },
            [-0.5; 2],
        ),
        (MixerCommand::Hush, [0.0; 2]),
    ] {
        output.extend(heard(&mut mixer, [command], 800));
        assert_eq!(output[output.len() - 560], expected);
    }
    assert!(steepest(&output) < 0.004);
}

const END: [u8; 4] = [0, 0xff, 0x2f, 0];

/// `events` follow a change to the flute, and take 192 ticks a second.
fn flute(events: &[&[u8]]) -> Track {
    Track::open(source(midi(&[&[0, 0xc0, 72], &events.concat()[..], &END].concat()))).unwrap()
}

#[test]
fn each_pass_of_midi_starts_from_the_state_that_the_loop_started_with() {
    let changes: [&[u8]; 6] = [
        &[0, 0xb0, 11, 0],
        &[0, 0xb0, 7, 0],
        &[0, 0xb0, 10, 127],
        &[0, 0xc0, 81],
        &[0, 0xe0, 0, 0],
        &[0, 0xb0, 101, 0, 0, 100, 2, 0, 6, 70],
    ];
    for change in changes {
        let track = flute(&[&[0, 0x90, 69, 100, 48, 69, 0, 96, 0xb0, 1, 0], change, &[48, 0xb0, 1, 0]]);
        let sound = Vec::from_iter(track.play(false, 0.0).take(3 * 48_000));
        let [first, third] = [0.0, 2.0].map(|start| between(&sound, start, start + 0.5));
        assert!(
            peak(first) > 0.1 && first.iter().zip(third).all(|(a, b)| (a[0] - b[0]).abs() < 1e-4),
            "{change:?}"
        );
    }
}

#[test]
fn a_midi_note_that_is_held_where_a_loop_starts_or_play_resumes_sounds_there() {
    let mut track = flute(&[&[0, 0xb0, 7, 60, 0, 0x90, 69, 100, 96, 69, 0, 0, 0xb0, 7, 127, 96, 7, 0]]);
    track.set_loop(Some(0.25), None).unwrap();
    let sound = Vec::from_iter(track.play(false, 0.0).take(2 * 48_000));
    let resumed = Vec::from_iter(track.play(false, 0.3).take(9600));
    let level = strength(between(&sound, 0.3, 0.45), 440.0);
    for part in [between(&sound, 1.05, 1.2), between(&resumed, 0.05, 0.2)] {
        assert!((strength(part, 440.0) / level - 1.0).abs() < 0.15);
    }
}

#[test]
fn midi_sends_its_last_tick_and_a_volume_put_back_there_does_not_pop() {
    let crash = flute(&[&[96, 0x99, 49, 127]]);
    let sound = Vec::from_iter(crash.play(false, 0.0).take(36_000));
    assert!(peak(between(&sound, 0.0, 0.5)) == 0.0 && peak(between(&sound, 0.5, 0.6)) > 0.03);
    let faded = flute(&[&[96, 0x90, 69, 100, 24, 0xb0, 11, 0, 72, 0x80, 69, 0, 0, 0xb0, 11, 127]]);
    let sound = Vec::from_iter(faded.play(false, 0.0).take(2 * 48_000));
    assert!(peak(between(&sound, 0.9, 1.5)) == 0.0 && peak(between(&sound, 1.5, 1.6)) > 0.1);
}

#[test]
fn midi_honours_the_bend_range_and_tuning() {
    let down: &[u8] = &[0, 0xe0, 0, 0];
    let range = |semitones| [0, 0xb0, 101, 0, 0, 100, 0, 0, 6, semitones];
    let cases: [(&[&[u8]], f64); 8] = [
        (&[down], -2.0),
        (&[&range(12), down], -12.0),
        (&[down, &range(7), &[0, 0xb0, 38, 50]], -7.5),
        (&[&range(12), &[0, 0xe0, 0, 96]], 6.0),
        (&[&range(12), &[0, 0xb0, 121, 0, 0, 6, 1], down], -12.0),
        (&[&range(5), &[0, 0xb0, 99, 1, 0, 98, 8, 0, 6, 24], down], -5.0),
        (&[&[0, 0xb1, 101, 0, 0, 100, 0, 0, 6, 12], down], -2.0),
        (&[&[0, 0xb0, 101, 0, 0, 100, 1, 0, 6, 96, 0, 100, 2, 0, 6, 67]], 3.5),
    ];
    for (events, semitones) in cases {
        let sound =
            Vec::from_iter(flute(&[&events.concat(), &[0, 0x90, 69, 100, 96, 69, 0]]).play(true, 0.0));
        assert!(cents_from(between(&sound, 0.2, 0.45), 69.0 + semitones).abs() < 1.0, "{events:?}");
    }
}

const MP3: &[u8] = include_bytes!("../../tests/frozen/format-1/assets/tone.mp3");

#[test]
fn a_playable_kind_inside_another_is_refused_and_not_played_as_noise() {
    let whole = wav(8000, tone(8000, 500, 800));
    let with = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    let mut rng = crate::math::Rng::new(1);
    let noise = Vec::from_iter((0..300_000).map(|_| rng.int(0, 255) as u8));
    for (bytes, name) in [
        ([b"wvpk....", &whole[..]].concat(), "this is WavPack, which"),
        ([b"ID3\x04\0\0\0\0\0\0MAC ", &whole[..]].concat(), "this is Monkey's Audio, which"),
        ([b"RIFF\0\0\0\0AVI ", MP3].concat(), "this is an AVI video, which"),
        ([b"\0\0\0\x20ftypM4A ", MP3].concat(), "this is MPEG-4"),
        ([b"OggS", &[0; 24][..], b"OpusHead"].concat(), "this is Ogg Opus, which"),
        (with(20, &[0x31]), "this is GSM in a WAV file, which"),
        (with(44, &[0xff, 0x1f, 0, 0xe8]), "this is DTS in a WAV file, which"),
        ([b"NEW!", &whole[..]].concat(), "this is not a kind"),
        ([&[0xff, 0xfb, 0x90, 0], &noise[..]].concat(), "this is not a kind"),
        (noise.clone(), "this is not a kind"),
        (vec![0; 5000], "this is not a kind"),
    ] {
        let fault = Track::open(source(bytes)).err().expect(name);
        assert!(
            fault.message.starts_with(name) && fault.help.as_ref().unwrap().contains("save it as"),
            "{fault}"
        );
    }
}

#[test]
fn tags_that_are_damaged_doubled_padded_or_huge_do_not_change_the_sound() {
    let played =
        |bytes: Vec<u8>| Vec::from_iter(Track::open(source(bytes)).unwrap().play(false, 0.0).take(30_000));
    let tag = |stated: usize, real: usize| {
        let size = [21, 14, 7, 0].map(|shift| (stated >> shift & 0x7f) as u8);
        [b"ID3\x04\0\0", &size[..], &b"TSSE\0\0\x7f\x7f".repeat(real / 8)].concat()
    };
    let bare = &MP3[MP3.array_windows().position(|pair| matches!(pair, [0xff, 0xe0..=0xff])).unwrap()..];
    let flac = &include_bytes!("../../tests/frozen/format-1/assets/tone.flac")[..];
    for file in [bare, flac] {
        let clean = played(file.to_vec());
        assert!(peak(&clean) > 0.3);
        for before in
            [tag(16, 16), tag(10, 32), [tag(8, 8), tag(8, 8), vec![0; 900]].concat(), tag(2 << 20, 2 << 20)]
        {
            assert!(played([&before, file].concat()) == clean, "{} bytes", before.len());
        }
    }
}
