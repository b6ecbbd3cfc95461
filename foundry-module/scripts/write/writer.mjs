/**
 * Makes actors match their conditions. Only the driving tab writes, one batch at a time.
 * Players wait for the penalty, so a batch writes effects first, and only then hit points, flags and chat.
 */
import { link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { queuedEvents } from "../link/outbox.mjs";
import { save, setting } from "../settings.mjs";
import { drained, missed, resulted, settingChanged, welcomed } from "../signals.mjs";
import { attempt, reportTrouble } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { actorOf, formOf, keyOf, nameOf } from "../world/actors.mjs";
import { announce } from "./announce.mjs";
import { audienceOf } from "./audience.mjs";
import { hurt } from "./damage.mjs";
import { matchEffects, watchEffects } from "./effects.mjs";
import { damageDue, FLAG_VERSION, hasUnknownPlay } from "./hit-points.mjs";
import { noteFaints, resumeUndone } from "./interrupted.mjs";
import { copyRecords, damageRecord, restoreLevels } from "./records.mjs";
import { publicReasons, viewChanges } from "./view.mjs";

/** @typedef {Map<Actor, Record<string, unknown>>} Updates The changes to one actor, and to its present shape. */

/** The keys of the actors to write next, each with its news. @type {Map<string, import("./reasons.mjs").News[]>} */
let due = new Map();
/** The results to post to chat with the next batch. @type {import("../wire.d.ts").Result[]} */
const unannounced = [];
/** The totals of damage that count as applied, whatever the actor's flag says. @type {Map<string, number>} */
const waived = new Map();
/** Each actor's total when this link began: damage from before then may belong to another journal. */
let totalsAtWelcome = new Map();
let seqAtWelcome = 0;
/** The actors whose damage has been recorded on this link. @type {Set<string>} */
const recorded = new Set();
/** Whether the play that was queued, or missed, when this link began is still going out. */
let isCatchingUp = false;
/** The actors whose record of damage may be waiting for that play. @type {Set<string>} */
const awaitingPlay = new Set();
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
 * Counts the damage that these actors have had so far as applied, and leaves their hit points alone.
 * @param {string[]} keys
 * @returns {Promise<void>}
 */
export function waiveDamage(keys) {
  for (const key of keys) waived.set(key, mirror.conditions.get(key)?.damage ?? 0);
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
  await Promise.all(actors.map(({ key, actor }) => guarded(actor, () => writeEffects(formOf(actor), shown(key)))));
  // From here to the write nothing is awaited, so that no other damage can slip in between.
  if (!mayWrite()) return;
  const everyone = actors.map(({ key, actor, news }) => {
    /** @type {Updates} */
    const updates = new Map();
    guarded(actor, () => {
      add(updates, actor, viewChanges(actor, mirror.conditions.get(key), news));
      addDamage(updates, key, actor);
    });
    return updates;
  });
  await Promise.all([
    updateAll(everyone.filter(({ size }) => size)),
    ...results.map((result) => attempt(t("Title"), () => announce(result))),
  ]);
  // The next penalty does not wait for this request.
  attempt(t("Title"), () => copyRecords(actors.flatMap(({ actor }) => [actor, formOf(actor)])));
  if (mayWrite()) await resumeUndone((key) => !due.has(key));
}

/**
 * @param {Actor} actor
 * @param {import("../wire.d.ts").Condition} [condition]
 * @returns {Promise<void>}
 */
async function writeEffects(actor, condition) {
  await restoreLevels(actor);
  await matchEffects(actor, condition);
}

/**
 * @param {string} key
 * @returns {import("../wire.d.ts").Condition | undefined} Its condition, or none while Winded only keeps score.
 */
function shown(key) {
  return setting("mode") === "on" ? mirror.conditions.get(key) : undefined;
}

/**
 * The record goes into the same request as the hit points, so that a reload can never part them.
 * @param {Updates} updates
 * @param {string} key
 * @param {Actor} actor
 */
function addDamage(updates, key, actor) {
  const flag = damageRecord(actor);
  if (!mirror.stamp) return;
  if (Number(flag?.version) > FLAG_VERSION) throw new Error(t("Save.NewerFlag", { version: `${flag?.version}` }));
  const form = formOf(actor);
  const catchingUp = isCatchingUp && queuedEvents().length > 0;
  if (flag && catchingUp) awaitingPlay.add(key);
  const owed = damageDue(flag, { uuid: actor.uuid, form: form.uuid }, {
    total: mirror.conditions.get(key)?.damage,
    atWelcome: totalsAtWelcome.get(key),
    waived: waived.get(key),
    unknownPlay: !recorded.has(key) && hasUnknownPlay(flag, mirror.line, seqAtWelcome),
    catchingUp,
  });
  waived.delete(key);
  if (!owed) return;
  const { total, amount } = owed;
  const { update, taken } = amount ? hurt(form, amount, owed.taken) : { update: {}, taken: owed.taken };
  const { line, stamp } = mirror;
  const serial = (Number(flag?.serial) || 0) + 1;
  const record = { version: FLAG_VERSION, serial, total, taken, uuid: actor.uuid, form: form.uuid, line, stamp };
  recorded.add(key);
  add(updates, actor, { "flags.winded.damage": record });
  add(updates, form, update);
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
 * @param {Updates} updates
 * @returns {Promise<void>}
 */
function update(updates) {
  const [[actor, changes]] = updates;
  return guarded(actor, () => (actor.isToken ? actor.update(changes) : inOneRequest([...updates])));
}

/**
 * Only world actors' flags share a request. A token's actor has the id of its template, and dnd5e measures the
 * damage to each actor of a request from the hit points of the last.
 * @param {Updates[]} everyone
 * @returns {Promise<void>}
 */
async function updateAll(everyone) {
  const shared = everyone.filter((updates) => [...updates].every(([actor, changes]) =>
    !actor.isToken && Object.keys(changes).every((path) => path.startsWith("flags.winded."))));
  const apart = () => Promise.all(shared.map(update));
  await Promise.all([
    // One actor's error fails the whole request.
    shared.length && inOneRequest(shared.flatMap((updates) => [...updates])).catch(apart),
    ...everyone.filter((updates) => !shared.includes(updates)).map(update),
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
  if (mayWrite()) await save("untouched", false);
}

/** @returns {Actor[]} The actors with a flag, an effect or a record of Winded's, each before its tokens. */
function tracedActors() {
  // Stored data is read, as Foundry builds a token's actor only when it is asked for.
  const hasTraces = (/** @type {any} */ source) =>
    [source, ...(source?.effects ?? []), ...(source?.items ?? [])].some((part) => part?.flags?.winded);
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const traced = [
    ...game.actors.filter((actor) => hasTraces(actor._source)),
    ...tokens
      .filter((token) => !token.actorLink && hasTraces(token._source.delta))
      .flatMap((token) => attempt(token.name, () => token.actor) ?? []),
    ...setting("records").flatMap(({ uuid }) => attempt(uuid, () => actorOf(uuid)) ?? []),
  ];
  return [...new Set(traced)];
}

/** @returns {Promise<void>} Resolves once no actor in the world has an effect or a flag of Winded's. */
export async function removeTraces() {
  await writing;
  await save("untouched", true);
  const deletion = game.release.generation >= 14
    ? { "flags.winded": /** @type {any} */ (globalThis)._del }
    : { "flags.-=winded": null };
  // They go one at a time, as an unlinked token may inherit its traces from an actor that comes before it.
  for (const actor of tracedActors()) {
    await guarded(actor, () => writeEffects(actor));
    if (actor.flags.winded) await update(new Map([[actor, deletion]]));
  }
  await save("records", []);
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
  const event = audienceOf(result) ? undefined : result.id;
  for (const { actor, text } of publicReasons(result)) due.get(actor)?.push({ text, stamp, event });
}

/** Runs in a GM's tab, once the game is ready. */
export function startWriting() {
  welcomed.on((welcome) => {
    const { actors, seq } = welcome;
    totalsAtWelcome = new Map(Object.entries(actors).map(([key, { damage }]) => [key, damage]));
    [seqAtWelcome, isCatchingUp] = [seq, true];
    recorded.clear();
    sync(noteFaints(welcome));
    syncEveryone();
  });
  drained.on(() => {
    // A new link drops stale entries and then refills the queue, so it is looked at again a moment later.
    queueMicrotask(() => {
      if (!isCatchingUp || queuedEvents().length) return;
      isCatchingUp = false;
      sync(awaitingPlay);
      awaitingPlay.clear();
    });
  });
  resulted.on((result) => {
    waiveDamage(result.gone ?? []);
    syncResult(result);
    sync(noteFaints(result));
  });
  missed.on(syncResult);
  settingChanged.on((key) => key === "mode" && syncEveryone());
  watchEffects(sync);
}
