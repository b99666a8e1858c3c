"""Times one Python peer on one scene and prints a line of JSON."""

import json
import sys
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

CHECKSUM_FRAMES = 3
MIN_TIMED_FRAMES = 3
BUDGET_SECONDS = 0.2


class Workload(NamedTuple):
    step: Callable[[], None]
    checksum: Callable[[], int]


def measure(scene: str, peer: str, workload: Workload) -> None:
    step = workload.step
    for _ in range(CHECKSUM_FRAMES):
        step()
    checksum = workload.checksum()

    times: list[float] = []
    spent = 0.0
    while len(times) < MIN_TIMED_FRAMES or spent < BUDGET_SECONDS:
        start = time.process_time()
        step()
        times.append(time.process_time() - start)
        spent += times[-1]
    times.sort()
    row = {
        "scene": scene,
        "peer": peer,
        "ms_per_frame": round(times[0] * 1000, 4),
        "median_ms": round(times[len(times) // 2] * 1000, 4),
        "frames": len(times),
        "checksum": checksum,
    }
    print(json.dumps(row, separators=(",", ":")))


def main(workloads: Mapping[tuple[str, str], Callable[[], Workload]]) -> None:
    """Prepares and times the workload whose scene and peer the command line names."""
    match sys.argv[1:]:
        case [scene, peer] if (scene, peer) in workloads:
            measure(scene, peer, workloads[scene, peer]())
        case _:
            choices = ", ".join(" ".join(key) for key in workloads)
            print(f"error: expected a scene and a peer, one of: {choices}", file=sys.stderr)
            sys.exit(2)
