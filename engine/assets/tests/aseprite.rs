//! Files are put together here from the format's specification.

use super::{assets, zlib};
use crate::assets::Sheet;
use crate::assets::picture::Picture;
use crate::math::{Rng, vec2};
use crate::step::tests::holds_among;

type Bytes = Vec<u8>;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(words: &[i32]) -> Bytes {
    words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Bytes {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn sized(body: Bytes) -> Bytes {
    [longs(&[body.len() as u32 + 4]), body].concat()
}

fn chunk(kind: i32, parts: &[Bytes]) -> Bytes {
    sized([words(&[kind]), parts.concat()].concat())
}

fn string(text: &str) -> Bytes {
    [words(&[text.len() as i32]), text.into()].concat()
}

#[derive(Clone, Copy)]
struct Layer {
    flags: i32,
    kind: i32,
    depth: i32,
    mode: i32,
    opacity: i32,
}

const PLAIN: Layer = Layer { flags: 1, kind: 0, depth: 0, mode: 0, opacity: 255 };

fn layer(Layer { flags, kind, depth, mode, opacity }: Layer) -> Bytes {
    let tileset = if kind == 2 { longs(&[0]) } else { Vec::new() };
    chunk(0x2004, &[words(&[flags, kind, depth, 0, 0, mode, opacity, 0]), string("L"), tileset])
}

fn cel_of(layer: i32, kind: i32, z_index: i32, content: Bytes) -> Bytes {
    chunk(0x2005, &[words(&[layer, 0, 0]), vec![255], words(&[kind, z_index]), vec![0; 5], content])
}

fn cel(layer: i32, z_index: i32, [width, height]: [i32; 2], pixels: &[u8]) -> Bytes {
    cel_of(layer, 2, z_index, [words(&[width, height]), zlib(pixels)].concat())
}

fn dot(layer: i32, color: [u8; 4]) -> Bytes {
    cel(layer, 0, [1, 1], &color)
}

fn palette(size: u32, first: u32, colors: &[[u8; 4]]) -> Bytes {
    let entries = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat()).collect();
    chunk(0x2019, &[longs(&[size, first, first + colors.len() as u32 - 1, 0, 0]), entries])
}

/// Each frame lasts 100 ms more than the last.
fn file([width, height]: [i32; 2], bits: i32, flags: i32, frames: &[&[Bytes]]) -> Bytes {
    let mut header = words(&[0xa5e0, frames.len() as i32, width, height, bits, flags, 0]);
    header.resize(124, 0);
    let frames = frames.iter().zip(1..).map(|(chunks, number)| {
        let count = chunks.len() as i32;
        sized([words(&[0xf1fa, count, 100 * number, 0, count, 0]), chunks.concat()].concat())
    });
    sized([header, frames.flatten().collect()].concat())
}

fn pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    let frames = Picture::decode(bytes).unwrap().frames;
    frames.iter().flat_map(|frame| frame.0.pixels().map(|pixel| pixel.0)).collect()
}

fn one_pixel(flags: i32, chunks: &[Bytes]) -> [u8; 4] {
    pixels(&file([1, 1], 32, flags, &[chunks]))[0]
}

/// The W3C's formulas for opaque colours, from 0 to 1, in the order of the file's numbers.
fn by_the_standard(mode: i32, below: [f64; 3], above: [f64; 3]) -> [f64; 3] {
    let lum = |c: [f64; 3]| 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2];
    let ends = |c: [f64; 3]| (c[0].min(c[1]).min(c[2]), c[0].max(c[1]).max(c[2]));
    let set_lum = |c: [f64; 3], l: f64| {
        let c = c.map(|x| x + l - lum(c));
        let (low, high) = ends(c);
        let c = if low < 0.0 { c.map(|x| l + (x - l) * l / (l - low)) } else { c };
        if high > 1.0 { c.map(|x| l + (x - l) * (1.0 - l) / (high - l)) } else { c }
    };
    let set_sat = |c: [f64; 3], like: [f64; 3]| {
        c.map(|x| (x - ends(c).0) * (ends(like).1 - ends(like).0) / (ends(c).1 - ends(c).0))
    };
    let hard = |b: f64, s: f64| if s <= 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) };
    let channel = |b: f64, s: f64| match mode {
        0 => s,
        1 => b * s,
        2 => b + s - b * s,
        3 => hard(s, b),
        4 => b.min(s),
        5 => b.max(s),
        6 => b / (1.0 - s),
        7 => 1.0 - (1.0 - b) / s,
        8 => hard(b, s),
        9 if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        9 => b + (2.0 * s - 1.0) * (if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() } - b),
        10 => (b - s).abs(),
        11 => b + s - 2.0 * b * s,
        16 => b + s,
        17 => b - s,
        _ => b / s,
    };
    match mode {
        12 => set_lum(set_sat(above, below), lum(below)),
        13 => set_lum(set_sat(below, above), lum(below)),
        14 => set_lum(above, lum(below)),
        15 => set_lum(below, lum(above)),
        _ => [0, 1, 2].map(|at| channel(below[at], above[at]).clamp(0.0, 1.0)),
    }
}

/// As [`by_the_standard`], from 0 to 255, for a layer that is `opacity` opaque.
pub fn blended(mode: i32, below: [u8; 3], above: [u8; 3], opacity: f64) -> [f64; 3] {
    let [under, over] = [below, above].map(|color| color.map(|channel| f64::from(channel) / 255.0));
    let mixed = by_the_standard(mode, under, over);
    [0, 1, 2].map(|at| 255.0 * (under[at] + (mixed[at] - under[at]) * opacity))
}

#[test]
fn all_19_blend_modes_follow_the_standard_at_any_opacity_and_are_normal_over_nothing() {
    let mut rng = Rng::new(18);
    for mode in (0..19).cycle().take(19 * 40) {
        // No two channels tie, since Aseprite has ways of its own with those.
        let [below, above] = [(); 2].map(|()| [1, 2, 3].map(|rest| 3 * rng.int(0, 83) as u8 + rest));
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        let opacity = *rng.pick(&[255, 255, 90]);
        let top = layer(Layer { mode, opacity, ..PLAIN });
        let found = one_pixel(1, &[layer(PLAIN), top.clone(), dot(0, opaque(below)), dot(1, opaque(above))]);
        let wanted = blended(mode, below, above, f64::from(opacity) / 255.0);
        assert!(
            (0..3).all(|at| (f64::from(found[at]) - wanted[at]).abs() <= 2.0),
            "{mode}: {found:?}, {wanted:?}"
        );
        let alone = [above[0], above[1], above[2], opacity as u8];
        assert_eq!(one_pixel(1, &[top, dot(0, opaque(above))]), alone, "{mode}");
    }
}

#[test]
fn reference_layers_hidden_groups_and_the_opacity_of_groups_are_as_exported() {
    let under = |flags, group: Layer, own: Layer| {
        let inside = layer(Layer { depth: 1, ..own });
        let layers = [layer(PLAIN), layer(Layer { kind: 1, ..group }), inside.clone(), inside];
        one_pixel(flags, &[&layers[..], &[dot(0, GREEN), dot(2, BLUE), dot(3, RED)]].concat())
    };
    assert_eq!(under(3, PLAIN, PLAIN), RED);
    assert_eq!(under(3, PLAIN, Layer { flags: 1 | 64, ..PLAIN }), GREEN);
    assert_eq!(under(1, Layer { flags: 0, ..PLAIN }, PLAIN), GREEN);
    // The group is made first, so its blue does not show through its red.
    assert_eq!(under(3, Layer { opacity: 51, ..PLAIN }, PLAIN), [51, 204, 0, 255]);
    assert_eq!(under(3, Layer { mode: 16, ..PLAIN }, PLAIN), [255, 255, 0, 255]);
    // The header says which opacities mean anything.
    assert_eq!(under(1, Layer { opacity: 0, ..PLAIN }, PLAIN), RED);
    assert_eq!(under(0, PLAIN, Layer { opacity: 0, ..PLAIN }), RED);
}

#[test]
fn a_cels_z_index_moves_it_so_many_layers() {
    let top = |z: [i32; 3]| {
        let cels = [RED, GREEN, BLUE]
            .into_iter()
            .zip(0..)
            .map(|(color, at)| cel(at, z[at as usize], [1, 1], &color));
        one_pixel(1, &Vec::from_iter([PLAIN; 3].map(layer).into_iter().chain(cels)))
    };
    assert_eq!(
        [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [0, 0, -1]].map(top),
        [BLUE, BLUE, RED, GREEN, GREEN]
    );
}

#[test]
fn a_palette_can_be_large_and_change_and_only_a_background_shows_its_clear_index() {
    let mut colors = vec![CLEAR; 300];
    colors[..2].copy_from_slice(&[GREEN, RED]);
    let frames = |flags| {
        let first = [palette(300, 0, &colors), layer(Layer { flags, ..PLAIN }), cel(0, 0, [2, 1], &[0, 1])];
        let linked = cel_of(0, 1, 0, words(&[0]));
        pixels(&file([2, 1], 8, 1, &[&first, &[palette(300, 1, &[BLUE]), linked.clone()], &[linked]]))
    };
    assert_eq!(frames(1), [CLEAR, RED, CLEAR, BLUE, CLEAR, BLUE]);
    assert_eq!(frames(1 | 8), [GREEN, RED, GREEN, BLUE, GREEN, BLUE]);
}

/// An empty tile, and then one of the greys 1 to 4 in all eight flips.
pub fn tilemap() -> Bytes {
    let tiles = zlib(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 255, 2, 255, 3, 255, 4, 255]);
    let head =
        [longs(&[0, 2 | 4, 2]), words(&[2, 2, 1]), vec![0; 14], string("T"), longs(&[tiles.len() as u32])];
    let ids = Vec::from_iter([0].into_iter().chain((0..8).map(|flips| flips << 29 | 1)));
    let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let content = [words(&[9, 1, 32]), masks, vec![0; 10], zlib(&longs(&ids))].concat();
    let chunks =
        [chunk(0x2023, &[head.concat(), tiles]), layer(Layer { kind: 2, ..PLAIN }), cel_of(0, 3, 0, content)];
    file([18, 2], 16, 1, &[&chunks])
}

#[test]
fn a_tilemap_layer_shows_its_tiles_in_all_eight_flips() {
    let shown =
        String::from_iter(pixels(&tilemap()).iter().map(|pixel| char::from(b".abcd"[usize::from(pixel[0])])));
    assert_eq!(shown, "..abaccdbdbacadcdb..cdbdabacdcdbbaca");
}

/// Three frames of 8×6 under a ping-pong tag. In each the red of a pixel is its column, the green its row, and the
/// blue the frame. A slice of 5×4 with a pivot and a nine-patch is at (1, 1), and from the last frame at (2, 1).
pub fn sliced() -> Bytes {
    let cel =
        |frame: u8| cel(0, 0, [8, 6], &Vec::from_iter((0..48).flat_map(|at| [at % 8, at / 8, frame, 255])));
    let tags = chunk(0x2018, &[words(&[1, 0, 0, 0, 0, 0, 2]), vec![2], vec![0; 12], string("swing")]);
    let key = |frame, x| longs(&[frame, x, 1, 5, 4, 1, 2, 2, 1, 2, 4]);
    let slice = chunk(0x2022, &[longs(&[2, 3, 0]), string("body"), key(0, 1), key(2, 2)]);
    file([8, 6], 32, 1, &[&[layer(PLAIN), tags, slice, cel(0)], &[cel(1)], &[cel(2)]])
}

#[test]
fn tags_are_animations_with_each_frames_duration() {
    let sheet = assets(&[("a.aseprite", sliced())]).sheet("a.aseprite").unwrap();
    let swing = &sheet.animations[sheet.find_animation("swing").unwrap()];
    let blue = |seconds| sheet.image(swing.at(seconds).0).pixel(0, 0) & 255;
    assert_eq!([0.05, 0.25, 0.35, 0.55, 0.65, 0.85].map(blue), [0, 1, 2, 2, 1, 0]);
}

#[test]
fn a_slice_is_a_sprite_with_its_pivot_and_the_whole_file_is_as_it_was() {
    let assets = assets(&[("a.ase", sliced())]);
    let facts = |sheet: &Sheet| (sheet.size, sheet.pivot, sheet.borders);
    assert_eq!(facts(&assets.sheet("a.ase").unwrap()), (vec2(8.0, 6.0), vec2(4.0, 3.0), [0; 4]));
    let body = assets.sheet("a.ase#body").unwrap();
    assert_eq!(facts(&body), (vec2(5.0, 4.0), vec2(2.0, 4.0), [1, 2, 2, 1]));
    assert_eq!([0, 1, 2].map(|frame| body.image(frame).pixel(0, 0)), [0xff01_0100, 0xff01_0101, 0xff02_0102]);
    assert_eq!(assets.sheet("a.ase#bodu").unwrap_err().help.as_deref(), Some("did you mean `body`?"));
}

#[test]
fn a_slice_gives_an_entity_its_pivot_in_every_frame_and_a_nine_patch_its_borders() {
    let manifest = "sprite.'a.ase'.slice = 'body'
        scene.play.entities = [{ sprite = 'a.ase', x = 50, y = 50, tags = ['it'], behaviours = ['panel'] }]";
    let panel = r#"fn draw() { draw_sprite("a.ase#body", 0, 0, #{ size: [20, 10], pivot: [0, 0] }); }"#;
    holds_among(
        &[
            ("game.toml", manifest.as_bytes()),
            ("scripts/panel.rhai", panel.as_bytes()),
            ("assets/a.ase", &sliced()),
        ],
        r##"assert_eq(pixel(50, 50), "#030500");
        let it = find("it"); it.frame = 2; step();
        assert_eq(pixel(50, 50), "#040502");
        assert_eq([0, 1, 17, 18, 19].map(|x| pixel(x, 0)), ["#010100", "#020100", "#030100", "#040100", "#050100"]);
        assert_eq([0, 1, 2, 8, 9].map(|y| pixel(0, y)), ["#010100", "#010200", "#010300", "#010300", "#010400"]);"##,
    );
}

#[test]
fn user_data_and_colour_profiles_are_named_unless_they_cannot_matter() {
    let profile = |kind, flags| chunk(0x2007, &[words(&[kind, flags]), longs(&[1 << 16, 0, 0, 0])]);
    let user_data = |flags, content| chunk(0x2020, &[longs(&[flags]), content]);
    for (extra, expected) in [
        (profile(0, 0), None),
        (profile(1, 0), None),
        (profile(1, 1), Some("colour profile")),
        (profile(2, 0), Some("colour profile")),
        (user_data(0, Vec::new()), None),
        (user_data(2, RED.into()), None),
        (user_data(1, string("hit")), Some("user data")),
        (user_data(4, longs(&[16, 1, 0, 0])), Some("user data")),
    ] {
        let chunks = [layer(PLAIN), extra, dot(0, RED), user_data(0, Vec::new())];
        let warnings = Picture::decode(&file([1, 1], 32, 1, &[&chunks])).unwrap().warnings;
        assert_eq!(warnings.len(), expected.iter().len(), "{expected:?}");
        assert!(warnings.iter().zip(expected).all(|(warning, field)| warning.message.contains(field)));
    }
}

#[test]
fn what_cannot_be_shown_is_named() {
    let mut wide = sliced();
    wide[34..36].copy_from_slice(&[2, 1]);
    assert!(Picture::decode(&wide).unwrap().warnings[0].message.contains("pixel aspect ratio of 2:1"));
    let refusal = |bytes: &[u8]| Picture::decode(bytes).err().unwrap().message.clone();
    assert!(refusal(&sliced()[..300]).contains("cut short"));
    let unknown_mode = [layer(Layer { mode: 19, ..PLAIN }), dot(0, RED)];
    assert!(refusal(&file([1, 1], 32, 1, &[&unknown_mode])).contains("blend mode is not known"));
    assert!(
        refusal(&file([1, 1], 32, 1, &[&[layer(PLAIN), cel(0, 0, [2, 2], &RED)]]))
            .contains("pixels are missing")
    );
}
