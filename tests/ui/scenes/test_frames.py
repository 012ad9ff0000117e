"""A frame is a few thousand objects, so the collector would stall an animation to free it."""

import gc
import weakref

import pytest

from tests.ui.user import listening
from tools.gallery.scenes import SCENES


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("scene", SCENES)
def test_a_frame_is_freed_as_soon_as_the_next_replaces_it(scene, no_collector):
    user = listening((1280, 720))
    SCENES[scene](user.navigator)
    for size in (640, 360), (360, 640), (1280, 720):
        old = weakref.ref(user.frame)
        user.window.resize(size)
        assert user.frame.viewport.pixels == size
        assert old() is None
