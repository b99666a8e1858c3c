use std::rc::Rc;

use smallvec::SmallVec;

use super::{Arguments, Native, Options, done, natives_list};
use crate::assets::{Align, Font, FontChoice, Layout};
use crate::fault::Result;
use crate::math::{PixelRect, Rect, Transform, Vec2, vec2};
use crate::raster::{Color, DrawList};
use crate::script::Host;
use crate::world::Value;

pub const NATIVES: &[Native] = natives_list! {
    Draws "draw_sprite(sprite, x, y, options?)" [frame, angle, scale, scale_x, scale_y, flip_x, flip_y, pivot, color, alpha]
    "Draws a picture with its centre, or its `pivot`, at a point. The options mean what an entity's properties do; `scale` sets both ways."
    r#"draw_sprite("heart.png", 10, 10, #{ scale: 2 });"#
    sprite;

    Draws "draw_text(text, x, y, color?, options?)" [font, size, style, align, wrap]
    "Draws text from its top left, or as `align` says. It is white by default."
    r#"draw_text("Hello", 160, 20, "gold", #{ size: 20, align: "center" });"#
    |host, given| {
        let text = given.at(0).caption()?;
        let at = given.point(1)?;
        let color = given.given(3).map_or(Ok(Color::WHITE), Value::color)?;
        let (font, layout) = font(host, &text, given.options(4)?)?;
        draw(host, |list| font.draw(list, &text, layout, Vec2::ZERO, Transform::at(at), color))
    };

    Pure "text_width(text, options?)" [font, size, style, align, wrap]
    "How wide `draw_text` would draw it."
    r#"let half = text_width("Hello", #{ size: 20 }) / 2;"#
    |host, given| Ok(measure(host, given)?.x.into());

    Pure "text_height(text, options?)" [font, size, style, align, wrap]
    "How tall `draw_text` would draw it, with all its lines."
    r#"let tall = text_height("Once upon a time", #{ wrap: 40 });"#
    |host, given| Ok(measure(host, given)?.y.into());

    Draws "draw_rect(x, y, width, height, color)"
    "Outlines a rectangle, from its top left."
    r#"draw_rect(4, 4, 50, 6, "white");"#
    |host, given| rect(host, given, DrawList::frame_rect);

    Draws "fill_rect(x, y, width, height, color)"
    "Fills a rectangle, from its top left."
    r##"fill_rect(0, 0, 320, 12, "#00000080");"##
    |host, given| rect(host, given, DrawList::fill_rect);

    Draws "draw_circle(x, y, radius, color)"
    "Outlines a circle about a point."
    r#"draw_circle(this.x, this.y, 12, "cyan");"#
    |host, given| circle(host, given, false);

    Draws "fill_circle(x, y, radius, color)"
    "Fills a circle about a point."
    r#"fill_circle(40, 40, 8, "gold");"#
    |host, given| circle(host, given, true);

    Draws "draw_line(x1, y1, x2, y2, color)"
    "Draws a line, both ends included."
    r#"draw_line(this.x, this.y, mouse_x(), mouse_y(), "red");"#
    |host, given| {
        let from = given.point(0)?;
        let to = given.point(2)?;
        let color = given.at(4).color()?;
        draw(host, |list| list.line(from, to, color))
    };

    Draws "draw_pixel(x, y, color)"
    "Sets one pixel."
    r#"draw_pixel(rand(0, 320), rand(0, 180), "white");"#
    |host, given| {
        let at = given.point(0)?.floor();
        let color = given.at(2).color()?;
        draw(host, |list| list.fill_rect(Rect::sized(at, Vec2::ONE).pixels(), color))
    };

    Draws "draw_polygon(points, color)"
    "Joins points, each `[x, y]` or a vector, into an outline."
    r#"draw_polygon([[10, 10], [30, 10], [20, 25]], "lime");"#
    |host, given| polygon(host, given, false);

    Draws "fill_polygon(points, color)"
    "Fills the outline through the points."
    r#"fill_polygon([[10, 10], [30, 10], [20, 25]], "green");"#
    |host, given| polygon(host, given, true);

    Pure "rgb(red, green, blue, alpha?)"
    "A colour, from parts of 0 to 255."
    "let sky = rgb(100, 149, 237);"
    |_, given| {
        let part = |index| given.given(index).map_or(Ok(255.0), Value::number).map(|part| part.round() as u8);
        let (digits, length) = Color::from_rgba([part(0)?, part(1)?, part(2)?, part(3)?]).digits();
        Ok(str::from_utf8(&digits[..length]).ok().into())
    };

    Changes "set_background(color)"
    "Sets the colour behind everything, until it is set again or the game is reset."
    r#"set_background("midnightblue");"#
    |host, given| {
        host.world.background = Some(given.at(0).color()?);
        done()
    };
};

/// Painting comes later and cannot be stopped, so it is paid for now.
fn draw(host: &mut Host, record: impl FnOnce(&mut DrawList)) -> Result<Value> {
    let covered = host.draw_list.covered_pixels();
    record(&mut host.draw_list);
    host.spend(((host.draw_list.covered_pixels() - covered) / 32) as usize)?;
    done()
}

fn sprite(host: &mut Host, given: Arguments) -> Result<Value> {
    let sheet = host.game.catalogue.assets.sheet(given.text(0)?)?;
    let position = given.point(1)?;
    let options = given.options(3)?;
    let number = |name, default| options.get(name, default, Value::number);
    let scale = |name, flip| {
        Ok(number(name, number("scale", 1.0)?)?
            * if options.get(flip, false, Value::flag)? { -1.0 } else { 1.0 })
    };
    let scale: Result<Vec2> =
        scale("scale_x", "flip_x").and_then(|x| Ok(vec2(x, scale("scale_y", "flip_y")?)));
    let transform = Transform { position, scale: scale?, turn: Vec2::direction(number("angle", 0.0)?) };
    let frame = options.get("frame", 0, |frame| sheet.checked_frame(frame.whole()?))?;
    let pivot = options.get("pivot", sheet.size / 2.0, Value::point)?;
    let tint = options.get("color", Color::WHITE, Value::color)?.faded(number("alpha", 1.0)?);
    draw(host, |list| list.sprite(sheet.image(frame), pivot, transform, tint))
}

fn font(host: &Host, text: &str, options: Options) -> Result<(Rc<Font>, Layout)> {
    host.spend(4 * text.len())?;
    let [bold, italic, smooth] = options.get("style", [false; 3], Value::font_style)?;
    let file = options.get("font", None, |file| Ok(file.some().map(Value::text).transpose()?.cloned()))?;
    let choice =
        FontChoice { file, size: options.get("size", None, Value::font_size)?, bold, italic, smooth };
    let layout = Layout {
        align: options.get("align", Align::Left, Value::align)?,
        wrap: options.number_in("wrap", 0.0, 0.0, f64::MAX)?,
    };
    Ok((host.game.catalogue.assets.font(&choice)?, layout))
}

fn measure(host: &Host, given: Arguments) -> Result<Vec2> {
    let text = given.at(0).caption()?;
    font(host, &text, given.options(1)?).map(|(font, layout)| font.measure(&text, layout.wrap))
}

fn rect(host: &mut Host, given: Arguments, record: fn(&mut DrawList, PixelRect, Color)) -> Result<Value> {
    let rect = Rect::sized(given.point(0)?.floor(), given.point(2)?.floor());
    let color = given.at(4).color()?;
    draw(host, |list| record(list, rect.pixels(), color))
}

fn circle(host: &mut Host, given: Arguments, filled: bool) -> Result<Value> {
    let centre = given.point(0)?;
    let radius = given.number(2)?;
    let color = given.at(3).color()?;
    draw(host, |list| list.circle(centre, radius, filled, color))
}

fn polygon(host: &mut Host, given: Arguments, filled: bool) -> Result<Value> {
    let corners = given.at(0).items()?;
    let color = given.at(1).color()?;
    host.spend(corners.len() * (4 + host.game.manifest.size[1] / 16))?;
    let mut points = SmallVec::<[Vec2; 32]>::new();
    for corner in corners {
        points.push(corner.point()?);
    }
    draw(host, |list| list.polygon(&points, filled, color))
}
