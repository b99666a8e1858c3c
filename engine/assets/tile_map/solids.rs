//! What a map's table in `game.toml` makes solid: layers, tiles, tiles' own shapes and objects.

use std::rc::Rc;

use super::{Content, MapObject, Properties, Tile, TileMap, Tiles};
use crate::assets::specs::MapSpec;
use crate::collision::{BoxTrees, Piece, Probe};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::{Rect, Transform, Vec2};

/// The shapes of a layer's objects, from the map's corner.
pub struct SolidObjects {
    /// Each with the number of its object's tile, or 0.
    pieces: Vec<(Piece, u32)>,
    boxes: BoxTrees,
    pub bounds: Rect,
}

impl SolidObjects {
    fn new(pieces: Vec<(Piece, u32)>) -> Option<Self> {
        let all = || pieces.iter().map(|(piece, _)| piece.bounds());
        let mut boxes = BoxTrees::default();
        boxes.build((0..).zip(all()));
        Some(Self { bounds: all().reduce(Rect::union)?, pieces, boxes })
    }

    /// Whether any lies inside a cell. A line along the edge of two cells lies in the right or the lower one.
    pub fn obstruct(&self, cell: Rect) -> bool {
        const MARGIN: f64 = 0.01;
        let mut found = false;
        self.near(cell, &mut |piece, _| {
            let is_line = piece.corners().len() == 2;
            let inside = cell.grown(-MARGIN).moved(Vec2::ONE * if is_line { -2.0 * MARGIN } else { 0.0 });
            found |= Piece::Box(inside).touches(piece, 0.0).is_some();
        });
        found
    }

    /// Visits the pieces that may touch `area`.
    pub fn near(&self, area: Rect, visit: &mut dyn FnMut(&Piece, u32)) {
        struct Near<'a>(Rect, &'a mut dyn FnMut(usize));
        impl Probe for Near<'_> {
            fn distance(&self, rect: Rect) -> f64 {
                self.0.gap(rect).max(0.0)
            }

            fn limit(&self) -> f64 {
                0.0
            }

            fn visit(&mut self, item: u32, _: f64) {
                self.1(item as usize);
            }
        }
        self.boxes.search(&mut Near(area, &mut |item| visit(&self.pieces[item].0, self.pieces[item].1)));
    }
}

impl Tile {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().map(|tag| &**tag).chain([self.class.as_str()]).filter(|name| !name.is_empty())
    }
}

/// Tiles that other layers and levels share are copied only if some change.
fn change_tiles(tiles: &mut Rc<Tiles>, is_wanted: impl Fn(&Tile) -> bool, change: impl FnMut(&mut Tile)) {
    if tiles.values().any(&is_wanted) {
        Rc::make_mut(tiles).values_mut().filter(|tile| is_wanted(tile)).for_each(change);
    }
}

impl TileMap {
    /// `elsewhere` has the names that only other levels of its file may use.
    pub(in crate::assets) fn make_solid(&mut self, spec: &MapSpec, elsewhere: &[String]) -> Result<()> {
        let solid = spec.solid.iter().map(|named| (named, false));
        let listed = Vec::from_iter(solid.chain(spec.one_way.iter().map(|named| (named, true))));
        for &(named, is_one_way) in &listed {
            let name = named.name.as_str();
            let known = || self.solid_names().chain(elsewhere.iter().map(String::as_str));
            if known().all(|known| known != name) {
                return named.span.blame(Err(Fault::unknown("layer or kind of tile", name, known())));
            }
            for layer in self.layers.iter_mut().filter(|layer| layer.is_named(name)) {
                *if is_one_way { &mut layer.one_way } else { &mut layer.solid } = true;
            }
            for tiles in
                self.layers.iter_mut().flat_map(|layer| &mut layer.own_tiles).chain([&mut self.tiles])
            {
                change_tiles(
                    tiles,
                    |tile| tile.names().any(|own| own == name),
                    |tile| *if is_one_way { &mut tile.one_way } else { &mut tile.solid } = true,
                );
            }
        }
        self.tile_shapes = spec.tile_shapes;
        if spec.tile_shapes == Some(true) {
            self.use_drawn_shapes()?;
        }
        for index in 0..self.layers.len() {
            if listed.iter().any(|(named, _)| self.layers[index].is_named(&named.name)) {
                self.layers[index].solid_objects = self.solid_objects(index);
            }
        }
        Ok(())
    }

    fn solid_names(&self) -> impl Iterator<Item = &str> {
        let tables = self.layers.iter().flat_map(|layer| &layer.own_tiles).chain([&self.tiles]);
        let layers = self.layers.iter().flat_map(|layer| &layer.names).map(|name| &**name);
        layers.chain(tables.flat_map(|tiles| tiles.values()).flat_map(Tile::names))
    }

    /// A shape makes its tile solid, unless the tile says otherwise or some layer of tiles is named as the solid one.
    fn use_drawn_shapes(&mut self) -> Result<()> {
        std::mem::take(&mut self.shape_flaws).into_iter().for_each(|flaw| self.warn(flaw));
        let layers_decide = self.layers.iter().any(|layer| layer.solid && !layer.cells().is_empty());
        let cell = Rect::sized(Vec2::ZERO, self.cell_size);
        change_tiles(
            &mut self.tiles,
            |tile| !tile.drawn_shape.is_empty() && tile.shapes.is_none(),
            |tile| {
                tile.take_drawn_shape(cell.size());
                tile.is_solid_by_shape = !layers_decide
                    && !tile.properties.contains_key("solid")
                    && !tile.defaults.contains_key("solid");
            },
        );
        let shapes = self.tiles.values().flat_map(|tile| &tile.shapes).flat_map(|flipped| flipped.iter());
        let reach = shapes.map(|shape| Piece::bounds_of(shape)).fold(cell, Rect::union);
        let beyond = (cell.min - reach.min).max(reach.max - cell.max);
        self.shape_overhang = beyond.x.max(beyond.y);
        if self.shape_overhang > limits::IMAGE_SIDE as f64 {
            let message =
                format!("a tile's shape reaches more than {} pixels from its cell", limits::IMAGE_SIDE);
            return Err(Fault::new(message).help("move it back in Tiled's collision editor"));
        }
        Ok(())
    }

    fn solid_objects(&mut self, layer: usize) -> Option<SolidObjects> {
        let Content::Stamps(_) = self.layers[layer].content else { return None };
        let mut pieces = Vec::new();
        let mut flaws = Vec::new();
        for object in self.objects.iter().filter(|object| object.layer == layer) {
            let number = object.tile.number();
            let shaped = self.tiles.get(&number).filter(|tile| tile.shapes.is_some());
            let own = match shaped {
                Some(tile) => {
                    let scale = tile.scale_to_fit(object.size);
                    tile.drawn_shape_at(&object.tile.turning(Transform { scale, ..object.transform() }))
                }
                None => object.shape.pieces(&object.transform()),
            };
            pieces.extend(own.into_iter().map(|piece| (piece, number)));
            flaws.extend(object.shape.flaw.clone().map(|flaw| object.blame(flaw)));
        }
        flaws.into_iter().for_each(|flaw| self.warn(flaw));
        SolidObjects::new(pieces)
    }

    /// An object with no class that a property of its own or its layer's was meant to make solid.
    pub fn object_that_is_not_solid(&self) -> Option<&MapObject> {
        self.objects.iter().filter(|object| object.class.is_empty()).find(|object| {
            let layer = &self.layers[object.layer];
            let says_so = |properties: Option<&Properties>| {
                ["solid", "one_way"]
                    .iter()
                    .any(|&key| properties.and_then(|all| all.get(key)).is_some_and(|value| value == true))
            };
            let of_its_own = object.tile.number() == 0 && says_so(Some(&object.properties));
            let of_its_layer = says_so(layer.info.get("properties").and_then(|json| json.as_object()));
            layer.solid_objects.is_none() && (of_its_own || of_its_layer)
        })
    }

    /// A solid tile that collides as its whole cell though a shape is drawn for it, and nobody has said that it should.
    pub fn tile_with_unused_shape(&self, is_all_solid: bool) -> Option<u32> {
        let whole = Rect::sized(Vec2::ZERO, self.cell_size);
        let is_shaped = |tile: &Tile| match tile.drawn_shape[..] {
            _ if tile.shapes.is_some() => false,
            [] => false,
            [Piece::Box(rect)] => rect != whole,
            _ => true,
        };
        if self.tile_shapes.is_some() || !self.tiles.values().any(is_shaped) {
            return None;
        }
        self.layers.iter().find_map(|layer| {
            let is_wrong = |tile: &Tile| is_shaped(tile) && tile.is_solid_in(layer, is_all_solid);
            layer.runs().map(|id| id.number()).find(|number| self.tiles.get(number).is_some_and(is_wrong))
        })
    }
}
