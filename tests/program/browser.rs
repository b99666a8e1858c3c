//! Headless Chromium, driven by its DevTools protocol over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value as Json, json};

use crate::common::{Sandbox, has, skip, wait_until};

pub struct Browser {
    chromium: Child,
    replies: BufReader<ChildStdout>,
    session: Json,
    calls: u64,
}

impl Browser {
    /// Exports `game` and opens its page in a 960×720 view, with `preamble` run first. `None` if it cannot be here.
    pub fn open(sandbox: &Sandbox, game: &str, preamble: &str) -> Option<Self> {
        let mut browser = Self::start(sandbox, preamble)?;
        browser.play(sandbox, game);
        Some(browser)
    }

    /// With one empty tab.
    pub fn start(sandbox: &Sandbox, preamble: &str) -> Option<Self> {
        if std::env::var_os("RHASTER_WEB_RUNTIME").is_none() {
            skip("RHASTER_WEB_RUNTIME is not set");
            return None;
        }
        has(&["chromium"]).then_some(())?;
        // Chromium will not start as root with its own sandbox on.
        let line = r#"exec chromium --headless --disable-gpu --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --disable-quic --user-data-dir=profile \
            --autoplay-policy=document-user-activation-required $([ "$(id -u)" = 0 ] && echo --no-sandbox) \
            --remote-debugging-pipe 3<&0 4>&1 </dev/null >chromium.log 2>&1"#;
        let mut command = sandbox.command("sh");
        command.args(["-c", line]).env("HOME", sandbox.path("")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut chromium = command.spawn().unwrap();
        let replies = BufReader::new(chromium.stdout.take().unwrap());
        let mut browser = Self { chromium, replies, session: Json::Null, calls: 0 };
        browser.new_tab(preamble);
        Some(browser)
    }

    /// Calls go to it from here on. Returns what [`use_tab`](Self::use_tab) takes to go back.
    pub fn new_tab(&mut self, preamble: &str) -> Json {
        let before = std::mem::take(&mut self.session);
        let target = self.call("Target.createTarget", json!({ "url": "about:blank", "newWindow": true }));
        let attached =
            self.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        self.session = attached["sessionId"].clone();
        self.call("Page.enable", json!({}));
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": preamble }));
        self.call(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": 960, "height": 720, "deviceScaleFactor": 1, "mobile": false }),
        );
        self.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        before
    }

    pub fn use_tab(&mut self, tab: Json) -> Json {
        std::mem::replace(&mut self.session, tab)
    }

    pub fn play(&mut self, sandbox: &Sandbox, game: &str) {
        sandbox.rhaster(&format!("export {game} --web -o page.html")).succeeds();
        self.go_to(sandbox, "page.html");
        self.awaits("window.rhaster?.dump().step > 0");
    }

    pub fn go_to(&mut self, sandbox: &Sandbox, file: &str) {
        self.evaluate("delete window.rhaster");
        self.call("Page.navigate", json!({ "url": format!("file://{}", sandbox.path(file).display()) }));
    }

    /// `key` is what it types, or else its name.
    pub fn press(&mut self, code: &str, key: &str) {
        self.press_with(code, key, 0);
    }

    /// `modifiers` has 2 for Ctrl and 8 for Shift.
    pub fn press_with(&mut self, code: &str, key: &str, modifiers: u8) {
        // The browser does its own work for a key only if it has these.
        let numbers =
            [("Tab", 9), ("Enter", 13), ("Escape", 27), ("Space", 32), ("End", 35), ("ArrowDown", 40)];
        let number = numbers.iter().find(|(known, _)| *known == code).map_or(0, |known| known.1);
        let text = if code == "Enter" {
            "\r"
        } else if code == "Space" {
            " "
        } else {
            ""
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({
                "type": kind, "code": code, "key": key, "text": text, "windowsVirtualKeyCode": number, "modifiers": modifiers,
            });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn click(&mut self, [x, y]: [f64; 2]) {
        for (kind, buttons) in [("mousePressed", 1), ("mouseReleased", 0)] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1 }),
            );
        }
    }

    /// Left, top, right and bottom.
    pub fn edges_of(&mut self, selector: &str) -> [f64; 4] {
        let code = format!(
            "(({{ left, top, right, bottom }}) => [left, top, right, bottom])(document.querySelector({}).getBoundingClientRect())",
            Json::from(selector)
        );
        serde_json::from_value(self.evaluate(&code)).unwrap_or_else(|_| panic!("there is no {selector}"))
    }

    pub fn middle_of(&mut self, selector: &str) -> [f64; 2] {
        let [left, top, right, bottom] = self.edges_of(selector);
        assert!(right > left, "{selector} does not show");
        [(left + right) / 2.0, (top + bottom) / 2.0]
    }

    pub fn click_on(&mut self, selector: &str) {
        let middle = self.middle_of(selector);
        self.click(middle);
    }

    pub fn pass_frames(&mut self, count: u32) {
        self.evaluate(&format!(
            "(async () => {{ for (let frame = 0; frame < {count}; frame++) await new Promise(requestAnimationFrame); }})()"
        ));
    }

    /// Whether the game takes no step in a dozen frames.
    pub fn stands_still(&mut self) -> bool {
        self.pass_frames(2);
        let before = self.evaluate("rhaster.dump().step");
        self.pass_frames(12);
        self.evaluate("rhaster.dump().step") == before
    }

    fn send(&mut self, method: &str, params: Json) -> std::io::Result<()> {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.chromium.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes())
    }

    pub fn call(&mut self, method: &str, params: Json) -> Json {
        self.send(method, params).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            let reply: Json =
                serde_json::from_slice(bytes.strip_suffix(b"\0").expect("Chromium has ended")).unwrap();
            assert!(reply["method"] != "Runtime.exceptionThrown", "{reply}");
            if reply["id"] == self.calls {
                return reply["result"].clone();
            }
        }
    }

    pub fn evaluate(&mut self, code: &str) -> Json {
        self.call(
            "Runtime.evaluate",
            json!({ "expression": code, "returnByValue": true, "awaitPromise": true }),
        )["result"]["value"]
            .clone()
    }

    #[track_caller]
    pub fn awaits(&mut self, condition: &str) {
        wait_until(condition, || {
            let notice =
                self.evaluate("document.querySelector('#error:not([hidden]) #notice')?.textContent ?? ''");
            assert!(notice.as_str().is_none_or(str::is_empty), "{notice}");
            self.evaluate(condition) == true
        });
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session = Json::Null;
        let _ = self.send("Browser.close", json!({})).and_then(|()| self.chromium.wait());
    }
}
