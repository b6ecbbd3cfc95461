/** A chat card for each roll that waits for a player. The roll's own card is the answer: see `capture/reading.mjs`. */
import { adapter } from "../adapters/index.mjs";
import { claimStored } from "../capture/capturing-tab.mjs";
import { link } from "../link/link.mjs";
import { setting } from "../settings.mjs";
import { resulted, welcomed } from "../signals.mjs";
import { attempt, onHook } from "../trouble.mjs";
import { escape, t, warn } from "../words.mjs";
import { actorOf, formOf } from "../world/actors.mjs";
import { button } from "./dom.mjs";

/** @import { OpenQuestion } from "../wire.d.ts" */

/** @type {OpenQuestion[]} */
let wanted = [];
/** One pass at a time, so that each sees the cards of the last. @type {Promise<unknown>} */
let passes = Promise.resolve();
/** The prompts that this browser is rolling, or has rolled. @type {WeakSet<ChatMessage>} */
const taken = new WeakSet();

/**
 * @param {ChatMessage} message
 * @returns {OpenQuestion | undefined} A player could write the same flag, so only a GM's card is a prompt.
 */
const askedBy = (message) => (message.author?.isGM ? message.flags.winded?.asks : undefined);

/**
 * @param {Actor | null | undefined} actor
 * @returns {string[]} User ids, the GMs' among them.
 */
const ownersOf = (actor) => game.users.filter((user) => !!actor?.testUserPermission(user, "OWNER")).map(({ id }) => id);

/** @returns {Promise<void>} Once chat holds one prompt for each roll that waits, and no other. */
async function matchChat() {
  await claimStored();
  if (link.state !== "driving") return;
  const posted = game.messages.filter((message) => !!askedBy(message));
  const cardOf = (/** @type {OpenQuestion} */ { id }) => posted.find((message) => askedBy(message)?.id === id);
  const stale = posted.filter((message) => !wanted.map(cardOf).includes(message));
  const fresh = wanted.filter((question) => !cardOf(question)).map((asks) => ({
    content: `<p>${escape(asks.text)}</p>`,
    speaker: { alias: t("Speaker") },
    whisper: ownersOf(actorOf(asks.actor ?? "")),
    flags: { winded: { asks } },
  })).filter(({ whisper }) => whisper.length);
  if (stale.length) await ChatMessage.deleteDocuments(stale.map(({ id }) => id));
  if (fresh.length) await ChatMessage.createDocuments(fresh);
}

/** @param {OpenQuestion[]} questions */
function hear(questions) {
  wanted = questions.filter(({ roll }) => roll);
  passes = passes.then(() => attempt("prompts", matchChat));
}

/**
 * @param {Actor} actor
 * @param {OpenQuestion} question
 * @returns {Promise<unknown>} Null if the player thought better of it.
 */
function rollFor(actor, { id, text, roll }) {
  const card = { speaker: ChatMessage.getSpeaker({ actor }), flavor: escape(text) };
  const hosted = adapter().rolls?.[roll?.host ?? ""];
  if (hosted) return hosted(actor, id);
  return new Roll(roll?.formula ?? "").toMessage({ ...card, flags: { winded: { answers: { question: id } } } });
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
function addButton(message, element) {
  const question = askedBy(message);
  const actor = question && actorOf(question.actor ?? "");
  if (!actor?.isOwner || !question) return;
  const roll = async () => {
    if (setting("mode") === "paused") return warn(t("Dice.Paused"));
    if (taken.has(message)) return warn(t("Dice.Taken"));
    taken.add(message);
    if (!(await attempt(actor, () => rollFor(formOf(actor), question)))) taken.delete(message);
  };
  element.querySelector(".message-content")?.append(button(t("Dice.Roll"), roll, { class: "winded-roll-button" }));
}

/** For every browser. Only the driver's hears of questions. */
export function startPrompting() {
  onHook("renderChatMessageHTML", addButton);
  welcomed.on(({ questions = [] }) => hear(questions));
  resulted.on(({ questions }) => questions && hear(questions));
}
