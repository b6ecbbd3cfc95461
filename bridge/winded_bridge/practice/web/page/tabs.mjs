/** The one sidebar tab that is the stand-in's own. */

import { Hooks } from "../foundry/hooks.mjs";
import { AbstractSidebarTab, Sidebar } from "../foundry/sidebar.mjs";
import { html } from "./html.mjs";

class AboutTab extends AbstractSidebarTab {
  static tabName = "settings";
  static DEFAULT_OPTIONS = { window: { title: "About this table" } };

  /** @returns {Promise<string>} */
  async _renderHTML() {
    return String(html`<h2>About this table</h2>
      <p>This page stands in for Foundry VTT, so that you can try Winded without it.
        Nothing here touches a real world.</p>
      <p>Click a portrait to select its token, and ◎ to target it. Right-click a card for the token’s HUD,
        and a tab’s button to pop the tab out.</p>
      <p><a href="?generation=14">Foundry v14 with dnd5e 6</a></p>
      <p><a href="?generation=13">Foundry v13 with dnd5e 5.3</a></p>`);
  }

  /** @param {string} markup @param {HTMLElement} content @returns {void} */
  _replaceHTML(markup, content) { content.innerHTML = markup; }
}

/** @returns {void} */
export function addCoreTabs() {
  Sidebar.TABS.settings = { tooltip: "About this table", icon: "fa-solid fa-circle-info" };
  Hooks.once("init", () => Object.assign(CONFIG.ui, { settings: AboutTab }));
}
