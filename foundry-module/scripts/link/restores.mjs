/** Notices that the world has been restored from a backup: something in it is older than this browser last saw it. */
import { storedSetting } from "../settings.mjs";
import { allKept, keep } from "../storage.mjs";
import { clientId } from "./link.mjs";

/** Each age only ever rises, unless the world is restored. A document that has been deleted has none. */
const AGES = {
  save: () => storedSetting("worldSave").serial ?? 0,
  // Each browser dates its own visits, so that what others do in a restored world cannot hide the restore from it.
  /** @type {(id: string) => number | undefined} */
  visit: (id) => game.users.get(id) && (game.users.get(id)?.flags.winded?.visits?.[clientId()] ?? 0),
  actors: (/** @type {string} */ id) => game.actors.get(id)?._stats.modifiedTime,
  combats: (/** @type {string} */ id) => game.combats.get(id)?._stats.modifiedTime,
};

/**
 * @param {keyof AGES} kind
 * @param {string | null} [id]
 */
export function noteAge(kind, id) {
  keep(`age.${kind}`, { kind, id, was: AGES[kind](id ?? ""), at: Date.now() });
}

/** @returns {boolean} A note made since this page began to load is ignored, as the page's data may be older. */
export function wasRestored() {
  /** @type {{kind: keyof AGES, id: string, was: number, at: number}[]} */
  const notes = allKept("age.");
  return notes.some(({ kind, id, was, at }) => was > (AGES[kind]?.(id) ?? was) && at < performance.timeOrigin);
}

/** @returns {Promise<void>} Dates this browser's visit in the world, later than any backup has it. */
export async function recordVisit() {
  const time = Math.max(Date.now(), (AGES.visit(game.user.id) ?? 0) + 1);
  // Foundry merges a user's flags, where two browsers that wrote one setting at once would lose one's date.
  await game.user.setFlag("winded", "visits", { [clientId()]: time });
  noteAge("visit", game.user.id);
}
