//! Traced code must do just what other code does, however closely it is watched.

use std::ops::ControlFlow;

use super::{MANIFEST, assert_none, fuzz_count, generator, threads};
use crate::fault::Result;
use crate::script::{Game, Host, Moment, MomentKind, Observer, Output, Project, Settings};
use crate::step::tests::{every_bundled_game, scripted};
use crate::step::{self, Start};
use crate::world::World;

/// Holds on to every variable at every moment, as a debugger may at one.
#[derive(Default)]
struct Nosy {
    statements: u64,
    held: Vec<crate::script::StackFrame>,
}

impl Observer for Nosy {
    fn see(&mut self, moment: &mut Moment) -> ControlFlow<()> {
        self.held = moment.frames().collect();
        if let MomentKind::Statement { line, .. } = moment.kind {
            assert!(line > 0 && self.held[0].line == line && self.held.len() == moment.depth);
            self.statements += 1;
        }
        ControlFlow::Continue(())
    }
}

/// All that a run shows, and how many statements were seen.
fn story(game: &std::rc::Rc<Game>, start: &Start, steps: u64, is_traced: bool) -> (String, u64) {
    let mut host = Host::new(game.clone(), World::default());
    let mut statements = 0;
    let mut run = |work: &dyn Fn(&mut Host) -> Result<()>| {
        if !is_traced {
            return work(&mut host);
        }
        let traced = host.trace(Nosy::default(), work);
        statements += traced.observer.statements;
        traced.outcome
    };
    let outcome = run(&|host| step::begin(host, start))
        .and_then(|()| (0..steps).try_for_each(|_| run(&|host| step::advance_and_draw(host, &[]))));
    let lines = host.outbox.iter().filter_map(Output::printed);
    let ending = outcome
        .map_or_else(|fault| format!("{:?} {fault}", fault.printed), |()| step::dump(&host).to_string());
    (format!("{:?}\n{ending}", Vec::from_iter(lines)), statements)
}

fn differences(programs: impl Iterator<Item = (String, Project)>, steps: u64) -> Vec<String> {
    let mut wrong = Vec::new();
    let mut seen = 0;
    for (text, project) in programs {
        let Ok(game) = Game::load(&project, &Settings::default(), None) else { continue };
        game.check_traceable().unwrap();
        let [plain, traced] =
            [false, true].map(|is_traced| story(&game, &Start::default(), steps, is_traced));
        seen += traced.1;
        if plain.0 != traced.0 {
            wrong.push(format!("{text}\n--- plain\n{}\n--- traced\n{}", plain.0, traced.0));
        }
    }
    assert!(seen > 1000, "only {seen} statements were seen");
    wrong
}

#[test]
fn generated_programs_give_the_same_results_and_errors_traced_or_not() {
    let programs = (0..fuzz_count() / 2).map(|seed| {
        let script = generator::program(seed);
        (
            generator::own_lines(&script).to_owned(),
            scripted(MANIFEST, &[("main", &script), ("util", generator::UTIL)]),
        )
    });
    assert_none(differences(programs, 1));
}

#[test]
fn generated_programs_that_wait_do_the_same_traced_or_not() {
    let programs = (0..fuzz_count() / 4).map(|seed| {
        let statements = generator::waiting_statements(seed);
        let script = threads::waiting_script(&statements);
        (statements, scripted(threads::MANIFEST, &[("main", &script), ("util", threads::UTIL)]))
    });
    assert_none(differences(programs, 40));
}

#[test]
fn every_scene_of_every_bundled_game_plays_the_same_traced_or_not() {
    for game in every_bundled_game(true) {
        game.check_traceable().unwrap();
        for scene in game.manifest.scenes.keys() {
            let start = Start { scene: Some(scene.to_string()), ..Start::default() };
            assert_eq!(story(&game, &start, 90, false).0, story(&game, &start, 90, true).0);
        }
    }
}
