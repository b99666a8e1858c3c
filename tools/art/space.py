"""Nebulae, stars and a planet, for the games set in space."""

import math
from random import Random

from picture import Picture, dither
from shapes import box, grown, oval


def nebula(seed: int, colours: str) -> Picture:
    """Warped waves, each a whole number of periods high so that the picture tiles vertically."""
    random, ramp = Random(seed), [colour + "ff" for colour in colours.split()]
    waves = [(random.uniform(-n, n) * 1.3, random.choice((-n, n)), random.random() * 7) for n in range(1, 15)]

    def gas(x: int, y: int) -> str:
        u, v = x * math.tau / 240, y * math.tau / 240
        u, v = u + 0.3 * math.sin(2 * v + u), v + 0.3 * math.sin(2.3 * u + v)
        wisps = sum(math.sin(a * u + b * v + phase) / (abs(b) + 0.7) for a, b, phase in waves)
        return dither(ramp, 0.32 + 0.24 * wisps, x, y, 0.8)

    return Picture(320, 240).shade(box(0, 0, 320, 240), gas)


def stars(count: int, inks: str, sparkling: int = 0) -> Picture:
    random, picture = Random(count), Picture(320, 240)
    for index in range(count):
        dot = {(random.randrange(2, 318), random.randrange(2, 238))}
        if index < sparkling:
            picture.fill(grown(dot), random.choice("UP1"))
        picture.fill(dot, random.choice(inks))
    return picture


def planet() -> Picture:
    bands = {(x, y) for x, y in box(0, 0, 96, 56) if math.sin((y + x / 4) * 0.6 + math.sin(x / 5) * 0.7) > 0.35}
    picture = Picture(96, 56).sphere(48, 28, 26, "knuuUc").sphere(48, 28, 26, "knnpPP", bands)
    for radius, ink in ((46, "N"), (43, "2"), (40, "1"), (36, "N")):
        ring = {(x, y - (x - 48) // 4) for x, y in oval(48, 28, radius, radius / 4) - oval(48, 28, radius - 3, 8)}
        picture.fill({(x, y) for x, y in ring if y + x / 4 > 40} | (ring - oval(48, 28, 26)), ink)
    return picture
