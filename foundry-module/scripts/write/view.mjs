/** What players see of their own characters. It is kept on the actor, as players have no bridge. */
import { parse, phrase } from "../phrases.mjs";
import { audienceOf } from "./audience.mjs";
import { withNews } from "./reasons.mjs";

/** @import { Condition, Result } from "../wire.d.ts" */
/** @import { News, Reasons } from "./reasons.mjs" */
/** @typedef {Reasons & {key: string, condition: Condition}} View */

/**
 * The view is stored as one string, because Foundry would merge an object into the last one.
 * @param {Actor} actor
 * @returns {View | null}
 */
export function viewOf(actor) {
  try {
    /** @type {View | null} */
    const view = parse(actor.flags.winded?.view ?? "null");
    // A copy, or an unlinked token, carries the view of the actor that it was made from.
    return view?.key === actor.uuid && Array.isArray(view.reasons) ? view : null;
  } catch {
    // Its owner can write anything there.
    return null;
  }
}

/**
 * Any player can read any actor. So a private card leaves only a neutral line, and only where the condition changed.
 * @param {Result} result
 * @returns {{actor: string, text: string}[]} The reasons that may be kept on actors.
 */
export function publicReasons(result) {
  const text = phrase("Player.Private");
  if (audienceOf(result)) return Object.keys(result.actors).map((actor) => ({ actor, text }));
  return result.notices.filter(({ kind }) => kind !== "warning" && kind !== "note");
}

/**
 * @param {Actor} actor
 * @param {Condition | undefined} condition
 * @param {News[]} news
 * @returns {string | null} What the flag should hold. Any player can read any actor, so an NPC's holds nothing.
 */
function viewText(actor, condition, news) {
  if (!condition || !actor.hasPlayerOwner) return null;
  return JSON.stringify({ key: actor.uuid, condition, ...withNews(viewOf(actor), news) });
}

/**
 * @param {Actor} actor
 * @param {Condition | undefined} condition
 * @param {News[]} news
 * @returns {Record<string, unknown>} The changes to the view, and to its plain numbers for tooltips and macros.
 */
export function viewChanges(actor, condition, news) {
  const { view: had = null, values: stored = null } = actor.flags.winded ?? {};
  const view = viewText(actor, condition, news);
  const numbers = Object.entries(condition ?? {}).filter(([, value]) => typeof value === "number");
  const isStored = view ? numbers.every(([name, value]) => stored?.[name] === value) : !stored;
  if (view === had && isStored) return {};
  return { "flags.winded.view": view, "flags.winded.values": view && Object.fromEntries(numbers) };
}
