"""Real windows, each in a language of its own."""

import gettext
import json
import re
from contextlib import ExitStack

import pytest

from lantern import api, resources
from tests.e2e.player import Player
from tests.e2e.test_window_online import free_port
from tools.desktop import Desktop, wait_for

LEFT = "{name} left the table."


def reads(player, code, message):
    """Wait until the window shows this message in this language, whatever fills its places."""
    with (resources.TRANSLATIONS / f"{code}.mo").open("rb") as file:
        words = gettext.GNUTranslations(file).gettext(message)
    assert words != message
    # A line of Chinese may break anywhere, so spaces don't count.
    pattern = ".+".join(map(re.escape, re.split(r"{\w+}", "".join(words.split()))))
    return player.until(lambda state: re.search(pattern, "".join(state.words.split())))


def start(*players):
    """The host comes first."""
    for player in players:
        player.click("ready")
    players[0].click("start")
    for player in players:
        player.until(is_choosing=True)


def play_round(number, *players):
    for player in players:
        player.confirm("Right", "space")
    for player in players:
        player.skip_show(number)
    for player in players:
        player.enter("next")


@pytest.fixture
def open_window(screen, tmp_path):
    """Opens one on a desktop of its own, whose system has this language."""
    with ExitStack() as desktops:

        def open_(name, system, *arguments):
            desktop, home = desktops.enter_context(Desktop(screen)), tmp_path / system
            environment = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": f"{system}.UTF-8"}
            return Player(desktop, home, *arguments, "--name", name, **environment)

        yield open_


def test_three_languages_write_one_transcript_and_each_reads_an_ending_in_its_own(open_window):
    host = open_window("梅", "zh_HK", "host", "--port", free_port())
    seats = {"zh_TW": host}
    for code, name, system in (("vi", "Đức {0}", "vi_VN"), ("es", "Sofía 100%", "es_MX")):
        seats[code] = open_window(name, system, "join", host.address)
        host.press("admit")
        seats[code].can("ready")
    start(*seats.values())
    for number in range(1, 6):
        play_round(number, *seats.values())
    for code, player in seats.items():
        player.skip_finale()
        reads(player, code, "A casual game: nobody referees it.")
    paths = [path for player in seats.values() for path in player.transcripts]
    wait_for(lambda: not any(api.verify(path).exit_code for path in paths), "the disk")
    assert len(paths) == 3 and len({path.read_bytes() for path in paths}) == 1

    for player in seats.values():
        player.click("again")
    host.click("start")
    for player in seats.values():
        player.until(is_choosing=True)
    leaver = seats.pop("es")
    leaver.keys("Escape")
    leaver.click("leave")
    for code, player in seats.items():
        assert "Sofía100%" in "".join(reads(player, code, LEFT).words.split())


def test_the_game_goes_on_while_a_player_changes_language_in_mid_round(open_window, start_seat):
    host = open_window("Mei", "en_GB", "host", "--port", free_port())
    guest = start_seat("join", host.address, "--name=Arjun")
    host.admit_and_start()
    host.keys("Right", "space", "Escape")
    for control in ("settings", "language", "language-zh_CN"):
        host.press(control)
    reads(host, "zh_CN", "Language")
    host.keys("Escape", "Escape", "Escape")
    table = host.until(screen="Play", draft={"double-1": 10})
    assert set(re.findall("[A-Za-z]{2,}", table.words)) <= {
        *("Triad", "Lantern", "Mei", "Arjun", "Enter", "Esc", "Ctrl", "Del", "Backspace", "Space")
    }
    for number in range(1, 6):
        host.play_round(number, "Right", "space")
    host.skip_finale()
    reads(host, "zh_CN", "A casual game: nobody referees it.")
    assert guest.exit() == (0, "")
    (ours,), (theirs,) = host.transcripts, guest.transcripts
    wait_for(lambda: ours.read_bytes() == theirs.read_bytes(), "the same transcript")
    assert json.loads((host.home / "settings.json").read_bytes())["language"] == "zh_CN"


def test_with_no_chinese_font_the_game_opens_in_english_and_says_which_to_install(desktop, home):
    no_fonts = home / "fonts.conf"
    no_fonts.write_text("<fontconfig/>")
    player = Player(desktop, home, LANGUAGE="zh_CN", FONTCONFIG_FILE=str(no_fonts))
    player.sees("Install the font Noto Sans CJK.")
    player.keys("Escape")
    player.sees("Play solo")
