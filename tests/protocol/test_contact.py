"""What each screen says when contact is lost. A name in capitals stands for its full label."""

import pytest

from lantern.protocol.messages import Abort, Heartbeat, Lock, Receipt
from lantern.protocol.snapshot import Outcome, Quiet, Reason
from lantern.ui.wording.endings import ending_text
from tests.protocol.mesh import SMALL, Mesh
from tests.protocol.test_deadlines import withhold

OWN_CONNECTION = "You lost contact with everyone. Your own connection is the likely cause."
EITHER_END = "The cause may be at either end."


def lost(name, witness):
    return f"Contact with {name} was lost. {witness} reports the same."


def screens(mesh):
    return [mesh.screen(seat) for seat in mesh.seats]


def test_a_seat_that_hears_nobody_says_so_from_3_s_on_and_the_others_name_it():
    mesh = Mesh(3).play(1).cut(2)
    assert screens(mesh.wait(2.75)) == [None] * 3
    assert mesh.wait(0.25).snapshot(2).quiet == (Quiet(2, 10),)
    assert screens(mesh.wait(1)) == [
        "Contact with Cy is lost. Bo reports the same. The game ends in 6 s.",
        "Contact with Cy is lost. Ana reports the same. The game ends in 6 s.",
        "You lost contact with everyone. Check your connection. The game ends in 6 s.",
    ]
    assert screens(mesh.wait(6)) == [lost("CY", "BO"), lost("CY", "ANA"), OWN_CONNECTION]
    assert [mesh.blame(seat) for seat in mesh.seats] == [(Reason.NO_ANSWER, 2, False)] * 3


def test_the_warnings_clear_when_the_seat_comes_back():
    mesh = Mesh(3).play(1).cut(2).wait(9)
    mesh.blocked = set()
    assert screens(mesh.wait(0.25)) == [None] * 3
    assert mesh.play(4).game(2).outcome is Outcome.COMPLETE


@pytest.mark.parametrize("mended", [{(1, 2)}, {(2, 1)}, {(1, 2), (2, 1)}, {(2, 0), (2, 1), (1, 2)}])
def test_a_seat_whose_links_come_back_one_by_one_is_still_the_one_named(mended):
    mesh = Mesh(3).play(1).cut(2).wait(8.5)
    mesh.blocked -= mended
    *others, own = screens(mesh.wait(1.5))
    assert own.startswith(OWN_CONNECTION)
    assert all(map(str.startswith, others, [lost("CY", "BO"), lost("CY", "ANA")]))


def test_a_seat_that_comes_back_to_closed_links_names_itself():
    mesh = Mesh(3).play(1).cut(2).wait(9)
    mesh.act(2, "link_closed", 0)
    assert mesh.blame(2) == (Reason.NO_ANSWER, 2, False)


def test_an_outage_that_is_over_does_not_take_the_blame_for_a_later_one():
    mesh = Mesh(3).play(1).cut(2).wait(5)
    mesh.blocked = set()
    mesh.wait(1).cut(0).wait(10)
    assert screens(mesh) == [OWN_CONNECTION, lost("ANA", "CY"), lost("ANA", "BO")]


def test_a_host_that_is_lost_before_the_charter_is_the_one_named():
    mesh = Mesh(4).cut(0).wait(9.75)
    mesh.now = 10
    mesh.act(1, "tick")
    mesh.settle().wait(0.25)
    named = "Contact with ANA was lost. 2 others report the same."
    assert screens(mesh) == [OWN_CONNECTION] + [named] * 3


def test_with_two_seats_neither_end_is_blamed():
    mesh = Mesh(2).play(1).cut(1)
    assert mesh.wait(4).screen(0) == "Contact with Bo is lost. The game ends in 6 s."
    assert screens(mesh.wait(6)) == [
        f"Contact with BO was lost. {EITHER_END}",
        f"Contact with ANA was lost. {EITHER_END}",
    ]


def test_neither_end_of_one_cut_link_is_blamed():
    mesh = Mesh(3).play(1).cut(2, 1)
    assert mesh.wait(5).screen(1) == "Contact with Cy is lost. The game ends in 5 s."
    assert screens(mesh.wait(5)) == [
        f"BO reports losing contact with CY. {EITHER_END}",
        f"Contact with CY was lost. {EITHER_END}",
        f"Contact with BO was lost. {EITHER_END}",
    ]


def test_a_seat_that_waits_behind_a_cut_link_blames_neither_end():
    mesh = Mesh(3).play(1).cut(2, 1).confirm_all().settle()
    assert mesh.wait(5).screen(0) == "Waiting for 2 players. The game ends in 5 s."
    mesh.wait(5)
    assert mesh.blame(0)[0] is Reason.WITHHELD
    assert mesh.screen(0) == f"CY reports losing contact with BO. {EITHER_END}"


def test_neither_side_of_a_split_network_is_blamed():
    mesh = Mesh(4).play(1).cut(0, 2, 3).cut(1, 2, 3).wait(10)
    assert all(text.endswith(f"was lost. {EITHER_END}") for text in screens(mesh))


def test_a_third_seats_false_word_on_a_cut_link_is_shown_as_its_own():
    mesh = Mesh(3).play(1).cut(0, 1)
    mesh.blocked.add((2, 0))
    for _ in range(40):
        mesh.inject(2, 0, Heartbeat(mesh.id, 4, (0, 1, 2), (1,)))
        mesh.wait(0.25)
        assert "everyone" not in (mesh.screen(0) or "")
    assert mesh.screen(0) == lost("BO", "CY")


@pytest.mark.parametrize("reason", Reason)
def test_a_false_abort_is_only_its_signers_claim_whatever_news_it_sends(reason):
    mesh = Mesh(3).play(1).wait(4)
    for seat in (0, 1):
        mesh.inject(2, seat, Heartbeat(mesh.id, 4, (), (0,)))
        mesh.inject(2, seat, Abort(mesh.id, 2, reason, 0, ()))
        assert mesh.screen(seat).startswith("CY reports")
    assert "ANA" not in mesh.screen(0)


def test_a_seat_that_ends_the_game_during_anothers_outage_is_mentioned():
    mesh = Mesh(4).play(1).cut(3).wait(5)
    mesh.inject(2, 0, Abort(mesh.id, 2, Reason.NO_ANSWER, 3, ()))
    assert (
        mesh.screen(0)
        == "Contact with DI was lost. 2 others report the same. The report came from CY."
    )


def test_a_seat_that_is_heard_but_keeps_a_message_back_is_named():
    mesh = withhold(Mesh(3).play(1), Lock, (2, 0), (2, 1))
    assert mesh.wait(3).screen(0) == "Waiting for Cy. The game ends in 7 s."
    assert mesh.wait(7).screen(0) == "Your game reports: “A message that CY owed did not arrive.”"


def test_a_seat_that_is_blamed_while_it_waits_reads_whom_it_waited_for():
    mesh = withhold(Mesh(3).play(1), Lock, (2, 1))
    mesh.blocked = {(2, 1)}
    for _ in range(5):
        mesh.inject(2, 1, Heartbeat(mesh.id, 5, (), ()))
        mesh.wait(1)
    mesh.inject(0, 1, Abort(mesh.id, 0, Reason.WITHHELD, 1, ()))
    expected = "Your game was still waiting to hear from CY. The report came from ANA."
    assert mesh.screen(1) == expected


def test_a_withheld_receipt_has_one_countdown_and_is_then_called_what_it_is():
    # Cy lacks a receipt too, so it is still heard.
    mesh = withhold(Mesh(3).play(4), Receipt, (2, 0), (2, 1), (0, 2))
    waiting = "Waiting for Cy to sign the final points. The game ends in 5 s."
    assert screens(mesh.wait(3))[:2] == [waiting] * 2
    assert mesh.wait(5).screen(0) == "Your game reports: “CY didn’t sign the final points.”"


def test_an_ending_says_you_to_the_seat_that_it_is_about_and_to_nobody_else():
    mesh = Mesh(2).settle()
    mesh.act(0, "confirm", SMALL)
    assert screens(mesh.wait(45)) == ["BO did not confirm in time.", "You did not confirm in time."]
    assert ending_text(mesh.game(1), None) == mesh.game(1).ending.explanation
