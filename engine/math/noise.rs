//! Gradient noise, from arithmetic that is the same on every machine.

use super::{floor, lerp};

/// Gradient noise is zero at the corners of its cells, so whole numbers are kept away from those.
const OFFSETS: [f64; 3] = [0.3819, 0.4142, 0.7321];

/// Smooth, from -1 to 1, with about one hill or hollow to each unit.
pub fn noise(point: [f64; 3]) -> f64 {
    let shifted = [0, 1, 2].map(|axis| point[axis] + OFFSETS[axis]);
    let cell = shifted.map(floor);
    let within = [0, 1, 2].map(|axis| shifted[axis] - cell[axis]);
    let [x_blend, y_blend, z_blend] = within.map(|t| t * t * t * (t * (t * 6.0 - 15.0) + 10.0));
    let corner = |offset: [u64; 3]| {
        let place = [0, 1, 2].map(|axis| (cell[axis] as i64 as u64).wrapping_add(offset[axis]));
        slope(hash(place), [0, 1, 2].map(|axis| within[axis] - offset[axis] as f64))
    };
    let edge = |y, z| lerp(corner([0, y, z]), corner([1, y, z]), x_blend);
    let face = |z| lerp(edge(0, z), edge(1, z), y_blend);
    lerp(face(0), face(1), z_blend).clamp(-1.0, 1.0)
}

fn hash([x, y, z]: [u64; 3]) -> u64 {
    let mixed = x.wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ y.wrapping_mul(0xc2b2_ae3d_27d4_eb4f)
        ^ z.wrapping_mul(0x1656_67b1_9e37_79f9);
    (mixed ^ mixed >> 32).wrapping_add(1).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32
}

/// The height at `offset` of a slope that rises towards one of the twelve edges of a cube.
#[inline(always)]
fn slope(hash: u64, offset: [f64; 3]) -> f64 {
    let edge = ((hash * 12) >> 32) as usize;
    let sign = |bit: usize| 1.0 - 2.0 * (edge >> bit & 1) as f64;
    sign(0) * offset[edge / 4 % 3] + sign(1) * offset[(edge / 4 + 1) % 3]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn it_is_smooth_fills_its_range_and_is_not_flat_at_whole_numbers() {
        let mut rng = Rng::new(1);
        let mut values = Vec::new();
        for _ in 0..20_000 {
            let point = [(); 3].map(|()| rng.between(-300.0, 300.0));
            let nearby = point.map(|at| at + 0.001);
            assert!((noise(point) - noise(nearby)).abs() < 0.01, "it jumps at {point:?}");
            values.push(noise(point));
        }
        values.sort_by(f64::total_cmp);
        assert!((-1.0..-0.7).contains(&values[0]) && (0.7..=1.0).contains(&values[19_999]));
        assert!(values[10_000].abs() < 0.02);
        assert!((0..100).filter(|&x| noise([f64::from(x), 0.0, 0.0]).abs() > 0.05).count() > 70);
        assert!([1e18, -1e300].iter().all(|&far| noise([far; 3]).abs() <= 1.0));
    }
}
