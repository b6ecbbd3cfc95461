/** What the GM has set on spells and weapons. */
import { adapter } from "../adapters/index.mjs";
import { save, savePair, setting } from "../settings.mjs";

/** @import { Schema } from "../wire.d.ts" */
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
 * @param {Schema} schema Of all marks.
 * @param {Item} item
 * @returns {Schema} Of those that do something on this item.
 */
export function marksFor(schema, { type }) {
  const isWeapon = ["weapon", "melee"].includes(type);
  const fields = Object.entries(schema.properties).filter(([, { only }]) => !(only === "spell" && isWeapon));
  return { ...schema, properties: Object.fromEntries(fields) };
}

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
