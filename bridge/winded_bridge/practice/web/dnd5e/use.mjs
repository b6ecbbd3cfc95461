/** Using an item, in dnd5e's order: spend, concentrate, post the card, roll. Its hooks fire in this browser only. */

import { Roll, calculate } from "../foundry/dice.mjs";
import { escapeHTML, getProperty, mergeObject } from "../foundry/utils.mjs";
import { ChatMessage5e } from "./cards.mjs";
import { attackPath } from "./version.mjs";

/**
 * @typedef {import("./item.mjs").Activity} Activity
 * @typedef {object} Usage The choices in dnd5e's dialogs.
 * @property {number} [activity] Which of the item's activities; the first by default.
 * @property {number} [level] The level of the slot.
 * @property {boolean} [consume] False unticks both spending a slot and beginning to concentrate.
 * @property {boolean} [concentrate] Ticks or unticks beginning to concentrate alone.
 * @property {{ask: () => Promise<Usage | null>}} [dialog] Where the user chooses, or cancels.
 * @property {string} [mode] The attack mode, such as "thrown".
 * @property {boolean} [roll] False closes the attack dialog without rolling.
 * @property {number} [d20] The attack die's face.
 * @property {object} [config] What a module adds to the use's configuration.
 * @property {object} [data] What a module adds to its card.
 */

export class D20Roll extends Roll {
  /** @returns {boolean} */
  get isCritical() { return this.dice[0].total === 20; }

  /** @returns {boolean} */
  get isFumble() { return this.dice[0].total === 1; }
}

export class DamageRoll extends Roll {}

/** @param {DamageRoll[]} rolls @param {{respectProperties?: boolean}} [options] @returns {DamageRoll[]} One a kind. */
export function aggregateDamageRolls(rolls, { respectProperties } = {}) {
  const kinds = Map.groupBy(rolls, ({ options }) => [options.type, respectProperties && options.properties].join());
  const add = (alike) => new DamageRoll(alike.map(({ total }) => total).join(" + "), {}, alike[0].options)._land();
  return [...kinds.values()].map(add);
}

/** @param {object} item @param {object} data @returns {Promise<ChatMessage5e>} */
export function post(item, data) {
  return ChatMessage5e.create({ speaker: ChatMessage5e.getSpeaker({ actor: item.actor }), ...data });
}

/** @param {Activity} activity @param {string} [mode] @returns {number} A flat bonus ignores the actor's. */
export function attackBonus(activity, mode) {
  const { actor: { system }, attack, item } = activity;
  if (attack.flat) return calculate(attack.bonus);
  const { str, dex } = system.abilities;
  const nimble = attack.type.value === "ranged" || (item.system.properties.has("fin") && dex.mod > str.mod);
  const weapon = nimble ? dex : str;
  const ability = activity.isSpell ? system.abilities[system.attributes.spellcasting || "int"] : weapon;
  const bonus = calculate(getProperty(system, attackPath(activity.getActionType(mode))));
  return ability.mod + system.attributes.prof + bonus + activity.actor._exhaustionPenalty();
}

/** @param {Activity} activity @param {Usage} usage @returns {D20Roll | null} */
export function attackRoll(activity, { mode, d20 }) {
  const config = { subject: activity, attackMode: mode, rolls: [{ parts: [], options: {} }] };
  if (!Hooks.call("dnd5e.preRollAttack", config, {}, {})) return null;
  const formula = ["1d20", attackBonus(activity, mode), ...config.rolls[0].parts].join(" + ").replaceAll("+ -", "- ");
  const roll = new D20Roll(formula, {}, { attackMode: mode })._land(d20);
  Hooks.callAll("dnd5e.rollAttack", [roll], { subject: activity, ammoUpdate: null });
  return roll;
}

/** @param {Activity} activity @param {Usage} usage @param {string} [origin] A card's id. @returns {Promise<void>} */
export async function rollAttack(activity, usage, origin) {
  const roll = attackRoll(activity, usage);
  if (!roll) return;
  const card = ChatMessage5e.cards.roll(activity, "attack", { mode: usage.mode, origin });
  await post(activity.item, { ...card, flavor: `${escapeHTML(activity.item.name)} - Attack Roll`, rolls: [roll] });
}

/** @param {ChatMessage5e} message @returns {boolean} */
export const isUsage = ({ type, flags }) => type === "usage" || flags.dnd5e?.messageType === "usage";

/** @param {object} item @returns {string | undefined} The id of the last card on which it was used. */
export function lastCardOf(item) {
  const isCard = (message) => isUsage(message) && ChatMessage5e.cards.sources(message).item.uuid === item.uuid;
  return game.messages.contents.findLast(isCard)?.id;
}

/** @param {Activity} activity @param {number} [total] Rolled by default. @returns {DamageRoll} */
export function damageRoll(activity, total) {
  const { number, denomination, types: [type] = [] } = activity.damage.parts[0] ?? activity.item.system.damage.base;
  const properties = activity.isSpell ? ["mgc"] : [];
  return new DamageRoll(String(total ?? `${number}d${denomination}`), {}, { type, properties })._land();
}

/** @param {object} item @param {number} [total] Rolled by default. @returns {Promise<ChatMessage5e>} */
export async function rollDamage(item, total) {
  const [activity] = item.system.activities;
  const rolls = [damageRoll(activity, total)];
  const card = ChatMessage5e.cards.roll(activity, "damage", { origin: lastCardOf(item) });
  return post(item, { ...card, flavor: `${escapeHTML(item.name)} - Damage Roll`, rolls });
}

/**
 * With no slot left the spell is cast all the same, as by a player who unticks the box.
 * @param {Activity} activity @param {Usage} usage @returns {Promise<import("./cards.mjs").Spent>}
 */
async function spend(activity, { level, consume }) {
  const { actor, item } = activity;
  if (item.type === "consumable") {
    const { value = 0, base = 0 } = item.flags.dnd5e?.spellLevel ?? {};
    await item.delete();
    return { scaling: value - base, deltas: { actor: [], item: {}, deleted: [item.toObject()] } };
  }
  if (!activity.requiresSpellSlot) return { scaling: 0, deltas: null };
  const key = item.system.method === "pact" ? "pact" : `spell${level ?? item.system.level}`;
  const slot = actor.system.spells[key];
  const spent = { slotLevel: slot.level, scaling: slot.level - item.system.level, deltas: null };
  if (consume === false || !activity.consumption.spellSlot || !slot.value) return spent;
  const keyPath = `system.spells.${key}.value`;
  await actor.update({ [keyPath]: slot.value - 1 });
  return { ...spent, deltas: { actor: [{ keyPath, delta: -1 }], item: {} } };
}

/** @param {ChatMessage5e} card @returns {"refund" | "spendAgain" | false} The button that dnd5e shows on it. */
export function spendingOf(card) {
  if (!isUsage(card)) return false;
  if (ChatMessage5e.cards.sources(card).deltas) return "refund";
  return !!card.getAssociatedActivity()?.requiresSpellSlot && "spendAgain";
}

/** @param {ChatMessage5e} card A usage card. @returns {Promise<void>} Once its Refund button has done its work. */
export async function refund(card) {
  const { deltas } = ChatMessage5e.cards.sources(card);
  if (!deltas) return;
  const actor = card.getAssociatedActor();
  for (const { keyPath, delta } of deltas.actor) await actor.update({ [keyPath]: getProperty(actor, keyPath) - delta });
  await actor.createEmbeddedDocuments("Item", deltas.deleted ?? [], { keepId: true });
  await card.update(ChatMessage5e.cards.spent(null));
}

/** @param {ChatMessage5e} card A usage card. @returns {Promise<void>} Once its Consume button has done its work. */
export async function spendAgain(card) {
  const activity = card.getAssociatedActivity();
  const level = activity.item.system.level + (card.system.scaling ?? card.flags.dnd5e.scaling ?? 0);
  const { deltas } = await spend(activity, { level });
  if (deltas) await card.update(ChatMessage5e.cards.spent(deltas));
  else ui.notifications.warn(`No slot of level ${level} is left.`);
}

/** @param {Activity} activity @returns {Promise<string>} The id of the effect, which replaces any earlier one. */
async function concentrate({ actor, item }) {
  const earlier = [...actor.concentration.effects].map((effect) => effect.id);
  const status = await CONFIG.ActiveEffect.documentClass.fromStatusEffect("concentrating");
  const flags = { dnd5e: { item: { id: item.id, type: item.type, uuid: item.uuid } } };
  const data = { ...status.toObject(), name: `Concentrating: ${item.name}`, origin: item.uuid, flags };
  const [effect] = await actor.createEmbeddedDocuments("ActiveEffect", [data]);
  await actor.deleteEmbeddedDocuments("ActiveEffect", earlier);
  return effect.id;
}

/** @param {object} item @param {Usage} [usage] @returns {Promise<ChatMessage5e | undefined>} The usage card. */
export async function use(item, usage = {}) {
  if (!item.isOwner) throw new Error(`${game.user.name} does not own ${item.actor.name}.`);
  const activity = item.system.activities.contents[usage.activity ?? 0];
  if (!Hooks.call("dnd5e.preUseActivity", activity, { ...usage.config }, {}, {})) return undefined;
  if (usage.dialog) usage = await usage.dialog.ask();
  if (!usage) return undefined;
  const spent = await spend(activity, usage);
  const begins = item.system.properties.has("concentration") && (usage.concentrate ?? usage.consume !== false);
  if (begins && activity.consumption.spellSlot) spent.concentration = await concentrate(activity);
  const content = `<strong>${escapeHTML(item.name)}</strong>${spent.slotLevel ? ` at level ${spent.slotLevel}` : ""}`;
  const config = { data: mergeObject({ ...ChatMessage5e.cards.usage(activity, spent), content }, usage.data ?? {}) };
  Hooks.callAll("dnd5e.preCreateUsageMessage", activity, config);
  const message = await post(item, config.data);
  const goOn = Hooks.call("dnd5e.postUseActivity", activity, { scaling: spent.scaling }, { message });
  if (goOn && activity.type === "attack" && usage.roll !== false) await rollAttack(activity, usage, message.id);
  return message;
}
