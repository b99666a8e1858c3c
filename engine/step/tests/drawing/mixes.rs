//! Random scripts of every kind of drawing, in every style and on every target, against the plain reference.

use super::lone;
use super::reference::*;
use crate::math::Rng;
use crate::raster::{Frame, Painter};
use crate::step;

/// The game's palette. Far apart, so that no two are alike at half opacity.
const COLORS: [Rgba; 7] = [
    [16.0, 32.0, 48.0, 255.0],
    WHITE,
    [250.0, 40.0, 20.0, 255.0],
    [30.0, 200.0, 90.0, 255.0],
    [70.0, 90.0, 240.0, 255.0],
    [250.0, 40.0, 20.0, 128.0],
    [120.0, 10.0, 160.0, 77.0],
];
const SHEET: [usize; 2] = [24, 8];
const LEVEL: [&str; 3] = ["ab.ca", ".cb.b", "aacba"];

type Painting = Box<dyn Fn([i64; 2], [usize; 2]) -> Ink>;

struct Case {
    rng: Rng,
    /// For each pixel of the sheet, a colour's number, or more for clear.
    texels: std::rc::Rc<[usize]>,
    /// What is in view, in the world.
    corner: [i64; 2],
    reach: [i64; 2],
}

fn texel(texels: &[usize], [u, v]: [f64; 2], [left, top, width, height]: [i64; 4]) -> Option<Rgba> {
    let [x, y] = [u.floor() as i64, v.floor() as i64];
    let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
    let is_on_sheet = (0..SHEET[0] as i64).contains(&(left + x)) && (0..SHEET[1] as i64).contains(&(top + y));
    (is_inside && is_on_sheet)
        .then(|| COLORS.get(texels[((top + y) * SHEET[0] as i64 + left + x) as usize]).copied())?
}

fn repeated(texels: &[usize], [u, v]: [f64; 2]) -> Option<Rgba> {
    texel(texels, [u.rem_euclid(24.0), v.rem_euclid(8.0)], [0, 0, 24, 8])
}

fn flat(color: usize, covers: impl Fn([i64; 2]) -> Option<bool> + 'static) -> Painting {
    Box::new(move |world, _| match covers(world) {
        Some(true) => Ink::Color(COLORS[color], WHITE),
        Some(false) => Ink::Nothing,
        None => Ink::TooCloseToCall,
    })
}

impl Case {
    fn point(&mut self) -> [i64; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.rng.int(-6, self.reach[axis] + 3))
    }

    fn placing(&mut self, pivot: [f64; 2]) -> Placing {
        let rng = &mut self.rng;
        let scale = match rng.int(0, 3) {
            0 => [(); 2].map(|()| rng.between(0.4, 3.0) * rng.pick(&[-1.0, 1.0])),
            1 => [(); 2].map(|()| *rng.pick(&[-1.0, 1.0, 2.0])),
            _ => [1.0; 2],
        };
        let degrees = if rng.int(0, 2) == 0 { rng.between(1.0, 359.0) } else { 0.0 };
        Placing { position: self.point().map(|at| at as f64 + 0.25), pivot, scale, degrees }
    }

    fn pen(&mut self) -> (String, Pen) {
        let [left, top] = self.point();
        let rng = &mut self.rng;
        let clip = (rng.int(0, 2) == 0).then(|| [left - 20, top - 20, rng.int(0, 50), rng.int(0, 50)]);
        let blend = *rng.pick(&["normal", "normal", "add", "multiply", "erase"]);
        let dither = (rng.int(0, 3) == 0).then(|| rng.fraction());
        let count = *rng.pick(&[0, 0, 1, 3]);
        let pairs = Vec::from_iter((0..count).map(|_| [rng.int(0, 4), rng.int(0, 4)]));
        let clip_text = clip.map_or(String::new(), |clip| format!("{clip:?}").replace(['[', ']'], ""));
        let code = format!(
            "set_clip({clip_text}); set_blend({blend:?}); set_dither({:?}); set_recolor({pairs:?});",
            dither.unwrap_or(1.0)
        );
        (
            code,
            Pen {
                clip,
                blend,
                dither,
                swaps: pairs.iter().map(|pair| pair.map(|at| COLORS[at as usize])).collect(),
            },
        )
    }

    fn shape(&mut self) -> (String, Painting) {
        let [x, y] = self.point();
        let [a, b] = [(); 2].map(|()| self.rng.int(0, 30));
        let color = self.rng.int(0, 6) as usize;
        let width = self.rng.int(1, 5);
        let from_centre = move |[at_x, at_y]: [i64; 2]| [at_x - x, at_y - y];
        let is_in_box = move |at, inset| {
            let [dx, dy] = from_centre(at);
            (inset..a - inset).contains(&dx) && (inset..b - inset).contains(&dy)
        };
        let corners = [(); 3].map(|()| self.point().map(|at| at as f64));
        match self.rng.int(0, 7) {
            0 => (
                format!("fill_rect({x}, {y}, {a}, {b}, {color});"),
                flat(color, move |at| Some(is_in_box(at, 0))),
            ),
            1 => (
                format!("draw_rect({x}, {y}, {a}, {b}, {color}, #{{ width: {width} }});"),
                flat(color, move |at| Some(is_in_box(at, 0) && !is_in_box(at, width))),
            ),
            2 => (
                format!("fill_ellipse({x}, {y}, {a}, {b}, {color});"),
                flat(color, move |at| Some(is_in_ellipse(from_centre(at), [a, b]))),
            ),
            3 => (
                format!("draw_ellipse({x}, {y}, {a}, {b}, {color}, #{{ width: {width} }});"),
                flat(color, move |at| Some(is_on_ellipse(from_centre(at), [a, b], width))),
            ),
            4 => {
                let from = self.rng.between(-400.0, 400.0);
                let sweep = self.rng.between(1.0, 400.0);
                let covers = move |at| {
                    let [dx, dy] = from_centre(at);
                    let is_within =
                        ((-dy as f64).atan2(dx as f64).to_degrees() - from).rem_euclid(360.0) <= sweep;
                    Some(is_on_ellipse([dx, dy], [a, a], width) && (is_within || [dx, dy] == [0, 0]))
                };
                (
                    format!(
                        "draw_arc({x}, {y}, {a}, {from:?}, {:?}, {color}, #{{ width: {width} }});",
                        from + sweep
                    ),
                    flat(color, covers),
                )
            }
            5 => {
                let shift = if width % 2 == 1 { 0.5 } else { 0.0 };
                let covers = move |at: [i64; 2]| {
                    let to_side = |side: usize| {
                        distance_to_line(
                            at.map(|at| at as f64 + shift),
                            corners[side],
                            corners[(side + 1) % 3],
                        )
                    };
                    let spare = (width + 1) as f64 / 2.0 - to_side(0).min(to_side(1)).min(to_side(2));
                    (spare.abs() > 1e-6).then_some(spare > 0.0)
                };
                (
                    format!("draw_polygon({corners:?}, {color}, #{{ width: {} }});", width + 1),
                    flat(color, covers),
                )
            }
            6 => {
                let covers = move |at: [i64; 2]| {
                    let shares = shares(at.map(|at| at as f64 + 0.5), corners);
                    shares
                        .iter()
                        .all(|share| share.abs() > 1e-9)
                        .then(|| shares.iter().all(|&share| share > 0.0))
                };
                (format!("fill_polygon({corners:?}, {color});"), flat(color, covers))
            }
            _ => {
                let code = match width % 2 {
                    0 => format!(
                        "for i in 0..{} {{ draw_pixel({x} + i % {1}, {y} + i / {1}, i % 7); }}",
                        5 * a + 3,
                        a + 1
                    ),
                    _ => format!(
                        "let all = []; for i in 0..{} {{ all.push(i % 7); }} draw_pixels(all, {x}, {y}, {});",
                        5 * a + 3,
                        a + 1
                    ),
                };
                let ink = move |at, _| match from_centre(at) {
                    [dx, dy] if (0..=a).contains(&dx) && (0..5 * a + 3).contains(&(dy * (a + 1) + dx)) => {
                        Ink::Color(COLORS[(dy * (a + 1) + dx) as usize % 7], WHITE)
                    }
                    _ => Ink::Nothing,
                };
                (code, Box::new(ink))
            }
        }
    }

    fn picture(&mut self, kind: i64, target: &Target, pen: &Pen) -> (String, Painting) {
        let texels = self.texels.clone();
        let name = *self.rng.pick(&["sheet", "copy"]);
        let color = *self.rng.pick(&[1, 1, 3, 6]);
        let tint = COLORS[color];
        let pivot = [(); 2].map(|()| self.rng.int(0, 8) as f64);
        let placing = self.placing(pivot);
        let Placing { position: [x, y], scale: [scale_x, scale_y], degrees, .. } = placing;
        let pose = format!(
            "angle: {degrees:?}, scale_x: {scale_x:?}, scale_y: {scale_y:?}, pivot: {pivot:?}, color: {color}"
        );
        match kind {
            0 => {
                let frame = self.rng.int(0, 2);
                let ink = move |at, _| {
                    sampled(placing.under(at), |at| texel(&texels, at, [8 * frame, 0, 8, 8]), tint)
                };
                (format!("draw_sprite({name:?}, {x}, {y}, #{{ {pose}, frame: {frame} }});"), Box::new(ink))
            }
            1 => {
                let source =
                    [self.rng.int(-3, 9), self.rng.int(-3, 3), self.rng.int(0, 25), self.rng.int(0, 12)];
                let ink = move |at, _| sampled(placing.under(at), |at| texel(&texels, at, source), tint);
                (
                    format!("draw_sprite({name:?}, {x}, {y}, #{{ {pose}, source: {source:?} }});"),
                    Box::new(ink),
                )
            }
            2 => {
                let size = [(); 2].map(|()| self.rng.int(6, 40) as f64);
                let unstretched = move |at: f64, size: f64| match at {
                    ..3.0 => at,
                    _ if at >= size - 3.0 => at - size + 8.0,
                    _ => 3.0 + (at - 3.0) * 2.0 / (size - 6.0),
                };
                let patch = move |[u, v]: [f64; 2]| {
                    texel(&texels, [unstretched(u, size[0]), unstretched(v, size[1])], [0, 0, 8, 8])
                };
                let ink = move |at, _| sampled(placing.under(at), &patch, tint);
                (
                    format!("draw_sprite({name:?}, {x}, {y}, #{{ {pose}, size: {size:?}, border: 3 }});"),
                    Box::new(ink),
                )
            }
            3 => {
                let tile = move |[u, v]: [f64; 2]| {
                    let row = LEVEL.get((v / 8.0).floor() as i64 as usize)?;
                    let frame = row.as_bytes().get((u / 8.0).floor() as i64 as usize)?.checked_sub(b'a')?;
                    texel(&texels, [u % 8.0, v % 8.0], [8 * i64::from(frame), 0, 8, 8])
                };
                let ink = move |at, _| sampled(placing.under(at), &tile, tint);
                let made = format!("maps.push(create(\"{name}_level\", {x}, {y}, #{{ {pose} }}));");
                (format!("{made}|draw_entity(maps.shift());"), Box::new(ink))
            }
            4 => {
                let [x, y] = self.point();
                let ink = move |[at_x, at_y]: [i64; 2], _| {
                    texel(&texels, [(at_x - x) as f64, (at_y - y) as f64], [0, 0, 16, 8])
                        .map_or(Ink::Nothing, |color| Ink::Color(color, tint))
                };
                (
                    format!("draw_text(\"abc\", {x}, {y}, {color}, #{{ font: \"letters\", reveal: 2 }});"),
                    Box::new(ink),
                )
            }
            5 => {
                let [x, y] = self.point();
                let is_on_stem = move |[at_x, at_y]: [i64; 2]| {
                    Some((0..2).contains(&(at_x - x)) && (1..9).contains(&(at_y - y)))
                };
                (
                    format!("draw_text(\"|\", {x}, {y}, {color}, #{{ font: \"chunky\" }});"),
                    flat(color, is_on_stem),
                )
            }
            6 => {
                let [x, y] = self.point();
                let is_on_square =
                    move |[at_x, at_y]: [i64; 2]| Some((at_x - x).abs() <= 4 && (at_y - y).abs() <= 4);
                (
                    format!("draw_particles(\"square\", #{{ x: {}, y: {} }});", x + 5000, y + 5000),
                    flat(5, is_on_square),
                )
            }
            7 => {
                let corners = [(); 3].map(|()| self.point().map(|at| at as f64 + self.rng.fraction()));
                let depths = [(); 3].map(|()| self.rng.between(1.0, 4.0));
                let sources = [(); 3].map(|()| [self.rng.between(-9.0, 30.0), self.rng.between(-9.0, 30.0)]);
                let textured = move |at: [f64; 2]| {
                    let shares =
                        Some(shares(at, corners)).filter(|shares| shares.iter().all(|&share| share > 0.0))?;
                    let sum = |of: &dyn Fn(usize) -> f64| {
                        (0..3).map(|corner| of(corner) * shares[corner] / depths[corner]).sum::<f64>()
                    };
                    repeated(&texels, [0, 1].map(|axis| sum(&|corner| sources[corner][axis]) / sum(&|_| 1.0)))
                };
                let ink = move |at: [i64; 2], _| sampled(at.map(|at| at as f64 + 0.5), &textured, tint);
                let points = [0, 1, 2].map(|corner| [corners[corner][0], corners[corner][1], depths[corner]]);
                (
                    format!("draw_textured({name:?}, {points:?}, {sources:?}, #{{ color: {color} }});"),
                    Box::new(ink),
                )
            }
            _ => self.floor(name, color, target, pen),
        }
    }

    /// By a ray from the eye through each pixel, in three dimensions with z up.
    fn floor(&mut self, name: &str, color: usize, target: &Target, pen: &Pen) -> (String, Painting) {
        let texels = self.texels.clone();
        let rng = &mut self.rng;
        let [x, y, height, angle, fov] = [[0.0, 24.0], [0.0, 8.0], [1.0, 9.0], [0.0, 360.0], [40.0, 100.0]]
            .map(|[low, high]| rng.between(low, high));
        let [pitch, roll] = [(); 2].map(|()| rng.between(-10.0, 60.0) * rng.int(0, 1) as f64);
        let repeats = rng.int(0, 1) == 1;
        // The first of the target's pixels that shows an edge of the clip.
        let edge = |axis: usize, world: i64| {
            (world as f64 * target.zoom - (target.camera[axis] * target.zoom).floor() - 0.5)
                .ceil()
                .clamp(0.0, target.size[axis] as f64)
        };
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            pen.clip.map_or([0.0, target.size[axis] as f64], |clip| {
                [edge(axis, clip[axis]), edge(axis, clip[axis] + clip[axis + 2])]
            })
        });
        let focus = (right - left) / 2.0 / (fov / 2.0).to_radians().tan();
        let ink = move |_, at: [usize; 2]| {
            let turned = |[a, b]: [f64; 2], degrees: f64| {
                let (sin, cos) = degrees.to_radians().sin_cos();
                [a * cos - b * sin, a * sin + b * cos]
            };
            let [sideways, up] = turned(
                [at[0] as f64 + 0.5 - (left + right) / 2.0, (top + bottom) / 2.0 - at[1] as f64 - 0.5],
                -roll,
            );
            let [ahead, up] = turned([focus, up], -pitch);
            let [east, north] = turned([ahead, -sideways], angle);
            let place = [x - east * height / up, y + north * height / up];
            let ground = |at| if repeats { repeated(&texels, at) } else { texel(&texels, at, [0, 0, 24, 8]) };
            match up {
                ..-1e-6 => sampled(place, ground, COLORS[color]),
                ..1e-6 => Ink::TooCloseToCall,
                _ => Ink::Nothing,
            }
        };
        let eye = format!(
            "x: {x:?}, y: {y:?}, height: {height:?}, angle: {angle:?}, pitch: {pitch:?}, roll: {roll:?}, fov: {fov:?}"
        );
        (format!("draw_floor({name:?}, #{{ {eye}, repeat: {repeats}, color: {color} }});"), Box::new(ink))
    }
}

fn manifest(size: [usize; 2], texels: &[usize]) -> String {
    let palette = COLORS.map(|color| format!("#{:08x}", packed(color).rotate_left(8)));
    let rows = Vec::from_iter(
        texels.chunks(SHEET[0]).map(|row| String::from_iter(row.iter().map(|&at| b"0123456."[at] as char))),
    );
    let level = |name| {
        format!(
            "map.{name}_level = {{ sprite = '{name}', rows = {LEVEL:?}, legend = {{ a.frame = 0, b.frame = 1, c.frame = 2 }} }}
            prototype.{name}_level = {{ map = '{name}_level', visible = false }}\n"
        )
    };
    format!(
        "size = {size:?}\npalette = {palette:?}\nbackground = 0
        sprite.sheet = {{ rows = {rows:?}, frame_size = [8, 8] }}
        canvas = {{ copy.picture = 'sheet', target.size = {size:?} }}
        font.letters = {{ sprite = 'sheet', characters = 'abc' }}
        particles.square = {{ size = 9, speed = 0, color = 5 }}\n{}{}",
        level("sheet"),
        level("copy")
    )
}

/// Returns how many pixels were compared, and how many of those were left open.
fn check(seed: u64) -> [usize; 2] {
    let mut rng = Rng::new(seed);
    let [is_on_screen, is_in_play] = [seed % 4 < 2, seed % 4 == 2];
    // Some are several strips high, and heavy enough for threads.
    let size = if seed % 50 < 4 { [3100, 36] } else { [rng.int(40, 70) as usize, 45] };
    let zoom = if seed % 4 == 1 { *rng.pick(&[2.0, 3.0, 0.5, 1.3701, 0.3001]) } else { 1.0 };
    let camera = [(); 2].map(|()| if is_on_screen { rng.between(-50.0, 50.0) } else { 0.0 });
    let kinds = *rng.pick(&[&[0, 1, 2, 3, 4, 7][..], &[0, 1, 2, 3, 4, 5, 6, 7, 7]]);
    let texels = Vec::from_iter((0..SHEET[0] * SHEET[1]).map(|_| *rng.pick(kinds))).into();
    let reach = size.map(|side| (side.min(70) as f64 / zoom) as i64);
    let mut case = Case { rng, texels, corner: camera.map(|at| at as i64), reach };
    let backdrop = if is_on_screen { COLORS[0] } else { CLEAR };
    let mut target = Target { size, backdrop, camera, zoom, pixels: vec![Some(backdrop); size[0] * size[1]] };

    let mut setup = format!(
        "camera.zoom = {zoom:?}; camera.x = {:?}; camera.y = {:?}; emit(\"square\", -5000, -5000, 1); let maps = [];",
        camera[0], camera[1]
    );
    let mut drawing = String::from(if is_on_screen { "" } else { "draw_to(\"target\");" })
        + "for i in 0..40 { fill_canvas(); }\n";
    for _ in 0..12 {
        let (pen_code, mut pen) = case.pen();
        let (code, painting) = match case.rng.int(0, 17) {
            kind @ ..=8 => case.picture(kind, &target, &pen),
            9 if pen.clip.is_some() => {
                pen.blend = "replace";
                ("fill_canvas(5);".into(), flat(5, |_| Some(true)))
            }
            _ => case.shape(),
        };
        target.draw(&pen, &painting);
        let (before, code) =
            code.split_once('|').filter(|(before, _)| before.starts_with("maps")).unwrap_or(("", &code));
        setup += before;
        drawing += &format!("{pen_code} {code}\n");
    }
    let show = "draw_to(); set_clip(); set_dither(1); set_recolor(); set_blend(\"normal\");
        draw_sprite(\"target\", 0, 0, #{ pivot: [0, 0] });";
    let script = match is_in_play {
        true => format!("fn init() {{ {setup} {drawing} }} fn draw() {{ {show} }}"),
        false => format!(
            "fn init() {{ {setup} this.maps = maps; }} fn draw() {{ let maps = this.maps; {drawing} {} }}",
            if is_on_screen { "" } else { show }
        ),
    };

    let mut host = lone(&manifest(size, &case.texels), &script);
    let compare = |found: &mut dyn Iterator<Item = u32>, shown: &dyn Fn(Rgba) -> Rgba| {
        for (index, (found, expected)) in found.zip(&target.pixels).enumerate() {
            let expected = expected.map_or(found, |expected| packed(shown(expected)));
            assert!(
                found == expected,
                "seed {seed}: ({}, {}) is {found:08x}, not {expected:08x}\n{script}",
                index % size[0],
                index / size[0]
            );
        }
    };
    // The second frame must not have what the first painted.
    for _ in 0..2 {
        step::draw(&mut host).unwrap_or_else(|fault| panic!("{fault}"));
    }
    for mut painter in Painter::of_every_kind() {
        let mut frame = Frame::default();
        painter.paint(&host.draw_list, &mut frame);
        compare(&mut frame.pixels.into_iter(), &|pixel| over(pixel, COLORS[0]));
    }
    let kept = &host.world.canvases.get("target").unwrap().pixels;
    compare(&mut kept.pixels(), &|pixel| if is_in_play { pixel } else { CLEAR });
    [target.pixels.len(), target.pixels.iter().filter(|pixel| pixel.is_none()).count()]
}

#[test]
fn random_mixes_of_target_clip_blend_dither_recolouring_and_zoom_match_the_reference() {
    let count = std::env::var("RHASTER_FUZZ").map_or(400, |count| count.parse().unwrap());
    let [compared, open] = (0..count).map(check).fold([0; 2], |all, one| [all[0] + one[0], all[1] + one[1]]);
    assert!(open * 100 < compared, "{open} of {compared} pixels are left open");
}

#[test]
fn wild_numbers_are_clipped_or_refused() {
    let calls = [
        "fill_ellipse(N, N, N, N, 1)",
        "draw_ellipse(N, N, N, N, 1, #{ width: N })",
        "draw_arc(N, N, N, N, N, 1, #{ width: N })",
        "draw_line(N, N, N, N, 1, #{ width: N })",
        "draw_rect(N, N, N, N, 1, #{ width: N })",
        "draw_polygon([[N, N], [N, N], [N, N]], 1, #{ width: N })",
        "draw_pixel(N, N, 1)",
        "draw_pixels([1, 2, (), 3], N, N, N)",
        "flood_fill(N, N, 2)",
        "get_pixel(S, N, N)",
        "noise(N, N, N)",
        "draw_sprite(S, N, N, #{ source: [N, N, N, N], scale: N, angle: N })",
        "draw_sprite(S, N, N, #{ source: [N, N, N, N] })",
        "draw_sprite(S, N, N, #{ size: [N, N], border: 2, scale_x: N, angle: N })",
        "draw_sprite(S, N, N, #{ size: [N, N], pivot: [N, N] })",
        "draw_textured(S, [[N, N, N], [N, N], [N, N, N]], [[N, N], [N, N], [N, N]])",
        "draw_floor(S, #{ x: N, y: N, height: N, angle: N, pitch: N, horizon: N, repeat: N > 0 })",
        "draw_floor(S, #{ x: N, height: N, roll: N, repeat: N > 0 })",
        r#"draw_text("ab c", N, N, 1, #{ outline: 2, shadow: 3, reveal: N, wrap: N })"#,
        r#"draw_entity(find("sheet_level"), #{ x: N, y: N })"#,
        r#"draw_particles("square", #{ x: N, y: N })"#,
    ];
    let numbers = [
        "0", "1", "1", "3", "20", "0.5", "-1", "-7.5", "1e-300", "1e-7", "70000", "1e9", "-1e9", "4e15",
        "1e19", "1e300", "-1e300",
    ];
    let mut rng = Rng::new(4);
    let mut drawn = 0;
    for _ in 0..std::env::var("RHASTER_FUZZ").map_or(60, |count| count.parse().unwrap()) {
        let each = String::from_iter(calls.map(|call| format!("try {{ {call}; print(1); }} catch {{}}\n")));
        let script = format!(
            r#"fn init() {{
                camera.zoom = {}; camera.x = N; emit("square", N, N, 1);
                create("sheet_level", N, N, #{{ scale_x: N, scale_y: N, angle: N, visible: true }}).cell_at(N, N);
            }}
            fn update(dt) {{ raycast(N, N, N, N); entities_at(N, N); }}
            fn draw() {{ {each} set_clip(N, N, N, N); set_dither(N); {each} draw_to("copy"); set_clip(); set_blend("add"); {each} }}"#,
            rng.pick(&["1", "1", "64", "0.0625", "1.7"])
        );
        let script = String::from_iter(script.chars().map(|c| match c {
            'N' => rng.pick(&numbers).to_string(),
            'S' => rng.pick(&["\"sheet\"", "\"copy\""]).to_string(),
            _ => c.into(),
        }));
        let mut host = lone(&manifest([37, 20], &[2; 192]), &script);
        step::advance(&mut host, &[]).unwrap_or_else(|fault| panic!("{fault}"));
        assert!(super::frame_of(&mut host).pixels.iter().all(|pixel| pixel >> 24 == 255));
        drawn += host.outbox.len();
    }
    assert!(drawn > 2500, "only {drawn} calls were accepted");
}
