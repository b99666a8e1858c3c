//! Between scripts' values and what properties hold.

use crate::assets::{Align, FontChoice};
use crate::collision::Response;
use crate::fault::{Fault, Result};
use crate::limits;
use crate::world::entity::{Tags, add_tag};
use crate::world::{Symbols, Text, Value};

const FONT_STYLES: [&str; 3] = ["bold", "italic", "smooth"];
pub const RESPONSES: [(&str, Response); 4] = [
    ("slide", Response::Slide),
    ("bounce", Response::Bounce),
    ("stop", Response::Stop),
    ("separate", Response::Separate),
];
pub const ALIGNS: [(&str, Align); 3] =
    [("left", Align::Left), ("center", Align::Center), ("right", Align::Right)];

pub fn name_of<T: PartialEq>(options: &[(&'static str, T)], chosen: &T) -> Option<&'static str> {
    options.iter().find(|(_, option)| option == chosen).map(|(name, _)| *name)
}

pub fn tag_names(tags: &Tags, symbols: &Symbols) -> Value {
    Value::array(tags.iter().map(|&tag| symbols.name(tag)))
}

pub fn font_style_words(choice: &FontChoice) -> String {
    let styles = FONT_STYLES.into_iter().zip([choice.bold, choice.italic, choice.smooth]);
    Vec::from_iter(styles.filter(|&(_, is_on)| is_on).map(|(word, _)| word)).join(" ")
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
        for word in self.optional_name()?.map_or("", |words| words).split_whitespace() {
            let known = FONT_STYLES.iter().position(|known| *known == word);
            style[known.ok_or_else(|| Fault::unknown("font style", word, FONT_STYLES))?] = true;
        }
        Ok(style)
    }

    pub(super) fn optional_name(&self) -> Result<Option<&Text>> {
        self.some().map(Self::text).transpose()
    }

    /// A place in an order, such as a layer.
    pub(super) fn rank(&self) -> Result<i32> {
        Ok(self.whole()?.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    pub(super) fn tags(&self, symbols: &Symbols) -> Result<Tags> {
        let mut tags = Tags::new();
        for name in self.items()? {
            add_tag(&mut tags, symbols.intern(name.text()?));
        }
        Ok(tags)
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
