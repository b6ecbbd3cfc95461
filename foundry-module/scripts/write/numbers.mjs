/** Reads the numbers on a sheet, and writes Winded's changes onto what the sheet shows. */
import { adapter } from "../adapters/index.mjs";
import { mirror } from "../link/mirror.mjs";
import { actorOf, formOf, keyOf } from "../world/actors.mjs";
import { LARGEST, MOST_NUMBERS, numberAt } from "../world/number-paths.mjs";
import { recordOf, totalsOf, waive } from "./records.mjs";
import { numberApplied, raised } from "./totals.mjs";

/** @import { NamedNumber, Sheet } from "../adapters/adapter.d.ts" */
/** @import { NumberRecord, TotalsRecord } from "../foundry.d.ts" */
/** @typedef {{name: string, value: number, named?: NamedNumber}} SheetNumber */
/** @typedef {{number: SheetNumber, amount: number, update: Record<string, number>}} Step */

/** @type {import("../wire.d.ts").Written} */
const NO_CHANGE = { total: 0 };

/** The serial of each actor's latest record that this tab has carried out in full. @type {Map<string, unknown>} */
const finished = new Map();

/** @returns {string[]} The numbers that the rules in force need from each sheet. */
export const askedNumbers = () => mirror.house?.schemas.numbers ?? [];

/**
 * @param {TotalsRecord | null | undefined} record A player can write anything in their own actor's.
 * @returns {NumberRecord[]}
 */
export function entriesOf(record) {
  const entries = Array.isArray(record?.numbers) ? record.numbers : [];
  const isSound = (/** @type {any} */ { total, temporary = 0, floor = 0 }) =>
    [total, temporary, floor].every((number) => Number.isInteger(number) && Math.abs(number) <= LARGEST / 10);
  return entries.filter((entry) => typeof entry?.name === "string" && isSound(entry) && isSound(entry.before ?? entry));
}

/**
 * @param {string} key
 * @param {Actor} actor
 * @returns {boolean} Whether the numbers on its sheet matter to the rules.
 */
export function hasNumbers(key, actor) {
  const { numbers, conditions } = mirror.conditions.get(key) ?? {};
  return !!(askedNumbers().length || numbers || conditions || entriesOf(recordOf(actor)).length);
}

/**
 * @param {Actor} actor
 * @param {string} name The adapter's name for a number, or a data path.
 * @returns {SheetNumber | undefined} Undefined if the actor has no such number.
 */
export function numberOn(actor, name) {
  const [, named] = Object.entries(adapter().numbers ?? {}).find(([id, { path }]) => [id, path].includes(name)) ?? [];
  const value = named ? named.read(actor) : numberAt(actor, name);
  if (typeof value !== "number") return undefined;
  return { name, named, value: Math.max(-LARGEST, Math.min(Math.floor(value), LARGEST)) };
}

/**
 * @param {string} key
 * @param {Actor} actor
 * @param {SheetNumber} number
 * @returns {ReturnType<typeof numberApplied>} How much of Winded's changes the sheet shows.
 */
function appliedTo(key, actor, { name, value, named }) {
  const record = recordOf(actor);
  // An unlinked token inherits its template's record, and may have levels of its own.
  const isInherited = actor.isToken && record?.uuid === `Actor.${actor.id}`;
  const entry = isInherited ? undefined : entriesOf(record).find((each) => each.name === name);
  const isDone = finished.get(actor.uuid) === record?.serial && !named?.isSettling?.(formOf(actor));
  const sheet = { value, isCopy: !!record && record.uuid !== actor.uuid };
  const totals = totalsOf(key, record, ({ numbers }) => numbers?.[name] ?? NO_CHANGE);
  return numberApplied(entry && isDone ? { ...entry, before: undefined } : entry, sheet, totals);
}

/**
 * @param {string} key
 * @param {Actor} actor
 * @param {string[]} further Numbers that the rules in force do not ask for.
 * @returns {Sheet["numbers"]} What its sheet reports.
 */
export function numbersOf(key, actor, further) {
  const names = [...new Set([...Object.keys(adapter().numbers ?? {}), ...askedNumbers(), ...further])];
  const numbers = names.slice(0, MOST_NUMBERS).flatMap((name) => numberOn(formOf(actor), name) ?? []).map((number) => {
    const applied = appliedTo(key, actor, number).total || undefined;
    return [number.name, { value: number.value, applied, most: number.named?.most }];
  });
  return numbers.length ? Object.fromEntries(numbers) : undefined;
}

/**
 * @param {Actor} form An actor, in the shape that it has now.
 * @returns {string[]} The conditions that it has only because a stage or a house rule applies them.
 */
export function givenConditions(form) {
  const key = keyOf(form);
  return Object.keys(adapter().numbers ?? {}).filter((name) => {
    const number = numberOn(form, name);
    return number?.value && number.value <= appliedTo(key, actorOf(key) ?? form, number).temporary;
  });
}

/**
 * @param {Actor} actor
 * @param {SheetNumber} number
 * @param {number} amount
 * @returns {Step | undefined} How to add that much. Undefined if the system works the number out, and stores none.
 */
function stepFor(actor, number, amount) {
  const { name, value, named } = number;
  const now = Math.min(raised(value, amount), named?.top() ?? Infinity);
  const step = { number, amount: now - value, update: {} };
  if (named) return step;
  // An effect may be adding to what is stored, and must not be stored with it.
  const stored = numberAt(actor._source, name);
  return stored === undefined ? undefined : { ...step, update: { [name]: raised(stored, step.amount) } };
}

/**
 * While Winded only keeps score, temporary levels go, as effects do.
 * @param {string} key
 * @param {Actor} actor
 * @param {boolean} isOn
 * @returns {{numbers: NumberRecord[], steps: Step[], waits: boolean}} The record's new entries, and the writes that
 *   they tell of. With `waits`, the sheet is about to change, and nothing can be written onto it yet.
 */
export function numbersDue(key, actor, isOn) {
  const [form, entries, wanted] = [formOf(actor), entriesOf(recordOf(actor)), mirror.conditions.get(key)?.numbers];
  /** @type {ReturnType<typeof numbersDue>} */
  const due = { numbers: [], steps: [], waits: false };
  for (const name of new Set([...entries.map((entry) => entry.name), ...Object.keys(wanted ?? {})])) {
    const [number, entry] = [numberOn(form, name), entries.find((each) => each.name === name)];
    const had = number && appliedTo(key, actor, number);
    const { total: whole, temporary: given = 0 } = wanted?.[name] ?? NO_CHANGE;
    const [total, temporary] = isOn ? [whole, given] : [whole - given, 0];
    const step = number && had && stepFor(form, number, total - had.total);
    if (!step) {
      if (entry) due.numbers.push(entry);
      continue;
    }
    due.waits ||= !!number.named?.isSettling?.(form);
    if (step.amount) due.steps.push(step);
    const floorOf = (/** @type {number} */ value, /** @type {number} */ levels) => (levels ? value - levels : 0);
    const isSame = !step.amount && entry?.temporary === temporary;
    const floor = isSame ? entry?.floor : floorOf(number.value + step.amount, temporary);
    // The system shows a condition in a request of its own, so the record says how to tell if that never came.
    const before = { value: number.value, ...had, floor: floorOf(number.value, had.temporary) };
    const isTwoRequests = number.named && step.amount;
    if (total || temporary || isTwoRequests) {
      due.numbers.push({ name, total, temporary, floor, ...(isTwoRequests && { before }) });
    }
  }
  return due;
}

/**
 * @param {Actor} actor
 * @param {string} name
 * @param {number} amount
 * @returns {Promise<void>}
 */
async function addTo(actor, name, amount) {
  const number = numberOn(actor, name);
  const step = number && stepFor(actor, number, amount);
  if (!step?.amount) return;
  const { named, value } = step.number;
  if (named) await named.set(actor, value + step.amount);
  else await actor.update(step.update);
}

/**
 * A shape-changer's own sheet gets each change too, or it would lose them with its present shape.
 * @param {Actor} actor
 * @param {TotalsRecord} record The record that has just been written.
 * @param {Step[]} steps
 * @returns {Promise<void>}
 */
export async function finishNumbers(actor, record, steps) {
  const form = formOf(actor);
  for (const { number, amount } of steps) {
    await number.named?.set(form, number.value + amount);
    if (form !== actor) await addTo(actor, number.name, amount);
  }
  finished.set(actor.uuid, record.serial);
}

/**
 * An unlinked token that changes back gets its old sheet. That is owed the changes to its numbers since, but none of
 * the damage that the other shape took.
 * @param {string} key
 * @param {TokenDocument} token The token in its other shape.
 */
export function takeUpOldSheet(key, token) {
  const entries = entriesOf(adapter().formerFlags?.(token)?.winded?.damage);
  waive(key, { numbers: Object.fromEntries(entries.map((entry) => [entry.name, entry])) });
}

/**
 * @param {Actor} actor
 * @returns {Promise<void>} Resolves once it has none of the levels that stages and house rules gave it.
 */
export async function removeTemporary(actor) {
  const key = keyOf(actor);
  if (actorOf(key) !== actor) return;
  for (const { name } of entriesOf(recordOf(actor))) {
    const number = numberOn(formOf(actor), name);
    const levels = number ? appliedTo(key, actor, number).temporary : 0;
    for (const shape of new Set([formOf(actor), actor])) await addTo(shape, name, -levels);
  }
}
