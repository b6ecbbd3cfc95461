/** Orders the Roster for a big battle, and groups like monsters. It touches no Foundry. */

/** @import { Condition } from "../wire.d.ts" */

/**
 * @typedef {object} Member
 * @property {string} key
 * @property {string} kind Tokens of one monster share it.
 * @property {string} state From `stateOf`.
 * @property {boolean} isInParty
 * @property {boolean} isFallen
 */

const SMALLEST_GROUP = 3;

/**
 * @param {Condition | undefined} condition
 * @returns {string} It is the same for those who suffer the same, and empty for those who suffer nothing.
 */
export function stateOf(condition) {
  const { tracks = [], modifiers, statuses, conditions = [] } = condition ?? {};
  const isTired = conditions.length > 0 || tracks.some(({ penalizes }) => penalizes);
  return isTired ? JSON.stringify([modifiers, statuses, conditions, tracks.map(({ notes }) => notes.join())]) : "";
}

/**
 * @param {Member} member
 * @returns {number}
 */
function rankOf({ isInParty, isFallen, state }) {
  if (isInParty) return isFallen ? 1 : 0;
  if (isFallen) return 4;
  return state ? 2 : 3;
}

/**
 * @param {Member} member
 * @returns {string} The name of its group. Each of the party stands alone, and all others who have fallen are one.
 */
export function groupOf({ key, kind, state, isInParty, isFallen }) {
  if (isInParty) return key;
  return isFallen ? "fallen" : `${kind} ${state}`;
}

/**
 * @param {Member[]} members In turn order, which holds within each rank.
 * @returns {Member[][]} The party, the tired, the fresh and the fallen. A list of several is a group.
 */
export function arrange(members) {
  const groups = Map.groupBy(members, groupOf);
  return members.toSorted((a, b) => rankOf(a) - rankOf(b)).flatMap((member) => {
    const group = groups.get(groupOf(member)) ?? [];
    if (group.length < SMALLEST_GROUP) return [[member]];
    return member === group[0] ? [group] : [];
  });
}
