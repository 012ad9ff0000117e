"""The players' emblems. Each has an outline of its own, which is all that a small chip shows."""

from collections.abc import Callable

from lantern.protocol.looks import Emblem
from lantern.ui.render.stencil import Stencil, arc, curve, mirrored, towards


def _fan(s: Stencil) -> None:
    pivot = 50, 80
    s.fill([pivot, *arc(pivot, 66, -49, 49)])
    s.line([towards(pivot, 49, -13), pivot, towards(pivot, -49, -13)], 7)
    s.engrave(arc(pivot, 27, -60, 60), 5)
    for turn in (-29.4, -9.8, 9.8, 29.4):
        s.engrave([towards(pivot, turn, 27), towards(pivot, turn, 70)], 3)


def _koi(s: Stencil) -> None:
    s.fill(curve("92,7 66,-1~44,22 26,41~29,70 35,72 46,56~68,48 99,36~92,7"))
    s.fill(curve("31,62 14,62~1,82 16,85~27,79 30,93~46,100 50,78~36,64"))
    s.fill(curve("58,15 42,1~22,10 32,24~46,26"))
    s.fill(curve("80,37 91,52~82,71 68,62~65,46"))
    s.engrave(curve("62,13 61,33~80,39"), 3.5)
    if s.has_detail:
        s.dot((80, 19), 4.5, cut=True)


def _moon(s: Stencil) -> None:
    s.dot((50, 50), 47)
    s.dot((69, 37), 39, cut=True)
    if s.has_detail:
        s.fill(curve("72,18 74,33~89,35 74,37~72,52 70,37~55,35 70,33~72,18"))


def _blossom(s: Stencil) -> None:
    heart = 50, 53
    for turn in range(0, 360, 72):
        s.dot(towards(heart, turn, 30), 20)
    s.dot(heart, 22)
    if not s.has_detail:
        s.dot(heart, 12, cut=True)
        return
    s.dot(heart, 7.5, cut=True)
    for turn in range(0, 360, 72):
        s.engrave([towards(heart, turn + 36, 22), towards(heart, turn + 36, 40)], 3)
        s.engrave([heart, towards(heart, turn, 21)], 2.5)
        s.dot(towards(heart, turn, 23), 4, cut=True)


def _bamboo(s: Stencil) -> None:
    for top in (1, 35, 69):
        waist, foot = top + 15, top + 29
        s.fill(curve(f"37,{top} 63,{top} 57,{waist}~63,{foot} 37,{foot} 43,{waist}~37,{top}"))
    s.fill(curve("65,32 68,6~98,2 94,30~65,32"))
    s.fill(curve("66,38 88,34~98,56 74,58~66,38"))
    s.fill(curve("35,67 32,41~2,37 6,65~35,67"))


def _cloud(s: Stencil) -> None:
    for centre, radius in (((19, 60), 18), ((48, 44), 25), ((79, 57), 21)):
        s.dot(centre, radius)
    s.fill(curve("19,55 79,55 79,78 19,78"))
    s.engrave(curve("30,66 62,70~63,48 62,35~49,35 38,36~38,46 39,54~48,52"), 4.5)


def _mountain(s: Stencil) -> None:
    s.fill(curve("0,88 24,62~38,16 43,8~48,16 55,40~64,54 71,42 75,37~79,43 86,70~100,88"))
    s.engrave(curve("24,48 34,54 43,43 51,53 60,46"), 4.5)
    s.engrave(curve("63,54 68,66~77,76"), 3.5)


def _butterfly(s: Stencil) -> None:
    upper = curve("47,50 36,12~4,10 -3,30~10,46 20,57~47,54")
    lower = curve("47,55 14,52~12,76 14,94~30,89 44,82~47,55")
    for side in (list, mirrored):
        s.fill(side(upper))
        s.fill(side(lower))
        s.engrave(side(curve("8,56 44,55")), 3.5)
        if s.has_detail:
            s.line(side(curve("49,36 46,20~39,13")), 3)
            s.dot(side([(20, 30)])[0], 6, cut=True)
    s.line(curve("50,38 50,72"), 8)


def _lantern(s: Stencil) -> None:
    half = curve("50,15 32,15 9,21~9,43 9,65~32,71 50,71")
    s.fill([*half, *mirrored(half)[::-1]])
    s.fill(curve("35,4 65,4 65,80 35,80"))
    s.fill(curve("46,80 54,80 59,100 41,100"))
    for side in (list, mirrored):
        s.engrave(side(curve("37,16 14,43~37,70")), 3)
        s.engrave(side(curve("46,16 37,43~46,70")), 3)
    for height in (15, 71):
        s.engrave(curve(f"28,{height} 72,{height}"), 3)


def _swallow(s: Stencil) -> None:
    half = curve(
        "50,2 44,10 40,16~41,24 10,20~0,62 18,43~40,48 42,58~42,64 32,80~29,100 40,84~50,76"
    )
    s.fill([*half, *mirrored(half)[::-1]])


def _gourd(s: Stencil) -> None:
    s.dot((50, 71), 29)
    s.dot((50, 29), 18)
    s.line(curve("50,14 50,4~59,3"), 6)
    s.engrave(curve("32,43 50,50~68,43"), 4)
    s.engrave(arc((50, 71), 19, 215, 280), 4)


def _knot(s: Stencil) -> None:
    s.fill(curve("50,5 95,50 50,95 5,50"))
    for turn in range(0, 360, 90):
        s.dot(towards((50, 50), turn, 39), 11)
    if not s.has_detail:
        s.fill(curve("50,28 72,50 50,72 28,50"), cut=True)
        return
    for turn in range(0, 360, 90):
        s.fill(
            [towards(towards((50, 50), turn, 17), way, 10) for way in range(0, 360, 90)], cut=True
        )
        s.dot(towards((50, 50), turn, 40), 4, cut=True)


EMBLEMS: dict[Emblem, Callable[[Stencil], None]] = {
    Emblem.FAN: _fan,
    Emblem.KOI: _koi,
    Emblem.MOON: _moon,
    Emblem.BLOSSOM: _blossom,
    Emblem.BAMBOO: _bamboo,
    Emblem.CLOUD: _cloud,
    Emblem.MOUNTAIN: _mountain,
    Emblem.BUTTERFLY: _butterfly,
    Emblem.LANTERN: _lantern,
    Emblem.SWALLOW: _swallow,
    Emblem.GOURD: _gourd,
    Emblem.KNOT: _knot,
}
