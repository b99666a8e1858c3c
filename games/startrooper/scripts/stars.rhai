// A field of stars that slides down for ever. The nearer a star, the faster and brighter it is.
const COUNT = 150;
const COLORS = ["#566080", "#6c78a0", "#8892b0", "#bcc7dc", "#a6f0f5", "white"];

let stars = [];

fn init() {
    for star in 0..COUNT {
        let nearness = rand() ** 2;
        let color = COLORS[to_int(nearness * COLORS.len())];
        this.stars.push(#{ x: 2 * rand_int(0, 319), y: rand(0, 480), pace: 0.3 + 0.7 * nearness, color: color });
    }
}

// At speed, they stretch into streaks.
fn draw() {
    for star in this.stars {
        fill_rect(star.x, (star.y + this.y * star.pace) % 480, 2, 2 + this.vy * star.pace / 40, star.color);
    }
}
