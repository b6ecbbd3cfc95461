/** The Time view: the last day, what the party is doing, passing time, and who travels with it. */
import { clockEvent, timeTaken, traveledTo } from "../capture/clock.mjs";
import { isConnected, link } from "../link/link.mjs";
import { post } from "../link/outbox.mjs";
import { setPair, setSetting, setting } from "../settings.mjs";
import { resulted, welcomed } from "../signals.mjs";
import { escape, t, warn, warnOf } from "../words.mjs";
import { actorOf, keyOf, nameOf, party } from "../world/actors.mjs";
import { requireResumed } from "./controls.mjs";
import { button, chooser, h, section, tick } from "./dom.mjs";
import { form } from "./form.mjs";
import { lastDay } from "./last-day.mjs";
import { circumstanceSwitches } from "./own-rules.mjs";
import { selectedActors } from "./roster.mjs";
import { travelSection } from "./travel.mjs";

/** @import { Control, House, WindedEvent } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

const SECONDS_IN_AN_HOUR = 3600;

// Until the clock has moved, more time would begin at the same hour.
let isClockBehind = false;
/** Undos in quick succession move the clock one after another. @type {Promise<unknown>} */
let clockMoves = Promise.resolve();

/**
 * Takes the clock along with time that is traveled, undone or restored, unless something else has moved it since.
 * @param {Partial<import("../wire.d.ts").Result>} result
 * @returns {Promise<void>}
 */
async function moveClock({ set_clock: [from, to] = [], travel, reran }) {
  // A fight or a running calendar moves the clock on while a day waits at a halt.
  const slack = travel ? SECONDS_IN_AN_HOUR - 1 : 0;
  if (game.time.worldTime < from || game.time.worldTime > from + slack) return;
  isClockBehind = true;
  if (travel && !reran) traveledTo.add(to);
  try {
    await game.time.set(to);
  } finally {
    isClockBehind = false;
    traveledTo.delete(to);
  }
}

/** @param {Partial<import("../wire.d.ts").Result>} [result] */
function followClock(result) {
  if (!result?.set_clock || link.state !== "driving") return;
  clockMoves = clockMoves.then(() => moveClock(result)).catch(warnOf);
}

resulted.on(followClock);
// The last driver may have gone before it could move the clock.
welcomed.on(({ missed = [] }) => {
  followClock(missed.map(({ outcome }) => outcome).findLast(({ travel, set_clock }) => travel && set_clock));
});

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
 * @param {string[]} exertions The activities that go on afterwards.
 * @returns {Promise<unknown>}
 */
async function passTime(spent, movesClock, exertions) {
  requireResumed();
  if (isClockBehind) throw new Error(t("Time.Behind"));
  if (!movesClock) return confirmed(timeTaken({ ...spent, actors: party() }));
  const { activity, hours } = spent;
  const was = game.time.worldTime;
  const now = was + Math.round(hours * SECONDS_IN_AN_HOUR);
  if (!exertions.includes(activity)) setSetting("activity", "idle");
  // The rules know the move for the same one when the capturing tab reports it again.
  const taken = confirmed(clockEvent({ was, now, activity, explained: true }));
  isClockBehind = true;
  try {
    // That report must come second. In the driver's own queue it does, so the clock need not wait for a slow bridge.
    if (link.state === "watching" && !(await taken)) return false;
    await game.time.set(now);
  } finally {
    isClockBehind = false;
  }
  return await taken || game.time.advance(was - now);
}

/**
 * @param {View} view
 * @param {Control} control
 * @param {string[]} exertions
 * @returns {Child}
 */
function timeForm(view, { key, label, subject, event, schema }, exertions) {
  const takesTime = event.type === "take_time";
  const submit = async (/** @type {object} */ values) => {
    if (subject && !party().length) warn(t("Time.NoParty"));
    else if (takesTime) await passTime({ ...event, ...values }, view.movesClock, exertions);
    else if (subject) await confirmed({ ...event, ...values, actors: party() });
    else if (await confirmed({ ...event, ...values })) await setSetting("activity", "idle");
  };
  return [
    takesTime && tick(t("Time.MoveClock"), view.movesClock, (movesClock) => view.set({ movesClock })),
    form({ key, schema, values: event, actors: party(), label: t("Form.Apply", { label }), submit }),
  ];
}

/** @returns {Child[]} */
function members() {
  const inParty = party();
  const owned = game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner).map(keyOf);
  const keys = new Set([...owned, ...setting("party").map(([key]) => key), ...selectedActors()]);
  const ticks = [...keys].filter(actorOf).map((key) => {
    const member = tick(nameOf(actorOf(key)), inParty.includes(key), (isIn) => setPair("party", key, isIn));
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
  const { controls, exertions, activities, labels } = house.schemas.time;
  const chosen = controls.find(({ key }) => key === view.spend) ?? controls[0];
  /** @type {[string, string][]} */
  const choices = [...new Set([...activities, setting("activity")])].map((name) => [name, labels[name] ?? name]);
  const pick = (/** @type {Control} */ { key, label }) =>
    button(label, () => view.set({ spend: key }), { "aria-pressed": String(key === chosen.key) });
  return [
    travelSection(house),
    lastDay(view),
    circumstanceSwitches(house),
    h("h4", {}, t("Time.Clock")),
    chooser(t("Time.Activity"), choices, setting("activity"), (activity) => setSetting("activity", activity)),
    h("p.hint", {}, t("Time.ClockHint")),
    chosen && section("spend", t("Time.Spend"), [
      h("div.buttons", {}, controls.map(pick)),
      timeForm(view, chosen, exertions),
      chosen.subject && h("p.hint", {}, t("Time.SpendHint")),
    ]),
    section("party", t("Party"), members()),
  ];
}
