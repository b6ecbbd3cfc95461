/** Puts things into words: localized text, conditions, and users' text made safe for Foundry's HTML. */
import { distance, translate } from "./phrases.mjs";

/** @import { Condition, Track } from "./wire.d.ts" */

/**
 * @param {string} key Under `WINDED.`
 * @param {Record<string, string | number>} [values]
 * @returns {string} Plain text.
 */
export function t(key, values = {}) {
  return translate(`WINDED.${key}`, values) ?? `WINDED.${key}`;
}

/**
 * Foundry turns `[[1d20]]`, `@UUID[…]` and addresses into rolls and links; an invisible joiner keeps them text.
 * @param {string} html
 * @returns {string}
 */
export const inert = (html) => html.replace(/\[|:\/\//g, "\u2060$&");

/**
 * @param {string} text
 * @returns {string} HTML.
 */
export const escape = (text) => foundry.utils.escapeHTML(inert(text));

/**
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function warn(text, options) {
  ui.notifications?.warn(escape(t("Warning", { text })), options);
}

/** @param {any} error One whose message is meant for the user. */
export const warnOf = (error) => warn(error.message);

/**
 * @param {Condition["modifiers"]} modifiers
 * @returns {string[]} Such as "AC −2".
 */
export function penalties({ speed_factor, ...amounts }) {
  const words = Object.entries(amounts)
    .filter(([, amount]) => amount)
    .map(([name, amount]) => {
      const size = name === "speed" ? distance(Math.abs(amount)) : Math.abs(amount);
      return t(`Penalty.${name}`, { amount: `${amount < 0 ? "−" : "+"}${size}` });
    });
  if (speed_factor !== 1) words.push(t(speed_factor ? "Penalty.slowed" : "Penalty.stopped", { speed_factor }));
  return words;
}

/**
 * @param {Track} track
 * @returns {number} From 0 to 1 at its last mark, the worst that can happen, wherever the track itself ends.
 */
export function severity({ value, marks, max }) {
  return Math.min(1, value / (marks.at(-1)?.value ?? max));
}
