/** Downloads, restores and erases the history that the built-in bridge keeps in this browser. */
import { builtIn } from "../link/bridges.mjs";
import { connect, link } from "../link/link.mjs";
import { saveBeforeLeaving } from "../link/world-save.mjs";
import { worldId } from "../settings.mjs";
import { t } from "../words.mjs";
import { confirmed } from "./dialog.mjs";
import { h } from "./dom.mjs";
import { runTask } from "./tasks.mjs";

// The browser needs the address only until the download has begun.
const KEEP_ADDRESS_MS = 60_000;

/** @returns {Promise<void>} */
export async function downloadBackup() {
  // A backup that matches the world's save can be restored with its undo intact.
  await saveBeforeLeaving();
  const href = URL.createObjectURL(await builtIn().backUp(worldId()));
  // The Swedish form of a date is year, month and day, here in the GM's own time zone.
  h("a", { href, download: `winded-${game.world.id}-${new Date().toLocaleDateString("sv")}.sqlite3` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

/**
 * @param {"Restore" | "Erase"} action
 * @param {() => Promise<void>} replace
 * @returns {Promise<void>} The world's save is brought up to date first, as the fatigue will come from there.
 */
async function replaceHistory(action, replace) {
  if (!(await confirmed(`Backup.${action}`))) return;
  await saveBeforeLeaving();
  await replace();
  // A bridge that had stopped for lack of room need not wait for its next try.
  if (link.state === "refused") connect();
  ui.notifications?.info(t(`Backup.${action}Done`));
}

/** Asks for a file, and restores it once the GM has confirmed. */
export function restoreBackup() {
  const onchange = (/** @type {any} */ { target: { files: [file] } }) =>
    file && runTask("restore", () => replaceHistory("Restore", () => builtIn().restore(worldId(), file)));
  h("input", { type: "file", onchange }).click();
}

/** @returns {Promise<void>} */
const eraseHistory = () => replaceHistory("Erase", () => builtIn().erase(worldId()));

/** @returns {Record<string, () => unknown>} What each button does, by its label. */
export function backupActions() {
  return {
    [t("Backup.Download")]: downloadBackup,
    [t("Backup.Restore")]: restoreBackup,
    [t("Backup.Erase")]: eraseHistory,
  };
}
