/** `foundry.utils`. */

import { notModelled } from "./strict.mjs";

const ID_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

/** @param {unknown} value @returns {boolean} */
export function isPlainObject(value) {
  return typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** @param {number} [length] @returns {string} */
export function randomID(length = 16) {
  return Array.from({ length }, () => ID_CHARACTERS[Math.floor(Math.random() * ID_CHARACTERS.length)]).join("");
}

/** @param {unknown} value @returns {string} */
export function escapeHTML(value) {
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** Copies arrays and plain objects; anything else is shared. @template T @param {T} value @returns {T} */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepClone(inner)]));
}

/** @param {object} object @param {string} path @returns {any} */
export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  return path.split(".").reduce((at, key) => (at && typeof at === "object" && key in at ? at[key] : undefined), object);
}

/** @param {object} object @param {string} path @returns {boolean} */
export function hasProperty(object, path) {
  return getProperty(object, path) !== undefined;
}

/** @param {object} object @param {string} path @param {unknown} value @returns {boolean} Whether it changed. */
export function setProperty(object, path, value) {
  const keys = path.split(".");
  if (keys.some((key) => ["__proto__", "constructor", "prototype"].includes(key))) return false;
  const last = keys.pop();
  const holder = keys.reduce((at, key) => (at[key] ??= {}), object);
  const changed = holder[last] !== value;
  holder[last] = value;
  return changed;
}

/** Turns dotted keys into nesting, at every depth. @param {any} value @returns {any} */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlainObject(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expandObject(inner));
  return expanded;
}

/** @param {object} object @returns {Record<string, unknown>} */
export function flattenObject(object) {
  return Object.fromEntries(Object.entries(object).flatMap(([key, value]) => {
    if (!isPlainObject(value) || isEmpty(value)) return [[key, value]];
    return Object.entries(flattenObject(value)).map(([path, inner]) => [`${key}.${path}`, inner]);
  }));
}

/**
 * @param {object} original
 * @param {object} [other]
 * @param {{inplace?: boolean, overwrite?: boolean}} [options]
 * @returns {any}
 */
export function mergeObject(original, other = {}, { inplace = true, overwrite = true, ...rest } = {}) {
  if (!isEmpty(rest)) notModelled(`mergeObject's option ${Object.keys(rest)}`);
  const merged = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (isPlainObject(value) && isPlainObject(merged[key])) mergeObject(merged[key], value, { overwrite });
    else if (overwrite || merged[key] === undefined) merged[key] = value;
  }
  return merged;
}

/** @param {any} value @returns {boolean} */
export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return (Array.isArray(value) || isPlainObject(value)) && Object.keys(value).length === 0;
}

/** @param {any} a @param {any} b @returns {boolean} */
export function equals(a, b) {
  const comparable = (Array.isArray(a) && Array.isArray(b)) || (isPlainObject(a) && isPlainObject(b));
  if (!comparable) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && equals(a[key], b[key]));
}

const VERSION_ORDER = new Intl.Collator("en", { numeric: true });

/** @param {string | number} version @param {string | number} than @returns {boolean} */
export function isNewerVersion(version, than) {
  return VERSION_ORDER.compare(String(version), String(than)) > 0;
}

/** @param {Function} callback @param {number} delay @returns {(...args: unknown[]) => void} */
export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

/** @param {string} data @param {string} type @param {string} filename @returns {void} */
export function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}
