/** Works out what a running total of damage does to hit points. It is pure, and `damage.mjs` reads the actor. */

/** @import { TotalsRecord } from "../foundry.d.ts" */
/** @typedef {TotalsRecord["taken"]} Taken */
/** @typedef {{value: number, temp: number, max: number}} HitPoints */
/** @typedef {{value: number, temp: number, taken: Taken}} Outcome */

// This keeps the flag small. Losses of one kind in a row are one run, however many there are.
const RUNS_KEPT = 100;

/**
 * @param {HitPoints} had
 * @param {number} amount Negative to give back.
 * @param {Taken} taken What earlier damage cost, oldest first.
 * @returns {Outcome}
 */
export function afterDamage(had, amount, taken) {
  return amount > 0 ? take(had, amount, taken) : giveBack(had, -amount, taken);
}

/**
 * @param {HitPoints} had
 * @param {number} amount
 * @param {Taken} taken
 * @returns {Outcome}
 */
function take(had, amount, taken) {
  const temp = Math.min(amount, had.temp);
  const value = Math.min(amount - temp, Math.max(0, had.value));
  /** @type {Taken} */
  const losses = [["temp", temp], ["value", value], ["none", amount - temp - value]];
  const runs = [...taken];
  for (const [from, points] of losses.filter(([, lost]) => lost)) {
    const last = runs.at(-1);
    if (last?.[0] === from) runs[runs.length - 1] = [from, last[1] + points];
    else runs.push([from, points]);
  }
  return { value: had.value - value, temp: had.temp - temp, taken: runs.slice(-RUNS_KEPT) };
}

/**
 * @param {HitPoints} had
 * @param {number} amount
 * @param {Taken} taken
 * @returns {Outcome}
 */
function giveBack(had, amount, taken) {
  const given = { temp: 0, value: 0, none: 0 };
  const runs = [...taken];
  while (amount > 0 && runs.length) {
    const [[from, points]] = runs.splice(-1);
    const back = Math.min(amount, points);
    if (back < points) runs.push([from, points - back]);
    given[from] += back;
    amount -= back;
  }
  // The actor may have been healed since.
  const value = Math.min(had.value + given.value, Math.max(had.max, had.value));
  return { value, temp: had.temp + given.temp, taken: runs };
}
