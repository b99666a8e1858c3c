// Sets a few clouds drifting.
const CLOUDS = [[120, 190, 9], [430, 150, 5], [660, 216, 13]]; // x, y and speed

fn init() {
    for cloud in CLOUDS { create("cloud", cloud[0], cloud[1], #{ vx: cloud[2], flip_x: cloud[2] > 10 }); }
}
