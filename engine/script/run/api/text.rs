use std::rc::Rc;

use super::drawing::draw;
use super::{Arguments, Native, Options, natives_list};
use crate::assets::{Align, Font, FontChoice, Layout};
use crate::fault::Result;
use crate::math::{Transform, Vec2};
use crate::raster::Color;
use crate::script::Host;
use crate::world::Value;

pub const NATIVES: &[Native] = natives_list! {
    Draws "draw_text(text, x, y, color?, options?)" [font, size, style, align, wrap, outline, shadow, reveal]
    "Draws text from its top left, or as `align` says. It is white by default. `outline` and `shadow` are colours; `reveal` is how many characters show, once the lines are broken."
    r#"draw_text("Hello", 160, 20, "gold", #{ font: "chunky", align: "center", outline: "black" });"#
    |host, given| {
        let text = given.at(0).caption()?;
        let at = given.point(1)?;
        let color = given.given(3).map_or(Ok(Color::WHITE), |color| color.color(host.palette()))?;
        let (font, layout) = font(host, &text, given.options(4)?)?;
        draw(host, |list| font.draw(list, &text, layout, Vec2::ZERO, Transform::at(at), color))
    };

    Pure "text_width(text, options?)" [font, size, style, align, wrap, outline, shadow, reveal]
    "How wide `draw_text` would draw all of it, leaving out any outline and shadow."
    r#"let half = text_width("Hello", #{ size: 20 }) / 2;"#
    |host, given| Ok(measure(host, given)?.x.into());

    Pure "text_height(text, options?)" [font, size, style, align, wrap, outline, shadow, reveal]
    "How tall `draw_text` would draw it, with all its lines."
    r#"let tall = text_height("Once upon a time", #{ wrap: 40 });"#
    |host, given| Ok(measure(host, given)?.y.into());
};

/// `()` shows them all.
pub(super) fn revealed(count: &Value) -> Result<Option<usize>> {
    count.some().map(|count| Ok(count.whole()?.clamp(0, u32::MAX.into()) as usize)).transpose()
}

fn font(host: &Host, text: &str, options: Options) -> Result<(Rc<Font>, Layout)> {
    let [bold, italic, smooth] = options.get("style", [false; 3], Value::font_style)?;
    let file = options.get("font", None, |file| Ok(file.some().map(Value::text).transpose()?.cloned()))?;
    let choice =
        FontChoice { file, size: options.get("size", None, Value::font_size)?, bold, italic, smooth };
    let layout = Layout {
        align: options.get("align", Align::Left, Value::align)?,
        wrap: options.number_in("wrap", 0.0, 0.0, f64::MAX)?,
        outline: options.color("outline", host.palette())?,
        shadow: options.color("shadow", host.palette())?,
        reveal: options.get("reveal", None, revealed)?,
    };
    host.spend(layout.work(text))?;
    Ok((host.game.catalogue.assets.font(&choice)?, layout))
}

fn measure(host: &Host, given: Arguments) -> Result<Vec2> {
    let text = given.at(0).caption()?;
    font(host, &text, given.options(1)?).map(|(font, layout)| font.measure(&text, layout.wrap))
}
