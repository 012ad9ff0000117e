import pytest

from tests.ui.user import User
from tools.desktop import Desktop


@pytest.fixture(scope="session")
def window():
    """A real Arcade window, on a display of its own."""
    with Desktop(managed=False) as desktop, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", desktop.display)
        import arcade

        opened = arcade.Window(64, 64, visible=False, antialiasing=False)
        patch.undo()
        yield opened
        opened.close()


@pytest.fixture
def user():
    """Someone at the menu."""
    return User()


@pytest.fixture
def solo(user):
    """Someone at the first round of a solo game."""
    user.click("solo", pause=2)
    return user


@pytest.fixture
def second_window(window):
    """Opens a window of some kind beside the shared one. Its events are handled at once."""
    import arcade

    opened = []

    def open_window(kind, *arguments):
        opened.append(kind(*arguments))
        opened[-1]._enable_event_queue = False
        return opened[-1]

    yield open_window
    for each in opened:
        each.close()
    window.switch_to()
    arcade.set_window(window)
    arcade.ArcadeContext.activate(window.ctx)
