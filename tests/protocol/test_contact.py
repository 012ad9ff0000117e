"""What each screen says when contact is lost. A name in capitals stands for its full label."""

import pytest

from lantern.protocol.messages import Abort, Heartbeat, Lock, Receipt
from lantern.protocol.snapshot import Outcome, Quiet, Reason
from lantern.ui.wording.endings import ending_text
from tests.protocol.test_deadlines import withhold
from tools.simulation.table import SMALL, Table

OWN_CONNECTION = "You lost contact with everyone. Your own connection is the likely cause."
EITHER_END = "The cause may be at either end."


def lost(name, witness):
    return f"Contact with {name} was lost. {witness} reports the same."


def screens(table):
    return [table.screen(seat) for seat in table.seats]


def test_a_seat_that_hears_nobody_says_so_from_3_s_on_and_the_others_name_it():
    table = Table(3).play(1).cut(2)
    assert screens(table.wait(2.75)) == [None] * 3
    assert table.wait(0.25).snapshot(2).quiet == (Quiet(2, 10),)
    assert screens(table.wait(1)) == [
        "Contact with Cy is lost. Bo reports the same. The game ends in 6 s.",
        "Contact with Cy is lost. Ana reports the same. The game ends in 6 s.",
        "You lost contact with everyone. Check your connection. The game ends in 6 s.",
    ]
    assert screens(table.wait(6)) == [lost("CY", "BO"), lost("CY", "ANA"), OWN_CONNECTION]
    assert [table.blame(seat) for seat in table.seats] == [(Reason.NO_ANSWER, 2, False)] * 3


def test_the_warnings_clear_when_the_seat_comes_back():
    table = Table(3).play(1).cut(2).wait(9)
    table.blocked = set()
    assert screens(table.wait(0.25)) == [None] * 3
    assert table.play(4).game(2).outcome is Outcome.COMPLETE


@pytest.mark.parametrize("mended", [{(1, 2)}, {(2, 1)}, {(1, 2), (2, 1)}, {(2, 0), (2, 1), (1, 2)}])
def test_a_seat_whose_links_come_back_one_by_one_is_still_the_one_named(mended):
    table = Table(3).play(1).cut(2).wait(8.5)
    table.blocked -= mended
    *others, own = screens(table.wait(1.5))
    assert own.startswith(OWN_CONNECTION)
    assert all(map(str.startswith, others, [lost("CY", "BO"), lost("CY", "ANA")]))


def test_a_seat_that_comes_back_to_closed_links_names_itself():
    table = Table(3).play(1).cut(2).wait(9)
    table.act(2, "link_closed", 0)
    assert table.blame(2) == (Reason.NO_ANSWER, 2, False)


def test_an_outage_that_is_over_does_not_take_the_blame_for_a_later_one():
    table = Table(3).play(1).cut(2).wait(5)
    table.blocked = set()
    table.wait(1).cut(0).wait(10)
    assert screens(table) == [OWN_CONNECTION, lost("ANA", "CY"), lost("ANA", "BO")]


def test_a_host_that_is_lost_before_the_charter_is_the_one_named():
    table = Table(4).cut(0).wait(9.75)
    table.now = 10
    table.act(1, "tick")
    table.settle().wait(0.25)
    named = "Contact with ANA was lost. 2 others report the same."
    assert screens(table) == [OWN_CONNECTION] + [named] * 3


def test_a_link_that_was_down_before_the_session_began_explains_an_early_report():
    table = Table(3).settle()
    table.sessions[2].note_lost_contact(0)
    table.inject(1, 2, Abort(table.id, 1, Reason.WITHHELD, 0, ()))
    assert table.screen(2) == f"Contact with ANA was lost. {EITHER_END} The report came from BO."


def test_with_two_seats_neither_end_is_blamed():
    table = Table(2).play(1).cut(1)
    assert table.wait(4).screen(0) == "Contact with Bo is lost. The game ends in 6 s."
    assert screens(table.wait(6)) == [
        f"Contact with BO was lost. {EITHER_END}",
        f"Contact with ANA was lost. {EITHER_END}",
    ]


def test_neither_end_of_one_cut_link_is_blamed():
    table = Table(3).play(1).cut(2, 1)
    assert table.wait(5).screen(1) == "Contact with Cy is lost. The game ends in 5 s."
    assert screens(table.wait(5)) == [
        f"BO reports losing contact with CY. {EITHER_END}",
        f"Contact with CY was lost. {EITHER_END}",
        f"Contact with BO was lost. {EITHER_END}",
    ]


def test_a_seat_that_waits_behind_a_cut_link_blames_neither_end():
    table = Table(3).play(1).cut(2, 1).confirm_all().settle()
    assert table.wait(5).screen(0) == "Waiting for 2 players. The game ends in 5 s."
    table.wait(5)
    assert table.blame(0)[0] is Reason.WITHHELD
    assert table.screen(0) == f"CY reports losing contact with BO. {EITHER_END}"


def test_neither_side_of_a_split_network_is_blamed():
    table = Table(4).play(1).cut(0, 2, 3).cut(1, 2, 3).wait(10)
    assert all(text.endswith(f"was lost. {EITHER_END}") for text in screens(table))


def test_a_third_seats_false_word_on_a_cut_link_is_shown_as_its_own():
    table = Table(3).play(1).cut(0, 1)
    table.blocked.add((2, 0))
    for _ in range(40):
        table.inject(2, 0, Heartbeat(table.id, 4, (0, 1, 2), (1,)))
        table.wait(0.25)
        assert "everyone" not in (table.screen(0) or "")
    assert table.screen(0) == lost("BO", "CY")


@pytest.mark.parametrize("reason", Reason)
def test_a_false_abort_is_only_its_signers_claim_whatever_news_it_sends(reason):
    table = Table(3).play(1).wait(4)
    for seat in (0, 1):
        table.inject(2, seat, Heartbeat(table.id, 4, (), (0,)))
        table.inject(2, seat, Abort(table.id, 2, reason, 0, ()))
        assert table.screen(seat).startswith("CY reports")
    assert "ANA" not in table.screen(0)


def test_a_seat_that_ends_the_game_during_anothers_outage_is_mentioned():
    table = Table(4).play(1).cut(3).wait(5)
    table.inject(2, 0, Abort(table.id, 2, Reason.NO_ANSWER, 3, ()))
    assert (
        table.screen(0)
        == "Contact with DI was lost. 2 others report the same. The report came from CY."
    )


def test_a_seat_that_is_heard_but_keeps_a_message_back_is_named():
    table = withhold(Table(3).play(1), Lock, (2, 0), (2, 1))
    assert table.wait(3).screen(0) == "Waiting for Cy. The game ends in 7 s."
    assert table.wait(7).screen(0) == "Your game reports: “A message that CY owed did not arrive.”"


def test_a_seat_that_is_blamed_while_it_waits_reads_whom_it_waited_for():
    table = withhold(Table(3).play(1), Lock, (2, 1))
    table.blocked = {(2, 1)}
    for _ in range(5):
        table.inject(2, 1, Heartbeat(table.id, 5, (), ()))
        table.wait(1)
    table.inject(0, 1, Abort(table.id, 0, Reason.WITHHELD, 1, ()))
    expected = "Your game was still waiting to hear from CY. The report came from ANA."
    assert table.screen(1) == expected


def test_a_withheld_receipt_has_one_countdown_and_is_then_called_what_it_is():
    # Cy lacks a receipt too, so it is still heard.
    table = withhold(Table(3).play(4), Receipt, (2, 0), (2, 1), (0, 2))
    waiting = "Waiting for Cy to sign the final points. The game ends in 5 s."
    assert screens(table.wait(3))[:2] == [waiting] * 2
    assert table.wait(5).screen(0) == "Your game reports: “CY didn’t sign the final points.”"


def test_an_ending_says_you_to_the_seat_that_it_is_about_and_to_nobody_else():
    table = Table(2).settle()
    table.act(0, "confirm", SMALL)
    assert screens(table.wait(45)) == [
        "BO did not confirm in time.",
        "You did not confirm in time.",
    ]
    assert ending_text(table.game(1), None) == table.game(1).ending.explanation
