"""Frozen transcripts of format 1, with their reports. Every later version must read them as they
are, so add to them and never regenerate them. Only the wording in a report may change."""

from pathlib import Path

FOLDER = Path(__file__).parent
EXIT_CODES = {"solo": 0, "eight-seats": 0, "aborted": 3, "unfinished": 3}


def sample(name):
    return FOLDER / f"{name}.jsonl"


def frozen_report(name, form):
    return (FOLDER / "reports" / f"{name}.{'txt' if form == 'text' else form}").read_bytes()
