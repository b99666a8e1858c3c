//! The blend modes of paint programs, as the W3C's Compositing and Blending defines them. Editors' files name them.

use super::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

/// Red, green and blue, from 0 to 1.
type Shares = [f64; 3];

impl BlendMode {
    /// What two opaque colours come to.
    #[inline]
    pub fn mix(self, below: [u8; 3], above: [u8; 3]) -> [u8; 3] {
        let shares = |color: [u8; 3]| color.map(|channel| f64::from(channel) / 255.0);
        let lit = |color: Shares, like: [u8; 3]| {
            with_luminosity(color, luminosity(shares(like))).map(|share| (255.0 * share) as u8)
        };
        match self {
            Self::Hue => lit(with_saturation(shares(above), saturation(shares(below))), below),
            Self::Saturation => lit(with_saturation(shares(below), saturation(shares(above))), below),
            Self::Color => lit(shares(above), below),
            Self::Luminosity => lit(shares(below), above),
            _ => [0, 1, 2].map(|at| self.mix_channel(below[at].into(), above[at].into()) as u8),
        }
    }

    #[inline]
    fn mix_channel(self, below: u32, above: u32) -> u32 {
        let product = |a: u32, b: u32| (a * b + 127) / 255;
        let screen = |a: u32, b: u32| a + b - product(a, b);
        let quotient = |a: u32, b: u32| match a {
            0 => 0,
            _ if a >= b => 255,
            _ => (a * 255 + b / 2) / b,
        };
        let hard_light = |below: u32, above: u32| match above {
            ..128 => product(below, 2 * above),
            _ => screen(below, 2 * above - 255),
        };
        match self {
            Self::Multiply => product(below, above),
            Self::Screen => screen(below, above),
            Self::Overlay => hard_light(above, below),
            Self::Darken => below.min(above),
            Self::Lighten => below.max(above),
            Self::ColorDodge => quotient(below, 255 - above),
            Self::ColorBurn => 255 - quotient(255 - below, above),
            Self::HardLight => hard_light(below, above),
            Self::SoftLight => soft_light(below, above),
            Self::Difference => below.abs_diff(above),
            Self::Exclusion => below + above - 2 * product(below, above),
            Self::Addition => (below + above).min(255),
            Self::Subtract => below.saturating_sub(above),
            Self::Divide => quotient(below, above),
            Self::Normal | Self::Hue | Self::Saturation | Self::Color | Self::Luminosity => above,
        }
    }

    /// Of premultiplied pixels. Where `below` is clear, `above` shows as it is.
    #[inline(never)]
    pub(super) fn lay(self, above: u32, below: u32) -> u32 {
        if above == 0 {
            return below;
        }
        let [red, green, blue, alpha] = Color::from_premultiplied(above).rgba();
        let [under @ .., cover] = Color::from_premultiplied(below).rgba();
        let own = [red, green, blue];
        let mixed = self.mix(under, own);
        let [red, green, blue] = [0, 1, 2].map(|at| {
            let cover = u32::from(cover);
            ((u32::from(mixed[at]) * cover + u32::from(own[at]) * (255 - cover) + 127) / 255) as u8
        });
        super::color::over(Color::from_rgba([red, green, blue, alpha]).premultiplied(), below)
    }
}

fn soft_light(below: u32, above: u32) -> u32 {
    let [below, above] = [below, above].map(|channel| f64::from(channel) / 255.0);
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let reach = if above <= 0.5 { below * (1.0 - below) } else { lightest - below };
    ((below + (2.0 * above - 1.0) * reach) * 255.0 + 0.5) as u32
}

fn luminosity([red, green, blue]: Shares) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn lowest_and_highest([red, green, blue]: Shares) -> [f64; 2] {
    [red.min(green).min(blue), red.max(green).max(blue)]
}

fn saturation(color: Shares) -> f64 {
    let [lowest, highest] = lowest_and_highest(color);
    highest - lowest
}

fn with_luminosity(color: Shares, wanted: f64) -> Shares {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|share| share + shift);
    let grey = luminosity(color);
    let [lowest, highest] = lowest_and_highest(color);
    if lowest < 0.0 {
        color = color.map(|share| grey + (share - grey) * grey / (grey - lowest));
    }
    if highest > 1.0 {
        color = color.map(|share| grey + (share - grey) * (1.0 - grey) / (highest - grey));
    }
    color
}

fn with_saturation(color: Shares, wanted: f64) -> Shares {
    let [lowest, highest] = lowest_and_highest(color);
    let mut result = color
        .map(|share| if highest > lowest { (share - lowest) * wanted / (highest - lowest) } else { 0.0 });
    // Only Aseprite's files have these modes. Where two neighbouring channels tie for lowest, it leaves the first
    // as it was, and the artist has seen that.
    if let Some(first) = (0..2).find(|&at| color[at] == lowest && color[at + 1] == lowest) {
        result[first] = lowest;
    }
    result
}
