"""StarTrooper's pictures, drawn at half size."""

import cmath
import math
from random import Random

from lettering import logo
from picture import Picture, dither, grids, sheet
from shapes import box, limb, oval
from space import nebula, planet, stars

HULL, BOSS_HEAD = grids(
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
    return Picture(16, 16).sphere(8, 8, 7.2, rim).fill(oval(8, 8, 5.8), "n").stamp(icon, 3, 4).outline()


def pictures() -> dict[str, Picture]:
    bolt = Picture(4, 10).stamp(FIRE, -3, 0)
    half_size = {
        "trooper": sheet(trooper(bank, flame) for bank in (0, -1, 1) for flame in range(3)),
        "fire": sheet([bolt, bolt.swapped("CcUu", "wCcU")]),
        "condor": sheet(bird(28, 22, HEAD, "bBt", "dbB", 5, i / 6) for i in range(6)),
        "condor_swift": sheet(bird(20, 16, SWIFT_HEAD, "gGl", "fgg", 4, i / 4) for i in range(4)),
        "condor_armoured": sheet(bird(34, 28, HELMET, "123", "boy", 7, i / 6) for i in range(6)),
        "boss": sheet(bird(96, 64, BOSS_HEAD, "pPi", "mrR", 9, i / 4) for i in range(4)),
        "egg": Picture(8, 10)
        .bevel(oval(4, 6, 3) | oval(4, 4.5, 2.4, 3.5), "yYw")
        .fill({(3, 6), (4, 4)}, "o")
        .outline("r"),
        "explosion": sheet(map(explosion, range(8))),
        "pickup_shield": pickup(CREST, "UcCw"),
        "pickup_life": pickup(HEART, "rRiw"),
        "pickup_spread": pickup(FAN, "oyYw"),
        "shield": sheet(map(shield, range(4))),
        "life": LIFE.outline(),
        "logo": logo("STARTROOPER", 4, "wCcUYyoR", "p", slant=0.25),
        "backdrop": nebula(5, "090716 100c24 181234 231745 321b52 43215c"),
        "stars_far": stars(150, "NN112"),
        "stars_near": stars(36, "3wCs", sparkling=10),
        "planet": planet(),
    }
    return {name: picture.doubled() for name, picture in half_size.items()}
