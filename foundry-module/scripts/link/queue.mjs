/** The order of queued events, and which go out, wait or are dropped. Pure: `outbox.mjs` holds the queue. */

/** @import { Entry, WindedEvent } from "../wire.d.ts" */
/**
 * `inChat`: catching up from an earlier cursor would read it again.
 * @typedef {{event: WindedEvent & {id: string}, at: number, order: number, inChat?: boolean}} Queued
 */
/** An event of History, or one that is queued and so has no `seq`. @typedef {Partial<Entry> & {id: string}} Known */

const EARLIER_EVENING_MS = 6 * 3600 * 1000;
// These only say who and what is there, which stays true whether or not that evening's play is to count.
const NEVER_HELD = ["actor", "forget", "combat_end"];

/**
 * @param {string} [id] An event's.
 * @returns {boolean} Whether it only reads a sheet or the clock, which is no news unless it changes something.
 */
export const isRoutine = (id = "") => /^(sheet|tick):/.test(id);

/**
 * @param {number} last
 * @param {number} now
 * @returns {number} By the clock, so that two tabs' events interleave, but always rising.
 */
export function nextOrder(last, now) {
  return Math.max(last + 1, now * 1000);
}

/**
 * @param {Queued[]} all From any number of tabs, with repeats.
 * @returns {Map<string, Queued>} By id, in order.
 */
export function inOrder(all) {
  return new Map(all.toSorted((a, b) => a.order - b.order).map((queued) => [queued.event.id, queued]));
}

/**
 * @param {Entry[]} history Newest first.
 * @param {WindedEvent[]} queue
 * @returns {Known[]} Oldest first. What the queue is about to undo is void already.
 */
export function withQueued(history, queue) {
  const undone = new Set();
  for (const { type, id, event } of queue.toReversed()) if (type === "undo" && !undone.has(id)) undone.add(event);
  return [...history.toReversed(), .../** @type {Known[]} */ (queue)]
    .map((event) => (undone.has(event.id) ? { ...event, void: true } : event));
}

/**
 * @param {Queued[]} queue
 * @param {number} now
 * @returns {Queued[]} What was played on an earlier evening.
 */
export function fromEarlierEvening(queue, now) {
  const isPlay = (/** @type {Queued} */ { event }) => !NEVER_HELD.includes(event.type) && !isRoutine(event.id);
  return queue.filter((queued) => queued.at < now - EARLIER_EVENING_MS && isPlay(queued));
}

/**
 * @param {Queued[]} held
 * @returns {Queued[]} All but each combat's last turn, as tonight's play goes on from there.
 */
export function discardable(held) {
  const turns = held.filter(({ event }) => event.type === "turn");
  const lastTurns = new Map(turns.map((turn) => [turn.event.combat, turn]));
  return held.filter((queued) => lastTurns.get(queued.event.combat) !== queued);
}

/**
 * @param {WindedEvent} one
 * @param {WindedEvent} other An undo or an overruling.
 * @returns {boolean} Whether they take back the same event, or replace the same ruling.
 */
export function isSameCorrection(one, other) {
  return ["type", "event", "overrules", "actor", "ruling", "at"].every((field) => one[field] === other[field]);
}

/**
 * @param {Queued["event"]} event
 * @param {number} maxBytes
 * @returns {string | null} Null if it is too large: the bridge would close the link on it, again and again.
 */
export function frameOf(event, maxBytes) {
  const frame = JSON.stringify(event);
  return new TextEncoder().encode(frame).length > maxBytes ? null : frame;
}
