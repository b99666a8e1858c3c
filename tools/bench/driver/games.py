"""Times the recorded runs of three bundled games with two builds of Rhaster. ../peers/README.md has the method."""

import statistics
import sys
from pathlib import Path

from builds import read_arguments, time_headless
from sampling import BENCH

GAMES = BENCH.parents[1] / "games"
NAMES = ("rocks", "hopper", "startrooper")


def time_run(program: Path, game: Path, steps: int) -> float:
    return time_headless(program, game, steps, "--input", game / "tests/round.input")


def recorded_steps(game: Path) -> int:
    lines = (game / "tests/round.input").read_text(encoding="utf-8").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("steps "))


def microseconds_a_step(program: Path, game: Path) -> float:
    steps = recorded_steps(game)
    return 1000 * (time_run(program, game, steps) - time_run(program, game, 1)) / (steps - 1)


def main() -> None:
    old_program, new_program, round_count = read_arguments(__doc__, usual_rounds=30)
    programs = [old_program, new_program]
    print("| Game | Old, µs a step | New, µs a step | Old / new |\n|---|--:|--:|--:|")
    for name in NAMES:
        rounds = [[microseconds_a_step(program, GAMES / name) for program in programs] for _ in range(round_count)]
        # The least of so short a difference would be all noise.
        old, new = (statistics.median(times) for times in zip(*rounds, strict=True))
        if min(old, new) <= 0:
            sys.exit(f"error: the steps of {name} took no measurable time; try more --rounds")
        print(f"| {name} | {old:.1f} | {new:.1f} | {old / new:.2f} |", flush=True)


if __name__ == "__main__":
    main()
