"""The music. `Song` explains the notation."""

from score import Song

TITLE = Song(
    tempo=112,
    chords="Am F C G Am F Dm E F G Am E",
    melody="""A4:6 E5:2 E5:6 D5:1 E5 | F5:4 E5:2 C5 A4:8 | G4:6 C5:2 E5:4 G5 | D5:12 C5:2 B4 |
        A4:6 E5:2 E5:4 A5 | C6:6 B5:2 A5:4 F5 | A5:6 G5:2 F5:4 D5 | E5:12 -:2 E5 |
        A5:6 G5:2 A5:4 C6 | B5:6 A5:2 G5:4 D5 | E5:4 A5:2 B5 C6:4 A5 | B5:6 G#5:2 E5:4 B4""",
    bass="0-----0-0---2-3-",
    arp="0.2.3.4.5.4.3.2.",
    drums="k...h..kk...s..h",
    fill="k...h..ks.TTt.t.",
)
WAVES = Song(
    tempo=150,
    chords="Am Am F G Am Am F E Dm G C F Dm Am F E Am F G E",
    melody="""A4:3 C5 E5:2 A5:4 G5:2 E5 | G5:3 A5 E5:6 D5:2 E5 | F5:3 E5 C5:2 A4:4 C5:2 F5 | D5:3 B4 D5:2 G5:6 -:2 |
        A4:3 C5 E5:2 A5:4 G5:2 A5 | C6:3 B5 A5:6 G5:2 E5 | F5:3 G5 A5:2 C6:4 A5 | B5:3 G#5 E5:6 -:4 |
        F5:6 E5:2 D5:4 A5 | G5:6 F5:2 D5:4 B4 | E5:6 D5:2 C5:4 G5 | A5:12 G5:2 A5 |
        D6:6 C6:2 A5:4 F5 | C6:6 B5:2 A5:4 E5 | F5:2 G5 A5:4 C6 A5 | B5:8 G#5:4 B5 |
        A5:3 E5 C5:2 A4:4 -:2 E5 | A5:3 F5 C5:2 A4:4 -:2 F5 | B5:3 G5 D5:2 B4 D5 G5 B5 | G#5:2 F5 E5 D5 C5 B4 G#4 B4""",
    bass="0-0-3-00-00-3-2-",
    arp="0232023202320234",
    drums="k.h.s.hkk.h.s.hh",
    fill="k.h.s.hkk.ssTTtt",
)
BOSS = Song(
    tempo=168,
    chords="Dm Dm Eb Dm Dm Dm Bb A Gm Dm Eb Bb Gm Eb A A",
    melody="""D5:2 D5:1 - D5:2 A5:4 G#5:2 A5:4 | F5:3 E5 D5:2 C#5:4 D5 | Eb5:2 Eb5:1 - Eb5:2 Bb5:4 A5:2 G5:4 |
        A5:3 F5 Eb5:2 D5:8 | D5:2 D5:1 - D5:2 A5:4 G#5:2 A5:4 | D6:3 C6 A5:2 F5:4 A5 | Bb5:3 A5 F5:2 D5:4 F5 |
        E5:2 G5 Bb5 A5:6 -:4 | Bb5:8 A5:4 G5 | A5:6 F5:2 D5:8 | G5:6 Bb5:2 Eb6:8 | D6:6 C6:2 Bb5:4 F5 |
        G5:3 Bb5 D6:2 G5:3 Bb5 D6:2 | G5:3 Bb5 Eb6:2 G5:3 Bb5 Eb6:2 | C#6:12 Bb5:4 | A5:2 G5 F5 E5 C#5 Bb4 A4 C#5""",
    bass="0-003-000-003-20",
    arp="3203203203204320",
    drums="k.hks.h.k.kks.ho",
    fill="k.hks.k.ssTTttss",
)
GAME_OVER = Song(
    tempo=156,
    chords="Dm E Am",
    melody="A5:4 F5 E5 D5 | E5:6 D5:2 C5:4 B4 | A4:12 -:4",
    bass="0---------------",
    arp="3---2---1---0---",
    drums="k.......t...t...",
    fill="",
    loops=False,
)
STARTER = Song(
    tempo=128,
    chords="C Am F G C Em F G",
    melody="""E5:2 G5 -:1 G5 E5:2 C6:4 G5 | A5:3 G5 E5:2 C5:6 -:2 | F5:2 A5 -:1 A5 F5:2 C6:4 A5 |
        G5:3 F5 E5:2 D5:6 -:2 | E5:2 G5 -:1 G5 E5:2 C6:4 D6 | B5:3 G5 E5:2 B5:6 -:2 |
        A5:2 C6 A5 F5 C5:4 F5 | G5:3 D5 B4:2 D5:6 -:2""",
    bass="0-.03-0.0-.02-3-",
    arp="..3.2..4..3.2.1.",
    drums="k.h.s.h.k.k.s.h.",
    fill="k.h.s.h.k.k.s.ss",
)
DODGER = Song(
    tempo=144,
    chords="Bm Bm G A Bm Bm Em F# G A D Bm G Em F# F#",
    melody="""B4:2 - D5 F#5 - E5 D5 E5 | F#5:3 B5 F#5:2 D5:4 - | G5:2 - F#5 G5 - D5 B4 D5 | E5:3 C#5 A4:2 E5:4 - |
        B4:2 - D5 F#5 - E5 D5 E5 | F#5:3 B5 C#6:2 D6:4 B5 | G5:2 B5 G5 E5 - G5 F#5 E5 | F#5:3 C#5 A#4:2 C#5:4 - |
        B5:6 A5:2 G5:4 D5 | C#5:2 E5 A5:8 G5:4 | F#5:6 E5:2 F#5:4 A5 | F#5:4 D5 B4 -:2 D5 |
        G5:3 A5 B5:2 D6:4 B5 | G5:3 F#5 E5:2 B5:4 G5 | F#5:2 - F#5 - A#5 - C#6:4 | F#5:2 E5 D5 C#5 A#4:4 -""",
    bass="0-3-0-3-0-3-0-32",
    arp="..2...3...2..34.",
    drums="k.h.s.h.k.h.s.hk",
    fill="k.h.s.h.k.ssT.t.",
)
ROCKS = Song(
    tempo=108,
    chords="Em Em C D Em Em Am B C D G Em C Am B B",
    melody="""E5:6 B4:2 F#5:4 G5 | F#5:2 E5 B4:8 -:4 | E5:6 C5:2 G5:4 B5 | A5:6 F#5:2 D5:8 |
        E5:6 B4:2 F#5:4 G5 | B5:6 A5:2 G5:4 E5 | A5:6 E5:2 C5:4 E5 | D#5:12 -:4 |
        G5:8 E5:4 G5 | A5:8 F#5:4 A5 | B5:6 D6:2 B5:4 A5 | G5:12 F#5:4 |
        E5:6 G5:2 C6:4 B5 | A5:6 G5:2 E5:4 C5 | B4:4 D#5 F#5 A5 | F#5:12 -:4""",
    bass="0-.0-.0-0-.0-.2-",
    arp="0.23.2.40.23.2.5",
    drums="k..kh...k.h.s..h",
    fill="k..kh...k.h.s.Tt",
    programs=(81, 38, 80, 89),
)
CRATES = Song(
    tempo=88,
    chords="F Am Bb C F Dm Gm C Bb C Am Dm Gm Bb C C",
    melody="""A4:4 C5:2 F5:6 E5:2 F5 | E5:6 C5:2 A4:8 | Bb4:4 D5:2 F5:6 G5:2 F5 | E5:4 D5 C5:6 -:2 |
        A4:4 C5:2 F5:6 G5:2 A5 | A5:6 F5:2 D5:8 | Bb4:4 D5 G5 F5 | E5:12 -:4 |
        F5:6 G5:2 F5:4 D5 | E5:6 F5:2 G5:8 | A5:4 G5:2 E5 C5:4 E5 | D5:12 -:2 A4 |
        Bb4:4 D5:2 G5:6 A5:4 | Bb5:6 A5:2 F5:4 D5 | C5:4 E5 G5:6 E5:2 | C5:8 -""",
    bass="0-----2-3---2---",
    arp="0-2-3-2-4-2-3-2-",
    drums="k...h.....h.h...",
    fill="k...h...k.h.h.h.",
    programs=(73, 32, 46, 89),
)
HOPPER = Song(
    tempo=138,
    chords="C C F G C Am D G F G Em Am F D G G",
    melody="""G4:2 C5:1 - E5:2 G5:3 A5:1 G5:2 E5 - | C5:3 D5:1 E5:2 C5 G4:4 - | A4:2 C5:1 - F5:2 A5:3 Bb5:1 A5:2 F5 - |
        D5:3 E5:1 F5:2 D5 G5:4 - | G4:2 C5:1 - E5:2 G5:3 A5:1 G5:2 C6 - | A5:3 G5:1 E5:2 C5 E5:4 - |
        F#5:2 A5 F#5 D5 E5 F#5 A5 F#5 | G5 - D5 - G4:4 - | A5:6 G5:1 A5 C6:4 A5 | B5:3 A5:1 G5:2 D5:6 -:4 |
        G5:6 F#5:1 G5 B5:4 G5 | A5:3 G5:1 E5:2 C5:6 -:4 | A4:2 C5 F5 A5 - A5 G5 F5 | F#5 D5 F#5 A5 - C6 B5 A5 |
        B5:3 A5:1 G5:2 - D5 - F5:4 | D5:2 B4 G4:4 - A4:2 F#4""",
    bass="0-..2-..3-..2-1-",
    arp="..3...4...3...42",
    drums="k.h.s.hhk.h.s.h.",
    fill="k.h.s.hhk.s.sTt.",
    programs=(80, 33, 12, 89),
)

# The file name's ending picks the format.
SONGS = {
    "startrooper": {"title.ogg": TITLE, "waves.ogg": WAVES, "boss.ogg": BOSS, "game_over.ogg": GAME_OVER},
    "starter": {"theme.ogg": STARTER},
    "dodger": {"theme.mid": DODGER},
    "rocks": {"theme.mid": ROCKS},
    "crates": {"theme.mid": CRATES},
    "hopper": {"theme.mid": HOPPER},
}
