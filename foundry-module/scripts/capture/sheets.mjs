/** Tells the bridge who the actors are: before their first event, when their sheets change, and when they go. */
import { adapter } from "../adapters/index.mjs";
import { mirror } from "../link/mirror.mjs";
import { loadQueue, observe, post, unsaved } from "../link/outbox.mjs";
import { setPair, setting } from "../settings.mjs";
import { resulted } from "../signals.mjs";
import { attempt } from "../trouble.mjs";
import { actorOf, formOf, keyOf, nameOf, party } from "../world/actors.mjs";
import { factsOf } from "../world/facts.mjs";
import { numbersOf } from "../write/numbers.mjs";

/** The last description of each actor sent on this link. @type {Map<string, string>} */
const described = new Map();

// A session may begin without some actors. The bridge keeps their sheets for events that are already on their way.
resulted.on(({ gone = [] }) => introduce(gone.filter((key) => described.delete(key) && party().includes(key))));

/** The next bridge may have a new journal, so everyone is introduced again. */
export function forgetDescriptions() {
  described.clear();
}

/**
 * @param {string} key
 * @returns {boolean}
 */
export function isKnown(key) {
  return described.has(key) || mirror.conditions.has(key);
}

/**
 * @param {string} key
 * @param {Actor} actor
 * @param {string[]} numbers
 * @returns {import("../adapters/adapter.d.ts").Sheet}
 */
function sheetOf(key, actor, numbers) {
  const sheet = adapter().sheet(actor);
  const form = formOf(actor);
  // `isDefeated` would also be set by Winded's own "dead".
  const defeated = game.combats.some(({ combatants }) => combatants.some((c) => c.defeated && c.actor === form));
  sheet.down = defeated || adapter().isDown(form);
  if (actor.hasPlayerOwner) Object.assign(sheet, { player: true, own_dice: setting("dice") === "own" });
  // The load is rounded to whole percent, or every arrow fired would be news.
  sheet.carried &&= Math.floor(sheet.carried * 100 + 1e-9) / 100;
  return { ...sheet, ...factsOf(form), numbers: numbersOf(key, actor, numbers) };
}

/**
 * @param {string} key
 * @param {string[]} [numbers] Any numbers on the sheet to report besides those that the rules in force ask for.
 * @returns {import("../wire.d.ts").WindedEvent | null} The event that tells who the actor is, or null if it is deleted.
 */
export function descriptionOf(key, numbers = []) {
  const actor = actorOf(key);
  // One odd sheet must not cost the turn, or the cast, that it came with.
  const sheet = actor && attempt(actor, () => sheetOf(key, actor, numbers));
  return actor && { type: "actor", actor: key, name: nameOf(actor).slice(0, 200), sheet };
}

/**
 * @param {import("../wire.d.ts").WindedEvent} event A description.
 * @param {Partial<import("../link/queue.mjs").Queued>} [place] Where it goes in the queue.
 */
function report(event, place) {
  // History leaves out the events with this prefix, unless they change something.
  const id = `sheet:${foundry.utils.randomID()}`;
  // It has no chat time, as a card that is found later may need this sheet.
  observe({ id, event, seen: undefined }, { routine: true, reading: true, ...place });
}

/**
 * Reports an actor's sheet, if it has changed.
 * @param {string} key
 * @param {Partial<import("../link/queue.mjs").Queued>} [place] Where it goes in the queue.
 */
export function describe(key, place) {
  const event = descriptionOf(key);
  if (!event) return;
  const text = JSON.stringify(event);
  if (described.get(key) === text) return;
  described.set(key, text);
  report(event, place);
}

/**
 * The bridge must have met an actor standing, to know that it has just dropped.
 * @param {Actor} actor An actor that has just been updated, and that the bridge does not know.
 * @param {object} changed
 */
export function introduceIfDropped(actor, changed) {
  const path = adapter().hitPoints(actor)?.value;
  const event = path && foundry.utils.hasProperty(changed, path) ? descriptionOf(keyOf(actor)) : null;
  if (!event?.sheet?.down) return;
  report({ ...event, sheet: { ...event.sheet, down: false } });
  describe(event.actor);
}

/** @param {string[]} keys The actors to describe, unless they have been described on this link. */
export function introduce(keys) {
  keys.filter((key) => !described.has(key)).forEach((key) => describe(key));
}

/** Describes everyone whom the queue names, as the world's save leaves out actors that have no fatigue. */
export function introduceQueued() {
  /** @type {(value: any) => any[]} */
  const leaves = (value) => (value && typeof value === "object" ? Object.values(value).flatMap(leaves) : [value]);
  const unknown = leaves(unsaved()).filter((value) => typeof value === "string" && !mirror.conditions.has(value));
  for (const key of new Set(unknown)) describe(key, { order: 0, released: true });
  loadQueue();
}

/** @param {string} [uuid] A deleted actor, token or scene. Without it, every known actor is looked for. */
export function forgetDeleted(uuid) {
  const within = (/** @type {string} */ other) => `${other}.`.startsWith(`${uuid}.`);
  for (const key of new Set([...described.keys(), ...mirror.conditions.keys()])) {
    const alias = setting("aliases").find(([, aliased]) => aliased === key)?.[0];
    if (uuid ? !within(alias ?? key) : actorOf(key)) continue;
    if (alias) setPair("aliases", alias, undefined);
    described.delete(key);
    post({ type: "forget", actor: key }, { routine: true });
  }
}
