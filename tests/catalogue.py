"""Copies the bridge's sentences from its source into the module's English language file: python -m tests.catalogue."""

import ast
import json
from pathlib import Path

from winded_bridge.live.plain_words import for_a_gm
from winded_rules.words.phrases import key_of

ROOT = Path(__file__).resolve().parent.parent
ENGLISH = ROOT / "foundry-module/lang/en.json"
SECTION = "WINDED_BRIDGE"
# These give the places of the arguments that are templates.
TEMPLATES = {"say": (0,), "Sentence": (1,), "about": (0, 1), "table": (0, 1), "RefusedError": (0,), "unknown": (0,)}
# Only the terminal shows what these say.
ENGLISH_ONLY = {"cli", "replay", "installer", "packaging"}


def _literal(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def calls():
    for folder in ("rules", "bridge"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            for node in () if path.parent.name in ENGLISH_ONLY else ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    yield path, node.func.id, node.args


def sentences():
    """Returns each template by its key. A plural has its two English forms."""
    found = {}
    for path, name, arguments in calls():
        if name == "plural":
            one, other = map(_literal, arguments[1:3])
            entries = {other: {"one": one, "other": other}}
        else:
            texts = (_literal(arguments[place]) for place in TEMPLATES.get(name, ()) if place < len(arguments))
            entries = {text: text for text, _ in map(for_a_gm, filter(None, texts))}
        for text, entry in entries.items():
            assert found.setdefault(key_of(text), entry) == entry, f"{path}: two sentences have the key {key_of(text)}"
    return dict(sorted(found.items()))


def write():
    own = ENGLISH.read_text(encoding="utf-8").partition(f',\n  "{SECTION}"')[0].removesuffix("\n}\n")
    lines = (f"    {json.dumps(key)}: {json.dumps(text, ensure_ascii=False)}" for key, text in sentences().items())
    ENGLISH.write_text(own + f',\n  "{SECTION}": {{\n' + ",\n".join(lines) + "\n  }\n}\n", encoding="utf-8")


if __name__ == "__main__":
    write()
