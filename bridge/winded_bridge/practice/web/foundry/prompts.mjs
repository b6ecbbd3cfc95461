/** What interrupts the user: `DialogV2` and `ui.notifications`. */

import { strict } from "./strict.mjs";

const NOTIFICATION_MS = 5000;

/**
 * @param {{window?: {title: string}, position?: {width?: number}, content?: string, render?: Function}} config
 * @param {Record<string, string>} buttons Labels by action. The last has the focus.
 * @returns {Promise<string | null>} The action chosen.
 */
function wait({ window: frame, position, content = "", render }, buttons) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "application dialog" });
  dialog.innerHTML = `<header class="window-header"><h1 class="window-title"></h1>
    <button type="button" class="header-control" data-action="close" aria-label="Close">×</button></header>
    <form method="dialog" class="window-content"><div class="dialog-content">${content}</div>
    <footer class="form-footer"></footer></form>`;
  if (position?.width) dialog.style.width = `${position.width}px`;
  dialog.querySelector("h1").textContent = game.i18n.localize(frame?.title ?? "");
  for (const [value, label] of Object.entries(buttons)) {
    const button = Object.assign(document.createElement("button"), { value, textContent: game.i18n.localize(label) });
    button.dataset.action = value;
    dialog.querySelector("footer").append(button);
  }
  dialog.querySelector("footer").lastChild.autofocus = true;
  dialog.querySelector("[data-action=close]").addEventListener("click", () => dialog.close());
  document.body.append(dialog);
  dialog.show();
  render?.(new Event("render"), strict("a DialogV2", { element: dialog }));
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue || null);
  }));
}

export const DialogV2 = strict("DialogV2", {
  /** @param {{yes?: object, no?: object}} config @returns {Promise<boolean | null>} */
  async confirm({ yes, no, ...config }) {
    const action = await wait(config, { yes: yes?.label ?? "Yes", no: no?.label ?? "No" });
    return action && action === "yes";
  },

  /** @param {{ok?: object}} config @returns {Promise<"ok" | null>} */
  prompt: ({ ok, ...config }) => wait(config, { ok: ok?.label ?? "Confirm" }),
});

/** Every notification that this browser has shown. @type {{type: string, message: string}[]} */
export const notified = [];

/**
 * @param {string} type
 * @param {string} text HTML, as in Foundry: a caller must escape names.
 * @param {{localize?: boolean, format?: object, permanent?: boolean}} [options]
 * @returns {{remove: () => void}}
 */
function notify(type, text, { localize = false, format, permanent = false } = {}) {
  const item = Object.assign(document.createElement("li"), { className: `notification ${type}` });
  item.innerHTML = format ? game.i18n.format(text, format) : localize ? game.i18n.localize(text) : text;
  const remove = () => item.remove();
  item.addEventListener("click", remove);
  if (!permanent) setTimeout(remove, NOTIFICATION_MS);
  document.getElementById("notifications").append(item);
  notified.push({ type, message: item.textContent });
  return strict("a notification", { remove });
}

export const notifications = strict("ui.notifications", {
  info: notify.bind(null, "info"),
  success: notify.bind(null, "success"),
  warn: notify.bind(null, "warning"),
  error: notify.bind(null, "error"),
});
