/** Decides which reasons chat and History show at once, and which they fold away. It touches no Foundry. */

/** @import { Notice } from "./wire.d.ts" */

const MOST_UNFOLDED = 5;

const subjectOf = (/** @type {Notice} */ { key, values }) => `${key} ${values.rule}`;

/**
 * @param {Notice} notice
 * @returns {boolean}
 */
export const isNews = ({ kind }) => kind === "change" || kind === "warning";

/**
 * @param {Notice[]} own One actor's notices of one event.
 * @param {Notice[]} [all] The same, with those that this reader is not told. They say how long the event was.
 * @returns {string[] | undefined} What came of them, if they are too many or too alike to show: a march has dozens.
 */
export function gistOf(own, all = own) {
  const repeats = all.length - new Set(all.map(subjectOf)).size;
  if (own.length === 1 || (own.length <= MOST_UNFOLDED && repeats < 2)) return undefined;
  const latest = [...new Map(own.filter(isNews).map((notice) => [subjectOf(notice), notice])).values()];
  const withoutDice = latest.filter(({ values }) => !values.roll);
  return (withoutDice.length ? withoutDice : latest).map(({ text }) => text);
}
