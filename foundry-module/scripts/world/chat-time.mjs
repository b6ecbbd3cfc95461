/** Chat time: the server's clock, as it dates chat cards. It is the one clock that all browsers share. */
import { setting } from "../settings.mjs";

/** @type {number | undefined} */
let latest;

/**
 * @param {ChatMessage} message
 * @returns {{created: number, modified: number}} Not its `timestamp`, which is by its author's clock.
 */
export function timesOf({ _stats: { createdTime, modifiedTime } }) {
  return { created: createdTime ?? 0, modified: modifiedTime ?? createdTime ?? 0 };
}

/** @returns {number} That of the latest change in chat. */
export function chatTime() {
  latest ??= game.messages.contents.reduce((time, message) => Math.max(time, timesOf(message).modified), 0);
  return Math.max(latest, setting("cursor").time ?? 0);
}

/** @param {ChatMessage} message One that has just been written or changed. */
export function noteChatTime(message) {
  latest = Math.max(chatTime(), timesOf(message).modified);
}

/** @returns {number} A card that is older and has no notes may be from a pause, or from while Winded was disabled. */
export function watchedSince() {
  /** @type {any} The types do not tell the world's storage from the browser's. */
  const stored = game.settings.storage.get("world");
  return Math.max(setting("watchedSince"), stored.getSetting("core.moduleConfiguration")?._stats.modifiedTime ?? 0);
}
