/** The bridge's questions: a death, a jump of the world clock, a roll that a player has not made. */
import { resulted, welcomed } from "../signals.mjs";
import { t, warn } from "../words.mjs";
import { override } from "./controls.mjs";
import { button, h } from "./dom.mjs";
import { marches } from "./time.mjs";

/** @import { OpenQuestion } from "../wire.d.ts" */

/** @type {OpenQuestion[]} */
let open = [];
/** Those whose answer is on its way. @type {Set<string>} */
const answered = new Set();

/** @param {OpenQuestion[]} questions All that are open now. */
function hear(questions) {
  const isNew = (/** @type {OpenQuestion} */ { id }) => open.every((known) => known.id !== id);
  if (questions.some((question) => question.kind === "death" && isNew(question))) warn(t("Death.Warning"));
  open = questions;
}

welcomed.on(({ questions = [] }) => hear(questions));
resulted.on(({ id, questions }) => {
  if (questions) hear(questions);
  // Where no rule set minds a march, the question can wait in the tab.
  if (questions?.some((question) => question.id === id) && marches().length) warn(t("Jump.Warning"));
});

/**
 * @param {OpenQuestion} question
 * @param {() => void} redraw
 * @returns {HTMLElement}
 */
function card({ id, kind, text, choices }, redraw) {
  const answers = choices.map(({ label, hint, event }) => {
    const answer = async () => {
      answered.add(id);
      redraw();
      await override(event);
      answered.delete(id);
      redraw();
    };
    if (kind === "roll") return button(label, answer, { title: hint });
    return h("div.answer", {}, button(label, answer), h("small.hint", {}, hint));
  });
  return h(`section.card.${kind ?? ""}`, { "data-key": `${kind ?? "jump"} ${id}` }, h("p", {}, text), answers);
}

/**
 * @param {() => void} redraw
 * @returns {HTMLElement[]} Of the clock's only the oldest, as a later one's answer may depend on it.
 */
export function questionCards(redraw) {
  const waiting = open.filter(({ id }) => !answered.has(id));
  const jump = waiting.find(({ actor }) => !actor);
  return waiting.filter((question) => question.actor || question === jump).map((question) => card(question, redraw));
}
