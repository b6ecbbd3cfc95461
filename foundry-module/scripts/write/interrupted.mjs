/** Gives the bridge what a faint has ended, such as concentration, and restores it if the faint never happened. */
import { adapter } from "../adapters/index.mjs";
import { ask, isConnected } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { listed } from "../phrases.mjs";
import { keep, kept } from "../storage.mjs";
import { attempt, reportTrouble } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { actorOf, formOf, keyOf, nameOf } from "../world/actors.mjs";

/** @import { Faint, Result, Welcome } from "../wire.d.ts" */

// An ask's own fields take less than this.
const ENVELOPE_BYTES = 1000;

/** The faints that never happened, as the bridge last said. @type {Faint[]} */
let undone = [];
let latestSeq = 0;
let maxFrame = Infinity;

/**
 * An ask is not resent, so a report waits in this browser until the bridge has it.
 * @returns {Faint[]}
 */
const unsent = () => kept("faints") ?? [];

/**
 * @param {Welcome | Result} news
 * @returns {string[]} The keys of the actors who have something to get back.
 */
export function noteFaints(news) {
  if (news.type === "welcome") maxFrame = news.max_frame;
  latestSeq = news.seq;
  undone = news.undone_faints ?? [];
  return undone.map(({ key }) => key);
}

/**
 * @param {Actor} actor
 * @param {string} status The status of the effect that is about to be created.
 * @returns {Promise<void>}
 */
export async function interrupt(actor, status) {
  const faint = { key: keyOf(actor), line: mirror.line, seq: latestSeq };
  const documents = (await adapter().beforeEffect?.(actor, status)) ?? [];
  const ended = documents.map((document) => (
    { uuid: document.uuid, type: document.documentName, parent: document.parent?.uuid, data: document.toObject() }
  ));
  if (ended.length) keep("faints", [...unsent(), { ...faint, ended }]);
}

/**
 * @param {Faint} faint
 * @returns {Promise<boolean>} False if the link has dropped, so that it is worth trying again.
 */
async function report(faint) {
  try {
    // A frame that is too long would close the link each time that it was tried.
    if (new Blob([JSON.stringify(faint)]).size + ENVELOPE_BYTES > maxFrame) throw new Error(t("NotKept"));
    undone = await ask("faint", { data: faint });
  } catch (error) {
    if (!isConnected()) return false;
    reportTrouble(actorOf(faint.key) ?? faint.key, error);
  }
  return true;
}

/**
 * @param {(key: string) => boolean} isWritten Whether an actor matches its condition.
 * @returns {Promise<void>}
 */
export async function resumeUndone(isWritten) {
  for (const faint of unsent()) {
    if (!(await report(faint))) return;
    keep("faints", unsent().filter(({ key, seq }) => key !== faint.key || seq !== faint.seq));
  }
  for (const { key } of undone) {
    // A result may have changed the list while the last actor was being restored.
    const faint = undone.find((each) => each.key === key);
    if (!faint || !isWritten(key)) continue;
    await attempt(actorOf(key) ?? key, () => resume(faint));
    await report({ ...faint, ended: [] });
  }
}

/**
 * Restores what a faint ended, unless the actor could not keep it up now.
 * @param {Faint} faint
 * @returns {Promise<void>}
 */
async function resume({ key, ended }) {
  const actor = actorOf(key);
  if (!actor || !adapter().mayResume?.(formOf(actor))) return;
  const restored = [];
  for (const { uuid, type, parent: within, data } of ended) {
    const parent = within ? await fromUuid(within).catch(() => null) : undefined;
    if (parent === null || (await fromUuid(uuid))) continue;
    // They keep their old ids, as they refer to each other by those.
    const made = await /** @type {any} */ (CONFIG)[type].documentClass.create(data, { parent, keepId: true });
    if (made) restored.push(data.name ?? type);
  }
  if (restored.length) warn(t("Resumed", { name: nameOf(actor), what: listed(restored) }));
}
