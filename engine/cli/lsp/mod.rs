//! `rhaster lsp`: the Language Server Protocol over `check`.

mod answers;
mod diagnostics;
mod locations;
mod names;
mod workspace;

use std::time::Duration;

use lsp_server::{Connection, Message, Notification};
use lsp_types::notification::{DidCloseTextDocument, Exit, Notification as _};
use lsp_types::{
    CompletionOptions, OneOf, Position, RenameOptions, ServerCapabilities, SignatureHelpOptions,
    TextDocumentContentChangeEvent, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde::Deserialize;

use self::diagnostics::Diagnostics;
use self::locations::path_of;
use self::workspace::Workspace;
use crate::fault::{Fault, Result, fail};
use crate::script::Settings;

/// Edits that come closer together than this are one burst, and only the last is worth checking.
const BURST_GAP: Duration = Duration::from_millis(40);

/// What we read of any message about a document. The protocol's own types would refuse a client that
/// leaves out a version, or does not escape a space.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentParams {
    text_document: Document,
    #[serde(default)]
    content_changes: Vec<TextDocumentContentChangeEvent>,
    #[serde(default)]
    position: Position,
    #[serde(default)]
    context: serde_json::Value,
    #[serde(default)]
    new_name: String,
}

#[derive(Deserialize)]
struct Document {
    uri: String,
    text: Option<String>,
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    let trigger_characters = Some([".", "\"", ":"].map(String::from).into());
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions { trigger_characters, ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: Some(["(", ","].map(String::from).into()),
            ..Default::default()
        }),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

fn broken(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the editor's connection failed: {error}"))
}

pub fn serve(settings: Settings) -> Result<()> {
    let (connection, threads) = Connection::stdio();
    connection.initialize(serde_json::to_value(capabilities()).map_err(broken)?).map_err(broken)?;
    let served = answer_messages(&connection, Workspace::new(settings));
    drop(connection);
    served.and_then(|()| threads.join().map_err(broken))
}

fn answer_messages(connection: &Connection, mut workspace: Workspace) -> Result<()> {
    let mut diagnostics = Diagnostics::default();
    let send = |messages: Vec<Message>| {
        messages.into_iter().try_for_each(|message| connection.sender.send(message).map_err(broken))
    };
    loop {
        let message = match connection.receiver.recv_timeout(BURST_GAP) {
            Ok(message) => message,
            Err(_) => {
                send(diagnostics.refresh(&mut workspace))?;
                let Ok(message) = connection.receiver.recv() else { return Ok(()) };
                message
            }
        };
        match message {
            Message::Request(request) if connection.handle_shutdown(&request).unwrap_or(true) => {
                return Ok(());
            }
            Message::Request(request) => {
                send(diagnostics.refresh(&mut workspace))?;
                send(vec![answers::answer(&workspace, request).into()])?;
            }
            Message::Notification(notification) if notification.method == Exit::METHOD => {
                fail!("the editor sent `exit` without `shutdown`")
            }
            Message::Notification(notification) => note_edit(notification, &mut workspace, &mut diagnostics),
            Message::Response(_) => {}
        }
    }
}

fn note_edit(notification: Notification, workspace: &mut Workspace, diagnostics: &mut Diagnostics) {
    let Ok(mut params) = serde_json::from_value::<DocumentParams>(notification.params) else { return };
    let Some(path) = path_of(&params.text_document.uri) else { return };
    diagnostics.invalidate(&path);
    if let Some(text) = params.content_changes.pop().map(|change| change.text).or(params.text_document.text) {
        workspace.open.insert(path, text);
    } else if notification.method == DidCloseTextDocument::METHOD {
        workspace.open.remove(&path);
    }
}
