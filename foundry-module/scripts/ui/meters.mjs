/** An actor's condition as GM and players see it. */
import { listed } from "../phrases.mjs";
import { penalties, severity, t } from "../words.mjs";
import { h } from "./dom.mjs";
import { conditionName } from "./form.mjs";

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
  // A stage such as "Exhaustion 2" has its number already.
  const isTold = !isIdle && !isPool && name.endsWith(` ${now}`);
  const figure = !isTold && h("span.value", {}, isPool ? `${now} / ${max}` : now);
  const words = h("div.state", {}, state, figure, h("small", {}, next));
  return h("div.track", { "data-key": rule }, h("div.gauge", {}, words, bar), buttons);
}

/**
 * @param {Track} track
 * @returns {HTMLElement} What the lines on its bar stand for, as a finger cannot call up a tooltip.
 */
export function legend({ label, marks, max, left }) {
  const stages = marks.map(({ name, value }) => {
    const at = ` ${left === undefined ? value : max - value}`;
    return name.endsWith(at) ? name : name + at;
  });
  return h("p.hint", {}, t(stages.length ? "Roster.Legend" : "Roster.Top", { label, max, stages: listed(stages) }));
}

/**
 * @param {Condition} condition
 * @returns {Child} Its penalties, and what no game system can enforce.
 */
export function consequences({ modifiers, tracks, conditions = [] }) {
  const given = [...Map.groupBy(conditions, conditionName)]
    .map(([name, { length: levels }]) => (levels > 1 ? `${name} ${levels}` : name));
  const chips = [
    ...[...penalties(modifiers), ...given].map((words) => h("span.chip.penalty", {}, words)),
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
