/** How the module's parts hear of each other without importing each other. */

/** @import { Result, Welcome } from "./wire.d.ts" */
/** @import { Settings } from "./foundry.d.ts" */

/**
 * @template T
 * @returns {{on: (listener: (value: T) => unknown) => void, emit: (value: T) => void}}
 */
function signal() {
  // Its listeners run in order, and one that throws does not stop the rest.
  const target = new EventTarget();
  return {
    on: (listener) => target.addEventListener("signal", (/** @type {any} */ { detail }) => listener(detail)),
    emit: (detail) => void target.dispatchEvent(new CustomEvent("signal", { detail })),
  };
}

/** @type {ReturnType<typeof signal<Welcome>>} */
export const welcomed = signal();

/** A result that is news, whichever tab sent the event. @type {ReturnType<typeof signal<Result>>} */
export const resulted = signal();

/** An earlier result, of which the last driver may not have told. @type {ReturnType<typeof signal<Result>>} */
export const missed = signal();

/** @type {ReturnType<typeof signal<void>>} */
export const linkChanged = signal();

/** Play has been queued for the bridge. @type {ReturnType<typeof signal<{reading?: boolean}>>} */
export const played = signal();

/** The last queued event has been answered or discarded. @type {ReturnType<typeof signal<void>>} */
export const drained = signal();

/** @type {ReturnType<typeof signal<keyof Settings>>} */
export const settingChanged = signal();

/** The GM's tab says that this player's prices may have changed. @type {ReturnType<typeof signal<void>>} */
export const outdated = signal();

/** Something else that the tab shows has changed. @type {ReturnType<typeof signal<void>>} */
export const viewChanged = signal();
