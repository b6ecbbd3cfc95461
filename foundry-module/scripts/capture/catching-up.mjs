/** Reports all that has changed since the last tab stopped watching. */
import { mirror } from "../link/mirror.mjs";
import { observe, unsaved } from "../link/outbox.mjs";
import { readUntil } from "../link/queue.mjs";
import { save, setting } from "../settings.mjs";
import { attempt } from "../trouble.mjs";
import { chatTime, timesOf } from "../world/chat-time.mjs";
import { cardOf, lastChange, trustedReportOf } from "./cards.mjs";
import { isCapturing } from "./capturing-tab.mjs";
import { catchUpOnClock } from "./clock.mjs";
import { notedMoves } from "./moves.mjs";
import { forgetDeleted } from "./sheets.mjs";
import { trackerOf } from "./trackers.mjs";

// As many as the bridge takes at once.
const CARDS_AT_ONCE = 200;
// An evening's cards go apart from the next one's, so that the GM can discard them alone.
const BREAK_MS = 6 * 3600 * 1000;

let isFirstLook = false;

/** A world counts from when a key is first saved in it, whether or not the bridge is there yet. */
export function switchOn() {
  if (!setting("key") || setting("cursor").time !== undefined) return;
  isFirstLook = true;
  save("cursor", { time: chatTime() });
}

/**
 * @param {number} since A chat time.
 * @returns {{time: number, card: import("../wire.d.ts").Card}[][]} In the order of their last changes.
 */
function changedCards(since) {
  const written = game.messages.filter((message) => timesOf(message).modified > since);
  const missed = written.map((message) => ({ message, time: lastChange(message) }));
  /** @type {ReturnType<typeof changedCards>} */
  const parts = [];
  for (const { message, time } of missed.filter((each) => each.time > since).sort((a, b) => a.time - b.time)) {
    const report = attempt(message, () => trustedReportOf(message));
    const [card, part] = [report && attempt(message, () => cardOf(message, report)), parts.at(-1)];
    if (card && part && part.length < CARDS_AT_ONCE && time - part[0].time < BREAK_MS) part.push({ time, card });
    else if (card) parts.push([{ time, card }]);
  }
  return parts;
}

/** @param {boolean} wasOn Whether Winded was on for what it did not see. It was not, before its first look. */
export function catchUp(wasOn) {
  if (!isCapturing()) return;
  wasOn &&= !isFirstLook;
  isFirstLook = false;
  const parts = changedCards(readUntil(unsaved(), setting("cursor").time ?? 0));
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
}
