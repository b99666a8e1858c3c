"""What lies behind hopper's levels. Every layer repeats from side to side."""

import math
from random import Random

from hopper_tiles import inks, spike
from picture import Picture, dither
from shapes import Shape, box, moved, oval

WIDTH = 320
SCREEN = box(0, 0, WIDTH, 180)
# LDtk shows a backdrop as tiles of 64 pixels.
CAVE_HEIGHT = 256


def ripple(x: float, periods: int, phase: float = 0) -> float:
    """Whole periods fit the width, so that a layer tiles."""
    return math.sin(x * periods * math.tau / WIDTH + phase)


def wrapped(shape: Shape) -> Shape:
    return {(x % WIDTH, y) for x, y in shape}


def gradient(colours: str, depth: int, height: int = 180) -> Picture:
    ramp = inks(colours)
    return Picture(WIDTH, height).shade(box(0, 0, WIDTH, height), lambda x, y: dither(ramp, y / depth, x, y, 0.5))


def hills(base: int, swell: int, periods: int, colours: str, trees: int = 0) -> Picture:
    picture, random, ramp = Picture(WIDTH, 180), Random(base), inks(colours)
    ridge = [int(base + swell * (ripple(x, periods) + 0.45 * ripple(x, 2 * periods + 1, 1))) for x in range(WIDTH)]
    for x in random.sample(range(10, 310, 7), trees):
        pine = {(x + i, ridge[x] - 13 + j) for i, j in box(-5, 0, 11, 18) if abs(i) <= j // 5 + j % 5 // 2}
        picture.fill(pine, ramp[-1]).fill(pine & box(0, 0, x, 180), ramp[-2])
    land = {(x, y) for x, y in SCREEN if y >= ridge[x]}
    return picture.shade(land, lambda x, y: dither(ramp, ((y - ridge[x]) / 70) ** 0.5, x, y, 0.5))


def day() -> Picture:
    picture = gradient("58b4f0 74c6f4 94d8f6 b8e9f5 e4f5e4", 125)
    for x, y in ((45, 38), (140, 22), (205, 58), (280, 32)):
        for dx, dy, radius in ((0, -4, 10), (12, 0, 8), (-12, 1, 7), (22, 3, 5), (-20, 4, 4)):
            picture.sphere(x + dx, y + dy, radius, "Cwww", box(x - 30, y - 20, 60, 25))
    return picture


def sunset() -> Picture:
    picture = gradient("54489c 8458ac c06ca8 ec8c94 fcb484 ffdc98", 105)
    picture.fill(oval(215, 66, 25), "fcc490ff").fill(oval(215, 66, 20), "ffe0a0ff").fill(oval(215, 66, 17), "fff8d0ff")
    for x, y, length in ((50, 34, 36), (135, 52, 28), (236, 72, 30), (275, 26, 34), (20, 66, 18)):
        streak = oval(x, y, length, 2.5) | oval(x - 8, y - 3, length / 2, 3)
        picture.fill(streak, "d880acff").fill(streak - moved(streak, 0, -1), "ffd0a8ff")
    return picture


def far_shore() -> Picture:
    """Hills, and the water that mirrors them."""
    shore = 106
    picture, random, water = (
        hills(91, 8, 3, "e8a0a8 a870a8 9064a4 805c9c"),
        Random(7),
        inks("fcc498 e898a0 a878b4 6c68b4"),
    )
    for x, y in box(0, shore, WIDTH, 180 - shore):
        is_mirrored = ((x + y % 3 * 2) % WIDTH, 2 * shore - y - 1) in picture.inks and y % 4 != 3
        picture.inks[x, y] = "b880acff" if is_mirrored else dither(water, (y - shore) / 60, x, y, 0.5)
    for _ in range(60):
        glint = box(random.randrange(WIDTH), random.randrange(shore, 165), random.randint(3, 12), 1)
        picture.fill(wrapped(glint), "ffe0b890")
    return picture.fill(box(0, shore, WIDTH, 1), "ffe0b8ff")


def night() -> Picture:
    picture, random = gradient("0e1030 141c48 1c2c60 284078 3c5890", 140), Random(11)
    curtain = inks("1c3868 205c78 288c88 48c49c 98f0bc")
    for x in range(WIDTH):
        hem = round(50 + 12 * ripple(x, 1, 2) + 7 * ripple(x, 3))
        length = round(30 + 8 * ripple(x, 7) + 4 * ripple(x, 37))
        for up in range(-3, length):
            level = (1 - up / length) ** 1.6 if up >= 0 else 0.7 + up / 5
            if dither(".x", level * 5, x, hem - up) == "x":
                picture.inks[x, hem - up] = dither(curtain, level * (0.75 + 0.2 * ripple(x, 2, 1)), x, hem - up)
    for _ in range(90):
        picture.inks[random.randrange(WIDTH), random.randrange(120)] = random.choice("w321")
    picture.sphere(250, 30, 12, "3wYw")
    return picture.fill(oval(246, 27, 2.5) | oval(254, 34, 2) | oval(253, 25, 1.2), "d8dce4ff")


def mountains() -> Picture:
    picture = Picture(WIDTH, 180)
    lit, shaded = inks("a8bce4 4c6098 40548c"), inks("7488c0 384880 344478")
    for summit, top in ((110, 84), (230, 88), (40, 66), (170, 60), (290, 76)):
        for y in range(top, 180):
            drop = y - top
            spine = summit + 3 * math.sin(drop / 4) + drop / 6
            reach = int(drop * 1.05 + 1.5 * math.sin(drop / 3)) + 1
            for x in range(summit - reach, summit + reach):
                snowline = 20 + abs(x % 12 - 6) + 3 * math.sin(x / 7)
                ramp = lit if x < spine else shaded
                picture.inks[x % WIDTH, y] = ramp[0] if drop < snowline else dither(ramp[1:], (drop - 25) / 40, x, y)
    return picture


def cave_wall(seed: int, roof: int, floor: int, body: str, edge: str) -> Picture:
    """A roof and a floor, with spikes and pillars between them."""
    random = Random(seed)
    whole = box(0, 0, WIDTH, CAVE_HEIGHT)
    rock = {(x, y) for x, y in whole if not roof + 6 * ripple(x, 3, seed) < y < floor + 7 * ripple(x, 2, seed)}
    for x in range(0, WIDTH, 20):
        rock |= moved(spike(x + random.randint(-6, 6), random.randint(6, 11), random.randint(22, 58)), 0, roof - 8)
        rock |= {(i, floor + 9 - y) for i, y in spike(x + random.randint(0, 14), 9, random.randint(14, 44))}
    for x in (seed * 37, seed * 37 + 170):
        for y in range(roof - 8, floor + 8):
            half = int(5 + 16 * (2 * (y - roof) / (floor - roof) - 1) ** 2 + math.sin(y / 4))
            rock |= box(x - half, y, 2 * half, 1)
    rock = wrapped(rock)
    return Picture(WIDTH, CAVE_HEIGHT).fill(rock, body + "ff").fill(rock - wrapped(moved(rock, 2, 0)), edge + "ff")


def cave_depths() -> Picture:
    picture = gradient("1c2448 1c2448 203860 285478 30748c 285478 203860 1c2448", CAVE_HEIGHT, CAVE_HEIGHT)
    return picture.stamp(cave_wall(1, 84, 182, "24446c", "2c5c80"))


def cave_pillars() -> Picture:
    picture, random = cave_wall(3, 66, 200, "1e2a50", "2a4068"), Random(5)
    for x, y in random.sample(sorted(picture.inks), 130):
        picture.inks[x, y] = random.choice(inks("3c80a8 5c4c98 2a4068"))
    return picture


def pictures() -> dict[str, Picture]:
    return {
        "sky": day(),
        "hills_far": hills(98, 17, 3, "c4e2ee 98c0e0 88b2d8 94c4dc"),
        "hills_near": hills(132, 9, 2, "a4dca0 7cc49c 64ac94 549888", trees=16),
        "lake_sky": sunset(),
        "lake_far": far_shore(),
        "lake_near": hills(158, 12, 2, "8870a8 5c5494 504c88 444078", trees=20),
        "cavern_far": cave_depths(),
        "cavern_near": cave_pillars(),
        "peak_sky": night(),
        "peak_far": mountains(),
        "peak_near": hills(146, 9, 2, "6078b0 384c84 2c3c70 243060", trees=30),
    }
