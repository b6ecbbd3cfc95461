/** What macros and other modules may call, and what the sidebar calls too. `docs/reference/macros.md` describes it. */
import { describe } from "./capture/sheets.mjs";
import { ask } from "./link/link.mjs";
import { mirror } from "./link/mirror.mjs";
import { isHarmless, post } from "./link/outbox.mjs";
import { plain } from "./phrases.mjs";
import { request } from "./players/requests.mjs";
import { setSetting, setting } from "./settings.mjs";
import { t } from "./words.mjs";
import { actorOf, keyOf } from "./world/actors.mjs";
import { chatTime } from "./world/chat-time.mjs";
import { viewOf } from "./write/view.mjs";

/** @import { Settings } from "./foundry.d.ts" */
/** @import { Condition, Preview, Result, WindedEvent } from "./wire.d.ts" */

/**
 * @param {any} value An actor, a UUID, a list of either, or any other field of an event.
 * @returns {any} The same, with each actor as its key, and its sheet on the way to the bridge.
 */
function withKeys(value) {
  if (Array.isArray(value)) return value.map(withKeys);
  const actor = typeof value === "string" ? actorOf(value) : value;
  if (actor?.documentName !== "Actor") return value;
  if (game.user.isGM) describe(keyOf(actor));
  return keyOf(actor);
}

/** @type {(event: WindedEvent) => any} */
const keyed = (event) => Object.fromEntries(Object.entries(event).map(([name, value]) => [name, withKeys(value)]));

/**
 * @param {WindedEvent} event
 * @returns {Promise<Result>} Once the bridge has stored it. Rejects if the bridge refuses it.
 */
export async function send(event) {
  if (!game.user.isGM) throw new Error(t("OnlyGM"));
  if (!/^.{1,256}$/.test(event.id ?? "-") || typeof (event.id ?? "") !== "string") throw new Error(t("BadId"));
  const reply = await post(keyed(event));
  if (reply instanceof Error) throw reply;
  return plain(reply);
}

/**
 * @param {WindedEvent} event A player may ask only about a deed of their own character.
 * @returns {Promise<Preview>} What it would do. Rejects if the bridge is down, or would refuse it.
 */
export async function preview(event) {
  // Awaited, so that the actors' sheets go first.
  const asked = await keyed(event);
  if (!game.user.isGM) return plain(await request("preview", asked.actor, asked));
  return plain(await ask("preview", { event: { ...asked, harmless: isHarmless() || asked.harmless } }));
}

/**
 * @param {Actor | string} subject An actor or its UUID.
 * @returns {Condition | null} Null if Winded has not met the actor, or if it is not this player's.
 */
export function condition(subject) {
  const given = typeof subject === "string" ? actorOf(subject) : subject;
  const actor = given && actorOf(keyOf(given));
  if (!actor?.isOwner) return null;
  return plain(mirror.conditions.get(keyOf(actor)) ?? viewOf(actor)?.condition ?? null);
}

/** @param {Result} result */
export function tellOtherModules({ actors, notices }) {
  const reasons = Map.groupBy(notices, ({ actor }) => actor);
  for (const [key, changed] of Object.entries(actors)) {
    const actor = actorOf(key);
    if (actor) Hooks.callAll("winded.conditionChanged", actor, plain(changed), plain(reasons.get(key) ?? []));
  }
}

/**
 * @param {Settings["mode"]} mode
 * @returns {Promise<void>}
 */
export async function setMode(mode) {
  if (setting("mode") === "paused") await setSetting("watchedSince", chatTime() || 1);
  else if (mode === "paused") await setSetting("resumesTo", setting("mode"));
  await setSetting("mode", mode);
}
