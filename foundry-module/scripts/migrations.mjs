/** Opens what earlier releases have left in this browser and in the world. */
import { adapter } from "./adapters/index.mjs";
import { clockEvent } from "./capture/clock.mjs";
import { KEPT_AS, post } from "./link/outbox.mjs";
import { setSetting, setting } from "./settings.mjs";
import { allKept, keep } from "./storage.mjs";
import { attempt } from "./trouble.mjs";
import { actorOf, formOf, keyOf } from "./world/actors.mjs";
import { chatTime } from "./world/chat-time.mjs";
import { numberOn } from "./write/numbers.mjs";
import { recordOf } from "./write/records.mjs";
import { deletionOf, tracedActors } from "./write/traces.mjs";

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

/**
 * Up to 0.2.1 the levels of exhaustion that house rules gave had a record of their own. Those that are still there
 * count as applied.
 * @param {any} form An actor, or a shape that one has taken.
 * @returns {Promise<void>}
 */
async function takeInLevels(form) {
  const levels = form.flags.winded?.levels ?? setting("records").find(({ uuid }) => uuid === form.uuid)?.levels;
  if (!levels) return;
  const [actor, value] = [actorOf(keyOf(form)) ?? form, numberOn(form, "exhaustion")?.value ?? 0];
  const [record, given] = [recordOf(actor), Math.min(levels.given, value - levels.floor)];
  if (given > 0 && formOf(actor) === form && !record?.numbers) {
    const numbers = [{ name: "exhaustion", total: given, temporary: given, floor: value - given }];
    const blank = { total: 0, taken: [], uuid: actor.uuid, form: form.uuid };
    await actor.update({ "flags.winded.damage": { ...blank, ...record, serial: (record?.serial ?? 0) + 1, numbers } });
  }
  if (form.flags.winded?.levels) await form.update(deletionOf("flags.winded", "levels"));
}

/**
 * Up to 0.2.1 Winded's effect granted pf2e's Fatigued. Left there, it would be read as the actor's own.
 * @param {any} actor
 * @returns {Promise<void>}
 */
async function dropGrantedFatigue(actor) {
  const grants = (/** @type {any} */ { flags }) => flags.winded?.asked?.includes("Item.HL2l2VRSaQHu9lUw");
  // The writer makes the effect again, without it.
  if (adapter().effectType === "Item") await actor.items.find(grants)?.delete({ winded: true });
}

/** @returns {Promise<void>} Runs in a GM's tab, before the queue is loaded. */
export async function migrate() {
  for (const { queued, after } of allKept("unsaved.")) {
    if (after !== setting("worldSave").stamp || requeue(queued, true)) keep(`unsaved.${queued.event.id}`, undefined);
  }
  for (const queued of allKept("outbox.")) if (requeue(queued, false)) keep(`outbox.${queued.event.id}`, undefined);
  for (const name of ["cursor", "positions", "line", "ownSave", "age."]) keep(name, undefined);
  for (const actor of tracedActors()) {
    for (const change of [takeInLevels, dropGrantedFatigue]) await attempt(actor, () => change(actor));
  }
  await setSetting("records", setting("records").flatMap(({ uuid, damage }) => (damage ? { uuid, damage } : [])));
  // Up to 0.2.1 a card with no notes was one that was not to count.
  if (!setting("watchedSince")) await setSetting("watchedSince", chatTime() || 1);
}

/** Release 0.1.0 kept a jump of the clock in a setting until the GM explained it. The bridge now keeps that. */
export function postOldJump() {
  const [{ id, seconds }, now] = [setting("jump"), game.time.worldTime];
  if (seconds) post(clockEvent({ was: now - seconds, now, id })).then(() => setSetting("jump", {}));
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
