/** ActiveEffect data, in the native shape of Foundry v13 or v14. */
import { sum } from "./host.mjs";

/** @import { Look } from "./adapter.d.ts" */
/** @import { Hosted } from "./host.mjs" */
/** @typedef {[key: string, type: keyof typeof PRIORITIES, value: number | string, priority?: number]} Change */
/** @typedef {{id: string, name?: string, img?: string | null, statuses?: any, riders?: string[]}} Status */

// The priorities put ours after core's defaults (50 at most), so that another effect's override cannot erase them.
const PRIORITIES = { add: 60, multiply: 61, upgrade: 62, override: 62 };
export const BEFORE_PENALTIES = 59;
const V13_MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const ALWAYS_SHOW_ICON = 2;
const INDEFINITE = { value: null, expiry: null, expired: false };

// v13 shows an icon only for an effect with a status. And Foundry takes an effect with one status for its own
// toggle of that status, so this second one keeps ours apart from a condition that the GM sets.
const OWN_STATUS = "winded";

/** What to show in a system that lacks one of Winded's statuses, nearest first. GURPS calls a faint disabled. */
const NEAREST = new Map([
  ["unconscious", ["incapacitated", "disabled"]],
  ["incapacitated", ["disabled", "stunned", "stun"]],
]);

/**
 * @param {object} data
 * @param {Change[]} changes
 * @returns {object}
 */
function effect(data, changes) {
  const modern = game.release.generation >= 14;
  const native = changes.map(([key, type, value, priority = PRIORITIES[type]]) => {
    const operation = modern ? { type, phase: "initial" } : { mode: V13_MODES.indexOf(type) };
    return { key, value: String(value), priority, ...operation };
  });
  const shape = modern
    ? { showIcon: ALWAYS_SHOW_ICON, duration: INDEFINITE, system: { changes: native } }
    : { changes: native };
  return { ...data, disabled: false, ...shape };
}

/** @type {(keys: string[], type: Change[1], value: number) => Change[]} */
export const change = (keys, type, value) => keys.map((key) => [key, type, value]);

/** @type {(keys: string[], value: number) => Change[]} Nothing is changed for a 0. */
export const add = (keys, value) => change(value ? keys : [], "add", value);

/**
 * @param {string} id
 * @returns {Status | undefined} On v14 a system may keep its statuses in a plain object.
 */
function statusOf(id) {
  return Object.values(CONFIG.statusEffects).find((status) => status.id === id);
}

/**
 * dnd5e adds a prone effect to a new unconscious one, and it would outlast ours. An update adds none, so such
 * statuses are left out at first and come in a second request.
 * @param {{statuses?: string[]}} data
 * @returns {object} The effect to create first.
 */
export function withoutRiders(data) {
  return data.statuses ? { ...data, statuses: data.statuses.filter((id) => !statusOf(id)?.riders?.length) } : data;
}

/**
 * @param {string[]} statuses
 * @returns {Record<string, object>} An effect for each status that the game system has, or has a substitute for.
 */
export function statusEffects(statuses) {
  /** @type {Record<string, object>} */
  const effects = {};
  const shown = new Set();
  for (const id of statuses) {
    const dead = id === "dead";
    const candidates = dead ? [CONFIG.specialStatusEffects.DEFEATED] : [id, ...(NEAREST.get(id) ?? [])];
    const known = candidates.map(statusOf).find(Boolean);
    if (!known || (!dead && shown.has(known.id))) continue;
    shown.add(known.id);
    // Riders, such as dnd5e's prone for the unconscious, go on the same effect so that they leave with it.
    const implied = [...(known.statuses ?? []), ...(known.riders ?? [])];
    const name = game.i18n.localize(known.name ?? known.id);
    const flags = { core: { overlay: dead } };
    effects[id] = effect({ name, img: known.img, statuses: [known.id, ...implied, OWN_STATUS], flags }, []);
  }
  return effects;
}

/**
 * @param {Look} look
 * @param {Change[]} changes
 * @returns {Record<string, object>} One effect with the penalties, and one for each known status.
 */
export function activeEffects({ name, img, description, statuses }, changes) {
  return { fatigue: effect({ name, img, description, statuses: [OWN_STATUS] }, changes), ...statusEffects(statuses) };
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @returns {{value: string, ours: boolean}[]} What the effects now in force do to that field.
 */
export function changesTo(actor, key) {
  return actor.appliedEffects.flatMap((/** @type {Hosted<ActiveEffect>} */ effect) => {
    /** @type {{key: string, value: string}[]} */
    const changes = game.release.generation >= 14 ? (effect.system.changes ?? []) : effect.changes;
    const ours = !!effect.flags.winded;
    return changes
      .filter((each) => each.key === key)
      .map(({ value }) => ({ value, ours }));
  });
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @returns {number} What Winded's own effects now add to that field.
 */
export function ownPenalty(actor, key) {
  return sum(changesTo(actor, key).map(({ value, ours }) => (ours ? Number(value) : 0)));
}
