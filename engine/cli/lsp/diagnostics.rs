//! Publishes `check`'s findings for the games that have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_server::{Message, Notification};
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams};

use super::locations::{range_of, uri_of};
use super::workspace::{Workspace, game_of};
use crate::fault::{Fault, Location};

#[derive(Default)]
pub struct Diagnostics {
    /// The games that have changed since they were checked.
    stale: BTreeSet<PathBuf>,
    /// For each game, the files that have been sent diagnostics.
    published: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
}

impl Diagnostics {
    pub fn invalidate(&mut self, file: &Path) {
        if let Some(game) = game_of(file) {
            self.stale.insert(game);
        }
    }

    pub fn refresh(&mut self, workspace: &mut Workspace) -> Vec<Message> {
        let mut messages = Vec::new();
        for game in std::mem::take(&mut self.stale) {
            let published = self.published.entry(game.clone()).or_default();
            let open = workspace.open.keys().filter(|path| game_of(path).as_ref() == Some(&game));
            let mut by_file =
                BTreeMap::from_iter(published.iter().chain(open).map(|path| (path.clone(), Vec::new())));
            for fault in workspace.check(&game) {
                match fault.location.as_ref().filter(|location| Path::new(&*location.file).is_absolute()) {
                    Some(location) => by_file
                        .entry((&*location.file).into())
                        .or_default()
                        .push(diagnostic(&fault, location)),
                    // A fault inside the built-in library has no file of its own to stand in.
                    None => by_file
                        .entry(game.clone())
                        .or_default()
                        .push(diagnostic(&fault, &Location::default())),
                }
            }
            *published = by_file.keys().cloned().collect();
            for (path, diagnostics) in by_file {
                let Some(uri) = uri_of(&path) else { continue };
                let params = PublishDiagnosticsParams::new(uri, diagnostics, None);
                messages.push(Notification::new(PublishDiagnostics::METHOD.into(), params).into());
            }
        }
        messages
    }
}

fn diagnostic(fault: &Fault, location: &Location) -> Diagnostic {
    Diagnostic {
        range: range_of(location),
        severity: Some(if fault.is_warning {
            DiagnosticSeverity::WARNING
        } else {
            DiagnosticSeverity::ERROR
        }),
        source: Some("rhaster".into()),
        message: match &fault.help {
            Some(help) => format!("{}\n{help}", fault.message),
            None => fault.message.clone(),
        },
        ..Diagnostic::default()
    }
}
