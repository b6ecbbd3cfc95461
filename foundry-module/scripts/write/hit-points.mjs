/** Works out what a running total of damage does to hit points. It is pure, and `damage.mjs` reads the actor. */

/** @import { DamageFlag } from "../foundry.d.ts" */
/** @typedef {DamageFlag["taken"]} Taken */
/** @typedef {{value: number, temp: number, max: number}} HitPoints */
/** @typedef {{value: number, temp: number, taken: Taken}} Outcome */

// This keeps the flag small. An undo gives back nothing for older losses.
const RUNS_KEPT = 100;
export const FLAG_VERSION = 2;

/**
 * The flag is ahead just after a write. It is behind, missing or another actor's after an import.
 * @param {DamageFlag | null | undefined} flag
 * @param {DamageFlag | undefined} copy The world's copy of this actor's own record.
 * @returns {DamageFlag | null | undefined} The later of the two records.
 */
export function latestDamage(flag, copy) {
  return !copy || (flag?.uuid === copy.uuid && (flag.serial ?? -1) >= (copy.serial ?? 0)) ? flag : copy;
}

/**
 * @param {DamageFlag | null | undefined} flag
 * @param {string} line The bridge's line.
 * @param {number} seq The bridge's latest event when this link began.
 * @returns {boolean} Whether the flag may tell of play that this bridge has not had. A stamp begins with its `seq`.
 */
export function hasUnknownPlay(flag, line, seq) {
  return flag?.line !== line || parseInt(flag.stamp) > seq;
}

/**
 * @param {DamageFlag | null | undefined} flag What the actor says that it has had.
 * @param {{uuid: string, form: string}} actor Its UUID, and that of the shape that it has now.
 * @param {object} bridge
 * @param {number} [bridge.total] Absent if the bridge does not know the actor.
 * @param {number} [bridge.atWelcome] The total when this link began.
 * @param {number} [bridge.waived] A total that counts as applied, whatever the flag says.
 * @param {boolean} [bridge.unknownPlay] Whether the flag may tell of play that the bridge has not had.
 * @param {boolean} [bridge.catchingUp] Whether the play behind such a flag may yet arrive.
 * @returns {{total: number, amount: number, taken: Taken} | null} The damage still due, negative to give back,
 *   and the record of earlier hits that still holds. Null if the flag is right as it is.
 */
export function damageDue(flag, { uuid, form }, { total, atWelcome = 0, waived, unknownPlay, catchingUp }) {
  const isCopy = flag && flag.uuid !== uuid;
  const recorded = isCopy ? atWelcome : (flag?.total ?? 0);
  // Hit points were written, but the world's save was not. That damage is neither given back nor dealt again.
  const isAhead = unknownPlay && recorded > atWelcome && waived === undefined;
  if (isAhead && catchingUp && (total ?? 0) < recorded) return null;
  const applied = total === undefined ? 0 : (waived ?? (isAhead ? Math.min(recorded, total) : recorded));
  total ??= 0;
  if (!isCopy && !isAhead && total === recorded && total === applied) return null;
  const holds = !isCopy && applied === recorded && flag?.form === form;
  return { total, amount: total - applied, taken: holds ? flag.taken : [] };
}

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
  const runs = [...taken, ["temp", temp], ["value", value], ["none", amount - temp - value]];
  const recent = runs.filter(([, points]) => points).slice(-RUNS_KEPT);
  return { value: had.value - value, temp: had.temp - temp, taken: recent };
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
