"""Gives the real library every scene of the gallery, one after another. It fails at a panic."""

import os
from pathlib import Path

from arcade import key

from lantern.cli.window_commands import calm_collector
from lantern.ui.access import linux
from lantern.ui.access.calls import Calls
from lantern.ui.access.tree import tree_of
from tests.ui.user import listening
from tools.desktop import wait_for
from tools.gallery.scenes import SCENES
from tools.simulation.signatures import checked_once


def main():
    linux._orca_is_old = lambda: False  # Old Orca is given less.
    calls = Calls(wake=lambda: None)
    adapter = linux.LinuxAdapter(calls)
    adapter.begin(wait_for(lambda: calls.visit, "the accessibility bus"))
    homes = Path(os.environ["LANTERN_HOME"])
    for name, pose in SCENES.items():
        os.environ["LANTERN_HOME"] = str(homes / name)
        user = listening((1280, 720))
        pose(user.navigator)
        user.wait(0)
        for _ in range(3):
            adapter.send(tree_of(user.window.painted), has_news=True)
            adapter.say(name)
            user.press(key.TAB, pause=0)
    done = []
    adapter._call(done.append, True)
    wait_for(lambda: done or calls.failure, "the library's thread")
    assert calls.failure is None


if __name__ == "__main__":
    calm_collector()
    with checked_once():
        main()
