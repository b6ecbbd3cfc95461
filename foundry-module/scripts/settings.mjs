/** Winded's settings. What only a GM may decide lives here and not in flags, which players can write. */
import { settingChanged } from "./signals.mjs";

/** @import { Settings } from "./foundry.d.ts" */

/** @type {Settings} */
const DEFAULTS = {
  address: "ws://127.0.0.1:8765",
  key: "",
  prefersBuiltIn: false,
  world: "",
  format: 1,
  mode: "on",
  resumesTo: "on",
  chat: "changes",
  dice: "automatic",
  activity: "idle",
  captor: {},
  linked: "",
  closed: [],
  worldSave: {},
  watchedSince: 0,
  untouched: false,
  records: [],
  jump: {},
  restMove: 0,
  party: [],
  marks: [],
  aliases: [],
  followers: [],
  lessons: [],
  travel: [],
  hinted: false,
};

// Players can read world settings, and could redirect the key if they could change the address.
const IN_THIS_BROWSER = ["address", "key", "prefersBuiltIn"];

/** Worlds have stored these settings under other keys since the first release. @type {Record<string, string>} */
const STORED_AS = { worldSave: "cursor" };
const storedKey = (/** @type {string} */ key) => STORED_AS[key] ?? key;

/** These values are on their way to the server. They are read from here, so two quick changes build on each other. */
const unsaved = new Map();
/** Later writes wait for a setting's first. Until that is stored, Foundry would make a new document for each. */
const firstWrites = new Map();

/** @returns {any} The settings' API, which takes one literal key at a time where we pass a variable. */
const store = () => game.settings;

/** @returns {void} */
export function registerSettings() {
  for (const [key, value] of Object.entries(DEFAULTS)) {
    store().register("winded", storedKey(key), {
      scope: IN_THIS_BROWSER.includes(key) ? "client" : "world",
      config: false,
      type: value.constructor,
      default: value,
      onChange: () => settingChanged.emit(/** @type {keyof Settings} */ (key)),
    });
  }
}

/**
 * @template {keyof Settings} K
 * @param {K} key
 * @returns {Settings[K]}
 */
export function setting(key) {
  return unsaved.has(key) ? unsaved.get(key) : storedSetting(key);
}

/**
 * @template {keyof Settings} K
 * @param {K} key
 * @returns {Settings[K]} The value leaves out a change that is still on its way to the server.
 */
export function storedSetting(key) {
  return store().get("winded", storedKey(key));
}

/**
 * @template {keyof Settings} K
 * @param {K} key
 * @param {Settings[K]} value
 * @returns {Promise<void>}
 */
export async function setSetting(key, value) {
  if (JSON.stringify(value) === JSON.stringify(setting(key))) return;
  unsaved.set(key, value);
  try {
    if (firstWrites.has(key)) await firstWrites.get(key);
    const write = store().set("winded", storedKey(key), value);
    if (!firstWrites.has(key)) firstWrites.set(key, Promise.allSettled([write]));
    await write;
  } finally {
    if (unsaved.get(key) === value) unsaved.delete(key);
  }
}

/**
 * Changes one entry of a list of pairs.
 * @template {"party" | "marks" | "aliases"} K
 * @param {K} key
 * @param {string} name
 * @param {Settings[K][number][1] | undefined} value Undefined removes the entry.
 * @returns {Promise<void>}
 */
export function setPair(key, name, value) {
  const others = setting(key).filter(([other]) => other !== name);
  return setSetting(key, /** @type {Settings[K]} */ (value === undefined ? others : [...others, [name, value]]));
}

/** @returns {string} The bridge's name for this world. A duplicated world has the same setting, but another id. */
export function worldId() {
  return `${setting("world")}.${game.world.id}`;
}
