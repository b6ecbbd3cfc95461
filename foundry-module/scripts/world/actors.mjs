/** Who is who: Foundry's actors, and the keys by which the bridge knows them. */
import { adapter } from "../adapters/index.mjs";
import { setting } from "../settings.mjs";
import { actorOf } from "./lookup.mjs";

export { actorOf, nameOf } from "./lookup.mjs";

/**
 * @param {Actor} actor
 * @returns {string} Its UUID, or that of the actor whose fatigue it carries.
 */
export function keyOf(actor) {
  const alias = actor.isToken && setting("aliases").find(([token]) => token === actor.token?.uuid);
  return alias ? alias[1] : (adapter().original?.(actor) ?? actor).uuid;
}

/**
 * @param {Actor} actor
 * @returns {Actor} The shape that it has now.
 */
export function formOf(actor) {
  return adapter().currentForm?.(actor) ?? actor;
}

/** @returns {string[]} The keys of the players' characters. */
function heroes() {
  const assigned = game.users.map((user) => user.character);
  return game.actors
    .filter((actor) => actor.hasPlayerOwner && (String(actor.type) === "character" || assigned.includes(actor)))
    .map(keyOf);
}

/** @returns {string[]} The keys of the players' characters, and of others whom the GM has ticked in. */
export function party() {
  const members = new Map([...heroes().map((key) => /** @type {const} */ ([key, true])), ...setting("party")]);
  return [...members.keys()].filter((key) => members.get(key) && actorOf(key));
}

/** @returns {string[]} The keys of those in the party for whom no player takes rests. */
export function companions() {
  const played = heroes();
  return party().filter((key) => !played.includes(key));
}

/**
 * @param {Combatant | null | undefined} combatant
 * @returns {string | null} Its key. Null once its token is gone, as Foundry would then give the monster's template.
 */
export function keyOfCombatant(combatant) {
  return combatant?.actor && (combatant.token || !combatant.tokenId) ? keyOf(combatant.actor) : null;
}

/**
 * @param {Combat} combat
 * @returns {string[]} The keys of those in its tracker, in turn order.
 */
function trackedIn(combat) {
  // `turns` may lag behind a combatant that has just come or gone.
  const ordered = new Set([...combat.turns.filter(({ id }) => id && combat.combatants.has(id)), ...combat.combatants]);
  return [...new Set([...ordered].flatMap((combatant) => keyOfCombatant(combatant) ?? []))];
}

/**
 * @param {Actor} actor
 * @param {Combat} combat
 * @param {string | null} [scene] The id of the only scene to look in.
 * @returns {boolean} Whether it has a token where that combat is fought.
 */
function isPresent(actor, combat, scene) {
  const tokens = formOf(actor).getDependentTokens({ linked: true });
  const scenes = tokens.map(({ parent }) => parent?.id).filter((id) => !scene || id === scene);
  return combat.combatants.some(({ sceneId }) => scenes.includes(sceneId));
}

/**
 * @param {string} id A combat's id.
 * @returns {string[]} The keys of those who fight in it with no place in its tracker: minions, eidolons, summons.
 */
function followersOf(id) {
  const combat = game.combats.get(id);
  return setting("followers").flatMap(([key, joined]) => {
    const actor = joined === id && actorOf(key);
    return actor && combat && isPresent(actor, combat) && !trackedIn(combat).includes(key) ? key : [];
  });
}

/**
 * @param {Combat} combat
 * @returns {string[]} The keys of its combatants in turn order, then of its followers.
 */
export function combatantsOf(combat) {
  return [...trackedIn(combat), ...followersOf(combat.id ?? "")];
}

/**
 * @param {Actor} actor
 * @param {string | null} [scene] The id of the scene in which it acts. A hero has tokens left over on others.
 * @returns {Combat | undefined} The running combat that it is in, or else the one that goes on around it.
 */
export function fightOf(actor, scene) {
  const running = game.combats.filter(({ started }) => started);
  const key = keyOf(actor);
  return running.find((c) => combatantsOf(c).includes(key)) ?? running.find((c) => isPresent(actor, c, scene));
}
