/** Opens what earlier releases have left in this browser and in the world. */
import { clockEvent } from "./capture/clock.mjs";
import { KEPT_AS, post } from "./link/outbox.mjs";
import { save, setting } from "./settings.mjs";
import { allKept, keep } from "./storage.mjs";
import { chatTime } from "./world/chat-time.mjs";

/**
 * Up to 0.2.1 the queue held bare events, and those that had been answered were kept apart until the next save.
 * @param {{event: any, at: number, order: number, inChat?: boolean}} queued
 * @param {boolean} answered
 * @returns {boolean} False if the storage is full.
 */
function requeue({ event, at, order, inChat }, answered) {
  const isLook = /^(sheet|tick):/.test(event.id);
  const routine = isLook || ["forget", "combat_end"].includes(event.type);
  const reading = isLook || inChat || ["turn", "move"].includes(event.type);
  const message = { type: "observe", id: event.id, event };
  return keep(KEPT_AS + event.id, { message, at, order, routine, reading, answered });
}

/** @returns {Promise<void>} Runs in a GM's tab, before the queue is loaded. */
export async function migrate() {
  for (const { queued, after } of allKept("unsaved.")) {
    if (after !== setting("worldSave").stamp || requeue(queued, true)) keep(`unsaved.${queued.event.id}`, undefined);
  }
  for (const queued of allKept("outbox.")) if (requeue(queued, false)) keep(`outbox.${queued.event.id}`, undefined);
  for (const name of ["cursor", "positions", "line", "ownSave"]) keep(name, undefined);
  // Up to 0.2.1 a card with no notes was one that was not to count.
  if (!setting("watchedSince")) await save("watchedSince", chatTime() || 1);
}

/** Release 0.1.0 kept a jump of the clock in a setting until the GM explained it. The bridge now keeps that. */
export function postOldJump() {
  const [{ id, seconds }, now] = [setting("jump"), game.time.worldTime];
  if (seconds) post(clockEvent({ was: now - seconds, now, id })).then(() => save("jump", {}));
}

/** @returns {import("./wire.d.ts").Movement[]} Up to 0.2.1 a move was noted on the combatant who was up. */
export function oldMoves() {
  const names = game.combats.contents.flatMap(({ combatants }) =>
    combatants.contents.flatMap(({ flags }) => Object.keys(flags.winded ?? {})));
  return names.flatMap((name) => {
    const [, combat, round, actor] = name.match(/^move:(\w{16}):(\d{1,4}):([\w-]{1,200})$/) ?? [];
    return actor ? { combat, round: Number(round), actor: actor.replaceAll("-", "."), moved: true } : [];
  });
}
