//! A run with no window and no speaker, at full speed.

use std::sync::Arc;

use super::outputs::{Ending, keep_replay};
use super::saves::SaveFile;
use super::{GameSource, Guard, RunOptions, Signals, print_to_stdout, report_to_stderr};
use crate::fault::Result;
use crate::raster::Canvas;
use crate::replay::Soundtrack;
use crate::script::{Game, Host, Output, Settings};
use crate::world::World;
use crate::{check, step, testing};

/// `command` is what would run this game again.
pub fn run_headless(
    source: &GameSource,
    options: &RunOptions,
    signals: &Arc<Signals>,
    command: &str,
) -> Result<()> {
    let settings =
        Settings { compile: options.compile, watchdog: Guard::new(signals.clone()), ..Settings::default() };
    let game = Game::load(&source.project()?, &settings, None)?;
    check::check(&game).into_iter().for_each(|finding| report_to_stderr(&finding.warning()));
    let (recording, mut save_file) = options.prepare(&game, true)?;
    let last_step = options.steps.or(options.input.as_ref().map(|_| recording.length())).unwrap_or(u64::MAX);
    if last_step == u64::MAX {
        super::show_progress("with no --steps, this runs until the game quits or Ctrl-C\n");
    }
    let mut painter = super::painter();
    let mut gif = options.outputs.start_gif(&game)?;
    let mut soundtrack = options.outputs.audio.as_ref().map(|_| Soundtrack::default());
    let mut paint = |host: &Host| {
        let mut canvas = Canvas::default();
        painter.paint(&host.draw_list, &mut canvas);
        canvas
    };
    let mut send_out = |host: &mut Host, step: u64| {
        let mut goes_on = true;
        for output in host.outbox.drain(..) {
            match output {
                Output::Print(line) => goes_on &= print_to_stdout(&line),
                Output::Sound(command) => {
                    soundtrack.iter_mut().for_each(|soundtrack| soundtrack.0.push((step, command.clone())))
                }
                Output::Save(name, value) => save_file.iter_mut().for_each(|file| file.put(&name, &value)),
                Output::Quit => goes_on = false,
            }
        }
        save_file.iter_mut().for_each(SaveFile::write);
        goes_on
    };

    let mut host = step::start(&game, &recording.start()).map_err(|mut fault| {
        fault.note =
            Some(format!("before step 0; {}", keep_replay(&recording.sealed(1, &game), &game, command)));
        fault
    })?;
    let mut goes_on = send_out(&mut host, 0);
    let mut outcome = Ok(());
    let mut steps_tried = 0;
    while goes_on && steps_tried < last_step && outcome.is_ok() && !signals.is_stopping() {
        outcome =
            step::advance(&mut host, recording.events_at(steps_tried)).and_then(|()| step::draw(&mut host));
        if outcome.is_ok() {
            goes_on = send_out(&mut host, steps_tried);
            gif.iter_mut().for_each(|gif| gif.add_step(|| paint(&host)));
        }
        steps_tried += 1;
    }
    if steps_tried == 0 {
        outcome = step::draw(&mut host);
    } else if outcome.is_err() && (options.outputs.screenshot.is_some() || options.outputs.dump.is_some()) {
        // No history is kept here, so the failed step is undone by playing up to it again.
        // The failed world goes first, since it may hold all the memory that is allowed.
        host = Host::new(game.clone(), World::default());
        host = testing::play(&game, &recording.sealed(steps_tried - 1, &game)).unwrap_or(host);
        let _ = step::draw(&mut host);
    }

    let needs_recording = outcome.is_err() || options.outputs.record.is_some();
    let recording = if needs_recording { recording.sealed(steps_tried, &game) } else { recording };
    let picture =
        if options.outputs.screenshot.is_some() || gif.is_some() { paint(&host) } else { Canvas::default() };
    let written = options.outputs.write(Ending {
        host: &host,
        picture: &picture,
        recording: &recording,
        soundtrack: soundtrack.as_ref(),
        gif,
    });
    match outcome {
        Err(_) if signals.is_stopping() => written,
        Err(mut fault) => {
            fault.note = Some(format!(
                "in step {}; {}",
                steps_tried.saturating_sub(1),
                keep_replay(&recording, &game, command)
            ));
            Err(fault)
        }
        Ok(()) => written,
    }
}
