"""The commands print the same English, whatever language the system or the player has chosen."""

import pytest

from lantern.storage.settings import Store
from tests.cli.process import lantern
from tests.samples import sample

CHINESE = {"LANG": "zh_TW.UTF-8", "LANGUAGE": "zh_TW", "PYTHONIOENCODING": "utf-8"}
ABORTED = sample("aborted")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "english"),
    [
        (["odds"], b"All three dice match"),
        (["verify", ABORTED, "missing", "--json"], b"Their own signature proves it."),
        (["replay", ABORTED, "--text"], b"Every seat signed its"),
        (["compare", ABORTED, sample("solo")], b"These are different games"),
    ],
    ids=["odds", "verify", "replay", "compare"],
)
def test_a_command_is_the_same_in_any_language(run, words, english):
    code, out, err = run(*words)
    Store().change(language="zh_TW")
    other = lantern(*words, env=CHINESE)
    assert english in other.stdout
    assert (other.returncode, other.stdout.decode(), other.stderr.decode()) == (code, out, err)
