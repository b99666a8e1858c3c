"""The CPython peer, which draws nothing. Usage: peer_cpython.py SCENE PEER"""

import scenes
import timing
from timing import Workload


def bunnymark_update() -> Workload:
    bunnies = scenes.spawn_bunnies()

    def step() -> None:
        for bunny in bunnies:
            bunny.update()

    return Workload(step, lambda: int(16 * sum(bunny.x + bunny.y for bunny in bunnies)))


if __name__ == "__main__":
    timing.main({("bunnymark_update", "cpython"): bunnymark_update})
