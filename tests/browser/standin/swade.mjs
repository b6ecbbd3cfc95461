/**
 * SWADE's ways, on the generic sheets. Wounds count up from 0. A global modifier is a list, on no stored sheet, to
 * which each effect that adds to it gives one entry. There is no status for being unconscious.
 */

import { Actor } from "/foundry/actor.mjs";
import { ActiveEffect, statusEffectList } from "/foundry/effect.mjs";
import { notModelled } from "/foundry/strict.mjs";
import generic from "./generic.mjs";

const GLOBAL_MODIFIER = /^system\.stats\.globalMods\.(\w+)$/;

class SwadeActor extends Actor {
  /** @returns {void} */
  prepareBaseData() { this.system.stats = { globalMods: { attack: [], vigor: [] } }; }
}

class SwadeEffect extends ActiveEffect {
  /** @param {Actor} actor @param {{key: string, type: string, value: string}} change @returns {void} */
  static _applyOperation(actor, change) {
    const [, name] = change.key.match(GLOBAL_MODIFIER) ?? [];
    if (!name) return super._applyOperation(actor, change);
    if (change.type !== "add") notModelled(`${change.type} on a global modifier, which SWADE refuses`);
    const value = Number.isNaN(Number(change.value)) ? change.value : Number(change.value);
    actor.system.stats.globalMods[name].push({ label: "Effect", value, ignore: false });
  }
}

/** @param {string[]} ids Puts these in the place of Foundry's statuses. @returns {void} */
export function useStatuses(ids) {
  CONFIG.statusEffects = statusEffectList(ids.map((id) => ({ id, name: id, img: `icons/svg/${id}.svg` })));
}

/** @returns {void} */
function init() {
  CONFIG.Actor.documentClass = SwadeActor;
  CONFIG.ActiveEffect.documentClass = SwadeEffect;
  useStatuses(["shaken", "incapacitated", "prone", "stunned", "dead"]);
}

/** @param {Actor} actor @returns {object} Dice among the modifiers are left out. */
function readout(actor) {
  const { stats: { globalMods }, wounds } = actor.system;
  const total = (modifiers) => modifiers.reduce((sum, { value }) => sum + (Number(value) || 0), 0);
  const [attack, save] = [globalMods.attack, globalMods.vigor].map(total);
  return { ...generic.readout(actor), attack, save, hp: wounds.value };
}

/** @returns {object[]} A wild card bears three wounds, and an extra none. Everyone bears two levels of fatigue. */
function actors() {
  return generic.actors().map((actor) => {
    const wounds = { value: 0, max: actor.prototypeToken.actorLink ? 3 : 0 };
    return { ...actor, system: { ...actor.system, wounds, fatigue: { value: 0, max: 2 } } };
  });
}

export default { ...generic, id: "swade", title: "SWADE", version: "5.0.0", init, readout, actors };
