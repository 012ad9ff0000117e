import json
import subprocess
import tarfile
import zipfile

import pytest

from lantern import __version__
from tools.bootstrap.environment import ROOT

pytestmark = pytest.mark.xdist_group("wheel")


def test_the_wheel_holds_two_packages_every_asset_and_the_licence(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    record = f"triad_lantern-{__version__}.dist-info"
    assert {name.split("/")[0] for name in names} == {"lantern", "signalling", record}
    assets = {f"lantern/{p.relative_to(ROOT).as_posix()}" for p in ROOT.glob("assets/*/*.*")}
    unread = {name for name in assets if name.endswith((".po", "glossary.toml"))}
    assert unread and not unread & names
    assets -= unread
    assert "lantern/assets/art/backdrop.jpg" in assets
    assert assets | {f"{record}/licenses/LICENSE", "lantern/py.typed"} <= names


def test_the_sdist_holds_what_it_takes_to_test_the_game_and_no_litter(built):
    [path] = built.glob("*.tar.gz")
    with tarfile.open(path) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert {"tools/dev.py", "tests/conftest.py", "docs/reference/transcript.md", "LICENSE"} <= names
    assert [name for name in names if ".venv" in name or "_cache" in name or ".pyc" in name] == []


def test_the_installed_command_stands_without_the_checkout(installed, tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    where = (
        "from importlib.util import find_spec as find\n"
        "print(find('lantern').origin); print(*map(find, ['assets', 'tools', 'tests', 'numpy']))"
    )
    origin, others = run(installed.with_name("python"), "-c", where).stdout.splitlines()
    assert origin.startswith(str(installed.parents[1])) and others == "None None None None"
    assert len(json.loads(run(installed, "odds", "--json").stdout)) == 50
    run(installed, "verify", ROOT / "tests" / "samples" / "eight-seats.jsonl")
