//! The protocol's messages, on standard input and output.

use std::cell::Cell;
use std::io::{BufRead, Read, Write, stdin, stdout};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock, mpsc};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::fault::{Fault, Result, fail, shortened};
use crate::platform::Signals;

#[derive(Deserialize)]
pub struct Request {
    seq: u64,
    pub command: String,
    #[serde(default)]
    pub arguments: Json,
}

impl Request {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let arguments = if self.arguments.is_null() { &json!({}) } else { &self.arguments };
        T::deserialize(arguments)
            .map_err(|error| Fault::new(format!("the arguments of `{}` are wrong: {error}", self.command)))
    }
}

type Waker = Box<dyn Fn() + Send + Sync>;

pub struct Connection {
    requests: mpsc::Receiver<Result<Request>>,
    /// What [`poll`](Self::poll) has met, for [`wait`](Self::wait) to report.
    failure: Option<Fault>,
    waker: Arc<OnceLock<Waker>>,
    sent: Cell<u64>,
}

impl Connection {
    /// When the editor leaves, `signals` ends whatever a script is doing.
    pub fn open(signals: Arc<Signals>) -> Self {
        let (sender, requests) = mpsc::channel();
        let waker = Arc::<OnceLock<Waker>>::default();
        let same_waker = waker.clone();
        std::thread::spawn(move || {
            let wake = || same_waker.get().iter().for_each(|wake| wake());
            let mut input = stdin().lock();
            while let Some(request) = read_request(&mut input).transpose() {
                let is_broken = request.is_err();
                let asks_for_end = request
                    .as_ref()
                    .is_ok_and(|request| matches!(&*request.command, "disconnect" | "terminate"));
                if sender.send(request).is_err() || is_broken {
                    break;
                }
                signals.stop.fetch_or(asks_for_end, Relaxed);
                wake();
            }
            drop(sender);
            signals.stop.store(true, Relaxed);
            wake();
        });
        Self { requests, failure: None, waker, sent: Cell::new(0) }
    }

    /// `wake` is called from another thread, whenever there is something to poll.
    pub fn notify(&self, wake: impl Fn() + Send + Sync + 'static) {
        let _ = self.waker.set(Box::new(wake));
    }

    /// There is none once the editor has left.
    pub(super) fn wait(&mut self) -> Result<Option<Request>> {
        self.failure.take().map_or_else(|| self.requests.recv().ok().transpose(), Err)
    }

    /// It fails once there can be no more.
    pub(super) fn poll(&mut self) -> Result<Option<Request>, ()> {
        match self.requests.try_recv() {
            Ok(request) => request.map(Some).map_err(|fault| self.failure = Some(fault)),
            Err(mpsc::TryRecvError::Empty) => Ok(None),
            Err(mpsc::TryRecvError::Disconnected) => Err(()),
        }
    }

    pub(super) fn respond(&self, request: &Request, answer: Result<Json>) {
        let mut message = json!({ "type": "response", "request_seq": request.seq, "command": request.command, "success": answer.is_ok() });
        match answer {
            Ok(body) => message["body"] = body,
            Err(fault) => {
                let text = fault.one_line();
                // In a format, braces name variables.
                let error = json!({ "id": 1, "format": "{text}", "variables": { "text": text }, "showUser": request.command == "launch" });
                message["body"] = json!({ "error": error });
                message["message"] = text.into();
            }
        }
        self.send(message);
    }

    pub(super) fn event(&self, name: &str, body: Json) {
        self.send(json!({ "type": "event", "event": name, "body": body }));
    }

    /// If the editor has left, the reading thread finds that out.
    fn send(&self, mut message: Json) {
        self.sent.update(|count| count + 1);
        message["seq"] = self.sent.get().into();
        let text = message.to_string();
        let mut output = stdout().lock();
        let _ = output
            .write_all(format!("Content-Length: {}\r\n\r\n{text}", text.len()).as_bytes())
            .and_then(|()| output.flush());
    }
}

fn read_request(input: &mut impl BufRead) -> Result<Option<Request>> {
    let broken = |error: &dyn std::fmt::Display| {
        Fault::new(format!("the editor's connection failed: {error}"))
            .help("`rhaster dap` is for an editor to start: see `rhaster show debugging`")
    };
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.read_line(&mut line).map_err(|error| broken(&error))? == 0 {
            return Ok(None);
        }
        match line.trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok()
            }
            Some((name, _)) if name.chars().all(|c| c.is_ascii_alphabetic() || c == '-') => {}
            None if line.trim().is_empty() => break,
            _ => return Err(broken(&format!("`{}` is not a header", shortened(line.trim())))),
        }
    }
    let Some(length) = length else {
        fail!("the editor's connection failed: a message has no Content-Length")
    };
    serde_json::from_reader(input.take(length)).map(Some).map_err(|error| broken(&error))
}
