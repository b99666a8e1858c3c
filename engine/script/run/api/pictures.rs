use std::rc::Rc;
use std::sync::Arc;

use super::drawing::{draw, draw_from_world, pay_for_edges};
use super::{Arguments, Native, Options, done, natives_list};
use crate::assets::{Sheet, TileMap};
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::math::{PixelRect, Transform, Vec2, pixel, vec2};
use crate::raster::{Color, FloorView, Image, Part, Vertex};
use crate::script::Host;
use crate::world::{Entity, SharedProperties, Value};

pub const NATIVES: &[Native] = natives_list! {
    Draws "draw_sprite(sprite, x, y, options?)" [frame, angle, scale, scale_x, scale_y, flip_x, flip_y, pivot, color, alpha, source, size, border]
    "Draws a picture with its centre, or its `pivot`, at a point. The options mean what an entity's properties do; `scale` sets both ways. `source: [x, y, w, h]` is a part of the whole picture, or of the `frame` if one is given. `size: [w, h]` stretches it, all but a `border`, or that of its file's nine-patch."
    r#"draw_sprite("heart.png", 10, 10, #{ scale: 2 });"#
    sprite;

    Draws "draw_pixels(colors, x, y, width)"
    "Draws an array of colours as rows of that width, from the top left. `()` is clear."
    "draw_pixels([8, (), 8, (), 8, ()], 4, 4, 3);"
    pixels;

    Draws "draw_textured(picture, points, sources, options?)" [frame, color, alpha]
    "Fills a polygon with a picture, which repeats. Each of `sources` is the place in it of one of `points`. A point `[x, y, depth]` gives perspective."
    r#"draw_textured("brick.png", [[20, 10, 2], [40, 10, 2], [50, 30, 1], [10, 30, 1]], [[0, 0], [16, 0], [16, 8], [0, 8]]);"#
    textured;

    Draws "draw_floor(picture_or_map, options?)" [x, y, height, angle, horizon, pitch, roll, fov, repeat, frame, color, alpha]
    "Fills the clip with a [plane](drawing.md#perspective), seen from `height` above its point `x`, `y`. It takes a sprite, a map, or an entity with a map."
    r#"draw_floor("brick.png", #{ x: 8, y: 8, height: 20, angle: 45, horizon: 60, repeat: true });"#
    floor;

    Draws "draw_entity(e, options?)" [x, y]
    "Draws an entity's sprite, text and map, visible or not, where it is or at `x`, `y`."
    r#"set_dither(0.5); draw_entity(find("ship"), #{ x: 100 });"#
    entity;

    Draws "draw_particles(particles, options?)" [x, y]
    "Draws the living particles of a kind once more, moved by `x`, `y`."
    r#"draw_particles("sparks", #{ x: 1, y: 1 });"#
    particles;

    Reads "get_pixel(picture, x, y)"
    "The colour of a sprite or canvas at a point: `\"#rrggbb\"`, `\"#rrggbbaa\"`, or `()` where it is clear or outside. A sheet counts as one picture."
    r#"let is_clear = get_pixel("ship.png", 0, 0) == ();"#
    |host, given| {
        let sheet = sheet(host, given.text(0)?)?;
        let [x, y] = [given.at(1).whole()?, given.at(2).whole()?];
        if !PixelRect::of_size(sheet.whole_size).contains(x, y) {
            return done();
        }
        let color = match sheet.is_canvas() {
            true => host.canvas_image(&sheet.name).map(|image| Color::from_premultiplied(image.pixel(x as usize, y as usize))),
            false => Some(sheet.color(x as usize, y as usize)),
        };
        Ok(color.filter(|color| color.alpha() > 0).into())
    };
};

/// A canvas, or else a sprite.
pub(super) fn sheet(host: &Host, name: &str) -> Result<Rc<Sheet>> {
    let canvases = &host.world.canvases;
    match canvases.get(name) {
        Some(canvas) => Ok(canvas.sheet.clone()),
        None => (host.game.catalogue.assets.sheet(name))
            .map_err(|fault| fault.suggest(name, canvases.iter().map(|(name, _)| name))),
    }
}

/// Readies a sheet to be drawn, which takes work only for a canvas that is drawn on itself.
#[inline]
fn make_ready(host: &mut Host, sheet: &Sheet) -> Result<()> {
    if !sheet.is_canvas() {
        return Ok(());
    }
    let [width, height] = host.list()?.size();
    if host.easels.target().is_some_and(|name| **name == *sheet.name) {
        // It is copied, so that what is drawn does not change while it is.
        host.spend(width * height / 32)?;
        host.paint_so_far();
    }
    Ok(())
}

fn tint(host: &Host, options: &Options) -> Result<Color> {
    let color = options.get("color", Color::WHITE, |color| color.color(host.palette()))?;
    Ok(color.faded(options.get("alpha", 1.0, Value::number)?))
}

fn frame(sheet: &Sheet, options: &Options) -> Result<Option<u32>> {
    options.get("frame", None, |frame| sheet.checked_frame(frame.whole()?).map(Some))
}

fn frame_or_whole<'a>(sheet: &'a Sheet, options: &Options) -> Result<&'a Arc<Image>> {
    Ok(frame(sheet, options)?.map_or_else(|| sheet.whole(), |frame| sheet.image(frame)))
}

fn source_area(source: &Value) -> Result<PixelRect> {
    let Ok([x, y, width, height]) = source.items() else {
        return Err(source.mismatch("[x, y, width, height]"));
    };
    let [width, height] = [width, height].map(|side| side.number_in(0.0, f64::MAX).map(pixel));
    Ok(PixelRect::sized(pixel(x.number()?), pixel(y.number()?), width?, height?))
}

fn sprite(host: &mut Host, given: Arguments) -> Result<Value> {
    let sheet = sheet(host, given.text(0)?)?;
    let position = given.point(1)?;
    make_ready(host, &sheet)?;
    if given.given(3).is_none() {
        return draw(host, |list| {
            list.sprite(sheet.image(0), sheet.pivot, Transform::at(position), Color::WHITE)
        });
    }
    let options = given.options(3)?;
    let number = |name, default| options.get(name, default, Value::number);
    let scale = |name, flip| {
        Ok(number(name, number("scale", 1.0)?)?
            * if options.get(flip, false, Value::flag)? { -1.0 } else { 1.0 })
    };
    let scale: Result<Vec2> =
        scale("scale_x", "flip_x").and_then(|x| Ok(vec2(x, scale("scale_y", "flip_y")?)));
    let transform = Transform { position, scale: scale?, turn: Vec2::direction(number("angle", 0.0)?) };
    let source = options.get("source", None, |source| source_area(source).map(Some))?;
    let part = match source {
        Some(area) => Part { image: frame_or_whole(&sheet, &options)?, area },
        None => Part::all(sheet.image(frame(&sheet, &options)?.unwrap_or(0))),
    };
    let size = options.get("size", None, |size| size.point().map(|size| Some(size.floor())))?;
    let own_pivot = match (source, size) {
        (None, None) => sheet.pivot,
        (None, Some(size)) => size.scaled(vec2(sheet.pivot.x / sheet.size.x, sheet.pivot.y / sheet.size.y)),
        (Some(area), _) => size.unwrap_or(area.rect().size()) / 2.0,
    };
    let pivot = options.get("pivot", own_pivot, Value::point)?;
    let tint = tint(host, &options)?;
    let borders = options.get("border", if source.is_none() { sheet.borders } else { [0; 4] }, |border| {
        let border = pixel(border.number_in(0.0, f64::MAX)?);
        if size.is_none() {
            return Err(Fault::new("a border needs a `size` to stretch to").help("add size: [width, height]"));
        }
        if 2 * border >= part.area.width().min(part.area.height()) {
            fail!("{border} leaves no middle in a picture of {}x{}", part.area.width(), part.area.height());
        }
        Ok([border; 4])
    })?;
    draw(host, |list| match size {
        Some(size) => list.nine_patch(part, size, borders, pivot, transform, tint),
        None => list.part(part, pivot, transform, tint),
    })
}

fn pixels(host: &mut Host, given: Arguments) -> Result<Value> {
    let colors = given.at(0).items()?;
    let corner = given.point(1)?;
    let width = pixel(given.at(3).number_in(1.0, limits::VALUE_ITEMS as f64)?);
    let whole = PixelRect::sized(
        pixel(corner.x),
        pixel(corner.y),
        width,
        colors.len().div_ceil(width as usize) as i64,
    );
    let shown = whole.clipped(host.list()?.view());
    if shown.is_empty() {
        return done();
    }
    // An item can only count so far into its picture.
    let shown = shown.clipped(PixelRect::of_size([u16::MAX.into(); 2]).moved(shown.left, shown.top));
    let mut image = Image::clear([shown.width() as usize, shown.height() as usize]);
    host.spend((image.width() + 16) * image.height() / 2)?;
    image.is_passing = true;
    let palette = host.palette();
    for y in 0..image.height() {
        let first = ((shown.top - whole.top + y as i64) * width + shown.left - whole.left) as usize;
        for (index, pixel) in (first..colors.len()).zip(image.row_mut(y)) {
            let color = colors[index]
                .color_or_clear(palette)
                .map_err(|fault| fault.prefixed(format!("item {index}")));
            *pixel = color?.premultiplied();
        }
    }
    draw(host, |list| list.blit(&Arc::new(image), shown.left, shown.top, Color::WHITE))
}

fn textured(host: &mut Host, given: Arguments) -> Result<Value> {
    let sheet = sheet(host, given.text(0)?)?;
    let [points, sources] = [given.at(1).items()?, given.at(2).items()?];
    if points.len() != sources.len() {
        fail!("there are {} points and {} sources; each point needs one", points.len(), sources.len());
    }
    pay_for_edges(host, 4 * points.len())?;
    let vertex = |(point, source): (&Value, &Value)| {
        let (point, depth) = match point {
            Value::Array(list) if let [x, y, depth] = &list.0[..] => {
                (vec2(x.number()?, y.number()?), depth.number()?)
            }
            point => (point.point()?, 1.0),
        };
        if depth <= 0.0 {
            return Err(Fault::new(format!("a point's depth is {depth}, and must be above 0"))
                .help("leave out, or cut short, what is behind the eye"));
        }
        Ok(Vertex { point, source: source.point()?, depth })
    };
    let vertices = points.iter().zip(sources).map(vertex).collect::<Result<_>>()?;
    let options = given.options(3)?;
    let image = frame_or_whole(&sheet, &options)?;
    let tint = tint(host, &options)?;
    make_ready(host, &sheet)?;
    draw(host, |list| list.textured(image, vertices, tint))
}

/// The picture of a map that `subject` names or has, and where in the map its corner is.
pub(super) fn map_picture(host: &mut Host, subject: &Value) -> Result<Option<(Arc<Image>, Vec2)>> {
    let assets = &host.game.catalogue.assets;
    let shared = match subject {
        Value::Entity(id) => host.world.entities[host.world.entities.present(*id)?].shared.clone(),
        Value::Str(name) if host.world.canvases.get(name).is_none() && assets.is_map(name) => {
            Rc::new(SharedProperties { map: Some(assets.map(name)?), ..SharedProperties::default() })
        }
        _ => return Ok(None),
    };
    let map: &TileMap = shared.map.as_ref().ok_or_else(|| Fault::new("this entity has no `map`"))?;
    host.paint_so_far();
    let seconds = host.seconds_played();
    let (image, is_new) = host.map_pictures.get(&shared, map, seconds, &mut host.easels, &host.world)?;
    // What is kept must not change how much work a step may do, so only the clock bounds this.
    if is_new {
        host.game.catalogue.assets.watchdog.check()?;
    }
    Ok(Some((image, map.area().min)))
}

fn floor(host: &mut Host, given: Arguments) -> Result<Value> {
    let options = given.options(1)?;
    let (image, corner) = match map_picture(host, given.at(0))? {
        Some(picture) => picture,
        None => {
            let sheet = sheet(host, given.text(0)?)?;
            let image = frame_or_whole(&sheet, &options)?.clone();
            make_ready(host, &sheet)?;
            (image, Vec2::ZERO)
        }
    };
    let number = |name, default| options.get(name, default, Value::number);
    let view = FloorView {
        position: vec2(
            number("x", corner.x + image.size().x / 2.0)?,
            number("y", corner.y + image.size().y)?,
        ) - corner,
        height: options.number_in("height", 16.0, 0.0, f64::MAX)?,
        angle: number("angle", 90.0)?,
        pitch: number("pitch", 0.0)?,
        roll: number("roll", 0.0)?,
        field_of_view: options.number_in("fov", 60.0, 1.0, 179.0)?,
        horizon: options.get("horizon", None, |row| row.number().map(Some))?,
        repeats: options.get("repeat", false, Value::flag)?,
    };
    let tint = tint(host, &options)?;
    draw(host, |list| list.floor(&image, view, tint))
}

fn point_option(given: Arguments, default: Vec2) -> Result<Vec2> {
    let options = given.options(1)?;
    Ok(vec2(options.get("x", default.x, Value::number)?, options.get("y", default.y, Value::number)?))
}

fn entity(host: &mut Host, given: Arguments) -> Result<Value> {
    let original = given.entity(host, 0)?;
    let entity = Entity { position: point_option(given, original.position)?, ..original.clone() };
    let shared = &entity.shared;
    host.spend(entity.drawing_work())?;
    if let Some(sheet) = &shared.sprite {
        make_ready(host, sheet)?;
    }
    if shared.map.is_some() {
        // Its tiles may be cut from the canvas that it is drawn to.
        host.list()?;
        host.paint_so_far();
    }
    let seconds = host.seconds_played();
    draw(host, |list| {
        let layers = shared.map.iter().flat_map(|map| map.layers.iter().enumerate());
        let mut apart = Vec::from_iter(
            layers.filter_map(|(index, layer)| Some((layer.drawn_over(shared.layer)?, Some(index)))),
        );
        apart.push((shared.layer, None));
        apart.sort_unstable();
        for (_, layer) in apart {
            match layer {
                Some(layer) => entity.draw_map_layer(list, layer, seconds, &[]),
                None => entity.draw(list, seconds),
            }
        }
    })
}

fn particles(host: &mut Host, given: Arguments) -> Result<Value> {
    let name = given.text(0)?;
    let (_, emitter) = host.game.emitter(name)?;
    if let Some(sheet) = emitter.sheet.clone() {
        make_ready(host, &sheet)?;
    }
    let shift = point_option(given, Vec2::ZERO)?;
    let Some(flock) = host.world.particles.flock_named(name) else { return host.list().and(done()) };
    host.spend(4 * host.world.particles.count(flock))?;
    draw_from_world(host, |list, world| world.particles.draw(flock, shift, &world.canvases, list))
}
