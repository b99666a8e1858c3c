//! `rhaster lsp`: the Language Server Protocol over `check`.

mod locations;
mod workspace;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use self::locations::{offset_of, path_of, position_of, range_of, uri_of};
use self::workspace::Workspace;
use crate::check::{Candidate, Cursor, Role};
use crate::fault::{Fault, Result};

pub fn serve() -> Result<()> {
    let broken =
        |error: &dyn std::fmt::Display| Fault::new(format!("the editor's connection failed: {error}"));
    let (connection, threads) = Connection::stdio();
    let capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": [".", "\"", ":"] },
        "hoverProvider": true,
        "definitionProvider": true,
    });
    connection.initialize(capabilities).map_err(|error| broken(&error))?;
    let mut server = Server {
        workspace: Workspace::new(super::guarded_settings()),
        stale: BTreeSet::new(),
        marked: BTreeMap::new(),
    };
    for message in &connection.receiver {
        let mut replies: Vec<Message> = Vec::new();
        match message {
            Message::Request(request) if connection.handle_shutdown(&request).unwrap_or(true) => break,
            Message::Request(request) => {
                replies.extend(server.diagnose());
                replies.push(server.answer(request).into());
            }
            Message::Notification(notification) => server.note(&notification),
            Message::Response(_) => {}
        }
        // Of a burst of key presses, only the last is worth checking.
        if connection.receiver.is_empty() {
            replies.extend(server.diagnose());
        }
        replies
            .into_iter()
            .try_for_each(|reply| connection.sender.send(reply).map_err(|error| broken(&error)))?;
    }
    drop(connection);
    threads.join().map_err(|error| broken(&error))
}

struct Server {
    workspace: Workspace,
    /// The games that have changed since they were checked.
    stale: BTreeSet<PathBuf>,
    /// For each game, the files that have been sent diagnostics.
    marked: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
}

impl Server {
    fn note(&mut self, Notification { method, params }: &Notification) {
        let Some(path) = path_of(&params["textDocument"]["uri"]) else { return };
        let changed = params["contentChanges"].as_array().and_then(|changes| changes.last());
        match changed.unwrap_or(&params["textDocument"])["text"].as_str() {
            Some(text) => drop(self.workspace.open.insert(path.clone(), text.into())),
            None if method == "textDocument/didClose" => drop(self.workspace.open.remove(&path)),
            None => {}
        }
        self.stale.extend(workspace::game_of(&path));
    }

    fn diagnose(&mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        for game in std::mem::take(&mut self.stale) {
            let marked = self.marked.entry(game.clone()).or_default();
            let open =
                self.workspace.open.keys().filter(|path| workspace::game_of(path).as_ref() == Some(&game));
            let mut by_file =
                BTreeMap::from_iter(marked.iter().chain(open).map(|path| (path.clone(), Vec::new())));
            for fault in self.workspace.check(&game) {
                // A fault inside the built-in library has no file of its own to stand in.
                let location = fault
                    .location
                    .clone()
                    .filter(|location| PathBuf::from(&location.file).is_absolute())
                    .unwrap_or_default();
                let message = fault
                    .help
                    .iter()
                    .fold(fault.message.clone(), |message, help| format!("{message}\n{help}"));
                let severity = if fault.is_warning { 2 } else { 1 };
                let diagnostic = json!({ "range": range_of(&location), "severity": severity, "source": "rhaster", "message": message });
                by_file
                    .entry(if location.file.is_empty() { game.clone() } else { location.file.into() })
                    .or_default()
                    .push(diagnostic);
            }
            *marked = by_file.keys().cloned().collect();
            messages.extend(by_file.into_iter().map(|(path, diagnostics)| {
                let params = json!({ "uri": uri_of(&path), "diagnostics": diagnostics });
                Notification::new("textDocument/publishDiagnostics".into(), params).into()
            }));
        }
        messages
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let respond: fn(&str, &Cursor, Vec<Candidate>) -> Option<Json> = match method.as_str() {
            "textDocument/completion" => completion,
            "textDocument/hover" => hover,
            "textDocument/definition" => definition,
            _ => {
                return Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("{method} is not offered"),
                );
            }
        };
        let result = path_of(&params["textDocument"]["uri"]).and_then(|path| {
            let text = self.workspace.open.get(&path)?;
            let is_toml = path.extension().is_some_and(|ending| ending == "toml");
            let cursor = Cursor::find(text, offset_of(text, &params["position"]), is_toml);
            respond(text, &cursor, self.workspace.candidates(&path, text, &cursor))
        });
        Response::new_ok(id, result)
    }
}

fn completion(text: &str, cursor: &Cursor, mut candidates: Vec<Candidate>) -> Option<Json> {
    let mut seen = BTreeSet::new();
    candidates.retain(|candidate| seen.insert(candidate.name.clone()));
    let range =
        json!({ "start": position_of(text, cursor.word.start), "end": position_of(text, cursor.word.end) });
    let item = |Candidate { name, role, doc, .. }| {
        let kind = match role {
            Role::Function => 3,
            Role::Field => 5,
            Role::Name => 12,
            Role::Constant => 21,
        };
        let documentation = json!({ "kind": "markdown", "value": doc });
        let edit = json!({ "range": range, "newText": name });
        json!({ "label": name, "kind": kind, "documentation": documentation, "textEdit": edit })
    };
    Some(candidates.into_iter().map(item).collect())
}

fn hover(text: &str, cursor: &Cursor, candidates: Vec<Candidate>) -> Option<Json> {
    let found = candidates
        .into_iter()
        .find(|candidate| candidate.name == text[cursor.word.clone()] && !candidate.doc.is_empty())?;
    Some(json!({ "contents": { "kind": "markdown", "value": found.doc } }))
}

fn definition(text: &str, cursor: &Cursor, candidates: Vec<Candidate>) -> Option<Json> {
    let named = candidates.into_iter().filter(|candidate| candidate.name == text[cursor.word.clone()]);
    let location = named
        .filter_map(|candidate| candidate.definition)
        .find(|location| PathBuf::from(&location.file).is_absolute())?;
    Some(json!({ "uri": uri_of(location.file.as_ref()), "range": range_of(&location) }))
}
