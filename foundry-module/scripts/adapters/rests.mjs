/** What a game system's own rest has taken off the numbers on a sheet, so that the rules do not take it off again. */
import { onHook } from "../trouble.mjs";
import { LARGEST, MOST_NUMBERS, numberAt } from "../world/number-paths.mjs";
import { noteOn } from "./host.mjs";

/** @typedef {Record<string, number>} Removed By each number's name or path. A pool that is refilled has less than 0. */

/** What this browser has taken off each actor since the user's last click or key. @type {Map<unknown, Removed>} */
const taken = new Map();

/** Where a rest's card gives no amounts, they are what the click that posted the card has changed. */
export function watchOwnChanges() {
  for (const input of ["click", "keydown"]) window.addEventListener(input, () => taken.clear(), { capture: true });
  onHook("preUpdateActor", (actor, changes) => {
    if (changes.flags?.winded) return;
    const removed = taken.get(actor) ?? {};
    for (const [path, now] of Object.entries(foundry.utils.flattenObject(changes))) {
      const amount = Number(numberAt(actor._source, path)) - Number(now);
      if (amount) removed[path] = (removed[path] ?? 0) + amount;
    }
    taken.set(actor, removed);
  });
}

/**
 * @param {Actor | null} actor One whose card this browser is posting.
 * @returns {Removed | undefined} What has been taken off it for that card.
 */
export function takenFrom(actor) {
  const removed = taken.get(actor);
  taken.delete(actor);
  return removed;
}

/**
 * @param {ChatMessage} card A rest's card. A player can write anything on it.
 * @param {Removed} [shown] What the card itself says. Its note is more exact, but another module may have dropped it.
 * @returns {Removed} As much of it as the bridge takes.
 */
export function removedBy(card, shown) {
  // Foundry stores a path in a note as nested objects.
  const amounts = Object.entries({ ...shown, ...foundry.utils.flattenObject(noteOn(card).removed ?? {}) });
  const sound = amounts.filter(([, amount]) => amount && Number.isInteger(amount) && Math.abs(amount) <= LARGEST);
  return Object.fromEntries(sound.slice(0, MOST_NUMBERS));
}
