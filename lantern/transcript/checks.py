"""A verified round's checks and dice, in plain words for the replay viewer."""

from lantern.protocol import dice
from lantern.protocol.snapshot import Game, Outcome, Round
from lantern.rules.draft import ROUND_LIMIT, STEP
from lantern.rules.scoring import ROUNDS


def round_checks(game: Game, number: int) -> list[str]:
    """What was checked for a round of `game.rounds`. A round is there only if all of it held."""
    played, seats = game.rounds[number - 1], len(game.players)
    faces = "-".join(map(str, played.dice))
    if seats == 1:
        checks = [
            "The seat’s key signed its commit, lock and reveal for this session and round.",
            "The revealed choices and salt match the commitment.",
            f"The draft is legal: at most {ROUND_LIMIT} points, in steps of {STEP}.",
            f"The salt gives the dice {faces}. With one seat, that proves nothing about luck.",
        ]
    else:
        checks = [
            f"All {seats} seats signed a commit, a lock and a reveal for this session and round.",
            f"Every seat locked the same {seats} commitments.",
            "Each seat’s revealed choices and salt match its commitment.",
            f"Each draft is legal: at most {ROUND_LIMIT} points, in steps of {STEP}.",
            f"The {seats} salts together give the dice {faces}.",
        ]
    checks.append(f"The pay table gives {len(played.winners)} winners, and the points shown.")
    if number == ROUNDS and game.outcome is Outcome.COMPLETE:
        checks.append("Every seat signed a receipt for these five rounds and the final points.")
    return checks


def dice_story(played: Round) -> list[str]:
    """How a round's dice were made: salts, digest, bytes, faces."""
    story = [f"Salt {seat}: {salt}" for seat, salt in enumerate(played.salts)]
    story.append(f"SHA-256 of the session, round and salts: {played.digest}")
    for byte in played.drawn:
        if face := dice.face(byte):
            story.append(f"Byte {byte:02x} is {byte}: {byte} mod 6, plus 1, gives a {face}.")
        else:
            story.append(f"Byte {byte:02x} is {byte}: over {dice.USABLE - 1}, so it is skipped.")
    story.append(f"The dice are {'-'.join(map(str, played.dice))}.")
    return story
