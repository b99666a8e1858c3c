//! The keys that scripts have given to actions, in place of those in `game.toml`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Button, ButtonSet, KeyBindings, Text};
use crate::fault::{Fault, Result};

#[derive(Clone)]
struct Rebinding {
    names: Vec<Text>,
    buttons: Vec<Button>,
}

/// By the action's name, in lower case.
#[derive(Clone, Default)]
pub struct Rebindings(Rc<BTreeMap<String, Rebinding>>);

impl Rebindings {
    #[inline]
    fn find(&self, action: &str) -> Option<&Rebinding> {
        if self.0.is_empty() {
            None
        } else {
            self.0.get(action).or_else(|| self.0.get(&action.to_lowercase()))
        }
    }

    /// With no names, the action has its own keys again.
    pub fn bind(&mut self, declared: &KeyBindings, action: &str, names: Option<Vec<Text>>) -> Result<()> {
        declared.get(action)?;
        let Some(names) = names else {
            Rc::make_mut(&mut self.0).remove(&action.to_lowercase());
            return Ok(());
        };
        let mut buttons = Vec::new();
        for name in &names {
            buttons.extend(declared.key(name)?.iter());
        }
        Rc::make_mut(&mut self.0).insert(action.to_lowercase(), Rebinding { names, buttons });
        Ok(())
    }

    pub fn names(&self, action: &str) -> Option<&[Text]> {
        self.find(action).map(|rebinding| &rebinding.names[..])
    }

    /// As [`KeyBindings::get`].
    #[inline]
    pub fn get(&self, declared: &KeyBindings, name: &str) -> Result<ButtonSet> {
        match self.find(name) {
            Some(rebinding) => Ok(rebinding.buttons.iter().copied().collect()),
            None => declared.get(name),
        }
    }

    /// As [`KeyBindings::button`]. A key's name that has been given no keys is still that key.
    pub fn button(&self, declared: &KeyBindings, name: &str) -> Result<Button> {
        let Some(rebinding) = self.find(name) else { return declared.button(name) };
        let first = rebinding.buttons.first().copied().or_else(|| declared.key(name).ok()?.iter().next());
        first.ok_or_else(|| Fault::new(format!("the action `{name}` has no keys")))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each action, with the names of its keys.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Text])> {
        self.0.iter().map(|(action, rebinding)| (action.as_str(), &rebinding.names[..]))
    }
}
