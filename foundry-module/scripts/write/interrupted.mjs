/** Keeps what a faint has ended, such as concentration, and brings it back if the faint is undone. */
import { adapter } from "../adapters/index.mjs";
import { ask, link } from "../link/link.mjs";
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
 * @property {number} seq Of the event that caused it.
 * @property {{uuid: string, type: string, parent?: string, data: any}[]} ended
 * @property {number} [inDoubt] The `seq` of an event that may have undone it since its actor was last written.
 * @property {number} [until] If it has outlasted such an event, any up to this one may be its cause now.
 */

const MOST_KEPT = 20;

/** Each actor's statuses, and the last event that added one. @type {Map<string, {statuses: string[], seq?: number}>} */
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

/** @returns {number} */
const latestSeq = () => parseInt(mirror.stamp ?? "0");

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
  const faint = { key, line: mirror.line, seq: causes.get(key)?.seq ?? latestSeq(), ended, inDoubt: reworked.get(key) };
  keep("faints", [...faintsBut(key), faint].slice(-MOST_KEPT));
}

/**
 * @param {string} key
 * @param {string[]} had Its statuses since it fainted.
 * @returns {boolean}
 */
function mayResume(key, had) {
  const actor = actorOf(key);
  return !!actor && !!adapter().mayResume?.(formOf(actor), had);
}

/** @param {Pick<Result, "seq" | "actors">} news A result, or a welcome, which may be all that is heard of one. */
export function noteCauses({ seq, actors }) {
  for (const [key, { statuses: own, conditions = [] }] of Object.entries(actors)) {
    const [statuses, last] = [[...own, ...conditions], causes.get(key)];
    causes.set(key, { statuses, seq: statuses.some((id) => !last?.statuses.includes(id)) ? seq : last?.seq });
  }
}

/**
 * @param {Result} result Each one, before the actors are written.
 * @returns {string[]} Those whose faint is worked out again.
 */
export function doubtFaints({ seq, actors, reran }) {
  noteCauses({ seq, actors });
  if (!reran || link.state !== "driving") return [];
  for (const key of Object.keys(actors)) reworked.set(key, seq);
  const faints = faintsBut();
  // A new link tells of some results a second time.
  for (const faint of faints.filter((each) => seq > (each.inDoubt || each.until || each.seq))) {
    if (seq - reran <= (faint.until ?? faint.seq)) faint.inDoubt = seq;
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
 * @param {Faint} faint
 * @param {(key: string) => boolean} isWritten
 * @returns {Promise<void>} Brings nothing back for an actor that is still down, or has only woken sooner.
 */
async function resume(faint, isWritten) {
  const { key, seq, ended } = faint;
  // Conditions tell only of the present. Null says that undo no longer reaches the faint, which then stands.
  const had = mayResume(key, []) ? await ask("statuses", { about: key, since: seq }).catch(() => undefined) : [];
  // The link has dropped, or the past has changed again. The next write asks anew.
  if (had === undefined || !isWritten(key)) return;
  if (had && !mayResume(key, had)) {
    return void keep("faints", [...faintsBut(key), { ...faint, inDoubt: 0, until: latestSeq() }]);
  }
  keep("faints", faintsBut(key));
  if (!had) return;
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
