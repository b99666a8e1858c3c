"""The tiles of the village and the dungeon. The maps refer to them by their order."""

import math

from picture import Picture
from shapes import Shape, box, grown, limb, moved, oval

from .brush import SHADOW, bricks, chance, typed

CELL = box(0, 0, 16, 16)
RIMS = {"barrow": "dbBt", "deep": "n23w"}
FACES = {"barrow": "dbbB", "deep": "kNN1"}


def tile(ink: str = "") -> Picture:
    return Picture(16, 16).fill(CELL, ink) if ink else Picture(16, 16)


def spots(count: int, seed: int) -> list[tuple[int, int]]:
    return [(1 + int(chance(i, seed, 1) * 12), 1 + int(chance(seed, 2, i) * 12)) for i in range(count)]


def grass(seed: int) -> Picture:
    picture = tile("G")
    for index, (x, y) in enumerate(spots(seed, seed)):
        picture.fill({(x, y), (x + 1, y + 1), (x + 2, y)}, "g" if index % 2 else "l")
    return picture


def flowers(ink: str, seed: int) -> Picture:
    picture = tile()
    for x, y in ((1 + seed, 1), (10, 4 + seed), (3, 9 + seed)):
        picture.stamp(typed(".w. \n wyw \n .w. \n gg.").swapped("w", ink), x, y)
    return picture


def patch(corners: int) -> Shape:
    """What a terrain covers, a little past the cell, given a bit for each corner that it holds: NW, NE, SW, SE."""

    def depth(x: int, y: int) -> float:
        u, v = (min(max((n + 0.5) / 16, 0), 1) for n in (x, y))
        shares = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
        ripple = 0.045 * (math.sin(x * math.pi / 4) + math.sin(y * math.pi / 4 + 1))
        return sum(share for bit, share in enumerate(shares) if corners >> bit & 1) + ripple

    return {(x, y) for x, y in box(-5, -5, 26, 26) if depth(x, y) > 0.45}


def road(corners: int, seed: int = 0) -> Picture:
    area = patch(corners)
    picture = tile().fill(moved(area, 0, -1), "g").fill(area, "t").fill(area - moved(area, 0, 1), "B")
    for index, (x, y) in enumerate(spots(3, corners + seed)):
        picture.fill(box(x, y, 2, 1) & area, "Bs"[index % 2])
    return picture


def paving(corners: int) -> Picture:
    area = patch(corners)
    rim = area - (moved(area, 1, 0) & moved(area, -1, 0) & moved(area, 0, 1) & moved(area, 0, -1))
    return bricks(tile(), area, "2333", 8, 4).fill(rim, "1").fill(box(1, 4, 2, 1) & area, "w")


def meadow(corners: int) -> Picture:
    area = patch(corners)
    picture = tile().fill(area | {(x, y) for x, y in moved(area, 0, -2) if x % 2}, "g")
    for index, (x, y) in enumerate(spots(4, corners)):
        picture.fill({(x, y), (x + 1, y + 1), (x + 2, y)} & area, "fG"[index % 2])
    return picture


def water(corners: int, phase: int) -> Picture:
    area = patch(corners)
    below_bank = area & moved(area, 0, 3)
    deep = below_bank & moved(below_bank, 0, 1 + phase) & moved(area, 1 + phase, 0) & moved(area, -1 - phase, -1)
    picture = tile().fill(moved(area, 0, -1) | moved(area, 1, 0) | moved(area, -1, 0), "f").fill(area, "b")
    picture.fill(below_bank, "C").fill(deep, "U")
    return picture.fill((box(2 + phase, 4, 4, 1) | box(10 - phase, 11, 3, 1)) & deep, "c")


def cliff(part: int) -> Picture:
    """The brow (0), the face (1) or the foot (2)."""
    picture = tile("d")
    for x, y, radius in ((3, 3, 5), (12, 6, 5), (19, 3, 5), (4, 12, 4.5), (12, 15, 4), (12, -1, 4)):
        picture.bevel(oval(x, y, radius - 0.6, radius), "dbB")
    if part == 0:
        picture.fill({(x, y) for x, y in CELL if y < 7 + x % 4 % 3}, "f")
        picture.fill({(x, y) for x, y in CELL if y < 5 + x % 4 % 3}, "g")
    if part == 2:
        picture.fill({(x, y) for x, y in CELL if y > 12 + x % 3}, "f")
    return picture


def fence(across: bool) -> Picture:
    picture = tile()
    rails = box(-1, 5, 18, 2) | box(-1, 10, 18, 2) if across else box(7, -1, 2, 18)
    return picture.bevel(rails, "bBt", "d").bevel(box(6, 2, 4, 12), "bBt", "d")


def crop(ramp: str) -> Picture:
    picture = tile().shade(CELL, lambda x, y: "bbBbbbdd"[y % 8])
    plant = tile().sphere(8, 8, 5, ramp).fill(box(7, 2, 2, 3), "g").fill(box(7, 7, 1, 5), ramp[0])
    return picture.stamp(plant.outline("d"))


def flagstone(seed: int, ramp: str) -> Picture:
    picture = tile(ramp[0])
    quarters = [box(x, y, 7, 7) for x in (0, 8) for y in (0, 8)]
    slabs = (quarters, [box(0, 0, 15, 7), *quarters[1::2]])[seed % 2] if seed > 2 else [box(0, 0, 15, 15)]
    for slab in slabs:
        left, top = min(slab)
        picture.fill(slab, ramp[1]).fill(box(left, top, 4, 1) | box(left, top, 1, 2), ramp[2])
    for x, y in spots(seed % 3, seed):
        picture.fill(box(x, y, 2, 1), ramp[0])
    return picture.fill(limb(14 + 3j, 9 + 7j, 0.6) | limb(9 + 7j, 10 + 11j, 0.6) if seed == 2 else set(), ramp[0])


def wall_top(open_sides: int, ramp: str) -> Picture:
    """With a rim on each side that has a bit: north, east, south, west."""
    picture = tile("k")
    for x, y in spots(3, 5):
        picture.fill(box(x, y, 3, 2), "n")
    for width, ink in ((6, ramp[0]), (5, ramp[2]), (2, ramp[3]), (1, ramp[1])):
        rims = (
            box(0, 0, 16, width),
            box(16 - width, 0, width, 16),
            box(0, 16 - width, 16, width),
            box(0, 0, width, 16),
        )
        for bit, rim in enumerate(rims):
            if open_sides >> bit & 1:
                joints = {(x, y) for x, y in rim if (y if bit % 2 else x) % 8 == 7}
                picture.fill(rim, ink).fill(joints, ramp[1] if width == 5 else ink)
    if open_sides & 5 == 5:
        # A wall one cell thick has no dark core.
        core = box(0, 2, 16, 12) - box(14, 0, open_sides & 2, 16) - box(0, 0, (open_sides & 8) // 4, 16)
        picture.shade(core, lambda x, y: ramp[1] if y == 8 or (x + y // 8 * 8) % 16 == 4 else ramp[2])
    return picture


def wall_corner(corner: int, ramp: str) -> Picture:
    """Joins two rims round a corner of a room: NW, NE, SW or SE of the cell."""
    return tile().bevel(box(corner % 2 * 9, corner // 2 * 9, 7, 7), ramp[1:], ramp[0])


def wall_face(ramp: str, seed: int) -> Picture:
    return bricks(tile(), CELL, ramp, seed=seed).fill(box(0, 0, 16, 1) | box(0, 15, 16, 1), "k")


def steps(ramp: str) -> Picture:
    picture = tile().shade(CELL, lambda x, y: "k" if y % 4 == 3 else ramp[y // 4])
    return picture.fill(box(0, 0, 1, 16) | box(15, 0, 1, 16), "k")


def litter() -> dict[str, Picture]:
    skull = typed(".3ww3..... \n 3wwww3.... \n wkwwk3...w \n 3wwww2..3. \n .w2w2..3.. \n ......w...")
    banner = tile().bevel(box(3, 1, 10, 13) - oval(8, 15, 3), "mrR", "k").fill(oval(8, 6, 2, 3), "y")
    web = {(x, y) for x, y in CELL if x + y < 15 and (x == y or x + y in (5, 10) or x == 3 * y or y == 3 * x)}
    moss = {(x, y) for x, y in oval(8, 8, 7, 5) if chance(x // 2, y) < 0.55}
    rubble = tile().bevel(oval(5, 10, 3, 2), "N23", "n").bevel(oval(11, 5, 2), "N23", "n").fill(box(11, 12, 2, 1), "2")
    rug = tile().shade(CELL, lambda x, y: "kyrm"[x] if x < 4 else "r" if abs(y - 8) + 15 - x in (3, 7) else "m")
    return {
        "bones": tile().stamp(skull, 3, 6).outline("n"),
        "banner": banner.fill(box(2, 0, 12, 1), "y"),
        "web": tile().fill(web, "2"),
        "moss": tile().shade(moss, lambda x, y: "g" if chance(y, x) < 0.5 else "f"),
        "ivy": tile().shade({(x, y) for x, y in CELL if y < chance(x // 2) * 15}, lambda x, y: "fgGg"[(x + y * 3) % 4]),
        "rubble": rubble,
        "rug": rug,
        "plate": tile().bevel(box(2, 2, 12, 12), "bBt", "k").fill(oval(8, 8, 4) - oval(8, 8, 2.5), "y"),
        "shade_north": tile().fill(box(0, 0, 16, 5), SHADOW),
        "shade_west": tile().fill(box(0, 0, 4, 16), SHADOW),
        "shade_both": tile().fill(box(0, 0, 16, 5) | box(0, 0, 4, 16), SHADOW),
        "stairs_down": steps("knN2"),
        "stairs_up": steps("Y321"),
    }


def pool(phase: int, banks: int) -> Picture:
    """With a bank on each side that has a bit: north, east, south, west."""
    picture = tile("u").fill(box(2 + phase, 8, 4, 1) | box(10 - phase, 13, 3, 1), "U").fill({(3 + phase, 8)}, "c")
    if banks & 1:
        bricks(picture, box(0, 0, 16, 6), "knNN", 8, 3).fill(box(0, 6, 16, 1 + phase), "U")
    kerbs = (box(0, 0, 16, 1), box(14, 0, 2, 16), box(0, 14, 16, 2), box(0, 0, 2, 16))
    kerb: Shape = set().union(*(side for bit, side in enumerate(kerbs) if banks >> bit & 1))
    return picture.fill(grown(kerb), "k").fill(kerb, "2")


def tiles() -> dict[str, Picture]:
    named = {"blocked": tile().fill(CELL - box(1, 1, 14, 14), "R")}
    named |= {f"grass{seed}": grass(seed) for seed in range(5)}
    named |= {f"flowers{seed}": flowers(ink, seed) for seed, ink in enumerate("wRC")}
    named |= {f"cliff{part}": cliff(part) for part in range(3)}
    named |= {"fence": fence(True), "fence_side": fence(False), "pumpkin": crop("royY"), "cabbage": crop("gGlY")}
    for name, terrain in (("road", road), ("paving", paving), ("meadow", meadow)):
        named |= {f"{name}{corners}": terrain(corners) for corners in range(16)}
    for phase in range(2):
        named |= {f"water{corners}_{phase}": water(corners, phase) for corners in range(16)}
    for floor, ramp in RIMS.items():
        named |= {f"{floor}_top{sides}": wall_top(sides, ramp) for sides in range(16)}
    for floor, ground in (("barrow", "N12"), ("deep", "123")):
        named |= {f"{floor}_face{seed}": wall_face(FACES[floor], seed) for seed in range(3)}
        named |= {f"{floor}_floor{seed}": flagstone(seed, ground) for seed in range(5)}
        named |= {f"{floor}_corner{side}": wall_corner(side, RIMS[floor]) for side in range(4)}
    named |= {f"pool{sides}_{phase}": pool(phase, sides) for phase in range(2) for sides in range(16)}
    return named | litter() | {"jetty": tile().shade(CELL, lambda x, y: "tBBd"[x % 4])}
