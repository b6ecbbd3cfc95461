/** The adapter for pf2e and sf2e, which drop ActiveEffects and take penalties as rules on an effect item. */
import { statusEffects } from "./active-effects.mjs";
import { copyOf } from "./copies.mjs";
import { heaviest, highest, isDown } from "./host.mjs";
import { answers, deedOfAbility, note, read, spellLevel, watchRerolls, watchShownItems } from "./pf2e-chat.mjs";
import { watchOwnChanges } from "./rests.mjs";

/** @import { Adapter, Gauges, Look, Sheet } from "./adapter.d.ts" */
/** @import { Hosted } from "./host.mjs" */
/** @typedef {{slug: string, type: string, modifier: number, enabled: boolean}} Modifier */

/** @type {Record<string, Sheet["kind"]>} */
const KINDS = { vehicle: "vehicle", hazard: "hazard", party: "group", army: "group", loot: "group" };
const HP = "system.attributes.hp";
const SLOWEST = 5;
const DRAINING = ["vampiric-feast", "vampiric-touch"];

/** @type {Record<string, string>} */
const CONDITION_IDS = {
  blinded: "XgEqL1kFApUbl5Z2",
  clumsy: "i3OJZU2nk64Df3xm",
  enfeebled: "MIRkyAjyBeXivMa7",
  "off-guard": "AJh5ex99aV6VTggg",
  prone: "j91X7x0XSomq8d60",
  slowed: "xYTAsEpcJE1Ccni3",
  unconscious: "fBnFDH2MTzgFijKf",
};

/**
 * A condition granted in memory is never stored: it goes with our effect, and leaves any other copy alone.
 * @param {string} slug
 * @returns {object}
 */
function grant(slug) {
  const pack = game.system.id === "sf2e" ? "sf2e.conditions" : "pf2e.conditionitems";
  return { key: "GrantItem", uuid: `Compendium.${pack}.Item.${CONDITION_IDS[slug]}`, inMemoryOnly: true };
}

/**
 * @param {string[]} statuses
 * @returns {object[]}
 */
function conditionRules(statuses) {
  const granted = new Set(statuses.filter((id) => id in CONDITION_IDS));
  // Unconscious brings blinded and prone only when it is stored, so we grant them too.
  if (statuses.includes("unconscious") || statuses.includes("dead")) {
    return [...new Set(["unconscious", "blinded", "prone", ...granted])].map(grant);
  }
  // pf2e has no "incapacitated". Slowed 3 takes every action and leaves the free ones.
  const alterations = [{ mode: "override", property: "badge-value", value: 3 }];
  const slowed = statuses.includes("incapacitated") ? [{ ...grant("slowed"), alterations }] : [];
  return [...slowed, ...[...granted].map(grant)];
}

/**
 * The modifier is untyped, because pf2e would count only the worse of two status penalties.
 * @param {string} name
 * @param {string[]} selector
 * @param {number} value
 * @returns {object[]}
 */
function flatModifier(name, selector, value) {
  return value ? [{ key: "FlatModifier", slug: `winded-${name}`, selector, type: "untyped", value }] : [];
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {Record<string, number>} The total of each way of moving that it has.
 */
function speedsOf({ system: { movement, attributes } }) {
  /** @type {({type: string, value: number, total?: number} | null | undefined)[]} */
  const modes = Object.values(movement?.speeds ?? [attributes?.speed, ...(attributes?.speed?.otherSpeeds ?? [])]);
  return Object.fromEntries(modes.flatMap((mode) => (
    mode && mode.type !== "travel" ? [[mode.type, mode.total ?? mode.value]] : []
  )));
}

/**
 * pf2e cannot multiply a speed, so each gets a penalty of its own. How much of that reaches a speed that follows it
 * differs by version and by feat, so the penalties are tried on a copy of the actor.
 * @param {Hosted<Actor>} actor
 * @param {Look["modifiers"]} modifiers
 * @returns {object[]}
 */
function speedRules(actor, { speed, speed_factor }) {
  if (!speed && speed_factor === 1) return [];
  const rested = speedsOf(copyOf(actor));
  const modes = Object.keys(rested);
  const penalties = Object.fromEntries(modes.map((mode) => [mode, 0]));
  const rules = () => modes.flatMap((mode) => flatModifier(`${mode}-speed`, [`${mode}-speed`], penalties[mode]));
  let now = rested;
  // There are two passes, as a speed may depend on one that comes after it.
  for (const mode of [...modes, ...modes]) {
    const tired = Math.max(Math.min(SLOWEST, rested[mode]), Math.floor((rested[mode] + speed) * speed_factor));
    if (!(mode in now) || now[mode] === tired) continue;
    penalties[mode] += tired - now[mode];
    now = speedsOf(copyOf(actor, { Item: [{ type: "effect", name: mode, system: { rules: rules() } }] }));
  }
  return rules();
}

/**
 * @param {Hosted<Actor>} actor
 * @param {{mod: number, proficient: boolean, modifiers: Modifier[]} | undefined} statistic
 * @returns {number | undefined} The bonus without Winded's penalty and without the creature's level.
 */
function plainBonus(actor, statistic) {
  if (!statistic) return undefined;
  const penalty = statistic.modifiers.find(({ slug }) => slug === "winded-rolls")?.modifier ?? 0;
  // An untrained skill has no level in it, nor has anything under Proficiency without Level.
  const levelless = statistic.proficient === false || /** @type {any} */ (game).pf2e.settings.variants.pwol.enabled;
  return statistic.mod - penalty - (levelless ? 0 : actor.level);
}

/**
 * @param {Hosted<Item>} item
 * @returns {number[]} The levels of a spell, or of a spellcasting entry's slots.
 */
function spellLevels(item) {
  if (item.type === "spell") return item.isRitual ? [] : [spellLevel(item, item.rank)];
  return slotsOf(item).map(([rank]) => rank);
}

/**
 * @param {Hosted<Item>} item
 * @returns {[rank: number, count: number][]} The slots of a spellcasting entry. Other items have none.
 */
function slotsOf({ type, system }) {
  const slots = type === "spellcastingEntry" ? Object.entries(system.slots ?? {}) : [];
  return slots.filter(([, { max }]) => max > 0).map(([key, { max }]) => [Number(key.replace("slot", "")), max]);
}

/**
 * @param {Hosted<Item>} item
 * @param {Hosted<Actor>} actor
 * @returns {import("./adapter.d.ts").Deed[]} What using it would be, for each rank of slot that can hold it.
 */
function deedsWith(item, actor) {
  if (["weapon", "melee"].includes(item.type)) return [{ type: "attack", ranged: !!item.isRanged }];
  const ability = deedOfAbility(item);
  if (ability) return [ability];
  if (item.type !== "spell" || item.isRitual) return [];
  const entry = /** @type {Hosted<Item> | undefined} */ (actor.items.get(item.system.location.value));
  const path = entry?.system.tradition.value || undefined;
  const ranks = [item.rank, ...(entry ? spellLevels(entry) : []).filter((rank) => rank > item.rank)];
  const levels = new Set(ranks.map((rank) => spellLevel(item, rank)));
  return [...levels].map((level) => ({ type: "cast", level, name: item.name, path, divine: path === "divine" }));
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {Sheet}
 */
function sheet(actor) {
  if (actor.type in KINDS) return { kind: KINDS[actor.type] };
  const { abilities, attributes, details } = actor.system;
  const bulk = actor.inventory?.bulk;
  // Traits alone would mislead, as an automaton hero and a construct or undead eidolon are alive.
  const living = actor.traits.has("humanoid") ? "humanoid" : undefined;
  return {
    creature_type: actor.modeOfBeing === "living" ? living : actor.modeOfBeing,
    // `isImmuneTo` would say no to everything while pf2e's automation of immunities is off.
    immune: attributes.immunities.some((/** @type {{type: string}} */ { type }) => type === "fatigued") || undefined,
    human: actor.traits.has("human"),
    age: String(details.age?.value ?? "") || undefined,
    armor: heaviest([actor.wornArmor?.category.replace("-barding", "")]),
    comfortable_armor: actor.wornArmor?.system.traits?.value.includes("comfort") || undefined,
    shield: !!actor.heldShield,
    spell_level: highest(actor.items.contents.flatMap(spellLevels)),
    con_save: plainBonus(actor, actor.saves?.fortitude),
    athletics: plainBonus(actor, actor.skills?.athletics),
    medicine: plainBonus(actor, actor.skills?.medicine),
    wis_mod: abilities?.wis?.mod,
    dex_mod: abilities?.dex?.mod,
    carried: bulk?.encumberedAfter > 0 ? bulk.value.normal / bulk.encumberedAfter : undefined,
  };
}

/**
 * @param {Hosted<Actor>} actor
 * @returns {Gauges}
 */
function gauges(actor) {
  const { actions, attributes } = actor.system;
  const { perception, saves, skills } = actor;
  const strike = actions?.find((/** @type {{type: string}} */ { type }) => type === "strike");
  return {
    attack: strike ? { strike: strike.totalModifier } : {},
    defense: { ac: attributes.ac.value },
    rolls: { fortitude: saves.fortitude.mod, athletics: skills.athletics.mod, perception: perception.mod },
    speed: { land: speedsOf(actor).land },
    hasHitPoints: true,
    shows(status) {
      if (status === "dead") return actor.statuses.has(status);
      const slug = status === "incapacitated" ? "slowed" : status;
      return actor.isImmuneTo(slug) ? undefined : actor.hasCondition(slug);
    },
  };
}

/**
 * A familiar takes over its master's modifiers, but for status and circumstance ones. Fatigue is the master's own, so
 * our untyped penalties pass for status ones while the familiar is being prepared.
 */
function spareFamiliars() {
  const familiar = CONFIG.PF2E.Actor.documentClasses.familiar.prototype;
  const { prepareDerivedData } = familiar;
  /** @type {(this: Hosted<Actor>) => void} */
  familiar.prepareDerivedData = function () {
    const { armorClass, perception, saves } = this.master ?? {};
    /** @type {Modifier[]} */
    const inherited = [armorClass, perception, ...Object.values(saves ?? {})].flatMap((stat) => stat?.modifiers ?? []);
    const ours = inherited.filter(({ slug }) => slug?.startsWith("winded-"));
    for (const modifier of ours) modifier.type = "status";
    try {
      prepareDerivedData.call(this);
    } finally {
      for (const modifier of ours) modifier.type = "untyped";
    }
  };
}

/** @type {import("./adapter.d.ts").NamedNumber} */
const fatigued = {
  most: 1,
  top: () => 1,
  read: (/** @type {Hosted<Actor>} */ actor) => (actor.type in KINDS ? undefined : +actor.hasCondition("fatigued")),
  /** @type {(actor: Hosted<Actor>, value: number) => Promise<unknown>} */
  set: (actor, value) => (value ? actor.increaseCondition("fatigued") : actor.decreaseCondition("fatigued")),
};

/** @type {Adapter} */
export const pf2e = {
  effectType: "Item",
  conditions: [...Object.keys(CONDITION_IDS), "fatigued"].sort(),
  numbers: { fatigued },
  sheet,
  gauges,
  read,
  note,
  answers,
  isDown,

  rolls: {
    /** @type {(actor: Hosted<Actor>, question: string, disadvantage: boolean) => Promise<unknown>} */
    con_save(actor, question, disadvantage) {
      const { fortitude } = actor.saves;
      const included = fortitude.mod - (plainBonus(actor, fortitude) ?? 0);
      const twice = disadvantage ? { rollTwice: "keep-lower" } : {};
      return fortitude.roll({ identifier: `winded:${question}:${included}`, ...twice });
    },
  },

  /** @returns {void} */
  init() {
    watchShownItems();
    watchRerolls();
    watchOwnChanges();
    spareFamiliars();
  },

  /** @type {Adapter["effects"]} */
  effects(actor, { name, img, description, modifiers, statuses }) {
    const rules = [
      ...flatModifier("attack", ["attack-roll"], modifiers.attack + modifiers.rolls),
      ...flatModifier("defense", ["ac"], modifiers.defense),
      ...flatModifier("rolls", ["saving-throw", "skill-check", "perception"], modifiers.rolls),
      ...speedRules(actor, modifiers),
      ...conditionRules(statuses),
    ];
    const system = {
      slug: "winded",
      description: { value: description },
      tokenIcon: { show: true },
      duration: { unit: "unlimited", value: -1, expiry: null },
      rules,
    };
    return { fatigue: { type: "effect", name, img, system } };
  },

  /**
   * Death is no condition in pf2e, but the one ActiveEffect that it accepts.
   * @type {Adapter["extraActiveEffects"]}
   */
  extraActiveEffects: (_actor, { statuses }) => statusEffects(statuses.filter((id) => id === "dead")),

  /** @type {Adapter["hitPoints"]} */
  hitPoints(actor) {
    if (!foundry.utils.getProperty(actor, `${HP}.max`)) return null;
    return { value: `${HP}.value`, temp: `${HP}.temp`, max: `${HP}.max` };
  },

  /** @type {Adapter["uses"]} */
  uses: (actor) => actor.items.contents.flatMap((item) => deedsWith(item, actor).map((deed) => ({ item, deed }))),

  /** @type {Adapter["slots"]} */
  slots: (actor) => actor.items.contents.flatMap(slotsOf),

  /** @type {(weapon: Hosted<Item>) => number | undefined} */
  toHit: ({ actor, id }) => /** @type {any[] | undefined} */ (/** @type {Hosted<Actor>} */ (actor).system.actions)
    ?.find(({ item, ready }) => ready && item.id === id)?.totalModifier,

  /** @type {Adapter["markable"]} */
  markable: (actor) => actor.items.filter((item) => ["spell", "weapon", "melee"].includes(item.type)),

  /** @type {(item: Hosted<Item>) => {drain?: "full"}} */
  defaultMarks: (item) => (DRAINING.includes(item.system.slug) ? { drain: "full" } : {}),
};
