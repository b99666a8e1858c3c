"""What lives under the hill, and what it throws."""

from picture import Picture, grids, sheet
from shapes import box, limb, moved, oval

from .brush import grounded, typed
from .people import framed

SKULL = typed("""
    ..3www3...
    .wwwwwww3.
    wwwwwwww33
    wkkwwkkw33
    wkRwwRkw32
    wwwkkwww32
    .3wwww332.
    .w2w2w2...
""")
HEXER = typed("""
    .......P......
    ......PPp.....
    .....PiPp.....
    ....PiPPPp....
    ...PiPPPPpp...
    ...PPkkkkpp...
    ..PPkkkkkkpp..
    ..PPkykkykpp..
    ..pPkkkkkkpp..
    ...pPkkkkpp...
    ..PPPpyypPpp..
    .PiPPPyyPPppp.
    .PiPPPyPPPppp.
    .PPPPPyPPpppp.
    .PPPPPyPPpppp.
    PPPpPPyPpPpppp
    yyyyoyyyoyyooo
""")
BATS = grids(
    """
    P....... ........ ........
    PP....p. ......p. ......p.
    iPP...PP ......PP ......PP
    PiPPpPPP ..PPpPPP .....PPP
    PpPiPPyP .PiiPPyP ...PPPyP
    p.pPpPPP PiPPpPPP ..PiPPPP
    .....pPw PpPp.pPw .PiPppPw
    ......pp p.p...pp .PPp..pp
    ........ ........ .Pp.....
    """,
    mirrored=True,
)


def slime(width: float, height: float, lift: int) -> Picture:
    middle = 16 - height - lift
    body = oval(10, middle + 1, width, height + 1) & box(0, 0, 20, 17 - lift)
    picture = Picture(20, 20).sphere(10, middle, width + 1.5, "fgGl", body)
    eyes = round(middle)
    picture.fill(box(7, eyes, 1, 3) | box(12, eyes, 1, 3), "k").fill(box(6, eyes - 3, 2, 1), "w")
    return grounded(picture, 16, 7)


def skeleton(stride: int, raised: bool = False) -> Picture:
    picture = Picture(24, 26).fill(box(9, 19, 2, 4 - 2 * (stride > 0)) | box(13, 19, 2, 4 - 2 * (stride < 0)), "3")
    picture.shade(box(9, 13, 6, 5), lambda x, y: "w" if y % 2 == 0 or x in (11, 12) else "n")
    picture.fill(box(8, 18, 8, 2), "m").stamp(SKULL, 7, 5 - abs(stride))
    hand = 9 if raised else 16 + stride
    picture.bevel(box(18, hand - 8, 2, 8), "123").fill(box(17, hand, 4, 1), "B").fill(box(17, hand + 1, 2, 2), "w")
    picture.sphere(6.5, 17 - stride, 3.8, "dbB").fill(box(6, 16 - stride, 1, 2), "y")
    return grounded(picture, 23, 6)


def hexer(bob: int, hands: int) -> Picture:
    picture = Picture(20, 24).stamp(HEXER, 3, 3 + bob)
    return grounded(picture.fill(oval(3, hands, 1.8) | oval(17, hands, 1.8), "C" if hands < 12 else "3"), 21, 6)


def queen(spread: float) -> Picture:
    """The moth, with her wings open by a share from 0 to 1."""
    picture = Picture(88, 60)
    for tip, radius, ramp in ((-23 + 46j, 10, "uUc"), (-29 + 18j, 13.5, "pPi")):
        end = complex(44 + tip.real * spread, tip.imag - 4 * (1 - spread))
        wing = limb(41 + 30j, end, 4, radius * (0.7 + 0.3 * spread))
        core = wing & moved(wing, 2, 0) & moved(wing, 0, 2) & moved(wing, 0, -2)
        part = Picture(88, 60).shade(wing, lambda x, y: "Y" if (x + y) % 5 < 3 else "t")
        part.sphere(end.real, end.imag, 34, ramp, core)
        for vein in (-9j, -8, 8j):
            part.fill(limb(41 + 30j, end + vein, 0.6) & core, ramp[0])
        for share, ink in ((0.52, "k"), (0.43, "y"), (0.3, "o"), (0.17, "k")):
            part.fill(oval(end.real, end.imag, radius * share * spread, radius * share), ink)
        picture.stamp(part.outline())
    body = Picture(88, 60).shade(oval(44, 42, 6, 13), lambda x, y: "nN12"[y % 4])
    body.fill(limb(42 + 16j, 35 + 4j, 0.8), "t").fill(
        {(35 + i - j, 4 + 2 * i) for i in range(4) for j in range(5)}, "Y"
    )
    body.sphere(44, 29, 9, "23ww").sphere(44, 20, 7, "nN1").sphere(40.5, 20, 3, "rRY").fill(box(42, 25, 1, 2), "k")
    body.fill(box(40, 12, 4, 2) | box(40, 10, 1, 2) | box(43, 9, 1, 3), "y").sphere(44, 33, 3.5, "oyY")
    return picture.stamp(body.outline()).mirror()


def mote(ramp: str, radius: float) -> Picture:
    return Picture(9, 9).fill(oval(4.5, 4.5, radius), ramp[0]).fill(oval(4.5, 4.5, radius - 1.2), ramp[1]).outline()


def pictures() -> dict[str, Picture]:
    return {
        "slime": sheet(slime(*pose) for pose in ((7, 5, 0), (8, 4, 0), (6, 6, 1), (6.5, 5.5, 3))),
        "skeleton": sheet([skeleton(0), skeleton(1), skeleton(-1), skeleton(0, raised=True)]),
        "bat": sheet(grounded(Picture(18, 22).stamp(bat, 1, 2), 19, 4, 1.5) for bat in BATS),
        "hexer": sheet([hexer(0, 15), hexer(-1, 15), hexer(-1, 8)]),
        "queen": sheet(queen(spread) for spread in (1, 0.85, 0.6)),
        "queen_face": framed(Picture(32, 32).stamp(queen(1), -28, -5)),
        "mote": sheet(mote(ramp, radius) for ramp, radius in (("iw", 2.7), ("cw", 2.7), ("oY", 3.4))),
    }
