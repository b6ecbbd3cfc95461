/** dnd5e 5.3 and 6.x, as far as a fatigue module can see them. */

import { expireAtTurnStart, statusEffectsById } from "../foundry/effect.mjs";
import { strict } from "../foundry/strict.mjs";
import { fixedId } from "../foundry/world.mjs";
import { itemOf } from "../play.mjs";
import { Actor5e, simplify } from "./actor.mjs";
import { ActiveEffect5e } from "./effect.mjs";
import { Item5e } from "./item.mjs";
import { actors } from "./party.mjs";
import { D20Roll, DamageRoll, aggregateDamageRolls, attackBonus, rollDamage, use } from "./use.mjs";
import { CARDS_5, CARDS_6, ChatMessage5e } from "./cards.mjs";
import { ActorDeltasField, rest } from "./rest.mjs";
import { D20RollModificationField } from "./rules.mjs";
import { SPEEDS, since } from "./version.mjs";

const CONDITIONS = [
  "dead", "concentrating", "blinded", "deafened", "dehydration", "exhaustion", "frightened", "grappled",
  "incapacitated", "malnutrition", "paralyzed", "poisoned", "prone", "restrained", "stunned", "unconscious",
];
const IMPLIED = {
  paralyzed: { statuses: ["incapacitated"] },
  stunned: { statuses: ["incapacitated"] },
  unconscious: { statuses: ["incapacitated"], riders: ["prone"] },
};

const DND5E = {
  conditionTypes: { exhaustion: { levels: 6 } },
  movementTypes: Object.fromEntries(SPEEDS.map((speed) => [speed, {}])),
  movementUnits: { ft: { conversion: 1 }, m: { conversion: 10 / 3 } },
  restTypes: {
    short: { label: "Short Rest", duration: { normal: 60, gritty: 480, epic: 1 } },
    long: { label: "Long Rest", duration: { normal: 480, gritty: 10_080, epic: 60 }, newDay: true },
  },
};

/** dnd5e replaces the whole list, so that what a module added during `init` is lost. @returns {void} */
function configureStatuses() {
  const statuses = CONDITIONS.map((id) => ({
    id,
    _id: fixedId(`dnd5e${id}`),
    name: id[0].toUpperCase() + id.slice(1),
    img: `systems/dnd5e/icons/svg/statuses/${id}.svg`,
    ...IMPLIED[id],
  }));
  CONFIG.statusEffects = since("6") ? statusEffectsById(statuses) : statuses;
}

/** @param {Actor5e} actor @returns {object} */
function readout(actor) {
  const { attributes: { ac, hp, movement }, abilities } = actor.system;
  const [attack] = actor.items.contents.flatMap((item) => item.system.activities?.getByType("attack") ?? []);
  return {
    ac: ac.value,
    attack: attack ? attackBonus(attack) : null,
    save: abilities.con.save.value,
    speed: (movement.speeds ?? movement).walk,
    hp: hp.value,
    temp_hp: hp.temp ?? 0,
    max_hp: hp.effectiveMax,
  };
}

const actions = {
  /** @param {Actor5e} actor @param {string} [name] @param {import("./use.mjs").Usage} [usage] */
  attack: (actor, name, usage) => use(name ? itemOf(actor, name) : actor.itemTypes.weapon[0], usage),

  /** @param {Actor5e} actor @param {string} name @param {import("./use.mjs").Usage} [usage] */
  cast: (actor, name, usage) => use(itemOf(actor, name), usage),

  /** @param {Actor5e} actor @param {string} name @param {import("./use.mjs").Usage} [usage] */
  use: (actor, name, usage) => use(itemOf(actor, name), usage),

  /** @param {Actor5e} actor @param {string} name @param {number} [total] */
  rollDamage: (actor, name, total) => rollDamage(itemOf(actor, name), total),

  /** @param {Actor5e} actor @param {number} amount */
  hurt: (actor, amount) => actor.applyDamage(amount),

  rest,
};

/** @param {Actor5e} actor @returns {{label: string, action: string, item: string}[]} */
function buttons(actor) {
  return actor.items.filter((item) => item.system.activities?.size).map(({ name, type }) => (
    { label: name, action: { weapon: "attack", spell: "cast" }[type] ?? "use", item: name }
  ));
}

/**
 * @param {string} version
 * @param {number[]} generations
 * @param {import("./cards.mjs").Cards} cards
 * @returns {import("../foundry/game.mjs").System}
 */
export function dnd5e(version, generations, cards) {
  return {
    id: "dnd5e", title: "dnd5e", version, generations, actors, readout, buttons, actions,
    documentTypes: {
      Item: ["weapon", "equipment", "consumable", "tool", "loot", "container", "class", "race", "spell", "feat"],
      ChatMessage: cards.types,
    },

    /** @returns {void} */
    init() {
      ChatMessage5e.cards = cards;
      for (const Class of [Actor5e, ActiveEffect5e, Item5e, ChatMessage5e]) {
        CONFIG[Class.documentName].documentClass = Class;
      }
      CONFIG.DND5E = strict("CONFIG.DND5E", DND5E);
      if (since("5.3")) DND5E.movementTypes.jump = { hidden: true };
      Object.assign(CONFIG.Dice, { D20Roll, DamageRoll });
      CONFIG.Dice.rolls.push(D20Roll, DamageRoll);
      CONFIG.time.roundTime = 6;
      globalThis.dnd5e = strict("dnd5e", {
        dataModels: strict("dnd5e.dataModels", {
          chatMessage: { fields: { ActorDeltasField } },
          shared: since("6") ? { D20RollModificationField } : {},
        }),
        dice: strict("dnd5e.dice", { aggregateDamageRolls }),
        utils: strict("dnd5e.utils", { simplifyBonus: simplify }),
      });
      game.settings.register("dnd5e", "rulesVersion", { scope: "world", type: String, default: "modern" });
      game.settings.register("dnd5e", "restVariant", { scope: "world", type: String, default: "normal" });
      Hooks.once("i18nInit", configureStatuses);
      if (game.release.generation >= 14) Hooks.on("combatTurnChange", expireAtTurnStart);
    },
  };
}

export const SYSTEMS = {
  "dnd5e-5.3": dnd5e("5.3.3", [13, 14], CARDS_5),
  "dnd5e-6": dnd5e("6.1.1", [14], CARDS_6),
};
