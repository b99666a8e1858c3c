//! Sparks, smoke and dust: too many to be entities, and with no behaviour but to fly and fade.

use std::rc::Rc;

use super::{Canvases, Pace};
use crate::assets::Sheet;
use crate::limits;
use crate::math::{PixelRect, Rng, Transform, Vec2, lerp, pixel};
use crate::raster::{Blend, Color, DrawList, Recolor, Style};
use crate::schema::forms::{ANY, any_number, blend, color, flag, name, number, number_pair, recolor};
use crate::schema::{Named, section};

section! {
    #[derive(Clone)]
    pub struct ParticleSpec {
        /// Seconds, or `[least, most]`.
        life: [f64; 2] = number_pair(0.0).or("0.5");
        /// Pixels a second, or `[least, most]`.
        speed: [f64; 2] = number_pair(-ANY).or("[20, 60]");
        /// Degrees, or `[least, most]`.
        angle: [f64; 2] = number_pair(-ANY).or("[0, 360]");
        /// A square's side or a sprite's scale, or `[first, last]`.
        size: [f64; 2] = number_pair(0.0).or("1");
        /// A colour, or several to pass through.
        colors as "color": Vec<Color> = color().one_or_more().not_empty("colour").or(r#""white""#);
        /// Downward acceleration, in pixels a second each second.
        gravity: f64 = number(-ANY, ANY).or("0");
        /// How fast it slows: at 1, it loses two thirds of its speed in a second.
        drag: f64 = number(0.0, ANY).or("0");
        /// How far from the given point it may start.
        radius: f64 = number(0.0, ANY).or("0");
        /// Whether it fades away over the second half of its life.
        fade: bool = flag().or("false");
        /// It is drawn over the entities of this layer.
        layer: i32 = any_number().whole().map(|layer| layer as i32).or("0");
        /// A picture to show in place of a square. Its frames play over a life.
        sprite: Option<Named> = name("sprite").optional();
        /// How it [meets](drawing.md#blending) what is under it.
        blend: Blend = blend().or(r#""normal""#);
        /// Colours to [swap](drawing.md#swapping-colours).
        recolor: Option<Recolor> = recolor();
        /// Whether it flies on at full speed in a pause, a freeze or slow motion.
        run_when_paused: bool = flag().or("false");
    }
}

/// A kind of particle, with its sprite loaded.
pub struct Emitter {
    pub spec: ParticleSpec,
    pub sheet: Option<Rc<Sheet>>,
}

#[derive(Clone)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    /// From 0 to 1.
    age: f64,
    ageing: f64,
    tint: Color,
}

pub struct Burst {
    pub at: Vec2,
    pub count: usize,
    /// Degrees to add to each particle's direction.
    pub turn: f64,
    pub tint: Color,
}

/// One flock for each kind that has been emitted, by its name.
#[derive(Clone, Default)]
pub struct Particles(Vec<(Rc<str>, Rc<Emitter>, Vec<Particle>)>);

impl Particles {
    /// Room for a trail or a few bursts, so that a flock seldom has to grow.
    const USUAL_FLOCK: usize = 64;

    /// Past the limit, new particles are left out.
    pub fn emit(&mut self, name: &Rc<str>, emitter: &Rc<Emitter>, burst: Burst, rng: &mut Rng) {
        let Burst { at, count, turn, tint } = burst;
        let room = limits::PARTICLES - self.0.iter().map(|(.., flock)| flock.len()).sum::<usize>();
        let index = self.0.iter().position(|(known, ..)| known == name).unwrap_or_else(|| {
            self.0.push((name.clone(), emitter.clone(), Vec::with_capacity(Self::USUAL_FLOCK)));
            self.0.len() - 1
        });
        let (_, kind, flock) = &mut self.0[index];
        *kind = emitter.clone();
        flock.extend((0..count.min(room)).map(|_| {
            let mut draw = |[low, high]: [f64; 2]| rng.between(low, high);
            let position =
                at + Vec2::direction(draw([0.0, 360.0])) * (emitter.spec.radius * draw([0.0, 1.0]).sqrt());
            let velocity = Vec2::direction(turn + draw(emitter.spec.angle)) * draw(emitter.spec.speed);
            Particle { position, velocity, tint, age: 0.0, ageing: 1.0 / draw(emitter.spec.life).max(1e-6) }
        }));
    }

    pub fn advance(&mut self, dt: f64, pace: Pace) {
        for (_, emitter, flock) in self.0.iter_mut().filter(|(.., flock)| !flock.is_empty()) {
            let dt = dt * pace.steps(emitter.spec.run_when_paused);
            if dt == 0.0 {
                continue;
            }
            let slowing = libm::exp(-emitter.spec.drag * dt);
            flock.retain_mut(|particle| {
                particle.velocity.y += emitter.spec.gravity * dt;
                particle.velocity = particle.velocity * slowing;
                particle.position += particle.velocity * dt;
                particle.age += particle.ageing * dt;
                particle.age < 1.0
            });
        }
    }

    /// The layer of each flock, by its index.
    pub fn layers(&self) -> impl Iterator<Item = i32> {
        self.0.iter().map(|(_, emitter, _)| emitter.spec.layer)
    }

    pub fn flock_named(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, ..)| **known == *name)
    }

    pub fn count(&self, flock: usize) -> usize {
        self.0[flock].2.len()
    }

    /// Moved by `shift`, and in its kind's style where the list's does not say otherwise.
    pub fn draw(&self, flock: usize, shift: Vec2, canvases: &Canvases, list: &mut DrawList) {
        let (_, emitter, flock) = &self.0[flock];
        // A canvas may have been made again, at another size.
        let canvas = emitter.sheet.as_ref().and_then(|sheet| canvases.get(&sheet.name));
        let sheet = canvas.map(|canvas| &canvas.sheet).or(emitter.sheet.as_ref());
        let own = Style { blend: emitter.spec.blend, left_out: 0, recolor: emitter.spec.recolor.clone() };
        let outer = list.set_style(list.style().or(own));
        for &Particle { position, age, tint, .. } in flock {
            let position = position + shift;
            let stage = |stages: usize| ((age * stages as f64) as usize).min(stages - 1);
            let color = emitter.spec.colors[stage(emitter.spec.colors.len())]
                .tinted(tint)
                .faded(if emitter.spec.fade { 2.0 - 2.0 * age } else { 1.0 });
            let size = lerp(emitter.spec.size[0], emitter.spec.size[1], age);
            match sheet {
                Some(sheet) => {
                    let transform = Transform { scale: Vec2::ONE * size, ..Transform::at(position) };
                    list.sprite(
                        sheet.image(stage(sheet.frame_count()) as u32),
                        sheet.pivot,
                        transform,
                        color,
                    );
                }
                None => {
                    let side = pixel(size + 0.5);
                    list.fill_rect(
                        PixelRect::sized(
                            pixel(position.x) - side / 2,
                            pixel(position.y) - side / 2,
                            side,
                            side,
                        ),
                        color,
                    );
                }
            }
        }
        list.set_style(outer);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.0.iter().map(|(.., flock)| size_of_val(&**flock)).sum()
    }
}
