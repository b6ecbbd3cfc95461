/** The card of a world's first run. It asks what the GM wants, and the bridge says which rule set answers each wish. */
import { t } from "../words.mjs";
import { runCheck } from "./check.mjs";
import { chooseRules, chosenRules } from "./controls.mjs";
import { button, h, section, tick } from "./dom.mjs";
import { forecastButton } from "./forecast.mjs";
import { presetChooser, summaryOf } from "./presets.mjs";
import { openTrackWindow } from "./track-window.mjs";

/** @import { House, RuleSet } from "../wire.d.ts" */
/** @import { View } from "./tab.mjs" */

const WISHES = ["game", "fights", "travel", "own"];

/**
 * @param {House} house
 * @param {string} wish
 * @returns {RuleSet | undefined} The rule set that answers it in this game system. Without one, it takes a new track.
 */
function answerTo({ schemas }, wish) {
  const suits = (/** @type {RuleSet} */ { systems }) => !systems.length || systems.includes(game.system.id);
  return schemas.rules.find((rule) => rule.wish === wish && suits(rule));
}

/** @type {(house: House) => import("../wire.d.ts").StartingPoint | undefined} */
const sheetStart = ({ schemas }) => schemas.families[0]?.starts.find(({ is_on_sheet }) => is_on_sheet);

/**
 * @param {View} view
 * @param {House} house
 * @returns {string[]} The wishes that are ticked. At first that is the game's own rules, if Winded knows them.
 */
function wishesOf(view, house) {
  const isKnown = answerTo(house, "game") ?? sheetStart(house)?.by_system[game.system.id];
  return view.firstChoice.wishes ?? [isKnown ? "game" : "fights"];
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {import("./controls.mjs").Rules} The rules that the card would put in force.
 */
export function firstRules(view, house) {
  const suggested = house.schemas.presets.find(({ systems }) => systems.includes(game.system.id))?.name;
  const rules = wishesOf(view, house).flatMap((wish) => answerTo(house, wish)?.name ?? []);
  return { ...chosenRules(), rules, preset: view.firstChoice.preset ?? suggested ?? house.preset };
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {import("./dom.mjs").Child}
 */
export function firstRunCard(view, house) {
  const [wishes, draft] = [wishesOf(view, house), firstRules(view, house)];
  const choose = (/** @type {View["firstChoice"]} */ changes) =>
    view.set({ firstChoice: { ...view.firstChoice, ...changes } });
  const ticks = WISHES.map((wish) => {
    const rule = answerTo(house, wish);
    const toggle = (/** @type {boolean} */ on) =>
      choose({ wishes: WISHES.filter((each) => (each === wish ? on : wishes.includes(each))) });
    const about = rule ? `${rule.label}: ${summaryOf(rule, draft.preset)}` : t(`FirstRun.ByTrack.${wish}`);
    const box = tick(h("b", {}, t(`FirstRun.Wish.${wish}`)), wishes.includes(wish), toggle);
    return h("section.rule", { "data-key": wish }, box, h("p.hint", {}, about));
  });
  const dependsOnPreset = house.schemas.rules.some(({ name, presets }) =>
    draft.rules.includes(name) && Object.values(presets).some(({ options }) => Object.keys(options).length));
  const byTrack = wishes.filter((wish) => !answerTo(house, wish));
  // With a track to make, nothing is chosen until that is saved, so a GM who cancels is back at this card.
  const start = () => (byTrack.length
    ? openTrackWindow(house, { start: byTrack.includes("game") ? sheetStart(house) : undefined, among: draft })
    : chooseRules(draft));
  return section("card.first-run", t("FirstRun.Title"), [
    ticks,
    dependsOnPreset && presetChooser(house, draft.preset, (preset) => choose({ preset })),
    button(t(byTrack.length ? "FirstRun.Next" : "FirstRun.Start"), start, {
      class: "winded-primary",
      disabled: !wishes.length,
    }),
    h("p.hint", {}, t("FirstRun.Later")),
    draft.rules.length > 0 && forecastButton(() => firstRules(view, house)),
    button(t("Check.Run"), () => {
      view.set({ page: "Setup" });
      runCheck();
    }),
  ]);
}
