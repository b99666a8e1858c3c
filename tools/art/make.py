"""Writes every bundled picture, sound and tune. Needs Python 3.11 and `oggenc`.

`python3 tools/art/make.py` makes them all; `python3 tools/art/make.py hopper starter` makes only those sets.
"""

import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import band
import crates
import delve
import dodger
import effects
import hopper
import rocks
import small_games
import starter
import startrooper
from midi import midi
from songs import SONGS
from synth import Samples

ROOT = Path(__file__).resolve().parents[2]
PICTURES = {
    "startrooper": startrooper.pictures,
    "starter": starter.pictures,
    "dodger": dodger.pictures,
    "ball": small_games.ball,
    "rocks": rocks.pictures,
    "crates": crates.pictures,
    "hopper": hopper.pictures,
    "delve": delve.pictures,
    "lab": small_games.lab,
}


def wav(samples: Samples, rate: int, channels: int) -> bytes:
    data = struct.pack(f"<{len(samples)}h", *(round(value * 32767) for value in samples))
    layout = struct.pack("<IHHIIHH", 16, 1, channels, rate, rate * channels * 2, channels * 2, 16)
    body = b"WAVEfmt " + layout + b"data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def ogg(samples: Samples) -> bytes:
    # The serial is random unless given, and would change the file on every run.
    command = ["oggenc", "--quiet", "--quality", "0.2", "--serial", "1", "-"]
    return subprocess.run(command, input=wav(samples, band.RATE, 2), stdout=subprocess.PIPE, check=True).stdout


def files(name: str) -> Iterator[tuple[str, bytes]]:
    for stem, picture in PICTURES[name]().items():
        yield f"{stem}.png", picture.png()
    for stem, effect in effects.EFFECTS.get(name, {}).items():
        yield f"{stem}.wav", wav(effects.render(*effect), effects.RATE, 1)
    for file, song in SONGS.get(name, {}).items():
        yield file, midi(song) if file.endswith(".mid") else ogg(band.perform(song))


def main() -> None:
    if unknown := [name for name in sys.argv[1:] if name not in PICTURES]:
        sys.exit(f"no set is called {unknown[0]}; choose from {', '.join(PICTURES)}")
    for name in sys.argv[1:] or PICTURES:
        folder = ROOT / "assets" if name == "starter" else ROOT / "games" / name / "assets"
        folder.mkdir(parents=True, exist_ok=True)
        size = sum((folder / file).write_bytes(data) for file, data in files(name))
        print(f"{folder.relative_to(ROOT)}: {size:,} bytes")


if __name__ == "__main__":
    main()
