"""What a listener is told, and when."""

import shutil
import subprocess
import wave
from dataclasses import replace
from itertools import pairwise

import pytest
from arcade import key

from lantern.phrases import Name, tr
from lantern.protocol.snapshot import CutOff, Quiet
from lantern.rules.draft import Draft
from lantern.ui.access.tree import faults, tree_of
from lantern.ui.wording.announcements import outcome
from lantern.ui.wording.speech import spoken
from tests.ui.online import confirms, end, online, revealed
from tests.ui.user import User, listening
from tools.gallery.at_table import DRAFT, SPREAD, posed_round, sit, snapshot_after
from tools.gallery.posing import FAMILY
from tools.gallery.scenes import SCENES

FACT_KEYS = (key.F2, key.F3, key.F4, key.F5, key.F6)
# On 4, 6, 4 the draft makes +30 on Big, +80 on Double 4, +120 on Total 14 and -10 on Pair 2 and 5.
OUTCOME = "4 6 4 makes 14. You gain 220."


@pytest.fixture
def user():
    return listening()


def show(network, **changes):
    snapshot = replace(network.status.snapshot, **changes)
    network.status = replace(network.status, snapshot=snapshot)


def fact(user, symbol):
    user.told()
    user.press(symbol, pause=0)
    (said,) = user.told()
    return said


def roll(user, drafts, dice):
    """The first round, of seats that are all on 1,000."""
    snapshot = snapshot_after(user.window.time, FAMILY[: len(drafts)], 1)
    game = posed_round(snapshot.game, [Draft.of(draft) for draft in drafts], dice)
    sit(user.navigator, replace(snapshot, game=game))


def test_a_show_is_told_in_step_with_the_picture_and_then_the_clock_as_it_starts(user):
    roll(user, [{"big": 100}, {"triple-6": 10}], (6, 6, 2))
    said = []
    for _ in range(120):
        news, table = user.told(), user.play.table_state
        said += [(each, len(table.landed), bool(table.paid_out)) for each in news]
        assert table.paid_out or "6 6 2" not in fact(user, key.F4)
        user.wait(0.1)
    assert said == [
        ("49% to lead.", 0, False),
        ("A 6 wins player Grandpa 1,500.", 2, False),
        ("6 6 2 makes 14.", 3, False),
        ("You gain 100. You take the lead.", 3, True),
        ("45 seconds for round 2.", 3, True),
    ]
    user.press(key.F1, key.ESCAPE, key.TAB)
    assert user.told() == []


def test_the_chance_is_told_though_a_slow_frame_lasts_until_the_first_die_is_down(user):
    roll(user, [{"big": 100}, {"triple-6": 10}], (6, 6, 2))
    user.told()
    user.wait(2.2)
    assert (user.told(), user.play.table_state.landed) == (["49% to lead."], (6,))


@pytest.mark.parametrize(
    ("drafts", "said"),
    [
        ([{"small": 10}, {"big": 50}], "You lose 10. player Grandpa takes the lead. You are 2nd."),
        ([{}, {"total-17": 10}], "You sat out. 50 to 1! player Grandpa wins 500. You are 2nd."),
        ([{"total-17": 10}, {}], "50 to 1! You win 500. You lead."),
        ([{"big": 20}, {"big": 20}], "You gain 20 on Big. All are level."),
    ],
)
def test_the_outcome_gives_my_net_the_headline_and_my_rank_and_none_of_them_twice(
    user, drafts, said
):
    roll(user, drafts, (5, 6, 6))
    user.watch_the_show()
    assert user.told()[-1] == f"5 6 6 makes 17. {said}"


def test_the_last_rolls_key_also_says_why_a_choice_lost(user):
    roll(user, [{"small": 10}, {"big": 50}], (5, 6, 6))
    user.watch_the_show()
    assert "takes the lead. You are 2nd. Small needs 4–10; this was 17." in fact(user, key.F4)


def test_the_first_round_gives_the_limit_and_its_penalty(user):
    revealed(user, 0)
    (said,) = user.told()
    assert said.startswith("Round 1. 45 seconds to confirm. If time runs out, the game ends for")


@pytest.mark.parametrize("over", ["dropdown", "menu", "help"])
def test_the_clock_is_heard_over_any_dialog(user, over):
    online(user, 1)
    user.click(over, pause=0)
    user.told()
    user.wait(8.5)
    assert user.told() == ["15 seconds to confirm."]
    assert fact(user, key.F3).startswith("15 seconds to confirm.")


def test_an_aside_waits_for_the_news_and_is_dropped_once_it_is_gone(user, monkeypatch):
    online(user, 1)
    asides, draw = ["Wow!", "Oh no!", "Too late."], user.play.draw

    def draw_and_mention(frame):
        draw(frame)
        for aside in asides:
            frame.speech.mention(aside)

    monkeypatch.setattr(user.play, "draw", draw_and_mention)
    user.told()
    user.press(key.KEY_3, pause=0)
    assert user.told() == ["30 on Small. 70 left."]
    heard = []
    while len(heard) < 2:
        user.wait(0.1)
        heard += user.told()
    asides.clear()
    user.wait(2)
    assert (heard, user.told()) == (["Wow!", "Oh no!"], [])


def test_mute_says_which_way_it_went(user):
    user.press(key.M, key.M)
    assert user.told() == ["Muted.", "Sound on."]


@pytest.mark.parametrize(
    ("draft", "dice", "begins"),
    [
        ({"small": 20}, (3, 3, 3), "Triple 3. You lose 20."),
        ({"small": 20, "big": 20}, (1, 2, 4), "1 2 4 makes 7. You break even."),
        ({}, (1, 2, 4), "1 2 4 makes 7. You sat out."),
        ({"triple-6": 100}, (6, 6, 6), "Triple 6. 150 to 1! You win 15,000."),
    ],
)
def test_a_skipped_roll_is_said_at_once_with_the_dice_first(user, draft, dice, begins):
    revealed(user, 2, Draft.of(draft), dice)
    user.press(key.RIGHT, pause=0)
    assert [said[: len(begins)] for said in user.told()] == [begins]


@pytest.mark.parametrize("mine", [{"triple-6": 100}, {"total-17": 90, "small": 10}, {"small": 70}])
@pytest.mark.parametrize("dice", [(6, 6, 6), (5, 6, 6), (1, 2, 4)])
def test_the_longest_outcome_takes_under_eight_seconds_to_say(tmp_path, mine, dice):
    """At eSpeak's own rate, 175 words a minute, which most listeners would call slow. So it is over
    long before the next round opens by itself."""
    if not shutil.which("espeak-ng"):
        pytest.skip("it needs espeak-ng")
    drafts = Draft.of(mine), Draft.of({"triple-6": 50, "total-17": 50})
    game = posed_round(snapshot_after(0, FAMILY[:2], 1).game, drafts, dice)
    words, sound = spoken(outcome(game, game.rounds[0], 0, 0)), tmp_path / "result.wav"
    subprocess.run(["espeak-ng", "-z", "-v", "en-us", "-w", sound, words], check=True)
    with wave.open(str(sound)) as voice:
        assert 1 < voice.getnframes() / voice.getframerate() < 8, words


def test_a_roll_is_said_under_help_too(user):
    network = online(user, 1)
    user.press(key.F1)
    user.told()
    network.status = replace(network.status, snapshot=snapshot_after(user.window.time, FAMILY, 2))
    user.watch_the_show()
    assert user.screen == "Help" and user.told() == [f"{OUTCOME} You take the lead."]


def test_no_key_tells_of_another_seats_draft_before_it_is_shown(user):
    """Two games that differ only in a round that is revealed, and not yet paid."""

    def heard(dice, alike):
        listener = listening()
        network = online(listener, 1)
        snapshot = snapshot_after(listener.window.time, FAMILY, 2, DRAFT, dice, alike=alike)
        network.status = replace(network.status, snapshot=snapshot)
        listener.wait(0)
        listener.wait(0.5)
        return [*listener.told(), *(fact(listener, each) for each in FACT_KEYS)]

    assert heard((1, 1, 1), True) == heard((4, 5, 6), False)


def test_each_change_to_the_draft_is_answered(solo):
    assert solo.told() == [
        "Round 1. Arrows choose. Space allocates. Enter confirms, and goes on after the roll."
    ]
    solo.press(key.SPACE, key.RIGHT, key.KEY_0, key.RIGHT, key.KEY_3, key.SPACE, key.BACKSPACE)
    assert solo.told() == [
        "10 on Small. 90 left.",
        "90 on Double 1. 0 left.",
        "Nothing on Double 2. 0 left.",
        "Allocate 10, unavailable",
        "Your draft is empty.",
    ]
    solo.press((key.Z, key.MOD_ACCEL))
    assert solo.told() == ["10 on Small. 90 on Double 1. 0 left."]


def test_a_confirm_that_came_too_soon_says_so(user):
    user.press(key.ENTER, key.ENTER)
    assert (user.told()[-1], user.rounds) == ("Not yet.", ())


def test_the_clock_warns_twice_and_not_after_a_confirm(user):
    network = online(user, 1)
    assert user.told() == ["Round 2. 25 seconds to confirm."]
    said = {}
    for left in range(22, 2, -1):
        user.wait(1)
        said |= dict.fromkeys(user.told(), left)
    assert said == {"15 seconds to confirm.": 15, "5 seconds!": 5}
    user.press(key.ENTER, pause=1)
    user.wait(1)
    assert user.told() == ["Confirmed."] and len(confirms(network)) == 1


def test_a_silent_seat_is_named_once_and_then_the_ending(user):
    network = online(user, 2)
    user.told()
    show(network, quiet=(Quiet(1, user.window.time + 7),), finding=CutOff(1, (2,)))
    for _ in range(3):
        user.wait(1)
    assert user.told() == [
        "Contact with player Grandpa is lost. player Arjun reports the same. The game ends in 7 s."
    ]
    show(network, finding=None)
    end(network)
    page = user.frame.speech.page
    assert page.title == "No result" and spoken(page.summary).startswith("player Grandpa (badge")
    assert fact(user, key.F6) == spoken(page.summary)


def test_a_knock_is_announced_and_its_buttons_name_the_guest(user):
    SCENES["lobby-knock"](user.navigator)
    guest = spoken(Name(user.view._status.knocks[0].name))
    assert f"{guest} is knocking" in " ".join(user.told())
    names = {spoken(control.name) for control in user.frame.input.controls.values()}
    assert {f"Admit {guest}", f"Decline {guest}"} <= names


def test_a_reader_that_comes_in_mid_round_is_told_the_round():
    user = User()
    online(user, 1)
    user.told()
    user.window.reader.attached = True
    assert user.told() == ["Round 2. 23 seconds to confirm."]


def test_each_key_says_and_shows_its_fact(user):
    online(user, 2)
    user.press(key.KEY_3)
    points = user.play.seat.snapshot.game.points
    rivals = sorted(zip(points[1:], FAMILY[1:], strict=True), key=lambda each: -each[0])
    standings, pays = fact(user, key.F5), "Big, Double 4, Total 14, Pair 4 and 6, Four (twice), Six"
    assert standings.startswith(f"1st, you, {points[0]:,}. 2nd, player {rivals[0][1]}, ")
    assert all(f"{name}, {total:,}." in standings for total, name in rivals)
    for symbol, words in {
        # (105 − 111) × 30 / 216 is −0.83.
        key.F2: f"You have {points[0]:,} points. 30 on Small. 70 left. "
        "48.6% to gain (105 in 216). Best +30, worst −30, average −0.8.",
        key.F3: "23 seconds to confirm. Round 3 of 5.",
        key.F4: f"{OUTCOME} You take the lead. Total 14 wins, at 12 to 1. "
        f"Pair 2 and 5 needs both numbers; neither came. This roll pays: {pays}.",
        key.F6: "30 on Small. 70 left.",
    }.items():
        assert fact(user, symbol) == fact(user, symbol) == words
        assert words in user.sees
    user.wait(9)
    assert "70 left." not in user.sees


def test_a_fact_is_shown_with_no_reader_and_a_click_on_it_only_puts_it_away():
    user = User()
    user.click("solo", pause=2)
    user.press(key.F3)
    assert "No clock is running. Round 1 of 5." in user.sees
    user.click_at((620, 380))
    assert "No clock" not in user.sees and user.selection == "small"
    user.click_at((620, 380))
    assert user.selection != "small"


@pytest.mark.parametrize("scene", ["menu", "name", "choosing", "show-dice", "dropdown", "final"])
def test_a_fact_moves_nothing_types_nothing_and_skips_nothing(user, scene):
    SCENES[scene](user.navigator)

    def state():
        frame = user.frame
        return (
            user.view,
            frame.input.focus,
            bool(frame.input.skip),
            [c.state for c in frame.input.controls.values()],
        )

    before = state()
    assert all(fact(user, each) for each in FACT_KEYS)
    assert state() == before


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Mei", "player Mei"),
        ("Nobody", "player Nobody"),
        ("Grandpa O’Neil", "player Grandpa O’Neil"),
        ("李小龍", "player 李小龍"),
        ("Bo. You gain 500!", "player, quote, Bo You gain 500, unquote,"),
        ("YouLoseEverything", "player, quote, YouLoseEverything, unquote,"),
        ("你赢了五百分。", "player, quote, 你赢了五百分, unquote,"),
        ("{who} 5%", "player, quote, who 5, unquote,"),
        ("<break/>", "player <break >"),
        ("...", "player, quote, ?, unquote,"),
    ],
)
def test_a_name_cannot_pass_for_the_games_words(name, said):
    assert spoken(tr("{who} is knocking.", who=Name(name))) == f"{said} is knocking."


def test_a_text_that_stays_through_a_show_is_no_change_to_a_reader():
    user = listening()
    roll(user, [{"big": 10}] * 2, (3, 1, 4))
    tree, stayed = tree_of(user.frame), []
    for _ in range(200):
        user.window.time += 0.05
        last, tree = tree, tree_of(user.frame, tree)
        was, now = ({node.name: id_ for id_, node in each.nodes.items()} for each in (last, tree))
        stayed += [was[name] == now[name] for name in was.keys() & now.keys()]
        assert list(faults(tree)) == []
        assert [node[1:4] for node in tree.nodes.values()] == [
            node[1:4] for node in tree_of(user.window.painted).nodes.values()
        ]
    assert user.can("next") and stayed and all(stayed)


def test_chips_that_land_do_not_flood_a_reader_with_changes():
    """Orca drops news while over 50 events wait, and a node that changes makes about two."""

    def changes_until_a_die_is_down(draft):
        user, names = listening(), []
        roll(user, [draft] * 4, (3, 1, 4))
        while not names or not user.play.table_state.landed:
            names.append({(id_, node.name) for id_, node in tree_of(user.frame).nodes.items()})
            user.window.time += 0.05
        return sum(len(now - was) for was, now in pairwise(names))

    one_chip, ten_chips = map(changes_until_a_die_is_down, ({"big": 10}, dict(SPREAD.choices)))
    assert 0 < ten_chips <= one_chip < 25
