"""The title's picture: the village under the barrow, by moonlight."""

import math

from picture import Picture, dither
from shapes import Shape, box, moved, oval

from .brush import chance
from .village import barrow_mouth, beacon, house, pine

SCREEN = box(0, 0, 320, 180)


def below(top: float, swell: float, length: float, phase: float) -> Shape:
    """All that is under a rolling skyline."""
    return {(x, y) for x, y in SCREEN if y > top + swell * math.sin(x / length + phase) + math.sin(x / 7)}


def moonlit(picture: Picture) -> Picture:
    """In night's colours, with its windows still alight."""
    return picture.swapped("nN123wmrRdbBtsfgGluUc", "knN112npPknNN1knfgknu")


def sky() -> Picture:
    picture = Picture(320, 180).shade(SCREEN, lambda x, y: dither("knupP", y / 135, x, y, 0.7))
    for star in range(110):
        picture.fill({(int(chance(star, 1) * 320), int(chance(2, star) * 95))}, "12w"[star % 3])
    for x, y in ((22, 14), (70, 58), (228, 9), (306, 70)):
        picture.fill(box(x - 2, y, 5, 1) | box(x, y - 2, 1, 5), "c").fill({(x, y)}, "w")
    picture.fill({(x, y) for x, y in oval(274, 46, 43) if (x + y) % 2}, "N").sphere(274, 46, 37, "3YYw")
    return picture.fill(oval(290, 22, 4) | oval(254, 62, 5, 4) | oval(286, 73, 2.5), "3")


def backdrop() -> Picture:
    picture = sky().fill(below(108, 7, 23, 1), "N").fill(below(118, 5, 31, 4), "n")
    hill = oval(268, 160, 88, 64) & SCREEN
    picture.shade(hill, lambda x, y: dither("fnk", (y - 100) / 70, x, y)).fill(hill - moved(hill, 0, 1), "g")
    picture.stamp(barrow_mouth().swapped("N123wgGl", "nN123fgg"), 242, 94)
    for x, y in ((-10, 88), (84, 98), (104, 104), (128, 110), (164, 112), (190, 104), (212, 100), (300, 92)):
        picture.stamp(moonlit(pine()), x, y)
    ground = below(153, 2, 40, 0)
    picture.shade(ground, lambda x, y: dither("fnk", (y - 150) / 16, x, y))
    picture.stamp(moonlit(house(64, "mrRo")), -14, 92).stamp(moonlit(house(64, "nuUc")), 66, 94)
    glow = oval(54, 158, 34, 8)
    picture.shade(glow, lambda x, y: dither("gfn", math.hypot((x - 54) / 34, (y - 158) / 8), x, y))
    return picture.stamp(beacon(), 38, 116).fill(box(0, 165, 320, 15), "k")
