//! The Debug Adapter Protocol, between an editor and a session's debugger.
//!
//! Requests are read on a thread of their own. Until the game is launched and configured they are answered with no
//! session, and after that on the game's thread, between steps.

mod breakpoints;
mod connection;
mod headless;
mod sources;
mod variables;

use std::path::PathBuf;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use self::breakpoints::Breakpoints;
pub use self::connection::Connection;
use self::connection::Request;
pub use self::headless::debug_headless;
use self::sources::Sources;
use self::variables::Variables;
use super::GameSource;
use crate::debug::{Reason, Stop, Stride};
use crate::fault::{Fault, Result, fail};
use crate::script::Game;
use crate::session::{Command, DebugCommand, Effect, Session};

/// A game has one.
const THREAD: u64 = 1;

/// The arguments of `launch`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    pub game: Option<PathBuf>,
    pub headless: bool,
    pub steps: Option<u64>,
    pub scene: Option<String>,
    pub seed: Option<u64>,
    pub input: Option<PathBuf>,
    pub mute: bool,
    stop_on_entry: bool,
    no_debug: bool,
}

/// What is known of the editor. It can go from thread to thread.
pub struct Client {
    connection: Connection,
    sources: Sources,
    breakpoints: Breakpoints,
    stops_on_entry: bool,
    only_runs: bool,
    /// It has asked for the end, and is to be answered after that.
    disconnect: Option<Request>,
}

fn capabilities() -> Json {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsDataBreakpoints": true,
        "supportsBreakpointLocationsRequest": true,
        "supportsEvaluateForHovers": true,
        "supportsClipboardContext": true,
        "supportsStepBack": true,
        "supportsExceptionInfoRequest": true,
        "supportsDelayedStackTraceLoading": true,
        "supportsTerminateRequest": true,
        "exceptionBreakpointFilters": [{ "filter": "errors", "label": "Errors", "default": true }],
    })
}

impl Client {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            sources: Sources::default(),
            breakpoints: Breakpoints::default(),
            stops_on_entry: false,
            only_runs: false,
            disconnect: None,
        }
    }

    /// Answers requests until there is a game to run. There is none if the editor leaves first.
    pub fn await_launch(&mut self) -> Result<Option<(Launch, GameSource)>> {
        let mut launched = None;
        let mut is_configured = false;
        while launched.is_none() || !is_configured {
            let Some(request) = self.connection.wait()? else { return Ok(None) };
            let answer = match request.command.as_str() {
                "initialize" => {
                    self.sources.note_client(&request.arguments);
                    self.connection.respond(&request, Ok(capabilities()));
                    self.connection.event("initialized", json!({}));
                    continue;
                }
                "launch" => self.launch(&request).map(|game| launched = Some(game)).map(|()| json!({})),
                "attach" => Err(Fault::new("a game that is running cannot be attached to")
                    .help("use \"request\": \"launch\"")),
                "configurationDone" => {
                    is_configured = true;
                    Ok(json!({}))
                }
                "disconnect" | "terminate" => {
                    self.connection.respond(&request, Ok(json!({})));
                    return Ok(None);
                }
                _ => self.configure(&request),
            };
            self.connection.respond(&request, answer);
        }
        Ok(launched)
    }

    /// `wake` is called from another thread, whenever it has sent something.
    pub(super) fn notify(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.connection.notify(wake);
    }

    fn launch(&mut self, request: &Request) -> Result<(Launch, GameSource)> {
        let launch: Launch = request.read()?;
        let Some(game) = &launch.game else {
            return Err(Fault::new("the launch names no game")
                .help("add \"game\": a folder, a game.toml or a .rhai file"));
        };
        // Editors want whole paths, and the game's files are named after the path that it was found by.
        let whole = std::path::absolute(game).ok().filter(|path| path.exists());
        let source = GameSource::find(whole.as_ref().unwrap_or(game))?;
        self.stops_on_entry = launch.stop_on_entry;
        self.only_runs = launch.no_debug;
        Ok((launch, source))
    }

    /// For the requests that need no game.
    fn configure(&mut self, request: &Request) -> Result<Json> {
        match request.command.as_str() {
            "threads" => Ok(json!({ "threads": [{ "id": THREAD, "name": "game" }] })),
            "setBreakpoints" => self.breakpoints.set(&self.sources, request.read()?),
            "setDataBreakpoints" => self.breakpoints.set_watches(request.read()?),
            "setExceptionBreakpoints" => self.breakpoints.set_filters(request.read()?),
            "setFunctionBreakpoints" => Ok(json!({ "breakpoints": [] })),
            "breakpointLocations" => breakpoints::locations(&self.sources, request.read()?),
            "source" => self.sources.content(request.read()?),
            "stackTrace" | "scopes" | "variables" | "evaluate" | "exceptionInfo" | "dataBreakpointInfo"
            | "next" | "stepIn" | "stepOut" | "stepBack" | "reverseContinue" | "continue" | "pause" => {
                Err(Fault::new("the game is not stopped").help("pause it, or set a breakpoint"))
            }
            other => fail!("`{other}` is not offered"),
        }
    }

    fn output(&self, category: &str, line: &str) {
        self.connection.event("output", json!({ "category": category, "output": format!("{line}\n") }));
    }

    pub fn report(&self, fault: &Fault) {
        fault.printed.iter().for_each(|line| self.output("stdout", line));
        self.output("stderr", &fault.to_string());
    }

    /// Tells the editor how the game ended, and answers it until it leaves.
    pub fn finish(mut self, outcome: Result<()>) -> Result<()> {
        if let Err(fault) = &outcome {
            self.report(fault);
        }
        self.connection.event("exited", json!({ "exitCode": u8::from(outcome.is_err()) }));
        self.connection.event("terminated", json!({}));
        while self.disconnect.is_none()
            && let Some(request) = self.connection.wait()?
        {
            match request.command.as_str() {
                "disconnect" => self.disconnect = Some(request),
                "terminate" => self.connection.respond(&request, Ok(json!({}))),
                _ => {
                    let answer = self.configure(&request);
                    self.connection.respond(&request, answer);
                }
            }
        }
        self.disconnect.iter().for_each(|request| self.connection.respond(request, Ok(json!({}))));
        Ok(())
    }
}

/// A client, on the game's thread.
pub struct Adapter<'c> {
    pub client: &'c mut Client,
    variables: Variables,
    /// The version that the breakpoints were last placed in.
    game: Option<Rc<Game>>,
    /// With no window, there is nowhere for a failed game to wait.
    is_headless: bool,
}

impl<'c> Adapter<'c> {
    pub fn new(client: &'c mut Client, is_headless: bool) -> Self {
        Self { client, variables: Variables::default(), game: None, is_headless }
    }

    /// Goes before a version of the game is started or reloaded.
    pub fn prepare(&mut self, game: &Rc<Game>, session: &mut Session) {
        if self.client.only_runs {
            return;
        }
        if std::mem::take(&mut self.client.stops_on_entry) {
            session.debugger().stop_at_entry();
        }
        self.client.sources.note_game(game);
        self.game = Some(game.clone());
        self.place_breakpoints(session);
    }

    fn place_breakpoints(&mut self, session: &mut Session) {
        let Some(game) = &self.game else { return };
        let Client { breakpoints, sources, connection, .. } = &mut *self.client;
        for breakpoint in breakpoints.place(game, sources, session.debugger()) {
            connection.event("breakpoint", json!({ "reason": "changed", "breakpoint": breakpoint }));
        }
    }

    /// Answers one request, if one has come. The effects must be carried out before the next.
    pub fn answer_next(&mut self, session: &mut Session) -> bool {
        let request = match self.client.connection.poll() {
            Ok(None) => return false,
            Ok(Some(request)) => request,
            Err(()) => {
                session.run_command(Command::Quit);
                return false;
            }
        };
        let is_stopped = session.stop().is_some();
        let is_at_error = session.stop().is_some_and(|stop| matches!(stop.reason, Reason::Error(_)));
        let debug = Command::Debug;
        let command = match request.command.as_str() {
            "disconnect" => {
                self.client.disconnect = Some(request);
                session.run_command(Command::Quit);
                return false;
            }
            "terminate" => Command::Quit,
            "continue" | "next" | "stepIn" | "stepOut" if is_at_error && self.is_headless => Command::Quit,
            "pause" if !self.client.only_runs => debug(DebugCommand::Pause),
            "continue" => debug(DebugCommand::GoOn(Stride::Continue)),
            "next" if is_stopped => debug(DebugCommand::GoOn(Stride::Over)),
            "stepIn" if is_stopped => debug(DebugCommand::GoOn(Stride::Into)),
            "stepOut" if is_stopped => debug(DebugCommand::GoOn(Stride::Out)),
            "stepBack" if is_stopped => debug(DebugCommand::StepBack),
            "reverseContinue" if is_stopped => debug(DebugCommand::RunBack),
            _ => {
                let answer = self.look(&request, session);
                self.client.connection.respond(&request, answer);
                if request.command.starts_with("set") {
                    self.place_breakpoints(session);
                }
                return true;
            }
        };
        self.client.connection.respond(&request, Ok(json!({ "allThreadsContinued": true })));
        session.run_command(command);
        true
    }

    fn look(&mut self, request: &Request, session: &mut Session) -> Result<Json> {
        let stop = session.stop_mut();
        match (request.command.as_str(), stop) {
            ("stackTrace", Some(stop)) => {
                Ok(variables::stack_trace(stop, &mut self.client.sources, request.read()?))
            }
            ("scopes", Some(stop)) => self.variables.scopes(stop, request.read()?),
            ("variables", Some(stop)) => self.variables.list(stop, request.read()?),
            ("evaluate", Some(stop)) => self.variables.evaluate(stop, request.read()?),
            ("dataBreakpointInfo", Some(stop)) => self.variables.watch_info(stop, request.read()?),
            ("exceptionInfo", Some(Stop { reason: Reason::Error(fault), .. })) => {
                let help = fault.help.iter().map(|help| format!("\nhelp: {help}"));
                let description = String::from_iter([fault.message.clone()].into_iter().chain(help));
                Ok(json!({ "exceptionId": "error", "breakMode": "unhandled", "description": description }))
            }
            ("exceptionInfo", Some(_)) => fail!("the game has not stopped on an error"),
            _ => self.client.configure(request),
        }
    }

    /// Sends the editor those effects that would go to a terminal, and gives back any other.
    pub fn carry_out(&mut self, effect: Effect, session: &Session) -> Option<Effect> {
        let client = &self.client;
        match effect {
            Effect::Print(line) => client.output("stdout", &line),
            Effect::Notice(line) => client.output("console", &line),
            Effect::Report(fault) => client.report(&fault),
            Effect::Continued => client
                .connection
                .event("continued", json!({ "threadId": THREAD, "allThreadsContinued": true })),
            Effect::Stopped => {
                let stop = session.stop()?;
                self.variables.forget_handles();
                let (reason, id) = match &stop.reason {
                    Reason::Entry | Reason::StartOfHistory => ("entry", None),
                    Reason::Pause => ("pause", None),
                    Reason::Step | Reason::WaitEnded => ("step", None),
                    Reason::Breakpoint(id, _) => ("breakpoint", Some(*id)),
                    Reason::Change(change) => ("data breakpoint", Some(change.watch)),
                    Reason::Error(_) => ("exception", None),
                };
                let mut body = json!({
                    "reason": reason,
                    "description": format!("Paused on {reason}, in {}", stop.when()),
                    "threadId": THREAD,
                    "allThreadsStopped": true,
                    "hitBreakpointIds": Vec::from_iter(id),
                });
                if let Some(text) = stop.explanation() {
                    if reason != "exception" {
                        client.output("console", &text);
                    }
                    body["text"] = text.into();
                }
                client.connection.event("stopped", body);
            }
            other => return Some(other),
        }
        None
    }
}
