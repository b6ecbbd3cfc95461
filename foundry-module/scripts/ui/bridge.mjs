/** Setup's part about the bridge: pairing with a separate one, using the built-in one, and changing between them. */
import { hasBuiltIn, usesBuiltIn } from "../link/bridges.mjs";
import { connect, isConnected } from "../link/link.mjs";
import { saveBeforeLeaving } from "../link/world-save.mjs";
import { setSetting, setting } from "../settings.mjs";
import { t } from "../words.mjs";
import { backupActions } from "./backups.mjs";
import { button, h, section } from "./dom.mjs";
import { form } from "./form.mjs";
import { runTask } from "./tasks.mjs";

/** @import { Child } from "./dom.mjs" */

/** @returns {HTMLElement} */
export function pairingForm() {
  // The saved key is never put back on a screen that may be shared.
  const isSaved = !!setting("key");
  const properties = {
    key: { title: t("Link.Key"), widget: "password", default: t(isSaved ? "Link.KeySaved" : "Link.KeyHint") },
    address: { title: t("Link.Address"), widget: "string" },
  };
  const schema = { properties, required: isSaved ? ["address"] : ["address", "key"] };
  /** @type {(values: Record<string, any>, element: HTMLFormElement) => Promise<void>} */
  const submit = async ({ address, key }, element) => {
    await saveBeforeLeaving();
    await Promise.all([
      address && setSetting("address", address),
      key && setSetting("key", key),
      setSetting("prefersBuiltIn", false),
    ]);
    element.reset();
    connect();
  };
  return form({ key: "pairing", schema, values: { address: setting("address") }, label: t("Link.Connect"), submit });
}

/** @returns {HTMLElement} The pairing form, folded away for a GM who is using the built-in bridge. */
export function offerOfSeparateBridge() {
  const summary = h("summary", {}, t("Bridge.UseSeparate"));
  return h("details", {}, summary, h("p.hint", {}, t("Bridge.AboutSeparate")), pairingForm());
}

/** @returns {Promise<void>} The pairing key is kept, so that going back takes one click. */
export async function changeToBuiltIn() {
  await saveBeforeLeaving();
  await setSetting("prefersBuiltIn", true);
}

/** @returns {Child} */
export function bridgeSection() {
  if (usesBuiltIn()) {
    const buttons = Object.entries(backupActions()).map(([label, act]) => button(label, () => runTask("backup", act)));
    const about = h("p.hint", {}, t("Bridge.AboutBuiltIn"));
    return section("bridge", t("Bridge.Title"), [about, h("div.buttons", {}, buttons), offerOfSeparateBridge()]);
  }
  // While a separate bridge is away, the card at the top of the tab has the same choices.
  return isConnected() && section("bridge", t("Bridge.Title"), [
    pairingForm(),
    hasBuiltIn() && button(t("Bridge.UseBuiltIn"), () => runTask("link", changeToBuiltIn)),
    hasBuiltIn() && h("p.hint", {}, t("Bridge.AboutChanging")),
  ]);
}
