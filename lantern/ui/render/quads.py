"""Marks as instances of one quad, snapped to whole pixels, and the shader that draws them."""

import struct
from collections.abc import Iterator
from math import atan2, ceil, dist, floor, hypot
from typing import NamedTuple

from arcade import ArcadeContext
from arcade.gl import BufferDescription

from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import BASELINE, Box, Glow, Icon, Label, Stroke
from lantern.ui.drawing.theme import Colour
from lantern.ui.render.atlas import Atlas, Region
from lantern.ui.render.masks import Word, icon_mask, placed_words, word_mask

# Software OpenGL pays for every operation on every pixel, so the vertex shader does all it can.
_VERTEX = """#version 330
uniform vec2 target;
in vec4 rect, shape, top, bottom, edge, light;  // shape: radius, edge width, softness, angle
in vec2 texel;
out vec4 place;  // xy: from the middle, in pixels; zw: in the atlas, or else from the lamp
out vec4 fill;
flat out vec4 form;  // the corners' centre, the distance to the outside, and to the rim
flat out vec4 rim, shine;
flat out float sharpness;  // 0 for a mask
vec4 premultiplied(vec4 c) { return vec4(c.rgb * c.a, c.a); }
void main() {
    bool masked = texel.x >= 0.0;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), half_size = rect.zw / 2.0;
    vec2 at = (corner * 2.0 - 1.0) * (half_size + shape.z);
    float c = cos(shape.w), s = sin(shape.w);
    vec2 pixel = rect.xy + half_size + mat2(c, s, -s, c) * at;
    gl_Position = vec4(pixel / target * 2.0 - 1.0, 0, 1);
    vec2 from_lamp = at / half_size * vec2(0.9, 0.62) - vec2(0, 0.2);
    place = vec4(at, masked ? texel + half_size + at : from_lamp);
    form = vec4(half_size - shape.x, shape.x + shape.z, shape.x - shape.y - 0.5);
    sharpness = masked ? 0.0 : 0.5 / shape.z;
    fill = premultiplied(mix(top, bottom, corner.y));
    rim = premultiplied(edge);
    shine = light;
}
"""

_FRAGMENT = """#version 330
uniform sampler2D masks;
in vec4 place, fill;
flat in vec4 form, rim, shine;
flat in float sharpness;
out vec4 colour;
void main() {
    if (sharpness == 0.0) {
        colour = fill * texelFetch(masks, ivec2(place.zw), 0).r;
        return;
    }
    vec2 q = abs(place.xy) - form.xy;
    float reach = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0);
    float lit = max(1.0 - dot(place.zw, place.zw), 0.0);
    vec4 face = vec4(mix(fill.rgb, shine.rgb, shine.a * lit * lit), fill.a);
    float on_rim = clamp(reach - form.w, 0.0, 1.0);
    float inside = clamp((form.z - reach) * sharpness, 0.0, 1.0);
    colour = (face + on_rim * (rim - face * rim.a)) * (inside * inside * (3.0 - 2.0 * inside));
}
"""

_NUMBERS, _COLOURS = struct.Struct("=10f"), struct.Struct(">4I")
_INSTANCE = _NUMBERS.size + _COLOURS.size
_CRISP = 0.5
_NO_MASK = (-1, -1)


class Quad(NamedTuple):
    bounds: Rect
    data: bytes
    """One instance, or for a label, one for each word."""
    plain: tuple[Rect, float, Colour] | None = None
    """A rectangle and its corners' radius, inside which the quad is one opaque colour."""

    def colour_over(self, area: Rect) -> Colour | None:
        if self.plain is None:
            return None
        rect, radius, colour = self.plain
        gap_x = min(area.x - rect.x, rect.right - area.right)
        gap_y = min(area.y - rect.y, rect.bottom - area.bottom)
        inside = hypot(max(0, radius - gap_x), max(0, radius - gap_y)) <= radius
        return colour if inside else None


def snapped(rect: Rect, unit: float) -> Rect:
    x, y = round(rect.x * unit), round(rect.y * unit)
    return Rect(x, y, max(1, round(rect.right * unit) - x), max(1, round(rect.bottom * unit) - y))


def quad_for(mark: Box | Glow | Stroke | Label | Icon, unit: float, atlas: Atlas) -> Quad:
    match mark:
        case Box(rect, radius, top, bottom, edge, edge_width, light):
            rect = snapped(rect, unit)
            shape = (min(radius * unit, rect.w / 2, rect.h / 2), max(1, round(edge_width * unit)))
            numbers = _NUMBERS.pack(*rect, *shape, _CRISP, 0, *_NO_MASK)
            rim, plain = shape[1] + 1, None
            if top == bottom and top & 0xFF == 0xFF and not light:
                plain = rect.inset(rim), max(0, shape[0] - rim), top
            return Quad(rect.inset(-1), numbers + _COLOURS.pack(top, bottom, edge, light), plain)
        case Glow(rect, radius, colour, spread):
            rect, soft = snapped(rect, unit), ceil(spread * unit)
            numbers = _NUMBERS.pack(*rect, radius * unit, 0, soft, 0, *_NO_MASK)
            return Quad(rect.inset(-soft), numbers + _plain(colour))
        case Stroke(start, end, colour, width):
            (x0, y0), (x1, y1) = ((x * unit, y * unit) for x, y in (start, end))
            width *= unit
            span = Rect(
                floor(min(x0, x1)), floor(min(y0, y1)), ceil(abs(x1 - x0)), ceil(abs(y1 - y0))
            )
            middle = Rect((x0 + x1) / 2, (y0 + y1) / 2, 0, 0)
            rect = middle.centred(dist(start, end) * unit + width, width)
            numbers = _NUMBERS.pack(*rect, width / 2, 0, 0.75, atan2(y1 - y0, x1 - x0), *_NO_MASK)
            return Quad(span.inset(-ceil(width) - 2), numbers + _plain(colour))
        case Label(rect, span):
            x, y = round(rect.x * unit), round((rect.y + span.size * BASELINE) * unit)
            pieces = [(x + dx, y, atlas.region(w, word_mask)) for dx, w in words_of(mark, unit)]
            return _masked(span.colour, pieces)
        case Icon(rect, symbol, colour):
            rect = snapped(rect, unit)
            region = atlas.region((symbol, int(min(rect.w, rect.h))), lambda key: icon_mask(*key))
            return _masked(colour, [(int(rect.x), int(rect.y), region)])
    raise TypeError(mark)


def words_of(label: Label, unit: float) -> Iterator[tuple[int, Word]]:
    text, _, size, font, script = label.span
    return placed_words(text, font, max(1, size * unit), script)


def _plain(colour: Colour) -> bytes:
    return _COLOURS.pack(colour, colour, 0, 0)


def _masked(colour: Colour, pieces: list[tuple[int, int, Region]]) -> Quad:
    """Each piece is a mask, and where its anchor goes."""
    data, tint, bounds = b"", _plain(colour), None
    for x, y, region in pieces:
        rect = Rect(x + region.left, y + region.top, region.w, region.h)
        data += _NUMBERS.pack(*rect, 0, 0, 0, 0, region.x, region.y) + tint
        bounds = bounds.union(rect) if bounds else rect
    return Quad(bounds or Rect(0, 0, 0, 0), data)


class QuadShader:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._program = ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._buffer = ctx.buffer(reserve=_INSTANCE, usage="stream")
        names = ["rect", "shape", "texel", "top", "bottom", "edge", "light"]
        layout = BufferDescription(self._buffer, "4f 4f 2f 4f1 4f1 4f1 4f1", names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def draw(self, quads: list[bytes], atlas: Atlas, target: tuple[int, int]) -> None:
        if data := b"".join(quads):
            self._buffer.orphan(len(data))
            self._buffer.write(data)
            self._program["target"] = target
            atlas.texture.use(0)
            self._geometry.render(self._program, vertices=4, instances=len(data) // _INSTANCE)
