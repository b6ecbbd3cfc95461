/** A GM's own rules: the list of them, a sentence to fill in for another, and the switches for circumstances. */
import { queuedEvents } from "../link/outbox.mjs";
import { t } from "../words.mjs";
import { worldNames } from "../world/facts.mjs";
import { chosenRules, override } from "./controls.mjs";
import { button, chooser, h, section, tick } from "./dom.mjs";
import { draftKey, form } from "./form.mjs";

/** @import { House } from "../wire.d.ts" */
/** @import { Rules } from "./controls.mjs" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

/**
 * @param {House} house
 * @returns {Child}
 */
export function circumstanceSwitches({ schemas }) {
  const switches = Object.entries(schemas.rows.circumstances).map(([name, isOn]) => {
    const queued = queuedEvents().findLast((event) => event.type === "circumstance" && event.name === name);
    return tick(name, queued?.on ?? isOn, (on) => override({ type: "circumstance", name, on }));
  });
  return switches.length > 0 && h("div.circumstances", { role: "group", "aria-label": t("Own.Switches") }, switches);
}

/**
 * @param {View} view
 * @param {House} house
 * @param {(changes: Partial<Rules>) => unknown} change
 * @param {import("./rules.mjs").CheckedChange} checkAndChange Rejects with the cause, if the rules make no sense.
 * @returns {Child}
 */
export function ownRules(view, house, change, checkAndChange) {
  const { forms, texts } = house.schemas.rows;
  const chosen = forms.find(({ key }) => key === view.newRow);
  const { rows } = chosenRules();
  const remove = (/** @type {House["rows"][0]} */ gone) => {
    // Its form keeps it, to be changed or put back, unless the GM is filling that in.
    const kind = forms.find(({ fixed }) => fixed.kind === gone.kind && fixed.rule === gone.rule);
    const isBusy = kind === chosen && view.unsaved[draftKey(view.newRow)];
    if (kind && !isBusy) view.unsaved[draftKey(kind.key)] = { ...gone };
    change({ rows: rows.filter((row) => row !== gone) });
  };
  const items = texts.flatMap((text, n) => {
    const row = rows.find((each) => JSON.stringify(each) === JSON.stringify(house.rows[n]));
    if (!row) return [];
    const cross = button("×", () => remove(row), { "aria-label": t("Own.Remove", { text }) });
    return h("li", { "data-key": text }, h("span", {}, text), cross);
  });
  const add = async (/** @type {object} */ values) => {
    await checkAndChange((now) => ({ rows: [...now.rows, { ...chosen?.fixed, ...values }] }));
    view.set({ newRow: "" });
  };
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
      submit: add,
    }),
  ]);
}
