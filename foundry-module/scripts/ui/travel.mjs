/** "Travel a day": the form that begins a day on the road, or plans a journey of such days. */
import { send } from "../api.mjs";
import { introduce } from "../capture/sheets.mjs";
import { isConnected } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { queuedEvents } from "../link/outbox.mjs";
import { setSetting, setting } from "../settings.mjs";
import { t } from "../words.mjs";
import { actorOf, companions, nameOf, party } from "../world/actors.mjs";
import { requireResumed } from "./controls.mjs";
import { h, section } from "./dom.mjs";
import { showJourney } from "./forecast.mjs";
import { form } from "./form.mjs";

/** @import { Field, House, WindedEvent } from "../wire.d.ts" */

const FIRST_DAY = { hours: 8, pace: "normal", camp: "sound" };
// A member's way of going is one of these, or else the key of a mount.
const WAYS = ["walks", "rides", "apart", "stays"];
// An encounter is for one day, and any player could read it in a setting. The bridge remembers the circumstances.
const FORGOTTEN = ["halt_after", "halt_in", "circumstances"];

/** @returns {string} Kilometers if the scene is measured in those or in meters, and otherwise miles. */
const tablesUnit = () => (/^(k?m\b|met|mèt|kilom)/i.test(canvas?.scene?.grid.units ?? "") ? "km" : "mi");

/**
 * @param {string} key A member of the party.
 * @returns {Field} How they go.
 */
function wayOf(key) {
  const mounts = companions().filter((other) => other !== key);
  const ridden = mounts.map((mount) => t("Travel.Rides", { name: nameOf(actorOf(mount)) }));
  const labels = [...WAYS.map((way) => t(`Travel.Way.${way}`)), ...ridden];
  return { title: nameOf(actorOf(key)), widget: "enum", enum: [...WAYS, ...mounts], labels, default: "walks" };
}

/**
 * @param {Record<string, any>} values As the form has them.
 * @returns {WindedEvent}
 */
function eventOf({ apart_hours, apart_pace, watches, ...values }) {
  const ways = new Map(party().map((key) => [key, values[key] ?? "walks"]));
  const actors = party().filter((key) => ways.get(key) !== "stays");
  const riders = actors.filter((key) => !["walks", "apart"].includes(ways.get(key)));
  // A rider goes with the mount.
  const apart = actors.filter((key) => ways.get(key) === "apart" || ways.get(ways.get(key)) === "apart");
  return {
    unit: tablesUnit(),
    ...Object.fromEntries(Object.entries(values).filter(([name]) => !ways.has(name) && name !== "days")),
    type: "travel",
    actors,
    party: party(),
    watches: watches.filter((/** @type {string} */ key) => actors.includes(key)),
    riders: Object.fromEntries(riders.map((key) => [key, ways.get(key) === "rides" ? null : ways.get(key)])),
    parts: apart.length ? [{ actors: apart, hours: apart_hours ?? values.hours, pace: apart_pace ?? values.pace }] : [],
  };
}

/**
 * @param {Record<string, any>} values
 * @param {HTMLFormElement} element
 * @param {HTMLElement | null} pressed
 * @returns {Promise<unknown>}
 */
async function submit(values, element, pressed) {
  if (!party().length) throw new Error(t("Time.NoParty"));
  introduce(party());
  if (pressed?.dataset.plans) return showJourney(eventOf(values), values.days ?? 7);
  if (queuedEvents().some(({ type }) => type === "travel")) throw new Error(t("Travel.Queued"));
  requireResumed();
  // The halt comes at the top of the tab, and the form may have been scrolled far below that.
  element.closest(".winded-body")?.scrollTo(0, 0);
  if (mirror.questions.some(({ kind }) => kind === "travel")) throw new Error(t("Travel.Halted"));
  const sent = send({ ...eventOf(values), now: game.time.worldTime });
  if (isConnected()) await sent;
  else sent.catch(() => {});
  element.reset();
  return setSetting("travel", Object.entries(values).filter(([name]) => !FORGOTTEN.includes(name)));
}

/**
 * @param {House} house
 * @returns {HTMLElement}
 */
export function travelSection({ schemas, circumstances }) {
  const { properties, required } = schemas.travel;
  const ways = Object.fromEntries(party().map((key) => [key, { ...wayOf(key), fold: properties.apart_hours.fold }]));
  const unit = { ...properties.unit, default: tablesUnit() };
  const schema = { required, properties: { ...ways, ...properties, unit } };
  const yesterday = Object.fromEntries(setting("travel"));
  const watches = (yesterday.watches ?? []).filter((/** @type {string} */ key) => party().includes(key));
  const values = { ...FIRST_DAY, ...yesterday, watches, circumstances };
  const plan = h("button", { type: "submit", "data-plans": "yes", disabled: !isConnected() }, t("Forecast.Try"));
  const spec = { key: "travel", schema, values, actors: party(), label: t("Travel.Go"), after: plan, submit };
  return section("travel", t("Travel.Title"), [form(spec)]);
}
