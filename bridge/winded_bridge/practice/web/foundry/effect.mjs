/** Active effects, in the shape of the running generation only. */

import { Document } from "./document.mjs";
import { generation } from "./seat.mjs";
import { notModelled } from "./strict.mjs";
import { getProperty, setProperty } from "./utils.mjs";

/** v13's modes, by number. */
export const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** v14's change types, with their default priorities. */
export const CHANGE_TYPES = {
  custom: 0, multiply: 10, add: 20, subtract: 20, downgrade: 30, upgrade: 40, override: 50,
};

export const SHOW_ICON = { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 };

const ARITHMETIC = {
  multiply: (a, b) => a * b,
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_, b) => b,
};

const V13 = {
  fields: { changes: [], system: {} },
  duration: ["seconds", "rounds", "turns", "startTime", "startRound", "startTurn", "combat"],
  change: ["key", "mode", "value", "priority"],
};
const V14 = {
  fields: { system: { changes: [] }, showIcon: SHOW_ICON.CONDITIONAL, start: null },
  duration: ["value", "units", "expiry", "expired"],
  change: ["key", "type", "value", "phase", "priority"],
};
const SHAPE = generation >= 14 ? V14 : V13;

/** @param {object} object @param {string[]} allowed @param {string} what @returns {void} */
function refuseOtherKeys(object, allowed, what) {
  const other = Object.keys(object).find((key) => !allowed.includes(key));
  if (other) throw new Error(`An effect's ${what} has no "${other}" in v${generation}.`);
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static fields = {
    name: null, img: null, type: "base", description: "", disabled: false, origin: null, statuses: [],
    tint: "#ffffff", transfer: true, sort: 0, duration: {}, ...SHAPE.fields,
  };

  /** @param {string} id @returns {Promise<ActiveEffect>} */
  static async fromStatusEffect(id) {
    const status = Object.values(CONFIG.statusEffects).find((each) => each.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to ActiveEffect.fromStatusEffect`);
    const { _id = null, name, img, statuses = [] } = status;
    const shown = generation >= 14 && { showIcon: SHOW_ICON.ALWAYS };
    return new this.implementation({ _id, name: game.i18n.localize(name), img, statuses: [id, ...statuses], ...shown });
  }

  /** @param {object} actor @param {{key: string, type: string, value: unknown}} change @returns {void} */
  static _applyOperation(actor, { key, type, value }) {
    const current = getProperty(actor, key);
    const operate = ARITHMETIC[type] ?? notModelled(`${type} changes`);
    const operand = typeof current === "string" ? String(value) : Number(value);
    setProperty(actor, key, current === undefined ? value : operate(current ?? 0, operand));
  }

  /** @returns {void} */
  prepareData() { this.statuses = new Set(this._source.statuses); }

  /** @returns {object[]} */
  _storedChanges() { return generation >= 14 ? this._source.system.changes : this._source.changes; }

  /** @returns {void} */
  validate() {
    super.validate();
    const { type, system, duration, origin, img } = this._source;
    if (type === "base") refuseOtherKeys(system, Object.keys(SHAPE.fields.system), "system");
    refuseOtherKeys(duration, SHAPE.duration, "duration");
    for (const change of this._storedChanges()) {
      refuseOtherKeys(change, SHAPE.change, "change");
      const { type, mode, value } = change;
      const valid = generation >= 14 ? type in CHANGE_TYPES : MODES[mode] && typeof value === "string";
      if (!valid) throw new Error(`${JSON.stringify(change)} is not a v${generation} change.`);
    }
    if (generation >= 14 && origin && !/^[A-Z]\w+\.\w/.test(origin)) throw new Error("An origin must be a UUID.");
    if (img && !/\.(svg|png|webp|jpe?g)$/.test(img)) throw new Error(`${img} is not an image.`);
  }

  /** @returns {{key: string, type: string, value: unknown, priority: number}[]} Its changes, in one shape. */
  _operations() {
    return this._storedChanges().map(({ key, value, mode, type = MODES[mode], priority }) => (
      { key, value, type, priority: priority ?? CHANGE_TYPES[type] }
    ));
  }

  /** @returns {boolean} */
  get active() { return !this.disabled && !this.duration.expired; }

  /** @returns {boolean} */
  get isTemporary() {
    const { seconds, rounds, turns, value } = this.duration;
    return Boolean(generation >= 14 ? value : seconds || rounds || turns || this.statuses.size);
  }

  /** @returns {boolean} Whether a token would show it. */
  get _showsIcon() {
    if (generation < 14 || this.showIcon === SHOW_ICON.CONDITIONAL) return this.isTemporary;
    return this.showIcon === SHOW_ICON.ALWAYS;
  }
}

/** v14 ends an effect that has an expiry and no length at the first such event. @param {object} combat */
export function expireAtTurnStart({ combatant }) {
  if (game.users.activeGM !== game.user) return;
  for (const effect of combatant?.actor?.effects ?? []) {
    const { value, expiry } = effect.duration;
    if (effect.active && expiry === "turnStart" && !value) effect.update({ "duration.expired": true });
  }
}

/** @param {object[]} entries @returns {object} `CONFIG.statusEffects` as a system may assign it on v14: no array. */
export function statusEffectsById(entries) {
  return Object.fromEntries(entries.map((entry) => [entry.id, entry]));
}

/** @param {object[]} entries @returns {object[]} Core's `CONFIG.statusEffects`: an array, which v14 also keys by id. */
export function statusEffectList(entries) {
  if (generation < 14) return entries;
  const isId = (key) => typeof key === "string" && !(key in entries) && !/^\d+$/.test(key);
  const indexOf = (id) => entries.findIndex((entry) => entry.id === id);
  return new Proxy(entries, {
    get: (list, key) => list[isId(key) ? indexOf(key) : key],
    has: (list, key) => key in list || indexOf(key) >= 0,
    set: (list, key, entry) => {
      if (!isId(key)) return Reflect.set(list, key, entry);
      return Reflect.set(list, indexOf(key) >= 0 ? indexOf(key) : list.length, entry);
    },
  });
}
