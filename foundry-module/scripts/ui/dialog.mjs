/** Foundry's dialogs, with Winded's own elements in them. */
import { escape, t } from "../words.mjs";

/**
 * Foundry copies a dialog's content as text, which would lose its handlers, so it is drawn once the dialog is open.
 * @param {{title: string, label: string, width: number, classes?: string}} frame `label` is that of its one button.
 * @param {(root: Element) => unknown} draw
 * @returns {Promise<unknown>} Once it closes: truthy if that was by the button.
 */
export function openDialog({ title, label, width, classes = "" }, draw) {
  /** @type {foundry.applications.api.DialogV2.PromptConfig} */
  const config = {
    window: { title },
    position: { width },
    content: `<div class="winded-dialog ${classes}"></div>`,
    ok: { label },
    render: (_event, { element }) => void draw(/** @type {Element} */ (element.querySelector(".winded-dialog"))),
  };
  return foundry.applications.api.DialogV2.prompt(config);
}

/**
 * @param {string} label The key of a button's. Its warning is under the same key with "Confirm".
 * @param {Record<string, string | number>} [values] For the blanks in the warning.
 * @returns {Promise<unknown>} Truthy for yes.
 */
export function confirmed(label, values) {
  const content = `<p>${escape(t(`${label}Confirm`, values))}</p>`;
  return foundry.applications.api.DialogV2.confirm({ window: { title: t(label) }, content });
}
