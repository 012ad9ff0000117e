"""Holds every honest screen, each time that it changes, to what the docs promise."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lantern.net.lobby.tally import TalliedGame, Tally
from lantern.play.status import Connecting, Idle, InSession, Knocking, Lobby, Status
from lantern.protocol.snapshot import CutOff, Game, Outcome
from signalling.messages import Dismissal
from tools.simulation.blame import Truth, injustices
from tools.simulation.world import LIMITS, Copy, Played, World

# The longest wait in a round, and time for the news to spread.
_SLOWEST_ROUND = LIMITS.result + LIMITS.confirm + LIMITS.peer + 3.0
_GHOST_AFTER = 1.0
_LONG_AGO = 45.0
"""Seconds after which a trouble can no longer be why a guest is turned away, or lingers."""


class Breach(AssertionError):
    """A promise was broken."""


@dataclass
class Shown:
    """The last that one copy has shown."""

    tally: Tally = field(default_factory=Tally)
    games: dict[Played, Game] = field(default_factory=dict)
    phase: type | None = None


class Referee:
    """A watcher that raises `Breach`, and adds what the screens show to the story."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.shown: dict[Copy, Shown] = {}

    def __call__(self, copy: Copy, status: Status) -> None:
        shown = self.shown.get(copy) or self.shown.setdefault(copy, Shown())
        if type(status) is not shown.phase:
            shown.phase = type(status)
            self._enter(copy, status)
        if isinstance(status, InSession):
            self._watch_game(copy, status, shown)
        if not isinstance(status, Connecting | Knocking) and status.tally is not shown.tally:
            if not copy.person.is_liar:
                self._hold(copy, self._faults_of_tally(copy, shown.tally, status.tally))
            shown.tally = status.tally

    def look_for_ghosts(self) -> None:
        """A guest who has closed its game must go from the host's lobby at once."""
        world, host = self._world, self._world.host
        status = host.status
        if not isinstance(status, Lobby) or not host.is_open or host.person.is_liar:
            return
        seated = {seat.visit_id for seat in status.seats}
        for copy in world.copies:
            has_gone = not copy.is_open and not copy.was_killed
            is_overdue = world.now > copy.left_at + _GHOST_AFTER + 4 * world.system.network.latency
            if copy.visit_id in seated and has_gone and is_overdue and not self._was_troubled(copy):
                self._hold(host, [f"still seats {copy.person.name}, who has left"])

    def tallies_differ(self) -> str | None:
        """How, if the honest players in the lobby don't all have one tally with every win in it."""
        honest = [copy for copy in self._world.present if not copy.person.is_liar]
        tallies = {c: c.status.tally for c in honest if isinstance(c.status, Lobby)}
        if len(set(tallies.values())) > 1:
            counts = (f"{c.person.name} {_in_words(tally)}" for c, tally in tallies.items())
            return f"The tallies differ: {'; '.join(counts)}"
        for copy, tally in tallies.items():
            for entry in tally.entries:
                if entry.points is None and entry.lineup in copy.person.own_results:
                    return f"{copy.person.name} has lost the result of game {entry.number}"
        return None

    def _hold(self, copy: Copy, faults: Iterable[str]) -> None:
        for fault in faults:
            raise Breach(f"{copy.person.name}'s screen {fault}")

    def _enter(self, copy: Copy, status: Status) -> None:
        name, host = copy.person.name, self._world.host
        if isinstance(status, Lobby):
            self._world.tell(f"{name} is in the lobby")
        if isinstance(status, Idle) and status.problem:
            cause = status.problem.cause
            self._world.tell(f"{name} has no seat: {cause.name}")
            if cause is Dismissal.CHEATED and not host.person.is_liar:
                games = (game for game in self._world.games.values() if copy in game.copies)
                is_just = any(game.copies.index(copy) in game.cheats for game in games)
            else:
                is_meant = cause is Dismissal.FULL or host.person.is_liar or not host.is_open
                is_just = is_meant or self._was_troubled(copy)
            if not is_just:
                self._hold(copy, [f"is turned away for nothing: {cause.name}"])

    def _was_troubled(self, copy: Copy) -> bool:
        """Whether anything has lately come between this player and the host."""
        world, address = self._world, copy.person.address
        return any(
            any(address in route for route in trouble.routes)
            if trouble.routes
            else trouble.copy.person in (copy.person, world.host.person)
            and (trouble.copy, trouble.begins) != (copy, copy.left_at)
            for trouble in world.troubles
            if trouble.ends > world.now - _LONG_AGO
        )

    def _watch_game(self, copy: Copy, status: InSession, shown: Shown) -> None:
        world, snapshot, played = self._world, status.snapshot, copy.played
        game, me = snapshot.game, snapshot.me
        assert played
        if status.has_ended and played.sessions[me].snapshot.game is not game:
            return  # It is still looking at the game before.
        before, shown.games[played] = shown.games.get(played), game
        played.opened.setdefault(snapshot.round, world.now)
        if status.has_ended and me not in played.ended:
            played.ended[me] = world.now
            world.tell(f"{copy.person.name} sees {_outcome_in_words(game)}")
        if me in played.cheats:
            return
        if game is not before:
            self._hold(copy, self._faults_of_game(played, status, before))
        if (game.ending and game is not before) or isinstance(snapshot.finding, CutOff):
            self._hold(copy, injustices(Truth(world, played), snapshot))

    def _faults_of_game(
        self, played: Played, status: InSession, before: Game | None
    ) -> Iterable[str]:
        world, game = self._world, status.snapshot.game
        if before and before.outcome is not Outcome.UNFINISHED:
            yield "changes an ending that it has shown"
        if before and len(before.rounds) == len(game.rounds) and not status.has_ended:
            return
        for seat, copy in enumerate(played.copies):
            other = self.shown[copy].games.get(played) if seat not in played.cheats else None
            if other and any(a != b for a, b in zip(game.rounds, other.rounds, strict=False)):
                yield f"shows other rounds than {copy.person.name}'s"
        if game.outcome is Outcome.COMPLETE and not status.tally.has_result(game.session):
            yield "shows a result that is not in its tally"
        if game.outcome is Outcome.ABORTED:
            if Truth(world, played).is_survivable:
                yield "has no result, though nothing went wrong that a game can't survive"
            woke = played.copies[status.me].process.wakes_at
            if world.now > max(max(played.opened.values()) + _SLOWEST_ROUND, woke):
                yield "ends the game too late"

    def _faults_of_tally(self, copy: Copy, before: Tally, tally: Tally) -> Iterable[str]:
        world, entries = self._world, {entry.lineup: entry for entry in tally.entries}
        for old in before.entries:
            kept = entries.get(old.lineup)
            if old.points and old.lineup in world.games and (kept and kept.points) != old.points:
                yield f"takes back the result of game {old.number}"
        for entry in tally.entries:
            if entry not in before.entries:
                yield from self._faults_of_entry(copy, entry, tally)

    def _faults_of_entry(self, copy: Copy, entry: TalliedGame, tally: Tally) -> Iterable[str]:
        world = self._world
        played = world.games.get(entry.lineup)
        if played is None:
            # A host can make up the games from before a player came, and no others.
            own = (world.games.get(e.lineup) for e in tally.entries if e.number < entry.number)
            if not world.host.person.is_liar or any(g and copy in g.copies for g in own):
                yield f"counts game {entry.number}, which was never played"
            return
        for seat, game in played.games.items():
            is_true = game.is_rolled_out and entry.points == game.points
            if entry.points and seat not in played.cheats and not is_true:
                yield f"counts other points for game {entry.number} than were rolled"
        keys = [each.key for each in played.copies]
        for account in entry.accounts:
            seat = keys.index(account.reporter)
            if account.is_admission and seat not in Truth(world, played).guilty:
                yield f"says that {entry.players[seat].name}, who stayed, left game {entry.number}"


def _in_words(tally: Tally) -> str:
    return f"has {tally.games} with a result and {tally.no_result} without"


def _outcome_in_words(game: Game) -> str:
    if game.ending:
        return f"no result, after {len(game.rounds)} rounds. {game.ending.explanation}"
    return f"the result {game.points}"
