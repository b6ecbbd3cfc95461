/**
 * Works out how much of the bridge's running totals an actor has had: its damage, and the changes to numbers on its
 * sheet. It is pure, and `records.mjs` reads the actor.
 */

/** @import { NumberRecord, TotalsRecord } from "../foundry.d.ts" */
/** @import { Written } from "../wire.d.ts" */

/**
 * @template T
 * @typedef {object} Totals What the bridge says of one running total.
 * @property {T} [total] Absent if the bridge does not know the actor.
 * @property {T} [atWelcome] The total when this link began.
 * @property {T} [waived] A total that counts as applied, whatever the record says.
 * @property {boolean} [unknownPlay] Whether the record may tell of play that the bridge has not had.
 * @property {boolean} [catchingUp] Whether the play behind such a record may yet arrive.
 */

export const RECORD_VERSION = 2;

/**
 * The flag is ahead just after a write. It is behind, missing or another actor's after an import.
 * @param {TotalsRecord | null | undefined} flag
 * @param {TotalsRecord | undefined} copy The world's copy of this actor's own record.
 * @returns {TotalsRecord | null | undefined} The later of the two records.
 */
export function latestRecord(flag, copy) {
  return !copy || (flag?.uuid === copy.uuid && (flag.serial ?? -1) >= (copy.serial ?? 0)) ? flag : copy;
}

/**
 * @param {TotalsRecord | null | undefined} record
 * @param {string} line The bridge's line.
 * @param {number} seq The bridge's latest event when this link began.
 * @returns {boolean} Whether the record may tell of play that this bridge has not had. A stamp begins with its `seq`.
 */
export function hasUnknownPlay(record, line, seq) {
  return record?.line !== line || parseInt(record.stamp) > seq;
}

/**
 * @param {number} recorded
 * @param {Totals<number>} totals
 * @param {boolean} isAhead Whether the sheet was written and the world's save was not. What was written is then
 *   neither taken back nor written again.
 * @returns {number} How much of a running total counts as applied.
 */
function appliedOf(recorded, { total, atWelcome = 0, waived }, isAhead) {
  if (total === undefined) return 0;
  return waived ?? (isAhead ? [atWelcome, recorded, total].sort((a, b) => a - b)[1] : recorded);
}

/**
 * @param {TotalsRecord | null | undefined} record What the actor says that it has had.
 * @param {{uuid: string, form: string}} actor Its UUID, and that of the shape that it has now.
 * @param {Totals<number>} totals
 * @returns {{total: number, amount: number, taken: TotalsRecord["taken"]} | null} The damage still due, negative to
 *   give back, and the record of earlier hits that still holds. Null if the record is right, or has to wait.
 */
export function damageDue(record, { uuid, form }, totals) {
  const { total = 0, atWelcome = 0, waived, unknownPlay, catchingUp } = totals;
  const isCopy = record && record.uuid !== uuid;
  const recorded = isCopy ? atWelcome : (record?.total ?? 0);
  const isAhead = !!unknownPlay && recorded > atWelcome && waived === undefined;
  if (isAhead && catchingUp && total < recorded) return null;
  const applied = appliedOf(recorded, totals, isAhead);
  if (!isCopy && !isAhead && total === recorded && total === applied) return null;
  const holds = !isCopy && applied === recorded && record?.form === form;
  return { total, amount: total - applied, taken: holds ? record.taken : [] };
}

/**
 * @param {NumberRecord | undefined} entry
 * @param {number} value What the sheet shows.
 * @returns {Required<Written>} What the sheet has had. A temporary level that has gone meanwhile, as with a long rest,
 *   is not there to take back.
 */
function shownOf(entry, value) {
  const { total = 0, temporary = 0, floor = 0 } = (entry?.before?.value === value ? entry.before : entry) ?? {};
  return { total, temporary: Math.max(0, Math.min(temporary, value - floor)) };
}

/**
 * Where the record is in doubt, lasting changes stay as the sheet has them. Temporary levels follow the condition, as
 * effects do.
 * @param {NumberRecord | undefined} entry
 * @param {{value: number, isCopy?: boolean}} sheet What it shows, and whether the record is another actor's.
 * @param {Totals<Written>} totals
 * @returns {Required<Written>} How much of Winded's changes to this number counts as applied.
 */
export function numberApplied(entry, { value, isCopy }, { total, atWelcome, waived, unknownPlay, catchingUp }) {
  const lasting = (/** @type {Written=} */ written) => written && written.total - (written.temporary ?? 0);
  const had = shownOf(entry, value);
  if (catchingUp && !isCopy && !waived) return had;
  const recorded = lasting(isCopy ? atWelcome : had) ?? 0;
  const totals = { total: lasting(total), atWelcome: lasting(atWelcome), waived: lasting(waived) };
  return { total: appliedOf(recorded, totals, !!unknownPlay) + had.temporary, temporary: had.temporary };
}

/**
 * @param {number} value
 * @param {number} amount
 * @returns {number} The sum. Winded takes no number below 0, though a game may.
 */
export function raised(value, amount) {
  return Math.max(Math.min(0, value), value + amount);
}
