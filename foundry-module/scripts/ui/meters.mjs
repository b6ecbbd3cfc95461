/** An actor's condition as GM and players see it. */
import { penalties, severity } from "../words.mjs";
import { h } from "./dom.mjs";

/** @import { Condition, Track } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */

/**
 * @param {Track} track
 * @param {boolean} among Whether it is one of several, which at rest need telling apart.
 * @param {Child} [buttons]
 * @returns {HTMLElement}
 */
export function meter(track, among, buttons) {
  const { rule, label, value, max, marks, name, next, left } = track;
  // A pool shows what is left of it, so its bar empties and its stages run from the right.
  const isPool = left !== undefined;
  const shown = (/** @type {number} */ fatigue) => (isPool ? max - fatigue : fatigue);
  const percent = (/** @type {number} */ fatigue) => `${Math.min(100, (100 * shown(fatigue)) / max)}%`;
  const now = shown(value);
  const aria = { "aria-label": label, "aria-valuenow": now, "aria-valuemin": 0, "aria-valuemax": max };
  const bar = h(
    "div.bar",
    { role: "meter", ...aria, "aria-valuetext": `${now}, ${name}`, title: `${label}: ${now} / ${max}` },
    h("div.fill", { style: `width: ${percent(value)}; --severity: ${severity(track)}` }),
    marks.filter((mark) => mark.value < max).map((mark) =>
      h("i.mark", { style: `left: ${percent(mark.value)}`, title: `${mark.name}: ${shown(mark.value)}` })),
  );
  const isIdle = isPool ? !marks.some((mark) => value >= mark.value) : among && !value;
  const state = isIdle ? h("span.idle", {}, label) : h("b", { title: label }, name);
  const figure = h("span.value", {}, isPool ? `${now} / ${max}` : now);
  const words = h("div.state", {}, state, figure, h("small", { title: next }, next));
  return h("div.track", { "data-key": rule }, h("div.gauge", {}, words, bar), buttons);
}

/**
 * @param {Condition} condition
 * @returns {Child} Its penalties, and what no game system can enforce.
 */
export function consequences({ modifiers, tracks, conditions = [] }) {
  const chips = [
    ...[...penalties(modifiers), ...conditions].map((words) => h("span.chip.penalty", {}, words)),
    ...tracks.flatMap(({ notes }) => notes).map((words) => h("span.chip", {}, words)),
  ];
  return chips.length > 0 && h("div.chips", {}, chips);
}

/**
 * @param {Pick<Actor, "img">} actor
 * @returns {HTMLElement}
 */
export function portrait(actor) {
  return h("img.portrait", { src: actor.img, alt: "", loading: "lazy" });
}

/**
 * @param {string[]} reasons Newest first.
 * @returns {Child}
 */
export function reasonList(reasons) {
  return reasons.length > 0 && h("ul.reasons", {}, reasons.map((text) => h("li", {}, text)));
}
