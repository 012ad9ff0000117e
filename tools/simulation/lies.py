"""What a modified host or guest can tell the others between games. It has only its own key."""

from collections.abc import Callable, Collection
from random import Random

from msgspec.structs import replace

from lantern.net.lobby.effects import Signalling, ToGuest
from lantern.net.lobby.evening import proof_of
from lantern.net.lobby.messages import (
    Lineup,
    LinkMessage,
    PlayAgain,
    Reopened,
    Result,
    Roster,
    Seated,
    Start,
    Stop,
    Unseated,
    Vouch,
    as_payload,
)
from lantern.protocol.charter import Charter, draw_up
from lantern.protocol.keys import SigningKey
from lantern.protocol.messages import Abort, Receipt, sign
from lantern.protocol.session import Conclusion
from lantern.protocol.snapshot import Reason
from tools.simulation.table import HASH
from tools.simulation.world import LIMITS, Copy

_PUPPET = SigningKey(b"a second key of the liar's".ljust(32))


def send(sender: Copy, receiver: Copy, *messages: LinkMessage) -> None:
    """Puts messages on a link that the sender's own lobby never asked to send."""
    if visit := sender.visit:
        for message in messages:
            visit._mesh.send(receiver.key, as_payload(message))


def withhold(liar: Copy, *kinds: type[LinkMessage]) -> None:
    """From now on it sends no message of these kinds."""
    assert liar.visit
    carry_out = liar.visit.carry_out
    vars(liar.visit)["carry_out"] = lambda effects: carry_out(
        [each for each in effects if not isinstance(getattr(each, "message", None), kinds)]
    )


def signed_result(charter: Charter, keys: list[SigningKey], points: tuple[int, ...]) -> Result:
    receipts = (sign(key, Receipt(charter.session, n, HASH, points)) for n, key in enumerate(keys))
    proof = proof_of(Conclusion(charter, tuple(receipts)))
    assert isinstance(proof, Result)
    return proof


def made_up_game(liar: Copy, previous: str, number: int) -> tuple[Lineup, Result]:
    """One that the liar won, against another key of its own."""
    keys = [liar.person.key, _PUPPET]
    seats = (Seated(key.public, "Zed", "0" * 32, 100 + n) for n, key in enumerate(keys))
    lineup = Lineup(number, previous, tuple(seats))
    charter = draw_up(lineup.players, (lineup.digest, HASH), LIMITS)
    return lineup, signed_result(charter, keys, (2000, 500))


def alter_rosters(host: Copy, change: Callable[[Copy, Roster], Roster]) -> None:
    """From now on each guest is sent what `change` makes of its roster."""
    visit = host.visit
    assert visit
    signal = visit._signal

    def lie(effect: Signalling) -> None:
        if isinstance(effect, ToGuest) and isinstance(effect.message, Roster):
            [seated] = (v for v in visit.lobby.guests.values() if v.connection == effect.connection)
            [guest] = (copy for copy in host.world.copies if copy.visit_id == seated.visit_id)
            effect = replace(effect, message=change(guest, effect.message))
        signal(effect)

    vars(visit)["_signal"] = lie


def tell_a_false_evening(host: Copy, fooled: Callable[[Copy], bool]) -> None:
    """The host seals, for some guests alone, an evening of one game that it won."""
    game = made_up_game(host, "f" * 64, 1)

    def change(guest: Copy, roster: Roster) -> Roster:
        if not fooled(guest):
            return roster
        seal = replace(roster.seal, head=game[0].digest)
        host.process.call_soon(send, host, guest, *game)
        return replace(roster, head=seal.head, signature=host.person.key.sign(seal.signed_bytes))

    alter_rosters(host, change)


def lie(rng: Random, liar: Copy, others: Collection[Copy]) -> str:
    """Tells one lie to some of the others, and says which."""
    visit, key = liar.visit, liar.person.key
    if not (visit and visit.lobby.roster):
        return "has no seat to lie from"
    lobby, roster = visit.lobby, visit.lobby.roster
    victims = [other for other in others if rng.random() < 0.7]
    records = list(lobby.evening.records())
    lineups = [record for record in records if isinstance(record, Lineup)]
    said: list[LinkMessage] = []
    is_host = liar is liar.world.host
    match rng.choice(["withhold", "invent", "forge", "accuse", "order", "rewrite"]):
        case "withhold":
            withhold(liar, Lineup, Result, Stop)
            return "passes no more games on"
        case "forge" if lineups:
            words = "forges a result, and repeats the true ones"
            lineup = rng.choice(lineups)
            seats = len(lineup.seats)
            charter = draw_up(lineup.players, [lineup.digest] * seats, LIMITS)
            said += signed_result(charter, [key] * seats, (2000,) * seats), *records
            said += (replace(r, points=r.points[::-1]) for r in records if isinstance(r, Result))
        case "accuse" if lineups:
            words = "signs that another player left a game"
            lineup = rng.choice(lineups)
            charter = draw_up(lineup.players, [lineup.digest] * len(lineup.seats), LIMITS)
            about = rng.randrange(len(lineup.seats))
            for seat in range(len(lineup.seats)):
                abort = sign(key, Abort(charter.session, seat, Reason.LEFT, about, ()))
                said.append(proof_of(Conclusion(charter, (abort,))))
        case "order" if is_host:
            words = "starts a game for some, and not for itself"
            said.append(Start(roster.session))
        case "order":
            words = "gives the host's orders"
            seal = replace(roster.seal, head=HASH)
            false = Vouch(replace(seal, signature=key.sign(seal.signed_bytes)), True)
            said += Start(roster.session), Reopened(1), Unseated("cheated"), PlayAgain(1), false
        case "rewrite" if is_host:
            tell_a_false_evening(liar, lambda guest: guest in victims[:1] or not guest.played)
            return "tells some guests of another evening"
        case _:
            words = "makes a game up"
            said += made_up_game(liar, lobby.evening.head, roster.session)
    for victim in victims:
        liar.process.call_soon(send, liar, victim, *said)
    return words
