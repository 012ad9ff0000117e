"""One seat's side of a session: told what happened and when, it says what to send and record.

What holds, whatever the other seats send:

- This seat signs one body a step, and reveals only once every seat has locked the same commitments.
- Its own messages go through the same ledger as a peer's.
- A bad message is held against the link that brought it, never against the seat that it names.
- Once a seat's receipt is held, nothing else about that seat counts.
- An ending is final: every later call does nothing.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lantern.protocol import endings, records
from lantern.protocol.canonical import Malformed, encode
from lantern.protocol.charter import Charter, Limits
from lantern.protocol.effects import Effects, Send
from lantern.protocol.keys import SigningKey
from lantern.protocol.ledger import Authentic, Ledger, Violation
from lantern.protocol.messages import (
    ACCEPT_STEP,
    RECEIPT_STEP,
    SALT_BYTES,
    Abort,
    Accept,
    Commit,
    Heartbeat,
    Lock,
    Move,
    Proposal,
    Receipt,
    Reveal,
    SessionMessage,
    Signed,
    Withdrawal,
    due_at,
    parse,
    sign,
    step_of,
)
from lantern.protocol.precharter import PreCharter
from lantern.protocol.snapshot import Game, Outcome, Player, Reason, Snapshot
from lantern.protocol.timeouts import Timeouts
from lantern.rules.draft import Draft

HOST = 0


class Conclusion(NamedTuple):
    """The signatures that ended a session: every seat's receipt, or else one abort."""

    charter: Charter
    messages: tuple[Signed, ...]


class _Dispute(NamedTuple):
    """Unequal locks have stopped play, and this seat listens a moment for proof of who cheated."""

    abort: Signed
    until: float


class Session:
    """The state machine of one seat in one game."""

    def __init__(
        self,
        key: SigningKey,
        players: Sequence[Player],
        nonce: str,
        limits: Limits | None,
        random_bytes: Callable[[int], bytes],
        now: float,
        host_nonce: str | None = None,
    ) -> None:
        """`players` is what the lobby showed. Without `limits` there are no deadlines.

        `host_nonce` ties the game to its table: a charter with any other for the host is refused.
        """
        self.me = [player.key for player in players].index(key.public)
        self.conclusion: Conclusion | None = None
        """Set when the session ends, unless that is before it has a charter."""
        self._key, self._random_bytes = key, random_bytes
        self._peers = tuple(seat for seat in range(len(players)) if seat != self.me)
        self._timeouts = Timeouts(limits, self.me, self._peers, now) if limits else None
        self._precharter = PreCharter(players, self.me, nonce, host_nonce, limits)
        self._ledger: Ledger | None = None
        self._other_charter = False
        self._early: dict[int, Authentic] = {}
        self._released: set[int] = set()
        self._reveal: Reveal | None = None
        self._dispute: _Dispute | None = None
        self._effects = Effects()

    @property
    def ended(self) -> bool:
        return self._game.outcome is not Outcome.UNFINISHED

    @property
    def wake_at(self) -> float | None:
        if self._timeouts is None or self.ended:
            return None
        if self._dispute:
            return min(self._timeouts.next_heartbeat, self._dispute.until)
        return min(self._timeouts.next_heartbeat, self._timeouts.first_deadline(self._awaited).when)

    @property
    def snapshot(self) -> Snapshot:
        due, awaited = due_at(self._step), self._awaited
        confirmed = tuple(
            seat not in awaited if due is Commit else due in (Lock, Reveal)
            for seat in range(len(self._game.players))
        )
        sealed = Draft.of(self._reveal.choices) if self._reveal else None
        timeouts = None if self.ended else self._timeouts
        return Snapshot(
            self._game,
            self.me,
            confirmed,
            sealed,
            self._can_confirm,
            result_until=timeouts.result_until if timeouts else None,
            deadline=timeouts.confirm_by if timeouts else None,
            quiet=timeouts.quiet(awaited) if timeouts else (),
            finding=self._timeouts.finding(self._game, awaited) if self._timeouts else None,
        )

    def propose(self, nonces: Sequence[str], now: float) -> Effects:
        """Sends the charter, given every seat's nonce."""
        charter = self._precharter.charter(nonces)
        if self.me != HOST or self._ledger or charter is None:
            raise ValueError("the charter is proposed once, by the host, with its own nonce")
        if self._is_running(now):
            self._send(Proposal(charter))
            self._adopt(charter)
        return self._flush()

    def receive(self, seat: int, data: bytes, now: float) -> Effects:
        """`seat` is the link that brought the data."""
        if self._is_running(now) and self._timeouts:
            self._timeouts.hear(seat)
        if not self.ended and seat not in self._released:
            try:
                self._on_message(seat, parse(data))
            except Malformed:
                self._abort(Reason.INVALID_MESSAGE, seat)
        return self._flush()

    def take_receipts(self, receipts: Sequence[Signed], now: float) -> Effects:
        """Takes receipts that a third seat has passed on, which a cut link kept from this one."""
        for signed in receipts:
            ledger, receipt = self._ledger, signed.body
            if not (self._is_running(now) and ledger and due_at(ledger.step) is Receipt):
                break
            if receipt.seat in ledger.awaited and receipt == ledger.receipt(receipt.seat):
                self._on_signed(receipt.seat, signed)
        return self._flush()

    def confirm(self, draft: Draft, now: float) -> Effects:
        if self._is_running(now):
            self._check_deadlines()
        if self._ledger and self._can_confirm:
            ledger, choices = self._ledger, dict(draft.choices)
            number, salt = ledger.open_round, self._random_bytes(SALT_BYTES).hex()
            self._reveal = Reveal(ledger.session, self.me, number, choices, salt)
            commitment = ledger.commitment(self.me, number, choices, salt)
            self._say(ledger, Commit(ledger.session, self.me, number, commitment))
        return self._flush()

    def tick(self, now: float) -> Effects:
        if self._is_running(now) and self._timeouts:
            self._timeouts.note_outages()
            self._check_deadlines()
        if self._timeouts and not self.ended and now >= self._timeouts.next_heartbeat:
            self._timeouts.next_heartbeat = now + self._timeouts.limits.heartbeat
            unreached = tuple(sorted(self._timeouts.unreached))
            self._send(Heartbeat(self._game.session or None, self._step, self._awaited, unreached))
        return self._flush()

    def leave(self, reason: Reason, now: float) -> Effects:
        if self._is_running(now):
            self._quit(reason)
        return self._flush()

    def link_closed(self, seat: int, now: float) -> Effects:
        if self._is_running(now) and self._timeouts and seat not in self._released:
            self._abort(Reason.NO_ANSWER, self._timeouts.suspect(seat, now))
        return self._flush()

    def link_invalid(self, seat: int, now: float) -> Effects:
        """The link broke the transport's rules, by flooding for example."""
        if self._is_running(now) and seat not in self._released:
            self._abort(Reason.INVALID_MESSAGE, seat)
        return self._flush()

    def note_lost_contact(self, seat: int) -> None:
        """The link was down just before the session began, which may be why it began late."""
        if self._timeouts:
            self._timeouts.note_lost(seat)

    # Where the session stands.

    @property
    def _game(self) -> Game:
        return self._ledger.game if self._ledger else self._precharter.game

    @property
    def _step(self) -> int:
        return self._ledger.step if self._ledger else ACCEPT_STEP

    @property
    def _awaited(self) -> tuple[int, ...]:
        return self._ledger.awaited if self._ledger else (HOST,)

    @property
    def _can_confirm(self) -> bool:
        is_open = due_at(self._step) is Commit and self._reveal is None
        return is_open and not self.ended and not self._dispute

    def _is_running(self, now: float) -> bool:
        """Moves the clock on, and says whether there is still a session to act in."""
        if self._timeouts and not self.ended:
            # After a freeze every peer looks silent, but the fault is this seat's.
            slept = now - self._timeouts.now > self._timeouts.limits.peer
            self._timeouts.advance(now)
            if slept:
                self._quit(Reason.BACKGROUNDED)
        return not self.ended

    def _check_deadlines(self) -> None:
        if self._timeouts is None:
            return
        if self._dispute:
            if self._timeouts.now >= self._dispute.until:
                self._end(self._dispute.abort)
            return
        when, reason, about = self._timeouts.first_deadline(self._awaited)
        if self._timeouts.now < when:
            return
        if reason is Reason.WITHHELD and self._step == ACCEPT_STEP and self._other_charter:
            # The host may have handed out two charters, so the seat that differs isn't named.
            reason, about = Reason.EQUIVOCATION, None
        self._abort(reason, about)

    # What arrives.

    def _on_message(self, link: int, message: SessionMessage) -> None:
        if isinstance(message, Signed):
            self._on_signed(link, message)
        elif isinstance(message, Proposal):
            self._on_proposal(link, message.charter)
        elif isinstance(message, Withdrawal):
            self._on_withdrawal(link, message)
        elif self._timeouts and message.session in (None, self._game.session):
            self._timeouts.take_heartbeat(link, message)

    def _on_proposal(self, link: int, charter: Charter) -> None:
        if self._precharter.is_stale(charter) or (self._ledger and self._ledger.charter == charter):
            return
        as_shown = charter == self._precharter.charter([seat.nonce for seat in charter.seats])
        if link == HOST and as_shown and self._ledger is None:
            self._adopt(charter)
        else:
            self._abort(Reason.INVALID_MESSAGE, link)

    def _on_withdrawal(self, link: int, withdrawal: Withdrawal) -> None:
        if self._ledger and withdrawal.nonce != self._ledger.charter.seats[link].nonce:
            return
        # A withdrawal is unsigned, so this seat repeats no charge that it can't see for itself.
        reason, about = withdrawal.reason, withdrawal.about
        if about == link and reason in endings.OWN_REASONS:
            self._abort(reason, link)
        elif self._timeouts:
            lost = about if about is not None and about in self._timeouts.unreached else link
            self._abort(Reason.NO_ANSWER, self._timeouts.suspect(lost, self._timeouts.now))

    def _on_signed(self, link: int, signed: Signed) -> None:
        body, ledger = signed.body, self._ledger
        if ledger is None:
            self._precharter.keep(link, signed)
            return
        if body.session != ledger.session:
            self._other_charter |= isinstance(body, Accept)
            return
        try:
            message = ledger.authenticate(signed)
        except Violation:
            quoted = [] if isinstance(body, Abort) else [signed]
            self._abort(Reason.INVALID_MESSAGE, link, *quoted)
            return
        if isinstance(body, Abort):
            self._on_abort(ledger, signed, body)
        elif body.seat != link:
            self._abort(Reason.INVALID_MESSAGE, link, signed)
        elif not self._dispute:
            self._on_move(ledger, message, body)

    def _on_abort(self, ledger: Ledger, signed: Signed, abort: Abort) -> None:
        if abort.seat in self._released:
            return
        is_unexplained = abort.about is None and not self._dispute
        if is_unexplained and (both := endings.two_commits(ledger, abort)):
            # Its signer holds one half of the proof and this seat the other, which all must see.
            self._abort(Reason.EQUIVOCATION, both[0].body.seat, *both)
        elif self._dispute is None or endings.judge(ledger, abort).proven:
            # The abort is passed on. A seat that missed it would blame this one for going silent.
            self._conclude(ledger, signed, abort)
        elif abort.reason is Reason.EQUIVOCATION and abort.about is not None:
            # Kept in case no proof comes, since it names a seat and the abort so far names none.
            self._dispute = self._dispute._replace(abort=signed)

    def _on_move(self, ledger: Ledger, message: Authentic, move: Move) -> None:
        step, seat = step_of(move), move.seat
        early = self._early.get(seat) if step == ledger.step + 1 else None
        before = early.signed if early else ledger.held(step, seat)
        if before is not None:
            if before.body != move:
                self._abort(Reason.EQUIVOCATION, seat, before, message.signed)
            return
        if step > ledger.step + 1:
            self._abort(Reason.INVALID_MESSAGE, seat, message.signed)
            return
        if isinstance(move, Receipt) and ledger.held(step - 1, seat):
            self._released.add(seat)
            if self._timeouts:
                self._timeouts.release(seat)
        if step > ledger.step:
            self._early[seat] = message
        else:
            self._enter(ledger, message)

    # Going forward.

    def _adopt(self, charter: Charter) -> None:
        ledger = self._ledger = Ledger(charter)
        self._effects.lines.append(records.header_line(charter))
        self._begin_step(ledger)
        for link, signed in self._precharter.kept:
            if not self.ended:
                self._on_signed(link, signed)

    def _say(self, ledger: Ledger, move: Move) -> None:
        signed = sign(self._key, move)
        self._send(signed)
        self._enter(ledger, ledger.authenticate(signed))

    def _enter(self, ledger: Ledger, message: Authentic) -> None:
        try:
            finished = ledger.add(message)
        except Violation:
            reason, about, evidence = endings.grounds(ledger, self.me, message.signed)
            self._abort(reason, about, *evidence)
            return
        self._effects.lines += map(records.line, finished)
        if finished and self.ended:
            self.conclusion = Conclusion(ledger.charter, ledger.messages(RECEIPT_STEP))
        elif finished:
            self._begin_step(ledger)

    def _begin_step(self, ledger: Ledger) -> None:
        early, self._early = self._early, {}
        if self._timeouts:
            self._timeouts.begin(ledger.step)
        due = due_at(ledger.step)
        if due is Accept:
            self._say(ledger, Accept(ledger.session, self.me))
        elif due is Lock:
            self._say(ledger, ledger.lock(self.me))
        elif due is Reveal:
            assert self._reveal
            self._say(ledger, self._reveal)
        else:
            self._reveal = None
            if due is Receipt:
                self._say(ledger, ledger.receipt(self.me))
        for message in early.values():
            if not self.ended and not self._dispute:
                self._enter(ledger, message)

    # Ending with no result.

    def _quit(self, reason: Reason) -> None:
        if self._dispute:
            self._end(self._dispute.abort)
        else:
            self._abort(reason, self.me)

    def _abort(self, reason: Reason, about: int | None, *evidence: Signed) -> None:
        if self._dispute:
            return
        if self._ledger:
            abort = Abort(self._ledger.session, self.me, reason, about, evidence)
            self._conclude(self._ledger, sign(self._key, abort), abort)
        else:
            self._send(self._precharter.withdraw(reason, about))

    def _conclude(self, ledger: Ledger, signed: Signed, abort: Abort) -> None:
        self._send(signed)
        unexplained = abort.reason is Reason.EQUIVOCATION and abort.about is None and abort.evidence
        if self._timeouts and unexplained and not endings.judge(ledger, abort).proven:
            self._dispute = _Dispute(signed, self._timeouts.now + self._timeouts.limits.dispute)
        else:
            self._end(signed)

    def _end(self, abort: Signed) -> None:
        assert self._ledger and isinstance(abort.body, Abort)
        ledger = self._ledger
        self._effects.lines.append(records.line(records.End(ledger.messages(ledger.step), abort)))
        ledger.close(endings.judge(ledger, abort.body))
        self.conclusion = Conclusion(ledger.charter, (abort,))

    def _send(self, message: SessionMessage) -> None:
        if self._peers:
            send = Send(self._peers, encode(message), isinstance(message, Heartbeat))
            self._effects.sends.append(send)

    def _flush(self) -> Effects:
        effects, self._effects = self._effects, Effects()
        return effects
