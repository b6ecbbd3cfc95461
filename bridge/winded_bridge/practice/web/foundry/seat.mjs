/** Which table this page sits at, and as whom: the query string, with its defaults. */

const query = new URLSearchParams(location.search);

/**
 * @param {string} name
 * @param {RegExp} allowed
 * @param {string} fallback
 * @returns {string}
 */
function parameter(name, allowed, fallback) {
  const value = query.get(name) ?? fallback;
  if (!allowed.test(value)) throw new Error(`The practice table has no ${name} "${value}".`);
  return value;
}

export const generation = Number(parameter("generation", /^1[34]$/, "14"));

export const seat = {
  world: parameter("world", /^[\w-]{1,60}$/, "practice"),
  user: parameter("user", /^(gm|gm2|alice|bob)$/, "gm"),
  system: parameter("system", /^[a-z][\w.-]{0,30}$/, generation === 14 ? "dnd5e-6" : "dnd5e-5.3"),
  theme: parameter("theme", /^(dark|light)$/, "dark"),
  lang: parameter("lang", /^[a-z]{2}$/, "en"),
  pair: parameter("pair", /^(on|off)$/, "on") === "on",
  /** Whether to draw a card for each token, which is most of the page's work. */
  cards: parameter("cards", /^(on|off)$/, "on") === "on",
  /** Whether a new round moves the clock before or after the combat's own hooks: Foundry documents no order. */
  clockFirst: parameter("clock", /^(before|after)$/, "after") === "before",
  /** Other modules to report as active. */
  modules: query.getAll("module"),
};

/**
 * @param {Record<string, string>} changes
 * @returns {string} This page's address with some parameters changed.
 */
export function addressWith(changes) {
  return `?${new URLSearchParams({ ...Object.fromEntries(query), ...changes })}`;
}
