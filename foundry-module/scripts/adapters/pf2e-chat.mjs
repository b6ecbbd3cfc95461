/** Reads the chat cards of pf2e, and of sf2e, which keeps the same flags under its own id. */
import { onHook } from "../trouble.mjs";
import { noteOn, speakerOf, systemSince } from "./host.mjs";
import { removedBy, takenFrom } from "./rests.mjs";

/** @import { Deed, Report } from "./adapter.d.ts" */
/** @import { Hosted } from "./host.mjs" */
/** @typedef {Hosted<ChatMessage>} Card */

const CAST_OPTION = "origin:action:slug:cast-a-spell";
const AWAKENS = "PF2E.Action.RestForTheNight.Message.Awakens";

/** The Take a Breather macro sets no flag, and writes in English whatever the world's language. */
const BREATHER = "taking a 10 minute breather";

/** Raise a Shield, Interact and the like post a card with no flag, whose heading shows what they cost. */
const ACTION_GLYPH = /action-glyph[^>]*>\s*[123]/;
/** A Stride is the token's move, and no action besides. */
const MOVE_TAG = 'data-slug="move"';

/** UUIDs of the items that this browser is sending to chat without using them. */
const showing = new Set();

/**
 * @param {Card} card
 * @returns {Record<string, any>}
 */
const flagsOf = (card) => card.flags[game.system.id] ?? {};

/** @returns {boolean} Whether a real cast is known to have `CAST_OPTION`, or may look like a spell only shown. */
const marksCasts = () => game.system.id === "pf2e" && systemSince("8.5.0");

/**
 * @param {any} itemClass
 * @param {(item: Hosted<Item>, click?: Event | null, options?: any) => unknown} shows Whether a call only shows it.
 */
function watchShowing({ prototype }, shows) {
  const { toMessage } = prototype;
  /** @type {(this: Hosted<Item>, ...args: [(Event | null)?, object?]) => Promise<unknown>} */
  prototype.toMessage = async function (...args) {
    if (!shows(this, ...args)) return toMessage.apply(this, args);
    showing.add(this.uuid);
    try {
      return await toMessage.apply(this, args);
    } finally {
      showing.delete(this.uuid);
    }
  };
}

/** Showing an item and using it can give the same card, but only "send to chat" hands `toMessage` the click. */
export function watchShownItems() {
  // Any other action has no Use button, so sending it to chat is how it is used.
  const hasUseButton = (/** @type {Hosted<Item>} */ { system, crafting }) => (
    system.selfEffect || system.frequency || crafting
  );
  watchShowing(CONFIG.Item.documentClass, (item, click) => click && hasUseButton(item));
  if (marksCasts()) return;
  // Every way of casting names the rank, and a macro that only posts the spell does not.
  watchShowing(CONFIG.PF2E.Item.documentClasses.spell, (_spell, click, options) => click || !options?.data?.castRank);
}

/**
 * @param {Card} card
 * @returns {boolean} Whether the item was only shown. This is sure only for a new card, as picking a spell's variant
 *   rewrites the card without the mark.
 */
function looksShown(card) {
  const { casting, origin } = flagsOf(card);
  return casting && marksCasts() ? !origin?.rollOptions?.includes(CAST_OPTION) : showing.has(origin?.uuid);
}

/** The id of the card that this browser last deleted. @type {string | null} */
let lastDeleted = null;

/** A reroll deletes the first roll's card, perhaps before any GM has read it, and then posts its own. */
export function watchRerolls() {
  onHook("deleteChatMessage", ({ id }, _options, userId) => void (userId === game.user.id && (lastDeleted = id)));
}

/**
 * Only the card's list says what a night has ended. It is in its author's language, so their browser reads it best.
 * @param {Card} card The card of a Rest for the Night.
 * @returns {number} 1 if it lists Fatigued, and else 0.
 */
function fatigueListed(card) {
  const { name } = /** @type {any} */ (game).pf2e.ConditionManager.getCondition("fatigued");
  const lines = [...new DOMParser().parseFromString(card.content, "text/html").querySelectorAll("li")];
  return Number(lines.some(({ textContent }) => textContent?.includes(name)));
}

/**
 * @param {Card} card
 * @param {Record<string, unknown>} options
 * @returns {object | undefined}
 */
export function note(card, options) {
  if (options.restForTheNight) {
    // The card lists the condition even if another effect keeps it in place.
    const fatigued = card.actor?.hasCondition("fatigued") ? 0 : fatigueListed(card);
    return { slept: true, removed: { fatigued, ...takenFrom(speakerOf(card)) } };
  }
  const replaces = flagsOf(card).context?.isReroll && lastDeleted;
  lastDeleted = null;
  if (replaces) return { replaces };
  return flagsOf(card).origin && !card.rolls.length ? { shown: looksShown(card) } : undefined;
}

/**
 * A check's card takes no flags of ours, but keeps its identifier, also through a reroll.
 * @param {Card} card
 * @returns {{question: string, included: number} | undefined}
 */
export function answers(card) {
  const [owner, question, included] = String(flagsOf(card).context?.identifier).split(":");
  return owner === "winded" ? { question, included: Number(included) } : undefined;
}

/**
 * @param {Hosted<Item> | null} spell
 * @param {number} rank
 * @returns {number} The level that counts. Cantrips and focus spells heighten by themselves, at no more effort.
 */
export function spellLevel(spell, rank) {
  if (spell?.isCantrip) return 0;
  return spell?.isFocusSpell ? 1 : rank;
}

/**
 * @param {Hosted<Item> | null} item
 * @returns {Deed | null} The deed that using it counts as, if it is an action or a feat that is not passive.
 */
export function deedOfAbility(item) {
  return item?.actionCost ? { type: item.actionCost.type === "action" ? "action" : "use" } : null;
}

/**
 * @param {Card} card A card with no roll.
 * @param {Hosted<Item> | null} item
 * @returns {Deed | null}
 */
function used(card, item) {
  const { casting, origin } = flagsOf(card);
  if (noteOn(card).shown ?? looksShown(card)) return null;
  if (casting) {
    const level = spellLevel(item, origin?.castRank ?? item?.rank ?? 1);
    return { type: "cast", level, name: item?.name, path: casting.tradition, divine: casting.tradition === "divine" };
  }
  if (card.content.includes(BREATHER)) return { type: "rest", long: false, hours: 10 / 60 };
  if (item || origin) return deedOfAbility(item);
  return ACTION_GLYPH.test(card.flavor) && !card.flavor.includes(MOVE_TAG) ? { type: "action" } : null;
}

/**
 * @param {Card} card
 * @param {Hosted<Item> | null} item
 * @returns {Deed | null}
 */
function deedOf(card, item) {
  const { context, origin } = flagsOf(card);
  if (context?.isReroll && !noteOn(card).replaces) return null;
  /** @type {string[]} */
  const options = context?.options ?? [];
  const target = context?.target?.actor;
  switch (context?.type) {
    case "attack-roll": {
      const ranged = !!item?.isRanged || options.includes("item:ranged");
      const hit = context.outcome ? ["success", "criticalSuccess"].includes(context.outcome) : undefined;
      const critical = context.outcome === "criticalSuccess" || undefined;
      return { type: "attack", ranged, spell: origin?.type === "spell", target, hit, critical };
    }
    case "area-fire":
    case "auto-fire":
      return { type: "attack", ranged: true };
    case "damage-roll":
      // Any further roll repeats the splash that the first includes.
      return { type: "damage", amount: card.rolls[0]?.total ?? 0, targets: target ? [target] : [] };
    case "skill-check":
    case "perception-check":
      return options.some((option) => option.startsWith("action:")) ? { type: "action" } : null;
    case "self-effect":
    case "spell-cast":
    case undefined:
      return card.rolls.length ? null : used(card, item);
    default:
      return null;
  }
}

/**
 * @param {Card} card
 * @returns {Report | null}
 */
export function read(card) {
  const actor = speakerOf(card);
  if (!actor) return null;
  if (noteOn(card).slept ?? card.content.includes(game.i18n.format(AWAKENS, { actor: actor.name }))) {
    const removed = removedBy(card, { fatigued: fatigueListed(card) });
    return { actor, deeds: [{ type: "rest", long: true, hours: 8, removed }] };
  }
  const { item } = card;
  const deed = deedOf(card, item);
  // A check that is rolled from an action's card is no second use of that action.
  const followsUp = deed?.type === "action" && card.rolls.length > 0 && item?.actionCost;
  return deed && { actor, item: followsUp ? null : item, deeds: [deed] };
}
