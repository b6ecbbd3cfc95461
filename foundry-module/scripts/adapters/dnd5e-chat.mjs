/** Reads dnd5e's chat cards. Their facts moved from flags to `system` in two steps, in 5.3 and in 6.0. */
import { setSetting, setting } from "../settings.mjs";
import { escape, t } from "../words.mjs";
import { actorOf, nameOf } from "../world/lookup.mjs";
import { shownAsTaken, takenByRest } from "./dnd5e-exhaustion.mjs";
import { attacksBefore, attacksOn, isFoldedIn, isForShow, isNextTarget, rollsOn, verdictOn } from "./dnd5e-rolls.mjs";
import { api, highest, noteOn, speakerOf, sum, systemSince } from "./host.mjs";
import { removedBy } from "./rests.mjs";

/** @import { Deed, Report } from "./adapter.d.ts" */
/** @import { Attack } from "./dnd5e-rolls.mjs" */
/** @import { Hosted } from "./host.mjs" */
/** @typedef {Hosted<ChatMessage>} Card */

const DIVINE_CLASSES = ["cleric", "paladin"];

/** @param {string} type An activity's type. midi-qol has an attack type of its own beside dnd5e's. */
export const isAttack = (type) => type === "attack" || type === "midiAttack";

/** Whether each item's last use in this browser only went on to a further target. @type {Map<string, boolean>} */
const nextTargets = new Map();
/** The turn in which this browser last posted each item's card. @type {Map<string, string | null>} */
const turnsUsed = new Map();

/** @returns {string | null} */
const thisTurn = () => (game.combat?.started ? [game.combat.id, game.combat.round, game.combat.turn].join() : null);

/**
 * @param {{item: Hosted<Item>, type: string}} activity
 * @param {object} usage The options of this use, which dnd5e does not put on the card.
 */
export function rememberUse({ item, type }, usage) {
  nextTargets.set(item.uuid, isAttack(type) && isNextTarget(usage));
}

/**
 * @param {Card} card
 * @returns {string} "usage", "attack", "damage", "rest", or something that costs nothing.
 */
function kindOf({ type, flags }) {
  if (type !== "base") return type;
  // Ready Set Roll gives a usage card the flags of the attack that it moves there.
  return flags.dnd5e?.messageType === "usage" ? "usage" : flags.dnd5e?.roll?.type;
}

/**
 * @param {Card} card
 * @returns {{uuid: string, ac: number | null}[]}
 */
function targetsOf({ system, flags }) {
  /** @type {{actor?: string, uuid: string, ac: number | null}[]} */
  const targets = (systemSince("6.0.0") ? system.targets : flags.dnd5e?.targets) ?? [];
  return targets.map(({ actor, uuid, ac }) => ({ uuid: actor ?? uuid, ac }));
}

/**
 * @param {Hosted<Item> | undefined} item
 * @returns {boolean} Whether it is a spell, or a scroll that holds the spell's activities itself.
 */
export function isSpell(item) {
  return item?.type === "spell" || !!item?.flags.dnd5e?.spellLevel;
}

/**
 * @param {Card} card A usage card.
 * @returns {boolean} Whether it records a slot or a use as spent. A refund clears that.
 */
function hasSpent({ system, flags }) {
  const { actor, deleted, item } = system.deltas ?? flags.dnd5e?.use?.consumed ?? {};
  return !!(actor?.length || deleted?.length || Object.keys(item ?? {}).length);
}

/**
 * @param {any} activity
 * @param {Hosted<Item>} spell
 * @returns {boolean} Whether the activity takes no slot beside one that does, as moving Hunter's Mark.
 */
export function isFollowUp(activity, spell) {
  const casts = (/** @type {any} */ { consumption }) => consumption.spellSlot;
  return !!activity && !casts(activity) && spell.system.activities.some(casts);
}

/**
 * Nothing records that Spiritual Weapon is running, but its later attacks spend and begin nothing.
 * @param {any} activity
 * @returns {boolean} Whether it is the attack of a spell that lasts.
 */
function isLastingAttack(activity) {
  if (!["attack", "damage"].includes(activity?.type) || !activity.requiresSpellSlot) return false;
  return ["minute", "hour", "day"].includes(activity.item.system.duration?.units);
}

/**
 * The card and the casting dialog both go by this, so that the price is what is charged.
 * @param {any} activity A spell's activity.
 * @returns {boolean} Whether a use that spends nothing and begins no concentration now goes on with an earlier cast.
 */
export function isRunning(activity) {
  const { actor, item, type, requiresSpellSlot } = activity;
  // Ready Set Roll has one attack to a card, so each further ray or beam is a further use.
  const hasBeams = isAttack(type) && (requiresSpellSlot || item.identifier === "eldritch-blast");
  if (hasBeams && thisTurn() && turnsUsed.get(item.uuid) === thisTurn()) return true;
  return isLastingAttack(activity) || [...actor.concentration.items].some(({ id }) => id === item.id);
}

/**
 * @param {Card} card A usage card of a spell.
 * @returns {boolean} Whether it goes on with an earlier cast.
 */
function continuesSpell(card) {
  if (card.system.concentration ?? card.flags.dnd5e?.use?.concentrationId) return false;
  return noteOn(card).continues ?? (!hasSpent(card) && isLastingAttack(card.getAssociatedActivity()));
}

/**
 * @param {Hosted<Item>} spell
 * @param {Hosted<Actor>} caster
 * @returns {boolean}
 */
function isDivine(spell, caster) {
  const source = systemSince("5.3.0") ? spell.system.classIdentifier : spell.system.sourceClass;
  if (source || spell.type !== "spell" || spell.flags.dnd5e?.cachedFor) return DIVINE_CLASSES.includes(source);
  // A spell dragged onto a sheet often names no class.
  const classes = Object.keys(caster.spellcastingClasses ?? {});
  return classes.length > 0 && classes.every((id) => DIVINE_CLASSES.includes(id));
}

/**
 * @param {Hosted<Item>} item
 * @param {number} scaling
 * @returns {number} The level at which it is cast. A cantrip scales with its caster's level, and stays a cantrip.
 */
export function levelOf(item, scaling) {
  return item.flags.dnd5e?.spellLevel?.value ?? (item.system.level && item.system.level + scaling);
}

/**
 * @param {Hosted<Item>} item
 * @param {Actor} actor
 * @param {number} level
 * @returns {Deed & {type: "cast"}}
 */
export function castOf(item, actor, level) {
  return { type: "cast", level, name: item.name, path: item.system.school || undefined, divine: isDivine(item, actor) };
}

/**
 * @param {Card} card
 * @param {Hosted<Item>} item
 * @param {Actor} actor
 * @returns {Deed}
 */
function cast(card, item, actor) {
  const scaling = card.system.scaling ?? card.flags.dnd5e?.scaling ?? 0;
  return { ...castOf(item, actor, levelOf(item, scaling)), continuing: continuesSpell(card) || undefined };
}

/**
 * @param {Card} card
 * @param {Roll & {isCritical?: boolean, isFumble?: boolean}} roll
 * @param {{uuid: string, ac: number | null}} target Its AC is null if it is behind total cover.
 * @returns {boolean}
 */
function hits(card, roll, { uuid, ac }) {
  const verdict = verdictOn(card);
  if (Array.isArray(verdict)) return verdict.some((token) => actorOf(token)?.uuid === uuid);
  return ac !== null && (roll.isCritical || (!roll.isFumble && (roll.total ?? 0) >= ac));
}

/**
 * @param {Card} card
 * @param {Hosted<Item> | undefined} item
 * @param {Roll & {options: any, isCritical?: boolean}} [roll]
 * @returns {Deed}
 */
function attack(card, item, roll) {
  const mode = roll?.options.attackMode ?? card.system.mode ?? card.flags.dnd5e?.roll?.attackMode ?? "";
  const ranged = card.getAssociatedActivity()?.getActionType(mode).startsWith("r") ?? /^(thrown|ranged)/.test(mode);
  const [target] = targetsOf(card);
  const hit = roll && target && hits(card, roll, target);
  const critical = (hit && roll.isCritical) || undefined;
  return { type: "attack", ranged, spell: isSpell(item), target: target?.uuid, hit, critical };
}

/**
 * @param {Card} card From dnd5e 6.1 on, it may say which resistances its damage ignores.
 * @param {Roll[]} rolls
 * @param {string[]} targets
 * @returns {number | undefined} The most that one of them takes, as dnd5e's Apply button would work it out.
 */
function dealtTo(card, rolls, targets) {
  const options = card.system.getDamageApplicationOptions?.();
  return highest(targets.flatMap((uuid) => actorOf(uuid) ?? []).map((/** @type {Hosted<Actor>} */ target) => {
    /** @type {any[]} */
    const kinds = api().dice.aggregateDamageRolls(rolls, { respectProperties: true });
    const parts = kinds.map(({ total, options: { type, properties } }) => (
      { value: Math.max(0, total), type, properties: new Set(properties) }
    ));
    return sum((target.calculateDamage(parts, options) || []).map((/** @type {any} */ { value }) => value));
  }));
}

/**
 * Modules, and many players, roll the damage whether or not the attack hits.
 * @param {Card} card
 * @param {Roll[]} rolls
 * @param {Attack[]} attacks The attacks that this damage was rolled for.
 * @returns {Deed[]}
 */
function damage(card, rolls, attacks) {
  if (!rolls.length || (attacks.length && attacks.every(({ roll }) => roll.isFumble))) return [];
  const shots = attacks.flatMap((each) => targetsOf(each.card).map((target) => (
    { uuid: target.uuid, hit: hits(each.card, each.roll, target) }
  )));
  const wasMissed = (/** @type {string} */ uuid) => {
    const own = shots.filter((shot) => shot.uuid === uuid);
    return own.length > 0 && !own.some(({ hit }) => hit);
  };
  const aimedAt = targetsOf(card).map(({ uuid }) => uuid);
  const targets = aimedAt.filter((uuid) => !wasMissed(uuid));
  if (aimedAt.length ? !targets.length : shots.length && !shots.some(({ hit }) => hit)) return [];
  const amount = sum(rolls.map((roll) => roll.total ?? 0));
  return [{ type: "damage", amount, dealt: dealtTo(card, rolls, targets), targets }];
}

/**
 * @param {Card} card
 * @param {Hosted<Item> | undefined} item
 * @param {Actor} actor
 * @returns {Deed[]} The deed that using the item counts as, apart from its rolls.
 */
function use(card, item, actor) {
  if (noteOn(card).nextTarget) return [];
  if (item && isSpell(item) && !isFollowUp(card.getAssociatedActivity(), item)) return [cast(card, item, actor)];
  const activity = card.getAssociatedActivity();
  if (!activity || isAttack(activity.type)) return [];
  if (activity.activation.type === "action") return [{ type: "action" }];
  return item && !isSpell(item) ? [{ type: "use" }] : [];
}

/**
 * @param {Card} card
 * @param {Hosted<Item> | undefined} item
 * @param {Actor} actor
 * @returns {Report}
 */
function usage(card, item, actor) {
  const rolls = rollsOn(card);
  const attacks = rolls.attack ? [attack(card, item, rolls.attack)] : [];
  const deeds = [...use(card, item, actor), ...attacks, ...damage(card, rolls.damage, attacksOn(card))];
  const isSource = (/** @type {Card} */ other) => other.id !== card.id && isFoldedIn(other);
  const rolledOn = (/** @type {string} */ type) => card.getAssociatedRolls(type).findLast(isSource)?.id;
  return { actor, item, deeds, spent: hasSpent(card), rolledOn };
}

/** The minutes of the rest that each actor has last begun in this browser. Its card does not say. */
const restLengths = new Map();

/**
 * Runs in the browser of whoever takes a rest or asks a group to, once its length has been chosen.
 * @param {Actor} actor
 * @param {{duration: number, advanceTime?: boolean}} config
 */
export function rememberRest(actor, { duration, advanceTime }) {
  restLengths.set(actor.uuid, duration);
  // The clock's moves are not reported during a pause, so a later move would be mistaken for this rest's.
  if (advanceTime && duration > 0 && game.user.isGM && setting("mode") !== "paused") {
    setSetting("restMove", 60 * duration);
  }
}

/**
 * A rest that posts no card gets a whispered one, as chat is all that the GM sees of other browsers.
 * @param {Actor} actor
 * @param {{clone: Actor, updateData: object}} result The actor as it was, and what the rest has written.
 * @param {{type: string, chat?: boolean}} config
 * @returns {Promise<void>}
 */
export async function postQuietRest(actor, { clone, updateData }, { type, chat }) {
  if (chat || setting("mode") === "paused") return;
  const deltas = api().dataModels.chatMessage.fields.ActorDeltasField.getDeltas(clone, { actor: updateData, item: [] });
  await ChatMessage.create({
    type: /** @type {any} */ ("rest"),
    system: { type, deltas },
    content: `<p>${escape(t("Rested", { name: nameOf(actor) }))}</p>`,
    speaker: ChatMessage.getSpeaker({ actor }),
    whisper: ChatMessage.getWhisperRecipients("GM").map(({ id }) => id),
  });
}

/**
 * @param {Card} card
 * @returns {Deed[]}
 */
function rest(card) {
  const { type } = card.system;
  const usual = CONFIG.DND5E.restTypes[type]?.duration?.[game.settings.get("dnd5e", "restVariant")];
  const minutes = Number(noteOn(card).minutes ?? usual);
  const removed = removedBy(card, shownAsTaken(card));
  return minutes >= 1 ? [{ type: "rest", long: type === "long", hours: minutes / 60, removed }] : [];
}

/**
 * @param {Card} card
 * @returns {object | undefined}
 */
export function note(card) {
  if (kindOf(card) === "rest") {
    const uuid = speakerOf(card)?.uuid;
    return { minutes: restLengths.get(uuid), removed: takenByRest(uuid) };
  }
  const item = kindOf(card) === "usage" && card.getAssociatedItem();
  if (!item || !isSpell(item)) return undefined;
  const activity = card.getAssociatedActivity();
  const continues = !!activity && !hasSpent(card) && isRunning(activity);
  turnsUsed.set(item.uuid, thisTurn());
  return { continues, nextTarget: nextTargets.get(item.uuid) };
}

/**
 * @param {Card} card
 * @returns {Report | null}
 */
export function read(card) {
  const actor = speakerOf(card);
  if (!actor || isForShow(card)) return null;
  const item = card.getAssociatedItem();
  const kind = kindOf(card);
  if (kind === "usage") {
    const report = usage(card, item, actor);
    return report.deeds.length ? report : null;
  }
  /** @type {Deed[]} */
  const deeds = [];
  if (kind === "attack") deeds.push(attack(card, item, card.rolls[0]));
  else if (kind === "damage") deeds.push(...damage(card, card.rolls, attacksBefore(card)));
  else if (kind === "rest") deeds.push(...rest(card));
  return deeds.length ? { actor, item, deeds, fleeting: isFoldedIn(card) } : null;
}
