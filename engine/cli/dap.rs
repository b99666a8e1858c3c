//! `rhaster dap`.

use super::command_line;
use crate::fault::Result;
use crate::platform::{
    Client, Connection, Embedding, Launch, Run, RunOptions, Signals, debug_headless, run_in_window,
    shown_path, with_script_stack,
};

pub fn serve(embedding: &Embedding) -> Result<()> {
    let signals = Signals::start();
    let mut client = Client::new(Connection::open(signals.clone()));
    // Setting a breakpoint parses a script.
    let Some((launch, source)) = with_script_stack(|| client.await_launch())? else { return Ok(()) };
    let Launch { game, headless, steps, scene, seed, input, mute, .. } = launch;
    let run = Run {
        source: &source,
        options: RunOptions { steps, scene, seed, input, mute, ..RunOptions::default() },
        embedding,
        signals,
        command: command_line(&["run", &shown_path(&game.unwrap_or_default())]),
    };
    let outcome = match headless {
        true => with_script_stack(|| debug_headless(&run, &mut client)),
        false => run_in_window(&run, Some(&mut client)),
    };
    with_script_stack(|| client.finish(outcome))
}
