//! A game that an editor is debugging, in its window.

use std::io::Write;
use std::process::{Child, Stdio};

use serde_json::{Value as Json, json};

use crate::common::{PROGRAM, wait_for, wait_until};
use crate::desktop::{BLUE, Desktop, RED};

/// A red bar that grows by a pixel a step.
const BAR: &str = r##"let length = 0;
fn update(dt) {
    this.length += 1;
    print(`length ${this.length}`);
}
fn draw() { fill_rect(0, 0, this.length, 20, "#ff0000"); }"##;

struct Editor<'d> {
    desktop: &'d Desktop,
    adapter: Child,
    /// How much of the adapter's output has been read.
    read: usize,
}

impl<'d> Editor<'d> {
    fn launch(desktop: &'d Desktop, condition: &str) -> Self {
        let output = std::fs::File::create(desktop.path("replies")).unwrap();
        let adapter =
            desktop.on_display(PROGRAM, "dap").stdin(Stdio::piped()).stdout(output).spawn().unwrap();
        let mut editor = Self { desktop, adapter, read: 0 };
        editor.send("initialize", json!({}));
        editor.send("launch", json!({ "game": "game", "mute": true }));
        let source = json!({ "path": desktop.path("game/scripts/main.rhai") });
        editor.send(
            "setBreakpoints",
            json!({ "source": source, "breakpoints": [{ "line": 4, "condition": condition }] }),
        );
        editor.send("configurationDone", json!({}));
        editor
    }

    fn send(&mut self, command: &str, arguments: Json) {
        let text =
            json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments }).to_string();
        write!(self.adapter.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    #[track_caller]
    fn hears(&mut self, part: &str) {
        self.read += wait_for(part, || self.desktop.text("replies")[self.read..].find(part)) + part.len();
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        let _ = self.adapter.kill();
        let _ = self.adapter.wait();
    }
}

fn bar_length(desktop: &Desktop, pixels: u32) {
    let scale = wait_for("the bar", || {
        (1..=4).find(|scale| desktop.pixel(0, 20 * scale - 1) == RED && desktop.pixel(0, 20 * scale) == BLUE)
    });
    desktop.shows(pixels * scale - 1, 2, RED);
    desktop.shows(pixels * scale, 2, BLUE);
}

#[test]
fn a_stopped_window_shows_the_frame_answers_its_keys_and_takes_a_save() {
    let Some(desktop) = Desktop::with_game(BAR) else { return };
    let mut editor = Editor::launch(&desktop, "step_number() == 30");
    editor.hears("Paused on breakpoint, in step 30");
    bar_length(&desktop, 30);

    // From line 4 to line 3, and from there into the step before.
    for step in [30, 29] {
        editor.send("stepBack", json!({}));
        editor.hears(&format!("Paused on step, in step {step}"));
    }
    bar_length(&desktop, 29);
    desktop.tap("F7");
    editor.hears("Paused on pause, in step 28");
    bar_length(&desktop, 28);

    desktop.save_script(&BAR.replace("+= 1", "+= 10"));
    editor.hears("Paused on pause, in step 28");
    desktop.tap("F6");
    editor.hears("Paused on breakpoint, in step 30");
    bar_length(&desktop, 48);

    editor.send("disconnect", json!({}));
    editor.hears(r#""command":"disconnect","success":true"#);
    wait_until("the end", || editor.adapter.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[test]
fn closing_the_window_tells_the_editor() {
    let Some(desktop) = Desktop::with_game(BAR) else { return };
    let mut editor = Editor::launch(&desktop, "step_number() == 5");
    editor.hears(r#""output":"length 5\n""#);
    editor.hears("Paused on breakpoint");
    bar_length(&desktop, 5);
    desktop.tap("Escape");
    editor.hears(r#""exitCode":0"#);
    editor.hears("terminated");
}
