/** Cards shaped like those of CoC7 8.15: an attack has no speaker, and a plain check has a speaker and rolls. */

import generic from "./generic.mjs";

/** @param {object} actor @param {string} name @param {string} type @returns {Promise<object>} */
async function owned(actor, name, type) {
  return actor.items.getName(name) ?? (await actor.createEmbeddedDocuments("Item", [{ name, type }]))[0];
}

/** @param {object} load @param {string} title @param {object} [rest] @returns {Promise<object>} */
function post(load, title, rest) {
  const content = `<div class="coc7 chat-card">${title}</div>`;
  return ChatMessage.create({ flags: { CoC7: { load } }, content, ...rest });
}

const actions = {
  /** The one who fights back gets a card of the same class, as participant 1. */
  async melee(actor, weapon, participant = 0) {
    const { uuid: itemUuid } = await owned(actor, weapon, "weapon");
    const load = { as: "CoC7ChatCombatMelee", actorUuid: "", attackerUuid: actor.uuid, itemUuid, participant };
    return post(load, weapon);
  },

  async shoot(actor, weapon) {
    const { uuid: itemUuid } = await owned(actor, weapon, "weapon");
    return post({ as: "CoC7ChatCombatRanged", actorUuid: actor.uuid, cardOpen: true, itemUuid, shots: [] }, weapon);
  },

  async check(actor, skill) {
    const { uuid: key } = await owned(actor, skill, "skill");
    const load = { as: "CoC7Check", actorUuid: actor.uuid, isCombat: false, key, type: "skill" };
    const rolls = [await new Roll("1d100").evaluate()];
    return post(load, skill, { speaker: ChatMessage.getSpeaker({ actor }), flavor: `${skill} check (45%)`, rolls });
  },
};

export default {
  ...generic,
  id: "CoC7",
  title: "Call of Cthulhu",
  version: "8.15",
  documentTypes: { Item: ["weapon", "skill"], ChatMessage: [] },
  actions: { ...generic.actions, ...actions },
};
