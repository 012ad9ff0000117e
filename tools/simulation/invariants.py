"""What must hold after any session, whatever went wrong in it."""

import math
from collections.abc import Iterator

from lantern.protocol.snapshot import Outcome
from lantern.transcript.verify import ExitCode, check_bytes
from tools.simulation.blame import injustices
from tools.simulation.faults import REASONS
from tools.simulation.table import LIMITS, Played

# The longest wait in a round, and time for the news to spread.
_SLOWEST_ROUND = LIMITS.result + LIMITS.confirm + LIMITS.peer + 3.0


def breaches(played: Played) -> Iterator[str]:
    cheats = {fault.seat for fault in played.faults if fault.kind.cheats}
    honest = [number for number in range(len(played.seats)) if number not in cheats]
    games = played.games
    longest = max((games[number].rounds for number in honest), key=len)
    verdicts = {data: check_bytes(data) for data in {played.transcripts[n] for n in honest} if data}
    last_opening = max(played.opened.values(), default=0.0)
    for number in honest:
        seat, game = played.seats[number], games[number]
        if game.rounds != longest[: len(game.rounds)]:
            yield f"seat {number} shows other rounds than another honest seat"
        if seat.ended_at is None:
            if seat.stopped_until < math.inf:
                yield f"seat {number} hangs"
        elif seat.ended_at > max(last_opening + _SLOWEST_ROUND, seat.stopped_until):
            yield f"seat {number} ended too late"
        elif seat.final != game:
            yield f"seat {number} changed its ending"
        yield from injustices(played, number)
        if verdict := verdicts.get(seat.transcript):
            code = ExitCode.COMPLETE if game.outcome is Outcome.COMPLETE else ExitCode.NO_RESULT
            if (verdict.exit_code, verdict.game) != (code, game):
                yield f"seat {number} showed another game than it recorded: {verdict.message}"
    complete = [number for number in honest if games[number].outcome is Outcome.COMPLETE]
    if len({played.transcripts[number] for number in complete}) > 1:
        yield "honest seats finished with different transcripts"
    harmless = {kind for kind, reason in REASONS.items() if reason is None}
    if complete != honest and all(fault.kind in harmless for fault in played.faults):
        yield "a session that should have been finished was not"
