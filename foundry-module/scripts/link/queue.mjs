/** Decides the order of queued messages, and which of them wait or are dropped. `outbox.mjs` holds the queue. */

/** @import { Observe } from "../wire.d.ts" */
/**
 * @typedef {object} Queued
 * @property {Observe} message
 * @property {number} at When it happened.
 * @property {number} order This is about when it was queued, in microseconds.
 * @property {boolean} [routine] It only says who and what is there, and is no play.
 * @property {boolean} [reading] Any tab that takes over reads the same from Foundry for itself.
 * @property {boolean} [answered] The bridge has it, and the world's save does not yet.
 * @property {boolean} [overtaken] Another computer has moved the world on since.
 * @property {boolean} [released] The GM need not be asked about it.
 */

export const EARLIER_EVENING_MS = 6 * 3600 * 1000;

/**
 * @param {number} last
 * @param {number} now
 * @returns {number} The order follows the clock, so that two tabs' messages interleave, but it always rises.
 */
export const nextOrder = (last, now) => Math.max(last + 1, now * 1000);

/**
 * @param {Queued[]} all The messages may come from several tabs, and may repeat.
 * @returns {Map<string, Queued>} The messages by id, in order.
 */
export function inOrder(all) {
  return new Map(all.toSorted((a, b) => a.order - b.order).map((queued) => [queued.message.id, queued]));
}

/**
 * @param {Queued[]} queue
 * @param {number} now
 * @returns {Queued[]} What was played on an earlier evening.
 */
export function fromEarlierEvening(queue, now) {
  return queue.filter(({ at, routine, released }) => at < now - EARLIER_EVENING_MS && !routine && !released);
}

/**
 * @param {Queued[]} held
 * @returns {Queued[]} All but each combat's last turn, as tonight's play goes on from there.
 */
export function discardable(held) {
  const combatOf = (/** @type {Queued} */ { message }) => (message.tracker ?? message.event)?.combat;
  const lastTurns = new Map(held.map((queued) => [combatOf(queued), queued]));
  return held.filter((queued) => !combatOf(queued) || lastTurns.get(combatOf(queued)) !== queued);
}

/**
 * @param {Queued[]} queue
 * @param {number} saved The chat time that the world's save covers.
 * @returns {number} The chat time up to which every card is in the save or in this queue.
 */
export function readUntil(queue, saved) {
  return queue.reduce((time, { reading, message }) => Math.max(time, (reading && message.seen) || 0), saved);
}
