// What the tests share.
export const RED = "#ff0000";
export const GREEN = "#00ff00";
export const BLUE = "#0000ff";
export const WHITE = "#ffffff";
export const BACKGROUND = "#000055";

fn level(map) { create("level", 0, 0, #{ map: map }) }
fn place(thing) { [thing.x, thing.y] }

// Where a ray from above meets something solid, or ().
fn ground_at(x) { raycast(x, -10, 0, 100, "level")?.y }
