/** This tab's copy of what the bridge knows, kept up to date from its messages. */
import { isAnotherGMsTurn } from "../capture/capturing-tab.mjs";
import { setting } from "../settings.mjs";
import { missed, resulted, viewChanged, welcomed } from "../signals.mjs";
import { keep, kept } from "../storage.mjs";
import { combatantsOf, party } from "../world/actors.mjs";
import { ask, awaitTurn } from "./link.mjs";
import { keepUntilSaved, queuedEvents, refused, resend, settle } from "./outbox.mjs";
import { withQueued } from "./queue.mjs";

/** @import { Adoption, Condition, Entry, House, OpenQuestion, Result, Welcome } from "../wire.d.ts" */

const HISTORY_KEPT = 1000;

export const mirror = {
  /** @type {Map<string, Condition>} */
  conditions: new Map(),
  /** When the bridge last gave these figures. */
  heardAt: 0,
  /** Null until this browser's first welcome. @type {House | null} */
  house: null,
  /** Names the latest journal entry. @type {string | null} */
  stamp: null,
  /** Names the journal's events since it last adopted a save. */
  line: "",
  /** @type {Adoption | null} */
  adoption: null,
  /** Those that are open. @type {OpenQuestion[]} */
  questions: [],
  /** Newest first. @type {Entry[]} */
  history: [],
  hasOlderHistory: false,
};

/** @returns {import("./queue.mjs").Known[]} As much of History as this tab has, and then the queue. */
export const knownEvents = () => withQueued(mirror.history, queuedEvents());

/** @returns {string} The module's version. Another may not understand these figures. */
const installed = () => /** @type {any} */ (game.modules.get("winded")).version;

/** For a page that opens with no bridge. Only the Roster's actors, as the queue needs the same storage. */
export function keepFigures() {
  const { house, heardAt } = mirror;
  if (!house || heardAt < kept("figures")?.heardAt) return;
  const { rules, options, preset, rows, chosen, schemas } = house;
  const listed = new Set([...party(), ...game.combats.contents.flatMap(combatantsOf)]);
  const conditions = [...mirror.conditions].filter(([key]) => listed.has(key));
  const inForce = { rules, options, preset, rows, chosen, schemas };
  keep("figures", { version: installed(), heardAt, conditions, house: inForce });
}

/** @returns {void} */
export function recallFigures() {
  const { version, heardAt, conditions, house } = kept("figures") ?? {};
  if (!house || version !== installed()) return;
  Object.assign(mirror, { heardAt, house, conditions: new Map(conditions) });
}

/** @param {any} message From the bridge. */
export function receive(message) {
  mirror.heardAt = Date.now();
  if (message.type === "welcome") onWelcome(message);
  else if (message.type === "result") onResult(message);
  else if (message.type === "error") refused(message.id, message.text, message.message);
}

/** @param {Welcome} welcome */
function onWelcome(welcome) {
  const { actors, stamp, line, adoption } = welcome;
  if (welcome.driver && isAnotherGMsTurn(line)) return awaitTurn();
  Object.assign(mirror, { conditions: new Map(Object.entries(actors)), house: welcome, stamp, line, adoption });
  mirror.questions = welcome.questions ?? [];
  loadHistory();
  if (welcome.driver) recallMissed(setting("cursor").stamp);
  resend(welcome);
  welcomed.emit(welcome);
}

/**
 * @param {string | null} [about] The stamp up to which the table has been told.
 * @returns {Promise<void>}
 */
async function recallMissed(about) {
  const results = about ? await ask("missed", { about }).catch(() => []) : [];
  for (const { outcome, ...entry } of results) missed.emit({ ...entry, ...outcome, seq: parseInt(entry.stamp) });
}

/** @param {Result} result */
function onResult(result) {
  keepUntilSaved(result, mirror.line);
  settle(result.id, result);
  if (result.repeat) return;
  for (const [key, condition] of Object.entries(result.actors)) mirror.conditions.set(key, condition);
  for (const key of result.gone ?? []) if (!result.actors[key]) mirror.conditions.delete(key);
  if (result.schemas) mirror.house = /** @type {House} */ (result);
  mirror.stamp = result.stamp;
  mirror.questions = result.questions ?? mirror.questions;
  remember(result);
  resulted.emit(result);
}

/** @param {Result} result */
function remember({ id, seq, text, notices, undoable, voided, reran, names }) {
  if (voided) for (const entry of mirror.history) entry.void = voided[entry.id] ?? entry.void;
  mirror.history.unshift({ id, seq, text, notices, undoable, names });
  if (mirror.history.splice(HISTORY_KEPT).length) mirror.hasOlderHistory = true;
  if (reran) rereadHistory(seq - reran);
}

/** The oldest entry whose reasons may have changed since they were read. */
let staleFrom = Infinity;

/**
 * One reading at a time, however fast the GM steps back.
 * @param {number} seq The first entry that was worked out again.
 * @returns {Promise<void>}
 */
async function rereadHistory(seq) {
  const isReading = staleFrom < Infinity;
  staleFrom = Math.min(staleFrom, seq);
  if (isReading) return;
  let newest;
  do {
    newest = mirror.history[0]?.seq;
    const oldest = Math.max(staleFrom, mirror.history.at(-1)?.seq ?? Infinity);
    let page = await readPage();
    while (page?.more && page.entries.at(-1).seq > oldest) page = await readPage(page.entries.at(-1).seq);
  } while (newest !== mirror.history[0]?.seq);
  staleFrom = Infinity;
}

/**
 * Takes a page into the history, in place of what this tab knew of those entries.
 * @param {number} [before]
 * @returns {Promise<any>} Null if the link has dropped. The next welcome asks again.
 */
async function readPage(before) {
  const page = await ask("history", { before }).catch(() => null);
  if (!page) return null;
  const oldest = page.entries.at(-1)?.seq ?? before ?? Infinity;
  // The session's first page also says where the session begins.
  const kept = mirror.history.filter(({ seq }) => page.more || seq >= oldest);
  const bySeq = new Map([...kept, ...page.entries].map((entry) => [entry.seq, entry]));
  mirror.history = [...bySeq.values()].sort((a, b) => b.seq - a.seq);
  if (mirror.history.at(-1)?.seq === oldest || !page.more) mirror.hasOlderHistory = page.more;
  viewChanged.emit();
  return page;
}

/**
 * @param {boolean} [older] Whether to add the next page, or to start again from the newest.
 * @returns {Promise<void>}
 */
export async function loadHistory(older = false) {
  if (!older) mirror.history = [];
  await readPage(mirror.history.at(-1)?.seq);
}
