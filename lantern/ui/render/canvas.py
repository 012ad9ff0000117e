"""The framebuffer that holds the picture between frames.

It is laid out as a window's own pixels are: top row first, and blue before red. Software OpenGL
then shows it by copying memory, in a sixth of the time that shading each pixel would take.
"""

from arcade import ArcadeContext
from PIL import Image
from pyglet import gl


class Canvas:
    def __init__(self, ctx: ArcadeContext, size: tuple[int, int]) -> None:
        self._ctx, self.size = ctx, size
        texture = ctx.texture(size)
        texture.use(0)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
        )
        self.framebuffer = ctx.framebuffer(color_attachments=[texture])

    def show(self) -> None:
        """Copy it to the window's back buffer."""
        width, height = self.size
        self.framebuffer.use(force=True)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBlitFramebuffer(
            0, 0, width, height, 0, height, width, 0, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST
        )
        gl.glEnable(gl.GL_SCISSOR_TEST)
        self._ctx.screen.use(force=True)

    def picture(self) -> Image.Image:
        return Image.frombytes("RGB", self.size, self.framebuffer.read(components=3))
