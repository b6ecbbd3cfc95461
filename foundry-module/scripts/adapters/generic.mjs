/** The adapter for any other system. Settings say where that system keeps its numbers. */
import { onHook } from "../trouble.mjs";
import { activeEffects, add, multiply } from "./active-effects.mjs";
import { PATH_SETTINGS, gauges, hasNumber, paths, penaltyPaths, warnOfIdlePaths } from "./generic-paths.mjs";
import { fromFeet } from "./host.mjs";

/** @import { Adapter } from "./adapter.d.ts" */
/** @import { Change } from "./active-effects.mjs" */

/** @type {Record<string, number>} */
const FEET_PER_UNIT = { feet: 1, meters: 10 / 3, squares: 5 };

/**
 * @param {string} key
 * @returns {{name: string, hint: string, scope: "world", config: true}}
 */
function worldSetting(key) {
  return { name: `WINDED.Adapter.${key}.Name`, hint: `WINDED.Adapter.${key}.Hint`, scope: "world", config: true };
}

/** @type {Adapter} */
export const generic = {
  effectType: "ActiveEffect",
  gauges,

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
    onHook("ready", warnOfIdlePaths);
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
    const attacks = penaltyPaths(actor, "attackPath");
    const otherRolls = penaltyPaths(actor, "rollsPath").filter((path) => !attacks.includes(path));
    const speeds = penaltyPaths(actor, "speedPath");
    const slower = add(speeds, fromFeet(speed, FEET_PER_UNIT[game.settings.get("winded", "speedUnit")]));
    return activeEffects(look, [
      ...add(attacks, attack + rolls),
      ...add(otherRolls, rolls),
      ...add(penaltyPaths(actor, "defensePath"), defense),
      ...slower,
      ...multiply(speeds, speed_factor),
      ...slower.map(([path]) => /** @type {Change} */ ([path, "upgrade", 0])),
    ]);
  },

  /** @type {Adapter["hitPoints"]} */
  hitPoints(actor) {
    const value = paths("hpPath").find((path) => hasNumber(actor, path));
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
