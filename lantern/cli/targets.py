"""The files that a command's words stand for: paths, session codes, or with none, History."""

import os
from collections.abc import Iterator
from itertools import groupby

from lantern.play.stored_games import StoredGames
from lantern.protocol.charter import typed_code
from lantern.storage import folders
from lantern.transcript import batch
from lantern.transcript.batch import Candidate
from lantern.transcript.verify import charter_in
from lantern.ui.wording.storage import file_problem


def find(words: list[str]) -> list[Candidate]:
    if not words:
        folder = folders.transcripts()
        return batch.find([str(folder)]) if os.path.lexists(folder) else []
    return [each for word in _rejoined(words) for each in _files(word)]


def one_game(words: list[str]) -> Candidate:
    """For a command that takes a single file. History may hold several seats' copies of it."""
    word = " ".join(_rejoined(words))
    if not (code := _code(word)):
        return Candidate(word, True)
    found = _in_history(word, code)
    if len({charter_in(each.path) for each in found} - {None}) > 1:
        return Candidate(word, True, "Several games have that code. Give all 24 characters.")
    return found[0]


def _rejoined(words: list[str]) -> Iterator[str]:
    """A shell splits a code that was typed with spaces between its groups."""
    for is_group, run in groupby(words, lambda word: len(word) == 4 and not os.path.lexists(word)):
        groups = list(run)
        yield from [joined] if is_group and typed_code(joined := " ".join(groups)) else groups


def _code(word: str) -> str | None:
    return None if os.path.lexists(word) else typed_code(word)


def _files(word: str) -> list[Candidate]:
    code = _code(word)
    return _in_history(word, code) if code else batch.find([word])


def _in_history(word: str, code: str) -> list[Candidate]:
    stored = StoredGames()
    if found := stored.with_code(code):
        return [Candidate(str(entry.path), True) for entry in found]
    missing = f"There is no such file, and no game in History has the code {code}."
    return [Candidate(word, True, file_problem(stored.problem) if stored.problem else missing)]
