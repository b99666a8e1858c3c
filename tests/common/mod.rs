//! Runs the built program on games that a test writes.

#![allow(dead_code, reason = "each test program uses its own share of these")]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rhaster");

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file under `folder`, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() { files.extend(files_under(&path)) } else { files.push(path) }
    }
    files.sort();
    files
}

/// A temporary folder outside the checkout, which also stands in for the user's home.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn copy_in(&self, folder: &Path, name: &str) {
        for file in files_under(folder) {
            let inner = file.strip_prefix(folder).unwrap().display();
            self.write(&format!("{name}/{inner}"), std::fs::read(&file).unwrap());
        }
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> image::RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// Any program, started in this folder with no display.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", self.path(".data")).env("TMPDIR", self.0.path());
        command
    }

    /// Runs a line of shell, in which `rhaster` is the built program.
    pub fn shell(&self, line: &str) -> Run {
        let programs = Path::new(PROGRAM).parent().unwrap().display();
        let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
        self.command("bash").args(["-c", line]).env("PATH", path).output().unwrap().into()
    }

    /// `arguments` are parted by spaces. `RHASTER_PROGRAM` names another build to run.
    pub fn rhaster(&self, arguments: &str) -> Run {
        let program = std::env::var_os("RHASTER_PROGRAM").unwrap_or(PROGRAM.into());
        let program = std::path::absolute(program).unwrap();
        self.command(program).args(arguments.split_whitespace()).output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self
    }

    /// Status 1, with all of `parts` on standard error.
    #[track_caller]
    pub fn fails_with(self, parts: &[&str]) -> Self {
        assert!(
            self.status == Some(1) && parts.iter().all(|part| self.err.contains(part)),
            "expected {parts:?} in {self:#?}"
        );
        self
    }
}

/// Whether `programs` are all installed. Plain `cargo test` skips what needs a missing one, and says so;
/// under `tests/run`, which installs them, a missing one is a failure.
pub fn has(programs: &[&str]) -> bool {
    let is_installed = |program: &&str| {
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .any(|folder| folder.join(program).is_file())
    };
    let Some(missing) = programs.iter().find(|program| !is_installed(program)) else { return true };
    skip_or_fail(&format!("{missing} is not installed"));
    false
}

/// Fails under `tests/run`, and is otherwise a skip.
pub fn skip_or_fail(reason: &str) {
    assert!(std::env::var_os("RHASTER_FULL_TESTS").is_none(), "{reason}");
    skip(reason);
}

/// Goes round the test runner's capture, so that a skip is always seen.
pub fn skip(reason: &str) {
    let line = format!("skipped {}: {reason}\n", std::thread::current().name().unwrap_or("a test"));
    std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
}

#[track_caller]
pub fn wait_for<T>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    let Some(found) = poll(Duration::from_secs(60), look) else { panic!("gave up waiting for {what}") };
    found
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    wait_for(what, || is_so().then_some(()));
}

pub fn poll<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        let found = look();
        if found.is_some() || started.elapsed() > patience {
            return found;
        }
        std::thread::sleep(Duration::from_millis(15));
    }
}
