/** WFRP4e's conditions, on the generic sheets: the system makes each one itself, and Unconscious brings Prone. */

import { Actor } from "/foundry/actor.mjs";
import { ActiveEffect } from "/foundry/effect.mjs";
import generic from "./generic.mjs";

const CONDITIONS = ["prone", "unconscious", "fatigued"];

class Condition extends ActiveEffect {
  /** @returns {string | undefined} */
  get key() { return [...this.statuses][0]; }

  /** Only the origin and the flags of what was asked for are kept. @param {object} _data @param {object} options */
  async _preCreate(_data, options) {
    if (!CONDITIONS.includes(this.key) || options.condition) return true;
    await this.parent.addCondition(this.key, { origin: this.origin, flags: this.flags });
    return false;
  }
}

class ConditionedActor extends Actor {
  /** @param {string} id @param {object} [extra] @returns {Promise<void>} */
  async addCondition(id, extra = {}) {
    if (this.effects.some(({ key }) => key === id)) return;
    if (id === "unconscious") await this.addCondition("prone");
    const { name, img } = CONFIG.statusEffects.find((status) => status.id === id);
    await this.createEmbeddedDocuments("ActiveEffect", [{ name, img, statuses: [id], ...extra }], { condition: true });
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
  },
};
