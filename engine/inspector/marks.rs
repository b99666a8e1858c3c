//! Marks on the game's own picture: collider outlines, contacts, the selection and its trail.

use super::pen::{BAD, DIM, GOOD, PAPER, WARM};
use crate::collision::{Body, Piece};
use crate::math::{Rect, Vec2};
use crate::raster::{Color, DrawList, Viewport};
use crate::script::Host;
use crate::world::{Camera, Entity, EntityId};

pub struct Marks<'a> {
    pub list: &'a mut DrawList,
    pub host: &'a Host,
    pub view: Viewport,
}

impl Marks<'_> {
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
                self.list.circle(self.to_window(centre, camera), radius, false, color)
            }
            _ => self.list.polygon(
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
                    self.list.fill_rect(Rect::between(from, to).pixels(), color.faded(0.55));
                } else {
                    self.piece(&piece, camera, color);
                }
            }
        }
        for contact in &host.physics.contacts {
            let point = self.to_window(contact.hit.point, &world.camera);
            self.list.circle(point, 3.0, true, BAD);
            self.list.line(point, point + contact.hit.normal * 18.0, BAD);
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
                self.list.line(leg[0], leg[1], color);
            }
            for &point in points.iter().step_by(4).chain(points.last()) {
                self.list.circle(point, 4.0, true, PAPER);
                self.list.circle(point, 2.5, true, color);
            }
        }
    }
}
