"""Sessions whose messages move only when a test says so."""

from collections import deque
from itertools import permutations
from random import Random

from lantern.protocol.canonical import encode
from lantern.protocol.charter import Limits, draw_up
from lantern.protocol.keys import SigningKey, badge
from lantern.protocol.messages import Signed, parse, sign
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player
from lantern.rules.draft import Draft
from lantern.transcript.verify import check_bytes
from lantern.ui.wording.endings import ending_text, quiet_text

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
HASH = "5a" * 32
LIMITS = Limits()
SMALL = Draft.of({"small": 10})


class Mesh:
    def __init__(self, seats, *, salts=None, nonce="a", propose=True):
        self.seats, self.now = range(seats), 0.0
        self.keys = [SigningKey(bytes([seat + 1]) * 32) for seat in self.seats]
        self.players = [Player(NAMES[seat], self.keys[seat].public) for seat in self.seats]
        self.nonces = [f"{nonce}{seat}" * 32 for seat in self.seats]
        self.sessions = [
            Session(key, self.players, own, LIMITS, (salts or _salts)(seat), 0.0)
            for seat, key, own in zip(self.seats, self.keys, self.nonces, strict=True)
        ]
        self.charter = draw_up(self.players, self.nonces, LIMITS)
        self.id = self.charter.session
        self.links = {link: deque() for link in permutations(self.seats, 2)}
        self.blocked = set()
        self.transcripts = [b""] * seats
        self.sent = [[] for _ in self.seats]
        if propose:
            self.act(0, "propose", self.nonces)

    def act(self, seat, method, *arguments):
        effects = getattr(self.sessions[seat], method)(*arguments, self.now)
        self.transcripts[seat] += b"".join(effects.lines)
        for send in effects.sends:
            if not send.heartbeat:
                self.sent[seat].append(parse(send.data))
            for to in send.to:
                self.links[seat, to].append(send.data)
        return effects

    def deliver(self, sender, to):
        self.act(to, "receive", sender, self.links[sender, to].popleft())

    def inject(self, sender, to, message):
        """Hands `to` a message on the link from `sender`. A bare body is signed by that sender."""
        if hasattr(message, "seat"):
            message = sign(self.keys[sender], message)
        self.act(to, "receive", sender, message if isinstance(message, bytes) else encode(message))

    def waiting(self):
        return [link for link, queue in self.links.items() if queue and link not in self.blocked]

    def settle(self, hold=lambda sender, to, message: False):
        """Delivers everything, except that a link stops at a message that is to be held."""
        while ready := [k for k in self.waiting() if not hold(*k, parse(self.links[k][0]))]:
            for link in ready:
                self.deliver(*link)
        return self

    def confirm_all(self, draft=SMALL):
        for seat in self.seats:
            self.act(seat, "confirm", draft)
        return self

    def play(self, rounds):
        self.settle()
        for _ in range(rounds):
            self.confirm_all().settle()
        return self

    def wait(self, seconds, asleep=()):
        """Lets time pass in steps of one heartbeat."""
        for _ in range(round(seconds / LIMITS.heartbeat)):
            self.now += LIMITS.heartbeat
            for seat in self.seats:
                if seat not in asleep:
                    self.act(seat, "tick")
            while ready := [link for link in self.waiting() if link[1] not in asleep]:
                for link in ready:
                    self.deliver(*link)
        return self

    def cut(self, seat, *others):
        """Stops the seat's links to those others, or else to all, in both directions."""
        for other in others or set(self.seats) - {seat}:
            self.blocked |= {(seat, other), (other, seat)}
        return self

    def screen(self, seat):
        """What the seat reads: the ending, or else the warning."""
        snapshot = self.snapshot(seat)
        if not snapshot.game.ending:
            return quiet_text(snapshot, self.now)
        return self.brief(ending_text(snapshot.game, seat, snapshot.finding))

    def brief(self, text):
        """Each full label becomes the name in capitals, so a bare name stands out in a test."""
        for player in self.players:
            full = f"{player.name} (badge {badge(player.key)})"
            text = text.replace(full, player.name.upper())
        return text

    def said(self, seat, kind):
        return [m for m in self.sent[seat] if isinstance(m, Signed) and isinstance(m.body, kind)]

    def snapshot(self, seat):
        return self.sessions[seat].snapshot

    def game(self, seat):
        return self.snapshot(seat).game

    def blame(self, seat):
        """The seat's ending, once its transcript is seen to exit 3 and tell the same."""
        verdict, ending = check_bytes(self.transcripts[seat]), self.game(seat).ending
        assert (verdict.exit_code, verdict.game) == (3, self.game(seat))
        return ending.reason, ending.about, ending.proven


def _salts(seat):
    return Random(seat).randbytes


def holding(kind, *links):
    """For `Mesh.settle`: stops these links at their first message of a kind."""
    return lambda sender, to, message: (
        (sender, to) in links and isinstance(getattr(message, "body", None), kind)
    )
