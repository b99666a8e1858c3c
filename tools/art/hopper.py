"""Pictures for hopper: its creatures and things here, and its tiles and backdrops from beside this file."""

import cmath
import math

import hopper_backdrops
import hopper_tiles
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
# The body's drop, then where the back and front feet are: idle twice, run four times, jump, fall.
POSES = [(2, 4 + 14j, 10 + 14j), (3, 4 + 14j, 10 + 14j), (2, 2 + 14j, 12 + 13j), (1, 3 + 12j, 10 + 14j)]
POSES += [(2, 9 + 14j, 4 + 13j), (3, 6 + 14j, 8 + 14j), (1, 3 + 14.4j, 6 + 14.4j), (1, 2 + 11j, 12 + 12j)]


def frog(drop: int, back: complex, front: complex) -> Picture:
    picture = Picture(16, 16).fill(limb(complex(10, 9 + drop), front, 1) | limb(front, front + 2, 0.9), "g")
    picture.stamp(FROG, 2, drop).bevel(limb(complex(6, 10 + drop), back, 1.8, 1), "gGl")
    return picture.fill(limb(back, back + 2, 0.9), "G").outline()


def beetle(frame: int) -> Picture:
    legs = {(x + y * (1 - 2 * frame), 13 + y) for x in (4, 7, 10) for y in range(2)}
    return Picture(16, 16).fill(legs, "1").stamp(BEETLE, 1, 6 + frame).outline()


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


def bat(tip: complex) -> Picture:
    """In flight, with the left wing's tip at `tip`."""
    wing = limb(8 + 8j, tip + 2 - 1j, 1.4) | limb(tip + 2 - 1j, tip + 2j, 1.4, 0.7) | limb(8 + 10j, tip + 3 + 1j, 1.4)
    picture = Picture(22, 16).bevel(wing, "rRs").bevel(oval(11, 9, 4, 4.4) | limb(9 + 6j, 8 + 2.5j, 1.4, 0.7), "pPi")
    return picture.fill(box(8, 7, 2, 2), "Y").fill({(9, 8)}, "k").fill({(9, 11)}, "w").mirror().outline()


def hanging_bat(eye: str) -> Picture:
    picture = Picture(22, 16).fill(box(9, 0, 1, 3), "o").bevel(oval(11, 10, 4, 3) | box(8, 12, 2, 3), "pPi")
    picture.bevel(oval(11, 5.5, 4.6, 4), "mrR").fill(box(10, 4, 1, 5), "m")
    return picture.fill(box(8, 10, 2, 1 + (eye == "Y")), eye).mirror().outline()


def quills(middle: complex, angles: range, length: float) -> Picture:
    picture = Picture(20, 16)
    for angle in angles:
        way = cmath.rect(1, -math.radians(angle))
        picture.fill(limb(middle + 3 * way, middle + length * way, 1.5, 0.6), "o")
        picture.fill(limb(middle + (length - 1) * way, middle + length * way, 0.7), "Y")
    return picture.sphere(middle.real, middle.imag, 4.6, "mrRo")


def hedgehog(stride: int, length: float = 7.5) -> Picture:
    picture = quills(9 + 10j, range(55, 200, 28), length).bevel(limb(13 + 11j, 17 + 12j, 2.8, 1), "tss")
    picture.fill(box(14, 10, 1, 2) | {(17, 11)}, "k").fill(box(6 + stride, 14, 2, 1) | box(12 - stride, 14, 2, 1), "t")
    return picture.outline()


def curled_hedgehog(turn: int) -> Picture:
    return quills(10 + 9j, range(-turn, 360 - turn, 45), 6.8).outline()


def dizzy_hedgehog(side: int) -> Picture:
    """On its back, with its soft belly up."""
    picture = Picture(20, 16).bevel(oval(9, 12.5, 7, 2.6), "mrR").bevel(oval(10, 10.5, 6, 2.6), "tss")
    picture.bevel(limb(14 + 11j, 17 + 9j, 2.2, 1), "tss").fill({(15, 10), (14, 10), (17, 8)}, "k")
    picture.fill(box(6, 6 + side, 2, 3) | box(10, 7 - side, 2, 3), "t").outline()
    return picture.fill(oval(7.5 + 8 * side, 2.5, 1.2) | {(14 - 7 * side, 3)}, "y")


def crate() -> Picture:
    picture = Picture(16, 16).fill(box(0, 0, 16, 16), "k").bevel(box(1, 1, 14, 14), "bBt")
    picture.shade(box(3, 3, 10, 10), lambda x, y: "d" if x % 3 == 0 or y == 3 else "b")
    picture.bevel(limb(3 + 13j, 13 + 3j, 1.6) & box(3, 3, 10, 10), "BBt")
    for x, y in ((1, 1), (12, 1), (1, 12), (12, 12)):
        picture.bevel(box(x, y, 3, 3), "23w")
    return picture


def raft() -> Picture:
    picture = Picture(32, 10)
    for x in range(4, 32, 6):
        picture.bevel(oval(x, 5, 3.4, 4), "bBt").fill(oval(x, 5, 1.2), "b")
    return picture.bevel(box(1, 1, 30, 2), "BtY").outline("d")


def slab() -> Picture:
    picture = Picture(32, 12).bevel(box(1, 1, 30, 5) | oval(16, 5, 14, 6) & box(0, 1, 32, 10), "123")
    for x in (8, 15, 22):
        picture.fill(box(x, 3, 3, 1) | box(x + 1, 4, 1, 2), "y").fill({(x + 1, 6)}, "o")
    return picture.outline()


def cloud() -> Picture:
    picture = Picture(36, 16)
    for x, y, radius in ((7, 8, 6), (29, 8, 6), (14, 7, 6), (22, 7, 6), (18, 9, 6)):
        picture.sphere(x, y, radius, "3Cwww")
    return picture.fill(box(14, 7, 1, 2) | box(21, 7, 1, 2) | box(17, 10, 2, 1), "u").outline("U")


def lava(frame: int) -> Picture:
    picture = Picture(16, 32)
    for x in range(16):
        crest = round(2 + 1.2 * math.sin((x + 4 * frame) * math.tau / 16))
        picture.shade(box(x, crest, 1, 32), lambda i, y: dither("yoRrm", (y / 34) ** 0.7, i, y))
        picture.fill({(x, crest)}, "Y")
    return picture.fill(oval(4, 14 - 2 * frame, 1.4) | oval(12, 24 - 2 * frame, 1), "y")


def heat() -> Picture:
    """The glow over lava."""
    ramp = [f"f7703f{opacity:02x}" for opacity in range(0, 120, 20)]
    return Picture(16, 40).shade(box(0, 0, 16, 40), lambda x, y: dither(ramp, (y / 40) ** 1.5, x, y))


def panel() -> Picture:
    corners = {(x, y) for x in (1, 10) for y in (1, 10)}
    return Picture(12, 12).fill(box(1, 1, 10, 10) - corners, "t").outline().fill(box(2, 2, 8, 8), "2b2447e8")


def clock() -> Picture:
    picture = Picture(12, 12).sphere(6, 6, 5, "23ww")
    return picture.fill(box(5, 3, 1, 4) | box(5, 6, 4, 1), "n").outline()


def pictures() -> dict[str, Picture]:
    platform = Picture(48, 8).bevel(box(1, 1, 46, 6), "123").fill(box(1, 1, 46, 1), "w")
    walking = [hedgehog(0), hedgehog(1), hedgehog(0, 9)]
    return {
        **hopper_tiles.pictures(),
        **hopper_backdrops.pictures(),
        "hopper": sheet(frog(*pose) for pose in POSES),
        "coin": sheet(coin(half_width) for half_width in (5, 3.6, 1.3, 3)),
        "beetle": sheet(map(beetle, range(2))),
        "bat": sheet([bat(2 + 4j), bat(1.5 + 8j), bat(3 + 11j), hanging_bat("k"), hanging_bat("Y")]),
        "hedgehog": sheet([*walking, *map(curled_hedgehog, (0, 15, 30)), *map(dizzy_hedgehog, range(2))]),
        "crate": crate(),
        "raft": raft(),
        "slab": slab(),
        "cloud": cloud(),
        "lava": sheet(map(lava, range(4))),
        "heat": heat(),
        "spring": sheet([spring(8), spring(1)]),
        "platform": platform.shade(box(4, 3, 40, 2), lambda x, y: "yN"[(x + y) // 3 % 2]).outline(),
        "flag": sheet(map(flag, range(3))),
        "panel": panel(),
        "clock": clock(),
        "logo": logo("HOPPER", 4, "YllGGg", "f", bounce=3),
    }
