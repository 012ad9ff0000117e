"""Where the screens lead at a real table, whose other seats are bots in this process."""

import pytest

from lantern.rules.draft import Draft
from lantern.storage import profile
from lantern.ui.routes.menu import join
from tests.play.online.conftest import room  # noqa: F401  A fixture.
from tests.ui.user import User
from tools.desktop import wait_for
from tools.scripted import table


@pytest.fixture
def user():
    user = User()
    user.store.change(name="Mei")
    yield user
    user.navigator.menu()


def until(user, holds):
    """The window's clock runs on, so that no guard against accidents stands."""

    def look():
        user.wait(0.2)
        return holds()

    wait_for(look, lambda: f"it, on {user.screen}: {user.sees}")


def sit_down(user, host):
    join(user.navigator, str(host.address))
    [knock] = host.lobby(lambda lobby: lobby.knocks).knocks
    host.online.admit(knock.key)
    until(user, lambda: user.can("ready"))


def play_a_game(user, host):
    online = user.navigator.current_game.online
    user.click("ready")
    host.online.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    host.online.start()
    for number in range(1, 6):
        table.confirm([host], number)
        until(user, lambda n=number: user.screen == "Play" and user.play.seat.snapshot.round == n)
        online.confirm(number, Draft())
    host.ended()
    until(
        user, lambda: user.can("next") and user.play.rolls_begun == 5 and not user.frame.input.skip
    )
    user.click("next")
    until(user, lambda: user.can("again"))


@pytest.mark.parametrize("ending", ["closed", "never reopened", "left", "left a game", "removed"])
def test_however_a_guests_stay_ends_it_reaches_the_evening(user, room, ending):  # noqa: F811
    host = room.host()
    sit_down(user, host)
    play_a_game(user, host)
    user.click("again")
    if ending != "never reopened":
        host.online.play_again()
        until(user, lambda: user.can("ready"))
    if ending == "left a game":
        host.lobby(lambda lobby: lobby.can_start)
        host.online.start()
        until(user, lambda: user.can("menu"))
        user.click("menu", "leave")
    elif ending == "left":
        user.click("back", "leave")
    elif ending == "removed":
        host.online.remove(profile.public_key())
        until(user, lambda: "The host removed you" in user.sees and user.can("ok"))
        user.click("ok")
    else:
        host.online.leave()
    until(user, lambda: user.screen == "Evening")


def test_a_table_that_closes_before_any_game_has_no_evening(user, room):  # noqa: F811
    host = room.host()
    sit_down(user, host)
    host.online.leave()
    until(user, lambda: "The host closed the table." in user.sees)


def test_a_key_that_is_on_two_computers_is_explained_and_a_new_one_gets_a_seat(user, room):  # noqa: F811
    host = room.host(key=profile.solo_key())
    join(user.navigator, str(host.address))
    until(user, lambda: user.can("new-key"))
    assert "copied from one computer to another" in user.sees
    assert profile.public_key() == host.key
    user.click("new-key")
    [knock] = host.lobby(lambda lobby: lobby.knocks).knocks
    assert knock.key == profile.public_key() != host.key
