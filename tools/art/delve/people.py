"""The hero and her sword, the villagers, their animals and their portraits."""

import cmath
import math

from picture import Picture, grids, sheet
from shapes import box, limb, moved, oval

from .brush import flipped, grounded

# Seen from the front, the side and the back.
HOODS = grids("""
    ...rRRRRr... ...rRRRr.... ...rRRRRr...
    ..rRRooRRr.. ..rRRooRRr.. ..rRRooRRr..
    .rRRoRRRRRr. .rRRoRRRRRr. .rRRoRRRRRr.
    .rRRRRRRRrr. rRRRRRRRRRRr .rRRRRRRRrr.
    rRrbBBbBbrrm rRRRRrrbBBBb rRRRRRRRrrrm
    rrbBsBssBbrm rrRRrrbBsBs. rrRRRRRrrrrm
    rrbskssksbrm mrrrrbsssks. rrrRRRrrrrrm
    mrssksskssrm .mrrrrsssks. mrrrRrrrrrmm
    .mrRssssRrm. ..mrrrRssss. .mrrrrrrrmm.
    ..mmtsstmm.. ...mmmmtst.. ..mmmrrmmm..
""")
# The elder, the smith, the pedlar, the child and the fisher.
HEADS = grids("""
    ....3ww3.... ............ ....PPPP.... ............ ....tyyt....
    ...3wwww3... ...tsssst... ..PPiiPPPP.. .yy.yYYy.yy. ...tyYYyt...
    ..33w33w33.. ..tsswssst.. .PPiPPyPPPp. yYyyYYyyyyoy ...rrrrrr...
    .3wwwwwwww3. .uUUUUUUUUu. .pPPPyYyPpp. yoryyyyyyroy tyyYYyyyyytt
    .3wwssssww3. .uuUUUUUUuuU .ppppPyPppp. .oyyysyyyyo. .BttttttttB.
    .3wssssssw3. .tddssssddt. .dBBBBBBBBd. ..ysssssyy.. ..2ssssss2..
    .3skksskks3. .tsksssskst. .dBBkBBkBBd. ..sskssksso. ..2skssks2..
    .3ssssssss3. .bsssttsssb. .yBBkBBkBBy. ..sskssksso. ..3ssttss3..
    ..tRssssRt.. .bbBBBBBBbb. .ydBBBBBBdy. ..RssssssR.. ..3w3333w3..
    ...tssmst... ..bbbddbbb.. ...bBwwBb... ...tsmmst... ...3wwww3...
""")
COATS = ("pPi", "dbB", "fgG", "Ucw", "uUc")
HENS = grids("""
    ......rr.. ..........
    .....wwr.. ..........
    w....wkwy. ww........
    ww..wwwr.. www....rr.
    wwwwwww... wwwwwwwwr.
    3ww33ww... 3ww33wwkw.
    .33www3... .33www3wy.
    ...o.o.... ...o.o..y.
""")
CATS = grids("""
    ....o...o. ....o...o.
    ....ooBoo. ....ooBoo.
    o...okoko. ....okoko.
    o...owRwo. .o..owRwo.
    B..oooww.. B..oooww..
    o.oBooww.. o.oBooww..
    .oooBooo.. .oooBooo..
    ..oowowo.. ..oowowo..
""")


def figure(head: Picture, coat: str, view: int, stride: int = 0, lunge: int = 0, bob: int = 0) -> Picture:
    """A person from the front (0), the side (1) or the back (2). `stride` is -1, 0 or 1, and `lunge` leans in."""
    picture = Picture(20, 24)
    top = 13 - abs(stride)
    lean_x, lean_y = ((0, lunge), (lunge, abs(lunge) // 2), (0, -min(lunge, 1)))[view]
    if view == 1:
        picture.fill(box(8 - 2 * stride, 18, 3, 3 - abs(stride)), "d").fill(box(9 + 2 * stride, 18, 3, 3), "b")
        picture.bevel(box(7, top, 6, 6), coat).fill(box(7, top + 3, 6, 1), "d")
        picture.fill(box(9 - 2 * stride + 4 * lunge // 2, top + 2 - (lunge > 0), 2, 2), "s")
    else:
        picture.fill(box(7, 17, 2, 4 - 2 * (stride > 0)), "b").fill(box(11, 17, 2, 4 - 2 * (stride < 0)), "b")
        picture.bevel(box(6, top, 8, 6), coat).fill(box(6, top + 3, 8, 1), "d")
        picture.fill(box(9, top + 3, 2, 1), "y" if view == 0 else "d")
        for x, swing in ((4, stride), (14, -stride)):
            picture.fill(box(x, top, 2, 2 + swing), coat[0]).fill(box(x, top + 2 + swing, 2, 2), "s")
    return grounded(picture.stamp(head, 4 + lean_x, top - 10 + lean_y + bob), 21, 6)


def tumble(turn: int) -> Picture:
    boots = complex(10, 15) + cmath.rect(4.5, turn * math.pi / 2)
    ball = Picture(20, 24).sphere(10, 15, 6.5, "mrRo").fill(oval(boots.real, boots.imag, 3), "U")
    return grounded(ball.fill(oval(boots.real, boots.imag, 1.5), "b"), 21, 6)


def hero() -> Picture:
    """Rows face down, right, up and left: standing, two strides and two of a swing. The last row is the roll."""
    poses = ((0, 0), (1, 0), (-1, 0), (0, -1), (1, 2))
    rows = [[figure(HOODS[view], "uUc", view, *pose) for pose in poses] for view in range(3)]
    rows.append([flipped(frame) for frame in rows[1]])
    return sheet([frame for row in rows for frame in row] + [tumble(turn) for turn in range(4)], 5)


def swing(degrees: float, trail: float) -> Picture:
    """The blade at an angle, with the smear that it has left over the last `trail` degrees."""
    picture = Picture(56, 56)
    hand = complex(28, 28)
    for x, y in oval(28, 28, 26):
        reach, angle = cmath.polar(complex(x + 0.5, y + 0.5) - hand)
        age = (math.degrees(-angle) - degrees) / trail
        if 0 < age < 1 and reach > 14 + 12 * age:
            picture.fill({(x, y)}, "w" if reach > 19 + 8 * age else "C")
    way = cmath.rect(1, -math.radians(degrees))
    steel = limb(hand + way * 10, hand + way * 23, 1.7, 0.9)
    guard = limb(hand + way * (9 - 3j), hand + way * (9 + 3j), 1)
    blade = Picture(56, 56).fill(limb(hand + way * 6, hand + way * 9, 1), "b").bevel(steel, "23w").fill(guard, "y")
    return picture.stamp(blade.outline())


def face(coat: str, skin: str, behind: Picture) -> Picture:
    picture = behind.bevel(oval(16, 33, 14, 8), coat).fill(box(13, 23, 6, 4), skin[0])
    head = oval(16, 16, 9, 9.5)
    picture.fill(head, skin[0]).fill(head & moved(head, -1, -1), skin[1])
    for x in (11, 19):
        picture.fill(box(x - 1, 15, 4, 3), "w").fill(box(x, 15, 2, 3) | box(x - 1, 14, 4, 1), "k")
    return picture.fill(box(16, 18, 1, 2), skin[0]).fill(box(14, 22, 4, 1) | {(13, 21), (18, 21)}, "m")


def portraits() -> dict[str, Picture]:
    def back() -> Picture:
        return Picture(32, 32)

    crown = oval(16, 14, 11, 11)
    cheeks = box(9, 19, 2, 1) | box(21, 19, 2, 1)
    wren = face("uUc", "ts", back().sphere(16, 15, 13.5, "mrRo").fill(oval(16, 16, 10.5), "m")).fill(cheeks, "R")
    wren.bevel(oval(12, 9, 6, 3.5) | oval(21, 9, 4, 4), "bBt")
    elder = face("pPi", "ts", back().sphere(16, 4, 4.5, "23w").sphere(16, 15, 12, "23w")).fill(cheeks, "R")
    elder.bevel((oval(10, 8, 7, 4.5) | oval(22, 8, 7, 4.5)) & crown, "23w")
    elder.fill({at for x in (12, 20) for at in oval(x, 16.5, 4) - oval(x, 16.5, 3)}, "B")
    smith = face("dbB", "ts", back()).bevel(oval(16, 23, 10, 7) - box(0, 0, 32, 20), "dbB")
    smith.bevel(box(7, 8, 18, 4) | box(25, 10, 3, 5), "uUc").fill(box(14, 23, 4, 1), "k")
    smith.fill(box(9, 13, 5, 2) | box(18, 13, 5, 2), "d")
    pedlar = face("fgG", "bB", back().fill(oval(16, 18, 11, 9), "d")).sphere(16, 9, 12, "pPi", oval(16, 7, 12, 6))
    pedlar.sphere(16, 9, 2.5, "oyY").fill(oval(6, 21, 2) | oval(26, 21, 2), "y").fill(box(14, 21, 4, 1), "w")
    child = face("Ucw", "ts", back().sphere(5, 10, 4.5, "oyY").sphere(27, 10, 4.5, "oyY")).fill(cheeks, "R")
    child.bevel((oval(11, 8, 6, 4.5) | oval(20, 8, 7, 4)) & crown, "oyY").fill(box(7, 7, 2, 3) | box(23, 7, 2, 3), "r")
    fisher = face("uUc", "ts", back()).bevel(oval(16, 24, 8, 6) - box(0, 0, 32, 20), "23w").fill(box(14, 23, 4, 1), "1")
    fisher.bevel(oval(16, 7, 8, 6), "tyY").fill(box(8, 7, 16, 2), "r").bevel(oval(16, 11, 15, 2.4), "Bty")
    faces = {"wren": wren, "elder": elder, "smith": smith, "pedlar": pedlar, "child": child, "fisher": fisher}
    return {f"{name}_face": framed(picture) for name, picture in faces.items()}


def framed(picture: Picture) -> Picture:
    frame = Picture(32, 32).fill(box(0, 0, 32, 32), "N").stamp(picture.outline())
    return frame.fill(box(0, 0, 32, 32) - box(1, 1, 30, 30), "t")


def pictures() -> dict[str, Picture]:
    names = ("elder", "smith", "pedlar", "child", "fisher")
    villagers = {
        name: sheet(figure(head, coat, 0, bob=bob + (name == "child")) for bob in (0, 1))
        for name, head, coat in zip(names, HEADS, COATS, strict=True)
    }
    animals = {
        name: sheet(grounded(Picture(12, 12).stamp(frame, 1, 1), 9.5, 5, 2) for frame in frames)
        for name, frames in (("hen", HENS), ("cat", CATS))
    }
    sword = sheet(swing(*pose) for pose in ((75, 15), (15, 75), (-50, 130), (-72, 70), (-78, 12)))
    icon = Picture(16, 16).stamp(HOODS[0], 2, 3).outline()
    return {"hero": hero(), "sword": sword, "icon": icon} | villagers | animals | portraits()
