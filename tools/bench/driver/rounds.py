"""Has Rhaster and the peers take turns, checks that they did the same work, and keeps the fastest figure of each."""

import sys
from collections import defaultdict
from dataclasses import dataclass

from catalogue import RHASTER, Contender, Scene
from sampling import BenchError, Sample, Sampler

SLOW_PEER_INTERVAL = 4  # rounds


@dataclass(frozen=True)
class Result:
    """A scene's times, in milliseconds a frame."""

    scene: Scene
    rhaster: float
    peers: dict[Contender, float]


def run_rounds(sampler: Sampler, scenes: list[Scene], rounds: int) -> list[Result]:
    samples: dict[Scene, dict[Contender, list[Sample]]] = {scene: defaultdict(list) for scene in scenes}
    # Every round visits every scene, so that a busy spell cannot spoil all the samples of one.
    for index in range(rounds):
        for scene in scenes:
            print(f"round {index + 1} of {rounds}: {scene.name}", file=sys.stderr)
            reference = sampler.sample(scene, RHASTER)
            samples[scene][RHASTER].append(reference)
            for peer in scene.peers:
                if peer.slow and index % SLOW_PEER_INTERVAL != 0:
                    continue
                sample = sampler.sample(scene, peer)
                check_checksum(scene, peer, sample.checksum, reference.checksum)
                samples[scene][peer].append(sample)
    return [summarise(scene, samples[scene]) for scene in scenes]


def check_checksum(scene: Scene, peer: Contender, checksum: int, expected: int) -> None:
    if peer.checksum_exemption or abs(checksum - expected) <= peer.tolerance * abs(expected):
        return
    rule = f"be within {peer.tolerance:.2%}" if peer.tolerance else "be equal"
    raise BenchError(scene, peer, f"its checksum is {checksum} and Rhaster's is {expected}, but they must {rule}")


def summarise(scene: Scene, samples: dict[Contender, list[Sample]]) -> Result:
    def fastest(contender: Contender) -> float:
        total = min(sample.milliseconds for sample in samples[contender])
        overhead = min(sample.overhead for sample in samples[contender])
        if total <= overhead:
            raise BenchError(scene, contender, "its frames took no measurable time; try more --rounds")
        return total - overhead

    return Result(scene, fastest(RHASTER), {peer: fastest(peer) for peer in scene.peers})
