/** Applies the bridge's running total of damage exactly once, and gives back just what an undone hit took. */
import { adapter } from "../adapters/index.mjs";
import { t, warn } from "../words.mjs";
import { nameOf } from "../world/actors.mjs";
import { afterDamage } from "./hit-points.mjs";

/** @import { Taken } from "./hit-points.mjs" */

/**
 * @param {Actor} actor
 * @param {number} amount Negative to give back.
 * @param {Taken} taken What earlier damage cost, oldest first.
 * @returns {{update: Record<string, number>, taken: Taken}} The change to hit points, and the new record.
 */
export function hurt(actor, amount, taken) {
  const paths = adapter().hitPoints(actor);
  if (!paths) {
    const values = { name: nameOf(actor), amount: Math.abs(amount) };
    warn(t(amount > 0 ? "Damage.ByHand" : "Damage.BackByHand", values), { permanent: true });
    return { update: {}, taken: [] };
  }
  const read = (/** @type {string=} */ path) => (path && Number(foundry.utils.getProperty(actor, path))) || 0;
  const most = paths.max ? read(paths.max) : Number.MAX_SAFE_INTEGER - 1;
  // Wounds are worked out as the hit points that are left, and turned back the same way.
  const max = paths.countsUp ? most + 1 : most;
  const convert = (/** @type {number} */ number) => (paths.countsUp ? max - number : number);
  const had = { value: convert(read(paths.value)), temp: Math.max(0, read(paths.temp)) };
  const left = afterDamage({ ...had, max }, amount, taken);
  /** @type {Record<string, number>} */
  const update = {};
  if (left.value !== had.value) update[paths.value] = convert(left.value);
  if (left.temp !== had.temp && paths.temp) update[paths.temp] = left.temp;
  return { update, taken: left.taken };
}
