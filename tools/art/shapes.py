"""Shapes as sets of pixels, so that `|`, `&` and `-` combine them. A pixel is in when its centre is."""

import math

Shape = set[tuple[int, int]]


def box(x: int, y: int, width: int, height: int) -> Shape:
    return {(x + i, y + j) for i in range(width) for j in range(height)}


def oval(x: float, y: float, rx: float, ry: float = 0) -> Shape:
    ry = ry or rx
    near = box(int(x - rx) - 1, int(y - ry) - 1, int(2 * rx) + 3, int(2 * ry) + 3)
    return {(i, j) for i, j in near if math.hypot((i + 0.5 - x) / rx, (j + 0.5 - y) / ry) <= 1}


def limb(start: complex, end: complex, radius: float, tip: float = 0) -> Shape:
    """A round-ended stroke that tapers to `tip`. Points are complex because that makes them easy to turn."""
    steps = int(abs(end - start) * 2) + 1
    stops = [(start + (end - start) * i / steps, radius + ((tip or radius) - radius) * i / steps) for i in range(steps)]
    return {pixel for at, r in [*stops, (end, tip or radius)] for pixel in oval(at.real, at.imag, r)}


def moved(shape: Shape, dx: int, dy: int) -> Shape:
    return {(x + dx, y + dy) for x, y in shape}


def grown(shape: Shape) -> Shape:
    return shape.union(*(moved(shape, dx, dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))))


def polygon(*corners: complex) -> Shape:
    xs, ys = [int(corner.real) for corner in corners], [int(corner.imag) for corner in corners]
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))

    def holds(x: float, y: float) -> bool:
        crossed = [(a, b) for a, b in edges if (a.imag > y) != (b.imag > y)]
        return sum(x < a.real + (y - a.imag) * (b - a).real / (b - a).imag for a, b in crossed) % 2 == 1

    near = box(min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 3, max(ys) - min(ys) + 3)
    return {(x, y) for x, y in near if holds(x + 0.5, y + 0.5)}
