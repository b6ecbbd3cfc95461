"""The package stays pure, and its rule sets stay strangers."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import winded_rules
from winded_rules.sets import RULE_SETS

ROOT = Path(winded_rules.__file__).parent
PURE = {
    "abc", "bisect", "collections", "contextlib", "copy", "difflib", "fractions", "functools", "hashlib", "itertools",
    "math", "msgspec", "operator", "re", "string", "typing", "unicodedata", "winded_rules",
}  # fmt: skip
# `hash` and `id` differ from run to run.
IMPURE_BUILTINS = {"open", "print", "input", "exec", "eval", "__import__", "hash", "id"}
LAYERS = (
    "fields", "limits", "words", "errors", "d20", "sheet", "house", "events", "notices", "records", "actor", "play",
    "ruleset", "config", "sets", "core", "time", "travel", "steps", "history", "engine", "players", "__init__",
)  # fmt: skip
each_module = pytest.mark.parametrize("path", sorted(ROOT.rglob("*.py")), ids=lambda path: str(path.relative_to(ROOT)))


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


@each_module
def test_no_io_clock_or_global_randomness(path):
    assert {name.partition(".")[0] for name in imports(path)} <= PURE
    calls = [node.func for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    assert not {call.id for call in calls if isinstance(call, ast.Name)} & IMPURE_BUILTINS


def test_only_the_registry_imports_a_rule_set():
    modules = {kind.__module__ for kind in RULE_SETS}
    importers = {path for path in ROOT.rglob("*.py") for name in imports(path) if name.rpartition(".")[0] in modules}
    assert importers == {ROOT / "sets/__init__.py"}


def test_no_modules_import_each_other_in_a_circle():
    modules = {".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path for path in ROOT.rglob("*.py")}
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports(path)} & modules.keys()
        for module, path in modules.items()
    }
    assert set(TopologicalSorter(graph).static_order()) == set(modules)


@each_module
def test_a_layer_imports_only_those_before_it(path):
    layer = path.relative_to(ROOT).parts[0].removesuffix(".py")
    imported = {name.split(".")[1] for name in imports(path) if name.startswith("winded_rules.")}
    assert imported <= set(LAYERS[: LAYERS.index(layer) + 1])
