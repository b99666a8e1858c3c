use super::*;
use crate::math::Rng;
use crate::step::tests::every_bundled_game;

const OVER: DebugCommand = DebugCommand::GoOn(Stride::Over);
const INTO: DebugCommand = DebugCommand::GoOn(Stride::Into);

const CALLS: &str = r#"fn double(n) {
    let twice = n * 2;
    twice
}
fn update(dt) {
    let a = double(4);
    let friend = create("helper", 0, 0);
    let reply = friend.send("greet", "hi");
    let add = |n| {
        let sum = n + a;
        sum
    };
    let b = add.call(1);
    let all = [1, 2].map(|n| n + b);
    friend.destroy();
}"#;

#[test]
fn over_stays_in_the_function_and_goes_on_to_the_next_step() {
    let mut trial = Trial::of(CALLS, &[when(6, "step_number() == 0")]);
    assert_eq!(trial.places(OVER, 6), [7, 8, 9, 13, 14, 15].map(|line| format!("update:{line} @0")));
    assert_eq!(trial.locals(), r#"dt=0.1 a=8 friend=helper#2 reply="hi!" add=closure b=9 all=[10, 11]"#);
    assert_eq!(trial.go(Stride::Over).place(), "update:6 @1");
}

#[test]
fn the_console_says_why_it_cannot_call_a_closure_of_the_game() {
    let mut trial = Trial::of(CALLS, &[at(15)]);
    for code in ["add.call(1)", "call(add, 1)", "all.map(add)"] {
        assert_eq!(
            trial.look(code),
            "a closure that the game made cannot be called from a console",
            "{code}"
        );
    }
    assert_eq!(trial.look("closure()"), "there is no function named `closure`");
}

#[test]
fn into_enters_helpers_messages_closures_and_callbacks() {
    let mut trial = Trial::of(CALLS, &[at(6)]);
    let expected = "double:2 update:6|double:3 update:6|update:7|update:8|greet:2 update:8|greet:3 update:8|update:9|update:13|\
        closure:10 update:13|closure:11 update:13|update:14|closure:14 update:14|closure:14 update:14|update:15";
    assert_eq!(trial.places(INTO, 14).join("|").replace(" @0", ""), expected);
}

#[test]
fn each_frame_has_its_own_this_and_variables_and_out_returns_to_the_caller() {
    let mut trial = Trial::of(CALLS, &[at(8), at(11)]);
    trial.go(Stride::Into);
    assert_eq!(
        [trial.look("[this, word]"), trial.look_in(1, "[this, a]")],
        [r#"[helper#2, "hi"]"#, "[main#1, 8]"]
    );
    assert_eq!(trial.go(Stride::Out).place(), "update:9 @0");
    assert_eq!(trial.go(Stride::Continue).locals(), "a=8 n=1 sum=9");
    assert_eq!(trial.go(Stride::Out).place(), "update:14 @0");
}

const WAITS: &str = r#"fn rest(seconds) {
    wait(seconds);
    "rested"
}
fn init() {
    let n = 0;
    for round in 0..2 {
        wait(0.3);
        n += 1;
    }
    let mood = rest(1.5);
    print(mood);
}
fn update(dt) {
    this.x += 1;
}"#;

#[test]
fn over_follows_a_function_through_its_waits_and_searching_back_retraces_them() {
    let mut trial = Trial::of(WAITS, &[at(6)]);
    let mut way = vec![trial.place()];
    way.extend(trial.places(OVER, 7));
    // A wait that the start sets does not count down in step 0.
    let expected = [
        "init:6 @start",
        "init:7 @start",
        "init:8 @start",
        "init:9 @3",
        "init:8 @3",
        "init:9 @6",
        "init:11 @6",
        "init:12 @21",
    ];
    assert_eq!(way, expected);
    assert_eq!(trial.locals(), r#"n=2 mood="rested""#);
    for place in expected.into_iter().rev().skip(1) {
        assert_eq!(trial.search_back().place(), place);
    }
}

#[test]
fn out_of_a_helper_that_waits_ends_in_its_caller() {
    let mut trial = Trial::of(WAITS, &[at(2)]);
    assert_eq!(trial.go(Stride::Out).place(), "init:12 @21");
    let mut trial = Trial::of(WAITS, &[at(3)]);
    assert_eq!(
        [trial.place(), trial.look("seconds"), trial.look_in(1, "n")],
        ["rest:3 init:11 @21", "1.5", "2"]
    );
    assert_eq!(trial.search_back().place(), "rest:2 init:11 @6");
}

#[test]
fn a_message_that_waits_is_followed_from_inside_and_passed_over_from_outside() {
    let script = "fn init() {\n let friend = create(\"helper\", 0, 0);\n friend.send(\"nap\", 0.2);\n friend.send(\"nap\", 0.5);\n game.score = 1;\n}";
    assert_eq!(Trial::of(script, &[at(4)]).go(Stride::Over).place(), "init:5 @start");
    assert_eq!(Trial::of(script, &[at(4)]).go(Stride::Into).go(Stride::Out).place(), "init:5 @start");
    let mut trial = Trial::of(script, &[at(4)]);
    assert_eq!(trial.go(Stride::Into).go(Stride::Over).place(), "nap:7 @5");
    assert_eq!([trial.search_back().place(), trial.look("seconds")], ["nap:6 init:4 @start", "0.5"]);
}

#[test]
fn stepping_over_a_wait_that_never_goes_on_stops_and_says_so() {
    let script =
        "fn init() {\n wait(5);\n}\nfn update(dt) {\n if step_number() == 3 { this.cancel(\"init\"); }\n}";
    let mut trial = Trial::of(script, &[at(2)]);
    assert_eq!(trial.go(Stride::Over).place(), "update:5 @4");
    assert!(trial.explanation().contains("cancelled"));
}

#[test]
fn searching_back_passes_over_calls_and_crosses_steps_and_keyframes() {
    let mut trial = Trial::of(CALLS, &[when(9, "step_number() == 10")]);
    let back = Vec::from_iter((0..5).map(|_| trial.command(DebugCommand::StepBack).place()));
    assert_eq!(back, ["update:8 @10", "update:7 @10", "update:6 @10", "update:15 @9", "update:14 @9"]);
    assert_eq!(trial.session.timeline().unwrap().step(), 9);
}

#[test]
fn pausing_a_game_with_no_script_running_stops_in_the_engine() {
    let mut trial = Trial::of("fn init() { this.x = 4; }", &[]);
    assert_eq!(trial.command(DebugCommand::Pause).place(), "console @200");
    assert_eq!(trial.look("game.hero.hp"), "3");
    assert_eq!(trial.command(DebugCommand::StepBack).place(), "init:1 @start");
}

fn state(trial: &Trial) -> String {
    let stop = trial.stop();
    let frames = stop.frames.iter().map(|frame| {
        let locals = Value::map(frame.locals.iter().cloned());
        format!(
            "{} {}:{} {} {}",
            frame.function,
            frame.line,
            frame.column,
            literal(&stop.host, &frame.this),
            literal(&stop.host, &locals)
        )
    });
    format!("{:?} {:?} {}", stop.place, Vec::from_iter(frames), crate::step::dump(&stop.host))
}

/// Each in the middle of the round that its tests have recorded, if it has one.
fn bundled_trials() -> impl Iterator<Item = Trial> {
    every_bundled_game(true).map(|game| {
        let folders = &game.catalogue.assets.folders;
        let bytes = folders.game_file("tests/round.input").and_then(|file| folders.read(&file, usize::MAX));
        let recording = bytes
            .map_or(Ok(Recording::default()), |bytes| Recording::parse("", &bytes, &game.manifest.bindings));
        let mut trial = Trial::unstarted("");
        trial.session.start(&game, recording.unwrap()).unwrap();
        (0..118).for_each(|_| trial.session.run_command(Command::Step(Vec::new())));
        trial.command(DebugCommand::Pause);
        trial
    })
}

#[test]
fn n_steps_forward_and_n_back_show_the_same_states() {
    let mut rng = Rng::new(20);
    for mut trial in bundled_trials().chain([Trial::of(WAITS, &[at(6)]), Trial::of(CALLS, &[at(6)])]) {
        trial.session.debugger().set_traps(Vec::new(), Vec::new());
        let mut states = Vec::new();
        for _ in 0..rng.int(40, 80) {
            states.push(state(&trial));
            trial.go([Stride::Over, Stride::Into, Stride::Out, Stride::Out][rng.int(0, 3) as usize]);
            // A stride follows its function through waits, and a stage or a menu waits for long.
            if trial.session.stop().is_none() {
                trial.command(DebugCommand::Pause);
            }
        }
        for earlier in states.iter().rev() {
            assert_eq!(state(trial.command(DebugCommand::StepBack)), *earlier);
        }
    }
}

/// The reference is the plain list of all statements in their order, as "step into" visits them.
#[test]
fn searching_back_finds_the_last_statement_that_is_no_deeper() {
    for mut trial in bundled_trials()
        .filter(|trial| trial.stop().host.game.wait_sites.is_empty())
        .chain([Trial::of(CALLS, &[at(6)])])
    {
        let visit = |trial: &mut Trial| (trial.stop().frames.len(), state(trial));
        let mut visited = vec![visit(&mut trial)];
        visited.extend((0..250).map(|_| visit(trial.go(Stride::Into))));
        let (mut depth, _) = visited.pop().unwrap();
        for (earlier_depth, earlier) in visited.into_iter().rev() {
            if earlier_depth <= depth {
                assert_eq!(state(trial.search_back()), earlier);
                depth = earlier_depth;
            }
        }
    }
}

#[test]
fn no_time_limit_cuts_short_the_way_to_a_place_that_has_been_reached() {
    /// Once it is strict, its time is up at the second look.
    #[derive(Default)]
    struct Impatient {
        is_strict: std::cell::Cell<bool>,
        looks: std::cell::Cell<u32>,
    }
    impl crate::limits::Watchdog for Impatient {
        fn begin(&self) {
            self.looks.set(0);
        }
        fn check(&self) -> Result<()> {
            let is_up = self.looks.replace(self.looks.get() + 1) > 0 && self.is_strict.get();
            if is_up { crate::fault::fail!("too slow") } else { Ok(()) }
        }
    }
    let watchdog = Rc::new(Impatient::default());
    let mut trial = Trial::unstarted(
        "fn update(dt) {\n let i = 0;\n while i < 200000 {\n i += 1;\n }\n print(i);\n print(-i);\n}",
    );
    trial.settings.watchdog = watchdog.clone();
    let game = trial.load().unwrap();
    trial.breakpoints = vec![trial.breakpoint(&game, &at(6)).unwrap()];
    trial.set_traps();
    trial.start(&game, Recording::new(&Start::default()));
    watchdog.is_strict.set(true);
    assert_eq!([trial.search_back().place(), trial.locals()], ["update:4 @0", "dt=0.1 i=199999"]);
    assert_eq!(trial.places(DebugCommand::GoOn(Stride::Over), 2), ["update:6 @0", "update:7 @0"]);
}
