"""Stand-ins for PyAV and pymunk, so that the bundle can leave them out.

aiortc imports `av` for audio and video, and that wheel holds GPL codecs, x264 among them, whose
terms would reach the whole bundle. Arcade imports `pymunk` for physics. The game uses neither, so
all it needs is that those libraries' imports and annotations find their names.
"""

import sys
from types import ModuleType

PACKAGES = ("av", "pymunk")
_NAMES = {
    "av": ["AudioFrame", "AudioResampler", "CodecContext", "Packet", "VideoFrame"],
    "av.audio": [],
    "av.audio.codeccontext": ["AudioCodecContext"],
    "av.frame": ["Frame"],
    "av.packet": ["Packet"],
    "av.video": [],
    "av.video.codeccontext": ["VideoCodecContext"],
    "pymunk": ["Arbiter", "Body", "Shape", "Vec2d"],
    "pymunk.autogeometry": ["PolylineSet", "march_soft", "simplify_curves"],
}


class _Absent:
    DYNAMIC = STATIC = KINEMATIC = None  # Arcade copies these from pymunk's Body.

    def __init__(self, *_: object, **__: object) -> None:
        raise NotImplementedError("this build has no codecs and no physics")


def install() -> None:
    for name, names in _NAMES.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(dict.fromkeys(names, _Absent))
