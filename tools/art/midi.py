"""Writes a song as a standard MIDI file, format 1."""

import struct

from score import Song, notes

TICKS = 24  # in a sixteenth note
# Each part's channel and velocity, in the order of `Song.programs`.
PARTS = {"lead": (0, 100), "bass": (1, 96), "arp": (2, 56), "pad": (3, 40), "drums": (9, 80)}


def track(events: list[tuple[int, bytes]], end: int) -> bytes:
    data, now = b"", 0
    for tick, message in [*sorted(events, key=lambda event: event[0]), (end, b"\xff\x2f\x00")]:
        wait, now = tick - now, tick
        data += bytes(wait >> shift & 127 | 128 for shift in (14, 7) if wait >> shift) + bytes([wait & 127]) + message
    return b"MTrk" + struct.pack(">I", len(data)) + data


def midi(song: Song) -> bytes:
    end, tempo = song.length * TICKS, (60_000_000 // song.tempo).to_bytes(3)
    tracks = [track([(0, b"\xff\x51\x03" + tempo), (0, b"\xff\x58\x04\x04\x02\x18\x08")], end)]
    for (part, (channel, velocity)), program in zip(PARTS.items(), (*song.programs, 0), strict=True):
        events = [(0, bytes([0xC0 | channel, program]))]
        for _, start, length, pitch in (note for note in notes(song) if note.part == part):
            events.append((start * TICKS, bytes([0x90 | channel, pitch, velocity - 12 * (start % 4 > 0)])))
            events.append(((start + length) * TICKS - 4, bytes([0x80 | channel, pitch, 0])))
        tracks.append(track(events, end))
    return b"MThd" + struct.pack(">IHHH", 6, 1, len(tracks), 4 * TICKS) + b"".join(tracks)
