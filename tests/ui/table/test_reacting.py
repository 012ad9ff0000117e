"""Reactions on screen, with a network that holds still."""

from dataclasses import replace

import pytest
from arcade import key

from lantern.net.lobby.reactions import Reacted
from lantern.protocol.reactions import Reaction
from lantern.ui.drawing.marks import Icon
from lantern.ui.sound import Cue
from lantern.ui.table.layout import lay_out
from tests.ui.online import online, revealed
from tests.ui.user import User, listening
from tools.gallery.lobby_scenes import lobby
from tools.gallery.posing import FAMILY
from tools.gallery.scenes import SCENES

SIZES = (360, 640), (640, 360), (1280, 720)


def at_table(user):
    return online(user, 1)


def in_lobby(user):
    network = lobby(FAMILY, 4, 1, False, user.navigator)
    user.wait(2)
    return network


def receive(user, network, seat, reaction):
    reacted = Reacted(network.status.players[seat].key, reaction, user.window.time)
    network.status = replace(network.status, reactions=(*network.status.reactions, reacted))
    user.wait(0)


def sent(network):
    return [asked[1] for asked in network.asked if asked[0] == "react"]


def pictures(user):
    return [m for m in user.frame.marks if isinstance(m, Icon) and isinstance(m.shape, Reaction)]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("arrive", [at_table, in_lobby])
def test_a_reaction_is_sent_by_pointer_alone_and_by_keys_alone(arrive, size):
    user = User(size)
    network, screen = arrive(user), user.screen
    user.click("react", "wow", pause=2)
    user.press(key.E, key.RIGHT, key.ENTER)
    assert sent(network) == [Reaction.WOW, Reaction.WELL_PLAYED] and user.screen == screen


def test_a_double_enter_on_a_reaction_does_not_confirm(user):
    network = at_table(user)
    user.press(key.KEY_5, key.E)
    user.press(key.ENTER, key.ENTER, pause=0.1)
    assert [asked[0] for asked in network.asked] == ["react"]


def test_only_a_player_who_waits_can_nudge_and_then_once_in_ten_seconds(user):
    network = at_table(user)
    user.press(key.N)
    assert sent(network) == []
    snapshot = replace(network.status.snapshot, confirmed=(True, True, False, True))
    network.status = replace(network.status, snapshot=snapshot)
    user.press(*[key.N] * 12, pause=1)
    assert sent(network) == [Reaction.NUDGE] * 2


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("scene", ["reactions-crowded", "reactions-result"])
def test_each_reaction_stays_on_its_senders_card_and_then_goes(scene, size):
    user = User(size)
    SCENES[scene](user.navigator)
    cards = lay_out(user.frame.layout, user.frame.rect, 8).cards
    shown = pictures(user)
    assert all(card.covers(each.rect) for card, each in zip(cards, shown, strict=True))
    user.wait(4)
    assert pictures(user) == []


def test_nudges_ring_once_for_an_awaited_player_and_are_spoken():
    user = listening()
    network = at_table(user)
    user.told()
    receive(user, network, 1, Reaction.NUDGE)
    receive(user, network, 3, Reaction.NUDGE)
    user.wait(1)
    assert user.heard.count(Cue.NUDGE) == 1
    assert user.told() == ["player Grandpa is waiting for you."]


def test_a_nudge_is_silent_for_a_player_who_is_not_awaited(user):
    network = in_lobby(user)
    receive(user, network, 0, Reaction.NUDGE)
    assert "Ready?" in user.sees and Cue.NUDGE not in user.heard


@pytest.mark.parametrize("is_late", [True, False])
def test_a_reaction_is_not_spoken_over_a_show_or_the_clocks_warning(is_late):
    user = listening()
    network = at_table(user) if is_late else revealed(user, 1)
    user.wait(10 if is_late else 0.5)
    receive(user, network, 1, Reaction.WOW)
    user.wait(1)
    assert pictures(user) and "Wow" not in " ".join(user.told())


def test_a_reaction_that_comes_during_a_show_is_spoken_once_after_it():
    user = listening()
    network = revealed(user, 1)
    user.wait(2)
    receive(user, network, 1, Reaction.WOW)
    for _ in range(30):
        user.wait(0.5)
    assert sum("Wow" in each for each in user.told()) == 1


@pytest.mark.parametrize("arrive", [at_table, in_lobby])
def test_with_reactions_off_none_is_offered_shown_or_heard(arrive):
    user = listening()
    user.click("settings", "reactions", "back")
    network = arrive(user)
    receive(user, network, 3, Reaction.NUDGE)
    user.press(key.E, key.N)
    assert not user.can("react") and user.screen != "Reactions" and sent(network) == []
    assert pictures(user) == [] and Cue.NUDGE not in user.heard
    assert "Sofía is waiting" not in " ".join(user.told())


def test_solo_has_no_reactions(solo):
    solo.press(key.E)
    assert solo.screen == "Play" and not solo.can("react")
