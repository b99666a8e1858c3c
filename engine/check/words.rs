//! What the text of the scripts shows and their syntax does not, gathered in one pass.

use std::collections::HashSet;

use crate::fault::is_in_word;
use crate::script::Game;

#[derive(Default)]
pub struct Words<'a> {
    /// All that stands between two quotes.
    pub quoted: HashSet<&'a str>,
    /// The words before a colon, as a map's keys are.
    pub keys: HashSet<&'a str>,
    /// The words outside comments, other than a function's name in its definition.
    pub used: HashSet<&'a str>,
    /// Each script and word that is tested for `()` there.
    pub optional: HashSet<(usize, &'a str)>,
}

impl<'a> Words<'a> {
    pub fn of(game: &'a Game) -> Self {
        let mut words = Self::default();
        for (index, script) in game.scripts.iter().enumerate() {
            let text = &script.text;
            words.quoted.extend(text.split('"'));
            let before = |mark: &'static str| {
                text.match_indices(mark).filter_map(|(at, _)| text[..at].rsplit(|c| !is_in_word(c)).next())
            };
            words.keys.extend(before(":"));
            let tested = [" ??", " == ()", " != ()"].into_iter().flat_map(before);
            words.optional.extend(tested.map(|word| (index, word)));
            for line in text.lines() {
                let code = line.split("//").next().unwrap_or("");
                let mut previous = "";
                for word in code.split(|c| !is_in_word(c)).filter(|word| !word.is_empty()) {
                    if std::mem::replace(&mut previous, word) != "fn" {
                        words.used.insert(word);
                    }
                }
            }
        }
        words
    }

    /// Whether a script could make the field in a way that leaves no trace in its syntax: `e[name] = 1`.
    pub fn may_make(&self, field: &str) -> bool {
        self.quoted.contains(field) || self.keys.contains(field)
    }
}
