"""The reactions' pictures."""

from collections.abc import Callable

from lantern.protocol.reactions import Reaction
from lantern.ui.render.stencil import Stencil, curve, mirrored, towards


def _clover(s: Stencil) -> None:
    heart = 50, 47
    for turn in range(45, 360, 90):
        lobes = [towards(heart, turn + aside, 34) for aside in (-17, 17)]
        s.fill([heart, towards(heart, turn - 40, 32), *lobes, towards(heart, turn + 40, 32)])
        for lobe in lobes:
            s.dot(lobe, 14)
    for turn in range(0, 360, 90):
        s.line([towards(heart, turn, 10), towards(heart, turn, 50)], 4, cut=True)
    s.line(curve("50,50 48,82~58,97"), 5)


def _thumb(s: Stencil) -> None:
    s.fill(curve("4,44 23,44 23,92 4,92"))
    s.fill(
        curve("30,44 44,30~47,8 50,0~59,4 70,12~62,38 86,38 98,40~96,53 88,83 85,92~75,92 30,92")
    )
    for height in (55, 68, 80):
        s.engrave(curve(f"74,{height} 98,{height}"), 3)


def _wow(s: Stencil) -> None:
    s.dot((50, 50), 49)
    for eye in (32, 68):
        s.dot((eye, 36), 8.5, cut=True)
    s.line(curve("50,66 50,73"), 24, cut=True)


def _laugh(s: Stencil) -> None:
    s.dot((50, 50), 49)
    for side in (list, mirrored):
        s.line(side(curve("23,39 32,24~41,39")), 7, cut=True)
    s.fill(curve("22,55 78,55 74,85~50,85 26,85~22,55"), cut=True)


def _oh_no(s: Stencil) -> None:
    s.dot((50, 50), 49)
    for side in (list, mirrored):
        s.dot(side([(33, 44)])[0], 7, cut=True)
        s.engrave(side(curve("21,33 39,24")), 5)
    s.line(curve("31,76 50,56~69,76"), 8, cut=True)


def _bell(s: Stencil) -> None:
    half = curve("50,10 22,12~22,44 22,64~7,74 7,80 50,80")
    s.fill([*half, *mirrored(half)[::-1]])
    s.dot((50, 9), 7)
    s.fill(curve("37,85 63,85 61,98~50,98 39,98~37,85"))


REACTIONS: dict[Reaction, Callable[[Stencil], None]] = {
    Reaction.GOOD_LUCK: _clover,
    Reaction.WELL_PLAYED: _thumb,
    Reaction.WOW: _wow,
    Reaction.LAUGH: _laugh,
    Reaction.OH_NO: _oh_no,
    Reaction.NUDGE: _bell,
}
