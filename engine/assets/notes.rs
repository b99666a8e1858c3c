//! Notes as they are typed in a string of `game.toml` or of a script, so that a mistake in them has its line and column.

use super::Assets;
use crate::audio::{Mistake, Score};
use crate::fault::{Fault, Result};
use crate::schema::forms::value_type;
use crate::schema::{Form, Named};

/// The text of each track, and the string that it is in.
#[derive(PartialEq)]
pub struct Notes(Vec<Named>);

/// One string, or an array of them.
pub fn notes() -> Form<Notes> {
    Form::new(value_type(&["array", "string"], "text, or a list", None), |item| {
        let tracks =
            item.one_or_more().into_iter().map(|track| Ok(Named { name: track.string()?, span: track.span }));
        tracks.collect::<Result<_>>().map(Notes)
    })
}

/// Where the byte `at` of a string's `text` is in `source`, which starts at the string's opening quote. TOML and
/// Rhai both drop some white space from a string, so only the other characters are counted.
pub fn offset_in_source(source: &str, text: &str, at: usize) -> usize {
    let quotes = if source.starts_with("\"\"\"") || source.starts_with("'''") { 3 } else { 1 };
    let mut characters = source.char_indices().skip(quotes);
    let mut solid = std::iter::from_fn(|| {
        let (offset, character) = characters.next()?;
        let escaped = if character == '\\' && source.starts_with('"') { characters.next() } else { None };
        let digits = match escaped {
            Some((_, 'n' | 'r' | 't' | '\n' | ' ')) => return Some(None),
            Some((_, 'x')) => 2,
            Some((_, 'u')) => 4,
            Some((_, 'U')) => 8,
            _ => 0,
        };
        let code = String::from_iter(characters.by_ref().take(digits).map(|(_, digit)| digit));
        let character = u32::from_str_radix(&code, 16).ok().and_then(char::from_u32).unwrap_or(character);
        Some((!character.is_whitespace()).then_some(offset))
    })
    .flatten();
    let is_solid = |character: &char| !character.is_whitespace();
    let is_at_the_end = !text[at..].chars().any(|character| is_solid(&character));
    solid.nth(text[..at].chars().filter(is_solid).count()).filter(|_| !is_at_the_end).unwrap_or(0)
}

impl Notes {
    fn locate(&self, Mistake { track, at, fault }: Mistake) -> Fault {
        let Named { name: text, span } = &self.0[track];
        fault.at(|| span.further(|source| offset_in_source(source, text, at)).location())
    }

    pub(super) fn score(&self, assets: &Assets) -> Result<Score> {
        let texts = Vec::from_iter(self.0.iter().map(|track| track.name.as_str()));
        let score = assets.read_notes(&texts).map_err(|mistake| self.locate(mistake))?;
        if score.seconds() == 0.0 {
            return Err(Fault::new("there are no notes here").help("write some, such as \"c e g\""));
        }
        Ok(score)
    }

    pub(super) fn warnings(&self, assets: &Assets) -> Vec<Fault> {
        let warnings = self.score(assets).map(|score| score.warnings).unwrap_or_default();
        warnings.into_iter().map(|mistake| self.locate(mistake)).collect()
    }
}

impl Assets {
    /// With the game's instruments.
    pub fn read_notes(&self, tracks: &[&str]) -> Result<Score, Mistake> {
        Score::read(tracks, &|name| super::sounds::load_instrument(self, name))
    }
}
