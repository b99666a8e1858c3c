//! The answers that need every name of a file or a game: its outline, references and renaming.

use std::path::Path;

use lsp_types::{Location, SymbolKind};
use serde_json::{Value as Json, json};

use super::DocumentParams;
use super::locations::{offset_of, path_of, range_between, uri_of};
use super::workspace::{Workspace, is_toml};
use crate::check::{Index, Meaning, Occurrence, definitions};
use crate::fault::Result;

pub fn symbols(workspace: &Workspace, params: &DocumentParams) -> Option<Vec<Json>> {
    let path = path_of(&params.text_document.uri)?;
    let text = workspace.open.get(&path)?;
    let symbol = |definition: Occurrence| {
        let kind = match definition.meaning {
            Meaning::Function(_) => SymbolKind::FUNCTION,
            Meaning::Constant(_) => SymbolKind::CONSTANT,
            Meaning::Text => SymbolKind::OBJECT,
            _ => SymbolKind::FIELD,
        };
        let [range, name] =
            [definition.extent.as_ref()?, &definition.range].map(|bytes| range_between(text, bytes));
        (!definition.name.is_empty())
            .then(|| json!({ "name": definition.name, "kind": kind, "range": range, "selectionRange": name }))
    };
    Some(definitions(text, is_toml(&path)).filter_map(symbol).collect())
}

/// Gives `answer` the game's index, and the name at the cursor.
fn at_cursor<T>(
    workspace: &Workspace,
    params: &DocumentParams,
    answer: impl FnOnce(&Index, &Occurrence) -> T,
) -> Option<T> {
    let path = path_of(&params.text_document.uri)?;
    let index = workspace.index(&path)?;
    let file = index.files.iter().position(|file| Path::new(&file.label) == path)?;
    Some(answer(&index, index.at(file, offset_of(&index.files[file].text, params.position))?))
}

/// What is built in has none.
fn location(index: &Index, occurrence: &Occurrence) -> Option<Location> {
    let file = &index.files[occurrence.file];
    let uri = uri_of(Some(Path::new(&file.label)).filter(|path| path.is_absolute())?)?;
    Some(Location::new(uri, range_between(&file.text, &occurrence.range)))
}

pub fn references(workspace: &Workspace, params: &DocumentParams) -> Option<Vec<Location>> {
    let wants_declarations = params.context["includeDeclaration"] != false;
    at_cursor(workspace, params, |index, name| {
        let all = index
            .references(name)
            .into_iter()
            .filter(|occurrence| wants_declarations || !occurrence.is_declaration);
        all.filter_map(|occurrence| location(index, occurrence)).collect()
    })
}

pub fn prepare_rename(workspace: &Workspace, params: &DocumentParams) -> Option<Result<Json>> {
    at_cursor(workspace, params, |index, name| {
        index.renamable(name).map(|_| json!(range_between(&index.files[name.file].text, &name.range)))
    })
}

pub fn rename(workspace: &Workspace, params: &DocumentParams) -> Option<Result<Json>> {
    at_cursor(workspace, params, |index, name| {
        let mut changes = serde_json::Map::new();
        for Location { uri, range } in
            index.rename(name, &params.new_name)?.iter().filter_map(|occurrence| location(index, occurrence))
        {
            if let Json::Array(edits) = changes.entry(uri.as_str()).or_insert(json!([])) {
                edits.push(json!({ "range": range, "newText": params.new_name }));
            }
        }
        Ok(json!({ "changes": changes }))
    })
}
