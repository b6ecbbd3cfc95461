/** Stores the campaign in the world, as a save that only the bridge reads, with the chat time that it covers. */
import { setSetting, setting } from "../settings.mjs";
import { drained, played, resulted, viewChanged, welcomed } from "../signals.mjs";
import { forgetAll, keep } from "../storage.mjs";
import { onHook, reportTrouble } from "../trouble.mjs";
import { t } from "../words.mjs";
import { ask, connect, isConnected, link } from "./link.mjs";
import { mirror } from "./mirror.mjs";
import { forget, held, pending, unsaved } from "./outbox.mjs";
import { readUntil } from "./queue.mjs";
import { noteAge, recordVisit, wasRestored } from "./restores.mjs";

// Winded 0.1.0 stored no number, and its format is 1.
const SETTINGS_FORMAT = 2;
// One write serves a burst of play, and steady play cannot put it off for long. A macro's loop cannot flood the server.
const DELAY_MS = { quiet: 1000, longest: 4000, between: 200 };

/** @returns {Promise<boolean>} False if a newer Winded has written the settings, which are then left alone. */
export async function openWorld() {
  if (setting("format") > SETTINGS_FORMAT) {
    Object.assign(link, { state: "newer", reason: t("Save.NewerSettings", { format: setting("format") }) });
    viewChanged.emit();
    return false;
  }
  if (!setting("world")) await setSetting("world", foundry.utils.randomID());
  if (wasRestored()) {
    // The queue, and all else that this browser remembers, comes from play that this world has never had.
    forgetAll();
    keep("restored", setting("worldSave").stamp ?? "");
  }
  // With no save to compare, the journal's damage may be another computer's, or from after a backup.
  if (setting("format") < SETTINGS_FORMAT && setting("worldSave").time !== undefined) {
    await setSetting("untouched", true);
  }
  await Promise.all([setSetting("format", SETTINGS_FORMAT), recordVisit()]);
  noteAge("save");
  return true;
}

/** @returns {Promise<void>} Gives up a damaged save, and goes on from the journal with no harm to anyone. */
export async function discardSave() {
  await setSetting("untouched", true);
  await setSetting("worldSave", { ...setting("worldSave"), stamp: undefined, save: null });
  connect();
}

/** @param {boolean} keepsSide Whether the GM keeps the campaign in use, or takes the one that was set aside. */
export async function answerAdoption(keepsSide) {
  const about = mirror.line;
  await ask(keepsSide ? "keep_side" : "other_side", { about });
  if (about === mirror.line) mirror.adoption = null;
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let deadline = 0;
let lastAskedAt = 0;

/** @param {number} [withinMs] The save is stored once play pauses, or after this long. */
function saveSoon(withinMs = DELAY_MS.longest) {
  const now = performance.now();
  deadline = Math.min(timer ? deadline : Infinity, Math.max(now + withinMs, lastAskedAt + DELAY_MS.between));
  clearTimeout(timer);
  timer = setTimeout(() => saveNow().catch((error) => isConnected() && reportTrouble(t("Save.Title"), error)),
    Math.min(DELAY_MS.quiet, deadline - now));
}

/**
 * @param {import("../wire.d.ts").Result} result
 * @returns {boolean} Whether another computer would find in Foundry what led to it, as it would a card or a turn.
 */
function leavesATrace({ id }) {
  // An observation's results have ids of their own, and come before its answer.
  const cause = unsaved().find(({ message }) => message.id === id) ?? pending()[0];
  return Boolean(cause?.reading || cause?.routine);
}

/** @returns {Promise<void>} The bridge answers in order, so the save covers just the chat that has been read. */
export async function saveNow() {
  clearTimeout(timer);
  timer = undefined;
  // With no save to date the queue's play, a visit does, so that a restore to before it is noticed.
  if (!isConnected()) return recordVisit();
  if (link.state !== "driving" || held().length) return;
  const [last, { stamp }, covered] = [setting("worldSave"), mirror, unsaved().filter(({ overtaken }) => !overtaken)];
  const time = readUntil(covered, last.time ?? 0);
  const hasRead = time !== last.time && covered.some(({ message }) => message.card || message.gap?.cards);
  if (!hasRead && stamp === last.stamp) return forget(covered.filter(({ answered }) => answered));
  lastAskedAt = performance.now();
  const offered = await ask("save", { about: hasRead ? undefined : last.stamp });
  if (!offered) return;
  await setSetting("worldSave", { time, ...offered, serial: (setting("worldSave").serial ?? 0) + 1 });
  noteAge("save");
  forget(covered);
  await ask("saved", { about: offered.stamp });
}

/**
 * Stores the save at once, before the bridge is changed or its journal is replaced. It gives up on a bridge that does
 * not answer, as this browser's queue still holds all that it has sent.
 * @returns {Promise<unknown>}
 */
export function saveBeforeLeaving() {
  const timeout = new Promise((resolve) => setTimeout(resolve, link.isSilent ? 0 : DELAY_MS.longest));
  return Promise.race([saveNow().catch(() => {}), timeout]);
}

/** Runs in a GM's tab, once the game is ready. */
export function startSaving() {
  onHook("updateActor", (actor) => actor.isToken || noteAge("actors", actor.id));
  onHook("updateCombat", (combat) => noteAge("combats", combat.id));
  resulted.on((result) => saveSoon(leavesATrace(result) ? DELAY_MS.longest : 0));
  played.on(({ reading }) => isConnected() || saveSoon(reading ? DELAY_MS.longest : 0));
  // A calendar's ticks have no results, and must not put the save off.
  drained.on(() => timer || saveSoon());
  welcomed.on(() => {
    keep("restored", undefined);
    saveSoon();
  });
}
