"""Runs one contender on one scene once, and reads its time and checksum."""

import json
import os
import resource
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from catalogue import Contender, Runner, Scene

BENCH = Path(__file__).resolve().parent.parent
PEERS = BENCH / "peers"

# Enough to reach the frame that prints the checksum, and for the first sparks of `particles` to die.
SHORT_RUN_FRAMES = 20


class BenchError(Exception):
    def __init__(self, scene: Scene, contender: Contender, problem: str) -> None:
        super().__init__(f"scene {scene.name}, peer {contender.name}: {problem}")


@dataclass(frozen=True)
class Sample:
    """A frame takes `milliseconds` less `overhead`. Noise only ever adds, so each is minimised on its own."""

    checksum: int
    milliseconds: float
    overhead: float = 0.0


@dataclass(frozen=True)
class Sampler:
    rhaster: Path
    c_peers: Path
    python: Path
    # For the files that LÖVE and Mesa would otherwise leave in the home folder.
    scratch: Path

    def sample(self, scene: Scene, contender: Contender) -> Sample:
        if scene.timed_frames is None:
            return self.sample_self_timed(scene, contender)
        return self.sample_ordinary_script(scene, contender, scene.timed_frames)

    def sample_self_timed(self, scene: Scene, contender: Contender) -> Sample:
        output = self.run(scene, contender)
        try:
            # The last line, since a library may print a greeting or a warning first.
            row = json.loads(output.splitlines()[-1])
            checksum = int(row["checksum"])
            fastest = float(row["ms_per_frame"])
            median = float(row["median_ms"])
        except (IndexError, KeyError, TypeError, ValueError):
            raise BenchError(scene, contender, f"expected a line of JSON with its figures, got {output!r}") from None
        # A virtual machine's CPU clock now and then misses most of a frame, which would then beat every real one.
        if fastest < median / 2:
            return Sample(checksum, median)
        return Sample(checksum, fastest)

    def sample_ordinary_script(self, scene: Scene, contender: Contender, timed_frames: int) -> Sample:
        start = children_cpu_milliseconds()
        self.run(scene, contender, SHORT_RUN_FRAMES)
        middle = children_cpu_milliseconds()
        output = self.run(scene, contender, SHORT_RUN_FRAMES + timed_frames)
        end = children_cpu_milliseconds()
        try:
            checksum = int(output)
        except ValueError:
            raise BenchError(scene, contender, f"expected a checksum, got {output!r}") from None
        return Sample(checksum, (end - middle) / timed_frames, overhead=(middle - start) / timed_frames)

    def run(self, scene: Scene, contender: Contender, frames: int | None = None) -> str:
        command = [str(word) for word in self.command(scene, contender, frames)]
        environment = os.environ | self.environment(contender)
        try:
            process = subprocess.run(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                check=False,
            )
        except OSError as error:
            raise BenchError(scene, contender, f"cannot run {command[0]}: {error.strerror}") from None
        if process.returncode != 0:
            problem = f"`{shlex.join(command)}` failed with status {process.returncode}"
            raise BenchError(scene, contender, f"{problem}\n{process.stdout}{process.stderr}".rstrip())
        return process.stdout

    def command(self, scene: Scene, contender: Contender, frames: int | None) -> list[str | Path]:
        """`frames` is the length of an ordinary script's run, and None for a scene that times itself."""
        names = [scene.name, contender.name]
        match contender.runner:
            case Runner.RHASTER:
                if frames is None:
                    return [self.rhaster, "bench", scene.name, "--json"]
                return [self.rhaster, "run", PEERS / f"scripts/{scene.name}.rhai", "--headless", "--steps", str(frames)]
            case Runner.C:
                return [self.c_peers, *names]
            case Runner.PYGAME:
                return [self.python, PEERS / "python/peer_pygame.py", *names]
            case Runner.PYXEL:
                return [self.python, PEERS / "python/peer_pyxel.py", *names]
            case Runner.PYMUNK:
                return [self.python, PEERS / "python/peer_pymunk.py", *names]
            case Runner.CPYTHON:
                return [self.python, PEERS / "python/peer_cpython.py", *names]
            case Runner.LOVE:
                return ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 800x480x24", "love", PEERS / "lua"]
            case Runner.LUA:
                return ["lua5.4", PEERS / "lua/update.lua", contender.name]
            case Runner.LUAJIT:
                return ["luajit", PEERS / "lua/update.lua", contender.name]
            case Runner.LUAJIT_INTERPRETER:
                return ["luajit", "-joff", PEERS / "lua/update.lua", contender.name]
            case Runner.LUA_SCRIPT:
                return ["lua5.4", *lua_script(scene, frames)]
            case Runner.LUAJIT_INTERPRETER_SCRIPT:
                return ["luajit", "-joff", PEERS / "lua/as_5_1.lua", *lua_script(scene, frames)]

    def environment(self, contender: Contender) -> dict[str, str]:
        if contender.runner is Runner.LOVE:
            return {
                "SDL_VIDEODRIVER": "x11",
                "LIBGL_ALWAYS_SOFTWARE": "1",
                "GALLIUM_DRIVER": "llvmpipe",
                "LP_NUM_THREADS": "0",  # Keeps Mesa's rasteriser on the calling thread.
                "XDG_CACHE_HOME": str(self.scratch),
                "XDG_DATA_HOME": str(self.scratch),
                "XDG_RUNTIME_DIR": str(self.scratch),
            }
        lua_path = str(PEERS / "lua/?.lua")
        return {
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "LUA_PATH": lua_path,
            "LUA_PATH_5_4": lua_path,
        }


def lua_script(scene: Scene, frames: int | None) -> list[str | Path]:
    if frames is None:
        return [BENCH / "scripts.lua", scene.name]
    return [PEERS / f"scripts/{scene.name}.lua", str(frames)]


def children_cpu_milliseconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)
