/** The data paths that a GM has typed for a system with no adapter, and whether a penalty there does anything. */
import { activeEffects, add, changesTo, statusEffects } from "./active-effects.mjs";
import { copyOf } from "./copies.mjs";
import { sum } from "./host.mjs";

/** @import { Gauges, HitPointPaths } from "./adapter.d.ts" */
/** @typedef {typeof PATH_SETTINGS[number]} PathSetting */

export const PATH_SETTINGS = /** @type {const} */ (["hpPath", "attackPath", "defensePath", "rollsPath", "speedPath"]);

/**
 * @param {PathSetting} setting
 * @returns {string[]} The data paths in it. The GM may leave out "system.".
 */
export function paths(setting) {
  const typed = game.settings.get("winded", setting).split(/[\s,]+/).filter(Boolean);
  return [...new Set(typed.map((path) => (/^(system|flags)\./.test(path) ? path : `system.${path}`)))];
}

/**
 * @param {object} data
 * @param {string} path
 * @returns {boolean}
 */
function hasNumber(data, path) {
  return typeof foundry.utils.getProperty(data, path) === "number";
}

/**
 * SWADE keeps a list of modifiers, to which an effect that adds gives an entry.
 * @param {Actor} actor
 * @param {string} path
 * @returns {number | undefined} The number there, or the total of such a list without its dice.
 */
function totalAt(actor, path) {
  const found = foundry.utils.getProperty(actor, path);
  if (!Array.isArray(found)) return typeof found === "number" ? found : undefined;
  const areModifiers = found.every((entry) => entry?.value !== undefined || Number.isFinite(Number(entry)));
  return areModifiers ? sum(found.map((entry) => Number(entry?.value ?? entry) || 0)) : undefined;
}

/**
 * Shadowdark's attack bonuses are on no sheet: each roll looks for their keys among the effects.
 * @param {Actor} actor
 * @param {string} path
 * @returns {boolean} Whether only effects can give that path a value, as no actor stores a number there.
 */
function livesInEffects(actor, path) {
  const holder = changesTo(actor, path).length ? actor._source : actor;
  if (foundry.utils.getProperty(holder, path) != null) return false;
  return !game.actors.some(({ _source }) => hasNumber(_source, path));
}

/**
 * @param {string} path
 * @returns {boolean} Whether an effect that is not Winded's has that key, which shows that it is no typing error.
 */
function othersUse(path) {
  return game.actors.some((actor) => changesTo(actor, path).some(({ ours }) => !ours));
}

/**
 * @param {Actor} actor
 * @param {PathSetting} setting
 * @returns {string[]} The paths that can take a penalty. Text cannot, as Foundry would append the number to it.
 */
export function penaltyPaths(actor, setting) {
  return paths(setting).filter((path) => totalAt(actor, path) !== undefined || livesInEffects(actor, path));
}

/**
 * @param {Actor} actor
 * @returns {Gauges}
 */
export function gauges(actor) {
  const read = (/** @type {PathSetting} */ setting) => Object.fromEntries(paths(setting).flatMap((path) => {
    const value = totalAt(actor, path) ?? foundry.utils.getProperty(actor, path);
    if (typeof value === "number" || !livesInEffects(actor, path)) return value == null ? [] : [[path, Number(value)]];
    const total = sum(changesTo(actor, path).map((change) => Number(change.value) || 0));
    return [[path, othersUse(path) ? total : NaN]];
  }));
  return {
    attack: read("attackPath"),
    defense: read("defensePath"),
    rolls: read("rollsPath"),
    speed: read("speedPath"),
    hasHitPoints: paths("hpPath").length > 0,
    shows(status) {
      const known = /** @type {{statuses: string[]} | undefined} */ (statusEffects([status])[status]);
      return known && actor.statuses.has(known.statuses[0]);
    },
  };
}

/**
 * GURPS works out Dodge anew after effects, so a number that is there may yet ignore them.
 * @param {Actor} actor
 * @param {string} path
 * @returns {boolean} Whether the number moves when a copy of the actor is given a penalty on it.
 */
function moves(actor, path) {
  const look = /** @type {any} */ ({ name: path, statuses: [] });
  const tired = copyOf(actor, { ActiveEffect: Object.values(activeEffects(look, add([path], -1))) });
  return totalAt(tired, path) !== totalAt(copyOf(actor), path);
}

/**
 * @param {Actor} actor
 * @returns {HitPointPaths | null}
 */
export function hitPoints(actor) {
  const value = paths("hpPath").find((path) => hasNumber(actor, path));
  if (!value) return null;
  const max = value.replace(/\.value$/, ".max");
  const countsUp = game.settings.get("winded", "hpCounts") === "up";
  return { value, countsUp, ...(max !== value && hasNumber(actor, max) && { max }) };
}

/**
 * @param {string} path A path to hit points.
 * @returns {string | false} The key of a warning, if the path seems wrong.
 */
function faultOfHitPoints(path) {
  if (!game.actors.some((actor) => hasNumber(actor, path))) return "UnusedPath";
  const filledIn = game.actors.filter((actor) => {
    const { value, max, countsUp } = hitPoints(actor) ?? {};
    return value === path && !countsUp && !!max && !!totalAt(actor, max);
  });
  return filledIn.filter((actor) => totalAt(actor, path) === 0).length > filledIn.length / 2 && "RisingPath";
}

/**
 * @param {string} path A path that takes a penalty.
 * @returns {string | false} The key of a warning, if the path seems to do nothing.
 */
function faultOf(path) {
  const holders = game.actors.filter((actor) => totalAt(actor, path) !== undefined);
  const oneOfEachType = [...new Map(holders.map((actor) => [actor.type, actor])).values()];
  if (!oneOfEachType.length) return !othersUse(path) && "UnusedPath";
  return !oneOfEachType.some((actor) => moves(actor, path)) && "DeadPath";
}

/** Warns the GM of each path that seems to do nothing, as it would otherwise fail silently. */
export function warnOfIdlePaths() {
  if (!game.user.isGM || !game.actors.size) return;
  for (const setting of PATH_SETTINGS) {
    for (const path of paths(setting)) {
      const fault = setting === "hpPath" ? faultOfHitPoints(path) : faultOf(path);
      const name = game.i18n.localize(`WINDED.Adapter.${setting}.Name`);
      if (fault) ui.notifications.warn(`WINDED.Adapter.${fault}`, { format: { name, path } });
    }
  }
}
