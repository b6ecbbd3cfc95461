/** The Time view: who travels with the party, what the party is doing, and time that no clock counts. */
import { actorOf, keyOf, nameOf, party } from "../actors.mjs";
import { marches } from "../capture/clock.mjs";
import { save, savePair, setting } from "../settings.mjs";
import { t } from "../words.mjs";
import { controlForm } from "./controls.mjs";
import { button, chooser, h, tick } from "./dom.mjs";
import { wordFor } from "./form.mjs";
import { selectedActors } from "./roster.mjs";

/** @import { Control, House } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

/** @returns {Child} */
function members() {
  const inParty = party();
  const owned = game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner).map(keyOf);
  const keys = new Set([...owned, ...setting("party").map(([key]) => key), ...selectedActors()]);
  const ticks = [...keys].filter(actorOf).map((key) => {
    const member = tick(nameOf(actorOf(key)), inParty.includes(key), (isIn) => savePair("party", key, isIn));
    member.dataset.key = key;
    return member;
  });
  return [h("div.ticks", {}, ticks), h("p.hint", {}, t("Time.PartyHint"))];
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child}
 */
export function timeView(view, house) {
  const controls = house.schemas.controls.filter(({ subject }) => subject === "actors");
  const chosen = controls.find(({ key }) => key === view.spend) ?? controls[0];
  // Sleep and meals are left out, as too easily left switched on.
  const activities = new Set(["idle", ...marches(), "rest", setting("activity")]);
  /** @type {[string, string][]} */
  const choices = [...activities].map((name) => [name, wordFor(name)]);
  const pick = (/** @type {Control} */ { key, label }) =>
    button(label, () => view.set({ spend: key }), { "aria-pressed": String(key === chosen.key) });
  return [
    h("h4", {}, t("Time.Clock")),
    chooser(t("Time.Activity"), choices, setting("activity"), (activity) => save("activity", activity)),
    h("p.hint", {}, t("Time.ClockHint")),
    chosen && h(
      "section.spend",
      {},
      h("h4", {}, t("Time.Spend")),
      h("div.buttons", {}, controls.map(pick)),
      controlForm(chosen, party(), []),
      h("p.hint", {}, t("Time.SpendHint")),
    ),
    h("section.party", {}, h("h4", {}, t("Party")), members()),
  ];
}
