"""Title lettering."""

from itertools import pairwise

from picture import Picture, dither
from shapes import Shape, limb, moved

# Pen strokes through "xy" points on a grid 4 wide and 6 high; a comma lifts the pen.
STROKES = {
    "A": "06 01 10 30 41 46,04 44",
    "B": "06 00 30 41 42 33 03,33 44 45 36 06",
    "C": "40 10 01 05 16 46",
    "D": "06 00 20 42 44 26 06",
    "E": "40 00 06 46,03 33",
    "F": "40 00 06,03 33",
    "G": "40 10 01 05 16 46 43 23",
    "H": "00 06,40 46,03 43",
    "I": "00 40,20 26,06 46",
    "J": "40 45 36 16 05",
    "K": "00 06,40 13 46,03 13",
    "L": "00 06 46",
    "M": "06 00 23 40 46",
    "N": "06 00 46 40",
    "O": "10 30 41 45 36 16 05 01 10",
    "P": "06 00 30 41 42 33 03",
    "Q": "10 30 41 44 26 16 05 01 10,24 46",
    "R": "06 00 30 41 42 33 03,23 45 46",
    "S": "40 10 01 02 13 33 44 45 36 06",
    "T": "00 40,20 26",
    "U": "00 05 16 36 45 40",
    "V": "00 03 26 43 40",
    "W": "00 06 23 46 40",
    "X": "00 46,40 06",
    "Y": "00 23 40,23 26",
    "Z": "00 40 06 46",
}


def logo(word: str, unit: int, face: str, side: str, slant: float = 0, bounce: int = 0) -> Picture:
    """Extruded capitals, shaded down the `face` ramp, with every second one dropped by `bounce`."""
    pitch, tall = 4 * unit + 8, 6 * unit
    picture = Picture(pitch * len(word) + int(slant * tall) + 2, tall + 14 + bounce)
    for index, letter in enumerate(word):
        shape: Shape = set()
        for stroke in STROKES[letter].split(","):
            points = [complex(int(x) + slant * (6 - int(y)), int(y)) * unit + 5j for x, y in map(list, stroke.split())]
            shape = shape.union(*(limb(a, b, 2.95) for a, b in pairwise(points)))
        glyph = Picture(pitch, tall).fill(moved(shape, 0, 3) | moved(shape, 0, 2), side)
        glyph.shade(shape, lambda x, y: dither(face, (y - 2) / (tall + 5), x, y, 0.5))
        glyph.fill(shape - moved(shape, 0, 1), "w")
        picture.stamp(glyph.outline(), 5 + index * pitch, index % 2 * bounce)
    return picture
