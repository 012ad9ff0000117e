"""History in a real window, by keyboard alone."""

from tests.e2e.player import Player
from tools.gallery.posing import FAMILY, transcript
from tools.gallery.recorded import edited, receive, record


def test_a_game_is_saved_and_compared_with_an_edited_copy(desktop, home):
    record(FAMILY)
    receive("edited.jsonl", edited(FAMILY))
    player = Player(desktop, home)

    def press(control, screen):
        player.press(control)
        player.until(screen=screen)

    press("history", "History")
    press("game-0", "Summary")
    press("save", "Dialog")
    player.enter()
    player.sees("The copy is saved")
    press("ok", "Summary")
    [saved] = (home / "downloads").glob("triad-lantern*")
    assert saved.read_bytes() == transcript(FAMILY)
    press("compare", "Files")
    player.keys("space")
    player.sees("Compare 2 files")
    press("compare", "Comparison")
    player.sees("B was damaged or changed after the game; A is sound")
    assert player.output == ""
