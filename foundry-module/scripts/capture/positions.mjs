/** What a move of the combat tracker means. Pure: `turns.mjs` reads Foundry and sends the events. */
import { isRoutine } from "../link/queue.mjs";

/** @import { Position, Welcome, WindedEvent } from "../wire.d.ts" */
/** @import { Known, Queued } from "../link/queue.mjs" */

/**
 * `turn` is the tracker's index, where known: it tells a boss's second turn from its first.
 * @typedef {{round: number, actor: string | null, turn?: number | null}} Place
 */
/** `top`: whether the actor headed the order when its turn began. @typedef {Position & Place & {top?: boolean}} Seen */
/** Who has each of the tracker's turns: an actor may have several. @typedef {(string | null)[]} Order */

// Beyond this many, missed turns are reported as one jump.
const MAX_REBUILT_TURNS = 500;

/**
 * @param {Place | undefined} one
 * @param {Place} other
 * @returns {boolean}
 */
export function isSameTurn(one, other) {
  return one?.round === other.round && one.actor === other.actor;
}

/**
 * @param {Place} place
 * @param {Order} order
 * @returns {number} -1 if nobody in the order is up.
 */
function slotOf({ actor, turn }, order) {
  if (turn != null && order[turn] === actor) return turn;
  return actor ? order.indexOf(actor) : -1;
}

/**
 * @param {Place} place
 * @param {Place} other
 * @param {Order | null} order Null where the turns of a round come in no fixed order.
 * @returns {boolean} Whether `place` is known to come before `other`.
 */
export function isEarlier(place, other, order) {
  if (place.round !== other.round || !order) return place.round < other.round;
  return slotOf(place, order) < slotOf(other, order);
}

/**
 * @param {Combat.HistoryData} from
 * @param {Combat.HistoryData} to
 * @param {number} [direction] Foundry's own buttons give one.
 * @returns {boolean} Whether this move shows that the table picks who goes next.
 */
export function isOutOfOrder(from, to, direction) {
  if (from.round !== to.round || from.combatantId === to.combatantId || (direction ?? 0) < 0) return false;
  return !direction || from.turn === null || to.turn === null || to.turn < from.turn;
}

/**
 * @param {Seen} last
 * @param {Position} now
 * @returns {boolean} Whether initiative was rolled anew as the round opened, and the marker put on the new first.
 */
function restartsRound(last, now) {
  return Boolean(last.top) && last.round === now.round && now.actor === now.combatants[0];
}

/**
 * A turn that is set by hand, or by a system with free turn order, ends the one before it wherever it stands.
 * @param {Seen} last
 * @param {Position} now
 * @param {number} [direction]
 * @returns {boolean} Whether a move that was seen as it happened ends nobody's turn.
 */
export function isStepBack(last, now, direction) {
  return direction ? direction < 0 : now.round < last.round || restartsRound(last, now);
}

/**
 * A change of initiative or of combatants ends nobody's turn, wherever it leaves the tracker's marker.
 * @param {Seen} last
 * @param {Seen} now
 * @returns {{position: Seen, back: boolean}}
 */
export function afterReordering(last, now) {
  if (!last.actor || !now.combatants.includes(last.actor)) return { position: now, back: false };
  if (restartsRound(last, now)) return { position: now, back: true };
  return { position: { ...last, combatants: now.combatants }, back: false };
}

/**
 * Those who fight without a place in the tracker, such as summons, have their turns as the round ends.
 * @param {Place | undefined} from
 * @param {Seen} to
 * @param {Order} order
 * @param {boolean} missed Whether the tracker went through its order, unseen.
 * @returns {Place[]} The turns that come between the two.
 */
export function turnsBetween(from, to, order, missed) {
  if (!from?.round) return [];
  const followers = to.combatants.filter((actor) => !order.includes(actor));
  const slots = [...order, ...followers];
  const [start, end] = [slotOf(from, slots), slotOf(to, slots)];
  const steps = (to.round - from.round) * slots.length + end - start;
  if (!missed || end < 0 || steps > MAX_REBUILT_TURNS) {
    return to.round > from.round ? followers.map((actor) => ({ round: from.round, actor })) : [];
  }
  return Array.from({ length: steps - 1 }, (_, passed) => {
    const slot = start + 1 + passed;
    const turn = slot % slots.length;
    return { round: from.round + Math.floor(slot / slots.length), actor: slots[turn], turn };
  });
}

/**
 * @param {Record<string, Position>} known Before the queue.
 * @param {WindedEvent[]} queue
 * @param {Record<string, Seen>} remembered By this browser, which knows more of a turn than an event says.
 * @returns {Record<string, Seen>} Where each open combat will stand once the queue is applied.
 */
export function positionsAfter(known, queue, remembered) {
  const positions = new Map(Object.entries(known));
  for (const { type, combat, round, actor, combatants } of queue) {
    if (type === "turn") positions.set(combat, { round, actor, combatants });
    else if (type === "combat_end") positions.delete(combat);
  }
  return Object.fromEntries([...positions].map(([combat, position]) => (
    [combat, isSameTurn(remembered[combat], position) ? { ...remembered[combat], ...position } : position]
  )));
}

/**
 * @param {string} combat
 * @param {number} round
 * @param {string} unique
 * @returns {string} History tells nothing else of where a turn led.
 */
export const idOfTurn = (combat, round, unique) => `turn:${combat}:${round}:${unique}`;

/**
 * A step back into an earlier round takes a move there with it, until the same turns are retraced.
 * @param {Known[]} events
 * @param {string} id What the ids of an actor's moves in this round begin with.
 * @param {string} combat
 * @param {number} round
 * @returns {boolean} Whether one of them is sure to count in this round.
 */
export function hasMoved(events, id, combat, round) {
  const move = events.findLastIndex((event) => event.id.startsWith(id));
  if (move < 0 || events[move].void) return false;
  const rounds = events.map((event) => Number(event.id.split(`turn:${combat}:`)[1]?.split(":")[0]));
  const [opened, left] = [rounds.indexOf(round), rounds.findLastIndex((other) => other < round)];
  return left < move || (opened >= 0 && opened < move && !events[opened].void && "seq" in events[left]);
}

/**
 * Another browser that has driven since has read the table for itself, and our older readings would undo its own.
 * @param {Queued} queued
 * @param {Pick<Welcome, "combats" | "others_drove_until">} welcome
 * @param {Order | null} order Of the event's combat.
 * @returns {boolean}
 */
export function isOvertaken({ event: { type, id, combat, round, actor }, at }, { combats, others_drove_until }, order) {
  if (!others_drove_until) return false;
  if (type === "turn" && combats[combat] && isEarlier({ round, actor }, combats[combat], order)) return true;
  return (type === "turn" || type === "move" || isRoutine(id)) && at < others_drove_until * 1000;
}
