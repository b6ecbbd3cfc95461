/** A chat card for each roll that waits for a player. The roll's own card is the answer: see `capture/reading.mjs`. */
import { ownersOf } from "../adapters/host.mjs";
import { adapter } from "../adapters/index.mjs";
import { claimStored } from "../capture/capturing-tab.mjs";
import { link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { plain } from "../phrases.mjs";
import { setting } from "../settings.mjs";
import { resulted, settingChanged, welcomed } from "../signals.mjs";
import { attempt, onHook } from "../trouble.mjs";
import { escape, t, warn } from "../words.mjs";
import { actorOf, formOf } from "../world/actors.mjs";
import { ownCard } from "../write/own-cards.mjs";
import { button } from "./dom.mjs";

/** @import { OpenQuestion } from "../wire.d.ts" */

/** One pass at a time, so that each sees the cards of the last. @type {Promise<unknown>} */
let passes = Promise.resolve();
/** The prompts that this browser is rolling, or has rolled. @type {WeakSet<ChatMessage>} */
const taken = new WeakSet();

/**
 * @param {ChatMessage} message
 * @returns {OpenQuestion | undefined} A player could write the same flag, so only a GM's card is a prompt.
 */
const askedBy = (message) => (message.author?.isGM ? message.flags.winded?.asks : undefined);

/** @returns {Promise<void>} Once chat holds one prompt for each roll that waits, and no other. */
async function matchChat() {
  await claimStored();
  if (link.state !== "driving") return;
  // A roll that is made during a pause would not count.
  const wanted = setting("mode") === "paused" ? [] : mirror.questions.filter(({ roll }) => roll);
  const posted = game.messages.filter((message) => !!askedBy(message));
  const cardOf = (/** @type {OpenQuestion} */ { id }) => posted.find((message) => askedBy(message)?.id === id);
  const stale = posted.filter((message) => !wanted.map(cardOf).includes(message));
  const fresh = wanted.filter((question) => !cardOf(question)).flatMap((asks) => {
    const owners = ownersOf(actorOf(asks.actor ?? ""));
    return owners.length ? ownCard({ text: [asks.text] }, owners, { asks: plain(asks) }) : [];
  });
  if (stale.length) await ChatMessage.deleteDocuments(stale.map(({ id }) => id));
  if (fresh.length) await ChatMessage.createDocuments(fresh);
}

/** @returns {void} */
function matchChatSoon() {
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
  if (hosted) return hosted(actor, id, !!roll?.disadvantage);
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
  const text = element.querySelector(".winded-announcement")?.textContent ?? question.text;
  const roll = async () => {
    if (setting("mode") === "paused") return warn(t("Dice.Paused"));
    if (taken.has(message)) return warn(t("Dice.Taken"));
    taken.add(message);
    if (!(await attempt(actor, () => rollFor(formOf(actor), { ...question, text })))) taken.delete(message);
  };
  element.querySelector(".message-content")?.append(button(t("Dice.Roll"), roll, { class: "winded-roll-button" }));
}

/** For every browser. Only the driver's hears of questions. */
export function startPrompting() {
  onHook("renderChatMessageHTML", addButton);
  welcomed.on(matchChatSoon);
  resulted.on(({ questions }) => questions && matchChatSoon());
  settingChanged.on((key) => key === "mode" && matchChatSoon());
}
