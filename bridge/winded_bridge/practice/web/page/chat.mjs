/** The chat log. A message's flavor and content are HTML, as in Foundry: escaping them is their author's job. */

import { spendingOf } from "../dnd5e/use.mjs";
import { button, html } from "./html.mjs";

const SHOWN_AT_START = 50;

/** @param {object} message @returns {ReturnType<typeof html>} */
function controls(message) {
  if (!message.speakerActor || !message.isOwner) return html``;
  const command = game.system.id === "dnd5e" && spendingOf(message);
  const spending = command && button(command, command === "refund" ? "Refund" : "Spend", message.id);
  return html`<span class="controls">${spending}
    <button type="button" data-do="erase" value="${message.id}" title="Delete" aria-label="Delete">×</button></span>`;
}

/** @param {object} message @returns {HTMLElement} */
function render(message) {
  const { id, alias, whisper, flavor, content, rolls, isContentVisible } = message;
  const rolled = rolls.map(({ formula, total }) => html`<p class="roll">${formula}<b>${total}</b></p>`).join("");
  const item = Object.assign(document.createElement("li"), { className: "chat-message" });
  item.dataset.messageId = id;
  item.classList.toggle("whisper", whisper.length > 0);
  item.innerHTML = html`<header>${alias}${whisper.length > 0 && html`<em>whisper</em>`}${controls(message)}</header>
    <div class="message-content"></div>`;
  const flavored = flavor && `<p class="flavor-text">${flavor}</p>`;
  item.lastElementChild.innerHTML = isContentVisible ? flavored + content + rolled : "Rolled some dice in private.";
  Hooks.callAll("renderChatMessageHTML", message, item, {});
  return item;
}

/** The roll mode holds for this user's actors' cards, unless they are whispers. @param {object} message */
function applyRollMode(message) {
  const mode = document.getElementById("roll-mode").value;
  if (mode === "public" || !message.speakerActor || message.whisper.length) return;
  const readers = mode === "self" ? [game.user] : ChatMessage.getWhisperRecipients("GM");
  message.updateSource({ whisper: readers.map(({ id }) => id), blind: mode === "blind" });
}

/** @returns {void} */
export function followChat() {
  const log = document.getElementById("chat-log");
  const shown = (message) => log.querySelector(`[data-message-id="${message.id}"]`);
  const append = (message) => {
    if (message.visible) log.append(render(message));
    log.scrollTop = log.scrollHeight;
  };
  game.messages.contents.slice(-SHOWN_AT_START).forEach(append);
  Hooks.on("preCreateChatMessage", applyRollMode);
  Hooks.on("createChatMessage", append);
  Hooks.on("updateChatMessage", (message) => shown(message)?.replaceWith(render(message)));
  Hooks.on("deleteChatMessage", (message) => shown(message)?.remove());
  new ResizeObserver(() => log.scrollTo(0, log.scrollHeight)).observe(log);
}
