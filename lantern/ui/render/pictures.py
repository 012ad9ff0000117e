"""The game's pictures, each decoded once."""

from functools import cache
from threading import Lock, Thread

from PIL import Image

from lantern import resources

_decoded: dict[tuple[str, bool], Image.Image] = {}
_decoding = Lock()


def load(name: str, *, halved: bool = False) -> Image.Image:
    """Shared: copy it before changing it."""
    with _decoding:
        if (name, halved) not in _decoded:
            with Image.open(resources.ART / name) as image:
                if halved:  # A JPEG decodes straight to half its size.
                    image.draft(None, (image.width // 2, image.height // 2))
                image.load()
                _decoded[name, halved] = image
        return _decoded[name, halved]


@cache
def pixels(name: str) -> bytes:
    """Four bytes a pixel, as OpenGL takes them."""
    return load(name).tobytes("raw", "RGBX")


def scaled(name: str, size: tuple[int, int]) -> Image.Image:
    """A copy at this size, made from the half-size picture if that is large enough."""
    half = load(name, halved=True)
    source = half if half.width >= size[0] else load(name)
    return source.resize(size, Image.Resampling.HAMMING)


def load_first() -> None:
    """Decode the first frame's pictures."""
    pixels("backdrop.jpg")
    load("lantern-lit.jpg", halved=True)
    load("lantern-alpha.jpg", halved=True)


def load_ahead() -> None:
    """Decode them on another core, while the rest starts up."""
    Thread(target=load_first, daemon=True).start()
