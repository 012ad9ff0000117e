"""Finds the calls of tr, trc and trn.

It reads the syntax tree, because Babel's extractor passes over a message that isn't a literal, and
over one that lies deep in another's arguments.
"""

import ast
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from string import Formatter

from babel.messages import Catalog

_LITERALS = {"tr": 1, "trc": 2, "trn": 2}
_TAG = "Translators:"


class BadSource(Exception):
    """A call that no catalogue could serve. The message says where, and why."""


def placeholders(text: str) -> set[str]:
    """The names in braces. Raises ValueError if any braces hold more than a name."""
    fields = [field[1:] for field in Formatter().parse(text) if field[1] is not None]
    if any(not str(name).isidentifier() or spec or how for name, spec, how in fields):
        raise ValueError("a placeholder must be a name, and no more")
    return {str(name) for name, _, _ in fields}


def template(package: Path) -> Catalog:
    """Every message in the package, by file and then by line."""
    found = Catalog()
    files = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*.py")}
    for name, path in sorted(files.items()):
        text = path.read_text(encoding="utf-8")
        for function, call in _calls(text):
            try:
                _add(found, name, function, call, _note(text, call.lineno))
            except ValueError as error:
                raise BadSource(f"{name}:{call.lineno}: {error}") from None
    return found


def _calls(text: str) -> Iterator[tuple[str, ast.Call]]:
    calls = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (function := ast.unparse(call.func).removeprefix("phrases.")) in _LITERALS:
            yield function, call


def _add(found: Catalog, file: str, function: str, call: ast.Call, note: list[str]) -> None:
    texts = [_literal(argument) for argument in call.args[: _LITERALS[function]]]
    context = texts.pop(0) if function == "trc" else None
    counted = {"n"} if function == "trn" else set()
    wanted, *others = (placeholders(text) - counted for text in texts)
    if any(other != wanted for other in others):
        raise ValueError("the singular and the plural have different placeholders")
    # With no keywords, a call of tr or trc makes a pattern for `given` to fill.
    if (call.keywords or counted) and {keyword.arg for keyword in call.keywords} != wanted:
        raise ValueError("the keywords are not the message's placeholders")
    id_ = tuple(texts) if counted else texts[0]
    if (earlier := found.get(id_, context)) and earlier.id != id_:
        raise ValueError("the same message has another plural, or none, elsewhere")
    found.add(id_, locations=[(file, 0)], auto_comments=note, context=context)


def _literal(argument: ast.expr) -> str:
    if isinstance(argument, ast.Constant) and isinstance(argument.value, str) and argument.value:
        return argument.value
    raise ValueError("the message is not a literal")


def _note(text: str, line: int) -> list[str]:
    """The comment for translators that ends on the line above, if there is one."""
    above = map(str.strip, reversed(text.split("\n")[: line - 1]))
    comment = [each[1:].strip() for each in takewhile(lambda each: each.startswith("#"), above)]
    note = " ".join(reversed(comment)).partition(_TAG)[2].strip()
    return [note] if note else []
