//! Completion, hover and "go to definition".

use std::collections::BTreeSet;
use std::path::Path;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{Completion, GotoDefinition, HoverRequest, Request as _};
use lsp_types::{
    CompletionItem, CompletionItemKind, Documentation, Hover, HoverContents, MarkupContent, MarkupKind,
    Range, TextEdit,
};

use super::DocumentParams;
use super::locations::{offset_of, path_of, position_of, range_of, uri_of};
use super::workspace::Workspace;
use crate::check::{Candidate, Cursor, Role};

/// The name or string at the cursor, and all that could stand there.
struct Word {
    text: String,
    range: Range,
    candidates: Vec<Candidate>,
}

pub fn answer(workspace: &Workspace, Request { id, method, params }: Request) -> Response {
    let word = || Word::find(workspace, serde_json::from_value(params).ok()?);
    match method.as_str() {
        Completion::METHOD => Response::new_ok(id, word().map(Word::completion)),
        HoverRequest::METHOD => Response::new_ok(id, word().and_then(Word::hover)),
        GotoDefinition::METHOD => Response::new_ok(id, word().and_then(Word::definition)),
        _ => Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("{method} is not offered")),
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

impl Word {
    fn find(workspace: &Workspace, params: DocumentParams) -> Option<Self> {
        let path = path_of(&params.text_document.uri)?;
        let text = workspace.open.get(&path)?;
        let is_toml = path.extension().is_some_and(|ending| ending == "toml");
        let cursor = Cursor::find(text, offset_of(text, params.position), is_toml);
        Some(Self {
            text: text[cursor.word.clone()].into(),
            range: Range::new(position_of(text, cursor.word.start), position_of(text, cursor.word.end)),
            candidates: workspace.candidates(&path, text, &cursor),
        })
    }

    fn completion(mut self) -> Vec<CompletionItem> {
        let mut seen = BTreeSet::new();
        self.candidates.retain(|candidate| seen.insert(candidate.name.clone()));
        let item = |Candidate { name, role, doc, .. }| CompletionItem {
            label: name.clone(),
            kind: Some(match role {
                Role::Function => CompletionItemKind::FUNCTION,
                Role::Field => CompletionItemKind::FIELD,
                Role::Name => CompletionItemKind::VALUE,
                Role::Constant => CompletionItemKind::CONSTANT,
            }),
            documentation: Some(Documentation::MarkupContent(markdown(doc))),
            text_edit: Some(TextEdit::new(self.range, name).into()),
            ..CompletionItem::default()
        };
        self.candidates.into_iter().map(item).collect()
    }

    /// The candidates that do stand there.
    fn meanings(self) -> impl Iterator<Item = Candidate> {
        self.candidates.into_iter().filter(move |candidate| candidate.name == self.text)
    }

    fn hover(self) -> Option<Hover> {
        let found = self.meanings().find(|candidate| !candidate.doc.is_empty())?;
        Some(Hover { contents: HoverContents::Markup(markdown(found.doc)), range: None })
    }

    fn definition(self) -> Option<lsp_types::Location> {
        let mut definitions = self.meanings().filter_map(|candidate| candidate.definition);
        let location = definitions.find(|location| Path::new(&location.file).is_absolute())?;
        Some(lsp_types::Location::new(uri_of(location.file.as_ref())?, range_of(&location)))
    }
}
