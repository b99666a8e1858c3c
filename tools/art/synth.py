"""Makes samples: tones, noise, and a way to add them together."""

import math
from functools import cache
from random import Random

Samples = list[float]
TABLE_SIZE = 2048
# The strength of each wave's nth harmonic.
WAVES = {
    "sine": [1.0],
    "bell": [0.8, 0.25, 0, 0.2, 0, 0, 0.06],
    "triangle": [(n % 2) * (-1) ** (n // 2) / n**2 for n in range(1, 16)],
    "square": [(n % 2) / n for n in range(1, 25)],
    "pulse": [math.sin(n * math.pi / 4) / n for n in range(1, 25)],
    "saw": [0.7 / n for n in range(1, 25)],
}


@cache
def cycle(wave: str, harmonics: int) -> Samples:
    """One period with its top harmonics faded out, which keeps a chip wave from aliasing or grating."""
    parts = [(n, level * (1 - (n / (harmonics + 1)) ** 2)) for n, level in enumerate(WAVES[wave][:harmonics], 1)]
    return [sum(level * math.sin(n * i * math.tau / TABLE_SIZE) for n, level in parts) for i in range(TABLE_SIZE)]


def hertz(pitch: float) -> float:
    return 440 * math.exp2((pitch - 69) / 12)


def sweep(rate: int, wave: str, start: float, end: float, seconds: float, wobble: float = 0) -> Samples:
    """A dying glide between two MIDI pitches. For "noise" the pitch is the cut-off of a low-pass filter."""
    random, count, samples = Random(1), int(seconds * rate), []
    table = [] if wave == "noise" else cycle(wave, max(1, min(24, int(8000 / hertz(max(start, end))))))
    phase = rough = value = 0.0
    for i in range(count):
        left = 1 - i / count
        step = hertz(end + (start - end) * left**2 + wobble * math.sin(i / rate * 110)) / rate
        if table:
            phase += step
            value = table[int(phase * TABLE_SIZE) % TABLE_SIZE]
        else:
            pull = 1 - math.exp(-math.tau * step)
            rough += pull * (random.uniform(-1, 1) / math.sqrt(pull) - rough)
            value += pull * (rough - value)
        samples.append(value * left**1.7 * min(1, i / rate / 0.002))
    return samples


@cache
def held(rate: int, wave: str, pitch: float, seconds: float, attack: float, sustain: float) -> Samples:
    """A played note: it settles to `sustain`, gains vibrato if it lasts, and rings briefly after release."""
    table, step = cycle(wave, max(1, min(24, int(9000 / hertz(pitch))))), hertz(pitch) / rate
    phase, samples, release = 0.0, [], 0.04 + attack
    for i in range(int((seconds + release) * rate)):
        t = i / rate
        phase += step * (1 + 0.009 * min(1, max(0, t * 4 - 0.8)) * math.sin(t * 36))
        level = min(1, t / attack, (seconds + release - t) / release) * (sustain + (1 - sustain) * math.exp(-t * 9))
        samples.append(table[int(phase * TABLE_SIZE) % TABLE_SIZE] * level)
    return samples


def high_passed(samples: Samples, pull: float) -> Samples:
    low = 0.0
    return [value - (low := low + pull * (value - low)) for value in samples]


def add(track: Samples, sound: Samples, at: int, gain: float) -> None:
    """Mixes `sound` in. What runs past the end comes round to the start, so a loop has no seam."""
    for i, value in enumerate(sound, at):
        track[i % len(track)] += value * gain


def mastered(samples: Samples, loudness: float) -> Samples:
    """Scaled to about `loudness` (RMS), with peaks rounded off so that none passes -2 dBFS."""
    gain = loudness / math.sqrt(sum(value * value for value in samples) / len(samples))
    return [0.79 * math.tanh(value * gain / 0.79) for value in samples]
