"""What the benchmarks that compare two builds of Rhaster share."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from sampling import children_cpu_milliseconds


def read_arguments(description: str | None, usual_rounds: int) -> tuple[Path, Path, int]:
    """The old build, the new one, and how many turns each takes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("old", type=Path, help="the build to compare with")
    parser.add_argument("new", type=Path, help="the build to judge")
    rounds_help = f"how many turns each takes (default: {usual_rounds})"
    parser.add_argument("--rounds", type=int, default=usual_rounds, metavar="N", help=rounds_help)
    arguments = parser.parse_args()
    for program in (arguments.old, arguments.new):
        if not program.is_file():
            parser.error(f"'{program}' is not a file")
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    return arguments.old.absolute(), arguments.new.absolute(), arguments.rounds


def run(program: Path, command: str, subject: str | Path, *flags: str | Path) -> str:
    # Started inside the checkout, an old build would take today's library.
    outside = tempfile.gettempdir()
    words: list[str | Path] = [program, command, subject, *flags]
    process = subprocess.run(words, cwd=outside, capture_output=True, text=True, check=False)
    if process.returncode != 0:
        sys.exit(f"error: {program} failed on {subject}\n{process.stderr}")
    return process.stdout


def time_headless(program: Path, game: Path, steps: int, *flags: str | Path) -> float:
    """In milliseconds of CPU time. The flags must be ones that the first release has."""
    before = children_cpu_milliseconds()
    run(program, "run", game, "--headless", "--steps", str(steps), *flags)
    return children_cpu_milliseconds() - before
