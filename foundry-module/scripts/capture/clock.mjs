/** Reports the world clock's moves, and rests. What they add up to is for the rules to say. */
import { isConnected } from "../link/link.mjs";
import { discard, pending, post } from "../link/outbox.mjs";
import { setSetting, setting } from "../settings.mjs";
import { viewChanged } from "../signals.mjs";
import { t, warn } from "../words.mjs";
import { combatantsOf, companions, party } from "../world/actors.mjs";
import { introduce } from "./sheets.mjs";

/** @import { WindedEvent } from "../wire.d.ts" */

// A move of under a minute is routine, and tells the journal so by its id.
const TICK = { seconds: 60, prefix: "tick:" };
const ROUTINE = { routine: true, reading: true };
// No fight lasts through a move this long.
const HOUR = 3600;

/** Combats that were still open when their combatants rested or marched. @type {Set<string>} */
export const forgottenCombats = new Set();
/** The world times to which a day of travel is moving the clock. The bridge has counted those hours. */
export const traveledTo = new Set();

/**
 * @param {{was?: number, now: number, activity?: string, explained?: boolean, id?: string}} move
 * @returns {WindedEvent}
 */
export function clockEvent(move) {
  introduce(party());
  if (move.was !== undefined && move.now - move.was >= HOUR) offerToEndCombat(party());
  return { type: "clock", activity: setting("activity"), actors: party(), ...move };
}

/**
 * @param {number} now
 * @param {number} delta By how many seconds the clock has moved.
 */
export function reportClock(now, delta) {
  const was = now - delta;
  if (traveledTo.has(now)) {
    if (delta >= HOUR) offerToEndCombat(party());
  } else if (delta === setting("restMove")) {
    setSetting("restMove", 0);
    post(clockEvent({ was, now, activity: "idle", explained: true }), { reading: true });
  } else if (Math.abs(delta) >= TICK.seconds) {
    post(clockEvent({ was, now }), { reading: true });
  } else {
    post(clockEvent({ was: joinQueuedTick() ?? was, now, id: TICK.prefix + foundry.utils.randomID() }), ROUTINE);
  }
}

/** @returns {number | undefined} Where the last queued tick began. With no bridge, a calendar would fill the queue. */
function joinQueuedTick() {
  const queued = pending().at(-1);
  const last = queued?.routine ? queued.message.event : undefined;
  if (isConnected() || !queued || !(last?.was < last?.now) || last?.activity !== setting("activity")) return undefined;
  discard([queued]);
  return last.was;
}

/** @param {boolean} wasOn Whether Winded was on while the clock came to where it is. */
export function catchUpOnClock(wasOn) {
  const now = game.time.worldTime;
  post(clockEvent({ was: wasOn ? undefined : now, now, id: TICK.prefix + foundry.utils.randomID() }), ROUTINE);
}

/**
 * @param {WindedEvent} rest An event with `actors`, `activity` and `hours`.
 * @returns {WindedEvent} The same, with what the rules need to count it once.
 */
export function timeTaken(rest) {
  offerToEndCombat(rest.actors);
  const members = party();
  const isParty = rest.actors.some((/** @type {string} */ key) => members.includes(key));
  if (!isParty) return { ...rest, type: "take_time" };
  // The GM may move the clock for this rest next, and that move must not count as a march.
  setSetting("activity", "idle");
  introduce(members);
  return { ...rest, type: "take_time", party: members, now: game.time.worldTime };
}

/**
 * @param {WindedEvent} rest A rest that was read from a card.
 * @returns {WindedEvent}
 */
export function restTaken(rest) {
  const event = timeTaken({ ...rest, from_sheet: true });
  const others = companions();
  return event.party && !others.includes(rest.actors[0]) ? { ...event, companions: others } : event;
}

/** @param {string[]} keys The actors who have spent the time. */
function offerToEndCombat(keys) {
  const combat = game.combats.find((each) => each.started && combatantsOf(each).some((key) => keys.includes(key)));
  if (!combat || forgottenCombats.has(combat.id)) return;
  forgottenCombats.add(combat.id);
  warn(t("Forgotten.Warning"));
  viewChanged.emit();
}
