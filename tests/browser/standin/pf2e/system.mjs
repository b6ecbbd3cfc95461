/** pf2e 8, and the roster's sheets in it. Everyone is trained in attacks, defence and Fortitude. */

import { statusEffectsById } from "/foundry/effect.mjs";
import { strict } from "/foundry/strict.mjs";
import { fixedId } from "/foundry/world.mjs";
import { ROSTER, rosterActors } from "/roster.mjs";
import { actions, attackBonus } from "./actions.mjs";
import { ActiveEffectPF2e, ActorPF2e, ChatMessagePF2e, FamiliarPF2e, ItemPF2e, SpellPF2e } from "./documents.mjs";
import { conditionItem, conditionsOf } from "./rules.mjs";

const ACTION_OF_TYPE = { weapon: "attack", spell: "cast", action: "use" };

/** @param {string} name @param {string} type @param {object} [system] @returns {object} */
function item(name, type, system) {
  return { _id: fixedId(name), name, type, system: { slug: name.toLowerCase().replaceAll(" ", "-"), ...system } };
}

/** @param {string} name @param {number | null} [range] @returns {object} */
const weapon = (name, range = null) => item(name, "weapon", { range, bulk: { value: 1 } });

/** @param {string} tradition @param {[name: string, rank: number, traits: string[], defense?: string][]} spells */
function spellcasting(tradition, spells) {
  const slots = { slot0: { max: 5 }, slot1: { max: 3 }, slot2: { max: 3 }, slot3: { max: 2 }, slot4: { max: 0 } };
  const entry = item("Spells", "spellcastingEntry", { tradition: { value: tradition }, slots });
  return [entry, ...spells.map(([name, rank, traits, statistic]) => item(name, "spell", {
    level: { value: rank },
    traits: { value: traits },
    range: { value: "30 feet" },
    location: { value: entry._id },
    defense: statistic ? { save: { statistic } } : null,
  }))];
}

/** Modifiers run from Strength to Charisma. */
const SHEETS = {
  wizard: {
    mods: [0, 2, 2, 4, 1, 0], traits: ["human", "humanoid"], age: "34",
    items: [weapon("Dagger"), ...spellcasting("arcane", [
      ["Ignition", 1, ["cantrip", "attack"]], ["Force Bolt", 1, ["focus"]], ["Haste", 3, []],
      ["Fireball", 3, [], "reflex"], ["Vampiric Feast", 3, [], "fortitude"],
    ])],
  },
  fighter: {
    mods: [4, 0, 3, 0, 1, -1], traits: ["human", "humanoid"], age: "41", skills: { athletics: { rank: 1 } },
    items: [
      weapon("Longsword"), weapon("Longbow", 100), item("Steel Shield", "shield", { bulk: { value: 1 } }),
      item("Full Plate", "armor", { category: "heavy", acBonus: 6, bulk: { value: 4 }, traits: { value: [] } }),
      item("Raise a Shield", "action", { actionType: { value: "action" } }),
      item("Point Blank Stance", "action", { actionType: { value: "action" }, selfEffect: { name: "Stance" } }),
      item("Battle Cry", "action", { actionType: { value: "action" }, frequency: { value: 1, max: 1, per: "day" } }),
      item("Shield Block", "action", { actionType: { value: "reaction" } }),
    ],
  },
  cleric: {
    mods: [2, 0, 2, 0, 4, 1], traits: ["dwarf", "humanoid"], age: "88", skills: { medicine: { rank: 1 } },
    items: [weapon("Mace"), ...spellcasting("divine", [["Heal", 1, []]])],
  },
  rogue: { mods: [0, 4, 1, 1, 0, 2], traits: ["halfling", "humanoid"], items: [weapon("Rapier")] },
  goblin: { mods: [0, 3, 1, 0, -1, 1], traits: ["goblin", "humanoid"], items: [weapon("Scimitar")] },
  ogre: { mods: [5, -1, 4, -2, 0, -2], traits: ["giant", "humanoid"], items: [weapon("Greatclub")] },
  skeleton: {
    mods: [2, 4, 0, -5, 0, 0], traits: ["undead"], immunities: [{ type: "unconscious" }], items: [weapon("Shortsword")],
  },
  wolf: { mods: [2, 4, 1, -4, 2, -2], traits: ["animal"], items: [weapon("Bite")] },
};

/** @param {string} handle @returns {object} */
function sheet(handle) {
  const { mods, traits, age = "", skills = {}, immunities = [], items } = SHEETS[handle];
  const { hp, player } = ROSTER[handle];
  const abilities = ["str", "dex", "con", "int", "wis", "cha"].map((key, index) => [key, { mod: mods[index] }]);
  const system = {
    abilities: Object.fromEntries(abilities),
    attributes: { hp: { value: hp, max: hp, temp: 0 }, immunities },
    details: { level: { value: player ? 5 : 1 }, ...(player && { age: { value: age } }) },
    movement: { speeds: { land: { base: 25 } } },
    traits: { value: traits },
    skills,
  };
  return { type: player ? "character" : "npc", system, items };
}

/** @param {ActorPF2e} actor @returns {object} */
function readout(actor) {
  const { attributes: { ac, hp }, movement } = actor.system;
  return {
    ac: ac.value, attack: attackBonus(actor), save: actor.saves.fortitude.mod, speed: movement.speeds.land.value,
    hp: hp.value, temp_hp: hp.temp, max_hp: hp.max, conditions: conditionsOf(actor).map(({ slug }) => slug),
  };
}

/** @returns {void} */
function init() {
  for (const Class of [ActiveEffectPF2e, ActorPF2e, ChatMessagePF2e, ItemPF2e]) {
    CONFIG[Class.documentName].documentClass = Class;
  }
  CONFIG.Actor.documentClass = new Proxy(ActorPF2e, {
    construct: (Class, [data, context]) => new (data.type === "familiar" ? FamiliarPF2e : Class)(data, context),
  });
  CONFIG.Item.documentClass = new Proxy(ItemPF2e, {
    construct: (Class, [data, context]) => new (data.type === "spell" ? SpellPF2e : Class)(data, context),
  });
  CONFIG.PF2E = strict("CONFIG.PF2E", {
    Actor: { documentClasses: { familiar: FamiliarPF2e } },
    Item: { documentClasses: { spell: SpellPF2e } },
  });
  CONFIG.statusEffects = statusEffectsById([{ id: "dead", name: "Dead", img: "icons/svg/skull.svg" }]);
  CONFIG.time.roundTime = 6;
  const awakens = "PF2E.Action.RestForTheNight.Message.Awakens";
  foundry.utils.setProperty(game.i18n.translations, awakens, "{actor} awakens well-rested.");
  game.pf2e = strict("game.pf2e", {
    ConditionManager: { getCondition: conditionItem },
    settings: { variants: { pwol: { enabled: false } } },
  });
}

/** @param {string} version @param {string} [id] @returns {import("/foundry/game.mjs").System} */
export function pf2e(version, id = "pf2e") {
  return {
    id, title: id, version, generations: [14], init, readout, actions,
    documentTypes: {
      Item: ["weapon", "armor", "shield", "spell", "spellcastingEntry", "action", "effect", "condition"],
      ChatMessage: [],
    },
    actors: () => rosterActors(sheet),
    buttons: (actor) => actor.items.filter(({ type }) => type in ACTION_OF_TYPE).map(({ name, type }) => (
      { label: name, action: ACTION_OF_TYPE[type], item: name }
    )),
  };
}
