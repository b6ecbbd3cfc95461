/** Makes an actor's effects match its condition, touching only Winded's own and only those that differ. */
import { withoutRiders } from "../adapters/active-effects.mjs";
import { adapter } from "../adapters/index.mjs";
import { attempt, onHook, reportTrouble } from "../trouble.mjs";
import { escape, penalties, severity, t } from "../words.mjs";
import { keyOf } from "../world/actors.mjs";
import { interrupt } from "./interrupted.mjs";

/** @import { Adapter, Look } from "../adapters/adapter.d.ts" */
/** @import { Condition } from "../wire.d.ts" */

export const ICON = "modules/winded/icons/winded.svg";

/** An effect is put back only this often while the penalties stay the same, so that no two modules fight for ever. */
const MOST_REPAIRS = 10;

/** How each actor should look, and how often that was undone. @type {WeakMap<Actor, {look: string, count: number}>} */
const repairs = new WeakMap();

/**
 * @param {Actor} actor
 * @param {Condition} condition
 * @returns {Look | null} Null if there is nothing to show.
 */
function lookOf(actor, { modifiers, statuses: own, conditions = [], tracks }) {
  // A condition that is a number on the sheet is written there.
  const statuses = [...new Set([...own, ...conditions.filter((id) => !Object.hasOwn(adapter().numbers ?? {}, id))])];
  // No host system has half points.
  const [attack, defense, rolls] = [modifiers.attack, modifiers.defense, modifiers.rolls].map((n) => Math.trunc(n));
  const whole = { ...modifiers, attack, defense, rolls };
  const words = [...penalties(whole), ...tracks.flatMap(({ notes }) => notes)];
  if (!words.length && !statuses.length) return null;
  const look = { name: t("Title"), img: ICON, description: "", modifiers: whole, statuses };
  // Any player can read any actor's effects.
  if (!actor.hasPlayerOwner) return look;
  const worstFirst = tracks.toSorted((a, b) => severity(b) - severity(a));
  const { name } = worstFirst.find(({ penalizes }) => penalizes) ?? worstFirst[0];
  const description = `<ul>${words.map((word) => `<li>${escape(word)}</li>`).join("")}</ul>`;
  return { ...look, name: `${name}`, description };
}

/**
 * @param {string} key
 * @param {any} data
 * @returns {object} The data, marked as Winded's. What was asked for is kept beside it, as a system may rewrite it.
 */
function marked(key, data) {
  return { ...data, flags: { ...data.flags, winded: { key, asked: JSON.stringify(data) } } };
}

/**
 * @param {any} actor The types take one literal kind of embedded document at a time.
 * @param {Adapter["effectType"]} type
 * @returns {any[]} Its documents of that type, as they are stored.
 */
function stored(actor, type) {
  return (type === "Item" ? actor.items : actor.effects).map((/** @type {any} */ document) => document._source);
}

/**
 * dnd5e 6.0 gives an expiry to any effect that is made in combat, and on v14 some systems let any effect expire.
 * @param {any} source An effect, as it is stored.
 * @returns {boolean} Whether it is switched off, or is going to be.
 */
function isLapsing({ disabled, duration }) {
  return !!(disabled || duration?.expiry || duration?.expired);
}

/**
 * A system may refuse ours and make its own with our flags, and others beside it, as WFRP4e does for unconscious.
 * @param {any} actor
 * @param {Adapter["effectType"]} type
 * @param {string} key
 * @param {any} data
 * @returns {Promise<void>}
 */
async function create(actor, type, key, data) {
  await attempt(actor, () => interrupt(actor, key));
  const before = new Set(stored(actor, type).map(({ _id }) => _id));
  if ((await actor.createEmbeddedDocuments(type, [marked(key, withoutRiders(data))])).length) return;
  const added = stored(actor, type).filter(({ _id }) => !before.has(_id));
  if (added.some(({ flags }) => flags.winded)) {
    const riders = added.filter(({ flags }) => !flags.winded);
    await actor.updateEmbeddedDocuments(type, riders.map(({ _id }) => ({ _id, "flags.winded": { key, rider: true } })));
    return;
  }
  // A refusal does no harm if the actor has that status from another cause. A penalty has only Winded's own status.
  const isShown = data.statuses?.length > 1 && actor.statuses.has(data.statuses[0]);
  if (!isShown) reportTrouble(actor, t("EffectRefused", { name: data.name }));
}

/**
 * @param {any} actor
 * @param {Adapter["effectType"]} type
 * @param {Record<string, any>} wanted Creation data by key.
 * @returns {Promise<void>}
 */
async function match(actor, type, wanted) {
  const ours = () => stored(actor, type).filter(({ flags }) => flags.winded?.key);
  const missing = new Set(Object.keys(wanted));
  const stray = ours().filter(({ flags: { winded: { key, rider } } }) => !(rider ? wanted[key] : missing.delete(key)));
  if (stray.length) await actor.deleteEmbeddedDocuments(type, stray.map(({ _id }) => _id), { winded: true });
  for (const key of missing) await create(actor, type, key, wanted[key]);
  // The new ones are checked too, as the system may have changed them.
  const changed = ours().flatMap((source) => {
    const { _id, flags: { winded: { key, asked, rider } } } = source;
    const stale = isLapsing(source) || asked !== JSON.stringify(wanted[key]);
    return stale && !rider && wanted[key] ? [{ ...marked(key, wanted[key]), _id }] : [];
  });
  if (changed.length) await actor.updateEmbeddedDocuments(type, changed);
}

/**
 * @param {Actor} actor
 * @param {Condition} [condition] Without one, all of Winded's effects go.
 * @returns {Promise<void>}
 */
export async function matchEffects(actor, condition) {
  const host = adapter();
  const look = condition && lookOf(actor, condition);
  const shown = JSON.stringify(look ?? null);
  if (repairs.get(actor)?.look !== shown) repairs.set(actor, { look: shown, count: 0 });
  await match(actor, host.effectType, look ? await host.effects(actor, look) : {});
  if (host.extraActiveEffects) await match(actor, "ActiveEffect", look ? host.extraActiveEffects(actor, look) : {});
}

/**
 * Puts Winded's effects right as soon as someone else deletes or stops one, as dnd5e 6's token HUD does.
 * @param {(keys: string[]) => unknown} sync Makes those actors match their conditions.
 */
export function watchEffects(sync) {
  /** @type {(document: any, isUndone: boolean) => void} */
  const written = ({ flags: { winded }, name, parent: actor }, isUndone) => {
    if (actor?.documentName !== "Actor") return;
    if (!isUndone || !winded?.key || winded.rider) return;
    const record = repairs.get(actor);
    if (record && ++record.count > MOST_REPAIRS) reportTrouble(actor, t("EffectRemoved", { name }));
    else sync([keyOf(actor)]);
  };
  const deleted = (/** @type {any} */ document, /** @type {any} */ options) => written(document, !options.winded);
  onHook("updateActiveEffect", (effect) => written(effect, isLapsing(effect._source)));
  onHook("deleteActiveEffect", deleted);
  onHook("deleteItem", deleted);
}
