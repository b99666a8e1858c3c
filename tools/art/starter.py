"""The starter pictures that every game can use."""

from picture import Picture, grids
from shapes import box, limb, oval

SHIP, ENEMY, PLAYER, HEART, STAR = grids(
    """
    ........ ........ ........ ...... ......
    .......w ...y.... .....3ww ..RR.. .....Y
    ......3w ....P... ....3www .RwsR. ....yY
    ......3C ....Piii ...23uuu .RsRRR ....yY
    .....2cC ...Piiii ...2ucCc .RRRRR .yyYYY
    .....2Uc ..PPwwPi ...2uCcc .rRRRR .oyyYY
    ..R..3uU .PPPwkPP ...2uccU ..rRRR ..oyyY
    ..3.U3ww .PpPPPPP ....23ww ...rRR ...yyy
    ..2Uc3wR .P.pPkwk ....rRoo ....rR ..oyyo
    .Uccw3wR .i.ppPPP ...rRoow .....r ..oo..
    .Rww323w ....p.pp ...wrRoo ...... ......
    .R322123 ...P..P. ....NN1y ...... ......
    .r...oy. ...i..i. .....Ro. ...... ......
    ......o. ........ ....3ww. ...... ......
    ........ ........ ........ ...... ......
    """,
    mirrored=True,
)


def coin(half_width: float = 5) -> Picture:
    picture = Picture(12, 12).bevel(oval(6, 6, half_width, 5), "oyY")
    if half_width > 2:
        picture.fill(box(5, 4, 1, 4), "Y").fill(box(6, 4, 1, 4), "o")
    return picture.outline("d")


def pictures() -> dict[str, Picture]:
    meteor = Picture(16, 16).sphere(8, 8, 7.4, "dbBt", oval(7, 7, 6) | oval(10, 9, 5) | oval(6, 11, 4))
    for x, y, radius in ((6, 6, 2), (10.5, 9.5, 1.6), (5, 11, 1)):
        meteor.bevel(oval(x, y, radius), "Bbd")
    paddle = Picture(32, 8).bevel(limb(4 + 4j, 28 + 4j, 3), "rRs").bevel(box(7, 1, 18, 6), "23w")
    return {
        "ship": Picture(16, 16).stamp(SHIP).outline(),
        "meteor": meteor.outline(),
        "shot": Picture(4, 8).fill(oval(2, 3.5, 2, 4.4), "o").fill(box(1, 1, 2, 5), "y").fill(box(1, 1, 2, 2), "w"),
        "enemy": Picture(16, 14).stamp(ENEMY).outline(),
        "coin": coin(),
        "heart": Picture(12, 11).stamp(HEART).outline(),
        "ball": Picture(8, 8).sphere(4, 4, 3.2, "23ww").outline(),
        "paddle": paddle.outline(),
        # Neutral greys, unlike the palette's blue ones, so that a tint keeps its hue.
        "brick": Picture(16, 8)
        .fill(box(0, 0, 16, 8), "808080ff")
        .fill(box(0, 0, 15, 7), "ffffffff")
        .fill(box(1, 1, 14, 6), "d8d8d8ff"),
        "player": Picture(16, 16).stamp(PLAYER, 0, 1).outline(),
        "star": Picture(12, 11).stamp(STAR).outline(),
    }
