#!/usr/bin/env python3
"""Plays an exported page in Firefox and WebKit, by WebDriver: `browsers.py RHASTER`, under an X server."""

import base64
import contextlib
import functools
import http.server
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
REPLAY = ROOT / "games/startrooper/tests/round.input"
# WebDriver's names for keys.
TAB, ENTER, ESCAPE = "\ue004", "\ue007", "\ue00c"
QUIET_FIREFOX = {
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,",
}
LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def expect(what: str, is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not is_so():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}")
        time.sleep(0.1)
    print(f"ok: {what}")


class Session:
    def __init__(self, port: int, capabilities: dict[str, Any]) -> None:
        self.address = f"http://127.0.0.1:{port}/session"
        self.address += "/" + self.call("", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]

    def call(self, path: str, body: object, method: str = "POST") -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, {"Content-Type": "application/json"}, method=method)
        try:
            with LOCAL.open(request, timeout=120) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as error:
            sys.exit(f"FAILED: {path}: {error.read().decode()}")

    def run(self, code: str, *arguments: object) -> Any:
        return self.call("/execute/sync", {"script": code, "args": arguments})

    def awaits(self, what: str, condition: str) -> None:
        expect(what, lambda: self.run(f"return {condition}"))

    def press(self, key: str) -> None:
        actions = [
            {"type": "keyDown", "value": key},
            {"type": "pause", "duration": 50},
            {"type": "keyUp", "value": key},
        ]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": actions}]})

    def click(self, x: int, y: int) -> None:
        move = {"type": "pointerMove", "x": x, "y": y}
        actions = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]})


@contextlib.contextmanager
def browser(driver: str, capabilities: dict[str, Any]) -> Iterator[Session]:
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = reserved.getsockname()[1]
    # Without a graphics card, WebKit's compositor manages only a few frames a second.
    environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    quiet = subprocess.DEVNULL
    with subprocess.Popen([driver, f"--port={port}"], env=environment, stdout=quiet, stderr=quiet) as process:
        try:
            expect(driver, lambda: is_listening(port))
            session = Session(port, capabilities)
            try:
                yield session
            finally:
                session.call("", None, "DELETE")
        finally:
            process.terminate()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def play(session: Session, site: str, folder: Path) -> None:
    session.call("/url", {"url": f"{site}/game.html"})
    session.awaits("it starts", "window.rhaster?.dump().step > 10 && document.querySelector('#loading').hidden")
    session.run((ROOT / "tests/program/peak.js").read_text())
    box = session.run("return document.querySelector('canvas').getBoundingClientRect().toJSON()")
    # The title's first choice.
    session.click(round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] * 277 / 480))
    session.awaits("a click starts play", "rhaster.dump().scene == 'play'")
    session.press(" ")
    session.awaits("a key fires", "rhaster.dump().game.shots > 0")
    session.awaits("it sounds", "peak() > 0.02")

    session.press(TAB)
    session.press(ENTER)
    session.awaits("keys open the licences", "!document.querySelector('#licences').hidden")
    time.sleep(0.3)
    step = session.run("return rhaster.dump().step")
    time.sleep(0.5)
    session.awaits("the game waits behind them", f"rhaster.dump().step == {step}")
    session.press(ESCAPE)
    session.awaits("Esc closes them", f"rhaster.dump().step > {step + 10}")

    dump = json.loads(session.run("return JSON.stringify(rhaster.replay(arguments[0]))", REPLAY.read_text()))
    expect("a replay ends in the same state", lambda: dump == json.loads((folder / "native.json").read_text()))
    picture = session.run("return document.querySelector('canvas').toDataURL().split(',')[1]")
    (folder / "page.png").write_bytes(base64.b64decode(picture))
    comparison = ["compare", "-metric", "AE", "page.png", "native.png", "null:"]
    difference = subprocess.run(comparison, check=False, cwd=folder, capture_output=True)
    expect("and the same frame", lambda: difference.returncode == 0)

    for runs in [1, 2]:
        session.call("/url", {"url": f"{site}/counter.html?{runs}"})
        session.awaits(f"run {runs} is saved", f"window.rhaster?.dump().step > 3 && rhaster.dump().game.runs == {runs}")


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def main() -> None:
    rhaster = Path(sys.argv[1]).resolve()
    mini_browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    browsers: dict[str, dict[str, Any]] = {
        "geckodriver": {"moz:firefoxOptions": {"binary": shutil.which("firefox-esr"), "prefs": QUIET_FIREFOX}},
        "WebKitWebDriver": {"webkitgtk:browserOptions": {"binary": str(mini_browser), "args": ["--automation"]}},
    }
    with tempfile.TemporaryDirectory() as folder:
        counter = 'fn init() { game.runs = load("runs", 0) + 1; save("runs", game.runs); }'
        Path(folder, "counter.rhai").write_text(counter)
        for command in [
            ["export", "startrooper", "--web", "-o", "game.html"],
            ["export", "counter.rhai", "--web", "-o", "counter.html"],
            ["run", "startrooper", "--headless", f"--input={REPLAY}", "--dump=native.json", "--screenshot=native.png"],
        ]:
            subprocess.run([rhaster, *command], cwd=folder, check=True)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for driver, capabilities in browsers.items():
            with browser(driver, capabilities) as session:
                play(session, f"http://127.0.0.1:{server.server_port}", Path(folder))


if __name__ == "__main__":
    main()
