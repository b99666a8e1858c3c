use std::rc::Rc;

use super::{Keeps, Recording, Timeline};
use crate::math::Rng;
use crate::script::{Game, Settings};
use crate::step::tests::{every_bundled_game, scripted};
use crate::step::{self, Start};
use crate::testing::{Monkey, Snapshot};
use crate::world::{Button, Event, KeyBindings};

fn random_run(game: &Game, seed: u64, steps: u64) -> Recording {
    let mut monkey = Monkey::new(game, seed);
    let mut recording = Recording::new(&Start { seed, ..Start::default() });
    (0..steps).for_each(|step| monkey.events().into_iter().for_each(|event| recording.push(step, event)));
    recording.steps = Some(steps);
    recording
}

#[track_caller]
fn assert_same(a: &Snapshot, b: &Snapshot, title: &str) {
    assert!(a.state == b.state && a.picture == b.picture, "{title} ends differently");
}

fn ending(game: &Rc<Game>, recording: &Recording) -> Snapshot {
    Snapshot::take(&mut recording.play(game).unwrap()).unwrap()
}

#[test]
fn every_game_rewound_at_random_ends_as_an_unbroken_run_does() {
    for (game, seed) in every_bundled_game(true).zip(1..) {
        let recording = random_run(&game, seed, 900);
        let mut rng = Rng::new(seed);
        let mut timeline =
            Timeline::start(&game, Recording::new(&recording.start()), Keeps::HISTORY).unwrap();
        let mut rewinds = 0;
        while timeline.step() < 900 {
            timeline.advance(recording.events_at(timeline.step())).unwrap();
            if rng.int(0, 99) == 0 && rewinds < 12 {
                rewinds += 1;
                timeline.seek(timeline.step().saturating_sub(rng.int(1, 150) as u64)).unwrap();
                if rewinds % 2 == 0 {
                    timeline.take_over();
                }
            }
        }
        assert!(rewinds > 3);
        assert_same(&Snapshot::take(&mut timeline.host).unwrap(), &ending(&game, &recording), game.title());
    }
}

#[test]
fn every_game_replays_from_text_to_the_same_end_compiled_or_not() {
    for (compiled, interpreted) in every_bundled_game(true).zip(every_bundled_game(false)) {
        let recording = random_run(&compiled, 7, 500).sealed(500, &compiled);
        let reread =
            Recording::parse("run.input", recording.to_string().as_bytes(), &interpreted.manifest.bindings)
                .unwrap();
        assert_eq!(reread, recording);
        assert_same(&ending(&compiled, &recording), &ending(&interpreted, &reread), compiled.title());
        let slow = compiled.slow_lines();
        assert!(
            slow.iter().all(|(_, reason)| !reason.starts_with("the whole game")),
            "{} leaves compiled code: {slow:#?}",
            compiled.title()
        );
    }
}

const DIGGER: &str = r#"map.level = { sprite = "brick.png", rows = ["xx"], legend.x.frame = 0 }
    scene.play.entities = [{ map = "level", behaviours = ["main"] }]"#;

fn digger(script: &str, previous: Option<&Game>) -> Rc<Game> {
    Game::load(&scripted(DIGGER, &[("main", script)]), &Settings::default(), previous).unwrap()
}

#[test]
fn set_tile_rewinds_and_two_minutes_of_history_are_kept() {
    let game =
        digger(r#"fn update(dt) { if step_number() == 4000 { this.set_tile("tiles", 1, 0, 0); } }"#, None);
    let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY).unwrap();
    (0..9000).for_each(|_| timeline.advance(&[]).unwrap());
    assert_eq!(timeline.reachable_steps(), 1800..=9000);
    for (step, tile) in [(4000, "1"), (4001, "0"), (1800, "1")] {
        timeline.seek(step).unwrap();
        assert_eq!(step::evaluate(&mut timeline.host, 1, r#"this.tile_at("tiles", 1, 0)"#).unwrap(), tile);
    }
}

#[test]
fn older_history_has_half_the_keyframes_but_for_reloads_and_every_step_is_as_it_was() {
    let adding = |amount: u64| format!("fn update(dt) {{ game.sum = (game.sum ?? 0) + {amount}; }}");
    let game = digger(&adding(1), None);
    let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY).unwrap();
    (0..3 * 60).for_each(|_| timeline.advance(&[]).unwrap());
    timeline.reload(&digger(&adding(1000), Some(&game))).unwrap();
    (0..15 * 60).for_each(|_| timeline.advance(&[]).unwrap());
    let seconds = Vec::from_iter(timeline.keyframe_worlds().map(|world| world.step / 60));
    assert_eq!(seconds, [0, 2, 3, 4, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]);
    for (step, sum) in [(119, 119), (60, 60), (181, 1180), (359, 179_180), (420, 240_180)] {
        timeline.seek(step).unwrap();
        assert_eq!(step::evaluate(&mut timeline.host, 0, "game.sum").unwrap(), sum.to_string());
    }
}

#[test]
fn a_replay_has_the_input_from_before_the_history_too() {
    let game = digger("", None);
    let mut given = random_run(&game, 5, 9000);
    let rare = [
        Event::Mouse(i64::MIN, i64::MAX),
        Event::Wheel(-64),
        Event::Push(Button::of_pad(3, "aim_down").unwrap(), 100),
        Event::Typed(char::MAX),
        Event::Pads(4),
        Event::Eval(1, "this.x = 3".into()),
        Event::Eval(0, "game.y = 4".into()),
    ];
    rare.into_iter()
        .zip([0, 0, 127, 128, 1000, 1799, 1799])
        .for_each(|(event, step)| given.push(step, event));

    let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY).unwrap();
    (0..9000).for_each(|step| timeline.advance(given.events_at(step)).unwrap());
    assert!(timeline.events().eq(given.events().filter(|&(step, _)| step >= 1800)));
    assert!(timeline.replay(9000).events().eq(given.events()));
}

#[test]
fn a_fault_undoes_its_step_and_a_fix_meets_the_same_press() {
    let script = r#"fn update(dt) { this.x += 1; if triggered("a") { this.y = HEIGHT; } }"#;
    let game = digger(&script.replace("HEIGHT", "this.missing"), None);
    let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY).unwrap();
    (0..70).for_each(|_| timeline.advance(&[]).unwrap());
    assert!(timeline.advance(&[Event::Down(Button::key("a").unwrap())]).is_err());
    assert_eq!((timeline.step(), timeline.host.world.entities[0].position.x), (70, 70.0));
    timeline.reload(&digger(&script.replace("HEIGHT", "9"), Some(&game))).unwrap();
    timeline.advance(&[]).unwrap();
    assert_eq!(timeline.host.world.entities[0].position, crate::math::vec2(71.0, 9.0));
}

#[test]
fn a_console_line_is_part_of_the_run() {
    let game = digger("fn update(dt) { this.x += this.y; }", None);
    let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY).unwrap();
    (0..10).for_each(|_| timeline.advance(&[]).unwrap());
    timeline.evaluate(1, "this.y += 2").unwrap();
    (0..10).for_each(|_| timeline.advance(&[]).unwrap());
    timeline.seek(15).unwrap();
    assert_eq!(timeline.host.world.entities[0].position.x, 10.0);
    assert_eq!(timeline.replay(20).play(&game).unwrap().world.entities[0].position.x, 20.0);
}

#[test]
fn a_mistake_in_an_input_file_names_its_line_and_column() {
    for (text, expected) in [
        ("seed 7\n10 down spcae", "a.input:2:9: error: there is no key or action named `spcae`"),
        ("10 dwon space", "a.input:1:4: error: there is no event named `dwon`"),
        ("-1 down space", "a.input:1:1: error: expected a whole number of steps"),
        ("format 2", "a.input:1:8: error: this Rhaster reads input format 1"),
    ] {
        let fault =
            Recording::parse("a.input", text.as_bytes(), &KeyBindings::default()).unwrap_err().to_string();
        assert!(fault.starts_with(expected), "{fault}");
    }
}

#[test]
fn old_saves_and_the_locals_of_waits_count_as_history_which_shortens_to_fit() {
    const BYTES_EACH: u64 = 1_000_000 * size_of::<crate::world::Value>() as u64;
    for keep in [r#"save("world", world); world = ();"#, ""] {
        let script = format!(
            "fn init() {{ loop {{ let world = []; world.pad(1000000, step_number()); {keep} wait(); }} }}"
        );
        let project = crate::step::tests::scripted(
            "fps = 1\nscene.play.entities = [{ behaviours = ['main'] }]",
            &[("main", &script)],
        );
        let game = crate::step::tests::started(&project, true).unwrap().game;
        let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY).unwrap();
        for _ in 0..40 {
            timeline.advance(&[]).unwrap();
            timeline.host.outbox.clear();
        }
        let keyframes = timeline.keyframe_worlds().count() as u64;
        assert_eq!(keyframes, crate::limits::REWIND_BYTES as u64 / BYTES_EACH);
    }
}
