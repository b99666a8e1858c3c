"""Pictures for crates, in cells of 20 pixels."""

import cmath
import math
from random import Random

from lettering import logo
from picture import Picture, grids, sheet
from shapes import box, grown, limb, moved, oval

KEEPER = grids(
    """
    ....oyyyyo.... ....oyyyyo.... ....oyyyy.....
    ...oyYYyyyo... ...oyYYyyyo... ...oyYYyyy....
    ..oyYyyyyyyo.. ..oyYyyyyyyo.. ..oyYyyyyyy...
    ..oyoyyoyyoo.. ..oyyyyyyyyo.. ..oyyyyoyoyy..
    ..otsstsstso.. ..oyyoyyoyyo.. ..oyyotsss....
    ..tsskssksst.. ..toyoyyoyot.. ..ooyssssk....
    ..tsskssksst.. ..toooooooot.. ..ootssssks...
    ...sssRRsss... ...BooooooB... ...otssssR....
    ...wUssssUw... ...wUttttUw... ....3tssst....
    ..wwUwwwwUww.. ..wwUUwwUUww.. ...3wwwUU.....
    ..3wyccccyw3.. ..3wwUUUUww3.. ...Uwwwwwss...
    ...UUcUUcUU... ...UUUUUUUU... ...UU333Uss...
    ...UUUUUUUU... ...UuuUUuuU... ...UUUUUU.....
    ...uUUuuUUu... ...uUUuuUUu... ...uUUUUu.....
    """
)
CELL = box(0, 0, 20, 20)


def keeper(facing: int, step: int) -> Picture:
    picture = Picture(20, 20)
    for side, x in enumerate((6, 11) if facing < 2 else ((5, 11), (7, 9))[step]):
        picture.bevel(box(x, 15, 3, 4 - (side == step and facing < 2)), "dbu")
        if facing < 2:
            picture.fill(box(4 + 10 * side, 12, 2, 1 + (side == step)), "s")
    return picture.stamp(KEEPER[facing], 3, 1).outline()


def speckled(inks: str, seed: int) -> Picture:
    random = Random(seed)
    return Picture(20, 20).shade(CELL, lambda x, y: random.choice(inks))


def floor(seed: int) -> Picture:
    slab = speckled("1" * 70 + "N", seed).fill(CELL - box(0, 0, 19, 19), "N")
    return slab.fill(box(0, 0, 3, 1) | box(0, 0, 1, 3), "2")


def grass(seed: int) -> Picture:
    picture, random = speckled("g", seed), Random(seed)
    for x, y in ((random.randrange(1, 18), row) for row in (2, 9, 16)):
        picture.fill({(x - 1, y), (x, y + 1), (x + 1, y)}, "f" if y == 9 else "G")
    return picture


def garden() -> list[Picture]:
    flowers, bush, leaves = grass(5), grass(1).fill(oval(10, 16, 9, 3.5), "f"), Picture(20, 20)
    for x, y, ink in ((5, 6, "w"), (14, 13, "i")):
        flowers.fill(grown({(x, y)}), ink).fill({(x, y)}, "y").fill(box(x, y + 2, 1, 2), "f")
    for x, y in ((10, 6), (6, 11), (14, 11), (10, 12)):
        leaves.sphere(x, y, 5, "fgGl")
    return [grass(2), grass(8), flowers, bush.stamp(leaves.outline("f"))]


def walls() -> list[Picture]:
    """The top of a wall, and a wall that shows its face."""
    top, face = speckled("1", 0), speckled("m", 0)
    for stone in (box(0, 0, 12, 9), box(13, 0, 7, 9), box(0, 10, 7, 9), box(8, 10, 12, 9)):
        top.bevel(stone, "23w")
    for row in range(3):
        for x in range(-5 * (row % 2), 20, 10):
            face.bevel(box(x, 8 + 4 * row, 9, 3), "rrR" if row < 2 else "mrr")
    face.fill(box(0, 0, 20, 7), "1").bevel(box(0, 0, 12, 7), "23w").bevel(box(13, 0, 7, 7), "23w")
    return [top, face.fill(box(0, 19, 20, 1), "k")]


def goal(radius: float) -> Picture:
    ring = oval(9.5, 9.5, radius) - oval(9.5, 9.5, radius - 1.9) | oval(9.5, 9.5, 2.5)
    return Picture(20, 20).fill(moved(ring, 0, 1), "n").bevel(ring, "oyY")


def shadows() -> list[Picture]:
    """Of a wall above, to the left, both, and at the corner alone."""
    above, left = box(0, 0, 20, 4), box(0, 0, 4, 20)
    return [Picture(20, 20).fill(shape, "18122660") for shape in (above, left, above | left, above & left)]


def crate() -> Picture:
    picture = Picture(20, 20).fill(CELL, "d").bevel(box(1, 1, 18, 18), "bts")
    picture.shade(box(4, 4, 12, 12), lambda x, y: "b" if x % 4 == 0 or y == 4 else "B")
    picture.bevel(limb(4 + 16j, 16 + 4j, 1.9) & box(4, 4, 12, 12), "bts")
    return picture.fill({(2, 2), (17, 2), (2, 17), (17, 17)}, "d")


def star(ramp: str) -> Picture:
    middle = 11 + 11.5j
    arms = [limb(middle, middle + cmath.rect(9, math.tau * (arm / 5 - 0.25)), 4.6, 0.7) for arm in range(5)]
    return Picture(22, 22).bevel({pixel for arm in arms for pixel in arm}, ramp).outline()


def pictures() -> dict[str, Picture]:
    cracked = floor(3).fill(limb(4 + 3j, 8 + 7j, 0.6) | limb(8 + 7j, 7 + 11j, 0.6), "N")
    tiles = [floor(1), floor(2), cracked, *walls(), *map(goal, (6.6, 7.5, 5.7)), *garden(), *shadows()]
    return {
        "tiles": sheet(tiles, 8),
        "crate": sheet([crate(), crate().swapped("dbBts", "fgGlY"), crate().swapped("dbBts", "kmrRs")]),
        "keeper": sheet(keeper(facing, step) for facing in range(3) for step in range(2)),
        "star": sheet([star("nN1"), star("oyY")]),
        "logo": logo("CRATES", 4, "YyttB", "b"),
        "solved": logo("SOLVED", 3, "YllGg", "f", bounce=2),
    }
