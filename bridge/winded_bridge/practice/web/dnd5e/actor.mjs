/** A dnd5e actor: what is derived from its stored data, before and after effects. */

import { Actor } from "../foundry/actor.mjs";
import { calculate } from "../foundry/dice.mjs";
import { notModelled } from "../foundry/strict.mjs";
import { getProperty, mergeObject, setProperty } from "../foundry/utils.mjs";
import { EXHAUSTION } from "./effect.mjs";
import { rulesFor } from "./rules.mjs";
import { SPEEDS, abilityPath, formulaPaths, levelPath, migrateToSix, since, speedPath } from "./version.mjs";

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const GROUPS = ["group", "faction"];
const IMMOBILE = ["grappled", "paralyzed", "restrained", "unconscious"];
const SIZE_CAPACITY = { tiny: 0.5, lg: 2, huge: 4, grg: 8 };
const COINS_PER_POUND = 50;
const FEET_PER_EXHAUSTION = 5;
const ROLLS_PER_EXHAUSTION = 2;
const DISADVANTAGE_FROM_EXHAUSTION = 3;
const MOST_EXHAUSTION = 6;

/** For spell levels 1 to 9, the caster levels at which another slot is gained. */
const SLOTS_GAINED = [[1, 1, 2, 3], [3, 3, 4], [5, 5, 6], [7, 8, 9], [9, 10, 18], [11, 19], [13, 20], [15], [17]];

const CREATURE = {
  abilities: Object.fromEntries(ABILITIES.map((ability) => [ability, { value: 10, proficient: 0 }])),
  attributes: {
    ac: { calc: "default", flat: null },
    hp: { value: 0, max: null, temp: null, tempmax: null },
    movement: { units: null },
    exhaustion: 0,
    spellcasting: "",
  },
  currency: {},
  details: {},
  skills: { ath: { value: 0, ability: "str" }, med: { value: 0, ability: "wis" } },
  spells: Object.fromEntries([...SLOTS_GAINED.map((_, index) => `spell${index + 1}`), "pact"].map((key) => (
    [key, { value: 0, override: null }]
  ))),
  traits: { size: "med", ci: { value: [] }, di: { value: [] }, dr: { value: [] }, dv: { value: [] } },
};

/** @param {number[]} numbers @returns {number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {string} formula @returns {number} A bonus with dice in it counts for nothing in a sheet's totals. */
export const simplify = (formula) => (/d\d/.test(formula) ? 0 : calculate(formula));

export class Actor5e extends Actor {
  /** @param {object} data @returns {object} */
  static cleanData(data) {
    const source = super.cleanData(data);
    if (GROUPS.includes(source.type)) return source;
    mergeObject(source.system, CREATURE, { overwrite: false });
    if (since("6")) migrateToSix(source.system);
    return source;
  }

  /** @returns {Record<string, object>} */
  get classes() { return Object.fromEntries(this.itemTypes.class.map((item) => [item.identifier, item])); }

  /** @returns {Record<string, object>} */
  get spellcastingClasses() {
    const casts = ([, item]) => (item.system.spellcasting?.progression ?? "none") !== "none";
    return Object.fromEntries(Object.entries(this.classes).filter(casts));
  }

  /** @returns {{effects: Set<object>, items: Set<object>}} */
  get concentration() {
    const effects = this.effects.filter((effect) => effect.statuses.has("concentrating"));
    const items = effects.map((effect) => this.items.get(effect.flags.dnd5e?.item.id)).filter(Boolean);
    return { effects: new Set(effects), items: new Set(items) };
  }

  /** @returns {boolean} */
  get isPolymorphed() { return Boolean(this.flags.dnd5e?.isPolymorphed); }

  /** @returns {void} */
  prepareBaseData() {
    if (GROUPS.includes(this.type)) return;
    const { attributes, details, traits } = this.system;
    for (const trait of ["ci", "di", "dr", "dv"]) traits[trait].value = new Set(traits[trait].value);
    const [race] = this.itemTypes.race;
    for (const speed of SPEEDS) {
      const own = getProperty(this.system, speedPath(speed));
      const inherited = !own && race?.system.movement[speed];
      if (inherited) setProperty(attributes.movement, `fromSpecies.${speed}`, inherited);
      setProperty(this.system, speedPath(speed), inherited || own);
    }
    for (const path of formulaPaths()) setProperty(this.system, path, String(getProperty(this.system, path) ?? ""));
    attributes.movement.units ??= "ft";
    if (this.type === "character") {
      details.level = sum(this.itemTypes.class.map((item) => item.system.levels));
      details.race = race ?? null;
      details.type = race?.system.type ?? { value: "humanoid", subtype: "" };
    }
    attributes.prof = Math.floor((Math.max(1, details.level ?? details.cr ?? 1) + 7) / 4);
  }

  /** @returns {void} */
  prepareDerivedData() {
    if (GROUPS.includes(this.type)) return;
    this.system.attributes.exhaustion = getProperty(this.effects.get(EXHAUSTION) ?? {}, levelPath()) ?? 0;
    this._prepareAbilities();
    this._prepareArmorClass();
    this._prepareHitPoints();
    this._prepareMovement();
    this._prepareEncumbrance();
    this._prepareSpellSlots();
  }

  /** @returns {void} */
  _prepareAbilities() {
    const { abilities, attributes: { prof }, skills } = this.system;
    const [save, check] = ["save", "check"].map((roll) => simplify(getProperty(this.system, abilityPath(roll))));
    // From 6 on the totals show what exhaustion takes off a roll.
    const exhausted = since("6") ? this._exhaustionPenalty() : 0;
    const legacy = game.settings.get("dnd5e", "rulesVersion") === "legacy";
    const hindered = legacy && this._feltExhaustion() >= DISADVANTAGE_FROM_EXHAUSTION;
    for (const [id, ability] of Object.entries(abilities)) {
      ability.mod = Math.floor((ability.value - 10) / 2);
      const roll = { mode: Math.sign((this._source.system.abilities[id].save?.roll?.mode ?? 0) - hindered) };
      // The counts exist only once something other than the stored mode has changed it.
      if (hindered) roll.modeCounts = { override: null, disadvantages: { count: 1, suppressed: false } };
      const ruled = simplify(this._ruledSaveBonus(id));
      ability.save = { value: ability.mod + ability.proficient * prof + save + ruled + exhausted, roll };
    }
    for (const skill of Object.values(skills)) {
      skill.total = abilities[skill.ability].mod + Math.floor(skill.value * prof) + check + exhausted;
    }
  }

  /** @param {string} ability @returns {string} */
  _ruledSaveBonus(ability) {
    if (!since("6")) return "";
    return rulesFor({ category: "save", actor: this, rollData: { roll: { ability } } }, "bonus").join(" + ");
  }

  /** @returns {number} */
  _feltExhaustion() { return this.system.traits.ci.value.has("exhaustion") ? 0 : this.system.attributes.exhaustion; }

  /** @returns {number} What the 2024 rules add to every d20 roll. */
  _exhaustionPenalty() {
    return game.settings.get("dnd5e", "rulesVersion") === "modern" ? -ROLLS_PER_EXHAUSTION * this._feltExhaustion() : 0;
  }

  /** dnd5e 6 has another method in its place. @param {string[]} parts @param {object} data @returns {void} */
  addRollExhaustion(parts, data) {
    if (since("6")) notModelled("addRollExhaustion in dnd5e 6");
    if (!this._exhaustionPenalty()) return;
    parts.push("@exhaustion");
    data.exhaustion = this._exhaustionPenalty();
  }

  /** @returns {object} */
  getRollData() { return { ...this.system }; }

  /** @returns {void} */
  _prepareArmorClass() {
    const { abilities: { dex }, attributes: { ac } } = this.system;
    const fixed = ac.calc === "flat" ? ac.flat : ac.override;
    const worn = (...types) => this.itemTypes.equipment
      .find(({ system }) => system.equipped && types.includes(system.type.value))?.system;
    const armor = worn("light", "medium", "heavy");
    const agility = armor?.type.value === "heavy" ? 0 : Math.min(dex.mod, armor?.armor.dex ?? Infinity);
    const base = ac.calc === "natural" ? ac.flat : (armor?.armor.value ?? 10) + agility;
    ac.bonus = simplify(ac.bonus);
    ac.value = fixed ?? Math.max(0, base + (worn("shield")?.armor.value ?? 0) + ac.bonus);
    // dnd5e 6 names the formula that it would have used.
    if (since("6") && ac.calc === "flat") ac.calc = "default";
  }

  /** @returns {void} */
  _prepareHitPoints() {
    const { abilities: { con }, attributes: { hp } } = this.system;
    // A whole hit die at first level, and the average after.
    hp.max ??= sum(this.itemTypes.class.map(({ system: { hd, hitDice, levels } }) => {
      const faces = Number((hd?.denomination ?? hitDice).slice(1));
      return faces + (levels - 1) * (faces / 2 + 1) + levels * con.mod;
    }));
    hp.effectiveMax = Math.max(0, hp.max + (hp.tempmax ?? 0));
    hp.value = Math.min(hp.value, hp.effectiveMax);
  }

  /** @returns {void} */
  _prepareMovement() {
    const { exhaustion, movement } = this.system.attributes;
    const { bonus, multiplier = 1 } = movement;
    const speeds = movement.speeds ?? movement;
    const immobile = IMMOBILE.some((status) => this.statuses.has(status));
    // A formula may name an earlier speed, and reads it after effects but before the bonus.
    for (const speed of SPEEDS) {
      const formula = speeds[speed].replace(/@([\w.]+)/g, (_, path) => getProperty(this.system, path) ?? 0);
      speeds[speed] = immobile ? 0 : Math.max(0, simplify(formula));
      movement.speed = speeds.walk;
    }
    const modern = game.settings.get("dnd5e", "rulesVersion") === "modern";
    const { conversion } = CONFIG.DND5E.movementUnits[movement.units];
    const lost = modern ? (exhaustion * FEET_PER_EXHAUSTION) / conversion : 0;
    for (const speed of SPEEDS) {
      speeds[speed] = Math.max(0, speeds[speed] - lost);
      speeds[speed] &&= Math.max(0, speeds[speed] + simplify(bonus)) * multiplier;
    }
    movement.speed = speeds.walk;
    movement.max = Math.max(...SPEEDS.map((speed) => speeds[speed]));
    if (since("5.3")) speeds.jump = this.system.abilities.str.value / 2;
  }

  /** @returns {void} */
  _prepareEncumbrance() {
    const { abilities, attributes, currency, traits } = this.system;
    const gear = sum(this.items.map(({ system }) => (system.weight?.value ?? 0) * (system.quantity ?? 1)));
    const value = Math.round(10 * (gear + sum(Object.values(currency)) / COINS_PER_POUND)) / 10;
    const max = 15 * abilities.str.value * (SIZE_CAPACITY[traits.size] ?? 1);
    attributes.encumbrance = { value, max, pct: Math.min(100, (100 * value) / max) };
  }

  /** @returns {void} */
  _prepareSpellSlots() {
    const { details, spells } = this.system;
    const levels = (progression) => sum(this.itemTypes.class
      .filter(({ system }) => system.spellcasting?.progression === progression).map(({ system }) => system.levels));
    const caster = levels("full") + Math.floor(levels("half") / 2) || (details.spellLevel ?? 0);
    SLOTS_GAINED.forEach((gained, index) => {
      const slot = spells[`spell${index + 1}`];
      Object.assign(slot, { level: index + 1, max: slot.override ?? gained.filter((at) => at <= caster).length });
    });
    const pact = levels("pact");
    Object.assign(spells.pact, { level: Math.min(5, Math.ceil(pact / 2)), max: Math.min(2, pact) });
  }

  /** Every actor of a request writes to the same options. @param {object} _changes @param {object} options */
  async _preUpdate(_changes, options) {
    if (GROUPS.includes(this.type)) return;
    const { hp, exhaustion } = this.system.attributes;
    options.dnd5e = { ...options.dnd5e, hp: { ...hp }, originalExhaustion: exhaustion };
  }

  /** @param {object} options @param {string} userId @param {boolean} silent @param {object} [changed] */
  _onWritten(options, userId, silent, changed) {
    const exhaustion = changed?.system?.attributes?.exhaustion;
    if (!silent && userId === game.user.id && exhaustion !== undefined) {
      // The level that counts is the effect's, which follows unawaited: in 6, by the difference.
      if (since("6")) this._addExhaustion(exhaustion - options.dnd5e.originalExhaustion);
      else this._showExhaustion(exhaustion);
    }
    if (silent || !changed?.system?.attributes?.hp || options.isRest) return;
    const [now, before] = [this.system.attributes.hp, options.dnd5e.hp];
    const [hp, temp] = [now.value - before.value, now.temp - before.temp];
    const total = hp + temp;
    if (!total) return;
    if (total < 0 && userId === game.user.id && options.dnd5e.concentrationCheck !== false) {
      this._askAboutConcentration(`Concentration DC ${Math.min(30, Math.max(10, Math.floor(-total / 2)))}`);
    }
    Hooks.callAll(`dnd5e.${total > 0 ? "heal" : "damage"}Actor`, this, { hp, temp, total }, changed, userId);
  }

  /** In 6, exhaustion goes up or down, and the stored number stays. @param {string} id @param {object} [options] */
  async toggleStatusEffect(id, options = {}) {
    if (since("6") && id === "exhaustion") return this._addExhaustion(options.levels ?? 1);
    return super.toggleStatusEffect(id, options);
  }

  /** @param {number} levels @returns {Promise<void>} */
  async _addExhaustion(levels) {
    if (levels) await this._showExhaustion(Math.min(MOST_EXHAUSTION, this.system.attributes.exhaustion + levels));
  }

  /** @param {number} level @returns {Promise<unknown>} */
  async _showExhaustion(level) {
    const effect = this.effects.get(EXHAUSTION);
    if (level < 1) return effect?.delete();
    if (effect) return effect.update({ [levelPath()]: level });
    const made = await CONFIG.ActiveEffect.documentClass.fromStatusEffect("exhaustion");
    made.updateSource({ [levelPath()]: level });
    return made.constructor.create(made, { parent: this, keepId: true });
  }

  /** Whispers to the owners of an actor that is concentrating. @param {string} content @returns {void} */
  _askAboutConcentration(content) {
    if (!this.concentration.effects.size) return;
    const whisper = game.users.filter((user) => this.testUserPermission(user, "OWNER")).map((user) => user.id);
    ChatMessage.create({ content, whisper, speaker: ChatMessage.getSpeaker({ actor: this }) });
  }

  /**
   * The dialog is left out, but a `dnd5e.preRollSavingThrow` hook can cancel the roll as it would.
   * @param {{ability: string, disadvantage?: boolean}} config
   * @param {object} [dialog] @param {{data?: object}} [message]
   * @returns {Promise<object[] | null>}
   */
  async rollSavingThrow(config, dialog = {}, message = {}) {
    if (!Hooks.call("dnd5e.preRollSavingThrow", config, dialog, message)) return null;
    const { mod, proficient, save } = this.system.abilities[config.ability];
    const [helped, hindered] = [save.roll.mode > 0, save.roll.mode < 0 || Boolean(config.disadvantage)];
    const die = helped === hindered ? "1d20" : `2d20${helped ? "kh" : "kl"}`;
    const bonus = getProperty(this.system, abilityPath("save"));
    const own = mod + proficient * this.system.attributes.prof;
    const parts = [die, own, this._ruledSaveBonus(config.ability), bonus, this._exhaustionPenalty()];
    const roll = new CONFIG.Dice.D20Roll(parts.filter(Boolean).join(" + ").replace(/\+\s*([+-])\s*/g, "$1 "));
    const flags = { dnd5e: { messageType: "roll", roll: { type: "save", ability: config.ability } } };
    const card = since("6") ? { type: "save", system: { ability: config.ability } } : { flags };
    const [flavor, speaker] = [`${config.ability.toUpperCase()} saving throw`, ChatMessage.getSpeaker({ actor: this })];
    await roll.toMessage(mergeObject({ ...card, flavor, speaker }, message.data ?? {}));
    return [roll];
  }

  /** @returns {Promise<object[]>} The effects that ended. */
  async endConcentration() {
    const { effects } = this.concentration;
    const ending = [...effects].filter((effect) => Hooks.call("dnd5e.preEndConcentration", this, effect));
    for (const effect of ending) {
      await effect.delete();
      Hooks.callAll("dnd5e.endConcentration", this, effect);
    }
    return ending;
  }

  /**
   * @param {{value: number, type: string, properties: Set<string>}[]} damages
   * @param {{ignore?: {resistance?: Set<string>}}} [options]
   * @returns {object[] | false}
   */
  calculateDamage(damages, options = {}) {
    if (!Hooks.call("dnd5e.preCalculateDamage", this, damages, options)) return false;
    return damages.map(({ value, type, properties }) => {
      const has = ({ value: types, bypasses = [] }) => types.has(type) && !bypasses.some((p) => properties.has(p));
      const { di, dr, dv } = this.system.traits;
      const resists = has(dr) && !options.ignore?.resistance?.has(type);
      return { type, properties, value: has(di) ? 0 : Math.trunc(value / (resists ? 2 : 1)) * (has(dv) ? 2 : 1) };
    });
  }

  /** @param {number} amount Negative heals. Temporary hit points go first. @returns {Promise<Actor5e>} */
  async applyDamage(amount) {
    const { value, temp, effectiveMax } = this.system.attributes.hp;
    const absorbed = Math.max(0, Math.min(temp ?? 0, amount));
    const hp = { temp: (temp ?? 0) - absorbed, value: Math.max(0, Math.min(effectiveMax, value - amount + absorbed)) };
    await this.update({ system: { attributes: { hp } } });
    return this;
  }
}
