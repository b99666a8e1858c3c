"""Arranges a song, written as a melody over chords and patterns, into notes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

BAR = 16  # All times are in sixteenth notes.
DRUMS = {"k": 36, "s": 38, "h": 42, "o": 46, "t": 45, "T": 48, "c": 49}


class Note(NamedTuple):
    part: str
    start: int
    length: int
    pitch: int


@dataclass(frozen=True)
class Song:
    """`melody` is bars split by "|"; "E5:4" is a note and its length, which holds until changed; "-" rests.

    There is one chord a bar. `bass` and `arp` give a chord tone each sixteenth (0 root, 1 third, 2 fifth,
    3 octave and so on), "-" to hold and "." to rest. `fill` replaces `drums` in every fourth bar.
    """

    tempo: int
    chords: str
    melody: str
    bass: str
    arp: str
    drums: str
    fill: str
    programs: tuple[int, int, int, int] = (80, 38, 81, 89)  # General MIDI: lead, bass, arp, pad.
    loops: bool = True

    @property
    def length(self) -> int:
        return BAR * len(self.chords.split())


def semitone(name: str) -> int:
    return "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")


def melody(song: Song) -> Iterator[Note]:
    now, length = 0, 4
    for number, bar in enumerate(song.melody.split("|"), 1):
        for word in bar.split():
            name, _, given = word.partition(":")
            length = int(given or length)
            if name != "-":
                yield Note("lead", now, length, semitone(name) + 12 * (int(name[-1]) + 1))
            now += length
        if now != number * BAR:
            raise ValueError(f"bar {number} does not add up to {BAR} sixteenths: {bar.strip()}")


def notes(song: Song) -> Iterator[Note]:
    yield from melody(song)
    for bar, chord in enumerate(song.chords.split()):
        start, root = bar * BAR, (semitone(chord) - 9) % 12 + 33
        triad = (root, root + 4 - chord.endswith("m"), root + 7)
        # The pad folds every chord into one octave, so that its voices move by small steps.
        yield from (Note("pad", start, BAR, 55 + (pitch - 55) % 12) for pitch in triad)
        ending = not song.loops and start + BAR == song.length
        for part, pattern, lift in (("bass", song.bass, 0), ("arp", song.arp, 24 if root < 40 else 12)):
            for step, tone in enumerate(pattern[: 1 if ending else BAR]):
                if tone.isdigit():
                    length = BAR - step - len(pattern[step + 1 :].lstrip("-"))
                    yield Note(part, start + step, length, triad[int(tone) % 3] + int(tone) // 3 * 12 + lift)
        beat = "c" if ending else song.fill if bar % 4 == 3 else song.drums
        yield from (Note("drums", start + step, 1, DRUMS[hit]) for step, hit in enumerate(beat) if hit != ".")
        if bar % 8 == 0 and "s" in song.drums:
            yield Note("drums", start, 1, DRUMS["c"])
