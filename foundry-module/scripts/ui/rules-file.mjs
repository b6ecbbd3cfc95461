/** All of a world's rules as one file: out, and in again after a look at what would change. */
import { ask } from "../link/link.mjs";
import { post } from "../link/outbox.mjs";
import { setting } from "../settings.mjs";
import { allKept, keep } from "../storage.mjs";
import { replaceLessons } from "../teach/lessons.mjs";
import { t } from "../words.mjs";
import { worldNames } from "../world/facts.mjs";
import { markableItems, namedMarks, replaceMarks } from "../world/marks.mjs";
import { card } from "./card.mjs";
import { chosenRules, rulesEvent } from "./controls.mjs";
import { button, h } from "./dom.mjs";
import { runTask } from "./tasks.mjs";

/** @import { House, WindedEvent } from "../wire.d.ts" */
/** @import { Rules } from "./controls.mjs" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */
/**
 * @typedef {object} Import One that the GM has agreed to. This browser keeps it until it is wholly done, or refused.
 * @property {WindedEvent} event
 * @property {number} at
 * @property {boolean} [accepted] By the bridge, so that only the marks and lessons are left to do.
 * @property {Parameters<typeof replaceMarks>[0]} marks
 * @property {Parameters<typeof replaceLessons>[0]} lessons
 */

const KEPT_AS = "import.";

/**
 * @param {Rules} rules
 * @returns {object} What the file holds.
 */
function exported({ rules, preset, options, rows }) {
  const lessons = setting("lessons").flatMap(({ as, level, like }) => (like.length ? { as, level, like } : []));
  const { id: system } = game.system;
  return { type: "rules", version: 1, rules, preset, options, rows, system, marks: namedMarks(), lessons };
}

/**
 * @param {House} house
 * @param {File} file
 * @returns {Promise<any>} What the bridge makes of it.
 */
async function preview(house, file) {
  // The bridge refuses a longer one, and need not be sent it all.
  const bytes = new Uint8Array(await file.slice(0, 2 ** 19 + 1).arrayBuffer());
  const markable = markableItems().map(({ actor, name }) => [actor?.name, name]);
  const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return ask("read_rules", { data: { file: encoded, names: worldNames(), current: exported(house), markable } });
}

/**
 * The bridge may yet refuse rules that it has vetted, so the marks and lessons wait for its reply.
 * @param {Import} agreed
 * @returns {Promise<void>}
 */
function carryOut(agreed) {
  const { event, at, marks, lessons } = agreed;
  const name = KEPT_AS + event.id;
  return runTask(name, async () => {
    keep(name, agreed);
    if (agreed.accepted || !((await post(event, { at })) instanceof Error)) {
      keep(name, { ...agreed, accepted: true });
      await Promise.all([replaceMarks(marks), replaceLessons(lessons)]);
    }
    keep(name, undefined);
  });
}

/** Goes on with those that an earlier page, or another tab, has left. An event that is sent twice counts once. */
export function finishImports() {
  allKept(KEPT_AS).forEach(carryOut);
}

/**
 * @param {View} view
 * @returns {Child} What the chosen file would change, or why it was refused.
 */
function previewCard(view) {
  const { name, refusal, house, marks, lessons, changes = [], warnings = [] } = view.importing;
  const close = () => view.set({ importing: null });
  const apply = () => {
    view.set({ importing: null, unsavedChoice: {} });
    carryOut({ event: rulesEvent(house), at: Date.now(), marks, lessons });
  };
  const heading = refusal ? "Refused" : changes.length ? "Changes" : "Same";
  const dismiss = { [t(changes.length ? "File.Cancel" : "File.Close")]: close };
  const answers = changes.length ? { [t("File.Apply")]: apply, ...dismiss } : dismiss;
  const more = [
    refusal && h("p.refusal", { role: "alert" }, refusal),
    h("ul", {}, changes.map((/** @type {string} */ text) => h("li", {}, text))),
    warnings.map((/** @type {string} */ text) => h("p.refusal", {}, text)),
  ];
  return card("import", h("b", {}, t(`File.${heading}`, { name })), answers, { kind: "import", more });
}

/**
 * @param {View} view
 * @param {House} house
 * @param {() => Promise<Rules>} edited
 * @returns {Child}
 */
export function rulesFile(view, house, edited) {
  const save = () => runTask("export", async () => {
    const text = JSON.stringify(exported(await edited()), null, 2);
    foundry.utils.saveDataToFile(text, "application/json", `winded-rules-${game.world.id}.json`);
  });
  const onchange = async (/** @type {any} */ { target: { files: [file] } }) => {
    const against = JSON.stringify(chosenRules());
    const read = await preview(house, file).catch((error) => ({ refusal: error.message }));
    view.set({ importing: { name: file.name, against, ...read } });
  };
  const choose = () => h("input", { type: "file", accept: ".json,.txt", onchange }).click();
  return [
    h("div.buttons", {}, button(t("File.Export"), save), button(t("File.Import"), choose)),
    // A preview does not say that a later change would be lost.
    view.importing?.against === JSON.stringify(chosenRules()) && previewCard(view),
  ];
}
