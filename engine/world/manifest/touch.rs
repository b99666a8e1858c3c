//! `[touch]`: the controls that a page shows to fingers.

use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::schema::forms::{name, table, text, value_type};
use crate::schema::{Form, Named, section};
use crate::world::KeyBindings;

section! {
    pub struct TouchKeys {
        /// A d-pad's keys or actions: left and right, and then up and down if it has them. `""` leaves a way out, and `[]` the d-pad.
        dpad: Option<Vec<Named>> = ways().optional();
        /// The same for a stick in the d-pad's place, which also gives `axis` the values between.
        stick: Option<Vec<Named>> = ways().optional();
        /// The same for a second stick, on the right.
        aim: Option<Vec<Named>> = ways().optional();
        /// The large buttons, from the thumb outwards. Each is a key, an action, or such as `{ key = "x", label = "Bomb" }`.
        buttons: Option<Vec<TouchButton>> = buttons(limits::TOUCH_BUTTONS).optional();
        /// The same for the small buttons, which are out of the thumbs' way.
        menu: Option<Vec<TouchButton>> = buttons(limits::TOUCH_MENU).optional();
    }
}

section! {
    pub struct TouchButton {
        /// The key or action that it presses.
        key: Named = name("key");
        /// What it says.
        label: Option<String> = text().optional();
    }
}

fn ways() -> Form<Vec<Named>> {
    name("key").list().and_then(|ways, _| match ways.len() {
        0 | 2 | 4 => Ok(ways),
        count => Err(Fault::new(format!("this takes 2 or 4 keys, and has {count}"))
            .help(r#"write such as ["left", "right", "up", "down"], with "" for a way that does nothing"#)),
    })
}

fn buttons(most: usize) -> Form<Vec<TouchButton>> {
    let button = Form::new(value_type(&["string"], "a name", Some("key")), |item| match item.entries() {
        Ok(_) => table().read(item),
        Err(_) => Ok(TouchButton { key: name("key").read(item)?, label: None }),
    });
    button.list().and_then(move |buttons, _| {
        if buttons.len() > most {
            fail!("there are more buttons than the limit of {most}");
        }
        Ok(buttons)
    })
}

impl TouchKeys {
    pub(super) fn check(&self, bindings: &KeyBindings) -> Result<()> {
        let first_way = |ways: &Option<Vec<Named>>| ways.iter().flatten().next().cloned();
        if let Some((_, stick)) = first_way(&self.dpad).zip(first_way(&self.stick)) {
            let fault = Fault::new("`dpad` and `stick` take the same place");
            return stick.span.blame(Err(fault.help("keep one; `aim` is a stick on the right")));
        }
        let ways = [&self.dpad, &self.stick, &self.aim].into_iter().flatten().flatten();
        let buttons = [&self.buttons, &self.menu].into_iter().flatten().flatten();
        ways.filter(|way| !way.name.is_empty())
            .chain(buttons.map(|button| &button.key))
            .try_for_each(|key| key.span.blame(bindings.button(&key.name)).map(drop))
    }
}
