/** dnd5e's items, and the activities through which they are used. */

import { Item } from "../foundry/actor.mjs";
import { Collection } from "../foundry/collection.mjs";
import { Strict } from "../foundry/strict.mjs";
import { attackBonus } from "./use.mjs";
import { since } from "./version.mjs";

class Activities extends Collection {
  /** @param {string} type @returns {Activity[]} */
  getByType(type) { return this.filter((activity) => activity.type === type); }
}

export class Activity extends Strict {
  /** @param {object} data @param {Item5e} item */
  constructor(data, item) {
    super();
    Object.assign(this, { name: "", ...data, id: data._id, item });
    if (!this.activation.override) Object.assign(this.activation, item.system.activation);
    if (this.type === "attack") this.attack.type.classification ||= this.isSpell ? "spell" : "weapon";
  }

  /** @returns {object} */
  get actor() { return this.item.actor; }

  /** @returns {string} */
  get uuid() { return `${this.item.uuid}.Activity.${this.id}`; }

  /** @returns {{modifier?: string}} */
  get labels() { return this.type === "attack" ? { modifier: String(attackBonus(this)) } : {}; }

  /** @returns {boolean} */
  get isSpell() { return this.item.type === "spell"; }

  /** @returns {boolean} */
  get requiresSpellSlot() {
    return this.isSpell && this.item.system.level > 0 && !["atwill", "innate"].includes(this.item.system.method);
  }

  /** @param {string} [attackMode] @returns {string} For an attack, one of "mwak", "rwak", "msak" and "rsak". */
  getActionType(attackMode = "") {
    if (this.type !== "attack") return this.type;
    const { value, classification } = this.attack.type;
    if (classification === "spell") return value === "ranged" ? "rsak" : "msak";
    return value === "ranged" || /^(thrown|ranged)/.test(attackMode) ? "rwak" : "mwak";
  }
}

export class Item5e extends Item {
  /** @param {object} data @returns {object} */
  static cleanData(data) {
    const source = super.cleanData(data);
    if (since("5.3") && "sourceClass" in source.system) {
      source.system.sourceItem = source.system.sourceClass && `class:${source.system.sourceClass}`;
      delete source.system.sourceClass;
    }
    return source;
  }

  /** @returns {string} */
  get identifier() { return this.system.identifier || this.name.toLowerCase().replace(/\W+/g, "-"); }

  /** @returns {void} */
  prepareData() {
    const { system } = this;
    system.properties = new Set(system.properties);
    if (this.type === "spell" && since("5.3")) system.classIdentifier = system.sourceItem?.replace("class:", "") ?? "";
    if (this.type === "spell") {
      Object.defineProperty(system, "linkedActivity", { get: () => this._linkedActivity(), configurable: true });
    }
    if (!system.activities) return;
    system.activities = new Activities(Object.values(system.activities).map((a) => [a._id, new Activity(a, this)]));
  }

  /** @returns {Activity | null} The activity of another item that casts this spell. */
  _linkedActivity() {
    const [item, , activity] = this.flags.dnd5e?.cachedFor?.split(".").slice(-3) ?? [];
    return this.actor?.items.get(item)?.system.activities?.get(activity) ?? null;
  }

  /** @param {string} type @param {string} id @returns {object | undefined} */
  getEmbeddedDocument(type, id) {
    return type === "Activity" ? this.system.activities?.get(id) : super.getEmbeddedDocument(type, id);
  }
}
