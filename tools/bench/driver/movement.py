"""Times crowds, contacts and searches through whole steps. ../peers/README.md has the method."""

import json
import shutil
import tempfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from builds import read_arguments, run, time_headless
from sampling import BENCH

GAMES = BENCH / "movement"
SEARCHES = ("entities_at", "raycast", "find", "count", "nearest", "within")
COUNTS = (300, 3000, 30_000)
CONTACTS = 2000


@dataclass(frozen=True)
class Trial:
    """So many steps of a game, after its first."""

    program: Path
    game: Path
    steps: int
    scene: str = "play"

    def time(self, steps: int) -> float:
        return time_headless(self.program, self.game, steps, "--seed", "1", "--scene", self.scene)


def milliseconds_a_step(trials: list[Trial], rounds: int) -> list[float]:
    """The trials take turns. Noise only ever adds, so the long and the short run are each minimised on their own."""
    times = [[(trial.time(trial.steps + 1), trial.time(1)) for trial in trials] for _ in range(rounds)]
    return [
        (min(long for long, _ in runs) - min(short for _, short in runs)) / trial.steps
        for trial, runs in zip(trials, zip(*times, strict=True), strict=True)
    ]


def variant(name: str, folder: Path, old: str, new: str) -> Path:
    """A copy of a game, with one change to its `game.toml`."""
    shutil.copytree(GAMES / name, folder)
    manifest = folder / "game.toml"
    manifest.write_text(manifest.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return folder


def compare_builds(old: Path, new: Path, rounds: int, scratch: Path) -> None:
    def row(work: str, before: float, after: float) -> None:
        print(f"| {work} | {before:.3g} | {after:.3g} | {before / after:.1f} |", flush=True)

    def of_both(scene: str, steps: int) -> list[Trial]:
        return [Trial(program, GAMES / "contacts", steps, scene) for program in (old, new)]

    print("| Work | Old | New | Old / new |\n|---|--:|--:|--:|")
    row("`crowd`, ms a step", *milliseconds_a_step(of_both("crowd", 600), rounds))

    times = milliseconds_a_step(of_both("listener", 300) + of_both("deaf", 300), rounds)
    old_heard, new_heard, old_deaf, new_deaf = (1e6 * time / CONTACTS for time in times)
    row("A contact, found and told to both sides, ns", old_heard, new_heard)
    row("Of that, telling one side, ns", (old_heard - old_deaf) / 2, (new_heard - new_deaf) / 2)

    horde = variant("horde", scratch / "horde", "rows = []", f"rows = {['.' * 128] * 128}")
    yardsticks = [json.loads(run(old, "bench", "collide_step", "--json"))["ms_per_frame"] for _ in range(rounds)]
    row(
        "`horde` against the old `collide_step`, ms a step",
        min(yardsticks),
        *milliseconds_a_step([Trial(new, horde, 2400)], rounds),
    )


def compare_sizes(program: Path, rounds: int, scratch: Path) -> None:
    heads = [f"{count:,}, ms" for count in COUNTS] + [f"{count:,} / {count // 10:,}" for count in COUNTS[1:]]
    print(f"| Search | {' | '.join(heads)} |\n|---|{'--:|' * len(heads)}")
    for number, search in enumerate(SEARCHES):
        trials = []
        for count in COUNTS:
            settings = f"game = {{ count = {count}, search = {number} }}\nprototype.mob"
            game = variant("searches", scratch / f"{search}-{count}", "prototype.mob", settings)
            trials.append(Trial(program, game, 60 if count > 1000 else 200))
        times = milliseconds_a_step(trials, rounds)
        ratios = [f"{larger / smaller:.1f}" for smaller, larger in pairwise(times)]
        print(f"| `{search}` | {' | '.join([f'{time:.3g}' for time in times] + ratios)} |", flush=True)


def main() -> None:
    old, new, rounds = read_arguments(__doc__, usual_rounds=5)
    with tempfile.TemporaryDirectory() as scratch:
        compare_builds(old, new, rounds, Path(scratch))
        print()
        compare_sizes(new, rounds, Path(scratch))


if __name__ == "__main__":
    main()
