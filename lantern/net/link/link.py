"""The direct link to one other seat.

A handshake can wedge for good (both SCTP INIT-ACKs lost, say) or be merely slow, and the two look
alike. So a fresh offer adds a pipe and keeps the older ones, and all carry the same stream until
the offering side hears from one and closes the rest.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence

from lantern.net.link.rtc import BadDescription, Pipe
from lantern.net.link.stream import ASIDE, RESEND_AFTER, BadFrame, Stream
from lantern.protocol.charter import Limits
from signalling.messages import SignalKind
from signalling.rate_limit import RateLimit
from signalling.tasks import Tasks

OFFER_AGAIN_AFTER = 4.0
"""Seconds from an answer. An offer with none is most likely still queued, and is given longer."""
QUIET_AFTER = Limits().quiet
GONE_AFTER = Limits().peer
PIPE_LIMIT = 3

# Each is a burst, then a rate a second. An honest peer's backlog after an outage fits the burst.
_FRAMES = 200, 100
_OFFERS = 4, 0.5

_UNANSWERED = 3
_BEAT_PAUSE = 0.1
_LAST_WORD = 2.0
"""How long a peer that is being dropped can still be sent to, so that it hears why."""
_IDLE_BELOW = 3
"""Unacknowledged messages."""
_NEVER = float("-inf")


class Link:
    """A reliable, ordered channel to one peer.

    `signal` takes an offer's or answer's kind, its attempt's number and its description.

    `lost` means that nothing more will be received, and takes whether the peer broke a limit.
    """

    def __init__(
        self,
        offers: bool,
        tasks: Tasks,
        addresses: Callable[[], Sequence[str]],
        signal: Callable[[SignalKind, int, str], None],
        received: Callable[[bytes], None],
        aside: Callable[[bytes], None],
        lost: Callable[[bool], None],
    ) -> None:
        self._offers, self._tasks, self._addresses = offers, tasks, addresses
        self._signal, self._received, self._lost = signal, received, lost
        self._aside = aside
        self._stream = Stream()
        self._when_idle: deque[bytes] = deque()
        self._pipes: dict[int, Pipe] = {}
        self._attempt = 0
        self._offered_at = self._offer_due = _NEVER
        self._heard_at = self._sent_at = _NEVER
        self._heard_on: int | None = None
        self._frames, self._answers = RateLimit(*_FRAMES), RateLimit(*_OFFERS)
        self._closed = False
        self._closes_at = math.inf

    @property
    def is_up(self) -> bool:
        return self._was_heard_within(QUIET_AFTER)

    @property
    def is_gone(self) -> bool:
        return not self._was_heard_within(GONE_AFTER)

    @property
    def is_drained(self) -> bool:
        """Whether the peer has acknowledged everything."""
        return not self._stream.unacknowledged and not self._when_idle

    @property
    def has_pipes(self) -> bool:
        return bool(self._pipes)

    def send(self, payload: bytes) -> None:
        self._sent_at = time.monotonic()
        self._transmit(self._stream.send(payload, self._sent_at), self._open_pipes())

    def send_when_idle(self, payload: bytes) -> None:
        """Paced, so that any number keep to the peer's limits and hold up no other message."""
        self._when_idle.append(payload)
        self._send_one_if_idle()

    def beat(self, payload: bytes) -> None:
        # Just after a message it would say nothing new, and would slow the exchange under way.
        now = time.monotonic()
        if now - self._sent_at >= _BEAT_PAUSE and (pipes := self._clear_pipes()):
            self._transmit(self._stream.beat(payload, now), pipes)

    def send_aside(self, payload: bytes) -> None:
        self._transmit(ASIDE + payload, self._open_pipes())

    def tick(self, now: float, resend_after: float = RESEND_AFTER) -> None:
        if now >= self._closes_at:
            self.close()
        self._send_one_if_idle()
        if pipes := self._clear_pipes():
            for frame in self._stream.due(now, resend_after):
                self._transmit(frame, pipes)
        # The offering side has closed its spares by now, and word of that may have been lost.
        has_spares = len(self._pipes) > 1 and self._heard_on in self._pipes
        if has_spares and self.is_up and now - self._offered_at > GONE_AFTER:
            self._keep_only(self._heard_on)

    def offer_if_due(self, now: float) -> None:
        due = max(self._offer_due, self._heard_at + OFFER_AGAIN_AFTER)
        if self._offers and not self._closed and now >= due:
            self._offer_due = now + _UNANSWERED * OFFER_AGAIN_AFTER
            self._tasks.start(self._offer(self._attempt + 1, self._add_pipe(self._attempt + 1)))

    def signalled(self, kind: SignalKind, attempt: int, sdp: str) -> None:
        if self._closed:
            return
        if self._offers:
            if kind == "answer" and attempt in self._pipes:
                self._offer_due = time.monotonic() + OFFER_AGAIN_AFTER
                self._tasks.start(self._accept(attempt, self._pipes[attempt], sdp))
        elif kind == "offer" and attempt > self._attempt and self._answers.take(time.monotonic()):
            self._tasks.start(self._answer(attempt, self._add_pipe(attempt), sdp))

    def renew_allowance(self) -> None:
        self._frames = RateLimit(*_FRAMES)

    def close(self) -> None:
        self._closed = True
        self._keep_only(None)

    def close_soon(self) -> None:
        """Receives nothing more, but goes on resending for a moment."""
        self._closed, self._closes_at = True, time.monotonic() + _LAST_WORD

    def drop(self) -> None:
        """Ends the link because the peer broke a rule."""
        # If the pipes closed first, the peer would tell the table that this seat had vanished.
        if not self._closed:
            self.close_soon()
            self._lost(True)

    def _send_one_if_idle(self) -> None:
        if self._when_idle and self._stream.unacknowledged < _IDLE_BELOW and self._open_pipes():
            self.send(self._when_idle.popleft())

    async def _offer(self, attempt: int, pipe: Pipe) -> None:
        try:
            self._signal("offer", attempt, await pipe.offer())
        except OSError:
            # As when an adapter goes just then. Another offer follows.
            self._retire(attempt)

    async def _answer(self, attempt: int, pipe: Pipe, offer: str) -> None:
        try:
            self._signal("answer", attempt, await pipe.answer(offer))
        except BadDescription:
            self._retire(attempt)

    async def _accept(self, attempt: int, pipe: Pipe, answer: str) -> None:
        try:
            await pipe.accept(answer)
        except BadDescription:
            if attempt != self._heard_on:
                self._retire(attempt)

    def _add_pipe(self, attempt: int) -> Pipe:
        if len(self._pipes) >= PIPE_LIMIT:
            self._retire(next(older for older in self._pipes if older != self._heard_on))
        self._attempt, self._offered_at = attempt, time.monotonic()
        self._pipes[attempt] = Pipe(
            self._addresses(),
            received=lambda frame: self._on_frame(attempt, frame),
            closed=lambda: self._on_closed(attempt),
            abused=self.drop,
        )
        return self._pipes[attempt]

    def _retire(self, attempt: int) -> None:
        if pipe := self._pipes.pop(attempt, None):
            self._tasks.start(pipe.close())

    def _keep_only(self, kept: int | None) -> None:
        for attempt in [attempt for attempt in self._pipes if attempt != kept]:
            self._retire(attempt)

    def _on_frame(self, attempt: int, frame: bytes) -> None:
        if self._closed or attempt not in self._pipes:
            return
        # Outside the allowance, since running out of that would end a game.
        if frame.startswith(ASIDE):
            self._aside(frame.removeprefix(ASIDE))
            return
        now = time.monotonic()
        try:
            if not self._frames.take(now):
                raise BadFrame("one frame too many")
            payloads = self._stream.receive(frame, now)
        except BadFrame:
            self.drop()
            return
        self._heard_at, self._heard_on = now, attempt
        if self._offers and len(self._pipes) > 1:
            self._keep_only(attempt)
        for payload in payloads:
            self._received(payload)

    def _on_closed(self, attempt: int) -> None:
        if attempt in self._pipes:
            self._retire(attempt)
            if not self._pipes and not self._closed:
                # The peer has most likely left, so a fresh offer can wait for the roster to say.
                self._heard_at, self._offer_due = _NEVER, time.monotonic() + OFFER_AGAIN_AFTER
                self._lost(False)

    def _was_heard_within(self, seconds: float) -> bool:
        return not self._closed and time.monotonic() - self._heard_at < seconds

    def _open_pipes(self) -> list[Pipe]:
        return [pipe for pipe in self._pipes.values() if pipe.is_open]

    def _clear_pipes(self) -> list[Pipe]:
        """Repeats would only lengthen the queue of a pipe that is already behind."""
        return [pipe for pipe in self._open_pipes() if not pipe.is_congested]

    @staticmethod
    def _transmit(frame: bytes, pipes: list[Pipe]) -> None:
        for pipe in pipes:
            pipe.send(frame)
