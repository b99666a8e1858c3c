"""The data of the scenes, for the Python peers. ../README.md defines them."""

from collections.abc import Iterator
from typing import NamedTuple

WIDTH = 800
HEIGHT = 480
PALETTE = [(16 * colour, 64 + 8 * colour, 255 - 12 * colour) for colour in range(16)]
BACKGROUND = PALETTE[0]


class Random:
    def __init__(self) -> None:
        self.seed = 1

    def below(self, limit: int) -> int:
        self.seed = self.seed * 48271 % 2147483647
        return self.seed % limit


class Pixel(NamedTuple):
    x: int
    y: int
    colour: int
    alpha: int


def distance_squared(x: int, y: int, size: int) -> int:
    """From the centre of a square image to that of a pixel, in half pixels, which keeps it whole."""
    return (2 * x + 1 - size) ** 2 + (2 * y + 1 - size) ** 2


def disc(size: int, soft: bool = False) -> Iterator[Pixel]:
    """The pixels inside the disc, with colours as indices into the palette."""
    for y in range(size):
        for x in range(size):
            depth = size * size - distance_squared(x, y, size)
            if depth >= 0:
                alpha = min(255, depth // 3) if soft else 255
                yield Pixel(x, y, 1 + (x + 2 * y) % 15, alpha)


def blit_placements() -> list[tuple[int, int]]:
    random = Random()
    return [(random.below(WIDTH) - 16, random.below(HEIGHT) - 16) for _ in range(10_000)]


def rotated_placements() -> list[tuple[int, int, int, int]]:
    """Each is x, y, angle and size, in a plain tuple because the timed loops unpack those fastest."""
    random = Random()
    return [
        (random.below(WIDTH), random.below(HEIGHT), random.below(360), 16 + 2 * random.below(25)) for _ in range(2_000)
    ]


def mask_offsets() -> list[tuple[int, int]]:
    random = Random()
    return [(random.below(127) - 63, random.below(127) - 63) for _ in range(100_000)]


class Box:
    __slots__ = ("vx", "vy", "x", "y")

    def __init__(self, random: Random) -> None:
        self.x = random.below(3993)
        self.y = random.below(2393)
        self.vx = random.below(7) - 3
        self.vy = random.below(7) - 3

    def move(self) -> None:
        if 0 <= self.x + self.vx <= 3992:
            self.x += self.vx
        else:
            self.vx = -self.vx
        if 0 <= self.y + self.vy <= 2392:
            self.y += self.vy
        else:
            self.vy = -self.vy


def spawn_boxes() -> list[Box]:
    random = Random()
    return [Box(random) for _ in range(10_000)]


class Bunny:
    __slots__ = ("vx", "vy", "x", "y")

    def __init__(self, random: Random) -> None:
        self.x = float(random.below(785))
        self.y = float(random.below(465))
        self.vx = (random.below(129) - 64) / 16
        self.vy = (random.below(129) - 64) / 16

    def update(self) -> None:
        self.vy += 0.25
        self.x += self.vx
        self.y += self.vy
        if self.x < 0.0:
            self.x = 0.0
            self.vx = -self.vx
        elif self.x > 784.0:
            self.x = 784.0
            self.vx = -self.vx
        if self.y < 0.0:
            self.y = 0.0
            self.vy = -self.vy
        elif self.y > 464.0:
            self.y = 464.0
            self.vy = -self.vy


def spawn_bunnies() -> list[Bunny]:
    random = Random()
    return [Bunny(random) for _ in range(10_000)]
