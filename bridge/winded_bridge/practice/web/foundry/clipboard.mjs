/** `game.clipboard`, which in Foundry works on plain-http pages too. The stand-in is always on a secure one. */

import { strict } from "./strict.mjs";

/** All that has been copied. @type {string[]} */
export const copied = [];

export const clipboard = strict("game.clipboard", {
  /** @param {string} text @returns {Promise<void>} */
  async copyPlainText(text) {
    copied.push(text);
    await navigator.clipboard.writeText(text).catch(console.warn);
  },
});
