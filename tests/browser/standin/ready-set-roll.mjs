/**
 * dnd5e under Ready Set Roll 3.5, which keeps a usage card's rolls in `rolls`, RSReforged 4.1, which keeps them in its
 * flags, or RSReforged 6, which leaves them on dnd5e 6's own cards.
 */

import { ChatMessage5e } from "/dnd5e/cards.mjs";
import { attackRoll, damageRoll, rollAttack, rollDamage, use } from "/dnd5e/use.mjs";
import { itemOf } from "/play.mjs";

/** @typedef {import("./card-life.mjs").Strike} Strike */
/** @typedef {"rsr5e" | "rsreforged"} Scope */

/** Both change the card in place, then store it. @param {Scope} scope @param {object} card @param {object[]} rolls */
function addRolls(scope, card, rolls) {
  const own = card.flags[scope];
  own.processed = true;
  if (scope === "rsreforged") own.rolls = [...own.rolls ?? [], ...rolls.map((roll) => roll.toJSON())];
  else card.rolls.push(...rolls);
  return card.update({ flags: card.flags, ...(scope === "rsr5e" && { rolls: card.rolls }) });
}

/** The newest card's roll goes to its usage card, and neither write waits for the other. @param {Scope} scope */
function foldIn(scope) {
  const card = game.messages.contents.findLast(({ isRoll }) => isRoll);
  const parent = card.getOriginatingMessage();
  if (card.flags.dnd5e.roll.type === "attack") parent.flags.dnd5e.roll = card.flags.dnd5e.roll;
  return Promise.all([addRolls(scope, parent, card.rolls), card.delete()]);
}

/**
 * @param {Scope} scope
 * @param {boolean} [vanilla] The setting under which dnd5e rolls as usual, and the cards are merged afterwards.
 * @returns {(actor: object, name: string, strikes: Strike[]) => Promise<void>} A further target is a further use.
 */
export const strikesUnderRSR = (scope, vanilla) => async (actor, name, strikes) => {
  const item = itemOf(actor, name);
  const [activity] = item.system.activities;
  for (const [index, strike] of strikes.entries()) {
    const data = { flags: { [scope]: { quickRoll: true, processed: false } } };
    const card = await use(item, { ...strike.aim(), consume: index ? false : strike.consume, roll: false, data });
    if (strike.cancelled) continue;
    if (!vanilla) {
      // The damage is rolled with the attack, hit or miss.
      await addRolls(scope, card, [attackRoll(activity, strike), damageRoll(activity, strike.damage)]);
      continue;
    }
    await rollAttack(activity, strike, card.id);
    await foldIn(scope);
    if (!strike.hits || !strike.damage) continue;
    await rollDamage(item, strike.damage);
    await foldIn(scope);
  }
};

/**
 * The attack and its damage are posted in one request, hit or miss.
 * @param {object} actor @param {string} name @param {Strike} strike @returns {Promise<void>}
 */
export async function strikeUnderRSReforged6(actor, name, strike) {
  const item = itemOf(actor, name);
  const [activity] = item.system.activities;
  const flags = { rsreforged: { workflowVersion: 2, quickRoll: true } };
  const card = await use(item, { ...strike, roll: false, data: { flags } });
  const shared = { flags, speaker: card.speaker, timestamp: Date.now() };
  const rolls = { attack: attackRoll(activity, strike), damage: damageRoll(activity, strike.damage) };
  await ChatMessage.createDocuments(Object.entries(rolls).map(([type, roll]) => (
    { ...ChatMessage5e.cards.roll(activity, type, { origin: card.id }), ...shared, rolls: [roll] }
  )));
}
