"""Each way for a session to end with no result, on real links and with the game's real deadlines.

Every cause has a table of its own, and all are set going before any is judged, so that their
deadlines run side by side. Seat 2 is the one to blame.
"""

import contextlib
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
from tools.lab.bots import LabBot, launch
from tools.lab.network import Lab
from tools.scripted import table
from tools.scripted.bot import has_ended
from tools.simulation.faults import Kind

pytestmark = pytest.mark.xdist_group("endings")

GRACE = 3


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


# The slowest first, and those that must be seen at once last, when no other table is starting.
CAUSES = {
    "missed 45 s": Cause(Reason.MISSED_DEADLINE, 45, confirmed=0, proven=True, remaining=3),
    "session limit": Cause(
        Reason.SESSION_LIMIT,
        15,
        confirmed=0,
        blamed=(None,),
        remaining=3,
        limits=Limits(session=15),
    ),
    "kill -9": Cause(Reason.NO_ANSWER, 10, lambda _, seat: seat.process.kill()),
    "frozen": Cause(Reason.NO_ANSWER, 10, lambda _, seat: seat.process.send_signal(signal.SIGSTOP)),
    "cut cable": Cause(Reason.NO_ANSWER, 10, lambda lab, _: lab.cut(2)),
    "cut link": Cause(
        Reason.NO_ANSWER, 10, lambda lab, _: lab.cut(1, 2), blamed=(1, 2), remaining=3
    ),
    "withheld lock": Cause(Reason.WITHHELD, 10, cheat=Kind.WITHHOLD_LOCK, confirmed=2),
    "withheld reveal": Cause(Reason.WITHHELD, 10, cheat=Kind.WITHHOLD_REVEAL, confirmed=2),
    "withheld receipt": Cause(Reason.WITHHELD, 8, cheat=Kind.WITHHOLD_RECEIPT, confirmed=5),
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


@pytest.fixture(scope="module")
def tables(request):
    chosen = {i.callspec.params["name"] for i in request.session.items if i.path == request.path}
    with contextlib.ExitStack() as labs:
        yield {
            name: set_going(labs.enter_context(Lab(3)), cause)
            for name, cause in CAUSES.items()
            if name in chosen
        }


@pytest.mark.parametrize("name", CAUSES)
def test_every_remaining_seat_ends_in_time_with_no_result_and_a_transcript_that_says_why(
    tables, name
):
    cause, (bots, began) = CAUSES[name], tables[name]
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


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("kill -9", "Contact with {culprit} was lost. Seat "),
        ("cut cable", "Contact with {culprit} was lost. Seat "),
        ("cut link", "The cause may be at either end."),
        ("withheld reveal", "A message that {culprit} owed did not arrive."),
        ("withheld receipt", "{culprit} didn’t sign the final points."),
    ],
)
def test_each_screen_tells_a_lost_seat_from_a_cut_link_and_from_a_cheat(tables, name, words):
    bots, _ = tables[name]
    for seat in bots[: CAUSES[name].remaining]:
        game, snapshot = seat.ended(), seat.status.snapshot
        text = ending_text(game, snapshot.me, snapshot.finding)
        assert words.format(culprit=full_label(game.players, 2)) in text


@pytest.mark.parametrize("name", ["frozen", "cut cable"])
def test_the_seat_that_was_lost_has_no_result_either(tables, name):
    (host, _, lost), _ = tables[name]
    host.until(has_ended, "end")
    lost.process.send_signal(signal.SIGCONT)
    assert check_file(lost.until(has_ended, "end").transcript).exit_code == 3


@pytest.mark.parametrize("name", ["missed 45 s"])
def test_no_draft_is_submitted_for_a_player_who_misses_the_deadline(tables, name):
    (host, _, _), _ = tables[name]
    assert host.until(has_ended, "end").snapshot.confirmed == (
        True,
        True,
        False,
    )
    assert host.status.snapshot.game.rounds == ()
