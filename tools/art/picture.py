"""The palette that all the games share, and a picture that is painted with it and saved as PNG."""

import math
import struct
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self

from shapes import Shape, box, grown, moved, oval

# One hue a row, dark to light. An ink is one of these letters, or else "rrggbbaa".
SWATCHES = """
    k:181226 n:2b2447 N:433a68 1:566080 2:8590ae 3:bcc7dc w:f7f6f0
    m:6b1f45 r:c2334d R:f2605c o:f78f3f y:ffd04f Y:fff3ad
    d:4a2a30 b:80492f B:b87843 t:e3b072 s:ffd2a8
    f:1c4a45 g:2c8050 G:5cbb4e l:b4e667
    u:23367f U:3068c9 c:45b4ee C:a6f0f5
    p:52297f P:8f45b8 i:e377cf
"""
PALETTE = {swatch[0]: swatch[2:] + "ff" for swatch in SWATCHES.split()}
BAYER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


def dither(ramp: str | list[str], level: float, x: int, y: int, spread: float = 1) -> str:
    """The ink at `level` (0 to 1) along a ramp. A smaller `spread` leaves wider flat bands."""
    nudge = (BAYER[y % 4 * 4 + x % 4] / 16 - 0.47) * spread
    return ramp[max(0, min(len(ramp) - 1, round(level * (len(ramp) - 1) + nudge)))]


@dataclass
class Picture:
    """Painting happens in place and chains. Pixels may stray past the edges until the picture is saved."""

    width: int
    height: int
    inks: dict[tuple[int, int], str] = field(default_factory=dict)

    def shade(self, shape: Shape, ink_at: Callable[[int, int], str]) -> Self:
        self.inks.update({(x, y): ink_at(x, y) for x, y in sorted(shape)})
        return self

    def fill(self, shape: Shape, ink: str) -> Self:
        return self.shade(shape, lambda x, y: ink)

    def bevel(self, shape: Shape, ramp: str, edge: str = "") -> Self:
        """Fills with three inks, dark to light. Light always comes from the top left."""
        if edge:
            self.fill(grown(shape), edge)
        self.fill(shape, ramp[1]).fill(shape - moved(shape, -1, -1), ramp[0])
        return self.fill(shape - moved(shape, 0, 1), ramp[2])

    def sphere(self, x: float, y: float, radius: float, ramp: str, within: Shape | None = None) -> Self:
        def lit(i: int, j: int) -> str:
            u, v = (i + 0.5 - x) / radius, (j + 0.5 - y) / radius
            return dither(ramp, 0.2 - 0.42 * u - 0.48 * v + 0.45 * math.sqrt(abs(1 - u * u - v * v)), i, j, 0.4)

        return self.shade(oval(x, y, radius) if within is None else oval(x, y, radius) & within, lit)

    def stamp(self, other: "Picture", x: int = 0, y: int = 0) -> Self:
        self.inks.update({(i + x, j + y): ink for (i, j), ink in other.inks.items()})
        return self

    def outline(self, ink: str = "k") -> Self:
        return self.fill(grown(set(self.inks)) - set(self.inks), ink)

    def mirror(self) -> Self:
        """Copies the left half over the right."""
        left = {(x, y): ink for (x, y), ink in self.inks.items() if x < self.width / 2}
        self.inks = left | {(self.width - 1 - x, y): ink for (x, y), ink in left.items()}
        return self

    def swapped(self, old: str, new: str) -> "Picture":
        table = dict(zip(old, new, strict=True))
        return Picture(self.width, self.height, {at: table.get(ink, ink) for at, ink in self.inks.items()})

    def doubled(self) -> "Picture":
        inks = {at: ink for (x, y), ink in self.inks.items() for at in box(2 * x, 2 * y, 2, 2)}
        return Picture(2 * self.width, 2 * self.height, inks)

    def png(self) -> bytes:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        rows = [[self.inks.get((x, y), "00000000") for x in range(self.width)] for y in range(self.height)]
        data = bytes.fromhex("".join("00" + "".join(PALETTE.get(ink, ink) for ink in row) for row in rows))
        header = b"IHDR" + struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(data, 9)) + chunk(b"IEND")


def grids(text: str, mirrored: bool = False) -> list[Picture]:
    """Reads pictures typed side by side, "." for clear. A mirrored one gives only its left half."""
    pictures = []
    for rows in zip(*(line.split() for line in text.strip().splitlines()), strict=True):
        inks = {(x, y): ink for y, row in enumerate(rows) for x, ink in enumerate(row) if ink != "."}
        picture = Picture(len(rows[0]) * (1 + mirrored), len(rows), inks)
        pictures.append(picture.mirror() if mirrored else picture)
    return pictures


def sheet(frames: Iterable[Picture], columns: int = 0) -> Picture:
    """Equal frames in one strip, or in rows of `columns`, each clipped to its own cell."""
    cells = list(frames)
    width, height, columns = cells[0].width, cells[0].height, columns or len(cells)
    whole = Picture(width * columns, height * math.ceil(len(cells) / columns))
    for index, cell in enumerate(cells):
        inside = {at: cell.inks[at] for at in box(0, 0, width, height) if at in cell.inks}
        whole.stamp(Picture(width, height, inside), index % columns * width, index // columns * height)
    return whole
