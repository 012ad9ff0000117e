"""History's first page with many games, against the same page with few.

The time is from the press to a finished frame. Painting it costs the same for both, and is left
out, as it would only bring the ratio nearer to 1. Solo games are the quickest to check, so with
them the length of the list weighs the most. Three games in every six are listed under an evening.
"""

import json
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from unittest import mock

from msgspec import to_builtins
from msgspec.structs import replace

from lantern.protocol.charter import code_prefix
from lantern.storage import evenings, folders
from lantern.storage.files import create
from lantern.ui.routes.recorded import open_history
from tools.benchmark.row import Row
from tools.gallery.evenings import family_evening
from tools.gallery.stand_ins import StillWindow
from tools.simulation.table import play

FEW, MANY = 100, 10_000
DISTINCT, RUNS = 20, 21


def rows() -> Iterator[Row]:
    games = [play(seed, seats=1) for seed in range(DISTINCT)]
    files = [(code_prefix(played.games[0].code), played.transcripts[0]) for played in games]
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        _fill(few, files, FEW)
        _fill(many, files, MANY)
        # In turns, so that a drift in speed evens out.
        times = [(_first_page(many), _first_page(few)) for _ in range(RUNS)]
    large, small = map(statistics.median, zip(*times, strict=True))
    yield Row(f"History's first page, {MANY:,} games", f"itself with {FEW}", large, small, "ms", 2)


def _fill(home: str, files: list[tuple[str, bytes]], count: int) -> None:
    with mock.patch.dict(os.environ, LANTERN_HOME=home):
        names = []
        for number in range(count):
            when, (code, data) = (
                datetime(2026, 1, 1) - timedelta(hours=number),
                files[number % DISTINCT],
            )
            name = f"{when:%Y-%m-%d_%H-%M-%S}Z_{code}_seat-0.jsonl"
            create(folders.transcripts() / name, data)
            names.append(name)
        evening = family_evening()
        for first in range(0, count - 2, 6):
            newest_first = names[first : first + 3]
            played = zip(evening.games, newest_first[::-1], strict=False)
            games = tuple(replace(game, transcript=name) for game, name in played)
            fields = {"version": evenings.VERSION, **to_builtins(replace(evening, games=games))}
            create(
                folders.evenings() / f"{names[first][:21]}{first}.json", json.dumps(fields).encode()
            )


def _first_page(home: str) -> float:
    with mock.patch.dict(os.environ, LANTERN_HOME=home):
        window = StillWindow()
        window.pump()
        began = time.process_time()
        open_history(window.navigator)
        window.pump()
        return 1000 * (time.process_time() - began)
