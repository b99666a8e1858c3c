"""The backdrops of StarTrooper's stages. Each that scrolls joins itself from bottom to top."""

import cmath
import math
from random import Random

from picture import Picture, dither
from shapes import Shape, box, grown, limb, moved, oval, polygon

WIDTH, HEIGHT = 320, 240
SCREEN = box(0, 0, WIDTH, HEIGHT)


def opaque(colours: str) -> list[str]:
    return [colour + "ff" for colour in colours.split()]


def billows(seed: int) -> dict[tuple[int, int], float]:
    """Fractal noise, from about 0 to 1."""
    random, field = Random(seed), dict.fromkeys(SCREEN, 0.0)
    for cell, weight in ((80, 0.48), (40, 0.27), (20, 0.14), (10, 0.07), (5, 0.04)):
        knots = [[random.random() for _ in range(WIDTH // cell + 1)] for _ in range(HEIGHT // cell)]
        ease = [(i / cell) ** 2 * (3 - 2 * i / cell) for i in range(cell)]
        for x, y in field:
            above, below = knots[y // cell], knots[(y // cell + 1) % len(knots)]
            column, u, v = x // cell, ease[x % cell], ease[y % cell]
            left, right = (above[at] * (1 - v) + below[at] * v for at in (column, column + 1))
            field[x, y] += weight * (left * (1 - u) + right * u)
    return field


def clouds(seed: int, void: str, *banks: str) -> Picture:
    """A glow, and then banks of cloud with lit rims. They thin out in the middle, where the fighting is."""
    haze, glow = billows(seed), opaque(void)
    picture = Picture(WIDTH, HEIGHT).shade(SCREEN, lambda x, y: dither(glow, haze[x, y] * 2 - 0.55, x, y))
    for index, colours in enumerate(banks):
        ramp, field = opaque(colours), billows(seed + 1 + index)
        depth = {(x, y): field[x, y] + 0.3 * abs(x / 160 - 1) - 0.66 - 0.07 * index for x, y in SCREEN}
        for (x, y), thick in depth.items():
            slope = thick - depth[max(x - 2, 0), (y - 3) % HEIGHT]
            if dither("01", 0.5 + thick * 22, x, y) == "1":
                picture.inks[x, y] = dither(ramp, 0.2 + thick * 1.6 + slope * 9, x, y, 0.7)
    return picture


def boulder(random: Random, radius: float, ramp: list[str]) -> Picture:
    """Facets round a peak, lit from the top left, with craters. Its middle is at the origin."""
    rim = [cmath.rect(radius * random.uniform(0.8, 1.1), (i + random.random() / 2) * math.tau / 9) for i in range(9)]
    top = [corner * 0.55 - radius * (0.12 + 0.16j) for corner in rim]
    picture = Picture(0, 0).fill(grown(polygon(*rim)), ramp[0])
    for i in range(9):
        light = 0.42 + 0.42 * math.cos(cmath.phase(rim[i] + rim[i - 1]) + 2.3)
        facet = polygon(rim[i - 1], rim[i], top[i], top[i - 1])
        picture.inks.update({(x, y): dither(ramp[1:], light, x, y, 0.6) for x, y in facet})
    picture.shade(polygon(*top), lambda x, y: dither(ramp[1:], 0.55 - (x + y) / radius / 4, x, y, 0.6))
    for _ in range(int(radius / 5)):
        at = cmath.rect(radius * random.uniform(0, 0.55), random.random() * 7)
        pit = oval(at.real, at.imag, random.uniform(1.4, radius / 6 + 1))
        picture.fill(moved(pit, 1, 1), ramp[-1]).fill(pit, ramp[2]).fill(pit - moved(pit, 1, 1), ramp[1])
    return picture


def wrapped(picture: Picture) -> Picture:
    return Picture(WIDTH, HEIGHT, {(x, y % HEIGHT): ink for (x, y), ink in picture.inks.items()})


def asteroids() -> Picture:
    random, picture = Random(4), Picture(WIDTH, HEIGHT)
    places = [(12, 30, 21), (42, 58, 7), (26, 150, 11), (6, 178, 6), (306, 108, 24), (276, 136, 6), (294, 212, 10)]
    for x, y, radius in [*places, (262, 24, 4), (70, 214, 4), (312, 20, 7)]:
        picture.stamp(boulder(random, radius, opaque("0d0a1c 1a1633 282247 3a335c 504a78")), x, y)
    return wrapped(picture)


def plate(picture: Picture, random: Random, x: int, y: int, width: int, height: int) -> None:
    """One piece of a hull, with rivets and a vent, a tank or windows."""
    ink, shadow, steel, lit, shine = opaque("070d16 101c2c 1b2f42 2a4659 3f6577")
    face = box(x + 1, y + 1, width - 1, height - 1)
    picture.fill(box(x, y, width + 1, height + 1), ink).fill(face, steel)
    picture.fill(face - moved(face, -1, -1), shadow).fill(face - moved(face, 1, 1), lit)
    picture.fill({(x + i, y + j) for i in (3, width - 3) for j in (3, height - 3)}, shine)
    kind, middle = random.randrange(4), complex(x + width / 2 + 0.5, y + height / 2 + 0.5)
    if kind == 0:
        for row in range(y + 6, y + height - 6, 3):
            picture.fill(box(x + 6, row, width - 11, 2), ink).fill(box(x + 6, row + 2, width - 11, 1), lit)
    elif kind == 1:
        radius = min(width, height) / 2 - 4
        picture.fill(oval(middle.real + 1, middle.imag + 1, radius + 1), ink)
        tank = Picture(0, 0).sphere(middle.real, middle.imag, radius, "0123")
        picture.inks.update({at: (shadow, steel, lit, shine)[int(level)] for at, level in tank.inks.items()})
    elif kind == 2:
        for at in [(i, j) for i in range(x + 6, x + width - 6, 4) for j in range(y + 6, y + height - 6, 5)]:
            picture.fill(box(*at, 2, 3), random.choice([ink, ink, "2f9aa0ff", "c98f3fff"]))


def girder(start: int, end: int, y: int) -> Shape:
    braces = (
        limb(complex(x, y + x // 10 % 2 * 10), complex(x + 10, y + 10 - x // 10 % 2 * 10), 0.9)
        for x in range(start, end, 10)
    )
    return (box(start, y - 1, end - start, 2) | box(start, y + 10, end - start, 2)).union(*braces)


def shipyard() -> Picture:
    random, picture = Random(8), Picture(WIDTH, HEIGHT)
    for beam in (girder(0, WIDTH, 44), girder(0, 100, 160), girder(230, WIDTH, 190)):
        picture.fill(moved(beam, 1, 1), "070d16ff").fill(beam, "16273aff").fill(beam - moved(beam, 0, 1), "234053ff")
    for is_right in (False, True):
        top = 0
        for height in random.sample([20, 24, 28, 28, 32, 32, 36, 40], 8):
            inner = random.choice((18, 24, 32))
            for out, width in ((0, 24), (24, inner)):
                plate(picture, random, WIDTH - 1 - out - width if is_right else out, top, width, height)
            edge = WIDTH - 29 - inner if is_right else 25 + inner
            stripe = box(edge, top + 3, 3, height - 5)
            picture.shade(stripe, lambda x, y: "8a6a2aff" if (x + y) % 6 < 3 else "101c2cff")
            top += height
        pipe = WIDTH - 27 if is_right else 22
        for offset, ink in enumerate(opaque("070d16 3f6577 2a4659 1b2f42 070d16")):
            picture.fill(box(pipe + offset, 0, 1, HEIGHT), ink)
        for y in range(8, HEIGHT, 30):
            picture.fill(box(pipe - 1, y, 7, 4), "070d16ff").fill(box(pipe, y + 1, 5, 2), "3fd0c8ff")
    return wrapped(picture)


def crags() -> Picture:
    """Cliffs of cinder, with lava between their stones."""
    random, picture = Random(2), Picture(WIDTH, HEIGHT)
    lava, heat = opaque("4a101c 7a1c20 a83424 c85a28"), billows(3)
    for side in (0, WIDTH):
        reach = {
            y: 34 + 12 * math.sin(y * math.tau / 120 + side) + 7 * math.sin(y * math.tau / 80) for y in range(HEIGHT)
        }
        flow = {(x, y) for x, y in SCREEN if abs(x - side) < reach[y]}
        picture.shade(flow, lambda x, y: dither(lava, heat[x, y] * 2.4 - 0.6, x, y))
        for y in range(0, HEIGHT, 15):
            for out in (random.uniform(-4, 14), reach[y] - random.uniform(-1, 5)):
                stone = boulder(random, random.uniform(7, 13), opaque("12060c 200d17 32151f 4a2028 6b3030"))
                picture.stamp(stone, int(abs(side - out)), y + random.randrange(-3, 4))
    return wrapped(picture)


def ice_world() -> Picture:
    land, picture = billows(11), Picture(120, 120)
    seas, ice = opaque("070d1c 0c1a36 122c54 1a4673 27689a"), opaque("0a1424 16304a 2c5670 4b8598 7fb5bd")
    picture.shade(oval(60, 60, 59), lambda x, y: dither(["00000000", "45b4ee50"], 1 - (x + y) / 150, x, y))
    for (x, y), level in Picture(0, 0).sphere(60, 60, 56, "0123456789").inks.items():
        picture.inks[x, y] = dither(ice if land[2 * x, 2 * y] > 0.53 else seas, int(level) / 8 - 0.1, x, y, 0.7)
    return picture


def eclipse() -> Picture:
    corona = ["00000000", "a12a2430", "a12a2480", "e0602ab0", "ffb040e0", "fff3adff"]

    def flare(x: int, y: int) -> str:
        distance, angle = cmath.polar(complex(x - 79.5, y - 79.5))
        reach = 26 + 9 * math.sin(7 * angle) + 6 * math.sin(12 * angle + 1)
        return dither(corona, max(0, 1 - (distance - 38) / reach) ** 2, x, y)

    picture = Picture(160, 160).shade(oval(80, 80, 80), flare)
    return picture.fill(oval(80, 80, 39), "12060cff").fill(oval(80, 80, 39) - oval(82, 82, 39), "32151fff")


def planet() -> Picture:
    bands = {(x, y) for x, y in box(0, 0, 96, 56) if math.sin((y + x / 4) * 0.6 + math.sin(x / 5) * 0.7) > 0.35}
    picture = Picture(96, 56).sphere(48, 28, 26, "knuuUc").sphere(48, 28, 26, "knnpPP", bands)
    for radius, ink in ((46, "N"), (43, "2"), (40, "1"), (36, "N")):
        ring = {(x, y - (x - 48) // 4) for x, y in oval(48, 28, radius, radius / 4) - oval(48, 28, radius - 3, 8)}
        picture.fill({(x, y) for x, y in ring if y + x / 4 > 40} | (ring - oval(48, 28, 26)), ink)
    return picture


def pictures() -> dict[str, Picture]:
    """These are large, so they are saved at half size, and the game doubles them."""
    return {
        "nebula": clouds(
            5, "090716 0f0b24 161036 1c1a4a", "1a1240 2a1755 41206b 622b82", "151c4d 1d2f6e 24488c 2f6aa8"
        ),
        "yard": clouds(21, "04080f 06121c 0a1d29 0d2a34", "082028 0c3438 124a48 1c6658"),
        "nest": clouds(34, "0e050d 190812 270b17 38101b", "2a0c1e 451226 651a2a 8c2c2c"),
        "asteroids": asteroids(),
        "shipyard": shipyard(),
        "crags": crags(),
        "planet": planet(),
        "ice_world": ice_world(),
        "eclipse": eclipse(),
    }
