//! Programs that run beside a test.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::common::{Run, Sandbox, poll, wait_for, wait_until};

/// Ended when it is dropped. If the test has failed, its last words are shown.
pub struct Process {
    child: Child,
    out: PathBuf,
    err: PathBuf,
}

impl Process {
    pub fn start(sandbox: &Sandbox, command: &mut Command) -> Self {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        let number = STARTED.fetch_add(1, Relaxed);
        let [out, err] = ["out", "err"].map(|stream| sandbox.path(&format!(".{number}.{stream}")));
        command.stdin(Stdio::null()).stdout(File::create(&out).unwrap()).stderr(File::create(&err).unwrap());
        Self { child: command.spawn().unwrap(), out, err }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn bytes(&self) -> Vec<u8> {
        std::fs::read(&self.out).unwrap()
    }

    pub fn err(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.err).unwrap()).into()
    }

    /// The whole lines on standard output so far.
    pub fn lines(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.bytes()).into_owned();
        text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')).map(String::from).collect()
    }

    /// The rest of each line that starts with `start`.
    pub fn printed(&self, start: &str) -> Vec<String> {
        self.lines().iter().filter_map(|line| Some(line.strip_prefix(start)?.trim().into())).collect()
    }

    /// Waits for a line that starts with `start`, and returns the rest of it.
    #[track_caller]
    pub fn prints(&self, start: &str) -> String {
        wait_for(&format!("the line {start:?}"), || self.printed(start).into_iter().next())
    }

    /// Waits for `count` lines that start with `start`, beyond those already there.
    #[track_caller]
    pub fn prints_more(&self, start: &str, count: usize) {
        let wanted = self.printed(start).len() + count;
        wait_until(&format!("{count} more of {start:?}"), || self.printed(start).len() >= wanted);
    }

    /// Waits for `part` on standard error, and returns the rest of its line.
    #[track_caller]
    pub fn says(&self, part: &str) -> String {
        let rest = || Some(self.err().split_once(part)?.1.split_once('\n')?.0.to_owned());
        wait_for(&format!("the message {part:?}"), rest)
    }

    pub fn signal(&self, name: &str) {
        Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.id())).status().unwrap();
    }

    #[track_caller]
    pub fn ends(mut self) -> Run {
        let status = wait_for("the program to end", || self.child.try_wait().unwrap()).code();
        Run { status, out: String::from_utf8_lossy(&self.bytes()).into(), err: self.err() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let lines = self.lines();
            let last = lines[lines.len().saturating_sub(8)..].iter().filter(|line| line.is_ascii());
            eprintln!("{:?}\n{}", Vec::from_iter(last), self.err());
        }
        // A server that is asked to end clears its socket away.
        if let Ok(None) = self.child.try_wait() {
            self.signal("TERM");
            poll(Duration::from_secs(3), || self.child.try_wait().ok()?);
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
