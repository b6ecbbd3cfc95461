"""A spell that a faint ended comes back in whichever GM's browser drives when the faint is undone."""

import json

import pytest

from tests.browser.winded import command, cut_link, join_gm, mend_link, saved, send, settle, strain, wait_for_link

STORAGE = "const { keep, kept } = await import('/modules/winded/scripts/storage.mjs');"


def is_concentrating(gm):
    settle(gm)
    return "concentrating" in gm.actor("cleric").statuses


@pytest.mark.parametrize("restart", [False, True], ids=["a watcher takes over", "a new browser after a restart"])
def test_a_browser_that_never_saw_the_faint_brings_the_spell_back_and_the_world_holds_none_of_it(table, restart):
    gm = join_gm(table)
    gm.cast("cleric", "Spirit Guardians")
    saved(gm)
    before = len(table.backup())
    faint = strain(gm, "cleric", 100)
    assert not is_concentrating(gm)
    saved(gm)
    assert "Concentrating" not in json.dumps(table.backup()[before:])

    other = None if restart else join_gm(table, "gm2", "watching")
    gm.close()
    if restart:
        table.bridge.restart()
        other = join_gm(table, "gm2")
    wait_for_link(other, "driving")
    send(other, "undo", event=faint["id"])
    assert is_concentrating(other)

    # It comes back once only.
    other.run("await actor('cleric').endConcentration()")
    other.reload()
    mend_link(other)
    assert not is_concentrating(other)
    assert "every outcome matches" in command(table, "replay", "--check")


def test_a_faint_that_release_0_2_kept_in_the_browser_goes_to_the_bridge(table):
    gm = join_gm(table)
    gm.cast("cleric", "Spirit Guardians")
    ended = gm.run("""
        const [effect] = actor("cleric").concentration.effects;
        await effect.delete();
        return [{ uuid: effect.uuid, type: "ActiveEffect", parent: effect.parent.uuid, data: effect.toObject() }];
    """)
    faint = strain(gm, "cleric", 100)
    cut_link(gm)
    old = {"key": gm.uuid("cleric"), "seq": faint["seq"], "ended": ended, "inDoubt": 0, "until": faint["seq"]}
    line = gm.setting("captor")["line"]
    gm.run(f"{STORAGE} keep('faints', [old])", old=old | {"line": line})
    gm.reload()
    mend_link(gm)
    assert gm.run(f"{STORAGE} return kept('faints')") == []
    send(gm, "undo", event=faint["id"])
    assert is_concentrating(gm)


def test_a_spell_too_large_to_keep_is_reported_and_the_link_stays_up(table):
    gm = join_gm(table)
    gm.cast("cleric", "Spirit Guardians")
    gm.run("""
        const [effect] = actor("cleric").concentration.effects;
        const data = effect.toObject();
        effect.toObject = () => ({ ...data, description: "x".repeat(2 ** 20) });
    """)
    gm.run("""
        console.error = () => {};
        globalThis.drops = 0;
        (await import("/modules/winded/scripts/signals.mjs")).linkChanged.on(() => drops++);
    """)
    strain(gm, "cleric", 100)
    troubles = gm.run("return [...(await import('/modules/winded/scripts/trouble.mjs')).troubles.values()]")
    assert ["too large" in text for text in troubles] == [True]
    assert gm.run(f"{STORAGE} return [kept('faints'), drops]") == [[], 0]
