/** The Time view: what the party is doing, passing time, and who travels with it. */
import { clockEvent, timeTaken } from "../capture/clock.mjs";
import { isConnected } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { post } from "../link/outbox.mjs";
import { save, savePair, setting } from "../settings.mjs";
import { escape, t, warn } from "../words.mjs";
import { actorOf, keyOf, nameOf, party } from "../world/actors.mjs";
import { button, chooser, h, tick } from "./dom.mjs";
import { form, wordFor } from "./form.mjs";
import { selectedActors } from "./roster.mjs";

/** @import { Control, House, WindedEvent } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

const SECONDS_IN_AN_HOUR = 3600;

/** @returns {string[]} The kinds of exertion that the rule sets in force tell apart. */
export function marches() {
  const march = mirror.house?.schemas.controls.find(({ event }) => event.activity === "light");
  return march?.schema.properties.activity?.enum ?? [];
}

/**
 * @param {WindedEvent} event
 * @returns {Promise<boolean>} Once the bridge has taken it or refused it; at once if it has to wait in the queue.
 */
async function confirmed(event) {
  const reply = post(event);
  const result = isConnected() ? await reply : { text: t("Time.Queued") };
  if (result instanceof Error) return false;
  if ("text" in result) ui.notifications?.info(escape(result.text));
  return true;
}

/**
 * @param {WindedEvent} spent With `activity` and `hours`.
 * @param {boolean} movesClock
 * @returns {Promise<unknown>}
 */
async function passTime(spent, movesClock) {
  if (!party().length) return warn(t("Time.NoParty"));
  if (!movesClock) return confirmed(timeTaken({ ...spent, actors: party() }));
  const { activity, hours } = spent;
  const was = game.time.worldTime;
  const now = was + Math.round(hours * SECONDS_IN_AN_HOUR);
  if (!marches().includes(activity)) save("activity", "idle");
  // The rules know the move for the same one when the capturing tab reports it again.
  return await confirmed(clockEvent({ was, now, activity, explained: true })) && game.time.set(now);
}

/**
 * @param {View} view
 * @param {Control} control
 * @returns {Child}
 */
function timeForm(view, { key, label, subject, event, schema }) {
  const spec = { key, values: event, label: t("Form.Apply", { label }) };
  if (subject === "actors") {
    return [
      tick(t("Time.MoveClock"), view.movesClock, (movesClock) => view.set({ movesClock })),
      form({ ...spec, schema, submit: (values) => passTime({ ...event, ...values }, view.movesClock) }),
    ];
  }
  const properties = { actor: { title: t("Time.Giver"), format: "actor" }, ...schema.properties };
  const submit = async (/** @type {object} */ values) =>
    await confirmed({ ...event, ...values }) && save("activity", "idle");
  return form({ ...spec, schema: { properties, required: ["actor", ...schema.required] }, actors: party(), submit });
}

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
  const controls = house.schemas.controls
    .filter(({ subject, event }) => subject === "actors" || event.type === "massage");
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
      timeForm(view, chosen),
      h("p.hint", {}, t("Time.SpendHint")),
    ),
    h("section.party", {}, h("h4", {}, t("Party")), members()),
  ];
}
