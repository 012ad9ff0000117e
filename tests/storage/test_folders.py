import sys

import pytest

from lantern.storage import folders, profile, settings


def places():
    return [settings.path(), profile.path(), folders.transcripts(), folders.logs()]


def test_lantern_home_holds_everything_and_may_be_relative(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANTERN_HOME", "here")
    names = ["settings.json", "profile.json", "transcripts", "logs"]
    assert places() == [tmp_path / "here" / name for name in names]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's folders")
def test_without_lantern_home_things_go_to_the_users_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("LANTERN_HOME", "")
    monkeypatch.setenv("HOME", str(tmp_path))
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.delenv(f"XDG_{kind}_HOME", raising=False)
    assert [str(place.relative_to(tmp_path)) for place in places()] == [
        ".config/triad-lantern/settings.json",
        ".local/share/triad-lantern/profile.json",
        ".local/share/triad-lantern/transcripts",
        ".local/state/triad-lantern/log",
    ]
