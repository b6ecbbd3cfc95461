/** WFRP4e's conditions, on the generic sheets: the system makes each one itself, and Unconscious brings Prone. */

import { Actor } from "/foundry/actor.mjs";
import { ActiveEffect } from "/foundry/effect.mjs";
import generic from "./generic.mjs";

const CONDITIONS = ["prone", "unconscious", "fatigued"];

class Condition extends ActiveEffect {
  /** @returns {string | undefined} */
  get key() { return [...this.statuses][0]; }

  /** @returns {number} */
  get conditionValue() { return this.flags.wfrp4e?.value ?? 1; }

  /** Only the origin and the flags of what was asked for are kept. @param {object} _data @param {object} options */
  async _preCreate(_data, options) {
    if (!CONDITIONS.includes(this.key) || options.condition) return true;
    await this.parent.addCondition(this.key, 1, { origin: this.origin, flags: this.flags });
    return false;
  }
}

class ConditionedActor extends Actor {
  /** Only Fatigued stacks here. @param {string} id @param {number} [value] @param {object} [extra] */
  async addCondition(id, value = 1, extra = {}) {
    const had = this.effects.find(({ key }) => key === id);
    if (had && id === "fatigued") await had.update({ "flags.wfrp4e.value": had.conditionValue + value });
    if (had) return;
    if (id === "unconscious") await this.addCondition("prone");
    const { name, img } = CONFIG.statusEffects.find((status) => status.id === id);
    const data = { name, img, statuses: [id], flags: { wfrp4e: { value } }, ...extra };
    await this.createEmbeddedDocuments("ActiveEffect", [data], { condition: true });
  }

  /** @param {string} id @param {number} [value] @returns {Promise<void>} */
  async removeCondition(id, value = 1) {
    const had = this.effects.find(({ key }) => key === id);
    await had.update({ "flags.wfrp4e.value": had.conditionValue - value });
    if (had.conditionValue <= 0) await had.delete();
  }
}

/** @type {import("/foundry/game.mjs").System} */
export default {
  ...generic,
  id: "wfrp4e",
  title: "WFRP4e",
  version: "9.6.4",
  actions: { ...generic.actions, addCondition: (actor, id) => actor.addCondition(id) },

  /** @returns {void} */
  init() {
    CONFIG.Actor.documentClass = ConditionedActor;
    CONFIG.ActiveEffect.documentClass = Condition;
    CONFIG.statusEffects.push({ id: "fatigued", name: "Fatigued", img: "icons/svg/fatigued.svg" });
  },
};
