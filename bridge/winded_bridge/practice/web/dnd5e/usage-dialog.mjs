/** dnd5e's casting dialog, as far as its slot and two boxes. Like the real one, it renders again at each change. */

import { ApplicationV2 } from "../foundry/application.mjs";
import { Hooks } from "../foundry/hooks.mjs";
import { setProperty } from "../foundry/utils.mjs";

/** @param {string} name @param {string} label @param {boolean} checked @param {boolean} [disabled] @returns {string} */
function box(name, label, checked, disabled) {
  const state = `${checked ? "checked" : ""} ${disabled ? "disabled" : ""}`;
  return `<p><label><input type="checkbox" name="${name}" ${state}> ${label}</label></p>`;
}

export class ActivityUsageDialog extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "activity-usage",
    classes: ["activity-usage"],
    actions: {
      /** @this {ActivityUsageDialog} @returns {Promise<void>} */
      async use() {
        const { consume, concentration } = this.config;
        this.#choices = { level: this.#slot.level, consume: consume.spellSlot, concentrate: concentration?.begin };
        await this.close();
      },
    },
  };

  /** @type {import("./use.mjs").Usage | null} */
  #choices = null;

  #closed = Promise.withResolvers();

  /** @param {import("./item.mjs").Activity} activity */
  constructor(activity) {
    const { item, actor } = activity;
    super({ window: { title: item.name } });
    const concentration = item.system.properties.has("concentration") ? { begin: true } : undefined;
    Object.assign(this, { activity, item, actor, config: { consume: { resources: [] }, concentration } });
    this.#choose(item.system.method === "pact" ? "pact" : `spell${item.system.level}`);
  }

  /** @returns {{level: number, value: number}} */
  get #slot() { return this.actor.system.spells[this.config.spell.slot]; }

  /** With no such slot left, the box is unticked, as a player must do in dnd5e. @param {string} slot */
  #choose(slot) {
    this.config.spell = { slot };
    this.config.scaling = this.#slot.level - this.item.system.level;
    this.config.consume.spellSlot = this.#slot.value > 0;
  }

  /** @returns {Promise<import("./use.mjs").Usage | null>} Null if it is closed without casting. */
  async ask() {
    await this.render({ force: true });
    return this.#closed.promise;
  }

  /** @returns {void} */
  _onClose() { this.#closed.resolve(this.#choices); }

  /** @returns {Promise<string>} */
  async _renderHTML() {
    const { spell, consume, concentration } = this.config;
    const options = Object.entries(this.actor.system.spells)
      .filter(([, { max, level }]) => max && level >= this.item.system.level)
      .map(([key, { level, value }]) => `<option value="${key}" ${key === spell.slot ? "selected" : ""}>
        Level ${level} (${value} left)</option>`);
    return `<label>Cast at level <select name="spell.slot">${options.join("")}</select></label>
      ${box("consume.spellSlot", "Spend the slot", consume.spellSlot, !this.#slot.value)}
      ${concentration ? box("concentration.begin", "Begin concentrating", concentration.begin) : ""}`;
  }

  /** What a module has put between its parts stays. @param {string} markup @param {HTMLElement} content */
  _replaceHTML(markup, content) {
    if (!content.firstChild) {
      content.innerHTML = `<form><section></section>
        <footer class="form-footer"><button type="button" data-action="use">Cast Spell</button></footer></form>`;
      content.addEventListener("change", ({ target: { name, value, checked } }) => {
        if (name === "spell.slot") this.#choose(value);
        else setProperty(this.config, name, checked);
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
