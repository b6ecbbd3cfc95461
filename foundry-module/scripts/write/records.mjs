/**
 * Each actor's record of the running totals that it has had, and how far that record can be trusted on this link.
 * An import can replace an actor's flags, so a world setting keeps a copy of each record.
 */
import { link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { setSetting, setting } from "../settings.mjs";
import { actorOf } from "../world/actors.mjs";
import { hasUnknownPlay, latestRecord, RECORD_VERSION } from "./totals.mjs";

/** @import { TotalsRecord } from "../foundry.d.ts" */
/** @import { Condition, Welcome } from "../wire.d.ts" */
/** @typedef {Pick<Condition, "damage" | "numbers">} Owed */

/** The totals that count as applied, whatever the actor's record says. @type {Map<string, Owed>} */
const waived = new Map();
/** Each actor's totals when this link began, which may be another journal's. @type {Record<string, Owed>} */
let atWelcome = {};
let seqAtWelcome = 0;
/** The actors whose record has been written on this link. @type {Set<string>} */
const recorded = new Set();
let catchingUp = true;

/** @param {Welcome} welcome */
export function beginLink({ actors, seq }) {
  [atWelcome, seqAtWelcome, catchingUp] = [actors, seq, true];
  recorded.clear();
}

/** @returns {boolean} Whether the play that was queued, or missed, when this link began may still be going out. */
export const isCatchingUp = () => catchingUp || link.state !== "driving";

/** Is called once that play has all been answered. */
export function endCatchingUp() {
  catchingUp = false;
}

/**
 * @param {string} key The actor whose totals so far are to count as applied.
 * @param {Partial<Owed>} [had] Any that count only so far.
 */
export function waive(key, had) {
  if (link.state !== "watching") waived.set(key, { damage: 0, ...mirror.conditions.get(key), ...had });
}

/** @param {string} key The actor whose record now agrees with its waived totals. */
export function endWaiver(key) {
  waived.delete(key);
}

/**
 * The flag has the name `damage`, as stored worlds hold it under that.
 * @param {Actor} actor
 * @returns {TotalsRecord | null | undefined} Its record, even if its flag is lost or out of date.
 */
export function recordOf(actor) {
  return latestRecord(actor.flags.winded?.damage, setting("records").find(({ uuid }) => uuid === actor.uuid)?.damage);
}

/**
 * @template T
 * @param {string} key
 * @param {TotalsRecord | null | undefined} record
 * @param {(owed: Owed) => T} pick Chooses one running total.
 * @returns {import("./totals.mjs").Totals<T>} What the bridge says of it.
 */
export function totalsOf(key, record, pick) {
  const of = (/** @type {Owed=} */ owed) => owed && pick(owed);
  return {
    total: of(mirror.conditions.get(key)),
    atWelcome: of(atWelcome[key]),
    waived: of(waived.get(key)),
    unknownPlay: !recorded.has(key) && hasUnknownPlay(record, mirror.line, seqAtWelcome),
    catchingUp: isCatchingUp(),
  };
}

/**
 * @param {string} key
 * @param {Actor} actor
 * @param {Pick<TotalsRecord, "total" | "taken" | "form" | "numbers">} totals
 * @returns {TotalsRecord} The record that is about to be written.
 */
export function nextRecord(key, actor, totals) {
  const serial = (Number(recordOf(actor)?.serial) || 0) + 1;
  recorded.add(key);
  return { version: RECORD_VERSION, serial, ...totals, uuid: actor.uuid, line: mirror.line, stamp: mirror.stamp ?? "" };
}

/**
 * The copy is written after the flags, so it never tells of something that was not done.
 * @param {Actor[]} actors The actors that have just been written.
 * @returns {Promise<void>}
 */
export function copyRecords(actors) {
  const living = setting("records").filter(({ uuid }) => actorOf(uuid)?.uuid === uuid);
  const copies = new Map(living.map((copy) => [copy.uuid, copy]));
  for (const { uuid, flags } of actors) {
    const damage = latestRecord(flags.winded?.damage, copies.get(uuid)?.damage);
    // A duplicate, or an unlinked token, carries the record of the actor that it was made from.
    if (damage?.uuid === uuid) copies.set(uuid, foundry.utils.deepClone({ uuid, damage }));
  }
  return setSetting("records", [...copies.values()]);
}
