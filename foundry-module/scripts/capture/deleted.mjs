/** Deleting a card changes nobody's fatigue, as it may be mere tidying. The GM is offered the undo. */
import { isConnected } from "../link/link.mjs";
import { loadHistory } from "../link/mirror.mjs";
import { viewChanged } from "../signals.mjs";
import { keep, kept } from "../storage.mjs";
import { attempt } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { countedFor, recallHistory, takeBack } from "./counted.mjs";
import { reportOf } from "./reading.mjs";

// A card may take the cards of its rolls with it. More than these at once is housekeeping.
const MOST_AT_ONCE = 5;
// Some modules keep the log to a length, by dropping its oldest card as each new one comes.
const LONG_LOG = 20;

/** The cards of the deletion in hand. @type {ChatMessage[]} */
const deleting = [];

/** As much of a card as its offer needs. @typedef {Pick<ChatMessage, "id" | "alias" | "flags">} Remains */

/** @returns {Remains[]} The cards that wait for the GM's word, in any tab of this browser. */
const offered = () => kept("deleted") ?? [];

/**
 * @param {Remains} card
 * @returns {ReturnType<typeof countedFor>}
 */
const stillCounting = (card) => countedFor(card).filter((event) => !event.void);

/**
 * Foundry's hooks do not say whether the whole log was cleared (foundryvtt/foundryvtt#11310).
 * @param {ChatMessage[]} cards Deleted together.
 * @returns {boolean}
 */
function isHousekeeping(cards) {
  const left = game.messages.contents;
  if (cards.length > (left.length ? MOST_AT_ONCE : 1)) return true;
  return left.length >= LONG_LOG && left.every(({ timestamp }) => (timestamp ?? 0) >= (cards[0].timestamp ?? 0));
}

/**
 * @param {ChatMessage} message One that has just been deleted.
 * @param {{render?: boolean}} options A card that goes unseen is making way for another, as for pf2e's reroll.
 * @returns {Promise<void>}
 */
export async function noteDeleted(message, { render }) {
  if (render === false || deleting.push(message) > 1) return;
  // Each card of one deletion has a hook of its own, and all come before this goes on.
  await null;
  const cards = deleting.splice(0);
  if (isHousekeeping(cards)) return;
  const suspects = cards.filter((card) => card.flags.winded && !attempt(card, () => reportOf(card)?.fleeting));
  if (suspects.length) await recallHistory();
  const counting = suspects.filter((card) => stillCounting(card).length);
  // A page that has not met the bridge has no history to go by.
  const waiting = isConnected() ? counting : suspects;
  const remains = waiting.map(({ id, alias, flags: { winded } }) => ({ id, alias, flags: { winded } }));
  keep("deleted", [...offered().filter(({ id }) => !waiting.some((card) => card.id === id)), ...remains]);
  if (counting.length) warn(t("Deleted.Warning"));
  viewChanged.emit();
}

/** @returns {Promise<void>} Once this tab knows what the waiting cards count as, and has dropped those out of reach. */
export async function recallOffers() {
  if (!offered().length) return;
  await loadHistory();
  await recallHistory();
  if (isConnected()) keep("deleted", offered().filter((card) => stillCounting(card).length));
}

/** @returns {{id: string, what: string, answer: (undo: boolean) => void}[]} One for each card that waits. */
export function deletedCards() {
  return offered().filter((card) => stillCounting(card).length).map((card) => ({
    id: card.id ?? "",
    what: stillCounting(card).flatMap(({ text }) => text ?? []).join("; ") || card.alias,
    answer(undo) {
      const waiting = offered();
      keep("deleted", waiting.filter(({ id }) => id !== card.id));
      if (undo && waiting.some(({ id }) => id === card.id)) takeBack(card);
      viewChanged.emit();
    },
  }));
}
