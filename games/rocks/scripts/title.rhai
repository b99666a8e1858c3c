// The title, over drifting rocks, with the keys and what each thing is.
import "ink" as ink;
import "lettering" as lettering;

const MIDDLE = 160;
const LEGEND = [
    #{ sprite: "mine.png", frame: 0, label: "MINE 200" },
    #{ sprite: "saucer.png", frame: 0, label: "SAUCER 500" },
    #{ sprite: "pickups.png", frame: 0, label: "TRIPLE SHOT" },
    #{ sprite: "pickups.png", frame: 1, label: "SHIELD" },
];

fn init() {
    for rock in 0..10 {
        let place = vec2(MIDDLE, 120) + direction(36 * rock) * 115;
        let drift = direction(rand(0, 360)) * 20;
        create("rock", place.x, place.y, #{ size: 2 - rock % 3, stone: rock / 2, vx: drift.x, vy: drift.y });
    }
}

fn update(dt) {
    if triggered("start") { change_scene("play", #{ transition: "dither", seconds: 0.4, color: ink::BLACK }); }
}

fn draw() {
    draw_sprite("logo.png", MIDDLE, 66 + 2 * sin(2 * time()));
    lettering::large(`BEST ${load("best", 0)}`, MIDDLE, 102, ink::GOLD, "center");
    lettering::band(124, 66);
    for (item, index) in LEGEND {
        let x = 64 + 64 * index;
        draw_sprite(item.sprite, x, 139, #{ frame: item.frame });
        lettering::small(item.label, x, 151, ink::WHITE, "center");
    }
    lettering::small("HITS IN A ROW MULTIPLY THE SCORE", MIDDLE, 166, ink::GOLD, "center");
    lettering::small("LEFT, RIGHT: TURN    UP: THRUST    SPACE: FIRE    P: PAUSE", MIDDLE, 177, ink::SILVER, "center");
    lettering::prompt("FIRE TO START", 206);
}
