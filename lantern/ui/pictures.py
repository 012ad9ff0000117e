"""The game's pictures, each decoded once."""

from threading import Lock, Thread

from PIL import Image

from lantern import assets

_FIRST_FRAME = ("backdrop.jpg", "lantern-lit.jpg", "lantern-alpha.jpg")

_decoded: dict[str, Image.Image] = {}
_decoding = Lock()


def load(name: str) -> Image.Image:
    """Shared: copy it before changing it."""
    with _decoding:
        if name not in _decoded:
            with assets.path(name).open("rb") as file, Image.open(file) as image:
                image.load()
                _decoded[name] = image
        return _decoded[name]


def load_ahead() -> None:
    """Decode the first frame's pictures on another core, while the window is being made."""
    Thread(target=lambda: [load(name) for name in _FIRST_FRAME], daemon=True).start()
