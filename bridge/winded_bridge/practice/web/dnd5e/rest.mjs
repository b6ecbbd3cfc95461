/** Rests, in dnd5e's order: the actor recovers, the clock moves, the card is posted. */

import { notModelled } from "../foundry/strict.mjs";
import { escapeHTML, flattenObject, getProperty } from "../foundry/utils.mjs";
import { ChatMessage5e } from "./cards.mjs";

/** @param {string} type @returns {number} */
export function restMinutes(type) {
  return CONFIG.DND5E.restTypes[type].duration[game.settings.get("dnd5e", "restVariant")];
}

export const ActorDeltasField = {
  /** @param {object} before The actor. @param {{actor: object, item: object[]}} updates @returns {object} */
  getDeltas(before, { actor, item }) {
    if (item.length) notModelled("the deltas of items");
    const deltaOf = ([keyPath, value]) => ({ keyPath, delta: value - getProperty(before, keyPath) });
    return { actor: Object.entries(flattenObject(actor)).map(deltaOf).filter(({ delta }) => delta) };
  },
};

/** @param {object} actor @param {string} type @returns {object} Hunger and thirst keep exhaustion as it is. */
function recovery({ statuses, system: { attributes: { hp, exhaustion }, spells } }, type) {
  const isFed = !statuses.has("malnutrition") && !statuses.has("dehydration");
  const relief = isFed ? { exhaustion: Math.max(0, exhaustion - 1) } : {};
  const rested = { hp: { value: hp.max, temp: null, tempmax: null }, ...relief };
  const slots = Object.entries(spells).filter(([key]) => type === "long" || key === "pact");
  return {
    spells: Object.fromEntries(slots.map(([key, { max }]) => [key, { value: max }])),
    ...(type === "long" && { attributes: rested }),
  };
}

/**
 * @param {object} actor
 * @param {"short" | "long"} type
 * @param {{advanceTime?: boolean, chat?: boolean, duration?: number}} [choices] The clock moves only for a GM.
 * @returns {Promise<void>}
 */
export async function rest(actor, type, { advanceTime = false, chat = true, duration = restMinutes(type) } = {}) {
  const { label, newDay = false } = CONFIG.DND5E.restTypes[type];
  const config = { type, advanceTime, chat, newDay, duration };
  const before = [`dnd5e.pre${label.replace(" ", "")}`, `dnd5e.${type}Rest`];
  if (!before.every((hook) => Hooks.call(hook, actor, config))) return;
  const updateData = { system: recovery(actor, type) };
  const result = { type, newDay, longRest: type === "long", clone: actor.clone(), updateData };
  if (!Hooks.call("dnd5e.preRestCompleted", actor, result, config)) return;
  await actor.update(result.updateData, { isRest: true });
  if (config.advanceTime && game.user.isGM) await game.time.advance(60 * config.duration);
  if (config.chat) {
    result.message = await ChatMessage5e.create({
      type: "rest",
      system: { type, deltas: ActorDeltasField.getDeltas(result.clone, { actor: result.updateData, item: [] }) },
      flavor: label,
      content: `${escapeHTML(actor.name)} takes a ${type} rest.`,
      speaker: ChatMessage5e.getSpeaker({ actor, alias: actor.name }),
    });
  }
  Hooks.callAll("dnd5e.restCompleted", actor, result, config);
}
