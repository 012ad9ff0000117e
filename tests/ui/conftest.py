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
    user.click("solo")
    return user
