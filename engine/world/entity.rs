//! One entity. What changes every step is held directly; the rest is shared with its prototype
//! until a script writes to it.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::collider::Collider;
use super::tasks::Tasks;
use super::tile_edits::TileEdits;
use super::{Catalogue, EntityId, Hold, Property, Spawned, Symbol, Symbols, Text, Value};
use crate::assets::{Font, FontChoice, Layout, Sheet, TileId, TileMap};
use crate::collision::Response;
use crate::fault::{Fault, Result, is_plain_name, quoted};
use crate::math::{Rect, Transform, Vec2, vec2};
use crate::raster::{Color, Style};

/// Named values in slots. Entities of one prototype have the same layout, so code that remembers
/// where it last found a name finds it there again.
#[derive(Clone, Debug, Default)]
pub struct Fields(Rc<[(Symbol, Value)]>);

impl Fields {
    pub fn iter(&self) -> impl Iterator<Item = &(Symbol, Value)> {
        self.0.iter()
    }

    #[inline(always)]
    fn slot(&self, name: Symbol, inline_cache: &Cell<u32>) -> Option<usize> {
        if self.0.get(inline_cache.get() as usize).is_none_or(|(found, _)| *found != name) {
            std::hint::cold_path();
            inline_cache.set(self.0.iter().position(|(found, _)| *found == name)? as u32);
        }
        Some(inline_cache.get() as usize)
    }

    #[inline(always)]
    pub fn find(&self, name: Symbol, inline_cache: &Cell<u32>) -> Option<&Value> {
        self.slot(name, inline_cache).map(|slot| &self.0[slot].1)
    }

    #[inline(always)]
    pub fn find_mut(&mut self, name: Symbol, inline_cache: &Cell<u32>) -> Option<&mut Value> {
        #[cold]
        fn unshare(slots: &mut Rc<[(Symbol, Value)]>) {
            Rc::make_mut(slots);
        }
        let slot = self.slot(name, inline_cache)?;
        if Rc::strong_count(&self.0) > 1 {
            unshare(&mut self.0);
        }
        Some(&mut Rc::get_mut(&mut self.0)?.get_mut(slot)?.1)
    }

    /// Only if it is where it was last time.
    #[inline(always)]
    pub fn cached(&self, name: Symbol, inline_cache: &Cell<u32>) -> Option<&Value> {
        self.0.get(inline_cache.get() as usize).filter(|(found, _)| *found == name).map(|(_, value)| value)
    }

    /// Only if the fields are its own, too.
    #[inline(always)]
    pub fn cached_mut(&mut self, name: Symbol, inline_cache: &Cell<u32>) -> Option<&mut Value> {
        let (found, value) = Rc::get_mut(&mut self.0)?.get_mut(inline_cache.get() as usize)?;
        (*found == name).then_some(value)
    }

    pub fn get(&self, name: Symbol) -> Option<&Value> {
        self.find(name, &Cell::new(0))
    }

    /// The value must be storable.
    pub fn set(&mut self, name: Symbol, value: Value) {
        match self.find_mut(name, &Cell::new(0)) {
            Some(slot) => *slot = value,
            None => self.0 = self.iter().cloned().chain([(name, value)]).collect(),
        }
    }

    pub fn names(&self, symbols: &Symbols) -> Vec<Text> {
        self.iter().map(|(name, _)| symbols.name(*name)).collect()
    }

    pub(super) fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        if self.0.is_empty() || earlier.is_some_and(|earlier| Rc::ptr_eq(&self.0, &earlier.0)) {
            return 0;
        }
        let before = |slot: usize| Some(&earlier?.0.get(slot)?.1);
        16 + size_of_val(&*self.0)
            + self.iter().enumerate().map(|(slot, (_, value))| value.heap_bytes(before(slot))).sum::<usize>()
    }
}

pub type Tags = SmallVec<[Symbol; 4]>;

pub fn add_tag(tags: &mut Tags, tag: Symbol) {
    if !tags.contains(&tag) {
        tags.push(tag);
    }
}

/// The tags of one layer of a map.
pub struct LayerTags {
    pub whole: Tags,
    /// Those that only the tiles of one number have.
    pub of_tiles: Vec<(Symbol, u32)>,
}

#[derive(Clone)]
pub struct SharedProperties {
    pub prototype: Option<Symbol>,
    /// The prototypes that its own extends, the nearest first.
    pub ancestors: Tags,
    pub sprite: Option<Rc<Sheet>>,
    pub scale: Vec2,
    pub flips: [bool; 2],
    pub pivot: Option<Vec2>,
    pub layer: i32,
    pub update_order: i32,
    pub color: Color,
    /// The colour as it was written, which is how it reads back.
    pub color_name: Option<Value>,
    pub alpha: f64,
    pub style: Style,
    /// With none, its scene or its game decides.
    pub y_sort: Option<bool>,
    pub screen: bool,
    pub run_when_paused: bool,
    pub text: Option<Text>,
    pub font_choice: FontChoice,
    /// Present whenever `text` is.
    pub font: Option<Rc<Font>>,
    pub layout: Layout,
    pub collider: Option<Collider>,
    pub hits: Tags,
    pub tags: Tags,
    /// The names of the map's layers and IntGrid values.
    pub layer_tags: Tags,
    /// Those of each layer.
    pub tags_by_layer: Option<Rc<[LayerTags]>>,
    pub solid: bool,
    pub response: Option<Response>,
    /// In degrees. It makes a walker.
    pub max_slope: Option<f64>,
    pub map: Option<Rc<TileMap>>,
    pub tile_edits: Option<Rc<TileEdits>>,
    pub spawned: Option<Rc<Spawned>>,
    /// What `show_layer` has said of each name, the latest last.
    pub shown_layers: Option<Rc<[(Text, bool)]>>,
}

impl Default for SharedProperties {
    fn default() -> Self {
        Self {
            prototype: None,
            ancestors: Tags::new(),
            sprite: None,
            scale: Vec2::ONE,
            flips: [false; 2],
            pivot: None,
            layer: 0,
            update_order: 0,
            color: Color::WHITE,
            color_name: None,
            alpha: 1.0,
            style: Style::default(),
            y_sort: None,
            screen: false,
            run_when_paused: false,
            text: None,
            font_choice: FontChoice::default(),
            font: None,
            layout: Layout::default(),
            collider: None,
            hits: Tags::new(),
            tags: Tags::new(),
            layer_tags: Tags::new(),
            tags_by_layer: None,
            solid: false,
            response: None,
            max_slope: None,
            map: None,
            tile_edits: None,
            spawned: None,
            shown_layers: None,
        }
    }
}

impl SharedProperties {
    pub fn own_tags(&self) -> impl Iterator<Item = Symbol> {
        self.prototype.into_iter().chain(self.ancestors.iter().chain(&self.tags).copied())
    }

    pub fn all_tags(&self) -> impl Iterator<Item = Symbol> {
        self.own_tags().chain(self.layer_tags.iter().copied())
    }

    #[inline]
    pub fn has_tag(&self, tag: Symbol) -> bool {
        self.prototype == Some(tag)
            || self.tags.contains(&tag)
            || self.layer_tags.contains(&tag)
            || self.ancestors.contains(&tag)
    }

    #[inline]
    pub fn hits_any_tag_of(&self, other: &Self) -> bool {
        self.hits.iter().any(|&tag| other.has_tag(tag))
    }

    /// A map collides by its tiles, and needs no collider.
    #[inline]
    pub fn has_shape(&self) -> bool {
        self.collider.is_some() || self.map.is_some()
    }

    /// Negative where it is flipped.
    #[inline]
    pub fn signed_scale(&self) -> Vec2 {
        self.scale.flipped(self.flips)
    }

    pub fn tint(&self) -> Color {
        if self.alpha == 1.0 { self.color } else { self.color.faded(self.alpha) }
    }

    #[inline]
    pub fn pivot(&self) -> Vec2 {
        self.pivot.unwrap_or_else(|| self.sprite.as_ref().map_or(Vec2::ZERO, |sheet| sheet.pivot))
    }

    /// What the sprite, text or map covers, measured from the pivot before scaling and turning.
    pub fn visual_bounds(&self) -> Option<Rect> {
        let area = match self {
            Self { sprite: Some(sheet), .. } => Rect::sized(Vec2::ZERO, sheet.size),
            Self { text: Some(text), font: Some(font), .. } => {
                let size = font.measure(text, self.layout.wrap);
                Rect::sized(vec2(-size.x * self.layout.align.share(), 0.0).floor(), size)
            }
            Self { map: Some(map), .. } => map.area(),
            _ => return None,
        };
        Some(area.moved(-self.pivot()))
    }

    #[inline]
    pub fn tile(&self, map: &TileMap, layer: usize, column: i64, row: i64) -> TileId {
        let edited = self.tile_edits.as_ref().and_then(|edits| edits.get(layer, column, row));
        edited.unwrap_or_else(|| map.layers[layer].tile(column, row))
    }

    /// Each with its column.
    #[inline]
    pub fn edited_tiles(
        &self,
        layer: usize,
        row: i64,
        columns: Range<i64>,
    ) -> impl Iterator<Item = (i64, TileId)> {
        TileEdits::in_row(self.tile_edits.as_deref(), layer, row, columns)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Flash {
    pub color: Color,
    pub steps_left: u32,
}

#[derive(Clone, Default)]
pub struct Entity {
    pub id: EntityId,
    pub position: Vec2,
    pub velocity: Vec2,
    pub angle: f64,
    /// Which of the game's templates it came from.
    pub template: u32,
    pub frame: u32,
    /// Indexes the sprite's animations.
    pub animation: Option<u16>,
    pub animation_steps: u32,
    pub flash: Flash,
    pub alive: bool,
    pub visible: bool,
    pub active: bool,
    pub on_floor: bool,
    pub on_wall: bool,
    pub on_ceiling: bool,
    pub hold: Hold,
    /// Whoever moves it must call [`note_change`](super::Entities::note_change). No result depends on this.
    pub is_watched: bool,
    pub shared: Rc<SharedProperties>,
    pub fields: Fields,
    pub tasks: Option<Rc<Tasks>>,
}

impl Entity {
    pub fn blank() -> Self {
        Self { alive: true, visible: true, active: true, ..Self::default() }
    }

    pub fn shared_mut(&mut self) -> &mut SharedProperties {
        Rc::make_mut(&mut self.shared)
    }

    pub fn add_tag(&mut self, tag: Symbol) {
        add_tag(&mut self.shared_mut().tags, tag);
    }

    pub fn tasks_mut(&mut self) -> &mut Tasks {
        Rc::make_mut(self.tasks.get_or_insert_default())
    }

    #[inline]
    pub fn takes_part(&self, is_stopped: bool) -> bool {
        self.alive && self.active && (!is_stopped || self.shared.run_when_paused)
    }

    #[inline]
    pub fn transform(&self) -> Transform {
        Transform {
            position: self.position,
            scale: self.shared.signed_scale(),
            turn: Vec2::direction(self.angle),
        }
    }

    /// Of its sprite, text or map, else its collider; scaled but not turned.
    pub fn size(&self) -> Vec2 {
        let area = self
            .shared
            .visual_bounds()
            .or_else(|| self.shared.collider.as_ref()?.own_bounds())
            .unwrap_or_default();
        area.size().scaled(vec2(self.shared.scale.x.abs(), self.shared.scale.y.abs()))
    }

    /// For a message.
    pub fn title(&self, symbols: &Symbols) -> String {
        self.shared.prototype.map_or("this entity".into(), |name| format!("this `{}`", symbols.name(name)))
    }

    pub fn cure_for_missing(field: &str) -> String {
        match Property::instead_of(field) {
            Some(cure) => cure.into(),
            None if is_plain_name(field) => format!("declare it at the top of a behaviour: let {field} = 0;"),
            None if field.contains(['.', '[']) => {
                "a name cannot reach inside a field; give the value a field of its own".into()
            }
            None => format!("set it first: this[{}] = 0;", quoted(field)),
        }
    }

    /// Reads a property or a field.
    pub fn get(&self, name: Symbol, symbols: &Symbols) -> Result<Value> {
        name.property()
            .map(|property| property.get(self, symbols))
            .or_else(|| self.fields.get(name).cloned())
            .ok_or_else(|| {
                let name = symbols.name(name);
                let fields = self.fields.names(symbols);
                let known = Property::ALL
                    .iter()
                    .map(|property| property.name())
                    .chain(fields.iter().map(|field| &**field));
                Fault::new(format!("{} has no field named `{name}`", self.title(symbols)))
                    .help(Self::cure_for_missing(&name))
                    .suggest(&name, known)
            })
    }

    /// Writes a property or a field, making the field if need be.
    pub fn set(&mut self, name: Symbol, value: &Value, catalogue: &Catalogue) -> Result<()> {
        match name.property() {
            Some(property) => property.set(self, value, catalogue),
            None => value.check_storable(0).map(|_| self.fields.set(name, value.clone())),
        }
    }

    #[inline]
    pub(super) fn heap_bytes<'a>(&self, earlier: impl FnOnce() -> Option<&'a Self>) -> usize {
        // What a crowd shares is not worth looking into.
        let is_crowded = |count: usize| count > 256;
        if self.tasks.is_none()
            && is_crowded(Rc::strong_count(&self.shared))
            && is_crowded(Rc::strong_count(&self.fields.0))
        {
            return 0;
        }
        let earlier = earlier();
        let edits =
            |shared: &SharedProperties| shared.tile_edits.as_ref().map_or(0, |edits| edits.heap_bytes());
        let is_shared = earlier.is_some_and(|earlier| Rc::ptr_eq(&earlier.shared, &self.shared));
        let shared = if is_shared {
            0
        } else {
            size_of::<SharedProperties>()
                + edits(&self.shared)
                + self.shared.text.as_ref().map_or(0, |text| text.len())
        };
        shared
            + self.fields.heap_bytes(earlier.map(|earlier| &earlier.fields))
            + self
                .tasks
                .as_ref()
                .map_or(0, |tasks| tasks.heap_bytes(earlier.and_then(|earlier| earlier.tasks.as_deref())))
    }
}
