/** The top of the tab: the state of the link, and whatever waits for the GM's word. */
import { setMode } from "../api.mjs";
import { forgottenCombats } from "../capture/clock.mjs";
import { deletedCards } from "../capture/deleted.mjs";
import { answerAdoption, discardSave } from "../link/campaign.mjs";
import { isConnected, link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { heldEvents, queuedEvents, release } from "../link/outbox.mjs";
import { isRoutine } from "../link/queue.mjs";
import { setting } from "../settings.mjs";
import { viewChanged } from "../signals.mjs";
import { troubles } from "../trouble.mjs";
import { t } from "../words.mjs";
import { nameOf } from "../world/actors.mjs";
import { button, h } from "./dom.mjs";
import { questionCards } from "./questions.mjs";
import { pairingForm } from "./setup.mjs";

/** @import { Child } from "./dom.mjs" */

/** @returns {HTMLElement} */
export function statusLine() {
  const mode = setting("mode");
  const paused = mode === "paused";
  const togglePause = () => setMode(paused ? setting("resumesTo") : "paused");
  const state = link.isSilent ? "silent" : link.state;
  const count = isConnected() && !link.isSilent ? 0 : queuedEvents().filter(({ id }) => !isRoutine(id)).length;
  return h(
    "header.status",
    { "data-state": state, "data-mode": mode },
    h("span.light", {}),
    h("b", { role: "status" }, t(`Link.State.${state}`), count > 0 && ` · ${t("Link.Queued", { count })}`),
    mode !== "on" && h("span.chip", {}, t(`Mode.${mode}`)),
    !["unpaired", "newer"].includes(link.state) && button(t(paused ? "Mode.Resume" : "Mode.Pause"), togglePause),
  );
}

/**
 * @param {string} key
 * @param {string} text
 * @param {Record<string, () => unknown>} answers By the last part of each label's key.
 * @param {string} [about] Tells it from others of its kind.
 * @returns {HTMLElement}
 */
function question(key, text, answers, about = "") {
  const buttons = Object.entries(answers).map(([name, answer]) => button(t(`${key}.${name}`), answer));
  return h("section.card", { "data-key": key + about }, h("p", {}, text), h("div.buttons", {}, buttons));
}

/** @returns {Child} What to do next about the link. */
function linkAdvice() {
  if (link.isSilent) return h("section.card", { "data-key": "silent" }, h("p", {}, t("Link.Advice.silent")));
  if (link.state === "driving" || link.state === "connecting") return null;
  const advice = t(`Link.Advice.${link.state}`, { address: setting("address") });
  if (link.state === "watching" || link.state === "waiting") return h("p.hint", { "data-key": link.state }, advice);
  if (link.state === "damaged") return question("Save", advice, { Discard: discardSave });
  if (link.state === "newer") return question("Save", `${link.reason} ${advice}`, {});
  const needsKey = link.state === "unpaired" || link.state === "wrongKey";
  return h(
    "section.card",
    { "data-key": "link" },
    h("p", {}, advice),
    link.state !== "wrongKey" && link.reason && h("p.hint", {}, link.reason),
    needsKey
      ? pairingForm()
      : h("details", {}, h("summary", {}, t("Link.Change")), h("p.hint", {}, t("Link.Blocked")), pairingForm()),
  );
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
  const dismiss = () => {
    troubles.clear();
    viewChanged.emit();
  };
  return troubles.size > 0 && h(
    "section.card.trouble",
    { "data-key": "trouble" },
    h("p", {}, t("Trouble.Title")),
    h("ul.reasons", {}, [...troubles].map(([place, text]) => h("li", {}, h("b", {}, placeName(place)), `: ${text}`))),
    h("div.buttons", {}, button(t("Trouble.Dismiss"), dismiss)),
  );
}

/** @returns {Child} */
function adoptionCard() {
  if (!mirror.adoption || !isConnected()) return null;
  const { cause, offer } = mirror.adoption;
  const other = offer && { [cause === "chosen" ? "Back" : "Other"]: () => answerAdoption(false) };
  return question("Save", t(`Save.Adopted.${cause}`), { Keep: () => answerAdoption(true), ...other }, mirror.line);
}

/** @returns {Child} */
export function questions() {
  const held = isConnected() ? heldEvents() : [];
  const when = new Date(held[0]?.at).toLocaleString();
  const forgotten = game.combats.find(({ id }) => forgottenCombats.has(id));
  const dismiss = () => forgottenCombats.delete(forgotten?.id ?? "") && viewChanged.emit();
  return [
    linkAdvice(),
    adoptionCard(),
    troubleCard(),
    held.length > 0 && question("Held", t("Held.Question", { count: held.length, when }), {
      Apply: () => release(true),
      Discard: () => release(false),
    }),
    questionCards(),
    forgotten && question("Forgotten", t("Forgotten.Question"), { End: () => forgotten.delete(), Keep: dismiss }),
    deletedCards().map(({ id, what, answer }) => question("Deleted", t("Deleted.Question", { what }), {
      Undo: () => answer(true),
      Keep: () => answer(false),
    }, id)),
  ];
}
