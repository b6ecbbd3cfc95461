/** Follows each card through its life, live and when catching up. Chat is all that the GM sees of other browsers. */
import { save, setting } from "../settings.mjs";
import { keep, kept } from "../storage.mjs";
import { attempt } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { keyOf } from "../world/actors.mjs";
import { marksOf } from "../world/marks.mjs";
import { REFUND, stepOf, UNJUDGED } from "./annotations.mjs";
import { count, countedFor, isUse } from "./counted.mjs";
import { enlist } from "./followers.mjs";
import { eventsOfCard, reportOf } from "./reading.mjs";
import { isOpenTurn, rebuildTo, reportDeleted } from "./turns.mjs";

/** @import { Report } from "../adapters/adapter.d.ts" */
/** @import { Cursor, Step } from "../foundry.d.ts" */
/** @import { WindedEvent } from "../wire.d.ts" */

/**
 * A card's creation, or a later step in its life. Its time is the server's, as `timestamp` is the author's.
 * @typedef {Partial<Step> & {message: ChatMessage, id: string, time: number, name?: string}} Moment
 */

/** By combat, the ids of the cards that have waited for a verdict. @type {Map<string, Set<string>>} */
const unjudged = new Map();

/** @returns {Cursor} How far this browser has read. What the world's save does not cover, it still has. */
export function localCursor() {
  /** @type {Cursor} */
  const local = kept("cursor") ?? {};
  return (local.time ?? -1) >= (setting("cursor").time ?? 0) ? local : setting("cursor");
}

/**
 * @param {ChatMessage} message
 * @returns {Moment[]} Its creation first.
 */
function momentsOf(message) {
  const { at, later, note } = message.flags.winded ?? {};
  const created = message._stats.createdTime ?? message.timestamp ?? 0;
  const modified = message._stats.modifiedTime ?? created;
  const steps = Object.entries(later ?? {}).flatMap(([name, step]) => {
    // A player could write any time, and one in the future would carry the cursor past the play to come.
    const time = Math.max(created, Math.min(Number(step?.time) || modified, modified));
    return step ? { at: step.at, from: step.from, message, id: `${message.id}:${name}`, time, name } : [];
  });
  return [{ message, id: message.id ?? "", time: created, at, from: note?.replaces }, ...steps];
}

/** @returns {Moment[]} Of all that is in chat. */
function oldestFirst() {
  return game.messages.contents.flatMap(momentsOf).sort((a, b) => a.time - b.time);
}

/**
 * A refund undoes what the card was used for, and spending again undoes that refund.
 * @param {Moment} moment
 * @param {Report} report
 * @returns {WindedEvent[]}
 */
function refund({ message, id, name }, { deeds }) {
  const number = Number(name?.slice(REFUND.length));
  if (number % 2 === 0) return [{ type: "undo", id, event: `${message.id}:${REFUND}${number - 1}` }];
  const use = deeds.find(isUse);
  if (!use) return [];
  const first = `${message.id}:${use.type}`;
  const latest = countedFor(message).findLast((event) => event.id.startsWith(first));
  return [{ type: "undo", id, event: latest?.id ?? first }];
}

/**
 * @param {Moment} moment
 * @param {Report} report Of the card as it is now, with all that came later.
 * @returns {Report["deeds"]}
 */
function deedsAt({ message, name }, { deeds }) {
  const { later, copy } = message.flags.winded ?? {};
  if (name) return deeds.filter(({ type }) => type === (name === UNJUDGED ? "attack" : name));
  return deeds.filter((deed) => !copy && !(later && stepOf(deed) in later));
}

/**
 * @param {Moment} moment
 * @param {Report} report
 * @returns {WindedEvent[]}
 */
function eventsAt(moment, report) {
  const { message, name, from } = moment;
  if (name?.startsWith(REFUND)) return refund(moment, report);
  const events = eventsOfCard(message, { ...report, deeds: deedsAt(moment, report) });
  // A roll that was moved here, or rolled anew, may have counted on another card.
  return from ? events.map((event) => ({ ...event, id: event.id.replace(/^[^:]+/, from) })) : events;
}

/**
 * @param {ChatMessage} message
 * @param {string} [userId] Who has just changed it.
 * @returns {Report | null} Null unless that user and its author own the actor.
 */
function trustedReportOf(message, userId) {
  const report = reportOf(message);
  const users = userId ? [message.author, game.users.get(userId)] : [message.author];
  return report && users.every((user) => user && report.actor.testUserPermission(user, "OWNER")) ? report : null;
}

/**
 * @param {Moment} moment
 * @param {string} [live] The id of the user who has just brought it about. Absent when catching up.
 */
function capture(moment, live) {
  const { message, id, time, name, at: whereabouts } = moment;
  const report = trustedReportOf(message, live);
  if (!report) return;
  const at = live ? Date.now() : time;
  const events = eventsAt(moment, report);
  const dealsFatigue = report.item && marksOf(report.item).set.strain;
  const hasNoTarget = deedsAt(moment, report).some((deed) => deed.type === "damage" && !deed.targets.length);
  if (dealsFatigue && hasNoTarget) warn(t("Marks.NoTarget", { item: report.item?.name ?? "" }));
  const byGM = !!message.author?.isGM;
  if (whereabouts && !live && events.length) rebuildTo(whereabouts, { speaker: keyOf(report.actor), byGM, at });
  const isUnjudged = name === UNJUDGED && report.deeds.some((deed) => stepOf(deed) === UNJUDGED);
  if (isUnjudged && (!whereabouts || isOpenTurn(whereabouts))) enlist(report.actor, message);
  else count(message, report.actor, events, at, true);
  keep("cursor", { time, id });
}

/**
 * Spares each turn's end a search of all chat. For every GM's tab, as any may come to end the turn.
 * @param {ChatMessage} message Each one that the page opens with, and each that is written.
 */
export function noteUnjudged({ id, flags }) {
  const later = flags.winded?.later;
  const combat = later?.[UNJUDGED]?.at?.combat;
  if (id && combat && !later.attack) unjudged.set(combat, (unjudged.get(combat) ?? new Set()).add(id));
}

/**
 * Counts the attacks that still wait for a verdict, in the order of their cards.
 * A verdict that comes later has the same id, and so changes nothing.
 * @param {string} combat Whose turn is about to end.
 * @param {number} [at]
 */
export function captureUnjudged(combat, at = Date.now()) {
  const cards = [...(unjudged.get(combat) ?? [])].flatMap((id) => game.messages.get(id) ?? []);
  for (const message of cards.sort((a, b) => (a._stats.createdTime ?? 0) - (b._stats.createdTime ?? 0))) {
    const later = message.flags.winded?.later;
    const rolled = later?.[UNJUDGED]?.at;
    if (later?.attack || rolled?.combat !== combat || !isOpenTurn(rolled)) continue;
    attempt(message, () => {
      const report = trustedReportOf(message);
      const attacks = eventsOfCard(message, report).filter(({ type }) => type === "attack");
      if (report) count(message, report.actor, attacks, at);
    });
  }
}

/**
 * @param {ChatMessage} message
 * @param {string} userId Who has just written it.
 */
export function captureMessage(message, userId) {
  attempt(message, () => capture(momentsOf(message)[0], userId));
}

/**
 * @param {ChatMessage} message
 * @param {Record<string, any>} changed
 * @param {string} userId Who has just changed it.
 */
export function captureChange(message, changed, userId) {
  const isNew = (/** @type {string} */ name) => changed.flags?.winded && !message.flags.winded?.later?.[name]?.time;
  for (const moment of momentsOf(message)) {
    if (moment.name && isNew(moment.name)) attempt(message, () => capture(moment, userId));
  }
}

/** Captures what has happened in chat since the cursor, on new cards and on old ones. */
export function catchUpOnChat() {
  const { time = Infinity, id } = localCursor();
  const moments = oldestFirst();
  const seen = moments.findLastIndex((moment) => moment.time < time || (moment.time === time && moment.id === id));
  const missed = moments.slice(seen + 1).filter(({ at }) => at !== undefined);
  const lastMention = new Map(missed.map(({ at }, index) => [at?.combat, index]));
  for (const [index, moment] of missed.entries()) {
    // So that a fight is over before the rest that followed it.
    reportDeleted((combat) => (lastMention.get(combat) ?? -1) < index);
    attempt(moment.message, () => capture(moment));
  }
}

/** @returns {Promise<void>} Once all that is in chat now counts as read. */
export async function skipChat() {
  const { time = 0, id = undefined } = oldestFirst().at(-1) ?? {};
  keep("cursor", { time, id });
  // After this, the world's cursor moves only with a save.
  if (setting("cursor").time === undefined) await save("cursor", { time, id });
}
