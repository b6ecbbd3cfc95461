/** dnd5e's effects: bonuses are formulas, and some conditions bring others with them. */

import { ActiveEffect } from "../foundry/effect.mjs";
import { notModelled } from "../foundry/strict.mjs";
import { getProperty, hasProperty, setProperty } from "../foundry/utils.mjs";
import { fixedId } from "../foundry/world.mjs";
import { formulaPaths, since } from "./version.mjs";

const FORMULAS = {
  add: (a, b) => (a ? `${a} + (${b})` : b),
  subtract: (a, b) => `${a} - (${b})`,
  multiply: (a, b) => a && `(${a}) * (${b})`,
  upgrade: (a, b) => (a ? `max(${a}, ${b})` : b),
  downgrade: (a, b) => (a ? `min(${a}, ${b})` : b),
  override: (_, b) => b,
};

export class ActiveEffect5e extends ActiveEffect {
  /** @param {object} actor @param {{key: string, type: string, value: unknown}} change @returns {void} */
  static _applyOperation(actor, change) {
    const { key, type, value } = change;
    if (!formulaPaths().includes(key.replace(/^system\./, ""))) super._applyOperation(actor, change);
    else setProperty(actor, key, FORMULAS[type](getProperty(actor, key), String(value)));
  }

  /** Refuses a key that this version's actors do not have. @returns {void} */
  validate() {
    super.validate();
    const stray = this._operations().find(({ key }) => !key.startsWith("flags.") && !hasProperty(this.parent, key));
    if (stray) notModelled(`an effect on ${stray.key} in dnd5e ${game.system.version}`);
  }

  /** Up to 6.0.2, even an effect with no duration is given an expiry in combat. @returns {Promise<void>} */
  async _preCreate() {
    const { expiry, units } = this.duration;
    if (!since("6") || since("6.0.3") || !game.combat?.started || expiry || units === "turns") return;
    this.updateSource({ "duration.expiry": "turnStart" });
  }

  /** @param {{action: string}} options @param {string} userId @param {boolean} silent @returns {void} */
  _onWritten({ action }, userId, silent) {
    if (silent || action !== "create" || userId !== game.user.id || !this.active) return;
    const helpless = this.statuses.has("dead") || this.statuses.has("incapacitated");
    if (since("6") && helpless) this.parent._askAboutConcentration("End concentration?");
    this.createRiderConditions();
  }

  /** Each rider is an effect of its own, which stays when this one goes. @returns {Promise<object[]>} */
  async createRiderConditions() {
    const statuses = Object.values(CONFIG.statusEffects).filter(({ id }) => this.statuses.has(id));
    const riders = statuses.flatMap((status) => status.riders ?? []);
    const missing = riders.filter((id) => !this.parent.effects.has(fixedId(`dnd5e${id}`)));
    const effects = await Promise.all(missing.map((id) => ActiveEffect5e.fromStatusEffect(id)));
    return this.parent.createEmbeddedDocuments("ActiveEffect", effects, { keepId: true });
  }
}
