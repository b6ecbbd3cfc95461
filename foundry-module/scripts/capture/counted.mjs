/** What a card has counted as so far, and taking that back on the GM's word. */
import { ask } from "../link/link.mjs";
import { knownEvents, loadHistory, mirror } from "../link/mirror.mjs";
import { post } from "../link/outbox.mjs";
import { t, warn } from "../words.mjs";
import { ownCard } from "../write/own-cards.mjs";
import { REFUND } from "./annotations.mjs";
import { restTaken } from "./clock.mjs";
import { enlist } from "./followers.mjs";
import { eventsOfCard, reportOf } from "./reading.mjs";
import { describe } from "./sheets.mjs";

/** @import { WindedEvent } from "../wire.d.ts" */

// Undo reaches no further.
const PAGES_OF_HISTORY = 10;

/**
 * @param {{type?: string}} deed Or an event.
 * @returns {boolean} Whether a refund takes it back.
 */
export const isUse = ({ type }) => ["cast", "action", "use"].includes(type ?? "");

/**
 * @param {ChatMessage} card A player's roll. Only the GM's tab hears the bridge's refusal.
 * @param {unknown} reply
 */
function tellIfRefused({ author }, reply) {
  // An event that was only discarded has no cause, and its card may yet be read again.
  if (!(reply instanceof Error) || !reply.cause || !author?.id || author.isGM) return;
  ChatMessage.create(ownCard(reply.message, [author.id]));
}

/**
 * @param {ChatMessage} message
 * @param {Actor} actor Who acts on it.
 * @param {WindedEvent[]} events
 * @param {number} at When they happened.
 * @param {boolean} [inChat] Whether catching up would read them again.
 */
export function count(message, actor, events, at, inChat) {
  if (events.some(({ type }) => type === "attack" || type === "cast")) enlist(actor, message);
  for (const event of events) {
    for (const key of event.actors ?? [event.actor, event.target]) if (key) describe(key);
    const reply = post(event.type === "spend" ? restTaken(event) : event, at, inChat);
    if (event.type === "roll" || event.type === "overrule") reply.then((result) => tellIfRefused(message, result));
  }
}

/**
 * @param {Pick<ChatMessage, "id" | "flags">} message
 * @returns {import("../link/queue.mjs").Known[]} Its events that this tab knows of, oldest first.
 */
export function countedFor({ id: card, flags }) {
  const { later, note } = flags.winded ?? {};
  const cards = [card, note?.replaces, ...Object.values(later ?? {}).map((step) => step?.from)];
  return knownEvents().filter(({ id }) => cards.includes(id.split(":")[0]) && !id.includes(`:${REFUND}`));
}

/** @returns {Promise<void>} Once this tab knows of all that can be undone, if the bridge is there to ask. */
export async function recallHistory() {
  for (let page = 1; page < PAGES_OF_HISTORY && mirror.hasOlderHistory; page++) await loadHistory(true);
}

/** @param {Pick<ChatMessage, "id" | "flags">} message */
export function takeBack(message) {
  for (const { id, void: isVoid } of countedFor(message).reverse()) {
    if (!isVoid) post({ type: "undo", event: id, id: `${message.id}:${REFUND}${foundry.utils.randomID()}` });
  }
}

/**
 * Makes what has counted for a card match how it reads now. For any GM's tab.
 * @param {ChatMessage} message
 * @returns {Promise<boolean>} Once the events are queued. False, with a warning, if undo no longer reaches the card.
 */
export async function recount(message) {
  if (await ask("settled", { about: message.id ?? "" }).catch(() => false)) {
    warn(t("Teach.Settled"));
    return false;
  }
  await recallHistory();
  const report = reportOf(message);
  const used = new Set(countedFor(message).map(({ id }) => id));
  const isRefunded = report?.spent === false && message.flags.winded?.later?.[`${REFUND}1`];
  // An id counts once only. One that is still free is used as it is, so that catching up cannot count it again.
  const events = eventsOfCard(message, report)
    .filter((event) => !(isRefunded && isUse(event)))
    .map((event) => (used.has(event.id) ? { ...event, id: `${event.id}:${foundry.utils.randomID()}` } : event));
  takeBack(message);
  if (report) count(message, report.actor, events, Date.now());
  return true;
}
