//! How a key of `game.toml` is declared. One line of a [`section!`] gives a key its field, its reading,
//! its default, its row in the manual, its JSON Schema and its completion.

pub mod forms;
mod reader;

pub use forms::Form;
pub use reader::{Item, Span, read_document};

use crate::fault::Result;

/// A name, and where it was written.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub span: Span,
}

impl Named {
    /// The key that `item` stands under.
    pub fn key(item: &Item) -> Self {
        Self { name: item.key.into(), span: item.key_span.clone() }
    }
}

/// Moving a line does not change what it says.
impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// What a key takes, as tools and the manual are told it.
#[derive(Clone)]
pub enum KeyType {
    Value(ValueType),
    Table(fn() -> Vec<Key>),
    /// A table of tables, under names of the user's choosing.
    NamedTables(fn() -> Vec<Key>),
    ListOfTables(fn() -> Vec<Key>),
}

#[derive(Clone, Default)]
#[cfg_attr(not(test), expect(dead_code, reason = "a test writes the manual and the JSON Schema"))]
pub struct ValueType {
    /// JSON Schema's names for them.
    pub types: Vec<&'static str>,
    /// For the manual: "0 to 1", "a colour".
    pub description: String,
    pub range: Option<[f64; 2]>,
    pub choices: Vec<&'static str>,
    /// What its strings name, by the word that a function's parameter would have: `scene`, `sprite`.
    pub names: Option<&'static str>,
}

impl KeyType {
    /// The keys inside it.
    pub fn keys(&self) -> Vec<Key> {
        match self {
            Self::Value(_) => Vec::new(),
            Self::Table(keys) | Self::NamedTables(keys) | Self::ListOfTables(keys) => keys(),
        }
    }

    /// See [`ValueType::names`].
    pub fn names(&self) -> Option<&'static str> {
        if let Self::Value(value) = self { value.names } else { None }
    }
}

#[derive(Clone)]
pub struct Key {
    pub name: &'static str,
    pub doc: &'static str,
    pub takes: KeyType,
    /// As TOML.
    pub default: Option<&'static str>,
    pub is_required: bool,
}

impl Key {
    /// All that the manual says of it, for an editor to show.
    pub fn summary(&self) -> String {
        let mut summary = self.doc.to_owned();
        if let KeyType::Value(value) = &self.takes
            && !value.description.is_empty()
        {
            summary += &format!(" Takes {}.", value.description);
        }
        if let Some(default) = self.default.filter(|&default| default != "{}") {
            summary += &format!(" By default `{default}`.");
        }
        if self.is_required {
            summary += " Required.";
        }
        summary
    }
}

/// `keys`, and all that lie inside them at any depth.
pub fn flattened(keys: Vec<Key>) -> Vec<Key> {
    let inner = Vec::from_iter(keys.iter().flat_map(|key| flattened(key.takes.keys())));
    [keys, inner].concat()
}

/// A table with a fixed set of keys. [`section!`] implements it.
pub trait Section: Sized {
    const NAMES: &[&str];

    fn keys() -> Vec<Key>;

    /// Takes its own keys from the `entries` of `table`, and passes over any others.
    fn from_entries(table: &Item, entries: &[Item]) -> Result<Self>;

    /// As an empty table reads. It fails if some key is required.
    fn defaults() -> Result<Self> {
        read_document("", String::new(), |table| Self::from_entries(&table, &[]))
    }
}

/// Declares a struct that is a [`Section`]. Each line is `field: Type = form;`, under the doc comment that
/// users will read. The key has the field's name, unless `as "key"` follows that.
macro_rules! section {
    (
        $(#[$attribute:meta])*
        pub struct $section:ident {
            $($(#[doc = $doc:literal])+ $field:ident $(as $key:literal)?: $type:ty = $form:expr;)*
        }
    ) => {
        $(#[$attribute])*
        pub struct $section {
            $($(#[doc = $doc])+ pub $field: $type,)*
        }

        impl $crate::schema::Section for $section {
            const NAMES: &[&str] = &[$($crate::schema::section!(@key $field $($key)?)),*];

            fn keys() -> Vec<$crate::schema::Key> {
                vec![$({
                    let form: $crate::schema::Form<$type> = $form;
                    form.key($crate::schema::section!(@key $field $($key)?), concat!($($doc),+).trim())
                }),*]
            }

            fn from_entries(
                table: &$crate::schema::Item,
                entries: &[$crate::schema::Item],
            ) -> $crate::fault::Result<Self> {
                Ok(Self {
                    $($field: {
                        let name = $crate::schema::section!(@key $field $($key)?);
                        $form.read_key(table, entries, name, concat!($($doc),+))?
                    },)*
                })
            }
        }
    };
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:literal) => { $key };
}
pub(crate) use section;

#[cfg(test)]
mod tests {
    use super::forms::{flag, number, table, text};
    use super::*;

    section! {
        #[derive(Debug, PartialEq)]
        pub struct Lamp {
            /// What it is called.
            name: String = text();
            /// How bright
            /// it is.
            level as "brightness": f64 = number(0.0, 2.0).or("0.5");
            /// Whether it is lit.
            lit: Option<bool> = flag().optional();
        }
    }

    fn lamp(toml: &str) -> Result<Lamp, String> {
        let form = table::<Lamp>();
        read_document("a.toml", toml.into(), |root| form.read(&root.entries()?[0]))
            .map_err(|fault| fault.to_string())
    }

    #[test]
    fn one_line_gives_a_key_its_reading_default_and_description() {
        assert_eq!(lamp("lamp.name = 'a'"), Ok(Lamp { name: "a".into(), level: 0.5, lit: None }));
        assert_eq!(
            lamp("lamp = { name = 'a', brightness = 2, lit = true }"),
            Ok(Lamp { name: "a".into(), level: 2.0, lit: Some(true) })
        );
        let keys = Lamp::keys();
        assert_eq!(
            (keys[1].name, keys[1].doc, keys[1].default),
            ("brightness", "How bright it is.", Some("0.5"))
        );
        assert_eq!(Vec::from_iter(keys.iter().map(|key| key.is_required)), [true, false, false]);
    }

    #[test]
    fn a_wrong_missing_or_unknown_key_is_named_at_its_line() {
        for (toml, start) in [
            (
                "[lamp]\nname = 'a'\nbrightness = 3",
                "a.toml:3:14: error: `brightness`: expected a number from 0 to 2",
            ),
            ("\n[lamp]\nlit = true", "a.toml:2:1: error: `lamp`: it needs `name`"),
            ("[lamp]\nname = 'a'\nlevel = 1", "a.toml:3:1: error: there is no key named `level`"),
        ] {
            let fault = lamp(toml).unwrap_err();
            assert!(fault.starts_with(start), "{fault}");
        }
    }
}
