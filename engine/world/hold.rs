//! What solids left an entity in, beyond the sides that scripts can read.

use super::Entity;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hold {
    #[default]
    Free,
    /// It stands on one-way tiles alone.
    OneWay,
    /// It is to fall through those.
    Dropping,
    /// Its tasks say by what.
    Crushed,
}

impl Entity {
    /// Returns whether it stands on one-way tiles alone.
    pub fn drop_through(&mut self) -> bool {
        let drops = self.hold == Hold::OneWay;
        if drops {
            self.hold = Hold::Dropping;
            self.on_floor = false;
        }
        drops
    }
}
