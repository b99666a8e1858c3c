"""Stars and a planet, for StarTrooper's skies."""

import math
from random import Random

from picture import Picture
from shapes import box, grown, oval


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
