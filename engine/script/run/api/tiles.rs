use std::rc::Rc;

use super::finding::listed;
use super::{Arguments, Native, done, natives_list};
use crate::assets::{TileId, TileMap};
use crate::fault::{Fault, Result, fail};
use crate::math::Vec2;
use crate::script::Host;
use crate::world::{CellGrid, Entity, Value, Way, from_json};

pub const NATIVES: &[Native] = natives_list! {
    Reads "m.tile_at(layer, column, row)"
    "The number of the tile in a cell, or 0. In a Tiled map it is the tile's global id; in LDtk, an IntGrid's value or the tile's id plus 1; in a typed one, whose layer is `\"tiles\"`, its frame plus 1, unless legend entries share the frame."
    r#"let tile = find("level").tile_at("tiles", 0, 1);"#
    |host, given| {
        let (entity, map) = map(host, given)?;
        let layer = layer(map, given.text(1)?)?;
        let [column, row] = cell(given, 2)?;
        Ok(i64::from(entity.shared.tile(map, layer, column, row).number()).into())
    };

    Changes "m.set_tile(layer, column, row, tile)"
    "Puts a tile in a cell; 0 empties it."
    r#"find("level").set_tile("tiles", 0, 1, 0);"#
    set_tile;

    Changes "m.show_layer(name, shown)"
    "Shows or hides a layer, or all in a group. Its tiles collide either way."
    r#"find("level").show_layer("tiles", false);"#
    |host, given| {
        let name = given.text(1)?;
        let shown = given.at(2).flag()?;
        let (entity, map) = map(host, given)?;
        let names = || map.layers.iter().flat_map(|layer| &layer.names);
        if names().all(|known| **known != **name) {
            return Err(Fault::unknown("layer", name, names()));
        }
        let others = entity.shared.shown_layers.iter().flat_map(|choices| choices.iter()).filter(|(other, _)| other != name);
        let choices = others.cloned().chain([(name.clone(), shown)]).collect();
        given.entity_mut(host, 0)?.shared_mut().shown_layers = Some(choices);
        done()
    };

    Reads "m.tile_info(tile, layer?)"
    "A map of a tile's own properties, with `class`, `solid` and `one_way`; `()` for no tile. In LDtk each layer has its own numbers, and a tile can have `tags` and `data`."
    r#"let is_wall = find("level").tile_info(1).solid;"#
    tile_info;

    Reads "m.cell_at(x, y)"
    "The `[column, row]` of the cell that holds a point."
    r#"let cell = find("level").cell_at(this.x, this.y);"#
    |host, given| Ok(Value::array(grid(host, given)?.cell(given.point(1)?)));

    Reads "m.cell_of(e)"
    "The `[column, row]` of the cell that an entity's pivot is in."
    r#"let cell = find("level").cell_of(this);"#
    |host, given| Ok(Value::array(grid(host, given)?.cell(given.entity(host, 1)?.position)));

    Reads "m.cell_center(column, row)"
    "The middle of a cell, as a vector in pixels."
    r#"this.x = find("level").cell_center(2, 0).x;"#
    |host, given| Ok(grid(host, given)?.point(cell(given, 1)?, 0.5).into());

    Reads "m.in_cell(column, row)"
    "The entities with a collider whose pivots are in a cell, oldest first."
    r#"let company = find("level").in_cell(2, 0);"#
    |host, given| standing(host, given, 0);

    Reads "m.next_to(column, row)"
    "The entities with a collider in the four cells that share a side with a cell, oldest first."
    r#"let neighbours = find("level").next_to(2, 0);"#
    |host, given| standing(host, given, 1);

    Reads "m.path(from, to, options?)" [diagonal]
    "The shortest way round solid tiles between two points, as the middles of its cells, both ends included; or `()`. An entity stands for the middle of its collider. It goes four ways, or eight with `diagonal: true`."
    r#"let way = find("level").path(this, vec2(24, 4));"#
    |host, given| {
        let path = with_way(host, given, |mut way, from| way.path_from(from))?;
        host.spend(path.as_ref().map_or(0, |path| 4 * path.len()))?;
        Ok(path.map(Value::array).into())
    };

    Reads "m.way_toward(from, to, options?)" [diagonal]
    "The direction to go in to follow `path`: to the middle of its next cell, or in its last cell straight to `to`. `()` if there is no way. All who ask for one cell share one search."
    r#"let way = find("level").way_toward(this, find("ship")) ?? vec2(0, 0);"#
    |host, given| Ok(with_way(host, given, |mut way, from| way.direction_from(from))?.into());
};

pub(super) fn map<'a>(host: &'a Host, given: Arguments) -> Result<(&'a Entity, &'a TileMap)> {
    let entity = given.entity(host, 0)?;
    let map =
        entity.shared.map.as_deref().ok_or_else(|| {
            Fault::new(format!("{} has no `map`", entity.title(&host.game.catalogue.symbols)))
        })?;
    Ok((entity, map))
}

fn layer(map: &TileMap, name: &str) -> Result<usize> {
    let layers = map.layers.iter().enumerate().filter(|(_, layer)| !layer.cells().is_empty());
    let found = layers.clone().find(|(_, layer)| layer.name() == name);
    found
        .map(|(index, _)| index)
        .ok_or_else(|| Fault::unknown("tile layer", name, layers.map(|(_, layer)| layer.name())))
}

fn cell(given: Arguments, index: usize) -> Result<[i64; 2]> {
    Ok([given.at(index).whole()?, given.at(index + 1).whole()?])
}

fn tile_info(host: &mut Host, given: Arguments) -> Result<Value> {
    let map = map(host, given)?.1;
    let layer = given.given(2).map(|name| layer(map, name.text()?)).transpose()?;
    let tiles = layer.map_or(&*map.tiles, |layer| map.tiles_of(&map.layers[layer]));
    let Some(tile) = tiles.get(&given.at(1).whole()?.try_into().unwrap_or(0)) else { return done() };
    let defaults = tile.defaults.iter().filter(|(name, _)| !tile.properties.contains_key(*name));
    let own = defaults.chain(&tile.properties).map(|(name, value)| (name.as_str(), from_json(value)));
    let tags = (!tile.tags.is_empty()).then(|| ("tags", Value::array(tile.tags.iter().map(|tag| &**tag))));
    let usual = [
        ("class", tile.class.as_str().into()),
        ("solid", (tile.solid || tile.is_solid_by_shape).into()),
        ("one_way", tile.one_way.into()),
    ];
    Ok(Value::map(own.chain(tags).chain(usual)))
}

fn set_tile(host: &mut Host, given: Arguments) -> Result<Value> {
    let map = map(host, given)?.1;
    let layer = layer(map, given.text(1)?)?;
    let [column, row] = cell(given, 2)?;
    let number = given.at(4).whole()?;
    let Some(id) = u32::try_from(number)
        .ok()
        .map(TileId)
        .filter(|id| id.0 == 0 || map.tiles_of(&map.layers[layer]).contains_key(&id.number()))
    else {
        fail!("`{}` has no tile {number}", map.name);
    };
    let cells = map.cells_of(&map.layers[layer]);
    if !cells.contains(column, row) {
        fail!(
            "cell ({column}, {row}) is outside the map, which runs from ({}, {}) to ({}, {})",
            cells.left,
            cells.top,
            cells.right - 1,
            cells.bottom - 1
        );
    }
    let edits = given.entity_mut(host, 0)?.shared_mut().tile_edits.get_or_insert_default();
    Rc::make_mut(edits).set(layer, column, row, id);
    done()
}

fn grid(host: &Host, given: Arguments) -> Result<CellGrid> {
    map(host, given).map(|(entity, map)| CellGrid::new(entity, map))
}

/// The entities that are exactly `distance` cells, counted along rows and columns, from the given one.
fn standing(host: &mut Host, given: Arguments, distance: u64) -> Result<Value> {
    let grid = grid(host, given)?;
    let [column, row] = cell(given, 1)?;
    let is_there = |entity: &Entity| {
        let [x, y] = grid.cell(entity.position);
        let has_collider = entity.shared.collider.is_some() && entity.shared.map.is_none();
        has_collider && x.abs_diff(column).saturating_add(y.abs_diff(row)) == distance
    };
    let found =
        host.world.entities.standing_in(grid.area_round([column, row], distance as f64 + 0.5), &is_there);
    listed(host, &found)
}

/// Gives `follow` the way to `to`, and the point `from`.
fn with_way<T>(
    host: &mut Host,
    given: Arguments,
    follow: impl FnOnce(Way, Vec2) -> Option<T>,
) -> Result<Option<T>> {
    map(host, given)?;
    let point = |index: usize| match given.at(index) {
        Value::Entity(_) => given.entity(host, index).map(Entity::middle),
        point => point.point(),
    };
    let [from, to] = [point(1)?, point(2)?];
    let diagonal = given.options(3)?.get("diagonal", false, Value::flag)?;
    // A search that is shared costs nothing, so only the clock can bound many that are not.
    host.spend(20).and_then(|()| host.game.catalogue.assets.watchdog.check())?;
    let index = given.index(host, 0)?;
    Ok(host
        .ways
        .to(&host.world.entities[index], to, diagonal, host.world.step)
        .and_then(|way| follow(way, from)))
}
