/** pf2e's actors, items, effects and messages. */

import { Actor, Item } from "/foundry/actor.mjs";
import { ChatMessage } from "/foundry/chat.mjs";
import { ActiveEffect } from "/foundry/effect.mjs";
import { escapeHTML, isNewerVersion } from "/foundry/utils.mjs";
import { fromUuidSync, world } from "/foundry/world.mjs";
import { conditionItem, conditionsOf, modified, validateRule } from "./rules.mjs";

const TRAINED = 2;

export class ActiveEffectPF2e extends ActiveEffect {
  /** pf2e drops any other effect without a word. @returns {Promise<boolean>} */
  async _preCreate() { return this.statuses.has("dead"); }
}

export class ItemPF2e extends Item {
  /** @param {object} data @returns {object} */
  static cleanData(data) {
    const source = super.cleanData(data);
    source.system = { slug: null, rules: [], traits: { value: [] }, ...source.system };
    return source;
  }

  /** @returns {void} */
  validate() {
    super.validate();
    this.system.rules.forEach(validateRule);
  }

  /** @returns {string | null} */
  get slug() { return this.system.slug; }

  /** @returns {string} */
  get category() { return this.system.category; }

  /** @returns {boolean} Only a physical item says how it is carried. */
  get isEquipped() { return this.system.equipped.carryType === (this.type === "weapon" ? "held" : "worn"); }

  /** @returns {boolean} */
  get isRanged() { return this.type === "spell" ? this.system.range.value !== "touch" : Boolean(this.system.range); }

  /** @returns {boolean} */
  get isCantrip() { return this.system.traits.value.includes("cantrip"); }

  /** @returns {boolean} */
  get isFocusSpell() { return this.system.traits.value.includes("focus"); }

  /** @returns {boolean} */
  get isRitual() { return false; }

  /** @returns {number} */
  get baseRank() { return this.system.level.value; }

  /** @returns {number} Cantrips and focus spells heighten by themselves. */
  get rank() { return this.isCantrip || this.isFocusSpell ? Math.ceil(this.actor.level / 2) : this.baseRank; }

  /** @returns {{type: string, value: number} | undefined} */
  get actionCost() { return this.system.actionType && { type: this.system.actionType.value, value: 1 }; }

  /** @returns {null} Nobody here has a crafting ability. */
  get crafting() { return null; }

  /** @returns {object} */
  getOriginData() { return { actor: this.actor.uuid, uuid: this.uuid, type: this.type, rollOptions: [] }; }

  /** @param {Event | null} _click Passed on by "send to chat". @param {{create?: boolean}} [options] */
  async toMessage(_click, { create = true } = {}) {
    const flags = { [game.system.id]: { origin: this.getOriginData() } };
    const data = { speaker: ChatMessage.getSpeaker({ actor: this.actor }), content: escapeHTML(this.name), flags };
    return create ? ChatMessage.create(data) : data;
  }
}

export class SpellPF2e extends ItemPF2e {
  /** @param {number} [castRank] @returns {object} */
  getOriginData(castRank) { return { ...super.getOriginData(), castRank: castRank ?? this.rank }; }

  /** @param {Event | null} click @param {{create?: boolean, actualCast?: boolean, data?: object}} [options] */
  async toMessage(click, { create = true, actualCast = false, data } = {}) {
    const card = await super.toMessage(click, { create: false });
    const pf2e = card.flags[game.system.id];
    const entry = this.actor.items.get(this.system.location.value);
    pf2e.origin = this.getOriginData(data?.castRank);
    pf2e.casting = { id: entry.id, tradition: entry.system.tradition.value };
    if (this.system.defense) pf2e.context = { type: "spell-cast", domains: [], options: [] };
    const marked = actualCast && !isNewerVersion("8.5.0", game.system.version);
    if (marked) pf2e.origin.rollOptions.push("origin:action:slug:cast-a-spell");
    return create ? ChatMessage.create(card) : card;
  }
}

export class ActorPF2e extends Actor {
  /** @returns {number} */
  get level() { return this.system.details.level.value; }

  /** @returns {Set<string>} */
  get traits() { return new Set(this.system.traits.value); }

  /** @returns {"living" | "undead" | "construct"} */
  get modeOfBeing() {
    if (this.traits.has("eidolon")) return "living";
    if (this.traits.has("undead")) return "undead";
    return this.traits.has("construct") && this.type !== "character" ? "construct" : "living";
  }

  /** @returns {ItemPF2e | null} */
  get wornArmor() { return this.itemTypes.armor[0] ?? null; }

  /** @returns {ItemPF2e | null} */
  get heldShield() { return this.itemTypes.shield[0] ?? null; }

  /** @returns {{bulk: object}} */
  get inventory() {
    const normal = this.items.reduce((total, { system }) => total + (system.bulk?.value ?? 0), 0);
    const encumberedAfter = 5 + this.system.abilities.str.mod;
    return { bulk: { value: { normal }, encumberedAfter, isEncumbered: normal > encumberedAfter } };
  }

  /** @param {string} slug @returns {boolean} */
  hasCondition(slug) { return conditionsOf(this).some((condition) => condition.slug === slug); }

  /** Only conditions with no value are modelled. pf2e refuses one that the actor is immune to. @param {string} slug */
  async increaseCondition(slug) {
    const isStored = this.itemTypes.condition.some((condition) => condition.slug === slug);
    if (!isStored && !this.isImmuneTo(slug)) await this.createEmbeddedDocuments("Item", [conditionItem(slug)]);
  }

  /** One that another effect grants in memory stays. @param {string} slug */
  async decreaseCondition(slug) { await this.itemTypes.condition.find((each) => each.slug === slug)?.delete(); }

  /** @param {string} slug @returns {boolean} */
  isImmuneTo(slug) { return this.system.attributes.immunities.some(({ type }) => type === slug); }

  /** @param {string} ability @param {boolean} proficient @param {string[]} domains @returns {object} */
  _statistic(ability, proficient, domains) {
    const base = this.system.abilities[ability].mod + (proficient ? this.level + TRAINED : 0);
    const { total, modifiers } = modified(this, base, ["all", ...domains]);
    return { mod: total, proficient, modifiers };
  }

  /** @param {string | null} identifier @returns {Promise<Roll>} Its card has no flags but the system's. */
  async _rollSave(identifier) {
    const roll = new Roll(`1d20 + ${this.saves.fortitude.mod}`, {}, { identifier });
    const context = { type: "saving-throw", actor: this.id, identifier, options: [], isReroll: false };
    const speaker = ChatMessage.getSpeaker({ actor: this });
    await roll.toMessage({ speaker, flags: { [game.system.id]: { context } } });
    return roll;
  }

  /** @returns {void} */
  prepareDerivedData() {
    const { attributes, movement: { speeds }, skills } = this.system;
    // Of all that a construct is immune to by its trait, only this matters here.
    if (this.modeOfBeing === "construct") attributes.immunities = [...attributes.immunities, { type: "fatigued" }];
    const skill = (name, ability) => this._statistic(ability, name in skills, ["skill-check"]);
    this.saves = { fortitude: this._statistic("con", true, ["saving-throw", "fortitude"]) };
    this.saves.fortitude.roll = ({ identifier = null } = {}) => this._rollSave(identifier);
    this.perception = this._statistic("wis", true, ["perception"]);
    this.skills = { athletics: skill("athletics", "str"), medicine: skill("medicine", "wis") };
    const { mod, modifiers: toArmor } = this._statistic("dex", true, ["ac"]);
    attributes.ac = { value: 10 + (this.wornArmor?.system.acBonus ?? 0) + mod };
    this.armorClass = { value: attributes.ac.value, modifiers: toArmor };
    const { mod: totalModifier } = this._statistic("str", true, ["attack", "attack-roll"]);
    this.system.actions = this.itemTypes.weapon.map((item) => ({ type: "strike", item, ready: true, totalModifier }));
    for (const type of ["land", "swim", "climb", "fly"]) speeds[type] = speeds[type] ? this._speed(type) : null;
    speeds.travel = { ...speeds.land, type: "travel" };
  }

  /**
   * A stored speed has a `base`, or is a `share` of the one that it `follows`, as a BaseSpeed rule would make it. That
   * share is of the other's total, and only modifiers that name this very speed go on top. No roll option says so
   * here: older versions set `derived-from-land`, but it is not known that the latest does.
   * @param {string} type @returns {object}
   */
  _speed(type) {
    const { base: own, follows, share = 1 } = this._source.system.movement.speeds[type];
    const base = follows ? Math.trunc(this._speed(follows).value * share) : own;
    const { total, modifiers } = modified(this, base, [`${type}-speed`, ...(follows ? [] : ["all-speeds", "speed"])]);
    return { type, base, value: Math.max(base > 0 ? 5 : 0, total), modifiers };
  }

  /** A master's familiar is prepared again after it. @returns {void} */
  _onStored() {
    super._onStored();
    world.Actor.find(({ system }) => system.master?.id === this.id)?._initialize();
  }
}

/** It has its master's AC and saves, but for status and circumstance modifiers, and its own modifiers on top. */
export class FamiliarPF2e extends ActorPF2e {
  /** @returns {ActorPF2e | null} */
  get master() { return world.Actor.get(this.system.master.id) ?? null; }

  /** @returns {void} */
  prepareDerivedData() {
    super.prepareDerivedData();
    if (!this.master) return;
    const inherited = (total, { modifiers }) => modifiers
      .filter(({ enabled, type }) => enabled && ["status", "circumstance"].includes(type))
      .reduce((rest, { modifier }) => rest - modifier, total);
    const { armorClass, saves: { fortitude } } = this.master;
    this.system.attributes.ac.value = modified(this, inherited(armorClass.value, armorClass), ["ac"]).total;
    this.saves.fortitude.mod = modified(this, inherited(fortitude.mod, fortitude), ["saving-throw"]).total;
  }
}

export class ChatMessagePF2e extends ChatMessage {
  /** @returns {ActorPF2e | null} */
  get actor() { return this.speakerActor; }

  /** @returns {ItemPF2e | null} */
  get item() {
    const { context, origin } = this.flags[game.system.id] ?? {};
    return context?.type === "self-effect" ? this.actor.items.get(context.item) : fromUuidSync(origin?.uuid);
  }
}
