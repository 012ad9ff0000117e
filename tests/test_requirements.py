"""Every numbered requirement is held by a test that names it in a `requirement` marker."""

import ast
from pathlib import Path

SECTIONS = {"R": 6, "T": 13, "K": 5, "O": 9, "F": 3, "P": 2}
REQUIREMENTS = {f"{s}{line}" for s, lines in SECTIONS.items() for line in range(1, lines + 1)}


def named():
    """Read from the source, so that it doesn't matter which tests this run has selected."""
    return {
        ast.literal_eval(argument)
        for path in Path(__file__).parent.rglob("test_*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.requirement"
        for argument in node.args
    }


def test_every_requirement_has_a_test():
    assert sorted(REQUIREMENTS - named()) == []


def test_no_test_names_a_requirement_that_does_not_exist():
    assert sorted(named() - REQUIREMENTS) == []
