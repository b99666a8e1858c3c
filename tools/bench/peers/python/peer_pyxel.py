"""The Pyxel peer, which draws to an 8-bit indexed frame. Usage: peer_pyxel.py SCENE PEER"""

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


if __name__ == "__main__":
    pyxel.init(scenes.WIDTH, scenes.HEIGHT, headless=True)
    timing.main(
        {
            ("clear", "pyxel-8bit"): clear,
            ("blit_key", "pyxel-8bit"): blit_key,
            ("blit_rotated", "pyxel-8bit"): blit_rotated,
            ("bunnymark", "pyxel-8bit"): bunnymark,
        }
    )
