"""Fills the cache: Windows CPython, the prefix that every job copies, and virtual environments."""

import os
import shutil
from pathlib import Path

from filelock import FileLock

from tools.bootstrap.environment import SetupError, fingerprint, make_once, pip_steps, run
from tools.wine.prefix import BASE, CACHE, TEMPLATE, Prefix, wine_command, wine_variables

# Later Pythons call two functions that Wine 8 lacks, and so would need patching.
_VERSION = "3.11"

# cryptography needs this library, which Wine 8 lacks. Its one function has an older name there.
_RANDOM_LIBRARY = (
    "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
)
# Wine 8 never shows OpenGL on the child window that pyglet draws in.
_CHILD_CONTEXT = "_dc = _user32.GetDC(self._view_hwnd)"
_WINDOW_CONTEXT = "_dc = _user32.GetDC(self._hwnd)"


def windows_python(extra: str, *, patched: bool) -> Path:
    """The Python of an environment with the project's requirements, and not the project.

    Only with a `patched` pyglet does Wine show what the game draws.
    """
    steps = pip_steps(extra)
    sources = [_VERSION, str(steps), str(patched)]
    # Named for its contents, so that checkouts with different requirements don't undo each other.
    folder = CACHE / f"{extra}-{fingerprint(sources)[:8]}"
    python = folder / "Scripts" / "python.exe"

    def make() -> None:
        with Prefix() as prefix:
            run(
                wine_command(BASE / "python.exe", "-m", "venv", "--clear", str(folder)),
                prefix.environment,
            )
            for arguments in steps:
                run(wine_command(python, *arguments), prefix.environment)
        if patched:
            _patch_pyglet(folder / "Lib" / "site-packages" / "pyglet")

    with FileLock(folder.with_suffix(".lock")):
        with FileLock(CACHE / "base.lock"):
            make_once(BASE, [_VERSION], _fetch_python)
            make_once(TEMPLATE, [_VERSION, _RANDOM_LIBRARY], _make_template)
        make_once(folder, sources, make)
    return python


def _fetch_python() -> None:
    if not shutil.which("micromamba"):
        raise SetupError(
            "Windows CPython comes from conda-forge, through micromamba, which isn't on the PATH.\n"
            "See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
        )
    shutil.rmtree(BASE, ignore_errors=True)
    source = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
    create = ["micromamba", "create", "--yes", "--quiet", f"--prefix={BASE}"]
    run([*create, *source, f"python={_VERSION}"])
    # micromamba lays pip out as on Linux, and to Wine that `lib` would hide `Lib`.
    shutil.rmtree(BASE / "lib", ignore_errors=True)


def _make_template() -> None:
    shutil.rmtree(TEMPLATE, ignore_errors=True)
    environment = os.environ | wine_variables(TEMPLATE) | {"DISPLAY": ""}
    for words in (["wine", "wineboot"], ["wine", "winecfg", "-v", "win10"], ["wineserver", "-w"]):
        run(words, environment)
    system = TEMPLATE / "drive_c" / "windows" / "system32"
    shutil.copyfile(BASE / "ucrtbase.dll", system / "ucrtbase.dll")
    definition = system / "bcryptprimitives.def"
    definition.write_text(_RANDOM_LIBRARY)
    library = definition.with_suffix(".dll")
    run(["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", str(library), str(definition)])


def _patch_pyglet(package: Path) -> None:
    module = package / "window" / "win32" / "__init__.py"
    source = module.read_text(encoding="utf-8")
    if _CHILD_CONTEXT not in source:
        raise SetupError(f"{module} has changed, and the patch for Wine no longer fits it.")
    module.write_text(source.replace(_CHILD_CONTEXT, _WINDOW_CONTEXT), encoding="utf-8")
