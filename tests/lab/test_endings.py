"""Each way for a session to end with no result, on real links. Seat 2 is the one to blame.

One cause for each deadline has the game's real one, and the others have it shortened.
"""

import signal
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import pytest

from lantern.protocol.charter import Limits
from lantern.protocol.labels import full_label
from lantern.protocol.snapshot import Outcome, Reason
from lantern.transcript.verify import check_file
from lantern.ui.wording.endings import ending_text
from tests.lab.waiting import waits
from tools.lab.bots import LabBot, launch
from tools.scripted import table
from tools.scripted.bot import has_ended
from tools.simulation.faults import Kind

GRACE = 3
SHORT = Limits(peer=4, quiet=1.2)


@dataclass
class Cause:
    reason: Reason
    deadline: float
    """Seconds from the strike, or else from the last confirms or the start."""
    strike: Callable = lambda lab, culprit: None
    cheat: Kind | None = None
    confirmed: int = 1
    """Rounds that everyone confirms first."""
    blamed: tuple = (2,)
    proven: bool = False
    remaining: int = 2
    limits: Limits = field(default_factory=Limits)
    screen: str = ""
    """What every remaining seat reads."""
    then: Callable = lambda bots: None
    """Any further check."""


def no_draft_was_submitted(bots):
    snapshot = bots[0].status.snapshot
    assert (snapshot.confirmed, snapshot.game.rounds) == ((True, True, False), ())


def the_lost_seat_has_no_result_either(bots):
    bots[2].process.send_signal(signal.SIGCONT)
    assert check_file(bots[2].until(has_ended, "end").transcript).exit_code == 3


LOST = "Contact with {culprit} was lost. Seat "
CAUSES = {
    "missed 45 s": Cause(
        Reason.MISSED_DEADLINE,
        45,
        confirmed=0,
        proven=True,
        remaining=3,
        then=no_draft_was_submitted,
    ),
    "session limit": Cause(
        Reason.SESSION_LIMIT, 5, confirmed=0, blamed=(None,), remaining=3, limits=Limits(session=5)
    ),
    "kill -9": Cause(
        Reason.NO_ANSWER, 4, lambda _, seat: seat.process.kill(), limits=SHORT, screen=LOST
    ),
    "frozen": Cause(
        Reason.NO_ANSWER,
        4,
        lambda _, seat: seat.process.send_signal(signal.SIGSTOP),
        limits=SHORT,
        then=the_lost_seat_has_no_result_either,
    ),
    "cut cable": Cause(
        Reason.NO_ANSWER,
        10,
        lambda lab, _: lab.cut(2),
        screen=LOST,
        then=the_lost_seat_has_no_result_either,
    ),
    "cut link": Cause(
        Reason.NO_ANSWER,
        4,
        lambda lab, _: lab.cut(1, 2),
        blamed=(1, 2),
        remaining=3,
        limits=SHORT,
        screen="The cause may be at either end.",
    ),
    "withheld lock": Cause(Reason.WITHHELD, 4, cheat=Kind.WITHHOLD_LOCK, confirmed=2, limits=SHORT),
    "withheld reveal": Cause(
        Reason.WITHHELD,
        10,
        cheat=Kind.WITHHOLD_REVEAL,
        confirmed=2,
        screen="A message that {culprit} owed did not arrive.",
    ),
    "withheld receipt": Cause(
        Reason.WITHHELD,
        8,
        cheat=Kind.WITHHOLD_RECEIPT,
        confirmed=5,
        screen="{culprit} didn’t sign the final points.",
    ),
    "false reveal": Cause(
        Reason.FALSE_REVEAL, 0, cheat=Kind.FALSE_REVEAL, confirmed=2, proven=True
    ),
    "two commitments": Cause(
        Reason.EQUIVOCATION,
        0,
        cheat=Kind.TWO_COMMITMENTS,
        confirmed=2,
        proven=True,
    ),
    "minimised": Cause(
        Reason.BACKGROUNDED, 0, lambda _, seat: seat.online.backgrounded(), proven=True, remaining=3
    ),
    "quit": Cause(Reason.LEFT, 0, lambda _, seat: seat.online.close(), proven=True),
}


def set_going(lab, cause):
    """The seats, and the time from which the deadline runs."""
    bots = launch(lab.machines[:2], cause.limits)
    bots.append(LabBot(lab.machines[2], "Culprit", cause.limits, cause.cheat))
    table.gather(bots)
    for number in range(1, cause.confirmed + 1):
        table.confirm(bots, number)
    if not cause.cheat:
        table.await_round(bots, cause.confirmed + 1)
    began = time.monotonic()
    cause.strike(lab, bots[2])
    if cause.reason is Reason.MISSED_DEADLINE:
        table.confirm(bots[:2], 1)
    return bots, began


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=waits(cause.deadline + 1)) for name, cause in CAUSES.items()]
)
def test_every_remaining_seat_ends_in_time_with_no_result_and_a_transcript_that_says_why(
    build, name
):
    cause = CAUSES[name]
    bots, began = set_going(build(3), cause)
    for seat in bots[: cause.remaining]:
        took = seat.when(has_ended, "end") - began
        assert cause.deadline - GRACE <= took <= cause.deadline + GRACE
        game = seat.status.snapshot.game
        assert (game.outcome, game.ranks) == (Outcome.ABORTED, None)
        assert (game.ending.reason, game.ending.proven) == (cause.reason, cause.proven)
        assert game.ending.about in cause.blamed
        if game.ending.about is not None:
            assert bots[game.ending.about].name in game.ending.explanation

        verdict = check_file(seat.status.transcript)
        assert (verdict.exit_code, verdict.game.ending) == (3, game.ending)
        assert game.ending.explanation in verdict.message

        snapshot = seat.status.snapshot
        text = ending_text(game, snapshot.me, snapshot.finding)
        assert cause.screen.format(culprit=full_label(game.players, 2)) in text
    cause.then(bots)
