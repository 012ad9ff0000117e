"""Runs the tests on several workers, and the checks beside them."""

import os
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.bootstrap.environment import ROOT, print_status

_PLATFORMS = ("linux", "win32", "darwin")


def pytest(programs: Path, arguments: Sequence[str]) -> int:
    return subprocess.call([programs / "pytest", *arguments], cwd=ROOT, env=_environment(programs))


def check_and_test(programs: Path, *, quick: bool) -> int:
    """Run pytest and the checks. All run even after a failure, to show all that is wrong."""

    def check(words: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [programs / words[0], *words[1:]],
            cwd=ROOT,
            env=_environment(programs) | {"PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    checks = _checks(_PLATFORMS[:1] if quick else _PLATFORMS)
    with ThreadPoolExecutor(max_workers=1) as beside:
        results = beside.map(check, checks)
        failed = ["pytest"] if pytest(programs, _pytest_options(quick=quick)) else []
        for words, result in zip(checks, results, strict=True):
            print_status(f"\n== {' '.join(words)}\n{result.stdout.rstrip()}")
            if result.returncode:
                failed.append(" ".join(words))
    print_status(
        f"\nFailed: {'; '.join(failed)}" if failed else "\nThe tests and every check passed."
    )
    return 1 if failed else 0


def _pytest_options(*, quick: bool) -> list[str]:
    # The slow tests often wait for other processes, so for them the workers outnumber the cores.
    workers = min((os.cpu_count() or 1) * (1 if quick else 3), 12)
    # Workers take tests one by one, in the order that tests/conftest.py gives them.
    parallel = [f"--numprocesses={workers}", "--dist=loadgroup", "--no-loadscope-reorder"]
    return [*parallel, "-m", "not slow"] if quick else parallel


def _checks(platforms: Sequence[str]) -> list[list[str]]:
    # A cache each, or every run would throw away the last one's.
    types = [
        ["mypy", f"--platform={name}", f"--cache-dir=.mypy_cache/{name}"] for name in platforms
    ]
    return [["ruff", "check"], ["ruff", "format", "--check"], *types, ["lint-imports"]]


def _environment(programs: Path) -> dict[str, str]:
    return {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', '')}"}
