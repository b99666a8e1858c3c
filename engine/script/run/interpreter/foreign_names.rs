//! What to write here for the functions of PICO-8, Pyxel, LÖVE and other languages.

/// Their names, parted by spaces, and the cure.
const CURES: &[(&str, &str)] = &[
    ("cls", "every frame starts clear; for its colour, write set_background(color)"),
    ("pset", "write draw_pixel(x, y, color)"),
    ("pget sget", "write get_pixel(picture, x, y), which reads a sprite or a canvas"),
    ("line", "write draw_line(x1, y1, x2, y2, color)"),
    ("rectfill", "write fill_rect(x, y, width, height, color)"),
    ("rect rectb rectangle", "write draw_rect(x, y, width, height, color), or `fill_rect`"),
    ("circfill", "write fill_circle(x, y, radius, color)"),
    ("circ circb circle", "write draw_circle(x, y, radius, color), or `fill_circle`"),
    ("ovalfill", "write fill_ellipse(x, y, rx, ry, color)"),
    ("oval elli ellib ellipse", "write draw_ellipse(x, y, rx, ry, color), or `fill_ellipse`"),
    ("tri trib polygon", "write draw_polygon(points, color), or `fill_polygon`"),
    ("fill", "write flood_fill(x, y, color)"),
    ("spr sspr blt", "write draw_sprite(sprite, x, y), with the option `frame` or `source` for a part of it"),
    ("bltm", "give an entity a `map`, and it is drawn"),
    ("tline blt3d bltm3d", "write draw_floor(picture_or_map), or `draw_textured`"),
    ("text", "write draw_text(text, x, y)"),
    ("pal", "write set_recolor(pairs), or `set_screen_recolor`"),
    ("palt", "give the sprite a `color_key` in game.toml"),
    ("clip", "write set_clip(x, y, width, height)"),
    ("dither fillp", "write set_dither(amount)"),
    ("camera", "set `camera.x` and `camera.y`, or write camera.follow(e)"),
    ("btn isDown", "write pressed(key), with a name such as \"left\""),
    ("btnp", "write triggered(key), or `repeated`, with a name such as \"left\""),
    ("btnr", "write released(key), with a name such as \"left\""),
    ("mget", "write m.tile_at(layer, column, row)"),
    ("mset", "write m.set_tile(layer, column, row, tile)"),
    ("fget", "write m.tile_info(tile)"),
    ("sfx play", "write play_sound(sound)"),
    ("music playm", "write play_music(music)"),
    ("stop", "write stop_sound(), or `stop_music`"),
    ("play_pos", "write music_time()"),
    ("dset", "write save(name, value)"),
    ("dget", "write load(name, fallback)"),
    ("cocreate coresume", "any function can wait(seconds)"),
    ("random rnd rndi rndf", "write rand(), or rand_int(low, high)"),
    ("flr", "write floor(x), or to_int(floor(x)) for an integer"),
    ("ceil", "did you mean `ceiling`?"),
    ("sgn", "write sign(x)"),
    ("mid", "write clamp(value, low, high)"),
    ("pow", "write a ** b"),
    ("atan2", "write atan(y, x) for radians, or vec2(x, y).angle() for degrees"),
    ("distance distance_to", "write (a - b).length() for vectors, or a.way_to(b).length() for entities"),
    ("any", "write items.some(|item| item > 0)"),
    ("add", "write items.push(item)"),
    ("del deli", "write items.remove(index)"),
    ("foreach forEach", "write items.for_each(|| this.x += 1)"),
    ("includes", "write items.contains(item)"),
    ("pairs ipairs", "write `for (item, index) in items { }`, or `for key in map.keys() { }`"),
    ("str tostr tostring", "write to_string(value)"),
    ("tonum tonumber", "write parse_int(text), or `parse_float`"),
    ("printh", "write print(text)"),
];

pub fn cure_for(name: &str) -> Option<&'static str> {
    CURES.iter().find(|(names, _)| names.split(' ').any(|known| known == name)).map(|&(_, cure)| cure)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{api, builtin_functions};

    #[test]
    fn no_foreign_name_is_ours_and_each_cure_calls_what_exists() {
        let builtins = builtin_functions();
        let exists = |name: &str| {
            api::natives().any(|native| native.name() == name)
                || builtins.iter().any(|(known, _)| known == name)
        };
        for (names, cure) in CURES {
            assert_eq!(names.split(' ').find(|name| exists(name)), None);
            for (at, _) in cure.match_indices('(') {
                let called = cure[..at].rsplit(|c| !crate::fault::is_in_word(c)).next().unwrap();
                assert!(called.is_empty() || exists(called), "{cure}");
            }
        }
    }
}
