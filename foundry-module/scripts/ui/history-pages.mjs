/** As much of History as this tab shows. */
import { ask, isConnected } from "../link/link.mjs";
import { resulted, viewChanged, welcomed } from "../signals.mjs";
import { reportTrouble } from "../trouble.mjs";
import { t } from "../words.mjs";

const MOST_KEPT = 1000;

export const history = {
  /** Newest first. @type {import("../wire.d.ts").Entry[]} */
  entries: [],
  hasOlder: false,
};

/** The oldest entry whose reasons may have changed since they were read. */
let staleFrom = Infinity;

/** @param {import("../wire.d.ts").Result} result */
function remember({ id, seq, text, notices, undoable, voided, reran, names, travel }) {
  if (voided) for (const entry of history.entries) entry.void = voided[entry.id] ?? entry.void;
  history.entries.unshift({ id, seq, text, notices, undoable, names, travel: reran ? undefined : travel });
  if (history.entries.splice(MOST_KEPT).length) history.hasOlder = true;
  if (reran) reread(seq - reran);
}

/**
 * One reading at a time, however fast the GM steps back.
 * @param {number} seq The first entry that was worked out again.
 * @returns {Promise<void>}
 */
async function reread(seq) {
  const isReading = staleFrom < Infinity;
  staleFrom = Math.min(staleFrom, seq);
  if (isReading) return;
  let newest;
  do {
    newest = history.entries[0]?.seq;
    const oldest = Math.max(staleFrom, history.entries.at(-1)?.seq ?? Infinity);
    let page = await readPage();
    while (page?.more && page.entries.at(-1).seq > oldest) page = await readPage(page.entries.at(-1).seq);
  } while (newest !== history.entries[0]?.seq);
  staleFrom = Infinity;
}

/**
 * Takes a page in place of what this tab knew of those entries. If the link drops, the next welcome asks again.
 * @param {number} [before]
 * @returns {Promise<any>}
 */
async function readPage(before) {
  const complain = (/** @type {Error} */ error) => isConnected() && reportTrouble(t("Page.History"), error);
  const page = await ask("history", { before }).catch(complain);
  if (!page) return null;
  const oldest = page.entries.at(-1)?.seq ?? before ?? Infinity;
  // The session's first page also says where the session begins.
  const kept = history.entries.filter(({ seq }) => page.more || seq >= oldest);
  const bySeq = new Map([...kept, ...page.entries].map((entry) => [entry.seq, entry]));
  history.entries = [...bySeq.values()].sort((a, b) => b.seq - a.seq);
  if (history.entries.at(-1)?.seq === oldest || !page.more) history.hasOlder = page.more;
  viewChanged.emit();
  return page;
}

/**
 * @param {boolean} [older] Whether to add the next page, or to start again from the newest.
 * @returns {Promise<void>}
 */
export async function loadHistory(older = false) {
  if (!older) history.entries = [];
  await readPage(history.entries.at(-1)?.seq);
}

/** For a GM's tab, once the game is ready. */
export function followHistory() {
  welcomed.on(() => loadHistory());
  resulted.on(remember);
}
