/** What a pf2e user does on a sheet, and the messages that it gives. */

import { itemOf } from "/play.mjs";
import { conditionItem } from "./rules.mjs";

const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];

/** @param {object} actor @returns {number} */
export const attackBonus = (actor) => actor._statistic("str", true, ["attack", "attack-roll"]).mod;

/** @param {object} actor @param {Roll} roll @param {object} context @param {object} [origin] @returns {Promise} */
function postRoll(actor, roll, context, origin) {
  const [aimedAt] = game.user.targets;
  const target = aimedAt ? { actor: aimedAt.actor.uuid, token: aimedAt.document.uuid } : null;
  const pf2e = { origin, context: { actor: actor.id, target, options: [], isReroll: false, ...context } };
  const flags = { [game.system.id]: pf2e };
  return ChatMessage.create({ speaker: ChatMessage.getSpeaker({ actor }), rolls: [roll], flags });
}

/** @param {object} item @param {{d20?: number, level?: number, reroll?: boolean}} choices @returns {Promise} */
async function rollAttack(item, { d20, level, reroll = false }) {
  if (reroll) await game.messages.contents.findLast((card) => card.isAuthor && card.isRoll).delete({ render: false });
  const roll = new Roll(`1d20 + ${attackBonus(item.actor)}`)._land(d20);
  const [aimedAt] = game.user.targets;
  const margin = aimedAt && roll.total - aimedAt.actor.system.attributes.ac.value;
  // A natural 20 is one degree better, and a natural 1 one worse.
  const degree = [-9, 0, 10].filter((threshold) => margin >= threshold).length + (d20 === 20) - (d20 === 1);
  const outcome = aimedAt && OUTCOMES[Math.max(0, Math.min(3, degree))];
  const options = [item.isRanged ? "item:ranged" : "item:melee"];
  const context = { type: "attack-roll", outcome, options, isReroll: reroll };
  return postRoll(item.actor, roll, context, item.getOriginData(level));
}

export const actions = {
  /** @param {object} actor @param {string} [name] @param {object} [choices] */
  attack: (actor, name, choices = {}) => rollAttack(name ? itemOf(actor, name) : actor.itemTypes.weapon[0], choices),

  /** @param {object} actor @param {string} name @param {{d20?: number, level?: number}} [choices] */
  async cast(actor, name, choices = {}) {
    const spell = itemOf(actor, name);
    await spell.toMessage(null, { data: { castRank: choices.level } });
    if (spell.system.traits.value.includes("attack")) await rollAttack(spell, choices);
  },

  /** @param {object} actor @param {string} name */
  show: (actor, name) => itemOf(actor, name).toMessage(new MouseEvent("click")),

  /** @param {object} actor @param {string} name */
  use: (actor, name) => itemOf(actor, name).toMessage(null),

  /** @param {object} actor @param {string} [action] Such as "trip"; without one it is a plain check. */
  skillCheck(actor, action) {
    const roll = new Roll(`1d20 + ${actor.skills.athletics.mod}`)._land();
    return postRoll(actor, roll, { type: "skill-check", options: action ? [`action:${action}`] : [] });
  },

  /** @param {object} actor */
  save: (actor) => postRoll(actor, new Roll("1d20")._land(), { type: "saving-throw", domains: ["fortitude"] }),

  /** Only the system's flags go to the reroll's card. @param {object} _ @param {number} d20 */
  async heroPoint(_, d20) {
    const card = game.messages.contents.findLast((each) => each.isAuthor && each.isRoll);
    const flags = foundry.utils.deepClone(card.flags[game.system.id]);
    flags.context.isReroll = true;
    await card.delete({ render: false });
    const roll = new Roll(card.rolls[0].formula)._land(d20);
    await roll.toMessage({ speaker: card.speaker, flags: { [game.system.id]: flags } });
  },

  /** @param {object} actor @param {string} name @param {number} [total] */
  rollDamage(actor, name, total) {
    const roll = new Roll(String(total ?? "2d8"))._land();
    return postRoll(actor, roll, { type: "damage-roll" }, itemOf(actor, name).getOriginData());
  },

  /** @param {object} actor @param {number} amount */
  hurt(actor, amount) {
    const { value, max } = actor.system.attributes.hp;
    return actor.update({ "system.attributes.hp.value": Math.max(0, Math.min(max, value - amount)) });
  },

  /** @param {object} actor @param {string} slug */
  addCondition: (actor, slug) => actor.createEmbeddedDocuments("Item", [conditionItem(slug)]),

  /** Take a Breather, or Rest for the Night. Neither moves the clock. @param {object} actor @param {string} type */
  async rest(actor, type) {
    const speaker = ChatMessage.getSpeaker({ actor });
    const name = foundry.utils.escapeHTML(actor.name);
    if (type === "short") {
      await ChatMessage.create({ speaker, content: `${name} rests, taking a 10 minute breather.` });
      return;
    }
    Hooks.callAll("pf2e.restForTheNight", actor);
    await ChatMessage.create({ speaker, content: `${name} awakens well-rested.` }, { restForTheNight: true });
  },
};
