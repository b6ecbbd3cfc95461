/** Small readers that every adapter needs. */

/**
 * A document, with the fields and methods that a game system adds to it. No published types describe those.
 * @template T
 * @typedef {T & {system: any, flags: any, type: any} & Record<string, any>} Hosted
 */

/**
 * @param {string} version
 * @returns {boolean} Whether the game system is at that version or a later one.
 */
export function systemSince(version) {
  return !foundry.utils.isNewerVersion(version, game.system.version);
}

/** @returns {any} What the game system offers to modules, under its own id. */
export const api = () => /** @type {any} */ (globalThis)[game.system.id];

/**
 * @param {ChatMessage} message
 * @returns {Actor | null} Who speaks in the message.
 */
export function speakerOf(message) {
  const actor = message.speakerActor;
  const { scene, token } = message.speaker;
  // Once an unlinked token is deleted, Foundry answers with the template that it was made from.
  const deleted = token && !game.scenes.get(scene ?? "")?.tokens.has(token);
  return !actor || (deleted && !actor.prototypeToken.actorLink) ? null : actor;
}

/**
 * @param {Actor | null} actor
 * @returns {string[]} The ids of the users who own it, GMs included.
 */
export function ownersOf(actor) {
  return game.users.filter((user) => !!actor?.testUserPermission(user, "OWNER")).map(({ id }) => id);
}

/**
 * @param {Hosted<ChatMessage>} message
 * @returns {Record<string, any>} What the adapter's `note` said when the message was written.
 */
export function noteOn(message) {
  return message.flags.winded?.note ?? {};
}

/**
 * @param {number[]} numbers
 * @returns {number}
 */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * @param {number[]} levels
 * @returns {number | undefined} The highest, if there is any.
 */
export function highest(levels) {
  return levels.length ? Math.max(...levels) : undefined;
}

/**
 * @param {string[]} worn The categories of what an actor wears.
 * @returns {"heavy" | "medium" | "light" | "none"}
 */
export function heaviest(worn) {
  return /** @type {const} */ (["heavy", "medium", "light"]).find((weight) => worn.includes(weight)) ?? "none";
}

/**
 * @param {number} feet
 * @param {number} feetPerUnit
 * @returns {number} The same distance in another unit, without floating-point dust.
 */
export function fromFeet(feet, feetPerUnit) {
  return Math.round((feet / feetPerUnit) * 1000) / 1000;
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {boolean} Whether it is at 0 hit points. A blank sheet's 0 of 0 does not count.
 */
export const isDown = ({ system: { attributes } }) => attributes?.hp?.max > 0 && attributes.hp.value <= 0;
