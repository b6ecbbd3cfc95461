/** Finds the numbers in an actor's data. A path is a GM's text, so it reaches only plain numbers under `system`. */

const PATH = /^system(\.\w[\w-]*)+$/;
const FORBIDDEN = ["__proto__", "constructor", "prototype", "parent"];
// A number that lies deeper than this is not offered, though its path may be typed.
const DEEPEST = 4;
// The bridge takes no more numbers, and none larger.
export const MOST_NUMBERS = 50;
export const LARGEST = 1_000_000;

/** @type {(value: unknown) => boolean} Foundry would write a path through a list as an object, and lose the list. */
const hasFields = (value) => !!value && typeof value === "object" && !Array.isArray(value);

/**
 * @param {object} data An actor, or what is stored of one.
 * @param {string} path
 * @returns {number | undefined}
 */
export function numberAt(data, path) {
  const steps = path.split(".");
  if (!PATH.test(path) || steps.some((step) => FORBIDDEN.includes(step))) return undefined;
  const found = steps.reduce((/** @type {any} */ within, step) => (hasFields(within) ? within[step] : undefined), data);
  return Number.isFinite(found) ? found : undefined;
}

/**
 * @param {{system: object}} data An actor, or what is stored of one.
 * @returns {string[]} The path of each number in it.
 */
export function numberPaths(data) {
  /** @type {(within: object, path: string, depth: number) => string[]} */
  const walk = (within, path, depth) => Object.entries(within).flatMap(([key, value]) => {
    // A prepared sheet also holds whole documents, such as its armor, which lead back to the actor.
    if (!hasFields(value) || value.documentName) return typeof value === "number" ? `${path}.${key}` : [];
    return depth < DEEPEST ? walk(value, `${path}.${key}`, depth + 1) : [];
  });
  return walk(data.system, "system", 1).filter((path) => numberAt(data, path) !== undefined);
}
