//! LDtk's four kinds of layer.

use std::rc::Rc;
use std::sync::Arc;

use super::format::{GridValue, LayerDefinition, LayerInstance, LayerKind};
use super::project::CURE;
use super::{Reader, color, size};
use crate::assets::tile_map::{LooseTile, Tile, Tiles, check_cells};
use crate::assets::{Content, Layer, TileId};
use crate::fault::{Fault, Result, shortened};
use crate::math::{PixelRect, Rect, Vec2, pixel, vec2};
use crate::raster::{Color, Image};

impl Reader<'_> {
    pub(super) fn layer(&mut self, instance: &LayerInstance) -> Result<Layer> {
        let definitions = &self.project.definitions.layers;
        let definition = definitions.iter().find(|definition| definition.uid == instance.layer_def_uid);
        let definition = definition.ok_or_else(|| Fault::new("the project does not define it").help(CURE))?;
        let grid = Vec2::ONE * f64::from(instance.grid_size.get());
        let factor = vec2(definition.parallax_factor_x.into(), definition.parallax_factor_y.into()).bounded();
        let mut layer = Layer {
            visible: instance.visible,
            offset: vec2(instance.offset_x.into(), instance.offset_y.into()),
            parallax: Vec2::ONE - factor,
            // A layer that is scaled shrinks towards the middle of the view.
            parallax_origin: if definition.parallax_scaling { Vec2::ZERO } else { size(self.level) / 2.0 },
            scale: if definition.parallax_scaling { (1.0 - factor.x).max(0.01) } else { 1.0 },
            tint: Color::WHITE.faded(instance.opacity),
            ..Layer::plain(vec![instance.name.as_str().into()], grid, Content::Stamps(Vec::new()))
        };
        if instance.kind == LayerKind::Entities {
            return self.add_entities(instance).map(|()| layer);
        }
        let cells = PixelRect::sized(0, 0, instance.columns.into(), instance.rows.into());
        let count = check_cells(cells)?;
        self.budget.spend(count)?;
        let mut ids = vec![TileId(0); count];
        let mut loose = self.loose_tiles(&mut layer, instance, definition, &mut ids)?;
        if instance.kind == LayerKind::IntGrid {
            ids = values(instance, count)?;
            self.define_values(&mut layer, definition)?;
            // With no tiles of its own, it shows its values' colours.
            loose = loose.or(instance.tileset.map(|_| Vec::new()));
        } else if layer.overhang == 0.0 && loose.as_deref().is_some_and(is_one_to_a_cell) {
            loose = None;
        }
        layer.own_tiles.get_or_insert_default();
        layer.content = Content::Tiles { cells, ids, loose };
        let unknown = layer.runs().find(|id| !self.map.tiles_of(&layer).contains_key(&id.number()));
        match unknown {
            Some(id) => Err(Fault::new(format!("the project does not define its value {}", id.0)).help(CURE)),
            None => Ok(layer),
        }
    }

    /// Also puts the top one of each cell in `ids`.
    fn loose_tiles(
        &mut self,
        layer: &mut Layer,
        instance: &LayerInstance,
        definition: &LayerDefinition,
        ids: &mut [TileId],
    ) -> Result<Option<Vec<LooseTile>>> {
        let placed = || instance.grid_tiles.iter().chain(&instance.auto_layer_tiles);
        // An IntGrid's tiles are only its look, so one that shows none needs no picture.
        if ids.is_empty() || (placed().next().is_none() && instance.kind != LayerKind::Tiles) {
            return Ok(None);
        }
        let tileset = match instance.tileset {
            // An empty layer has its tiles only for `set_tile`, so their picture may be missing.
            Some(uid) if placed().next().is_none() => self.tileset(uid).ok(),
            Some(uid) => match self.tileset(uid) {
                Err(fault) if fault.is_warning => {
                    self.map.warn(fault);
                    None
                }
                outcome => Some(outcome?),
            },
            None if placed().next().is_none() => None,
            None => return Err(Fault::new("its tiles have no `__tilesetDefUid`").help(CURE)),
        };
        let Some(tileset) = tileset else { return Ok(None) };
        layer.own_tiles = Some(tileset.tiles.clone());
        let size = Vec2::ONE * tileset.side as f64;
        let pivot = vec2(definition.tile_pivot_x.into(), definition.tile_pivot_y.into()).bounded();
        let mut loose = Vec::new();
        let mut is_warned_of = false;
        for (order, placed) in placed().enumerate() {
            let Some((number, tile)) = tileset.at(placed.src) else {
                let cure =
                    "if the tileset's picture has shrunk, put it back; or save the project again in LDtk";
                self.warn_of(instance, "tiles whose `src` is outside their tileset are not drawn", cure);
                continue;
            };
            let place = vec2(placed.px[0].into(), placed.px[1].into());
            let cell =
                |at: f64, count: u32| pixel(at / layer.cell_size.x + 0.5).clamp(0, i64::from(count) - 1);
            let [column, row] = [cell(place.x, instance.columns), cell(place.y, instance.rows)];
            let id = TileId::flipped(number, [placed.f & 1 != 0, placed.f & 2 != 0]);
            // What is laid over a solid tile makes no hole in it.
            let kept = &mut ids[(row * i64::from(instance.columns) + column) as usize];
            if self.is_listed(tile)
                || !tileset.tiles.get(&kept.number()).is_some_and(|under| self.is_listed(under))
            {
                *kept = id;
            }
            if instance.kind == LayerKind::IntGrid && self.is_listed(tile) && !is_warned_of {
                let message = "an IntGrid collides by its values, and not by the enum tags of its tiles";
                self.warn_of(instance, message, "name its values in the map's `solid`");
                is_warned_of = true;
            }
            let corner = (place + (layer.cell_size - size).scaled(pivot)).floor();
            let own_cell =
                Rect::sized(vec2(column as f64, row as f64).scaled(layer.cell_size), layer.cell_size);
            let astray = (corner - own_cell.min).length() + (size - layer.cell_size).length();
            layer.overhang = layer.overhang.max(astray);
            let image = tile.image.clone();
            loose.push(LooseTile {
                cell: [row, column],
                order,
                image,
                flips: id.flips(),
                corner,
                opacity: placed.a,
            });
        }
        loose.sort_unstable_by_key(|tile| (tile.cell, tile.order));
        Ok(Some(loose))
    }

    /// Whether `game.toml` names one of its enum tags.
    fn is_listed(&self, tile: &Tile) -> bool {
        tile.tags.iter().any(|tag| self.solid_names.contains(&&**tag))
    }

    fn warn_of(&mut self, layer: &LayerInstance, message: &str, cure: &str) {
        let fault = Fault::new(format!("layer `{}`: {message}", shortened(&layer.name)));
        self.map.warn(fault.help(cure).in_file(&self.label));
    }

    /// Each value of an IntGrid is a tile, whose name and group are tags.
    fn define_values(&mut self, layer: &mut Layer, definition: &LayerDefinition) -> Result<()> {
        let mut tiles = Tiles::new();
        for (value, counted) in definition.int_grid_values.iter().zip(1..) {
            let number = value.value.unwrap_or(counted);
            let name = value.identifier.clone().unwrap_or_else(|| format!("{}:{number}", layer.name()));
            let group =
                definition.int_grid_values_groups.iter().find(|group| Some(group.uid) == value.group_uid);
            let tags = Vec::from_iter(group.and_then(|group| group.identifier.as_deref()).map(Rc::from));
            layer
                .tile_tags
                .extend(tags.iter().cloned().chain([name.as_str().into()]).map(|tag| (tag, number)));
            let image = self.value_image(value, layer).map_err(|fault| fault.prefixed(shortened(&name)))?;
            let fitted_size = Some(layer.cell_size).filter(|&size| size != image.size());
            tiles.insert(number, Tile { class: name, tags, fitted_size, ..Tile::plain(image) });
        }
        layer.own_tiles = Some(Rc::new(tiles));
        Ok(())
    }

    /// Its colour. Among the tiles of rules, where only `set_tile` makes it show, it is the value's icon.
    fn value_image(&mut self, value: &GridValue, layer: &Layer) -> Result<Arc<Image>> {
        let icon = value.tile.filter(|_| layer.own_tiles.is_some()).and_then(|rect| {
            let [x, y, ..] = rect.area().map(|at| u16::try_from(at).unwrap_or(u16::MAX));
            Some(self.tileset(rect.tileset_uid).ok()?.at([x, y])?.1.image.clone())
        });
        let color = value.color.as_deref().map_or(Ok(Color::WHITE), color)?;
        let side = layer.cell_size.x.min(64.0) as usize;
        self.budget.spend(side * side)?;
        Ok(icon.unwrap_or_else(|| Arc::new(Image::from_fn(side, side, |_, _| color))))
    }
}

fn is_one_to_a_cell(loose: &[LooseTile]) -> bool {
    loose.iter().all(|tile| tile.opacity >= 1.0) && loose.windows(2).all(|pair| pair[0].cell != pair[1].cell)
}

fn values(instance: &LayerInstance, count: usize) -> Result<Vec<TileId>> {
    let damaged = || Fault::new(format!("its `intGridCsv` should hold {count} values")).help(CURE);
    if let Some(values) = &instance.int_grid_csv {
        let is_whole = values.len() == count && values.iter().all(|&value| TileId(value).number() == value);
        return if is_whole { Ok(values.iter().copied().map(TileId).collect()) } else { Err(damaged()) };
    }
    let mut ids = vec![TileId(0); count];
    for cell in instance.int_grid.as_ref().ok_or_else(damaged)? {
        *ids.get_mut(cell.coord_id).ok_or_else(damaged)? = TileId((i32::from(cell.v) + 1).max(0) as u32);
    }
    Ok(ids)
}
