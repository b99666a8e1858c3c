//! Damages good files at random and gives them to every reader. Each must answer, and never panic.
//! `RHASTER_FUZZ=50000 cargo test --lib fuzz` goes on for longer.

use image::ImageFormat;

use crate::assets::FontChoice;
use crate::assets::tests as samples;
use crate::audio::tests as sounds;
use crate::fault::Result;
use crate::math::Rng;
use crate::platform::{BUNDLED, save_format, with_script_stack};
use crate::replay::Recording;
use crate::step::{self, tests::maps, tests::project};

#[rustfmt::skip]
const TOKENS: [&str; 24] = [
    "0", "-1", "1e308", "99999999999999999999", "2147483647", "65536", "nan", "\"", "\"\"", "[", "]", "{", "}", "(", ")", ",", ".",
    "\n", "é", "\0", "this", "||", "`${", "#",
];

fn damaged(rng: &mut Rng, good: &[u8]) -> Vec<u8> {
    let mut bytes = good.to_vec();
    for _ in 0..rng.int(1, 3) {
        // Headers hold most of what can go wrong.
        let reach = if rng.int(0, 2) == 0 { bytes.len().min(200) } else { bytes.len() };
        let at = rng.int(0, reach as i64) as usize;
        let end = (at + rng.int(0, 12) as usize).min(bytes.len());
        let word = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        match rng.int(0, 9) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            3 => bytes[at..end].iter_mut().take(4).for_each(|byte| *byte = *rng.pick(&[0, 0x7f, 0xff])),
            4 | 5 => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << rng.int(0, 6)),
            _ => drop(bytes.splice(at..word, rng.pick(&TOKENS).bytes())),
        }
    }
    bytes
}

fn fuzz(name: &str, good: &[u8], read: impl Fn(&[u8]) -> Result<()> + Send + std::panic::RefUnwindSafe) {
    let rounds = std::env::var("RHASTER_FUZZ").map_or(150, |count| count.parse().unwrap());
    let run = move || {
        read(good)?;
        let mut refused = 0;
        for seed in 0..rounds {
            let bytes = damaged(&mut Rng::new(seed), good);
            let outcome = std::panic::catch_unwind(|| read(&bytes).map_err(|fault| fault.to_string()));
            refused +=
                u64::from(outcome.unwrap_or_else(|_| panic!("{name} panics with seed {seed}")).is_err());
        }
        assert!(refused > 0, "no damage to {name} was noticed");
        Ok(())
    };
    with_script_stack(run).unwrap_or_else(|fault| panic!("{name} is not good to start with: {fault}"));
}

fn bundled(path: &str) -> &'static [u8] {
    BUNDLED.iter().find(|(known, _)| *known == path).unwrap().1
}

fn play(files: &[(&str, &[u8])]) -> Result<()> {
    let mut host = step::tests::started(&project(files), true)?;
    crate::check::check(&host.game);
    (0..3).try_for_each(|_| step::advance(&mut host, &[]))?;
    crate::testing::Snapshot::take(&mut host).map(drop)
}

#[test]
fn input_files_and_saves() {
    fuzz("an input file", include_bytes!("../../tests/frozen/format-1/tests/run.input"), |bytes| {
        Recording::parse("", bytes, &Default::default()).map(drop)
    });
    let save = br#"{"format": 1, "values": {"a": [1, 2.5, {"$vec2": [1, 2]}, {"$char": "x"}], "b": {"$$c": {"$float": "inf"}}}}"#;
    fuzz("a save", save, |bytes| {
        save_format::decode(bytes)
            .map(|saves| drop(save_format::encode(&saves)))
            .map_err(|_| crate::fault::Fault::new("unreadable"))
    });
}

#[test]
fn game_toml_with_typed_maps_sprites_and_sounds() {
    let manifest = br##"size = [32, 18]
        sprite.tiles = { rows = ["ab.a", "b..b"], palette = { a = "red", b = "#00ff0080" }, frame_size = [2, 2], animations.go = { frames = [0, 1], fps = 9 } }
        map.level = { sprite = "tiles", rows = ["p.", "xx"], legend = { x = { frame = 1, solid = true }, p.prototype = "p" } }
        sound.zap = { preset = "laser", seconds = 0.01, slide = -2 }
        instrument.own = { preset = "lead", width = 0.2, arpeggio = [0, 7], echo_beats = 1 }
        music.tune = { tracks = ["t90 @own [c8 \u0064 : e]2 $ f&g", '''@drums c1'''], loop_end = 1 }
        prototype.p = { sprite = "tiles", animation = "go", collider = { polygon = [[0, 0], [2, 0], [1, 1], [1, 2]] }, vy = 60, response = "bounce", hits = ["tiles"] }
        scene.play.entities = [{ map = "level", x = 1 }, { text = "hi", font_size = 12, angle = 10, scale_x = 2, collider = "pixels", hits = ["p"] }]"##;
    fuzz("game.toml", manifest, |bytes| play(&[("game.toml", bytes)]));
}

#[test]
fn scripts() {
    for name in ["scripts/platformer.rhai", "scripts/wrap_around.rhai", "scripts/blink.rhai"] {
        let manifest = b"size = [8, 8]\nscene.play.entities = [{ behaviours = ['main'] }]";
        fuzz(name, bundled(name), |bytes| play(&[("game.toml", manifest), ("scripts/main.rhai", bytes)]));
    }
}

#[test]
fn pictures_and_fonts() {
    let pixels = Vec::from_iter((0..64).map(|at| [at * 4, at, 9, 255]));
    let stills = [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Jpeg]
        .map(|format| samples::encoded(format, 8, &pixels));
    let aseprite = [samples::aseprite::sliced(), samples::aseprite::tilemap()];
    let animated = [samples::animated_gif(), samples::photos_and_apng::apng(0)];
    for (index, good) in stills.into_iter().chain(aseprite).chain(animated).enumerate() {
        fuzz(&format!("picture {index}"), &good, |bytes| {
            let assets = samples::assets(&[("a", bytes)]);
            let _ = assets.sheet("a#body");
            assets.sheet("a").map(drop)
        });
    }
    let page = samples::atlas::page(1);
    fuzz("an atlas", samples::atlas::as_hash().to_string().as_bytes(), move |bytes| {
        let assets = samples::assets(&[("a", bytes), ("page.png", &page)]);
        ["a", "a#run", "a#dot"].iter().try_for_each(|name| assets.sheet(name).map(drop))
    });
    fuzz("BDF", samples::BDF.as_bytes(), |bytes| {
        let choice = FontChoice {
            file: Some("a".to_owned().into()),
            size: Some(40),
            bold: true,
            italic: true,
            smooth: false,
        };
        samples::assets(&[("a", bytes)]).font(&choice).map(|font| _ = font.measure("L?", 9.0))
    });
}

#[test]
fn maps() {
    let layers = r#"<group offsetx="1" parallaxx="0.5"><layer name="a" width="8" height="1"><data encoding="csv">1,0,1,1,0,0,1,1</data></layer></group>
        <objectgroup><object gid="1" x="1" y="2" width="4" height="4" rotation="9"/></objectgroup>"#;
    for good in [
        samples::tmx(layers),
        samples::tmj(r#""chunks": [{ "x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 1] }]"#),
    ] {
        let manifest = b"size = [8, 8]\nscene.play.entities = [{ map = 'm' }]";
        let tile = samples::tile();
        fuzz("a map", good.as_bytes(), move |bytes| {
            play(&[("game.toml", manifest), ("assets/m", bytes), ("assets/tile.png", &tile)])
        });
    }
}

#[test]
fn maps_with_shapes_and_entities() {
    let body = "{ collider = { circle = 9 }, vx = 900, vy = 300, response = 'slide', hits = ['level'], behaviours = ['main'] }";
    let script =
        br#"fn update() { let m = find("level"); m.objects(); m.map_info(); m.path([1, 1], [40, 20]); }"#;
    for (good, solid) in
        [(maps::tiled_objects::sample(), "things"), (maps::ldtk::world().to_string(), "rock")]
    {
        let manifest = format!(
            "size = [64, 32]\nmap.m = {{ solid = '{solid}', tile_shapes = true }}\nscene.play.entities = [{{ map = 'm', tags = ['level'] }}, {body}]"
        );
        let sheet = maps::sheet();
        fuzz(solid, good.as_bytes(), move |bytes| {
            let others = [
                ("game.toml", manifest.as_bytes()),
                ("scripts/main.rhai", script),
                ("assets/sheet.png", &sheet),
            ];
            play(&[&others[..], &[("assets/m", bytes)]].concat())
        });
    }
}

#[test]
fn sounds_and_music() {
    let names =
        ["assets/blip.wav", "games/startrooper/assets/game_over.ogg", "games/dodger/assets/theme.mid"];
    let modules = sounds::MODULE_FORMATS.map(|format| (format!("{format:?}"), sounds::module(format)));
    let mp3 = ("MP3".into(), include_bytes!("../../tests/frozen/format-1/assets/tone.mp3").to_vec());
    for (name, good) in
        names.map(|name| (name.to_owned(), bundled(name).to_vec())).into_iter().chain(modules).chain([mp3])
    {
        fuzz(&name, &good, |bytes| {
            let track = samples::assets(&[("a", bytes)]).track("a")?;
            let mut mixer = crate::audio::Mixer::default();
            mixer.apply(
                crate::audio::MixerCommand::Music {
                    track,
                    once: false,
                    volume: 1.0,
                    fade: 0.0,
                    elapsed: 0.0,
                }
                .into(),
            );
            let mut frames = [[0.0; 2]; 3000];
            mixer.fill(&mut frames);
            assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
            Ok(())
        });
    }
}
