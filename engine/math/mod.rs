//! Geometry and random numbers that come out the same on every machine.

mod noise;
mod placement;
mod plane;
mod rect;
mod rng;
mod vec2;

pub use noise::noise;
pub use placement::{Run, Sampler, Transform};
pub use plane::Plane;
pub use rect::{PixelRect, Rect};
pub use rng::Rng;
pub use vec2::{Vec2, vec2};

pub fn lerp(from: f64, to: f64, amount: f64) -> f64 {
    from + (to - from) * amount
}

/// Rounds down to a pixel. The range is cut short so that sums of a few pixels cannot overflow.
#[inline]
pub fn pixel(coordinate: f64) -> i64 {
    const FAR: f64 = (1u64 << 52) as f64;
    // Baseline x86-64 has no instruction for `floor`, and a cast is slow. A sum this large has no bits
    // left for a fraction, so its low bits are the nearest whole number.
    const SHIFT: f64 = 1.5 * FAR;
    if coordinate.abs() < FAR / 2.0 {
        let sum = coordinate + SHIFT;
        sum.to_bits() as i64 - SHIFT.to_bits() as i64 - i64::from(sum - SHIFT > coordinate)
    } else {
        std::hint::cold_path();
        floor(coordinate.clamp(-FAR, FAR)) as i64
    }
}

/// Exactly `f64::floor`, with no call.
#[inline(always)]
pub fn floor(number: f64) -> f64 {
    if cfg!(target_arch = "x86_64") && number.abs() < (1u64 << 52) as f64 {
        let truncated = number as i64 as f64;
        (truncated - f64::from(truncated > number)).copysign(number)
    } else if cfg!(target_arch = "x86_64") {
        number
    } else {
        number.floor()
    }
}

/// FNV-1a, for fingerprints that are stored and so must never change.
pub fn fingerprint(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes
        .into_iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixel_rounds_towards_minus_infinity() {
        assert_eq!([-1.0, -0.5, 0.0, 0.9, 7.0].map(pixel), [-1, -1, 0, 0, 7]);
        for power in (-60..52).map(|exponent| 2f64.powi(exponent)) {
            for number in [power.next_down(), power, power.next_up(), power * 1.5, power + 0.5] {
                assert_eq!([number, -number].map(pixel), [number, -number].map(|n| n.floor() as i64));
            }
        }
        assert_eq!([f64::NAN, 1e300, f64::NEG_INFINITY].map(pixel), [0, 1 << 52, -(1 << 52)]);
    }

    #[test]
    fn floor_is_the_standard_one_to_the_bit() {
        for number in [0.0, 0.5, 1.0, 2.999, 1e-300, 4503599627370495.5, 1e19, f64::INFINITY] {
            assert_eq!(
                [number, -number].map(floor).map(f64::to_bits),
                [number, -number].map(f64::floor).map(f64::to_bits)
            );
        }
    }

    #[test]
    fn fingerprint_matches_the_published_fnv_vector() {
        assert_eq!(fingerprint(*b"foobar"), 0x8594_4171_f739_67e8);
    }
}
