"""A round's checks and dice, in plain words for the replay viewer and the text report."""

from typing import NamedTuple

from lantern.protocol import dice, endings
from lantern.protocol.labels import full_label
from lantern.protocol.ledger import Violation
from lantern.protocol.messages import RECEIPT_STEP, Reveal, round_at, step_name, step_of
from lantern.protocol.snapshot import Game, Outcome, Reason, Round
from lantern.rules.draft import ROUND_LIMIT, STEP
from lantern.rules.scoring import ROUNDS
from lantern.transcript.verify import Audit, Audited


class FailedRound(NamedTuple):
    """The round in which a check failed. It is in the game's rounds only if it was rolled first."""

    number: int
    passed: list[str]
    failed: str


def failed_round(audited: Audited) -> FailedRound | None:
    """Where a file is damaged, or a seat was caught cheating."""
    verdict, audit = audited
    if audit is None or not (verdict.failure or audit.proves_cheating):
        return None
    step = audit.ledger.step
    number = round_at(step) or (ROUNDS if step >= RECEIPT_STEP else 1)
    if failure := verdict.failure:
        number = failure.round or number
        failed = f"Line {failure.line} fails the {failure.check} check: {failure.detail}."
    else:
        failed = _cheat(audit)
    finished = (each for each in range(step) if round_at(each) == number)
    return FailedRound(number, [f"Every seat signed its {step_name(s)}." for s in finished], failed)


def _cheat(audit: Audit) -> str:
    ledger, ending = audit.ledger, audit.ledger.game.ending
    assert ending and ending.about is not None and audit.abort
    who = full_label(ledger.game.players, ending.about)
    if ending.reason is Reason.EQUIVOCATION:
        return f"The messages of {who} conflict: a seat signs only one version of each step."
    for quoted in endings.authentic_evidence(ledger, audit.abort):
        body = quoted.body
        if not isinstance(body, Reveal) or body.seat != ending.about:
            continue
        if ledger.held(step_of(body) - 2, body.seat):
            try:
                ledger.open(body)
            except Violation as violation:
                return f"The reveal of {who} fails the {violation.check} check: {violation}."
    return f"The receipt of {who} fails the receipt check: it does not match the five rounds."


def round_checks(game: Game, number: int) -> list[str]:
    """What was checked for a round of `game.rounds`. A round is there only if all of it held."""
    played, seats = game.rounds[number - 1], len(game.players)
    faces = "-".join(map(str, played.dice))
    if seats == 1:
        checks = [
            "The seat’s key signed its commit, lock and reveal for this game and round.",
            "The revealed choices and salt match the commitment.",
            f"The draft is legal: at most {ROUND_LIMIT} points, in steps of {STEP}.",
            f"The salt gives the dice {faces}. With one seat, that proves nothing about luck.",
        ]
    else:
        checks = [
            f"All {seats} seats signed a commit, a lock and a reveal for this game and round.",
            f"Every seat locked the same {seats} commitments.",
            "Each seat’s revealed choices and salt match its commitment.",
            f"Each draft is legal: at most {ROUND_LIMIT} points, in steps of {STEP}.",
            f"The {seats} salts together give the dice {faces}.",
        ]
    checks.append(f"{len(played.winners)} predictions win, and the pay table gives the points.")
    if number == ROUNDS and game.outcome is Outcome.COMPLETE:
        checks.append("Every seat signed a receipt for these five rounds and the final points.")
    return checks


def dice_story(played: Round) -> list[str]:
    """How a round's dice were made: salts, digest, bytes, faces."""
    story = [f"Salt {seat}: {salt}" for seat, salt in enumerate(played.salts)]
    story.append(f"SHA-256 of the game’s id, round and salts: {played.digest}")
    for byte in played.drawn:
        if face := dice.face(byte):
            story.append(f"Byte {byte:02x} is {byte}: {byte} mod 6, plus 1, gives a {face}.")
        else:
            story.append(f"Byte {byte:02x} is {byte}: over {dice.USABLE - 1}, so it is skipped.")
    story.append(f"The dice are {'-'.join(map(str, played.dice))}.")
    return story
