"""tools/dev.py, on a copy of itself beside a tiny project, so that nothing is downloaded."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from tools.bootstrap import commands, debian
from tools.bootstrap.environment import ROOT, SetupError

posix_only = pytest.mark.skipif(os.name == "nt", reason="the stand-in programs are shell scripts")

PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, *settings, **more):
    with zipfile.ZipFile(os.path.join(folder, "tiny-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("tiny.pth", os.getcwd())
        metadata = "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1"
        wheel.writestr("tiny-1.dist-info/METADATA", metadata)
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"
"""


def program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


@pytest.mark.parametrize("version", [(2, 7), (3, 10), (3, 11), (3, 12), (3, 13), (3, 14)])
def test_just_the_pythons_that_the_project_declares_are_accepted(version):
    pretend = f"import runpy, sys; sys.version_info = {version}; sys.argv[1:] = ['--help']\n"
    run = f"runpy.run_path({str(ROOT / 'tools' / 'dev.py')!r}, run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", pretend + run], capture_output=True, text=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    spelt = f"{version[0]}.{version[1]}"
    if spelt in SpecifierSet(project["requires-python"]):
        assert result.returncode == 0 and "dev.py play" in result.stdout
    else:
        assert result.returncode == 1 and f"this is Python {spelt}." in result.stderr
        assert "Traceback" not in result.stderr


def test_play_sets_up_once_passes_arguments_and_sets_up_again_after_a_change(tmp_path):
    checkout = tmp_path / "my games é"
    shutil.copytree(ROOT / "tools" / "bootstrap", checkout / "tools" / "bootstrap")
    for name in ("dev.py", "__init__.py"):
        shutil.copy(ROOT / "tools" / name, checkout / "tools")
    (checkout / "pyproject.toml").write_text(PROJECT)
    (checkout / "backend.py").write_text(BACKEND)
    (checkout / "lantern.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3)")

    def play():
        command = [sys.executable, checkout / "tools" / "dev.py", "play", "solo", "--name", "A B"]
        # With no PATH it finds no apt, and leaves this machine's packages alone.
        offline = {**os.environ, "PIP_NO_INDEX": "1", "PATH": ""}
        return subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True)

    first, second = play(), play()
    assert "Setting up" in first.stderr and second.stderr == ""
    for result in (first, second):
        assert (result.returncode, result.stdout) == (3, "['solo', '--name', 'A B']\n")

    (checkout / "pyproject.toml").write_text(PROJECT.replace("[]", '["absent"]'))
    failed = play()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "-m pip install" in failed.stderr.rpartition("This command failed")[2]
    assert not list(checkout.glob(".venv-*/made-from"))


@pytest.fixture
def system(tmp_path, monkeypatch):
    """A PATH whose dpkg has libgl1, and whose apt-get adds xvfb once that is on offer."""
    (tmp_path / "env").symlink_to(shutil.which("env"))
    (tmp_path / "states").write_text("libgl1 installed\nxvfb config-files\n")
    program(tmp_path, "dpkg-query", f"exec {shutil.which('cat')} states")
    program(
        tmp_path,
        "apt-get",
        'echo "$*" >> calls; [ $1 = install -a -e offered ] && echo xvfb installed >> states',
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


@posix_only
def test_only_missing_packages_are_installed_even_if_the_update_fails(system, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    (system / "offered").touch()
    debian.install(["libgl1", "xvfb"])
    debian.install(["libgl1", "xvfb"])
    assert (system / "calls").read_text().splitlines() == [
        "update -qq",
        "install --yes --no-install-recommends xvfb -qq",
    ]


@posix_only
@pytest.mark.parametrize(("user", "sudo"), [(0, ""), (1000, "sudo ")])
def test_what_cannot_be_installed_comes_with_the_exact_command(system, monkeypatch, user, sudo):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    with pytest.raises(SetupError) as raised:
        debian.install(["libgl1", "xvfb"])
    assert str(raised.value).endswith(
        f" {sudo}apt-get update && {sudo}apt-get install --yes --no-install-recommends xvfb"
    )


@posix_only
@pytest.mark.parametrize("failing", [None, "ruff", "mypy", "lint-imports", "pytest"])
def test_every_check_runs_and_any_one_fails_the_whole(tmp_path, monkeypatch, capfd, failing):
    for name in ("ruff", "mypy", "lint-imports", "pytest"):
        program(tmp_path, name, f"echo {name} $1; exit {int(name == failing)}")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(commands, "prepare", lambda *_: tmp_path / "python")
    assert commands.main(["test"], usage="") == (1 if failing else 0)
    assert capfd.readouterr().out.splitlines() == [
        "ruff check",
        "ruff format",
        "mypy --platform=linux",
        "mypy --platform=win32",
        "mypy --platform=darwin",
        "lint-imports",
        "pytest",
    ]
    commands.main(["test", "-x"], usage="")
    assert capfd.readouterr().out == "pytest -x\n"
