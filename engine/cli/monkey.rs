//! `rhaster test --monkey`.

use std::rc::Rc;

use super::counted;
use crate::fault::{Fault, Result};
use crate::platform::{keep_replay, print_to_stderr, print_to_stdout, show_progress};
use crate::replay::Recording;
use crate::script::Game;
use crate::step::{self, Start};
use crate::testing::{Monkey, shorten};

const SHORT_ROUND: u64 = 5000;

/// Half of the steps go to short rounds, since a game may have dead ends, and half to one long one.
/// `command` is what would run the game.
pub fn play(game: &Rc<Game>, mut start: Start, steps: u64, command: &str) -> Result<()> {
    let mut done = 0;
    let mut by_scene = vec![0_u64; game.manifest.scenes.len()];
    let mut paused = 0;
    let scenes = Vec::from_iter(game.manifest.scenes.keys().map(|name| game.catalogue.symbols.intern(name)));
    while done < steps {
        let mut host = step::start(game, &start)?;
        let mut monkey = Monkey::new(game, start.seed);
        let mut recording = Recording::new(&start);
        for step in 0..if done + SHORT_ROUND <= steps / 2 { SHORT_ROUND } else { steps - done } {
            if done % 500 == 0 {
                let bar = "#".repeat((30.0 * done as f64 / steps as f64) as usize);
                show_progress(&format!("[{bar:<30}] {done} of {steps} steps"));
            }
            monkey.events().into_iter().for_each(|event| recording.push(step, event));
            host.outbox.clear();
            let outcome = step::advance_and_draw(&mut host, recording.events_at(step));
            outcome.map_err(|fault| with_replay(game, &recording.sealed(step + 1, game), fault, command))?;
            if let Some(scene) = scenes.iter().position(|&scene| scene == host.world.scene) {
                by_scene[scene] += 1;
            }
            paused += u64::from(host.world.paused);
            done += 1;
        }
        start.seed = start.seed.wrapping_add(1 << 32);
    }
    show_progress("");
    let shares = game.manifest.scenes.keys().zip(by_scene).map(|(name, steps)| format!("{name} {steps}"));
    print_to_stdout(&format!(
        "the monkey played {steps} steps, and met no error\n  by scene: {}\n  paused: {paused}",
        Vec::from_iter(shares).join(", ")
    ));
    Ok(())
}

fn with_replay(game: &Rc<Game>, recording: &Recording, mut fault: Fault, command: &str) -> Fault {
    show_progress("");
    print_to_stderr(&format!(
        "the monkey met an error after {}; shortening the replay",
        counted(recording.length() as usize, "step")
    ));
    let short = shorten(game, recording, &fault, |best| {
        show_progress(&format!("down to {} steps and {} events", best.length(), best.events().count()));
    });
    show_progress("");
    let steps = counted(short.length() as usize, "step");
    let events = counted(short.events().count(), "event");
    let kept = keep_replay(&short.sealed(short.length(), game), game, command);
    fault.note = Some(format!("{steps} and {events} lead to it; {kept}"));
    fault
}
