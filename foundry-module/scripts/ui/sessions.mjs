/** This world's sessions, and the files that can be had of each. */
import { ask, isConnected } from "../link/link.mjs";
import { linkChanged, resulted, viewChanged } from "../signals.mjs";
import { t, warnOf } from "../words.mjs";
import { actorOf, party } from "../world/actors.mjs";
import { button, chooser, h } from "./dom.mjs";

/** @import { SessionPage } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */

const FILES = /** @type {const} */ (["report", "party_report", "what_if", "session_file"]);

/** `picked` is a session's number, or 0 for the latest. */
const list = { sessions: /** @type {SessionPage["sessions"]} */ ([]), older: 0, picked: 0, stale: true, busy: false };
linkChanged.on(() => Object.assign(list, { sessions: [], picked: 0, stale: true }));
resulted.on(() => (list.stale = true));

/** @param {number} [before] Without it, the newest are read again, and the older ones kept. */
async function load(before) {
  list.stale = false;
  /** @type {SessionPage} */
  const { sessions, older } = await ask("sessions", { before }).catch(() => ({ sessions: [], older: list.older }));
  const others = list.sessions.filter(({ number }) => !sessions.some((each) => each.number === number));
  list.sessions = [...sessions, ...others].sort((a, b) => b.number - a.number);
  if (before || !others.length) list.older = older;
  viewChanged.emit();
}

/**
 * @param {string} label
 * @param {() => Promise<unknown>} work
 * @returns {HTMLElement} A button that does one thing at a time.
 */
function working(label, work) {
  const onclick = async () => {
    if (list.busy) return;
    list.busy = true;
    viewChanged.emit();
    await work().catch(warnOf);
    list.busy = false;
    viewChanged.emit();
  };
  return button(t(`Sessions.${label}`), onclick, { disabled: list.busy || !isConnected() });
}

/**
 * @param {() => object | undefined} edited Gives the rules being edited.
 * @returns {Child}
 */
export function sessionsSection(edited) {
  if (list.stale && isConnected()) load();
  /** @type {[string, string][]} */
  const choices = list.sessions.map(({ number, started, combats }, index) => {
    const date = new Date(started * 1000).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
    return [String(index && number), t("Sessions.Entry", { date, combats })];
  });
  const files = FILES.map((what) => working(what, async () => {
    const known = party().filter((key) => actorOf(key)?.hasPlayerOwner);
    const { text, type, name } = await ask(what, { session: list.picked, known, rules: edited() });
    foundry.utils.saveDataToFile(text, type, name);
  }));
  return h(
    "section.sessions",
    {},
    h("h4", {}, t("Sessions.Title")),
    choices.length > 0 && chooser(t("Sessions.Session"), choices, String(list.picked), (n) => (list.picked = +n)),
    list.older > 0 && working("Older", () => load(list.older)),
    h("div.buttons", {}, files),
    h("p.hint", { role: "status" }, t(list.busy ? "Sessions.Working" : "Sessions.Hint")),
  );
}
