/** The tab as a player sees it: their own characters' fatigue and why, their own buttons, and what things cost. */
import { outage, request } from "../players/requests.mjs";
import { setting } from "../settings.mjs";
import { t } from "../words.mjs";
import { formOf, nameOf } from "../world/actors.mjs";
import { viewOf } from "../write/view.mjs";
import { fold, h } from "./dom.mjs";
import { form } from "./form.mjs";
import { consequences, legend, meter, portrait, reasonList } from "./meters.mjs";
import { menuFailure, menuOf, priceLine, priceList } from "./prices.mjs";
import { running, runTask } from "./tasks.mjs";

/** @import { Offer } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */

/**
 * @param {string} key
 * @param {Offer} offer
 * @returns {HTMLElement}
 */
function offered(key, offer) {
  const { key: control, label, schema, event } = offer.control;
  // Only the very same request is dropped while it waits, and the button then says that it does.
  const task = `offer ${key} ${control} `;
  const submit = (/** @type {object} */ values) =>
    runTask(task + JSON.stringify(values), () => request("control", key, { control, values }));
  const isWaiting = [...running].some((name) => name.startsWith(task));
  const fields = form({ key: control, schema, values: event, label, submit });
  const summary = Object.keys(schema.properties).length > 0 && h("summary", {}, label);
  const note = isWaiting ? h("p.hint", { role: "status" }, t("Player.Waiting")) : priceLine(offer);
  return h(summary ? "details" : "div", { "data-key": control }, summary, fields, note);
}

/**
 * @param {string} key
 * @returns {Child}
 */
function choices(key) {
  const { offers = [], prices = [] } = menuOf(key) ?? {};
  return [
    menuFailure(key),
    prices.length > 0 && fold(t("Prices.Title"), priceList(prices), { open: true }),
    offers.length > 0 && h("div.panel.offers", {}, offers.map((offer) => offered(key, offer))),
  ];
}

/** @returns {Child} */
export function playerView() {
  const cause = outage() ?? (setting("mode") === "paused" && "Paused");
  const fighting = game.combat?.combatants.contents.flatMap(({ actor }) => actor ?? []) ?? [];
  const rows = [...new Set([...game.actors, ...fighting])].flatMap((actor) => {
    const view = actor.isOwner && viewOf(actor);
    if (!view) return [];
    return h(
      "li.actor",
      { "data-key": actor.uuid },
      h("div.who", {}, portrait(formOf(actor)), h("b", {}, nameOf(actor))),
      view.condition.tracks.map((track, _, all) => meter(track, all.length > 1)),
      consequences(view.condition),
      reasonList(view.reasons.toReversed()),
      !cause && !view.condition.exempt && choices(actor.uuid),
      !view.condition.exempt && fold(t("Player.Stages"), view.condition.tracks.map(legend), { "data-key": "stages" }),
    );
  });
  if (!rows.length) return h("p.hint", {}, t("Player.Empty"));
  return [
    cause && h("p.card.stale", { role: "status" }, t("Player.Old", { cause: t(`Player.${cause}`) })),
    setting("mode") === "score" && h("p.hint", {}, t("Player.ScoreOnly")),
    h("ul.roster", {}, rows),
  ];
}
