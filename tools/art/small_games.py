"""Pictures for the games that need only a few: dodger, ball, rocks and lab."""

import cmath
import math
from random import Random

from picture import Picture, grids, sheet
from shapes import box, grown, limb, oval
from space import nebula, stars

FACE, DART = grids(
    """
    ...yyyYY.... ................
    ..yyyYYYy... ..rRRR..........
    .oyyyyyyyy.. ...23wR.........
    .oooooooooyy ....23ww3.......
    .dbbssssss.. ...1123www33....
    .dbtsskssk.. ...N2333uUcCw3..
    .dbtsskssks. ...N1wwRucCCwww.
    ..dtssssss.. ................
    ...ttsrrs... ................
    """
)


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


def dodger() -> dict[str, Picture]:
    wedge = {(x, y) for x, y in box(1, 1, 18, 18) if abs(x - 9.5) < (19 - y) * 0.75}
    block = Picture(20, 20).bevel(wedge, "N23").fill({(x, y) for x, y in wedge if x > 9 and y > 6}, "1")
    block.shade(box(1, 3, 18, 3), lambda x, y: "yn"[(x + y) // 3 % 2]).fill(box(1, 6, 18, 1), "N")
    cloud, random = Picture(56, 22), Random(1)
    for x, y, radius in ((23, 11, 11), (36, 13, 9), (11, 16, 7), (47, 17, 6), (27, 20, 9)):
        cloud.sphere(x, y, radius, "33www", box(0, 0, 56, 21))
    ground = Picture(400, 12).shade(box(0, 0, 400, 12), lambda x, y: random.choice("b" * 20 + "Bd"))
    for x in range(0, 400, 5):
        ground.bevel(oval(x + 2.5, 1, 3.4, random.uniform(3, 5)), "gGG")
    ground.fill(box(0, 0, 400, 1), "l")
    poses = [person(None, 0), person(None, 1), *(person(i * math.tau / 6, i % 3 // 2) for i in range(6))]
    half_size = {"person": sheet(poses), "block": block.outline(), "cloud": cloud, "ground": ground}
    return {name: picture.doubled() for name, picture in half_size.items()}


def ball() -> dict[str, Picture]:
    toy = Picture(32, 32).sphere(16, 16, 15, "mrrRRs").sphere(16, 16, 15, "23www", oval(7, 5, 19) - oval(4, 1, 18))
    toy.fill(oval(10, 8, 2.6, 1.8), "w").outline()
    ticks, frames = box(9, 1, 2, 18) | box(1, 9, 18, 2), []
    for radius in (7.2, 6.2, 5.2, 6.2):
        ring = Picture(20, 20).fill(oval(10, 10, radius) - oval(10, 10, radius - 1.6), "w")
        frames.append(ring.fill(ticks & oval(10, 10, radius + 2) - oval(10, 10, radius - 2) | box(9, 9, 2, 2), "y"))
    return {"ball": toy.doubled(), "target": sheet(frame.outline("u") for frame in frames).doubled()}


def rocks() -> dict[str, Picture]:
    frames = []
    for flame in ("", "oyw", "Roy"):
        ship = Picture(16, 14).stamp(DART).stamp(Picture(16, 14, {(x, 13 - y): v for (x, y), v in DART.inks.items()}))
        ship.outline()
        for x, ink in enumerate(flame):
            ship.fill(box(x, 6, 1, 2) if x < 1 + (flame[0] == "R") else box(x, 5, 1, 4), ink)
        frames.append(ship)
    sky = nebula(12, "070a16 0a1122 0d1a2e 10263a 143444").stamp(stars(130, "NN112")).stamp(stars(14, "23", 4))
    return {"ship": sheet(frames).doubled(), "backdrop": sky.doubled()}


def lab() -> dict[str, Picture]:
    metal = oval(13, 13, 12) | limb(20 + 20j, 42 + 42j, 3) | limb(21 + 27j, 27 + 21j, 2)
    metal = (metal | limb(39 + 39j, 33 + 45j, 1.9) | limb(33 + 33j, 25 + 41j, 2.2)) - oval(13, 13, 7)
    key = Picture(48, 48).bevel(metal, "boY").fill(metal - grown(box(0, 0, 48, 48) - metal), "y")
    moon = Picture(48, 48).sphere(24, 24, 23, "123ww", box(0, 0, 48, 48) - oval(33, 20, 17) - oval(12, 32, 5.6))
    for x, y, radius in ((8, 19, 3), (24, 42, 2.5), (15, 9, 1.8)):
        moon.bevel(oval(x, y, radius), "321")
    return {"key": key.outline().doubled(), "crescent": moon.outline().doubled()}
