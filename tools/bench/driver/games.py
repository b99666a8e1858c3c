"""Times the recorded runs of three games of the first release with two builds. ../peers/README.md has the method."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from builds import read_arguments, time_headless
from sampling import BENCH

FIRST_RELEASE = "24e9252"
NAMES = ("rocks", "hopper", "startrooper")


def unpack_games(folder: Path) -> Path:
    """Those of the first release, which every build can play."""
    archive = folder / "games.tar"
    subprocess.run(["git", "archive", FIRST_RELEASE, "games", "-o", archive], cwd=BENCH.parents[1], check=True)
    subprocess.run(["tar", "-xf", archive], cwd=folder, check=True)
    return folder / "games"


def time_run(program: Path, game: Path, steps: int) -> float:
    return time_headless(program, game, steps, "--input", game / "tests/round.input")


def recorded_steps(game: Path) -> int:
    lines = (game / "tests/round.input").read_text(encoding="utf-8").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("steps "))


def microseconds_a_step(program: Path, game: Path) -> float:
    steps = recorded_steps(game)
    return 1000 * (time_run(program, game, steps) - time_run(program, game, 1)) / (steps - 1)


def compare(games: Path) -> None:
    old_program, new_program, round_count = read_arguments(__doc__, usual_rounds=30)
    programs = [old_program, new_program]
    print("| Game | Old, µs a step | New, µs a step | Old / new |\n|---|--:|--:|--:|")
    for name in NAMES:
        rounds = [[microseconds_a_step(program, games / name) for program in programs] for _ in range(round_count)]
        # The least of so short a difference would be all noise.
        old, new = (statistics.median(times) for times in zip(*rounds, strict=True))
        if min(old, new) <= 0:
            sys.exit(f"error: the steps of {name} took no measurable time; try more --rounds")
        print(f"| {name} | {old:.1f} | {new:.1f} | {old / new:.2f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(unpack_games(Path(scratch)))
