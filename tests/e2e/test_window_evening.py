"""The end of an evening, in two real windows."""

from PIL import Image

from tests.e2e.player import Player
from tests.e2e.test_window_online import admit, free_port, start
from tools.desktop import Desktop


def test_closing_the_table_shows_both_the_evening_which_a_crash_does_not_lose(
    desktop, screen, tmp_path
):
    host = Player(desktop, tmp_path / "host", "host", "--name", "Mei", "--port", free_port())
    with Desktop(screen) as other:
        guest = Player(other, tmp_path / "guest", "join", host.address, "--name", "Arjun")
        admit(host)
        start(host, guest)
        for number in range(1, 6):
            host.confirm("space", "space")
            guest.confirm("Right", "space")
            for player in (host, guest):
                player.skip_show(number)
            for player in (host, guest):
                player.enter("next")
        guest.sees("Mei or Arjun?")
        for player in (host, guest):
            player.skip_finale()
            player.sees("Luck and choice")
        host.click("menu")
        host.click("leave")
        guest.sees("See the evening")
        guest.enter("menu")
        shown = [player.sees("That’s the evening.").words for player in (host, guest)]
        assert all("1 of 1." in words and "Game 1" in words for words in shown)
        assert sum("You are the champion!" in words for words in shown) == 1 - ("share" in shown[0])

        guest.process.kill()
        guest.process.wait()
        guest = Player(other, tmp_path / "again", LANTERN_HOME=str(guest.home))
        guest.click("history")
        guest.sees("The evening")
        guest.enter("game-0")
        guest.enter("save")
        guest.sees("The picture is saved")
    [path] = (tmp_path / "guest" / "downloads").iterdir()
    with Image.open(path) as picture:
        assert picture.width == 1080 and picture.getpixel((540, 3 * 82))[0] > 230
