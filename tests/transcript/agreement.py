from lantern import api
from tools import second_verifier


def agreed(data):
    """The exit code, once both verifiers are seen to give it, with the same dice and points."""
    first, second = api.verify(data), second_verifier.verify(data)
    assert first.exit_code == second.exit_code, (first.message, second.words)
    if second.exit_code in (0, 3):
        assert [list(each.dice) for each in first.game.rounds] == second.dice
        assert list(first.game.points) == second.points
        assert first.game.session in second.words
        assert second.words.startswith(first.game.outcome)
        for note in ("nobody signed it", "prove nothing"):
            assert (note in first.message) == (note in second.words)
    return second.exit_code
