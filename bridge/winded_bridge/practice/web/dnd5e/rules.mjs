/** dnd5e 6's rules: changes that an effect makes to a kind of roll, and to no field of the sheet. */

import { notModelled } from "../foundry/strict.mjs";
import { getProperty } from "../foundry/utils.mjs";

/** @param {{type: string}} change @returns {boolean} */
export const isRule = ({ type }) => String(type).startsWith("dnd5e.");

/**
 * Of a rule's conditions, only one that compares a single value is modelled.
 * @param {{category: string, actor: object, rollData: object}} roll @param {"bonus" | "advantage"} kind
 * @returns {string[]} The values of the rules that hold for that roll.
 */
export function rulesFor({ category, actor, rollData }, kind) {
  const holds = ({ k, v, o }) => (o ? notModelled(`the operator ${o}`) : !k || getProperty(rollData, k) === v);
  return actor.appliedEffects.flatMap((effect) => effect.system.changes ?? [])
    .filter(({ key, type }) => [category, "d20"].includes(key) && type === `dnd5e.${kind}`)
    .filter(({ conditions }) => holds(JSON.parse(conditions ?? "{}")))
    .map(({ value }) => String(value));
}

export const D20RollModificationField = {
  /**
   * @param {object} system @param {string[]} paths @param {{rules: object}} options
   * @returns {{advantage: boolean, disadvantage: boolean, bonus: string}}
   */
  combineFields(system, paths, { rules }) {
    const fields = paths.map((path) => getProperty(system, path) ?? notModelled(`the roll ${path}`));
    // A field that has counts has a disadvantage, and so its mode of 0 hides an advantage.
    const modes = fields.flatMap(({ mode, modeCounts }) => (modeCounts && !mode ? [1, -1] : mode));
    modes.push(...rulesFor(rules, "advantage").map(Number));
    const bonuses = [...rulesFor(rules, "bonus"), ...fields.flatMap(({ bonus }) => bonus || [])];
    return { advantage: modes.includes(1), disadvantage: modes.includes(-1), bonus: bonuses.join(" + ") };
  },
};
