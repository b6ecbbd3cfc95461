/** The bridge's questions about jumps of the world clock. */
import { resulted, welcomed } from "../signals.mjs";
import { t, warn } from "../words.mjs";
import { override } from "./controls.mjs";
import { button, h } from "./dom.mjs";
import { marches } from "./time.mjs";

/** @import { OpenQuestion } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */

/** @type {OpenQuestion[]} */
let open = [];
/** Those whose answer is on its way. @type {Set<string>} */
const answered = new Set();

welcomed.on(({ questions = [] }) => (open = questions));
resulted.on(({ id, questions }) => {
  open = questions ?? open;
  // Where no rule set minds a march, the question can wait in the tab.
  if (questions?.some((question) => question.id === id) && marches().length) warn(t("Jump.Warning"));
});

/**
 * @param {() => void} redraw
 * @returns {Child} The oldest, as a later one's answer may depend on it.
 */
export function clockJump(redraw) {
  const question = open.find(({ id }) => !answered.has(id));
  if (!question) return null;
  const answers = question.choices.map(({ label, hint, event }) => {
    const answer = async ({ detail } = { detail: 0 }) => {
      // The second half of a double click would answer the question that has taken this one's place.
      if (detail > 1) return;
      answered.add(question.id);
      redraw();
      await override(event);
      answered.delete(question.id);
      redraw();
    };
    return h("div.answer", {}, button(label, answer), h("small.hint", {}, hint));
  });
  return h("section.card", { "data-key": `jump ${question.id}` }, h("p", {}, question.text), answers);
}
