"""A round's checks and dice, in plain words for the replay viewer and the text report."""

from collections.abc import Iterator
from typing import NamedTuple

from lantern.phrases import tr, trn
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
        # Translators: {check} names the check that failed. Quote it, so that it needs no article.
        failed: str = tr(
            "Line {line} fails the {check} check: {detail}.",
            line=str(failure.line),
            check=failure.check.label,
            detail=failure.detail,
        )
    else:
        failed = _cheat(audit)
    finished = (each for each in range(step) if round_at(each) == number)
    # Translators: So that {step} needs no article, say: the “{step}” message.
    passed: list[str] = [tr("Every seat signed its {step}.", step=step_name(s)) for s in finished]
    return FailedRound(number, passed, failed)


def _cheat(audit: Audit) -> str:
    ledger, ending = audit.ledger, audit.ledger.game.ending
    assert ending and ending.about is not None and audit.abort
    who = full_label(ledger.game.players, ending.about)
    if ending.reason is Reason.EQUIVOCATION:
        return tr(
            "The messages of {name} conflict: a seat signs only one version of each step.", name=who
        )
    for quoted in endings.authentic_evidence(ledger, audit.abort):
        body = quoted.body
        if not isinstance(body, Reveal) or body.seat != ending.about:
            continue
        if ledger.held(step_of(body) - 2, body.seat):
            try:
                ledger.open(body)
            except Violation as violation:
                return tr(
                    "The reveal of {name} fails the {check} check: {detail}.",
                    name=who,
                    check=violation.check.label,
                    detail=violation.why,
                )
    return tr(
        "The receipt of {name} fails the receipt check: it does not match the five rounds.",
        name=who,
    )


def round_checks(game: Game, number: int) -> list[str]:
    """What was checked for a round of `game.rounds`. A round is there only if all of it held."""
    played, seats = game.rounds[number - 1], len(game.players)
    faces = "-".join(map(str, played.dice))
    checks = [*(_checks_alone(faces) if seats == 1 else _checks_together(faces, seats))]
    checks.append(
        trn(
            "{n} prediction wins, and the pay table gives the points.",
            "{n} predictions win, and the pay table gives the points.",
            len(played.winners),
        )
    )
    if number == ROUNDS and game.outcome is Outcome.COMPLETE:
        checks.append(tr("Every seat signed a receipt for these five rounds and the final points."))
    return checks


def _checks_alone(faces: str) -> Iterator[str]:
    yield tr("The seat’s key signed its commit, lock and reveal for this game and round.")
    yield tr("The revealed choices and salt match the commitment.")
    # Translators: A draft is one player's choices for one round.
    yield tr(
        "The draft is legal: at most {limit} points, in steps of {step}.",
        limit=ROUND_LIMIT,
        step=STEP,
    )
    yield tr(
        "The salt gives the dice {dice}. With one seat, that proves nothing about luck.", dice=faces
    )


def _checks_together(faces: str, seats: int) -> Iterator[str]:
    yield trn(
        "{n} seat signed a commit, a lock and a reveal for this game and round.",
        "All {n} seats signed a commit, a lock and a reveal for this game and round.",
        seats,
    )
    yield trn(
        "Every seat locked the same commitment.",
        "Every seat locked the same {n} commitments.",
        seats,
    )
    yield tr("Each seat’s revealed choices and salt match its commitment.")
    yield tr(
        "Each draft is legal: at most {limit} points, in steps of {step}.",
        limit=ROUND_LIMIT,
        step=STEP,
    )
    yield trn(
        "The salt gives the dice {dice}.",
        "The {n} salts together give the dice {dice}.",
        seats,
        dice=faces,
    )


def dice_story(played: Round) -> list[str]:
    """How a round's dice were made: salts, digest, bytes, faces."""
    salts = enumerate(played.salts)
    return [
        *(tr("Salt {seat}: {salt}", seat=seat, salt=salt) for seat, salt in salts),
        tr("SHA-256 of the game’s id, round and salts: {digest}", digest=played.digest),
        *map(_byte_story, played.drawn),
        tr("The dice are {dice}.", dice="-".join(map(str, played.dice))),
    ]


def _byte_story(byte: int) -> str:
    if face := dice.face(byte):
        story = tr("Byte {hex} is {value}: {value} mod 6, plus 1, gives a {face}.")
        return story.given(hex=f"{byte:02x}", value=byte, face=face)
    story = tr("Byte {hex} is {value}: over {limit}, so it is skipped.")
    return story.given(hex=f"{byte:02x}", value=byte, limit=dice.USABLE - 1)
