//! Saving files while the game runs.

use std::fs;

use crate::desktop::{BLUE, Desktop, GREEN, MANIFEST, RED, Window};

const SCRIPT: &str = "game/scripts/main.rhai";

/// Prints `word` and a count in each step.
pub fn counter(word: &str) -> String {
    format!(
        r#"const WORD = "{word}";
let count = 0;
fn update(dt) {{
    this.count += 1;
    print(`${{WORD}} ${{this.count}}`);
}}
"#
    )
}

/// Whatever the word before them, the numbers that were printed go 1, 2, 3 and so on.
#[track_caller]
pub fn assert_unbroken_count(game: &Window) {
    let counts = Vec::from_iter(game.lines().iter().map(|line| line.rsplit(' ').next().unwrap().to_owned()));
    assert_eq!(counts, Vec::from_iter((1..=counts.len()).map(|count| count.to_string())));
}

fn reloads_with_state_kept(save: impl Fn(&Desktop, &str)) {
    let Some(desktop) = Desktop::with_game(&counter("one")) else { return };
    let game = desktop.play("");
    game.prints("one");
    // The second save finds a watcher that the first has left deaf. The words are of one length.
    for word in ["two", "six"] {
        save(&desktop, &counter(word));
        game.prints(word);
    }
    game.says("reloaded main.rhai");
    assert_unbroken_count(&game);
    assert!(!game.err().contains("error"), "{}", game.err());
}

#[test]
fn save_in_place_reloads_with_state_kept() {
    reloads_with_state_kept(Desktop::save_script);
}

#[test]
fn save_by_rename_reloads_with_state_kept() {
    reloads_with_state_kept(|desktop, script| {
        desktop.write("game/scripts/main.rhai.new", script);
        fs::rename(desktop.path("game/scripts/main.rhai.new"), desktop.path(SCRIPT)).unwrap();
    });
}

#[test]
fn save_by_delete_and_rewrite_reloads_with_state_kept() {
    reloads_with_state_kept(|desktop, script| {
        fs::remove_file(desktop.path(SCRIPT)).unwrap();
        desktop.save_script(script);
    });
}

#[test]
fn imported_file_reloads() {
    let script = r#"import "words" as words;
let count = 0;
fn update(dt) { this.count += 1; print(`${words::word()} ${this.count}`); }"#;
    let Some(desktop) = Desktop::with_game(script) else { return };
    desktop.write("game/scripts/words.rhai", r#"fn word() { "one" }"#);
    let game = desktop.play("");
    game.prints("one");
    desktop.write("game/scripts/words.rhai", r#"fn word() { "two" }"#);
    game.prints("two");
    game.says("reloaded words.rhai");
    assert_unbroken_count(&game);
}

#[test]
fn game_toml_reloads_its_background_and_bindings() {
    let script = counter("one").replace("print(`${WORD}", r#"print(`${pressed("fire")}"#);
    let Some(desktop) = Desktop::with_game(&script) else { return };
    desktop.write("game/game.toml", format!("{MANIFEST}[input]\nfire = [\"a\"]"));
    let game = desktop.play("");
    desktop.shows(320, 180, BLUE);
    desktop
        .write("game/game.toml", format!("{MANIFEST}[input]\nfire = [\"b\"]").replace("#0000ff", "#00ff00"));
    desktop.shows(320, 180, GREEN);
    desktop.tap("b");
    game.prints("true");
    assert_unbroken_count(&game);
}

#[test]
fn sprite_reloads_and_a_half_written_one_leaves_the_old_on_screen() {
    let Some(desktop) = Desktop::with_game(&counter("one")) else { return };
    let png = |side, color| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let picture = image::RgbImage::from_pixel(side, side, image::Rgb(color));
        picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    desktop.write("game/game.toml", MANIFEST.replace("x = 100", r#"sprite = "block.png", x = 100"#));
    desktop.write("game/assets/block.png", png(8, RED));
    let game = desktop.play("");
    desktop.shows(200, 180, RED);

    let larger = png(16, GREEN);
    desktop.write("game/assets/block.png", &larger[..larger.len() / 2]);
    game.says("block.png");
    game.prints_more("one", 5);
    assert_eq!(desktop.pixel(200, 180), RED);

    desktop.write("game/assets/block.png", &larger);
    desktop.shows(2 * (100 + 7), 2 * (90 + 7), GREEN);
    desktop.shows(2, 2, BLUE);
    assert_unbroken_count(&game);
}

#[test]
fn file_that_is_briefly_missing_empty_or_half_written_does_no_harm() {
    let Some(desktop) = Desktop::with_game(&counter("one")) else { return };
    let game = desktop.play("");
    game.prints("one");
    let next = counter("two");

    // Each state lasts for several of the watcher's polls.
    fs::remove_file(desktop.path(SCRIPT)).unwrap();
    game.prints_more("one", 12);
    for written in [0, next.len() - 10] {
        desktop.save_script(&next[..written]);
        game.prints_more("one", 12);
    }
    desktop.save_script(&next);
    game.prints("two");
    desktop.shows(2, 2, BLUE);
    assert_unbroken_count(&game);
}

#[test]
fn bad_save_shows_a_banner_while_the_old_code_runs_on() {
    let Some(desktop) = Desktop::with_game(&counter("one")) else { return };
    let game = desktop.play("");
    game.prints("one");
    desktop.save_script(&counter("two").replace("+= 1", "+= *"));
    game.says("main.rhai:4:");
    desktop.shows_banner();
    game.prints_more("one", 10);

    desktop.save_script(&counter("six"));
    game.prints("six");
    desktop.shows(2, 2, BLUE);
    assert_unbroken_count(&game);
    desktop.close(game).succeeds();
}

#[test]
fn undoing_a_bad_save_clears_the_banner() {
    let Some(desktop) = Desktop::with_game(&counter("one")) else { return };
    let game = desktop.play("");
    game.prints("one");
    desktop.save_script(&(counter("one") + "fn oops( {\n"));
    desktop.shows_banner();
    desktop.save_script(&counter("one"));
    desktop.shows(2, 2, BLUE);
}

/// It takes 64 MiB in memory.
fn big_png(color: [u8; 3]) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(4096, 4096, image::Rgb(color))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    png.into_inner()
}

#[test]
fn old_pictures_count_as_history_so_every_new_one_shows() {
    let Some(desktop) = Desktop::with_game(r#"fn draw() { draw_sprite("big.png", 0, 0); }"#) else { return };
    // Together they are well past the limit.
    let [red, blue] = [RED, BLUE].map(|color| (big_png(color), color));
    desktop.write("game/assets/big.png", &red.0);
    let game = desktop.play("");
    for (png, color) in [&blue, &red].repeat(8) {
        desktop.write("game/assets/big.png", png);
        desktop.shows(320, 100, *color);
    }
    assert!(!game.err().contains("error"), "{}", game.err());
}

#[test]
fn pictures_that_fill_most_of_the_memory_can_all_be_replaced_at_once() {
    // The old and the new together are over the game's limit.
    const COUNT: usize = 7;
    let script = format!("fn draw() {{ for n in 0..{COUNT} {{ draw_sprite(`${{n}}.png`, 0, 0); }} }}");
    let Some(desktop) = Desktop::with_game(&script) else { return };
    let paint_all = |color| {
        let png = big_png(color);
        (0..COUNT).for_each(|n| desktop.write(&format!("game/assets/{n}.png"), &png));
    };
    paint_all(RED);
    let game = desktop.play("");
    desktop.shows(320, 180, RED);
    paint_all(GREEN);
    desktop.shows(320, 180, GREEN);
    assert!(!game.err().contains("error"), "{}", game.err());
}
