/** Keeps what a faint has ended, such as concentration, and brings it back if the faint is undone. */
import { adapter } from "../adapters/index.mjs";
import { mirror } from "../link/mirror.mjs";
import { keep, kept } from "../storage.mjs";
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
 */

const MOST_KEPT = 20;

/** The last event that changed each actor. @type {Map<string, {id: string, seq: number}>} */
const causes = new Map();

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
  keep("faints", [...faintsBut(key), { key, line: mirror.line, id, seq, ended }].slice(-MOST_KEPT));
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
 * @returns {Faint[]} Those whose cause it takes back, or that still last and whose cause it works out again.
 */
export function faintsReached({ id, seq, actors, voided, reran }) {
  for (const key of Object.keys(actors)) causes.set(key, { id, seq });
  if (!reran) return [];
  return faintsBut().filter((faint) => voided?.[faint.id ?? ""] || (seq - reran <= faint.seq && !mayResume(faint.key)));
}

/**
 * @param {Faint} faint
 * @returns {Promise<void>} Does nothing for an actor that is still down.
 */
export async function resume({ key, ended }) {
  if (!mayResume(key)) return;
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
