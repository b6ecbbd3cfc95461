/** A system's condition that has levels, such as exhaustion, of which some may be Winded's and some the GM's. */

/**
 * @typedef {object} Levels
 * @property {number} asked How many the house rules last called for.
 * @property {number} given How many of them Winded added.
 * @property {number} floor How many the actor had from other causes.
 */

/**
 * A level that has gone meanwhile, as with a long rest, was Winded's, and is neither taken again nor put back.
 * @param {Levels | undefined} record
 * @param {number} now The actor's level.
 * @param {number} asked
 * @param {number} most Winded raises nobody past this.
 * @returns {Levels | null} The actor's level is to be `floor + given`. Null if nothing changes.
 */
export function levelsDue(record, now, asked, most) {
  const before = record ?? { asked: 0, given: 0, floor: 0 };
  if (asked === before.asked) return null;
  const ours = Math.max(0, Math.min(before.given, now - before.floor));
  const room = Math.max(0, most - now);
  const given = asked > before.asked ? ours + Math.min(asked - before.asked, room) : Math.min(ours, asked);
  return { asked, given, floor: now - ours };
}
