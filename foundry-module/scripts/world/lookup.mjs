/** Finds and names actors in any game system. Adapters import this file, as `actors.mjs` imports them. */
import { setting } from "../settings.mjs";

/**
 * @param {string} key The bridge's key for an actor, or a token's UUID.
 * @returns {Actor | null} The actor that it names, in any scene. Null if that actor has been deleted.
 */
export function actorOf(key) {
  const alias = setting("aliases").find(([, aliased]) => aliased === key)?.[0];
  // `fromUuidSync` would throw once the token has been linked.
  const [type, id, , tokenId] = (alias ?? key).split(".");
  const token = type === "Scene" ? game.scenes.get(id)?.tokens.get(tokenId) : undefined;
  const actor = token ? token.actor : game.actors.get(id);
  return actor && (alias ? actor.isToken : key === actor.uuid || key === token?.uuid) ? actor : null;
}

/**
 * @param {Actor | null} actor
 * @returns {string} Its token's name if it has one, as that tells five goblins apart.
 */
export function nameOf(actor) {
  return actor?.token?.name ?? actor?.name ?? "?";
}
