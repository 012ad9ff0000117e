"""Reads what each mutant changes, in words that outlast an edit elsewhere in its function."""

import ast
from functools import cache
from pathlib import Path


@cache
def changes_in(path: Path) -> dict[str, str]:
    """By mutmut's name, each mutant of a file as its function and what became of what."""
    tree = ast.parse(path.read_text("utf-8"))
    functions = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    changes = {}
    for name, mutant in functions.items():
        stem, _, number = name.partition("__mutmut_")
        if number.isdigit():
            mutant.name = f"{stem}__mutmut_orig"
            place = stem.removeprefix("x_").removeprefix("xǁ").replace("ǁ", ".")
            changes[name] = f"{path.stem}.{place}: {_difference(functions[mutant.name], mutant)}"
    return changes


def _difference(old: ast.AST, new: ast.AST) -> str:
    """The smallest part that holds the change, with enough round it to be found."""
    olds, news = list(ast.iter_child_nodes(old)), list(ast.iter_child_nodes(new))
    if type(old) is type(new) and len(olds) == len(news):
        pairs = [(a, b) for a, b in zip(olds, news, strict=True) if ast.dump(a) != ast.dump(b)]
        if len(pairs) == 1 and len(ast.unparse(old)) > 60 and ast.unparse(pairs[0][0]):
            return _difference(*pairs[0])
    return f"{_first_line(old, new)} → {_first_line(new, old)}"


def _first_line(node: ast.AST, other: ast.AST) -> str:
    theirs = ast.unparse(other).splitlines()
    return next((line.strip() for line in ast.unparse(node).splitlines() if line not in theirs), "")
