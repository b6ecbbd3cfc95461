/** Work that a click begins. The tab is redrawn as it begins and ends, and a second click does not begin it again. */
import { viewChanged } from "../signals.mjs";
import { warnOf } from "../words.mjs";

/** The names of the tasks that have not ended. @type {Set<string>} */
export const running = new Set();

/**
 * @param {string} name
 * @param {() => unknown} work If it fails, the user is told why.
 * @returns {Promise<void>}
 */
export async function runTask(name, work) {
  if (running.has(name)) return;
  running.add(name);
  viewChanged.emit();
  await Promise.resolve().then(work).catch(warnOf);
  running.delete(name);
  viewChanged.emit();
}
