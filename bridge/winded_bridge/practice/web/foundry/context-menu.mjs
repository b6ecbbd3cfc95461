/** The chat log's right-click menu. v14 renamed each field of an entry. */

import { Hooks } from "./hooks.mjs";
import { generation } from "./seat.mjs";
import { notModelled } from "./strict.mjs";

const FIELDS = generation >= 14
  ? ["label", "icon", "classes", "group", "visible", "onClick"]
  : ["name", "icon", "classes", "group", "condition", "callback"];

/** @param {object} entry @returns {object} In v14's shape. A field of the other generation is refused. */
function normalized(entry) {
  for (const field of Object.keys(entry)) if (!FIELDS.includes(field)) notModelled(`a menu entry's ${field}`);
  if (generation >= 14) return entry;
  return { label: entry.name, visible: entry.condition, onClick: (_event, target) => entry.callback(target) };
}

/** @param {HTMLElement} target @returns {object} */
const cardAt = (target) => game.messages.get(target.dataset.messageId);

const DELETE = {
  label: "Delete",
  visible: (target) => cardAt(target).canUserModify(game.user, "delete"),
  onClick: (_event, target) => cardAt(target).delete(),
};

/** Modules add their entries once, when the log is first drawn. @param {HTMLElement} log @returns {void} */
export function addChatMenu(log) {
  const added = [];
  Hooks.callAll("getChatMessageContextOptions", { element: log }, added);
  const entries = [DELETE, ...added.map(normalized)];
  const menu = Object.assign(document.createElement("menu"), { id: "context-menu", popover: "manual", role: "menu" });
  document.body.append(menu);
  addEventListener("click", () => menu.hidePopover());
  addEventListener("keydown", ({ key }) => key === "Escape" && menu.hidePopover());
  log.addEventListener("contextmenu", (event) => {
    menu.hidePopover();
    const target = event.target.closest("[data-message-id]");
    const isShown = ({ visible = true }) => (typeof visible === "function" ? visible(target) : visible);
    const shown = target ? entries.filter(isShown) : [];
    if (!shown.length) return;
    event.preventDefault();
    menu.replaceChildren(...shown.map(({ label, onClick }) => Object.assign(document.createElement("button"), {
      role: "menuitem",
      textContent: game.i18n.localize(label),
      onclick: (click) => onClick(click, target),
    })));
    menu.showPopover();
    menu.style.left = `${Math.min(event.clientX, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(event.clientY, innerHeight - menu.offsetHeight)}px`;
  });
}
