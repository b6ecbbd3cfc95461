/** Deleting a card changes nobody's fatigue, as it may be mere tidying. The GM is offered the undo. */
import { identityOf, recount } from "../capture/cards.mjs";
import { reportOf } from "../capture/reading.mjs";
import { ask, isConnected } from "../link/link.mjs";
import { viewChanged } from "../signals.mjs";
import { keep, kept } from "../storage.mjs";
import { attempt } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { latestAnswers } from "./answers.mjs";
import { card } from "./card.mjs";

// A card may take the cards of its rolls with it. More than these at once is housekeeping.
const MOST_AT_ONCE = 5;
// Some modules keep the log to a length, by dropping its oldest card as each new one comes.
const LONG_LOG = 20;

/** The cards of the deletion in hand. @type {ChatMessage[]} */
const deleting = [];

/** @returns {Pick<ChatMessage, "id" | "flags">[]} The cards that wait for the GM's word, in any tab of this browser. */
const offered = () => kept("deleted") ?? [];

/**
 * @param {string} id
 * @returns {boolean} Whether it was still open.
 */
function withdrawOffer(id) {
  const before = offered();
  keep("deleted", before.filter((each) => each.id !== id));
  return before.length > offered().length;
}

/**
 * @param {string} id That of an offered card. If nothing of it can be undone, its offer is withdrawn.
 * @returns {Promise<string[]>} What it counts as.
 */
async function stillCounting(id) {
  const remains = offered().find((each) => each.id === id);
  const counting = remains ? await ask("counting", { data: identityOf(remains) }) : [];
  if (!counting.length) withdrawOffer(id);
  return counting;
}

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
  const suspects = cards.filter((each) => {
    const report = attempt(each, () => reportOf(each));
    return report ? !report.fleeting : each.flags.winded?.at !== undefined;
  });
  if (!suspects.length) return;
  const others = offered().filter(({ id }) => !suspects.some((each) => each.id === id));
  keep("deleted", [...others, ...suspects.map(({ id, flags: { winded } }) => ({ id, flags: { winded } }))]);
  const counting = isConnected() ? await Promise.all(suspects.map(({ id }) => stillCounting(id ?? ""))) : [];
  if (counting.flat().length) warn(t("Deleted.Warning"));
  viewChanged.emit();
}

const titles = latestAnswers(stillCounting);

/** @returns {import("./dom.mjs").Child} */
export function deletedCards() {
  return offered().map((remains) => {
    const id = remains.id ?? "";
    const what = titles.of(id, isConnected())?.join("; ");
    if (!what) return isConnected() && titles.failure(id);
    return card(`Deleted ${id}`, t("Deleted.Question", { what }), {
      [t("Deleted.Undo")]: () => withdrawOffer(id) && void recount(identityOf(remains)),
      [t("Deleted.Keep")]: () => withdrawOffer(id),
    });
  });
}
