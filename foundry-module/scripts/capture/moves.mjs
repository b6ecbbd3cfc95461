/** Tokens' moves. Chat says nothing of them, so the mover's browser leaves a note for a GM who may be away. */
import { knownEvents } from "../link/mirror.mjs";
import { post } from "../link/outbox.mjs";
import { setting } from "../settings.mjs";
import { combatantsOf, keyOf, keyOfCombatant } from "../world/actors.mjs";
import { isCapturing } from "./capturing-tab.mjs";
import { hasMoved } from "./positions.mjs";

/** @import { Place } from "./positions.mjs" */

/**
 * The rules ask only whether an actor moved in a round, so all its steps share one id, live or caught up.
 * @param {Combat} combat
 * @param {Place} place
 * @returns {string} With no dots, as it also names a flag.
 */
const idOf = (combat, { round, actor }) => `move:${combat.id}:${round}:${actor?.replaceAll(".", "-")}`;

/**
 * @param {Combat} combat
 * @param {string | null} key
 * @returns {Combatant[]}
 */
const placesOf = (combat, key) => combat.combatants.filter((combatant) => keyOfCombatant(combatant) === key);

/**
 * @param {TokenDocument} token
 * @returns {boolean}
 */
const isOnPlayersSide = (token) => token.hasPlayerOwner || token.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;

/**
 * Being pushed about is no effort. One who has no place in the tracker moves on the turns of its side.
 * @param {TokenDocument} token
 * @param {string} key Of its actor.
 * @param {Combat} combat
 * @returns {boolean}
 */
function movesItself(token, key, combat) {
  const up = combat.started ? combat.combatant : null;
  if (placesOf(combat, key).length) return keyOfCombatant(up) === key;
  return up?.token?.parent === token.parent && isOnPlayersSide(up.token) === isOnPlayersSide(token);
}

/**
 * @param {Combat} combat
 * @param {string} id That of the actor's first move in this round.
 * @param {string} actor
 */
function reportStep(combat, id, actor) {
  const events = knownEvents();
  if (hasMoved(events, id, combat.id ?? "", combat.round)) return;
  const isFirst = !events.some((event) => event.id.startsWith(id));
  post({ type: "move", id: isFirst ? id : `${id}:${foundry.utils.randomID()}`, actor });
}

/**
 * For every browser.
 * @param {TokenDocument} token
 * @param {object} changed
 * @param {string} userId Who has just changed it.
 * @returns {Promise<void>}
 */
export async function captureMove(token, changed, userId) {
  if (!("x" in changed || "y" in changed) || !token.actor || setting("mode") === "paused") return;
  const actor = keyOf(token.actor);
  for (const combat of game.combats.filter((each) => movesItself(token, actor, each))) {
    const [id, up] = [idOf(combat, { round: combat.round, actor }), combat.combatant];
    if (isCapturing()) {
      if (combatantsOf(combat).includes(actor)) reportStep(combat, id, actor);
    } else if (userId === game.user.id && up?.isOwner && !up.flags.winded?.[id]) await up.setFlag("winded", id, true);
  }
}

/**
 * @param {Combat | undefined} combat The notes of one that is deleted have gone with it.
 * @param {Place} turn One that has been reported, and has yet to be ended.
 * @param {number} [at]
 */
export function reportNotedMove(combat, turn, at) {
  if (!combat || !turn.actor) return;
  // A player can write any note on their own combatant, so it cannot speak for another in the tracker.
  const own = placesOf(combat, turn.actor);
  const holders = own.length ? own : combat.combatants.contents;
  const id = idOf(combat, turn);
  if (!holders.some(({ flags }) => flags.winded?.[id])) return;
  if (!knownEvents().some((event) => event.id.startsWith(id))) post({ type: "move", id, actor: turn.actor }, at);
}
