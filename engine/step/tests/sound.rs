//! Sound as scripts and listeners meet it: through steps, pauses, rewinds and reloads.

use super::{holds, scripted};
use crate::audio::StereoSample;
use crate::audio::tests::listening::*;
use crate::fault::Fault;
use crate::replay::{Keeps, Recording, Soundtrack, Timeline};
use crate::script::{Game, Project, Settings};

const TABLES: &str = r#"
    start = "play"
    instrument.tone = { wave = "sine", sustain = 1 }
    sound.half.notes = "@tone o6 a4"
    sound.pulses.notes = "@tone o6 a8 r8"
    sound.long = { notes = "@tone a1&a1", volume = 0.5 }
    scene.play.entities = [{ behaviours = ["main"], run_when_paused = true }]
    scene.other.entities = []"#;

/// Each line of the script runs in its step.
fn game(tables: &str, lines: &[(u64, &str)]) -> Project {
    let lines = String::from_iter(
        lines.iter().map(|(step, line)| format!("if step_number() == {step} {{ {line} }}")),
    );
    scripted(
        &format!("{TABLES}\n{tables}"),
        &[("main", &format!("let it = (); fn update(dt) {{ {lines} }}"))],
    )
}

fn started(project: &Project, steps: u64) -> Timeline {
    let game = Game::load(project, &Settings::default(), None).unwrap();
    let mut timeline =
        Timeline::start(&game, Recording::new(&Default::default()), Keeps { history: true, sound: true })
            .unwrap();
    play(&mut timeline, steps);
    timeline
}

fn play(timeline: &mut Timeline, steps: u64) {
    (0..steps).for_each(|_| timeline.advance(&[]).unwrap());
}

fn reload(timeline: &mut Timeline, project: &Project) -> Vec<Fault> {
    let game = Game::load(project, &Settings::default(), Some(&timeline.latest)).unwrap();
    timeline.reload(&game).unwrap();
    game.stale_assets.clone()
}

fn mixed(soundtrack: &Soundtrack, steps: u64) -> Vec<StereoSample> {
    let mut frames = Vec::new();
    let keep = |block: &[StereoSample]| {
        frames.extend_from_slice(block);
        Ok::<_, ()>(())
    };
    soundtrack.mix(steps, 60, keep).unwrap();
    frames
}

fn heard(timeline: &Timeline) -> Vec<StereoSample> {
    mixed(timeline.soundtrack.as_ref().unwrap(), timeline.step())
}

/// Starting and stopping are eased, over 5 ms.
#[track_caller]
fn assert_sounds_during(sound: &[StereoSample], expected: &[[f64; 2]]) {
    let found = stretches(sound.iter().copied(), 0);
    let are_near =
        found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 0.0055);
    assert!(found.len() == expected.len() && are_near, "{found:?}");
}

const LOOP: &str = r#"this.it = play_sound("pulses", #{ looped: true });"#;

#[test]
fn a_loop_waits_through_a_pause_and_ends_with_its_scene_while_other_effects_play_on() {
    let lines =
        [(0, LOOP), (36, "set_paused(true);"), (60, "set_paused(false);"), (90, r#"change_scene("other");"#)];
    assert_sounds_during(
        &heard(&started(&game("", &lines), 150)),
        &[[0.0, 0.25], [0.5, 0.6], [1.0, 1.15], [1.4, 1.5]],
    );
    let lines = [(0, r#"play_sound("half"); set_paused(true);"#), (6, r#"change_scene("other");"#)];
    assert_sounds_during(&heard(&started(&game("", &lines), 60)), &[[0.0, 0.5]]);
    let lines =
        [(0, "set_paused(true);"), (6, LOOP), (30, "set_paused(false); freeze(1);"), (66, "reset_game();")];
    assert_sounds_during(&heard(&started(&game("", &lines), 90)), &[[0.5, 0.75], [1.0, 1.1]]);
}

#[test]
fn an_effect_is_stopped_or_changed_by_its_number_or_its_name() {
    for stop in ["stop_sound(this.it);", r#"stop_sound("pulses");"#, "stop_sound();"] {
        assert_sounds_during(
            &heard(&started(&game("", &[(0, LOOP), (36, stop)]), 90)),
            &[[0.0, 0.25], [0.5, 0.6]],
        );
    }
    let play = r#"this.it = play_sound("long", #{ volume: 0.5 });"#;
    let changes = [
        (0, play),
        (30, "set_sound(this.it, #{ pitch: 2 });"),
        (60, r#"set_sound("long", #{ pan: 1, volume: 2 });"#),
    ];
    let sound = heard(&started(&game("", &changes), 150));
    assert!(
        cents_from(between(&sound, 0.1, 0.5), 69.0).abs() < 1.0
            && cents_from(between(&sound, 0.51, 1.0), 81.0).abs() < 1.0
    );
    assert!((peak(between(&sound, 1.1, 1.2)) / peak(between(&sound, 0.6, 0.7)) - 4.0).abs() < 0.01);
    assert_sounds_during(&sound, &[[0.0, 1.0]]);
    assert_within_a_millisecond(&stretches(sound, 1), &[[0.0, 2.25]]);
}

#[test]
fn what_is_playing_is_worked_out_from_steps() {
    let test = r#"
        let a = play_sound("half"); let b = play_sound("half", #{ pitch: 2 }); let c = play_notes(["a2", "r2"]);
        let state = || [sound_playing(a), sound_playing(b), sound_playing(c), sound_playing("half")];
        step(14); assert_eq(state.call(), [true, true, true, true]);
        step(); assert_eq(state.call(), [true, false, true, true]);
        set_sound(a, #{ pitch: 0.5 });
        step(29); assert_eq(state.call(), [true, false, true, true]);
        step(); assert_eq(state.call(), [false, false, true, false]);
        step(15); assert_eq(state.call(), [false, false, false, false]);

        let hum = play_sound("Coin.WAV", #{ looped: true });
        stop_sound(()); stop_sound(0); stop_sound(a); set_sound(a, #{ volume: 0 }); set_paused(true); step(300);
        assert(sound_playing(hum) && sound_playing("coin.wav") && !sound_playing(()));
        set_paused(false); step(); stop_sound("coin.wav"); assert(!sound_playing(hum));
        assert_eq(sounds_played(), ["half", "half", "a2, r2", "Coin.WAV"]);

        assert_eq(music_time(), 0); play_music("tune"); step(45); assert_near(music_time(), 0.75, 1e-9);
        step(45); assert_near(music_time(), 0.5, 1e-9);
        play_music("tune", #{ once: true }); step(89); assert(music_playing()); step(); assert(!music_playing());"#;
    holds(&format!("{TABLES}\nmusic.tune.tracks = 'c $ d e'"), &[("main", "")], test);
}

#[test]
fn the_quietest_effect_gives_way_when_voices_run_out() {
    let test = r#"
        let soft = play_sound("long", #{ volume: 0.02 });
        let dying = play_sound("zap"); step(58);
        let loud = []; for i in 0..62 { loud.push(play_sound("long")); }
        let hum = play_sound("long", #{ volume: 0.1, looped: true });
        assert(!sound_playing(dying) && sound_playing(soft) && sound_playing(hum));
        assert(!sound_playing(play_sound("long", #{ volume: 0.01 })) && sound_playing(soft));
        play_sound("long"); assert(!sound_playing(soft) && sound_playing(hum));
        play_sound("long"); assert(!sound_playing(hum) && loud.all(|it| sound_playing(it)));
        play_sound("long"); assert(!sound_playing(loud[0]) && sound_playing(loud[1]));"#;
    holds(&format!("{TABLES}\nsound.zap = {{ seconds = 1, volume = 0.05 }}"), &[("main", "")], test);
    let ticks = r#"for i in 0..500 { play_sound("half", #{ volume: 0.001 }); }"#;
    let sound = heard(&started(&game("", &[(0, r#"play_sound("long");"#), (30, ticks)]), 120));
    assert!(
        (strength(between(&sound, 1.5, 2.0), 440.0) / strength(between(&sound, 0.0, 0.5), 440.0) - 1.0).abs()
            < 0.01
    );
}

#[test]
fn going_back_resumes_music_and_effects_from_where_they_were_and_plays_on_the_same() {
    let tables = "music.tune.tracks = '@right o6 a8 r4'\ninstrument.right = { wave = 'sine', pan = 1 }\ninstrument.left = { wave = 'sine', pan = -1 }";
    let start = r#"play_music("tune"); this.it = play_notes("@left o6 a8 r8", #{ looped: true });"#;
    let mut timeline =
        started(&game(tables, &[(0, start), (110, "stop_sound(this.it); stop_music();")]), 200);
    let first = heard(&timeline);
    timeline.seek(96).unwrap();
    let host = &timeline.host;
    let resumed = mixed(
        &Soundtrack(
            host.world.sounds.resumed().chain([host.music_now()]).map(|command| (0, command)).collect(),
        ),
        60,
    );
    assert_within_a_millisecond(&stretches(resumed.iter().copied(), 0)[1..2], &[[0.4, 0.65]]);
    assert_sounds_during(&resumed, &[[0.0, 0.15], [0.4, 0.65], [0.9, 1.0]]);
    assert_within_a_millisecond(&stretches(resumed, 1)[1..], &[[0.65, 0.9]]);
    timeline.take_over();
    play(&mut timeline, 104);
    assert!(heard(&timeline) == first);
}

#[test]
fn edited_notes_carry_on_from_the_same_beat() {
    for (table, start) in [
        ("music.it.tracks", r#"play_music("it");"#),
        ("sound.it.notes", r#"play_sound("it", #{ looped: true });"#),
    ] {
        let version = |notes: &str| game(&format!("{table} = '@tone q4 {notes}'"), &[(0, start)]);
        // The edit comes in the second pass, three quarters of the way through the second beat.
        let mut timeline = started(&version("t100 o6 c d e f"), 144 + 63);
        reload(&mut timeline, &version("t50 o6 c d g a"));
        play(&mut timeline, 150);
        let sound = heard(&timeline).split_off(207 * 800);
        assert_within_a_millisecond(&stretches(sound.iter().copied(), 0), &[[0.3, 0.9], [1.5, 2.1]]);
        assert!(cents_from(between(&sound, 0.4, 0.8), 91.0).abs() < 1.0);
    }
}

#[test]
fn a_save_disturbs_music_only_if_it_changes_it_and_a_mistake_is_reported_until_it_is_mended() {
    let version = |notes: &str, wave: &str, unrelated: u8| {
        let tables =
            format!("game.n = {unrelated}\nmusic.it.tracks = '@own {notes}'\ninstrument.own.wave = '{wave}'");
        game(&tables, &[(0, r#"play_music("it");"#)])
    };
    let mut timeline = started(&version("a1", "sine", 0), 20);
    for (notes, unrelated, faults) in [("a1", 1, 0), ("a1 h", 1, 1), ("a1 h", 2, 1)] {
        assert_eq!(reload(&mut timeline, &version(notes, "sine", unrelated)).len(), faults);
        play(&mut timeline, 10);
    }
    assert!(heard(&timeline) == heard(&started(&version("a1", "sine", 0), 50)));
    for (wave, has_harmonics) in [("sine", false), ("saw", true)] {
        assert_eq!(reload(&mut timeline, &version("a1", wave, 2)), []);
        play(&mut timeline, 20);
        let sound = heard(&timeline);
        assert_eq!(strength(&sound[sound.len() - 9600..], 880.0) > 0.01, has_harmonics);
    }
}

/// `¡` marks the place, in `game.toml` or in the script.
#[test]
fn check_finds_a_mistake_in_notes_at_its_line_and_column() {
    for (tables, script, message) in [
        (r#"music.a.tracks = ["c", "c d ¡h"]"#, "", "error: `h` means"),
        ("sound.a.notes = '''\n  c d // é \\n\n  e ¡@pluse'''", "", "did you mean `pulse`?"),
        ("sound.a.notes = \"\"\"\\\n  c\\td\\n \\u0065\\u0020\\\n  [f]¡0\"\"\"", "", "cannot be 0"),
        ("sound.a.notes = '¡@sawo4c'", "", "put a space after `@saw`"),
        (
            "music.a.tracks = [\n 'c1',\n ' ¡c2.',\n]",
            r#"play_music("a"); play_music("a");"#,
            "warning: track 2 lasts 3 beats",
        ),
        ("[music.¡a]\ntracks = []", "", "there are no notes"),
        ("sound.a = ¡{ notes = 'c', wave = 'saw' }", "", "only `volume` goes with `notes`"),
        ("instrument.a = ¡{ wave = 'saw', width = 0.1 }", "", "only a pulse has"),
        ("", r#"let s = "é"; play_notes("c\td ¡x");"#, "`x` means"),
        ("", "play_notes([\"c\", `\n  c\n  o¡12`]);", "octave cannot be 12"),
        ("", r#"stop_sound(¡"hlaf");"#, "did you mean `half`?"),
        ("music.a.tracks = 'c'", r#"play_sound(¡"a");"#, "play it with `play_music`"),
    ] {
        let texts = [format!("{TABLES}\n{tables}"), format!("fn init() {{ {script} }}")];
        let project = scripted(&texts[0].replace('¡', ""), &[("main", &texts[1].replace('¡', ""))]);
        let found = Game::load(&project, &Settings::default(), None)
            .map_or_else(|fault| vec![fault], |game| crate::check::check(&game));
        let (before, _) = texts.iter().find_map(|text| text.split_once('¡')).unwrap();
        let place = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
        let [only] = &found[..] else { panic!("{tables}{script}: {found:?}") };
        assert!(only.to_string().contains(message), "{only}");
        assert_eq!(only.location.as_ref().map(|at| (at.line, at.column)), Some(place), "{only}");
    }
}

#[test]
fn a_mistake_in_notes_that_a_script_made_is_quoted() {
    let mut timeline = started(&game("", &[(0, r#"play_notes(["c", `c d${1000} e`]);"#)]), 0);
    let fault = timeline.advance(&[]).unwrap_err();
    assert_eq!(fault.message, r#"`play_notes`: at track 2, character 4, "1000 e": a length cannot be 1000"#);
}
