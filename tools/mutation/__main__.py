"""Makes small changes to the rules, the protocol, the verifier and the lobby, and tests each.

python -m tools.mutation                    what is new since last time, and what survived then
python -m tools.mutation rules net/lobby    of these packages
python -m tools.mutation --report           only what the last runs found

It lists each change that no test notices, unless survivors.toml says why it changes nothing.
"""

import argparse
import json
import os
import subprocess
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tools.mutation.changes import changes_in
from tools.mutation.workspace import TESTS, folder_of, lay_out

_EXPLAINED = Path(__file__).with_name("survivors.toml")
_SURVIVED, _NO_TESTS = 0, 33
"""Among mutmut's exit codes for a mutant. Any other is a failure, a crash or a time-out."""


def _verdicts(package: str) -> Iterator[tuple[str, int | None, str | None]]:
    """Each mutant's name and exit code, and if it survived, what it changes."""
    for meta in sorted((folder_of(package) / "mutants").rglob("*.py.meta")):
        for name, code in json.loads(meta.read_bytes())["exit_code_by_key"].items():
            is_alive = code in (_SURVIVED, _NO_TESTS)
            function = name.rpartition(".")[2]
            yield name, code, changes_in(meta.with_suffix(""))[function] if is_alive else None


def _explained() -> set[str]:
    reasons = tomllib.loads(_EXPLAINED.read_text("utf-8"))["reason"]
    return {change for reason in reasons for change in reason["changes"]}


def _run(package: str, workers: int) -> None:
    def mutmut(*names: str) -> None:
        command = [sys.executable, "-m", "mutmut", "run", f"--max-children={workers}", *names]
        subprocess.run(command, cwd=folder_of(package), check=True)

    explained = _explained()
    earlier = {name for name, _, change in _verdicts(package) if change not in {None, *explained}}
    lay_out(package)
    mutmut()
    if again := [name for name, _, change in _verdicts(package) if change and name in earlier]:
        mutmut(*again)


def _report(package: str) -> bool:
    """Says whether every mutant is killed or explained."""
    explained, counts = _explained(), Counter[str]()
    for _, code, change in _verdicts(package):
        if change is None:
            counts["untried" if code is None else "killed"] += 1
        elif change in explained:
            counts["explained"] += 1
        else:
            counts["unexplained"] += 1
            print(f"    {json.dumps(change, ensure_ascii=False)},")
    told = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
    print(f"{package}: {counts.total()} mutants: {told}")
    return counts["killed"] > 0 and counts.keys() <= {"killed", "explained"}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("packages", nargs="*", default=list(TESTS), help=", ".join(TESTS))
    parser.add_argument("--report", action="store_true")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    asked = parser.parse_args()
    if unknown := set(asked.packages) - set(TESTS):
        parser.error(f"{unknown.pop()} is not one of: {', '.join(TESTS)}")
    for package in [] if asked.report else asked.packages:
        _run(package, asked.workers)
    return 0 if all(list(map(_report, asked.packages))) else 1


if __name__ == "__main__":
    raise SystemExit(main())
