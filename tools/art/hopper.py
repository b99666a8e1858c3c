"""Pictures for hopper, in tiles of 16 pixels."""

import math
from random import Random

from lettering import logo
from picture import Picture, dither, grids, sheet
from shapes import box, limb, oval
from starter import coin

FROG, BEETLE = grids(
    """
    ....lll.ll.. ....PPii......
    ...Gwwwlwww. ..PPiiwiP...Y.
    ...GwwkGwwk. .pPPiiiPPp..Y.
    ..GGwwkGwwkl .pPyPPPyPpN1Y.
    ..GGGGGGGGGG pPPPPyPPPpNww.
    ..gGRGfGGGGG ppPPPPPPppNwk1
    ..gGGGGfffff .pppppppp.NNN.
    .RrRRRRRRRr. ..............
    r.gGGGYYYY.. ..............
    ..gGGYYYYY.. ..............
    ...ggglYYl.. ..............
    """
)
TILE, SCREEN = box(0, 0, 16, 16), box(0, 0, 320, 180)
# The body's drop, then where the back and front feet are: idle twice, run four times, jump, fall.
POSES = [(2, 4 + 14j, 10 + 14j), (3, 4 + 14j, 10 + 14j), (2, 2 + 14j, 12 + 13j), (1, 3 + 12j, 10 + 14j)]
POSES += [(2, 9 + 14j, 4 + 13j), (3, 6 + 14j, 8 + 14j), (1, 3 + 14.4j, 6 + 14.4j), (1, 2 + 11j, 12 + 12j)]


def frog(drop: int, back: complex, front: complex) -> Picture:
    picture = Picture(16, 16).fill(limb(complex(10, 9 + drop), front, 1) | limb(front, front + 2, 0.9), "g")
    picture.stamp(FROG, 2, drop).bevel(limb(complex(6, 10 + drop), back, 1.8, 1), "gGl")
    return picture.fill(limb(back, back + 2, 0.9), "G").outline()


def beetle(frame: int) -> Picture:
    if frame == 2:
        return Picture(16, 16).bevel(oval(8, 13.5, 7, 2), "pPi").fill({(12, 13), (13, 13)}, "w").outline()
    legs = {(x + y * (1 - 2 * frame), 13 + y) for x in (4, 7, 10) for y in range(2)}
    return Picture(16, 16).fill(legs, "1").stamp(BEETLE, 1, 6 + frame).outline()


def earth(turf: bool, edge: int = -1) -> Picture:
    """Soil, with a dark rim and a rounded corner in column `edge`."""
    tile = Picture(16, 16).fill(TILE, "b")
    for x, y, radius in ((4, 10, 2), (12, 13, 1.5), (11, 4, 2), (3, 2, 1)):
        tile.bevel(oval(x, y, radius + 0.5, radius), "dBB")
    for x in range(16 * turf):
        for y, ink in enumerate("fllGG"[: 4 + x % 4 // 2] + "gd"):
            tile.inks[x, y] = ink
    if edge >= 0:
        tile.fill(box(edge, 0, 1, 6) | box(edge - 1, 1, 3, 1), "f").fill(box(edge, 6, 1, 10), "d")
        tile.inks = {at: ink for at, ink in tile.inks.items() if at not in oval(edge + 0.5, 0.5, 1)}
    return tile


def tiles() -> Picture:
    stone, spikes, bush = Picture(16, 16).fill(TILE, "N"), Picture(16, 16), Picture(16, 16)
    for shape in (box(0, 0, 15, 7), box(-1, 8, 8, 7), box(8, 8, 9, 7)):
        stone.bevel(shape, "123")
    planks = [Picture(16, 16).bevel(box(x, 1, 32, 4), "bBt").fill({(3, 2), (12, 2)}, "d") for x in (1, -8, -17)]
    teeth = {(x, y) for x, y in TILE if abs(x % 8 - 3.5) < (y - 6) * 0.38}
    spikes.shade(teeth, lambda x, y: "w2"[x % 8 // 4]).outline()
    waters = [Picture(16, 16), Picture(16, 16)]
    for x in range(32):
        crest = round(2 + 1.2 * math.sin(x * math.tau / 16 + x // 16 * 2))
        waters[x // 16].shade(box(x % 16, crest, 1, 16), lambda i, y: dither("cU", y / 8 - 0.5, i, y))
        waters[x // 16].fill({(x % 16, crest)}, "w")
    flower = Picture(16, 16).fill(box(7, 9, 1, 7) | limb(8 + 14j, 11 + 12j, 0.9), "g")
    flower.bevel(oval(7.5, 7.5, 3.6, 1.8) | oval(7.5, 7.5, 1.8, 3.6), "rRs").fill(oval(7.5, 7.5, 1.2), "y")
    for x, y, radius in ((8, 10, 5), (5, 14, 4), (11, 14, 4)):
        bush.sphere(x, y, radius, "gGGl")
    sign = Picture(16, 16).fill(box(7, 10, 2, 6), "b").bevel(box(1, 2, 14, 9), "Bts")
    sign.fill(box(4, 6, 8, 1) | box(9, 4, 1, 5) | box(10, 5, 1, 3), "d")
    ground = [earth(True, 0), earth(True), earth(True, 15), earth(False), stone, *(p.outline("d") for p in planks)]
    extras = [flower, bush.outline("f"), sign.outline("d"), Picture(16, 16).fill(TILE, "U")]
    return sheet([*ground, spikes, *waters, *extras], columns=8)


def spring(top: int) -> Picture:
    picture = Picture(16, 16).shade(box(5, top, 6, 14 - top), lambda x, y: "w3N"[(y + x // 8) % 3])
    return picture.bevel(box(1, top, 14, 3), "rRs").bevel(box(2, 14, 12, 3), "123").outline()


def flag(frame: int) -> Picture:
    picture = Picture(16, 32).fill(box(2, 3, 1, 29), "w").fill(box(3, 3, 1, 29), "2").sphere(3, 3, 2, "oyY")
    for x in range(4, 15):
        ripple = round(math.sin(x * 0.6 - frame * math.tau / 3) * (x - 2) / 8)
        for y in range(9):
            picture.inks[x, 6 + y + ripple] = "Rw"[((x - 4) // 3 + y // 3) % 2]
    return picture.outline()


def hills(base: int, swell: int, periods: int, colours: str, trees: int = 0) -> Picture:
    """Whole periods of each wave fit the width, so that the layer tiles."""
    picture, random, ramp = Picture(320, 180), Random(base), [colour + "ff" for colour in colours.split()]
    turns = [x * math.tau / 320 for x in range(320)]
    ridge = [int(base + swell * (math.sin(periods * t) + 0.45 * math.sin((2 * periods + 1) * t + 1))) for t in turns]
    for x in random.sample(range(10, 310, 7), trees):
        pine = {(x + i, ridge[x] - 13 + j) for i, j in box(-5, 0, 11, 18) if abs(i) <= j // 5 + j % 5 // 2}
        picture.fill(pine, ramp[-1]).fill(pine & box(0, 0, x, 180), ramp[-2])
    land = {(x, y) for x, y in SCREEN if y >= ridge[x]}
    return picture.shade(land, lambda x, y: dither(ramp, ((y - ridge[x]) / 70) ** 0.5, x, y, 0.5))


def sky() -> Picture:
    ramp = ["58b4f0ff", "74c6f4ff", "94d8f6ff", "b8e9f5ff", "e4f5e4ff"]
    picture = Picture(320, 180).shade(SCREEN, lambda x, y: dither(ramp, y / 125, x, y, 0.5))
    for x, y in ((45, 38), (140, 22), (205, 58), (280, 32)):
        for dx, dy, radius in ((0, -4, 10), (12, 0, 8), (-12, 1, 7), (22, 3, 5), (-20, 4, 4)):
            picture.sphere(x + dx, y + dy, radius, "Cwww", box(x - 30, y - 20, 60, 25))
    return picture


def pictures() -> dict[str, Picture]:
    platform = Picture(48, 8).bevel(box(1, 1, 46, 6), "123").fill(box(1, 1, 46, 1), "w")
    return {
        "tiles": tiles(),
        "hopper": sheet(frog(*pose) for pose in POSES),
        "coin": sheet(coin(half_width) for half_width in (5, 3.6, 1.3, 3)),
        "beetle": sheet(map(beetle, range(3))),
        "spring": sheet([spring(8), spring(1)]),
        "platform": platform.shade(box(4, 3, 40, 2), lambda x, y: "yN"[(x + y) // 3 % 2]).outline(),
        "flag": sheet(map(flag, range(3))),
        "sky": sky(),
        "hills_far": hills(98, 17, 3, "c4e2ee 98c0e0 88b2d8 94c4dc"),
        "hills_near": hills(132, 9, 2, "a4dca0 7cc49c 64ac94 549888", trees=16),
        "logo": logo("HOPPER", 4, "YllGGg", "f", bounce=3),
    }
