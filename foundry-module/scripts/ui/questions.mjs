/** The bridge's questions: a death, a halt on the road, a jump of the clock, a roll that a player has not made. */
import { ask } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { resulted, welcomed } from "../signals.mjs";
import { t, warn } from "../words.mjs";
import { latestAnswers } from "./answers.mjs";
import { card } from "./card.mjs";
import { override, requireResumed } from "./controls.mjs";
import { h } from "./dom.mjs";
import { running } from "./tasks.mjs";

/** @import { Child } from "./dom.mjs" */

/** The ids of the deaths that were waiting a moment ago. @type {string[]} */
let deaths = [];
/** @type {import("./answers.mjs").Answers<string[]>} */
const odds = latestAnswers(() => ask("travel_odds"));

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
  const isMinded = mirror.house?.schemas.time.exertions.length;
  if (isMinded && questions?.some((question) => question.id === id)) warn(t("Jump.Warning"));
});

/**
 * @param {import("../wire.d.ts").WindedEvent} event
 * @returns {Promise<unknown>}
 */
function answer(event) {
  requireResumed();
  return override(event);
}

/** @returns {Child} The open questions. Only the clock's oldest is shown, as a later answer may depend on it. */
export function questionCards() {
  const keyed = mirror.questions.map((each) => ({ ...each, key: `${each.kind ?? "jump"} ${each.id}` }));
  const jump = keyed.find(({ kind = "clock", key }) => kind === "clock" && !running.has(key));
  const shown = keyed.filter((each) => (each.kind ?? "clock") !== "clock" || each === jump);
  return shown.map(({ key, kind, text, choices }) => {
    const answers = Object.fromEntries(choices.map(({ label, event }) => [label, () => answer(event)]));
    const hints = Object.fromEntries(choices.map(({ label, hint }) => [label, hint]));
    const more = kind === "travel" && odds.of(key)?.map((line) => h("p.odds", {}, line));
    return card(key, text, answers, { kind, hints, more });
  });
}
