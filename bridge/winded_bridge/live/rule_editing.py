"""Checks the rules that a GM is editing or importing, before anything changes."""

from base64 import b64decode
from typing import Any

from msgspec import Struct, field, structs

from winded_bridge.live.plain_words import in_plain_words, with_fields_quoted
from winded_bridge.rules_file import Lesson, Mark, RulesFile, read_rules
from winded_rules import RefusedError, Registry, RuleChoice, RulesInForce, checked
from winded_rules.config.sentences import choice_changes, rule_changes
from winded_rules.house.field_labels import shown
from winded_rules.house.kinds import HouseRule
from winded_rules.house.world_names import WorldNames, as_the_world_has_it
from winded_rules.words import choice_label, fold, joined, listed, lowered, plural, say

MEANINGS = {
    "melee": say("melee"), "ranged": say("ranged"), "spell": say("spell"), "action": say("action"),
    "shortRest": say("short rest"), "longRest": say("long rest"), "nothing": say("nothing"),
}  # fmt: skip


class _Edit(Struct):
    choice: dict[str, Any] = field(name="house")
    names: WorldNames


class _Import(Struct):
    # The file is in base 64, as only its bytes say how the text is encoded.
    file: str
    names: WorldNames
    # These are the file that the world would export now, and the actor and name of each item that can be marked.
    current: dict[str, Any]
    markable: list[tuple[str, str]]


def check_rules(now: RulesInForce, data: dict[str, Any]) -> RuleChoice:
    """Returns the same rules, with the names in new house rules spelled as the world has them."""
    edit = checked(data, _Edit)
    choice = checked(edit.choice, RuleChoice)
    RulesInForce(now.registry, choice)
    rows = tuple(
        house_rule if house_rule in now.choice.rows else as_the_world_has_it(house_rule, edit.names)
        for house_rule in choice.rows
    )
    return structs.replace(choice, rows=rows)


def preview_import(registry: Registry, in_force: RuleChoice, data: dict[str, Any]) -> dict[str, Any]:
    """Says what the file would put in force, what that changes, and what in it does nothing in this world."""
    now, asked = RulesInForce(registry, in_force, stored=True), checked(data, _Import)
    try:
        content = b64decode(asked.file, validate=True)
    except ValueError:
        raise RefusedError("`file` must be in base 64.") from None
    current = checked(asked.current, RulesFile, "current")
    try:
        file = read_rules(now.registry, content)
    except RefusedError as refusal:
        # The field is named as the file has it, and not as a form does.
        return {"refusal": with_fields_quoted(refusal.reason)}
    warnings: list[str] = []
    rows = tuple(_fitted(now, house_rule, asked.names, warnings) for house_rule in file.rows)
    new = RulesInForce(now.registry, _with_own_tracks(now, structs.replace(file.choice(), rows=rows), warnings))
    marks = _fitted_marks(file.marks, asked.markable, warnings)
    lessons = file.lessons
    if file.system not in (None, current.system):
        lessons = current.lessons
        if file.lessons:
            warnings.append(
                plural(
                    len(file.lessons),
                    "Left out: {count} lesson about the cards of {system}.",
                    "Left out: {count} lessons about the cards of {system}.",
                    system=file.system,
                )
            )
    before: list[Mark | Lesson] = [*current.marks, *current.lessons]
    after: list[Mark | Lesson] = [*marks, *lessons]
    changes = [
        *choice_changes(now, new),
        *rule_changes(now, new),
        *(say("Removed: {what}", what=_worded(each)) for each in before if each not in after),
        *(say("Added: {what}", what=_worded(each)) for each in after if each not in before),
    ]
    choice = structs.asdict(new.choice)
    del choice["circumstances"]
    return {"house": choice, "marks": marks, "lessons": lessons, "changes": changes, "warnings": warnings}


def _with_own_tracks(now: RulesInForce, choice: RuleChoice, warnings: list[str]) -> RuleChoice:
    """Keeps the world's own tracks that the file lacks, switched off, so that only deleting a track loses it."""
    kept = {name: rule for name, rule in now.every.items() if rule.is_family and name not in choice.options}
    warnings += [
        say("Kept, with its house rules: your track {label}, which the file lacks.", label=rule.label)
        for rule in kept.values()
    ]
    options = choice.options | {name: now.choice.options[name] for name in kept}
    rows = (*choice.rows, *(house_rule for house_rule in now.choice.rows if house_rule.rule_set in kept))
    return structs.replace(choice, options=options, rows=rows)


def _fitted(rules: RulesInForce, house_rule: HouseRule, names: WorldNames, warnings: list[str]) -> HouseRule:
    """Spells the rule's names as the world does.

    An unknown name gets only a warning, as the world may have it later.
    """
    try:
        return as_the_world_has_it(house_rule, names)
    except RefusedError as refusal:
        rule, reason = house_rule.sentence(rules.terms), in_plain_words(rules.registry, refusal.reason)
        warnings.append(say("Does nothing here yet: {rule}. {reason}", rule=rule, reason=reason))
        # Another world's ids would keep the rule from ever finding its actors by name.
        is_from_here = all(key in names.actors for key in house_rule.actor_ids)
        return house_rule if is_from_here else structs.replace(house_rule, actor_ids=())


def _fitted_marks(marks: tuple[Mark, ...], markable: list[tuple[str, str]], warnings: list[str]) -> list[Mark]:
    known = {(fold(actor), fold(item)): (actor, item) for actor, item in markable}
    fitted = []
    for mark in marks:
        if found := known.get((fold(mark.actor), fold(mark.item))):
            fitted.append(Mark(*found, mark.marks))
        else:
            warnings.append(
                say("Left out: {what}. This world has no such actor with such an item.", what=_worded(mark))
            )
    return fitted


def _worded(entry: Mark | Lesson) -> str:
    if isinstance(entry, Mark):
        marks = listed(joined([lowered(choice_label(name)), shown(value)], " ") for name, value in entry.marks.items())
        return say("the mark on {actor}'s {item} ({marks})", actor=entry.actor, item=entry.item, marks=marks)
    traits = listed(" ".join(trait) for trait in entry.like)
    return say("the lesson that cards with {traits} count as {meaning}", traits=traits, meaning=MEANINGS[entry.meaning])
