/** What house rules can name: what an actor wears and has, and all such names in the world. */
import { adapter } from "../adapters/index.mjs";
import { givenConditions } from "../write/numbers.mjs";
import { actorOf, keyOf, nameOf, party } from "./actors.mjs";

/** @import { Hosted } from "../adapters/host.mjs" */

const MOST_NAMES = 200;
const LONGEST_NAME = 200;

/**
 * @param {(string | null | undefined)[]} names
 * @returns {string[]} The names, sorted and without repeats.
 */
function tidy(names) {
  return [...new Set(names.flatMap((name) => name?.slice(0, LONGEST_NAME) || []))].sort();
}

/**
 * @param {Hosted<Item>} item
 * @returns {string | undefined} What its game system calls it, whatever its name: dnd5e's identifier, or pf2e's slug.
 */
function identifierOf({ system, type }) {
  const given = system.identifier || system.slug;
  // dnd5e makes one from the name that an item is created with, so homemade items all have the same few.
  const isPlaceholder = (/** @type {string} */ key) =>
    ["item", "feature", type].includes(key.replace(/^new-|-\d+$/g, ""));
  if (typeof given !== "string" || isPlaceholder(given)) return undefined;
  // pf2e's effect `effect-rage` comes from the action `rage`.
  return given.replace(/^(spell-)?effect-|^stance-/, "").slice(0, LONGEST_NAME) || undefined;
}

/**
 * @param {Hosted<Item>} item
 * @returns {string | undefined} Its identifier, unless that only repeats its name.
 */
export function otherIdentifier(item) {
  const identifier = identifierOf(item);
  return identifier === item.name.toLowerCase().replaceAll(" ", "-") ? undefined : identifier;
}

/**
 * @param {Hosted<Item>} item
 * @returns {(string | undefined)[]} All that a house rule may know it by.
 */
const namesOf = (item) => [item.name, otherIdentifier(item)];

/**
 * @param {Hosted<Item>} item
 * @returns {boolean | undefined} Undefined if it is nothing to equip. pf2e says how it is carried instead.
 */
function isEquipped(item) {
  const { equipped } = item.system;
  return equipped?.carryType ? item.isEquipped : (equipped?.value ?? equipped);
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {(string | undefined)[]} Its statuses. Winded's own are left out, or a rule could set itself off.
 */
function statusesOf(actor) {
  const ours = givenConditions(actor);
  /** @type {Hosted<Item>[]} */
  const items = actor.items.filter((item) => ["effect", "condition"].includes(item.type))
    .filter((/** @type {Hosted<Item>} */ { type, system }) => type !== "condition" || !ours.includes(system.slug));
  /** @type {Hosted<ActiveEffect>[]} */
  const effects = actor.appliedEffects.filter(({ statuses }) => !ours.some((id) => statuses.has(id)));
  return [
    ...items.flatMap((item) => (item.flags.winded || item.system.expired ? [] : namesOf(item))),
    ...effects.flatMap(({ flags, name, statuses }) => (flags.winded ? [] : [name, ...statuses])),
  ];
}

/**
 * @param {Actor} actor
 * @returns {{equipped: string[], statuses: string[]}}
 */
export function factsOf(actor) {
  const equipped = actor.items.filter((item) => isEquipped(item) === true).flatMap(namesOf);
  return { equipped: tidy(equipped).slice(0, MOST_NAMES), statuses: tidy(statusesOf(actor)).slice(0, MOST_NAMES) };
}

/**
 * @param {Hosted<Item>[]} items
 * @returns {Record<string, string>} Their identifiers, by their names.
 */
function identifiersOf(items) {
  const pairs = items.map((item) => [item.name.slice(0, LONGEST_NAME), identifierOf(item)]);
  return Object.fromEntries(pairs.filter(([, identifier]) => identifier));
}

/** @returns {import("../wire.d.ts").WorldNames} What a new rule may name. */
export function worldNames() {
  const actors = [...game.actors, ...(canvas?.scene?.tokens.contents ?? []).flatMap(({ actor }) => actor ?? [])];
  const items = [...game.items, ...actors.flatMap((actor) => actor.items.contents)];
  const statuses = Object.values(CONFIG.statusEffects);
  // Where effects are items, one is only there while it lasts, and is named after the feat or spell that gives it.
  const areItems = adapter().effectType === "Item";
  const effects = areItems ? items : [...actors, ...items].flatMap((each) => each.effects.contents);
  const names = (/** @type {any[]} */ documents) => documents.flatMap(({ flags, name }) => (flags.winded ? [] : name));
  const statusIds = Object.fromEntries(statuses.map(({ name, id }) => [game.i18n.localize(name ?? id), id]));
  const equipment = items.filter((item) => isEquipped(item) !== undefined);
  // An unlinked token counts as the actor that it was made from.
  const choosable = [...party().flatMap((key) => actorOf(key) ?? []), ...game.actors];
  return {
    items: tidy(names(items)),
    equipment: tidy(names(equipment)),
    statuses: tidy([...Object.keys(statusIds), ...names(effects), ...actors.flatMap(statusesOf)]),
    conditions: adapter().conditions ?? tidy(statuses.map(({ id }) => id)),
    identifiers: {
      items: identifiersOf(items),
      equipment: identifiersOf(equipment),
      statuses: { ...identifiersOf(areItems ? items : []), ...statusIds },
    },
    actors: Object.fromEntries(choosable.map((actor) => [keyOf(actor), nameOf(actor).slice(0, LONGEST_NAME)])),
  };
}
