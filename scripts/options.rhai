// A menu of volumes, fullscreen and the keys of each action under [input]. What the player sets is saved.
//   import "options" as options;
//   fn init() { options::restore(); options::open(); }
import "ui" as ui;

const NOTCHES = 10;

// Puts back what was saved. Call it as the game starts.
fn restore() {
    let saved = load("options", #{});
    if "music" in saved { set_music_volume(saved.music); }
    if "sound" in saved { set_sound_volume(saved.sound); }
    if saved.fullscreen ?? false { set_fullscreen(true); }
    for action in actions() {
        if action in (saved.keys ?? #{}) { bind(action, saved.keys[action]); }
    }
}

// Waits until the player leaves the menu. `look` takes any option of `ui`.
fn open() { open(#{}); }
fn open(look) {
    let row = 0;
    loop {
        let rows = [["Music", bar(music_volume())], ["Sound", bar(sound_volume())], "Fullscreen"];
        for action in actions() { rows.push([action, bindings(action).join(", ")]); }
        if !actions().is_empty() { rows.push("Reset keys"); }
        rows.push("Back");

        let sideways = ["left", "pad_left", "right", "pad_right"];
        let answer = ui::show("Options", rows, ui::MENU + look + #{ selected: row, can_cancel: true, keys: sideways });
        row = answer.choice;
        switch row {
            -1 => return,
            0 => keep("music", turned(music_volume(), answer.key)),
            1 => keep("sound", turned(sound_volume(), answer.key)),
            2 => keep("fullscreen", !fullscreen()),
            _ => {
                if answer.key != () { continue; }
                if row == rows.len() - 1 { return; }
                if row == rows.len() - 2 { reset_keys(); } else { rebind(actions()[row - 3], look); }
            }
        }
    }
}

fn keep(name, value) {
    let saved = load("options", #{});
    saved[name] = value;
    save("options", saved);
    if name == "music" { set_music_volume(value); }
    if name == "sound" { set_sound_volume(value); }
    if name == "fullscreen" { set_fullscreen(value); }
}

fn notches(volume) { round(volume * NOTCHES).to_int() }
fn bar(volume) { `< ${notches(volume)} >` }

// With no key it was clicked, and goes up and round, so that a finger can reach every volume.
fn turned(volume, key) {
    let notch = notches(volume);
    if key == () { notch = (notch + 1) % (NOTCHES + 1); } else if "left" in key { notch -= 1; } else { notch += 1; }
    clamp(notch.to_float() / NOTCHES, 0, 1)
}

fn reset_keys() {
    for action in actions() { bind(action, ()); }
    keep("keys", #{});
}

// Escape and a pad's Back cancel this, so meanwhile they must not end the game.
fn ask_key(action, look) {
    let muted = ["escape", "pad_back"].filter(|key| key !in actions());
    for key in muted { bind(key, []); }
    let answer = ui::show(`Press a key for ${action}` + "\nEsc cancels", [], ui::MENU + look + #{ any_key: true });
    for key in muted { bind(key, ()); }
    answer.key
}

fn device(key) {
    if key.starts_with("pad") { "pad" } else if key.starts_with("mouse") { "mouse" } else { "keyboard" }
}

// A new key replaces those of the action's that are on the same device.
fn rebind(action, look) {
    let key = ask_key(action, look);
    if key in ["escape", "mouse_left"] || key.ends_with("_back") { return; }
    let old = bindings(action).filter(|known| device(known) == device(key));
    // Unless the action is for one pad alone, it takes the button of any.
    if device(key) == "pad" && old.all(|known| known.starts_with("pad_")) { key = `pad${key.sub_string(4)}`; }

    // Another action that had the key takes the old ones. With none to take, the two share the key.
    let keys = load("options", #{}).keys ?? #{};
    for other in actions().filter(|other| other != action && key in bindings(other) && !old.is_empty()) {
        keys[other] = bindings(other).filter(|known| known != key && known !in old) + old.filter(|known| known != key);
    }
    keys[action] = [key] + bindings(action).filter(|known| known !in old);
    for name in actions().filter(|name| name in keys) { bind(name, keys[name]); }
    keep("keys", keys);
}
