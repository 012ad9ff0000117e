"""Checks a transcript by feeding its records to a ledger."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import groupby

from lantern.phrases import sentences, series, tr, trc, trn
from lantern.protocol import endings
from lantern.protocol.charter import Charter
from lantern.protocol.keys import badge, is_weak
from lantern.protocol.ledger import Check, Ledger, Violation
from lantern.protocol.messages import Abort, Signed, round_at, step_name, step_of
from lantern.protocol.records import End, Header, Record, Rolled
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.scoring import ROUNDS
from lantern.transcript import reader

# Translators: To pack is to put in a zip file or the like.
_ADVICE = tr("Pasting or packing a game can do this: ask for the .jsonl file itself, unpacked.")
_MOST_SPANS = 6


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
    skipped_lines: tuple[int, ...] = ()
    """Those that hold text other than records, which nobody signed."""


class Audit:
    """Follows a transcript's records, which must come in the one order that a seat writes them."""

    def __init__(self, charter: Charter) -> None:
        self.ledger = Ledger(charter)
        self.abort: Abort | None = None
        self.refused: Record | None = None
        """The well-formed record that failed a check, if one did."""
        self._roll_due: Rolled | None = None
        # The seat whose message is due or under check, for a failure's `seat`.
        self._seat: int | None = 0

    @property
    def proves_cheating(self) -> bool:
        ending = self.ledger.game.ending
        return ending is not None and ending.proven and ending.reason not in endings.OWN_REASONS

    def take(self, line: int, record: Header | Record | Violation) -> Failure | None:
        try:
            self._take(record)
        except reader.CutShort:
            pass
        except Violation as violation:
            self.refused = None if isinstance(record, Header | Violation) else record
            number = self._roll_due.round if self._roll_due else round_at(self.ledger.step)
            return Failure(line, number, self._seat, violation.check, violation.why)
        return None

    def _take(self, record: Header | Record | Violation) -> None:
        if isinstance(record, Header):
            self._seat = None
            raise Violation(Check.END, tr("a second game begins here, and a file holds only one"))
        if self.ledger.game.outcome is not Outcome.UNFINISHED:
            self._seat = None
            raise Violation(Check.END, tr("something follows the end of the session"))
        if isinstance(record, Violation):
            raise record
        if self._roll_due:
            self._take_roll(record, self._roll_due)
        elif isinstance(record, Signed):
            self._take_message(record)
        elif isinstance(record, End) and self._seat == 0:
            self._take_end(record)
        else:
            # Translators: So that {step} needs no article, say: the “{step}” message.
            detail = tr("a seat's {step} is missing", step=step_name(self.ledger.step))
            raise Violation(Check.ORDER, detail)

    def _take_message(self, signed: Signed) -> None:
        body, step = signed.body, self.ledger.step
        if isinstance(body, Abort) or body.seat != self._seat or step_of(body) != step:
            # Translators: So that {step} needs no article, say: the “{step}” message.
            detail = tr("this is not the {step} that is due", step=step_name(step))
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
            raise Violation(Check.ORDER, tr("the round's roll is missing"))
        if record.round != due.round:
            detail = tr("the roll is numbered {number}", number=str(record.round))
            raise Violation(Check.ROLL, detail)
        if record.dice != due.dice:
            # Translators: A salt is the random value that each seat adds, and that makes the dice.
            detail = tr("the salts give the dice {dice}, not these", dice=str(list(due.dice)))
            raise Violation(Check.ROLL, detail)
        if record.winners != due.winners:
            raise Violation(Check.ROLL, tr("these are not the predictions that the dice make win"))
        if record.points != due.points:
            pairs = zip(record.points, due.points, strict=False)
            self._seat = next((seat for seat, (a, b) in enumerate(pairs) if a != b), None)
            detail = tr("the points come to {points}, not these", points=str(list(due.points)))
            raise Violation(Check.ROLL, detail)
        self._seat, self._roll_due = 0, None

    def _take_end(self, end: End) -> None:
        ledger, abort = self.ledger, end.abort.body
        seats = [held.body.seat for held in end.held]
        self._seat = None
        if len(seats) >= len(ledger.game.players) or seats != sorted(set(seats)):
            detail = tr("the held messages are not part of one step, in seat order")
            raise Violation(Check.END, detail)
        if not isinstance(abort, Abort):
            raise Violation(Check.END, tr("the session is ended by something other than an abort"))
        for held in end.held:
            self._seat = held.body.seat
            ledger.add(ledger.authenticate(held))
        self._seat = abort.seat
        ledger.authenticate(end.abort)
        ledger.close(endings.judge(ledger, abort))
        self.abort = abort


Audited = tuple[Verdict, Audit | None]
"""A file's verdict and, if it has a valid header, all that its records showed."""


def check_file(path: str | os.PathLike[str]) -> Verdict:
    """The verdict on a file. It never raises, whatever the file holds."""
    return audit_file(path)[0]


def check_bytes(data: bytes) -> Verdict:
    """The verdict on a file's content. It never raises, whatever that is."""
    return audit_bytes(data)[0]


def audit_file(path: str | os.PathLike[str]) -> Audited:
    try:
        return audit_bytes(reader.load(path))
    except reader.Unreadable as problem:
        return _unreadable(problem), None


def audit_bytes(data: bytes) -> Audited:
    audit: Audit | None = None
    failure, skipped = None, []

    def ended() -> bool:
        return audit is not None and audit.ledger.game.outcome is not Outcome.UNFINISHED

    try:
        for line, record in reader.read(data, ended):
            if record is None:
                skipped.append(line)
            elif audit:
                if failure := audit.take(line, record):
                    break
            elif isinstance(record, Header):
                audit = Audit(record.charter)
            else:
                assert isinstance(record, Violation), "the reader gives nothing else first"
                failure = Failure(line, None, None, Check.SHAPE, record.why)
                break
    except reader.Unreadable as problem:
        return _unreadable(problem), None
    game = audit.ledger.game if audit else None
    if failure:
        verdict = _invalid(game, failure)
    else:
        assert game, "the reader gives a header or a violation, or raises"
        verdict = _consistent(game)
    verdict = replace(verdict, skipped_lines=tuple(dict.fromkeys(skipped)))
    return replace(verdict, message=sentences(verdict.message, *cautions(verdict))), audit


def charter_in(path: str | os.PathLike[str]) -> Charter | None:
    """The charter in a file's header, without the cost of checking the rest."""
    try:
        return charter_of(reader.load(path))
    except reader.Unreadable:
        return None


def charter_of(data: bytes) -> Charter | None:
    try:
        first = next(record for _, record in reader.read(data) if record)
    except reader.Unreadable:
        return None
    return first.charter if isinstance(first, Header) else None


def _unreadable(problem: reader.Unreadable) -> Verdict:
    what = trc("of a file", "Unreadable: {why}.", why=problem.why)
    advice = _ADVICE if isinstance(problem, reader.Unrecognised) else None
    return Verdict(ExitCode.UNREADABLE, None, sentences(what, advice))


def _invalid(game: Game | None, failure: Failure) -> Verdict:
    # It names no seat: a failed check shows that the file changed, and not who changed it.
    facts = {"line": str(failure.line), "check": failure.check.label, "detail": failure.detail}
    if failure.round:
        what = tr("Damaged or altered at line {line}, round {round}: {check} check: {detail}.")
        facts["round"] = str(failure.round)
    else:
        # Translators: {check} names the check that failed. Quote it, so that it needs no article.
        what = tr("Damaged or altered at line {line}: {check} check: {detail}.")
    game = game and replace(game, outcome=Outcome.UNFINISHED, ending=None)
    return Verdict(ExitCode.INVALID, game, sentences(what.given(**facts), _ADVICE), failure)


def _consistent(game: Game) -> Verdict:
    if game.outcome is Outcome.COMPLETE:
        return Verdict(ExitCode.COMPLETE, game, trc("of a file", "Complete and consistent."))
    if game.ending:
        what = tr("Consistent, but no result: aborted after {played} of {rounds} rounds.")
    else:
        what = tr("Consistent, but no result: it stops after {played} of {rounds} rounds.")
    why = game.ending.explanation if game.ending else None
    message = sentences(what.given(played=len(game.rounds), rounds=ROUNDS), why)
    return Verdict(ExitCode.NO_RESULT, game, message)


def cautions(verdict: Verdict) -> Iterator[str]:
    """What the verdict doesn't vouch for. Its message ends with these."""
    for player in verdict.game.players if verdict.game and not verdict.failure else ():
        if is_weak(player.key):
            yield tr(
                "Anyone can sign with the key of badge {badge}, so its signatures prove nothing.",
                badge=badge(player.key),
            )
    if lines := verdict.skipped_lines:
        yield trn(
            "Other text on line {lines} was skipped, and nobody signed it.",
            "Other text on lines {lines} was skipped, and nobody signed it.",
            len(lines),
            lines=_spans(lines),
        )


def _spans(lines: tuple[int, ...]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(lines), lambda at: at[1] - at[0])]
    spans = series(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_SPANS])
    # Translators: {lines} is a list of line numbers, such as "1-3, 9".
    return tr("{lines} and more", lines=spans) if runs[_MOST_SPANS:] else spans
