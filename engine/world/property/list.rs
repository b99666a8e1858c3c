//! Every property, declared once. Their order here is only the order of the manual and of a dump.

use super::Declaration;
use super::values::{ALIGNS, RESPONSES, font_style_words, name_of, tag_names};
use crate::assets::FontChoice;
use crate::fault::Result;
use crate::world::collider::Collider;
use crate::world::{Catalogue, Entity, Symbols, Value};

/// Each entry is `Variant "name" [JSON types]`, then `naming "word"` if its strings name something, and
/// `after [...]` for the properties whose setting would undo its own. With no `set` it is read-only, and
/// `instead` says what to do.
macro_rules! properties {
    (
        |$entity:ident, $value:ident, $assets:ident, $symbols:ident|
        $(
            #[doc = $doc:literal]
            $variant:ident $name:literal [$($type:literal),+] $(naming $names:literal)? $(after [$($earlier:ident),+])? {
                get: $get:expr,
                $(set: $set:expr,)?
                $(instead: $instead:literal,)?
            }
        )*
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Property { $($variant),* }

        impl Property {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(super) const DECLARATIONS: &[Declaration] = &[$(Declaration {
                name: $name,
                doc: $doc,
                types: &[$($type),+],
                names: properties!(@option $($names)?),
                after: &[$($(Self::$earlier),+)?],
                is_writable: properties!(@is_given $($set)?),
                instead: properties!(@option $($instead)?),
            }),*];

            pub fn get(self, $entity: &Entity, $symbols: &Symbols) -> Value {
                match self { $(Self::$variant => $get),* }
            }

            pub(super) fn write(self, $entity: &mut Entity, $value: &Value, catalogue: &Catalogue) -> Result<()> {
                let Catalogue { assets: $assets, symbols: $symbols } = catalogue;
                match self {
                    $($(Self::$variant => $set,)?)*
                    _ => return Err(self.read_only()),
                }
                Ok(())
            }
        }
    };
    (@option) => { None };
    (@option $given:literal) => { Some($given) };
    (@is_given) => { false };
    (@is_given $given:expr) => { true };
}

/// Assigns one of an entity's shared properties. Scripts do that every step, and copying them all for
/// no change would be waste.
macro_rules! change {
    ($entity:ident $(.$field:ident)+ $([$index:literal])? = $value:expr) => {{
        let value = $value;
        if $entity.shared$(.$field)+$([$index])? != value {
            $entity.shared_mut()$(.$field)+$([$index])? = value;
        }
    }};
}

properties! {
    |entity, value, assets, symbols|

    /// Where its pivot is, in pixels from the left. Assigning is a jump, and is not swept.
    X "x" ["number"] {
        get: entity.position.x.into(),
        set: entity.position.x = value.number()?,
    }

    /// Where its pivot is, in pixels from the top.
    Y "y" ["number"] {
        get: entity.position.y.into(),
        set: entity.position.y = value.number()?,
    }

    /// Velocity rightwards, in pixels a second.
    Vx "vx" ["number"] {
        get: entity.velocity.x.into(),
        set: entity.velocity.x = value.number()?,
    }

    /// Velocity downwards, in pixels a second.
    Vy "vy" ["number"] {
        get: entity.velocity.y.into(),
        set: entity.velocity.y = value.number()?,
    }

    /// Degrees counter-clockwise about the pivot.
    Angle "angle" ["number"] {
        get: entity.angle.into(),
        set: entity.angle = value.number()?,
    }

    /// Stretch across.
    ScaleX "scale_x" ["number"] {
        get: entity.shared.scale.x.into(),
        set: change!(entity.scale.x = value.number()?),
    }

    /// Stretch down.
    ScaleY "scale_y" ["number"] {
        get: entity.shared.scale.y.into(),
        set: change!(entity.scale.y = value.number()?),
    }

    /// Mirrors left and right about the pivot.
    FlipX "flip_x" ["boolean"] {
        get: entity.shared.flips[0].into(),
        set: change!(entity.flips[0] = value.flag()?),
    }

    /// Mirrors top and bottom about the pivot.
    FlipY "flip_y" ["boolean"] {
        get: entity.shared.flips[1].into(),
        set: change!(entity.flips[1] = value.flag()?),
    }

    /// The name of its picture or canvas, or `()`.
    Sprite "sprite" ["string"] naming "sprite" {
        get: entity.shared.sprite.as_ref().map(|sheet| symbols.shared_text(&sheet.name)).into(),
        set: entity.set_sprite(value.optional_name()?, assets)?,
    }

    /// `[x, y]` from the top left of its sprite, text or map. At first a sprite's centre, or a text's corner.
    Pivot "pivot" ["array"] {
        get: entity.shared.pivot().into(),
        set: change!(entity.pivot = value.some().map(Value::point).transpose()?),
    }

    /// Which frame of the sprite shows, from 0. Assigning stops the animation.
    Frame "frame" ["number"] after [Sprite] {
        get: i64::from(entity.frame).into(),
        set: entity.set_frame(value.whole()?)?,
    }

    /// The animation that plays, or `()`. Assigning the same name does not restart it.
    Animation "animation" ["string"] naming "animation" after [Sprite, Frame] {
        get: entity.playing().map(|animation| symbols.shared_text(&animation.name)).into(),
        set: entity.set_animation(value.optional_name()?)?,
    }

    /// Higher layers are drawn over lower ones; within a layer, younger over older.
    Layer "layer" ["number"] {
        get: i64::from(entity.shared.layer).into(),
        set: change!(entity.layer = value.rank()?),
    }

    /// When false it is not drawn and `draw` is not called, but it still plays.
    Visible "visible" ["boolean"] {
        get: entity.visible.into(),
        set: entity.visible = value.flag()?,
    }

    /// When false it is drawn but does not update, move, collide or count down timers.
    Active "active" ["boolean"] {
        get: entity.active.into(),
        set: entity.active = value.flag()?,
    }

    /// Lower numbers update first; within a number, older first.
    UpdateOrder "update_order" ["number"] {
        get: i64::from(entity.shared.update_order).into(),
        set: change!(entity.update_order = value.rank()?),
    }

    /// The colour of its text, and the tint of its sprite or map.
    Color "color" ["string", "integer"] naming "color" {
        get: entity.shared.color_name.clone().unwrap_or_else(|| symbols.shared_text("white").into()),
        set: {
            change!(entity.color = value.color(&assets.palette)?);
            change!(entity.color_name = Some(value.clone()));
        },
    }

    /// Opacity, from 0 to 1.
    Alpha "alpha" ["number"] {
        get: entity.shared.alpha.into(),
        set: change!(entity.alpha = value.number()?.clamp(0.0, 1.0)),
    }

    /// What it says, or `()`. A number is written out.
    Text "text" ["string", "number"] {
        get: entity.shared.text.clone().into(),
        set: entity.set_text((*value != Value::Unit).then(|| value.caption()).transpose()?, assets)?,
    }

    /// A [font](drawing.md#fonts): a file, `"tiny"`, `"chunky"`, or `()` for the default.
    Font "font" ["string"] naming "font" {
        get: entity.shared.font_choice.file.clone().into(),
        set: entity.set_font(FontChoice { file: value.optional_name()?.cloned(), ..entity.font_choice() }, assets)?,
    }

    /// Height in pixels: at first 10 for the default font, and 16 for outlines. Bitmap fonts take the nearest whole scale below it.
    FontSize "font_size" ["number"] {
        get: entity.shared.font_choice.size.map(i64::from).into(),
        set: entity.set_font(FontChoice { size: value.font_size()?, ..entity.font_choice() }, assets)?,
    }

    /// Any of the words `bold`, `italic` and `smooth`, such as `"bold italic"`.
    FontStyle "font_style" ["string"] {
        get: font_style_words(&entity.shared.font_choice).into(),
        set: {
            let [bold, italic, smooth] = value.font_style()?;
            entity.set_font(FontChoice { bold, italic, smooth, ..entity.font_choice() }, assets)?;
        },
    }

    /// `"left"`, `"center"` or `"right"`: which part of each line stands at `x`.
    TextAlign "text_align" ["string"] {
        get: name_of(&ALIGNS, &entity.shared.layout.align).into(),
        set: change!(entity.layout.align = value.align()?),
    }

    /// The width in pixels at which lines break, or 0.
    TextWrap "text_wrap" ["number"] {
        get: entity.shared.layout.wrap.into(),
        set: change!(entity.layout.wrap = value.number_in(0.0, f64::MAX)?),
    }

    /// `"box"`, `"circle"`, `"pixels"`, `{ box = [w, h] }`, `{ circle = r }`, `{ polygon = [[x, y], ...] }`, `{ polyline = [[x, y], ...] }` or `()`.
    Collider "collider" ["string", "object"] {
        get: entity.shared.collider.as_ref().map(Collider::to_value).into(),
        set: change!(entity.collider = value.some().map(Collider::parse).transpose()?),
    }

    /// The tags of the things that it collides with.
    Hits "hits" ["array"] naming "tag" {
        get: tag_names(&entity.shared.hits, symbols),
        set: change!(entity.hits = value.tags(symbols)?),
    }

    /// Its tags, beside the name of its prototype.
    Tags "tags" ["array"] {
        get: tag_names(&entity.shared.tags, symbols),
        set: change!(entity.tags = value.tags(symbols)?),
    }

    /// Whether it holds back things that hit it and have a `response`.
    Solid "solid" ["boolean"] {
        get: entity.shared.solid.into(),
        set: change!(entity.solid = value.flag()?),
    }

    /// `"slide"`, `"bounce"`, `"stop"`, `"separate"` or `()`: what solid things in its `hits` do to it.
    Response "response" ["string"] {
        get: entity.shared.response.and_then(|response| name_of(&RESPONSES, &response)).into(),
        set: change!(entity.response = value.some().map(|name| name.choice("response", &RESPONSES)).transpose()?),
    }

    /// The tile map that it shows, with the corner at its position, or `()`.
    Map "map" ["string"] naming "map" {
        get: entity.shared.map.as_ref().map(|map| &*map.name).into(),
        set: entity.set_map(value.optional_name()?, assets, symbols)?,
    }

    /// When true it ignores the camera, as a score should.
    Screen "screen" ["boolean"] {
        get: entity.shared.screen.into(),
        set: change!(entity.screen = value.flag()?),
    }

    /// Whether it plays on at full speed in a pause, a freeze or slow motion.
    RunWhenPaused "run_when_paused" ["boolean"] {
        get: entity.shared.run_when_paused.into(),
        set: change!(entity.run_when_paused = value.flag()?),
    }

    /// The name of its prototype, or `()`.
    Prototype "prototype" ["string"] naming "prototype" {
        get: entity.shared.prototype.map(|name| symbols.name(name)).into(),
    }

    /// False from the moment it is destroyed.
    Alive "alive" ["boolean"] {
        get: entity.alive.into(),
        instead: "call `this.destroy()`",
    }

    /// Of its sprite, text, map or collider, scaled but not turned.
    Width "width" ["number"] {
        get: entity.size().x.into(),
        instead: "set `scale_x`, `scale_y` or `collider`",
    }

    /// Of its sprite, text, map or collider, scaled but not turned.
    Height "height" ["number"] {
        get: entity.size().y.into(),
        instead: "set `scale_x`, `scale_y` or `collider`",
    }

    /// Whether its `response` left it standing on something.
    OnFloor "on_floor" ["boolean"] {
        get: entity.on_floor.into(),
    }

    /// Whether its `response` left it against a wall.
    OnWall "on_wall" ["boolean"] {
        get: entity.on_wall.into(),
    }

    /// Whether its `response` left it against a ceiling.
    OnCeiling "on_ceiling" ["boolean"] {
        get: entity.on_ceiling.into(),
    }
}
