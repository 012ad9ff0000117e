"""A finished game's titles, its deciding round, and a player's luck."""

from lantern.phrases import Phrase, Text, tr, trc, trn
from lantern.protocol.snapshot import Game
from lantern.rules import highlights
from lantern.rules.highlights import BOLD_ODDS, Decider, Feat, Title, Win
from lantern.rules.predictions import BY_ID, ROLLS
from lantern.rules.scoring import ROUNDS, ranks
from lantern.ui.wording.game import signed
from lantern.ui.wording.rounds import nth

FEATS = {
    # Translators: These titles go to players after a game. Keep them short, and of no gender.
    Feat.BEST_HIT: trc("a player’s title", "Best hit"),
    Feat.COMEBACK: trc("a player’s title", "Comeback"),
    Feat.SO_CLOSE: trc("a player’s title", "So close"),
    Feat.BOLDEST: trc("a player’s title", "Boldest"),
    Feat.FRONT_RUNNER: trc("a player’s title", "Front-runner"),
    Feat.STEADIEST: trc("a player’s title", "Steadiest"),
    Feat.UNLUCKIEST: trc("a player’s title", "Unluckiest"),
}
LUCK = trc("heading", "Luck and choice")


def win(won: Win) -> Phrase:
    name = BY_ID[won.prediction].name
    return tr(
        "{gain} on {prediction} in round {number}.",
        gain=signed(won.gain),
        prediction=name,
        number=won.round,
    )


def feat(game: Game, title: Title) -> Phrase:
    """What earned the title."""
    seat, amount = title.seat, title.amount
    match title.feat:
        case Feat.BEST_HIT:
            best = highlights.best_win(game.rounds, seat)
            assert best
            return win(best)
        case Feat.COMEBACK:
            last = ranks(game.points)[seat]
            # Translators: Both are ordinals, such as 2nd.
            return tr("From {worst} to {last}.", worst=nth(last + amount), last=nth(last))
        case Feat.SO_CLOSE:
            return tr("One die away from {gain} on a triple.", gain=signed(amount))
        case Feat.BOLDEST:
            return tr("{points} points at {odds} to 1 or more.", points=amount, odds=BOLD_ODDS)
        case Feat.FRONT_RUNNER:
            return tr("Led after {some} of the {rounds} rounds.", some=amount, rounds=ROUNDS)
        case Feat.STEADIEST:
            return tr("Gained in {some} of the {rounds} rounds.", some=amount, rounds=ROUNDS)
        case Feat.UNLUCKIEST:
            return tr("The dice fell {points} short of the average.", points=amount)


def decided_in(decider: Decider) -> Phrase:
    return tr("Round {number} decided it", number=decider.round)


def how_decided(decider: Decider) -> list[Text]:
    how = tr("In front for good, as the others fell back.")
    if won := decider.win:
        name, gain = BY_ID[won.prediction].name, signed(won.gain)
        how = tr("In front for good, with {gain} on {prediction}.", gain=gain, prediction=name)
    chance = trn(
        "{n} roll in {rolls} would do it.",
        "{n} rolls in {rolls} would do it.",
        decider.ways,
        rolls=len(ROLLS),
    )
    return [how, chance]


def luck(game: Game, seat: int) -> list[Text]:
    if not any(played.drafts[seat] for played in game.rounds):
        return [tr("You sat out every round, so the dice had no say.")]
    choices, dice = highlights.luck(game.rounds, seat)
    averaged = tr("Your choices averaged {points}.", points=signed(choices))
    if dice < 0:
        return [averaged, tr("The dice cost you {points} more.", points=-dice)]
    return [averaged, tr("The dice gave you {points}.", points=signed(dice))]
