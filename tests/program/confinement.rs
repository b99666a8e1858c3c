//! A game reads only its own folder and the library, and writes only its own save.

use std::os::unix::fs::symlink;

use crate::common::{Sandbox, checkout, files_under};

/// A game whose `init` is `code`, beside a folder of things that it must not reach.
fn beside_secrets(code: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[
        ("game/game.toml", "scene.play.entities = [{ behaviours = ['main'] }]"),
        (
            "game/assets/map.tmx",
            r#"<map tilewidth="1" tileheight="1"><imagelayer><image source="../../secret/a.png"/></imagelayer></map>"#,
        ),
        ("secret/a.rhai", "fn leak() {}"),
    ]);
    sandbox.write("secret/a.png", std::fs::read(checkout().join("assets/coin.png")).unwrap());
    sandbox.write("game/scripts/main.rhai", code.replace("SECRET", sandbox.path("secret").to_str().unwrap()));
    symlink(sandbox.path("secret/a.png"), sandbox.path("game/assets/link.png")).unwrap();
    symlink(sandbox.path("secret/a.rhai"), sandbox.path("game/scripts/link.rhai")).unwrap();
    symlink(sandbox.path("secret"), sandbox.path("game/assets/folder")).unwrap();
    sandbox
}

#[test]
fn no_name_link_import_or_map_leads_out() {
    for (code, refusal) in [
        (r#"fn init() { this.sprite = "../../secret/a.png"; }"#, "outside the game's folder"),
        (r#"fn init() { this.sprite = "SECRET/a.png"; }"#, "outside the game's folder"),
        (r#"fn init() { this.sprite = "link.png"; }"#, "outside the game's folder"),
        (r#"fn init() { this.sprite = "folder/a.png"; }"#, "no asset named"),
        (r#"fn init() { play_music("link.png"); }"#, "outside the game's folder"),
        (r#"fn init() { this.map = "map.tmx"; }"#, "outside the game's folder"),
        (r#"import "../../secret/a" as a;"#, "outside the game's folder"),
        (r#"import "SECRET/a" as a;"#, "outside the game's folder"),
        (r#"import "link" as a;"#, "outside the game's folder"),
        (r#"fn init() { import "SECRET/a" as a; }"#, "top level"),
    ] {
        beside_secrets(code).rhaster("run game --headless --steps 1").fails_with(&[refusal]);
    }
}

#[test]
fn an_export_does_not_carry_off_what_a_link_points_to() {
    beside_secrets("").rhaster("export game -o out").fails_with(&["outside the game's folder"]);
}

#[test]
fn a_pipe_in_place_of_a_file_is_refused_and_not_waited_for() {
    let sandbox = beside_secrets(r#"fn init() { this.sprite = "pipe.png"; }"#);
    sandbox
        .shell("mkfifo game/assets/pipe.png; rhaster run game --headless")
        .fails_with(&["not an ordinary file"]);
}

#[test]
fn a_title_cannot_steer_the_save_elsewhere() {
    let manifest = "title = \"../../\\u001b[2J/x\"\nscene.play.entities = [{ behaviours = ['main'] }]";
    let sandbox = Sandbox::new(&[
        ("game/game.toml", manifest),
        ("game/scripts/main.rhai", r#"fn init() { save("../k", 1); }"#),
    ]);
    sandbox.rhaster("run game --headless --steps 1 --save-dir a/b/saves").succeeds();
    let files = files_under(&sandbox.path(""));
    assert!(files.len() == 3 && files[0].parent() == Some(&sandbox.path("a/b/saves")), "{files:?}");
    assert!(files[0].file_name().unwrap().to_str().unwrap().starts_with("2j-x-"));
}
