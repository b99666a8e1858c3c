mod files;
pub mod listening;
mod midi;

use std::f32::consts::TAU;

use self::listening::*;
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

#[test]
fn a_preview_is_what_comes_next_and_changes_nothing() {
    let track =
        || Track::open(source(wav(48_000, tone(48_000, 440, 9000).map(|level| level / 2.0)))).unwrap();
    let sound = Arc::new(SoundEffect::PLAIN.render());
    let [mut previewed, mut plain] = [(); 2].map(|()| {
        let mut mixer = Mixer::default();
        heard(&mut mixer, [music(track(), true, 0.0), effect(1, &sound, Controls::default(), true)], 800);
        mixer
    });
    let mut preview = vec![[0.0; 2]; 12_000];
    previewed.preview(&mut preview[..3000]);
    previewed.preview(&mut preview);
    let expected = heard(&mut plain, [], 16_000);
    assert!(expected.iter().any(|frame| frame[0] > 0.3));
    assert!(preview == expected[..12_000]);
    assert!(heard(&mut previewed, [], 16_000) == expected);
}
