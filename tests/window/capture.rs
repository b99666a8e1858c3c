//! What a run in a window leaves behind: recordings, tests, screenshots and GIFs.

use std::fs;

use crate::desktop::{BLUE, Desktop, RED, Window};

const PAINTER: &str = r##"const STRIDE = 2;
let luck = 0;
fn init() { play_music("theme.ogg"); }
fn update(dt) {
    if pressed("right") { this.x += STRIDE; print("moved"); }
    if triggered("space") {
        this.luck = rand_int(1, 1000000);
        play_sound("shoot.wav", #{ pitch: rand(0.5, 2) });
        print("fired");
    }
    print("step");
}
fn draw() {
    fill_rect(this.x, this.y, 4, 4, "#ff0000");
    draw_text(`${this.luck} ${mouse_x()}`, 4, 4, "white");
}"##;

fn move_and_fire(desktop: &Desktop, game: &Window) {
    desktop.xdotool("mousemove 50 60 keydown Right");
    game.prints_more("moved", 5);
    desktop.xdotool("keyup Right key space");
    game.prints("fired");
    game.prints_more("step", 10);
}

fn replays_exactly(play: impl Fn(&Desktop, &Window)) {
    let Some(desktop) = Desktop::with_game(PAINTER) else { return };
    let outputs = |name| format!("--dump {name}.json --screenshot {name}.png --audio-out {name}.wav");
    let game = desktop.play(&format!("--record run.input {}", outputs("live")));
    play(&desktop, &game);
    desktop.close(game).succeeds();

    let replay = desktop.rhaster(&format!("run game --headless --input run.input {}", outputs("again")));
    assert_eq!(replay.succeeds().err, "");
    assert_eq!(desktop.json("live.json"), desktop.json("again.json"));
    assert!(desktop.picture("live.png") == desktop.picture("again.png"), "the pictures differ");
    let [live, again] = ["live.wav", "again.wav"].map(|name| {
        Vec::from_iter(hound::WavReader::open(desktop.path(name)).unwrap().samples::<i16>().flatten())
    });
    assert!(live.iter().any(|sample| sample.unsigned_abs() > 1000), "the run is silent");
    assert!(live == again, "the sounds differ");
}

#[test]
fn recorded_run_replays_headless_with_the_same_state_pixels_and_sound() {
    replays_exactly(move_and_fire);
}

#[test]
fn run_that_was_rewound_and_taken_over_replays_exactly() {
    replays_exactly(|desktop, game| {
        move_and_fire(desktop, game);
        desktop.pause();
        desktop.tap(&format!("{}Return", "F7 ".repeat(20)));
        game.prints_more("step", 5);
        desktop.tap("space");
        game.prints_more("step", 20);
    });
}

#[test]
fn f10_keeps_a_test_that_passes_fails_after_a_change_and_can_be_accepted() {
    let Some(desktop) = Desktop::with_game(PAINTER) else { return };
    let game = desktop.play("");
    move_and_fire(&desktop, &game);
    desktop.tap("F10");
    assert!(game.says("saved ").ends_with("tests/run-1.input"));
    let moves = game.printed("moved").len();
    desktop.close(game).succeeds();
    assert!(desktop.rhaster("test game").succeeds().out.contains("1 passed"));

    desktop.save_script(&PAINTER.replace("STRIDE = 2", "STRIDE = 3"));
    let failed = desktop.rhaster("test game").fails_with(&[]);
    let report = failed.out + &failed.err;
    let difference = format!(".x is {}.0, expected {}.0", 100 + 3 * moves, 100 + 2 * moves);
    assert!(report.contains(&difference), "{report}");
    let pictures = report.split([' ', ';', '\n']).filter(|word| word.ends_with(".png"));
    let pictures = Vec::from_iter(pictures.map(|name| desktop.picture(name)));
    assert!(pictures.len() == 2 && pictures[0] != pictures[1], "{report}");

    desktop.rhaster("test game --accept").succeeds();
    desktop.rhaster("test game").succeeds();
}

#[test]
fn f12_saves_the_games_own_pixels_without_the_overlay_or_overwriting() {
    let Some(desktop) = Desktop::with_game(PAINTER) else { return };
    desktop.write("trial-1.png", "taken");
    let game = desktop.play("");
    desktop.pause();
    desktop.tap("F12");
    let picture = desktop.picture(&game.says("saved "));
    assert_eq!(picture.dimensions(), (320, 180));
    assert_eq!([(103, 93), (104, 93), (0, 179)].map(|(x, y)| picture.get_pixel(x, y).0), [RED, BLUE, BLUE]);
    assert_eq!(desktop.text("trial-1.png"), "taken");
}

/// Pauses after at least `steps`, and presses F9. Gives the steps run and the hundredths of a second kept.
fn clip_after(steps: usize) -> Option<(usize, usize)> {
    let desktop = Desktop::with_game(&PAINTER.replace("mouse_x()", "step_number()"))?;
    desktop.write("run.input", format!("{steps} down a\n"));
    let game = desktop.play("--input run.input");
    desktop.shows(200, 180, RED);
    // Scrubbing gets there sooner than playing would.
    desktop.xdotool("keydown F8");
    game.prints_more("step", 30);
    desktop.xdotool("keyup F8 key F9");
    let name = game.says("saved ");
    desktop.tap("F10");
    game.says("run-1.input");

    let mut decoder = gif::Decoder::new(fs::File::open(desktop.path(&name)).unwrap()).unwrap();
    let delays = Vec::from_iter(std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)));
    assert!(delays.iter().all(|&delay| delay >= 2), "browsers slow down a shorter frame: {delays:?}");
    let done = desktop.json("game/tests/run-1.json")["step"].as_u64().unwrap();
    Some((done as usize, delays.into_iter().map(usize::from).sum()))
}

#[test]
fn f9_after_a_short_run_saves_a_gif_as_long_as_the_run() {
    let Some((steps, hundredths)) = clip_after(30) else { return };
    assert!(hundredths.abs_diff(steps.min(600) * 100 / 60) <= 2, "{steps} steps took {hundredths}");
}

#[test]
fn f9_after_a_long_run_saves_ten_seconds() {
    let Some((_, hundredths)) = clip_after(700) else { return };
    assert!(hundredths.abs_diff(1000) <= 2, "{hundredths}");
}
