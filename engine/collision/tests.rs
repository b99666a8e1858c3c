use super::piece::edges;
use super::*;
use crate::math::{Rect, Rng, Transform, vec2};

fn boxed(x: f64, y: f64, width: f64, height: f64) -> Piece {
    Piece::Box(Rect::sized(vec2(x, y), vec2(width, height)))
}

fn points(corners: &[(f64, f64)]) -> Vec<Vec2> {
    corners.iter().map(|&(x, y)| vec2(x, y)).collect()
}

fn outline_body(outline: &[Vec2], transform: &Transform) -> Body<'static> {
    Body::polygon(&Polygon::new(outline.to_vec()).unwrap(), transform)
}

/// Star-shaped, so simple, and mostly concave.
fn random_outline(rng: &mut Rng) -> Vec<Vec2> {
    let count = rng.int(4, 10);
    let winding = *rng.pick(&[1.0, -1.0]);
    (0..count)
        .map(|i| {
            Vec2::direction(winding * (i as f64 + rng.between(0.0, 0.8)) * 360.0 / count as f64)
                * rng.between(4.0, 20.0)
        })
        .collect()
}

fn random_transform(rng: &mut Rng) -> Transform {
    let mut transform = Transform::at(vec2(rng.between(-25.0, 25.0), rng.between(-25.0, 25.0)));
    if rng.int(0, 2) > 0 {
        let mut side = || rng.between(0.5, 1.5) * rng.pick(&[1.0, -1.0]);
        transform.scale = vec2(side(), side());
        transform.turn = Vec2::direction(rng.between(0.0, 360.0));
    }
    transform
}

fn random_body<'a>(rng: &mut Rng, kind: usize, mask: &'a Mask) -> Body<'a> {
    let transform = random_transform(rng);
    match kind {
        0 => Piece::placed_box(Rect::new(-9.0, -5.0, 9.0, 5.0), &transform).into(),
        1 => Piece::placed_circle(Vec2::ZERO, rng.between(2.0, 12.0), &transform).into(),
        2 => outline_body(&random_outline(rng), &transform),
        _ => Body::Mask(PlacedMask::new(mask, vec2(10.0, 10.0), transform)),
    }
}

fn disc() -> Mask {
    Mask::from_fn(20, 20, |x, y| vec2(x as f64 - 9.5, y as f64 - 9.5).length() < 10.0)
}

/// The even-odd rule.
fn inside(outline: &[Vec2], p: Vec2) -> bool {
    edges(outline)
        .filter(|(a, b)| (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x))
        .count()
        % 2
        == 1
}

#[test]
fn polygons_overlap_exactly_when_edges_cross_or_one_holds_the_other() {
    let mut rng = Rng::new(1);
    let mut hits = 0;
    for case in 0..3000 {
        let [(a, body_a), (b, body_b)] = [(); 2].map(|()| {
            let outline = random_outline(&mut rng);
            let transform = random_transform(&mut rng);
            (
                Vec::from_iter(outline.iter().map(|&corner| transform.apply(corner))),
                outline_body(&outline, &transform),
            )
        });
        let parts = |p: Vec2, q: Vec2, r: Vec2, s: Vec2| (q - p).cross(r - p) * (q - p).cross(s - p) < 0.0;
        let cross = edges(&a).any(|(p, q)| edges(&b).any(|(r, s)| parts(p, q, r, s) && parts(r, s, p, q)));
        let expected = cross || inside(&a, b[0]) || inside(&b, a[0]);
        assert_eq!(body_a.overlaps(&body_b, false), expected, "case {case}");
        assert_eq!(body_a.gap(&body_b) < 0.0, expected, "case {case}");
        assert_eq!(body_a.contains(b[0]), inside(&a, b[0]), "case {case}");
        hits += usize::from(expected);
    }
    assert!((500..2500).contains(&hits));
}

#[test]
fn swapping_any_pair_negates_the_normal_and_keeps_the_depth() {
    let mut rng = Rng::new(2);
    let mask = disc();
    for case in 0..4000 {
        let a = random_body(&mut rng, case % 4, &mask);
        let b = random_body(&mut rng, case / 4 % 4, &mask);
        let forward = a.hit(&b, false);
        let backward = b.hit(&a, false);
        assert_eq!(forward.is_some(), backward.is_some(), "case {case}");
        if let Some((forward, backward)) = forward.zip(backward) {
            assert!(
                (forward.normal + backward.normal).length() < 1e-6,
                "case {case}: {forward:?} {backward:?}"
            );
            assert!(
                (forward.depth - backward.depth).abs() < 1e-5 && (forward.normal.length() - 1.0).abs() < 1e-9,
                "case {case}"
            );
        }
    }
}

#[test]
fn moving_a_convex_shape_by_its_depth_just_frees_it() {
    let mut rng = Rng::new(3);
    let mask = disc();
    for case in 0..3000 {
        let a = random_body(&mut rng, case % 2, &mask);
        let b = random_body(&mut rng, case / 2 % 2, &mask);
        if let Some(hit) = a.hit(&b, false).filter(|hit| hit.depth > 0.01) {
            assert!(!a.moved(hit.normal * (hit.depth + 1e-5)).overlaps(&b, false), "case {case}");
            assert!(a.moved(hit.normal * (hit.depth - 0.005)).overlaps(&b, false), "case {case}");
        }
    }
}

#[test]
fn sweeps_find_the_time_that_tiny_steps_do() {
    const STEPS: u32 = 1000;
    let mut rng = Rng::new(4);
    let mask = disc();
    let mut hits = 0;
    for case in 0..480 {
        let a = random_body(&mut rng, case % 4, &mask);
        let b = random_body(&mut rng, case / 4 % 4, &mask);
        let [motion_a, motion_b] = [(); 2].map(|()| vec2(rng.between(-60.0, 60.0), rng.between(-60.0, 60.0)));
        let a = a.moved(motion_a * 0.5);
        let b = b.moved(motion_b * 0.5);
        let overlaps_at =
            |time: f64| a.moved(motion_a * (time - 1.0)).overlaps(&b.moved(motion_b * (time - 1.0)), false);
        let times: Vec<f64> = (0..=STEPS)
            .map(|step| f64::from(step) / f64::from(STEPS))
            .filter(|&time| overlaps_at(time))
            .collect();
        let found = a.sweep(motion_a, &b, motion_b, false);
        let pixel_time = 1.0 / (motion_a - motion_b).length();
        if matches!((&a, &b), (Body::Pieces(_), Body::Pieces(_))) {
            assert_eq!(found.is_some(), !times.is_empty(), "case {case}");
            assert!(
                found.is_none_or(|found| (found.time - times[0]).abs() <= 1.001 / f64::from(STEPS)),
                "case {case}"
            );
        } else {
            // Samples a pixel apart cannot miss an overlap that lasts longer than a pixel.
            let window = (pixel_time * f64::from(STEPS)) as usize + 2;
            let lasting = times
                .windows(window)
                .find(|run| run[window - 1] - run[0] < (window as f64 - 0.5) / f64::from(STEPS));
            assert!(
                lasting.is_none_or(|run| found.is_some_and(|found| found.time <= run[window - 1])),
                "case {case}"
            );
            assert!(found.is_none_or(|found| overlaps_at(found.time)), "case {case}");
        }
        hits += usize::from(found.is_some());
    }
    assert!((150..450).contains(&hits), "{hits}");
}

#[test]
fn no_speed_tunnels_through_a_thin_wall() {
    let mut rng = Rng::new(5);
    let mask = disc();
    let wall = Body::from(boxed(1000.0, -99.0, 0.5, 198.0));
    for (kind, speed) in (0..4).flat_map(|kind| [(kind, 3e3), (kind, 1e12)]) {
        let motion = vec2(speed, 0.0);
        let impact =
            random_body(&mut rng, kind, &mask).moved(motion).sweep(motion, &wall, Vec2::ZERO, false).unwrap();
        assert!(
            (impact.hit.point.x - 1000.0).abs() < 1.1 && impact.hit.normal.x < -0.5,
            "kind {kind}: {impact:?}"
        );
    }
}

#[test]
fn wide_masks_overlap_as_their_pixels_do() {
    let mut rng = Rng::new(6);
    for case in 0..3000 {
        let [a, b] = [(); 2].map(|()| {
            let width = rng.int(1, 150);
            let height = rng.int(1, 20);
            (width, height, Vec::from_iter((0..25).map(|_| (rng.int(0, width - 1), rng.int(0, height - 1)))))
        });
        let mask = |(width, height, set): &(i64, i64, Vec<_>)| {
            Mask::from_fn(*width as usize, *height as usize, |x, y| set.contains(&(x as i64, y as i64)))
        };
        let x = rng.int(-100, 100);
        let y = rng.int(-10, 10);
        assert_eq!(
            mask(&a).overlaps(&mask(&b), x, y),
            Some(b.2.iter().any(|p| a.2.contains(&(p.0 + x, p.1 + y)))),
            "case {case}"
        );
    }
}

#[test]
fn a_mask_meets_a_shape_where_one_of_its_pixel_squares_does() {
    let mut rng = Rng::new(7);
    let dot = Mask::from_fn(3, 3, |x, y| (x, y) == (1, 1));
    for case in 0..3000 {
        let shape = random_body(&mut rng, case % 3, &dot);
        let corner = vec2(rng.between(-20.0, 20.0), rng.between(-20.0, 20.0));
        let square = Body::from(Piece::Box(Rect::sized(corner.floor() + Vec2::ONE, Vec2::ONE)));
        let mask = Body::Mask(PlacedMask::new(&dot, Vec2::ZERO, Transform::at(corner)));
        assert_eq!(mask.overlaps(&shape, false), square.overlaps(&shape, false), "case {case}");
    }
}

#[test]
fn both_broad_phases_find_what_trying_every_pair_finds() {
    let mut rng = Rng::new(8);
    let mut broad = BroadPhase::default();
    for case in 0..60 {
        let boxes: Vec<Rect> = (0..rng.int(0, 500))
            .map(|_| {
                let (spread, largest) = *rng.pick(
                    &[(200, 8), (200, 8), (200, 16), (9, 1), (900, 700), (1 << 50, 9), (1 << 40, 1 << 41)]
                        [..case % 7 + 1],
                );
                let mut pair = |low, high| vec2(rng.int(low, high) as f64, rng.int(low, high) as f64);
                Rect::sized(pair(-spread, spread), pair(0, largest))
            })
            .collect();
        let all = (0..boxes.len() as u32).flat_map(|a| (a + 1..boxes.len() as u32).map(move |b| [a, b]));
        let expected: Vec<[u32; 2]> =
            all.filter(|&[a, b]| boxes[a as usize].gap(boxes[b as usize]) <= 0.0).collect();
        for method in [Method::Grid, Method::Quadtree] {
            broad.build(method, &boxes);
            let mut pairs = Vec::new();
            let mut near = Vec::new();
            broad.pairs(&mut pairs);
            pairs.iter_mut().for_each(|pair| pair.sort_unstable());
            pairs.sort_unstable();
            assert!(pairs == expected, "case {case} by {method:?}");
            let area = Rect::new(-20.0, 0.0, 30.0, 25.0);
            broad.query(area, |index| near.push(index));
            near.sort_unstable();
            assert_eq!(
                near,
                Vec::from_iter(
                    (0..boxes.len() as u32).filter(|&index| boxes[index as usize].gap(area) <= 0.0)
                )
            );
        }
    }
}

impl Gather for &[Piece] {
    type Detail = ();

    fn gather(&self, _: Rect, _: Vec2, found: &mut Vec<Obstacle<()>>) {
        found.extend(
            self.iter()
                .zip(0..)
                .map(|(piece, solid)| Obstacle::new(solid, (), piece.clone(), Vec2::ZERO, 1.0)),
        );
    }
}

/// With the normals of what it then rests against.
fn slid(body: Piece, motion: Vec2, response: Response, solids: &[Piece]) -> (Outcome, Vec<Vec2>) {
    let body = [body];
    let mut obstacles = Vec::new();
    let mut around = Surroundings::new(&body, Slopes::new(None), &solids, &mut obstacles);
    let intent =
        Intent { motion, velocity: motion, dt: 1.0, response, was_crushed: false, is_dropping: false };
    let outcome = resolve(&mut around, intent, &mut Log::default());
    let mut rests = Default::default();
    around.find_rests(outcome.offset, 1.0, &mut rests);
    (outcome, rests.iter().map(|rest| rest.hit.normal).collect())
}

#[test]
fn leaving_a_shared_corner_is_no_hit() {
    let (outcome, _) = slid(
        boxed(0.0, 32.0, 16.0, 16.0),
        vec2(-4.0, -4.0),
        Response::Slide,
        &[boxed(16.0, 0.0, 32.0, 32.0)],
    );
    assert!(outcome.impacts.is_empty());
    assert_eq!(outcome.end(vec2(0.0, 32.0)), vec2(-4.0, 28.0));
}

#[test]
fn a_circle_misses_distant_flat_boxes_and_turned_triangles() {
    let circle = Body::from(Piece::Circle { centre: vec2(50.0, 50.0), radius: 20.0 });
    for flat in [boxed(200.0, 50.0, 30.0, 0.0), boxed(40.0, 200.0, 30.0, 0.0), boxed(66.0, 66.0, 30.0, 0.0)] {
        assert!(circle.hit(&flat.into(), true).is_none());
    }
    let mut triangle = points(&[(0.0, 0.0), (30.0, 0.0), (0.0, 30.0)]);
    for _winding in 0..2 {
        let turned = Transform { turn: Vec2::direction(40.0), ..Transform::at(vec2(200.0, 60.0)) };
        assert!(circle.hit(&outline_body(&triangle, &turned), true).is_none());
        triangle.reverse();
    }
}

#[test]
fn a_point_in_line_with_two_corners_is_inside_the_hexagon() {
    let hexagon = points(&[(2.0, 1.0), (2.0, 2.0), (1.0, 3.0), (0.0, 2.0), (0.0, 1.0), (1.0, 0.0)]);
    assert!(outline_body(&hexagon, &Transform::at(Vec2::ZERO)).contains(vec2(1.0, 1.1)));
}

#[test]
fn a_bow_tie_is_refused_with_the_edges_that_cross() {
    let fault = Polygon::new(points(&[(0.0, 0.0), (4.0, 4.0), (4.0, 0.0), (0.0, 4.0)])).unwrap_err();
    assert_eq!(
        fault.message,
        "the polygon crosses itself: edge (0, 0) to (4, 4) meets edge (4, 0) to (0, 4)"
    );
}

#[test]
fn boxes_and_circles_slide_over_seams_in_floors_and_walls() {
    for (swap, round, speed) in
        (0..16).map(|bits| (bits & 1 != 0, bits & 2 != 0, [2.0, 0.7, -4.0, -3.3][bits >> 2]))
    {
        let turn = |v: Vec2| if swap { vec2(v.y, v.x) } else { v };
        let floor: Vec<Piece> = (-40..40)
            .map(|i| Piece::Box(Rect::sized(turn(vec2(f64::from(i) * 8.0, 4.0)), Vec2::ONE * 8.0)))
            .collect();
        let mut at = Vec2::ZERO;
        for _ in 0..60 {
            let body = if round {
                Piece::Circle { centre: at, radius: 4.0 }
            } else {
                boxed(at.x - 4.0, at.y - 4.0, 8.0, 8.0)
            };
            let (outcome, rests) = slid(body, turn(vec2(speed, 0.3)), Response::Slide, &floor);
            assert!(
                rests.iter().all(|&normal| (normal - turn(vec2(0.0, -1.0))).length() < 1e-3)
                    && !rests.is_empty()
            );
            at = outcome.end(at);
        }
        assert!((at - turn(vec2(speed * 60.0, 0.0))).length() < 1e-5, "{swap} {round} {speed}: {at:?}");
    }
}

#[test]
fn a_bounce_on_a_seam_reflects_once() {
    let floor = [boxed(-10.0, 10.0, 10.0, 5.0), boxed(0.0, 10.0, 10.0, 5.0)];
    for body in [boxed(-5.0, 3.0, 2.0, 2.0), Piece::Circle { centre: vec2(-5.0, 4.0), radius: 1.0 }] {
        let (outcome, _) = slid(body, vec2(8.0, 8.0), Response::Bounce, &floor);
        assert_eq!((outcome.impacts.len(), outcome.end(Vec2::ZERO)), (1, vec2(8.0, 2.0)));
    }
}

#[test]
fn a_ray_reports_the_nearest_surface() {
    let impact = Body::from(Piece::Circle { centre: vec2(10.0, 3.0), radius: 5.0 })
        .raycast(Vec2::ZERO, vec2(20.0, 0.0))
        .unwrap();
    assert!(
        (impact.hit.point - vec2(6.0, 0.0)).length() < 1e-5
            && (impact.hit.normal - vec2(-0.8, -0.6)).length() < 1e-5
    );
}
