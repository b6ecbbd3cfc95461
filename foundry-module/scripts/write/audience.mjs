/** Works out who may hear what an event did: the users who could see the chat cards behind it. */

/** @import { Result } from "../wire.d.ts" */

const FROM_A_CARD = /^([A-Za-z0-9]{16}):/;

/** Who could see each card that has been deleted since this page loaded. @type {Map<string, string[] | null>} */
const deleted = new Map();

/** @returns {string[]} User ids. */
export function gms() {
  return ChatMessage.getWhisperRecipients("GM").map(({ id }) => id);
}

/**
 * @param {ChatMessage} message
 * @returns {string[] | null} User ids, or null for everyone.
 */
function readersOf({ whisper, blind, author }) {
  // Some systems mark a roll blind and name nobody.
  if (!whisper.length) return blind ? gms() : null;
  return /** @type {string[]} */ (blind || !author ? whisper : [...whisper, author.id]);
}

/** @param {ChatMessage} message A card that has just been deleted. Its events may yet be answered, or undone. */
export function rememberReaders(message) {
  deleted.set(message.id ?? "", readersOf(message));
}

/**
 * @param {string} id An event's id.
 * @returns {string[] | null} Who could see its card, or null for everyone. For an unknown card, that is the GMs.
 */
function readersOfEvent(id) {
  const card = id.match(FROM_A_CARD)?.[1];
  if (!card) return null;
  const message = game.messages.get(card);
  const readers = message ? readersOf(message) : deleted.get(card);
  return readers === undefined ? gms() : readers;
}

/**
 * @param {Result} result An undo, a redo or a refund tells of each event that it reached.
 * @returns {string[] | null} User ids, or null for everyone.
 */
export function audienceOf({ id, voided = {} }) {
  const limits = [id, ...Object.keys(voided)].map(readersOfEvent).filter((readers) => readers !== null);
  if (!limits.length) return null;
  return game.users.map((user) => user.id).filter((user) => limits.every((readers) => readers.includes(user)));
}
