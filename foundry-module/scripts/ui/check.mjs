/** "Check this world": its button, and what the last check found. */
import { reportText, summary } from "../check/report.mjs";
import { checkWorld } from "../check/world.mjs";
import { attempt } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { button, h } from "./dom.mjs";
import { running, runTask } from "./tasks.mjs";

/** @import { Checked, Line } from "../check/world.mjs" */
/** @import { Child } from "./dom.mjs" */

/** @type {Checked | undefined} */
let checked;

/** @returns {Promise<void>} */
export const runCheck = () => runTask("check", async () => (checked = await attempt(t("Check.Run"), checkWorld)));

/**
 * @param {Line} line
 * @returns {HTMLElement} With its parts folded away, unless one failed.
 */
function row({ verdict, label, name, detail, parts }) {
  const words = [t(`Check.Verdict.${verdict}`), " ", h("b", {}, name || label), `: ${detail}`];
  const folded = parts?.length && [h("summary", {}, words), h("ul", {}, parts.map(row))];
  return h("li", { "data-verdict": verdict }, folded ? h("details", { open: verdict === "failed" }, folded) : words);
}

/**
 * Foundry's own clipboard fails in a detached window, and does not say so. This works there and on plain http.
 * @param {string} text
 * @param {HTMLElement} clicked
 */
function copy(text, clicked) {
  const area = /** @type {HTMLTextAreaElement} */ (h("textarea.unseen", {}, text));
  clicked.after(area);
  area.select();
  const isCopied = clicked.ownerDocument.execCommand("copy");
  area.remove();
  clicked.focus();
  if (isCopied) ui.notifications?.info(t("Check.Copied"));
  else {
    foundry.utils.saveDataToFile(text, "text/plain", "winded-check.txt");
    warn(t("Check.NotCopied"));
  }
}

/**
 * @param {Checked} found
 * @returns {HTMLElement}
 */
function findings(found) {
  const onclick = (/** @type {any} */ { target }) => copy(reportText(found), target);
  const lists = Object.entries({ Actors: found.actors, Cards: found.cards }).map(([name, lines]) => [
    h("h4", {}, t(`Check.${name}`)),
    lines.length ? h("ul", {}, lines.map(row)) : h("p.hint", {}, t(`Check.No${name}`)),
  ]);
  return h(
    "div.card.findings",
    {},
    h("div.heading", {}, h("b", { role: "status" }, summary(found.failures)), button(t("Check.Copy"), onclick)),
    lists,
  );
}

/** @returns {Child} */
export function checkSection() {
  return h(
    "section.check",
    {},
    button(t(running.has("check") ? "Check.Running" : "Check.Run"), runCheck),
    h("p.hint", {}, t("Check.Hint")),
    checked && !running.has("check") && findings(checked),
  );
}
