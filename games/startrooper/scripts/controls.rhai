// Who has which gamepad. One player may use any. Of two, the second has the only pad, or each has their own.
import "options" as options;

fn restore() {
    for action in actions() { bind(action, ()); }
    options::restore();
}

fn share_pads(pads) {
    let is_fullscreen = fullscreen();
    restore();
    set_fullscreen(is_fullscreen);
    for action in actions().filter(|action| action != "pause") {
        let is_second = action.starts_with("p2_");
        let pad = if pads >= 2 { if is_second { "pad2" } else { "pad1" } } else if is_second { "pad" };
        let keys = bindings(action).filter(|key| !key.starts_with("pad"));
        for button in bindings(action).filter(|key| key.starts_with("pad") && pad != ()) {
            keys.push(pad + button.sub_string(button.index_of("_")));
        }
        bind(action, keys);
    }
}

fn first_key(action) {
    bindings(action).find(|key| !key.starts_with("pad") && !key.starts_with("mouse")) ?? "-"
}

// A line that names a player's keys as they are now bound.
fn hint(prefix) {
    let names = ["up", "left", "down", "right", "fire", "bomb"].map(|action| first_key(prefix + action));
    let ways = names.extract(0, 4).join(" ");
    `${if ways == "up left down right" { "arrows" } else { ways }}: fly   ${names[4]}: fire   ${names[5]}: bomb`.to_upper()
}
