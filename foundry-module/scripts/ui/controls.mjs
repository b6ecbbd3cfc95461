/** Sends what the GM does in the tab, and draws the bridge's controls for what Foundry cannot see. */
import { send } from "../api.mjs";
import { timeTaken } from "../capture/clock.mjs";
import { ask } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { pending } from "../link/outbox.mjs";
import { setSetting, setting } from "../settings.mjs";
import { t } from "../words.mjs";
import { worldNames } from "../world/facts.mjs";
import { section, tick } from "./dom.mjs";
import { form } from "./form.mjs";

/** @import { Control, House, WindedEvent } from "../wire.d.ts" */
/** @typedef {Pick<House, "rules" | "options" | "preset" | "rows">} Rules As the fields of an `options` event. */

/**
 * @param {WindedEvent} event
 * @returns {Promise<boolean>} Whether the bridge took it. The GM has already been told of a refusal.
 */
export function override(event) {
  return send(event).then(() => true, () => false);
}

/** Throws during a pause, as the levels that hours or an answer brought would never reach the sheets. */
export function requireResumed() {
  if (setting("mode") === "paused") throw new Error(t("Mode.ResumeFirst"));
}

/** @returns {Rules} Those in force, or the last that were chosen here if the bridge has yet to answer. */
export function chosenRules() {
  // The tab's own edits are whole and well formed, as a macro's need not be.
  const queued = pending().findLast(({ message }) => message.was && message.event?.type === "options")?.message.event;
  const { rules, options, preset, rows } = /** @type {Rules} */ (queued ?? mirror.house);
  return { rules, options, preset, rows };
}

/**
 * @param {Rules} rules
 * @returns {WindedEvent} That makes the change from the chosen rules to these.
 */
export function rulesEvent(rules) {
  return { type: "options", id: foundry.utils.randomID(), ...rules, basedOn: chosenRules() };
}

/**
 * @param {Rules} rules
 * @returns {Promise<unknown>} Rejects if the bridge refuses them. The GM has been told, so only a form need wait.
 */
export function chooseRules(rules) {
  const reply = send(rulesEvent(rules));
  reply.catch(() => {});
  return reply;
}

/**
 * @param {Rules} rules
 * @returns {Promise<Rules>} With names spelled as this world has them. Rejects with the cause, if they make no sense.
 */
export async function checkRules(rules) {
  const { rows } = await ask("check_rules", { data: { house: rules, names: worldNames() } });
  return { ...rules, rows };
}

/**
 * What was typed is checked first, so that a mistake shows in its form.
 * @param {(rules: Rules) => Partial<Rules>} edit
 * @returns {Promise<unknown>} Rejects with the cause, if the rules make no sense.
 */
export async function checkAndChange(edit) {
  const before = chosenRules();
  const edited = await checkRules({ ...before, ...edit(before) });
  const isOvertaken = JSON.stringify(before) !== JSON.stringify(chosenRules());
  return isOvertaken ? checkAndChange(edit) : chooseRules(edited);
}

/**
 * @param {string} control
 * @param {string[]} subjects
 * @returns {Record<string, any>} The values of the group that it has made: the subjects' own, if there are several.
 */
function presentGroup(control, subjects) {
  const members = [...mirror.conditions].flatMap(([actor, { tracks }]) =>
    tracks.flatMap(({ memberships = [] }) => memberships).map((membership) => ({ ...membership, actor })));
  const own = members.filter((member) => member.control === control);
  const { values = [] } = own.find(({ actor }) => subjects.includes(actor)) ?? own[0] ?? {};
  const group = Object.fromEntries(values);
  for (const { actor, field, ...member } of own) {
    if (JSON.stringify(member.values) === JSON.stringify(values)) (group[field] ??= []).push(actor);
  }
  return group;
}

/**
 * @param {Control} control
 * @param {string[]} subjects Who it is for.
 * @param {string[]} actors Who its fields may name.
 * @param {string[]} [ticked] Who is ticked in the Roster.
 * @returns {HTMLElement}
 */
export function controlForm({ key, label, subject, event, schema }, subjects, actors, ticked = []) {
  const submit = (/** @type {Record<string, any>} */ given) => {
    const filled = { ...event, ...given };
    if (subject === "actor") subjects.forEach((actor) => override({ ...filled, actor }));
    else if (event.type === "take_time") override(timeTaken({ ...filled, actors: subjects }));
    else override(subject ? { ...filled, actors: subjects } : filled);
  };
  const others = subject ? actors.filter((key) => !subjects.includes(key)) : actors;
  /** @type {Record<string, any>} */
  const values = { ...event, ...presentGroup(key, subjects) };
  const members = ticked.filter((actor) => actors.includes(actor));
  const leaders = members.length ? subjects.filter((actor) => !members.includes(actor)) : [];
  const placed = Object.values(values).flat();
  for (const [name, { filled_by }] of Object.entries(schema.properties)) {
    const more = (filled_by === "ticked" ? members : leaders).filter((actor) => !placed.includes(actor));
    if (filled_by && more.length) values[name] = [...(values[name] ?? []), ...more];
  }
  return form({ key, schema, values, actors: others, label: t("Form.Apply", { label }), submit });
}

/** @returns {import("./dom.mjs").Child} A tick for each control that the rules in force leave to players. */
export function openControls() {
  const ticks = Object.entries(mirror.house?.schemas.players ?? {}).map(([key, label]) => {
    const others = () => setting("closed").filter((other) => other !== key);
    const choose = (/** @type {boolean} */ open) => setSetting("closed", open ? others() : [...others(), key]);
    return tick(label, !setting("closed").includes(key), choose);
  });
  return ticks.length > 0 && section("open", t("Player.Controls"), ticks);
}
