"""The final screen, in a player's actions."""

import re
from dataclasses import replace

import pytest
from arcade import key

from lantern.protocol.reactions import Reaction
from lantern.protocol.snapshot import Ending, Outcome, Reason
from lantern.rules.draft import Draft
from lantern.storage import background, scores
from lantern.storage.settings import Settings
from lantern.ui.routes.recorded import open_summary
from lantern.ui.routes.table import open_table
from lantern.ui.sound import Cue
from tests.samples import sample
from tests.transcript.edits import in_history
from tests.ui.user import User, listening, read_through
from tests.ui.words import words
from tools.gallery import at_table
from tools.gallery.endings import (
    COMEBACK,
    SCENES,
    read_history,
    scripted,
    solo_ended,
    solo_scripted,
)
from tools.gallery.lobby_scenes import reactions
from tools.gallery.posing import CROWD, FAMILY, game_of
from tools.gallery.recorded import record

GAME = scripted(FAMILY, COMEBACK)
SIZES = [(1280, 720), (640, 360), (360, 640)]
BIG = 2, 3, 6


def begin(user, game=GAME, **table):
    at_table.ended(game, user.navigator, seconds=0, **table)
    return user


def watch(user, step=0.05):
    """What is seen and said at each moment, to the finale's end."""
    while True:
        # Asking builds a frame, and one is enough for a moment.
        told, frame = " ".join(user.told()), user.window.painted
        yield words(frame), told
        if not frame.input.skip:
            return
        user.window.time += step


@pytest.mark.parametrize("stills", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_the_ranks_come_from_last_to_first_and_nothing_is_said_before_it_is_shown(size, stills):
    user = begin(listening(size, Settings(reduced_motion=stills)))
    totals, seen, said = ["800", "1,000", "1,150", "1,490"], [], []
    for sees, told in watch(user):
        seen += [total for total in totals if total in sees and total not in seen]
        said += [total for total in totals if total in told]
        assert said == seen
        assert "wins" not in told or "Sofía wins!" in sees
        view = user.window.current_view
        assert "Sofía" not in view.title + view.summary
    assert seen == totals
    assert user.heard.count(Cue.BIG_WIN) == 1 and user.heard.count(Cue.CALL) == 2


def test_until_a_rank_is_named_nothing_depends_on_who_won():
    # The same points, with the first two places exchanged.
    swapped = scripted(FAMILY, [(dice, (c[3], c[1], c[2], c[0])) for dice, c in COMEBACK])
    one, other = begin(listening()), begin(listening(), swapped)
    while Cue.CALL not in one.heard[one.heard.index(Cue.DIE) :] if Cue.DIE in one.heard else True:
        assert one.frame.marks == other.frame.marks
        assert (one.told(), one.heard) == (other.told(), other.heard)
        asked = one.sees
        one.wait(0.1)
        other.wait(0.1)
    assert "Mei or Sofía?" in asked


def test_the_standings_key_waits_for_the_finale():
    user = begin(listening())
    user.press(key.F5, pause=0)
    assert "The ranks come with the finale." in user.told()
    user.wait(20)
    user.press(key.F5, pause=0)
    assert "1st, player Sofía, 1,490." in user.told()[-1]


@pytest.mark.parametrize("press", [key.ENTER, key.SPACE, key.ESCAPE, key.X, key.DOWN, None])
def test_any_key_or_click_skips_it_and_does_no_more_even_if_doubled(user, press):
    begin(user).wait(1)
    network = user.view.seat.online
    for _ in range(2):
        user.press(press, pause=0.1) if press else user.click_at((400, 40), pause=0.1)
    assert (user.screen, network.asked) == ("Final", [])
    assert "Sofía wins!" in user.sees and "Steadiest" in user.sees and user.can("again")
    assert user.heard[-1] is Cue.BIG_WIN and Cue.DIE not in user.heard


def test_a_press_just_as_it_ends_starts_no_game(user):
    list(watch(begin(user)))
    user.press(key.ESCAPE, pause=0)
    assert user.screen == "Final" and not user.can("again")
    user.wait(1)
    assert user.can("again") and user.focus == "again"


def test_it_asks_for_a_frame_whenever_the_picture_changes_and_rests_between(user):
    window, rests = begin(user).window, 0
    for _ in range(600):
        before, is_due = window.painted.marks, window.due <= window.time + 1 / 59
        window.time += 1 / 59
        assert user.frame.marks == before or is_due
        rests += not is_due and user.window.current_view.reveal.is_running(window.time)
    assert rests > 59


def test_under_reduced_motion_it_is_a_few_stills():
    user = begin(User(settings=Settings(reduced_motion=True)))
    pictures = {tuple(user.window.painted.marks) for _ in watch(user, 0.02)}
    assert 5 < len(pictures) < 14


def test_it_waits_behind_help(user):
    begin(user).press(key.F1, pause=60)
    user.press(key.F1, pause=0.1)
    assert user.screen == "Final" and "800" not in user.sees and Cue.BIG_WIN not in user.heard


@pytest.mark.parametrize("size", SIZES)
def test_the_titles_the_deciding_round_and_my_luck_are_told(size):
    user = User(size)
    SCENES["final-story"](user.navigator)
    text = read_through(user)
    for phrase in (
        "So close Arjun One die away from +3,000 on a triple.",
        "Front-runner Grandpa Led after 3 of the 5 rounds.",
        "Steadiest You Gained in 4 of the 5 rounds.",
        "Round 4 decided it Sofía In front for good, with +600 on Total 14. 15 rolls in 216",
        "Your choices averaged −7. The dice gave you +157.",
        GAME.code,
        "nobody referees it",
    ):
        assert phrase in text


def test_a_shared_win_is_named_at_once(user):
    SCENES["final-shared"](user.navigator)
    assert "Grandpa and Arjun win!" in user.sees and user.sees.count("1st") == 2


@pytest.mark.parametrize("size", SIZES)
def test_the_viewers_page_has_the_finales_titles(size):
    user = listening()
    begin(user, game_of(CROWD)).wait(20)
    cards = [p.text for p in user.frame.speech.contents if p.id.startswith("card-")]
    user.window.resize(size)
    open_summary(user.navigator, record(CROWD))
    passages = [getattr(each, "text", "") for each in user.frame.speech.contents]
    assert len(cards) == 5 and set(cards) <= set(passages)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("reason", [Reason.BACKGROUNDED, Reason.LEFT, Reason.MISSED_DEADLINE])
def test_an_abort_in_round_5_shows_the_points_so_far_in_seat_order_and_unranked(size, reason):
    ending = Ending(reason, 1, 1, True, "It ended.")
    game = replace(GAME, rounds=GAME.rounds[:4], outcome=Outcome.ABORTED, ending=ending)
    user = begin(User(size), game)
    assert "Points so far" in user.sees
    assert re.search(r"1,100 .*You 1,100 .*Grandpa 800 .*Arjun 1,500 .*Sofía", user.sees)
    assert not re.search(r"1st|wins|Best hit| [123] ", user.sees)


def test_no_points_show_while_the_receipts_are_awaited():
    user = listening()
    SCENES["final-signing"](user.navigator)
    user.press(key.F5, pause=0)
    assert not re.search(r"\d,?\d\d\b(?![-\w])", user.sees.replace(game_of(FAMILY).code, ""))
    assert "The ranks come with the finale." in user.told()


def alone(*choices):
    return [(BIG, [each]) for each in (*choices, *[{}] * (5 - len(choices)))]


@pytest.mark.parametrize(
    ("script", "words", "is_cheered"),
    [
        (alone(), "A game that you sit out doesn’t count", False),
        (alone({"small": 10}), "180 more than your best before.", False),
        (alone({"big": 10}, {"small": 10}), "190 more than your best before.", False),
        (alone({"big": 10}), "200 more than your best before.", True),
        (alone({"small": 100}, {"small": 90}), "Level with your best.", False),
        (alone({"small": 100}, {"small": 100}), "10 short of your best.", False),
    ],
)
def test_only_a_best_that_gained_points_is_cheered_and_it_is_said_once(script, words, is_cheered):
    user = listening()
    in_history(sample("solo").read_bytes())  # It ends on 810.
    solo_scripted(script, user.navigator)
    assert words in user.sees
    assert ("A new personal best!" in user.sees) == (Cue.BIG_WIN in user.heard) == is_cheered
    assert " ".join([user.view.title, *user.told()]).count("personal best") == is_cheered


def test_a_game_that_was_sat_out_is_no_best_on_the_menu_either(user):
    in_history(sample("solo").read_bytes())
    solo_ended(user.navigator, Draft())
    user.click("menu")
    read_history(user.navigator)
    assert "Your best: 810" in user.sees
    user.tab_to("record")
    user.press(key.ENTER)
    assert "You ended above your starting points in 0 of 1 game." in user.sees


def test_a_first_game_starts_the_collection_and_the_record_shows_it():
    user = listening()
    solo_scripted(alone({"big": 10, "small": 10}, {"pair-2-3": 10}), user.navigator)
    assert "You have won with 2 of the 50 predictions. New: Big and Pair 2 and 3." in user.sees
    assert "Your first solo game." in user.sees and "personal best" not in user.sees
    user.click("record")
    passages = [getattr(each, "text", "") for each in user.frame.speech.contents]
    assert {"Small / Big: 1 of 2, Big", "Totals: 0 of 14"} <= set(passages)


def test_the_menu_reads_no_history_until_it_has_been_on_screen():
    in_history(sample("solo").read_bytes())
    user = User()
    user.wait(0)
    background.wait()
    assert not scores.path().exists() and "Your best" not in user.sees
    read_history(user.navigator)
    assert "Your best: 810" in user.sees


def test_the_hosts_end_screen_says_who_waits_to_join():
    user = listening()
    begin(user, waiting=game_of(CROWD).players[-1:]).wait(20)
    assert "Zoë is waiting to join." in user.sees and "Zoë is waiting" in user.told()[-1]


def test_no_reaction_shows_or_is_sent_until_the_ranks_are_out(user):
    said = reactions(GAME.players[1:], user.window.time)
    begin(user, reactions=said).wait(3)
    bubbles = [m for m in user.frame.marks if isinstance(getattr(m, "shape", None), Reaction)]
    assert bubbles == [] and not user.can("react")
    user.press(key.E, pause=0.5)
    assert user.screen == "Final" and "Wow!" in user.sees and user.can("react")


@pytest.mark.parametrize(
    ("best", "words"), [(1850, "850 to go"), (1000, "Level"), (830, "170 above")]
)
def test_the_table_says_how_far_off_the_best_is(user, best, words):
    seat = user.navigator.current_game.sit_alone("Ana")
    open_table(user.navigator, seat, lambda _: None, best=lambda: best)
    assert f"{best:,} Your best {words}" in user.sees
