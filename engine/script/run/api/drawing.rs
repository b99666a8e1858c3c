use smallvec::SmallVec;

use super::{Arguments, Native, done, natives_list};
use crate::fault::Result;
use crate::math::{Rect, Vec2};
use crate::raster::{Color, DrawList, Outline};
use crate::script::Host;
use crate::world::{Value, World};

pub const NATIVES: &[Native] = natives_list! {
    Draws "draw_rect(x, y, width, height, color, options?)" [width]
    "Outlines a rectangle, from its top left. A wider line grows inwards."
    r#"draw_rect(4, 4, 50, 6, "white");"#
    |host, given| {
        let rect = rect(given)?.pixels();
        let color = given.color(host, 4)?;
        let width = line_width(given, 5)?;
        draw(host, |list| list.frame_rect(rect, width, color))
    };

    Draws "fill_rect(x, y, width, height, color)"
    "Fills a rectangle, from its top left."
    r##"fill_rect(0, 0, 320, 12, "#00000080");"##
    |host, given| {
        let rect = rect(given)?.pixels();
        let color = given.color(host, 4)?;
        draw(host, |list| list.fill_rect(rect, color))
    };

    Draws "draw_circle(x, y, radius, color, options?)" [width]
    "Outlines a circle about a point. A wider line grows inwards."
    r#"draw_circle(this.x, this.y, 12, "cyan", #{ width: 2 });"#
    |host, given| ellipse(host, given, Vec2::ONE * given.number(2)?, None, 3, outline(given, 4)?);

    Draws "fill_circle(x, y, radius, color)"
    "Fills a circle about a point."
    r#"fill_circle(40, 40, 8, "gold");"#
    |host, given| ellipse(host, given, Vec2::ONE * given.number(2)?, None, 3, Outline::Filled);

    Draws "draw_ellipse(x, y, rx, ry, color, options?)" [width]
    "Outlines an ellipse about a point, with a radius across and a radius down."
    r#"draw_ellipse(this.x, this.y, 12, 6, "cyan");"#
    |host, given| ellipse(host, given, given.point(2)?, None, 4, outline(given, 5)?);

    Draws "fill_ellipse(x, y, rx, ry, color)"
    "Fills an ellipse about a point."
    r##"fill_ellipse(this.x, this.y + 8, 6, 2, "#00000060");"##
    |host, given| ellipse(host, given, given.point(2)?, None, 4, Outline::Filled);

    Draws "draw_arc(x, y, radius, from, to, color, options?)" [width]
    "Draws the part of a circle's outline between two angles. A `width` over the radius makes a slice of pie."
    r#"draw_arc(20, 20, 10, 90, 210, "gold", #{ width: 3 });"#
    |host, given| {
        let degrees = [given.number(3)?, given.number(4)?];
        ellipse(host, given, Vec2::ONE * given.number(2)?, Some(degrees), 5, outline(given, 6)?)
    };

    Draws "draw_line(x1, y1, x2, y2, color, options?)" [width]
    "Draws a line, both ends included. A wider one has round ends."
    r#"draw_line(this.x, this.y, mouse_x(), mouse_y(), "red");"#
    |host, given| {
        let from = given.point(0)?;
        let to = given.point(2)?;
        let color = given.color(host, 4)?;
        let width = line_width(given, 5)?;
        draw(host, |list| if width == 1 { list.line(from, to, color) } else { list.stroke(&[from, to], width, color) })
    };

    Draws "draw_pixel(x, y, color)"
    "Sets one pixel. `()` leaves it as it is."
    r#"draw_pixel(rand(0, 320), rand(0, 180), "white");"#
    |host, given| {
        let at = given.point(0)?;
        let color = given.at(2).color_or_clear(host.palette())?;
        draw(host, |list| list.dot(at, color))
    };

    Draws "draw_polygon(points, color, options?)" [width]
    "Joins points, each `[x, y]` or a vector, into an outline."
    r#"draw_polygon([[10, 10], [30, 10], [20, 25]], "lime");"#
    |host, given| {
        let mut points = Corners::new();
        read_corners(host, given, &mut points)?;
        let color = given.color(host, 1)?;
        let width = line_width(given, 2)?;
        if width == 1 {
            return draw(host, |list| list.polygon(&points, false, color));
        }
        points.extend(points.first().copied());
        draw(host, |list| list.stroke(&points, width, color))
    };

    Draws "fill_polygon(points, color)"
    "Fills the outline through the points."
    r#"fill_polygon([[10, 10], [30, 10], [20, 25]], "green");"#
    |host, given| {
        let mut points = Corners::new();
        read_corners(host, given, &mut points)?;
        let color = given.color(host, 1)?;
        draw(host, |list| list.polygon(&points, true, color))
    };

    Pure "rgb(red, green, blue, alpha?)"
    "A colour, from parts of 0 to 255."
    "let sky = rgb(100, 149, 237);"
    |_, given| {
        let part = |index| given.given(index).map_or(Ok(255.0), Value::number).map(|part| part.round() as u8);
        Ok(Color::from_rgba([part(0)?, part(1)?, part(2)?, part(3)?]).into())
    };

    Pure "palette_colors()"
    "The colours of the palette, in order, as `get_pixel` gives them."
    r#"let is_red = get_pixel("heart.png", 3, 3) == palette_colors()[8];"#
    |host, _| host.spend(host.palette().colors().len()).map(|()| Value::array(host.palette().colors().iter().copied()));

    Changes "set_background(color)"
    "Sets the colour behind everything, until it is set again or the game is reset."
    r#"set_background("midnightblue");"#
    |host, given| {
        host.world.background = Some(given.color(host, 0)?);
        done()
    };
};

/// A canvas's list is painted when it holds this many items, or covers this many pixels.
const LONGEST_LIST: (usize, u64) = (1 << 16, 1 << 25);

/// Painting comes later and cannot be stopped, so it is paid for now.
#[inline(always)]
pub(super) fn draw(host: &mut Host, record: impl FnOnce(&mut DrawList)) -> Result<Value> {
    draw_from_world(host, |list, _| record(list))
}

#[inline(always)]
pub(super) fn draw_from_world(host: &mut Host, record: impl FnOnce(&mut DrawList, &World)) -> Result<Value> {
    let (list, world) = host.list_and_world()?;
    let before = list.covered_pixels();
    record(list, world);
    let covered = list.covered_pixels();
    if (list.areas().len() > LONGEST_LIST.0 || covered > LONGEST_LIST.1) && host.easels.target().is_some() {
        host.paint_so_far();
    }
    host.spend(((covered - before) / 32) as usize)?;
    done()
}

pub(super) fn rect(given: Arguments) -> Result<Rect> {
    Ok(Rect::sized(given.point(0)?.floor(), given.point(2)?.floor()))
}

#[inline]
fn line_width(given: Arguments, index: usize) -> Result<i64> {
    if given.given(index).is_none() {
        return Ok(1);
    }
    let width = given.options(index)?.number_in("width", 1.0, 0.0, f64::MAX)?;
    Ok(crate::math::pixel(width + 0.5).max(1))
}

fn outline(given: Arguments, index: usize) -> Result<Outline> {
    line_width(given, index).map(|width| Outline::Width(width as f64))
}

/// `color` is the index of that argument.
fn ellipse(
    host: &mut Host,
    given: Arguments,
    radii: Vec2,
    degrees: Option<[f64; 2]>,
    color: usize,
    outline: Outline,
) -> Result<Value> {
    let centre = given.point(0)?;
    let color = given.color(host, color)?;
    draw(host, |list| list.ellipse(centre, radii, outline, degrees, color))
}

/// Each edge is looked at for each row.
pub(super) fn pay_for_edges(host: &mut Host, count: usize) -> Result<()> {
    let rows = host.list()?.whole_view().height() as usize;
    host.spend(count * (4 + rows / 16))
}

/// It is large, so it is filled where it stands.
type Corners = SmallVec<[Vec2; 32]>;

fn read_corners(host: &mut Host, given: Arguments, points: &mut Corners) -> Result<()> {
    let corners = given.at(0).items()?;
    pay_for_edges(host, corners.len())?;
    for corner in corners {
        points.push(corner.point()?);
    }
    Ok(())
}
