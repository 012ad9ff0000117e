from lantern.net.lobby.reactions import Reactions
from lantern.protocol.reactions import Reaction


def allowed(reaction, times):
    reactions = Reactions()
    return [now for now in times if reactions.allows("key", reaction, now)]


def test_a_seat_that_never_stops_gets_one_reaction_in_2_s_and_one_nudge_in_10():
    minute = [n / 100 for n in range(6000)]
    assert len(allowed(Reaction.WOW, minute)) in (30, 31)
    assert len(allowed(Reaction.NUDGE, minute)) in (6, 7)


def test_a_reaction_that_the_network_held_up_does_not_cost_the_next():
    assert allowed(Reaction.WOW, [0.9, 2, 4]) == [0.9, 2, 4]


def test_one_seats_flood_silences_no_other():
    reactions = Reactions()
    assert [reactions.allows(key, Reaction.WOW, 0) for key in "aab"] == [True, False, True]


def test_each_seat_has_its_own_nudges_and_only_its_latest_reaction_is_kept():
    reactions = Reactions()
    assert all(reactions.allows(key, Reaction.NUDGE, 0) for key in "ab")
    for now, (key, reaction) in enumerate(
        [("a", Reaction.WOW), ("b", Reaction.WOW), ("a", Reaction.NUDGE)]
    ):
        reactions.keep(key, reaction, now)
    assert reactions.latest == (("a", Reaction.NUDGE, 2), ("b", Reaction.WOW, 1))
