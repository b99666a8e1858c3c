//! The shell round a session with no window and no speaker, at full speed.

use super::{Run, keep_replay, report_to_stderr, show_progress};
use crate::check;
use crate::fault::Result;
use crate::script::Game;
use crate::session::{Command, Config, Session, SessionKind};

pub fn run_headless(run: &Run) -> Result<()> {
    let game = Game::load(&run.source.project()?, &run.settings(), None)?;
    check::warnings(&game).iter().for_each(report_to_stderr);
    let (recording, mut files) = run.prepare(&game, true, &mut report_to_stderr)?;
    let last_step = run.last_headless_step(&recording);
    if last_step.is_none() {
        show_progress("with no --steps, this runs until the game quits or Ctrl-C\n");
    }

    let mut session = Session::new(Config { last_step, ..run.config(SessionKind::Minimal) });
    let beginning = recording.first_steps(1);
    if let Err(mut fault) = session.start(&game, recording) {
        let kept = keep_replay(&beginning.sealed(1, &game), &game, &run.command);
        fault.note = Some(format!("before step 0; {kept}"));
        return Err(fault);
    }
    loop {
        session.run_command(Command::Step(Vec::new()));
        for effect in session.take_effects() {
            files.write(effect, &mut session);
        }
        if session.has_ended() || session.fault().is_some() || run.signals.is_stopping() {
            break;
        }
    }
    // A run of no steps has not drawn yet.
    if session.fault().is_none() && !run.signals.is_stopping() {
        session.draw_or_fail();
    }

    let written = run.options.outputs.write(&mut session, files.gif.take());
    if session.fault().is_some() {
        run.keep_failed_run(&mut session);
    }
    session.fault().cloned().map_or(written, Err)
}
