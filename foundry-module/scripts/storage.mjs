/** What this browser keeps about this world across reloads. All its tabs share it. */
import { parse } from "./phrases.mjs";
import { worldId } from "./settings.mjs";

/**
 * @param {string} name
 * @returns {string}
 */
const keyFor = (name) => `winded-${worldId()}.${name}`;

/**
 * @param {string} name
 * @param {unknown} value Undefined removes it.
 * @returns {boolean} False if the storage is full.
 */
export function keep(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(keyFor(name));
    else localStorage.setItem(keyFor(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @returns {any} Null if nothing is kept.
 */
export function kept(name) {
  return parse(localStorage.getItem(keyFor(name)) ?? "null");
}

/**
 * @param {string} prefix
 * @returns {any[]} All that is kept under names that begin with it.
 */
export function allKept(prefix) {
  const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(keyFor(prefix)));
  return entries.map(([, json]) => JSON.parse(json));
}

/** Empties what is kept of this world, but for the browser's name. */
export function forgetAll() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(keyFor("")) && key !== keyFor("client"));
  for (const key of keys) localStorage.removeItem(key);
}
