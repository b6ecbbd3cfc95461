/** The strip under Time, which shows what each hour of the last day counted as. The bridge gives its words. */
import { ask, isConnected } from "../link/link.mjs";
import { listed } from "../phrases.mjs";
import { t } from "../words.mjs";
import { actorOf, nameOf, party } from "../world/actors.mjs";
import { latestAnswers } from "./answers.mjs";
import { chooser, h, section } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */
/** @typedef {{kind: string, seconds: number, off_clock: boolean, text: string}} Block */
/** @typedef {{blocks: Block[], others: string[]}} Day */

const SECONDS_IN_A_DAY = 86_400;

/** By the list of actors, as JSON. @type {ReturnType<typeof latestAnswers<Day>>} */
const days = latestAnswers((actors) => ask("day", { known: JSON.parse(actors) }));

/**
 * @param {Block} block
 * @returns {Record<string, any>} The attributes that the style sheet colors it by.
 */
const look = (block) => ({ "data-kind": block.kind, "data-off-clock": block.off_clock });

/**
 * @param {Day} day
 * @returns {Child}
 */
function strip({ blocks, others }) {
  const bar = (/** @type {Block} */ block) =>
    h("span", { ...look(block), title: block.text, style: `width: ${(100 * block.seconds) / SECONDS_IN_A_DAY}%` });
  const names = listed(others.map((key) => nameOf(actorOf(key))));
  return [
    h("div.strip", { "aria-hidden": "true" }, blocks.map(bar)),
    h("p.scale.hint", { "aria-hidden": "true" }, h("span", {}, t("Time.DayAgo")), h("span", {}, t("Time.DayNow"))),
    h("ol.legend", {}, blocks.map((block) => h("li", {}, h("span.swatch", look(block)), block.text))),
    names && h("p.hint", {}, t("Time.DayOthers", { names })),
  ];
}

/**
 * @param {View} view
 * @returns {Child}
 */
export function lastDay(view) {
  const members = party();
  if (!members.length) return null;
  const chosen = members.includes(view.dayOf) ? view.dayOf : "";
  const day = days.of(JSON.stringify(chosen ? [chosen] : members), isConnected());
  /** @type {[string, string][]} */
  const heroes = members.map((key) => [key, nameOf(actorOf(key))]);
  const none = day ? t("Time.DayEmpty") : !isConnected() && t("Link.NeedsBridge");
  return section("day", t("Time.Day"), [
    chooser(t("Time.DayOf"), [["", t("Party")], ...heroes], chosen, (dayOf) => view.set({ dayOf })),
    day?.blocks.length ? strip(day) : h("p.hint", {}, none),
  ]);
}
