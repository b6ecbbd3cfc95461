/** Keeps what a faint has ended, such as concentration, and brings it back if the faint is undone. */
import { adapter } from "../adapters/index.mjs";
import { ask, link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { keep, kept } from "../storage.mjs";
import { attempt } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { actorOf, formOf, keyOf, nameOf } from "../world/actors.mjs";

/** @import { Entry, HistoryPage, Result } from "../wire.d.ts" */
/**
 * @typedef {object} Faint
 * @property {string} key The actor's.
 * @property {string} line
 * @property {string} [id] Of the event that caused it, as is `seq`.
 * @property {number} seq
 * @property {{uuid: string, type: string, parent?: string, data: any}[]} ended
 * @property {string[]} [stages] What its actor had just reached, by which History tells of the faint.
 * @property {number} [inDoubt] The `seq` of an event that may have undone it since its actor was last written.
 * @property {number} [until] If it has outlasted such an event, any up to this one may be its cause now.
 */

const MOST_KEPT = 20;

/** The last event that changed each actor. @type {Map<string, {id: string, seq: number}>} */
const causes = new Map();
/**
 * The last event that changed each actor's past since it was written, as a faint may be undone before it is kept.
 * @type {Map<string, number>}
 */
const reworked = new Map();

/**
 * In this browser, and not on the actor, where a player could write anything for the GM to create.
 * @param {string} key
 * @returns {Faint[]} Those of everybody else.
 */
function faintsBut(key = "") {
  return (kept("faints") ?? []).filter((/** @type {Faint} */ faint) => faint.line === mirror.line && faint.key !== key);
}

/**
 * @param {Entry} entry
 * @param {string} key
 * @param {"name" | "was"} side
 * @returns {string[]} The stages that it brings the actor to, or from, and the conditions that it gives or takes.
 */
function stagesIn(entry, key, side) {
  return (entry.void ? [] : entry.notices).flatMap(({ actor, key: kind, values }) => {
    if (actor !== key) return [];
    if (kind === "new_condition" || kind === "still_down") return `${values.rule}:${values[side]}`;
    return kind === (side === "name" ? "condition_given" : "condition_taken_back") ? values.condition : [];
  });
}

/**
 * @param {Actor} actor
 * @param {string} status That of the effect which is about to be created.
 * @returns {Promise<void>}
 */
export async function interrupt(actor, status) {
  const documents = (await adapter().beforeEffect?.(actor, status)) ?? [];
  if (!documents.length) return;
  const key = keyOf(actor);
  const ended = documents.map((document) => (
    { uuid: document.uuid, type: document.documentName, parent: document.parent?.uuid, data: document.toObject() }
  ));
  const { id, seq } = causes.get(key) ?? mirror.history[0] ?? { seq: 0 };
  const stages = mirror.history.map((entry) => stagesIn(entry, key, "name")).find(({ length }) => length);
  const faint = { key, line: mirror.line, id, seq, ended, stages, inDoubt: reworked.get(key) };
  keep("faints", [...faintsBut(key), faint].slice(-MOST_KEPT));
}

/**
 * @param {string} key
 * @returns {boolean}
 */
function mayResume(key) {
  const actor = actorOf(key);
  return !!actor && !!adapter().mayResume?.(formOf(actor));
}

/**
 * @param {Result} result Each one, before the actors are written.
 * @returns {string[]} Those whose faint it takes back, or whose faint is worked out again.
 */
export function doubtFaints({ id, seq, actors, voided, reran }) {
  for (const key of Object.keys(actors)) causes.set(key, { id, seq });
  if (!reran || link.state !== "driving") return [];
  for (const key of Object.keys(actors)) reworked.set(key, seq);
  const faints = faintsBut();
  // A new link tells of some results a second time.
  for (const faint of faints.filter((each) => seq > (each.inDoubt || each.until || each.seq))) {
    const isReworked = seq - reran <= (faint.until ?? (mayResume(faint.key) ? -1 : faint.seq));
    if (isReworked || voided?.[faint.id ?? ""]) faint.inDoubt = seq;
  }
  keep("faints", faints);
  return faints.filter(({ inDoubt }) => inDoubt).map(({ key }) => key);
}

/**
 * @param {(key: string) => boolean} isWritten Whether an actor matches its condition.
 * @returns {Promise<void>}
 */
export async function resumeUndone(isWritten) {
  for (const key of reworked.keys()) if (isWritten(key)) reworked.delete(key);
  for (const faint of faintsBut()) {
    if (faint.inDoubt && isWritten(faint.key)) await attempt(faint.key, () => resume(faint, isWritten));
  }
}

/**
 * Conditions tell only of the present, so this reads History as it has been worked out again.
 * @param {Faint} faint
 * @returns {Promise<boolean>} Whether its actor is down at some time before the event that put it in doubt.
 */
async function stillHappened({ key, seq, stages = [], inDoubt: before = 0 }) {
  while (before > seq) {
    /** @type {HistoryPage} */
    const { entries, more } = await ask("history", { before });
    // The fall too, as one who is made exempt leaves no stage.
    const sign = entries.find((entry) => (
      [...stagesIn(entry, key, "was"), ...stagesIn(entry, key, "name")].some((stage) => stages.includes(stage))
    ));
    if (sign) return sign.seq >= seq;
    before = (more && entries.at(-1)?.seq) || 0;
  }
  return false;
}

/**
 * @param {Faint} faint
 * @param {(key: string) => boolean} isWritten
 * @returns {Promise<void>} Brings nothing back for an actor that is still down, or has only woken sooner.
 */
async function resume(faint, isWritten) {
  const { key, seq, ended, inDoubt = 0 } = faint;
  const happened = await stillHappened(faint).catch(() => null);
  // The link has dropped, or the past has changed again. The next write asks anew.
  if (happened === null || !isWritten(key)) return;
  if (happened || !mayResume(key)) {
    return void keep("faints", [...faintsBut(key), { ...faint, inDoubt: 0, until: Math.max(seq, inDoubt) }]);
  }
  keep("faints", faintsBut(key));
  const restored = [];
  for (const { uuid, type, parent: within, data } of ended) {
    const parent = within ? await fromUuid(within).catch(() => null) : undefined;
    if (parent === null || (await fromUuid(uuid))) continue;
    // With their old ids, by which they name each other.
    const made = await /** @type {any} */ (CONFIG)[type].documentClass.create(data, { parent, keepId: true });
    if (made) restored.push(data.name ?? type);
  }
  if (restored.length) warn(t("Resumed", { name: nameOf(actorOf(key)), what: restored.join(", ") }));
}
