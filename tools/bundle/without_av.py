"""A stand-in for PyAV, so that the bundle can leave it out.

aiortc imports `av` for audio and video, and that wheel holds GPL codecs, x264 among them, whose
terms would reach the whole bundle. The game opens only data channels, so all it needs of `av` is
that aiortc's imports and annotations find their names.
"""

import sys
from types import ModuleType

_CLASSES = {
    "av": ["AudioFrame", "AudioResampler", "CodecContext", "Packet", "VideoFrame"],
    "av.audio": [],
    "av.audio.codeccontext": ["AudioCodecContext"],
    "av.frame": ["Frame"],
    "av.packet": ["Packet"],
    "av.video": [],
    "av.video.codeccontext": ["VideoCodecContext"],
}


class _Absent:
    def __init__(self, *_: object, **__: object) -> None:
        raise NotImplementedError("this build has no audio or video codecs")


def install() -> None:
    for name, classes in _CLASSES.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(dict.fromkeys(classes, _Absent))
