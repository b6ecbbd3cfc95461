/** dnd5e under midi-qol, which rolls on the usage card. Its shapes are those of midi-qol 13 and 14.6. */

import { ChatMessage5e } from "/dnd5e/cards.mjs";
import { D20Roll, attackRoll, damageRoll, post, use } from "/dnd5e/use.mjs";
import { itemOf } from "/play.mjs";

/** @typedef {import("./card-life.mjs").Strike} Strike */

/** @param {object} roll @param {string} rollType @returns {object} The roll. */
function tagged(roll, rollType) {
  roll.options["midi-qol"] = { rollType };
  return roll;
}

/** Each stage of the workflow writes all the rolls so far. @param {object} card @param {Strike} strike */
export async function rollOn(card, strike) {
  const activity = card.getAssociatedActivity();
  const add = (roll) => card.update({ rolls: [...card.rolls, roll], flags: card.flags });
  const show = (type, roll) => strike.privately && post(activity.item, foundry.utils.mergeObject(
    ChatMessage5e.cards.roll(activity, type, { mode: strike.mode }),
    { rolls: [roll], whisper: [game.user.id], flags: { "midi-qol": { gmHide: true } } },
  ));
  const attack = attackRoll(activity, strike);
  await show("attack", attack);
  await add(tagged(attack, "attack"));
  await card.update({ "flags.midi-qol.isHit": strike.hits });
  if (!strike.hits || !strike.damage) return;
  const damage = damageRoll(activity, strike.damage);
  await show("damage", damage);
  await add(tagged(damage, "defaultDamage"));
  await add(tagged(damageRoll(activity, 3), "bonusDamage"));
  await add(new D20Roll("1d20")._land()); // The target's save.
}

/**
 * @param {13 | 14} version
 * @returns {(actor: object, name: string, strikes: Strike[]) => Promise<void>}
 */
export const strikesUnderMidi = (version) => async (actor, name, strikes) => {
  const item = itemOf(actor, name);
  const [first] = strikes;
  const each = strikes.length > 1;
  const parent = version === 14 && each && await use(item, { ...first.aim(), roll: false });
  for (const [index, strike] of strikes.entries()) {
    const isFirst = !parent && index === 0;
    const attackSplit = parent ? { index, count: strikes.length } : undefined;
    const midiOptions = !each ? {} : {
      proceedChecks: { checkReaction: isFirst, checkBonusAction: isFirst },
      workflowOptions: { targetConfirmation: "never", attackSplit },
    };
    const data = parent ? { system: { origin: parent.id } } : {};
    const consume = isFirst ? strike.consume : false;
    const card = await use(item, { ...strike.aim(), consume, roll: false, config: { midiOptions }, data });
    if (strike.cancelled) await card.delete();
    else await rollOn(card, strike);
  }
};
