"""Heroes as the module tells of them. The sheets are of stock 5e characters."""

# A full caster's slots at level 8.
SLOTS = [[1, 4], [2, 3], [3, 3], [4, 2]]


def weapon(name, to_hit=7, ranged=False):
    return {"name": name, "to_hit": to_hit, "event": {"type": "attack", "actor": "-", "ranged": ranged, "item": name}}


def spell(name, level, **fields):
    return {"name": name, "event": {"type": "cast", "actor": "-", "level": level, "name": name, **fields}}


def hero(name, *means, slots=(), **sheet):
    description = {"type": "actor", "actor": name.lower(), "name": name, "sheet": sheet}
    return {"description": description, "means": means, "slots": slots}


def caster(name, *, divine=False, **sheet):
    spells = [spell(f"{name}'s spell {level}", level, divine=divine) for level in range(5)]
    return hero(name, weapon("Staff", 3), *spells, slots=SLOTS, spell_level=4, **sheet)


LEVEL_8 = [
    hero("Fighter", weapon("Longsword", 8), armor="heavy", shield=True, con_save=6, athletics=8, carried=0.5),
    hero("Rogue", weapon("Rapier", 8), armor="light", con_save=1, athletics=0, wis_mod=1, carried=0.5),
    hero("Archer", weapon("Dagger", 8), weapon("Longbow", 10, True), armor="light", con_save=2, athletics=4, wis_mod=2),
    caster("Wizard", con_save=2, athletics=-1, wis_mod=1, carried=0.6),
    caster("Cleric", divine=True, armor="heavy", shield=True, con_save=2, athletics=2, wis_mod=5, carried=0.6),
    caster("Druid", armor="medium", shield=True, con_save=2, athletics=0, wis_mod=5, carried=0.6),
]
