/** The roster's dnd5e sheets, as stored data. The heroes are of level 5. */

import { fixedId } from "../foundry/world.mjs";
import { ROSTER, rosterActors } from "../roster.mjs";

/** @param {string} name @param {string} type @param {object} system @returns {object} */
export const item = (name, type, system) => ({ _id: fixedId(name), name, type, system });

/**
 * @param {string} kind "melee" or "ranged" for an attack, else the type of activity.
 * @param {string} [dice] Its damage, such as "3d6" or "3d6 necrotic".
 * @param {object} [rest]
 * @returns {Record<string, object>} The activity under its id.
 */
export function activity(kind, dice, { _id = fixedId("dnd5eactivity"), ...rest } = {}) {
  const [roll, ...types] = dice?.split(" ") ?? [];
  const [number, denomination] = roll?.split("d").map(Number) ?? [];
  const attack = { type: "attack", attack: { bonus: "", flat: false, type: { value: kind, classification: "" } } };
  const common = { _id, activation: { type: "action" }, consumption: { spellSlot: true, targets: [] } };
  const damage = { parts: dice ? [{ number, denomination, types }] : [] };
  return { [_id]: { ...common, damage, ...(["melee", "ranged"].includes(kind) ? attack : { type: kind }), ...rest } };
}

/** @param {string} name @param {string} kind @param {string} dice @param {string[]} [properties] @returns {object} */
function weapon(name, kind, dice, properties = []) {
  return item(name, "weapon", { properties, equipped: true, weight: { value: 3 }, activities: activity(kind, dice) });
}

/** @param {string} name @param {string} type @param {number} value @param {number} pounds @returns {object} */
function armor(name, type, value, pounds) {
  const system = { type: { value: type }, armor: { value, dex: type === "medium" ? 2 : null } };
  return item(name, "equipment", { ...system, equipped: true, weight: { value: pounds } });
}

/**
 * @param {string} name @param {number} level @param {string} school @param {object} activities
 * @param {object} [rest] @returns {object}
 */
export function spell(name, level, school, activities, rest = {}) {
  const defaults = { method: "spell", sourceClass: "wizard", duration: { units: "inst" } };
  return item(name, "spell", { level, school, activities, ...defaults, ...rest });
}

/** @param {string} name @param {number} faces @param {string} [progression] @returns {object} */
export function characterClass(name, faces, progression = "none") {
  return item(name, "class", { levels: 5, hd: { denomination: `d${faces}` }, spellcasting: { progression } });
}

/** @param {string} name @param {number} walk @returns {object} */
const race = (name, walk) => item(name, "race", { movement: { walk }, type: { value: "humanoid", subtype: "" } });

export const CONCENTRATION = { properties: ["concentration"], duration: { value: "1", units: "minute" } };
const CLERIC = { sourceClass: "cleric" };
const PACK = item("Pack", "loot", { weight: { value: 40 } });
const FULL_SLOTS = { spell1: { value: 4 }, spell2: { value: 3 }, spell3: { value: 2 } };

/** Scores run from Strength to Charisma. */
const SHEETS = {
  wizard: {
    scores: [8, 14, 14, 18, 12, 10], details: { age: "34" }, casts: "int",
    items: [
      characterClass("Wizard", 6, "full"), race("Human", 30), PACK,
      spell("Fire Bolt", 0, "evo", activity("ranged", "2d10")),
      spell("Magic Missile", 1, "evo", activity("damage", "3d4")),
      spell("Fireball", 3, "evo", activity("save", "8d6")),
      spell("Vampiric Touch", 3, "nec", activity("melee", "3d6 necrotic"), CONCENTRATION),
      weapon("Dagger", "melee", "1d4", ["fin", "thr"]),
    ],
  },
  fighter: {
    scores: [18, 10, 16, 10, 12, 8], details: { age: "41" }, saves: ["con"], skills: ["ath"],
    items: [
      characterClass("Fighter", 10), race("Human", 30), PACK,
      armor("Chain Mail", "heavy", 16, 55), armor("Shield", "shield", 2, 6),
      weapon("Longsword", "melee", "1d8"), weapon("Longbow", "ranged", "1d8"),
      item("Dodge", "feat", { activities: activity("utility") }),
    ],
  },
  cleric: {
    scores: [14, 10, 14, 10, 18, 12], details: { age: "88" }, casts: "wis", skills: ["med"],
    items: [
      characterClass("Cleric", 8, "full"), race("Dwarf", 25), PACK,
      armor("Scale Mail", "medium", 14, 45), armor("Shield", "shield", 2, 6), weapon("Mace", "melee", "1d6"),
      spell("Sacred Flame", 0, "evo", activity("save", "2d8"), CLERIC),
      spell("Guiding Bolt", 1, "evo", activity("ranged", "4d6"), CLERIC),
      spell("Spirit Guardians", 3, "con", activity("save", "3d8"), { ...CLERIC, ...CONCENTRATION }),
    ],
  },
  rogue: {
    scores: [10, 18, 12, 12, 10, 14], details: { age: "27" },
    items: [
      characterClass("Rogue", 8), race("Halfling", 25), PACK, armor("Leather Armor", "light", 11, 10),
      weapon("Rapier", "melee", "1d8", ["fin"]), weapon("Shortbow", "ranged", "1d6"),
    ],
  },
  goblin: {
    scores: [8, 14, 10, 10, 8, 8], creature: "humanoid", walk: 30, ac: { calc: "default" },
    items: [
      armor("Leather Armor", "light", 11, 10),
      weapon("Scimitar", "melee", "1d6", ["fin"]), weapon("Shortbow", "ranged", "1d6"),
    ],
  },
  ogre: {
    scores: [19, 8, 16, 5, 7, 7], creature: "giant", walk: 40, ac: { calc: "natural", flat: 11 },
    items: [weapon("Greatclub", "melee", "2d8")],
  },
  skeleton: {
    scores: [10, 14, 15, 6, 8, 5], creature: "undead", walk: 30, ac: { calc: "flat", flat: 13 }, immune: ["exhaustion"],
    items: [
      weapon("Shortsword", "melee", "1d6", ["fin"]),
      spell("Ray of Sickness", 1, "nec", activity("ranged", "2d8"), { method: "atwill", sourceClass: "" }),
    ],
  },
  wolf: {
    scores: [12, 15, 12, 3, 12, 6], creature: "beast", walk: 40, ac: { calc: "natural", flat: 13 },
    items: [weapon("Bite", "melee", "2d4", ["fin"])],
  },
  camel: {
    scores: [16, 8, 16, 2, 12, 5], creature: "beast", walk: 50, ac: { calc: "natural", flat: 10 }, saves: ["con"],
    items: [weapon("Bite", "melee", "1d4")],
  },
};

/** @param {string} handle @returns {object} */
function sheet(handle) {
  const { scores, details, casts = "", saves = [], skills = [], immune, creature, walk, ac, items } = SHEETS[handle];
  const abilities = ["str", "dex", "con", "int", "wis", "cha"].map((ability, index) => (
    [ability, { value: scores[index], proficient: Number(saves.includes(ability)) }]
  ));
  const { hp } = ROSTER[handle];
  const system = {
    abilities: Object.fromEntries(abilities),
    attributes: { ac, hp: { value: hp, max: creature ? hp : null }, movement: { walk }, spellcasting: casts },
    details: details ?? { cr: 1, type: { value: creature, subtype: "" } },
    skills: Object.fromEntries(skills.map((skill) => [skill, { value: 1 }])),
    spells: casts ? FULL_SLOTS : {},
    traits: { ci: { value: immune ?? [] } },
  };
  return { type: creature ? "npc" : "character", system, items };
}

/** @returns {object[]} */
export const actors = () => rosterActors(sheet);
