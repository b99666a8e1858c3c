//! Finds the pixels that a flood fill reaches.

use crate::math::PixelRect;

/// The runs of pixels inside `area` that have the colour of `start` and join it side to side.
pub fn flood<'a>(row_at: &dyn Fn(usize) -> &'a [u32], area: PixelRect, start: [i64; 2]) -> Vec<PixelRect> {
    let mut runs = Vec::new();
    if !area.contains(start[0], start[1]) {
        return runs;
    }
    let color = row_at(start[1] as usize)[start[0] as usize];
    let width = area.width() as usize;
    let mut is_filled = vec![false; width * area.height() as usize];
    // Each is a stretch of a row that lies next to a filled run.
    let mut stretches = vec![PixelRect::sized(start[0], start[1], 1, 1)];
    while let Some(stretch) = stretches.pop() {
        let y = stretch.top;
        if !(area.top..area.bottom).contains(&y) {
            continue;
        }
        let row = &row_at(y as usize)[area.left as usize..][..width];
        let is_filled = &mut is_filled[(y - area.top) as usize * width..][..width];
        for x in (stretch.left - area.left) as usize..(stretch.right - area.left) as usize {
            if row[x] != color || is_filled[x] {
                continue;
            }
            let left = row[..x].iter().rposition(|&pixel| pixel != color).map_or(0, |wall| wall + 1);
            let right = row[x..].iter().position(|&pixel| pixel != color).map_or(width, |wall| x + wall);
            is_filled[left..right].fill(true);
            let run = PixelRect::sized(area.left + left as i64, y, (right - left) as i64, 1);
            stretches.extend([run.moved(0, -1), run.moved(0, 1)]);
            runs.push(run);
        }
    }
    runs
}
