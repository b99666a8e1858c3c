// Draws parts of pictures, panels, and pictures in perspective.
const PATCHES = ["hero.aseprite#body", "atlases/array.json#corner", "atlases/pixi.json#a", "atlases/phaser.json#leaf"];

fn draw() {
    draw_sprite("tiles.png", 12, 10, #{ source: [6, 0, 4, 3], scale: 4 });
    draw_sprite("panel", 40, 10, #{ size: [24, 14], border: 2 });
    for (patch, index) in PATCHES { draw_sprite(patch, 60 + 24 * index, 3, #{ size: [20, 14], pivot: [0, 0] }); }

    let wall = [[4, 30, 2], [44, 24, 1], [44, 56, 1], [4, 46, 2]];
    draw_textured("imp", wall, [[0, 0], [8, 0], [8, 4], [0, 4]]);
    let look = #{ frame: 3, color: "cyan", alpha: 0.5 };
    draw_textured("tiles.png", [[54, 24], [86, 24], [54, 56]], [[0, 0], [8, 0], [0, 8]], look);

    set_clip(0, 60, 52, 60);
    draw_floor("tiles.png", look + #{ x: 3, y: 2, height: 6, angle: 75, horizon: 70, fov: 90, repeat: true });
    set_clip(54, 60, 52, 60);
    draw_floor("maze", #{ pitch: 30, roll: 10 });
    set_clip(108, 60, 52, 60);
    draw_floor(find("level"), #{ y: 60 });
}
