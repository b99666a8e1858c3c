//! Whole colliders: whether two meet, when they first do, and how far apart they are.

use smallvec::{SmallVec, smallvec};

use super::mask::bits_between;
use super::sweep::Window;
use super::{Hit, Impact, Piece, PlacedMask, Polygon, SKIN, Slopes, least_depth};
use crate::math::{PixelRect, Rect, Transform, Vec2, pixel, vec2};

pub type Pieces = SmallVec<[Piece; 1]>;

#[derive(Clone, Debug)]
pub enum Body<'a> {
    Pieces(Pieces),
    Mask(PlacedMask<'a>),
}

impl From<Piece> for Body<'_> {
    fn from(piece: Piece) -> Self {
        Self::Pieces(smallvec![piece])
    }
}

impl Body<'_> {
    pub fn polygon(polygon: &Polygon, transform: &Transform) -> Self {
        Self::Pieces(polygon.parts.iter().map(|part| Piece::placed_convex(part, transform)).collect())
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Self::Pieces(pieces) => Piece::bounds_of(pieces),
            Self::Mask(mask) => mask.area.rect(),
        }
    }

    pub fn moved(&self, by: Vec2) -> Self {
        match self {
            Self::Pieces(pieces) => Self::Pieces(pieces.iter().map(|piece| piece.moved(by)).collect()),
            Self::Mask(mask) => Self::Mask(mask.moved(by)),
        }
    }

    /// The convex pieces that may reach into `region`. A mask gives boxes over its drawn pixels.
    pub fn pieces(&self, region: Rect) -> Pieces {
        match self {
            Self::Pieces(pieces) => pieces.clone(),
            Self::Mask(mask) => mask.boxes(region.grown(1.0).pixels()).into_iter().map(Piece::Box).collect(),
        }
    }

    /// As [`pieces`](Self::pieces), but a mask is not floored, so that it can move by fractions.
    pub fn free_pieces(&self, region: Rect) -> Pieces {
        match self {
            Self::Pieces(pieces) => pieces.clone(),
            Self::Mask(mask) => {
                self.pieces(region.grown(1.0)).iter().map(|piece| piece.moved(-mask.snap())).collect()
            }
        }
    }

    /// What makes the steps of painted ground into slopes for a walker. `is_free` is for [`free_pieces`](Self::free_pieces).
    pub fn ramps(&self, region: Rect, slopes: Slopes, is_free: bool) -> Vec<Piece> {
        let (Self::Mask(mask), tallest @ 1..) = (self, slopes.tallest_step()) else { return Vec::new() };
        let shift = if is_free { -mask.snap() } else { Vec2::ZERO };
        let ramps = mask.ramps(region.grown(2.0).pixels(), tallest).into_iter();
        ramps.map(|corners| Piece::Convex(corners.iter().map(|&corner| corner + shift).collect())).collect()
    }

    /// `touching` says whether shapes that merely touch count. Two masks must always share a pixel.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self, touching: bool) -> bool {
        match (self, other) {
            (Self::Pieces(ours), Self::Pieces(theirs))
                if let ([Piece::Box(a)], [Piece::Box(b)]) = (&ours[..], &theirs[..]) =>
            {
                -a.gap(*b) > least_depth(touching)
            }
            (Self::Pieces(_), Self::Pieces(_)) => self.hit(other, touching).is_some(),
            (Self::Mask(a), Self::Mask(b)) if let Some(answer) = a.plainly_overlaps(b) => answer,
            _ => self.shared_words(other, touching, 4 << 20).next().is_some(),
        }
    }

    /// The deepest hit between the two as they stand.
    pub fn hit(&self, other: &Self, touching: bool) -> Option<Hit> {
        match (self, other) {
            (Self::Pieces(ours), Self::Pieces(theirs)) => near_pairs(ours, Vec2::ZERO, theirs)
                .map(|(a, b)| a.against(b))
                .filter(|hit| hit.counts(touching))
                .max_by(|a, b| a.depth.total_cmp(&b.depth)),
            _ => self.overlaps(other, touching).then(|| self.pixel_hit(other, touching)),
        }
    }

    /// The first hit of a step in which each body came to where it is by its motion.
    pub fn sweep(&self, motion: Vec2, other: &Self, other_motion: Vec2, touching: bool) -> Option<Impact> {
        let relative = motion - other_motion;
        let at = |time: f64| (self.moved(motion * (time - 1.0)), other.moved(other_motion * (time - 1.0)));
        let (ours, theirs) = at(0.0);
        if let Some(hit) = ours.hit(&theirs, touching) {
            return Some(Impact { time: 0.0, hit });
        }
        if let (Self::Pieces(ours), Self::Pieces(theirs)) = (&ours, &theirs) {
            let mut first = None;
            for impact in
                near_pairs(ours, relative, theirs).filter_map(|(a, b)| a.enters(relative, b, touching))
            {
                impact.keep_earliest(&mut first);
            }
            return first.map(|Impact { time, hit }| Impact {
                time,
                hit: Hit { point: hit.point + other_motion * time, ..hit },
            });
        }
        // Flooring can bring masks up to two pixels nearer than their positions say.
        let window = Window::of_boxes(ours.bounds().grown(2.0), relative, theirs.bounds())?;
        let shared = ours.bounds().size().min(theirs.bounds().size()) + Vec2::ONE;
        let affordable = (1e8 / (shared.x * shared.y)).clamp(4.0, 65_536.0);
        let samples =
            (relative.length() * (window.closes - window.opens)).ceil().clamp(1.0, affordable) as u32;
        (1..=samples).find_map(|sample| {
            let time = window.closes
                - (window.closes - window.opens) * f64::from(samples - sample) / f64::from(samples);
            let (ours, theirs) = at(time);
            Some(Impact { time, hit: ours.hit(&theirs, touching)? })
        })
    }

    /// Negative when the two overlap, and zero when they touch.
    pub fn gap(&self, other: &Self) -> f64 {
        if let Some(hit) = self.hit(other, false) {
            return -hit.depth;
        }
        let ours = self.pieces(self.bounds());
        let theirs = other.pieces(other.bounds());
        let mut least = f64::MAX;
        for (a, b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
            if a.bounds().gap(b.bounds()) < least {
                least = least.min(-a.against(b).depth);
            }
        }
        if least > SKIN { least } else { 0.0 }
    }

    /// A box holds its top and left edges but not the others, as a pixel does.
    pub fn contains(&self, point: Vec2) -> bool {
        let point = Piece::point(point + Vec2::ONE * (SKIN / 8.0));
        self.pieces(point.bounds()).iter().any(|piece| point.against(piece).depth >= 0.0)
    }

    /// Where a ray first comes into the body. One that starts inside does not hit. One that starts on the
    /// surface and points inwards hits at time 0.
    pub fn raycast(&self, start: Vec2, motion: Vec2) -> Option<Impact> {
        const RUN_UP: f64 = 1e-3;
        let ray = Piece::point(start);
        Window::of_boxes(ray.bounds(), motion, self.bounds())?;
        let first_from = |start: Vec2, motion: Vec2| {
            let ray = Piece::point(start);
            let mut first = None;
            for piece in self.pieces(ray.bounds().swept(motion)) {
                ray.enters(motion, &piece, true).map(|impact| impact.keep_earliest(&mut first));
            }
            first
        };
        let is_touching = |point: &Piece| {
            self.pieces(point.bounds()).iter().any(|piece| point.touches(piece, 2.0 * SKIN).is_some())
        };
        if !is_touching(&ray) {
            return first_from(start, motion);
        }
        let run_up = motion.normalized() * RUN_UP;
        if !is_touching(&Piece::point(start - run_up)) {
            let impact = first_from(start - run_up, run_up * 2.0);
            let at_surface =
                impact.filter(|impact| ((impact.time - 0.5) * impact.hit.normal.dot(run_up)).abs() <= SKIN);
            if let Some(Impact { hit, .. }) = at_surface {
                return Some(Impact { time: 0.0, hit: Hit { point: start, ..hit } });
            }
        }
        first_from(start, motion).filter(|_| !self.contains(start))
    }

    /// Up to 64 pixels from (`x`, `y`) rightwards, set where the body reaches into them.
    fn word(&self, x: i64, right: i64, y: i64, touching: bool) -> u64 {
        let inset = least_depth(touching);
        match self {
            Self::Mask(mask) => mask.word(x, right, y),
            Self::Pieces(pieces) => pieces
                .iter()
                .filter_map(|piece| piece.extent_between(y as f64 + inset, y as f64 + 1.0 - inset))
                .fold(0, |word, (from, to)| {
                    word | bits_between(pixel(from + inset) - x, pixel(to - inset) + 1 - x)
                }),
        }
    }

    /// The words in which both have pixels. An overlap of more than `most` pixels is only sampled.
    fn shared_words(&self, other: &Self, touching: bool, most: i64) -> impl Iterator<Item = (i64, i64, u64)> {
        let area = |body: &Self| body.bounds().grown(f64::from(matches!(body, Self::Pieces(_)))).pixels();
        let region =
            Some(area(self).clipped(area(other))).filter(|region| !region.is_empty()).unwrap_or_default();
        let PixelRect { left, top, right, bottom } = region;
        let across = (region.width() / (most >> 10).max(1024) + 1) as usize;
        let down = ((region.width() / across as i64).saturating_mul(region.height()) / most + 1) as usize;
        let places = (top..bottom)
            .step_by(down)
            .flat_map(move |y| (left..right).step_by(64 * across).map(move |x| (x, y)));
        places.filter_map(move |(x, y)| {
            let ours = Some(self.word(x, right, y, touching)).filter(|&word| word != 0)?;
            Some((x, y, ours & other.word(x, right, y, touching))).filter(|&(.., word)| word != 0)
        })
    }

    /// Pixels have no faces, so the normal is the way in which the shared area shrinks fastest.
    fn pixel_hit(&self, other: &Self, touching: bool) -> Hit {
        const SAMPLED_ABOVE: i64 = 1 << 18;
        let area = |shift: Vec2| {
            let moved = self.moved(shift);
            f64::from(
                moved
                    .shared_words(other, touching, SAMPLED_ABOVE)
                    .map(|(.., word)| word.count_ones())
                    .sum::<u32>(),
            )
        };
        let slope = |axis: Vec2| area(-axis) - area(axis);
        let ours = self.bounds();
        let theirs = other.bounds();
        let normal = [vec2(slope(vec2(1.0, 0.0)), slope(vec2(0.0, 1.0))), ours.centre() - theirs.centre()]
            .into_iter()
            .find(|&direction| direction != Vec2::ZERO)
            .map_or(vec2(0.0, -1.0), Vec2::normalized);

        let is_clear = |distance: f64| {
            let shift = normal * distance;
            self.moved(vec2(shift.x.round(), shift.y.round()))
                .shared_words(other, false, SAMPLED_ABOVE)
                .next()
                .is_none()
        };
        let mut inside = 0.0;
        let mut depth = f64::from(!is_clear(0.0));
        while depth < 1e15 && !is_clear(depth) {
            inside = depth;
            depth *= 2.0;
        }
        while depth - inside > (depth / 1024.0).max(1.0) {
            let middle = ((inside + depth) / 2.0).floor();
            *(if is_clear(middle) { &mut depth } else { &mut inside }) = middle;
        }

        let shared = self.shared_words(other, touching, SAMPLED_ABOVE).map(|(x, y, word)| {
            let first = x + i64::from(word.trailing_zeros());
            let end = x + 64 - i64::from(word.leading_zeros());
            PixelRect::sized(first, y, end - first, 1).rect()
        });
        let point = shared.reduce(Rect::union).unwrap_or(ours.intersection(theirs)).centre();
        Hit { normal, depth, point, is_corner: false }
    }
}

fn near_pairs<'a>(
    ours: &'a [Piece],
    motion: Vec2,
    theirs: &'a [Piece],
) -> impl Iterator<Item = (&'a Piece, &'a Piece)> {
    ours.iter().flat_map(move |a| {
        let reach = a.bounds().swept(motion).grown(SKIN);
        theirs.iter().filter(move |b| reach.meets(b.bounds())).map(move |b| (a, b))
    })
}
