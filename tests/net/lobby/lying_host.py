"""Honest guests at the table of Ann, a host who signs whatever she likes, as does her guest Cy."""

from collections import defaultdict, deque
from random import Random
from types import SimpleNamespace

from msgspec.structs import replace

from lantern.net.lobby.effects import Begin, DropLink, ToPeer
from lantern.net.lobby.evening import proof_of
from lantern.net.lobby.guest import GuestLobby, GuestState
from lantern.net.lobby.messages import Lineup, Member, Reopened, Roster, Seal, Seated, Start, Vouch
from lantern.protocol.charter import Limits, draw_up
from lantern.protocol.keys import SigningKey, is_signed
from lantern.protocol.looks import BY_SEAT
from lantern.protocol.messages import Abort, Receipt, sign
from lantern.protocol.session import Conclusion
from lantern.protocol.snapshot import Game
from signalling.messages import Credentials, encode
from tests.transcript.forgery import Anyone

HONEST = ("Bo", "Di", "Ed")
KEYS = {name: SigningKey(name.encode().ljust(32)) for name in ("Ann", "Cy", *HONEST)}
KEYS["Weak"] = SimpleNamespace(public=Anyone.public, sign=lambda data: Anyone.sign(data).hex())
KEY = {name: key.public for name, key in KEYS.items()}
NAME = {key: name for name, key in KEY.items()}
LOOK = dict(zip(KEYS, BY_SEAT, strict=False))
EVERY_KEY = {key.public: key for key in KEYS.values()}
CHEATS_KEYS = EVERY_KEY | {KEY[name]: KEYS["Ann"] for name in HONEST}
ORIGIN = "f" * 64
LIMITS = Limits()
PORT = 24216
NO_RESULT = Game("", "", ())


def result(charter, keys, points):
    """Every seat's receipt for those points."""
    receipts = (Receipt(charter.session, seat, "5a" * 32, points) for seat in range(len(points)))
    signed = (
        sign(keys[player.key], each) for player, each in zip(charter.players, receipts, strict=True)
    )
    return Conclusion(charter, tuple(signed))


def abort(charter, keys, seat, reason, about):
    body = Abort(charter.session, seat, reason, about, ())
    return Conclusion(charter, (sign(keys[charter.players[seat].key], body),))


def made_up(number, previous, names=("Ann", "Cy")):
    seats = (Seated(KEY[name], name, "0" * 32, LOOK[name].number) for name in names)
    return Lineup(number, previous, tuple(seats))


def charter_of(lineup, limits=LIMITS):
    return draw_up(lineup.players, (lineup.digest, *["1" * 64] * (len(lineup.seats) - 1)), limits)


def won_by(seat, lineup, limits=LIMITS, keys=CHEATS_KEYS):
    points = tuple(1100 if each == seat else 900 for each in range(len(lineup.seats)))
    return result(charter_of(lineup, limits), keys, points)


def stopped(lineup, seat, reason, about):
    return proof_of(abort(charter_of(lineup), CHEATS_KEYS, seat, reason, about))


class LyingHost:
    """Guests go by name. What one sends another waits until `deliver` or `settle`."""

    def __init__(self):
        self.guests, self.links, self.begun = {}, defaultdict(deque), defaultdict(list)
        for name in HONEST:
            credentials = Credentials(KEY[name], KEYS[name].sign, is_signed)
            guest = GuestLobby(name, credentials, Random(name).randbytes, LOOK[name])
            guest.knocked("Ann")
            guest.links_changed(frozenset(NAME), frozenset(NAME))
            self.guests[name] = guest

    def seal(self, session, head, names):
        visit_ids = (self.guests[n].visit_id if n in HONEST else KEY[n][:32] for n in names)
        seal = Seal(session, head, tuple(visit_ids))
        return replace(seal, signature=KEYS["Ann"].sign(seal.signed_bytes))

    def tell(self, to, session, head, guests, looks=LOOK):
        """Sends a sealed roster of Ann and those guests."""
        names = ("Ann", *guests)
        seal = self.seal(session, head, names)
        members = tuple(
            Member(KEY[name], name, visit_id, looks[name].number, True, ())
            for name, visit_id in zip(names, seal.visit_ids, strict=True)
        )
        roster = Roster(session, head, seal.signature, 0, members, None)
        self._do(to, self.guests[to].received(encode(roster)))

    def vouch(self, to, session, head, has_played=True):
        self.send("Cy", to, Vouch(self.seal(session, head, ("Ann", "Cy", to)), has_played))

    def send(self, sender, to, *messages):
        guest = self.guests[to]
        for message in messages:
            was_playing = guest.state is GuestState.PLAYING
            self._do(to, guest.link_received(KEY[sender], encode(message)))
            assert not was_playing or guest.state is GuestState.PLAYING

    def start(self, to):
        self.send("Ann", to, Start(self.guests[to].roster.session))

    def end(self, to, conclusion=None):
        self._do(to, self.guests[to].session_ended(NO_RESULT, conclusion))
        self.send("Ann", to, Reopened(PORT))

    def let_bo_win(self, session, head):
        """A real game of Ann, Bo and Cy. Gives its lineup."""
        self.tell("Bo", session, head, ("Bo", "Cy"))
        self.start("Bo")
        lineup = self.begun["Bo"][-1]
        self.end("Bo", won_by(1, lineup, keys=EVERY_KEY))
        return lineup

    def waiting(self):
        links = (link for link, queue in self.links.items() if queue)
        return [(sender, to) for sender, to in links if KEY[sender] in self.guests[to].peers]

    def deliver(self, sender, to):
        self.send(sender, to, self.links[sender, to].popleft())

    def settle(self):
        while waiting := self.waiting():
            self.deliver(*waiting[0])

    def shows_linked(self, reader, other):
        members = self.guests[reader].members
        return any(member.name == other and not member.unlinked for member in members)

    def wins(self, reader):
        return {NAME[key]: count for key, count in self.guests[reader].evening.tally.wins.items()}

    def _do(self, name, effects):
        for effect in effects:
            match effect:
                case ToPeer(peer, message) if NAME[peer] in HONEST:
                    self.links[name, NAME[peer]].append(message)
                case Begin(lineup):
                    self.begun[name].append(lineup)
                case DropLink(peer):
                    assert NAME[peer] not in HONEST
