/** The window in which a GM makes or edits a track of their own, and the buttons that lead to it. */
import { isConnected } from "../link/link.mjs";
import { plain } from "../phrases.mjs";
import { t } from "../words.mjs";
import { worldNames } from "../world/facts.mjs";
import { checkAndChange, chooseRules, chosenRules } from "./controls.mjs";
import { confirmed, openDialog } from "./dialog.mjs";
import { button, chooser, h, tick } from "./dom.mjs";
import { forecastButton } from "./forecast.mjs";
import { form } from "./form.mjs";
import { faultOfNumber, numbersChosenIn } from "./number-picker.mjs";
import { runTask } from "./tasks.mjs";

/** @import { Family, House, RuleSet, StartingPoint } from "../wire.d.ts" */
/** @import { Rules } from "./controls.mjs" */
/** @import { Child } from "./dom.mjs" */

/**
 * @typedef {object} Opening
 * @property {string} [name] The track to edit. Without it, a new one is made.
 * @property {StartingPoint} [start]
 * @property {Pick<Rules, "rules" | "preset">} [among] What a new track is put in force with, in place of what is now.
 */

/**
 * @param {Family} family
 * @param {string} label
 * @returns {string} An unused name for a new track. It stays when the track is renamed, as events refer to it.
 */
function newName({ prefix }, label) {
  const words = label.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z0-9]+/g) ?? ["track"];
  const stem = prefix + words.join("_").slice(0, 50);
  let name = stem;
  for (let n = 2; name in chosenRules().options; n++) name = `${stem}_${n}`;
  return name;
}

/**
 * @param {Record<string, any>} filled
 * @param {Record<string, any>} saved A number that was chosen before is not checked again, as its actors may return.
 * @returns {string | undefined} What is wrong with the numbers on the sheet that the GM has chosen.
 */
function faultOfNumbers(filled, saved) {
  const changed = Object.entries(filled).filter(([field, value]) => value !== saved[field]);
  return numbersChosenIn(Object.fromEntries(changed)).map(faultOfNumber).find(Boolean);
}

/**
 * @param {Family} family
 * @param {Opening} opening
 * @param {() => void} close
 * @returns {HTMLElement}
 */
function trackForm(family, { name, start, among }, close) {
  const saved = (name && chosenRules().options[name]) || {};
  const values = start ? plain({ ...start.options, ...start.by_system[game.system.id] }) : saved;
  const unwanted = new Set();
  /** @type {(filled: Record<string, any>, key: string) => (now: Rules) => Rules} */
  const edit = (filled, key) => (now) => {
    const options = { ...now.options, [key]: filled };
    if (!start) return { ...now, options };
    const { rules, preset } = among ?? now;
    const rows = start.rows.filter((row) => !unwanted.has(row)).map((row) => ({ ...row, rule: key }));
    return { rules: [...rules, key], preset, options, rows: [...now.rows, ...rows] };
  };
  const save = async (/** @type {Record<string, any>} */ filled) => {
    const isUnset = start?.is_on_sheet && !filled.number;
    const fault = isUnset ? t("Track.NeedsNumber") : faultOfNumbers(filled, saved);
    if (fault) throw new Error(fault);
    await checkAndChange(edit(filled, name ?? newName(family, filled.label)));
    close();
  };
  /** A second press of Enter must not make a second track. @type {Promise<void> | undefined} */
  let saving;
  /** @type {Record<string, any>} */
  const drafts = {};
  const tried = () => {
    const filled = Object.values(drafts)[0] ?? values;
    return edit(filled, name ?? newName(family, filled.label ?? ""))(chosenRules());
  };
  const houseRules = start?.rows.map((row, n) =>
    tick(start.texts[n], true, (on) => (on ? unwanted.delete(row) : unwanted.add(row))));
  const legend = houseRules?.length ? h("legend", {}, t("Track.HouseRules")) : null;
  const hint = h("small.hint", {}, t("Track.MoreRules"));
  return form({
    key: "track",
    schema: family.options,
    values,
    drafts,
    names: { conditions: worldNames().conditions },
    more: h("fieldset.group.starting-rules", {}, legend, houseRules, hint, forecastButton(tried)),
    label: t("Track.Save"),
    submit: (filled) => (saving ??= save(filled).finally(() => (saving = undefined))),
  });
}

/**
 * It is drawn once, and again only for another starting point, so that play never disturbs what is typed in it.
 * @param {House} house
 * @param {Opening} [opening]
 * @returns {Promise<void>} Once it closes. Until then, a second click does not open the same one again.
 */
export function openTrackWindow({ schemas }, opening = {}) {
  const [family] = schemas.families;
  const title = t(opening.name ? "Track.Edit" : "Track.New");
  const frame = { title, label: t("Track.Cancel"), width: 780, classes: "winded-tab winded-track-window" };
  /** @type {(root: Element, start?: StartingPoint) => void} */
  const draw = (root, start) => {
    // A dialog that is opened with `prompt` is closed by its one button.
    const close = () => root.closest("dialog")?.querySelector("footer")?.querySelector("button")?.click();
    const choose = (/** @type {string} */ index) => {
      draw(root, family.starts[Number(index)]);
      root.querySelector("select")?.focus();
    };
    const labels = family.starts.map(({ label }, index) => /** @type {[string, string]} */ ([`${index}`, label]));
    const list = start && chooser(t("Track.Start"), labels, `${family.starts.indexOf(start)}`, choose);
    const starts = start && list ? [list, h("p.hint", {}, start.about)] : [];
    root.replaceChildren(...starts, trackForm(family, { ...opening, start }, close));
  };
  const start = opening.name ? undefined : (opening.start ?? family.starts[0]);
  return runTask(`track ${opening.name}`, () => openDialog(frame, (root) => draw(root, start)));
}

/**
 * @param {House} house
 * @param {RuleSet} track
 * @returns {Promise<void>}
 */
async function deleteTrack(house, { name, label, own_rows }) {
  const its = (own_rows ?? []).map((n) => JSON.stringify(house.rows[n]));
  if (!(await confirmed("Track.Delete", { label, count: its.length }))) return;
  const { rules, options, preset, rows } = chosenRules();
  chooseRules({
    rules: rules.filter((other) => other !== name),
    options: Object.fromEntries(Object.entries(options).filter(([other]) => other !== name)),
    preset,
    rows: rows.filter((row) => !its.includes(JSON.stringify(row))),
  });
}

/**
 * @param {House} house
 * @param {RuleSet} track
 * @returns {Child}
 */
export function trackButtons(house, track) {
  const { name, label } = track;
  const [edit, remove] = ["Edit", "Delete"].map((what) => ({ "aria-label": `${t(`Track.${what}`)}: ${label}` }));
  return h(
    "div.buttons",
    {},
    button(t("Track.Edit"), () => openTrackWindow(house, { name }), { ...edit, disabled: !isConnected() }),
    button(t("Track.Delete"), () => runTask(`delete ${name}`, () => deleteTrack(house, track)), remove),
  );
}

/**
 * @param {House} house
 * @returns {Child}
 */
export function newTrackButton(house) {
  const [family] = house.schemas.families;
  const isFull = house.schemas.rules.filter(({ own_rows }) => own_rows).length >= family?.most;
  const attributes = { disabled: isFull || !isConnected(), title: isFull && t("Track.Full", { most: family.most }) };
  return family && button(`${t("Track.New")}…`, () => openTrackWindow(house), attributes);
}
