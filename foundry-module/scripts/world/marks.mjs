/** What the GM has set on spells and weapons. */
import { adapter } from "../adapters/index.mjs";
import { save, savePair, setting } from "../settings.mjs";

/** @typedef {{actor?: string, item: string, marks: Record<string, any>}} NamedMark As another world can find it. */

/**
 * Unlinked tokens share their ids with the actor that they were made from, so one mark serves them all.
 * @param {Item} item
 * @returns {string}
 */
function markKey({ actor, id }) {
  return `${actor && (adapter().original?.(actor) ?? actor).id}.${id}`;
}

/**
 * @param {Item} item
 * @returns {{defaults: Record<string, any>, set: Record<string, any>}}
 */
export function marksOf(item) {
  const set = setting("marks").find(([key]) => key === markKey(item))?.[1];
  return { defaults: adapter().defaultMarks?.(item) ?? {}, set: set ?? {} };
}

/**
 * @param {Item} item
 * @returns {boolean} Whether the marks for spells do nothing on it.
 */
export const isWeapon = ({ type }) => ["weapon", "melee"].includes(type);

/** @returns {Item[]} */
export function markableItems() {
  return game.actors.contents.flatMap((actor) => adapter().markable(actor));
}

/** @returns {NamedMark[]} */
export function namedMarks() {
  const all = markableItems().map((item) => ({ actor: item.actor?.name, item: item.name, marks: marksOf(item).set }));
  return all.filter(({ marks }) => Object.keys(marks).length);
}

/**
 * A mark on an item that only a token has is in no file, and stays.
 * @param {NamedMark[]} named
 * @returns {Promise<void>}
 */
export function replaceMarks(named) {
  const all = new Map(setting("marks"));
  for (const each of markableItems()) {
    const found = named.find(({ actor, item }) => actor === each.actor?.name && item === each.name);
    if (found) all.set(markKey(each), found.marks);
    else all.delete(markKey(each));
  }
  return save("marks", [...all]);
}

/**
 * @param {Item} item
 * @param {Record<string, any>} marks
 * @returns {Promise<void>}
 */
export function mark(item, marks) {
  return savePair("marks", markKey(item), Object.keys(marks).length ? marks : undefined);
}
