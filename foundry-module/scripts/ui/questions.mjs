/** The bridge's questions: a death, a jump of the world clock, a roll that a player has not made. */
import { mirror } from "../link/mirror.mjs";
import { resulted, viewChanged, welcomed } from "../signals.mjs";
import { t, warn } from "../words.mjs";
import { override } from "./controls.mjs";
import { button, h } from "./dom.mjs";
import { marches } from "./time.mjs";

/** @import { OpenQuestion } from "../wire.d.ts" */

/** The ids of the deaths that were waiting a moment ago. @type {string[]} */
let deaths = [];
/** Those whose answer is on its way. @type {Set<string>} */
const answered = new Set();

/** @returns {void} */
function warnOfDeaths() {
  const known = deaths;
  deaths = mirror.questions.filter(({ kind }) => kind === "death").map(({ id }) => id);
  if (deaths.some((id) => !known.includes(id))) warn(t("Death.Warning"));
}

welcomed.on(warnOfDeaths);
resulted.on(({ id, questions }) => {
  warnOfDeaths();
  // Where no rule set minds a march, the question can wait in the tab.
  if (questions?.some((question) => question.id === id) && marches().length) warn(t("Jump.Warning"));
});

/**
 * @param {OpenQuestion} question
 * @returns {HTMLElement}
 */
function card({ id, kind, text, choices }) {
  const answers = choices.map(({ label, hint, event }) => {
    const answer = async () => {
      answered.add(id);
      viewChanged.emit();
      await override(event);
      answered.delete(id);
      viewChanged.emit();
    };
    if (kind === "roll") return button(label, answer, { title: hint });
    return h("div.answer", {}, button(label, answer), h("small.hint", {}, hint));
  });
  return h(`section.card.${kind ?? ""}`, { "data-key": `${kind ?? "jump"} ${id}` }, h("p", {}, text), answers);
}

/** @returns {HTMLElement[]} Of the clock's only the oldest, as a later one's answer may depend on it. */
export function questionCards() {
  const waiting = mirror.questions.filter(({ id }) => !answered.has(id));
  const jump = waiting.find(({ actor }) => !actor);
  return waiting.filter((question) => question.actor || question === jump).map(card);
}
