"""Times the recorded runs of three bundled games with two builds of Rhaster. ../peers/README.md has the method."""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path

from sampling import BENCH, children_cpu_milliseconds

GAMES = BENCH.parents[1] / "games"
NAMES = ("rocks", "hopper", "startrooper")


def time_run(program: Path, game: Path, steps: int) -> float:
    """The flags are all ones that the first release has."""
    command: list[str | Path] = [program.absolute(), "run", game, "--headless", "--input", game / "tests/round.input"]
    before = children_cpu_milliseconds()
    process = subprocess.run([*command, "--steps", str(steps)], capture_output=True, text=True, check=False)
    if process.returncode != 0:
        sys.exit(f"error: {program} failed on {game.name}\n{process.stderr}")
    return children_cpu_milliseconds() - before


def recorded_steps(game: Path) -> int:
    lines = (game / "tests/round.input").read_text(encoding="utf-8").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("steps "))


def microseconds_a_step(program: Path, game: Path) -> float:
    steps = recorded_steps(game)
    return 1000 * (time_run(program, game, steps) - time_run(program, game, 1)) / (steps - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="the build to compare with")
    parser.add_argument("new", type=Path, help="the build to judge")
    parser.add_argument("--rounds", type=int, default=30, metavar="N", help="how many turns each takes (default: 30)")
    arguments = parser.parse_args()
    programs = [arguments.old, arguments.new]
    for program in programs:
        if not program.is_file():
            parser.error(f"'{program}' is not a file")
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")

    print("| Game | Old, µs a step | New, µs a step | Old / new |\n|---|--:|--:|--:|")
    for name in NAMES:
        rounds = [[microseconds_a_step(program, GAMES / name) for program in programs] for _ in range(arguments.rounds)]
        # The least of so short a difference would be all noise.
        old, new = (statistics.median(times) for times in zip(*rounds, strict=True))
        if min(old, new) <= 0:
            sys.exit(f"error: the steps of {name} took no measurable time; try more --rounds")
        print(f"| {name} | {old:.1f} | {new:.1f} | {old / new:.2f} |", flush=True)


if __name__ == "__main__":
    main()
