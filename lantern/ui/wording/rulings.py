"""What a comparison of transcripts settles, in one sentence."""

from collections.abc import Iterator

from lantern.phrases import Phrase, Text, clauses, listed, sentences, tr, trn
from lantern.protocol.charter import code_prefix, session_code
from lantern.protocol.labels import full_label, seat_label
from lantern.protocol.messages import step_name
from lantern.protocol.snapshot import Game, Reason
from lantern.transcript.compare import Comparison
from lantern.transcript.verify import ExitCode

_FAULTS = {
    Reason.FALSE_REVEAL: tr("{name} is proven at fault, by a false reveal"),
    Reason.INVALID_MESSAGE: tr("{name} is proven at fault, by a false receipt"),
    Reason.EQUIVOCATION: tr("{name} is proven at fault, by two versions of one step"),
}


def ruling(comparison: Comparison) -> Text:
    return clauses([*_unsound(comparison), *_findings(comparison)])


def against_history(comparison: Comparison) -> Text:
    """The ruling on one file against the copies in History, with their letters."""
    this, *others = comparison.verdicts
    # Translators: Files under comparison are lettered. {this} is "A", and {files} "B" or "B and C".
    legend = trn(
        "{this} is this file, and {files} is the game in your History.",
        "{this} is this file, and {files} are games in your History.",
        len(others),
        this=this,
        files=listed(others),
    )
    return sentences(legend, ruling(comparison), what_changed(comparison, this))


def what_changed(comparison: Comparison, label: str) -> Phrase | None:
    """What a damaged copy says in place of the truth, where that can be told."""
    if (change := comparison.change_in(label)) is None:
        return None
    sound = len(comparison.games)
    if change.round is None:
        # Translators: {this} and {that} are each a player's name, or a number of points.
        return trn(
            "This copy says {this}; the sound one says {that}.",
            "This copy says {this}; the sound ones say {that}.",
            sound,
            this=change.damaged,
            that=change.sound,
        )
    # Translators: {this} and {that} are choices such as "30 on Total 16", dice, or points.
    return trn(
        "In round {round}, this copy says {this}; the sound one says {that}.",
        "In round {round}, this copy says {this}; the sound ones say {that}.",
        sound,
        round=change.round,
        this=change.damaged,
        that=change.sound,
    )


def who_won(game: Game) -> Text:
    """A clause that names a complete game's winners."""
    best = max(game.points)
    names = [seat_label(game.players, seat) for seat, p in enumerate(game.points) if p == best]
    if len(game.players) == 1:
        # Translators: Begin this and the next two with the names, as they may open a sentence.
        return trn(
            "{name} finished with {n} point", "{name} finished with {n} points", best, name=names[0]
        )
    if len(names) == 1:
        return trn("{name} won with {n} point", "{name} won with {n} points", best, name=names[0])
    return tr("{names} tied for first on {points}", names=listed(names), points=best)


def _unsound(comparison: Comparison) -> Iterator[Text]:
    if changed := comparison.having(ExitCode.INVALID):
        # Translators: This and those below are clauses: no capital, and no full stop.
        yield trn(
            "{files} was damaged or changed after the game",
            "{files} were damaged or changed after the game",
            len(changed),
            files=listed(changed),
        )
    if closed := comparison.having(ExitCode.UNREADABLE):
        yield trn(
            "{files} can’t be read", "{files} can’t be read", len(closed), files=listed(closed)
        )


def _findings(comparison: Comparison) -> Iterator[Text]:
    if not comparison.games:
        # Translators: A sound copy is a file that passes every check.
        yield tr("no sound copy is left to believe")
    elif len(comparison.sessions) == 1:
        faults = list(_faults(comparison))
        yield from _outcome(comparison)
        yield from faults
        if not faults and not comparison.having(ExitCode.COMPLETE):
            yield tr("nobody is proven to have cheated")
    elif len({code_prefix(session_code(session)) for session in comparison.sessions}) == 1:
        yield tr(
            "these are different games whose codes were made to begin alike, "
            "so believe the one whose whole code the table showed"
        )
    else:
        yield tr("these are different games, so believe the one whose whole code the table showed")


def _outcome(comparison: Comparison) -> Iterator[Text]:
    complete = comparison.having(ExitCode.COMPLETE)
    if not comparison.conflicts and comparison.first_differing_step is None:
        yield _agreement(comparison)
    elif not complete:
        yield tr("no copy has a result")
    elif len({comparison.games[label].rounds for label in complete}) > 1:
        yield tr("the complete copies differ, so no result stands")
    else:
        yield trn(
            "{files} has every receipt, so its result stands: {result}",
            "{files} have every receipt, so their result stands: {result}",
            len(complete),
            files=listed(complete),
            result=who_won(comparison.games[complete[0]]),
        )
        if early := comparison.having(ExitCode.NO_RESULT):
            yield trn("{files} stops early", "{files} stop early", len(early), files=listed(early))


def _agreement(comparison: Comparison) -> Text:
    sound = list(comparison.games)
    if comparison.having(ExitCode.COMPLETE):
        result = who_won(comparison.games[sound[0]])
    else:
        result = tr("the game has no result")
    if len(sound) == 1:
        # Translators: {result} is a clause, such as "Ana won with 1,200 points".
        return tr("{file} is sound, and says that {result}", file=sound[0], result=result)
    return tr("{files} agree that {result}", files=listed(sound), result=result)


def _faults(comparison: Comparison) -> Iterator[Text]:
    """One for each seat: the first conflict, or else what a copy's own ending proves."""
    players = next(iter(comparison.games.values())).players
    faults: dict[int, Text] = {}
    for conflict in comparison.conflicts:
        name, step = full_label(players, conflict.seat), step_name(conflict.step)
        if conflict.proven:
            # Translators: So that {step} needs no article, say: the “{step}” message.
            fault = tr("{name} is proven at fault, by two versions of its {step}")
        else:
            # Translators: "their key" is that of the one seat whose “{step}” message it is.
            fault = tr("two versions of a {step} prove nothing, as anyone can sign with their key")
        faults.setdefault(conflict.seat, fault.given(name=name, step=step))
    for game in comparison.games.values():
        ending = game.ending
        if ending and ending.proven and ending.reason in _FAULTS and ending.about is not None:
            name = full_label(players, ending.about)
            faults.setdefault(ending.about, _FAULTS[ending.reason].given(name=name))
    yield from faults.values()
