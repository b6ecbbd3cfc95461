/** What the GM has set on spells and weapons. */
import { adapter } from "../adapters/index.mjs";
import { setSetting, setting } from "../settings.mjs";
import { attempt, onHook } from "../trouble.mjs";
import { followItems, withMark } from "./mark-list.mjs";

/** @import { Marks, Named } from "./mark-list.mjs" */
/** @typedef {{actor?: string, item: string, marks: Record<string, any>}} NamedMark A mark by names, for export. */

/**
 * Unlinked tokens share their ids with the actor that they were made from, so one mark serves them all.
 * @param {Actor | null} actor
 * @returns {string} The id under which its items are marked.
 */
function ownerOf(actor) {
  return `${actor && (adapter().original?.(actor) ?? actor).id}`;
}

/**
 * @param {string} owner
 * @param {{_id: string | null, type: string, name?: string}} item An item, or its stored data.
 * @returns {Named}
 */
function named(owner, { _id, type, name = "" }) {
  return { key: `${owner}.${_id}`, name: `${owner}.${type}.${name.trim().toLowerCase()}` };
}

/**
 * @param {string} owner
 * @returns {Named[]} Its items, and those of its other shapes and its tokens, whose marks must stay with them.
 */
function itemsOf(owner) {
  const shapes = game.actors.filter((actor) => actor.id !== owner && ownerOf(actor) === owner);
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actorId }) => actorId === owner));
  // Stored data is read, as Foundry builds a token's actor only when it is asked for.
  /** @type {any[]} */
  const sources = [
    ...[game.actors.get(owner), ...shapes].map((actor) => actor?._source),
    ...tokens.map((token) => !token.actorLink && token._source.delta),
  ];
  return sources.flatMap((source) => source?.items ?? []).map((item) => named(owner, item));
}

/**
 * @param {Item} item
 * @returns {{defaults: Record<string, any>, set: Record<string, any>}}
 */
export function marksOf(item) {
  const [owner, stored] = [ownerOf(item.actor), setting("marks")];
  const { key, name } = named(owner, item._source);
  // No GM may have been there to see the item made again.
  const mayInherit = stored.some(([other, , its]) => its === name && other !== key);
  const set = (mayInherit ? followItems(stored, itemsOf(owner)) : stored).find(([other]) => other === key)?.[1];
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
 * @param {NamedMark[]} wanted
 * @returns {Promise<void>}
 */
export function replaceMarks(wanted) {
  let all = setting("marks");
  for (const each of markableItems()) {
    const found = wanted.find(({ actor, item }) => actor === each.actor?.name && item === each.name);
    if (found || Object.keys(marksOf(each).set).length) all = marking(all, each, found?.marks ?? {});
  }
  return setSetting("marks", all);
}

/**
 * @param {Marks} all
 * @param {Item} item
 * @param {Record<string, any>} marks
 * @returns {Marks}
 */
function marking(all, item, marks) {
  const owner = ownerOf(item.actor);
  return withMark(all, itemsOf(owner), named(owner, item._source), marks);
}

/**
 * @param {Item} item
 * @param {Record<string, any>} marks
 * @returns {Promise<void>}
 */
export function mark(item, marks) {
  return setSetting("marks", marking(setting("marks"), item, marks));
}

/**
 * Stores where these actors' marks now are, and what their items are now called.
 * @param {(Actor | null)[]} actors
 * @returns {Promise<void>}
 */
async function storeMarks(actors) {
  if (game.users.activeGM !== game.user) return;
  const stored = setting("marks");
  const owners = [...new Set(actors.map(ownerOf))].filter((id) => stored.some(([key]) => key.startsWith(`${id}.`)));
  await setSetting("marks", owners.map(itemsOf).reduce(followItems, stored));
}

/** Runs in a GM's tab, once the game is ready. */
export function watchMarks() {
  attempt("marks", () => storeMarks(game.actors.contents));
  onHook("createItem", (item) => storeMarks([item.actor]));
  onHook("deleteItem", (item) => storeMarks([item.actor]));
  onHook("updateItem", (item, changed) => "name" in changed && storeMarks([item.actor]));
  onHook("updateActor", (actor, changed) => "items" in changed && storeMarks([actor]));
}
