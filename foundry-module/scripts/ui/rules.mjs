/** The Rules view: which rule sets are in force, their preset, and the house rules on top. */
import { ask } from "../link/link.mjs";
import { t } from "../words.mjs";
import { worldNames } from "../world/facts.mjs";
import { runCheck } from "./check.mjs";
import { chooseRules, chosenRules } from "./controls.mjs";
import { button, chooser, h, section, tick } from "./dom.mjs";
import { forecastButton } from "./forecast.mjs";
import { draftKey, form } from "./form.mjs";
import { ownRules, unsavedRule } from "./own-rules.mjs";
import { rulesFile } from "./rules-file.mjs";

/** @import { House, RuleSet } from "../wire.d.ts" */
/** @import { Rules } from "./controls.mjs" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */
/** @typedef {(edit: (rules: Rules) => Partial<Rules>) => Promise<unknown>} CheckedChange */

/**
 * @param {View} view
 * @param {House} house
 * @returns {Rules} The chosen rules, with all that is filled in but not saved.
 */
export function editedRules(view, house) {
  const chosen = { ...chosenRules(), ...(!house.chosen && view.page !== "Rules" && view.firstChoice) };
  const options = house.schemas.rules.flatMap(({ name }) => {
    const own = view.unsaved[draftKey(name, house.options[name])] ?? chosen.options[name];
    return own ? [[name, own]] : [];
  });
  return { ...chosen, options: Object.fromEntries(options), rows: chosen.rows.concat(unsavedRule(view, house) ?? []) };
}

/**
 * @param {House} house
 * @param {(changes: Partial<Rules>) => unknown} change
 * @param {(rule: RuleSet) => Child} [extra] Goes under each rule set that is on.
 * @returns {Child} The preset and the rule sets, each with a sentence on what it does.
 */
function choices({ rules, preset, schemas }, change, extra) {
  /** @type {[string, string][]} */
  const presets = schemas.presets.map(({ name, label }) => [name, label]);
  const sets = schemas.rules.map((rule) => {
    const others = rules.filter((name) => name !== rule.name);
    const isOn = others.length < rules.length;
    return h(
      "section.rule",
      { "data-key": rule.name },
      tick(h("b", {}, rule.label), isOn, (on) => change({ rules: on ? [...others, rule.name] : others })),
      h("p.hint", {}, (rule.presets[preset] ?? Object.values(rule.presets)[0])?.summary),
      isOn && extra?.(rule),
    );
  });
  return [
    chooser(t("Rules.Preset"), presets, preset, (name) => change({ preset: name })),
    h("p.hint", {}, schemas.presets.find(({ name }) => name === preset)?.about),
    ...sets,
  ];
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child} The card of a world's first run.
 */
export function firstRunCard(view, house) {
  const draft = { ...chosenRules(), ...view.firstChoice };
  return section("card.first-run", t("Rules.FirstRun"), [
    choices({ ...house, ...draft }, (changes) => view.set({ firstChoice: { ...view.firstChoice, ...changes } })),
    button(t("Rules.Start"), () => chooseRules(draft), { class: "winded-primary" }),
    forecastButton(() => editedRules(view, house)),
    button(t("Check.Run"), () => {
      view.set({ page: "Setup" });
      runCheck();
    }),
  ]);
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child}
 */
export function rulesView(view, house) {
  const draft = { ...house, ...chosenRules() };
  const change = (/** @type {Partial<Rules>} */ changes) => {
    const reply = chooseRules({ ...chosenRules(), ...changes });
    view.render();
    return reply;
  };
  // What was typed is checked first, so that a mistake shows in its form.
  /** @type {CheckedChange} */
  const checkAndChange = async (edit) => {
    const before = chosenRules();
    const edited = { ...before, ...edit(before) };
    const { rows } = await ask("check_rules", { data: { house: edited, names: worldNames() } });
    const isOvertaken = JSON.stringify(before) !== JSON.stringify(chosenRules());
    return isOvertaken ? checkAndChange(edit) : change({ ...edited, rows });
  };
  const sets = choices(draft, change, ({ name, label, options, presets }) => {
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
  });
  const own = ownRules(view, house, change, checkAndChange);
  return [forecastButton(() => editedRules(view, house)), sets, own, rulesFile(view, house)];
}
