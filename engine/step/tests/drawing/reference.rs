//! Drawing as the manual describes it, a pixel at a time in floating point. It shares no code with the engine.

/// Red, green, blue and alpha, from 0 to 255.
pub type Rgba = [f64; 4];

pub const WHITE: Rgba = [255.0; 4];
pub const CLEAR: Rgba = [0.0; 4];

/// What one call puts at a pixel of the world.
#[derive(Clone, Copy)]
pub enum Ink {
    Nothing,
    /// It is so near an edge that either side may fairly show.
    TooCloseToCall,
    /// A colour that can be swapped, and then a tint.
    Color(Rgba, Rgba),
}

#[derive(Clone, Default)]
pub struct Pen {
    /// Left, top, width and height, in the world.
    pub clip: Option<[i64; 4]>,
    pub blend: &'static str,
    pub dither: Option<f64>,
    pub swaps: Vec<[Rgba; 2]>,
}

pub struct Target {
    pub size: [usize; 2],
    pub backdrop: Rgba,
    pub camera: [f64; 2],
    pub zoom: f64,
    /// Premultiplied. `None` where a close call has left the colour open.
    pub pixels: Vec<Option<Rgba>>,
}

/// Each product is stored in a byte.
fn times(a: f64, b: f64) -> f64 {
    (a * b / 255.0).round()
}

fn premultiplied([red, green, blue, alpha]: Rgba) -> Rgba {
    [times(red, alpha), times(green, alpha), times(blue, alpha), alpha]
}

/// Each square is four of half the size, drawn from turn to turn.
fn bayer(x: usize, y: usize, side: usize) -> usize {
    let half = side / 2;
    if side == 1 { 0 } else { 4 * bayer(x % half, y % half, half) + [[0, 2], [3, 1]][y / half][x / half] }
}

pub fn packed([red, green, blue, alpha]: Rgba) -> u32 {
    u32::from_be_bytes([alpha, red, green, blue].map(|channel| channel as u8))
}

pub fn over(above: Rgba, below: Rgba) -> Rgba {
    std::array::from_fn(|channel| above[channel] + times(below[channel], 255.0 - above[3]))
}

impl Target {
    /// `ink_at` takes a pixel of the world, and then the pixel of the target that shows it.
    pub fn draw(&mut self, pen: &Pen, ink_at: &dyn Fn([i64; 2], [usize; 2]) -> Ink) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let at = [index % self.size[0], index / self.size[0]];
            let world = [0, 1].map(|axis| {
                (((self.camera[axis] * self.zoom).floor() + at[axis] as f64 + 0.5) / self.zoom).floor() as i64
            });
            let is_clipped = pen.clip.is_some_and(|clip| {
                (0..2).any(|axis| !(0..clip[axis + 2]).contains(&(world[axis] - clip[axis])))
            });
            if is_clipped
                || pen
                    .dither
                    .is_some_and(|share| bayer(at[0] % 8, at[1] % 8, 8) as f64 >= (64.0 * share).round())
            {
                continue;
            }
            let (color, tint) = match ink_at(world, at) {
                Ink::Nothing => continue,
                Ink::TooCloseToCall => {
                    *pixel = None;
                    continue;
                }
                Ink::Color(color, tint) => (color, premultiplied(tint)),
            };
            let swap = pen.swaps.iter().rfind(|[from, _]| from[..3] == color[..3]);
            let color =
                premultiplied(swap.map_or(color, |[_, to]| [to[0], to[1], to[2], times(to[3], color[3])]));
            let above: Rgba = std::array::from_fn(|channel| times(color[channel], tint[channel]));
            let clearness = 255.0 - above[3];
            *pixel = match pen.blend {
                "replace" => Some(over(above, self.backdrop)),
                "normal" if clearness == 0.0 => Some(above),
                _ => pixel.map(|below| {
                    std::array::from_fn(|channel| match pen.blend {
                        "add" => (above[channel] + below[channel]).min(255.0),
                        "multiply" => times(below[channel], above[channel] + clearness),
                        "erase" => times(below[channel], clearness) + times(self.backdrop[channel], above[3]),
                        _ => above[channel] + times(below[channel], clearness),
                    })
                }),
            };
        }
    }
}

/// A picture's place in the world.
#[derive(Clone, Copy)]
pub struct Placing {
    pub position: [f64; 2],
    pub pivot: [f64; 2],
    pub scale: [f64; 2],
    /// Counter-clockwise, and never a quarter turn.
    pub degrees: f64,
}

impl Placing {
    /// The point of the picture under the centre of a pixel.
    pub fn under(&self, world: [i64; 2]) -> [f64; 2] {
        // Before it is turned, its corner goes down to a whole pixel.
        let [dx, dy] = [0, 1].map(|axis| {
            let to_pivot = self.pivot[axis] * self.scale[axis];
            world[axis] as f64 + 0.5 - ((self.position[axis] - to_pivot).floor() + to_pivot)
        });
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        [
            (dx * cos - dy * sin) / self.scale[0] + self.pivot[0],
            (dx * sin + dy * cos) / self.scale[1] + self.pivot[1],
        ]
    }
}

/// What `ink_at` says at a point, unless it says otherwise just beside it.
pub fn sampled([x, y]: [f64; 2], ink_at: impl Fn([f64; 2]) -> Option<Rgba>, tint: Rgba) -> Ink {
    const NEAR: f64 = 2e-3;
    let ink = ink_at([x, y]);
    if [[-NEAR, -NEAR], [-NEAR, NEAR], [NEAR, -NEAR], [NEAR, NEAR]]
        .iter()
        .any(|[dx, dy]| ink_at([x + dx, y + dy]) != ink)
    {
        return Ink::TooCloseToCall;
    }
    ink.map_or(Ink::Nothing, |color| Ink::Color(color, tint))
}

pub fn is_in_ellipse([x, y]: [i64; 2], [across, down]: [i64; 2]) -> bool {
    let [a, b] = [across * (across + 1), down * (down + 1)];
    across.min(down) >= 0 && x.abs() <= across && y.abs() <= down && x * x * b + y * y * a <= a * b
}

pub fn is_on_ellipse([x, y]: [i64; 2], radii: [i64; 2], width: i64) -> bool {
    let has_outside_neighbour =
        [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().any(|[dx, dy]| !is_in_ellipse([x + dx, y + dy], radii));
    let is_in_hole = width == 1 || is_in_ellipse([x, y], radii.map(|radius| radius - width));
    is_in_ellipse([x, y], radii) && (has_outside_neighbour || !is_in_hole)
}

pub fn distance_to_line([x, y]: [f64; 2], [ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> f64 {
    let squared = (bx - ax).powi(2) + (by - ay).powi(2);
    let along = if squared == 0.0 {
        0.0
    } else {
        (((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / squared).clamp(0.0, 1.0)
    };
    (x - ax - along * (bx - ax)).hypot(y - ay - along * (by - ay))
}

/// How much of each corner of a triangle a point is. All are positive inside it.
pub fn shares([x, y]: [f64; 2], corners: [[f64; 2]; 3]) -> [f64; 3] {
    let areas = [0, 1, 2].map(|corner| {
        let [[ax, ay], [bx, by]] = [1, 2].map(|next| corners[(corner + next) % 3]);
        (ax - x) * (by - y) - (ay - y) * (bx - x)
    });
    areas.map(|area| area / areas.iter().sum::<f64>())
}
