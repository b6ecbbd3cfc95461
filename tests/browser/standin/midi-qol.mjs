/** dnd5e under midi-qol, which rolls on the usage card. Its shapes are those of midi-qol 13 and 14.6. */

import { ChatMessage5e } from "/dnd5e/cards.mjs";
import { D20Roll, attackRoll, damageRoll, post, refund, use } from "/dnd5e/use.mjs";
import { itemOf } from "/play.mjs";

/** @typedef {import("./card-life.mjs").Strike} Strike */

/** @param {object} roll @param {string} rollType @returns {object} The roll. */
function tagged(roll, rollType) {
  roll.options["midi-qol"] = { rollType };
  return roll;
}

/**
 * How each version says on the card who is hit. `hit` is undefined while the target may still react.
 * @type {Record<string, (token: object, hit: boolean | undefined, checks: boolean) => object>}
 */
const HITS = {
  13: ({ uuid }, hit, checks) => ({
    "flags.midi-qol": { GMOnlyAttackRoll: checks && hit === undefined, hitTargetUuids: hit ? [uuid] : [] },
  }),
  14: (token, hit) => ({ [`system.midi.records.${token.id}`]: recordOf(token, hit) }),
  "14-by-scene": (token, hit) => ({ [`system.midi.records.${token.parent.id}.${token.id}`]: recordOf(token, hit) }),
};

/** @param {object} token @param {boolean | undefined} hit @returns {object} */
function recordOf({ uuid }, hit) {
  return { uuid, targets: true, ...(hit !== undefined && { hit, hitClass: hit ? "success" : "failure" }) };
}

/** @param {object} card @param {Strike} strike @param {keyof typeof HITS} [version] */
export function judge(card, { hits, shielded }, version = 13) {
  const [target] = game.user.targets;
  return card.update(HITS[version](target.document, hits && !shielded, true));
}

/**
 * Each stage of the workflow writes all the rolls so far.
 * @param {object} card @param {Strike} strike @param {keyof typeof HITS} [version]
 */
export async function rollOn(card, strike, version = 13) {
  const activity = card.getAssociatedActivity();
  const add = (roll, more) => card.update({ rolls: [...card.rolls, roll], ...more ?? { flags: card.flags } });
  const [target] = game.user.targets;
  const checks = (globalThis.MidiQOL?.configSettings().autoCheckHit ?? "none") !== "none";
  const hits = (hit) => target && HITS[version](target.document, hit, checks);
  const show = (type, roll) => strike.privately && post(activity.item, foundry.utils.mergeObject(
    ChatMessage5e.cards.roll(activity, type, { mode: strike.mode }),
    { rolls: [roll], whisper: [game.user.id], flags: { "midi-qol": { gmHide: true } } },
  ));
  const attack = attackRoll(activity, strike);
  await show("attack", attack);
  await add(tagged(attack, "attack"), hits(undefined));
  if (strike.abandoned) return;
  if (checks && target) await judge(card, strike, version);
  if (!strike.hits || !strike.damage) return;
  const damage = damageRoll(activity, strike.damage);
  await show("damage", damage);
  await add(tagged(damage, "defaultDamage"));
  await add(tagged(damageRoll(activity, 3), "bonusDamage"));
  await add(new D20Roll("1d20")._land()); // The target's save.
}

/**
 * @param {keyof typeof HITS} version
 * @returns {(actor: object, name: string, strikes: Strike[]) => Promise<void>}
 */
export const strikesUnderMidi = (version) => async (actor, name, strikes) => {
  const item = itemOf(actor, name);
  const [first] = strikes;
  const each = strikes.length > 1;
  const parent = version !== 13 && each && await use(item, { ...first.aim(), roll: false });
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
    else await rollOn(card, strike, version);
  }
};

/** Its undo in 14.6, as far as chat shows it under the default settings. @param {object} card */
export async function undo(card) {
  await refund(card);
  await card.delete();
}
