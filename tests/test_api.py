"""The public interface is what docs/reference/api.md lists, and its example runs."""

import dataclasses
import pickle
import re
import shutil
from pathlib import Path

import msgspec
import pytest

from lantern import api
from lantern.cli.arguments import parser
from tests.samples import sample

DOC = (Path(__file__).parents[1] / "docs/reference/api.md").read_text(encoding="utf-8")


def test_a_path_a_string_and_bytes_give_the_same_game():
    path = sample("aborted")
    assert api.read(path) == api.read(str(path)) == api.read(path.read_bytes())
    assert api.read(path).ending.reason is api.Reason.EQUIVOCATION


@pytest.mark.parametrize("function", [api.read, api.replay])
@pytest.mark.parametrize(
    ("more", "code"), [(b'{"type": 1}', 1), (bytes(2**20), 2)], ids=["added", "huge"]
)
def test_reading_what_does_not_verify_raises_with_the_verdict(function, more, code):
    with pytest.raises(api.TranscriptError) as raised:
        function(sample("solo").read_bytes() + more)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.verdict.exit_code, str(error)) == (code, raised.value.verdict.message)


def test_the_documented_example_runs(tmp_path, monkeypatch, capsys):
    shutil.copy(sample("solo"), tmp_path / "game.jsonl")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", DOC, re.DOTALL)[1], {})
    out = capsys.readouterr().out
    assert out.startswith("4MXR-VRE5-5PV7-HAR2-RJCY-SS0Q complete\n") and "Ana 810" in out


def test_every_public_name_and_field_is_documented():
    for name in api.__all__:
        assert re.search(f"`{name}[`(]", DOC), name
        if dataclasses.is_dataclass(public := getattr(api, name)):
            assert all(f"`{field.name}`" in DOC for field in dataclasses.fields(public)), name


def test_every_command_and_flag_is_documented(capsys):
    for command in re.findall(r"^    (\w+) ", parser().format_help(), re.MULTILINE):
        with pytest.raises(SystemExit):
            parser().parse_args([command, "--help"])
        row = next(line for line in DOC.splitlines() if line.startswith(f"| `lantern {command}"))
        flags = set(re.findall(r"--\w+", capsys.readouterr().out)) - {"--help"}
        assert flags == set(re.findall(r"--\w+", row))


def test_its_text_is_plain_str_which_any_encoder_takes():
    aborted = api.verify(sample("aborted"))
    altered = api.verify(sample("solo").read_bytes() + b'{"type": 1}')
    texts = aborted.message, aborted.game.ending.explanation, altered.failure.detail
    assert {type(text) for text in texts} == {str}
    assert msgspec.json.encode([aborted, altered, api.replay(sample("aborted"))])
