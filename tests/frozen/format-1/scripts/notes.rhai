export const PLACES = 1000.0;

fn note(what) { game.log.push(what); }
fn tally(hook) { game.calls[hook] = (game.calls[hook] ?? 0) + 1; }
