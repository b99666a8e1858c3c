"""What stands in the village: houses, trees and the clutter between them."""

from picture import Picture, dither
from shapes import box, limb, moved, oval

from .brush import SHADOW, bricks, chance, foliage, grounded, planks


def window(picture: Picture, x: int, y: int) -> None:
    picture.bevel(box(x, y, 9, 8), "oyY", "d").fill(box(x + 4, y, 1, 8) | box(x, y + 3, 9, 1), "b")
    picture.bevel(box(x - 1, y + 10, 11, 2), "dbB").shade(
        box(x - 1, y + 8, 11, 2), lambda i, j: "gRGwg"[(i + j * 2) % 5]
    )


def house(width: int, tiles: str, is_stone: bool = False) -> Picture:
    """A cottage with a dormer and a chimney. `tiles` is its roof's ramp of four."""
    picture = Picture(width, 68)
    middle = width // 2
    walls = box(3, 38, width - 6, 27)
    if is_stone:
        bricks(picture, walls, "1223", 6)
    else:
        picture.shade(walls, lambda x, y: "t" if y < 43 or chance(x // 2, y) < 0.05 else "s")
        picture.fill({at for x in (3, middle - 10, middle + 8, width - 5) for at in box(x, 38, 2, 27)}, "b")
    bricks(picture, box(3, 60, width - 6, 5), "N123", 6, 3)
    doorway = box(middle - 6, 51, 12, 14) | oval(middle, 51, 6, 5)
    picture.bevel(doorway, "ddd", "d").shade(doorway, lambda x, y: "Bbbd"[x % 4]).fill(box(middle + 3, 56, 2, 2), "y")
    window(picture, 9, 46)
    window(picture, width - 18, 46)

    def shingle(x: int, y: int) -> str:
        along = x + y // 5 % 2 * 3
        if y % 5 == 4 or (y % 5 == 3 and along % 6 in (0, 5)):
            return tiles[0]
        return tiles[1 + (chance(along // 6, y // 5) < 1.15 - y / 40) + (y % 5 == 0 and along % 6 in (2, 3))]

    roof = {(x, y) for x, y in box(1, 9, width - 2, 31) if abs(x + 0.5 - middle) < middle - (40 - y) / 5}
    picture.shade(roof, shingle).fill(roof - moved(roof, 0, 2), tiles[3]).fill(moved(roof, 0, 1) - roof, "d")
    gable = {(x, y) for x, y in box(middle - 14, 22, 28, 19) if abs(x + 0.5 - middle) < y - 22}
    picture.fill(moved(gable, 0, -3), "d").fill(moved(gable, 0, -2), tiles[3]).fill(gable, "b")
    picture.fill(gable & moved(gable, 0, 2), "s").bevel(oval(middle, 34, 3), "oyY", "d")
    bricks(picture, box(width - 20, 3, 8, 13), "N123", 4, 3).bevel(box(width - 21, 1, 10, 3), "123")
    return Picture(width, 68).fill(box(3, 62, width - 3, 6), SHADOW).stamp(picture.outline())


def tree(ramp: str, fruit: str = "") -> Picture:
    picture = Picture(44, 52).bevel(limb(22 + 30j, 22 + 44j, 3, 4) | oval(22, 47, 6.5, 2), "dbB")
    clumps: list[tuple[float, float, float]] = [(22, 11, 10), (12, 18, 10), (32, 18, 10), (10, 28, 8.5), (34, 28, 8.5)]
    foliage(picture, [*clumps, (22, 31, 9), (22, 20, 9)], ramp)
    if fruit:
        for x, y in ((10, 20), (19, 9), (30, 16), (24, 26), (34, 29), (13, 30)):
            picture.bevel(oval(x, y, 1.8), fruit)
    return grounded(picture, 47, 16, 5)


def pine() -> Picture:
    picture = Picture(32, 52).bevel(box(14, 40, 5, 9), "dbB")
    for top, half in ((22, 14), (14, 12), (7, 9), (1, 6)):
        tall = half * 1.4
        cone = {(x, y) for x, y in box(0, top, 32, int(tall) + 3) if abs(x - 15.5) < (y - top + 1) / 1.4}
        cone = {(x, y) for x, y in cone if y < top + tall + x % 3 - abs(x - 15.5) / 4}
        picture.fill(moved(cone, 0, 2) & set(picture.inks), "n").fill(cone, "f")
        picture.fill({(x, y) for x, y in cone if x + y % 3 < 18}, "g").fill(cone - moved(cone, 2, 1), "G")
    return grounded(picture, 48, 11, 3.5)


def beacon() -> Picture:
    picture = Picture(32, 46)
    bricks(picture, box(2, 33, 28, 10), "N123", 7, 5).bevel(box(1, 29, 30, 5), "23w")
    bricks(picture, box(10, 12, 12, 20), "N123", 6).bevel(oval(16, 24, 2.5, 3.5), "oyY", "N")
    picture.sphere(16, 4, 13, "bBoy", oval(16, 4, 12, 10) - box(0, -9, 32, 14)).bevel(oval(16, 5, 13, 3), "oyY")
    return grounded(picture.fill(oval(16, 5, 10, 1.6), "d"), 42, 16, 4)


def stall() -> Picture:
    picture = planks(Picture(52, 50), 3, 36, 46, 11).fill(box(3, 12, 2, 24) | box(47, 12, 2, 24), "b")
    picture.bevel(box(2, 33, 48, 4), "Btt")
    for x, ramp in ((8, "mrR"), (13, "gGl"), (38, "Ucw"), (43, "oyY")):
        picture.sphere(x, 32, 2.6, ramp).fill(box(x - 1, 28, 2, 2), "3")
    awning = box(2, 1, 48, 9) | {at for x in range(5, 50, 6) for at in oval(x, 10, 3)}
    picture.shade(awning, lambda x, y: ("Rr", "w3")[(x - 2) // 6 % 2][y > 7])
    return grounded(picture, 46, 26, 4)


def well() -> Picture:
    picture = bricks(Picture(28, 36), oval(14, 26, 11, 7), "N123", 5).bevel(oval(14, 22, 11, 4.5), "23w")
    picture.fill(oval(14, 22, 8, 2.5), "u").fill(box(3, 9, 2, 13) | box(23, 9, 2, 13), "b").fill(box(14, 9, 1, 6), "t")
    bricks(picture, box(1, 2, 26, 8), "mrrR", 4, 3).bevel(box(12, 15, 5, 4), "bBt")
    return grounded(picture, 31, 13, 4)


def barrow_mouth() -> Picture:
    picture = Picture(56, 46).fill(box(12, 12, 32, 34), "k").fill(box(18, 38, 20, 2), "n").fill(box(17, 42, 22, 3), "N")
    for x in (5, 40):
        bricks(picture, box(x, 12, 11, 33), "N123", 16, 11).fill(box(x + 4, 25, 2, 5) | box(x + 3, 27, 4, 1), "C")
    picture.bevel(limb(7 + 9j, 49 + 8j, 6), "123", "k").fill(oval(24, 9, 3, 2) | oval(32, 9, 3, 2), "p")
    return foliage(picture.fill(box(27, 6, 2, 6), "n"), [(7, 6, 5), (14, 4, 3.5), (48, 5, 4.5)], "fgGl").outline()


def washing() -> Picture:
    picture = Picture(48, 28).bevel(box(2, 2, 2, 23) | box(44, 2, 2, 23), "dbB").fill(box(4, 4, 40, 1), "t")
    picture.bevel(box(7, 5, 11, 13), "3ww").bevel(box(21, 5, 10, 4) | box(23, 5, 6, 10), "rRR")
    return picture.bevel(box(34, 5, 7, 11) - box(37, 10, 1, 6), "uUc").outline()


def straw(x: int, y: int) -> str:
    return "b" if y == 11 else dither("BtyY", 1.25 - y / 24 - x / 50 - chance(x, y // 3) / 3, x, y, 0)


def clutter() -> dict[str, Picture]:
    barrel = Picture(16, 20).shade(limb(8 + 8j, 8 + 12j, 6), lambda x, y: "2" if y in (9, 14) else "Bbd"[x % 3])
    crate = planks(Picture(16, 20), 1, 7, 14, 10).bevel(box(1, 3, 14, 5), "Btt").fill(limb(2 + 15j, 13 + 9j, 1), "t")
    anvil = Picture(20, 18).bevel(box(5, 10, 10, 5), "dbB").bevel(box(4, 3, 14, 4) | box(1, 3, 4, 2), "123")
    grave = Picture(16, 20).bevel(oval(8, 7, 5) | box(3, 7, 10, 10), "123").fill(box(7, 5, 2, 8) | box(5, 7, 6, 2), "1")
    lamp = Picture(12, 34).fill(box(5, 9, 2, 22), "N").bevel(box(3, 4, 6, 6), "oyY").fill(box(2, 2, 8, 2), "N")
    hay = Picture(24, 22).shade(oval(12, 14, 10, 11) & box(0, 0, 24, 19), straw)
    logs = Picture(24, 18)
    for x, y in ((5, 12), (12, 12), (19, 12), (8, 6), (15, 6)):
        logs.bevel(oval(x, y, 3), "Bts", "d").fill({(x, y)}, "b")
    return {
        "barrel": grounded(barrel.bevel(oval(8, 5, 5.5, 2.6), "bBt"), 17, 8),
        "crate": grounded(crate, 17, 8),
        "anvil": grounded(anvil.fill(box(8, 7, 5, 3), "N"), 15, 8),
        "grave": grounded(grave.fill(box(3, 15, 4, 2), "g"), 17, 7),
        "lamp": grounded(lamp.fill(box(4, 29, 4, 2), "1"), 31, 5),
        "hay": grounded(hay, 19, 12),
        "logs": grounded(logs, 15, 12),
        "rock": grounded(Picture(18, 16).sphere(9, 8, 8, "N123", oval(9, 8, 7, 5) | oval(7, 6, 4)), 12, 8),
        "lily": Picture(12, 10).bevel(oval(6, 5, 5, 3) - box(6, 5, 5, 1), "gGl").bevel(oval(5, 3, 2), "iiw"),
    }


def pictures() -> dict[str, Picture]:
    buildings = {"cottage": house(64, "mrRo"), "hall": house(80, "nuUc"), "smithy": house(64, "nN12", is_stone=True)}
    trees = {"oak": tree("fgGl"), "apple_tree": tree("fgGl", "mrR"), "maple": tree("mroy"), "pine": pine()}
    rest = {"beacon": beacon(), "stall": stall(), "well": well(), "mouth": barrow_mouth(), "washing": washing()}
    return buildings | trees | rest | clutter() | {"thatch": house(64, "bBty")}
