/** The token HUD: two empty columns for modules to add to. Here it opens under a token's card. */

import { ApplicationV2 } from "./application.mjs";
import { Hooks } from "./hooks.mjs";

export class TokenHUD extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "token-hud", tag: "form", classes: ["placeable-hud"], window: { frame: false } };

  /** @type {import("./canvas.mjs").Token | undefined} */
  object = undefined;

  /** @param {import("./canvas.mjs").Token} token @returns {Promise<void>} */
  async bind(token) {
    this.object = token;
    await this.render({ force: true });
  }

  /** @returns {Promise<string>} */
  async _renderHTML() { return `<div class="col left"></div><div class="col right"></div>`; }

  /** @param {string} markup @param {HTMLElement} content @returns {void} */
  _replaceHTML(markup, content) { content.innerHTML = markup; }

  /** @param {object} context @param {object} options @returns {Promise<void>} */
  async _onRender(context, options) {
    const card = document.querySelector(`[data-token="${this.object.id}"] header`)?.getBoundingClientRect();
    const { left = 0, top = 0, width = 200, height = 0 } = card ?? {};
    this.element.style = `position: fixed; z-index: 50; left: ${left}px; top: ${top}px; width: ${width}px;
      height: ${height}px; pointer-events: none`;
    Hooks.callAll("renderTokenHUD", this, this.element, context, options);
  }
}
