/** Says how the link to the bridge stands, and what the GM can do about it. */
import { takeOver } from "../capture/capturing-tab.mjs";
import { hasBuiltIn, usesBuiltIn } from "../link/bridges.mjs";
import { connect, link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { answerAdoption, discardSave } from "../link/world-save.mjs";
import { setting } from "../settings.mjs";
import { t } from "../words.mjs";
import { backupActions, restoreBackup } from "./backups.mjs";
import { changeToBuiltIn, offerOfSeparateBridge, pairingForm } from "./bridge.mjs";
import { card } from "./card.mjs";
import { h } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */

/** @returns {import("../link/link.mjs").LinkState | "silent"} */
export const shownState = () => (link.isSilent ? "silent" : link.state);

/**
 * @param {"State" | "Advice"} group
 * @returns {string} The built-in bridge has words of its own for some states.
 */
export function linkWords(group) {
  const key = `${group}.${shownState()}`;
  const hasOwnWords = usesBuiltIn() && game.i18n.has(`WINDED.Link.BuiltIn.${key}`);
  return t(hasOwnWords ? `Link.BuiltIn.${key}` : `Link.${key}`, { address: setting("address") });
}

/** @returns {Child} */
function builtInTrouble() {
  const answers = { [t("Link.Retry")]: connect, ...(link.state === "refused" && backupActions()) };
  const more = [h("p", {}, link.reason), offerOfSeparateBridge()];
  return card("link", linkWords("Advice"), answers, { more });
}

/** @returns {Child} */
function separateBridgeTrouble() {
  const state = shownState();
  const pairing = state === "unpaired" || state === "wrongKey"
    ? pairingForm()
    : h("details", {}, h("summary", {}, t("Link.Change")), h("p.hint", {}, t("Link.Blocked")), pairingForm());
  const more = state !== "silent" && [state !== "wrongKey" && link.reason && h("p.hint", {}, link.reason), pairing];
  const label = t("Bridge.PlayOn");
  const answers = hasBuiltIn() ? { [label]: changeToBuiltIn } : {};
  return card("link", linkWords("Advice"), answers, { more, hints: { [label]: t("Bridge.AboutChanging") } });
}

/** @returns {Child} */
export function linkAdvice() {
  const state = shownState();
  if (state === "driving" || (state === "connecting" && (!usesBuiltIn() || mirror.house))) return null;
  const advice = linkWords("Advice");
  if (state === "watching" || state === "connecting") return h("p.hint", { "data-key": state }, advice);
  if (state === "waiting") {
    const label = t("Link.TakeOver");
    return card(state, advice, { [label]: takeOver }, { hints: { [label]: t("Link.AboutTakingOver") } });
  }
  if (state === "damaged") return card("Save", advice, { [t("Save.Discard")]: discardSave });
  if (state === "newer") return card("Save", `${link.reason} ${advice}`);
  return usesBuiltIn() ? builtInTrouble() : separateBridgeTrouble();
}

/**
 * @param {import("../wire.d.ts").Adoption} adoption
 * @returns {Child} Tells the GM that the fatigue came from the world's save, and not from the bridge's own journal.
 */
export function adoptionCard({ cause, offer }) {
  /** @type {Record<string, () => unknown>} */
  const answers = { [t("Save.Keep")]: () => answerAdoption(true) };
  if (offer) answers[t(cause === "chosen" ? "Save.Back" : "Save.Other")] = () => answerAdoption(false);
  // With nothing to offer, the journal was empty. In a browser, that may mean that its storage was cleared.
  const lacksHistory = usesBuiltIn() && cause === "elsewhere" && !offer;
  if (lacksHistory) answers[t("Backup.Restore")] = restoreBackup;
  const more = lacksHistory && h("p", {}, t("Backup.NoHistory"));
  return card(`Save ${mirror.line}`, t(`Save.Adopted.${cause}`), answers, { more });
}
