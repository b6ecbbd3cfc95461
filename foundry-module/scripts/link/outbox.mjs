/** The queue holds all that the world's save does not cover. It outlasts a reload, and is resent on each new link. */
import { refusal } from "../phrases.mjs";
import { setting } from "../settings.mjs";
import { drained, played, viewChanged } from "../signals.mjs";
import { allKept, keep } from "../storage.mjs";
import { t, warn } from "../words.mjs";
import { chatTime } from "../world/chat-time.mjs";
import { expectReply, isConnected, link, serialize, transmit, tryAgain } from "./link.mjs";
import { fromEarlierEvening, inOrder, nextOrder } from "./queue.mjs";

/** @import { Observe, Welcome, WindedEvent } from "../wire.d.ts" */
/** @import { Queued } from "./queue.mjs" */

// Each message is kept under a name of its own, so that two tabs never overwrite each other's.
export const KEPT_AS = "queue.";

/** The messages are kept by id, in order. @type {Map<string, Queued>} */
let queue = new Map();
/** The ids sent on this connection and not yet answered, in order. @type {Set<string>} */
const sent = new Set();
/** @type {Map<string, ((reply: any) => void)[]>} */
const waiting = new Map();
let maxFrame = Infinity;
let order = 0;
let flushing = false;
/** The warnings given since the queue was last empty. @type {Set<string>} */
const warnings = new Set();

/** @returns {Queued[]} */
export const unsaved = () => [...queue.values()];

/** @returns {Queued[]} What is on its way to the bridge. */
export const pending = () => unsaved().filter(({ answered, overtaken }) => !answered && !overtaken);

/** @returns {WindedEvent[]} The pending messages as events. One that holds no event yet has the type `observe`. */
export const queuedEvents = () => pending().map(({ message }) => message.event ?? message);

/** @returns {Queued[]} What was played on an earlier evening. All else waits behind it for the GM's word. */
export const held = () => fromEarlierEvening(pending(), Date.now());

/** @returns {boolean} Whether what happens now is to cost no hit points. */
export const isHarmless = () => setting("mode") !== "on";

/** @param {string} key */
function warnOnce(key) {
  if (!warnings.has(key)) warn(t(key));
  warnings.add(key);
}

/** Takes in what an earlier page, or another tab, has left. What this page awaits stays, even if it is not stored. */
export function loadQueue() {
  queue = inOrder([...unsaved().filter(({ message }) => waiting.has(message.id)), ...allKept(KEPT_AS)]);
  order = Math.max(order, unsaved().at(-1)?.order ?? 0);
}

/**
 * @param {Queued} queued
 * @param {Partial<Queued>} [changes]
 */
export function store(queued, changes) {
  queue.set(queued.message.id, Object.assign(queued, changes));
  // A full storage does no harm while the link is up, as the bridge will have the message in a moment.
  if (!keep(KEPT_AS + queued.message.id, queued) && !isConnected()) warnOnce("Link.StorageFull");
  flushSoon();
}

/**
 * @param {Partial<Observe>} what
 * @param {Partial<Queued>} [traits]
 * @returns {Promise<any>} The bridge's reply, whenever it comes, or an Error. A refusal has been shown already.
 */
export function observe(what, traits) {
  const id = what.id ?? foundry.utils.randomID();
  // The message carries the mode, which may change before the bridge has the message, or before an undo.
  const message = JSON.parse(serialize({ type: "observe", seen: chatTime(), harmless: isHarmless(), ...what, id }));
  order = nextOrder(order, Date.now());
  store(queue.get(id) ?? { message, at: Date.now(), order, ...traits }, { answered: false });
  if (!traits?.routine) played.emit(traits ?? {});
  return new Promise((resolve) => waiting.set(id, [...(waiting.get(id) ?? []), resolve]));
}

/**
 * @param {WindedEvent} event With `basedOn`, its fields as the GM saw them, only what differs from those is changed.
 * @param {Partial<Queued>} [traits]
 * @returns {Promise<import("../wire.d.ts").Result | Error>}
 */
export function post({ basedOn, ...event }, traits) {
  return observe({ id: event.id, event, was: basedOn }, traits);
}

/** Waits for the rest of this batch, so that catching up goes out whole or is held whole. */
function flushSoon() {
  if (flushing) return;
  flushing = true;
  queueMicrotask(() => {
    flushing = false;
    if (!isConnected()) tryAgain();
    else if (held().length) warnOnce("Held.Warning");
    else sendQueue();
    viewChanged.emit();
  });
}

/** @returns {void} */
function sendQueue() {
  for (const { message } of pending().filter((queued) => !sent.has(queued.message.id))) {
    const frame = JSON.stringify(message);
    sent.add(message.id);
    // The bridge would close the link on a frame that is too large, each time that it was sent again.
    if (new TextEncoder().encode(frame).length > maxFrame) refused(message.id, t("Link.TooLarge"));
    else transmit(frame);
  }
  if (sent.size) expectReply();
}

/**
 * Hands a reply to those who wait for it. The message stays queued until the world's save covers it, as the journal
 * may be lost or restored before then.
 * @param {string} id
 * @param {any} reply
 */
export function markAnswered(id, reply) {
  const queued = queue.get(id);
  if (!queued) return;
  sent.delete(id);
  const isRefused = reply instanceof Error || (queued.message.card?.taught && reply.value.length);
  if (link.state === "driving" && !isRefused && !(reply.repeat && queued.routine)) {
    keep(KEPT_AS + id, Object.assign(queued, { answered: true }));
  } else forget([queued]);
  for (const resolve of waiting.get(id) ?? []) resolve(reply);
  waiting.delete(id);
  checkDrained();
}

/** Tells the other parts if nothing is left to send or to wait for. */
function checkDrained() {
  if (sent.size) return expectReply();
  if (pending().length) return;
  warnings.clear();
  drained.emit();
}

/** @param {Queued[]} done */
export function forget(done) {
  for (const { message: { id } } of done) {
    queue.delete(id);
    keep(KEPT_AS + id, undefined);
  }
}

/** @param {Queued[]} unwanted */
export function discard(unwanted) {
  for (const { message } of unwanted) markAnswered(message.id, new Error(t("Link.Discarded")));
  flushSoon();
}

/**
 * @param {string | null} id It is null if the bridge could not read it. Replies come in order, so the oldest is meant.
 * @param {string} text The reason, in words for the GM.
 * @param {string} [message] The reason, in words for a macro's author.
 */
export function refused(id, text, message = text) {
  warn(text);
  markAnswered(id ?? [...sent][0] ?? "", refusal(text, message));
}

/**
 * Sends everything again, and leaves it to the bridge to know what has counted.
 * @param {Welcome} welcome
 */
export function resend({ max_frame, driver, others_drove_until }) {
  maxFrame = max_frame;
  sent.clear();
  loadQueue();
  const isOlder = (/** @type {Queued} */ queued) => queued.order < others_drove_until * 1e6 && !queued.released;
  const older = unsaved().filter(isOlder);
  // The other browser has read the table for itself, unless a card is gone, and older readings would undo its own.
  discard(older.filter(({ reading, message: { card } }) => reading && (!card || game.messages.has(card.id))));
  for (const queued of unsaved()) {
    if (isOlder(queued) && !queued.routine) store(queued, { overtaken: true });
    else if (driver && queued.answered) store(queued, { answered: false, at: Date.now() });
  }
}
