"""What the hero opens, breaks, lights and picks up, and the pictures of the interface."""

import math

from lettering import logo
from picture import Picture, grids, sheet
from shapes import box, limb, oval

from .brush import chance, foliage, grounded, planks
from .tiles import FACES, RIMS, wall_face, wall_top

HEARTS = grids("""
    .RR.Rr. .RR.NN. .NN.NN.
    RwRRRrr RwRRnnN NnnNnnN
    RRRRRrr RRRRnnN NnnnnnN
    .RRRrr. .RRRnN. .NnnnN.
    ..Rrr.. ..RrN.. ..NnN..
    ...r... ...r... ...N...
""")
# A coin, a key, the queen's key, a heartstone, a tonic, star iron, a sword, and the sign for talk.
ITEMS = grids("""
    .......... .......... .ii....ii. .yyy..yyy. ...BBBB... ....C..... ........ww .wwwwwwww.
    ...yyyy... ...33w.... iPPiyyiPPi yRRRyyRRry ....33.... ...cCc..w. .......ww3 wwwwwwwwww
    ..yYYyyo.. ..3...w... iPyPyyPyPi yRwRRRRRry ....33.... ..UcwCc... ......ww3. wwwwwwwwww
    ..yYyoyo.. ..3...3... .iPPyyPPi. yRRRRRRrry ..3wRRR3.. .UcCwCcU.. .....ww3.. wNNwNNwNNw
    ..yYyoyo.. ...233.... ..i.yy.i.. yRRRRRrrry .3wRRRRr3. uUccCccUu. .y..ww3... wNNwNNwNNw
    ..yYyoyo.. ....3..... ....yo.... .yRRRrrry. .3RRRRRr3. uUUcccUUuu .yyww3.... wwwwwwwwww
    ..yyyyoo.. ....3..... ....yo.... ..yRrrry.. .3RRRRrr3. uuUUcUUuuu ..yy3..... .33ww3333.
    ...oooo... ....332... ....yyyo.. ...yrry... .3rrrrrr3. .uuUUuuuu. .bbyy..... ...ww.....
    .......... ....3..... ....yo.... ....yy.... ..333333.. ..uuuuuu.. bbb.y..... ...w......
    .......... ....232... ....yyyo.. .......... .......... .......... yb........ ..........
""")


def flame(phase: int, size: int) -> Picture:
    picture = Picture(2 * size + 4, 3 * size + 4)
    foot = complex(size + 2, 2 * size + 3)
    sway = math.sin(phase * math.pi / 2)
    for ink, share in (("r", 1), ("o", 0.85), ("y", 0.6), ("Y", 0.35)):
        base = foot + (1 - share) * size * 0.6j
        for lean, height in ((0.3 * sway, 2), (-0.7, 1.1 + 0.3 * sway), (0.7, 1.1 - 0.3 * sway)):
            picture.fill(limb(base, base + complex(lean, -height) * size * share, size * share * 0.85, 0.6), ink)
    return picture


def chest(is_open: bool) -> Picture:
    picture = Picture(18, 20).bevel(box(2, 10, 14, 7), "mrr")
    if is_open:
        picture.bevel(box(2, 2, 14, 5), "mmr").fill(box(2, 7, 14, 4), "y").fill(box(3, 7, 12, 3), "k")
    else:
        picture.bevel(box(2, 5, 14, 5) | box(3, 4, 12, 1), "rRR").fill(box(2, 10, 14, 1), "k")
        picture.fill(box(4, 4, 2, 6) | box(12, 4, 2, 6), "y").bevel(box(8, 9, 2, 4), "oyY")
    return grounded(picture.fill(box(4, 11, 2, 6) | box(12, 11, 2, 6), "o"), 17, 9)


def gate(height: int) -> Picture:
    picture = Picture(16, 26)
    for x in (1, 6, 11):
        bar = box(x, 22 - height, 3, height) | {(x + 1, 21 - height)}
        picture.fill(box(x - 1, 20, 5, 3), "n").shade(bar, lambda i, j: "w21"[(i - 1) % 5])
    return picture.bevel(box(0, 28 - height, 16, 2), "bBt").outline() if height > 9 else picture


def door(is_royal: bool) -> Picture:
    picture = planks(Picture(32, 26), 0, 2, 32, 24).fill(box(15, 2, 2, 24), "k")
    picture.bevel(box(0, 6, 32, 2) | box(0, 20, 32, 2), "123").bevel(box(0, 0, 32, 3), "123")
    if is_royal:
        return picture.swapped("dbB123", "npPoyY").stamp(Picture(12, 12).stamp(ITEMS[2], 1, 1).outline(), 10, 8)
    return picture.bevel(box(12, 10, 8, 8), "23w", "k").fill(box(15, 12, 2, 4), "k")


def cracked_wall(floor: str) -> Picture:
    """It hides a doorway, and the rims on both sides of it."""
    picture = sheet([wall_top(4, RIMS[floor])] * 3 + [wall_face(FACES[floor], seed) for seed in range(3)], 3)
    cracks = ((23 + 12j, 26 + 20j), (26 + 20j, 21 + 27j), (26 + 20j, 33 + 25j), (24 + 22j, 15 + 20j))
    return picture.fill(oval(23, 30, 4, 3).union(*(limb(start, end, 0.9) for start, end in cracks)), "k")


def crystal(ramp: str) -> Picture:
    picture = Picture(18, 26)
    for x, top, half in ((9, 1, 3), (4, 10, 2), (14, 8, 2)):
        shard = {(i, j) for i, j in box(x - half, top, 2 * half, 22 - top) if abs(i + 0.5 - x) < j - top + 1}
        part = Picture(18, 26).fill(shard, ramp[0]).fill(shard & box(0, 0, x + 1, 26), ramp[1])
        picture.stamp(part.fill(box(x - 1, top + 1, 1, (22 - top) // 2), ramp[2]))
    return grounded(picture.bevel(oval(9, 21, 7.5, 2.2), "nN1"), 23, 8)


def spikes(height: int) -> Picture:
    picture = Picture(16, 16).bevel(box(1, 1, 14, 14), "nN1")
    for x, y in ((4, 6), (10, 6), (4, 13), (10, 13)):
        picture.fill(box(x - 1, y - 1, 4, 2), "k").fill(box(x, y - height, 1, height), "w")
        picture.fill(box(x + 1, y - height + 2, 1, height - 2) | box(x - 1, y - height + 3, 1, height - 3), "R")
    return picture


def furniture() -> dict[str, Picture]:
    pot = Picture(16, 18).sphere(8, 10, 6, "bBot").bevel(oval(8, 4, 4, 2.2), "Bts").fill(box(6, 3, 4, 2), "d")
    bush = foliage(Picture(18, 18), [(9, 6, 5), (6, 10, 5), (12, 10, 5)], "fgGl").fill({(5, 9), (12, 6), (11, 12)}, "R")
    block = Picture(16, 20).bevel(box(1, 12, 14, 7), "fgg").bevel(box(1, 1, 14, 12), "gGl")
    bowl = Picture(16, 18).bevel(box(6, 8, 4, 6) | box(4, 13, 8, 2), "nN1").bevel(oval(8, 6, 6.5, 4), "bBy")
    sign = Picture(18, 20).fill(box(8, 10, 2, 7), "b").bevel(box(2, 3, 14, 9), "bBt")
    tablet = Picture(18, 20).bevel(oval(9, 7, 6, 5) | box(3, 7, 12, 10), "23w")
    writing = {(x, y) for x in range(5, 13) for y in (5, 7, 9) if chance(x, y) < 0.75}
    shrine = Picture(20, 30).bevel(box(2, 22, 16, 5), "123").bevel(limb(10 + 5j, 10 + 19j, 3.5, 5), "23w")
    shrine.fill(oval(10, 11, 3) - oval(10, 11, 1.5) | box(9, 14, 2, 6), "c")
    sconce = Picture(8, 8).bevel(box(1, 1, 6, 2) | box(3, 3, 2, 4), "N12")
    return {
        "pot": grounded(pot.fill({(x, 10 + x % 2) for x in range(3, 13)}, "m"), 15, 7),
        "bush": grounded(bush, 14, 9, 3),
        "block": block.fill(oval(8, 7, 4) - oval(8, 7, 2.5), "Y").outline(),
        "brazier": grounded(bowl.fill(oval(8, 5, 4.5, 1.6), "k"), 15, 7),
        "sign": grounded(sign.fill(writing, "d"), 17, 5),
        "tablet": grounded(tablet.fill(writing | {(x, y + 6) for x, y in writing}, "1"), 17, 8),
        "shrine": grounded(shrine, 27, 10),
        "sconce": sconce.outline(),
    }


def panel() -> Picture:
    picture = Picture(16, 16).fill(box(1, 0, 14, 16) | box(0, 1, 16, 14), "k").bevel(box(1, 1, 14, 14), "bBt")
    picture.fill(box(3, 3, 10, 10), "k").fill(box(3, 4, 10, 9), "n")
    return picture.fill({at for x in (1, 12) for y in (1, 12) for at in box(x, y, 3, 3)} - box(3, 3, 10, 10), "y")


def pictures() -> dict[str, Picture]:
    coins = (Picture(10, 10).bevel(oval(5, 5, width, 3.6), "oyY").outline() for width in (3.4, 2.4, 1.1, 2.4))
    puffs = (oval(6, 6, radius) - oval(7, 7, hole) for radius, hole in ((3, 0.1), (5, 0.1), (5.5, 3), (5.5, 5)))
    urgent = ITEMS[-1].swapped("N", "w").fill(box(4, 1, 2, 3) | box(4, 5, 2, 1), "r")
    return furniture() | {
        "hearts": sheet(Picture(9, 8).stamp(heart, 1, 1).outline() for heart in HEARTS),
        "items": sheet(Picture(12, 12).stamp(item, 1, 1).outline() for item in [*ITEMS, urgent]),
        "coin": sheet(coins),
        "puff": sheet(Picture(12, 12).bevel(puff, "3ww") for puff in puffs),
        "flame": sheet(flame(phase, 4) for phase in range(4)),
        "ember": sheet(flame(phase, 9) for phase in range(4)),
        "chest": sheet([chest(False), chest(True)]),
        "gate": sheet(gate(height) for height in (1, 7, 13, 19)),
        "door": sheet([door(False), door(True)]),
        "crystal": sheet(crystal(ramp) for ramp in ("rRs", "gGY", "UcC", "Piw")),
        "spikes": sheet(spikes(height) for height in (0, 2, 6)),
        "crack": sheet(cracked_wall(floor) for floor in RIMS),
        "panel": panel(),
        "logo": logo("DELVE", 5, "Yyor", "m"),
        "the_end": Picture(150, 32).stamp(logo("THE", 3, "Yyor", "m"), 7).stamp(logo("END", 3, "Yyor", "m"), 79),
    }
