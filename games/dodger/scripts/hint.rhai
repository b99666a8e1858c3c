// A card that shows one way of colliding: a block's empty corner over the person's head, and what comes of it.
import "look" as look;

const WIDTH = 96;
const HEIGHT = 76;
// The centres of the two figures, from the card's corner.
const PERSON = [36, 56];
const BLOCK = [58, 26];
const WAYS = #{
    box: #{ name: "BOXES", verdict: "HIT", color: look::GOLD, sky: "#c2334d" },
    pixels: #{ name: "PIXELS", verdict: "MISS", color: look::LIME, sky: "#3068c9" },
};

fn card(collider, x, y) {
    let way = WAYS[collider];
    let is_on = collider == game.collider;
    set_clip(x, y, WIDTH, HEIGHT);
    fill_rect(x, y, WIDTH, HEIGHT, way.sky);
    if collider == "pixels" { set_recolor([[look::OUTLINE, way.color]]); }
    draw_sprite("person.png", x + PERSON[0], y + PERSON[1]);
    draw_sprite("block.png", x + BLOCK[0], y + BLOCK[1]);
    set_recolor();
    if collider == "box" { draw_boxes(x, y, way.color); }
    look::small(way.verdict, x + 76, y + 60, look::WHITE, "center");
    if !is_on { fill_rect(x, y, WIDTH, HEIGHT, "#2b244770"); }
    set_clip();
    draw_rect(x - 2, y - 2, WIDTH + 4, HEIGHT + 4, if is_on { look::WHITE } else { look::SLATE }, #{ width: 2 });
}

fn draw_boxes(x, y, color) {
    let person = vec2(x + PERSON[0] - 20, y + PERSON[1] - 28);
    let block = vec2(x + BLOCK[0] - 20, y + BLOCK[1] - 20);
    let shared = vec2(person.x + 40 - block.x, block.y + 40 - person.y);
    fill_rect(block.x, person.y, shared.x, shared.y, if step_number() % 20 < 10 { "#ffffffb0" } else { "#ffffff50" });
    draw_rect(person.x, person.y, 40, 56, color, #{ width: 2 });
    draw_rect(block.x, block.y, 40, 40, color, #{ width: 2 });
}

fn color_of(collider) {
    if collider == game.collider { WAYS[collider].color } else { look::GREY }
}
