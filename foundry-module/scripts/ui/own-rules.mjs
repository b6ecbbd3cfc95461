/** A GM's own rules: the list of them, a sentence to fill in for another, and the switches for circumstances. */
import { queuedEvents } from "../link/outbox.mjs";
import { t } from "../words.mjs";
import { actorOf, nameOf } from "../world/actors.mjs";
import { worldNames } from "../world/facts.mjs";
import { checkAndChange, chosenRules, override } from "./controls.mjs";
import { button, chooser, h, section, tick } from "./dom.mjs";
import { draftKey, form } from "./form.mjs";
import { draftOf, offeredClauses, ruleOf, schemaOf } from "./rule-sentence.mjs";

/** @import { House, RuleForm } from "../wire.d.ts" */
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
    return tick(schemas.rows.labels[name], queued?.on ?? isOn, (on) => override({ type: "circumstance", name, on }));
  });
  return switches.length > 0 && h("div.circumstances", { role: "group", "aria-label": t("Own.Switches") }, switches);
}

/**
 * @param {View} view
 * @param {RuleForm} kind
 * @returns {import("./rule-sentence.mjs").Draft}
 */
function draftIn(view, { key }) {
  return { values: view.unsaved[draftKey(key)] ?? {}, added: view.addedClauses[key] ?? [] };
}

/**
 * @param {Record<string, any> | undefined} rule As its form gives it, which knows chosen actors by their keys.
 * @returns {Record<string, any> | undefined}
 */
function withActorNames(rule) {
  if (!rule?.actors) return rule;
  const actors = rule.actors.map((/** @type {string} */ key) => nameOf(actorOf(key)).slice(0, 200));
  return { ...rule, actors, actor_ids: rule.actors };
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Record<string, any> | undefined} The house rule that is filled in, but not added yet.
 */
export function unsavedRule(view, house) {
  const kind = house.schemas.rows.forms.find(({ key }) => key === view.newRow);
  return kind && withActorNames(ruleOf(kind, draftIn(view, kind)));
}

/**
 * @param {View} view
 * @param {RuleForm} kind
 * @returns {Child} The sentence to fill in, and a tick for each clause that can be added to it.
 */
function sentenceForm(view, kind) {
  const draft = draftIn(view, kind);
  const { added } = draft;
  const ticks = offeredClauses(kind, added).map(({ field, offer, needs }) => {
    const toggle = (/** @type {boolean} */ on) => {
      view.addedClauses[kind.key] = on ? [...added, field] : added.filter((each) => each !== field);
      view.render();
    };
    return h(needs ? "div.subclause" : "div", { "data-key": field }, tick(offer, added.includes(field), toggle));
  });
  const submit = async (/** @type {Record<string, any>} */ values) => {
    const rule = withActorNames(ruleOf(kind, { values, added }));
    if (!rule) throw new Error(t("Own.NoActors"));
    await checkAndChange((now) => ({ rows: [...now.rows, rule] }));
    delete view.addedClauses[kind.key];
    view.set({ newRow: "" });
  };
  const { items, equipment, statuses, conditions, actors } = worldNames();
  const sentence = form({
    key: kind.key,
    schema: schemaOf(kind, draft),
    values: {},
    drafts: view.unsaved,
    actors: Object.keys(actors),
    names: { items, equipment, statuses, conditions },
    more: h("details.clauses", { open: added.length > 0 }, h("summary", {}, t("Own.Clauses")), ticks),
    label: t("Own.Save"),
    submit,
  });
  // The words around the blanks depend on whether the rule adds or removes.
  const onchange = (/** @type {any} */ { target }) => target.name === "direction" && view.render();
  return h("div", { onchange }, sentence);
}

/**
 * @param {View} view
 * @param {House} house
 * @param {(changes: Partial<Rules>) => unknown} change
 * @returns {Child}
 */
export function ownRules(view, house, change) {
  const { forms, texts } = house.schemas.rows;
  const chosen = forms.find(({ key }) => key === view.newRow);
  const { rows } = chosenRules();
  const remove = (/** @type {House["rows"][0]} */ gone) => {
    // Its form keeps it, to be changed or put back, unless it is open. An open form's rule would be tried.
    const kind = forms.find(({ fixed }) => Object.entries(fixed).every(([name, value]) => gone[name] === value));
    if (kind && kind !== chosen) {
      const { values, added } = draftOf(kind, gone);
      view.unsaved[draftKey(kind.key)] = values;
      view.addedClauses[kind.key] = added;
    }
    change({ rows: rows.filter((rule) => rule !== gone) });
  };
  const items = texts.flatMap((text, n) => {
    const rule = rows.find((each) => JSON.stringify(each) === JSON.stringify(house.rows[n]));
    if (!rule) return [];
    const cross = button("×", () => remove(rule), { "aria-label": t("Own.Remove", { text }) });
    return h("li", { "data-key": text }, h("span", {}, text), cross);
  });
  /** @type {[string, string][]} */
  const kinds = forms.map(({ key, label }) => [key, label]);
  return section("own-rules", t("Own.Title"), [
    items.length ? h("ol", {}, items) : h("p.hint", {}, t("Own.None")),
    circumstanceSwitches(house),
    chooser(t("Own.Add"), [["", t("Roster.Choose")], ...kinds], chosen?.key ?? "", (newRow) => view.set({ newRow })),
    chosen && sentenceForm(view, chosen),
  ]);
}
