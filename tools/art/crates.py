"""Pictures for crates, in cells of 20 pixels."""

from random import Random

from lettering import logo
from picture import Picture, grids, sheet
from shapes import box, limb, oval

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
    return speckled("1" * 60 + "N", seed).fill(CELL - box(0, 0, 19, 19), "N")


def grass(seed: int) -> Picture:
    picture, random = speckled("g", seed), Random(seed)
    for x, y in ((random.randrange(1, 18), row) for row in (2, 9, 16)):
        picture.fill({(x - 1, y), (x, y + 1), (x + 1, y)}, "f" if y == 9 else "G")
    return picture


def pictures() -> dict[str, Picture]:
    top, face = speckled("2", 0).bevel(CELL, "23w").bevel(box(4, 4, 12, 12), "w32"), speckled("m", 0)
    for row in range(3):
        for x in range(-5 * (row % 2), 20, 10):
            face.bevel(box(x, 7 + 4 * row, 9, 3), "rrR")
    face.bevel(box(0, 0, 20, 6), "23w").fill(box(0, 19, 20, 1), "n")
    goal = floor(3).fill(oval(9.5, 9.5, 6.6) - oval(9.5, 9.5, 4.7), "y").bevel(oval(9.5, 9.5, 2.5), "oyY")
    flowers, bush, water = grass(5), grass(1).fill(oval(10, 16, 9, 3.5), "f"), speckled("U", 0)
    for x, y, ink in ((5, 6, "w"), (14, 13, "i")):
        flowers.fill(oval(x + 0.5, y + 0.5, 1.2), ink).fill({(x, y)}, "y")
    leaves = Picture(20, 20)
    for x, y in ((10, 6), (6, 11), (14, 11), (10, 12)):
        leaves.sphere(x, y, 5, "fgGl")
    for x, y in ((2, 3), (12, 8), (5, 15)):
        water.fill(box(x, y, 4, 1) | box(x + 4, y + 1, 2, 1), "c").fill(box(x, y + 1, 4, 1), "u")
    tiles = [floor(1), floor(2).fill(limb(4 + 3j, 8 + 7j, 0.6) | limb(8 + 7j, 7 + 11j, 0.6), "N"), top, face, goal]
    crate = Picture(20, 20).fill(CELL, "d").bevel(box(1, 1, 18, 18), "bts")
    crate.shade(box(4, 4, 12, 12), lambda x, y: "b" if x % 4 == 0 or y == 4 else "B")
    crate.bevel(limb(4 + 16j, 16 + 4j, 1.9) & box(4, 4, 12, 12), "bts").fill({(2, 2), (17, 2), (2, 17), (17, 17)}, "d")
    return {
        "tiles": sheet([*tiles, grass(2), flowers, bush.stamp(leaves.outline("f")), water]),
        "crate": sheet([crate, crate.swapped("dbBts", "fgGlY")]),
        "keeper": sheet(keeper(facing, step) for facing in range(3) for step in range(2)),
        "logo": logo("CRATES", 4, "YyttB", "b").doubled(),
    }
