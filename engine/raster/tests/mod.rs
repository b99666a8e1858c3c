mod reference;

use std::sync::Arc;

use fearless_simd::{Level, Simd};

use super::*;
use crate::math::{PixelRect, Rng, Transform, Vec2, vec2};

fn painted(width: usize, height: usize, draw: impl FnOnce(&mut DrawList)) -> Frame {
    let mut list = DrawList::default();
    let mut frame = Frame::default();
    list.begin(width, height, Some(Color::BLACK));
    draw(&mut list);
    Painter::default().paint(&list, &mut frame);
    frame
}

fn ascii(width: usize, height: usize, draw: impl FnOnce(&mut DrawList)) -> Vec<String> {
    let mark = |&pixel: &u32| if pixel == Color::BLACK.0 { '.' } else { '#' };
    painted(width, height, draw).pixels.chunks(width).map(|row| row.iter().map(mark).collect()).collect()
}

impl Painter {
    /// One for each vector level that this machine has, on one thread and on three.
    pub fn of_every_kind() -> Vec<Self> {
        let best = Level::new();
        let mut levels = vec![best, Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(best.as_avx2().map(Simd::level).into_iter().chain(best.as_sse4_2().map(Simd::level)));
        let painter = |level, threads| {
            let mut painter = Self::new(threads);
            painter.level = level;
            painter
        };
        levels.into_iter().flat_map(|level| [painter(level, 1), painter(level, 3)]).collect()
    }
}

#[test]
fn every_vector_level_and_thread_count_matches_a_pixel_by_pixel_reference() {
    let size = [333, 700];
    let mut rng = Rng::new(5);
    let mut list = DrawList::default();
    list.begin(size[0], size[1], Some(Color(0xff20_4060)));
    let mut expected = reference::Picture::new(size, 0xff20_4060);
    for case in 0..900 {
        let width = *rng.pick(&[1, 7, 16, 32, 45, 150]);
        let height = rng.int(1, 150) as usize;
        let alphas: &[u32] = if case % 2 == 0 { &[0, 255] } else { &[0, 1, 77, 128, 254, 255] };
        let texels =
            Vec::from_iter((0..width * height).map(|_| rng.pick(alphas) << 24 | rng.next() as u32 >> 8));
        let is_turned = case % 5 < 2;
        let sprite = reference::Sprite {
            texels: &texels,
            size: [width, height],
            position: [rng.between(-40.0, 370.0), rng.between(-40.0, 740.0)],
            scale: if is_turned { [rng.between(-2.0, 2.0), rng.between(-2.0, 2.0)] } else { [1.0; 2] },
            degrees: if is_turned { rng.between(0.0, 360.0) } else { 0.0 },
            tint: if case % 3 == 0 { rng.next() as u32 } else { u32::MAX },
        };
        expected.draw(&sprite);
        let image = Arc::new(Image::from_fn(width, height, |x, y| Color(texels[y * width + x])));
        let transform = Transform {
            position: vec2(sprite.position[0], sprite.position[1]),
            scale: vec2(sprite.scale[0], sprite.scale[1]),
            turn: Vec2::direction(sprite.degrees),
        };
        list.sprite(&image, image.size() / 2.0, transform, Color(sprite.tint));

        let area = [rng.int(0, 230), rng.int(0, 600), rng.int(1, 99), 60];
        let color = rng.next() as u32;
        expected.fill(area.map(|side| side as usize), color);
        list.fill_rect(PixelRect::sized(area[0], area[1], area[2], area[3]), Color(color));
    }
    let expected = expected.pixels();
    assert!(expected.iter().flatten().count() * 100 > expected.len() * 98, "too many pixels are left open");
    assert!(list.covered_pixels() > 4_000_000, "the frame must be heavy enough to use threads");
    for (kind, mut painter) in Painter::of_every_kind().into_iter().enumerate() {
        let mut frame = Frame::default();
        painter.paint(&list, &mut frame);
        let wrong = frame
            .pixels
            .iter()
            .zip(&expected)
            .position(|(found, expected)| expected.is_some_and(|expected| *found != expected));
        assert_eq!((frame.pixels.len(), wrong), (expected.len(), None), "painter {kind}");
    }
}

/// The mixes of drawing in `step::tests` hold the first painter to a reference, on canvases too.
#[test]
fn every_vector_level_and_thread_count_paints_a_canvas_alike() {
    let mut rng = Rng::new(9);
    let image = Arc::new(Image::from_fn(150, 150, |_, _| Color(rng.next() as u32)));
    let mut list = DrawList::default();
    list.begin(333, 400, None);
    for case in 0..600 {
        let blend = *rng.pick(&[Blend::Normal, Blend::Add, Blend::Multiply, Blend::Erase]);
        list.set_style(Style { blend, left_out: *rng.pick(&[0, 0, 23]), recolor: None });
        list.set_clip(Some(PixelRect::sized(rng.int(-9, 99), rng.int(-9, 99), rng.int(200, 340), 400)));
        let at = vec2(rng.between(0.0, 333.0), rng.between(0.0, 400.0));
        let tint = Color(if case % 2 == 0 { u32::MAX } else { rng.next() as u32 });
        let turn = Vec2::direction(*rng.pick(&[0.0, 0.0, 33.0]));
        list.sprite(&image, Vec2::ONE * 75.0, Transform { turn, ..Transform::at(at) }, tint);
        list.circle(at, 20.0, true, tint);
    }
    assert!(list.covered_pixels() > 4_000_000, "the list must be heavy enough to use threads");
    let painted = |mut painter: Painter| {
        let mut canvas = Image::clear([333, 400]);
        painter.paint_on(&list, &mut canvas);
        canvas.pixels().to_vec()
    };
    let all = Vec::from_iter(Painter::of_every_kind().into_iter().map(painted));
    assert!(all.iter().all(|pixels| *pixels == all[0]));
    assert!(all[0].chunks(333 + 16).all(|row| row[333..] == [0; 16]), "the padding must stay clear");
}

#[test]
fn a_whole_scale_gives_each_pixel_a_whole_square_at_any_quarter_turn() {
    let mut rng = Rng::new(2);
    for _ in 0..500 {
        let [width, height] = [(); 2].map(|()| rng.int(1, 6) as usize);
        let image =
            Arc::new(Image::from_fn(width, height, |x, y| Color(0xff00_0001 + (y * width + x) as u32)));
        let [across, down] = [(); 2].map(|()| rng.int(1, 7) * rng.pick(&[-1, 1]));
        let transform = Transform {
            position: vec2(rng.int(100, 120) as f64, rng.int(100, 120) as f64) / 2.0,
            scale: vec2(across as f64, down as f64),
            turn: Vec2::direction(90.0 * rng.int(0, 3) as f64),
        };
        let frame =
            painted(110, 110, |list| list.sprite(&image, image.size() / 2.0, transform, Color::WHITE));
        for texel in 0..width * height {
            let count = frame.pixels.iter().filter(|&&pixel| pixel == 0xff00_0001 + texel as u32).count();
            assert_eq!(count as i64, (across * down).abs(), "{width}x{height} by {transform:?}");
        }
    }
}

#[test]
fn flips_and_quarter_turns_move_whole_pixels() {
    let corner =
        Arc::new(Image::from_fn(3, 2, |x, y| if y == 0 || x == 0 { Color::WHITE } else { Color(0) }));
    let drawn = |scale, degrees| {
        let transform = Transform { position: vec2(3.0, 3.0), scale, turn: Vec2::direction(degrees) };
        ascii(6, 5, |list| list.sprite(&corner, Vec2::ZERO, transform, Color::WHITE))
    };
    assert_eq!(drawn(vec2(-1.0, 1.0), 0.0)[3..], ["###...", "..#..."]);
    assert_eq!(drawn(Vec2::ONE, 90.0)[..3], ["...#..", "...#..", "...##."]);
}

#[test]
fn a_creeping_camera_never_changes_the_distance_between_sprites() {
    let dot = Arc::new(Image::from_fn(1, 1, |_, _| Color::WHITE));
    for step in 0..100 {
        let row = ascii(30, 1, |list| {
            list.set_camera(vec2(f64::from(step) * 0.1, 0.0), 1.0);
            for x in [10.3, 20.7] {
                list.sprite(&dot, Vec2::ZERO, Transform::at(vec2(x, 0.0)), Color::WHITE);
            }
        });
        assert_eq!(row[0].rfind('#').unwrap() - row[0].find('#').unwrap(), 10);
    }
}

#[test]
fn shapes_cover_the_pixels_drawn_on_paper() {
    let white = Color::WHITE;
    assert_eq!(ascii(5, 2, |list| list.line(vec2(4.0, 1.0), Vec2::ZERO, white)), ["##...", "..###"]);
    let ring = ascii(5, 5, |list| list.circle(vec2(2.0, 2.0), 2.0, false, white));
    assert_eq!(ring, [".###.", "#...#", "#...#", "#...#", ".###."]);
    let wedge = [Vec2::ZERO, vec2(4.0, 0.0), vec2(0.0, 2.0)];
    assert_eq!(ascii(4, 2, |list| list.polygon(&wedge, true, white)), ["###.", "#..."]);
    assert_eq!(
        ascii(4, 3, |list| list.frame_rect(PixelRect::sized(0, 0, 4, 3), 1, white)),
        ["####", "#..#", "####"]
    );
}

#[test]
fn wild_sizes_are_clipped_exactly() {
    let diagonal = ascii(3, 3, |list| list.line(Vec2::ONE * -1e15, Vec2::ONE * 1e15, Color::WHITE));
    assert_eq!(diagonal, ["#..", ".#.", "..#"]);
    let dot = Arc::new(Image::from_fn(2, 2, |_, _| Color::WHITE));
    for (scale, expected) in [(1e9, "###"), (0.0, "...")] {
        let transform = Transform { scale: Vec2::ONE * scale, ..Transform::at(Vec2::ZERO) };
        assert_eq!(ascii(3, 1, |list| list.sprite(&dot, Vec2::ONE, transform, Color::WHITE)), [expected]);
    }
    assert_eq!(ascii(3, 1, |list| list.circle(Vec2::ZERO, 1e300, true, Color::WHITE)), ["###"]);
}

#[test]
fn the_pointer_maps_through_scale_and_bars() {
    let view = Viewport::new([320, 180], [1000, 600], Fit::Whole);
    assert_eq!(
        [view.to_game(20, 30), view.to_game(979, 569), view.to_game(19, 30)],
        [[0, 0], [319, 179], [-1, 0]]
    );
}

fn presented(painter: &mut Painter, picture: &Frame, overlay: &DrawList) -> Frame {
    let [width, height] = overlay.size();
    let mut pixels = Vec::new();
    painter.present(picture, Presentation::default(), overlay, |top, strip| {
        assert_eq!(top * width, pixels.len());
        pixels.extend_from_slice(strip);
    });
    assert_eq!(pixels.len(), width * height);
    Frame { width, height, pixels }
}

fn shown(picture: &Frame, presentation: Presentation, [width, height]: [usize; 2]) -> Vec<u32> {
    let mut overlay = DrawList::default();
    let mut pixels = Vec::new();
    overlay.begin(width, height, None);
    Painter::default().present(picture, presentation, &overlay, |_, strip| pixels.extend_from_slice(strip));
    pixels
}

#[test]
fn filling_keeps_the_shape_and_mixes_only_the_pixel_that_an_edge_falls_in() {
    let game =
        Frame { width: 2, height: 2, pixels: vec![0xff00_0000, 0xff00_00c8, 0xff00_0000, 0xff00_00c8] };
    let fill = Presentation { fit: Fit::Fill, ..Presentation::default() };
    let blues = Vec::from_iter(shown(&game, fill, [7, 5]).iter().map(|pixel| pixel & 255));
    assert_eq!(blues, [0, 0, 0, 100, 200, 200, 0].repeat(5));
    let view = Viewport::new([320, 180], [1000, 600], Fit::Fill);
    assert_eq!(
        [view.to_game(0, 18), view.to_game(999, 580), view.to_game(500, 17)],
        [[0, 0], [319, 179], [160, -1]]
    );
    for window in [[1, 1], [1, 9], [3, 2], [1000, 3]] {
        let crt = Presentation { filter: Filter::Crt, ..fill };
        assert_eq!(shown(&Frame::new(7, 5), crt, window).len(), window[0] * window[1]);
    }
}

#[test]
fn a_picture_fills_the_room_that_tools_leave_and_is_mixed_as_it_shrinks() {
    let game = Frame { width: 3, height: 3, pixels: [0xff00_0000, 0xff00_00f0, 0xff00_0000].repeat(3) };
    let room = Some(PixelRect::sized(1, 1, 2, 2));
    let blues = shown(&game, Presentation { room, ..Presentation::default() }, [4, 3]);
    // The middle column is a third of each window pixel: 240 / 3, less the rounding.
    assert_eq!(
        Vec::from_iter(blues.iter().map(|pixel| (pixel & 255).div_ceil(4) * 4)),
        [0, 0, 0, 0, 0, 80, 80, 0, 0, 80, 80, 0]
    );
}

#[test]
fn the_crt_filter_darkens_the_last_third_of_each_line() {
    let game = Frame { width: 2, height: 2, pixels: vec![u32::MAX; 4] };
    let pixels = shown(&game, Presentation { filter: Filter::Crt, ..Presentation::default() }, [6, 6]);
    assert_eq!(Vec::from_iter(pixels.chunks(6).map(|row| row[3] & 255)), [255, 255, 127].repeat(2));
}

#[test]
fn an_overlay_shown_in_strips_is_the_overlay_painted_on_a_whole_frame() {
    let game = Frame { width: 7, height: 5, pixels: (1..=35).map(|n| Color::BLACK.0 | (n * 7)).collect() };
    let mut overlay = DrawList::default();
    let mut painter = Painter::default();
    overlay.begin(3000, 53, None);
    let mut whole = presented(&mut painter, &game, &overlay);
    overlay.circle(vec2(1500.0, 25.0), 22.0, true, Color::WHITE.faded(0.5));
    painter.paint(&overlay, &mut whole);
    assert!(presented(&mut painter, &game, &overlay) == whole);
}

#[test]
fn each_window_pixel_shows_the_game_pixel_that_the_pointer_would_name() {
    let game = Frame { width: 7, height: 5, pixels: (1..=35).collect() };
    let mut overlay = DrawList::default();
    let mut painter = Painter::default();
    // The first is several strips high, and they part it in the middle of a game pixel.
    for (width, height) in [(3000, 53), (7, 5), (15, 30), (23, 16), (30, 21), (50, 37), (4, 9), (1, 1)] {
        overlay.begin(width, height, None);
        let window = presented(&mut painter, &game, &overlay);
        let view = Viewport::new([7, 5], [width, height], Fit::Whole);
        for (index, &shown) in window.pixels.iter().enumerate() {
            let [x, y] = view.to_game((index % width) as i64, (index / width) as i64);
            assert_eq!(Color(shown), game.get(x, y).unwrap_or(Color::BLACK), "{width}x{height} at {index}");
        }
    }
}
