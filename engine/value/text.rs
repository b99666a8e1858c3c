//! Strings. Most are short names, which are held in place and need no memory of their own.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU8;
use std::ops::Deref;
use std::rc::Rc;

const SHORT: usize = 15;

/// A string is `Short` whenever it can be, so equal strings have the same form.
#[derive(PartialEq, Eq)]
enum Form {
    Short(Short),
    Long(Rc<Long>),
}

impl Clone for Form {
    /// A derived one copies in overlapping pieces, which stall the processor.
    #[inline(always)]
    fn clone(&self) -> Self {
        #[cold]
        #[inline(never)]
        fn share(long: &Rc<Long>) -> Form {
            Form::Long(long.clone())
        }
        match self {
            Self::Short(short) => Self::Short(*short),
            Self::Long(long) => share(long),
        }
    }
}

/// Two whole words. Since `end` is never zero, `Form` needs no tag beside them.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(8))]
struct Short {
    /// ASCII, padded with zeros.
    bytes: [u8; SHORT],
    /// One more than the length.
    end: NonZeroU8,
}

impl Short {
    #[inline(always)]
    fn len(&self) -> usize {
        usize::from(self.end.get() - 1)
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Long {
    /// Scripts count and index by characters, and should not pay for a pass over the string each time.
    characters: usize,
    string: String,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Text(Form);

const _: () = assert!(size_of::<Text>() == 16);

impl Text {
    /// Quicker than going through `str`, which has to be validated.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Form::Short(short) => &short.bytes[..short.len().min(SHORT)],
            Form::Long(long) => long.string.as_bytes(),
        }
    }

    /// In bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.as_bytes().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn characters(&self) -> usize {
        match &self.0 {
            Form::Short(short) => short.len(),
            Form::Long(long) => long.characters,
        }
    }

    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.characters() == self.len()
    }

    #[inline]
    pub fn character(&self, index: usize) -> Option<char> {
        if self.is_ascii() {
            self.as_bytes().get(index).map(|&byte| byte.into())
        } else {
            self.chars().nth(index)
        }
    }

    /// The byte at which a character starts, or the length if there are not that many.
    pub fn offset_of(&self, character: usize) -> usize {
        if self.is_ascii() {
            character.min(self.len())
        } else {
            self.char_indices().nth(character).map_or(self.len(), |(offset, _)| offset)
        }
    }

    /// In upper or lower case, if it is short enough to need no memory for that.
    pub fn with_ascii_case(&self, is_upper: bool) -> Option<Self> {
        let Form::Short(Short { mut bytes, end }) = self.0 else { return None };
        if is_upper {
            bytes.make_ascii_uppercase()
        } else {
            bytes.make_ascii_lowercase()
        }
        Some(Self(Form::Short(Short { bytes, end })))
    }

    /// A short string as two numbers, which no other string has.
    #[inline(always)]
    pub fn words(&self) -> Option<[u64; 2]> {
        let Form::Short(Short { bytes, end }) = &self.0 else { return None };
        let last = u64::from_le_bytes(*bytes.last_chunk()?);
        Some([u64::from_le_bytes(*bytes.first_chunk()?), last >> 8 | u64::from(end.get()) << 56])
    }

    /// Whether they are equal, unless both are long. It makes no call.
    #[inline(always)]
    pub fn equals_if_short(&self, other: &Self) -> Option<bool> {
        match (&self.0, &other.0) {
            (Form::Short(a), Form::Short(b)) => Some(a == b),
            (Form::Long(_), Form::Long(_)) => None,
            _ => Some(false),
        }
    }

    #[inline(always)]
    pub fn is_short(&self) -> bool {
        matches!(self.0, Form::Short(_))
    }

    /// Whether adding to it would first have to copy it.
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        matches!(&self.0, Form::Long(long) if Rc::strong_count(long) > 1)
    }

    /// The memory that it holds beyond what it shares with `earlier`.
    pub fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        match (&self.0, earlier) {
            (Form::Long(long), Some(Self(Form::Long(earlier)))) if Rc::ptr_eq(long, earlier) => 0,
            (Form::Long(long), _) => 56 + long.string.len(),
            (Form::Short(_), _) => 0,
        }
    }

    /// Returns false, having changed nothing, if the result would not be short.
    #[inline]
    fn push_short(&mut self, more: &[u8]) -> bool {
        if let Form::Short(short) = &mut self.0
            && let length = short.len()
            && let Some(room) = short.bytes.get_mut(length..length + more.len())
            && more.is_ascii()
        {
            room.copy_from_slice(more);
            short.end = short.end.saturating_add(more.len() as u8);
            return true;
        }
        false
    }

    #[inline]
    pub fn push_str(&mut self, more: &str) {
        if !self.push_short(more.as_bytes()) {
            self.push_long(more, more.chars().count());
        }
    }

    #[inline]
    pub fn push_text(&mut self, more: &Self) {
        if !self.push_short(more.as_bytes()) {
            self.push_long(more, more.characters());
        }
    }

    fn push_long(&mut self, more: &str, characters: usize) {
        if let Form::Long(long) = &mut self.0
            && let Some(long) = Rc::get_mut(long)
        {
            long.string.push_str(more);
            long.characters += characters;
            return;
        }
        // A string that is being built will probably grow again.
        let mut string = String::with_capacity((self.len() + more.len()).max(56));
        string.push_str(self);
        string.push_str(more);
        self.0 = Form::Long(Rc::new(Long { characters: self.characters() + characters, string }));
    }
}

impl Default for Text {
    fn default() -> Self {
        Self(Form::Short(Short { bytes: [0; SHORT], end: NonZeroU8::MIN }))
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.0 {
            Form::Short(_) => str::from_utf8(self.as_bytes()).expect("a short string is ASCII"),
            Form::Long(long) => &long.string,
        }
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(string: &str) -> Self {
        let mut text = Self::default();
        if text.push_short(string.as_bytes()) { text } else { String::from(string).into() }
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        let mut text = Self::default();
        if !text.push_short(string.as_bytes()) {
            text.0 = Form::Long(Rc::new(Long { characters: string.chars().count(), string }));
        }
        text
    }
}

impl From<&String> for Text {
    fn from(string: &String) -> Self {
        string.as_str().into()
    }
}

impl Hash for Text {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.words() {
            Some(words) => words.into_iter().for_each(|word| state.write_u64(word)),
            None => state.write(self.as_bytes()),
        }
    }
}

impl Ord for Text {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.words(), other.words()) {
            // Swapped, the first byte counts most and the length least.
            (Some(a), Some(b)) => a.map(u64::swap_bytes).cmp(&b.map(u64::swap_bytes)),
            _ => self.as_bytes().cmp(other.as_bytes()),
        }
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.push_str(more);
        Ok(())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}
