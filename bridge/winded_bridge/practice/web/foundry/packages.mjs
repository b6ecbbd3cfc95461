/** Loads a module from its manifest, and holds its translations. */

import { Collection } from "./collection.mjs";
import { generation, seat } from "./seat.mjs";
import { channels } from "./socket.mjs";
import { strict } from "./strict.mjs";
import { getProperty, mergeObject } from "./utils.mjs";

const MANIFEST_KEYS = [
  "id", "title", "description", "authors", "url", "license", "readme", "bugs", "changelog", "flags", "media", "version",
  "compatibility", "scripts", "esmodules", "styles", "languages", "packs", "packFolders", "relationships", "socket",
  "manifest", "download", "protected", "exclusive", "persistentStorage", "coreTranslation", "library", "documentTypes",
  ...(generation >= 14 ? ["type"] : []),
];

const translations = {};
// In any other language, this holds the English.
const fallback = {};

/** @type {(strings: object, key: string) => string | undefined} */
const lookUp = (strings, key) => [getProperty(strings, key)].find((value) => typeof value === "string");

export const modules = new Collection();

export const i18n = strict("game.i18n", {
  lang: seat.lang,
  translations,

  /** @param {string} key @param {boolean} [orFallback] @returns {boolean} */
  has: (key, orFallback = true) => (lookUp(translations, key) ?? lookUp(orFallback ? fallback : {}, key)) !== undefined,

  /** @param {string} key @returns {string} The key itself if there is no such string. */
  localize: (key) => lookUp(translations, key) ?? lookUp(fallback, key) ?? key,

  /** @param {string} key @param {object} [data] @returns {string} */
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),
});

/** @param {string} path @returns {Promise<any>} */
export async function fetchJson(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be loaded: ${response.status}.`);
  return response.json();
}

/** @param {{id: string, title?: string, version?: string, flags?: object}} manifest @returns {void} */
export function activate({ id, title = id, version = "1.0.0", flags = {} }) {
  modules.set(id, strict(`the module ${id}`, { id, title, version, flags, active: true, api: undefined }));
}

/**
 * Runs a module's scripts and adds its styles.
 * @param {string} id
 * @returns {Promise<() => Promise<void>>} Loads its translations, which Foundry does only after `init`.
 */
export async function loadModule(id) {
  const folder = `/modules/${id}`;
  const { esmodules = [], styles = [], languages = [], ...manifest } = await fetchJson(`${folder}/module.json`);
  const unknown = Object.keys(manifest).find((key) => !MANIFEST_KEYS.includes(key));
  if (unknown) console.error(`The manifest of ${id} has the key "${unknown}", which v${generation} does not know.`);
  activate(manifest);
  if (manifest.socket) channels.add(`module.${id}`);
  const sheet = document.createElement("style");
  sheet.textContent = styles.map((style) => `@import "${folder}/${style.src ?? style}" layer(modules);`).join("\n");
  const styled = new Promise((resolve) => Object.assign(sheet, { onload: resolve, onerror: resolve }));
  document.head.append(sheet);
  for (const script of esmodules) await import(`${folder}/${script}`);
  if (styles.length) await styled;
  return async () => {
    for (const { lang, path } of languages.filter((each) => each.lang === i18n.lang || each.lang === "en")) {
      mergeObject(lang === i18n.lang ? translations : fallback, await fetchJson(`${folder}/${path}`));
    }
  };
}
