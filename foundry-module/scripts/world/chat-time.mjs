/** Chat time: the server's clock, as it dates chat cards. It is the one clock that all browsers share. */
import { setSetting, setting } from "../settings.mjs";

/** @type {number | undefined} */
let latest;

/**
 * @param {ChatMessage} message
 * @returns {{created: number, modified: number}} The server's times. Its `timestamp` is by its author's clock.
 */
export function timesOf({ _stats: { createdTime, modifiedTime } }) {
  return { created: createdTime ?? 0, modified: modifiedTime ?? createdTime ?? 0 };
}

/** @returns {number | undefined} The time up to which the world's save covers chat. None until Winded is first on. */
export const savedUntil = () => setting("worldSave").time;

/** @returns {Promise<void>} Marks the chat so far as covered, so that a world counts only from now on. */
export const startCountingNow = () => setSetting("worldSave", { time: chatTime() });

/** @returns {number} The time of the latest change in chat. */
export function chatTime() {
  latest ??= game.messages.contents.reduce((time, message) => Math.max(time, timesOf(message).modified), 0);
  return Math.max(latest, savedUntil() ?? 0);
}

/** @param {ChatMessage} message A card that has just been written or changed. */
export function noteChatTime(message) {
  latest = Math.max(chatTime(), timesOf(message).modified);
}

/** @returns {number} The time since which Winded has surely been on. An older card counts only if it has notes. */
export function watchedSince() {
  /** @type {any} The types do not tell the world's storage from the browser's. */
  const stored = game.settings.storage.get("world");
  return Math.max(setting("watchedSince"), stored.getSetting("core.moduleConfiguration")?._stats.modifiedTime ?? 0);
}
