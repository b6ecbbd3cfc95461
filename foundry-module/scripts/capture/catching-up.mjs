/** Reports all that has changed since the last tab stopped watching. */
import { hasBridge } from "../link/bridges.mjs";
import { mirror } from "../link/mirror.mjs";
import { observe, unsaved } from "../link/outbox.mjs";
import { EARLIER_EVENING_MS, readUntil } from "../link/queue.mjs";
import { postOldJump } from "../migrations.mjs";
import { attempt } from "../trouble.mjs";
import { savedUntil, startCountingNow, timesOf } from "../world/chat-time.mjs";
import { cardOf, lastChange, trustedReportOf } from "./cards.mjs";
import { isCapturing } from "./capturing-tab.mjs";
import { catchUpOnClock } from "./clock.mjs";
import { notedMoves } from "./moves.mjs";
import { forgetDeleted } from "./sheets.mjs";
import { trackerOf } from "./trackers.mjs";

// The bridge takes no more cards in one message.
const CARDS_AT_ONCE = 200;

let isFirstLook = false;

/** A world counts from when a GM first has a bridge for it, whether or not that bridge is running yet. */
export function switchOn() {
  if (!hasBridge() || savedUntil() !== undefined) return;
  isFirstLook = true;
  startCountingNow();
}

/**
 * @param {number} since A chat time.
 * @returns {{time: number, card: import("../wire.d.ts").Card}[][]} Batches of cards, in the order of their last
 *   changes. A batch holds one evening's cards, so that the GM can discard them alone.
 */
function changedCards(since) {
  const written = game.messages.filter((message) => timesOf(message).modified > since);
  const missed = written.map((message) => ({ message, time: lastChange(message) }));
  /** @type {ReturnType<typeof changedCards>} */
  const parts = [];
  for (const { message, time } of missed.filter((each) => each.time > since).sort((a, b) => a.time - b.time)) {
    const report = attempt(message, () => trustedReportOf(message));
    const [card, part] = [report && attempt(message, () => cardOf(message, report)), parts.at(-1)];
    if (!card) continue;
    if (part && part.length < CARDS_AT_ONCE && time - part[0].time < EARLIER_EVENING_MS) part.push({ time, card });
    else parts.push([{ time, card }]);
  }
  return parts;
}

/** @param {boolean} wasOn Whether Winded was switched on during the play that this tab did not see. */
export function catchUp(wasOn) {
  if (!isCapturing()) return;
  wasOn &&= !isFirstLook;
  isFirstLook = false;
  const parts = changedCards(readUntil(unsaved(), savedUntil() ?? 0));
  const trackers = game.combats.map((combat) => trackerOf(combat, true));
  const gap = { trackers, moves: notedMoves(), unwatched: !wasOn };
  if (!parts.length) observe({ gap }, { reading: true, routine: true });
  for (const [index, part] of parts.entries()) {
    const [cards, at] = [part.map(({ card }) => card), part[part.length - 1].time];
    const later = parts.slice(index + 1).flat().flatMap(({ card }) => card.deeds ?? []);
    const more = [...new Set(later.flatMap((deed) => (deed.at ? deed.at.combat ?? [] : "")).map(String))];
    const isLast = part === parts.at(-1);
    observe(isLast ? { gap: { ...gap, cards } } : { gap: { ...gap, cards, more }, seen: at }, { reading: true, at });
  }
  if (mirror.house) forgetDeleted();
  catchUpOnClock(wasOn);
  postOldJump();
}
