/** Keeps what a faint has ended, such as concentration, and brings it back if the faint is undone. */
import { adapter } from "../adapters/index.mjs";
import { link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { keep, kept } from "../storage.mjs";
import { attempt } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { actorOf, formOf, keyOf, nameOf } from "../world/actors.mjs";

/** @import { Result } from "../wire.d.ts" */
/**
 * @typedef {object} Faint
 * @property {string} key The actor's.
 * @property {string} line
 * @property {string} [id] Of the event that caused it, as is `seq`.
 * @property {number} seq
 * @property {{uuid: string, type: string, parent?: string, data: any}[]} ended
 * @property {boolean} [inDoubt] Whether it may have been undone since its actor was last written.
 */

const MOST_KEPT = 20;

/** The last event that changed each actor. @type {Map<string, {id: string, seq: number}>} */
const causes = new Map();
/** Those whose past has changed since they were last written, so that a faint may be undone before it is kept. */
const reworked = new Set();

/**
 * In this browser, and not on the actor, where a player could write anything for the GM to create.
 * @param {string} key
 * @returns {Faint[]} Those of everybody else.
 */
function faintsBut(key = "") {
  return (kept("faints") ?? []).filter((/** @type {Faint} */ faint) => faint.line === mirror.line && faint.key !== key);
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
  const faint = { key, line: mirror.line, id, seq, ended, inDoubt: reworked.has(key) };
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
 * @returns {string[]} Those whose faint it takes back, or whose faint still lasts and is worked out again.
 */
export function doubtFaints({ id, seq, actors, voided, reran }) {
  for (const key of Object.keys(actors)) causes.set(key, { id, seq });
  if (!reran || link.state !== "driving") return [];
  for (const key of Object.keys(actors)) reworked.add(key);
  const faints = faintsBut();
  for (const faint of faints) {
    faint.inDoubt ||= voided?.[faint.id ?? ""] || (seq - reran <= faint.seq && !mayResume(faint.key));
  }
  keep("faints", faints);
  return faints.filter(({ inDoubt }) => inDoubt).map(({ key }) => key);
}

/**
 * @param {(key: string) => boolean} isWritten Whether an actor matches its condition.
 * @returns {Promise<void>}
 */
export async function resumeUndone(isWritten) {
  for (const key of reworked) if (isWritten(key)) reworked.delete(key);
  for (const faint of faintsBut()) {
    if (faint.inDoubt && isWritten(faint.key)) await attempt(faint.key, () => resume(faint));
  }
}

/**
 * @param {Faint} faint
 * @returns {Promise<void>} Brings nothing back for an actor that is still down.
 */
async function resume(faint) {
  const { key, ended } = faint;
  if (!mayResume(key)) return void keep("faints", [...faintsBut(key), { ...faint, inDoubt: false }]);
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
