"""Pictures for the dodger: a building site. All are painted at half size and then doubled."""

import cmath
import math
from itertools import pairwise
from random import Random

from lettering import logo
from picture import Picture, dither, grids, sheet
from shapes import Shape, box, limb, moved, oval

# Only outlines use the ink "k", because the game swaps it to show what a collider of pixels is.
FACE, CONE, STAR = grids(
    """
    ...yyyYY.... ....RR.... ...y...
    ..yyyYYYy... ....oR.... ...y...
    .oyyyyyyyy.. ...www3... ..yYy..
    .oooooooooyy ...www3... yyYwYyy
    .dbbssssss.. ...ooRR... ..yYy..
    .dbtssnssn.. ..oooRRr.. ...y...
    .dbtssnssns. ..wwww33.. ...y...
    ..dtssssss.. ..oooRRr.. .......
    ...ttsrrs... .rrrrrrrr. .......
    """
)
# Pen strokes through "xy" points on a grid 2 wide and 4 high, from 0 to 9.
DIGITS = (
    "00 20 24 04 00",
    "00 10 14 04 24",
    "00 20 22 02 04 24",
    "00 20 22 12 22 24 04",
    "00 02 22 20 24",
    "20 00 02 22 24 04",
    "20 00 04 24 22 02",
    "00 20 21 13 14",
    "02 00 20 24 04 02 22",
    "22 02 00 20 24 04",
)
# The town is translucent, so that it turns red with the sky.
HAZE, DISTANT, NEAR, WINDOW = "ffffff1c", "23367f30", "23367f70", "fff3ad70"
GROUND_WIDTH = 412  # wider than the screen, so that a shake shows no edge


def person(stride: float | None, bob: int) -> Picture:
    """Faces right, `stride` radians into the run, or standing if that is None."""
    picture, hip, shoulder = Picture(20, 28), complex(10, 19 + bob), complex(10, 13 + bob)
    for side, trousers, sleeve in ((-1, "n", "2"), (1, "u", "w")):
        swing = side * (0.25 if stride is None else math.sin(stride) * 0.95)
        bend = 0.2 if stride is None else 0.8 + 0.7 * side * math.cos(stride)
        knee = hip + cmath.rect(3.6, math.pi / 2 - swing)
        foot = complex(10 + 2 * side, 26) if stride is None else knee + cmath.rect(3.6, math.pi / 2 - swing + bend)
        picture.fill(limb(hip, knee, 1.7) | limb(knee, foot, 1.3), trousers).fill(limb(foot, foot + 1.5, 1.1), "w")
        if side == 1:
            picture.bevel(box(7, 11 + bob, 7, 8), "roo").fill(box(7, 16 + bob, 7, 1), "Y")
        elbow = shoulder - side + cmath.rect(3.4, math.pi / 2 + swing * 1.3)
        hand = elbow + cmath.rect(2.8, swing + (1.2 if stride is None else 0.2))
        picture.fill(limb(shoulder - side, elbow, 1.4), sleeve).fill(limb(elbow, hand, 1.2), "s")
    return picture.stamp(FACE, 4, 2 + bob).outline()


def block() -> Picture:
    wedge = {(x, y) for x, y in box(1, 1, 18, 18) if abs(x - 9.5) < (19 - y) * 0.75}
    picture = Picture(20, 20).bevel(wedge, "N13").fill({(x, y) for x, y in wedge if x > 9 and y > 6}, "N")
    picture.fill(wedge - moved(wedge, -1, 0) - box(0, 0, 20, 7), "n").fill(box(9, 7, 1, 10), "3")
    picture.shade(box(1, 2, 18, 4), lambda x, y: "yn"[(x + y) // 3 % 2]).fill(box(1, 6, 18, 1), "n")
    return picture.outline()


def cloud() -> Picture:
    picture = Picture(56, 22)
    for x, y, radius in ((23, 11, 11), (36, 13, 9), (11, 16, 7), (47, 17, 6), (27, 20, 9)):
        picture.sphere(x, y, radius, "33www", box(0, 0, 56, 21))
    return picture


def lattice(start: complex, end: complex, across: complex) -> Shape:
    """Two rails, `across` apart, with a zigzag between them."""
    bays = round(abs(end - start) / abs(across))
    zigzag = [start + (end - start) * bay / bays + across * (bay % 2) for bay in range(bays + 1)]
    bars = [(start, end), (start + across, end + across), *pairwise(zigzag)]
    return {pixel for a, b in bars for pixel in limb(a + 0.5 + 0.5j, b + 0.5 + 0.5j, 0.55)}


def town() -> Picture:
    picture, random = Picture(GROUND_WIDTH, 130), Random(4)
    picture.shade(box(0, 0, GROUND_WIDTH, 130), lambda x, y: dither(["00000000", HAZE], y / 50, x, y))
    for ink, heights in ((DISTANT, (55, 105)), (NEAR, (28, 66))):
        x = -5
        while x < GROUND_WIDTH:
            width, top = random.randrange(21, 40, 6), 130 - random.randint(*heights)
            roof = box(x + 4, top - 4, width // 2, 4) | box(x + 7, top - random.choice((4, 13)), 1, 9)
            picture.fill(box(x, top, width, 130) | roof, ink)
            for left in range(x + 3, x + width - 3, 6):
                for y in range(top + 5, 125, 8):
                    picture.fill(box(left, y, 3, 4), WINDOW if ink == NEAR and random.random() < 0.2 else DISTANT)
            x += width + random.choice((0, 2, 7))
    for x, top, reach in ((84, 22, 62), (330, 34, -56)):
        crane = lattice(complex(x, top - 8), x + 130j, 5)
        crane |= lattice(complex(x - reach // 4, top), complex(x + reach, top), 4j) | box(x - reach // 4, top, 6, 9)
        crane |= limb(complex(x + 3, top - 9), complex(x + reach * 0.7, top), 0.55)
        picture.fill(crane | box(x + reach - 4, top, 1, 22) | box(x + reach - 14, top + 22, 21, 3), NEAR)
    return picture


def fence() -> Picture:
    picture, random = Picture(GROUND_WIDTH, 24), Random(2)
    for x in range(0, GROUND_WIDTH, 6):
        top = random.choice((3, 4, 4, 5))
        picture.bevel(box(x, top, 6, 24), "nuU").fill({(x + 2, 8), (x + 2, 19)}, "n")
    for x in (12, 128, 286, 392):
        picture.stamp(Picture(10, 9).stamp(CONE).outline("n"), x, 15)
    return picture


def ground() -> Picture:
    picture, random = Picture(GROUND_WIDTH, 18), Random(1)
    picture.shade(box(0, 0, GROUND_WIDTH, 18), lambda x, y: dither("Bbd", y / 15, x, y, 0.6))
    for x in range(0, GROUND_WIDTH, 9):
        picture.bevel(oval(x + random.randrange(6), random.randrange(7, 13), random.uniform(1.2, 2.6), 1.3), "dBt")
    for x in range(0, GROUND_WIDTH, 16):
        picture.bevel(box(x, 0, 16, 4), "23w")
    return picture.fill(box(0, 4, GROUND_WIDTH, 1), "d")


def girder() -> Picture:
    picture = Picture(GROUND_WIDTH, 9).fill(lattice(1j, GROUND_WIDTH + 1j, 6j), "o")
    return picture.fill(box(0, 1, GROUND_WIDTH, 1) | box(0, 7, GROUND_WIDTH, 1), "y").outline("d")


def board() -> Picture:
    """A nine-patch."""
    picture = Picture(16, 16).bevel(box(1, 1, 14, 14), "123").outline().fill(box(3, 3, 10, 10), "n")
    return picture.fill(box(3, 3, 10, 1), "k").fill({(2, 2), (13, 2), (2, 13), (13, 13)}, "y")


def digit(strokes: str) -> Picture:
    points = [complex(3 + 3 * int(x), 3 + 3 * int(y)) for x, y in map(list, strokes.split())]
    shape = {pixel for a, b in pairwise(points) for pixel in limb(a, b, 1.8)}
    picture = Picture(12, 19).fill(moved(shape, 0, 1), "b")
    return picture.shade(shape, lambda x, y: dither("wYyyo", y / 17, x, y, 0)).outline()


def pictures() -> dict[str, Picture]:
    poses = [person(None, 0), person(None, 1), *(person(i * math.tau / 6, i % 3 // 2) for i in range(6))]
    stars = [Picture(7, 7).stamp(STAR).swapped("y", ink) for ink in "Yyo"]
    half_size = {
        "person": sheet(poses),
        "block": block(),
        "cloud": cloud(),
        "town": town(),
        "fence": fence(),
        "ground": ground(),
        "girder": girder(),
        "board": board(),
        "star": sheet(stars),
        "digits": sheet(map(digit, DIGITS)),
        "logo": logo("DODGER", 5, "YyyoR", "m", bounce=2),
    }
    return {name: picture.doubled() for name, picture in half_size.items()}
