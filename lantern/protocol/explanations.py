"""The English of `Ending.explanation`, which reads the same on every seat and from a file."""

from collections.abc import Sequence

from lantern.protocol.labels import full_label
from lantern.protocol.messages import step_name
from lantern.protocol.snapshot import Game, Reason

TIME_LIMIT = "The game reached its time limit."
EITHER_END = "The cause may be at either end."

_STATEMENTS = {
    Reason.LEFT: "{seat} left the table.",
    Reason.BACKGROUNDED: "{seat} minimised or hid the window, or their machine slept.",
    Reason.CRASHED: "The game of {seat} stopped with an unexpected error.",
    Reason.MISSED_DEADLINE: "{seat} did not confirm in time.",
    Reason.NO_ANSWER: "{seat} did not answer.",
    Reason.WITHHELD: "A message that {seat} owed did not arrive.",
    Reason.INVALID_MESSAGE: "{seat} sent an invalid message.",
    Reason.FALSE_REVEAL: "{seat} revealed choices that were illegal or not the committed ones.",
    Reason.EQUIVOCATION: "{seat} gave two different versions of one step.",
    Reason.SESSION_LIMIT: TIME_LIMIT,
}


def statement(game: Game, reason: Reason, about: int | None) -> str:
    """What is said to have happened, with no word on whether to believe it."""
    seat = "Somebody" if about is None else full_label(game.players, about)
    if reason is Reason.WITHHELD and game.is_rolled_out:
        return f"{seat} didn’t sign the final points."
    return _STATEMENTS[reason].format(seat=seat)


def proof(game: Game, reason: Reason, about: int) -> str:
    return f"{statement(game, reason, about)} Their own signature proves it."


def unproven(game: Game, reporter: int, said: str) -> str:
    return f"{full_label(game.players, reporter)} reports, without proof: “{said}”"


def claim(game: Game, reporter: int, reason: Reason, about: int | None) -> str:
    """What rests on the reporter's word alone."""
    if reason is not Reason.NO_ANSWER or about is None:
        return unproven(game, reporter, statement(game, reason, about))
    who = full_label(game.players, reporter)
    if about == reporter:
        return f"{who} reports losing contact with everyone."
    return f"{who} reports losing contact with {full_label(game.players, about)}. {EITHER_END}"


def held_up(game: Game, reporter: int, about: int, step: int, awaited: Sequence[int]) -> str:
    """A report of waiting for one seat, though it is others whose messages are missing."""
    who, behind = full_label(game.players, reporter), full_label(game.players, about)
    several = f"seats {', '.join(map(str, awaited))}"
    missing = several if len(awaited) > 1 else full_label(game.players, awaited[0])
    return (
        f"{who} reports that play was waiting for {behind}. "
        f"The {step_name(step)} is missing from {missing}."
    )
