"""StarTrooper's pictures, drawn at half size."""

import cmath
import math
from random import Random

import startrooper_skies
from lettering import logo
from picture import PALETTE, Picture, dither, grids, sheet
from shapes import box, limb, oval, polygon

HULL, QUEEN_HEAD = grids(
    """
    ............ ..Y.........
    ...........w ..yY.......Y
    ..........3w ..oyY...Y..y
    ..........3w ...oyY..yYyy
    .........23w ...ooyyyyyyR
    .........2uC ....booooooo
    ....R....ucC ....mrRRRRss
    ....3...2ucc ...mkkrRRRRs
    ....2...3uUc ...mrkkkrRRR
    ....2..23wuU ...mrYYkkkrR
    ...12.Uc3wwu ...mryYYkYkr
    ...13Ucc23ww ...mrryykkoy
    ..U23cww23wR ....mrrrkoyY
    .Uc23www23wR ....mmrkoyyY
    .Rw23w33123R .....mmkokyY
    .Rw123222123 ......mkoyyY
    .r3...12321N .......kboyY
    .r....N121.. ........koyy
    ............ .........koy
    ............ ..........bo
    """,
    mirrored=True,
)
HEAD, SWIFT_HEAD, HELMET, FIRE, LIFE, CREST, HEART, FAN = grids(
    """
    ..rRR ..... .w... ....w ..... ..... ..... .....
    .rRRs ....C .3w33 ...Cw ....w .CCww ..RR. ....Y
    .kkRR ...Cw .233w ...Cw ...3C .Cccc .RwRR .Y..y
    .rYkR ...kw .1kk3 ...cC ...3c .Cccw .RRRR .y..y
    .rYYk ...Rk .1RRk ...cC .R.3w .cUcw .rRRR ..o.o
    ..rry ....y .12ky ...Uc .3cww ..cUc ..rRR ..o.o
    ...oy ....o ..1oy ....c .3w3R ...cU ...rR ...rr
    ....y ..... ...oy ....U .r.o. ....c ....r ....r
    ....o ..... ....o ....u ..... ..... ..... .....
    """,
    mirrored=True,
)


LANCE, SEEKER, BOMB = grids(
    """
    ..... ..... .....
    ..l.. ....w ....y
    ..w.. ...lw ...3w
    ..l.. ...Gl ..23w
    ..G.. ...Gl .R233
    ..G.. ..gGG .r122
    ..g.. ..g.o ..112
    ..g.. ....y ...11
    ..... ..... .....
    """,
    mirrored=True,
)
(PHOENIX_HEAD,) = grids(
    """
    .R.........R
    .Ro...R...Ro
    ..Ro..Ro..oy
    ..Roy.Roy.oY
    ...oyyoyyoyY
    ...RoyyyYYYw
    ....oyyYYYww
    ...royyYYYYw
    ...rkkoyYYYY
    ...rkCkkoyYY
    ...rokCwkkoy
    ...royCCCkN2
    ....roykkN23
    ....rRoyk123
    .....rRok12w
    ......rrk123
    ........k123
    ........kN12
    .........kN2
    ..........k1
    """,
    mirrored=True,
)


def trooper(bank: int, flame: int) -> Picture:
    picture = Picture(24, 24)
    for (x, y), ink in sorted(HULL.inks.items()):
        # In a bank both wings foreshorten, and the low one falls into shadow.
        out = x - 11.5
        low = out * bank > 3
        across = x - int(out / (3.6 if low else 7)) * abs(bank)
        picture.inks[across, y + int(out * bank / 6)] = dict(zip("w3cU", "32Uu")).get(ink, ink) if low else ink
    picture.outline()
    for x in (8, 16):
        x -= bank if (x - 12) * bank > 0 else 0
        picture.fill(limb(x + 19j, x + (21 + flame) * 1j, 1.6, 0.8), "oRo"[flame]).fill(
            box(x - 1, 18, 2, 2 + flame), "y"
        )
        picture.fill(box(x - 1, 18, 2, 1), "w")
    return picture


def bird(width: int, height: int, head: Picture, plumage: str, trim: str, feathers: int, beat: float) -> Picture:
    """A condor seen head on, `beat` of the way through a flap. Its wing tips lag behind its wrists."""
    picture, unit, large = Picture(width, height), width / 24, width > 48
    lift, lag = math.cos(beat * math.tau), math.cos(beat * math.tau - 0.8)
    chest = complex(width / 2, height * 0.45 - lift * unit * 0.5)
    shoulder = chest - 2 * unit
    wrist = shoulder - cmath.rect(4.2 * unit, 0.35 + 0.5 * lift)
    for spread in (-2, -1, 0):
        tail = chest + complex(spread * 1.2, 7.3 + spread * 0.4) * unit
        picture.bevel(limb(chest, tail, unit, 0.6 * unit), plumage, "k" * large)
    for reach, ramp in ((5.0, plumage), (2.3, trim)):
        for index in range(feathers):
            along = index / (feathers - 1)
            root = shoulder + (wrist - shoulder) * min(1, 0.25 + along)
            tip = root - cmath.rect(reach * unit * (1.3 - 0.45 * along), along * (1.35 + 0.7 * lag) - 1.4)
            quill = limb(root, tip, 0.6 * unit + 0.7, 0.35 * unit + 0.4)
            if large:
                picture.bevel(quill, ramp, "k" if ramp == plumage else ramp[0])
            else:
                picture.fill(quill, ramp[index % 2 + 1])
    picture.bevel(limb(shoulder, wrist, 1.3 * unit, 0.8 * unit), plumage, "k" * large)
    picture.sphere(chest.real, chest.imag + 2 * unit, 3.2 * unit, "n" + plumage)
    if large:
        for claw in (-4, 0, 3):
            picture.bevel(limb(chest - 9 + 17j, chest - 10 + claw + 25j, 2, 0.7), "oyY", "k")
    for tuft in range(9, -1, -1):
        ruff = (
            chest
            + cmath.rect(3.5 * unit if large else 4.3 * unit, 1.75 + tuft * (0.32 if large else 0.2))
            - 0.5j * unit
        )
        picture.bevel(limb(chest, ruff, 1.4 * unit, 0.7), "23w" if large else "3ww")
    face = Picture(head.width, head.height).stamp(head).outline()
    return picture.stamp(face, (width - head.width) // 2, round(chest.imag - head.height * 0.55)).mirror().outline()


def explosion(frame: int) -> Picture:
    """Puffs that swell, cool from white to smoke, and are eaten away from the middle."""
    random, picture, age = Random(3), Picture(32, 32), frame / 7
    ramp = "nN1mrRoyYww"[max(0, 7 - frame - frame // 4) :][:4]
    for index in range(10):
        heading = cmath.rect(random.uniform(0.75, 1), index * 2.4)
        at = 16 + 16j + heading * (4 + 10 * math.sqrt(age)) * (1 - index / 14)
        radius = random.uniform(3.8, 5.6) * math.sin(0.7 + 2.1 * age)
        picture.sphere(at.real, at.imag, radius, ramp, box(0, 0, 32, 32) - oval(16, 17, max(0.1, frame * 2.4 - 7)))
        spark = 16 + 16j + heading * 1j * (8 + 8 * age)
        picture.fill(oval(spark.real, spark.imag, 0.9 - 0.3 * age), "wYYyyoRr"[frame])
    return picture.fill(oval(16, 16, (5, 6, 3)[frame]), "w") if frame < 3 else picture


def shield(frame: int) -> Picture:
    glass = ["45b4ee18", "45b4ee38", "45b4ee70", "a6f0f5c0"]
    picture = Picture(34, 34)
    picture.shade(oval(17, 17, 17), lambda x, y: dither(glass, (math.hypot(x - 16.5, y - 16.5) / 17) ** 6, x, y))
    glint = 17 + 17j + cmath.rect(16, (frame + 0.5) * math.pi / 4)
    arcs = oval(glint.real, glint.imag, 5) | oval(34 - glint.real, 34 - glint.imag, 5)
    return picture.fill(arcs & (oval(17, 17, 17) - oval(17, 17, 15.8)), "w")


def pickup(icon: Picture, rim: str) -> Picture:
    capsule = Picture(16, 16).sphere(8, 8, 7.2, rim).fill(oval(8, 8, 5.8), "n").stamp(icon, 3, 4).outline()
    return glowing(capsule, PALETTE[rim[1]][:6], 3)


def roc(frame: int) -> Picture:
    """A war machine with blades for feathers."""
    picture, droop = Picture(120, 68), (0, 1, 2, 1)[frame]
    for x in (38, 50):
        picture.fill(limb(x + 12j, x + (2 + frame % 2 * 3) * 1j, 3, 1), "c").fill(limb(x + 12j, x + 7j, 1.6, 0.8), "w")
        picture.bevel(box(x - 4, 11, 8, 12), "N12", "k").fill(box(x - 4, 14, 8, 1), "k")
    for index in range(7):
        root = complex(8 + index * 6, 18 + index + droop * (6 - index) / 3)
        tip = root + complex(index - 6, 24 + index % 2 * 4)
        picture.bevel(polygon(root - 3, root + 4, tip + 3 - 6j, tip, tip - 2 - 7j), "123", "k")
        picture.fill(limb(tip - 5j + 0.6, tip - 2j, 1.1, 0.6), "R")
    lift = 2j * droop
    picture.bevel(polygon(2 + 10j + lift, 22 + 15j, 56 + 17j, 56 + 36j, 30 + 31j, 7 + 22j + lift), "uUc", "k")
    picture.shade(
        polygon(12 + 18j + lift / 2, 44 + 21j, 44 + 25j, 14 + 21j + lift / 2), lambda x, y: "yk"[(x + y) // 3 % 2]
    )
    picture.bevel(box(26, 34, 3, 20) | box(32, 34, 3, 20), "N13", "k").fill(box(26, 52, 3, 2) | box(32, 52, 3, 2), "o")
    picture.fill(oval(30.5, 33, 9), "k").sphere(30.5, 33, 8, "nN123").sphere(30.5, 33, 3.5, "mrRy")
    picture.bevel(polygon(52 + 6j, 61 + 3j, 61 + 50j, 50 + 44j, 44 + 26j), "123", "k")
    picture.fill(oval(60, 24, 10), "k").sphere(60, 24, 9, "boy").fill(oval(60, 24, 7), "k")
    picture.shade(oval(60, 24, 6), lambda x, y: dither("wYoRr", math.hypot(x - 59.5, y - 23.5) / (6 + droop), x, y))
    picture.bevel(polygon(48 + 36j, 61 + 39j, 61 + 58j, 52 + 52j), "23w", "k")
    picture.fill(polygon(50 + 41j, 59 + 46j, 59 + 50j, 52 + 47j), "k").fill(limb(53 + 45j, 57 + 47.5j, 1.2), "R")
    return picture.bevel(polygon(56 + 52j, 61 + 48j, 61 + 67j, 58 + 62j), "oyY", "k").mirror().outline()


def phoenix(frame: int) -> Picture:
    """The largest of the birds, with plumes of flame."""
    picture = Picture(128, 92)
    for index in range(3):
        for along in range(20, -1, -1):
            sway = math.sin(along / 3.2 - frame * math.pi / 2 + index) * along / 7
            at = complex(62 - (2 - index) * along * 0.9 - 2 + sway, 48 + along * (1.5 + index * 0.2))
            picture.fill(oval(at.real, at.imag, 3.4 - along / 10), "YyyooRRr"[along * 8 // 21])
    return picture.mirror().outline("m").stamp(bird(128, 80, PHOENIX_HEAD, "rRo", "oyY", 11, frame / 4))


def glowing(core: Picture, colour: str, reach: int) -> Picture:
    """The picture in a halo that fades in steps."""
    picture = Picture(core.width + 2 * reach, core.height + 2 * reach)
    for step in range(reach, 0, -1):
        halo = {at for x, y in core.inks for at in oval(x + reach + 0.5, y + reach + 0.5, step + 0.4)}
        picture.fill(halo, f"{colour}{110 // step**2 + 14:02x}")
    return picture.stamp(core, reach, reach)


def orb(ramp: str, halo: str) -> Picture:
    """A dark rim round a bright core shows against any sky."""
    cores = [Picture(8, 8).fill(oval(4, 4, 4), ramp[0]).fill(oval(4, 4, 3), ramp[1]) for _ in range(2)]
    return sheet(glowing(core.fill(oval(4, 4, 1.5 + i * 0.8), ramp[2]), halo, 2) for i, core in enumerate(cores))


def feather(frame: int) -> Picture:
    half = cmath.rect(3, frame * math.pi / 4)
    return (
        Picture(8, 8)
        .fill(limb(4 + 4j - half, 4 + 4j + half, 0.6, 1.3), "3")
        .fill(limb(4 + 4j, 4 + 4j + half, 0.7), "w")
    )


def shockwave(frame: int) -> Picture:
    radius = 6 + 25 * math.sqrt(frame / 5)
    ring = oval(32, 32, radius) - oval(32, 32, radius - 3 + frame * 0.4)
    picture = Picture(64, 64).fill(oval(32, 32, radius), f"f78f3f{90 // (frame + 1) ** 2:02x}")
    return picture.fill(ring, f"ffe6b0{230 - 40 * frame:02x}")


def status_bar() -> Picture:
    picture = Picture(320, 22).shade(box(0, 0, 320, 19), lambda x, y: dither(["07050fff", "k"], y / 18, x, y))
    for y, ink in ((19, "U"), (20, "u"), (21, "00000070")):
        picture.fill(box(0, y, 320, 1), ink)
    return picture.fill(box(110, 19, 100, 1), "c").fill(box(145, 19, 30, 1), "C")


def panel() -> Picture:
    outer = box(1, 0, 10, 12) | box(0, 1, 12, 10)
    picture = Picture(12, 12).fill(outer, "k").fill(box(1, 1, 10, 10), "U").fill(box(2, 2, 8, 8), "0f0b24e8")
    return picture.fill(box(1, 1, 3, 1) | box(1, 1, 1, 3) | box(8, 10, 3, 1) | box(10, 8, 1, 3), "C")


def pictures() -> dict[str, Picture]:
    bolt = Picture(4, 10).stamp(FIRE, -3, 0)
    ray = Picture(2, 18).shade(box(0, 0, 2, 18), lambda x, y: "wwlllGGGg"[y // 2])
    half_size = {
        "trooper": sheet(trooper(bank, flame) for bank in (0, -1, 1) for flame in range(3)),
        "fire": sheet(glowing(core, "45b4ee", 3) for core in (bolt, bolt.swapped("CcUu", "wCcU"))),
        "spark": glowing(Picture(4, 6).fill(oval(2, 3, 1.6, 3), "C").fill(box(1, 1, 2, 3), "w"), "2cc8b0", 2),
        "lance": glowing(ray, "5cbb4e", 3),
        "seeker": glowing(Picture(4, 4).sphere(2, 2, 2.2, "UcCw"), "3068c9", 3),
        "condor": sheet(bird(28, 22, HEAD, "bBt", "dbB", 5, i / 6) for i in range(6)),
        "condor_swift": sheet(bird(20, 16, SWIFT_HEAD, "gGl", "fgg", 4, i / 4) for i in range(4)),
        "condor_armoured": sheet(bird(34, 28, HELMET, "123", "boy", 7, i / 6) for i in range(6)),
        "egg": orb("miw", "ff40b0"),
        "ember": orb("roY", "ff7020"),
        "explosion": sheet(map(explosion, range(8))),
        "feather": sheet(feather(i) for i in range(8)),
        "pickup_shield": pickup(CREST, "UcCw"),
        "pickup_life": pickup(HEART, "rRiw"),
        "pickup_spread": pickup(FAN, "oyYw"),
        "pickup_lance": pickup(LANCE, "gGlw"),
        "pickup_seeker": pickup(SEEKER.swapped("lGg", "iPp"), "pPiw"),
        "pickup_bomb": pickup(BOMB, "123w"),
        "shield": sheet(map(shield, range(4))),
        "life": LIFE,
        "bomb": BOMB,
        "panel": panel(),
    }
    # The game draws these at twice their size, which saves three quarters of their memory.
    large = {
        "queen": sheet(bird(96, 64, QUEEN_HEAD, "pPi", "mrR", 9, i / 4) for i in range(4)),
        "roc": sheet(map(roc, range(4))),
        "phoenix": sheet(map(phoenix, range(4))),
        "shockwave": sheet(map(shockwave, range(6))),
        "status_bar": status_bar(),
        "logo": logo("STARTROOPER", 4, "wCcUYyoR", "p", slant=0.25),
    }
    return {name: picture.doubled() for name, picture in half_size.items()} | large | startrooper_skies.pictures()
