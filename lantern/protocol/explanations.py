"""The words of `Ending.explanation`, which is the same on every seat and from a file."""

from collections.abc import Sequence

from lantern.phrases import Text, listed, sentences, tr, trc
from lantern.protocol.labels import full_label
from lantern.protocol.messages import step_name
from lantern.protocol.snapshot import Game, Reason

TIME_LIMIT = tr("The game reached its time limit.")
# Translators: At either end of the connection between two players.
EITHER_END = tr("The cause may be at either end.")

_SOMEBODY = trc("in place of a player's name", "Somebody")
_STATEMENTS = {
    # Translators: Here and below, {name} is a player of any gender, or "Somebody".
    Reason.LEFT: tr("{name} left the table."),
    Reason.BACKGROUNDED: tr("{name} minimised or hid the window, or their machine slept."),
    # Translators: "The game" is that player's copy of the program.
    Reason.CRASHED: tr("The game of {name} stopped with an unexpected error."),
    Reason.MISSED_DEADLINE: tr("{name} did not confirm in time."),
    Reason.NO_ANSWER: tr("{name} did not answer."),
    Reason.WITHHELD: tr("A message that {name} owed did not arrive."),
    Reason.INVALID_MESSAGE: tr("{name} sent an invalid message."),
    Reason.FALSE_REVEAL: tr("{name} revealed choices that were illegal or not the committed ones."),
    Reason.EQUIVOCATION: tr("{name} gave two different versions of one step."),
    Reason.SESSION_LIMIT: TIME_LIMIT,
}


def statement(game: Game, reason: Reason, about: int | None) -> Text:
    """What is said to have happened, with no word on whether to believe it."""
    name = _SOMEBODY if about is None else full_label(game.players, about)
    if reason is Reason.WITHHELD and game.is_rolled_out:
        return tr("{name} didn’t sign the final points.", name=name)
    return _STATEMENTS[reason].given(name=name)


def proof(game: Game, reason: Reason, about: int) -> Text:
    # Translators: "Their" is the one player whom the sentence before names.
    return sentences(statement(game, reason, about), tr("Their own signature proves it."))


def unproven(game: Game, reporter: int, said: str) -> Text:
    who = full_label(game.players, reporter)
    return tr("{reporter} reports, without proof: “{sentence}”", reporter=who, sentence=said)


def claim(game: Game, reporter: int, reason: Reason, about: int | None) -> Text:
    """What rests on the reporter's word alone."""
    if reason is not Reason.NO_ANSWER or about is None:
        return unproven(game, reporter, statement(game, reason, about))
    who, lost = full_label(game.players, reporter), full_label(game.players, about)
    if about == reporter:
        return tr("{reporter} reports losing contact with everyone.", reporter=who)
    report = tr("{reporter} reports losing contact with {name}.", reporter=who, name=lost)
    return sentences(report, EITHER_END)


def held_up(game: Game, reporter: int, about: int, step: int, awaited: Sequence[int]) -> Text:
    """A report of waiting for one seat, though it is others whose messages are missing."""
    who, behind = full_label(game.players, reporter), full_label(game.players, about)
    report = tr("{reporter} reports that play was waiting for {name}.", reporter=who, name=behind)
    names = listed(full_label(game.players, seat) for seat in awaited)
    # Translators: The “{step}” message that {name} should have sent is missing. It may be a list.
    missing = tr("The {step} is missing from {name}.", step=step_name(step), name=names)
    return sentences(report, missing)
