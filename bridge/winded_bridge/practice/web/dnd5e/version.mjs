/** What moved between dnd5e's versions, in an actor's data. */

import { isNewerVersion } from "../foundry/utils.mjs";

export const ATTACK_TYPES = ["mwak", "rwak", "msak", "rsak"];
export const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];

/** @param {string} version @returns {boolean} */
export const since = (version) => !isNewerVersion(version, game.system.version);

/** @param {string} type One of `ATTACK_TYPES`. @returns {string} */
export const attackPath = (type) => (since("6") ? `rolls.attack.${type}.bonus` : `bonuses.${type}.attack`);

/** @param {"save" | "check"} roll @returns {string} */
export const abilityPath = (roll) => (since("6") ? `rolls.ability.${roll}.bonus` : `bonuses.abilities.${roll}`);

/** @param {string} speed One of `SPEEDS`. @returns {string} */
export const speedPath = (speed) => `attributes.movement.${since("6") ? "speeds." : ""}${speed}`;

/** @returns {string} Where the exhaustion effect keeps its level. */
export const levelPath = () => (since("6") ? "system.level" : "flags.dnd5e.exhaustionLevel");

/** @returns {string[]} The fields that hold formulas, which effects change as text. */
export function formulaPaths() {
  return [
    ...ATTACK_TYPES.map(attackPath), abilityPath("save"), abilityPath("check"), ...SPEEDS.map(speedPath),
    "attributes.ac.bonus", "attributes.movement.bonus",
  ];
}

/** Moves an actor stored by 5.x to 6.x's fields. @param {object} system Changed in place. @returns {void} */
export function migrateToSix(system) {
  const { ac, movement } = system.attributes;
  movement.speeds ??= Object.fromEntries(SPEEDS.map((speed) => [speed, movement[speed] ?? null]));
  SPEEDS.forEach((speed) => delete movement[speed]);
  movement.multiplier ??= 1;
  ac.override ??= ac.calc === "flat" ? ac.flat : null;
  if (ac.calc === "flat") ac.calc = "default";
  delete system.bonuses;
}
