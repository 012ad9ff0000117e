"""The copy of the project that mutmut works in, one for each package that it changes."""

import ast
import json
import os
import shutil
import zlib
from pathlib import Path

from tools.bootstrap.environment import ROOT

TESTS = {
    "rules": ["rules"],
    "protocol": ["protocol", "transcript", "test_fairness.py"],
    "transcript": ["transcript", "cli", "test_api.py", "test_fairness.py"],
    "net/lobby": ["net/lobby"],
}
"""By package. Only the quick ones run, since a survivor runs every test that reaches it."""

_COPIED = "assets", "docs", "signalling", "tests", "tools"
_MESSAGES = {"tr": 1, "trc": 2, "trn": 2}
"""How many of each function's arguments are a message's words."""


def folder_of(package: str) -> Path:
    return ROOT / "build" / "mutation" / package.replace("/", "-")


def lay_out(package: str) -> None:
    """mutmut keeps its verdict on each function that is as it was."""
    folder = folder_of(package)
    for name in ("lantern", *_COPIED, *(f"mutants/{name}" for name in _COPIED)):
        shutil.rmtree(folder / name, ignore_errors=True)
    for name in ("lantern", *_COPIED):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    settings = {
        "source_paths": ["lantern"],
        "only_mutate": [f"lantern/{package}/*"],
        "also_copy": _COPIED,
        "pytest_add_cli_args_test_selection": [f"tests/{name}" for name in TESTS[package]],
        "pytest_add_cli_args": ["-m", "not slow", "-p", "no:cacheprovider", "--tb=no"],
        "timeout_multiplier": 3,
        "use_git_change_detection": False,
    }
    lines = [(ROOT / "pyproject.toml").read_text("utf-8"), "[tool.mutmut]"]
    lines += (f"{name} = {json.dumps(value)}" for name, value in settings.items())
    (folder / "pyproject.toml").write_text("\n".join(lines), "utf-8")
    for path in (folder / "lantern" / package).glob("*.py"):
        before, tree = path.stat(), ast.parse(path.read_text("utf-8"))
        _take_decorators_off(tree)
        _move_words_out(tree)
        path.write_text(ast.unparse(tree), "utf-8")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def _take_decorators_off(tree: ast.Module) -> None:
    """mutmut leaves a decorated function alone, so `@property` becomes `f = property(f)`."""

    def with_calls(node: ast.stmt) -> list[ast.stmt]:
        if not isinstance(node, ast.FunctionDef) or len(node.decorator_list) != 1:
            return [node]
        name = ast.unparse(node.decorator_list[0])
        if name in ("classmethod", "staticmethod", "abstractmethod"):
            return [node]
        node.decorator_list = []
        call = f"{node.name} = {name}({node.name})"
        if name.startswith(("cache", "lru_cache")) and name != "cached_property":
            # Each mutant's process is forked from one that has run the tests, and filled the cache.
            call += f"; __import__('os').register_at_fork(after_in_child={node.name}.cache_clear)"
        return [node, *ast.parse(call).body]

    for parent in ast.walk(tree):
        if isinstance(parent, ast.Module | ast.ClassDef):
            parent.body = [new for old in parent.body for new in with_calls(old)]


def _move_words_out(tree: ast.Module) -> None:
    """An attribute's docstring does nothing, and any change to a message's words fails the
    catalogues' test. So no mutant is made of either."""
    moved = []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body[1:] = (each for each in node.body[1:] if not _is_docstring(each))
        if isinstance(node, ast.Call) and (count := _MESSAGES.get(ast.unparse(node.func))):
            words = ", ".join(map(ast.unparse, [node.func, *node.args[:count]]))
            name = f"_message_{zlib.crc32(words.encode()):08x}"
            moved += ast.parse(f"{name} = __import__('functools').partial({words})").body
            node.func, node.args = ast.Name(name), node.args[count:]
    imports = [n for n, node in enumerate(tree.body) if isinstance(node, ast.ImportFrom)]
    after = max(imports, default=0) + 1
    tree.body[after:after] = moved


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
