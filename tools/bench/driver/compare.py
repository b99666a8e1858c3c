"""The command line behind ../compare.sh, which sets up the programs that this runs."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from catalogue import SCENES, Scene
from rounds import run_rounds
from sampling import BenchError, Sampler
from tables import best_peer_table, every_peer_table

SCENE_NAMES = ", ".join(scene.name for scene in SCENES)


def parse_scene(name: str) -> Scene:
    for scene in SCENES:
        if scene.name == name:
            return scene
    raise argparse.ArgumentTypeError(f"unknown scene '{name}'; the scenes are {SCENE_NAMES}")


def parse_rounds(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, got '{text}'")
    return int(text)


def parse_program(text: str) -> Path:
    path = Path(text).absolute()
    if not path.is_file() or not os.access(path, os.X_OK):
        raise argparse.ArgumentTypeError(f"'{text}' is not an executable file")
    return path


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tools/bench/compare.sh",
        description="Times Rhaster beside other libraries, and prints the figures as Markdown tables.",
        epilog="The status is 1 if a peer fails or a checksum differs, and 2 if an argument is wrong.",
        allow_abbrev=False,  # compare.sh looks for --program by its whole name.
    )
    parser.add_argument("scenes", nargs="*", type=parse_scene, metavar="SCENE", help=f"{SCENE_NAMES} (default: all)")
    parser.add_argument(
        "--rounds", type=parse_rounds, default=8, metavar="N", help="how many turns each takes (default: 8)"
    )
    parser.add_argument("--program", type=parse_program, metavar="PATH", help="time this build instead of making one")
    parser.add_argument("--scripts", action="store_true", help="run the scenes whose peers are all script languages")
    # These are for compare.sh to pass.
    parser.add_argument("--check-arguments", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--c-peers", type=Path, help=argparse.SUPPRESS)
    return parser.parse_intermixed_args()


def main() -> None:
    arguments = parse_arguments()
    scripts = [scene for scene in SCENES if scene.is_script and arguments.scripts]
    scenes = list(dict.fromkeys([*arguments.scenes, *scripts] or SCENES))
    if arguments.check_arguments:
        # This tells compare.sh which peers to set up.
        print("scripts" if all(scene.is_script for scene in scenes) else "all")
        return
    with tempfile.TemporaryDirectory() as scratch:
        sampler = Sampler(arguments.program, arguments.c_peers, Path(sys.executable), Path(scratch))
        results = run_rounds(sampler, scenes, arguments.rounds)
    print(f"## Best peer\n\n{best_peer_table(results)}\n")
    print(f"## Every peer\n\n{every_peer_table(results)}")


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
