/** Reports where each combat's tracker stands. Which turns that makes is for the bridge to say. */
import { observe } from "../link/outbox.mjs";
import { setSetting, setting } from "../settings.mjs";
import { keep, kept } from "../storage.mjs";
import { combatantsOf, fightOf, keyOf, keyOfCombatant } from "../world/actors.mjs";
import { introduce } from "./sheets.mjs";

/** @import { Tracker, Whereabouts } from "../wire.d.ts" */

/** Each combat's last report, as many hooks fire for one change. @type {WeakMap<Combat, string>} */
const reported = new WeakMap();

/**
 * Runs in every browser, so that its cards can tell a GM who was away that the table picks who goes next.
 * @param {Combat} combat A combat that has just been updated.
 * @param {number} [direction] Foundry's own buttons give one.
 */
export function watchOrder({ id, previous: from, current: to }, direction = 0) {
  if (!id || from?.round !== to.round || from.combatantId === to.combatantId || direction < 0) return;
  if (direction && from.turn !== null && to.turn !== null && to.turn >= from.turn) return;
  const open = Object.entries(kept("free") ?? {}).filter(([other]) => game.combats.has(other));
  keep("free", { ...Object.fromEntries(open), [id]: to.round });
}

/**
 * @param {Combat} combat
 * @returns {Whereabouts & {combat: string}}
 */
export function whereaboutsOf({ id, round, turn, combatant }) {
  const combat = id ?? "";
  return { combat, round: round ?? 0, turn, actor: keyOfCombatant(combatant), free: kept("free")?.[combat] };
}

/**
 * @param {Combat} combat
 * @param {boolean} mayBeNew Whether the bridge may not know that it has begun.
 * @returns {Tracker} The tracker to report. Its combatants' sheets have been sent ahead of it.
 */
export function trackerOf(combat, mayBeNew) {
  const combatants = combatantsOf(combat);
  if (combat.started) introduce(combatants);
  const times = mayBeNew ? combat.combatants.map((each) => [keyOfCombatant(each), each._stats.createdTime]) : [];
  const joined = Object.fromEntries(times.filter(([key, time]) => key && time));
  return { ...whereaboutsOf(combat), order: combat.turns.map(keyOfCombatant), combatants, joined };
}

/**
 * @param {Combat} combat
 * @param {number} [direction] The way that a button moved it, or 0. It is absent if only the list may have changed.
 */
export function reportTracker(combat, direction) {
  const isListed = direction === undefined;
  if (isListed && !(combat.started && game.combats.has(combat.id ?? ""))) return;
  const tracker = trackerOf(combat, combat.round === 1);
  if (isListed && reported.get(combat) === JSON.stringify(tracker)) return;
  reported.set(combat, JSON.stringify(tracker));
  observe({ tracker: { ...tracker, direction } }, { reading: true, routine: isListed });
}

/** @param {Combat} combat A combat that has just been deleted. */
export function reportEnd({ id }) {
  observe({ tracker: { combat: id ?? "", deleted: true } }, { reading: true, routine: true });
}

/**
 * Brings one who fights without a place in the tracker into the combat around it.
 * @param {Actor} actor The one who is about to be reported as attacking or casting.
 * @param {ChatMessage} message The card that says so.
 * @returns {Combat | undefined} The combat, if it has just joined one.
 */
export function enlist(actor, { flags, speaker }) {
  const [key, combat, at] = [keyOf(actor), fightOf(actor, speaker.scene), flags.winded?.at];
  // A card that is read late may be older than the combat.
  if (!combat?.id || (at !== undefined && at?.combat !== combat.id) || combatantsOf(combat).includes(key)) return;
  const others = setting("followers").filter(([other, joined]) => other !== key && game.combats.has(joined));
  setSetting("followers", [...others, [key, combat.id]]);
  return combat;
}
