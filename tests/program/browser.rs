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
        if std::env::var_os("RHASTER_WEB_RUNTIME").is_none() {
            skip("RHASTER_WEB_RUNTIME is not set");
            return None;
        }
        has(&["chromium"]).then_some(())?;
        sandbox.rhaster(&format!("export {game} --web -o page.html")).succeeds();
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

        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        browser.session = attached["sessionId"].clone();
        browser.call("Page.enable", json!({}));
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": preamble }));
        browser.call(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": 960, "height": 720, "deviceScaleFactor": 1, "mobile": false }),
        );
        browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser.call(
            "Page.navigate",
            json!({ "url": format!("file://{}", sandbox.path("page.html").display()) }),
        );
        browser.awaits("window.rhaster?.dump().step > 0");
        Some(browser)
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
            let notice = self.evaluate("document.querySelector('#notice')?.textContent ?? ''");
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
