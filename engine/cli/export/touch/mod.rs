//! A page's controls for fingers: those of `[touch]`, and for the rest those that suit the keys the game uses.

#[cfg(test)]
mod tests;
mod uses;

use serde::Serialize;

use self::uses::Use;
use crate::limits;
use crate::schema::Named;
use crate::script::Game;
use crate::world::Button;
use crate::world::manifest::TouchButton;

/// Keys or actions for left, right, up and down. An empty one does nothing.
type Ways = [String; 4];

#[derive(Clone, Serialize)]
struct LabelledKey {
    key: String,
    label: String,
}

/// As `touch.js` takes it.
#[derive(Default, Serialize)]
pub struct Layout {
    dpad: Option<Ways>,
    stick: Option<Ways>,
    aim: Option<Ways>,
    buttons: Vec<LabelledKey>,
    menu: Vec<LabelledKey>,
    /// Otherwise Tab goes to the page's own buttons.
    takes_tab: bool,
    /// Otherwise a key with Ctrl is a shortcut of the browser's.
    takes_ctrl: bool,
}

const ARROWS: [&str; 4] = ["left", "right", "up", "down"];
const LETTERS: [&str; 4] = ["a", "d", "w", "s"];
const OTHER_LETTERS: [&str; 4] = ["j", "l", "i", "k"];
const PAD: [&str; 4] = ["pad_left", "pad_right", "pad_up", "pad_down"];
const AIM: [&str; 4] = ["pad_aim_left", "pad_aim_right", "pad_aim_up", "pad_aim_down"];

/// Keys and actions that are seldom wanted in a hurry.
#[rustfmt::skip]
const FOR_MENUS: [&str; 19] = [
    "pause", "start", "restart", "reset", "retry", "menu", "options", "back", "quit", "mute", "escape", "tab",
    "backspace", "p", "r", "m", "pad_start", "pad_back", "mouse_middle",
];

fn label_of(name: &str) -> String {
    let words = name.replace("mouse_right", "right click").replace("mouse_middle", "middle click");
    let mut letters = words.trim_start_matches("pad_").chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn stated_ways(names: &Option<Vec<Named>>) -> Option<Ways> {
    let names = names.as_ref().filter(|names| !names.is_empty())?;
    Some([0, 1, 2, 3].map(|way| names.get(way).map(|key| key.name.clone()).unwrap_or_default()))
}

fn stated_buttons(buttons: &Option<Vec<TouchButton>>) -> Vec<LabelledKey> {
    let labelled = |TouchButton { key, label }: &TouchButton| LabelledKey {
        key: key.name.clone(),
        label: label.clone().unwrap_or_else(|| label_of(&key.name)),
    };
    buttons.iter().flatten().map(labelled).collect()
}

impl Layout {
    pub fn of(game: &Game) -> Self {
        let stated = &game.manifest.touch;
        let mut uses = uses::find(game);
        let takes =
            |key| Button::key(key).is_some_and(|key| uses.iter().any(|used| used.buttons.contains(key)));
        let mut layout = Self {
            dpad: stated_ways(&stated.dpad),
            stick: stated_ways(&stated.stick),
            aim: stated_ways(&stated.aim),
            buttons: stated_buttons(&stated.buttons),
            menu: stated_buttons(&stated.menu),
            takes_tab: takes("tab"),
            takes_ctrl: takes("left_ctrl") || takes("right_ctrl"),
        };
        let is_named = |used: &Use| layout.keys().any(|key| key.eq_ignore_ascii_case(&used.key));
        uses.retain(|used| !is_named(used));
        // A touch on the picture is the left button, and a page is not left by a button of the game's.
        uses.retain(|used| {
            used.first_key != "mouse_left" && !game.manifest.quit_buttons.contains(used.pressed)
        });

        let mut found_ways = take_ways(&mut uses).into_iter();
        let first_ways = found_ways.next();
        if stated.dpad.is_none() && stated.stick.is_none() {
            layout.dpad = first_ways;
            if stated.aim.is_none() {
                layout.aim = found_ways.next();
            }
        }

        // Play goes first, since its button often starts the game as well.
        uses.sort_by_key(|used| (is_for_menus(used), used.is_guess));
        for used in &uses {
            let buttons = layout.buttons.iter().chain(&layout.menu);
            let pressed = buttons.flat_map(|button| game.manifest.bindings.button(&button.key));
            if used.buttons.meets(&pressed.collect()) {
                continue;
            }
            let button = LabelledKey { key: used.key.clone(), label: label_of(&used.label) };
            if !is_for_menus(used) && stated.buttons.is_none() && layout.buttons.len() < 4 {
                layout.buttons.push(button);
            } else if stated.menu.is_none()
                && (is_for_menus(used) || stated.buttons.is_none())
                && layout.menu.len() < limits::TOUCH_MENU
            {
                layout.menu.push(button);
            }
        }
        layout
    }

    fn keys(&self) -> impl Iterator<Item = &String> {
        let ways = [&self.dpad, &self.stick, &self.aim].into_iter().flatten().flatten();
        ways.chain(self.buttons.iter().chain(&self.menu).map(|button| &button.key))
    }
}

fn is_for_menus(used: &Use) -> bool {
    let is_numbered = used.label.trim_start_matches('f').parse::<u8>().is_ok();
    FOR_MENUS.contains(&used.label.as_str())
        || is_numbered
        || ["escape", "tab"].contains(&used.first_key.as_str())
}

/// Takes out the uses that are directions, and gives them in fours: the one to move with, and then any other.
fn take_ways(uses: &mut Vec<Use>) -> Vec<Ways> {
    let mut found = Vec::new();
    let has_arrows = uses.iter().any(|used| ARROWS.contains(&used.first_key.as_str()));
    for keys in [LETTERS, ARROWS, OTHER_LETTERS, PAD, AIM] {
        let ways =
            keys.map(|key| uses.iter().find(|used| used.first_key == key).map(|used| used.key.clone()));
        let [left, right, up, down] = ways.each_ref().map(Option::is_some);
        // Letters are often buttons, as A, S and D are beside the arrows.
        let are_directions = match keys {
            LETTERS => (left && right && (up || !has_arrows)) || (up && down),
            OTHER_LETTERS => left && right && up,
            _ => left || right || up || down,
        };
        // A game that takes both keys and a pad means them to do the same.
        let is_repeat = keys == PAD && !found.is_empty();
        if is_repeat || (are_directions && found.len() < 2) {
            uses.retain(|used| !keys.contains(&used.first_key.as_str()));
            found.extend((!is_repeat).then(|| ways.map(Option::unwrap_or_default)));
        }
    }
    found
}
