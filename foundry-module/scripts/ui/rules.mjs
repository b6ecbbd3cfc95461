/** The Rules view: which rule sets are in force, their preset, and the house rules on top. */
import { t } from "../words.mjs";
import { runCheck } from "./check.mjs";
import { override } from "./controls.mjs";
import { button, chooser, h, tick } from "./dom.mjs";
import { forecastButton } from "./forecast.mjs";
import { form, wordFor } from "./form.mjs";

/** @import { House, RuleSet } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */
/** @typedef {Partial<Pick<House, "rules" | "options" | "preset" | "rows">>} Choice */

/**
 * @param {View} view
 * @param {House} house
 * @returns {Required<Choice>} The rules being edited, as the fields of an `options` event.
 */
export function editedRules(view, house) {
  const { rules, options, preset, rows } = { ...house, ...view.draft };
  return { rules, options, preset, rows };
}

/**
 * @param {House} house
 * @param {Choice} changes
 * @returns {Promise<boolean>}
 */
function choose({ rules, options, preset }, changes) {
  return override({ type: "options", rules, options, preset, ...changes });
}

/**
 * @param {House} house
 * @param {(changes: Choice) => unknown} change
 * @param {(rule: RuleSet) => Child} [extra] Goes under each rule set that is on.
 * @returns {Child} The preset and the rule sets, each with a sentence on what it does.
 */
function choices({ rules, preset, schemas }, change, extra) {
  /** @type {[string, string][]} */
  const presets = schemas.presets.map((name) => [name, wordFor(name)]);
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
    game.i18n.has(`WINDED.Rules.About.${preset}`) && h("p.hint", {}, t(`Rules.About.${preset}`)),
    ...sets,
  ];
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child} The card of a world's first run.
 */
export function firstRunCard(view, house) {
  const draft = { ...house, ...view.draft };
  return h(
    "section.card.first-run",
    {},
    h("h4", {}, t("Rules.FirstRun")),
    choices(draft, (changes) => view.set({ draft: { ...view.draft, ...changes } })),
    button(t("Rules.Start"), () => choose(draft, {}).then(() => view.set({ draft: {} })), { class: "winded-primary" }),
    forecastButton(() => editedRules(view, house)),
    button(t("Check.Run"), () => {
      view.set({ page: "Setup" });
      runCheck();
    }),
  );
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child}
 */
export function rulesView(view, house) {
  // A second click may come before the bridge has answered the first.
  const draft = { ...house, ...view.draft };
  const change = async (/** @type {Choice} */ changes) => {
    const pending = { ...view.draft, ...changes };
    view.set({ draft: pending });
    await choose(house, pending);
    if (view.draft === pending) view.set({ draft: {} });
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
        inherited: { values: presets[house.preset]?.options ?? {}, source: "" },
        label: t("Rules.Save", { label }),
        submit: (values) => change({ options: { ...draft.options, [name]: values } }),
      }),
    );
  });
  return [forecastButton(() => editedRules(view, house)), sets];
}
