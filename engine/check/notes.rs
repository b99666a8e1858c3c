//! Checks the notes that a script gives to `play_notes` as plain strings.

use super::Survey;
use crate::assets::offset_in_source;
use crate::audio::Mistake;
use crate::fault::{Fault, Location};
use crate::script::Argument;

pub fn check(survey: &Survey, script: usize, notes: &(Argument, Location)) -> Vec<Fault> {
    let tracks = if let Argument::Items(tracks) = &notes.0 { tracks } else { std::slice::from_ref(notes) };
    let texts = tracks.iter().map(|(track, _)| track.text());
    let Some(texts) = texts.collect::<Option<Vec<_>>>() else { return Vec::new() };
    let source = &survey.game.scripts[script].text;
    let locate = |Mistake { track, at, fault }| {
        let place = &tracks[track].1;
        let line_start: usize =
            source.split_inclusive('\n').take(place.line.saturating_sub(1)).map(str::len).sum();
        let start = line_start
            + source[line_start..]
                .chars()
                .take(place.column.saturating_sub(1))
                .map(char::len_utf8)
                .sum::<usize>();
        // A constant's name stands where its string would.
        let is_string = source[start..].starts_with(['"', '`']);
        let further = if is_string { offset_in_source(&source[start..], texts[track], at) } else { 0 };
        fault.at(|| Location::at_byte(&place.file, source, start + further))
    };
    let mistakes = survey
        .game
        .catalogue
        .assets
        .read_notes(&texts)
        .map_or_else(|error| vec![error], |score| score.warnings);
    mistakes.into_iter().map(locate).collect()
}
