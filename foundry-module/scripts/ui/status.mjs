/** The top of the tab: the state of the link, and whatever waits for the GM's word. */
import { setMode } from "../api.mjs";
import { forgottenCombats } from "../capture/clock.mjs";
import { answerAdoption, discardSave } from "../link/campaign.mjs";
import { isConnected, link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { pending } from "../link/outbox.mjs";
import { setting } from "../settings.mjs";
import { troubles } from "../trouble.mjs";
import { t } from "../words.mjs";
import { nameOf } from "../world/actors.mjs";
import { card } from "./card.mjs";
import { deletedCards } from "./deleted-cards.mjs";
import { button, h } from "./dom.mjs";
import { heldCards } from "./held.mjs";
import { questionCards } from "./questions.mjs";
import { pairingForm } from "./setup.mjs";

/** @import { Child } from "./dom.mjs" */

/** @returns {HTMLElement} */
export function statusLine() {
  const mode = setting("mode");
  const paused = mode === "paused";
  const togglePause = () => setMode(paused ? setting("resumesTo") : "paused");
  const state = link.isSilent ? "silent" : link.state;
  const count = isConnected() && !link.isSilent ? 0 : pending().filter(({ routine }) => !routine).length;
  return h(
    "header.status",
    { "data-state": state, "data-mode": mode },
    h("span.light", {}),
    h("b", { role: "status" }, t(`Link.State.${state}`), count > 0 && ` · ${t("Link.Queued", { count })}`),
    mode !== "on" && h("span.chip", {}, t(`Mode.${mode}`)),
    !["unpaired", "newer"].includes(link.state) && button(t(paused ? "Mode.Resume" : "Mode.Pause"), togglePause),
  );
}

/** @returns {Child} What to do next about the link. */
function linkAdvice() {
  const { state, reason, isSilent } = link;
  if (isSilent) return card("silent", t("Link.Advice.silent"));
  if (state === "driving" || state === "connecting") return null;
  const advice = t(`Link.Advice.${state}`, { address: setting("address") });
  if (state === "watching" || state === "waiting") return h("p.hint", { "data-key": state }, advice);
  if (state === "damaged") return card("Save", advice, { [t("Save.Discard")]: discardSave });
  if (state === "newer") return card("Save", `${reason} ${advice}`);
  const pairing = state === "unpaired" || state === "wrongKey"
    ? pairingForm()
    : h("details", {}, h("summary", {}, t("Link.Change")), h("p.hint", {}, t("Link.Blocked")), pairingForm());
  return card("link", advice, {}, { more: [state !== "wrongKey" && reason && h("p.hint", {}, reason), pairing] });
}

/**
 * @param {import("../trouble.mjs").Place} place
 * @returns {string}
 */
function placeName(place) {
  if (typeof place === "string") return place;
  return place.documentName === "Actor" ? nameOf(place) : t("Trouble.Card", { name: place.alias });
}

/** @returns {Child} */
function troubleCard() {
  const lines = [...troubles].map(([place, text]) => h("li", {}, h("b", {}, placeName(place)), `: ${text}`));
  const extras = { kind: "trouble", more: h("ul.reasons", {}, lines) };
  return card("trouble", t("Trouble.Title"), { [t("Trouble.Dismiss")]: () => troubles.clear() }, extras);
}

/**
 * @param {import("../wire.d.ts").Adoption} adoption
 * @returns {Child}
 */
function adoptionCard({ cause, offer }) {
  const answers = { [t("Save.Keep")]: () => answerAdoption(true) };
  if (offer) answers[t(cause === "chosen" ? "Save.Back" : "Save.Other")] = () => answerAdoption(false);
  return card(`Save ${mirror.line}`, t(`Save.Adopted.${cause}`), answers);
}

/** @returns {Child} */
export function questions() {
  const forgotten = game.combats.find(({ id }) => forgottenCombats.has(id));
  return [
    linkAdvice(),
    isConnected() && mirror.adoption && adoptionCard(mirror.adoption),
    troubles.size > 0 && troubleCard(),
    heldCards(),
    questionCards(),
    forgotten && card("Forgotten", t("Forgotten.Question"), {
      [t("Forgotten.End")]: () => forgotten.delete(),
      [t("Forgotten.Keep")]: () => forgottenCombats.delete(forgotten.id),
    }),
    deletedCards(),
  ];
}
