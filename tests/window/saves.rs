//! Saves, as a player meets them.

use serde_json::json;

use crate::common::{files_under, wait_until};
use crate::desktop::{BLUE, Desktop};

const SCRIPT: &str = r#"fn update(dt) {
    if triggered("b") { save("best", 9000); print("saved"); }
    if triggered("v") { save("volume", 5); print("saved"); }
}"#;

fn saved(desktop: &Desktop) -> serde_json::Value {
    desktop.json(files_under(&desktop.path("saves"))[0].to_str().unwrap())["values"].clone()
}

#[test]
fn two_windows_keep_each_others_names() {
    let Some(desktop) = Desktop::with_game(SCRIPT) else { return };
    let windows = [(); 2].map(|()| desktop.play("--save-dir saves"));
    for (window, key) in windows.into_iter().zip(["b", "v"]) {
        desktop.xdotool(&format!("windowactivate --sync {} key {key}", window.id));
        window.prints("saved");
        desktop.close(window).succeeds();
    }
    assert_eq!(saved(&desktop), json!({ "best": 9000, "volume": 5 }));
}

#[test]
fn a_save_that_fails_is_shown_until_it_has_been_written() {
    let Some(desktop) = Desktop::with_game(SCRIPT) else { return };
    desktop.write("saves", "a file, in the folder's way");
    let window = desktop.play("--save-dir saves");
    let corner = || desktop.pixel(20, 348);
    desktop.shows(20, 348, BLUE);
    desktop.tap("b");
    window.says("tried again");
    wait_until("the message", || corner() != BLUE);
    std::fs::remove_file(desktop.path("saves")).unwrap();
    wait_until("the message to go", || corner() == BLUE);
    assert_eq!(saved(&desktop), json!({ "best": 9000 }));
}
