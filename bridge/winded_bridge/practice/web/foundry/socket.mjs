/** `game.socket`, as far as a module's own channel goes. Nothing sent on it is stored. */

import { relay } from "./relay.mjs";
import { notModelled, strict } from "./strict.mjs";

/** The channels of modules whose manifest asks for one. The server drops all others. @type {Set<string>} */
export const channels = new Set();

export const socket = strict("game.socket", {
  /** @param {string} channel @param {(data: any, senderId: string) => void} listener @returns {void} */
  on(channel, listener) {
    relay.addEventListener(channel, ({ detail }) => listener(detail.data, detail.userId));
  },

  /** @param {string} channel @param {any} data @param {{recipients?: string[]}} [options] @returns {void} */
  emit(channel, data, { recipients, ...others } = {}) {
    if (Object.keys(others).length) notModelled(`the socket options ${Object.keys(others)}`);
    if (channels.has(channel)) relay.emit({ channel, data, recipients });
  },
});
