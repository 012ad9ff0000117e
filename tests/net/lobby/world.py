"""A host's lobby and its guests' on a simulated network, where all chance comes from one seed.

A connection keeps its order, as TCP does, but may be cut with messages still on their way. So does
a link, which may fall silent instead. Messages on different paths overtake each other freely.
"""

import heapq
import itertools
import random
from collections import defaultdict

from lantern.net.lobby import effects
from lantern.net.lobby.guest import GuestLobby
from lantern.net.lobby.host import HostLobby, HostState
from lantern.protocol.charter import Limits, draw_up
from lantern.protocol.keys import SigningKey, is_signed
from lantern.protocol.looks import Look
from lantern.protocol.messages import Abort, Receipt, sign
from lantern.protocol.session import Conclusion
from lantern.protocol.snapshot import Game, Player
from signalling.messages import Credentials, Heard, Knock, encode
from signalling.problems import Cause, Problem

TICK = 0.25
QUIET_AFTER, GONE_AFTER = 3, 10
HOST_PATIENCE = 20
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


class World:
    def __init__(self, seed=0, lag=0.01):
        self.rng, self.lag, self.now = random.Random(seed), lag, 0.0
        self.keys = {}
        self.host = HostLobby(*self._identity(self.player("Ann")), self.now)
        self.lobbies = [self.host]
        self.connections = {}
        """Each open connection's guest, by number."""
        self.silent = set()
        """The lobbies whose links carry nothing."""
        self.withholds = lambda lobby, message: False
        self.log = []
        """Every effect so far, with the lobby that asked for it."""
        self._numbers, self._order = itertools.count(), itertools.count()
        self._due, self._last_on = [], defaultdict(float)
        self._heard_at = defaultdict(lambda: -GONE_AFTER)
        self._unsent = defaultdict(list)
        self.do(self.host, self.host.open(PORT))

    def player(self, name):
        key = SigningKey(self.rng.randbytes(32))
        self.keys[key.public] = key
        return Player(name, key.public)

    def _identity(self, player, wish=None):
        credentials = Credentials(player.key, self.keys[player.key].sign, is_signed)
        return player.name, credentials, self.rng.randbytes, wish or Look()

    def arrive(self, player, wish=None, **options):
        guest = GuestLobby(*self._identity(player, wish), **options)
        self.lobbies.append(guest)
        self._connect(guest)
        return guest

    def seat(self, *names):
        guests = [self.arrive(self.player(name)) for name in names]
        self.run(1)
        for guest in guests:
            self.do(self.host, self.host.admit(guest.me.key))
        self.run(2)
        return guests

    def get_ready(self):
        for lobby in self.lobbies:
            self.do(lobby, lobby.set_ready(True))
        self.run(1)

    def start(self):
        self.get_ready()
        self.do(self.host, self.host.start())
        self.run(1)

    @property
    def charter(self):
        """That of the host's last session."""
        begin = self.begun(self.host)[-1]
        return draw_up(begin.lineup.players, (begin.nonce, *begin.guests_nonces), Limits())

    def finish(self, game=NO_RESULT, conclusion=None):
        for lobby in self.lobbies:
            if lobby.session:
                self.do(lobby, lobby.session_ended(game, conclusion))

    def send(self, sender, receiver, *messages):
        """Hands over messages that the sender's own lobby never asked to send."""
        for message in messages:
            self.do(receiver, receiver.link_received(sender.me.key, encode(message)))

    def reopen(self):
        self.do(self.host, self.host.play_again() + self.host.open(PORT))
        self.run(2)

    def vanish(self, guest):
        """As when its process is killed, and nobody is told."""
        self.lobbies.remove(guest)

    def cut(self, number):
        guest = self.connections.pop(number)
        self._post((number, self.host), self.host, lambda: self.host.disconnected(number))
        lost = Problem(Cause.CONNECTION_LOST)
        self._post((number, guest), guest, lambda: guest.disconnected(lost, self.now))

    def stall(self, number):
        """Nothing more gets through. The guest notices, and the host only much later."""
        guest, stalled = self.connections.pop(number), Problem(Cause.STALLED)
        self._post((number, guest), guest, lambda: guest.disconnected(stalled, self.now))
        self._last_on[number, self.host] = self.now + HOST_PATIENCE
        self._post((number, self.host), self.host, lambda: self.host.disconnected(number))

    def begun(self, lobby):
        return [e for who, e in self.log if who is lobby and isinstance(e, effects.Begin)]

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            end = self.now + TICK
            while self._due and self._due[0][0] <= end:
                self.now, _, lobby, event = heapq.heappop(self._due)
                if lobby in self.lobbies:
                    self.do(lobby, event())
            self.now = end
            for lobby in self.lobbies:
                self.do(lobby, lobby.links_changed(*self._listen(lobby)))
                self.do(lobby, lobby.tick(self.now))

    def do(self, lobby, asked):
        for effect in asked:
            self.log.append((lobby, effect))
            match effect:
                case effects.Connect():
                    self._connect(lobby)
                case effects.Disconnect():
                    self._disconnect(lobby)
                case effects.ToHost(message):
                    self._to_host(lobby, message)
                case effects.ToGuest(number, message):
                    self._to_guest(number, lambda guest, m=message: self._hand(guest, m))
                case effects.Dismiss(number, reason):
                    self._dismiss(number, Problem(reason or Cause.CONNECTION_LOST))
                case effects.ToPeer(peer, message) if not self.withholds(lobby, message):
                    self._unsent[lobby, lobby.peers.get(peer)].append(encode(message))

    def _post(self, path, lobby, event):
        due = max(self._last_on[path], self.now + self.rng.expovariate(1 / self.lag))
        self._last_on[path] = due
        heapq.heappush(self._due, (due, next(self._order), lobby, event))

    def _disconnect(self, guest):
        for number in [number for number, other in self.connections.items() if other is guest]:
            del self.connections[number]
            self._post((number, self.host), self.host, lambda n=number: self.host.disconnected(n))

    def _connect(self, guest):
        self._disconnect(guest)
        number = next(self._numbers)
        self.connections[number] = guest
        knock = Knock(1, guest.me.key, guest.me.name, guest.visit_id, "", guest.wish.number)
        if guest in self.silent:
            return self._dismiss(number, Problem(Cause.SILENT))
        if self.host.state in (HostState.SHUT, HostState.PLAYING):
            return self._dismiss(number, Problem(Cause.REFUSED))
        knocked = lambda: self.host.knocked(number, guest.visit_id, knock, self.now)  # noqa: E731
        return self._post((number, self.host), self.host, knocked)

    def _to_host(self, guest, message):
        for n in [number for number, other in self.connections.items() if other is guest]:
            self._post(
                (n, self.host), self.host, lambda n=n: self.host.received(n, encode(message))
            )

    def _to_guest(self, number, event):
        if guest := self.connections.get(number):
            arrive = lambda: event(guest) if number in self.connections else []  # noqa: E731
            self._post((number, guest), guest, arrive)

    def _hand(self, guest, message):
        if isinstance(message, Heard):
            return guest.knocked(self.host.me.name)
        return guest.received(encode(message))

    def _dismiss(self, number, problem):
        def close(guest):
            del self.connections[number]
            return guest.disconnected(problem, self.now)

        self._to_guest(number, close)

    def _listen(self, me):
        """Carries what waits on each of this lobby's links, and says whom it hears."""
        for peer in self.lobbies:
            wanted = (
                me.peers.get(peer.me.key) == peer.visit_id
                and peer.peers.get(me.me.key) == me.visit_id
            )
            if wanted and not {me, peer} & self.silent:
                self._heard_at[me, peer.visit_id] = self.now
                for payload in self._unsent.pop((peer, me.visit_id), []):
                    self._post(
                        (peer, me), me, lambda k=peer.me.key, p=payload: me.link_received(k, p)
                    )
        ages = {key: self.now - self._heard_at[me, visit] for key, visit in me.peers.items()}
        return [
            frozenset(key for key, age in ages.items() if age < limit)
            for limit in (QUIET_AFTER, GONE_AFTER)
        ]
