/** The top of the tab: the state of the link, and whatever waits for the GM's word. */
import { setMode } from "../api.mjs";
import { forgottenCombats } from "../capture/clock.mjs";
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
import { adoptionCard, linkAdvice, linkWords, shownState } from "./link-advice.mjs";
import { questionCards } from "./questions.mjs";

/** @import { Child } from "./dom.mjs" */

/** @returns {HTMLElement} */
export function statusLine() {
  const mode = setting("mode");
  const paused = mode === "paused";
  const togglePause = () => setMode(paused ? setting("resumesTo") : "paused");
  const count = isConnected() && !link.isSilent ? 0 : pending().filter(({ routine }) => !routine).length;
  return h(
    "header.status",
    { "data-state": shownState(), "data-mode": mode },
    h("span.light", {}),
    h("b", { role: "status" }, linkWords("State"), count > 0 && ` · ${t("Link.Queued", { count })}`),
    // A GM who has a separate bridge too should see that it is not the one in use.
    link.isBuiltIn && setting("key") && h("span.chip", {}, t("Bridge.BuiltIn")),
    mode !== "on" && h("span.chip", {}, t(`Mode.${mode}`)),
    !["unpaired", "newer"].includes(link.state) && button(t(paused ? "Mode.Resume" : "Mode.Pause"), togglePause),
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
  const lines = [...troubles].map(([place, text]) => h("li", {}, h("b", {}, placeName(place)), `: ${text}`));
  const extras = { kind: "trouble", more: h("ul.reasons", {}, lines) };
  return card("trouble", t("Trouble.Title"), { [t("Trouble.Dismiss")]: () => troubles.clear() }, extras);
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
