//! Small files of the kinds that only other programs write. They are the frozen game's assets.

use crate::common::{Sandbox, checkout};
use crate::listening::{hear, strength};

pub fn with_samples(tables: &str, script: &str) -> Sandbox {
    let manifest = format!("scene.play.entities = [{{ behaviours = ['main'] }}]\n{tables}");
    let sandbox = Sandbox::new(&[("game.toml", &manifest), ("scripts/main.rhai", script)]);
    sandbox.copy_in(&checkout().join("tests/frozen/format-1/assets"), "assets");
    sandbox
}

/// Each tone lasts 0.4 seconds at 3/8 of full scale, so a gap or an overlap would put its turns out of phase.
#[test]
fn music_of_every_kind_and_rate_loops_without_a_seam() {
    for (file, hertz) in [("tone.wav", 400.0), ("tone.ogg", 500.0), ("tone.mp3", 600.0), ("tone.flac", 700.0)]
    {
        let sandbox = with_samples("", &format!(r#"fn init() {{ play_music("{file}", #{{ fade: 0 }}); }}"#));
        let found = strength(&hear(&sandbox, ".", 150), [0.1, 2.5], hertz);
        assert!((found - 0.375).abs() < 0.03, "{file}: {found}");
    }
}

/// The tune starts on an A. The SoundFont's one sample is a sine of 1,000 Hz that claims to be that A.
#[test]
fn midi_plays_on_the_chip_synth_or_on_the_games_soundfont() {
    for (tables, [heard, unheard]) in
        [("", [440.0, 1000.0]), ("music.'tune.mid'.soundfont = 'sine.sf2'", [1000.0, 440.0])]
    {
        let sound = hear(&with_samples(tables, r#"fn init() { play_music("tune.mid"); }"#), ".", 30);
        assert!(
            strength(&sound, [0.2, 0.45], heard) > 20.0 * strength(&sound, [0.2, 0.45], unheard) + 0.005,
            "{tables}"
        );
    }
}

/// Their L is 3/4 of an em tall and 1/2 wide, with strokes 1/4 thick, and advances by 3/4.
#[test]
fn outline_fonts_are_crisp_at_their_size_and_smooth_on_request() {
    for file in ["ell.ttf", "ell.otf"] {
        let sandbox = with_samples(
            "",
            &format!(
                r#"fn draw() {{
            draw_text("LL", 0, 0, "white", #{{ font: "{file}", size: 4 }});
            draw_text("L", 20, 0, "white", #{{ font: "{file}", size: 10, style: "smooth" }}); }}"#
            ),
        );
        sandbox.rhaster("run . --headless --steps 1 --screenshot s.png").succeeds();
        let picture = sandbox.picture("s.png");
        let row =
            |y| String::from_iter((0..6).map(|x| if picture.get_pixel(x, y)[0] == 255 { '#' } else { '.' }));
        assert_eq!([0, 1, 2, 3].map(row), ["#..#..", "#..#..", "##.##.", "......"]);
        assert!(picture.get_pixel(22, 3)[0].abs_diff(128) <= 2, "the stroke is 2.5 pixels thick");
    }
}

#[test]
fn any_file_that_is_cut_short_or_empty_is_named_with_the_cause() {
    let uses = [
        ("play_music(NAME)", "tone.wav tone.ogg tone.mp3 tone.flac tune.mid"),
        ("this.font = NAME", "ell.ttf ell.otf ell.bdf"),
        ("this.sprite = NAME", "swing.aseprite moving.gif still.jpg still.bmp sheet.png"),
        ("this.map = NAME", "cave.tmx far.tmj"),
    ];
    for (code, file) in uses.iter().flat_map(|(code, files)| files.split(' ').map(move |file| (code, file))) {
        let sandbox = with_samples("", &format!(r#"const NAME = "{file}"; fn init() {{ {code}; }}"#));
        let path = format!("assets/{file}");
        let whole = std::fs::read(sandbox.path(&path)).unwrap();
        for (length, cause) in [(whole.len() * 3 / 4, "cut short"), (0, "empty")] {
            sandbox.write(&path, &whole[..length]);
            sandbox.rhaster("run . --headless --steps 1").fails_with(&[&path, cause]);
        }
    }
}
