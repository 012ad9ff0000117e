"""What a comparison of transcripts settles, in one sentence."""

from collections.abc import Iterator, Sequence

from lantern.phrases import listed
from lantern.protocol.charter import session_code
from lantern.protocol.labels import full_label, seat_label
from lantern.protocol.messages import step_name
from lantern.protocol.snapshot import Game, Reason
from lantern.transcript.compare import Comparison
from lantern.transcript.verify import ExitCode

_FAULTS = {
    Reason.FALSE_REVEAL: "{seat} is proven at fault, by a false reveal",
    Reason.INVALID_MESSAGE: "{seat} is proven at fault, by a false receipt",
    Reason.EQUIVOCATION: "{seat} is proven at fault, by two versions of one step",
}


def ruling(comparison: Comparison) -> str:
    sentence = "; ".join([*_unsound(comparison), *_findings(comparison)])
    return f"{sentence[0].upper()}{sentence[1:]}."


def against_history(comparison: Comparison) -> str:
    """For the comparison of one file with the copies in History."""
    this, *others = comparison.verdicts
    kept = _about(others, "{} is the game in your History", "{} are games in your History")
    return f"{this} is this file, and {kept}. {ruling(comparison)}"


def who_won(game: Game) -> str:
    """For a complete game."""
    best = max(game.points)
    names = [seat_label(game.players, seat) for seat, p in enumerate(game.points) if p == best]
    if len(game.players) == 1:
        return f"{names[0]} finished with {best:,} points"
    return _about(names, "{} won with {points:,} points", "{} tied for first on {points:,}", best)


def _about(labels: Sequence[str], one: str, several: str, points: int = 0) -> str:
    return (several if labels[1:] else one).format(listed(labels), points=points)


def _unsound(comparison: Comparison) -> Iterator[str]:
    if changed := comparison.having(ExitCode.INVALID):
        yield _about(
            changed,
            "{} was damaged or changed after the game",
            "{} were damaged or changed after the game",
        )
    if unreadable := comparison.having(ExitCode.UNREADABLE):
        yield _about(unreadable, "{} can’t be read", "{} can’t be read")


def _findings(comparison: Comparison) -> Iterator[str]:
    if not comparison.games:
        yield "no sound copy is left to believe"
    elif len(comparison.sessions) > 1:
        alike = len(set(map(session_code, comparison.sessions))) == 1
        games = "games whose codes were made to begin alike" if alike else "games"
        yield f"these are different {games}, so believe the one whose whole code the table showed"
    else:
        faults = list(_faults(comparison))
        yield from _outcome(comparison)
        yield from faults
        if not faults and not comparison.having(ExitCode.COMPLETE):
            yield "nobody is proven to have cheated"


def _outcome(comparison: Comparison) -> Iterator[str]:
    sound, complete = list(comparison.games), comparison.having(ExitCode.COMPLETE)
    agreed = not comparison.conflicts and comparison.parting_step is None
    if agreed:
        what = who_won(comparison.games[sound[0]]) if complete else "the game has no result"
        yield _about(sound, "{} is sound, and says that ", "{} agree that ") + what
    elif not complete:
        yield "no copy has a result"
    elif len({comparison.games[label].rounds for label in complete}) > 1:
        yield "the complete copies differ, so no result stands"
    else:
        stands = _about(
            complete,
            "{} has every receipt, so its result stands",
            "{} have every receipt, so their result stands",
        )
        yield f"{stands}: {who_won(comparison.games[complete[0]])}"
        if early := comparison.having(ExitCode.NO_RESULT):
            yield _about(early, "{} stops early", "{} stop early")


def _faults(comparison: Comparison) -> Iterator[str]:
    """One for each seat: the first conflict, or else what a copy's own ending proves."""
    players = next(iter(comparison.games.values())).players
    faults: dict[int, str] = {}
    for conflict in comparison.conflicts:
        seat, step = full_label(players, conflict.seat), step_name(conflict.step)
        faults.setdefault(
            conflict.seat,
            f"{seat} is proven at fault, by two versions of its {step}"
            if conflict.proven
            else f"two versions of a {step} prove nothing, as anyone can sign with their key",
        )
    for game in comparison.games.values():
        ending = game.ending
        if ending and ending.proven and ending.reason in _FAULTS and ending.about is not None:
            seat = full_label(players, ending.about)
            faults.setdefault(ending.about, _FAULTS[ending.reason].format(seat=seat))
    yield from faults.values()
