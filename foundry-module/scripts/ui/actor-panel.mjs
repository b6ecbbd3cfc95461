/** What opens under a name in the roster: rarer controls, prices, the latest reasons, the profile and item marks. */
import { adapter } from "../adapters/index.mjs";
import { describe } from "../capture/sheets.mjs";
import { ask, isConnected } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { t } from "../words.mjs";
import { isWeapon, mark, marksOf } from "../world/marks.mjs";
import { REASONS_KEPT } from "../write/reasons.mjs";
import { viewOf } from "../write/view.mjs";
import { latestAnswers } from "./answers.mjs";
import { controlForm, override } from "./controls.mjs";
import { chooser, fold, h } from "./dom.mjs";
import { form } from "./form.mjs";
import { history } from "./history-pages.mjs";
import { reasonList } from "./meters.mjs";
import { menuFailure, menuOf, priceList } from "./prices.mjs";
import { runTask } from "./tasks.mjs";

/** @import { Control, House } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */
/** @typedef {{derived: Record<string, any>, overrides: Record<string, any>, notes: Record<string, string>}} Profile */

/** @type {ReturnType<typeof latestAnswers<Profile>>} */
const profiles = latestAnswers((key) => {
  describe(key);
  return ask("profile", { about: key });
});

/**
 * @param {string} actor
 * @param {boolean} exempt
 * @returns {Promise<void>}
 */
export const setExempt = (actor, exempt) => runTask(`exempt ${actor}`, async () => {
  /** @type {Profile} */
  const { derived, overrides } = await ask("profile", { about: actor });
  const profile = { ...overrides, exempt: exempt === derived.exempt ? undefined : exempt };
  override({ type: "actor", actor, profile, basedOn: { profile: overrides } });
});

/**
 * @param {View} view
 * @param {Control[]} controls
 * @param {string[]} subjects
 * @param {string[]} everyone
 * @returns {Child} A list of the controls, and the form of the chosen one.
 */
export function moreControls(view, controls, subjects, everyone) {
  const chosen = controls.find(({ key }) => key === view.control);
  /** @type {[string, string][]} */
  const choices = controls.map(({ key, label }) => [key, label]);
  choices.unshift(["", t("Roster.Choose")]);
  return [
    chooser(t("Roster.Action"), choices, chosen?.key ?? "", (control) => view.set({ control })),
    chosen && controlForm(chosen, subjects, everyone, view.ticked),
  ];
}

/**
 * @param {House} house
 * @param {string} actor
 * @returns {Child}
 */
function profileEditor({ schemas }, actor) {
  const profile = profiles.of(actor, isConnected());
  if (!profile) return isConnected() ? profiles.failure(actor) : h("p.hint", {}, t("Link.NeedsBridge"));
  // What the GM set for a rule set that is now off is not in the form, and must outlast it.
  const unseen = Object.entries(profile.overrides).filter(([name]) => !(name in schemas.profile.properties));
  // Where a house rule changes a field, saying so matters more than the field's usual hint.
  const fields = Object.entries(schemas.profile.properties)
    .map(([name, field]) => [name, { ...field, description: profile.notes[name] ?? field.description }]);
  return form({
    key: "profile",
    schema: { ...schemas.profile, properties: Object.fromEntries(fields) },
    values: profile.overrides,
    inherited: { values: profile.derived, source: t("Form.FromSheet") },
    label: t("Profile.Save"),
    submit: (values) => override({
      type: "actor",
      actor,
      profile: { ...Object.fromEntries(unseen), ...values },
      basedOn: { profile: profile.overrides },
    }),
  });
}

/**
 * @param {View} view
 * @param {House} house
 * @param {Item[]} items
 * @returns {Child}
 */
function markEditor(view, { schemas }, items) {
  const item = items.find(({ id }) => id === view.item) ?? items[0];
  const { defaults, set } = marksOf(item);
  /** @type {[string, string][]} */
  const choices = items.map((own) => [own.id ?? "", own.name + (Object.keys(marksOf(own).set).length ? " •" : "")]);
  return [
    chooser(t("Marks.Item"), choices, item.id ?? "", (id) => view.set({ item: id })),
    form({
      key: `marks ${item.id}`,
      schema: isWeapon(item) ? schemas.weapon_marks : schemas.marks,
      values: set,
      inherited: { values: defaults, source: t("Form.Default") },
      label: t("Marks.Save"),
      submit: (values) => mark(item, values),
    }),
  ];
}

/**
 * @param {string} key
 * @param {Actor} actor
 * @returns {string[]} Newest first. History is tonight's only, but a hero carries its last reasons with it.
 */
function latestReasons(key, actor) {
  const notices = history.entries.flatMap((entry) => (entry.void ? [] : entry.notices.toReversed()));
  const reasons = notices.filter((notice) => notice.actor === key).map(({ text }) => text);
  const isCarriedOver = !reasons.length && mirror.conditions.get(key)?.tracks.some(({ value }) => value);
  if (!isCarriedOver) return reasons.slice(0, REASONS_KEPT);
  return [t("Roster.Earlier"), ...(viewOf(actor)?.reasons.map(String).toReversed() ?? [])];
}

/**
 * @param {View} view
 * @param {House} house
 * @param {string} key
 * @param {Actor} actor
 * @returns {Child}
 */
export function actorEditors(view, house, key, actor) {
  const items = Object.keys(house.schemas.marks.properties).length ? adapter().markable(actor) : [];
  const part = (/** @type {string} */ name, /** @type {Child} */ content) =>
    fold(t(`${name}.Title`), content, { "data-key": name });
  const prices = menuOf(key)?.prices ?? [];
  return [
    prices.length > 0 && part("Prices", priceList(prices)),
    isConnected() && menuFailure(key),
    part("Profile", profileEditor(house, key)),
    items.length > 0 && part("Marks", markEditor(view, house, items)),
    h("div.latest", {}, reasonList(latestReasons(key, actor))),
  ];
}
