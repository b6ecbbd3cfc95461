/** A GM's own rules: the list of them, a sentence to fill in for another, and the switches for circumstances. */
import { t, warnOf } from "../words.mjs";
import { worldNames } from "../world/facts.mjs";
import { override } from "./controls.mjs";
import { button, chooser, h, section, tick } from "./dom.mjs";
import { draftKey, form } from "./form.mjs";

/** @import { House } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

/**
 * @param {House} house
 * @returns {Child}
 */
export function circumstanceSwitches({ schemas }) {
  const switches = Object.entries(schemas.rows.circumstances).map(([name, isOn]) =>
    tick(name, isOn, (on) => override({ type: "circumstance", name, on })));
  return switches.length > 0 && h("div.circumstances", { role: "group", "aria-label": t("Own.Switches") }, switches);
}

/**
 * @param {View} view
 * @param {House} house
 * @param {(rows: House["rows"]) => Promise<unknown>} change Rejects with the cause, if they make no sense.
 * @returns {Child}
 */
export function ownRules(view, house, change) {
  const { forms, texts } = house.schemas.rows;
  const chosen = forms.find(({ key }) => key === view.newRow);
  const rows = () => view.draft.rows ?? house.rows;
  const remove = (/** @type {House["rows"][0]} */ gone) => {
    // Its form keeps it, to be changed or put back.
    const kind = forms.find(({ fixed }) => fixed.kind === gone.kind && fixed.rule === gone.rule);
    if (kind) view.unsaved[draftKey(kind.key)] = { ...gone };
    change(rows().filter((row) => JSON.stringify(row) !== JSON.stringify(gone))).catch(warnOf);
  };
  const items = texts.map((text, n) => {
    const cross = button("×", () => remove(house.rows[n]), { "aria-label": t("Own.Remove", { text }) });
    return h("li", { "data-key": text }, h("span", {}, text), cross);
  });
  /** @type {[string, string][]} */
  const kinds = forms.map(({ key, label }) => [key, label]);
  return section("own-rules", t("Own.Title"), [
    items.length ? h("ol", {}, items) : h("p.hint", {}, t("Own.None")),
    circumstanceSwitches(house),
    chooser(t("Own.Add"), [["", t("Roster.Choose")], ...kinds], chosen?.key ?? "", (newRow) => view.set({ newRow })),
    chosen && form({
      key: chosen.key,
      schema: chosen.schema,
      values: {},
      drafts: view.unsaved,
      names: worldNames(),
      label: t("Own.Save"),
      submit: (values) => change([...rows(), { ...chosen.fixed, ...values }]).then(() => view.set({ newRow: "" })),
    }),
  ]);
}
