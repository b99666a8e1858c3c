//! Drawing as the manual describes it, a pixel at a time in floating point. It shares no code with the engine.

/// Red, green, blue and alpha, from 0 to 255.
type Rgba = [f64; 4];

/// A pixel's centre this near to the edge of a texel may fairly show either side of it.
const TOO_CLOSE_TO_CALL: f64 = 1e-3;

pub struct Sprite<'a> {
    /// `0xAARRGGBB` with straight alpha, row by row. The pivot is the centre.
    pub texels: &'a [u32],
    pub size: [usize; 2],
    pub position: [f64; 2],
    pub scale: [f64; 2],
    /// Counter-clockwise.
    pub degrees: f64,
    pub tint: u32,
}

pub struct Picture {
    size: [usize; 2],
    /// `None` where a close call has left the colour open.
    pixels: Vec<Option<Rgba>>,
}

/// Each product is stored in a byte.
fn times(a: f64, b: f64) -> f64 {
    (a * b / 255.0).round()
}

fn premultiplied(color: u32) -> Rgba {
    let [alpha, red, green, blue] = color.to_be_bytes().map(f64::from);
    [times(red, alpha), times(green, alpha), times(blue, alpha), alpha]
}

impl Picture {
    pub fn new(size: [usize; 2], background: u32) -> Self {
        Self { size, pixels: vec![Some(premultiplied(background)); size[0] * size[1]] }
    }

    fn lay(&mut self, x: usize, y: usize, above: Rgba) {
        let pixel = &mut self.pixels[y * self.size[0] + x];
        let below = if above[3] == 255.0 { Some([0.0; 4]) } else { *pixel };
        *pixel = below.map(|below| {
            std::array::from_fn(|channel| above[channel] + times(below[channel], 255.0 - above[3]))
        });
    }

    pub fn fill(&mut self, [left, top, width, height]: [usize; 4], color: u32) {
        for y in top..top + height {
            for x in left..left + width {
                self.lay(x, y, premultiplied(color));
            }
        }
    }

    pub fn draw(&mut self, sprite: &Sprite) {
        let size = sprite.size.map(|side| side as f64);
        let half = [0, 1].map(|axis| size[axis] * sprite.scale[axis] / 2.0);
        // Before it is turned, its corner goes down to a whole pixel.
        let centre = [0, 1].map(|axis| (sprite.position[axis] - half[axis]).floor() + half[axis]);
        let reach = half[0].hypot(half[1]) + 1.0;
        let within_reach = |axis: usize| {
            (centre[axis] - reach) as usize..((centre[axis] + reach) as usize).min(self.size[axis])
        };
        let columns = within_reach(0);
        let (sin, cos) = sprite.degrees.to_radians().sin_cos();
        let tint = premultiplied(sprite.tint);
        for y in within_reach(1) {
            for x in columns.clone() {
                let dx = x as f64 + 0.5 - centre[0];
                let dy = y as f64 + 0.5 - centre[1];
                let u = (dx * cos - dy * sin) / sprite.scale[0] + size[0] / 2.0;
                let v = (dx * sin + dy * cos) / sprite.scale[1] + size[1] / 2.0;
                let is_on = |at: f64, side: f64| (-TOO_CLOSE_TO_CALL..side + TOO_CLOSE_TO_CALL).contains(&at);
                if !is_on(u, size[0]) || !is_on(v, size[1]) {
                    continue;
                }
                if [u, v].iter().any(|at| (at - at.round()).abs() <= TOO_CLOSE_TO_CALL) {
                    self.pixels[y * self.size[0] + x] = None;
                    continue;
                }
                let texel = premultiplied(sprite.texels[v as usize * sprite.size[0] + u as usize]);
                self.lay(x, y, std::array::from_fn(|channel| times(texel[channel], tint[channel])));
            }
        }
    }

    /// As `0xAARRGGBB`.
    pub fn pixels(&self) -> Vec<Option<u32>> {
        let pack = |[red, green, blue, alpha]: Rgba| {
            u32::from_be_bytes([alpha, red, green, blue].map(|channel| channel as u8))
        };
        self.pixels.iter().map(|pixel| pixel.map(pack)).collect()
    }
}
