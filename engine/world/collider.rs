//! The shape that an entity collides as, and where that shape is now.

use std::rc::Rc;

use super::{Entity, Value};
use crate::assets::{Figure, MapObject};
use crate::collision::{Body, Piece, PlacedMask, Polygon};
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::math::{Rect, Vec2, vec2};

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
            "polyline" => match size.items()?.iter().map(Value::point).collect::<Result<Vec<_>>>()? {
                points if (2..=limits::POLYGON_CORNERS).contains(&points.len()) => {
                    Ok(Self::Polygon(Rc::new(Polygon::line(points))))
                }
                _ => fail!("a polyline needs from 2 to {} points", limits::POLYGON_CORNERS),
            },
            _ => Err(Fault::unknown("collider", kind, ["box", "circle", "polygon", "polyline"])),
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
                let kind = if polygon.is_line { "polyline" } else { "polygon" };
                Value::map([(kind, Value::array(polygon.outline.iter().map(pair)))])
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
    pub fn collide_as_box(&mut self) {
        self.shared_mut().collider = Some(Collider::Box);
    }

    /// Stands it where an object is, on a map whose corner is at `corner`. With no sprite, text or map, its
    /// collider takes the object's shape. Scenery goes by its sprite alone.
    pub fn fit(&mut self, corner: Vec2, object: &MapObject, is_scenery: bool) {
        self.angle += object.angle;
        let visual = self.shared.visual_bounds().filter(|_| !is_scenery || self.shared.sprite.is_some());
        let scale = vec2(self.shared.scale.x.abs(), self.shared.scale.y.abs());
        let spare = visual.map_or(Vec2::ZERO, |visual| object.size - visual.size().scaled(scale));
        let centre = corner + object.centre + spare.scaled(object.anchor - vec2(0.5, 0.5));
        self.position =
            centre - (self.transform().apply(visual.map_or(Vec2::ZERO, Rect::centre)) - self.position);
        let shape = match (&self.shared.collider, &object.shape.figure) {
            _ if visual.is_some() => return,
            (Some(Collider::Box), &Figure::Box(size)) => Collider::SizedBox(size),
            (Some(Collider::Circle), &Figure::Box(size)) => Collider::SizedCircle(size.x.min(size.y) / 2.0),
            (Some(Collider::Box | Collider::Circle), &Figure::Circle(radius)) => {
                Collider::SizedCircle(radius)
            }
            (Some(Collider::Box | Collider::Circle), Figure::Polygon(polygon)) => {
                Collider::Polygon(polygon.clone())
            }
            _ => return,
        };
        self.shared_mut().collider = Some(shape);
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
                let all = map.layers.iter().fold(visible, |all, layer| {
                    let cells = map.cells_of(layer).rect();
                    let tiles =
                        Rect::between(cells.min.scaled(layer.cell_size), cells.max.scaled(layer.cell_size));
                    let tiles = tiles.moved(layer.offset).grown(map.shape_overhang);
                    let own = layer.solid_objects.as_ref().map_or(tiles, |objects| objects.bounds);
                    all.union(own.moved(-self.shared.pivot()))
                });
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
