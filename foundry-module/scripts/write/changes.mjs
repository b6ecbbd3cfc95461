/**
 * The changes that an actor's running totals call for. Its record goes into the same request, so that a reload can
 * never part them.
 */
import { mirror } from "../link/mirror.mjs";
import { t } from "../words.mjs";
import { formOf } from "../world/actors.mjs";
import { hurt } from "./damage.mjs";
import { entriesOf, finishNumbers, numbersDue } from "./numbers.mjs";
import { endWaiver, isCatchingUp, nextRecord, recordOf, totalsOf } from "./records.mjs";
import { damageDue, RECORD_VERSION } from "./totals.mjs";

/**
 * @typedef {object} Changes
 * @property {Map<Actor, Record<string, unknown>>} updates To one actor, and to its present shape, in one request.
 * @property {() => Promise<void>} [finish] Writes what the game system does not take in that request.
 */

/**
 * @param {string} key
 * @param {Actor} actor
 * @param {boolean} isOn False while Winded only keeps score.
 * @returns {Changes}
 */
export function changesDue(key, actor, isOn) {
  const [had, form] = [recordOf(actor), formOf(actor)];
  /** @type {Changes["updates"]} */
  const updates = new Map();
  if (!mirror.stamp) return { updates };
  if (Number(had?.version) > RECORD_VERSION) throw new Error(t("Save.NewerFlag", { version: `${had?.version}` }));
  const { numbers, steps, waits } = numbersDue(key, actor, isOn);
  const hasNews = JSON.stringify(numbers) !== JSON.stringify(entriesOf(had));
  // A number can go either way, so until the missed play has counted there is no telling what the sheet has had.
  if (waits || (hasNews && isCatchingUp())) return { updates };
  const owed = damageDue(had, { uuid: actor.uuid, form: form.uuid }, totalsOf(key, had, ({ damage }) => damage));
  endWaiver(key);
  if (!owed && !hasNews && !steps.length) return { updates };
  const { update, taken } = owed?.amount ? hurt(form, owed.amount, owed.taken) : { update: {}, taken: owed?.taken };
  const damage = owed && taken
    ? { total: owed.total, taken, form: form.uuid }
    : { total: had?.total ?? 0, taken: had?.taken ?? [], form: had?.form ?? form.uuid };
  const record = nextRecord(key, actor, { ...damage, numbers });
  updates.set(actor, { "flags.winded.damage": record });
  updates.set(form, Object.assign({ ...updates.get(form) }, update, ...steps.map((step) => step.update)));
  const isWhole = form === actor && steps.every(({ number }) => !number.named);
  return { updates, finish: isWhole || !steps.length ? undefined : () => finishNumbers(actor, record, steps) };
}
