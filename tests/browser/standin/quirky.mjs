/**
 * Two systems' ways with effects, in one. As in GURPS, Dodge is worked out anew after them. As in Shadowdark, no sheet
 * has an attack bonus: a roll adds up the changes with that key.
 */

import { Actor } from "/foundry/actor.mjs";
import generic from "./generic.mjs";

const ATTACK_KEY = "system.roll.attack.bonus.all";

class QuirkyActor extends Actor {
  /** @returns {void} */
  prepareBaseData() { this.system.currentdodge = 0; }

  /** @returns {void} */
  prepareDerivedData() { this.system.currentdodge = this.system.attributes.defense.value - 3; }
}

/** @param {Actor} actor @returns {object} */
function readout(actor) {
  const changes = actor.appliedEffects.flatMap((effect) => effect._operations());
  const attack = changes.reduce((total, { key, value }) => total + (key === ATTACK_KEY ? Number(value) : 0), 0);
  return { ...generic.readout(actor), attack, ac: actor.system.currentdodge };
}

/** @returns {void} */
function init() {
  generic.init();
  CONFIG.Actor.documentClass = QuirkyActor;
}

export default { ...generic, id: "quirky", title: "Quirky", version: "1.0.0", init, readout };
