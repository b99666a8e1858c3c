//! Marks on the game's own picture: collider outlines, contacts, what scripts leave, the selection and its trail.

use super::pen::{BAD, DIM, GOOD, PAPER, Pen, WARM};
use crate::collision::{Body, Piece};
use crate::math::{PixelRect, Rect, Vec2};
use crate::raster::{Color, Viewport};
use crate::script::{DebugMark, DebugShape, Host};
use crate::world::{Camera, Entity, EntityId};

pub struct Marks<'a, 'p> {
    pub pen: &'a mut Pen<'p>,
    pub host: &'a Host,
    pub view: Viewport,
}

impl Marks<'_, '_> {
    /// The entity's own, or the world's.
    fn camera(&self, entity: &Entity) -> Camera {
        if entity.shared.screen { Camera::default() } else { self.host.world.camera.clone() }
    }

    fn to_window(&self, point: Vec2, camera: &Camera) -> Vec2 {
        self.view.area.rect().min + camera.to_screen(point) * self.view.scale()
    }

    fn piece(&mut self, piece: &Piece, camera: &Camera, color: Color) {
        match *piece {
            Piece::Circle { centre, radius } => {
                let radius = radius * camera.zoom() * self.view.scale();
                self.pen.list.circle(self.to_window(centre, camera), radius, false, color)
            }
            _ => self.pen.list.polygon(
                &Vec::from_iter(piece.corners().iter().map(|&corner| self.to_window(corner, camera))),
                false,
                color,
            ),
        }
    }

    pub fn colliders(&mut self) {
        let host = self.host;
        let world = &self.host.world;
        for entity in world.entities.iter().filter(|entity| entity.active) {
            let camera = &self.camera(entity);
            let seen = Rect::sized(camera.view(), host.screen() / camera.zoom());
            entity.solid_tiles(seen, |tile| self.piece(tile, camera, WARM.faded(0.5)));
            let Some(body) = entity
                .shared
                .collider
                .as_ref()
                .map(|_| entity.body())
                .filter(|body| body.bounds().meets(seen))
            else {
                continue;
            };
            let color = if entity.shared.solid { WARM } else { GOOD };
            for piece in body.pieces(seen) {
                if let Body::Mask(_) = body {
                    let [from, to] =
                        [piece.bounds().min, piece.bounds().max].map(|corner| self.to_window(corner, camera));
                    self.pen.list.fill_rect(Rect::between(from, to).pixels(), color.faded(0.55));
                } else {
                    self.piece(&piece, camera, color);
                }
            }
        }
        for contact in &host.physics.contacts {
            let point = self.to_window(contact.hit.point, &world.camera);
            self.pen.list.circle(point, 3.0, true, BAD);
            self.pen.list.line(point, point + contact.hit.normal * 18.0, BAD);
        }
    }

    pub fn left_by_scripts(&mut self) {
        let cameras = [self.host.world.camera.clone(), Camera::default()];
        let seen = self.view.area.rect();
        let is_label = |mark: &&DebugMark| matches!(mark.shape, DebugShape::Label(_));
        let marks = &self.host.debug_marks;
        for mark in marks.iter().filter(|mark| !is_label(mark)).chain(marks.iter().filter(is_label)) {
            let camera = &cameras[usize::from(mark.is_on_screen)];
            let at = self.to_window(mark.at, camera);
            match &mark.shape {
                DebugShape::Line(end) => {
                    let end = self.to_window(*end, camera);
                    self.pen.list.stroke(&[at, end], self.pen.column / 7 + 1, mark.color);
                }
                &DebugShape::Circle(radius) => {
                    let radius = radius * camera.zoom() * self.view.scale();
                    self.pen.list.circle(at, radius, false, mark.color);
                }
                DebugShape::Label(text) if seen.meets(Rect::between(at, at)) => {
                    let width = self.pen.width_of(text).min(self.view.area.width());
                    let left =
                        (at.x as i64 - width / 2).clamp(self.view.area.left, self.view.area.right - width);
                    let top = (at.y as i64 - self.pen.line).max(self.view.area.top);
                    self.pen.list.fill_rect(
                        PixelRect::sized(left - 2, top, width + 4, self.pen.line),
                        PAPER.faded(0.8),
                    );
                    self.pen.fitted(left, top, width, text, mark.color);
                }
                DebugShape::Label(_) => {}
            }
        }
    }

    pub fn selection(&mut self, id: EntityId, trails: &[Vec<Vec2>]) {
        let Some(entity) = self.host.world.entities.get(id) else { return };
        let camera = &self.camera(entity);
        self.piece(&Piece::Box(entity.body().bounds().grown(2.0)), camera, Color::WHITE);
        for (trail, color) in trails.iter().zip([DIM.faded(0.6), WARM]) {
            let points: Vec<Vec2> = trail.iter().map(|&point| self.to_window(point, camera)).collect();
            // A jump, such as to the far edge or back to the start, is no part of the way.
            let longest = self.view.area.width() as f64 / 4.0;
            for leg in points.windows(2).filter(|leg| (leg[1] - leg[0]).length() < longest) {
                self.pen.list.line(leg[0], leg[1], color);
            }
            for &point in points.iter().step_by(4).chain(points.last()) {
                self.pen.list.circle(point, 4.0, true, PAPER);
                self.pen.list.circle(point, 2.5, true, color);
            }
        }
    }
}
