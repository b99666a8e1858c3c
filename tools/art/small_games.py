"""Pictures for the games that need only a few: ball and lab."""

from picture import Picture, sheet
from shapes import box, grown, limb, oval


def ball() -> dict[str, Picture]:
    toy = Picture(32, 32).sphere(16, 16, 15, "mrrRRs").sphere(16, 16, 15, "23www", oval(7, 5, 19) - oval(4, 1, 18))
    toy.fill(oval(10, 8, 2.6, 1.8), "w").outline()
    ticks, frames = box(9, 1, 2, 18) | box(1, 9, 18, 2), []
    for radius in (7.2, 6.2, 5.2, 6.2):
        ring = Picture(20, 20).fill(oval(10, 10, radius) - oval(10, 10, radius - 1.6), "w")
        frames.append(ring.fill(ticks & oval(10, 10, radius + 2) - oval(10, 10, radius - 2) | box(9, 9, 2, 2), "y"))
    return {"ball": toy.doubled(), "target": sheet(frame.outline("u") for frame in frames).doubled()}


def lab() -> dict[str, Picture]:
    metal = oval(13, 13, 12) | limb(20 + 20j, 42 + 42j, 3) | limb(21 + 27j, 27 + 21j, 2)
    metal = (metal | limb(39 + 39j, 33 + 45j, 1.9) | limb(33 + 33j, 25 + 41j, 2.2)) - oval(13, 13, 7)
    key = Picture(48, 48).bevel(metal, "boY").fill(metal - grown(box(0, 0, 48, 48) - metal), "y")
    moon = Picture(48, 48).sphere(24, 24, 23, "123ww", box(0, 0, 48, 48) - oval(33, 20, 17) - oval(12, 32, 5.6))
    for x, y, radius in ((8, 19, 3), (24, 42, 2.5), (15, 9, 1.8)):
        moon.bevel(oval(x, y, radius), "321")
    return {"key": key.outline().doubled(), "crescent": moon.outline().doubled()}
