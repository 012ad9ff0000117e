"""`lantern verify` against the signature checks that it cannot avoid, and against itself.

Times are CPU seconds. On one core they equal the wait, and other load disturbs them less.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from lantern.protocol.canonical import encode, labelled
from tools.benchmark.row import Row
from tools.simulation.table import play

FEW, MANY = 1_000, 10_000
# Playing a session takes ten times as long as checking it, so the files are copies of this many.
# `verify` keeps nothing from one file to the next but the last 16 public keys.
DISTINCT = 50

_Check = tuple[Ed25519PublicKey, bytes, bytes]
# A child inherits its parent's peak memory, so a small process in between starts the command.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class _Run(NamedTuple):
    seconds: float
    mebibytes: float


def rows() -> Iterator[Row]:
    transcripts = [play(seed, seats=8).transcripts[0] for seed in range(DISTINCT)]
    checks = [list(_signatures(transcript)) for transcript in transcripts]
    with tempfile.TemporaryDirectory() as top:
        few, many = _fill(Path(top, "few"), transcripts, FEW), Path(top, "many")
        # The baseline runs on both sides of the measurement, so that a drift in speed evens out.
        before, small, after = _bare(checks), _verify(few), _bare(checks)
        what = f"verify on {FEW:,} eight-seat transcripts, one core"
        yield Row(what, "their Ed25519 checks alone", small.seconds, (before + after) / 2, "s", 1.4)
        large = _verify(_fill(many, transcripts, MANY))
    what, baseline = f"verify on {MANY:,} transcripts", f"itself on {FEW:,}"
    yield Row(f"{what}: time", baseline, large.seconds, small.seconds, "s", 11)
    yield Row(f"{what}: peak memory", baseline, large.mebibytes, small.mebibytes, "MiB", 1.2)


def _signatures(transcript: bytes) -> Iterator[_Check]:
    header, *records = map(json.loads, transcript.splitlines())
    seats = header["charter"]["seats"]
    keys = [Ed25519PublicKey.from_public_bytes(bytes.fromhex(seat["key"])) for seat in seats]
    for record in records:
        if body := record.get("body"):
            signed = labelled(body["type"], encode(body))
            yield keys[body["seat"]], bytes.fromhex(record["signature"]), signed


def _fill(folder: Path, transcripts: list[bytes], count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number:05}.jsonl").write_bytes(transcripts[number % len(transcripts)])
    return folder


def _bare(checks: list[list[_Check]]) -> float:
    """With keys loaded and bytes ready, so that nothing but the checks is timed."""
    began = time.process_time()
    for number in range(FEW):
        for key, signature, signed in checks[number % len(checks)]:
            key.verify(signature, signed)
    return time.process_time() - began


def _verify(folder: Path) -> _Run:
    """The whole command, Python's start included. It fails unless every file is complete."""
    command = [sys.executable, "-m", "lantern", "verify", "--jobs", "1", os.fspath(folder)]
    measured = [sys.executable, "-S", "-c", _MEASURE, *command]
    root = Path(__file__).resolve().parents[2]
    seconds, peak = subprocess.check_output(measured, cwd=root, stderr=subprocess.DEVNULL).split()
    unit = 1 if sys.platform == "darwin" else 1024
    return _Run(float(seconds), int(peak) * unit / 2**20)
