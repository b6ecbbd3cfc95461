/** This tab's copy of what the bridge knows, kept up to date from its messages. */
import { setting } from "../settings.mjs";
import { missed, resulted, welcomed } from "../signals.mjs";
import { warn } from "../words.mjs";
import { ownCard } from "../write/own-cards.mjs";
import { awaitTurn } from "./link.mjs";
import { refused, resend, settle } from "./outbox.mjs";

/** @import { Adoption, Condition, House, OpenQuestion, Result, Unheeded, Welcome } from "../wire.d.ts" */

export const mirror = {
  /** @type {Map<string, Condition>} */
  conditions: new Map(),
  /** When the bridge last gave these figures. */
  heardAt: 0,
  /** Null until this browser's first welcome. @type {House | null} */
  house: null,
  /** Names the latest journal entry. @type {string | null} */
  stamp: null,
  /** Names the journal's events since it last adopted a save. */
  line: "",
  /** @type {Adoption | null} */
  adoption: null,
  /** Those that are open. @type {OpenQuestion[]} */
  questions: [],
  /** The ids of the combats that were open at the last welcome. @type {string[]} */
  combats: [],
};

/** @param {any} message From the bridge. */
export function receive(message) {
  mirror.heardAt = Date.now();
  if (message.type === "welcome") onWelcome(message);
  else if (message.type === "result") onResult(message);
  else if (message.type === "answer") onObserved(message);
  else if (message.type === "error") refused(message.id, message.text, message.message);
}

/**
 * @param {string} line Of this tab's bridge.
 * @returns {boolean} Whether another GM is here, and drives with another bridge.
 */
function isAnotherGMsTurn(line) {
  const { user = "", driving, line: theirs = line } = setting("captor");
  return Boolean(driving && theirs !== line && user !== game.user.id && game.users.get(user)?.active);
}

/** @param {Welcome} welcome */
function onWelcome(welcome) {
  const { actors, stamp, line, adoption, questions = [] } = welcome;
  if (welcome.driver && isAnotherGMsTurn(line)) return awaitTurn();
  const [conditions, combats] = [new Map(Object.entries(actors)), Object.keys(welcome.combats)];
  Object.assign(mirror, { conditions, house: welcome, stamp, line, adoption, questions, combats });
  resend(welcome);
  welcomed.emit(welcome);
  for (const { outcome, ...entry } of welcome.missed ?? []) missed.emit({ ...entry, ...outcome });
}

/** @param {Result} result */
function onResult(result) {
  settle(result.id, result);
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
    if (author?.id && !author.isGM) ChatMessage.create(ownCard(text, [author.id]));
  }
  settle(answer.id, answer);
}
