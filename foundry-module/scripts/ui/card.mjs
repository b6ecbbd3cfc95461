/** A card that tells the GM something, or waits for their word. */
import { button, h } from "./dom.mjs";
import { running, runTask } from "./tasks.mjs";

/** @import { Child } from "./dom.mjs" */

/**
 * @param {string} key Tells it from every other card, and names the task of answering it.
 * @param {Child} text
 * @param {Record<string, () => unknown>} [answers] By their labels.
 * @param {{kind?: string, more?: Child, hints?: Record<string, string>}} [extras] `hints` go by the same labels.
 * @returns {Child} Nothing while its answer is on the way.
 */
export function card(key, text, answers = {}, { kind = "", more, hints = {} } = {}) {
  const buttons = Object.entries(answers).map(([label, act]) => {
    const answer = button(label, () => runTask(key, act), { title: hints[label] });
    return hints[label] ? h("div.answer", {}, answer, h("small.hint", {}, hints[label])) : answer;
  });
  const row = buttons.length > 0 && h("div.buttons", {}, buttons);
  return !running.has(key) && h(`section.card.${kind}`, { "data-key": key }, h("p", {}, text), more, row);
}
