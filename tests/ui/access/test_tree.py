"""What a screen reader finds on a screen, and what it may do there."""

import pytest
from arcade import key

from lantern.phrases import Name, tr
from lantern.rules.predictions import PREDICTIONS
from lantern.ui.access.tree import ROOT, Request, faults, node_id, tree_of
from lantern.ui.drawing.controls import Role
from lantern.ui.widgets.question import Choice, Question
from tests.ui.online import confirms, online
from tests.ui.user import listening
from tools.gallery.scenes import SCENES


def at(scene, size=(1280, 720)):
    user = listening(size)
    SCENES[scene](user.navigator)
    return user


def node(user, control):
    frame = user.frame
    return tree_of(frame).nodes[node_id(frame, control)]


def ask(user, control, request=Request.PRESS, text="", pause=0.5):
    user.send("on_reader_action", node_id(user.frame, control), request, text)
    user.wait(pause)


def texts(user):
    return [each.name for each in tree_of(user.frame).nodes.values() if each.role is Role.TEXT]


@pytest.mark.parametrize("scene", ["menu", "choosing", "lobby-knock", "settings", "help-keys"])
def test_the_trees_focus_follows_tab(scene):
    user, visited = at(scene), set()
    user.wait(2)
    for _ in range(6):
        user.press(key.TAB, pause=0)
        control = user.frame.input.controls[user.focus]
        assert tree_of(user.frame).focus == node_id(user.frame, control.active or user.focus)
        visited.add(user.focus)
    assert len(visited) > 3


def test_each_fault_that_would_panic_the_library_is_found():
    tree = tree_of(listening().frame)
    root, solo = tree.nodes[ROOT], tree.nodes[tree.focus]
    without_solo = {id_: each for id_, each in tree.nodes.items() if each is not solo}
    broken = [
        tree._replace(focus="nowhere"),
        tree._replace(nodes=without_solo, focus=ROOT),
        tree._replace(nodes=tree.nodes | {"stray": solo._replace(id="stray")}),
        tree._replace(nodes=tree.nodes | {ROOT: root._replace(children=(*root.children, solo.id))}),
        tree._replace(nodes=tree.nodes | {solo.id: solo._replace(children=(ROOT,))}),
    ]
    assert [len(list(faults(each))) for each in broken] == [1] * 5


def test_the_board_is_a_grid_in_the_pay_tables_order_with_the_selected_cell_as_the_focus():
    user = at("result")
    tree, grid = tree_of(user.frame), node(user, "table")
    rows = [tree.nodes[row] for row in grid.children]
    assert grid.role is Role.GRID and [len(row.children) for row in rows] == [2, 6, 7, 14, 15, 6]
    cells = [tree.nodes[cell].name for row in rows for cell in row.children]
    assert cells == [prediction.name for prediction in PREDICTIONS]
    user.click("cell-double-2")
    user.press(key.RIGHT)
    assert tree_of(user.frame).focus == node(user, "cell-double-3").id


def test_a_cell_says_its_payout_my_points_and_whether_it_won():
    def cells(scene):
        user = at(scene)
        return [
            node(user, f"cell-{c}").description for c in ("big", "pair-2-5", "single-4", "small")
        ]

    terms = [
        "The dice add up to 11–17, but not as a triple. 105 ways in 216",
        "Both 2 and 5 appear. 30 ways in 216",
        "One, two or three dice show 4. 91 ways in 216",
        "The dice add up to 4–10, but not as a triple. 105 ways in 216",
    ]
    held = ["pays 1 to 1, 30 points on it", "pays 5 to 1, 10 points on it", "pays 1, 2 or 3 to 1"]
    # The roll is 4, 6, 4.
    after = [f"{held[0]}, won", f"{held[1]}, lost", f"{held[2]}, won"]
    for scene, firsts in ("choosing", held), ("show-dice", held), ("result", after):
        pairs = zip([*firsts, "pays 1 to 1"], terms, strict=True)
        assert cells(scene) == [f"{first}. {rest}" for first, rest in pairs]


def test_text_that_is_only_drawn_is_in_the_tree_too_but_no_label_of_a_control():
    assert texts(at("menu")) == ["Triad Lantern", "Sic Bo for free, fictional points"]


def test_help_is_read_by_the_paragraph_to_its_end():
    user, read = at("help-fairness", (640, 360)), []
    user.wait()
    for _ in range(7):
        user.press(key.DOWN, pause=0)
        tree = tree_of(user.frame)
        read.append(tree.nodes[tree.focus].name)
    assert read[0] == "Nobody controls the dice" and len(set(read)) == 6
    assert read[-1].startswith("It proves what its keys signed") and read[-1].endswith("same one.")


@pytest.mark.parametrize("scene", ["help-playing", "round-choices", "dropdown", "choosing"])
def test_keys_act_the_same_with_and_without_a_reader(scene):
    users = at(scene, (640, 360)), at(scene, (640, 360))
    users[1].window.reader.attached = False
    for symbol in (key.DOWN, key.DOWN, key.UP, key.END, key.TAB, key.HOME, key.PAGEDOWN, key.TAB):
        for user in users:
            user.press(symbol)
        assert users[0].frame.marks == users[1].frame.marks and users[0].focus == users[1].focus


def test_the_open_list_holds_all_fifty():
    nodes = tree_of(at("dropdown").frame).nodes.values()
    (listed,) = (each for each in nodes if each.role is Role.LIST)
    assert len(listed.children) == 50


def test_a_triple_says_that_there_are_cells_above_and_below_only_where_there_are():
    wide, small = at("choosing-triples"), at("choosing-triples", (360, 640))
    hints = {1: "more below", 2: "more above and below", 6: "more above"}
    for face, hint in hints.items():
        assert f", {hint}. " in node(wide, f"cell-triple-{face}").description
        assert "more" not in node(small, f"cell-triple-{face}").description


def test_a_dialog_hides_what_is_beneath_and_gives_its_question():
    tree = tree_of(at("online-leave").frame)
    dialog = tree.nodes[tree.nodes[ROOT].children[0]]
    assert (dialog.role, dialog.name) == (Role.DIALOG, "Menu")
    assert dialog.description == "Leaving ends the game for everyone, with no result."
    assert Role.CELL not in {each.role for each in tree.nodes.values()}


def test_a_reader_presses_a_cell_only_to_select_it():
    user = listening()
    network = online(user, 1)
    ask(user, "cell-big")
    ask(user, "confirm", Request.FOCUS)
    ask(user, "confirm", Request.SET_TEXT, "1")
    assert (user.selection, user.draft, user.focus, confirms(network)) == ("big", {}, "confirm", [])
    ask(user, "cell-total-9", Request.FOCUS)
    ask(user, "allocate")
    assert (user.focus, user.draft) == ("table", {"total-9": 10})


def test_a_reader_cannot_confirm_before_the_button_is_armed_or_twice():
    user = listening()
    ask(user, "solo")
    ask(user, "confirm")
    assert user.rounds == ()
    user.wait(2)
    ask(user, "confirm", pause=0)
    user.watch_the_show()
    ask(user, "next", pause=0.1)
    ask(user, "table", pause=0)
    ask(user, "confirm", pause=0)
    assert (len(user.rounds), user.draft) == (1, {})


def test_a_readers_press_only_skips_a_roll():
    user = at("show-150-to-1")
    ask(user, "next")
    assert user.frame.input.skip is None and user.can("next")


def test_an_action_meant_for_an_earlier_view_does_nothing():
    user = at("settings")
    back = node(user, "back").id
    user.press(key.F1)
    user.send("on_reader_action", back, Request.PRESS, "")
    assert user.screen == "Help"


def test_a_reader_sets_a_fields_text_within_its_limits():
    user = at("name")
    user.type("Old")
    ask(user, "name", Request.SET_TEXT, "Mei\u202e" + "x" * 40)
    assert node(user, "name").value == "Mei" + "x" * 21
    ask(user, "name", Request.SET_TEXT, "")
    assert node(user, "name").value == ""


def test_a_name_that_is_spelt_like_the_games_words_is_still_spoken_as_a_name():
    user = listening()

    def said(**labels):
        choices = tuple(Choice(id_, label) for id_, label in labels.items())
        user.navigator.ask(Question(tr("Title"), tr("Text"), choices))
        return [node(user, id_).name for id_ in labels]

    assert said(first=tr("Settings")) == ["Settings"]
    assert said(first=Name("Settings")) == ["player Settings"]
    within_a_phrase = tr("{name}", name=Name("Settings"))
    assert said(first=tr("Settings"), second=within_a_phrase) == ["Settings", "player Settings"]
