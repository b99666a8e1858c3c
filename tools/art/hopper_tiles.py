"""Hopper's three sheets of tiles. They share one layout, eight to a row.

Rows 0 and 1: ground, numbered by its open sides (1 above, 2 right, 4 below, 8 left).
Row 2: six slopes, then two kinds of deep ground. Row 3: what lies under each slope, a sign and spikes.
Row 4: three planks, two waves, deep water and two plants. Rows 5 to 7: four large things, two tiles wide.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from picture import Picture, dither, sheet
from shapes import Shape, box, limb, moved, oval

TILE = box(0, 0, 16, 16)
STONES = [
    complex(x + i, y + j) for x, y in ((3, 3), (11, 5), (5, 11), (14, 13)) for i in (-16, 0, 16) for j in (-16, 0, 16)
]
# The surface's height at the left edge, and its gradient: steep up and down, then gentle up and down in halves.
SLOPES = [(16, -1.0), (0, 1.0), (16, -0.5), (8, -0.5), (0, 0.5), (8, 0.5)]
CAVE_SHADE = "1c2448ff"
AROUND = sorted(box(-13, -13, 27, 27), key=lambda at: (math.hypot(*at), at))


@dataclass
class Land:
    rock: list[str]  # five inks, dark to light
    cover: list[str]  # grass, moss or snow, from the top down
    fringe: str  # how far the cover hangs below that, for each column
    rim: str
    gem: str


def inks(text: str) -> list[str]:
    """Palette letters and "rrggbb" colours, with spaces between."""
    return [ink + "ff" if len(ink) == 6 else ink for ink in text.split()]


MEADOW = Land(inks("57302c 63382d b 9c6038 B"), inks("f l l G G g"), "0011001121001100", "d", "bBt")
CAVERN = Land(
    inks("1b152e 241d3c 352c55 4e4478 7468a4"), inks("k 9cf0d0 3cc0a4 23807c"), "0013100002410010", "k", "pPi"
)
PEAK = Land(inks("232b4e 2b355c 3d4a78 566699 7c8ebc"), inks("3 w w w d4e8f8 9cc0e8"), "1223321001233211", "n", "UcC")


def stone_at(x: int, y: int) -> complex:
    return min(STONES, key=lambda middle: abs(complex(x, y * 1.2) - complex(middle.real, middle.imag * 1.2)))


def ground(land: Land, is_solid: Callable[[int, int], bool]) -> Picture:
    """Cobbles that darken away from the air, under a cover. `is_solid` answers for the neighbouring tiles too."""

    def ink_at(x: int, y: int) -> str:
        depth = next((up for up in range(13) if not is_solid(x, y - up - 1)), 99)
        air = next((math.hypot(i, j) for i, j in AROUND if not is_solid(x + i, y + j)), 99)
        hang = len(land.cover) + int(land.fringe[x])
        if air == 1 and depth > 0:
            return land.cover[0] if depth < len(land.cover) else land.rim
        if depth < hang:
            return land.cover[-1 if depth == hang - 1 else min(depth, len(land.cover) - 2)]
        stone = stone_at(x, y)
        if depth == hang or stone != stone_at(x + 1, y) or stone != stone_at(x, y + 1):
            return land.rock[0]
        light = (air < 14) + (air < 5 or depth < hang + 3)
        return land.rock[1 + light + (stone != stone_at(x, y - 1))]

    return Picture(16, 16).shade({at for at in TILE if is_solid(*at)}, ink_at)


def in_block(open_sides: int, x: int, y: int) -> bool:
    """Corners between two open sides are rounded."""
    insets = [inset for bit, inset in enumerate((y, 15 - x, 15 - y, x)) if open_sides >> bit & 1]
    return min(insets, default=0) >= 0 and (len(insets) < 2 or sum(sorted(insets)[:2]) >= 2)


def under_slope(height: int, gradient: float, x: int, y: int) -> bool:
    return y + 0.5 >= height + gradient * (x + 0.5)


def terrain(land: Land) -> list[Picture]:
    blocks = [ground(land, partial(in_block, sides)) for sides in range(16)]
    slopes = [ground(land, partial(under_slope, height, gradient)) for height, gradient in SLOPES]
    beneath = [ground(land, partial(under_slope, height - 16, gradient)) for height, gradient in SLOPES]
    seam = Picture(16, 16).stamp(blocks[0]).bevel(oval(6, 10, 2.6, 2), land.gem, land.rock[0])
    boulder = Picture(16, 16).stamp(blocks[0]).fill(oval(8, 8, 6.5, 5.5), land.rock[0])
    boulder.shade(oval(8, 8, 5.5, 4.5), lambda x, y: land.rock[2 + ((x, y) not in oval(9, 9.5, 5.5, 4.5))])
    sign = Picture(16, 16).fill(box(7, 10, 2, 6), "b").bevel(box(1, 2, 14, 9), "Bts")
    sign.fill(box(4, 6, 8, 1) | box(9, 4, 1, 5) | box(10, 5, 1, 3), "d").outline("d")
    teeth = {(x, y) for x, y in TILE if abs(x % 8 - 3.5) < (y - 6) * 0.38}
    spikes = Picture(16, 16).shade(teeth, lambda x, y: ("Rr" if y < 12 else "w2")[x % 8 // 4]).outline()
    planks = [Picture(16, 16).bevel(box(x, 1, 32, 4), "bBt").fill({(3, 2), (12, 2)}, "d") for x in (1, -8, -17)]
    edged = [plank.outline("d") for plank in planks]
    return [*blocks, *slopes, seam, boulder, *beneath, sign, spikes, *edged, wave(0), wave(2), deep_water()]


def wave(phase: int) -> Picture:
    tile = Picture(16, 16)
    for x in range(16):
        crest = round(2 + 1.2 * math.sin(x * math.tau / 16 + phase))
        tile.shade(box(x, crest, 1, 16), lambda i, y: dither("cU", y / 8 - 0.5, i, y)).fill({(x, crest)}, "w")
    return tile


def deep_water() -> Picture:
    return Picture(16, 16).fill(TILE, "U").fill(box(2, 4, 4, 1) | box(10, 11, 3, 1), "3c80d8ff")


def flower(ramp: str) -> Picture:
    picture = Picture(16, 16).fill(box(7, 9, 1, 7) | limb(8 + 14j, 11 + 12j, 0.9), "g")
    return picture.bevel(oval(7.5, 7.5, 3.6, 1.8) | oval(7.5, 7.5, 1.8, 3.6), ramp).fill(oval(7.5, 7.5, 1.2), "y")


def tuft(ramp: str) -> Picture:
    picture = Picture(16, 16)
    for index, tip in enumerate((2 + 11j, 13 + 10j, 5 + 8j, 10 + 9j)):
        picture.fill(limb(complex(4 + tip.real / 2, 16), tip, 1.1, 0.6), ramp[index // 2])
    return picture


def clumps(picture: Picture, ramp: str, balls: list[tuple[int, int, int]]) -> Picture:
    for x, y, radius in balls:
        picture.sphere(x, y, radius, ramp)
    return picture


def oak() -> Picture:
    trunk = limb(16 + 48j, 16 + 22j, 3.2, 2) | limb(16 + 35j, 23 + 26j, 1.2) | oval(16, 48, 6, 2.5)
    crown = [(16, 10, 9), (9, 16, 8), (23, 16, 8), (8, 24, 6), (24, 24, 6), (16, 21, 8)]
    picture = clumps(Picture(32, 48).bevel(trunk, "dbB"), "fgGGl", crown)
    for x, y in ((9, 14), (21, 9), (24, 22), (13, 24)):
        picture.bevel(box(x, y, 2, 2), "rRs")
    return picture.outline("f")


def reeds() -> Picture:
    picture = Picture(32, 48)
    for tip in (8 + 28j, 14 + 21j, 20 + 25j, 25 + 31j):
        picture.fill(limb(complex(8 + tip.real / 2, 48), tip, 0.75), "g").bevel(limb(tip, tip + 4j, 1.5), "dbB")
    return picture.stamp(tuft("gG"), 4, 32).stamp(tuft("gG"), 13, 32)


def fence(cap: str) -> Picture:
    picture = Picture(32, 48).bevel(box(1, 38, 30, 2) | box(1, 43, 30, 2), "bBB")
    for x in (3, 14, 25):
        picture.bevel(box(x, 35, 4, 14), "bBt").fill(box(x, 34, 4, 2), cap)
    return picture.outline("d")


def glowing(thing: Picture, y: int, colour: str) -> Picture:
    halo = Picture(32, 48)
    for radius, opacity in ((16, "14"), (13, "26"), (10, "3c")):
        halo.fill(oval(16, y, radius, radius * 1.2), colour + opacity)
    return halo.stamp(thing)


def crystals(ramp: list[str]) -> Picture:
    """Dim and with no black outline, so that what moves stands out against them."""
    picture = Picture(32, 48)
    for foot, tip, width in ((13, 5 + 33j, 3), (19, 27 + 31j, 3), (16, 15 + 21j, 4.5), (20, 21 + 39j, 2.5)):
        shoulder = tip + (complex(foot, 48) - tip) * 0.3
        shard = limb(complex(foot, 48), shoulder, width * 0.7, width) | limb(shoulder, tip, width, 0.6)
        picture.fill(shard, ramp[0]).fill(shard & moved(shard, -2, 0), ramp[1])
        picture.fill(shard - moved(shard, 2, 0), ramp[2]).fill(oval(tip.real, tip.imag + 1, 1, 1.6) & shard, "C")
    return picture.outline(CAVE_SHADE)


def toadstools(size: tuple[int, int], caps: list[tuple[int, int, int]]) -> Picture:
    picture = Picture(*size)
    for x, y, radius in caps:
        picture.bevel(limb(complex(x, y), complex(x - 1, size[1]), radius / 5 + 0.3), "122")
        picture.sphere(x, y, radius, "uUcC", box(0, 0, 32, y))
        picture.fill({(x - radius // 2, y - 2), (x + radius // 3, y - radius // 2 - 1)}, "C")
    return picture.outline(CAVE_SHADE)


def spike(x: int, half_width: float, length: int) -> Shape:
    """A stalactite, hanging from the top edge."""
    return {(i, y) for i, y in box(x - 20, 0, 40, length) if abs(i - x) < half_width * (1 - y / length) ** 1.4 + 0.5}


def stalactites() -> Picture:
    picture = Picture(32, 48)
    for shape in (spike(7, 4, 14), spike(24, 5, 19), spike(15, 6, 30)):
        picture.fill(shape, CAVERN.rock[2]).fill(shape - moved(shape, 2, 0), CAVERN.rock[3])
    return picture.outline()


def fir(height: int) -> Picture:
    picture = Picture(32, 48).bevel(box(14, 40, 4, 9), "dbB")
    for top in range(29, 47 - height, -7):
        reach = 5 + (top - 48 + height) * 0.3
        bough = {(x, y) for x, y in box(0, top, 32, 13) if abs(x - 15.5) < (y - top + 1) * reach / 12}
        picture.fill(bough, "f").fill(bough & box(0, 0, 15, 48), "23685cff")
        snow = {(x, y) for x, y in bough if y < top + 9 + x % 4 // 2}
        picture.shade(snow, lambda x, y: "w" if x < 17 else "9cc0e8ff")
    return picture.outline("n")


def lantern() -> Picture:
    picture = Picture(32, 48).bevel(box(15, 26, 2, 23), "dbB").fill(box(12, 17, 8, 9), "o")
    picture.fill(box(13, 18, 6, 7), "y").fill(oval(16, 22, 1.6, 2.4), "Y").bevel(oval(16, 16, 6, 2), "3ww")
    return glowing(picture.outline("n"), 21, "ffd04f")


def assemble(land: Land, plants: list[Picture], large: list[Picture]) -> Picture:
    picture = Picture(128, 128).stamp(sheet(terrain(land) + plants, columns=8))
    return picture.stamp(sheet(large), 0, 80)


def pictures() -> dict[str, Picture]:
    bush = clumps(Picture(32, 48), "gGGl", [(15, 40, 7), (8, 45, 6), (23, 44, 7), (15, 47, 5)]).outline("f")
    small_caps = toadstools((16, 16), [(5, 11, 4), (12, 13, 3)])
    large_caps = glowing(toadstools((32, 48), [(14, 33, 9), (24, 42, 5)]), 34, "45b4ee")
    gems = [
        glowing(crystals(inks("23707c 30a098 70dcc0")), 36, "3cc0a4"),
        glowing(crystals(inks("443c8c 6458b4 9888dc")), 36, "9888dc"),
    ]
    random = Random(3)
    pebbles = clumps(Picture(16, 16), "123w", [(x, 15, random.randint(3, 5)) for x in (6, 11)]).outline("n")
    return {
        "tiles": assemble(MEADOW, [flower("rRs"), tuft("gG")], [oak(), bush, reeds(), fence("t")]),
        "cavern_tiles": assemble(CAVERN, [small_caps, tuft("fg")], [*gems, large_caps, stalactites()]),
        "peak_tiles": assemble(PEAK, [pebbles, tuft("23")], [fir(47), fir(33), lantern(), fence("w")]),
    }
