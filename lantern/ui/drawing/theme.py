"""Colours, as 0xRRGGBBAA.

Each has one meaning: gold is winning, jade is the way onward, pearl is what is chosen, red is a
loss or a danger, and cyan is the focus. No seat has any of them.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from lantern.protocol.looks import BY_SEAT, Hue, Look

Colour = int

CLEAR: Colour = 0


def faded(colour: Colour, opacity: float) -> Colour:
    return colour & ~0xFF | round((colour & 0xFF) * opacity)


@lru_cache(maxsize=256)
def mixed(a: Colour, b: Colour, share: float) -> Colour:
    """`a`, moved that share of the way to `b`."""
    pairs = zip(a.to_bytes(4), b.to_bytes(4), strict=True)
    return int.from_bytes(bytes(round(x + (y - x) * share) for x, y in pairs))


class Surface(NamedTuple):
    """A fill from top to bottom, its edge, and the inks that can be read on it."""

    top: Colour
    bottom: Colour
    edge: Colour
    ink: Colour
    soft_ink: Colour
    light: Colour = CLEAR
    """Shines up through the middle."""


_TEXT, _QUIET, _GOLD, _DARK = 0xF6ECD9FF, 0xBDB3D4FF, 0xF3C566FF, 0x2A1206FF
_ODDS = 0xEBCDBCFF
HUES: dict[Hue, Colour] = {
    Hue.BLUE: 0x62B4FFFF,
    Hue.ORANGE: 0xFF9142FF,
    Hue.LIME: 0xBFE64EFF,
    Hue.PINK: 0xFFB0DEFF,
    Hue.GREEN: 0x4CC75CFF,
    Hue.LILAC: 0xCFA6FFFF,
    Hue.BRONZE: 0xC9976BFF,
    Hue.MAGENTA: 0xF272F0FF,
    Hue.INDIGO: 0x8088FFFF,
    Hue.RASPBERRY: 0xFF74A8FF,
}


@dataclass(frozen=True, eq=False)
class Theme:
    text: Colour = _TEXT
    quiet: Colour = _QUIET
    gold: Colour = _GOLD
    good: Colour = 0x7FE6C8FF
    bad: Colour = 0xFFA79BFF
    focus: Colour = 0x8FE9FFFF
    marker: Colour = 0xFFE600FF
    ink: Colour = 0x1B1430FF
    red_pip: Colour = 0xB41426FF
    shadow: Colour = 0x06041290
    scrim: Colour = 0x08061496
    curtain: Colour = 0x4C0A16FF
    """Behind a fanfare."""
    veil: Colour = CLEAR
    """Laid over the night behind everything."""
    looks: tuple[Look, ...] = BY_SEAT
    """By seat, of the game that is being drawn."""

    panel: Surface = Surface(0x1B1433FF, 0x1B1433FF, 0x3A315EFF, _TEXT, _QUIET)
    sheet: Surface = Surface(0x211A3EFF, 0x16112CFF, 0x54487FFF, _TEXT, _QUIET)
    tile: Surface = Surface(0x2A2249FF, 0x251E42FF, 0x3D3463FF, _TEXT, _QUIET)
    well: Surface = Surface(0x0E0B20FF, 0x130F28FF, 0x7A6EA8FF, _TEXT, _QUIET)
    button: Surface = Surface(0x382F61FF, 0x2B244EFF, 0x5B5090FF, _TEXT, 0xCDC5E2FF)
    primary: Surface = Surface(0x8CF0D2FF, 0x3DC4A5FF, 0xC6FBEAFF, 0x04261FFF, 0x08392FFF)
    chosen: Surface = Surface(0xF1ECFFFF, 0xCFC5F0FF, 0xFFFFFFFF, 0x1B1430FF, 0x3A315EFF)
    prize: Surface = Surface(0xFFDC8AFF, 0xEBAB3EFF, 0xFFE9B5FF, _DARK, 0x4E2A08FF)
    alarm: Surface = Surface(0xD42633FF, 0xB3141FFF, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF)
    jade: Surface = Surface(0x14695FFF, 0x0E554DFF, 0x3FB5A2FF, 0xFFFFFFFF, 0xD5F2EAFF)
    disabled: Surface = Surface(0x1D1836FF, 0x1D1836FF, 0x342C56FF, 0x9A90B8FF, 0x9188AFFF)
    board: Surface = Surface(0x20080EFF, 0x20080EFF, 0xC3933FFF, _TEXT, _QUIET)
    cell: Surface = Surface(0x701A26FF, 0x54121EFF, 0x84462FFF, _TEXT, _ODDS, 0xB02A2440)
    losing_cell: Surface = Surface(0x36111CFF, 0x2C0D18FF, 0x532C29FF, 0xC4B2ACFF, 0xB9A29AFF)
    paying_cell: Surface = Surface(0x4A2416FF, 0x3A1A12FF, _GOLD, _TEXT, _GOLD)
    """One that wins, with none of the player's points on it."""
    winning_cell: Surface = Surface(
        0xF9C65CFF, 0xF2A436FF, 0xFFEFC0FF, 0x3C0A10FF, 0x5E0E18FF, 0xFFF6D2E6
    )
    die: Surface = Surface(0xFFFBF0FF, 0xEFE1C6FF, 0x2A120640, _DARK, _DARK)
    dim_die: Surface = Surface(0xC9BAB0FF, 0xC0B0A6FF, CLEAR, _DARK, _DARK)

    @cached_property
    def seats(self) -> tuple[Colour, ...]:
        """Each seat's colour."""
        return tuple(map(self.hue, self.looks))

    def hue(self, look: Look) -> Colour:
        return HUES[look.colour]

    def net(self, points: int) -> Colour:
        """The colour of a gain or a loss."""
        return self.gold if points > 0 else self.bad if points < 0 else self.quiet


@lru_cache(maxsize=16)
def with_looks(theme: Theme, looks: tuple[Look, ...]) -> Theme:
    """Themes compare by identity, so the same looks must give the same one."""
    return theme if looks == theme.looks else replace(theme, looks=looks)


def _flat(fill: Colour, edge: Colour, ink: Colour = 0xFFFFFFFF, soft: Colour = CLEAR) -> Surface:
    return Surface(fill, fill, edge, ink, soft or ink)


NIGHT = Theme()
HIGH_CONTRAST = Theme(
    text=0xFFFFFFFF,
    quiet=0xEDE8FAFF,
    gold=0xFFDD80FF,
    good=0x9BFFE0FF,
    bad=0xFFC4BCFF,
    ink=0x000000FF,
    red_pip=0xA50016FF,
    scrim=0x000000B4,
    veil=0x000000FF,
    curtain=0x000000FF,
    panel=_flat(0x000000FF, 0xB8B0D8FF),
    sheet=_flat(0x000000FF, 0xFFFFFFFF),
    tile=_flat(0x14102AFF, 0x8C84ACFF),
    well=_flat(0x000000FF, 0xFFFFFFFF),
    button=_flat(0x17123AFF, 0xFFFFFFFF),
    primary=_flat(0x9BFFE0FF, 0xFFFFFFFF, 0x000000FF),
    chosen=_flat(0xFFFFFFFF, 0xFFFFFFFF, 0x000000FF),
    prize=_flat(0xFFDD80FF, 0xFFFFFFFF, 0x000000FF),
    alarm=_flat(0xB3141FFF, 0xFFFFFFFF),
    jade=_flat(0x00443CFF, 0x9BFFE0FF),
    disabled=_flat(0x000000FF, 0x55506CFF, 0xA9A3C0FF),
    board=_flat(0x000000FF, 0xFFDD80FF),
    cell=_flat(0x33050DFF, 0xC9A58EFF),
    paying_cell=_flat(0x2A1A00FF, 0xFFDD80FF),
    losing_cell=_flat(0x120205FF, 0x7D6A64FF, 0xDDD3D0FF),
    winning_cell=_flat(0xFFE9A8FF, 0xFFFFFFFF, 0x000000FF),
    die=_flat(0xFFFFFFFF, 0x000000FF),
    dim_die=_flat(0xD8D0CCFF, CLEAR),
)
