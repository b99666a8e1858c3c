mod canvases;
mod effects;
mod maps;
mod mixes;
mod reference;
mod text;

use crate::raster::{Frame, Painter};
use crate::script::Host;
use crate::step::tests::{holds, scripted, started};

const ONE_ENTITY: &str = "\n[scene.play]\nentities = [{ behaviours = ['main'], tags = ['it'] }]";

/// A game of one entity, tagged `it`, after `keys`.
fn lone(keys: &str, script: &str) -> Host {
    started(&scripted(&format!("{keys}{ONE_ENTITY}"), &[("main", script)]), true)
        .unwrap_or_else(|fault| panic!("{fault}"))
}

#[track_caller]
fn lone_holds(keys: &str, script: &str, test: &str) {
    holds(&format!("{keys}{ONE_ENTITY}"), &[("main", script)], test);
}

pub(super) fn frame_of(host: &mut Host) -> Frame {
    let mut frame = Frame::default();
    crate::step::draw(host).unwrap_or_else(|fault| panic!("{fault}"));
    Painter::default().paint(&host.draw_list, &mut frame);
    frame
}

/// Each row as the palette's digits, with `.` for the first colour and `?` for any that is not in it.
fn digits(host: &mut Host) -> String {
    let frame = frame_of(host);
    let colors = host.palette().colors();
    let digit = |pixel: &u32| {
        colors.iter().position(|color| color.0 == *pixel).map_or('?', |at| b".123456789abcdef"[at] as char)
    };
    Vec::from_iter(frame.pixels.chunks(frame.width).map(|row| String::from_iter(row.iter().map(digit))))
        .join(" ")
}

/// What a `draw` hook of `code` shows.
fn drawn(keys: &str, code: &str) -> String {
    digits(&mut lone(keys, &format!("fn draw() {{ {code} }}")))
}

#[test]
fn a_float_as_a_colour_is_rounded_down() {
    let code = "for x in 0..5 { draw_pixel(x, 0, lerp(8, 11, x / 4.0)); }";
    assert_eq!(drawn("size = [5, 1]", code), "889ab");
    let mixed = r##"assert_eq(lerp(0, palette_colors()[1], 0.5), "#402000");"##;
    lone_holds("palette = ['#000000', '#804000']", "", mixed);
}

#[test]
fn a_polygons_points_are_rounded_down_and_an_outline_of_two_covers_its_edge() {
    let shown = |code: &str, points: &str| drawn("size = [16, 16]", &code.replace("POINTS", points));
    let whole = "[[9, 1], [14, 9], [6, 14], [1, 7]]";
    for code in ["fill_polygon(POINTS, 8);", "draw_polygon(POINTS, 7);"] {
        assert_eq!(shown(code, "[[9.9, 1.5], [14.2, 9.7], [6.5, 14.4], [1.6, 7.99]]"), shown(code, whole));
    }
    // The flood takes all the fill inside the outline, so any that is left lies outside it.
    let outlined = "fill_polygon(POINTS, 8); draw_polygon(POINTS, 7, #{ width: 2 }); flood_fill(8, 8, 9);";
    let picture = shown(outlined, whole);
    assert!(
        picture.contains('9') && !["8", ".9", "9."].iter().any(|bare| picture.contains(bare)),
        "{picture}"
    );
}
