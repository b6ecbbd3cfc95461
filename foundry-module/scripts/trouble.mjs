/** Keeps an error in one actor, card or hook from stopping the others, and keeps it for the tab to show. */
import { viewChanged } from "./signals.mjs";

/** @typedef {Actor | ChatMessage | string} Place An actor, a chat card, or the name of a hook. */

const MOST_KEPT = 20;

/** The latest error in each place, oldest first. @type {Map<Place, string>} */
export const troubles = new Map();

/**
 * @param {Place} where
 * @param {any} error
 */
export function reportTrouble(where, error) {
  console.error("Winded", typeof where === "string" ? where : where.uuid, error);
  remember(where, error);
}

/**
 * @param {Place} where
 * @param {any} error
 */
function remember(where, error) {
  const text = String(error?.message ?? error);
  if (troubles.get(where) === text) return;
  troubles.set(where, text);
  if (troubles.size > MOST_KEPT) troubles.delete([...troubles.keys()][0]);
  viewChanged.emit();
}

/**
 * @template T
 * @param {Place} where
 * @param {() => T} work
 * @returns {T | undefined} What the work gives. If it throws or rejects, that is reported and it gives undefined.
 */
export function attempt(where, work) {
  const report = (/** @type {unknown} */ error) => void reportTrouble(where, error);
  try {
    const result = work();
    return result instanceof Promise ? /** @type {T} */ (result.catch(report)) : result;
  } catch (error) {
    return report(error);
  }
}

/**
 * `Hooks.on`, with the handler's errors reported under the hook's name.
 * @type {typeof Hooks.on}
 */
export const onHook = (/** @type {any} */ hook, /** @type {any} */ handler) =>
  Hooks.on(hook, (/** @type {unknown[]} */ ...args) => attempt(hook, () => handler(...args)));

/** Errors in timers, clicks and signals reach only the window. Winded's are known by their stack. */
export function watchForTrouble() {
  const notice = (/** @type {any} */ error) => error?.stack?.includes("/modules/winded/") && remember("Winded", error);
  addEventListener("error", ({ error }) => notice(error));
  addEventListener("unhandledrejection", ({ reason }) => notice(reason));
}
