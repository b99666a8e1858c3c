//! The properties that every entity has. `game.toml`, scripts, tweens and the inspector all go
//! through these two functions.

use super::collider::Collider;
use super::entity::Tags;
use super::{Catalogue, Entity, Symbols, Text, Value};
use crate::assets::{Align, Animation};
use crate::collision::Response;
use crate::fault::{Fault, Result, fail};
use crate::limits;

macro_rules! properties {
    ($($variant:ident $name:literal $doc:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Property { $($variant),* }

        impl Property {
            /// In the order they are applied in: a sprite comes before its frame and animation.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn doc(self) -> &'static str {
                match self { $(Self::$variant => $doc),* }
            }
        }
    };
}

properties! {
    X "x" "Where its pivot is, in pixels from the left. Assigning is a jump, and is not swept."
    Y "y" "Where its pivot is, in pixels from the top."
    Vx "vx" "Velocity rightwards, in pixels a second."
    Vy "vy" "Velocity downwards, in pixels a second."
    Angle "angle" "Degrees counter-clockwise about the pivot."
    ScaleX "scale_x" "Stretch across; 1 at first."
    ScaleY "scale_y" "Stretch down; 1 at first."
    FlipX "flip_x" "Mirrors left and right about the pivot."
    FlipY "flip_y" "Mirrors top and bottom about the pivot."
    Sprite "sprite" "The name of its picture, or `()`."
    Pivot "pivot" "`[x, y]` from the top left of its sprite, text or map. At first a sprite's centre, or a text's corner."
    Frame "frame" "Which frame of the sprite shows, from 0. Assigning stops the animation."
    Animation "animation" "The animation that plays, or `()`. Assigning the same name does not restart it."
    Layer "layer" "Higher layers are drawn over lower ones; within a layer, younger over older."
    Visible "visible" "When false it is not drawn and `draw` is not called, but it still plays."
    Active "active" "When false it is drawn but does not update, move, collide or count down timers."
    UpdateOrder "update_order" "Lower numbers update first; within a number, older first."
    Color "color" "The colour of its text, and the tint of its sprite or map."
    Alpha "alpha" "Opacity, from 0 to 1."
    Text "text" "What it says, or `()`. A number is written out."
    Font "font" "A TTF, OTF or BDF file, or `()` for the built-in font."
    FontSize "font_size" "Height in pixels: at first 10 for the built-in font, and 16 for outlines. Bitmap fonts take the nearest whole scale below it."
    FontStyle "font_style" "Any of the words `bold`, `italic` and `smooth`, such as `\"bold italic\"`."
    TextAlign "text_align" "`\"left\"`, `\"center\"` or `\"right\"`: which part of each line stands at `x`."
    TextWrap "text_wrap" "The width in pixels at which lines break, or 0."
    Collider "collider" "`\"box\"`, `\"circle\"`, `\"pixels\"`, `{ box = [w, h] }`, `{ circle = r }`, `{ polygon = [[x, y], ...] }` or `()`."
    Hits "hits" "The tags of the things that it collides with."
    Tags "tags" "Its tags, beside the name of its prototype."
    Solid "solid" "Whether it holds back things that hit it and have a `response`."
    Response "response" "`\"slide\"`, `\"bounce\"`, `\"stop\"` or `()`: what solid things in its `hits` do to it."
    Map "map" "The tile map that it shows, with the corner at its position, or `()`."
    Screen "screen" "When true it ignores the camera, as a score should."
    RunWhenPaused "run_when_paused" "Whether it plays on while the game is paused."
    Prototype "prototype" "The name of its prototype, or `()`. Read-only."
    Alive "alive" "False from the moment it is destroyed. Read-only."
    Width "width" "Of its sprite, text, map or collider, scaled but not turned. Read-only."
    Height "height" "Of its sprite, text, map or collider, scaled but not turned. Read-only."
    OnFloor "on_floor" "Whether its `response` left it standing on something. Read-only."
    OnWall "on_wall" "Whether its `response` left it against a wall. Read-only."
    OnCeiling "on_ceiling" "Whether its `response` left it against a ceiling. Read-only."
}

const RESPONSES: [(&str, Response); 3] =
    [("slide", Response::Slide), ("bounce", Response::Bounce), ("stop", Response::Stop)];
const ALIGNS: [(&str, Align); 3] =
    [("left", Align::Left), ("center", Align::Center), ("right", Align::Right)];

fn name_of<T: PartialEq>(options: &[(&'static str, T)], chosen: &T) -> Option<&'static str> {
    options.iter().find(|(_, option)| option == chosen).map(|(name, _)| *name)
}

impl Value {
    pub fn align(&self) -> Result<Align> {
        self.choice("alignment", &ALIGNS)
    }

    pub fn font_size(&self) -> Result<Option<u32>> {
        self.some()
            .map(|size| size.number_in(1.0, limits::FONT_SIZE.into()).map(|size| size as u32))
            .transpose()
    }

    /// Bold, italic and smooth.
    pub fn font_style(&self) -> Result<[bool; 3]> {
        let mut style = [false; 3];
        for word in self.some().map_or(Ok(""), |style| style.text().map(|text| &**text))?.split_whitespace() {
            let words = ["bold", "italic", "smooth"];
            style[words
                .iter()
                .position(|known| *known == word)
                .ok_or_else(|| Fault::unknown("font style", word, words))?] = true;
        }
        Ok(style)
    }

    /// A string, or something simple written out.
    pub fn caption(&self) -> Result<Text> {
        match self {
            Self::Str(text) => Ok(text.clone()),
            Self::Int(number) => Ok(number.to_string().into()),
            Self::Float(number) => Ok(format!("{number:?}").into()),
            Self::Bool(flag) => Ok(flag.to_string().into()),
            Self::Char(c) => Ok(c.to_string().into()),
            _ => Err(self.mismatch("a string or a number")),
        }
    }
}

impl Property {
    /// What to write for a property that other engines have and this one does not.
    pub fn instead_of(name: &str) -> Option<&'static str> {
        Some(match name {
            "scale" => "the properties are `scale_x` and `scale_y`",
            "rotation" => "the property is `angle`",
            "opacity" => "the property is `alpha`",
            "position" => "the properties are `x` and `y`",
            "velocity" => "the properties are `vx` and `vy`",
            "z" | "z_index" => "the property is `layer`",
            "image" | "texture" => "the property is `sprite`",
            "destroy" => "it is a function: write `destroy()`",
            _ => return None,
        })
    }

    pub fn is_writable(self) -> bool {
        self < Self::Prototype
    }

    pub fn writable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|property| property.is_writable())
    }

    pub fn get(self, entity: &Entity, symbols: &Symbols) -> Value {
        let shared = &*entity.shared;
        let names = |tags: &Tags| Value::array(tags.iter().map(|&tag| symbols.name(tag)));
        match self {
            Self::X => entity.position.x.into(),
            Self::Y => entity.position.y.into(),
            Self::Vx => entity.velocity.x.into(),
            Self::Vy => entity.velocity.y.into(),
            Self::Angle => entity.angle.into(),
            Self::ScaleX => shared.scale.x.into(),
            Self::ScaleY => shared.scale.y.into(),
            Self::FlipX => shared.flips[0].into(),
            Self::FlipY => shared.flips[1].into(),
            Self::Sprite => {
                shared.sprite.as_ref().map(|sheet| symbols.name(symbols.intern(&sheet.name))).into()
            }
            Self::Pivot => shared.pivot().into(),
            Self::Frame => i64::from(entity.frame).into(),
            Self::Animation => {
                entity.playing().map(|animation| symbols.name(symbols.intern(&animation.name))).into()
            }
            Self::Layer => i64::from(shared.layer).into(),
            Self::Visible => entity.visible.into(),
            Self::Active => entity.active.into(),
            Self::UpdateOrder => i64::from(shared.update_order).into(),
            Self::Color => {
                shared.color_name.clone().unwrap_or_else(|| symbols.name(symbols.intern("white"))).into()
            }
            Self::Alpha => shared.alpha.into(),
            Self::Text => shared.text.clone().into(),
            Self::Font => shared.font_choice.file.clone().map(Text).into(),
            Self::FontSize => shared.font_choice.size.map(i64::from).into(),
            Self::FontStyle => {
                let choice = &shared.font_choice;
                let words = [("bold", choice.bold), ("italic", choice.italic), ("smooth", choice.smooth)];
                Vec::from_iter(words.into_iter().filter(|(_, is_on)| *is_on).map(|(word, _)| word))
                    .join(" ")
                    .into()
            }
            Self::TextAlign => name_of(&ALIGNS, &shared.layout.align).into(),
            Self::TextWrap => shared.layout.wrap.into(),
            Self::Collider => shared.collider.as_ref().map(Collider::to_value).into(),
            Self::Hits => names(&shared.hits),
            Self::Tags => names(&shared.tags),
            Self::Solid => shared.solid.into(),
            Self::Response => shared.response.and_then(|response| name_of(&RESPONSES, &response)).into(),
            Self::Map => shared.map.as_ref().map(|map| &*map.name).into(),
            Self::Screen => shared.screen.into(),
            Self::RunWhenPaused => shared.run_when_paused.into(),
            Self::Prototype => shared.prototype.map(|name| symbols.name(name)).into(),
            Self::Alive => entity.alive.into(),
            Self::Width => entity.size().x.into(),
            Self::Height => entity.size().y.into(),
            Self::OnFloor => entity.on_floor.into(),
            Self::OnWall => entity.on_wall.into(),
            Self::OnCeiling => entity.on_ceiling.into(),
        }
    }

    /// A refused value changes nothing.
    pub fn set(self, entity: &mut Entity, value: &Value, catalogue: &Catalogue) -> Result<()> {
        self.write(entity, value, catalogue).map_err(|fault| {
            if fault.location.is_some() { fault } else { fault.prefixed(format!("`{}`", self.name())) }
        })
    }

    fn write(self, entity: &mut Entity, value: &Value, catalogue: &Catalogue) -> Result<()> {
        let Catalogue { assets, symbols } = catalogue;
        let name = || value.some().map(Value::text).transpose();
        let order = || value.whole().map(|order| order.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let tags = || {
            let mut tags = Tags::new();
            for tag in value.items()? {
                tags.extend(Some(symbols.intern(tag.text()?)).filter(|tag| !tags.contains(tag)));
            }
            Ok(tags)
        };
        // Scripts assign these every step, and copying shared properties for no change would be waste.
        macro_rules! change {
            ($($path:tt).+ $([$index:literal])?, $value:expr) => {{
                let value = $value;
                if entity.shared.$($path).+$([$index])? != value {
                    entity.shared_mut().$($path).+$([$index])? = value;
                }
            }};
        }
        match self {
            Self::X => entity.position.x = value.number()?,
            Self::Y => entity.position.y = value.number()?,
            Self::Vx => entity.velocity.x = value.number()?,
            Self::Vy => entity.velocity.y = value.number()?,
            Self::Angle => entity.angle = value.number()?,
            Self::ScaleX => change!(scale.x, value.number()?),
            Self::ScaleY => change!(scale.y, value.number()?),
            Self::FlipX => change!(flips[0], value.flag()?),
            Self::FlipY => change!(flips[1], value.flag()?),
            Self::Sprite
                if name()?.map(|name| &**name) == entity.shared.sprite.as_ref().map(|sheet| &*sheet.name) => {
            }
            Self::Sprite => {
                let sheet = name()?.map(|name| assets.sheet(name)).transpose()?;
                let is_whole_file = |animation: &Animation| *animation.name == *Animation::WHOLE_FILE;
                let plays = sheet.as_ref().and_then(|sheet| sheet.animations.iter().position(is_whole_file));
                entity.shared_mut().sprite = sheet;
                entity.frame = 0;
                entity.play(plays);
            }
            Self::Pivot => change!(pivot, value.some().map(Value::point).transpose()?),
            Self::Frame => {
                let frame = value.whole()?;
                entity.frame =
                    entity.shared.sprite.as_ref().map_or(Ok(0), |sheet| sheet.checked_frame(frame))?;
                entity.animation = None;
            }
            Self::Animation => {
                let chosen = match (name()?, &entity.shared.sprite) {
                    (None, _) => None,
                    (Some(name), Some(sheet)) => Some(sheet.find_animation(name)?),
                    (Some(_), None) => fail!("there is no `sprite` to animate"),
                };
                if chosen != entity.animation.map(usize::from) {
                    entity.play(chosen);
                }
            }
            Self::Layer => change!(layer, order()?),
            Self::Visible => entity.visible = value.flag()?,
            Self::Active => entity.active = value.flag()?,
            Self::UpdateOrder => change!(update_order, order()?),
            Self::Color => {
                change!(color, value.color()?);
                change!(color_name, Some(value.text()?.clone()));
            }
            Self::Alpha => change!(alpha, value.number()?.clamp(0.0, 1.0)),
            Self::Text | Self::Font | Self::FontSize | Self::FontStyle => {
                let mut text = entity.shared.text.clone();
                let mut choice = entity.shared.font_choice.clone();
                match self {
                    Self::Text => text = (*value != Value::Unit).then(|| value.caption()).transpose()?,
                    Self::Font => choice.file = name()?.map(|name| name.0.clone()),
                    Self::FontSize => choice.size = value.font_size()?,
                    _ => [choice.bold, choice.italic, choice.smooth] = value.font_style()?,
                }
                let font = assets.font(&choice)?;
                let shared = entity.shared_mut();
                shared.text = text;
                shared.font_choice = choice;
                shared.font = Some(font);
            }
            Self::TextAlign => change!(layout.align, value.align()?),
            Self::TextWrap => change!(layout.wrap, value.number_in(0.0, f64::MAX)?),
            Self::Collider => change!(collider, value.some().map(Collider::parse).transpose()?),
            Self::Hits => change!(hits, tags()?),
            Self::Tags => change!(tags, tags()?),
            Self::Solid => change!(solid, value.flag()?),
            Self::Response => {
                change!(response, value.some().map(|value| value.choice("response", &RESPONSES)).transpose()?)
            }
            Self::Map => {
                let map = name()?.map(|name| assets.map(name)).transpose()?;
                entity.shared_mut().map = map;
                entity.shared_mut().tile_edits = None;
                entity.tag_layers(symbols);
            }
            Self::Screen => change!(screen, value.flag()?),
            Self::RunWhenPaused => change!(run_when_paused, value.flag()?),
            Self::Alive => return Err(Fault::new("this property is read-only").help("call destroy()")),
            Self::Width | Self::Height => {
                return Err(
                    Fault::new("this property is read-only").help("set `scale_x`, `scale_y` or `collider`")
                );
            }
            Self::Prototype | Self::OnFloor | Self::OnWall | Self::OnCeiling => {
                fail!("this property is read-only")
            }
        }
        Ok(())
    }
}

impl Entity {
    pub fn playing(&self) -> Option<&Animation> {
        self.shared.sprite.as_ref()?.animations.get(usize::from(self.animation?))
    }

    fn play(&mut self, animation: Option<usize>) {
        self.animation = animation.map(|index| index as u16);
        self.animation_steps = 0;
        self.frame = self.playing().map_or(self.frame, |animation| animation.at(0.0).0);
    }

    fn tag_layers(&mut self, symbols: &Symbols) {
        let mut tags = Tags::new();
        for name in self.shared.map.iter().flat_map(|map| &map.layers).flat_map(|layer| &layer.names) {
            tags.extend(Some(symbols.intern(name)).filter(|tag| !tags.contains(tag)));
        }
        self.shared_mut().layer_tags = tags;
    }

    /// Swaps its sprite, font and map for those of the same names after a reload.
    pub fn refresh_assets(&mut self, catalogue: &Catalogue) {
        let assets = &catalogue.assets;
        let playing = self.playing().map(|animation| animation.name.clone());
        let shared = self.shared_mut();
        shared.sprite = shared.sprite.take().map(|old| assets.sheet(&old.name).unwrap_or(old));
        shared.font = shared.font.take().map(|old| assets.font(&shared.font_choice).unwrap_or(old));
        shared.map = shared.map.take().map(|old| assets.map(&old.name).unwrap_or(old));
        self.animation = playing
            .and_then(|name| self.shared.sprite.as_ref()?.find_animation(&name).ok())
            .map(|index| index as u16);
        self.tag_layers(&catalogue.symbols);
    }
}
