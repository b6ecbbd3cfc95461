/** Splits a bonus such as `1d4 + 2` into its dice and its plain number. */

const DICE = /\b(\d*)d(\d+)\w*/gi;
// The bridge accepts no more than these.
const MOST_DICE = 10;
const MOST_SIDES = 100;

/**
 * @param {unknown} formula
 * @returns {boolean}
 */
export const hasDice = (formula) => String(formula).search(DICE) >= 0;

/**
 * @param {string} formula
 * @param {(formula: string) => number} evaluate Works out a formula that has no dice.
 * @returns {{flat: number, dice: number[]}} The sides of each die, negative if it is taken off.
 */
export function splitBonus(formula, evaluate) {
  const withOneAt = (/** @type {number} */ index) =>
    evaluate(formula.replace(DICE, (_term, _count, _sides, at) => (at === index ? "1" : "0")));
  const flat = withOneAt(-1);
  const dice = [...formula.matchAll(DICE)].flatMap(({ 1: count, 2: sides, index }) => {
    // Brackets may turn a sign round, so each term is tried.
    const die = Math.sign(withOneAt(index) - flat) * Number(sides);
    return die && Math.abs(die) <= MOST_SIDES ? Array(Math.min(MOST_DICE, Number(count || 1))).fill(die) : [];
  });
  return { flat, dice: dice.slice(0, MOST_DICE) };
}
