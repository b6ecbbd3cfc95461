/** Finds what Winded has left on the world's actors. */
import { setting } from "../settings.mjs";
import { attempt } from "../trouble.mjs";
import { actorOf } from "../world/actors.mjs";

/** @returns {Actor[]} The actors with a flag, an effect or a record of Winded's, each before its tokens. */
export function tracedActors() {
  // Stored data is read, as Foundry builds a token's actor only when it is asked for.
  const hasTraces = (/** @type {any} */ source) =>
    [source, ...(source?.effects ?? []), ...(source?.items ?? [])].some((part) => part?.flags?.winded);
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const traced = [
    ...game.actors.filter((actor) => hasTraces(actor._source)),
    ...tokens
      .filter((token) => !token.actorLink && hasTraces(token._source.delta))
      .flatMap((token) => attempt(token.name, () => token.actor) ?? []),
    ...setting("records").flatMap(({ uuid }) => attempt(uuid, () => actorOf(uuid)) ?? []),
  ];
  return [...new Set(traced)];
}

/**
 * @param {string} path
 * @param {string} key
 * @returns {Record<string, unknown>} The update that deletes that key from the object at that path.
 */
export function deletionOf(path, key) {
  const { _del } = /** @type {any} */ (globalThis);
  return game.release.generation >= 14 ? { [`${path}.${key}`]: _del } : { [`${path}.-=${key}`]: null };
}
