/** An import can replace an actor's flags, so a world setting keeps a copy of what Winded has done to each actor. */
import { save, setting } from "../settings.mjs";
import { actorOf } from "../world/actors.mjs";
import { latestDamage } from "./hit-points.mjs";

/** @import { DamageFlag, Records } from "../foundry.d.ts" */

/**
 * @param {Actor} actor
 * @returns {Records | undefined}
 */
const copyOf = (actor) => setting("records").find(({ uuid }) => uuid === actor.uuid);

/**
 * @param {Actor} actor
 * @returns {DamageFlag | null | undefined} Its record of damage, even if its flag is lost or out of date.
 */
export const damageRecord = (actor) => latestDamage(actor.flags.winded?.damage, copyOf(actor)?.damage);

/**
 * Puts back a lost record of levels, or Winded would give them again. An imported record is kept, as it matches the
 * level that was imported with it.
 * @param {any} actor
 * @returns {Promise<void>}
 */
export async function restoreLevels(actor) {
  const levels = !actor.flags.winded?.levels && copyOf(actor)?.levels;
  if (levels) await actor.update({ "flags.winded.levels": levels });
}

/**
 * The copy is written after the flags, so it never tells of something that was not done.
 * @param {any[]} actors The actors that have just been written.
 * @returns {Promise<void>}
 */
export function copyRecords(actors) {
  const living = setting("records").filter(({ uuid }) => actorOf(uuid)?.uuid === uuid);
  const copies = new Map(living.map((copy) => [copy.uuid, copy]));
  for (const { uuid, flags } of actors) {
    const had = copies.get(uuid);
    const latest = latestDamage(flags.winded?.damage, had?.damage);
    // A duplicate, or an unlinked token, carries the record of the actor that it was made from.
    const damage = latest && latest.uuid === uuid ? latest : undefined;
    const levels = flags.winded?.levels ?? had?.levels;
    if (damage || levels) copies.set(uuid, foundry.utils.deepClone({ uuid, damage, levels }));
  }
  return save("records", [...copies.values()]);
}
