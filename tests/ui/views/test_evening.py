"""The evening's summary, and its picture."""

import pytest
from arcade import key
from msgspec.structs import replace
from PIL import Image

from lantern.net.lobby.messages import GAME_LIMIT
from lantern.play.evening_recorder import EveningRecorder
from lantern.protocol.looks import Look
from lantern.storage import background, evenings, folders
from lantern.storage.evenings import EveningGame, EveningPlayer
from lantern.ui import language
from lantern.ui.language.choice import NAMES
from lantern.ui.routes.evening import open_evening
from lantern.ui.views.evening.picture import picture_frame
from tests.ui.scenes.test_layout import faults
from tests.ui.scenes.test_looks import too_faint
from tests.ui.user import User, read_through
from tests.ui.words import words
from tools.gallery.evenings import crowded_evening, family_evening
from tools.gallery.scenes import SCENES


@pytest.mark.parametrize("size", [(1280, 720), (640, 360), (360, 640)])
def test_it_names_the_champion_each_games_winner_and_the_best_moment(size):
    user = User(size)
    SCENES["evening"](user.navigator)
    text = read_through(user)
    for each in (
        "Sofía is the champion!",
        "That’s the evening. Sofía won 3 of 5. One game had no result.",
        "Best moment Sofía +600 on Total 14 in game 1.",
        *("Game 1 1,490 Sofía", "Game 2 No result", "Game 3 1,320 You"),
        *("Game 4 1,200 Grandpa, Sofía", "Game 6 1,180 Sofía"),
    ):
        assert each in text


def test_history_opens_the_same_summary_and_its_games_by_keyboard(user):
    SCENES["history-evening"](user.navigator)
    assert "Mei and Sofía share the evening!" in user.sees and "Game 3" in user.sees
    user.press(key.ENTER)
    assert user.screen == "Evening" and "+600 on Total 14" in user.sees
    user.press(key.ESCAPE, key.DOWN, key.ENTER)
    assert user.screen == "Summary"


@pytest.mark.parametrize("code", NAMES)
@pytest.mark.parametrize("make", [family_evening, crowded_evening])
def test_the_picture_is_whole_and_legible_in_every_language_and_calls_nobody_you(make, code):
    language.use(code)
    frame = picture_frame(make())
    assert [*faults(frame), *too_faint(frame)] == []
    assert "You" not in words(frame) and ("Mei" in words(frame) or "李小龍" in words(frame))


def test_the_picture_is_saved_under_a_plain_name_and_never_over_another(user, window):
    user.window.ctx = window.ctx
    open_evening(user.navigator, crowded_evening())
    for _ in range(2):
        user.click("save")
        assert "The picture is saved" in user.sees
        user.click("ok")
    day = f"{crowded_evening().began.astimezone():%Y-%m-%d}"
    names = [f"triad-lantern_evening_{day}{end}.png" for end in ("", "_2")]
    assert sorted(path.name for path in folders.downloads().iterdir()) == names
    with Image.open(folders.downloads() / names[0]) as picture:
        assert picture.width == 1080 < picture.height
        red, green, blue = picture.getpixel((540, 3 * 82))  # On the gold banner
        assert red > 230 and green > 180 > blue


def test_a_picture_that_cannot_be_saved_says_why(user, window):
    user.window.ctx = window.ctx
    folders.downloads().write_text("in the way")
    open_evening(user.navigator, family_evening())
    user.press(key.ENTER)
    assert "wasn’t saved" in user.sees and "a file is where its folder should be" in user.sees


@pytest.mark.parametrize("has_host_gone", [False, True])
def test_closing_the_table_leads_from_the_final_screen_to_the_evening(user, has_host_gone):
    SCENES["final-closed" if has_host_gone else "final"](user.navigator)
    game = user.navigator.current_game
    game.online, game._evening = user.view.seat.online, EveningRecorder("ab" * 32)
    game.online.failure = None
    if has_host_gone:
        assert "See the evening" in user.sees
        user.press(key.ENTER)
    else:
        assert "End the evening" in user.sees
        user.click("menu", "leave")
    assert "Arjun is the champion!" in user.sees and "3 games had no result" in user.sees
    background.wait()
    assert len(evenings.names()) == 1
    user.press(key.ESCAPE)
    assert user.screen == "Menu"


def test_the_longest_evening_with_the_most_players_opens_and_makes_a_picture(user):
    people = tuple(EveningPlayer(f"{n:04x}" * 16, f"P{n}", Look()) for n in range(2 * GAME_LIMIT))
    games = (EveningGame(n + 1, (2 * n, 2 * n + 1), (1100, 900)) for n in range(GAME_LIMIT))
    evening = replace(family_evening(), people=people, games=tuple(games))
    evenings.save(evening)
    user.click("history")
    assert "1,000 players" in user.sees
    user.click("game-0")
    assert "500 players share the evening!" in user.sees
    frame = picture_frame(evening)
    assert "And 492 games before these." in words(frame) and frame.viewport.pixels[1] < 2700
