"""What Winded says of a card goes only to those who could see that card."""

import json

from tests.browser.teaching import last_card
from tests.browser.winded import announcements, cut_link, join_gm, mend_link, points, reopen, send, settle

GMS = {"Gamemaster", "Second GM"}
EVERYONE = GMS | {"Alice", "Bob"}

ROLL_MODE = """
    if (!globalThis.privacy) Hooks.on("preCreateChatMessage", (message) => message.updateSource(globalThis.privacy));
    const gms = ChatMessage.getWhisperRecipients("GM").map(({ id }) => id);
    const whisper = { private: gms, blind: gms, self: [game.user.id] }[mode] ?? [];
    globalThis.privacy = { whisper, blind: mode.startsWith("blind") };
"""

TOLD = """
    return game.messages.filter(({ alias }) => alias === "Winded").map(({ whisper, author, content, flags }) => ({
        readers: game.users.filter((user) => !whisper.length || whisper.includes(user.id) || user === author)
            .map(({ name }) => name),
        said: content + JSON.stringify(flags),
    }));
"""


class Listener:
    def __init__(self, gm):
        self.gm, self.heard = gm, 0

    def news(self, count=1):
        """The announcements since the last call: who can read each, and all that it holds."""
        settle(self.gm)
        told = self.gm.wait_for(lambda: len(found := self.gm.run(TOLD)) >= self.heard + count and found)[self.heard :]
        self.heard += len(told)
        return [(set(message["readers"]), message["said"]) for message in told]

    def readers(self):
        return [readers for readers, _ in self.news()]


def reasons(client, who):
    return [each["text"] for each in json.loads(client.actor(who).flags["winded"]["view"])["reasons"]]


def test_a_cast_and_its_undo_redo_and_overruling_are_told_to_those_who_could_see_the_card(open_table):
    table = open_table()
    gm, alice = join_gm(table), table.join("alice")
    listener = Listener(gm)
    gm.begin_combat("wizard", "ogre")
    modes = {"private": GMS | {"Alice"}, "blind": GMS, "blind, to nobody": GMS, "self": {"Alice"}, "public": EVERYONE}
    for mode, readers in modes.items():
        alice.run(ROLL_MODE, mode=mode)
        alice.cast("wizard", "Fireball")
        assert listener.readers() == [readers], mode
        cast = f"{last_card(alice if mode == 'self' else gm)}:cast"
        undo = send(gm, "undo", event=cast)
        assert listener.readers() == [readers], mode
        send(gm, "undo", event=undo["id"])
        assert listener.readers() == [readers], mode
        send(gm, "set", id=f"{cast}:overrule:0", actor="wizard", rule="points", value=0)
        assert listener.readers() == [readers], mode
        if mode != "public":
            assert set(reasons(alice, "wizard")) == {"Changed by something private"}
    assert "Now Fresh (was Winded)" in reasons(alice, "wizard")


def test_a_private_card_stays_private_when_caught_up_queued_or_deleted(open_table):
    table = open_table()
    gm, alice = join_gm(table), table.join("alice")
    listener = Listener(gm)
    gm.set_setting("chat", "all")
    gm.begin_combat("wizard", "ogre")
    alice.run(ROLL_MODE, mode="private")

    gm.close()
    alice.cast("wizard", "Fireball")
    reopen(gm)
    assert listener.readers() == [GMS | {"Alice"}]

    cut_link(gm)
    alice.cast("wizard", "Fireball")
    card = last_card(gm)
    gm.run("await game.messages.get(card).delete()", card=card)
    mend_link(gm)
    assert listener.readers() == [GMS | {"Alice"}]
    assert points(gm, "wizard") == [26]

    gm.reload()
    mend_link(gm)
    send(gm, "undo", event=f"{card}:cast")
    assert listener.readers() == [GMS]
    assert "Fireball" not in json.dumps(alice.actor("wizard").flags)


def test_a_monsters_part_is_a_whisper_of_its_own(open_table):
    table = open_table()
    gm, alice = join_gm(table), table.join("alice")
    listener = Listener(gm)
    gm.begin_combat("wizard", "ogre")
    pool = {"type": "communion", "kind": "communion", "masters": [gm.uuid("wizard")], "slaves": [gm.uuid("ogre")]}
    gm.run("await game.modules.get('winded').api.send(pool)", pool=pool)
    gm.set_setting("chat", "all")

    for mode, readers in [("public", EVERYONE), ("private", GMS | {"Alice"})]:
        alice.run(ROLL_MODE, mode=mode)
        alice.cast("wizard", "Fireball")
        hero, monster = listener.news(2)
        assert (hero[0], "Ilsabet" in hero[1], "Ogre" in hero[1]) == (readers, True, False)
        assert (monster[0], "Ilsabet" in monster[1], "Ogre" in monster[1]) == (GMS, False, True)
    assert len(announcements(alice)) == 2

    alice.run(ROLL_MODE, mode="blind")
    alice.cast("wizard", "Fireball")
    ((readers, said),) = listener.news()
    assert (readers, "Ilsabet" in said, "Ogre" in said) == (GMS, True, True)
