"""The signed record of a table's games, from which its tally is counted.

Each game has a `Lineup`, which holds the digest of the one before, so the last digest (the head)
fixes who sat down to every game. A game's charter must have its lineup's digest as the host's
nonce. A lineup holds each seat's random visit id, and a seat signs one charter for it, so:

- A game that this seat sat down to has one possible result, and only with this seat's signature.
- No game can be replayed from elsewhere, counted twice, or put in between two others.
- It doesn't matter who brings a record, or in what order results and aborts come.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import starmap

from lantern.net.lobby.messages import GAME_LIMIT, EveningRecord, Lineup, Proof, Result, Stop
from lantern.net.lobby.tally import Account, TalliedGame, Tally
from lantern.protocol.canonical import encode
from lantern.protocol.charter import CHARTER_VERSION, RULES, Charter, CharterSeat
from lantern.protocol.ledger import Ledger, Violation
from lantern.protocol.messages import MESSAGE_LIMIT, Abort, Receipt, Signed
from lantern.protocol.session import Conclusion


@dataclass(slots=True)
class _Game:
    """What is held of one game."""

    lineup: Lineup
    result: Result | None = None
    stops: dict[int, Stop] = field(default_factory=dict)
    """By their signers' seats."""


class Evening:
    """The records that one seat has checked. `head` is the digest of the last game's lineup."""

    def __init__(self, head: str) -> None:
        self._games: dict[str, _Game] = {}
        self._in_play: str | None = None
        self._tally: Tally | None = None
        self.follow(head, GAME_LIMIT)

    @property
    def tally(self) -> Tally:
        """The same object until something changes."""
        if self._tally is None:
            ended = ((d, g) for d, g in self._newest_first() if g.result or d != self._in_play)
            self._tally = Tally(tuple(starmap(_tallied, ended))[::-1])
        return self._tally

    def follow(self, head: str, games: int) -> None:
        """Takes this digest for that of the table's last game, whose number is at most `games`."""
        self.head, self._most_games, self._tally = head, games, None

    def begin(self, lineup: Lineup) -> None:
        self.follow(lineup.digest, lineup.number)
        self._games[self.head], self._in_play = _Game(lineup), self.head

    def end(self) -> None:
        """The game in play is over. It counts as having no result until one is taken."""
        self._in_play = self._tally = None

    def knows_game_of(self, proof: Proof) -> bool:
        return proof.nonces[0] in self._games

    def take(self, record: EveningRecord) -> bool:
        """Keeps the record if it is sound and says something new, and says whether it did."""
        match record:
            case Lineup():
                is_kept = self._take_lineup(record)
            case Result() if self.knows_game_of(record):
                is_kept = _take_result(self._games[record.nonces[0]], record)
            case Stop() if self.knows_game_of(record):
                is_kept = _take_stop(self._games[record.nonces[0]], record)
            case _:
                is_kept = False
        if is_kept:
            self._tally = None
        return is_kept

    def records(self) -> Iterator[EveningRecord]:
        """All that is held, in an order in which a newcomer can check each as it comes."""
        for _, game in self._newest_first():
            yield game.lineup
            yield from [game.result] if game.result else game.stops.values()

    def receipts(self, result: Result) -> tuple[Signed, ...]:
        """The signed messages that a result which has been taken stands for."""
        return _receipts(_charter(self._games[result.nonces[0]].lineup, result), result)

    def _take_lineup(self, lineup: Lineup) -> bool:
        """Only the one before the oldest that is held, so no other can affect what is taken."""
        wanted, most = self.head, self._most_games
        for _, game in self._newest_first():
            wanted, most = game.lineup.previous, game.lineup.number - 1
        if lineup.digest != wanted or lineup.number > most:
            return False
        self._games[wanted] = _Game(lineup)
        return True

    def _newest_first(self) -> Iterator[tuple[str, _Game]]:
        """The games that the head leads to, for as long as their numbers fall."""
        digest, most = self.head, self._most_games
        while (game := self._games.get(digest)) and game.lineup.number <= most:
            yield digest, game
            digest, most = game.lineup.previous, game.lineup.number - 1


def proof_of(conclusion: Conclusion) -> Proof:
    """A session's last signatures, in the short form that seats pass on."""
    charter, messages = conclusion
    nonces, body = tuple(seat.nonce for seat in charter.seats), messages[0].body
    if not isinstance(body, Receipt):
        return Stop(nonces, charter.limits, messages[0])
    signatures = tuple(message.signature for message in messages)
    return Result(nonces, charter.limits, body.chain, body.points, signatures)


def _take_result(game: _Game, result: Result) -> bool:
    # There can be two only if every seat signed both. All then keep the same one.
    if game.result and _terms(game.result) <= _terms(result):
        return False
    if len(result.nonces) != len(game.lineup.seats):
        return False
    charter = _charter(game.lineup, result)
    if not _are_authentic(charter, _receipts(charter, result)):
        return False
    game.result, game.stops = result, {}
    return True


def _terms(result: Result) -> bytes:
    """All that the tally reads in it. Not the signatures, as a cheat can sign in many ways."""
    return encode((result.nonces, result.limits, result.points))


def _take_stop(game: _Game, stop: Stop) -> bool:
    if game.result or len(stop.nonces) != len(game.lineup.seats):
        return False
    signed = stop.abort
    if len(encode(signed)) > MESSAGE_LIMIT:
        return False
    if not _are_authentic(_charter(game.lineup, stop), (signed,)):
        return False
    # A seat can sign any number of aborts. All keep the same one, and an admission above all.
    held = game.stops.get(signed.body.seat)
    if held and _precedence(game.lineup, held) <= _precedence(game.lineup, stop):
        return False
    game.stops[signed.body.seat] = stop
    return True


def _precedence(lineup: Lineup, stop: Stop) -> tuple[bool, str, str]:
    account = _account(lineup, stop)
    return not account.is_admission, account.about or "nobody", account.reason


def _charter(lineup: Lineup, proof: Proof) -> Charter:
    seated = zip(lineup.seats, proof.nonces, strict=True)
    seats = tuple(CharterSeat(seat.key, seat.name, nonce) for seat, nonce in seated)
    return Charter(CHARTER_VERSION, RULES, proof.limits, seats)


def _receipts(charter: Charter, result: Result) -> tuple[Signed, ...]:
    session = charter.session
    return tuple(
        Signed(Receipt(session, seat, result.chain, result.points), signature)
        for seat, signature in enumerate(result.signatures)
    )


def _are_authentic(charter: Charter, messages: tuple[Signed, ...]) -> bool:
    ledger = Ledger(charter)
    try:
        for message in messages:
            ledger.authenticate(message)
    except Violation:
        return False
    return True


def _account(lineup: Lineup, stop: Stop) -> Account:
    abort = stop.abort.body
    assert isinstance(abort, Abort)
    about = None if abort.about is None else lineup.seats[abort.about].key
    return Account(lineup.seats[abort.seat].key, abort.reason, about)


def _tallied(digest: str, game: _Game) -> TalliedGame:
    lineup = game.lineup
    entry = TalliedGame(lineup.number, lineup.players, lineup=digest, looks=lineup.looks)
    if result := game.result:
        return replace(entry, session=_charter(lineup, result).session, points=result.points)
    accounts = tuple(_account(lineup, stop) for _, stop in sorted(game.stops.items()))
    return replace(entry, accounts=accounts)
