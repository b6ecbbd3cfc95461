/** Reports tokens' moves. Chat has no record of them, so the mover's browser notes them on the token. */
import { mirror } from "../link/mirror.mjs";
import { observe } from "../link/outbox.mjs";
import { oldMoves } from "../migrations.mjs";
import { setting } from "../settings.mjs";
import { keyOf, keyOfCombatant } from "../world/actors.mjs";

/** @import { Movement } from "../wire.d.ts" */

/** @type {(token: TokenDocument) => boolean} */
const isOnPlayersSide = (token) => token.hasPlayerOwner || token.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;

/** @type {(token: TokenDocument) => import("../foundry.d.ts").MoveNote[]} Its owner can write anything there. */
const notesOn = ({ flags }) => [flags.winded?.moves].flat().flatMap((note) => note ?? []);

/**
 * Being pushed about is no effort. One who has no place in the tracker moves on the turns of its side.
 * @param {TokenDocument} token
 * @param {object} changes
 * @returns {Combat[]} The combats in which this counts as the token's own move.
 */
function combatsMovedIn(token, changes) {
  const key = ("x" in changes || "y" in changes) && token.actor && keyOf(token.actor);
  return game.combats.filter(({ started, combatant: up, combatants }) => {
    if (!key || !started) return false;
    if (combatants.some((combatant) => keyOfCombatant(combatant) === key)) return keyOfCombatant(up) === key;
    return up?.token?.parent === token.parent && isOnPlayersSide(up.token) === isOnPlayersSide(token);
  });
}

/**
 * Runs on the hook `preUpdateToken`, in every browser.
 * @param {TokenDocument} token
 * @param {Record<string, any>} changes The note is added to them.
 * @param {Record<string, any>} options One undo may take back many steps, so it goes by where the token ends.
 */
export function annotateMove(token, changes, { isUndo }) {
  const { x, y } = token._source;
  const [from, to] = [`${x},${y}`, `${changes.x ?? x},${changes.y ?? y}`];
  const combats = setting("mode") === "paused" || to === from ? [] : combatsMovedIn(token, changes);
  if (!combats.length) return;
  const moves = combats.flatMap(({ id: combat, round }) => {
    const notes = notesOn(token).filter((note) => note.combat === combat);
    const last = notes.find((note) => note.round === round && note.moved);
    const moved = !isUndo || (!!last && last.from !== to);
    return [...notes.filter((note) => note.round !== round), { combat, round, moved, from: last?.from ?? from }];
  });
  foundry.utils.setProperty(changes, "flags.winded.moves", moves);
}

/**
 * @param {TokenDocument} token A token that has just been updated.
 * @param {object} changed
 * @param {Record<string, any>} options
 */
export function reportMove(token, changed, { isUndo }) {
  for (const { id, round } of combatsMovedIn(token, changed)) {
    const moved = !isUndo || notesOn(token).some((note) => note.combat === id && note.round === round && note.moved);
    const move = { combat: id ?? "", round, actor: keyOf(/** @type {Actor} */ (token.actor)), moved };
    observe({ move }, { reading: true });
  }
}

/** @returns {Movement[]} What tokens have noted of the combats that go on, or that the bridge has yet to hear end. */
export function notedMoves() {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const noted = tokens.flatMap((token) => notesOn(token)
    .filter(({ combat }) => (game.combats.has(combat) || mirror.combats.includes(combat)) && token.actor)
    .map(({ combat, round, moved }) => ({ combat, round, actor: keyOf(/** @type {Actor} */ (token.actor)), moved })));
  return [...oldMoves(), ...noted];
}
