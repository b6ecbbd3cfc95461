/** What house rules can name: what an actor wears and has, and all such names in the world. */
import { adapter } from "../adapters/index.mjs";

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
 * @returns {boolean | undefined} Undefined if it is nothing to equip. pf2e says how it is carried instead.
 */
function isEquipped(item) {
  const { equipped } = item.system;
  return equipped?.carryType ? item.isEquipped : (equipped?.value ?? equipped);
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {string[]} Its statuses. Winded's own are left out, or a rule could set itself off.
 */
function statusesOf(actor) {
  const given = actor.flags.winded?.levels;
  const ours = given?.given && !given.floor ? adapter().levelled?.status : undefined;
  /** @type {Hosted<Item>[]} */
  const items = actor.items.filter((item) => ["effect", "condition"].includes(item.type));
  /** @type {Hosted<ActiveEffect>[]} */
  const effects = actor.appliedEffects.filter(({ statuses }) => !statuses.has(ours ?? ""));
  return [
    ...items.flatMap(({ flags, name, system }) => (flags.winded || system.expired ? [] : name)),
    ...effects.flatMap(({ flags, name, statuses }) => (flags.winded ? [] : [name, ...statuses])),
  ];
}

/**
 * @param {Actor} actor
 * @returns {{equipped: string[], statuses: string[]}}
 */
export function factsOf(actor) {
  const equipped = actor.items.filter((item) => isEquipped(item) === true).map(({ name }) => name);
  return { equipped: tidy(equipped).slice(0, MOST_NAMES), statuses: tidy(statusesOf(actor)).slice(0, MOST_NAMES) };
}

/** @returns {Record<"items" | "equipment" | "statuses" | "conditions", string[]>} What a new rule may name. */
export function worldNames() {
  const actors = [...game.actors, ...(canvas?.scene?.tokens.contents ?? []).flatMap(({ actor }) => actor ?? [])];
  const items = [...game.items, ...actors.flatMap((actor) => actor.items.contents)];
  const statuses = Object.values(CONFIG.statusEffects);
  // Where effects are items, one is only there while it lasts, and is named after the feat or spell that gives it.
  const areItems = adapter().effectType === "Item";
  const effects = areItems ? items : [...actors, ...items].flatMap((each) => each.effects.contents);
  const names = (/** @type {any[]} */ documents) => documents.flatMap(({ flags, name }) => (flags.winded ? [] : name));
  const labels = statuses.map(({ name, id }) => game.i18n.localize(name ?? id));
  return {
    items: tidy(names(items)),
    equipment: tidy(names(items.filter((item) => isEquipped(item) !== undefined))),
    statuses: tidy([...labels, ...names(effects), ...actors.flatMap(statusesOf)]),
    conditions: adapter().conditions ?? tidy(statuses.map(({ id }) => id)),
  };
}
