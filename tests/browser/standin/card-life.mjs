/** What happens to dnd5e's cards after they are posted, under each way of rolling. */

import { activity, spell } from "/dnd5e/party.mjs";
import { isUsage, lastCardOf, refund, rollAttack, rollDamage, spendAgain, use } from "/dnd5e/use.mjs";
import { itemOf } from "/play.mjs";
import { target } from "./driver.mjs";
import { judge, rollOn, strikesUnderMidi, undo } from "./midi-qol.mjs";
import { strikesUnderRSR } from "./ready-set-roll.mjs";

/**
 * @typedef {object} Choices One attack, at one target.
 * @property {string} target
 * @property {boolean} hits
 * @property {boolean} [shielded] Under midi-qol, a reaction turns the hit into a miss.
 * @property {boolean} [abandoned] Under midi-qol, the workflow stops between the roll and its verdict.
 * @property {number} [damage]
 * @property {boolean} [privately] The GM's roll mode is private.
 * @property {boolean} [cancelled] The attack's dialog is closed.
 * @typedef {Choices & import("/dnd5e/use.mjs").Usage & {aim: () => Strike}} Strike
 */

/** @param {object} actor @param {string} name @param {Strike[]} strikes @returns {Promise<void>} */
async function plain(actor, name, strikes) {
  const item = itemOf(actor, name);
  const card = await use(item, { ...strikes[0].aim(), roll: false });
  for (const each of strikes.filter(({ cancelled }) => !cancelled)) {
    await rollAttack(item.system.activities.contents[0], each.aim(), card.id);
    if (each.hits && each.damage) await rollDamage(item, each.damage);
  }
}

const STYLES = {
  "plain": plain,
  "midi-13": strikesUnderMidi(13),
  "midi-14": strikesUnderMidi(14),
  "midi-14-by-scene": strikesUnderMidi("14-by-scene"),
  "rsr": strikesUnderRSR("rsr5e"),
  "rsr-vanilla": strikesUnderRSR("rsr5e", true),
  "rsreforged": strikesUnderRSR("rsreforged"),
};

/** @param {Choices} choices @returns {Strike} */
function strikeOf(choices) {
  const made = { ...choices, d20: choices.hits ? 19 : 2, aim: () => target([choices.target]) ?? made };
  return made;
}

/** One use of an item. @param {object} actor @param {string} style @param {string} name @param {...Choices} each */
export const strike = (actor, style, name, ...each) => STYLES[style](actor, name, each.map(strikeOf));

/** @param {object} actor @param {string} name @returns {object} */
const cardOf = (actor, name) => game.messages.get(lastCardOf(itemOf(actor, name)));

/** Presses Attack on a card that waits for it. @param {object} actor @param {string} name @param {Choices} choices */
export const rollLater = (actor, name, choices) => rollOn(cardOf(actor, name), strikeOf(choices));

/** midi-qol goes on after all. @param {object} actor @param {string} name @param {Choices} choices */
export const judgeLater = (actor, name, choices) => judge(cardOf(actor, name), strikeOf(choices).aim());

/** @param {object} actor @param {string} name */
export const refundCard = (actor, name) => refund(cardOf(actor, name));

/** @param {object} actor @param {string} name */
export const spendCard = (actor, name) => spendAgain(cardOf(actor, name));

/** @param {object} actor @param {string} name */
export const deleteCard = (actor, name) => cardOf(actor, name).delete();

/** @param {object} actor @param {string} name */
export const undoUnderMidi = (actor, name) => undo(cardOf(actor, name));

/** @param {object} actor */
export function learnScorchingRay(actor) {
  return actor.createEmbeddedDocuments("Item", [spell("Scorching Ray", 2, "evo", activity("ranged", "2d6"))]);
}

/** @param {object} actor */
export function learnEldritchBlast(actor) {
  return actor.createEmbeddedDocuments("Item", [spell("Eldritch Blast", 0, "evo", activity("ranged", "1d10"))]);
}

/** What other modules do to this user's cards: new words, flags replaced whole, and a card posted again. */
export async function rewriteCards() {
  for (const card of game.messages.filter((each) => each.isAuthor && isUsage(each))) {
    const { flags } = card.toObject();
    delete flags.winded;
    await card.update({ content: `${card.content}!`, rolls: card.rolls }, { diff: false });
    await card.update({ flags }, { recursive: false });
    await ChatMessage.create(card.toObject());
  }
}
