//! Something that an editor has placed on a map. One with a class becomes an entity.

use std::rc::Rc;

use serde_json::Value as Json;

use super::{Properties, TileId};
use crate::collision::{Piece, Polygon};
use crate::fault::{Fault, Location};
use crate::math::{Rect, Transform, Vec2, vec2};

/// The corners that stand in for a whole turn of a curve.
const ROUND_CORNERS: usize = 32;

/// What a shape collides as, about its centre.
#[derive(Clone)]
pub enum Figure {
    Box(Vec2),
    Circle(f64),
    Polygon(Rc<Polygon>),
}

pub struct Shape {
    /// The word that scripts are given.
    pub kind: &'static str,
    pub figure: Figure,
    /// Why a polygon collides only by its edges.
    pub flaw: Option<Fault>,
}

impl Shape {
    pub fn rectangle(kind: &'static str, size: Vec2) -> Self {
        Self { kind, figure: Figure::Box(size.max(Vec2::ZERO)), flaw: None }
    }

    pub fn ellipse(size: Vec2) -> Self {
        Self::rounded("ellipse", size, size / 2.0)
    }

    pub fn capsule(size: Vec2) -> Self {
        Self::rounded("capsule", size, Vec2::ONE * (size.x.min(size.y) / 2.0))
    }

    /// A box whose corners are quarters of an ellipse.
    fn rounded(kind: &'static str, size: Vec2, radii: Vec2) -> Self {
        if size.x == size.y {
            return Self { kind, figure: Figure::Circle(size.x.max(0.0) / 2.0), flaw: None };
        }
        let quarter = |(signs, turn): (Vec2, usize)| {
            (0..=ROUND_CORNERS / 4).map(move |step| {
                let degrees = (turn * 90) as f64 + (360 * step) as f64 / ROUND_CORNERS as f64;
                (size / 2.0 - radii).scaled(signs) + Vec2::direction(degrees).scaled(radii)
            })
        };
        let signs = [vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];
        let mut corners = Vec::from_iter(signs.into_iter().zip(0..).flat_map(quarter));
        corners.dedup();
        corners.pop_if(|last| *last == vec2(size.x / 2.0, 0.0) && size.y / 2.0 == radii.y);
        match Polygon::new(corners) {
            Ok(polygon) => Self { kind, figure: Figure::Polygon(Rc::new(polygon)), flaw: None },
            Err(_) => Self::rectangle(kind, size),
        }
    }

    pub fn polygon(corners: Vec<Vec2>) -> Self {
        let (polygon, flaw) = match Polygon::new(corners.clone()) {
            Ok(polygon) => (polygon, None),
            Err(fault) => {
                let round = corners.iter().chain(corners.first()).copied().collect();
                (
                    Polygon::line(round),
                    Some(fault.prefixed("only its edges collide").help("redraw or split it")),
                )
            }
        };
        Self { kind: "polygon", figure: Figure::Polygon(Rc::new(polygon)), flaw }
    }

    pub fn polyline(points: Vec<Vec2>) -> Self {
        Self { kind: "polyline", figure: Figure::Polygon(Rc::new(Polygon::line(points))), flaw: None }
    }

    /// A curve has many.
    pub fn points(&self) -> Vec<Vec2> {
        match &self.figure {
            Figure::Box(_) if self.kind == "point" => vec![Vec2::ZERO],
            Figure::Box(size) => Rect::sized(*size * -0.5, *size).corners().into(),
            Figure::Circle(radius) => (0..ROUND_CORNERS)
                .map(|step| Vec2::direction((360 * step) as f64 / ROUND_CORNERS as f64) * *radius)
                .collect(),
            Figure::Polygon(polygon) => {
                polygon.outline[..polygon.outline.len().saturating_sub(self.flaw.is_some().into())].to_vec()
            }
        }
    }

    /// A point, or a box of no size, has none.
    pub fn pieces(&self, transform: &Transform) -> Vec<Piece> {
        match &self.figure {
            Figure::Box(Vec2::ZERO) | Figure::Circle(0.0) => Vec::new(),
            Figure::Box(size) => vec![Piece::placed_box(Rect::sized(*size * -0.5, *size), transform)],
            Figure::Circle(radius) => vec![Piece::placed_circle(Vec2::ZERO, *radius, transform)],
            Figure::Polygon(polygon) => {
                polygon.pieces().iter().map(|piece| piece.placed(transform)).collect()
            }
        }
    }
}

/// What the editor shows for an object.
pub struct ObjectPicture {
    /// It follows the map's name and a `#` to make a sprite's name.
    pub key: String,
    pub scale: Vec2,
    /// How many of its layer's stamps are under it, and then its rank among the pictures that have as many.
    pub order: [usize; 2],
}

pub struct MapObject {
    /// A number in Tiled, a string in LDtk, and null in a typed map.
    pub id: Json,
    pub name: String,
    /// Empty for none.
    pub class: String,
    /// Whether its class must name a prototype, as in a typed map. Otherwise it can be scenery.
    pub needs_prototype: bool,
    pub tags: Vec<String>,
    /// Indexes the map's layers.
    pub layer: usize,
    /// From the map's corner. For a polygon or a polyline it is the point that the others are measured from.
    pub centre: Vec2,
    pub size: Vec2,
    /// The point, from 0 to 1 each way, that it shares with a sprite of another size.
    pub anchor: Vec2,
    pub angle: f64,
    pub shape: Shape,
    pub tile: TileId,
    pub picture: Option<ObjectPicture>,
    /// Why it has none, though the editor shows one.
    pub missing_picture: Option<Fault>,
    pub text: Option<String>,
    pub visible: bool,
    pub opacity: f64,
    pub properties: Properties,
    /// What its class gives it in Tiled's project, and its fields that are not set in LDtk. A prototype's own come first.
    pub defaults: Properties,
    pub location: Location,
}

impl MapObject {
    pub fn rectangle(class: &str, centre: Vec2, size: Vec2, location: Location) -> Self {
        Self {
            id: Json::Null,
            name: String::new(),
            class: class.into(),
            needs_prototype: false,
            tags: Vec::new(),
            layer: 0,
            centre,
            size,
            anchor: vec2(0.5, 0.5),
            angle: 0.0,
            shape: Shape::rectangle("rectangle", size),
            tile: TileId(0),
            picture: None,
            missing_picture: None,
            text: None,
            visible: true,
            opacity: 1.0,
            properties: Properties::new(),
            defaults: Properties::new(),
            location,
        }
    }

    /// Takes the points of its shape to the map.
    pub fn transform(&self) -> Transform {
        Transform { turn: Vec2::direction(self.angle), ..Transform::at(self.centre) }
    }

    /// Says which it is, since JSON keeps no lines.
    pub fn blame(&self, fault: Fault) -> Fault {
        let fault = if self.id.is_null() { fault } else { fault.prefixed(format!("object {}", self.id)) };
        fault.at(|| self.location.clone())
    }
}
