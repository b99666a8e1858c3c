"""Times the debugger through its protocol: what it costs a game, and how long a step back takes.

xvfb-run -a python3 tools/bench/debugger.py target/release/rhaster
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROUNDS = 11
STARTROOPER = Path(__file__).resolve().parents[2] / "games/startrooper"
# Sweeps from side to side, and cannot be hurt, so that the round goes on.
PLAY = 'scene play\n0 eval 0 "let trooper = find(`trooper`); trooper.safe_until = INF;"\n' + "".join(
    f"{at} down left\n{at + 60} up left\n{at + 60} down right\n{at + 119} up right\n" for at in range(0, 3000, 120)
)
CROWD = "scene.play.entities = [{ behaviours = ['crowd'] }]\nprototype.mote.behaviours = ['mote']\n"
MOTE = """let phase = 0.0;
fn update(dt) {
    this.phase += dt;
    this.x += sin(this.phase);
    if this.x > 1000 {
        this.x = 0;
    }
}
"""


class Adapter:
    def __init__(self, program: str, launch: dict[str, Any], script: Path | None = None, **where: Any) -> None:
        self.process = subprocess.Popen([program, "dap"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.send("initialize")
        self.send("launch", **launch)
        if script:
            self.send("setBreakpoints", source={"path": str(script)}, breakpoints=[where])
        self.send("configurationDone")

    def send(self, command: str, **arguments: Any) -> None:
        assert self.process.stdin
        text = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(text), text))
        self.process.stdin.flush()

    def wait_for(self, name: str) -> Any:
        """An event, or the answer to a request."""
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            message = json.loads(self.process.stdout.read(length + 2))
            if name in (message.get("event"), message.get("command")):
                return message["body"]
            if message.get("event") == "terminated":
                sys.exit(f"the game ended with no {name}")

    def close(self) -> float:
        self.send("disconnect")
        return processor_seconds(self.process)


def processor_seconds(process: subprocess.Popen[bytes]) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime


def print_overhead(program: str, name: str, launch: dict[str, Any], script: Path, line: int) -> None:
    """By processor time. The two runs take turns on one core, so that both meet the same changes in its speed."""
    flags = [f"--{key}" if value is True else f"--{key}={value}" for key, value in launch.items() if key != "game"]

    def ratio(script: Path | None) -> float:
        plain = subprocess.Popen([program, "run", launch["game"], *flags], stdout=subprocess.DEVNULL)
        adapter = Adapter(program, launch, script, line=line, hitCondition="0")
        assert adapter.wait_for("exited")["exitCode"] == 0
        return adapter.close() / processor_seconds(plain)

    low, idle, high = statistics.quantiles(ratio(None) for _ in range(ROUNDS))
    watching = statistics.median(ratio(script) for _ in range(3))
    print(f"{name}: no breakpoint {idle:.2f}x (quartiles {low:.2f} and {high:.2f}); one breakpoint {watching:.1f}x")


def print_step_back(program: str, launch: dict[str, Any], script: Path, line: int) -> None:
    adapter = Adapter(program, launch, script, line=line, condition="step_number() == 602")
    adapter.wait_for("stopped")
    times, steps = [], set()
    for _ in range(1000):
        started = time.perf_counter()
        adapter.send("stepBack")
        steps.add(adapter.wait_for("stopped")["description"])
        adapter.send("stackTrace")
        adapter.wait_for("stackTrace")
        times.append(1000 * (time.perf_counter() - started))
    adapter.close()
    print(f"step back, over {len(steps)} steps: median {statistics.median(times):.2f} ms, longest {max(times):.2f} ms")


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    program = str(Path(sys.argv[1]).resolve())
    shoot = STARTROOPER / "scripts/shoot.rhai"
    line = next(at for at, text in enumerate(shoot.read_text().splitlines(), 1) if text.startswith("fn update"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scripts").mkdir()
        (folder / "play.input").write_text(PLAY)
        (folder / "game.toml").write_text(CROWD)
        (folder / "scripts/crowd.rhai").write_text('fn init() { for n in 0..2000 { create("mote", 0, n); } }')
        (folder / "scripts/mote.rhai").write_text(MOTE)
        trooper = {"game": str(STARTROOPER), "input": str(folder / "play.input")}
        crowd = {"game": name}
        mote = folder / "scripts/mote.rhai"
        window = {"mute": True, "steps": 300}
        print_overhead(program, "StarTrooper in a window", trooper | window, shoot, line)
        print_overhead(program, "2,000 scripted entities in a window", crowd | window, mote, 6)
        # A headless run keeps no history, and the debugger must.
        print_overhead(program, "StarTrooper, headless", trooper | {"headless": True, "steps": 10_000}, shoot, line)
        print_overhead(program, "2,000 scripted entities, headless", crowd | {"headless": True, "steps": 6000}, mote, 6)
        print_step_back(program, trooper | {"headless": True, "steps": 1000}, shoot, line)


if __name__ == "__main__":
    main()
