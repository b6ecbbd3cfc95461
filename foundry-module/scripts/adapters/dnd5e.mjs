/** The adapter for dnd5e 5.x and 6.x. */
import { onHook } from "../trouble.mjs";
import { activeEffects, add, BEFORE_PENALTIES, changesTo, ownPenalty } from "./active-effects.mjs";
import { hasDice, splitBonus } from "./bonuses.mjs";
import { isSpell, note, postQuietRest, read, rememberRest, rememberUse } from "./dnd5e-chat.mjs";
import { enduranceOf, exhaustion, watchExhaustion } from "./dnd5e-exhaustion.mjs";
import { gauges, MOVEMENT_MODES } from "./dnd5e-gauges.mjs";
import { slots, toHit, uses, watchCasting } from "./dnd5e-uses.mjs";
import { api, fromFeet, heaviest, highest, isDown, ownersOf, systemSince } from "./host.mjs";

/** @import { Adapter, Look, Sheet } from "./adapter.d.ts" */
/** @import { Change } from "./active-effects.mjs" */
/** @import { Hosted } from "./host.mjs" */

const MOVEMENT = "system.attributes.movement";
const MODES = MOVEMENT_MODES.map((mode) => `${MOVEMENT}.${mode}`);
const SPEED_FACTOR = "flags.winded.speedFactor";
const AC = "system.attributes.ac";
const HP = "system.attributes.hp";
const HELPLESS = ["incapacitated", "unconscious", "dead"];

/** @returns {{attacks: string[], save: string, check: string}} The paths of the bonuses to all rolls of a kind. */
function bonusKeys() {
  const modern = systemSince("6.0.0");
  const attack = (/** @type {string} */ kind) => (modern ? `rolls.attack.${kind}.bonus` : `bonuses.${kind}.attack`);
  return {
    attacks: ["mwak", "rwak", "msak", "rsak"].map((kind) => `system.${attack(kind)}`),
    save: modern ? "system.rolls.ability.save.bonus" : "system.bonuses.abilities.save",
    check: modern ? "system.rolls.ability.check.bonus" : "system.bonuses.abilities.check",
  };
}

/**
 * If a bonus has dice in it, such as Bless, dnd5e leaves all of it out of its totals, our penalty included.
 * @param {Hosted<Actor>} actor
 * @param {number} total A saving throw or skill as the sheet shows it.
 * @param {string} key The bonus to all such rolls, which takes Winded's penalty.
 * @param {string[]} [others] The formulas of the other bonuses that count toward it.
 * @returns {{flat: number, dice: number[]}} What a roll would add, without that penalty.
 */
function asRolled(actor, total, key, others = []) {
  const leftOut = [foundry.utils.getProperty(actor, key), ...others].filter(hasDice).map((each) => `(${each})`);
  const evaluate = (/** @type {string} */ formula) => api().utils.simplifyBonus(formula, actor.getRollData());
  const { flat, dice } = leftOut.length ? splitBonus(leftOut.join(" + "), evaluate) : { flat: 0, dice: [] };
  // From dnd5e 6 on, the totals include exhaustion.
  const data = { exhaustion: 0 };
  if (!systemSince("6.0.0")) actor.addRollExhaustion([], data);
  return { flat: total + flat + data.exhaustion - ownPenalty(actor, key), dice };
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {{advantage: boolean, disadvantage: boolean, bonuses: string[]}} What a CON save has of its own.
 */
function onConSave(actor) {
  const { bonuses, proficient, save: { roll } } = actor.system.abilities.con;
  if (!systemSince("6.0.0")) {
    // A mode of 0 may be advantage and disadvantage that cancel out, which one more disadvantage must not tip.
    const { override, disadvantages } = roll?.modeCounts ?? {};
    const both = !roll?.mode && override === null && disadvantages.count > 0 && !disadvantages.suppressed;
    return { advantage: both || roll?.mode > 0, disadvantage: both || roll?.mode < 0, bonuses: [bonuses?.save] };
  }
  // An effect may hold rules, which change no field of the sheet and are judged for each roll.
  const rollData = { ...actor.getRollData(), roll: { ability: "con", proficient: proficient >= 1, type: "ability" } };
  const combined = (/** @type {string[]} */ paths) => api().dataModels.shared.D20RollModificationField
    .combineFields(actor.system, paths, { rules: { category: "save", actor, rollData } });
  return { ...combined(["abilities.con.save.roll", "rolls.ability.save"]), bonuses: [roll.bonus, combined([]).bonus] };
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {Pick<Sheet, "con_save" | "con_save_dice">}
 */
function conSave(actor) {
  const { advantage, disadvantage, bonuses } = onConSave(actor);
  const { flat, dice } = asRolled(actor, actor.system.abilities.con.save.value, bonusKeys().save, bonuses);
  /** @type {NonNullable<Sheet["con_save_dice"]>} */
  const rolled = { lucky: !!actor.flags.dnd5e?.halflingLucky || undefined, extra: dice.length ? dice : undefined };
  if (advantage || disadvantage) rolled.mode = advantage ? (disadvantage ? "both" : "advantage") : "disadvantage";
  return { con_save: flat, con_save_dice: Object.values(rolled).some(Boolean) ? rolled : undefined };
}

/**
 * A spell that another item casts shows its caster's skill if that item is a feature, as in every 2024 stat block.
 * A wand's or a scroll's spell says nothing of its bearer.
 * @param {Hosted<Item>} item
 * @returns {number[]} The level at which the actor casts it by its own power, if it is such a spell.
 */
function ownSpellLevel({ type, flags, system }) {
  if (type !== "spell") return [];
  if (!flags.dnd5e?.cachedFor) return [system.level];
  const cast = system.linkedActivity;
  return cast?.item.type === "feat" ? [Math.max(system.level, cast.spell.level ?? 0)] : [];
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {Sheet}
 */
function sheet(actor) {
  if (actor.type === "vehicle") return { kind: "vehicle" };
  // Groups, encounters and factions have no abilities.
  if (!actor.system.abilities) return { kind: "group" };
  // dnd5e makes an NPC with no Constitution of what a spell conjures, such as a Spiritual Weapon or a light.
  if (actor.type === "npc" && actor._source.system.abilities?.con?.value === 0) return { kind: "object" };
  const { abilities, attributes, details, skills } = actor.system;
  /** @type {Hosted<Item>[]} */
  const items = actor.items.contents;
  const worn = items.filter((i) => i.type === "equipment" && i.system.equipped).map((i) => i.system.type.value);
  const species = items.find((item) => item.type === "race")?.identifier ?? details?.type?.subtype;
  const load = attributes?.encumbrance;
  const skill = (/** @type {string} */ id) => skills[id] && asRolled(actor, skills[id].total, bonusKeys().check).flat;
  // A shape-changer saves with the body that it has now.
  const body = /** @type {Hosted<Actor>} */ (currentForm(actor));
  return {
    creature_type: details?.type?.value || undefined,
    human: /\bhuman\b/i.test(species ?? ""),
    age: details?.age || undefined,
    armor: heaviest(worn),
    shield: worn.includes("shield"),
    spell_level: highest([...slots(actor).map(([level]) => level), ...items.flatMap(ownSpellLevel)]),
    ...conSave(body),
    ...enduranceOf(body),
    immune: body.system.traits?.ci?.value.has("exhaustion") || undefined,
    athletics: skill("ath"),
    medicine: skill("med"),
    wis_mod: abilities.wis.mod,
    dex_mod: abilities.dex.mod,
    carried: load?.max ? load.value / load.max : undefined,
  };
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {string | undefined} The field that fixes this actor's AC, if one does. It then ignores every bonus.
 */
function fixedArmorKey(actor) {
  if (!systemSince("6.0.0")) return actor.system.attributes?.ac?.calc === "flat" ? `${AC}.flat` : undefined;
  if (changesTo(actor, `${AC}.calc`).some(({ value }) => value === "flat")) return `${AC}.flat`;
  // The stored override is read, as our own penalty would keep the prepared one set after its cause had gone.
  const key = `${AC}.override`;
  const typed = Number.isFinite(foundry.utils.getProperty(actor._source, key));
  return typed || changesTo(actor, key).some(({ ours }) => !ours) ? key : undefined;
}

/**
 * dnd5e stops any other AC at 0. A fixed one is first raised to the size of the penalty, so that it stops there too.
 * @param {Hosted<Actor>} actor
 * @param {number} defense
 * @returns {Change[]}
 */
function armorChanges(actor, defense) {
  const fixed = fixedArmorKey(actor);
  const changes = add([fixed ?? `${AC}.bonus`], defense);
  return fixed && defense < 0 ? [[fixed, "upgrade", -defense, BEFORE_PENALTIES], ...changes] : changes;
}

/**
 * dnd5e itself keeps every speed at 0 or more.
 * @param {Hosted<Actor>} actor
 * @param {Look["modifiers"]} modifiers
 * @returns {Change[]}
 */
function speedChanges(actor, { speed, speed_factor }) {
  const unit = CONFIG.DND5E.movementUnits[actor.system.attributes?.movement?.units];
  const slower = add(systemSince("5.2.0") ? [`${MOVEMENT}.bonus`] : MODES, fromFeet(speed, unit?.conversion ?? 1));
  return speed_factor === 1 ? slower : [...slower, [SPEED_FACTOR, "override", speed_factor]];
}

/** An effect cannot apply the factor, as dnd5e works out formulas, exhaustion and load after all effects. */
function applySpeedFactorLast() {
  const actors = /** @type {any} */ (CONFIG.Actor.documentClass.prototype);
  const { prepareDerivedData } = actors;
  /** @type {(this: Hosted<Actor>) => void} */
  actors.prepareDerivedData = function () {
    prepareDerivedData.call(this);
    const factor = Number(foundry.utils.getProperty(this, SPEED_FACTOR) ?? 1);
    const movement = factor !== 1 && this.system.attributes?.movement;
    if (!movement) return;
    const speeds = movement.speeds ?? movement;
    // The hidden one is the length of a jump, which is no speed.
    const types = CONFIG.DND5E.movementTypes;
    for (const mode in types) if (!types[mode].hidden) speeds[mode] &&= speeds[mode] * factor;
    Object.assign(movement, { speed: speeds.walk, max: movement.max * factor });
    movement.slowed ||= factor <= 0.5;
  };
}

/**
 * An attack with a flat bonus, as on scrolls and many stat blocks, ignores the actor's bonuses.
 * @param {{subject?: any, rolls: {parts?: string[]}[]}} config
 */
function penalizeFlatAttack({ subject, rolls: [roll] }) {
  const penalty = subject?.attack?.flat && subject.actor && ownPenalty(subject.actor, bonusKeys().attacks[0]);
  if (penalty) roll.parts = [...(roll.parts ?? []), String(penalty)];
}

/**
 * A linked actor changes shape by becoming a new actor with the same owners. An unlinked one changes in place.
 * A player can write these flags, so they count only if the form's owners own the original too.
 * @param {Hosted<Actor>} form
 * @returns {Actor | undefined} The actor that this one is a form of.
 */
function originalOf(form) {
  const { isPolymorphed, originalActor } = form.flags.dnd5e ?? {};
  const original = !form.isToken && isPolymorphed ? game.actors.get(originalActor) : undefined;
  return original && ownersOf(form).every((user) => ownersOf(original).includes(user)) ? original : undefined;
}

/** @type {NonNullable<Adapter["currentForm"]>} */
function currentForm(actor) {
  if (actor.isToken) return actor;
  // Abandoned forms linger in the world, so the current one is the one with a token.
  const forms = game.actors.filter((form) => originalOf(form) === actor);
  return forms.find(({ id }) => game.scenes.some(({ tokens }) => tokens.some((t) => t.actorId === id))) ?? actor;
}

/** @type {Adapter} */
export const dnd5e = {
  effectType: "ActiveEffect",
  numbers: { exhaustion },
  sheet,
  gauges,
  read,
  note,
  isDown,

  /** @returns {"meters" | "feet"} Each sheet has its own unit, and the table's is taken from its first character. */
  speedUnit() {
    const hero = /** @type {Hosted<Actor> | undefined} */ (game.actors.find(({ type }) => `${type}` === "character"));
    return ["m", "km"].includes(hero?.system.attributes?.movement?.units) ? "meters" : "feet";
  },

  rolls: {
    /** @type {(actor: Hosted<Actor>, question: string, disadvantage: boolean) => Promise<unknown>} */
    con_save(actor, question, disadvantage) {
      const answers = { question, included: ownPenalty(actor, bonusKeys().save) };
      return actor.rollSavingThrow({ ability: "con", disadvantage }, {}, { data: { flags: { winded: { answers } } } });
    },
  },

  /** @returns {void} */
  init() {
    onHook("dnd5e.preUseActivity", rememberUse);
    onHook("dnd5e.shortRest", rememberRest);
    onHook("dnd5e.longRest", rememberRest);
    onHook("dnd5e.restCompleted", postQuietRest);
    onHook("dnd5e.preRollAttack", penalizeFlatAttack);
    applySpeedFactorLast();
    watchExhaustion();
  },

  /** @type {Adapter["effects"]} */
  effects(actor, look) {
    const { attack, defense, rolls } = look.modifiers;
    const { attacks, save, check } = bonusKeys();
    return activeEffects(look, [
      ...add(attacks, attack + rolls),
      ...add([save, check], rolls),
      ...armorChanges(actor, defense),
      ...speedChanges(actor, look.modifiers),
    ]);
  },

  /** @type {(actor: Hosted<Actor>, key: string) => Promise<any[]>} */
  async beforeEffect(actor, key) {
    if (!HELPLESS.includes(key)) return [];
    // What depends on the spell, such as its effects on others, goes with it.
    const spells = [...actor.concentration.effects].flatMap((effect) => [effect, ...effect.getDependents()]);
    await actor.endConcentration();
    return spells;
  },

  /** @type {(actor: Hosted<Actor>) => boolean} */
  mayResume({ concentration, statuses }) {
    return !concentration.effects.size && !HELPLESS.some((id) => statuses.has(id));
  },

  /** @type {Adapter["hitPoints"]} */
  hitPoints(actor) {
    if (typeof foundry.utils.getProperty(actor, `${HP}.value`) !== "number") return null;
    return { value: `${HP}.value`, temp: `${HP}.temp`, max: `${HP}.effectiveMax` };
  },

  /** @type {Adapter["original"]} */
  original: (actor) => originalOf(actor) ?? actor,

  /** @type {(token: Hosted<TokenDocument>) => Actor["flags"] | undefined} */
  formerFlags: ({ flags }) => flags.dnd5e?.previousActorData?.flags,

  currentForm,
  uses,
  slots,
  toHit,
  watchCasting,

  /** @type {Adapter["markable"]} */
  markable: (actor) => actor.items.filter((/** @type {Hosted<Item>} */ i) => i.type === "weapon" || isSpell(i)),

  /** @type {(item: Hosted<Item>) => {drain?: "full"}} */
  defaultMarks: (item) => (item.identifier === "vampiric-touch" ? { drain: "full" } : {}),
};
