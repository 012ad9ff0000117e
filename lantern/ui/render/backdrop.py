"""The night market behind every screen, cropped to cover the window."""

from arcade import ArcadeContext

from lantern.ui.render import pictures

_VERTEX = """#version 330
uniform vec2 shown;
out vec2 uv;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = vec2(0.5 + (corner.x - 0.5) * shown.x, corner.y * shown.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0, 1);
}
"""

_FRAGMENT = """#version 330
uniform sampler2D picture;
in vec2 uv;
out vec4 colour;
void main() { colour = vec4(texture(picture, uv).rgb, 1); }
"""


class Backdrop:
    def __init__(self, ctx: ArcadeContext) -> None:
        size = pictures.load("backdrop.jpg").size
        self._texture = ctx.texture(size, data=pictures.pixels("backdrop.jpg"))
        self._texture.wrap_x = self._texture.wrap_y = ctx.CLAMP_TO_EDGE
        self._program = ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)

    def draw(self, target: tuple[int, int]) -> None:
        across, down = target[0] / self._texture.width, target[1] / self._texture.height
        self._program["shown"] = across / max(across, down), down / max(across, down)
        self._texture.use(0)
        self._geometry.render(self._program, vertices=4)
