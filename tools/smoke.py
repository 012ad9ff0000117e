"""Open the game's real window, play a solo round in it, and exit 0 if that was drawn and recorded.

The keys go through pyglet's own dispatch, so it runs on any system, and from inside a package. It
plays in a temporary folder, and leaves the player's own files alone.
"""

import argparse
import os
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import lantern.ui.window.quirks  # noqa: F401  As the command does, before anything loads Arcade.

# isort: split
import pyglet
from pyglet.window import key

from lantern import api
from lantern.cli import main as command
from lantern.ui.window.game_window import GameWindow

_KEY_INTERVAL, _PATIENCE = 0.7, 120
_COLOURS_OF_ART = 5_000
"""A window with only flat shapes and words, or with nothing, has fewer."""


class _Player:
    """Allocates and confirms, until a round with points on it is in the transcript."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._keys = cycle((key.SPACE, key.ENTER))
        self._gives_up_at = time.monotonic() + _PATIENCE
        self.problem: str | None = "no round was played"

    def act(self, _elapsed: float) -> None:
        window = next((each for each in pyglet.app.windows if isinstance(each, GameWindow)), None)
        if window is None:
            return
        if self._has_played() and window.frames_drawn:
            is_flat = window.picture().getcolors(_COLOURS_OF_ART)
            self.problem = "the table wasn't drawn" if is_flat else None
            window.quit()
        elif time.monotonic() > self._gives_up_at:
            window.quit()
        else:
            symbol = next(self._keys)
            window.dispatch_event("on_key_press", symbol, 0)
            window.dispatch_event("on_key_release", symbol, 0)

    def _has_played(self) -> bool:
        # The file may be in the middle of a write.
        contents = (path.read_bytes() for path in self._home.glob("transcripts/*.jsonl"))
        games = (api.replay(content) for content in contents if api.verify(content).game)
        return any(each["seats"][0]["choices"] for game in games for each in game["rounds"])


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["LANTERN_HOME"] = home
        player = _Player(Path(home))
        pyglet.clock.schedule_interval(player.act, _KEY_INTERVAL)
        status = command.main(["solo"])
        logs = [log.read_text(encoding="utf-8") for log in Path(home).glob("logs/*")]
    if problem := f"the game exited with {status}" if status else player.problem:
        print(*logs, f"The smoke test failed: {problem}.", sep="\n", file=sys.stderr)
        return 1
    print("The window opened, and a round was played, drawn and recorded.")
    return 0


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    sys.exit(main())
