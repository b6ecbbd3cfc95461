/**
 * Notes on each card, in the browser that writes or changes it, when each deed was added and where the combat stood.
 * A card counts without them, but less exactly: a GM who was away cannot tell in which round it was made.
 */
import { adapter } from "../adapters/index.mjs";
import { setting } from "../settings.mjs";
import { actorOfCard } from "../teach/traits.mjs";
import { combatantsOf, fightOf, keyOf } from "../world/actors.mjs";
import { reportOf } from "./reading.mjs";
import { whereaboutsOf } from "./trackers.mjs";

/** @import { Report } from "../adapters/adapter.d.ts" */
/** @import { Whereabouts } from "../wire.d.ts" */

/** The step that a card has from its first refund on. */
export const REFUND = "undo:1";

/**
 * @param {Actor} actor
 * @param {ChatMessage} message
 * @returns {Whereabouts | null}
 */
function positionFor(actor, { speaker }) {
  const lists = (/** @type {Combat} */ each) => combatantsOf(each).includes(keyOf(actor));
  const combat = fightOf(actor, speaker.scene) ?? game.combats.find(lists);
  return combat ? whereaboutsOf(combat) : null;
}

/**
 * @param {ChatMessage} message
 * @param {Record<string, unknown>} options
 */
export function annotateMessage(message, options) {
  const { at, later } = message.flags.winded ?? {};
  if (at !== undefined) {
    // Another module posts an old card again. What was on it has counted.
    const counted = Object.fromEntries(Object.keys(later ?? {}).map((name) => [name, null]));
    return void message.updateSource({ flags: { winded: { copy: true, later: counted } } });
  }
  const speaker = actorOfCard(message);
  if (!speaker || setting("mode") === "paused") return;
  const note = adapter().note?.(message, options);
  message.updateSource({ flags: { winded: { at: positionFor(speaker, message), ...(note && { note }) } } });
}

/**
 * @param {Report | null} before
 * @param {Report} after
 * @returns {string[]} The names of the steps that a change adds to a card's life, unless it has had them.
 */
function newSteps(before, after) {
  const added = after.deeds.map(({ type }) => type).filter((type) => !before?.deeds.some((deed) => deed.type === type));
  return before?.spent && !after.spent ? [...added, REFUND] : added;
}

/**
 * @param {ChatMessage} message
 * @param {Record<string, any>} changes The changes that are about to be sent. The annotation is added to them.
 * @param {{recursive?: boolean}} options
 */
export function annotateChange(message, changes, { recursive = true }) {
  // Some modules change the card itself before they ask to, so only what is stored tells what is new.
  const [stored, changed] = [1, 2].map(() => /** @type {ChatMessage} */ (message.clone({}, { keepId: true })));
  changed.updateSource(foundry.utils.deepClone(changes), { recursive });
  const annotation = { ...stored.flags.winded, ...changed.flags.winded };
  const later = { ...stored.flags.winded?.later };
  // The server dates only a card's last change, and this one is about to replace it.
  for (const step of Object.values(later)) if (step) step.time ??= message._stats.modifiedTime ?? 0;

  const [before, after, isPaused] = [reportOf(stored), reportOf(changed), setting("mode") === "paused"];
  if (after && JSON.stringify([before?.deeds, before?.spent]) !== JSON.stringify([after.deeds, after.spent])) {
    for (const name of newSteps(before, after).filter((each) => !(each in later))) {
      later[name] = isPaused ? null : { at: positionFor(after.actor, message), from: after.rolledOn?.(name) };
    }
    if (!isPaused) later.changed = { at: null, time: null };
  }
  if (Object.keys(later).length) annotation.later = later;
  if (!Object.keys(annotation).length) return;
  // The notes are written even if nothing is new, as a module may be replacing all the flags.
  changes.flags ??= recursive ? {} : changed.flags;
  changes.flags.winded = annotation;
}
