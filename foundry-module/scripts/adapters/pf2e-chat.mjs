/** Reads the chat cards of pf2e, and of sf2e, which keeps the same flags under its own id. */
import { onHook } from "../trouble.mjs";
import { noteOn, speakerOf, sum, systemSince } from "./host.mjs";

/** @import { Deed, Report } from "./adapter.d.ts" */
/** @import { Hosted } from "./host.mjs" */
/** @typedef {Hosted<ChatMessage>} Card */

const CAST_OPTION = "origin:action:slug:cast-a-spell";

/** The Take a Breather macro sets no flag, and writes in English whatever the world's language. */
const BREATHER = "taking a 10 minute breather";

/** UUIDs of the spells that this browser is sending to chat without casting them. */
const showing = new Set();

/**
 * @param {Card} card
 * @returns {Record<string, any>}
 */
const flagsOf = (card) => card.flags[game.system.id] ?? {};

/** @returns {boolean} Whether a real cast is known to have `CAST_OPTION`, or may look like a spell only shown. */
const marksCasts = () => game.system.id === "pf2e" && systemSince("8.5.0");

/** Older versions have no hook for a cast, but only showing a spell hands `toMessage` the click. */
export function watchShownSpells() {
  if (marksCasts()) return;
  const spell = CONFIG.PF2E.Item.documentClasses.spell.prototype;
  const { toMessage } = spell;
  /** @type {(this: Item, click?: Event | null, ...rest: unknown[]) => Promise<unknown>} */
  spell.toMessage = async function (click, ...rest) {
    if (click) showing.add(this.uuid);
    try {
      return await toMessage.call(this, click, ...rest);
    } finally {
      showing.delete(this.uuid);
    }
  };
}

/** The id of the card that this browser last deleted. @type {string | null} */
let lastDeleted = null;

/** A reroll deletes the first roll's card, perhaps before any GM has read it, and then posts its own. */
export function watchRerolls() {
  onHook("deleteChatMessage", ({ id }, _options, userId) => void (userId === game.user.id && (lastDeleted = id)));
}

/**
 * @param {Card} card
 * @param {Record<string, unknown>} options
 * @returns {object | undefined}
 */
export function note(card, options) {
  if (options.restForTheNight) return { slept: true };
  const replaces = flagsOf(card).context?.isReroll && lastDeleted;
  lastDeleted = null;
  if (replaces) return { replaces };
  return showing.has(flagsOf(card).origin?.uuid) ? { shown: true } : undefined;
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
 * @returns {number} Cantrips and focus spells heighten by themselves, so their rank says nothing of the effort.
 */
export function spellLevel(spell, rank) {
  if (spell?.isCantrip) return 0;
  return spell?.isFocusSpell ? 1 : rank;
}

/**
 * @param {Card} card A card with no roll.
 * @param {Hosted<Item> | null} item
 * @returns {Deed | null}
 */
function used(card, item) {
  const { casting, origin } = flagsOf(card);
  if (casting) {
    if (marksCasts() ? !origin?.rollOptions?.includes(CAST_OPTION) : noteOn(card).shown) return null;
    const level = spellLevel(item, origin?.castRank ?? item?.rank ?? 1);
    return { type: "cast", level, name: item?.name, path: casting.tradition, divine: casting.tradition === "divine" };
  }
  if (card.content.includes(BREATHER)) return { type: "rest", long: false, hours: 10 / 60 };
  return item?.actionCost ? { type: item.actionCost.type === "action" ? "action" : "use" } : null;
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
    case "damage-roll":
      return { type: "damage", amount: sum(card.rolls.map((r) => r.total ?? 0)), targets: target ? [target] : [] };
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
  if (noteOn(card).slept) return { actor, deeds: [{ type: "rest", long: true, hours: 8 }] };
  const { item } = card;
  const deed = deedOf(card, item);
  return deed && { actor, item, deeds: [deed] };
}
