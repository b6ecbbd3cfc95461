/** The choice of a preset, which the Rules view and the first-run card share. */
import { t } from "../words.mjs";
import { chooser, h } from "./dom.mjs";

/**
 * @param {import("../wire.d.ts").House} house
 * @param {string} preset
 * @param {(preset: string) => unknown} choose
 * @returns {import("./dom.mjs").Child}
 */
export function presetChooser({ schemas: { presets } }, preset, choose) {
  return [
    chooser(t("Rules.Preset"), presets.map(({ name, label }) => [name, label]), preset, choose),
    h("p.hint", {}, presets.find(({ name }) => name === preset)?.about),
  ];
}

/**
 * @param {import("../wire.d.ts").RuleSet} rule
 * @param {string} preset
 * @returns {string} What the rule set does at the table under that preset.
 */
export function summaryOf({ presets }, preset) {
  return (presets[preset] ?? Object.values(presets)[0])?.summary ?? "";
}
