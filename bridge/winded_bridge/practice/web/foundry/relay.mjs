/** The link to the table's ordered log. Every browser applies the same entries in the same order. */

import { randomID } from "./utils.mjs";

/**
 * @typedef {object} Entry
 * @property {"create" | "update" | "delete"} action
 * @property {string} type A document name.
 * @property {string | null} parentUuid
 * @property {object[]} data Each has an `_id`.
 * @property {object} options
 * @property {string} request
 * @property {string} userId Stamped by the server, as is `time`.
 * @property {number} time
 */

class Relay extends EventTarget {
  /** How many entries this browser has applied. */
  position = 0;

  /** The requests that this browser has sent. @type {{action: string, type: string, count: number}[]} */
  writes = [];

  /** The socket messages that this browser has sent. @type {object[]} */
  emitted = [];

  /** @type {WebSocket} */
  #socket;

  /** @type {Map<string, {resolve: Function, reject: Function}>} */
  #waiting = new Map();

  /** Frames that arrive before the game is ready wait here, as they do in Foundry. @type {object[]} */
  #held = [];

  /** @type {(frame: object) => void} */
  #receive = (frame) => this.#held.push(frame);

  /** @param {string} world @param {string} userId @returns {Promise<{log: Entry[], online: string[]}>} */
  join(world, userId) {
    this.#socket = new WebSocket(`ws://${location.host}/table/${world}/${userId}`);
    return new Promise((resolve) => {
      this.#socket.addEventListener("close", () => this.dispatchEvent(new Event("close")));
      this.#socket.addEventListener("message", ({ data }) => {
        const frame = JSON.parse(data);
        if (!frame.log) return this.#receive(frame);
        this.position = frame.log.length;
        resolve(frame);
      });
    });
  }

  /** @param {(entry: Entry) => object[] | Error} apply @param {(online: string[]) => void} seat @returns {void} */
  listen(apply, seat) {
    this.#receive = ({ entry, online, message }) => {
      if (online) seat(online);
      else if (message) this.dispatchEvent(new CustomEvent(message.channel, { detail: message }));
      else this.#settle(entry, apply(entry));
      this.dispatchEvent(new Event("change"));
    };
    this.#held.splice(0).forEach(this.#receive);
  }

  /** @param {Entry} entry @param {object[] | Error} outcome @returns {void} */
  #settle({ request }, outcome) {
    this.position += 1;
    this.#waiting.get(request)?.[outcome instanceof Error ? "reject" : "resolve"](outcome);
    this.#waiting.delete(request);
  }

  /** @param {{channel: string, data: any, recipients?: string[]}} message @returns {void} */
  emit(message) {
    this.emitted.push(message);
    this.#socket.send(JSON.stringify(message));
  }

  /** @param {Omit<Entry, "request" | "userId" | "time">} write @returns {Promise<object[]>} The documents written. */
  send(write) {
    const request = randomID();
    this.writes.push({ action: write.action, type: write.type, count: write.data.length });
    this.#socket.send(JSON.stringify({ ...write, request }));
    return new Promise((resolve, reject) => this.#waiting.set(request, { resolve, reject }));
  }
}

export const relay = new Relay();
