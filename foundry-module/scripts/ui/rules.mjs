/** The Rules view: which rule sets are in force, their preset, and the house rules on top. */
import { t } from "../words.mjs";
import { checkAndChange, chooseRules, chosenRules } from "./controls.mjs";
import { h, tick } from "./dom.mjs";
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
 * @param {House} house
 * @returns {Rules} The chosen rules, with all that is filled in but not saved.
 */
export function editedRules(view, house) {
  const chosen = !house.chosen && view.page !== "Rules" ? firstRules(view, house) : chosenRules();
  const options = house.schemas.rules.flatMap(({ name }) => {
    const own = view.unsaved[draftKey(name, house.options[name])] ?? chosen.options[name];
    return own ? [[name, own]] : [];
  });
  return { ...chosen, options: Object.fromEntries(options), rows: chosen.rows.concat(unsavedRule(view, house) ?? []) };
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child}
 */
export function rulesView(view, house) {
  const draft = chosenRules();
  const change = (/** @type {Partial<Rules>} */ changes) => {
    const reply = chooseRules({ ...chosenRules(), ...changes });
    view.render();
    return reply;
  };
  const optionsForm = (/** @type {RuleSet} */ { name, label, options, presets }) => {
    const own = house.options[name] ?? {};
    return h(
      "details",
      {},
      h("summary", {}, t("Rules.House", { count: Object.keys(own).length })),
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
    const others = draft.rules.filter((name) => name !== rule.name);
    const isOn = others.length < draft.rules.length;
    const title = h("span", {}, h("b", {}, rule.label), rule.purpose && h("span.purpose", {}, rule.purpose));
    return h(
      "section.rule",
      { "data-key": rule.name },
      tick(title, isOn, (on) => change({ rules: on ? [...others, rule.name] : others })),
      rule.own_rows
        ? trackButtons(house, rule)
        : [h("p.hint", {}, summaryOf(rule, draft.preset)), isOn && optionsForm(rule)],
    );
  });
  return [
    forecastButton(() => editedRules(view, house)),
    presetChooser(house, draft.preset, (preset) => change({ preset })),
    sets,
    newTrackButton(house),
    ownRules(view, house, change),
    rulesFile(view, house),
  ];
}
