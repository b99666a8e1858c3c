// Casts 640 rays through a 32x32 tile map from a turning camera, and finds each wall's height and texture column.
const SIDE = 32;
const RAYS = 640;
let seed = 12345;
let tiles = [];
let player = #{ x: 16.3, y: 16.6, facing: 0.1 };

fn roll(n) { this.seed = this.seed * 16807 % 2147483647; this.seed % n }

fn init() {
    for y in 0..SIDE {
        for x in 0..SIDE {
            let edge = x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1;
            let clearing = abs(x - 16) < 7 && abs(y - 16) < 7;
            this.tiles.push(if edge || (!clearing && this.roll(6) == 0) { 1 + this.roll(4) } else { 0 });
        }
    }
}

fn cast(x, y, dx, dy) {
    let column = to_int(x);
    let row = to_int(y);
    let delta_x = abs(1.0 / dx);
    let delta_y = abs(1.0 / dy);
    let step_x = if dx < 0.0 { -1 } else { 1 };
    let step_y = if dy < 0.0 { -1 } else { 1 };
    let next_x = delta_x * if dx < 0.0 { x - column } else { column + 1 - x };
    let next_y = delta_y * if dy < 0.0 { y - row } else { row + 1 - y };
    loop {
        let sideways = next_x < next_y;
        if sideways { next_x += delta_x; column += step_x; } else { next_y += delta_y; row += step_y; }
        let tile = this.tiles[row * SIDE + column];
        if tile > 0 {
            let distance = if sideways { next_x - delta_x } else { next_y - delta_y };
            let along = if sideways { y + distance * dy } else { x + distance * dx };
            return #{ tile: tile, distance: distance, u: along - floor(along) };
        }
    }
}

fn update(dt) {
    this.player.facing += 0.05;
    let dir_x = cos(this.player.facing);
    let dir_y = sin(this.player.facing);
    let sum = 0;
    for ray in 0..RAYS {
        let across = (2.0 * ray / RAYS - 1.0) * 0.66;
        let hit = cast(this.player.x, this.player.y, dir_x - dir_y * across, dir_y + dir_x * across);
        let height = min(360, to_int(360.0 / hit.distance));
        sum += height * hit.tile + to_int(hit.u * 64.0);
    }
    if step_number() == 3 { print(sum); }
}
