"""Checks a transcript by feeding its records to a ledger."""

import os
from dataclasses import dataclass, replace
from enum import IntEnum

from lantern.protocol import endings
from lantern.protocol.charter import Charter
from lantern.protocol.labels import seat_label
from lantern.protocol.ledger import Check, Ledger, Violation
from lantern.protocol.messages import Abort, Signed, kind, round_at, step_name, step_of
from lantern.protocol.records import End, Record, Rolled
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.scoring import ROUNDS
from lantern.transcript import reader


class ExitCode(IntEnum):
    COMPLETE = 0
    INVALID = 1
    UNREADABLE = 2
    NO_RESULT = 3


@dataclass(frozen=True, slots=True)
class Failure:
    """The first check that a transcript fails, and where."""

    line: int
    round: int | None
    seat: int | None
    check: Check
    detail: str


@dataclass(frozen=True, slots=True)
class Verdict:
    exit_code: ExitCode
    game: Game | None
    """As far as it checks out. An invalid transcript's game is never complete."""
    message: str
    """A harmless sentence or two."""
    failure: Failure | None = None


class Audit:
    """Follows a transcript's records, which must come in the one order that a seat writes them."""

    def __init__(self, charter: Charter) -> None:
        self.ledger = Ledger(charter)
        self.abort: Abort | None = None
        self._roll_due: Rolled | None = None
        # The seat whose message is due or under check, to name in a failure.
        self._seat: int | None = 0

    def take(self, record: Record | Violation) -> None:
        if self.ledger.game.outcome is not Outcome.UNFINISHED:
            self._seat = None
            raise Violation(Check.END, "something follows the end of the session")
        if isinstance(record, Violation):
            raise record
        if self._roll_due:
            self._take_roll(record, self._roll_due)
        elif isinstance(record, Signed):
            self._take_message(record)
        elif isinstance(record, End) and self._seat == 0:
            self._take_end(record)
        else:
            raise Violation(Check.ORDER, f"this seat's {step_name(self.ledger.step)} is missing")

    def failure(self, line: int, violation: Violation) -> Failure:
        number = self._roll_due.round if self._roll_due else round_at(self.ledger.step)
        return Failure(line, number, self._seat, violation.check, str(violation))

    def _take_message(self, signed: Signed) -> None:
        body, step = signed.body, self.ledger.step
        if isinstance(body, Abort) or body.seat != self._seat or step_of(body) != step:
            found = kind(body) if isinstance(body, Abort) else step_name(step_of(body))
            detail = f"its {step_name(step)} is due, but this is seat {body.seat}'s {found}"
            raise Violation(Check.ORDER, detail)
        finished = self.ledger.add(self.ledger.authenticate(signed))
        if not finished:
            self._seat = body.seat + 1
        elif isinstance(finished[-1], Rolled):
            self._seat, self._roll_due = None, finished[-1]
        else:
            self._seat = 0

    def _take_roll(self, record: Record, due: Rolled) -> None:
        if not isinstance(record, Rolled):
            raise Violation(Check.ORDER, "the round's roll is missing")
        if record.round != due.round:
            raise Violation(Check.ROLL, f"the roll is numbered {record.round}")
        if record.dice != due.dice:
            raise Violation(Check.ROLL, f"the salts give the dice {list(due.dice)}, not these")
        if record.winners != due.winners:
            raise Violation(Check.ROLL, "these are not the predictions that the dice make win")
        if record.points != due.points:
            pairs = zip(record.points, due.points, strict=False)
            self._seat = next((seat for seat, (a, b) in enumerate(pairs) if a != b), None)
            raise Violation(Check.ROLL, f"the points come to {list(due.points)}, not these")
        self._seat, self._roll_due = 0, None

    def _take_end(self, end: End) -> None:
        ledger, abort = self.ledger, end.abort.body
        seats = [held.body.seat for held in end.held]
        self._seat = None
        if len(seats) >= len(ledger.game.players) or seats != sorted(set(seats)):
            raise Violation(Check.END, "the held messages are not part of one step, in seat order")
        if not isinstance(abort, Abort):
            raise Violation(Check.END, "the session is ended by something other than an abort")
        for held in end.held:
            self._seat = held.body.seat
            ledger.add(ledger.authenticate(held))
        self._seat = abort.seat
        ledger.authenticate(end.abort)
        ledger.close(endings.judge(ledger, abort))
        self.abort = abort


def check_file(path: str | os.PathLike[str]) -> Verdict:
    """The verdict on a file. It never raises, whatever the file holds."""
    return audit_file(path)[0]


def check_bytes(data: bytes) -> Verdict:
    """The verdict on a file's content. It never raises, whatever that is."""
    return audit_bytes(data)[0]


def audit_file(path: str | os.PathLike[str]) -> tuple[Verdict, Audit | None]:
    try:
        return audit_bytes(reader.load(path))
    except reader.Unreadable as problem:
        return _unreadable(problem), None


def audit_bytes(data: bytes) -> tuple[Verdict, Audit | None]:
    try:
        line, header, entries = reader.read(data)
        if isinstance(header, Violation):
            return _invalid(None, Failure(line, None, None, header.check, str(header))), None
        audit = Audit(header.charter)
        return _follow(audit, entries), audit
    except reader.Unreadable as problem:
        return _unreadable(problem), None


def _follow(audit: Audit, entries: reader.Entries) -> Verdict:
    for line, record in entries:
        try:
            audit.take(record)
        except reader.CutShort:
            break
        except Violation as violation:
            return _invalid(audit.ledger.game, audit.failure(line, violation))
    return _consistent(audit.ledger.game)


def _unreadable(problem: reader.Unreadable) -> Verdict:
    return Verdict(ExitCode.UNREADABLE, None, f"Unreadable: {problem}.")


def _invalid(game: Game | None, failure: Failure) -> Verdict:
    place = [f"line {failure.line}"]
    if failure.round is not None:
        place.append(f"round {failure.round}")
    if game and failure.seat is not None:
        known = failure.seat < len(game.players)
        name = f" ({seat_label(game.players, failure.seat)})" if known else ""
        place.append(f"seat {failure.seat}{name}")
    message = f"Altered or invalid at {', '.join(place)}: {failure.check} check: {failure.detail}."
    game = game and replace(game, outcome=Outcome.UNFINISHED, ending=None)
    return Verdict(ExitCode.INVALID, game, message, failure)


def _consistent(game: Game) -> Verdict:
    if game.outcome is Outcome.COMPLETE:
        return Verdict(ExitCode.COMPLETE, game, "Complete and consistent.")
    played = f"after {len(game.rounds)} of {ROUNDS} rounds"
    how = f"aborted {played}. {game.ending.explanation}" if game.ending else f"it stops {played}."
    return Verdict(ExitCode.NO_RESULT, game, f"Consistent, but no result: {how}")
