/** Words the bridge's sentences, and the module's own, in this user's language. */

/** @typedef {{$: string, text: string, values?: Record<string, any>}} Keyed A sentence as the bridge sends it. */

export const FEET_PER_UNIT = { feet: 1, meters: 10 / 3, squares: 5 };

/** The entry point sets this from the adapter. @type {{speedUnit: () => keyof typeof FEET_PER_UNIT}} */
export const table = { speedUnit: () => "feet" };

/** @type {Map<string, Intl.NumberFormat>} */
const numberFormats = new Map();
/** @type {Intl.PluralRules | undefined} */
let pluralRules;
/** @type {WeakMap<Error, string>} */
const sentences = new WeakMap();

/**
 * @param {number} number
 * @param {string} format What follows the colon in its blank. `+`, `%` and `,` are understood.
 * @returns {string}
 */
function numberText(number, format) {
  const signDisplay = format.includes("+") ? "always" : "auto";
  const style = format.includes("%") ? "percent" : "decimal";
  // Making a format takes far longer than using one.
  const formatter = numberFormats.get(format)
    ?? new Intl.NumberFormat(game.i18n.lang, { signDisplay, style, useGrouping: format.includes(",") });
  numberFormats.set(format, formatter);
  return formatter.format(number);
}

/**
 * @param {string} key In the language files. If it has plural forms, `values.count` chooses among them.
 * @param {Record<string, any>} values
 * @returns {string | undefined} Undefined if no language file has the key.
 */
export function translate(key, values) {
  pluralRules ??= new Intl.PluralRules(game.i18n.lang);
  const form = "count" in values ? pluralRules.select(values.count) : "other";
  const keys = [key, `${key}.${form}`, `${key}.other`];
  // A translation may have plural forms where the English has none, so all of its own keys come first.
  const found = keys.find((each) => game.i18n.has(each, false)) ?? keys.find((each) => game.i18n.has(each));
  return found && game.i18n.localize(found).replace(/{(\w+):?([^}]*)}/g, (_, name, format) => {
    if (typeof values[name] === "number") return numberText(values[name], format);
    return format === "lower" ? values[name].toLocaleLowerCase(game.i18n.lang) : values[name];
  });
}

/**
 * @param {string} id
 * @returns {string | undefined} The game system's own name for that condition.
 */
export function statusLabel(id) {
  const name = Object.values(CONFIG.statusEffects).find((status) => status.id === id)?.name;
  return name && game.i18n.localize(name);
}

/**
 * @param {number} time
 * @returns {string}
 */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Iterable<string>} items
 * @param {boolean} [conjunction] Whether to join the last with "and".
 * @returns {string}
 */
export function listed(items, conjunction) {
  const format = new Intl.ListFormat(game.i18n.lang, conjunction ? {} : { type: "unit", style: "short" });
  return format.format(Array.from(items, String));
}

/**
 * @param {number} feet
 * @returns {string} That distance in the table's unit.
 */
export function distance(feet) {
  const unit = table.speedUnit();
  return translate(`WINDED.Distance.${unit}`, { count: feet / FEET_PER_UNIT[unit] }) ?? "";
}

/**
 * @param {Keyed} keyed
 * @returns {string}
 */
function worded({ $: key, text, values = {} }) {
  if (key === "join") return values.parts.join(values.separator);
  if (key === "list") return listed(values.parts, values.conjunction);
  if (key === "page") {
    const markup = `${values.markup}`.replace('lang="en"', `lang="${game.i18n.lang}"`);
    return markup.replace(/<(\d+)>/g, (_, n) => foundry.utils.escapeHTML(`${values.sentences[n]}`));
  }
  if (key === "status") return statusLabel(values.id) ?? text;
  if (key === "distance") return distance(values.feet);
  return translate(key.startsWith("WINDED.") ? key : `WINDED_BRIDGE.${key}`, values) ?? text;
}

/** It reads as text in this user's language, but is stored and sent on by its key, for other users' browsers. */
class Phrase extends String {
  /** @param {Keyed} keyed */
  constructor(keyed) {
    super(worded(keyed));
    this.toJSON = () => keyed;
  }
}

/**
 * @param {string} key One of the module's own, under `WINDED.`
 * @returns {string} A sentence to store where other users will read it.
 */
export function phrase(key) {
  return /** @type {any} */ (new Phrase({ $: `WINDED.${key}`, text: game.i18n.localize(`WINDED.${key}`) }));
}

/**
 * @param {string} sentence
 * @param {string} [message] The same, in words for a macro's author.
 * @returns {Error} It holds only ordinary strings, as a macro may catch it.
 */
export function refusal(sentence, message = sentence) {
  const error = new Error(message, { cause: `${sentence}` });
  sentences.set(error, sentence);
  return error;
}

/**
 * @param {Error} error
 * @returns {string} What to send to another user's browser, which words a refusal in its own language.
 */
export const sentenceOf = (error) => sentences.get(error) ?? error.message;

/**
 * @param {string} json
 * @returns {any} The value, with each sentence in it worded. Compare those as strings, never with `===`.
 */
export function parse(json) {
  return JSON.parse(json, (_, value) => (typeof value?.$ === "string" && "text" in value ? new Phrase(value) : value));
}

/**
 * @template T
 * @param {T} value
 * @returns {T} A copy in which each sentence is an ordinary string, as macros and Foundry's documents need.
 */
export function plain(value) {
  return value && JSON.parse(JSON.stringify(value, function (key, each) {
    return this[key] instanceof Phrase ? `${this[key]}` : each;
  }));
}
