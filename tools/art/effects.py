"""Every sound effect, as layers of sweeps."""

from typing import NamedTuple

from synth import Samples, add, high_passed, mastered, sweep

RATE = 22_050


class Layer(NamedTuple):
    wave: str
    start: float
    end: float
    seconds: float
    gain: float = 1
    delay: float = 0
    wobble: float = 0


def run(wave: str, gap: float, ring: float, *pitches: int) -> list[Layer]:
    """Notes `gap` seconds apart, the last left to ring."""
    lengths = [gap * 1.8] * (len(pitches) - 1) + [ring]
    return [Layer(wave, pitch, pitch, lengths[i], delay=i * gap) for i, pitch in enumerate(pitches)]


def blast(seconds: float, pitch: int, delay: float = 0) -> list[Layer]:
    return [Layer("noise", pitch, pitch - 44, seconds, 1.4, delay), Layer("sine", 55, 26, seconds * 0.6, 0.7, delay)]


def fanfare(gap: float, *pitches: int) -> list[Layer]:
    return run("pulse", gap, 0.6, *pitches) + run("triangle", gap, 0.6, *(pitch - 12 for pitch in pitches))


def render(loudness: float, layers: list[Layer]) -> Samples:
    track = [0.0] * int((max(layer.delay + layer.seconds for layer in layers) + 0.01) * RATE)
    for wave, start, end, seconds, gain, delay, wobble in layers:
        add(track, sweep(RATE, wave, start, end, seconds, wobble), int(delay * RATE), gain)
    return mastered(high_passed(track, 0.01), loudness)


COIN = (0.13, run("square", 0.045, 0.25, 81, 85, 93))
HURT = (0.19, [Layer("saw", 67, 38, 0.45, wobble=2), *blast(0.3, 98)])
JUMP = (0.12, [Layer("square", 55, 79, 0.18)])
KNOCK = (0.15, [Layer("square", 64, 45, 0.09, 0.6), Layer("noise", 106, 80, 0.07)])

# Each effect's loudness (RMS) and layers. Those that repeat all the time are the quietest.
EFFECTS: dict[str, dict[str, tuple[float, list[Layer]]]] = {
    "startrooper": {
        "shoot": (0.11, [Layer("pulse", 93, 62, 0.15), Layer("sine", 72, 45, 0.08, 0.7)]),
        "die": (0.17, [*blast(0.45, 104), Layer("saw", 86, 62, 0.2, 0.4, wobble=2.5)]),
        "hit": (0.13, [Layer("bell", 86, 84, 0.11, 0.7), Layer("square", 68, 57, 0.05), Layer("noise", 112, 90, 0.04)]),
        "hurt": HURT,
        "pickup": (0.14, run("square", 0.05, 0.3, 72, 79, 76, 84, 88, 91)),
        "egg": (0.10, [Layer("triangle", 60, 84, 0.05), Layer("triangle", 82, 58, 0.15, delay=0.04)]),
    },
    "starter": {
        "shoot": (0.11, [Layer("square", 88, 60, 0.14)]),
        "explosion": (0.17, blast(0.6, 102)),
        "coin": COIN,
        "jump": JUMP,
        "hit": KNOCK,
        "blip": (0.11, [Layer("square", 81, 81, 0.06)]),
    },
    "dodger": {
        "hit": (0.18, [*blast(0.22, 98), Layer("square", 57, 40, 0.2, 0.6)]),
        "best": (0.14, fanfare(0.08, 74, 78, 81, 86)),
        "switch": (0.11, run("triangle", 0.05, 0.09, 74, 81)),
    },
    "ball": {"go": (0.13, [Layer("triangle", 60, 79, 0.14)]), "arrive": (0.13, run("bell", 0.07, 0.35, 79, 84))},
    "rocks": {
        "shoot": (0.10, [Layer("saw", 98, 66, 0.12), Layer("sine", 86, 54, 0.12)]),
        "thrust": (0.08, [Layer("noise", 68, 64, 0.16, delay=0.04 * i) for i in range(4)]),
        "split": (0.16, [*blast(0.35, 96), Layer("noise", 110, 85, 0.08, delay=0.05)]),
        "crash": (0.18, [*blast(1.1, 104), Layer("saw", 70, 30, 0.8, 0.4, wobble=1.5)]),
        "bump": (0.11, [Layer("triangle", 55, 40, 0.11), Layer("noise", 84, 60, 0.05)]),
        "wave": (0.13, fanfare(0.1, 64, 71, 74, 76)),
    },
    "crates": {
        "step": (0.05, [Layer("noise", 92, 72, 0.04), Layer("sine", 58, 48, 0.05)]),
        "push": (0.11, [Layer("noise", 74, 84, 0.17), Layer("triangle", 48, 43, 0.14, 0.7, wobble=1)]),
        "placed": (0.12, run("bell", 0.07, 0.4, 77, 84)),
        "undo": (0.09, [Layer("triangle", 79, 62, 0.13)]),
        "solved": (0.14, run("bell", 0.11, 0.9, 72, 77, 81, 79, 84, 89) + run("triangle", 0.275, 0.9, 53, 60, 69)),
    },
    "hopper": {
        "jump": JUMP,
        "coin": COIN,
        "stomp": (0.15, [*KNOCK[1], Layer("triangle", 55, 76, 0.12, delay=0.04)]),
        "hurt": (0.16, [Layer("pulse", 76, 48, 0.4, wobble=1.5), *KNOCK[1]]),
        "spring": (0.15, [Layer("triangle", 48, 81, 0.42, wobble=2.5)]),
        "win": (0.14, fanfare(0.12, 67, 72, 76, 74, 77, 81, 79, 83, 84)),
    },
}
