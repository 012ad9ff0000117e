"""tools/dev.py, on a copy of itself beside a tiny project, so that nothing is downloaded."""

import io
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import nullcontext

import pytest
from packaging.specifiers import SpecifierSet

from tools.bootstrap import commands, debian, environment
from tools.bootstrap.environment import ROOT, SetupError

posix_only = pytest.mark.skipif(os.name == "nt", reason="the stand-in programs are shell scripts")

PROGRAMS = ("ruff", "mypy", "lint-imports", "pytest")
PROJECT = """
build-system = { requires = [], build-backend = "backend", backend-path = ["."] }
project = { name = "tiny", version = "1", dependencies = ["arcade~=3.3.3"] }
"""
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


def empty_wheel(folder, name, version, *requirements):
    metadata = [
        f"Name: {name}",
        f"Version: {version}",
        *(f"Requires-Dist: {r}" for r in requirements),
    ]
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        record = f"{name}-{version}.dist-info"
        wheel.writestr(f"{record}/METADATA", "\n".join(["Metadata-Version: 2.1", *metadata]))
        wheel.writestr(f"{record}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{record}/RECORD", "")


def program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


@pytest.mark.parametrize("version", [(2, 7), (3, 10), (3, 11), (3, 15), (3, 16), (4, 0)])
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


@pytest.mark.parametrize(("version", "is_new"), [((3, 15, 1), False), ((3, 16, 0), True)])
def test_missing_wheels_are_named_and_a_new_python_is_told_which_one_to_use(
    monkeypatch, tmp_path, version, is_new
):
    def run(command):
        if "pip" in command:
            raise SetupError(" ".join(command))

    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    monkeypatch.setattr(environment, "run", run)
    monkeypatch.setattr(sys, "argv", ["tools/dev.py", "play", "solo"])
    monkeypatch.setattr(sys, "version_info", version)
    with pytest.raises(SetupError, match="no ready-built wheel") as raised:
        environment.prepare_venv("play")
    assert ("--only-binary" in str(raised.value)) == is_new
    assert str(raised.value).endswith("3.15 tools/dev.py play solo") == is_new


@pytest.mark.slow
def test_play_sets_up_once_passes_arguments_and_sets_up_again_after_a_change(
    tmp_path, monkeypatch, capfd
):
    checkout = tmp_path / "my games é"
    shutil.copytree(ROOT / "tools" / "bootstrap", checkout / "tools" / "bootstrap")
    for name in ("dev.py", "__init__.py"):
        shutil.copy(ROOT / "tools" / name, checkout / "tools")
    (checkout / "pyproject.toml").write_text(PROJECT)
    (checkout / "backend.py").write_text(BACKEND)
    (checkout / "lantern.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3)")
    # As on Python 3.14, Arcade's own pin can't be met, and the newest pymunk would need compiling.
    empty_wheel(tmp_path, "arcade", "3.3.3", "pymunk==0")
    for name in ("pytiled_parser-2.2.9", "pymunk-6.9.0", "pymunk-7.1", "pillow-11.3.0"):
        empty_wheel(tmp_path, *name.split("-"))
    for version in ("6.9.9", "7.9"):
        (tmp_path / f"pymunk-{version}.tar.gz").touch()

    def play():
        command = [sys.executable, checkout / "tools" / "dev.py", "play", "solo", "--name", "A B"]
        # With no PATH it finds no apt, and leaves this machine's packages alone.
        offline = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ".", "PATH": ""}
        offline.pop("PYTHONPATH", None)
        return subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True)

    first, second = play(), play()
    assert "Setting up" in first.stderr and second.stderr == ""
    for result in (first, second):
        assert (result.returncode, result.stdout) == (3, "['solo', '--name', 'A B']\n")

    def run_with_no_pip(command, run=environment.run):
        """Putting pip into an environment takes seconds, and this set-up is meant to fail."""
        run([*command, "--without-pip"] if "venv" in command else command)

    monkeypatch.setattr(environment, "ROOT", checkout.resolve())
    monkeypatch.setattr(environment, "run", run_with_no_pip)
    monkeypatch.setattr(commands, "_exec_module", lambda *given: 0)
    monkeypatch.setenv("PATH", "")
    assert (commands.main(["play"], usage=""), *capfd.readouterr()) == (0, "", "")
    (checkout / "pyproject.toml").write_text(f"{PROJECT}# A change.")
    assert commands.main(["play"], usage="") == 1
    said = capfd.readouterr()
    assert said.out == "" and "-m pip install" in said.err.rpartition("This command failed")[2]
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
@pytest.mark.parametrize(
    ("at_terminal", "answer", "installs"),
    [(True, "Yes\n", True), (True, "\n", False), (True, "", False), (False, "y\n", False)],
)
def test_sudo_runs_only_once_the_player_agrees(system, monkeypatch, at_terminal, answer, installs):
    program(system, "sudo", 'echo >> elevated; exec "$@"')
    (system / "offered").touch()
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    sys.stdin.isatty = lambda: at_terminal
    with nullcontext() if installs else pytest.raises(SetupError, match="sudo apt-get install"):
        debian.install(["xvfb"])
    assert (system / "elevated").exists() == installs


@pytest.fixture
def ran(tmp_path, monkeypatch):
    """Puts stand-ins for the checks and pytest in place, and gives the commands that they got."""
    log = tmp_path / "log"
    for name in PROGRAMS:
        program(tmp_path, name, f'echo {name} "$@" >> "{log}"; [ "$FAILING" != {name} ]')
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(commands, "prepare_venv", lambda *_: tmp_path / "python")
    return lambda: sorted(log.read_text().splitlines())


@posix_only
@pytest.mark.parametrize("failing", ["", *PROGRAMS])
def test_every_check_runs_and_any_one_fails_the_whole(ran, monkeypatch, capfd, failing):
    monkeypatch.setenv("FAILING", failing)
    assert commands.main(["test"], usage="") == (1 if failing else 0)
    assert [line.partition(" --cache")[0].partition(" --num")[0] for line in ran()] == [
        "lint-imports",
        "mypy --platform=darwin",
        "mypy --platform=linux",
        "mypy --platform=win32",
        "pytest",
        "ruff check",
        "ruff format --check",
    ]
    assert "slow" not in str(ran())
    assert (f"Failed: {failing}" in capfd.readouterr().err) == bool(failing)


@posix_only
def test_a_quick_run_leaves_out_slow_tests_and_two_platforms(ran):
    assert commands.main(["test", "--quick"], usage="") == 0
    _, mypy, tests, _, _ = ran()
    assert mypy.startswith("mypy") and tests.endswith("-m not slow")


@posix_only
def test_other_arguments_go_to_pytest_alone(ran):
    assert commands.main(["test", "-x"], usage="") == 0
    assert ran() == ["pytest -x"]
