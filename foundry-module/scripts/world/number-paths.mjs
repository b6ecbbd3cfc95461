/** Finds the numbers in an actor's data. A path is a GM's text, so it reaches only plain numbers under `system`. */

const PATH = /^system(\.\w[\w-]*)+$/;
const FORBIDDEN = ["__proto__", "constructor", "prototype", "parent"];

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
