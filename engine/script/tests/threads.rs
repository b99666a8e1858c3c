//! Waiting, against the plainest way to do it: Rhai as it comes, with each entity on a thread that `wait` blocks.

use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::generator::{PLAIN_FUNCTIONS, WAITING_FUNCTIONS, waiting_statements};
use super::{assert_none, fuzz_count};
use crate::math::Rng;
use crate::replay::{Keeps, Recording, Timeline};
use crate::script::{Game, Output, Settings};
use crate::step::Start;
use crate::step::tests::scripted;

/// A keyframe comes each second, so a rewind often lands on one, and often between two.
const FPS: f64 = 4.0;
pub const MANIFEST: &str = "fps = 4
    scene.play.entities = [{ behaviours = ['main'], x = 2 }, { behaviours = ['main'], x = 1 }]";
const SEATS: [i64; 2] = [2, 1];
pub const UTIL: &str = "fn dawdle(x) { wait(); let y = x; wait(0.5); y }";
const MOST_STEPS: usize = 150;

/// What was printed in each step, and whether the last ended on an error.
#[derive(Debug, Default)]
struct Story {
    steps: Vec<Vec<String>>,
    has_failed: bool,
}

enum Report {
    Print(String),
    Wait(u64),
    End { has_failed: bool },
}

fn engine() -> rhai::Engine {
    let mut engine = rhai::Engine::new();
    engine.set_max_expr_depths(256, 256).set_max_call_levels(64);
    engine
}

fn run_in_stock_rhai(script: &str, seat: i64, reports: Sender<Report>, turns: Receiver<()>) {
    let turns = Rc::new(turns);
    let mut engine = engine();
    let printer = |reports: Sender<Report>| move |line: &str| drop(reports.send(Report::Print(line.into())));
    let debug = printer(reports.clone());
    engine.on_print(printer(reports.clone())).on_debug(move |line, _, _| debug(line));
    let block = {
        let reports = reports.clone();
        let turns = turns.clone();
        move |steps: u64| {
            let _ = reports.send(Report::Wait(steps));
            let has_ended = |_| rhai::EvalAltResult::ErrorTerminated(().into(), rhai::Position::NONE);
            turns.recv().map_err(has_ended).map_err(Box::new)
        }
    };
    let block_for = block.clone();
    engine.register_fn("wait", move || block(1));
    engine.register_fn("wait", move |seconds: f64| block_for(((seconds * FPS).round() as u64).max(1)));
    engine.register_fn("seat", move || seat);
    if turns.recv().is_ok() {
        let _ = reports.send(Report::End { has_failed: engine.run(script).is_err() });
    }
}

fn reference(statements: &str) -> Story {
    let script = format!("{PLAIN_FUNCTIONS}{WAITING_FUNCTIONS}{UTIL}\n{}", statements.replace("util::", ""));
    std::thread::scope(|scope| {
        let mut threads = SEATS.map(|seat| {
            let (reporter, reports) = channel();
            let (turn, turns) = channel();
            let script = &script;
            let thread = std::thread::Builder::new().stack_size(32 << 20);
            thread.spawn_scoped(scope, move || run_in_stock_rhai(script, seat, reporter, turns)).unwrap();
            (Some(0), turn, reports)
        });
        let mut story = Story::default();
        while threads.iter().any(|(due, ..)| due.is_some()) && story.steps.len() < MOST_STEPS {
            let step = story.steps.len() as u64;
            let lines = story.steps.push_mut(Vec::new());
            for (due, turn, reports) in threads.iter_mut().filter(|(due, ..)| *due == Some(step)) {
                turn.send(()).unwrap();
                *due = loop {
                    match reports.recv().unwrap() {
                        Report::Print(line) => lines.push(line),
                        Report::Wait(steps) => break Some(step + steps),
                        Report::End { has_failed: false } => break None,
                        Report::End { has_failed: true } => return Story { has_failed: true, ..story },
                    }
                };
            }
        }
        story
    })
}

/// It starts in step 0.
pub fn waiting_script(statements: &str) -> String {
    format!(
        "import \"util\" as util; fn seat() {{ this.x.to_int() }} fn update(dt) {{ if step_number() == 0 {{ this.send(\"run\"); }} }}
        {PLAIN_FUNCTIONS}{WAITING_FUNCTIONS}fn run() {{\n{statements}\n}}"
    )
}

/// Plays it with rewinds and reloads, and compares every step that it plays, however often.
fn play(statements: &str, story: &Story, compile: bool, rng: &mut Rng) -> Result<(), String> {
    let script = waiting_script(statements);
    let load = |script: &str, previous: Option<&Game>| {
        let settings = Settings { compile, ..Settings::default() };
        Game::load(&scripted(MANIFEST, &[("main", script), ("util", UTIL)]), &settings, previous)
    };
    let game = load(&script, None).map_err(|fault| fault.to_string())?;
    if compile && game.slow_lines().iter().any(|(_, why)| why.contains("whole")) {
        return Err(format!("it was not compiled: {:?}", game.slow_lines()));
    }
    let mut timeline = Timeline::start(&game, Recording::new(&Start::default()), Keeps::HISTORY).unwrap();
    let mut rewinds = 6;
    let mut reloads = 1;
    while let Some(expected) = story.steps.get(timeline.step() as usize) {
        let step = timeline.step();
        let is_to_fail = story.has_failed && step as usize + 1 == story.steps.len();
        timeline.host.outbox.clear();
        let outcome = timeline.advance(&[]);
        let printed = Vec::from_iter(timeline.host.outbox.iter().filter_map(Output::printed).cloned());
        match outcome {
            Ok(()) if printed == *expected && !is_to_fail => {}
            Ok(()) => return Err(format!("step {step} printed {printed:?}, and not {expected:?}")),
            Err(fault)
                if is_to_fail && fault.printed == *expected && !fault.to_string().contains("resumable") =>
            {
                return Ok(());
            }
            Err(fault) => {
                return Err(format!(
                    "step {step} printed {:?}, and not {expected:?}\n{fault}",
                    fault.printed
                ));
            }
        }
        if rewinds > 0 && rng.int(0, 5) == 0 {
            rewinds -= 1;
            timeline.seek(rng.int(0, step as i64) as u64).map_err(|fault| fault.to_string())?;
        }
        if reloads > 0 && rng.int(0, 9) == 0 {
            reloads -= 1;
            // Every line moves, and so does the number of every wait.
            let edited =
                load(&format!("fn added() {{ wait(); }}\n{script}"), Some(&timeline.latest)).unwrap();
            timeline.reload(&edited).map_err(|fault| fault.to_string())?;
        }
    }
    let is_waiting = timeline
        .host
        .world
        .entities
        .iter()
        .flat_map(|entity| &entity.tasks)
        .any(|tasks| !tasks.timers.is_empty());
    if is_waiting && story.steps.len() < MOST_STEPS { Err("it still waits".into()) } else { Ok(()) }
}

#[test]
fn generated_programs_that_wait_do_what_threads_do_through_rewinds_and_reloads() {
    let count = fuzz_count() / 2;
    let mut wrong = Vec::new();
    let mut whole = 0;
    let mut steps = 0;
    for seed in 0..count {
        let statements = waiting_statements(seed);
        // The generator now and then writes `--4`, or the like.
        if engine().compile(&statements).is_err() {
            continue;
        }
        let story = reference(&statements);
        for compile in [true, false] {
            match play(&statements, &story, compile, &mut Rng::new(seed)) {
                Ok(()) if compile && !story.has_failed => {
                    whole += 1;
                    steps += story.steps.len() as u64;
                }
                Ok(()) => {}
                Err(problem) => {
                    wrong.push(format!("seed {seed}, compile = {compile}:\n{statements}\n--- {problem}"))
                }
            }
        }
    }
    assert_none(wrong);
    assert!(whole > count / 2 && steps > 5 * whole, "{whole} of {count} ran to their end, in {steps} steps");
}
