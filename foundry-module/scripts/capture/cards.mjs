/** Reports what a chat card shows now. What is new or different in that is for the bridge to say. */
import { isConnected } from "../link/link.mjs";
import { observe } from "../link/outbox.mjs";
import { t, warn } from "../words.mjs";
import { keyOf } from "../world/actors.mjs";
import { timesOf, watchedSince } from "../world/chat-time.mjs";
import { marksOf } from "../world/marks.mjs";
import { REFUND } from "./annotations.mjs";
import { restTaken } from "./clock.mjs";
import { eventsOf, reportOf } from "./reading.mjs";
import { describe, introduce } from "./sheets.mjs";
import { enlist, reportTracker } from "./trackers.mjs";

/** @import { Report } from "../adapters/adapter.d.ts" */
/** @import { Card } from "../wire.d.ts" */
/** @typedef {NonNullable<Card["deeds"]>[number]} CardDeed */

const TAKEN_BACK_BY_A_REFUND = ["cast", "action", "use"];

/** @type {(id: unknown) => string | undefined} A player can write anything in their card's notes. */
const asCardId = (id) => (typeof id === "string" && /^\w{16}$/.test(id) ? id : undefined);

/**
 * @param {ChatMessage} message
 * @param {import("../foundry.d.ts").Step} step
 * @returns {number} Its chat time.
 */
function timeOf(message, { time }) {
  const { created, modified } = timesOf(message);
  return Math.max(created, Math.min(Number(time) || modified, modified));
}

/**
 * @param {ChatMessage} message
 * @returns {boolean} Whether it was written while Winded was on, and is not an old card that is posted again.
 */
function wasWatched(message) {
  const { at, copy } = message.flags.winded ?? {};
  return !copy && (at !== undefined || timesOf(message).created > watchedSince());
}

/**
 * @param {ChatMessage} message
 * @returns {number} When what it shows last changed, or 0 if Winded was never on for that.
 */
export function lastChange(message) {
  const { at, later } = message.flags.winded ?? {};
  const { created, modified } = timesOf(message);
  // With no notes to say otherwise, any rewrite may have been a change.
  const own = at === undefined ? modified : created;
  const steps = Object.values(later ?? {}).map((step) => (step ? timeOf(message, step) : 0));
  return Math.max(wasWatched(message) ? own : 0, ...steps);
}

/**
 * @param {Pick<ChatMessage, "id" | "flags">} message
 * @returns {Card} Only the ids by which the bridge finds the card's events.
 */
export function identityOf({ id, flags }) {
  const { later, note } = flags.winded ?? {};
  const origins = [note?.replaces, later?.attack?.from, later?.damage?.from].flatMap((other) => asCardId(other) ?? []);
  return { id: id ?? "", origins };
}

/** @type {(message: ChatMessage, report: Report) => boolean} A free spell is never refunded. */
const isRefunded = ({ flags }, { spent }) => !!flags.winded?.later?.[REFUND] && spent === false;

/**
 * @param {ChatMessage} message
 * @param {Report} report
 * @returns {CardDeed[]}
 */
function deedsOn(message, report) {
  const { actor, item, deeds } = report;
  const { at, later, note } = message.flags.winded ?? {};
  const { created } = timesOf(message);
  const gone = isRefunded(message, report) ? TAKEN_BACK_BY_A_REFUND : [];
  return deeds.filter(({ type }) => !gone.includes(type)).map((deed) => {
    const step = later?.[deed.type];
    const where = step ? step.at : at;
    return {
      events: eventsOf(deed, keyOf(actor), item),
      time: step ? timeOf(message, step) : created,
      at: where === null ? {} : where,
      origin: asCardId(step ? step.from : note?.replaces),
      unwatched: !step && (step === null || !wasWatched(message)),
    };
  });
}

/**
 * Sends the sheets of everyone whom a deed names, as the bridge needs them first, and starts any rest in it.
 * @param {CardDeed} deed
 * @returns {CardDeed} The deed as the bridge takes it.
 */
function prepare(deed) {
  const { events, at, unwatched } = deed;
  for (const key of events.flatMap((event) => event.actors ?? [event.actor, event.target])) if (key) describe(key);
  if (typeof at?.actor === "string") introduce([at.actor]);
  return { ...deed, events: events.map((event) => (event.type === "spend" && !unwatched ? restTaken(event) : event)) };
}

/**
 * @param {ChatMessage} message
 * @returns {Report | null} Null unless its author, and whoever last changed it, own the actor.
 */
export function trustedReportOf(message) {
  const report = reportOf(message);
  const users = [message.author, game.users.get(message._stats.lastModifiedBy ?? "") ?? message.author];
  return users.every((user) => user && report?.actor.testUserPermission(user, "OWNER")) ? report : null;
}

/**
 * @param {ChatMessage} message
 * @param {Report | null} report
 * @param {(combat: Combat) => void} [joins] Is called if the card has just brought its actor into a fight.
 * @returns {Card}
 */
export function cardOf(message, report, joins) {
  const [{ created }, last, identity] = [timesOf(message), lastChange(message), identityOf(message)];
  const changed = last > created || identity.origins?.length ? last : undefined;
  const card = { ...identity, time: created, changed, by_gm: !!message.author?.isGM };
  if (!report) return card;
  const { actor, item, deeds } = report;
  const combat = deeds.some(({ type }) => type === "attack" || type === "cast") && enlist(actor, message);
  if (combat) joins?.(combat);
  const hasNoTarget = deeds.some((deed) => deed.type === "damage" && !deed.targets.length);
  if (hasNoTarget && item && marksOf(item).set.strain) warn(t("Marks.NoTarget", { item: item.name }));
  const refunded = isRefunded(message, report);
  return { ...card, actor: keyOf(actor), deeds: deedsOn(message, report).map(prepare), refunded };
}

/** @param {ChatMessage} message A card that has just been written or changed. */
export function reportCard(message) {
  const { modified } = timesOf(message);
  const report = lastChange(message) === modified && trustedReportOf(message);
  if (!report) return;
  const card = cardOf(message, report, reportTracker);
  for (const deed of card.deeds ?? []) deed.live = deed.time === modified;
  observe({ card }, { reading: true });
}

/**
 * Has the bridge count a card as the GM says. Any GM's tab may call this.
 * @param {Card} card
 * @returns {Promise<boolean>} Whether the bridge has agreed. If not, the GM has been told why.
 */
export async function recount(card) {
  if (!isConnected()) ui.notifications?.info(t("Teach.Queued"));
  return (await observe({ card: { ...card, taught: true } })).value?.length === 0;
}

/** @type {(message: ChatMessage) => Promise<boolean>} Counts a card again after its lesson has changed. */
export const reportLesson = (message) => recount(cardOf(message, reportOf(message), reportTracker));
