/** `game.settings`: a client setting lives in this browser's localStorage, a world setting in a document. */

import { Document } from "./document.mjs";
import { notModelled, strict } from "./strict.mjs";
import { deepClone } from "./utils.mjs";
import { world } from "./world.mjs";

/** @type {Map<string, object>} */
const registered = new Map();

/** @param {string} id @returns {object} */
function configOf(id) {
  if (!registered.has(id)) throw new Error(`"${id}" is not a registered game setting`);
  return registered.get(id);
}

/**
 * Two writes to a setting that is not stored yet make two documents, and the second is never read.
 * @param {string} id @returns {Setting | undefined}
 */
const storedSetting = (id) => world.Setting.contents.find((setting) => setting.key === id);

/** @param {object} config @param {string | null | undefined} json @returns {any} */
function read({ type, default: fallback }, json) {
  if (json === null || json === undefined) return deepClone(fallback);
  const value = JSON.parse(json);
  return value !== null && [String, Number, Boolean].includes(type) ? type(value) : value;
}

export class Setting extends Document {
  static documentName = "Setting";
  static fields = { key: "", value: "null" };

  /** @returns {void} */
  prepareData() { this.value = JSON.parse(this._source.value); }

  /** @param {object} options @param {string} userId @param {boolean} silent @returns {void} */
  _onWritten(options, userId, silent) {
    const config = registered.get(this.key);
    try {
      if (!silent) config?.onChange?.(read(config, this._source.value), options, userId);
    } catch (error) {
      console.error(`Error in onChange of ${this.key}`, error);
    }
  }
}

export const settings = strict("game.settings", {
  settings: registered,
  storage: new Map([["world", strict("WorldSettings", { getSetting: storedSetting })]]),

  /** @param {string} namespace @param {string} key @param {object} config @returns {void} */
  register(namespace, key, { scope = "client", ...config }) {
    if (!["client", "world"].includes(scope)) notModelled(`settings of scope ${scope}`);
    registered.set(`${namespace}.${key}`, { ...config, namespace, key, scope });
  },

  /** @param {string} namespace @param {string} key @returns {any} */
  get(namespace, key) {
    const id = `${namespace}.${key}`;
    const config = configOf(id);
    return read(config, config.scope === "client" ? localStorage.getItem(id) : storedSetting(id)?._source.value);
  },

  /** @param {string} namespace @param {string} key @param {unknown} value @param {object} [options] */
  async set(namespace, key, value, options = {}) {
    const id = `${namespace}.${key}`;
    const config = configOf(id);
    const json = JSON.stringify(value === undefined ? config.default : value);
    if (config.scope === "world") {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      await (storedSetting(id)?.update({ value: json }, options) ?? Setting.create({ key: id, value: json }, options));
    } else if (localStorage.getItem(id) !== json) {
      localStorage.setItem(id, json);
      config.onChange?.(read(config, json), options);
    }
    return value;
  },
});
