/** `Roll`, for plain dice and arithmetic. */

import { Strict, notModelled } from "./strict.mjs";

/** @param {string | number | null | undefined} formula Arithmetic without dice. @returns {number} */
export function calculate(formula) {
  const text = String(formula ?? "").trim() || "0";
  if (!/^([\d\s+\-*/().,]|floor|ceil|round|min|max)+$/.test(text)) notModelled(`the formula "${text}"`);
  return new Function(`return ${text.replace(/[a-z]+/g, "Math.$&")};`)();
}

export class Roll extends Strict {
  /** @param {string} formula @param {object} [data] @param {object} [options] */
  constructor(formula, data = {}, options = {}) {
    super();
    Object.assign(this, { formula, data, options, total: undefined, dice: [] });
  }

  /** @param {{formula: string, options: object, total: number, dice: object[]}} data @returns {Roll} */
  static fromData({ class: name, formula, options, total, dice }) {
    const Class = CONFIG.Dice.rolls.find((each) => each.name === name);
    return Object.assign(new Class(formula, {}, options), { total, dice });
  }

  /** @param {number} [face] What every die shows; by default they are rolled. @returns {this} */
  _land(face) {
    this.total = calculate(this.formula.replace(/(\d*)d(\d+)(k[hl])?/g, (_, count, sides, keep) => {
      const [number, faces] = [Number(count || 1), Number(sides)];
      const results = Array.from({ length: number }, () => face ?? 1 + Math.floor(Math.random() * faces));
      const kept = keep ? [(keep === "kh" ? Math.max : Math.min)(...results)] : results;
      const total = kept.reduce((sum, result) => sum + result, 0);
      this.dice.push({ number, faces, total, results: results.map((result) => ({ result, active: true })) });
      return total;
    }));
    return this;
  }

  /** @returns {Promise<this>} */
  async evaluate() { return this._land(); }

  /** @param {object} [data] @returns {Promise<object>} The chat message. It is rolled first, if it has not been. */
  async toMessage(data = {}) {
    if (this.total === undefined) await this.evaluate();
    return ChatMessage.create({ ...data, rolls: [this] });
  }

  /** @returns {object} */
  toJSON() {
    const { formula, options, total, dice } = this;
    if (total === undefined) throw new Error("A roll must be evaluated before it is stored.");
    return { class: this.constructor.name, formula, options, total, dice };
  }
}
