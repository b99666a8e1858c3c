mod reference;

use std::sync::Arc;

use fearless_simd::{Level, Simd};

use super::*;
use crate::math::{PixelRect, Rng, Transform, Vec2, vec2};

fn painted(width: usize, height: usize, draw: impl FnOnce(&mut DrawList)) -> Canvas {
    let mut list = DrawList::default();
    let mut canvas = Canvas::default();
    list.begin(width, height, Some(Color::BLACK));
    draw(&mut list);
    Painter::default().paint(&list, &mut canvas);
    canvas
}

fn ascii(width: usize, height: usize, draw: impl FnOnce(&mut DrawList)) -> Vec<String> {
    let mark = |&pixel: &u32| if pixel == Color::BLACK.0 { '.' } else { '#' };
    painted(width, height, draw).pixels.chunks(width).map(|row| row.iter().map(mark).collect()).collect()
}

fn every_level() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(best.as_avx2().map(Simd::level).into_iter().chain(best.as_sse4_2().map(Simd::level)));
    levels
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
    for (level, threads) in every_level().into_iter().flat_map(|level| [(level, 1), (level, 3)]) {
        let mut painter = Painter::new(threads);
        let mut canvas = Canvas::default();
        painter.level = level;
        painter.paint(&list, &mut canvas);
        let wrong = canvas
            .pixels
            .iter()
            .zip(&expected)
            .position(|(found, expected)| expected.is_some_and(|expected| *found != expected));
        assert_eq!((canvas.pixels.len(), wrong), (expected.len(), None), "{level:?} on {threads} threads");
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
            list.set_camera(vec2(f64::from(step) * 0.1, 0.0));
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
        ascii(4, 3, |list| list.frame_rect(PixelRect::sized(0, 0, 4, 3), white)),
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
    let view = Viewport::fit([320, 180], [1000, 600]);
    assert_eq!(
        [view.to_game(20, 30), view.to_game(979, 569), view.to_game(19, 30)],
        [[0, 0], [319, 179], [-1, 0]]
    );
}

fn presented(painter: &mut Painter, picture: &Canvas, overlay: &DrawList) -> Canvas {
    let [width, height] = overlay.size();
    let mut pixels = Vec::new();
    painter.present(picture, overlay, |top, strip| {
        assert_eq!(top * width, pixels.len());
        pixels.extend_from_slice(strip);
    });
    assert_eq!(pixels.len(), width * height);
    Canvas { width, height, pixels }
}

#[test]
fn an_overlay_shown_in_strips_is_the_overlay_painted_on_a_whole_frame() {
    let game = Canvas { width: 7, height: 5, pixels: (1..=35).map(|n| Color::BLACK.0 | (n * 7)).collect() };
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
    let game = Canvas { width: 7, height: 5, pixels: (1..=35).collect() };
    let mut overlay = DrawList::default();
    let mut painter = Painter::default();
    // The first is several strips high, and they part it in the middle of a game pixel.
    for (width, height) in [(3000, 53), (7, 5), (15, 30), (23, 16), (30, 21), (50, 37), (4, 9), (1, 1)] {
        overlay.begin(width, height, None);
        let window = presented(&mut painter, &game, &overlay);
        let view = Viewport::fit([7, 5], [width, height]);
        for (index, &shown) in window.pixels.iter().enumerate() {
            let [x, y] = view.to_game((index % width) as i64, (index / width) as i64);
            assert_eq!(Color(shown), game.get(x, y).unwrap_or(Color::BLACK), "{width}x{height} at {index}");
        }
    }
}
