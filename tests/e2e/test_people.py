"""A real window's evening with scripted seats, each a process, over real links."""

import json

from tests.e2e.player import Player
from tests.e2e.test_window_online import free_port


def test_looks_last_reactions_arrive_and_one_press_makes_a_rematch(desktop, tmp_path, start_seat):
    home = tmp_path / "host"
    host = Player(desktop, home, "host", "--name", "Mei", "--port", free_port())
    for control in ("look", "look-lantern", "look-raspberry", "back"):
        host.click(control)
    assert json.loads((home / "settings.json").read_text())["emblem"] == "lantern"

    def join(name, *options):
        return start_seat("join", host.address, "--name", name, "--look=koi,green", *options)

    early = join("Early")
    early.event("knocked")
    bo = join("Bo", "--react", "--sessions=0")
    for control in ("admit-all", "ready", "start"):
        host.click(control)
    host.sees("Good luck!")
    first = bo.event("looks")["looks"]
    assert first == {"Mei": "lantern,raspberry", "Early": "koi,green", "Bo": "fan,blue"}
    host.keys("e")
    host.click("wow")
    while (reaction := bo.event("reaction"))["name"] != "Mei":
        pass
    assert reaction["reaction"] == "wow"

    late = join("Late", "--late=0", "--sessions=0")
    late.event("waiting")
    for number in range(1, 6):
        host.play_round(number, "Right", "space")
    late.event("knocked")
    assert early.exit() == (0, "")
    host.keys("F12")
    host.enter("again")
    host.press("admit")
    host.until(lambda state: "Early has left." in state.words and "start" in state.controls)
    host.click("start")
    second = late.event("looks")["looks"]
    assert second == {"Mei": first["Mei"], "Bo": first["Bo"], "Late": "moon,orange"}
