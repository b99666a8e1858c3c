"""The pictures of delve: its people, foes, tiles and props, all in the shared palette."""

from picture import PALETTE, Picture, sheet

from . import foes, people, things, tiles, title, village


def pictures() -> dict[str, Picture]:
    palette = Picture(len(PALETTE), 1, {(x, 0): ink for x, ink in enumerate(PALETTE)})
    whole = {"palette": palette, "tiles": sheet(tiles.tiles().values(), 16), "backdrop": title.backdrop()}
    return whole | people.pictures() | foes.pictures() | things.pictures() | village.pictures()
