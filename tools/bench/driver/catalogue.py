"""The scenes, the peers of each, and the terms on which they are compared. ../peers/README.md describes them."""

from dataclasses import dataclass
from enum import Enum, auto


class Runner(Enum):
    """The program that does a contender's work."""

    RHASTER = auto()
    C = auto()
    PYGAME = auto()
    PYXEL = auto()
    PYMUNK = auto()
    CPYTHON = auto()
    LOVE = auto()
    LUA = auto()
    LUAJIT = auto()
    LUAJIT_INTERPRETER = auto()
    LUA_SCRIPT = auto()
    LUAJIT_INTERPRETER_SCRIPT = auto()


# These need nothing but Python, Lua and LuaJIT.
LANGUAGES = {
    Runner.CPYTHON,
    Runner.LUA,
    Runner.LUAJIT,
    Runner.LUAJIT_INTERPRETER,
    Runner.LUA_SCRIPT,
    Runner.LUAJIT_INTERPRETER_SCRIPT,
}


@dataclass(frozen=True)
class Contender:
    """Rhaster or a peer, in one scene."""

    name: str
    label: str
    runner: Runner
    # Why it cannot be the best peer, if it cannot.
    other_terms: str | None = None
    # Why its checksum is not compared with Rhaster's, if it is not.
    checksum_exemption: str | None = None
    # How far its checksum may lie from Rhaster's, as a fraction.
    tolerance: float = 0.0
    # So far behind the best peer that it sits out most rounds.
    slow: bool = False


@dataclass(frozen=True)
class Scene:
    name: str
    peers: tuple[Contender, ...]
    # An ordinary script is timed from outside, over this many frames. The other scenes time themselves.
    timed_frames: int | None = None

    @property
    def is_script(self) -> bool:
        return all(peer.runner in LANGUAGES for peer in self.peers)


# Where a scene leaves the rounding free.
ROUNDING = 0.001
# SDL2 truncates each blend, and a pixel is blended some twenty times.
TRUNCATION = 0.015

# pygame-ce rounds each product up, and a pixel is multiplied some twenty times.
ROUNDING_UP = 0.15

IN_ASSEMBLY = "it is written in assembly"

RHASTER = Contender("rhaster", "Rhaster", Runner.RHASTER)
LUA = Contender("lua5.4", "Lua 5.4", Runner.LUA_SCRIPT)
LUAJIT_INTERPRETER = Contender(
    "luajit-interpreter", "LuaJIT's interpreter", Runner.LUAJIT_INTERPRETER_SCRIPT, other_terms=IN_ASSEMBLY
)


def script_scene(name: str) -> Scene:
    return Scene(name, (LUA, LUAJIT_INTERPRETER))


def ordinary_script(name: str, timed_frames: int, luajit: bool = True) -> Scene:
    """`luajit` is False for a script that needs more of Lua 5.4 than ../peers/lua/as_5_1.lua gives."""
    return Scene(name, (LUA, LUAJIT_INTERPRETER) if luajit else (LUA,), timed_frames)


SCENES = (
    Scene(
        "clear",
        (
            Contender("limit-memset", "`memset`", Runner.C, checksum_exemption="it writes grey"),
            Contender("limit-memcpy", "`memcpy`", Runner.C, other_terms="a yardstick"),
            Contender("pixman", "pixman", Runner.C),
            Contender("sdl2", "SDL2", Runner.C),
            Contender("pygame-ce", "pygame-ce", Runner.PYGAME),
            Contender("pyxel-8bit", "Pyxel", Runner.PYXEL, other_terms="it fills a quarter of the bytes"),
        ),
    ),
    Scene(
        "blit_key",
        (
            Contender(
                "limit-row-memcpy",
                "`memcpy` by rows",
                Runner.C,
                other_terms="a yardstick",
                checksum_exemption="it copies the transparent pixels too",
            ),
            Contender("pixman", "pixman", Runner.C),
            Contender("sdl2", "SDL2", Runner.C),
            Contender("sdl2-rle", "SDL2, RLE", Runner.C),
            Contender("pygame-ce", "pygame-ce", Runner.PYGAME),
            Contender("pygame-ce-rle", "pygame-ce, RLE", Runner.PYGAME),
            Contender("pyxel-8bit", "Pyxel", Runner.PYXEL),
        ),
    ),
    Scene(
        "blit_alpha",
        (
            Contender("pixman", "pixman", Runner.C, tolerance=ROUNDING),
            Contender("sdl2", "SDL2", Runner.C, tolerance=TRUNCATION),
            Contender("sdl2-rle", "SDL2, RLE", Runner.C, tolerance=TRUNCATION),
            Contender("pygame-ce", "pygame-ce", Runner.PYGAME, tolerance=ROUNDING),
            Contender("pygame-ce-premultiplied", "pygame-ce, premultiplied", Runner.PYGAME, tolerance=ROUNDING),
        ),
    ),
    Scene(
        "blit_rotated",
        (
            Contender("pixman", "pixman", Runner.C, tolerance=ROUNDING),
            Contender("sdl2", "SDL2", Runner.C, tolerance=ROUNDING),
            Contender("pygame-ce", "pygame-ce", Runner.PYGAME, tolerance=ROUNDING),
            Contender("pyxel-8bit", "Pyxel", Runner.PYXEL, tolerance=ROUNDING),
        ),
    ),
    Scene("blit_add", (Contender("pygame-ce", "pygame-ce", Runner.PYGAME),)),
    Scene("blit_multiply", (Contender("pygame-ce", "pygame-ce", Runner.PYGAME, tolerance=ROUNDING_UP),)),
    Scene("floor", (Contender("pyxel-8bit", "Pyxel", Runner.PYXEL, tolerance=ROUNDING),)),
    Scene("plasma_pixels", (Contender("pyxel-8bit", "Pyxel", Runner.PYXEL),)),
    Scene(
        "collide",
        (
            Contender("c-grid", "A plain grid in C", Runner.C),
            Contender("pymunk", "Pymunk", Runner.PYMUNK, slow=True),
            Contender("pygame-ce", "pygame-ce", Runner.PYGAME, slow=True),
        ),
    ),
    Scene(
        "collide_step",
        (Contender("c-grid", "A plain grid in C", Runner.C, checksum_exemption="it does not sweep, and it has walls"),),
    ),
    Scene(
        "mask",
        (
            Contender("c-bitrows", "Bit rows in C", Runner.C),
            Contender("pygame-ce", "pygame-ce", Runner.PYGAME),
        ),
    ),
    Scene(
        "bunnymark",
        (
            Contender("pygame-ce-rle", "pygame-ce, RLE", Runner.PYGAME),
            Contender("pyxel-8bit", "Pyxel", Runner.PYXEL),
            Contender("love-llvmpipe", "LÖVE on software OpenGL", Runner.LOVE, slow=True),
        ),
    ),
    Scene(
        "bunnymark_update",
        (
            Contender("lua5.4", "Lua 5.4", Runner.LUA),
            Contender("cpython", "CPython", Runner.CPYTHON),
            Contender(
                "luajit-interpreter",
                "LuaJIT's interpreter",
                Runner.LUAJIT_INTERPRETER,
                other_terms=IN_ASSEMBLY,
            ),
            Contender("luajit", "LuaJIT", Runner.LUAJIT, other_terms="it compiles to machine code"),
        ),
    ),
    script_scene("state_machine"),
    script_scene("flood_fill"),
    script_scene("array_sort"),
    ordinary_script("astar", timed_frames=20),
    ordinary_script("particles", timed_frames=60),
    ordinary_script("plasma", timed_frames=40),
    ordinary_script("strings", timed_frames=120),
    ordinary_script("boids", timed_frames=100),
    ordinary_script("crafting", timed_frames=120),
    ordinary_script("events", timed_frames=120),
    ordinary_script("life", timed_frames=60),
    ordinary_script("minimax", timed_frames=200),
    ordinary_script("raycast", timed_frames=240),
)
