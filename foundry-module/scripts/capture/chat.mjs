/** Turns chat messages into events, live and when catching up. Chat is all that the GM sees of other browsers. */
import { fightOf, keyOf } from "../actors.mjs";
import { adapter } from "../adapters/index.mjs";
import { queuedEvents } from "../outbox.mjs";
import { save, setting } from "../settings.mjs";
import { keep, kept } from "../storage.mjs";
import { actorOfCard } from "../teach/traits.mjs";
import { attempt } from "../trouble.mjs";
import { count } from "./counted.mjs";
import { eventsOfCard, reportOf } from "./reading.mjs";
import { rebuildTo, reportDeleted, stampOf } from "./turns.mjs";

/** @import { Cursor } from "../foundry.d.ts" */

// The world's cursor moves once for a burst of messages. Should it lag, repeated ids change nothing.
const CURSOR_DELAY_MS = 1000;

/** @returns {Cursor} How far this browser has read. What the world's cursor does not cover is in the queue. */
function localCursor() {
  /** @type {Cursor} */
  const local = kept("cursor") ?? {};
  return (local.time ?? -1) >= (setting("cursor").time ?? 0) ? local : setting("cursor");
}

/**
 * @param {ChatMessage} message
 * @returns {number} By the server's clock, as `timestamp` is by the author's.
 */
function timeOf(message) {
  return message._stats.createdTime ?? message.timestamp ?? 0;
}

/** @returns {ChatMessage[]} */
function oldestFirst() {
  return game.messages.contents.sort((a, b) => timeOf(a) - timeOf(b));
}

/**
 * Runs in the author's browser, which alone knows where the combat stood.
 * A message with no stamp was written while Winded was off or paused, and is never caught up on.
 * @param {ChatMessage} message
 * @param {Record<string, unknown>} options
 */
export function stampMessage(message, options) {
  const speaker = actorOfCard(message);
  if (!speaker || setting("mode") === "paused") return;
  const note = adapter().note?.(message, options);
  const combat = fightOf(speaker, message.speaker.scene);
  const at = combat ? stampOf(combat) : null;
  message.updateSource({ flags: { winded: { at, ...(note && { note }) } } });
}

/**
 * @param {ChatMessage} message
 * @param {string} [live] The id of the user who has just written it. Absent when catching up.
 */
export function captureMessage(message, live) {
  const report = reportOf(message);
  const author = live ? game.users.get(live) : message.author;
  if (!report || !author || !report.actor.testUserPermission(author, "OWNER")) return;
  const key = keyOf(report.actor);
  const at = live ? Date.now() : timeOf(message);
  const stamp = message.flags.winded?.at;
  if (stamp && !live) rebuildTo(stamp, { speaker: key, byGM: author.isGM, at });
  count(message, report.actor, eventsOfCard(message, report), at);
  keep("cursor", { time: timeOf(message), id: message.id });
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let cursorTimer;

/** Another browser catches up from the world's cursor, so that covers only what the bridge has stored. */
export function moveCursorSoon() {
  clearTimeout(cursorTimer);
  cursorTimer = setTimeout(() => queuedEvents().length || save("cursor", localCursor()), CURSOR_DELAY_MS);
}

/** Captures the messages written since the cursor. */
export function catchUpOnChat() {
  const { time = Infinity, id } = localCursor();
  const messages = oldestFirst();
  const seen = messages.findLastIndex((message) => message.id === id || timeOf(message) < time);
  const missed = messages.slice(seen + 1).filter(({ flags }) => flags.winded);
  const lastMention = new Map(missed.map(({ flags }, index) => [flags.winded?.at?.combat, index]));
  for (const [index, message] of missed.entries()) {
    // So that a fight is over before the rest that followed it.
    reportDeleted((combat) => (lastMention.get(combat) ?? -1) < index);
    attempt(message, () => captureMessage(message));
  }
}

/** @returns {Promise<void>} Once all that is in chat now counts as read. */
export function skipChat() {
  const newest = oldestFirst().at(-1);
  return save("cursor", newest ? { time: timeOf(newest), id: newest.id ?? "" } : { time: 0 });
}
