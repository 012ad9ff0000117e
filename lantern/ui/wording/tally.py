"""How a table's evening stands: its games, and who ended those with no result."""

from collections import Counter

from lantern.net.lobby.tally import Tally
from lantern.phrases import NOTHING, Phrase, Text, sentences, tr, trn
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Reason, Snapshot

_MOST_SENTENCES = 4


def games_played(tally: Tally) -> Text:
    """How many have a result. Empty if none has."""
    if tally.games and tally.no_result:
        return trn("One game had a result.", "{n} games had a result.", tally.games)
    return trn("One game played.", "{n} games played.", tally.games) if tally.games else NOTHING


def no_result_news(tally: Tally, me: str) -> list[Text]:
    """The games with no result and who ended them, in alternative wordings, longest first."""
    count = trn("One game had no result.", "{n} games had no result.", tally.no_result)
    who = _who_ended(tally, me)
    return [sentences(count, *who[:kept]) for kept in range(len(who), -1, -1)]


def _who_ended(tally: Tally, me: str) -> list[Text]:
    """A few sentences, for the reader with that key: admissions first, and then mere reports."""
    players = tally.players
    label = {player.key: seat_label(players, seat) for seat, player in enumerate(players)}
    said: list[Text] = []
    for key, count in tally.left.most_common():
        if key == me:
            # Translators: Of the games that had no result. Here and below, by leaving or the like.
            said.append(trn("You ended one.", "You ended {n}.", count))
        else:
            said.append(trn("{name} ended one.", "{name} ended {n}.", count, name=label[key]))
    reports: Counter[tuple[str, str, bool]] = Counter()
    for account, count in tally.reports.items():
        if account.about:
            reports[account.reporter, account.about, account.reason is Reason.NO_ANSWER] += count
    # Where several seats report the same, one speaks for them.
    claims: dict[tuple[str, bool], Text] = {}
    for (reporter, about, is_contact), count in reports.most_common():
        report = _report(label[reporter], label[about], is_contact, count)
        claims.setdefault((about, is_contact), report)
    return [*said, *claims.values()][:_MOST_SENTENCES]


def _report(reporter: str, name: str, is_contact: bool, count: int) -> Phrase:
    if is_contact and reporter == name:
        return trn(
            "{reporter} reports losing contact with everyone in one.",
            "{reporter} reports losing contact with everyone in {n}.",
            count,
            reporter=reporter,
        )
    if is_contact:
        return trn(
            "{reporter} reports losing contact with {name} in one.",
            "{reporter} reports losing contact with {name} in {n}.",
            count,
            reporter=reporter,
            name=name,
        )
    return trn(
        "{reporter} reports that {name} ended one.",
        "{reporter} reports that {name} ended {n}.",
        count,
        reporter=reporter,
        name=name,
    )


def counted_after_all(tally: Tally, snapshot: Snapshot) -> Text:
    """For a game that ended here with no result, and whose last receipts came later."""
    if snapshot.game.ending and tally.has_result(snapshot.game.session):
        return tr("The last signatures came late, so the table counts that game after all.")
    return NOTHING
