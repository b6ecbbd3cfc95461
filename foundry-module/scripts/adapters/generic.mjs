/** The adapter for any other system. Settings say where that system keeps its numbers. */
import { FEET_PER_UNIT } from "../phrases.mjs";
import { onHook } from "../trouble.mjs";
import { activeEffects, add, change } from "./active-effects.mjs";
import { PATH_SETTINGS, gauges, hitPoints, penaltyPaths, warnOfIdlePaths } from "./generic-paths.mjs";
import { fromFeet, speakerOf } from "./host.mjs";
import { takenFrom, watchOwnChanges } from "./rests.mjs";

/** @import { Adapter } from "./adapter.d.ts" */

const WORLDBUILDING_HP = "system.health.value";

/**
 * @param {typeof PATH_SETTINGS[number] | "hpCounts" | "speedUnit"} key
 * @param {string} initial
 * @param {string[]} [choices]
 */
function register(key, initial, choices) {
  const text = (/** @type {string} */ part) => `WINDED.Adapter.${key}.${part}`;
  game.settings.register("winded", key, {
    name: text("Name"),
    hint: text("Hint"),
    scope: "world",
    config: true,
    type: String,
    choices: choices && Object.fromEntries(choices.map((choice) => [choice, text(choice)])),
    default: initial,
    requiresReload: true,
  });
}

/** @type {(actor: any) => number} */
function stacksOn({ effects }) {
  const isFatigued = (/** @type {any} */ { flags, statuses }) => statuses.has("fatigued") && !flags.winded;
  return effects.find(isFatigued)?.conditionValue ?? 0;
}

/** WFRP4e's Fatigued stacks with no limit. @type {import("./adapter.d.ts").NamedNumber} */
const fatigued = {
  most: 1000,
  top: () => Infinity,
  read: stacksOn,
  /** @type {(actor: any, value: number) => Promise<unknown>} */
  set(actor, value) {
    const more = value - stacksOn(actor);
    return more > 0 ? actor.addCondition("fatigued", more) : actor.removeCondition("fatigued", -more);
  },
};

/** @type {Adapter["isDown"]} */
function isDown(actor) {
  const hp = hitPoints(actor);
  if (!hp) return false;
  const number = (/** @type {string} */ path) => Number(foundry.utils.getProperty(actor, path));
  if (hp.countsUp) return !!hp.max && number(hp.value) > number(hp.max);
  return number(hp.value) <= 0 && (!hp.max || number(hp.max) > 0);
}

const speedUnit = () => /** @type {keyof typeof FEET_PER_UNIT} */ (game.settings.get("winded", "speedUnit"));

/** @type {Adapter} */
export const generic = {
  effectType: "ActiveEffect",
  isDown,
  speedUnit,
  gauges,
  hitPoints,

  /** @returns {Adapter["numbers"]} */
  get numbers() {
    return game.system.id === "wfrp4e" ? { fatigued } : undefined;
  },

  /** @returns {void} */
  init() {
    const { id, grid } = game.system;
    for (const key of PATH_SETTINGS) register(key, key === "hpPath" && id === "worldbuilding" ? WORLDBUILDING_HP : "");
    register("hpCounts", id === "swade" ? "up" : "down", ["down", "up"]);
    register("speedUnit", grid?.units === "m" ? "meters" : "feet", Object.keys(FEET_PER_UNIT));
    onHook("ready", warnOfIdlePaths);
    watchOwnChanges();
  },

  /** @type {Adapter["sheet"]} */
  sheet: () => ({}),

  /**
   * Only what the GM has taught counts.
   * @type {Adapter["read"]}
   */
  read: () => null,

  /**
   * Any card may be taught as a rest.
   * @type {Adapter["note"]}
   */
  note: (card) => ({ removed: takenFrom(speakerOf(card)) }),

  /** @type {Adapter["effects"]} */
  effects(actor, look) {
    const { attack, defense, rolls, speed, speed_factor } = look.modifiers;
    const attacks = penaltyPaths(actor, "attackPath");
    const otherRolls = penaltyPaths(actor, "rollsPath").filter((path) => !attacks.includes(path));
    const speeds = penaltyPaths(actor, "speedPath");
    // A list of modifiers can only be added to.
    const scalable = speeds.filter((path) => !Array.isArray(foundry.utils.getProperty(actor, path)));
    return activeEffects(look, [
      ...add(attacks, attack + rolls),
      ...add(otherRolls, rolls),
      ...add(penaltyPaths(actor, "defensePath"), defense),
      ...add(speeds, fromFeet(speed, FEET_PER_UNIT[speedUnit()])),
      ...change(speed_factor === 1 ? [] : scalable, "multiply", speed_factor),
      ...change(speed ? scalable : [], "upgrade", 0),
    ]);
  },

  /**
   * Rolls here name no item, so a mark would never be read.
   * @type {Adapter["markable"]}
   */
  markable: () => [],
};
