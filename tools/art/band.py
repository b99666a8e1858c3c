"""Plays a song on the synthesizer, in stereo."""

from score import DRUMS, Song, notes
from synth import Samples, add, held, high_passed, mastered, sweep

RATE = 32_000
# Wave, gain, attack, sustain and detune in semitones, for each layer of a part.
VOICES: dict[str, list[tuple[str, float, float, float, float]]] = {
    "lead": [("pulse", 0.5, 0.005, 0.7, 0), ("square", 0.16, 0.012, 0.7, 0.07)],
    "bass": [("triangle", 0.42, 0.004, 0.75, 0), ("saw", 0.26, 0.004, 0.3, 0)],
    "arp": [("square", 0.2, 0.003, 0.1, 0)],
    "pad": [("saw", 0.075, 0.12, 0.9, -0.06), ("saw", 0.075, 0.12, 0.9, 0.06)],
}


def layered(*layers: tuple[Samples, float]) -> Samples:
    sound = [0.0] * max(len(samples) for samples, _ in layers)
    for samples, gain in layers:
        add(sound, samples, 0, gain)
    return sound


def drum_kit() -> dict[int, Samples]:
    def hiss(seconds: float, thinness: float) -> Samples:
        return high_passed(sweep(RATE, "noise", 122, 116, seconds), thinness)

    kit = {
        "k": layered((sweep(RATE, "sine", 55, 28, 0.14), 1), (hiss(0.01, 0.1), 0.3)),
        "s": layered((sweep(RATE, "triangle", 60, 50, 0.08), 0.45), (hiss(0.16, 0.12), 1.2)),
        "h": layered((hiss(0.04, 0.6), 1)),
        "o": layered((hiss(0.16, 0.6), 0.9)),
        "t": layered((sweep(RATE, "triangle", 55, 43, 0.18), 0.6)),
        "T": layered((sweep(RATE, "triangle", 62, 50, 0.16), 0.6)),
        "c": layered((hiss(1.1, 0.45), 0.8)),
    }
    return {DRUMS[name]: sound for name, sound in kit.items()}


def perform(song: Song) -> Samples:
    """Interleaved left and right samples."""
    step, kit = 15 / song.tempo, drum_kit()
    count = round((song.length * step + (0 if song.loops else 1)) * RATE)
    centre, echoed, left, right = ([0.0] * count for _ in range(4))
    for part, start, length, pitch in notes(song):
        at = round(start * step * RATE)
        if part == "drums":
            add(centre, kit[pitch], at, 0.9)
        for index, (wave, gain, attack, sustain, detune) in enumerate(VOICES.get(part, [])):
            track = {"bass": centre, "pad": (left, right)[index]}.get(part, echoed)
            add(track, held(RATE, wave, pitch + detune, length * step - 0.03, attack, sustain), at, gain)
    for side, sixteenths, gain in ((left, 3, 0.26), (right, 6, 0.18)):
        add(side, echoed, round(sixteenths * step * RATE), gain)
    mix = [dry + wet + side for dry, wet, *sides in zip(centre, echoed, left, right, strict=True) for side in sides]
    return mastered(mix, 0.14)
