"""What each system's adapter hands to the library, whose own adapters are stood in for."""

import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import accesskit
import pytest
from arcade import key

from lantern.ui.access import linux, macos, reader
from lantern.ui.access.macos import MacAdapter
from lantern.ui.access.tree import Request, node_id, tree_of
from lantern.ui.access.windows import WindowsAdapter
from tests.ui.user import listening
from tools.bootstrap.environment import ROOT

OPENERS = {
    "linux": lambda calls: linux.LinuxAdapter(calls),
    "windows": lambda calls: WindowsAdapter(calls, 1234),
    "macos": lambda calls: MacAdapter(calls, 1234),
}


class Native:
    """Keeps each update, and gives events to raise as the adapters of Windows and macOS do."""

    def __init__(self, *arguments):
        self.arrive, self.ask, *_ = filter(callable, arguments)
        self.updates, self.nodes, self.events = [], {}, Mock()
        self.set_root_window_bounds = self.update_window_focus_state = Mock()
        self.update_view_focus_state = Mock(return_value=self.events)

    def update_if_active(self, give):
        self.updates.append(update := give())
        self.nodes.update(update.nodes)
        return self.events

    def named(self, name, role):
        alike = ((number, node) for number, node in self.nodes.items() if node.role == role)
        return next(each for each in alike if each[1].label.startswith(name))

    def cell(self, name):
        return self.named(name, accesskit.Role.CELL)

    @property
    def news(self):
        """Each live region, with the place of the update that it came in."""
        updates = enumerate(self.updates)
        return [(at, n, node.value) for at, u in updates for n, node in u.nodes if node.live]


class Bridge:
    """A user's frames, shown to a real `Reader` that has just been asked for them."""

    def __init__(self, system):
        self.user = listening((1280, 720))
        self.window = Mock(open_adapter=OPENERS[system], get_location=lambda: (0, 0))
        self.reader = reader.Reader(self.window)
        self.reader.open()
        self.native = self.reader._adapter._native

    def attach(self):
        assert self.native.arrive() is None
        assert not [*self.reader.catch_up()] and self.reader.attached

    def show(self, *news):
        self.native.updates.clear()
        for each in news:
            self.reader.announce(each)
        self.reader.show(self.user.frame)
        return [node for update in self.native.updates for _, node in update.nodes]


@pytest.fixture(params=OPENERS)
def system(request):
    return request.param


@pytest.fixture
def bridge(system, monkeypatch):
    for module in ("unix", "windows", "macos"):
        natives = SimpleNamespace(Adapter=Native, SubclassingAdapter=Native)
        natives.add_focus_forwarder_to_window_class = Mock()
        monkeypatch.setattr(accesskit, module, natives, raising=False)
    monkeypatch.setattr(linux.LinuxAdapter, "_call", lambda _, method, *given: method(*given))
    monkeypatch.setattr(linux, "_orca_is_old", lambda: False)
    return Bridge(system)


@pytest.fixture
def table(bridge):
    bridge.user.click("solo", pause=3)
    bridge.attach()
    bridge.show()
    return bridge


def test_the_library_is_not_loaded_with_the_window():
    check = "import sys, lantern.ui.access.reader; sys.exit('accesskit' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check], cwd=ROOT) == 0


def test_with_no_reader_no_tree_is_made_and_no_news_is_kept(bridge, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reader, "tree_of", made := Mock())
        assert not bridge.show("Unheard.") and not made.called
    bridge.attach()
    assert bridge.show() and not bridge.native.news


def test_only_what_changed_is_sent(table):
    table.user.send("on_text_motion", key.MOTION_RIGHT)  # The first pick also opens the preview.
    table.show()
    assert not table.show()
    table.user.send("on_text_motion", key.MOTION_RIGHT)
    assert 0 < len(table.show()) < len(table.native.nodes) / 5
    assert table.native.updates[-1].focus == table.native.cell("Double 2")[0]


def test_news_comes_after_the_focus_in_order_and_again_if_it_is_the_same(table):
    table.user.send("on_text_motion", key.MOTION_RIGHT)
    table.show("One.", "Two.")
    [(at, first, words)] = table.native.news
    assert at == len(table.native.updates) - 1 > 0 and words == "One. Two."
    table.show("One. Two.")
    [(_, second, words)] = table.native.news
    assert second != first and words == "One. Two."
    assert not table.show()


def test_a_cell_has_its_row_and_column_and_a_choice_its_place_in_the_set(table):
    _, cell = table.native.cell("Double 3")
    assert (cell.row_index, cell.column_index) == (1, 2)
    choices = [node for node in table.native.nodes.values() if node.position_in_set is not None]
    assert (choices[1].label, choices[1].position_in_set) == ("20 points", 1)
    assert any(node.language == "en" for node in table.native.nodes.values())


def test_a_bad_tree_is_kept_from_the_library_but_its_news_is_not(table, monkeypatch, caplog):
    monkeypatch.setattr(reader, "tree_of", lambda *each: tree_of(*each)._replace(focus="lost"))
    for _ in range(2):
        table.show("Still here.")
        assert [update.focus for update in table.native.updates] == [table.native.cell("Small")[0]]
    assert table.reader.attached and caplog.text.count("the focus, lost, is missing") == 1


def test_a_request_reaches_the_main_thread_only_if_its_control_offers_it(bridge):
    bridge.user.click("join", pause=2)
    bridge.attach()
    bridge.show()
    field, _ = bridge.native.named("Type a name", accesskit.Role.TEXT_INPUT)
    typed = accesskit.ActionDataKind.VALUE, "Zoë"
    bridge.window.wake.reset_mock()
    for target, action, data in (
        (field, accesskit.Action.CLICK, None),
        (field, accesskit.Action.SET_VALUE, (accesskit.ActionDataKind.NUMERIC_VALUE, 1.0)),
        (10**9, accesskit.Action.FOCUS, None),
        (field, accesskit.Action.SET_VALUE, typed),
    ):
        bridge.native.ask(SimpleNamespace(target=target, action=action, data=data))
    assert bridge.window.wake.called
    frame = bridge.user.frame
    assert [*bridge.reader.catch_up()] == [
        (node_id(frame, frame.input.focus), Request.SET_TEXT, "Zoë")
    ]


@pytest.mark.parametrize("system", ["windows", "macos"])
def test_the_events_of_each_update_are_raised(table):
    table.native.events.reset_mock()
    table.user.send("on_text_motion", key.MOTION_RIGHT)
    table.show("News.")
    assert table.native.events.raise_events.call_count == len(table.native.updates) > 1


@pytest.mark.parametrize("system", ["macos"])
def test_on_macos_the_focus_is_reported_by_hand_and_a_cells_name_has_its_payout(table):
    table.window.has_focus.return_value = False
    table.reader.window_changed()
    table.show()
    table.native.update_view_focus_state.assert_called_with(False)
    assert (
        table.native.cell("Small,")[1].label
        == "Small, pays 1 to 1. The dice add up to 4–10, but not as a triple. 105 ways in 216"
    )


@pytest.mark.parametrize("system", ["macos"])
def test_on_macos_the_focus_is_forwarded_once_and_a_lists_item_has_a_value(table):
    forward = accesskit.macos.add_focus_forwarder_to_window_class
    macos._forward_focus.cache_clear()
    forward.reset_mock()
    for _ in range(2):
        MacAdapter(Mock(), 1234)
    forward.assert_called_once_with("PygletWindow")
    table.user.click("dropdown")
    table.show()
    assert table.native.named("Big", accesskit.Role.LIST_BOX_OPTION)[1].value == "Big, pays 1 to 1"


def test_a_panic_on_the_main_thread_drops_the_adapter(table):
    table.native.update_if_active = Mock(side_effect=type("Panic", (BaseException,), {}))
    table.show("News.")
    assert not [*table.reader.catch_up()] and not table.reader.attached


def test_a_library_that_cannot_be_loaded_leaves_the_game_without_a_reader(caplog):
    lacking = reader.Reader(Mock(open_adapter=Mock(side_effect=ImportError("no such DLL"))))
    lacking.open()
    assert not [*lacking.catch_up()] and not lacking.attached and "no such DLL" in caplog.text
