//! Sorts requests, and answers those about the word at the cursor: completion, hover, definition and signature help.

use std::collections::BTreeSet;
use std::path::Path;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{
    Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, PrepareRenameRequest, References,
    Rename, Request as _, SignatureHelpRequest,
};
use lsp_types::{
    CompletionItem, CompletionItemKind, Documentation, Hover, HoverContents, MarkupContent, MarkupKind,
    ParameterInformation, ParameterLabel, Range, SignatureHelp, SignatureInformation, TextEdit,
};

use super::locations::{offset_of, path_of, range_between, range_of, uri_of};
use super::workspace::{Workspace, is_toml};
use super::{DocumentParams, names};
use crate::check::{Candidate, Cursor, Role, call_at};
use crate::fault::Result;

/// The name or string at the cursor, and all that could stand there.
struct Word {
    text: String,
    range: Range,
    candidates: Vec<Candidate>,
}

pub fn answer(workspace: &Workspace, Request { id, method, params }: Request) -> Response {
    let params = serde_json::from_value::<DocumentParams>(params).ok();
    let params = params.as_ref();
    let word = || Word::find(workspace, params?, |_, offset| Some(offset));
    let refusable = |answer: Option<Result<serde_json::Value>>| match answer.transpose() {
        Ok(answer) => Response::new_ok(id.clone(), answer),
        Err(fault) => Response::new_err(id.clone(), ErrorCode::RequestFailed as i32, fault.one_line()),
    };
    match method.as_str() {
        SignatureHelpRequest::METHOD => {
            Response::new_ok(id, params.and_then(|params| signature_help(workspace, params)))
        }
        DocumentSymbolRequest::METHOD => {
            Response::new_ok(id, params.and_then(|params| names::symbols(workspace, params)))
        }
        References::METHOD => {
            Response::new_ok(id, params.and_then(|params| names::references(workspace, params)))
        }
        PrepareRenameRequest::METHOD => {
            refusable(params.and_then(|params| names::prepare_rename(workspace, params)))
        }
        Rename::METHOD => refusable(params.and_then(|params| names::rename(workspace, params))),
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
    /// `place` leads from the cursor's offset in the text to that of the word.
    fn find(
        workspace: &Workspace,
        params: &DocumentParams,
        place: impl FnOnce(&str, usize) -> Option<usize>,
    ) -> Option<Self> {
        let path = path_of(&params.text_document.uri)?;
        let text = workspace.open.get(&path)?;
        let cursor = Cursor::find(text, place(text, offset_of(text, params.position))?, is_toml(&path));
        Some(Self {
            text: text[cursor.word.clone()].into(),
            range: range_between(text, &cursor.word),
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
        let location = definitions.find(|location| Path::new(&*location.file).is_absolute())?;
        Some(lsp_types::Location::new(uri_of(Path::new(&*location.file))?, range_of(&location)))
    }
}

fn signature_help(workspace: &Workspace, params: &DocumentParams) -> Option<SignatureHelp> {
    let mut argument = 0;
    let word = Word::find(workspace, params, |text, offset| {
        call_at(text, offset).map(|(name, commas)| {
            argument = commas;
            name.end
        })
    })?;
    let signatures = Vec::from_iter(word.meanings().filter_map(signature));
    let has_room =
        |signature: &SignatureInformation| signature.parameters.iter().flatten().count() > argument;
    (!signatures.is_empty()).then(|| SignatureHelp {
        active_signature: Some(signatures.iter().position(has_room).unwrap_or(0) as u32),
        active_parameter: Some(argument as u32),
        signatures,
    })
}

fn signature(candidate: Candidate) -> Option<SignatureInformation> {
    let label = candidate.signature?;
    let (head, list) = label.trim_end_matches(')').split_once('(')?;
    let mut start = head.len() + 1;
    let parameters = list.split(", ").filter(|name| !name.is_empty()).map(|name| {
        let offsets = [start, start + name.len()].map(|offset| offset as u32);
        start += name.len() + ", ".len();
        ParameterInformation { label: ParameterLabel::LabelOffsets(offsets), documentation: None }
    });
    // The doc starts with the signature, as a block of code.
    let doc = candidate.doc.split("```").nth(2).unwrap_or("").trim();
    Some(SignatureInformation {
        parameters: Some(parameters.collect()),
        documentation: Some(Documentation::MarkupContent(markdown(doc.into()))),
        active_parameter: None,
        label,
    })
}
