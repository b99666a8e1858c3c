//! The shape that an entity collides as, and where that shape is now.

use std::rc::Rc;

use super::{Entity, Value};
use crate::collision::{Body, Piece, PlacedMask, Polygon};
use crate::fault::{Fault, Result};
use crate::math::{Rect, Vec2};

/// The first three come from the entity's sprite, text or map. The others are about its pivot.
#[derive(Clone, Debug, PartialEq)]
pub enum Collider {
    Box,
    Circle,
    Pixels,
    SizedBox(Vec2),
    SizedCircle(f64),
    Polygon(Rc<Polygon>),
}

impl Collider {
    pub fn parse(value: &Value) -> Result<Self> {
        if let Value::Str(name) = value {
            return match &**name {
                "box" => Ok(Self::Box),
                "circle" => Ok(Self::Circle),
                "pixels" => Ok(Self::Pixels),
                _ => Err(Fault::unknown("collider", name, ["box", "circle", "pixels"])),
            };
        }
        let only_entry = value
            .entries()
            .ok()
            .filter(|entries| entries.len() == 1)
            .and_then(|entries| entries.iter().next());
        let (kind, size) = only_entry.ok_or_else(|| {
            value.mismatch("\"box\", \"circle\", \"pixels\" or a table such as { box = [8, 8] }")
        })?;
        match &**kind {
            "box" if size.point()?.min(Vec2::ZERO) == Vec2::ZERO => Ok(Self::SizedBox(size.point()?)),
            "box" => Err(Fault::new("a box's width and height cannot be negative")),
            "circle" => size.number_in(0.0, f64::MAX).map(Self::SizedCircle),
            "polygon" => size.polygon().map(|polygon| Self::Polygon(Rc::new(polygon))),
            _ => Err(Fault::unknown("collider", kind, ["box", "circle", "polygon"])),
        }
    }

    pub fn to_value(&self) -> Value {
        let pair = |point: &Vec2| Value::array([point.x, point.y]);
        match self {
            Self::Box => "box".into(),
            Self::Circle => "circle".into(),
            Self::Pixels => "pixels".into(),
            Self::SizedBox(size) => Value::map([("box", pair(size))]),
            Self::SizedCircle(radius) => Value::map([("circle", (*radius).into())]),
            Self::Polygon(polygon) => {
                Value::map([("polygon", Value::array(polygon.outline.iter().map(pair)))])
            }
        }
    }

    /// `None` for one that takes its size from the entity's sprite, text or map.
    pub fn own_bounds(&self) -> Option<Rect> {
        match self {
            Self::Box | Self::Circle | Self::Pixels => None,
            Self::SizedBox(size) => Some(Rect::sized(*size * -0.5, *size)),
            Self::SizedCircle(radius) => Some(Rect::default().grown(*radius)),
            Self::Polygon(polygon) => Some(Rect::around(polygon.outline.iter().copied())),
        }
    }
}

impl Entity {
    /// Stands it where a map's object is. With no sprite, text or map, its collider takes the object's size.
    pub fn fit(&mut self, centre: Vec2, size: Vec2, angle: f64) {
        self.angle += angle;
        let visual_centre = self.shared.visual_bounds().map_or(Vec2::ZERO, Rect::centre);
        self.position = centre - (self.transform().apply(visual_centre) - self.position);
        match (&self.shared.collider, self.shared.visual_bounds()) {
            (Some(Collider::Box), None) => {
                self.shared_mut().collider = Some(Collider::SizedBox(size.max(Vec2::ZERO)))
            }
            (Some(Collider::Circle), None) => {
                self.shared_mut().collider = Some(Collider::SizedCircle(size.x.min(size.y).max(0.0) / 2.0))
            }
            _ => {}
        }
    }

    /// For a box or a circle that is not turned: the box round it before scaling, and whether it is round.
    #[inline(always)]
    fn plain_area(&self) -> Option<(Rect, bool)> {
        let shared = &*self.shared;
        match (shared.collider.as_ref()?, &shared.sprite) {
            _ if self.angle != 0.0 || shared.map.is_some() => None,
            (Collider::SizedBox(size), _) => Some((Rect { min: *size * -0.5, max: *size * 0.5 }, false)),
            (Collider::SizedCircle(radius), _) => Some((Rect::default().grown(*radius), true)),
            (collider @ (Collider::Box | Collider::Circle), Some(sheet)) => Some((
                Rect { min: Vec2::ZERO, max: sheet.size }.moved(-shared.pivot()),
                matches!(collider, Collider::Circle),
            )),
            _ => None,
        }
    }

    /// Its body, if that is a box that is not turned. This is the quick way to the usual case.
    #[inline(always)]
    pub fn plain_box(&self) -> Option<Rect> {
        let (area, _) = self.plain_area().filter(|&(_, is_round)| !is_round)?;
        let scale = self.shared.signed_scale();
        Some(Rect::between(area.min.scaled(scale), area.max.scaled(scale)).moved(self.position))
    }

    /// The same, for a circle too.
    #[inline(always)]
    pub fn plain_piece(&self) -> Option<Piece> {
        let (area, true) = self.plain_area()? else { return self.plain_box().map(Piece::Box) };
        let scale = self.shared.signed_scale();
        let centre = self.position + area.centre().scaled(scale);
        let radius = area.size().x.min(area.size().y) / 2.0 * scale.x.abs();
        (scale.x.abs() == scale.y.abs()).then_some(Piece::Circle { centre, radius })
    }

    /// All that its collider, or its map's layers, could touch.
    pub fn reach(&self) -> Rect {
        if let Some(piece) = self.plain_piece() {
            return piece.bounds();
        }
        match (&self.shared.map, self.shared.visual_bounds()) {
            (Some(map), Some(visible)) => {
                let all =
                    map.layers.iter().fold(visible, |all, layer| all.union(visible.moved(layer.offset)));
                Piece::placed_box(all, &self.transform()).bounds()
            }
            _ => self.body().bounds(),
        }
    }

    /// Of its collider, or else its pivot. A pivot at the feet can lie in the wall that they are against.
    pub fn middle(&self) -> Vec2 {
        if self.shared.collider.is_some() { self.reach().centre() } else { self.position }
    }

    /// With no collider, the box around its sprite, text or map stands in, so that queries work on anything.
    pub fn body(&self) -> Body<'_> {
        let shared = &*self.shared;
        let transform = self.transform();
        let area = || {
            shared
                .collider
                .as_ref()
                .and_then(Collider::own_bounds)
                .or_else(|| shared.visual_bounds())
                .unwrap_or_default()
        };
        match (&shared.collider, &shared.sprite) {
            (Some(Collider::Pixels), Some(sheet)) => {
                Body::Mask(PlacedMask::new(sheet.mask(self.frame), shared.pivot(), transform))
            }
            (Some(Collider::Polygon(polygon)), _) => Body::polygon(polygon, &transform),
            (Some(Collider::Circle | Collider::SizedCircle(_)), _) => {
                let area = area();
                Piece::placed_circle(area.centre(), area.size().x.min(area.size().y) / 2.0, &transform).into()
            }
            _ => Piece::placed_box(area(), &transform).into(),
        }
    }
}
