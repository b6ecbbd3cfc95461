"""Keeps the module's language files in step with the source: python -m tests.catalogue [LANGUAGE.json].

It copies the bridge's sentences into en.json, and drops from each translation what is no longer said.
It then prints what each translation lacks. A file with those strings translated, named such as de.json, is merged in.
"""

import ast
import json
import re
import sys
from pathlib import Path

from jinja2 import Environment, nodes

from winded_bridge.live.plain_words import for_a_gm
from winded_rules import RuleChoice, RulesInForce, all_rule_sets, form_schemas
from winded_rules.config.schemas import control_schema
from winded_rules.house.field_labels import fields_of
from winded_rules.words import Phrase, choice_label, plain
from winded_rules.words.phrases import LOWERED, key_of, plural_key

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ROOT / "foundry-module/lang"
ENGLISH = LANGUAGES / "en.json"
SECTION = "WINDED_BRIDGE"
# These give the places of the arguments that are templates.
TEMPLATES = {
    "say": (0,), "template": (0,), "Sentence": (1,), "about": (0, 1), "table": (0, 1), "RefusedError": (0,),
    "unknown": (0,),
}  # fmt: skip
# Only the terminal shows the refusals of these.
TERMINAL_REFUSALS = {"cli", "replay", "installer", "packaging"}
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}


def _literal(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _calls():
    """Yields the name of each function that is called, and those of its arguments that are literals."""
    for folder in ("rules", "bridge"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
            for call in calls:
                name = getattr(call.func, "id", "")
                if name in ("say", "plural") or path.parent.name not in TERMINAL_REFUSALS:
                    yield name, list(map(_literal, call.args))
    for path in sorted((ROOT / "bridge").rglob("*.jinja")):
        for node in Environment(autoescape=True).parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if isinstance(node.node, nodes.Name):
                yield node.node.name, [each.value if isinstance(each, nodes.Const) else None for each in node.args]


def _in_the_source():
    for name, arguments in _calls():
        if name == "plural":
            one, other = arguments[1:3]
            yield plural_key(one, other), {"one": one, "other": other}
        texts = [arguments[place] for place in TEMPLATES.get(name, ()) if place < len(arguments)]
        # The reports have a function of the same name, which takes the name of a file.
        texts = [text for text in texts if text and not text.endswith(".jinja")]
        yield from ((key_of(text), text) for text, _ in map(for_a_gm, texts))


def _in_forms(part):
    """Finds the labels that are made of names, such as those of a field's choices."""
    if isinstance(part, Phrase):
        if part.template or part.key == key_of(part):
            yield part.key, part.template or plain(part)
    elif isinstance(part, dict | list | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _in_forms(each)


def sentences():
    """Returns each template by its key. A plural has its two English forms."""
    registry = all_rule_sets()
    rules = RulesInForce(registry, RuleChoice(tuple(registry.kinds)))
    forms = [form_schemas(rules), *(control_schema(each) for rule in rules.active for each in rule.player_controls)]
    marks = [name for kind in registry.kinds.values() if kind.marks_type for name in fields_of(kind.marks_type)]
    names = [(key_of(name), name) for name in (LOWERED, *map(plain, map(choice_label, marks)))]
    found = {}
    for key, entry in (*_in_the_source(), *_in_forms(forms), *names):
        assert found.setdefault(key, entry) == entry, f"Two sentences have the key {key}. Reword one of them."
    return dict(sorted(found.items()))


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def flat(strings, prefix=""):
    """Returns each string, or set of plural forms, by its whole key."""
    entries = {}
    for name, value in strings.items():
        is_group = isinstance(value, dict) and not ("other" in value and value.keys() <= PLURAL_FORMS)
        entries |= flat(value, f"{prefix}{name}.") if is_group else {prefix + name: value}
    return entries


def blanks(entry):
    return set(re.findall(r"{(\w+)", entry["other"] if isinstance(entry, dict) else entry))


def translations():
    return [path for path in sorted(LANGUAGES.glob("*.json")) if path != ENGLISH]


def _write_english():
    own = ENGLISH.read_text(encoding="utf-8").partition(f',\n  "{SECTION}"')[0].removesuffix("\n}\n")
    lines = (f"    {json.dumps(key)}: {json.dumps(text, ensure_ascii=False)}" for key, text in sentences().items())
    ENGLISH.write_text(own + f',\n  "{SECTION}": {{\n' + ",\n".join(lines) + "\n  }\n}\n", encoding="utf-8")


def _update(path, additions):
    """Writes the translation in the order of the English, and returns what it lacks."""
    english, strings, nested = flat(read(ENGLISH)), flat(read(path)) | flat(additions), {}
    for key in filter(strings.__contains__, english):
        *groups, name = key.split(".")
        place = nested
        for group in groups:
            place = place.setdefault(group, {})
        place[name] = strings[key]
    path.write_text(json.dumps(nested, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
    return {key: text for key, text in english.items() if key not in strings}


if __name__ == "__main__":
    _write_english()
    given = {path.name: read(path) for path in map(Path, sys.argv[1:])}
    for path in translations():
        if lacking := _update(path, given.get(path.name, {})):
            sys.stderr.write(f"{path.name} lacks these:\n")
            sys.stdout.write(json.dumps(lacking, ensure_ascii=False, indent=2) + "\n")
