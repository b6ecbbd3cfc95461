/** The adapter for any other system. Settings say where that system keeps its numbers. */
import { activeEffects, add, multiply } from "./active-effects.mjs";
import { fromFeet } from "./host.mjs";

/** @import { Adapter } from "./adapter.d.ts" */
/** @import { Change } from "./active-effects.mjs" */
/** @typedef {typeof PATH_SETTINGS[number]} PathSetting */

const PATH_SETTINGS = /** @type {const} */ (["hpPath", "attackPath", "defensePath", "rollsPath", "speedPath"]);

/** @type {Record<string, number>} */
const FEET_PER_UNIT = { feet: 1, meters: 10 / 3, squares: 5 };

/**
 * @param {string} key
 * @returns {{name: string, hint: string, scope: "world", config: true}}
 */
function worldSetting(key) {
  return { name: `WINDED.Adapter.${key}.Name`, hint: `WINDED.Adapter.${key}.Hint`, scope: "world", config: true };
}

/**
 * @param {PathSetting} setting
 * @returns {string[]} The data paths in it. The GM may leave out "system.".
 */
function paths(setting) {
  const typed = game.settings.get("winded", setting).split(/[\s,]+/).filter(Boolean);
  return [...new Set(typed.map((path) => (/^(system|flags)\./.test(path) ? path : `system.${path}`)))];
}

/**
 * @param {Actor} actor
 * @param {string} path
 * @returns {boolean}
 */
function hasNumber(actor, path) {
  return typeof foundry.utils.getProperty(actor, path) === "number";
}

/**
 * Foundry would add a penalty to text by joining the two, so only numbers are changed.
 * @param {Actor} actor
 * @param {PathSetting} setting
 * @returns {string[]}
 */
function numberPaths(actor, setting) {
  return paths(setting).filter((path) => hasNumber(actor, path));
}

/** A mistyped path would otherwise fail without a word. */
function warnOfUnusedPaths() {
  if (!game.user.isGM || !game.actors.size) return;
  for (const setting of PATH_SETTINGS) {
    for (const path of paths(setting)) {
      if (game.actors.some((actor) => hasNumber(actor, path))) continue;
      const name = game.i18n.localize(worldSetting(setting).name);
      ui.notifications.warn("WINDED.Adapter.UnusedPath", { format: { name, path } });
    }
  }
}

/** @type {Adapter} */
export const generic = {
  effectType: "ActiveEffect",

  /** @returns {void} */
  init() {
    for (const key of PATH_SETTINGS) {
      const known = key === "hpPath" && game.system.id === "worldbuilding";
      game.settings.register("winded", key, {
        ...worldSetting(key),
        type: String,
        default: known ? "system.health.value" : "",
        requiresReload: true,
      });
    }
    const units = Object.keys(FEET_PER_UNIT);
    game.settings.register("winded", "speedUnit", {
      ...worldSetting("speedUnit"),
      type: String,
      choices: Object.fromEntries(units.map((unit) => [unit, `WINDED.Adapter.speedUnit.${unit}`])),
      default: game.system.grid?.units === "m" ? "meters" : "feet",
      requiresReload: true,
    });
    Hooks.once("ready", warnOfUnusedPaths);
  },

  /** @type {Adapter["sheet"]} */
  sheet(actor) {
    const hp = generic.hitPoints(actor);
    if (!hp) return {};
    const number = (/** @type {string} */ path) => Number(foundry.utils.getProperty(actor, path));
    return { down: number(hp.value) <= 0 && (!hp.max || number(hp.max) > 0) };
  },

  /**
   * Only what the GM has taught counts.
   * @type {Adapter["read"]}
   */
  read: () => null,

  /** @type {Adapter["effects"]} */
  effects(actor, look) {
    const { attack, defense, rolls, speed, speed_factor } = look.modifiers;
    const attacks = numberPaths(actor, "attackPath");
    const otherRolls = numberPaths(actor, "rollsPath").filter((path) => !attacks.includes(path));
    const speeds = numberPaths(actor, "speedPath");
    const slower = add(speeds, fromFeet(speed, FEET_PER_UNIT[game.settings.get("winded", "speedUnit")]));
    return activeEffects(look, [
      ...add(attacks, attack + rolls),
      ...add(otherRolls, rolls),
      ...add(numberPaths(actor, "defensePath"), defense),
      ...slower,
      ...multiply(speeds, speed_factor),
      ...slower.map(([path]) => /** @type {Change} */ ([path, "upgrade", 0])),
    ]);
  },

  /** @type {Adapter["hitPoints"]} */
  hitPoints(actor) {
    const [value] = numberPaths(actor, "hpPath");
    if (!value) return null;
    const max = value.replace(/\.value$/, ".max");
    return max !== value && hasNumber(actor, max) ? { value, max } : { value };
  },

  /**
   * Rolls here name no item, so a mark would never be read.
   * @type {Adapter["markable"]}
   */
  markable: () => [],
};
