/** Events that the bridge has not yet acknowledged. They outlast a reload, and go out in order. */
import { setting } from "../settings.mjs";
import { drained, viewChanged } from "../signals.mjs";
import { allKept, keep } from "../storage.mjs";
import { t, warn } from "../words.mjs";
import { expectReply, isConnected, link, serialize, transmit, tryAgain } from "./link.mjs";
import { discardable, frameOf, fromEarlierEvening, inOrder, isRoutine, nextOrder } from "./queue.mjs";

/** @import { Result, Welcome, WindedEvent } from "../wire.d.ts" */
/** @import { Queued } from "./queue.mjs" */

// Each event is kept under a name of its own, so that two tabs never overwrite each other's.
const KEPT_AS = "outbox.";
const UNSAVED_AS = "unsaved.";

/** By id, in order. @type {Map<string, Queued>} */
let queue = new Map();
/** The ids sent on this connection and not yet answered, in order. @type {Set<string>} */
const sent = new Set();
/** @type {Map<string, ((reply: Result | Error) => void)[]>} */
const waiting = new Map();
let maxFrame = Infinity;
let order = 0;
/** Whether the GM has answered for the events of an earlier evening. */
let released = false;
/** The warnings given since the queue was last empty. @type {Set<string>} */
const warnings = new Set();

/** @param {string} key */
function warnOnce(key) {
  if (!warnings.has(key)) warn(t(key));
  warnings.add(key);
}

/** Takes in what an earlier page, or another tab, has left. */
export function loadQueue() {
  queue = inOrder([...queue.values(), ...allKept(KEPT_AS)]);
  order = Math.max(order, [...queue.values()].at(-1)?.order ?? 0);
}

/** @returns {boolean} Whether what happens now is to cost no hit points. */
export const isHarmless = () => setting("mode") !== "on";

/** @returns {WindedEvent[]} */
export function queuedEvents() {
  return [...queue.values()].map(({ event }) => event);
}

/** @returns {Queued[]} What was played on an earlier evening, and waits for the GM's word. */
export function heldEvents() {
  return released ? [] : fromEarlierEvening([...queue.values()], Date.now());
}

/**
 * @param {WindedEvent} event
 * @param {number} [at] When it happened.
 * @param {boolean} [inChat]
 * @returns {Promise<Result | Error>} The bridge's reply, whenever it comes. A refusal has been shown already.
 */
export function post(event, at = Date.now(), inChat = undefined) {
  const id = event.id ?? foundry.utils.randomID();
  if (!queue.has(id)) {
    order = nextOrder(order, Date.now());
    // The mode goes with the event, as it may change before the bridge has that, or before an undo.
    const harmless = isHarmless() || event.harmless;
    const queued = { event: JSON.parse(serialize({ ...event, id, harmless })), at, order, inChat };
    queue.set(id, queued);
    // With the link up, the bridge has it in a moment.
    if (!keep(KEPT_AS + id, queued) && !isConnected()) warnOnce("Link.StorageFull");
  }
  const reply = new Promise((resolve) => waiting.set(id, [...(waiting.get(id) ?? []), resolve]));
  flushSoon();
  return reply;
}

let flushing = false;

/** Waits for the rest of this batch, so that catching up goes out whole or is held whole. */
function flushSoon() {
  if (flushing) return;
  flushing = true;
  queueMicrotask(() => {
    flushing = false;
    if (!isConnected()) tryAgain();
    else if (heldEvents().length) warnOnce("Held.Warning");
    else sendQueue();
    viewChanged.emit();
  });
}

/** @returns {void} */
function sendQueue() {
  for (const [id, { event }] of queue) {
    if (sent.has(id)) continue;
    const frame = frameOf(event, maxFrame);
    sent.add(id);
    if (frame) transmit(frame);
    else refused(id, t("Link.TooLarge"));
  }
  if (sent.size) expectReply();
}

/**
 * @param {string} id
 * @param {Result | Error} reply
 */
export function settle(id, reply) {
  sent.delete(id);
  queue.delete(id);
  keep(KEPT_AS + id, undefined);
  for (const resolve of waiting.get(id) ?? []) resolve(reply);
  waiting.delete(id);
  if (sent.size) expectReply();
  if (queue.size) return;
  released = false;
  warnings.clear();
  drained.emit();
}

/**
 * @param {string | null} id Null if the bridge could not read it. Replies come in order, so it is the oldest.
 * @param {string} text For the GM.
 * @param {string} [message] For a macro's author.
 */
export function refused(id, text, message = text) {
  warn(text);
  settle(id ?? [...sent][0] ?? "", new Error(message, { cause: text }));
}

/**
 * Until the world's save has an event, only the journal does, and that may be lost or restored.
 * @param {Result} result
 * @param {string} line
 */
export function keepUntilSaved({ id, seq, repeat }, line) {
  if (link.state !== "driving" || !queue.has(id) || (repeat && isRoutine(id))) return;
  keep(UNSAVED_AS + id, { queued: queue.get(id), line, seq, after: setting("cursor").stamp });
}

/** @param {() => void} posting Whose events go out before those that are waiting. */
export function jumpQueue(posting) {
  const waiting = queue;
  queue = new Map();
  posting();
  queue = new Map([...queue, ...waiting]);
}

/** Lets go of the events that came before the world's save. */
export function forgetSaved() {
  for (const { queued, after } of allKept(UNSAVED_AS)) {
    if (after !== setting("cursor").stamp) keep(UNSAVED_AS + queued.event.id, undefined);
  }
}

/**
 * Sends everything again on a new link.
 * @param {Welcome} welcome
 */
export function resend(welcome) {
  maxFrame = welcome.max_frame;
  sent.clear();
  forgetSaved();
  for (const { queued, line, seq } of welcome.driver ? allKept(UNSAVED_AS) : []) {
    if (line !== welcome.line || seq > welcome.seq) keep(KEPT_AS + queued.event.id, queued);
  }
  loadQueue();
  flushSoon();
}

/** @param {(queued: Queued) => unknown} isUnwanted */
export function discard(isUnwanted) {
  for (const { event } of [...queue.values()].filter(isUnwanted)) settle(event.id, new Error(t("Link.Discarded")));
}

/** @param {boolean} apply Whether to apply the events of an earlier evening, or to discard them. */
export function release(apply) {
  const unwanted = new Set(apply ? [] : discardable(heldEvents()));
  discard((queued) => unwanted.has(queued));
  released = queue.size > 0;
  flushSoon();
}
