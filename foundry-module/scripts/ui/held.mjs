/** Queued play that waits for the GM's word: that of an earlier evening, and that which another computer overtook. */
import { ask, isConnected } from "../link/link.mjs";
import { discard, held, store, unsaved } from "../link/outbox.mjs";
import { discardable } from "../link/queue.mjs";
import { dateAndTime } from "../phrases.mjs";
import { viewChanged, welcomed } from "../signals.mjs";
import { t, warn } from "../words.mjs";
import { card } from "./card.mjs";
import { h } from "./dom.mjs";

/** @import { Queued } from "../link/queue.mjs" */
/** @import { Child } from "./dom.mjs" */

/** What each overtaken message would do, by its id. @type {Map<string, string[]>} */
const words = new Map();

const overtaken = () => unsaved().filter((queued) => queued.overtaken);

/** @param {Queued[]} waiting */
function release(waiting) {
  for (const queued of waiting) store(queued, { released: true, overtaken: false, answered: false });
}

/** @returns {Promise<void>} What has counted already, or would change nothing, needs no word. */
async function describeOvertaken() {
  // The sheets of those whom it names go first.
  await null;
  const waiting = overtaken();
  const told = await Promise.all(waiting.map(({ message }) =>
    ask("describe", { data: message }).catch((error) => [error.message])));
  if (!isConnected() || !waiting.length) return;
  waiting.forEach(({ message }, index) => words.set(message.id, told[index]));
  discard(waiting.filter((_, index) => !told[index].length));
  if (overtaken().length) warn(t("Overtaken.Warning"));
  viewChanged.emit();
}

welcomed.on(describeOvertaken);

/** @returns {Child} */
function overtakenCard() {
  const waiting = overtaken().filter(({ message }) => words.has(message.id));
  const lines = waiting.flatMap(({ message }) => words.get(message.id) ?? []).map((line) => h("li", {}, line));
  const answers = { [t("Overtaken.Apply")]: () => release(waiting), [t("Held.Discard")]: () => discard(waiting) };
  const question = t("Overtaken.Question", { when: dateAndTime(waiting[0]?.at) });
  return waiting.length > 0 && card("Overtaken", question, answers, { more: h("ul.reasons", {}, lines) });
}

/** @returns {Child} */
function earlierEveningCard() {
  const waiting = held();
  const drop = () => {
    // A gap stays without its cards, or the next catching up would find them again.
    for (const { message: { gap } } of waiting) if (gap) Object.assign(gap, { cards: [], moves: [], unwatched: true });
    release(waiting);
    discard(discardable(waiting).filter(({ message }) => !message.gap));
  };
  const count = waiting.reduce((sum, { message }) => sum + (message.gap?.cards?.length ?? 1), 0);
  const question = t("Held.Question", { count, when: dateAndTime(waiting[0]?.at) });
  const answers = { [t("Held.Apply")]: () => release(waiting), [t("Held.Discard")]: drop };
  return waiting.length > 0 && card("Held", question, answers);
}

/** @returns {Child} */
export function heldCards() {
  return isConnected() && [earlierEveningCard(), overtakenCard()];
}
