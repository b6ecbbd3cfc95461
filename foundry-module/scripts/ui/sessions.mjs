/** This world's sessions, and the files that can be had of each. */
import { ask, isConnected } from "../link/link.mjs";
import { dateAndTime } from "../phrases.mjs";
import { linkChanged } from "../signals.mjs";
import { t } from "../words.mjs";
import { actorOf, party } from "../world/actors.mjs";
import { latestAnswers } from "./answers.mjs";
import { button, chooser, fold, h, section } from "./dom.mjs";
import { running, runTask } from "./tasks.mjs";

/** @import { SessionPage } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */

/** @typedef {"report" | typeof OTHER_FILES[number]} Download */
const OTHER_FILES = /** @type {const} */ (["party_report", "what_if", "session_file"]);

/** A session's number, or 0 for the latest. Another bridge has other numbers. */
let picked = 0;
linkChanged.on(() => (picked = 0));

let pages = 1;
/** @type {ReturnType<typeof latestAnswers<SessionPage>>} */
const listed = latestAnswers(() => ask("sessions", { pages }));

/** @returns {void} */
function listOlder() {
  pages++;
  listed.outdate();
}

/**
 * @param {() => Promise<object> | undefined} edited Gives the rules being edited.
 * @returns {Child}
 */
export function sessionsSection(edited) {
  const { sessions = [], older = false } = (isConnected() && listed.of("")) || {};
  /** @type {[string, string][]} */
  const choices = sessions.map(({ number, started, combats }, index) => {
    const date = dateAndTime(started * 1000);
    return [String(index && number), t("Sessions.Entry", { date, combats })];
  });
  const download = (/** @type {Download} */ what) => runTask("download", async () => {
    const known = party().filter((key) => actorOf(key)?.hasPlayerOwner);
    const rules = what === "what_if" ? await edited() : undefined;
    const { text, type, name } = await ask(what, { session: picked, known, rules });
    foundry.utils.saveDataToFile(`${text}`, type, name);
  });
  const disabled = running.has("download") || !isConnected();
  const offer = (/** @type {Download} */ what) => button(t(`Sessions.${what}`), () => download(what), { disabled });
  return section("sessions", t("Sessions.Title"), [
    choices.length > 0 && chooser(t("Sessions.Session"), choices, String(picked), (number) => (picked = +number)),
    isConnected() && listed.failure(""),
    older && button(t("Sessions.Older"), listOlder),
    offer("report"),
    fold(t("Sessions.Others"), [h("div.buttons", {}, OTHER_FILES.map(offer)), h("p.hint", {}, t("Sessions.Hint"))]),
    running.has("download") && h("p.hint", { role: "status" }, t("Sessions.Working")),
  ]);
}
