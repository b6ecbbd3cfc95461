/** Cards shaped like those of WFRP4e 9.6: a speaker, no rolls, and the test under `system`. */

import generic from "./generic.mjs";

const ITEMS = {
  Sword: { type: "weapon", system: { attackType: "melee" }, rollClass: "WeaponTest" },
  Dagger: { type: "weapon", system: { attackType: "melee" }, rollClass: "WeaponTest" },
  Bow: { type: "weapon", system: { attackType: "ranged" }, rollClass: "WeaponTest" },
  Perception: { type: "skill", system: {}, rollClass: "SkillTest" },
  Dart: { type: "spell", system: {}, rollClass: "CastTest" },
  Blast: { type: "spell", system: {}, rollClass: "CastTest" },
};

/** @param {object} actor @param {string} name @param {{reroll?: boolean}} [options] @returns {Promise<object>} */
async function test(actor, name, { reroll = false } = {}) {
  const { type, system, rollClass } = ITEMS[name];
  const item = actor.items.getName(name) ?? (await actor.createEmbeddedDocuments("Item", [{ name, type, system }]))[0];
  const speaker = ChatMessage.getSpeaker({ actor });
  const roll = 1 + Math.floor(Math.random() * 100);
  const testData = {
    preData: { rollClass, item: item.id, target: 45, ...(type === "spell" && { itemData: item.toObject() }) },
    result: { roll, outcome: roll <= 45 ? "success" : "failure" },
    context: { rollMode: "publicroll", reroll, edited: false, speaker, targets: [], opposedMessageIds: [] },
  };
  const content = `<div class="wfrp4e chat-card test-data"><h3>${name} Test</h3>\n<p>45 vs ${roll}</p></div>`;
  return ChatMessage.create({ type: "test", speaker, content, system: { testData } });
}

export default {
  ...generic,
  id: "wfrp4e",
  title: "Warhammer Fantasy Roleplay",
  version: "9.6.4",
  documentTypes: { Item: ["weapon", "skill", "spell"], ChatMessage: ["test"] },
  actions: { ...generic.actions, test },
};
