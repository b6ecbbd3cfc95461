/** This tab's copy of what the bridge knows, kept up to date from its messages. */
import { setting } from "../settings.mjs";
import { missed, resulted, welcomed } from "../signals.mjs";
import { warn } from "../words.mjs";
import { ownCard } from "../write/own-cards.mjs";
import { awaitTurn, clientId, doesAnotherGMDrive, link } from "./link.mjs";
import { markAnswered, refused, resend } from "./outbox.mjs";

/** @import { Adoption, Condition, House, OpenQuestion, Result, Unheeded, Welcome } from "../wire.d.ts" */

export const mirror = {
  /** @type {Map<string, Condition>} */
  conditions: new Map(),
  /** When the bridge last gave these figures. */
  heardAt: 0,
  /** The rules in force, which are null until this browser's first welcome. @type {House | null} */
  house: null,
  /** The stamp names the latest journal entry. @type {string | null} */
  stamp: null,
  /** This id changes each time that the journal adopts a save. */
  line: "",
  /** @type {Adoption | null} */
  adoption: null,
  /** The questions that wait for an answer. @type {OpenQuestion[]} */
  questions: [],
  /** The ids of the combats that were open at the last welcome. @type {string[]} */
  combats: [],
};

/** @param {any} message A message from the bridge. */
export function receive(message) {
  mirror.heardAt = Date.now();
  if (message.type === "welcome") onWelcome(message);
  else if (message.type === "result") onResult(message);
  else if (message.type === "answer") onObserved(message);
  else if (message.type === "error") refused(message.id, message.text, message.message);
}

/**
 * @param {string} [line]
 * @returns {string} A name that two tabs share only if they use the same bridge. A restored backup gives two
 *   browsers' built-in bridges the same line, so their names include the browser.
 */
export function bridgeName(line = mirror.line) {
  return link.isBuiltIn ? `${line} in ${clientId()}` : line;
}

/** @param {Welcome} welcome */
function onWelcome(welcome) {
  const { actors, stamp, line, adoption, questions = [] } = welcome;
  const { line: driversBridge = bridgeName(line) } = setting("captor");
  if (welcome.driver && doesAnotherGMDrive() && driversBridge !== bridgeName(line)) return awaitTurn();
  const [conditions, combats] = [new Map(Object.entries(actors)), Object.keys(welcome.combats)];
  Object.assign(mirror, { conditions, house: welcome, stamp, line, adoption, questions, combats });
  resend(welcome);
  welcomed.emit(welcome);
  for (const { outcome, ...entry } of welcome.missed ?? []) missed.emit({ ...entry, ...outcome });
}

/** @param {Result} result */
function onResult(result) {
  markAnswered(result.id, result);
  if (result.repeat) return;
  for (const [key, condition] of Object.entries(result.actors)) mirror.conditions.set(key, condition);
  for (const key of result.gone ?? []) if (!result.actors[key]) mirror.conditions.delete(key);
  if (result.schemas) mirror.house = /** @type {House} */ (result);
  mirror.stamp = result.stamp;
  mirror.questions = result.questions ?? mirror.questions;
  resulted.emit(result);
}

/** @param {{id: string, value: Unheeded[]}} answer It follows the results of what was observed. */
function onObserved(answer) {
  for (const { text, roll = "" } of answer.value) {
    warn(text);
    const author = game.messages.get(roll)?.author;
    if (author?.id && !author.isGM) ChatMessage.create(ownCard({ text: [text] }, [author.id]));
  }
  markAnswered(answer.id, answer);
}
