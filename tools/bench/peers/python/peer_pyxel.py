"""The Pyxel peer, which draws to an 8-bit indexed frame. Usage: peer_pyxel.py SCENE PEER"""

import sys
from math import sin, sqrt

import pyxel  # type: ignore[import-not-found, unused-ignore]
import scenes
import timing
from timing import Workload


def frame_sum() -> int:
    rgb = [red << 16 | green << 8 | blue for red, green, blue in scenes.PALETTE]
    return sum(rgb[colour] for colour in bytes(pyxel.screen.data_ptr()))


def load_sprite(size: int) -> None:
    for pixel in scenes.disc(size):
        pyxel.images[0].pset(pixel.x, pixel.y, pixel.colour)


def clear() -> Workload:
    return Workload(lambda: pyxel.cls(0), frame_sum)


def blit_key() -> Workload:
    load_sprite(32)
    placements = scenes.blit_placements()

    def step() -> None:
        pyxel.cls(0)
        for x, y in placements:
            pyxel.blt(x, y, 0, 0, 0, 32, 32, 0)

    return Workload(step, frame_sum)


def blit_rotated() -> Workload:
    load_sprite(32)
    placements = scenes.rotated_placements()

    def step() -> None:
        pyxel.cls(0)
        for x, y, angle, size in placements:
            pyxel.blt(x - 16, y - 16, 0, 0, 0, 32, 32, 0, angle, size / 32)

    return Workload(step, frame_sum)


def bunnymark() -> Workload:
    load_sprite(16)
    bunnies = scenes.spawn_bunnies()

    def step() -> None:
        for bunny in bunnies:
            bunny.update()
        pyxel.cls(0)
        for bunny in bunnies:
            # Pyxel rounds to nearest; on sixteenths, taking 15/32 off makes that a floor.
            pyxel.blt(bunny.x - 15 / 32, bunny.y - 15 / 32, 0, 0, 0, 16, 16, 0)

    return Workload(step, frame_sum)


def floor() -> Workload:
    for y in range(256):
        for x in range(256):
            pyxel.images[0].pset(x, y, 1 + (x // 8 + 2 * (y // 8)) % 15)

    def step() -> None:
        pyxel.cls(0)
        pyxel.blt3d(0, 0, 320, 180, 0, (128, 128, 25), (40, 30, 0), fov=60)

    return Workload(step, frame_sum)


def shade(x: int, y: int, t: float) -> int:
    dx = x - 160
    dy = y - 90
    v = sin(x / 11.0 + t) + sin(y / 7.0 - t) + sin((x + y) / 17.0 + t * 0.5) + sin(sqrt(dx * dx + dy * dy + 1.0) / 6.0)
    return int((v + 4.0) * 4.0) % 16


def plasma_pixels() -> Workload:
    steps = 0

    def step() -> None:
        nonlocal steps
        steps += 1
        t = steps * 0.05
        pyxel.cls(0)
        for y in range(180):
            for x in range(320):
                pyxel.pset(x, y, shade(x, y, t))

    return Workload(step, frame_sum)


if __name__ == "__main__":
    is_small = not {"floor", "plasma_pixels"}.isdisjoint(sys.argv)
    width, height = (320, 180) if is_small else (scenes.WIDTH, scenes.HEIGHT)
    pyxel.init(width, height, headless=True)
    timing.main(
        {
            ("clear", "pyxel-8bit"): clear,
            ("blit_key", "pyxel-8bit"): blit_key,
            ("blit_rotated", "pyxel-8bit"): blit_rotated,
            ("bunnymark", "pyxel-8bit"): bunnymark,
            ("floor", "pyxel-8bit"): floor,
            ("plasma_pixels", "pyxel-8bit"): plasma_pixels,
        }
    )
