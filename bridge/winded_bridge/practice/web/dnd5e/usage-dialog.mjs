/** dnd5e's casting dialog, as far as choosing a slot. Like the real one, it renders again at each change. */

import { ApplicationV2 } from "../foundry/application.mjs";
import { Hooks } from "../foundry/hooks.mjs";
import { use } from "./use.mjs";

export class ActivityUsageDialog extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "activity-usage",
    classes: ["activity-usage"],
    actions: {
      /** @this {ActivityUsageDialog} @returns {Promise<void>} */
      async use(event) {
        if (event.detail > 1) return;
        await this.close();
        await use(this.item, { level: this.actor.system.spells[this.config.spell.slot].level });
      },
    },
  };

  /** @param {import("./item.mjs").Activity} activity */
  constructor(activity) {
    const { item, actor } = activity;
    super({ window: { title: item.name } });
    const slot = item.system.method === "pact" ? "pact" : `spell${item.system.level}`;
    Object.assign(this, { activity, item, actor, config: { spell: { slot }, scaling: 0 } });
  }

  /** @returns {Promise<string>} */
  async _renderHTML() {
    const options = Object.entries(this.actor.system.spells)
      .filter(([, { max, level }]) => max && level >= this.item.system.level)
      .map(([key, { level, value }]) => `<option value="${key}" ${key === this.config.spell.slot ? "selected" : ""}>
        Level ${level} (${value} left)</option>`);
    return `<label>Cast at level <select name="spell.slot">${options.join("")}</select></label>`;
  }

  /** What a module has put between its parts stays. @param {string} markup @param {HTMLElement} content */
  _replaceHTML(markup, content) {
    if (!content.firstChild) {
      content.innerHTML = `<form><section></section>
        <footer class="form-footer"><button type="button" data-action="use">Cast Spell</button></footer></form>`;
      content.addEventListener("change", ({ target: { value: slot } }) => {
        this.config = { spell: { slot }, scaling: this.actor.system.spells[slot].level - this.item.system.level };
        this.render();
      });
    }
    content.querySelector("section").innerHTML = markup;
  }

  /** @param {object} context @param {object} options @returns {Promise<void>} */
  async _onRender(context, options) {
    Hooks.callAll("renderActivityUsageDialog", this, this.element, context, options);
  }
}
