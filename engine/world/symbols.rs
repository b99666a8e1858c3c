//! Names as small numbers. Which number a name gets depends on history, so nothing may sort by it.

use std::cell::RefCell;

use super::{Property, Text};
use crate::assets::Table;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The entity property of this name, if there is one.
    #[inline]
    pub fn property(self) -> Option<Property> {
        Property::ALL.get(self.index()).copied()
    }
}

impl From<Property> for Symbol {
    fn from(property: Property) -> Self {
        Self(property as u32)
    }
}

pub struct Symbols {
    names: RefCell<Vec<Text>>,
    /// By bytes, since a short `Text` is checked each time that it is seen as a `str`.
    numbers: RefCell<Table<Box<[u8]>, Symbol>>,
}

impl Default for Symbols {
    fn default() -> Self {
        let symbols = Self { names: RefCell::default(), numbers: RefCell::default() };
        for property in Property::ALL {
            symbols.intern(property.name());
        }
        symbols
    }
}

impl Symbols {
    pub fn intern(&self, name: &str) -> Symbol {
        self.find(name).unwrap_or_else(|| {
            let mut names = self.names.borrow_mut();
            let symbol = Symbol(names.len() as u32);
            names.push(name.into());
            self.numbers.borrow_mut().insert(name.as_bytes().into(), symbol);
            symbol
        })
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.numbers.borrow().get(name.as_bytes()).copied()
    }

    /// `name` as a value, with no allocation after the first time.
    pub fn shared_text(&self, name: &str) -> Text {
        self.name(self.intern(name))
    }

    pub fn name(&self, symbol: Symbol) -> Text {
        self.names.borrow()[symbol.index()].clone()
    }
}
