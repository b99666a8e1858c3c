use super::*;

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
