/** What a dnd5e actor could do with its items, for price lists, and the dialog in which a slot is chosen. */
import { onHook } from "../trouble.mjs";
import { castOf, isAttack, isFollowUp, isRunning, isSpell, levelOf } from "./dnd5e-chat.mjs";

/** @import { Adapter, Deed, ShowPrice } from "./adapter.d.ts" */
/** @import { Hosted } from "./host.mjs" */

/**
 * @param {Hosted<Item>} item
 * @param {Hosted<Actor>} actor
 * @returns {Deed[]}
 */
function deedsWith(item, actor) {
  /** @type {any[]} */
  const activities = item.system.activities?.contents ?? [];
  if (isSpell(item)) {
    const own = levelOf(item, 0);
    const upcasts = activities.some(({ requiresSpellSlot }) => requiresSpellSlot);
    const higher = slots(actor).filter(([level]) => upcasts && level > own);
    const levels = new Set([own, ...higher.map(([level]) => level).sort((a, b) => a - b)]);
    return [...levels].map((level) => castOf(item, actor, level));
  }
  const attack = activities.find(({ type }) => isAttack(type));
  if (attack) return [{ type: "attack", ranged: attack.getActionType("").startsWith("r") }];
  return activities.slice(0, 1).map(({ activation }) => ({ type: activation.type === "action" ? "action" : "use" }));
}

/** @type {NonNullable<Adapter["uses"]>} */
export const uses = (actor) =>
  actor.items.contents.flatMap((item) => deedsWith(item, actor).map((deed) => ({ item, deed })));

/** @type {(actor: Hosted<Actor>) => [number, number][]} */
export const slots = ({ system }) =>
  Object.values(system.spells ?? {}).filter(({ max }) => max).map(({ level, max }) => [level, max]);

/** @type {(item: Hosted<Item>) => number | undefined} */
export function toHit({ type, system }) {
  if (type !== "weapon" || !system.equipped) return undefined;
  return parseInt(system.activities.find((/** @type {any} */ each) => isAttack(each.type)).labels.modifier) || 0;
}

/**
 * @param {any} activity A spell's activity.
 * @param {any} config What is ticked in its dialog.
 * @returns {boolean} Whether its card will be read as a cast.
 */
function willCast(activity, { consume, cause, concentration }) {
  if (isFollowUp(activity, activity.item)) return false;
  const spendsUses = [consume?.resources, cause?.resources].some((ticked) => ticked === true || ticked?.length);
  return !!(consume === true || consume?.spellSlot || spendsUses || concentration?.begin) || !isRunning(activity);
}

/** @param {ShowPrice} show */
export function watchCasting(show) {
  // The dialog renders again whenever another slot is chosen, or a box is ticked.
  onHook("renderActivityUsageDialog", ({ item, activity, config }, element) => {
    const footer = element.querySelector("footer");
    if (!footer) return;
    if (isSpell(item) && !willCast(activity, config)) return element.querySelector(".winded-price")?.remove();
    // The list, not the configuration, shows the next slot up when the spell's own are spent.
    const slot = /** @type {HTMLSelectElement | null} */ (element.querySelector('select[name="spell.slot"]'))?.value;
    show(item, item.actor.system.spells?.[slot ?? ""]?.level ?? levelOf(item, config.scaling || 0), footer);
  });
}
