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
