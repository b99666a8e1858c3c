//! Public sample files, against the programs that define their right answers. They are not in the
//! repository: `RHASTER_CORPUS` names a folder with `png`, `wav`, `tiled`, `sticker-knight`, `isaacs-descent`, `ldtk`,
//! `aseprite`, `midi`, `tracker` and `fonts` in it.

use std::path::Path;

use image::imageops::overlay;
use image::{RgbImage, RgbaImage};
use serde_json::Value as Json;

use crate::common::{Sandbox, files_under, has};
use crate::listening::{RATE, hear, hertz_of, strength};

const BACKGROUND: [u8; 3] = [40, 90, 200];

/// Gives `test` each file of one kind, in a game that has the whole folder as its assets.
fn each(folder: &str, ending: &str, tools: &[&str], test: impl Fn(&Sandbox, &str)) {
    let corpus =
        std::env::var_os("RHASTER_CORPUS").expect("RHASTER_CORPUS must name the folder of sample files");
    assert!(has(tools), "these need {tools:?}");
    let sandbox = Sandbox::new(&[]);
    sandbox.copy_in(&Path::new(&corpus).join(folder), "assets");
    let files = files_under(&sandbox.path("assets"));
    let names = Vec::from_iter(
        files.iter().filter_map(|file| file.file_name()?.to_str().filter(|name| name.ends_with(ending))),
    );
    assert!(!names.is_empty());
    let fails =
        |name| std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(&sandbox, name))).is_err();
    let failed = Vec::from_iter(names.into_iter().filter(|name| fails(name)));
    assert!(failed.is_empty(), "these failed: {failed:?}");
}

fn drawn(sandbox: &Sandbox, (width, height): (u32, u32), entity: &str) -> RgbImage {
    sandbox.write(
        "game.toml",
        format!(
            "size = [{width}, {height}]\n[scene.play]\nbackground = '#285ac8'\nentities = [{{ {entity} }}]"
        ),
    );
    sandbox.rhaster("run . --headless --steps 0 --screenshot drawn.png").succeeds();
    sandbox.picture("drawn.png")
}

/// `reference` is laid over the background. Rounding may differ a little.
fn looks_like(sandbox: &Sandbox, reference: &str, entity: &str) {
    let wrong = wrong_pixels(sandbox, reference, entity);
    assert!(wrong.is_empty(), "{entity} is wrong at {} pixels, from {:?}", wrong.len(), wrong[0]);
}

fn wrong_pixels(sandbox: &Sandbox, reference: &str, entity: &str) -> Vec<(u32, u32)> {
    let mut wrong = Vec::new();
    let reference: RgbaImage = image::open(sandbox.path(reference)).unwrap().into_rgba8();
    let found = drawn(sandbox, reference.dimensions(), entity);
    for ((x, y, wanted), found) in reference.enumerate_pixels().zip(found.pixels()) {
        let alpha = f64::from(wanted[3]) / 255.0;
        let error = |c: usize| {
            f64::from(wanted[c]) * alpha + f64::from(BACKGROUND[c]) * (1.0 - alpha) - f64::from(found[c])
        };
        wrong.extend((0..3).any(|c| error(c).abs() > 3.0).then_some((x, y)));
    }
    wrong
}

#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn pngs_look_as_imagemagick_shows_them() {
    each("png", ".png", &["convert"], |sandbox, name| {
        sandbox
            .shell(&format!("convert assets/{name} -set colorspace sRGB -strip PNG32:wanted.png"))
            .succeeds();
        looks_like(sandbox, "wanted.png", &format!("sprite = '{name}', pivot = [0, 0]"));
    });
}

#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn aseprite_frames_look_as_aseprite_exported_them() {
    each("aseprite", ".aseprite", &[], |sandbox, name| {
        drawn(sandbox, (8, 8), &format!("sprite = '{name}'"));
        let stem = name.trim_end_matches(".aseprite");
        let numbered = (0..4).map(|frame| (frame, format!("assets/{stem}_0{}.png", frame + 1)));
        // Beside numbered frames, the picture with no number is a strip of them all.
        let whole = (!sandbox.path(&format!("assets/{stem}_01.png")).exists())
            .then(|| (0, format!("assets/{stem}.png")));
        for (frame, file) in numbered.chain(whole).filter(|(_, file)| sandbox.path(file).exists()) {
            looks_like(sandbox, &file, &format!("sprite = '{name}', pivot = [0, 0], frame = {frame}"));
        }
    });
}

#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn maps_look_as_tiled_draws_them() {
    each("tiled", ".tmx", &["tmxrasterizer"], |sandbox, name| {
        // The rasteriser has no camera for parallax, reads no templates, and draws the editor's outlines of shapes.
        let map = sandbox.text(&format!("assets/{name}")).replace(" parallax", " unused");
        let plain = map.replace(r#"template="tiled_object_template.tx""#, r#"gid="45""#);
        let shown = |line: &str| {
            if line.contains("gid=") {
                line.into()
            } else {
                line.replace("<object ", r#"<object visible="0" "#)
            }
        };
        sandbox.write(&format!("assets/{name}"), &map);
        sandbox.write("assets/plain", String::from_iter(plain.split_inclusive('\n').map(shown)));
        sandbox
            .shell("QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing assets/plain wanted.png")
            .succeeds();
        // Its picture starts at the first block of 16 cells that has a tile.
        let x = if name.contains("infinite") { 16 * 32 } else { 0 };
        looks_like(sandbox, "wanted.png", &format!("map = '{name}', x = {x}"));
    });
}

#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn levels_of_turned_and_stretched_objects_with_no_prototypes_look_as_tiled_draws_them() {
    each("sticker-knight/map", ".tmx", &["tmxrasterizer"], |sandbox, name| {
        let map =
            sandbox.text(&format!("assets/{name}")).replace(" parallaxx", " x_").replace(" parallaxy", " y_");
        let plain = [("hero", 22, [128, 160]), ("block", 44, [96, 96]), ("diamond", 17, [64, 64])]
            .iter()
            .fold(map.clone(), |map, (template, gid, [width, height])| {
                let written_out = format!(r#"gid="{gid}" width="{width}" height="{height}""#);
                map.replace(&format!(r#"template="templates/{template}.tx""#), &written_out)
            });
        sandbox.write(&format!("assets/{name}"), &map);
        sandbox.write("assets/plain", plain);
        sandbox
            .shell("QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing assets/plain wanted.png")
            .succeeds();
        // Of millions. Where the middle of a pixel is on the very edge of a stretched one, rounding decides.
        let wrong = wrong_pixels(sandbox, "wanted.png", &format!("map = '{name}'")).len();
        assert!(wrong < 1000, "{name}: {wrong}");
    });
}

#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn a_jam_games_old_json_map_has_its_look_its_properties_and_its_slopes() {
    each("isaacs-descent", ".tmx.json", &[], |sandbox, name| {
        let map = format!("map = 'data/maps/{name}'");
        looks_like(sandbox, "assets/slopetest.reference.png", &map);
        let manifest = format!(
            "scene.play.entities = [{{ {map}, tags = ['level'] }}]\nmap.'data/maps/{name}'.tile_shapes = true"
        );
        sandbox.write("game.toml", manifest);
        sandbox.write(
            "tests/it.rhai",
            r#"fn test_it() {
                let level = find("level");
                assert_eq(level.tile_info(47).actor, "stone door shutter");
                level.set_tile("foreground", 0, 0, 90);
                for x in [4, 16, 30] { assert_near(raycast(x, -9, 0, 41).y, x, 0.001); }
            }"#,
        );
        sandbox.rhaster("test .").succeeds();
    });
}

/// Paints a level from its own lists of tiles and values.
fn paint_level(sandbox: &Sandbox, project: &Json, level: &Json) -> RgbaImage {
    let number = |json: &Json| json.as_i64().unwrap();
    let items = |json: &Json| json.as_array().unwrap().clone();
    let mut picture = RgbaImage::new(number(&level["pxWid"]) as u32, number(&level["pxHei"]) as u32);
    for layer in items(&level["layerInstances"]).iter().rev().filter(|layer| layer["visible"] == true) {
        let side = number(&layer["__gridSize"]);
        let mut lay = |mut tile: RgbaImage, [x, y]: [i64; 2], opacity: f64| {
            let opacity = opacity * layer["__opacity"].as_f64().unwrap();
            tile.pixels_mut().for_each(|pixel| pixel[3] = (f64::from(pixel[3]) * opacity).round() as u8);
            overlay(
                &mut picture,
                &tile,
                x + number(&layer["__pxTotalOffsetX"]),
                y + number(&layer["__pxTotalOffsetY"]),
            );
        };
        let Some(path) = layer["__tilesetRelPath"].as_str() else {
            let definition = items(&project["defs"]["layers"])
                .into_iter()
                .find(|known| known["uid"] == layer["layerDefUid"]);
            let values = items(&definition.unwrap()["intGridValues"]);
            for (value, at) in items(&layer["intGridCsv"]).iter().zip(0..) {
                let Some(value) = values.iter().find(|known| known["value"] == *value) else { continue };
                let color =
                    u32::from_str_radix(&value["color"].as_str().unwrap()[1..], 16).unwrap() << 8 | 255;
                let cell = [at % number(&layer["__cWid"]), at / number(&layer["__cWid"])];
                lay(
                    RgbaImage::from_pixel(side as u32, side as u32, color.to_be_bytes().into()),
                    cell.map(|at| at * side),
                    1.0,
                );
            }
            continue;
        };
        let sheet = image::open(sandbox.path(&format!("assets/{path}"))).unwrap();
        for placed in [items(&layer["gridTiles"]), items(&layer["autoLayerTiles"])].concat() {
            let [x, y] = [0, 1].map(|axis| number(&placed["src"][axis]) as u32);
            let tile = sheet.crop_imm(x, y, side as u32, side as u32);
            let tile = if number(&placed["f"]) & 1 == 1 { tile.fliph() } else { tile };
            let tile = if number(&placed["f"]) & 2 == 2 { tile.flipv() } else { tile };
            lay(
                tile.into_rgba8(),
                [0, 1].map(|axis| number(&placed["px"][axis])),
                placed["a"].as_f64().unwrap(),
            );
        }
    }
    picture
}

#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn ldtk_levels_look_as_their_own_lists_of_tiles_say() {
    each("ldtk", ".ldtk", &[], |sandbox, name| {
        let project = sandbox.json(&format!("assets/{name}"));
        // The one background picture is not among the samples.
        for level in project["levels"].as_array().unwrap().iter().filter(|level| level["bgRelPath"].is_null())
        {
            let own_file =
                level["externalRelPath"].as_str().map(|path| sandbox.json(&format!("assets/{path}")));
            paint_level(sandbox, &project, own_file.as_ref().unwrap_or(level))
                .save(sandbox.path("wanted.png"))
                .unwrap();
            looks_like(
                sandbox,
                "wanted.png",
                &format!("map = '{name}#{}'", level["identifier"].as_str().unwrap()),
            );
        }
    });
}

fn played(sandbox: &Sandbox, name: &str, steps: usize) -> Vec<f64> {
    sandbox.write("a.rhai", format!(r#"fn init() {{ play_music("{name}", #{{ once: true, fade: 0 }}); }}"#));
    hear(sandbox, "a.rhai", steps)
}

/// Most are a few samples long, so each is compared with ffmpeg's decoding of it, played the same way.
#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn wavs_sound_as_ffmpeg_decodes_them() {
    each("wav", ".wav", &["ffmpeg"], |sandbox, name| {
        sandbox.shell(&format!("ffmpeg -y -i assets/{name} -c:a pcm_f32le wanted.wav")).succeeds();
        let found = played(sandbox, name, 30);
        let wanted = played(sandbox, "wanted.wav", 30);
        // Two keep their samples in the wrong end of four bytes. ffmpeg makes silence of them, and we a whisper.
        let tolerance = if name.contains("4byte") { 0.01 } else { 1e-4 };
        assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < tolerance), "{name}");
    });
}

#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn midi_files_sound_as_their_own_texts_say() {
    each("midi", ".mid", &[], |sandbox, name| {
        if name.contains("empty") {
            return assert!(played(sandbox, name, 60).iter().all(|&sample| sample == 0.0));
        }
        let sound = played(sandbox, name, if name.contains("percussion") { 140 * 60 } else { 6 * 60 });
        let peak = |part: &[f64]| part.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let beats = Vec::from_iter(sound.chunks(RATE / 2).map(peak));
        if name.contains("percussion") {
            return assert!(sound.chunks(RATE * 9 / 4).take(61).all(|drum| peak(drum) > 0.02));
        } else if name.contains("velocity") {
            return assert!(beats[..9].is_sorted() && beats[8] > 10.0 * beats[0], "{beats:?}");
        }
        let first = beats.iter().position(|&peak| peak > 0.02).unwrap();
        let scale = [60, 62, 64, 65, 67, 69, 71, 72].into_iter().zip((first..).map(|beat| beat as f64 / 2.0));
        let nursery_rhyme = [(64, 0.0), (62, 0.5), (60, 0.667), (62, 1.0), (64, 1.333)];
        for (note, start) in
            if name.contains("karaoke") { nursery_rhyme.into() } else { Vec::from_iter(scale) }
        {
            let level = |note| strength(&sound, [start + 0.03, start + 0.16], hertz_of(note));
            assert!(level(note) > 0.01 && level(note) > 2.0 * level(note - 1), "{name}: note {note}");
        }
    });
}

/// Two players never agree to the sample, so this compares which pitches sound when. ffmpeg rounds each tick
/// down to whole samples, and so gains up to a thousandth.
#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn modules_have_the_length_loudness_and_notes_that_ffmpeg_gives_them() {
    each("tracker", ".xm", &["ffmpeg"], |sandbox, name| {
        sandbox.shell(&format!("ffmpeg -y -i assets/{name} -ar 48000 wanted.wav")).succeeds();
        let seconds =
            f64::from(hound::WavReader::open(sandbox.path("wanted.wav")).unwrap().duration()) / RATE as f64;
        let script = format!(
            r#"fn init() {{ play_music("{name}", #{{ once: true }}); }}
            fn update(dt) {{ if !music_playing() {{ print(time()); quit(); }} }}"#
        );
        sandbox.write("a.rhai", script);
        let length: f64 =
            sandbox.rhaster("run a.rhai --headless --steps 99999").succeeds().out.trim().parse().unwrap();
        assert!((length / seconds - 1.0).abs() < 0.001, "{length} s against {seconds}");

        let [found, wanted] = [name, "wanted.wav"].map(|name| played(sandbox, name, 30 * 60));
        let power = |sound: &[f64]| sound.iter().map(|sample| sample * sample).sum::<f64>();
        assert!((0.5..2.0).contains(&(power(&found) / power(&wanted))));
        let pitches = |sound: &[f64], at: f64| {
            Vec::from_iter((48..96).map(|key| strength(sound, [at, at + 0.1], hertz_of(key))))
        };
        let likeness = |lag: f64| {
            let at_each = (0..140).map(|index| {
                let at = f64::from(index) / 5.0;
                let [ours, theirs] = [pitches(&found, at), pitches(&wanted, at + lag)];
                ours.iter().zip(&theirs).map(|(a, b)| a * b).sum::<f64>()
                    / (power(&ours) * power(&theirs)).sqrt()
            });
            at_each.sum::<f64>() / 140.0
        };
        assert!(
            likeness(0.0) > 0.9 && likeness(0.7) < 0.7,
            "{} in step, and {} out",
            likeness(0.0),
            likeness(0.7)
        );
    });
}

#[test]
#[ignore = "needs RHASTER_CORPUS"]
fn bdf_glyphs_are_the_bitmaps_in_the_file() {
    each("fonts", ".bdf", &[], |sandbox, name| {
        let font = sandbox.text(&format!("assets/{name}"));
        let glyphs = font.split("\nENCODING ").skip(1).filter_map(|glyph| {
            let c = char::from_u32(glyph.lines().next()?.parse().ok()?).filter(|c| !c.is_control())?;
            let rows =
                glyph.split_once("BITMAP\n")?.1.lines().map_while(|row| u8::from_str_radix(row, 16).ok());
            Some((c, Vec::from_iter(rows)))
        });
        let (text, bitmaps): (String, Vec<Vec<u8>>) = glyphs.unzip();
        let width: usize = font.split_once("\nDWIDTH ").unwrap().1[..1].parse().unwrap();
        let size = ((width * bitmaps.len()) as u32, bitmaps[0].len() as u32);
        let picture =
            drawn(sandbox, size, &format!("font = '{name}', text = {}", serde_json::Value::from(text)));
        for (x, y, pixel) in picture.enumerate_pixels().map(|(x, y, pixel)| (x as usize, y as usize, pixel)) {
            assert_eq!(
                pixel.0 == [255; 3],
                bitmaps[x / width][y] << (x % width) >= 0x80,
                "{name} at ({x}, {y})"
            );
        }
    });
}
