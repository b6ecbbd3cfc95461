/** What a pf2e user does on a sheet, and the messages that it gives. */

import { itemOf } from "/play.mjs";
import { conditionItem } from "./rules.mjs";

const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];

/** @param {object} actor @returns {number} */
export const attackBonus = (actor) => actor._statistic("str", true, ["attack", "attack-roll"]).mod;

/** @param {string} name @param {string} glyph @param {string[]} [traits] @returns {string} */
function flavorOf(name, glyph, traits = []) {
  const tags = traits.map((trait) => `<span class="tag" data-slug="${trait}">${trait}</span>`).join("");
  return `<h4 class="action"><strong>${name}</strong> <span class="action-glyph">${glyph}</span></h4>${tags}`;
}

/** A check's heading and its tags have nothing between them. @param {string} title @param {object} statistic */
function checkFlavor(title, { mod, modifiers }) {
  const base = modifiers.reduce((rest, { modifier }) => rest - modifier, mod);
  const tags = [{ slug: "base", label: "Modifier", modifier: base }, ...modifiers].map(({ slug, label, modifier }) => (
    `<span class="tag tag_transparent" data-slug="${slug}">${label} ${modifier < 0 ? "" : "+"}${modifier}</span>`
  ));
  return `<h4 class="action"><strong>${title}</strong></h4><hr><div class="tags modifiers">${tags.join("")}</div>`;
}

/** @param {object} actor @param {object} flags The system's. @param {object} [data] @returns {Promise} */
function postCard(actor, flags, data) {
  const speaker = ChatMessage.getSpeaker({ actor });
  return ChatMessage.create({ speaker, flags: { [game.system.id]: flags }, ...data });
}

/**
 * @param {object} actor @param {Roll | Roll[]} rolls @param {object} context @param {object} [origin]
 * @param {string} [flavor]
 */
function postRoll(actor, rolls, context, origin, flavor = "") {
  const [aimedAt] = game.user.targets;
  const target = aimedAt ? { actor: aimedAt.actor.uuid, token: aimedAt.document.uuid } : null;
  const pf2e = { origin, context: { actor: actor.id, target, options: [], isReroll: false, ...context } };
  return postCard(actor, pf2e, { rolls: [rolls].flat(), flavor });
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
    await spell.toMessage(null, { actualCast: true, data: { castRank: choices.level ?? spell.rank } });
    if (spell.system.traits.value.includes("attack")) await rollAttack(spell, choices);
  },

  /** @param {object} actor @param {string} name */
  show(actor, name) {
    const item = itemOf(actor, name);
    return item.toMessage(new MouseEvent("click"), item.type === "spell" ? { data: { castRank: item.rank } } : {});
  },

  /** @param {object} actor @param {string} name */
  postByMacro: (actor, name) => itemOf(actor, name).toMessage(),

  /** A button on a spell's card, which is written anew as if it were only shown. @param {object} actor */
  async pickVariant(actor) {
    const card = game.messages.contents.findLast((each) => each.actor === actor && each.item?.type === "spell");
    const data = { castRank: card.flags[game.system.id].origin.castRank };
    await card.update(await card.item.toMessage(null, { data, create: false }));
  },

  /** Only an action with an effect or a frequency has a Use button. @param {object} actor @param {string} name */
  use(actor, name) {
    const item = itemOf(actor, name);
    if (!item.system.selfEffect) return item.toMessage(item.system.frequency ? null : new MouseEvent("click"));
    return postCard(actor, { context: { type: "self-effect", item: item.id } }, { flavor: flavorOf(name, "1") });
  },

  /** One that is no item. @param {object} actor @param {string} name @param {string} glyph @param {string[]} traits */
  basicAction: (actor, name, glyph, traits) => postCard(actor, {}, { flavor: flavorOf(name, glyph, traits) }),

  /** The targets save, so there is no roll. @param {object} actor @param {string} name @param {string} type */
  areaAttack: (actor, name, type) => postCard(actor, {
    origin: itemOf(actor, name).getOriginData(), context: { type, area: { type: "cone", value: 15 }, options: [] },
  }),

  /**
   * @param {object} actor
   * @param {string} [action] Such as "trip"; without one it is a plain check.
   * @param {string} [name] Of the item from whose card it is rolled.
   * @param {string} [skill]
   */
  skillCheck(actor, action, name, skill = "Athletics") {
    const statistic = actor.skills[skill.toLowerCase()];
    const roll = new Roll(`1d20 + ${statistic.mod}`)._land();
    const context = { type: "skill-check", options: action ? [`action:${action}`] : [] };
    const origin = name && itemOf(actor, name).getOriginData();
    return postRoll(actor, roll, context, origin, checkFlavor(`${skill} Check`, statistic));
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

  /**
   * Splash is part of the total, and follows once more by itself, for the bystanders.
   * @param {object} actor @param {string} name @param {number} [total] @param {number} [splash]
   */
  rollDamage(actor, name, total, splash) {
    const rolls = [total ?? "2d8", ...(splash ? [splash] : [])].map((formula) => new Roll(String(formula))._land());
    return postRoll(actor, rolls, { type: "damage-roll" }, itemOf(actor, name).getOriginData());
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
    const ended = actor.hasCondition("fatigued") ? `<li>No longer ${conditionItem("fatigued").name}.</li>` : "";
    if (ended) await actor.decreaseCondition("fatigued");
    const focus = actor.system.resources?.focus;
    if (focus) await actor.update({ "system.resources.focus.value": focus.max }, { render: false });
    Hooks.callAll("pf2e.restForTheNight", actor);
    const content = `${actor.name} awakens well-rested.\n<ul>${ended}</ul>`;
    await ChatMessage.create({ speaker, content }, { restForTheNight: true });
  },
};
