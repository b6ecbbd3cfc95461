/**
 * Writes on each card, in the browser that creates or changes it, what happened and where the combat stood.
 * What has no annotation was done while Winded was off or paused, or was a mere rewrite, and is never caught up on.
 */
import { adapter } from "../adapters/index.mjs";
import { setting } from "../settings.mjs";
import { actorOfCard } from "../teach/traits.mjs";
import { fightOf } from "../world/actors.mjs";
import { reportOf } from "./reading.mjs";
import { whereaboutsOf } from "./turns.mjs";

/** @import { Deed, Report } from "../adapters/adapter.d.ts" */
/** @import { Whereabouts } from "../foundry.d.ts" */

/** Begins the name of a step that refunds a card or spends it again. They alternate, and are numbered from 1. */
export const REFUND = "undo:";
/** The step that rolls an attack whose verdict is to follow, as the step `attack`. */
export const UNJUDGED = "unjudged";

/**
 * @param {Deed} deed
 * @returns {string} The name of the step that adds it to a card.
 */
export const stepOf = (deed) => (deed.type === "attack" && deed.unjudged ? UNJUDGED : deed.type);

/**
 * @param {Actor} actor
 * @param {ChatMessage} message
 * @returns {Whereabouts | null}
 */
function positionFor(actor, { speaker }) {
  const combat = fightOf(actor, speaker.scene);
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
 * @param {NonNullable<ChatMessage["flags"]["winded"]>} annotation
 * @returns {string[]} The names of the steps that a change adds to a card's life.
 */
function newSteps(before, after, { at, later = {}, copy }) {
  const had = [...Object.keys(later), ...(before?.deeds ?? []).map(stepOf)];
  const rolled = after.deeds.map(stepOf).filter((name) => !had.includes(name));
  const refunds = had.filter((name) => name.startsWith(REFUND)).length;
  const stands = refunds % 2 === 0;
  const turned = at !== undefined && !copy && before?.spent === stands && after.spent === !stands;
  return turned ? [...rolled, `${REFUND}${refunds + 1}`] : rolled;
}

/**
 * @param {ChatMessage} message
 * @param {Record<string, any>} changes On their way to the server. The annotation is added to them.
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

  const report = setting("mode") === "paused" ? null : reportOf(changed);
  if (report) {
    for (const name of newSteps(reportOf(stored), report, annotation)) {
      later[name] = { at: positionFor(report.actor, message), from: report.rolledOn?.(name) };
    }
  }
  if (Object.keys(later).length) annotation.later = later;
  if (!Object.keys(annotation).length) return;
  // Also where nothing is new, as a module may be replacing the flags whole.
  changes.flags ??= recursive ? {} : changed.flags;
  changes.flags.winded = annotation;
}
