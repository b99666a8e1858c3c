use image::ImageFormat;
use serde_json::{Value as Json, json};

use super::{assets, encoded};
use crate::assets::{AssetKind, Assets};
use crate::math::vec2;
use crate::step::tests::{project, reload, started};

/// `abc` over `def`, upright, and then turned a quarter clockwise; then one `g`.
pub fn page(first_letter: u8) -> Vec<u8> {
    let letters = b"abcda...defeb......fc..g";
    let pixel = |letter: u8| if letter == b'.' { [0; 4] } else { [0, 0, letter - b'a' + first_letter, 255] };
    encoded(ImageFormat::Png, 8, &letters.map(pixel))
}

fn frames() -> [(&'static str, Json); 3] {
    let trimmed = json!({ "x": 1, "y": 0, "w": 3, "h": 2 });
    let frame = |x, rotated| {
        json!({ "frame": { "x": x, "y": 0, "w": 3, "h": 2 }, "rotated": rotated, "trimmed": true,
            "spriteSourceSize": trimmed, "sourceSize": { "w": 4, "h": 3 } })
    };
    let dot = json!({ "frame": { "x": 7, "y": 2, "w": 1, "h": 1 }, "pivot": { "x": 0, "y": 1 } });
    [("run/10.png", frame(0, false)), ("run/9.png", frame(3, true)), ("dot.png", dot)]
}

pub fn as_hash() -> Json {
    json!({ "frames": Json::from_iter(frames()), "meta": { "image": "page.png", "size": { "w": 8, "h": 3 }, "scale": "1" } })
}

fn with(atlas: &Json) -> Assets {
    assets(&[("art/a.json", serde_json::to_vec_pretty(atlas).unwrap()), ("art/page.png", page(b'a'))])
}

fn shown(assets: &Assets, name: &str, frame: u32) -> String {
    let sheet = assets.sheet(name).unwrap();
    let image = sheet.image(frame);
    let letter = |&pixel: &u32| if pixel == 0 { '.' } else { char::from(pixel as u8) };
    Vec::from_iter((0..image.height()).map(|y| String::from_iter(image.row(y).iter().map(letter)))).join(" ")
}

#[test]
fn trimmed_and_turned_frames_come_back_whole_in_every_layout() {
    let listed = Json::from_iter(frames().map(|(name, mut frame)| {
        frame["filename"] = name.into();
        frame
    }));
    let layouts = [
        as_hash(),
        json!({ "frames": listed, "meta": { "image": "C:\\Users\\me\\page.png" } }),
        json!({ "textures": [{ "image": "page.png", "frames": listed }] }),
    ];
    for assets in layouts.iter().map(with) {
        for name in ["art/a.json#run/10.png", "art/a.json#run/9"] {
            assert_eq!(shown(&assets, name, 0), ".abc .def ....");
        }
        assert_eq!(assets.sheet("art/a.json#dot").unwrap().pivot, vec2(0.0, 1.0));
        // The dot's pivot, at its bottom left, is on the pixel of the others' middle.
        assert_eq!(shown(&assets, "art/a.json", 2), "..g. .... ....");
        let whole = assets.sheet("art/a.json").unwrap();
        let run = &whole.animations[whole.find_animation("run").unwrap()];
        assert_eq!([0.05, 0.15, 0.25].map(|seconds| run.at(seconds).0), [1, 0, 1]);
        let alone = assets.sheet("art/a.json#run").unwrap();
        assert_eq!((alone.frame_count(), &*alone.animations[0].name), (2, "default"));
        assert_eq!(assets.findings(AssetKind::Sprite, "art/a.json"), []);
    }
}

#[test]
fn aseprites_tags_durations_and_slices_are_kept() {
    let mut atlas = as_hash();
    for ((name, _), duration) in frames().into_iter().zip([50, 200, 100]) {
        atlas["frames"][name]["duration"] = duration.into();
    }
    atlas["meta"]["frameTags"] =
        json!([{ "name": "back", "from": 0, "to": 2, "direction": "reverse", "repeat": "1" }]);
    let key =
        json!({ "frame": 0, "bounds": { "x": 2, "y": 0, "w": 2, "h": 2 }, "pivot": { "x": 1, "y": 2 } });
    atlas["meta"]["slices"] = json!([{ "name": "head", "keys": [key] }]);
    let assets = with(&atlas);
    let back = &assets.sheet("art/a.json").unwrap().animations[0];
    assert_eq!([0.05, 0.15, 0.29, 0.31, 9.0].map(|seconds| back.at(seconds).0), [2, 1, 1, 0, 0]);
    assert_eq!(shown(&assets, "art/a.json#head", 1), "bc ef");
    assert_eq!(assets.sheet("art/a.json#head").unwrap().pivot, vec2(1.0, 2.0));
}

#[test]
fn an_export_whose_keys_were_sorted_and_numbers_given_points_plays_in_its_order() {
    let frame = |x: f64| json!({ "frame": { "x": x, "y": 0.0, "w": 1.0, "h": 1.0 }, "duration": 100.0 });
    let frames = json!({ "hero 10.ase": frame(2.0), "hero 8.ase": frame(0.0), "hero 9.ase": frame(1.0) });
    let assets = with(&json!({ "frames": frames, "meta": { "image": "page.png" } }));
    let plays = &assets.sheet("art/a.json").unwrap().animations[0];
    assert_eq!(&*plays.name, "default");
    assert_eq!(
        [0.05, 0.15, 0.25].map(|seconds| shown(&assets, "art/a.json", plays.at(seconds).0)),
        ["a", "b", "c"]
    );
}

#[test]
fn inner_padding_is_no_part_of_a_frame() {
    let frame = json!({ "frame": { "x": 0, "y": 0, "w": 4, "h": 3 },
        "spriteSourceSize": { "x": 1, "y": 0, "w": 2, "h": 1 }, "sourceSize": { "w": 3, "h": 2 } });
    assert_eq!(
        shown(&with(&json!({ "frames": [frame], "meta": { "image": "page.png" } })), "art/a.json", 0),
        ".ef ..."
    );
}

#[test]
fn a_field_that_is_not_used_is_named_unless_it_cannot_matter() {
    let key = json!({ "frame": 0, "bounds": { "x": 0, "y": 0, "w": 1, "h": 1 } });
    let phaser = |field: &str, value: Json| json!({ "textures": [{ "image": "page.png", "frames": as_hash()["frames"], field: value }] });
    let meta = |field: &str, value: Json| {
        let mut atlas = as_hash();
        atlas["meta"][field] = value;
        atlas
    };
    for (atlas, expected) in [
        (meta("scale", json!("1.0")), None),
        (phaser("scale", json!(1)), None),
        (meta("scale", json!("0.5")), Some("`scale` of 0.5")),
        (phaser("scale", json!(2)), Some("`scale` of 2")),
        (meta("normalMap", json!("page_n.png")), Some("`normalMap`")),
        (phaser("normalMap", json!("page_n.png")), Some("`normalMap`")),
        (meta("layers", json!([{ "name": "L", "opacity": 255, "color": "#ff0000ff" }, "other"])), None),
        (meta("layers", json!([{ "name": "L", "data": "hit" }])), Some("user data")),
        (meta("layers", json!([{ "cels": [{ "frame": 0, "properties": { "a": 1 } }] }])), Some("user data")),
        (meta("frameTags", json!([{ "name": "t", "from": 0, "to": 1, "data": "hit" }])), Some("user data")),
        (meta("slices", json!([{ "name": "s", "keys": [key], "data": "hit" }])), Some("user data")),
    ] {
        let assets = with(&atlas);
        assert_eq!(shown(&assets, "art/a.json#run/9", 0), ".abc .def ....");
        let found = assets.findings(AssetKind::Sprite, "art/a.json");
        assert_eq!(found.len(), expected.iter().len(), "{atlas}");
        assert!(
            found.iter().zip(expected).all(|(warning, field)| warning.message.contains(field)),
            "{found:?}"
        );
    }
}

#[test]
fn a_mistake_in_an_atlas_is_named() {
    for (pointer, value, expected) in [
        (
            "/frames/dot.png/frame/x",
            json!("7"),
            "a.json:45:16: error: this cannot be read: invalid type: string",
        ),
        (
            "/frames/dot.png/frame/x",
            json!(8),
            "a.json: error: `page.png` is 8x3, but the frame `dot.png` lies outside",
        ),
        ("/meta/size/w", json!(16), "a.json: warning: `page.png` is 8x3, but the atlas's `size` is 16x3"),
        ("/meta/image", json!("pages.png"), "did you mean `page.png`?"),
        ("/meta", json!({}), "names no `image`"),
        ("/meta", json!({ "image": "page.png", "related_multi_packs": ["b.json"] }), "`related_multi_packs`"),
        (
            "/meta",
            json!({ "image": "page.png", "frameTags": [{ "name": "t", "from": 1, "to": 3 }] }),
            "the tag `t`",
        ),
    ] {
        let mut atlas = as_hash();
        *atlas.pointer_mut(pointer).unwrap() = value;
        let found = with(&atlas).findings(AssetKind::Sprite, "art/a.json")[0].to_string();
        assert!(found.contains(expected), "{found}");
    }
    assert_eq!(
        with(&as_hash()).sheet("art/a.json#dto").unwrap_err().help.as_deref(),
        Some("did you mean `dot`?")
    );
}

#[test]
fn every_part_follows_its_picture_and_a_file_with_a_hash_in_its_name_is_still_that_file() {
    let version = |first_letter| {
        let manifest = "scene.play.entities = [{ sprite = 'a.json#run/9' }, { sprite = 'a.json#dot' }, { sprite = 'a.json#2.png' }]";
        project(&[
            ("game.toml", manifest.into()),
            ("assets/a.json", as_hash().to_string().into_bytes()),
            ("assets/page.png", page(first_letter)),
            ("assets/a.json#2.png", page(b'a')),
        ])
    };
    let mut host = started(&version(b'a'), true).unwrap();
    reload(&mut host, &version(b'A'));
    let assets = &host.game.catalogue.assets;
    assert_eq!(["a.json#run/9", "a.json#dot"].map(|name| shown(assets, name, 0)), [".ABC .DEF ....", "G"]);
    assert_eq!(shown(assets, "a.json#2.png", 0), "abcda... defeb... ...fc..g");
}
