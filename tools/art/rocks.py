"""Pictures for rocks. None is enlarged, and none has a colour from outside the palette."""

import cmath
import math
from random import Random
from statistics import mode

from lettering import logo
from picture import PALETTE, Picture, dither, grids, sheet
from shapes import box, grown, limb, oval

HEADINGS = 48
SUN = cmath.rect(1, math.radians(-135))
SHIELD, FAN, LIFE = grids(
    """
    CCCwccc Y..Y..Y ...w...
    CCCwccc y..y..y ..ww3..
    CCCwccc .y.y.y. ..wc3..
    CCCwccc .y.y.y. R.wU3.r
    .CCwcc. ..ooo.. Rwww33r
    ..Cwc.. ..ooo.. R3ww32r
    ...w... ...R... R..o..r
    """
)


def hull_ink(point: complex, heading: complex) -> str:
    """The ink at a point of a ship that faces right, lit as it will be once turned to `heading`. "" is clear."""
    ahead, aside = point.real, abs(point.imag)
    is_lit = (point.imag * 1j * heading / SUN).real >= 0
    if math.hypot((ahead - 1.5) / 3, aside / 1.5) < 1:
        return "C" if ahead > 2 else "U"
    if ahead > -5.5 and aside < min(3, (10.5 - ahead) * 0.42):
        return "w" if is_lit else "3"
    if 5 < aside < 7.3 and -7 < ahead < 0:
        return "R" if is_lit else "r"
    if aside < 6 and -4 - aside * 0.3 < ahead < 4.5 - aside * 1.2:
        return "3" if is_lit else "2"
    return ""


def hull(turn: int) -> Picture:
    """Each heading is painted afresh, because a picture this small loses its outline when it is turned."""
    picture, heading = Picture(24, 24), cmath.rect(1, -math.tau * turn / HEADINGS)
    for x, y in box(0, 0, 24, 24):
        samples = [complex(x - 11.5 + i / 3, y - 11.5 + j / 3) for i in (0, -1, 1) for j in (0, -1, 1)]
        if ink := mode(hull_ink(sample / heading, heading) for sample in samples):
            picture.fill({(x, y)}, ink)
    return picture.outline()


def flame(length: int) -> Picture:
    picture = Picture(32, 32)
    for ink, share in (("R", 1), ("y", 0.7), ("w", 0.4)) if length else ():
        picture.fill(limb(10 + 16j, 10 - length * share + 16j, 2.8 * share, 0.6), ink)
    return picture


def mine(frame: int) -> Picture:
    picture, middle = Picture(17, 17), 8.5 + 8.5j
    for spike in range(4):
        reach = cmath.rect(6.6, math.pi * (spike + frame / 2) / 4)
        picture.fill(limb(middle - reach, middle + reach, 0.7), "3")
    return picture.sphere(8.5, 8.5, 4.8, "mrrRs").fill(oval(8.5, 8.5, 1.6), "Yk"[frame]).outline()


def saucer(frame: int) -> Picture:
    picture = Picture(24, 14).sphere(12, 6, 5, "gGlY", box(0, 0, 24, 7)).bevel(oval(12, 9, 11, 3.4), "pPi")
    return picture.fill({(x, 9) for x in range(3, 21) if (x - 2 * frame) % 6 < 2}, "Y").outline()


def pickup(emblem: Picture, rim: str) -> Picture:
    return Picture(17, 17).fill(oval(8.5, 8.5, 7.5), rim).fill(oval(8.5, 8.5, 6.3), "n").stamp(emblem, 5, 5).outline()


def puffs(ramp: str, radius: float) -> Picture:
    """A ball that shrinks as it passes along the ramp, for a particle's life."""
    side = 2 * math.ceil(radius)
    radii = [max(0.8, radius * (1 - age / len(ramp))) for age in range(len(ramp))]
    frames = [
        Picture(side, side).sphere(side / 2, side / 2, size, ramp[age : age + 2][::-1])
        for age, size in enumerate(radii)
    ]
    return sheet(frames)


def twinkle() -> Picture:
    arms = [box(3 - reach, 3, 2 * reach + 1, 1) | box(3, 3 - reach, 1, 2 * reach + 1) for reach in (0, 1, 3, 1, 0)]
    return sheet(
        Picture(7, 7).fill(cross, "U").fill(cross & grown({(3, 3)}), "c").fill({(3, 3)}, "w") for cross in arms
    )


def backdrop() -> Picture:
    def gas(x: int, y: int) -> str:
        wisps = sum(math.sin(x * a + y * b + 2 * math.sin(y * a - x * b)) for a, b in waves) / len(waves)
        return dither("kknnp", 0.86 - abs(y - 165 + 0.5 * x + 60 * wisps) / 105 + 0.25 * wisps, x, y, 0.9)

    def planet(x: int, y: int) -> str:
        across, down = (x - 282) / 74, (y - 232) / 74
        bands = math.sin((y + x / 3) * 0.3 + 1.3 * math.sin(x / 11))
        return dither("kknuuU", -0.45 * across - 0.6 * down + 0.25 * (across**2 + down**2) + 0.07 * bands, x, y, 0.7)

    random = Random(7)
    waves = [(random.uniform(-0.022, 0.022) * n, random.uniform(-0.022, 0.022) * n) for n in range(1, 7)]
    picture = Picture(320, 240).shade(box(0, 0, 320, 240), gas)
    for _ in range(190):
        picture.fill({(random.randrange(320), random.randrange(240))}, random.choice("NNNN11U2"))
    air = {(x, y) for x, y in oval(281, 231, 74.5) if x + y < 485}
    return picture.fill(air, "U").shade(oval(282, 232, 74), planet)


def pictures() -> dict[str, Picture]:
    game, over = (logo(word, 3, "YyoRr", "m") for word in ("GAME", "OVER"))
    return {
        "palette": sheet(Picture(1, 1).fill({(0, 0)}, ink) for ink in PALETTE),
        "ship": sheet((hull(turn) for turn in range(HEADINGS)), 12),
        "flame": sheet(flame(length) for length in (0, 6, 9)),
        "life": Picture(9, 9).stamp(LIFE, 1, 1).outline(),
        "mine": sheet(map(mine, range(2))),
        "saucer": sheet(map(saucer, range(3))),
        "bolt": sheet(Picture(7, 7).fill(oval(3.5, 3.5, 3), ink).fill(oval(3.5, 3.5, 1.6), "w") for ink in "Gl"),
        "pickups": sheet([pickup(FAN, "y"), pickup(SHIELD, "c")]),
        "fire": puffs("wYyoRrmn", 7),
        "spark": puffs("wYyoRm", 1.6),
        "dust": puffs("w321N", 3),
        "twinkle": twinkle(),
        "backdrop": backdrop(),
        "logo": logo("ROCKS", 5, "YYyoR", "m", 0.2),
        "paused": logo("PAUSED", 3, "wCcU", "u"),
        "game_over": Picture(2 * game.width + 8, game.height).stamp(game).stamp(over, game.width + 8),
    }
