"""Ways to alter a transcript, and to put it in a file."""

import json

from lantern import api
from lantern.protocol.charter import code_prefix
from lantern.storage import folders, own_games


def records_of(data):
    return [json.loads(line) for line in data.splitlines()]


def joined(records):
    """Spelt as the game spells them, which is the quickest to read."""
    lines = (json.dumps(record, sort_keys=True, separators=(",", ":")) for record in records)
    return "".join(f"{line}\n" for line in lines).encode()


def places(value, path=()):
    """The path to every value inside this one, objects and arrays too."""
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, each in inner:
        yield (*path, key)
        yield from places(each, (*path, key))


def at(value, path):
    for key in path:
        value = value[key]
    return value


def others(value):
    """Values that differ from this one: the nearest of its own type, and ones of other types."""
    if isinstance(value, int):
        yield from (value + 1, value - 1, value + 0.5, str(value))
    elif isinstance(value, str):
        yield value[:-1] + ("0" if value[-1] != "0" else "1")
        yield value + "\n"
        if value.upper() != value:
            yield value.upper()
    elif isinstance(value, list):
        yield [*value, value[-1] if value else 0]
    elif isinstance(value, dict):
        yield {**value, "single-6": 70}
    yield 0 if value is None else None


def changed(data, line, path, value):
    """The transcript with one value replaced. Lines count from 1."""
    lines = data.splitlines(keepends=True)
    record = json.loads(lines[line - 1])
    at(record, path[:-1])[path[-1]] = value
    lines[line - 1] = joined([record])
    return b"".join(lines)


def save(folder, contents):
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{number}.jsonl" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    return paths


def in_history(data, seat=0, stamp="2026-03-01_20-15-00Z", *, own=True):
    """Files it as the game would have, here or on a friend's computer."""
    game = api.verify(data).game
    if own:
        own_games.remember_key(game.players[seat].key)
    path = folders.transcripts() / f"{stamp}_{code_prefix(game.code)}_seat-{seat}.jsonl"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path
