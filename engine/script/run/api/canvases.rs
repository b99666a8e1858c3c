use super::drawing::{draw, rect};
use super::pictures::{map_picture, sheet};
use super::{Arguments, Native, done, natives_list};
use crate::assets::CanvasPlan;
use crate::fault::Result;
use crate::raster::{Blend, Recolor, flood};
use crate::script::{Host, Mode};
use crate::world::Value;

pub const NATIVES: &[Native] = natives_list! {
    Changes "make_canvas(name, width, height)"
    "Makes a clear [canvas](drawing.md#canvases), in place of any of that name. At the same size, it keeps that one's frames."
    r#"make_canvas("light", 320, 180);"#
    |host, given| {
        let size = CanvasPlan::check_size([given.at(1).whole()?, given.at(2).whole()?])?;
        let name = given.text(0)?;
        let plan = match host.world.canvases.get(name).filter(|old| old.pixels.size() == size) {
            Some(old) => CanvasPlan::like(name, &old.sheet),
            None => CanvasPlan::clear(name, size, None),
        };
        make(host, plan?)
    };

    Changes "make_canvas(name, picture_or_map)"
    "Makes a canvas that is a copy of a sprite, a canvas or a map."
    r#"make_canvas("wreck", "ship.png");"#
    copy;

    Reads "draw_to(canvas?)"
    "Sends this hook's drawing to a canvas, in the canvas's own pixels; with no name, to the screen again."
    r#"make_canvas("ground", 64, 64); draw_to("ground"); fill_circle(32, 32, 20, 4);"#
    |host, given| {
        let name = given.at(0).some().map(Value::text).transpose()?;
        host.pen_mut().target = name.map(|name| host.world.canvases.key(name).cloned()).transpose()?;
        done()
    };

    Draws "fill_canvas(color?)"
    "Puts a colour in place of all that is in the clip, whatever the blend. With none, it clears."
    r##"fill_canvas("#202040");"##
    |host, given| {
        let color = given.at(0).color_or_clear(host.palette())?;
        draw(host, |list| list.replace_all(color))
    };

    Draws "flood_fill(x, y, color)"
    "Fills the pixels of one colour that join a point side to side."
    r#"draw_circle(50, 50, 20, "white"); flood_fill(50, 50, "teal");"#
    flood_fill;

    Reads "set_clip(x, y, width, height)"
    "Keeps this hook's drawing inside a rectangle, which is placed as `fill_rect` would place it."
    "set_clip(10, 10, 100, 50);"
    |host, given| {
        host.pen_mut().clip = Some(rect(given)?.pixels());
        done()
    };

    Reads "set_clip()"
    "Ends the clip."
    "set_clip();"
    |host, _| {
        host.pen_mut().clip = None;
        done()
    };

    Reads "set_blend(blend)"
    "How this hook's drawing meets what is there: `\"normal\"`, `\"add\"`, `\"multiply\"` or `\"erase\"`."
    r#"set_blend("add");"#
    |host, given| {
        host.pen_mut().style.blend = given.at(0).choice("blend", &Blend::NAMED)?;
        done()
    };

    Reads "set_dither(amount)"
    "Makes this hook draw only that share of its pixels, from 0 to 1, in an ordered pattern."
    "set_dither(0.5);"
    |host, given| {
        let amount = given.number(0)?;
        host.pen_mut().style.set_dither(amount);
        done()
    };

    Reads "set_recolor(pairs?)"
    "Swaps exact colours in what this hook draws: `[[from, to], ...]`. With no pairs, it stops."
    r#"set_recolor([[8, 12], ["white", "gold"]]);"#
    |host, given| {
        // `e.set_recolor()` has one argument too, and so comes here.
        if let Value::Entity(_) = given.at(0) {
            return host.check_may_change().and_then(|()| super::looks::set_recolor(host, given));
        }
        host.pen_mut().style.recolor = recolor(host, given.at(0))?;
        done()
    };

    Reads "set_screen_recolor(pairs?)"
    "Swaps colours in the whole finished frame, until it is set again or the game is reset. In `draw`, it is for that frame only."
    "set_screen_recolor([[7, 6], [6, 5], [5, 1]]);"
    |host, given| {
        let recolor = recolor(host, given.at(0))?;
        *(if host.mode == Mode::Draw { &mut host.draw_list.last_recolor } else { &mut host.world.screen_recolor }) = recolor;
        done()
    };
};

pub(super) fn recolor(host: &Host, pairs: &Value) -> Result<Option<Recolor>> {
    let recolor = pairs.recolor(host.palette())?;
    host.spend(recolor.as_ref().map_or(0, |recolor| 4 * recolor.pairs().len()))?;
    Ok(recolor)
}

fn make(host: &mut Host, plan: CanvasPlan) -> Result<Value> {
    let [width, height] = plan.pixels.size();
    host.spend(100 + width * height / 32 + host.world.entities.len())?;
    host.game.catalogue.assets.check_canvas_name(&plan.sheet.name)?;
    host.finish_painting();
    host.world.make_canvas(plan).and(done())
}

fn copy(host: &mut Host, given: Arguments) -> Result<Value> {
    let name = given.text(0)?;
    host.finish_painting();
    if let Some((image, _)) = map_picture(host, given.at(1))? {
        return make(host, CanvasPlan::clear(name, image.sides(), None)?.showing(&image));
    }
    let model = sheet(host, given.text(1)?)?;
    let mut plan = CanvasPlan::like(name, &model)?;
    if let Some(canvas) = host.world.canvases.get(&model.name) {
        plan.pixels = canvas.pixels.clone();
    }
    make(host, plan)
}

fn flood_fill(host: &mut Host, given: Arguments) -> Result<Value> {
    let point = given.point(0)?;
    let color = given.color(host, 2)?;
    let list = host.list()?;
    let Some(start) = list.target_pixel(point) else { return done() };
    let area = list.without_camera(|list| list.view());
    let runs = match host.easels.target().cloned() {
        Some(canvas) => {
            host.canvas_image(&canvas).map(|image| flood(&|y| image.row(y), area, start)).unwrap_or_default()
        }
        None => {
            // The screen has no pixels until it is painted.
            let [width, height] = host.draw_list.size();
            host.spend(width * height / 16)?;
            let image = host.easels.screen_image(&mut host.draw_list, &host.world);
            flood(&|y| image.row(y), area, start)
        }
    };
    host.spend((area.width() * area.height()) as usize / 64 + 8 * runs.len())?;
    draw(host, |list| list.without_camera(|list| runs.iter().for_each(|&run| list.fill_rect(run, color))))
}
