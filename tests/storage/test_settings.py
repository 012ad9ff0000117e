import errno
import json
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantern.protocol.looks import Emblem, Hue
from lantern.storage import settings
from lantern.storage.settings import DisplayMode, RecentTable, Settings, Store
from lantern.ui.wording.storage import file_problem

SAMPLE = (Path(__file__).parent / "samples" / "settings-1.json").read_text(encoding="utf-8")
SAMPLE_2 = (Path(__file__).parent / "samples" / "settings-2.json").read_bytes()
SAMPLE_3 = (Path(__file__).parent / "samples" / "settings-3.json").read_bytes()
SAMPLED = Settings(
    name="Zoë 梅",
    display=DisplayMode.THEATER,
    scale=150,
    volume=40,
    muted=True,
    reduced_motion=True,
    high_contrast=True,
    size=(1280, 720),
    position=(-1920, 40),
    recent=(RecentTable("Kitchen", "192.168.1.20:47800"),),
)


def load():
    store = Store()
    return store.current, store.problem and file_problem(store.problem)


def save(values, store=None):
    store = store or Store()
    store.change(**{field.name: getattr(values, field.name) for field in fields(values)})
    return store.problem and file_problem(store.problem)


def sample_with(**changes):
    return json.dumps(json.loads(SAMPLE) | changes).encode()


def test_a_first_launch_gets_the_defaults_and_writes_nothing(home):
    assert load() == (Settings(), None)
    assert list(home.iterdir()) == []


def test_version_1_becomes_version_3_at_the_first_change():
    settings.path().write_bytes(SAMPLE.encode())
    Store().change(volume=40)
    assert settings.path().read_text(encoding="utf-8") == SAMPLE.replace(": 1,", ": 3,", 1)


def test_version_2_opens_whole():
    settings.path().write_bytes(SAMPLE_2)
    assert load() == (replace(SAMPLED, language="zh_TW"), None)


def test_version_3_is_written_and_read_exactly_as_its_frozen_sample():
    settings.path().write_bytes(SAMPLE_2)
    new = {"emblem": Emblem.KOI, "colour": Hue.ORANGE, "reactions": False}
    Store().change(**new)
    assert settings.path().read_bytes() == SAMPLE_3
    assert load() == (replace(SAMPLED, language="zh_TW", **new), None)


def test_an_unknown_emblem_is_named_and_costs_no_other_setting():
    settings.path().write_bytes(SAMPLE_3.replace(b"koi", b"dragon"))
    loaded, problem = load()
    assert (loaded.emblem, loaded.colour) == (Emblem.FAN, Hue.ORANGE) and "emblem" in problem


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_version_1_loads_however_an_editor_saved_it(encoding, newline):
    settings.path().write_bytes(SAMPLE.replace("\n", newline).encode(encoding))
    assert load() == (SAMPLED, None)


def test_a_setting_that_is_left_out_takes_its_default():
    settings.path().write_text('{"version": 1, "muted": true}')
    assert load() == (Settings(muted=True), None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "isn’t valid JSON"),
        (SAMPLE.encode()[:60], "line 4"),
        (SAMPLE.replace("梅", "").encode("cp1252"), "UTF-8"),
        (b"[]", "no format version"),
        # Python 3.14 goes as deep as its stack allows, and may then find the brackets unclosed.
        (b"[" * 50_000, "too deep|isn’t valid JSON"),
        (b" " * 70_000, "64 KiB"),
        (b'{"version": 1, "scale": ' + b"9" * 5000 + b"}", "too long"),
        (sample_with(version=True), "no format version"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_set_aside_whole_and_reported_once(home, content, cause):
    settings.path().write_bytes(content)
    loaded, warning = load()
    kept = home / "settings.damaged-1.json"
    assert loaded == Settings()
    assert re.search(cause, warning) and str(kept) in warning and warning.isprintable()
    assert kept.read_bytes() == content
    assert load() == (Settings(), None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("scale", 201),
        ("volume", "loud"),
        ("display", "\x1b[2J"),
        ("size", [0, 0]),
        ("position", [2**40, 0]),
        ("recent", ["\ud800"]),
        ("volumne\x1b", {"deep": [1.5]}),
    ],
)
def test_a_bad_or_unknown_setting_costs_only_itself_and_stays_in_the_file(name, value):
    settings.path().write_bytes(sample_with(**{name: value}))
    store = Store()
    default = {name: getattr(Settings(), name)} if hasattr(SAMPLED, name) else {}
    assert store.current == replace(SAMPLED, **default)
    assert store.problem.settings == (name,)
    assert name[:4] in (warning := file_problem(store.problem)) and warning.isprintable()
    store.change(muted=False)
    assert store.problem is None
    expected = sample_with(version=3, muted=False, **{name: value})
    assert json.loads(settings.path().read_bytes()) == json.loads(expected)


@pytest.mark.parametrize("typed", [{"display": "THEATER"}, {"scale": "150"}, {"volume": 40.0}])
def test_a_value_is_read_as_a_person_might_type_it(typed):
    settings.path().write_bytes(sample_with(**typed))
    assert load() == (SAMPLED, None)


def test_two_copies_keep_each_others_changes():
    first, second = Store(), Store()
    first.change(muted=True)
    second.change(size=(800, 600))
    assert load() == (Settings(muted=True, size=(800, 600)), None)
    second.change(muted=False)
    first.change(volume=5)
    assert load() == (Settings(volume=5, size=(800, 600)), None)


def test_two_copies_keep_each_others_recent_tables():
    first, second = Store(), Store()
    tables = [RecentTable(f"Table {n}", f"192.168.1.{n}:47800") for n in range(6)]
    for store, table in zip([first, second] * 3, tables, strict=True):
        store.remember_table(table, table.address)
    assert load()[0].recent == second.current.recent == tuple(tables[:0:-1])
    first.remember_table(moved := RecentTable("Moved", "192.168.1.9:47800"), tables[4].address)
    assert load()[0].recent == (moved, tables[5], tables[3], tables[2], tables[1])


def test_copies_that_save_at_the_same_moment_lose_nothing():
    changes = [{"muted": True}, {"volume": 5}, {"scale": 150}, {"name": "Mei"}]
    together = threading.Barrier(len(changes))

    def change(values):
        store = Store()
        together.wait()
        store.change(**values)

    with ThreadPoolExecutor(len(changes)) as copies:
        list(copies.map(change, changes))
    assert load() == (Settings(name="Mei", scale=150, volume=5, muted=True), None)


def test_what_could_not_be_saved_is_saved_on_closing():
    store = Store()
    settings.path().mkdir()
    store.change(muted=True)
    store.remember_table(SAMPLED.recent[0], "")
    settings.path().rmdir()
    store.save()
    assert load() == (Settings(muted=True, recent=SAMPLED.recent), None)


def test_an_override_holds_for_one_run():
    store = Store()
    store.override(name="Guest")
    store.change(muted=True)
    assert store.current == Settings(name="Guest", muted=True)
    assert load() == (Settings(muted=True), None)


def test_a_change_that_could_not_be_saved_is_saved_with_the_next():
    store = Store()
    settings.path().mkdir()
    store.change(muted=True)
    assert store.problem and store.current.muted
    settings.path().rmdir()
    store.change(volume=5)
    assert load() == (Settings(muted=True, volume=5), None)


def test_a_second_damaged_file_does_not_replace_the_first(home):
    for content in (b"first", b"second"):
        settings.path().write_bytes(content)
        load()
    assert [path.read_bytes() for path in sorted(home.iterdir())] == [b"first", b"second"]


def test_a_file_damaged_during_play_is_set_aside_before_saving(home):
    store = Store()
    settings.path().write_bytes(b"half an edit")
    assert "set aside" in save(SAMPLED, store)
    assert (home / "settings.damaged-1.json").read_bytes() == b"half an edit"
    assert load() == (SAMPLED, None)


def test_a_newer_versions_file_is_neither_read_nor_replaced():
    newer = sample_with(version=4, theme="dawn")
    settings.path().write_bytes(newer)
    loaded, warning = load()
    assert loaded == Settings() and "newer" in warning
    assert "newer" in save(SAMPLED)
    assert settings.path().read_bytes() == newer


def test_an_unwritable_folder_costs_only_a_warning(tmp_path, monkeypatch):
    (tmp_path / "home").write_text("a file")
    monkeypatch.setenv("LANTERN_HOME", str(tmp_path / "home"))
    assert load() == (Settings(), None)
    assert "a file is where its folder should be" in save(SAMPLED)


def test_an_unreadable_file_is_reported():
    settings.path().mkdir()
    loaded, warning = load()
    assert loaded == Settings() and "can’t be read" in warning


def test_a_full_disk_leaves_the_old_settings_and_no_litter(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save(SAMPLED)
    monkeypatch.setattr(os, "fsync", full)
    assert "no space left" in save(Settings())
    assert load() == (SAMPLED, None)
    assert [path.name for path in home.iterdir() if path.suffix != ".lock"] == ["settings.json"]


def test_a_value_that_would_not_load_is_not_saved():
    save(SAMPLED)
    assert "size" in save(replace(SAMPLED, size=(0, 0)))
    assert load() == (SAMPLED, None)


def test_names_in_the_file_cannot_steer_a_label_or_terminal():
    hostile = "A\x1b\u202e\ud800" + "b" * 200
    settings.path().write_bytes(
        sample_with(name=hostile, recent=[{"name": "\x07T", "address": ""}])
    )
    loaded, _ = load()
    assert loaded.name == "A" + "b" * 23
    assert loaded.recent == (RecentTable("T", ""),)


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")
def test_a_linked_file_stays_linked(tmp_path):
    (tmp_path / "mine.json").write_text(SAMPLE, encoding="utf-8")
    settings.path().symlink_to(tmp_path / "mine.json")
    save(Settings(volume=5))
    assert json.loads((tmp_path / "mine.json").read_bytes())["volume"] == 5


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@given(field=st.sampled_from(sorted(json.loads(SAMPLE).keys() - {"version"})), value=JSON)
def test_whatever_a_field_holds_the_settings_that_load_can_be_saved(field, value):
    settings.path().write_bytes(sample_with(**{field: value}))
    loaded, _ = load()
    assert save(loaded) is None
    assert load() == (loaded, None)
    assert replace(loaded, **{field: None}) == replace(SAMPLED, **{field: None})
