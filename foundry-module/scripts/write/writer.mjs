/**
 * Makes actors match their conditions. Only the driving tab writes, one batch at a time.
 * Players wait for the penalty, so a batch writes effects first, and only then hit points, flags and chat.
 */
import { describe } from "../capture/sheets.mjs";
import { link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { queuedEvents } from "../link/outbox.mjs";
import { setSetting, setting } from "../settings.mjs";
import { drained, missed, resulted, settingChanged, welcomed } from "../signals.mjs";
import { attempt, reportTrouble } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { actorOf, formOf, keyOf, nameOf } from "../world/actors.mjs";
import { announce } from "./announce.mjs";
import { audienceOf } from "./audience.mjs";
import { changesDue } from "./changes.mjs";
import { matchEffects, watchEffects } from "./effects.mjs";
import { noteFaints, resumeUndone } from "./interrupted.mjs";
import { askedNumbers, hasNumbers, removeTemporary } from "./numbers.mjs";
import { beginLink, copyRecords, endCatchingUp, isCatchingUp, waive } from "./records.mjs";
import { deletionOf, tracedActors } from "./traces.mjs";
import { publicReasons, viewChanges } from "./view.mjs";

/** @import { Changes } from "./changes.mjs" */
/** @typedef {Changes["updates"]} Updates */

/** The keys of the actors to write next, each with its news. @type {Map<string, import("./reasons.mjs").News[]>} */
let due = new Map();
/** The results to post to chat with the next batch. @type {import("../wire.d.ts").Result[]} */
const unannounced = [];
/** The actors whose record may be waiting for the play that was queued, or missed. @type {Set<string>} */
const awaitingPlay = new Set();
/** The numbers that the rules last asked of each sheet. */
let numbersAsked = "";
/** @type {Promise<void>} */
let writing = Promise.resolve();

/**
 * @param {Iterable<string>} keys
 * @returns {Promise<void>} Resolves when those actors have been written.
 */
export function sync(keys) {
  const idle = !due.size;
  for (const key of keys) due.set(key, due.get(key) ?? []);
  if (idle && due.size) writing = writing.then(writeDue).catch(reportError);
  return writing;
}

/**
 * Counts these actors' running totals so far as applied, and leaves their hit points and numbers alone.
 * @param {string[]} keys
 * @returns {Promise<void>}
 */
function waiveDamage(keys) {
  for (const key of keys) waive(key);
  return sync(keys);
}

/** @returns {boolean} */
function mayWrite() {
  return link.state === "driving" && setting("mode") !== "paused";
}

/** @returns {Promise<void>} */
async function writeDue() {
  // An actor whose sheet is on its way to the bridge keeps its effects until the bridge answers.
  const arriving = new Set(queuedEvents().map(({ type, actor }) => type === "actor" && actor));
  const batch = [...due].filter(([key]) => mirror.conditions.has(key) || !arriving.has(key));
  const results = unannounced.splice(0);
  due = new Map();
  if (!mayWrite()) return;
  const actors = batch.flatMap(([key, news]) => {
    const actor = attempt(key, () => actorOf(key));
    return actor ? [{ key, news, actor }] : [];
  });
  await Promise.all(actors.map(({ key, actor }) => guarded(actor, () => matchEffects(formOf(actor), shown(key)))));
  // From here to the write nothing is awaited, so that no other damage can slip in between.
  if (!mayWrite()) return;
  reportNumbers(actors);
  const everyone = actors.map(({ key, actor, news }) => {
    /** @type {Changes} */
    const changes = { updates: new Map() };
    if (isCatchingUp()) awaitingPlay.add(key);
    guarded(actor, () => {
      add(changes.updates, actor, viewChanges(actor, mirror.conditions.get(key), news));
      const { updates, finish } = changesDue(key, actor, !!shown(key));
      for (const [each, update] of updates) add(changes.updates, each, update);
      changes.finish = finish && (() => finish().then(() => void sync([key])));
    });
    return changes;
  });
  await Promise.all([
    updateAll(everyone.filter(({ updates }) => updates.size)),
    ...results.map((result) => attempt(t("Title"), () => announce(result))),
  ]);
  // The next penalty does not wait for this request.
  attempt(t("Title"), () => copyRecords(actors.map(({ actor }) => actor)));
  if (!mayWrite()) return;
  reportNumbers(actors);
  await resumeUndone((key) => !due.has(key));
}

/**
 * What counts as applied can change with no write, and a number can change while no tab is watching.
 * @param {{key: string, actor: Actor}[]} actors
 */
function reportNumbers(actors) {
  for (const { key, actor } of actors) if (mirror.conditions.has(key) && hasNumbers(key, actor)) describe(key);
}

/**
 * @param {string} key
 * @returns {import("../wire.d.ts").Condition | undefined} Its condition, or none while Winded only keeps score.
 */
function shown(key) {
  return setting("mode") === "on" ? mirror.conditions.get(key) : undefined;
}

/**
 * @param {Updates} updates
 * @param {Actor} actor
 * @param {Record<string, unknown>} changes
 */
function add(updates, actor, changes) {
  if (Object.keys(changes).length) updates.set(actor, { ...updates.get(actor), ...changes });
}

/**
 * @param {[Actor, Record<string, unknown>][]} updates The actors must all be world actors.
 * @returns {Promise<unknown>}
 */
function inOneRequest(updates) {
  return Actor.updateDocuments(updates.map(([actor, changes]) => ({ ...changes, _id: actor.id })));
}

/**
 * @param {Changes} changes
 * @returns {Promise<void>}
 */
function update({ updates, finish }) {
  const [[actor, changes]] = updates;
  return guarded(actor, async () => {
    await (actor.isToken ? actor.update(changes) : inOneRequest([...updates]));
    await finish?.();
  });
}

/**
 * Only world actors' flags share a request. A token's actor has the id of its template, and dnd5e measures the
 * damage to each actor of a request from the hit points of the last.
 * @param {Changes[]} everyone
 * @returns {Promise<void>}
 */
async function updateAll(everyone) {
  const shared = everyone.filter(({ updates, finish }) => !finish && [...updates].every(([actor, changes]) =>
    !actor.isToken && Object.keys(changes).every((path) => path.startsWith("flags.winded."))));
  const apart = () => Promise.all(shared.map(update));
  await Promise.all([
    // One actor's error fails the whole request.
    shared.length && inOneRequest(shared.flatMap(({ updates }) => [...updates])).catch(apart),
    ...everyone.filter((changes) => !shared.includes(changes)).map(update),
  ]);
}

/**
 * One actor that cannot be written must not hold up the others. Its next change tries again.
 * @param {Actor} actor
 * @param {() => unknown} write
 * @returns {Promise<void>}
 */
async function guarded(actor, write) {
  try {
    await write();
  } catch (error) {
    reportTrouble(actor, error);
    warn(t("WriteFailed", { name: nameOf(actor), reason: /** @type {Error} */ (error).message }));
  }
}

/** @returns {Promise<void>} */
export async function syncEveryone() {
  if (!mayWrite()) return;
  // An actor that the bridge does not know may be a copy, or may carry an earlier journal's effects.
  const traced = tracedActors().flatMap((actor) => attempt(actor, () => keyOf(actor)) ?? []);
  const keys = [...mirror.conditions.keys(), ...traced];
  if (!setting("untouched")) return sync(keys);
  await waiveDamage(keys);
  if (mayWrite()) await setSetting("untouched", false);
}

/** @returns {Promise<void>} Resolves once no actor in the world has an effect or a flag of Winded's. */
export async function removeTraces() {
  await writing;
  await setSetting("untouched", true);
  // They go one at a time, as an unlinked token may inherit its traces from an actor that comes before it.
  for (const actor of tracedActors()) {
    await guarded(actor, () => matchEffects(actor));
    await guarded(actor, () => removeTemporary(actor));
    if (actor.flags.winded) await update({ updates: new Map([[actor, deletionOf("flags", "winded")]]) });
  }
  await setSetting("records", []);
}

/** @param {import("../wire.d.ts").Result} result */
function syncResult(result) {
  const { actors, notices, stamp, voided = {} } = result;
  const undone = Object.keys(voided).filter((id) => voided[id]);
  // An event may have given a hero a reason and changed nothing else, so its undo does not name the hero.
  const heroes = undone.length
    ? [...mirror.conditions.keys()].filter((key) => attempt(key, () => actorOf(key)?.hasPlayerOwner))
    : [];
  sync([...Object.keys(actors), ...notices.map(({ actor }) => actor), ...heroes]);
  if (notices.length) unannounced.push(result);
  for (const key of heroes) due.get(key)?.push({ voided: undone, stamp });
  // Nothing on an actor may lead to a private card.
  // A day of travel is undone as one, so all its reasons go by the day's id.
  const event = audienceOf(result) ? undefined : (!result.reran && result.travel) || result.id;
  for (const { actor, text } of publicReasons(result)) due.get(actor)?.push({ text, stamp, event });
}

/** Runs in a GM's tab, once the game is ready. */
export function startWriting() {
  welcomed.on((welcome) => {
    beginLink(welcome);
    numbersAsked = askedNumbers().join();
    sync(noteFaints(welcome));
    syncEveryone();
  });
  drained.on(() => {
    // A new link drops stale entries and then refills the queue, so it is looked at again a moment later.
    queueMicrotask(() => {
      if (queuedEvents().length) return;
      endCatchingUp();
      sync(awaitingPlay);
      awaitingPlay.clear();
    });
  });
  resulted.on((result) => {
    waiveDamage(result.gone ?? []);
    syncResult(result);
    sync(noteFaints(result));
    if (numbersAsked !== askedNumbers().join()) syncEveryone();
    numbersAsked = askedNumbers().join();
  });
  missed.on(syncResult);
  settingChanged.on((key) => key === "mode" && syncEveryone());
  watchEffects(sync);
}
