/** Reports where each combat stands. What that ends, or takes back, is for the rules to say. */
import { discard, post, queuedEvents } from "../link/outbox.mjs";
import { keep, kept } from "../storage.mjs";
import { combatantsOf, keyOfCombatant } from "../world/actors.mjs";
import { captureUnjudged } from "./chat.mjs";
import { reportNotedMove } from "./moves.mjs";
import {
  afterReordering, idOfTurn, isEarlier, isOutOfOrder, isOvertaken, isSameTurn, isStepBack, positionsAfter, turnsBetween,
} from "./positions.mjs";
import { introduce } from "./sheets.mjs";

/** @import { Position, Welcome } from "../wire.d.ts" */
/** @import { Whereabouts } from "../foundry.d.ts" */
/** @import { Order, Seen } from "./positions.mjs" */

/** Where each open combat was last reported. @type {Record<string, Seen>} */
let reported = {};

/**
 * @param {Combat} combat
 * @returns {Seen}
 */
function positionOf(combat) {
  const { round, turn, combatant } = combat;
  return { round: round ?? 0, turn, actor: keyOfCombatant(combatant), combatants: combatantsOf(combat) };
}

/**
 * @param {string} combat
 * @param {string[]} seen Stands for the order of a combat that is gone.
 * @returns {Order}
 */
function orderOf(combat, seen) {
  return game.combats.get(combat)?.turns.map(keyOfCombatant) ?? seen;
}

/**
 * @param {string} combat
 * @param {string[]} seen
 * @returns {Order | null} Null if the table picked who went next in the round last reported, or the one before.
 */
function fixedOrderOf(combat, seen) {
  const isFree = kept("free")?.[combat] >= (reported[combat]?.round ?? 0) - 1;
  return isFree || game.combats.get(combat)?.turn === null ? null : orderOf(combat, seen);
}

/**
 * @param {string} combat
 * @param {number} round In which a turn came out of order.
 */
function noteFreeOrder(combat, round) {
  const open = Object.entries(kept("free") ?? {}).filter(([id]) => game.combats.has(id));
  keep("free", { ...Object.fromEntries(open), [combat]: round });
}

/**
 * Runs in every browser, so that its chat messages can tell a GM who was away how the tracker moved.
 * @param {Combat} combat Just updated.
 * @param {number} [direction]
 */
export function watchOrder({ id, previous, current }, direction) {
  if (id && previous && isOutOfOrder(previous, current, direction)) noteFreeOrder(id, current.round ?? 0);
}

/**
 * @param {Combat} combat
 * @returns {Whereabouts}
 */
export function whereaboutsOf(combat) {
  const { round, actor, turn } = positionOf(combat);
  return { combat: combat.id ?? "", round, actor, turn, free: kept("free")?.[combat.id ?? ""] };
}

/**
 * @param {Whereabouts | null} [at]
 * @returns {boolean} Whether its combat was last reported there.
 */
export const isOpenTurn = (at) => !!at && isSameTurn(reported[at.combat], at);

/** @param {Welcome} welcome */
export function dropOvertaken(welcome) {
  discard((queued) => isOvertaken(queued, welcome, fixedOrderOf(queued.event.combat, queued.event.combatants)));
}

/** @param {Record<string, Position>} [known] By the bridge. Without it, what this browser last reported. */
export function recallPositions(known) {
  const remembered = kept("positions") ?? {};
  reported = positionsAfter(known ?? remembered, queuedEvents(), remembered);
  keep("positions", reported);
}

/**
 * @param {string} combat
 * @param {Seen} position
 * @param {{back?: boolean, at?: number}} [how]
 */
function report(combat, position, { back, at } = {}) {
  const { round, actor, combatants } = position;
  const last = reported[combat];
  if (!last && !round) return;
  if (last) reportNotedMove(game.combats.get(combat), last, at);
  const stays = isSameTurn(last, position);
  if (last && !stays) captureUnjudged(combat, at);
  if (stays && String(last.combatants) === String(combatants)) return;
  reported[combat] = { ...position, top: stays ? last.top : actor === combatants[0] };
  introduce(combatants);
  const id = idOfTurn(combat, round, foundry.utils.randomID());
  post({ type: "turn", id, combat, round, actor, combatants, back: (!stays && back) || undefined }, at);
  keep("positions", reported);
}

/**
 * Reports, one by one, the turns on the way to a position.
 * @param {string} combat
 * @param {Seen} goal
 * @param {{missed?: boolean, at?: number}} [how]
 */
function advance(combat, goal, { missed = false, at } = {}) {
  const between = turnsBetween(reported[combat], goal, orderOf(combat, goal.combatants), missed);
  for (const place of [...between, goal]) report(combat, { combatants: goal.combatants, ...place }, { at });
}

/**
 * @param {Combat} combat
 * @param {number} [direction] Which button was clicked, if any.
 */
export function reportTurn(combat, direction) {
  const [id, position] = [combat.id ?? "", positionOf(combat)];
  if (reported[id] && isStepBack(reported[id], position, direction)) report(id, position, { back: true });
  else advance(id, position);
}

/** @param {Combat} combat Whose initiative or combatants have changed. */
export function reportCombatants(combat) {
  const id = combat.id ?? "";
  if (!reported[id]) return;
  const { position, back } = afterReordering(reported[id], positionOf(combat));
  report(id, position, { back });
}

/** @param {string} combat */
export function reportEnd(combat) {
  if (!reported[combat]) return;
  captureUnjudged(combat);
  delete reported[combat];
  post({ type: "combat_end", combat });
  keep("positions", reported);
}

/**
 * Brings a combat up to where it stood when a missed chat message was written.
 * A player could forge the whereabouts, so theirs may not lead past the tracker, invent a combat or add anyone to one.
 * @param {Whereabouts} whereabouts
 * @param {{speaker: string, byGM: boolean, at: number}} message
 */
export function rebuildTo({ combat: id, round, actor, turn, free }, { speaker, byGM, at }) {
  const combat = game.combats.get(id);
  if (!Number.isInteger(round) || !(combat || byGM || Object.hasOwn(reported, id))) return;
  if (free && free <= round && !(kept("free")?.[id] > free)) noteFreeOrder(id, free);
  // Of a combat that is gone, all we know is who has been seen in it.
  const seen = new Set([...(reported[id]?.combatants ?? []), (byGM && actor) || speaker, speaker]);
  const combatants = combat ? combatantsOf(combat) : [...seen];
  const goal = { round, turn, actor: combatants.find((key) => key === actor) ?? null, combatants };
  const order = fixedOrderOf(id, combatants);
  if (combat && isEarlier(positionOf(combat), goal, order)) return;
  if (!reported[id] || !isEarlier(goal, reported[id], order)) advance(id, goal, { missed: Boolean(order), at });
}

/** @param {(combat: string) => boolean} [isOver] Whether all that happened in a deleted combat has been reported. */
export function reportDeleted(isOver = () => true) {
  for (const id of Object.keys(reported)) if (!game.combats.has(id) && isOver(id)) reportEnd(id);
}

/** @param {boolean} wasOn Whether the turns since the last report were played with Winded on. */
export function reportTracker(wasOn) {
  reportDeleted();
  for (const combat of game.combats) {
    const [id, position] = [combat.id, positionOf(combat)];
    const order = fixedOrderOf(id, position.combatants);
    if (reported[id] && isEarlier(position, reported[id], order)) report(id, position, { back: true });
    else advance(id, position, { missed: wasOn && Boolean(order) });
  }
}
