"""Strokes that the rest of the set shares."""

import zlib

from picture import PALETTE, Picture, grids
from shapes import Shape, box, moved, oval

SHADOW = PALETTE["k"][:6] + "55"


def chance(*keys: int) -> float:
    """A number from 0 to 1 that looks random, and is always the same for the same keys."""
    return zlib.crc32(repr([key * key * 31 + key for key in keys]).encode()) / 2**32


def typed(text: str) -> Picture:
    return grids(text)[0]


def flipped(picture: Picture) -> Picture:
    inks = {(picture.width - 1 - x, y): ink for (x, y), ink in picture.inks.items()}
    return Picture(picture.width, picture.height, inks)


def grounded(picture: Picture, y: float, radius: float, depth: float = 2.5) -> Picture:
    """Outlines a figure, and stands it on a shadow."""
    ground = Picture(picture.width, picture.height).fill(oval(picture.width / 2, y, radius, depth), SHADOW)
    return ground.stamp(picture.outline())


def bricks(picture: Picture, area: Shape, ramp: str, width: int = 8, height: int = 4, seed: int = 0) -> Picture:
    """Lays courses of stone. The ramp is mortar, dull stone, stone and highlight."""

    def ink(x: int, y: int) -> str:
        along = x + y // height % 2 * (width // 2)
        if y % height == height - 1 or along % width == width - 1:
            return ramp[0]
        is_dull = chance(along % 48 // width, y // height, seed) < 0.3
        is_lit = y % height == 0 and along % width < width - 3
        return ramp[2 - is_dull + is_lit]

    return picture.shade(area, ink)


def foliage(picture: Picture, clumps: list[tuple[float, float, float]], ramp: str) -> Picture:
    """Piles up ragged clumps of leaves, each an x, a y and a radius. The ramp has four inks, dark to light."""
    for x, y, radius in clumps:
        clump = oval(x, y, radius, radius * 0.88)
        picture.fill(clump, ramp[0])
        for ink, rise, share in ((ramp[1], 0.18, 0.88), (ramp[2], 0.4, 0.58), (ramp[3], 0.58, 0.24)):
            patch = oval(x - rise * radius * 0.5, y - rise * radius, radius * share, radius * share * 0.8)
            fringe = {(i, j) for i, j in moved(patch, 0, 1) | moved(patch, 1, 1) if (i + 2 * j) % 4 < 2}
            picture.fill((patch | fringe) & clump, ink)
    return picture


def planks(picture: Picture, x: int, y: int, width: int, height: int) -> Picture:
    return picture.shade(box(x, y, width, height), lambda i, j: "d" if (i - x) % 4 == 3 else "Bbb"[(i - x) % 4])
