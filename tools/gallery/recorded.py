"""The scenes of History, the replay viewer, and what opens from them."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from lantern.protocol.charter import code_prefix
from lantern.storage import evenings, files, folders, own_games
from lantern.ui.navigator import Navigator
from lantern.ui.routes.recorded import open_comparison, open_history, open_replay, open_summary
from tools.gallery.evenings import family_evening
from tools.gallery.posing import CROWD, FAMILY, Scene, game_of, press, then, transcript
from tools.simulation.faults import Kind
from tools.simulation.table import play


def record(
    names: tuple[str, ...],
    fault: Kind | None = None,
    *,
    day: int = 1,
    seat: int = 0,
    seed: int | None = None,
) -> Path:
    """With a `seed`, it is another game than the one that the scenes share."""
    game, content = game_of(names, fault), transcript(names, fault)
    if seed is not None:
        played = play(seed, seats=len(names), names=names)
        game, content = played.games[0], played.transcripts[0]
    own_games.remember_key(game.players[seat].key)
    name = f"2026-03-{day:02}_20-15-00_{code_prefix(game.code)}_seat-{seat}.jsonl"
    files.replace(folders.transcripts() / name, content)
    return folders.transcripts() / name


def receive(name: str, content: bytes) -> Path:
    files.replace(folders.downloads() / name, content)
    return folders.downloads() / name


def edited(names: tuple[str, ...]) -> bytes:
    """With a roll that the salts don't give, in round 3."""
    return transcript(names).replace(b'"round":3,"type":"roll"', b'"round":4,"type":"roll"')


def replay(names: tuple[str, ...], fault: Kind | None, steps: int, navigator: Navigator) -> None:
    navigator.context.settings.override(reduced_motion=True)
    open_replay(navigator, record(names, fault))
    press(navigator, *["forward"] * steps)


def _summary(names: tuple[str, ...], fault: Kind | None, navigator: Navigator) -> None:
    open_summary(navigator, record(names, fault))


def _one_game(navigator: Navigator) -> None:
    record(FAMILY[:1])
    open_history(navigator)


def _many_games(navigator: Navigator) -> None:
    record(FAMILY, day=9, seat=2)
    record(FAMILY[:1], day=8)
    record(FAMILY[:3], Kind.LEAVE, day=7)
    record(FAMILY[1:], day=6).write_bytes(edited(FAMILY[1:]))
    record(CROWD, day=5)
    record(CROWD[::-1], Kind.KILL, day=4)
    record(FAMILY[::-1], Kind.FALSE_REVEAL, day=3)
    record(FAMILY[:2], day=2, seat=1)
    record(FAMILY[2:], day=1).write_text("{]")
    open_history(navigator)


def _with_an_evening(navigator: Navigator) -> None:
    evening = family_evening()
    paths = [
        record(FAMILY, day=8),
        record(FAMILY, Kind.LEAVE, day=9),
        record(FAMILY, day=10, seed=3),
    ]
    games = (replace(g, transcript=p.name) for g, p in zip(evening.games, paths, strict=False))
    evenings.save(replace(evening, games=tuple(games)))
    record(FAMILY[:1], day=7)
    files.replace(folders.evenings() / "2026-03-01_20-15-00Z_1.json", b"{")
    open_history(navigator)


def _unlistable(navigator: Navigator) -> None:
    files.replace(folders.transcripts(), b"")
    open_history(navigator)


def _downloads(navigator: Navigator) -> None:
    receive("from Grandpa.jsonl", transcript(FAMILY))
    receive("Arjun’s copy of the game on Saturday night (1).jsonl", edited(FAMILY))
    receive("notes.txt", b"")
    receive("Photos/beach.png", b"")
    open_history(navigator)


def _passed_on(navigator: Navigator) -> None:
    record(CROWD)
    open_replay(navigator, receive("game.jsonl", b"Here it is:\n" + edited(CROWD)))


def _changed_choice(navigator: Navigator) -> None:
    id_, points = game_of(FAMILY).rounds[0].drafts[0].choices[0]
    true, false = (f'"{name}":{points}'.encode() for name in (id_, "total-16"))
    theirs = receive("game.jsonl", transcript(FAMILY).replace(true, false, 1))
    open_comparison(navigator, [theirs, record(FAMILY)])


def _unreadable(navigator: Navigator) -> None:
    open_summary(navigator, receive("game.jsonl", b"PK"))


_chosen = then(_downloads, "compare", "file-0", "file-1")
_family = partial(_summary, FAMILY, None)
_caught = partial(replay, CROWD, Kind.FALSE_REVEAL, 3)

SCENES: dict[str, Scene] = {
    "history-empty": open_history,
    "history-one": _one_game,
    "history": _many_games,
    "history-evening": _with_an_evening,
    "history-unlistable": _unlistable,
    "files-open": then(_downloads, "open-file"),
    "files-empty": then(open_history, "compare"),
    "files-compare": _chosen,
    "ruling": then(_chosen, "compare"),
    "ruling-changed-choice": _changed_choice,
    "summary": _family,
    "summary-solo": partial(_summary, FAMILY[:1], None),
    "summary-crowded": partial(_summary, CROWD, None),
    "summary-aborted": partial(_summary, CROWD, Kind.TWO_COMMITMENTS),
    "summary-passed-on": then(_passed_on, "summary"),
    "summary-unreadable": _unreadable,
    "save-a-copy": then(_family, "save"),
    "save-done": then(_family, "save", "csv"),
    "save-damaged": then(_unreadable, "save"),
    "replay-start": partial(replay, CROWD, Kind.LEAVE, 0),
    "replay": partial(replay, CROWD, None, 3),
    "replay-passed-on": _passed_on,
    "replay-failed": _caught,
    "replay-failed-checks": then(_caught, "checks"),
}
