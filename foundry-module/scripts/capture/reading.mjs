/** What a chat card says, as events. Nothing here has an effect, so any card may be read at any time. */
import { adapter } from "../adapters/index.mjs";
import { taughtReport } from "../teach/lessons.mjs";
import { actorOfCard } from "../teach/traits.mjs";
import { actorOf, keyOf } from "../world/actors.mjs";
import { otherIdentifier } from "../world/facts.mjs";
import { marksOf } from "../world/marks.mjs";

/** @import { Deed, Report } from "../adapters/adapter.d.ts" */
/** @import { WindedEvent } from "../wire.d.ts" */

/**
 * @param {Deed} deed
 * @param {string} actor
 * @param {Item | null | undefined} item
 * @returns {WindedEvent[]}
 */
export function eventsOf(deed, actor, item) {
  const { defaults, set } = item ? marksOf(item) : {};
  const { drain, strain, ...castMarks } = { ...defaults, ...set };
  const keysOf = (/** @type {string[]} */ uuids) => uuids.flatMap((uuid) => actorOf(uuid) ?? []).map(keyOf);
  const name = item?.name.slice(0, 200);
  const identifier = item ? otherIdentifier(item) : undefined;
  switch (deed.type) {
    case "attack":
      return [{ ...deed, actor, target: keysOf([deed.target ?? ""])[0], item: name, identifier }];
    case "cast":
      return [{ ...deed, ...castMarks, actor, name: deed.name?.slice(0, 200), identifier }];
    case "rest": {
      const { long, hours, removed } = deed;
      return [{ type: "spend", actors: [actor], activity: long ? "sleep" : "rest", hours, removed }];
    }
    case "damage": {
      const amount = Math.max(0, Math.floor(deed.amount));
      const drains = drain === "full" || drain === "partial";
      const drained = Math.max(0, Math.floor(deed.dealt ?? amount));
      const dealt = { type: "strain", rule: strain, amount, by: actor, reason: name };
      return [
        // The rules decide whether it matters. An attack is on its first target alone.
        ...keysOf(deed.targets).slice(0, 1).map((target) => ({ type: "hit_damage", actor, target, damage: amount })),
        ...(drains ? [{ type: "drain", actor, damage: drained, partial: drain === "partial" }] : []),
        ...keysOf(strain ? deed.targets : []).map((key) => ({ ...dealt, actor: key })),
      ];
    }
    default:
      return [{ ...deed, actor, item: name, identifier }];
  }
}

/**
 * @param {ChatMessage} message
 * @param {{question: string, included?: number}} answers
 * @returns {Report | null} The roll, if it was made from one of Winded's prompts. Such a card is never a deed too.
 */
function answerOf(message, { question, included }) {
  const [actor, total] = [actorOfCard(message), message.rolls[0]?.total];
  if (!actor || typeof total !== "number" || typeof question !== "string") return null;
  return { actor, deeds: [{ type: "roll", question, total, included }] };
}

/**
 * @param {ChatMessage} message
 * @returns {{question: string, included?: number} | null | undefined} The prompt that it was rolled from, if any.
 */
export const promptOf = (message) => message.flags.winded?.answers ?? adapter().answers?.(message);

/**
 * @param {ChatMessage} message
 * @returns {Report | null} Who did what in it.
 */
export function reportOf(message) {
  const answers = promptOf(message);
  if (answers) return answerOf(message, answers);
  const taught = taughtReport(message);
  return taught === undefined ? adapter().read(message) : taught;
}

/**
 * @param {ChatMessage} message
 * @returns {WindedEvent[]} What it reads as now.
 */
export function eventsOfCard(message) {
  const report = reportOf(message);
  return report?.deeds.flatMap((deed) => eventsOf(deed, keyOf(report.actor), report.item)) ?? [];
}
