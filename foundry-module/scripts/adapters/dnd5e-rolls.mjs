/** Finds the rolls of a use: on cards of their own, or on its card, where midi-qol and Ready Set Roll put them. */

/** @import { Hosted } from "./host.mjs" */
/** @typedef {Hosted<ChatMessage>} Card */
/** @typedef {{card: Card, roll: Roll & {isFumble?: boolean}}} Attack A roll, and the card that has its targets. */

/**
 * @param {Roll} roll
 * @returns {string | undefined} The kind of roll that midi-qol has tagged it as.
 */
const tagOf = (roll) => /** @type {any} */ (roll.options)["midi-qol"]?.rollType;

/**
 * midi-qol writes the roll on the card first, and its verdict once the targets have had their reactions.
 * @param {Card} card A usage card.
 * @returns {string[] | "pending" | undefined} The UUIDs of the tokens that were hit, if midi-qol checks that.
 */
export function verdictOn(card) {
  if ((/** @type {any} */ (globalThis).MidiQOL?.configSettings().autoCheckHit ?? "none") === "none") return undefined;
  // From 14.6.9 each token has a record, under its id or else under its scene's.
  const records = Object.values(card.system.midi?.records ?? {})
    .flatMap((/** @type {any} */ record) => (record.uuid ? record : Object.values(record)));
  if (records.some(({ hitClass }) => hitClass)) return records.filter(({ hit }) => hit).map(({ uuid }) => uuid);
  // The stored flags are used, as the prepared ones warn when they are read.
  const { GMOnlyAttackRoll, hitTargetUuids } = /** @type {any} */ (card._source.flags)["midi-qol"] ?? {};
  if (GMOnlyAttackRoll || records.some(({ targets }) => targets)) return "pending";
  return GMOnlyAttackRoll === false ? hitTargetUuids : undefined;
}

/**
 * @param {Card} card A usage card.
 * @returns {{attack?: Roll, damage: Roll[]}}
 */
export function rollsOn(card) {
  /** @type {Roll[]} */
  const rolls = card.flags.rsreforged?.rolls?.map((/** @type {any} */ data) => Roll.fromData(data)) ?? card.rolls;
  const type = card.getAssociatedActivity()?.type;
  const { D20Roll, DamageRoll } = /** @type {any} */ (CONFIG.Dice);
  // midi-qol adds the targets' saves too, and the damage of other features, which is not this item's.
  const tagged = rolls.some(tagOf);
  const attack = rolls.find((r) => (tagged ? tagOf(r) === "attack" : type === "attack" && r instanceof D20Roll));
  const damage = rolls.filter((r) => (tagged ? tagOf(r) === "defaultDamage" : r instanceof DamageRoll));
  if (attack && verdictOn(card) === "pending") return { attack, damage: [] };
  return { attack, damage: type === "heal" ? [] : damage };
}

/**
 * @param {Card} card A usage card.
 * @returns {Attack[]}
 */
export function attacksOn(card) {
  const { attack } = rollsOn(card);
  return attack ? [{ card, roll: attack }] : [];
}

/**
 * Several rays may be rolled before any of their damage, so it is for the whole of the last run of attacks.
 * @param {Card} card A damage roll's own card.
 * @returns {Attack[]} The attacks of the same use that the damage may be for.
 */
export function attacksBefore(card) {
  const origin = card.getOriginatingMessage();
  if (origin === card) return [];
  /** @type {(type: string) => Card[]} Oldest first. */
  const rolled = (type) => origin.getAssociatedRolls(type);
  // RSReforged 6 posts an attack and its damage at the same moment.
  const attacks = rolled("attack").filter(({ timestamp, rolls }) => rolls.length && timestamp <= card.timestamp);
  const last = attacks.at(-1);
  if (!last) return attacksOn(origin);
  const since = rolled("damage").findLast(({ timestamp }) => timestamp < last.timestamp)?.timestamp ?? 0;
  return attacks.filter(({ timestamp }) => timestamp > since).map((each) => ({ card: each, roll: each.rolls[0] }));
}

/**
 * @param {Card} card A roll's own card.
 * @returns {boolean} Whether midi-qol posted it only for show, and has the same roll on the usage card.
 */
export function isForShow({ flags }) {
  return !!flags["midi-qol"]?.gmHide;
}

/**
 * @param {Card} card A roll's own card.
 * @returns {boolean} Whether Ready Set Roll moves its roll to the usage card, and then deletes it.
 */
export function isFoldedIn(card) {
  const origin = card.getOriginatingMessage();
  const flags = origin !== card && (origin.flags.rsr5e ?? origin.flags.rsreforged);
  // RSReforged 6, which gives its workflow a version, leaves each roll on its own card.
  return !!flags && !flags.workflowVersion;
}

/**
 * midi-qol uses an attack anew for each target: in 14.6 below a first card, and before that one after another.
 * @param {any} usage What `dnd5e.preUseActivity` is given.
 * @returns {boolean} Whether this use only carries an earlier one to its next target.
 */
export function isNextTarget(usage) {
  const { proceedChecks, workflowOptions, isTriggered } = usage.midiOptions ?? {};
  if (workflowOptions?.attackSplit) return true;
  const skipsChecks = proceedChecks?.checkReaction === false && proceedChecks.checkBonusAction === false;
  return skipsChecks && !isTriggered && workflowOptions?.targetConfirmation === "never";
}
