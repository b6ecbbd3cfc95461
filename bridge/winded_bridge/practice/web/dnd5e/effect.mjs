/** dnd5e's effects: bonuses are formulas, and some conditions bring others with them. */

import { ActiveEffect } from "../foundry/effect.mjs";
import { notModelled } from "../foundry/strict.mjs";
import { getProperty, hasProperty, setProperty } from "../foundry/utils.mjs";
import { fixedId, world } from "../foundry/world.mjs";
import { isRule } from "./rules.mjs";
import { formulaPaths, levelPath, since } from "./version.mjs";

export const EXHAUSTION = fixedId("dnd5eexhaustion");

const FORMULAS = {
  add: (a, b) => (a ? `${a} + (${b})` : b),
  subtract: (a, b) => `${a} - (${b})`,
  multiply: (a, b) => a && `(${a}) * (${b})`,
  upgrade: (a, b) => (a ? `max(${a}, ${b})` : b),
  downgrade: (a, b) => (a ? `min(${a}, ${b})` : b),
  override: (_, b) => b,
};

const NEVER_NEGATIVE = ["system.attributes.ac.flat", "system.attributes.ac.override"];

export class ActiveEffect5e extends ActiveEffect {
  /** In 6, exhaustion is an effect of a type of its own, also if 5 stored it. @param {object} data @returns {object} */
  static cleanData(data) {
    const source = super.cleanData(data);
    if (source._id !== EXHAUSTION) return source;
    setProperty(source, levelPath(), getProperty(source, levelPath()) ?? source.flags.dnd5e?.exhaustionLevel ?? 1);
    if (!since("6")) return source;
    return { ...source, type: "condition", system: { ...source.system, type: "exhaustion" } };
  }

  /** @param {object} actor @param {{key: string, type: string, value: unknown}} change @returns {void} */
  static _applyOperation(actor, change) {
    const { key, type, value } = change;
    // v14 holds a change to its field's limits. Whether it is clamped or refused is not known, so assume the worse.
    const refused = NEVER_NEGATIVE.includes(key) && type === "add" && getProperty(actor, key) + Number(value) < 0;
    if (refused && game.release.generation >= 14) return;
    if (type === "add" && getProperty(actor, key) instanceof Set) getProperty(actor, key).add(value);
    else if (!formulaPaths().includes(key.replace(/^system\./, ""))) super._applyOperation(actor, change);
    else setProperty(actor, key, FORMULAS[type](getProperty(actor, key), String(value)));
  }

  /** @returns {object[]} The changes to the sheet. */
  _storedChanges() { return super._storedChanges().filter((change) => !(since("6") && isRule(change))); }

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
    if (!silent && action === "delete" && game.user === game.users.activeGM) {
      for (const dependent of this.getDependents()) dependent.delete();
    }
    if (!silent && userId === game.user.id && this.id === EXHAUSTION) this._storeExhaustion(action);
    if (silent || action !== "create" || userId !== game.user.id || !this.active) return;
    const helpless = this.statuses.has("dead") || this.statuses.has("incapacitated");
    if (since("6") && helpless) this.parent._askAboutConcentration("End concentration?");
    this.createRiderConditions();
  }

  /** The actor's stored number follows the effect's coming and going, but not its level. @param {string} action */
  _storeExhaustion(action) {
    const stored = this.parent._source.system.attributes.exhaustion;
    if (action === "delete") this.parent.update({ "system.attributes.exhaustion": 0 });
    else if (action === "create" && !stored) this.parent.update({ "system.attributes.exhaustion": 1 });
  }

  /** @returns {object[]} The effects and tokens that go when this one does. */
  getDependents() {
    const tokens = world.Scene.contents.flatMap((scene) => scene.tokens.contents);
    const actors = new Set([...world.Actor.contents, ...tokens.flatMap((token) => token.actor ?? [])]);
    const effects = [...actors].flatMap((actor) => actor.effects.contents);
    return [...effects, ...tokens].filter(({ flags }) => flags.dnd5e?.dependentOn === this.uuid);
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
