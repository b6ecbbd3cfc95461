/** The Rules view: which rule sets are in force, their preset, and the house rules on top. */
import { mirror } from "../link/mirror.mjs";
import { t } from "../words.mjs";
import { card } from "./card.mjs";
import { checkAndChange, checkRules, chooseRules, chosenRules } from "./controls.mjs";
import { fold, h, tick } from "./dom.mjs";
import { firstRules } from "./first-run.mjs";
import { forecastButton } from "./forecast.mjs";
import { draftKey, form } from "./form.mjs";
import { ownRules, unsavedRule } from "./own-rules.mjs";
import { presetChooser, summaryOf } from "./presets.mjs";
import { rulesFile } from "./rules-file.mjs";
import { newTrackButton, trackButtons } from "./track-window.mjs";

/** @import { House, RuleSet } from "../wire.d.ts" */
/** @import { Rules } from "./controls.mjs" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

/**
 * @param {View} view
 * @returns {Rules} The chosen rules, under the preset and the ticks that the GM sees.
 */
function shownChoice({ unsavedChoice: { preset, ticks = {} } }) {
  const chosen = chosenRules();
  // A GM's own track may have been deleted since it was ticked.
  const known = mirror.house?.schemas.rules.map(({ name }) => name).filter((name) => ticks[name]) ?? [];
  const rules = [...new Set([...chosen.rules, ...known])].filter((name) => ticks[name] !== false);
  return { ...chosen, rules, preset: preset ?? chosen.preset };
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Promise<Rules>} All that the GM sees under Rules, saved or not. Rejects if it could not be saved.
 */
export async function editedRules(view, house) {
  const chosen = !house.chosen && view.page === "Setup" ? firstRules(view, house) : shownChoice(view);
  const drafts = house.schemas.rules.filter(({ name }) => chosen.rules.includes(name)).flatMap(({ name }) => {
    const own = view.unsaved[draftKey(name, house.options[name])];
    return own ? [[name, own]] : [];
  });
  const edited = { ...chosen, options: { ...chosen.options, ...Object.fromEntries(drafts) } };
  const added = unsavedRule(view, house);
  return added || drafts.length ? checkRules({ ...edited, rows: edited.rows.concat(added ?? []) }) : edited;
}

/**
 * @param {View} view
 * @returns {Child} It is on every page, so that nobody plays on in the belief that the choice is in force.
 */
export function unsavedCard(view) {
  if (!mirror.house || JSON.stringify(shownChoice(view)) === JSON.stringify(chosenRules())) {
    // A tick that was put back must not undo another GM's later change.
    view.unsavedChoice = {};
    return null;
  }
  const discard = () => view.set({ unsavedChoice: {} });
  const use = () => {
    chooseRules(shownChoice(view));
    discard();
  };
  const answers = { [t("Rules.Use")]: use, [t("Rules.Discard")]: discard };
  return card("unsaved", t("Rules.Unsaved"), answers, { kind: "import" });
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child}
 */
export function rulesView(view, house) {
  const draft = shownChoice(view);
  const choose = (/** @type {View["unsavedChoice"]} */ { preset, ticks }) => {
    const { unsavedChoice: had } = view;
    view.set({ unsavedChoice: { preset: preset ?? had.preset, ticks: { ...had.ticks, ...ticks } } });
  };
  const change = (/** @type {Partial<Rules>} */ changes) => {
    const reply = chooseRules({ ...chosenRules(), ...changes });
    view.render();
    return reply;
  };
  const optionsForm = (/** @type {RuleSet} */ { name, label, options, presets }) => {
    const own = house.options[name] ?? {};
    return fold(
      t("Rules.House", { count: Object.keys(own).length }),
      form({
        key: name,
        schema: options,
        values: own,
        drafts: view.unsaved,
        inherited: { values: presets[draft.preset]?.options ?? {}, source: "" },
        label: t("Rules.Save", { label }),
        submit: (values) => checkAndChange((now) => ({ options: { ...now.options, [name]: values } })),
      }),
    );
  };
  // A track that has been deleted is in the schemas until the bridge answers.
  const sets = house.schemas.rules.filter(({ name, own_rows }) => !own_rows || name in draft.options).map((rule) => {
    const isOn = draft.rules.includes(rule.name);
    const title = h("span", {}, h("b", {}, rule.label), rule.purpose && h("span.purpose", {}, rule.purpose));
    return h(
      "section.rule",
      { "data-key": rule.name },
      tick(title, isOn, (on) => choose({ ticks: { [rule.name]: on } })),
      rule.own_rows
        ? trackButtons(house, rule)
        : [h("p.hint", {}, summaryOf(rule, draft.preset)), isOn && optionsForm(rule)],
    );
  });
  return [
    forecastButton(() => editedRules(view, house)),
    presetChooser(house, draft.preset, (preset) => choose({ preset })),
    sets,
    newTrackButton(house),
    ownRules(view, house, change),
    rulesFile(view, house, () => editedRules(view, house)),
  ];
}
