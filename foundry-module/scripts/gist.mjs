/** Decides which reasons chat and History show at once, and which they fold away. It touches no Foundry. */

/** @import { Notice } from "./wire.d.ts" */

const MOST_UNFOLDED = 5;

/**
 * @param {Notice} notice
 * @returns {boolean}
 */
export const isNews = ({ kind }) => kind === "change" || kind === "warning";

/**
 * @param {Notice[]} own One actor's notices of one event.
 * @returns {string[] | undefined} What came of them, if they are too many or too alike to show: a march has dozens.
 */
export function gistOf(own) {
  const repeats = own.length - new Set(own.map(({ key, values }) => `${key} ${values.rule}`)).size;
  if (own.length <= MOST_UNFOLDED && repeats < 2) return undefined;
  const latest = new Map(own.filter(isNews).map(({ key, values, text }) => [`${key} ${values.rule}`, text]));
  return [...latest.values()];
}
