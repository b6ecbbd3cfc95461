/** The rarer things that a dnd5e user does. Each is an action: `client.do("wildShape", "cleric", "wolf")`. */

import { ChatMessage5e } from "/dnd5e/cards.mjs";
import { CONCENTRATION, activity, characterClass, spell } from "/dnd5e/party.mjs";
import { rest, restMinutes } from "/dnd5e/rest.mjs";
import { attackBonus, lastCardOf, post, rollAttack } from "/dnd5e/use.mjs";
import { since } from "/dnd5e/version.mjs";
import { fixedId } from "/foundry/world.mjs";
import { itemOf, tokenOf } from "/play.mjs";
import { actor as actorCalled } from "./driver.mjs";

/** @param {object} actor @param {string} name @returns {Promise<object>} */
export function show(actor, name) {
  const item = itemOf(actor, name);
  return post(item, { ...ChatMessage5e.cards.shown(item), content: foundry.utils.escapeHTML(name) });
}

/** @param {object} actor @param {string} id @returns {Promise<unknown>} */
export const addCondition = (actor, id) => actor.toggleStatusEffect(id, { active: true });

/**
 * A click on a status in the token HUD. dnd5e 6 deletes whatever effect carries it, and moves exhaustion by a level.
 * @param {object} actor @param {string} id @param {1 | -1} [levels] -1 for a right click.
 */
export function clickStatus(actor, id, levels = 1) {
  const carrier = since("6") && id !== "exhaustion" && actor.effects.find(({ statuses }) => statuses.has(id));
  return carrier ? carrier.delete() : actor.toggleStatusEffect(id, { levels });
}

/** Adds five levels of a full caster. @param {object} actor @param {string} name */
export const addClass = (actor, name) => actor.createEmbeddedDocuments("Item", [characterClass(name, 6, "full")]);

/** Adds a spell of level 1. @param {object} actor @param {string} name @param {string} sourceClass */
export function learn(actor, name, sourceClass) {
  return actor.createEmbeddedDocuments("Item", [spell(name, 1, "enc", activity("utility"), { sourceClass })]);
}

/** Presses Attack on the item's last card. @param {object} actor @param {string} name @param {object} [usage] */
export function attackAgain(actor, name, usage = { d20: 15 }) {
  const item = itemOf(actor, name);
  return rollAttack(item.system.activities.contents[0], usage, lastCardOf(item));
}

/** Adds "Scroll of <name>", which is used up. @param {object} actor @param {string} name @param {number} [level] */
export function scribeScroll(actor, name, level) {
  const original = itemOf(actor, name);
  const { activities, properties, duration, level: base } = original.toObject().system;
  for (const live of original.system.activities.getByType("attack")) {
    activities[live.id].attack = { ...live.attack, flat: true, bonus: String(attackBonus(live)) };
  }
  return actor.createEmbeddedDocuments("Item", [{
    name: `Scroll of ${name}`,
    type: "consumable",
    system: { type: { value: "scroll" }, quantity: 1, activities, properties, duration },
    flags: { dnd5e: { spellLevel: { value: level ?? base, base } } },
  }]);
}

/** Adds five warlock levels, and Hellish Rebuke: level 1, cast from pact slots of level 3. @param {object} actor */
export async function makePact(actor) {
  const byPact = { method: "pact", sourceClass: "warlock" };
  const rebuke = spell("Hellish Rebuke", 1, "evo", activity("save", "2d10"), byPact);
  await actor.createEmbeddedDocuments("Item", [characterClass("Warlock", 8, "pact"), rebuke]);
  await actor.update({ "system.spells.pact.value": 2 });
}

/** Adds Flaming Sphere, whose second activity rams with it and takes no slot. @param {object} actor */
export function learnFlamingSphere(actor) {
  const ram = activity("save", "2d6", { _id: fixedId("ram"), consumption: { spellSlot: false, targets: [] } });
  const sphere = spell("Flaming Sphere", 2, "con", { ...activity("utility"), ...ram }, CONCENTRATION);
  return actor.createEmbeddedDocuments("Item", [sphere]);
}

/**
 * A group's rest, which is begun for the group's own actor: a card for each member, and then the clock moves once.
 * @param {object} first @param {string[]} others @param {"short" | "long"} type @returns {Promise<void>}
 */
export async function groupRest(first, others, type) {
  const duration = restMinutes(type);
  Hooks.call(`dnd5e.${type}Rest`, { uuid: "Actor.group" }, { type, duration, advanceTime: true });
  for (const member of [first, ...others.map(actorCalled)]) await rest(member, type);
  if (game.user.isGM) await game.time.advance(60 * duration);
}

/**
 * A group's rest by request: the clock moves at once, and the members rest when they like.
 * @param {object} group @param {"short" | "long"} type @returns {Promise<void>}
 */
export async function requestRest(group, type) {
  const duration = restMinutes(type);
  Hooks.call(`dnd5e.${type}Rest`, group, { type, duration, advanceTime: true });
  await game.time.advance(60 * duration);
}

/**
 * The new form has the beast's sheet and the original's flags and effects. A linked actor's is a new actor,
 * to which its token is pointed; an unlinked one's is written into its token.
 * @param {object} actor @param {string} beast @returns {Promise<void>}
 */
export async function wildShape(actor, beast) {
  const { type, ownership, flags, effects, system: { attributes, spells }, prototypeToken } = actor.toObject();
  const { name, img, system, items } = actorCalled(beast).toObject();
  const previousActorIds = [...flags.dnd5e?.previousActorIds ?? [], actor.id];
  const marks = { isPolymorphed: true, originalActor: previousActorIds[0] };
  flags.dnd5e = { ...flags.dnd5e, ...marks, previousActorIds };
  system.attributes.exhaustion = attributes.exhaustion;
  const form = { name: `${actor.name} (${name})`, img, flags, system: { ...system, spells } };
  const token = tokenOf(actor);
  if (actor.isToken) {
    await token.update({ "flags.dnd5e.previousActorData": token.toObject().delta });
    await actor.deleteEmbeddedDocuments("Item", actor.items.map((item) => item.id));
    await actor.createEmbeddedDocuments("Item", items);
    await actor.update(form);
    return;
  }
  const data = { ...form, type, ownership, effects, items, prototypeToken };
  Hooks.callAll("dnd5e.transformActorV2", actor, actorCalled(beast), data, {}, {});
  const created = await Actor.create(data);
  await token.update({ actorId: created.id, "flags.dnd5e": marks });
}

/**
 * A linked actor's token goes back to the original, and a GM's browser deletes the form. An unlinked token is
 * replaced by a new one, so that its actor's UUID changes: the new token is the scene's last.
 * @param {object} form @returns {Promise<void>}
 */
export async function revertShape(form) {
  Hooks.callAll("dnd5e.revertOriginalForm", form, {});
  const token = tokenOf(form);
  if (form.isToken) {
    const data = { ...token.toObject(), delta: token.flags.dnd5e.previousActorData, flags: {} };
    const [next] = await token.parent.createEmbeddedDocuments("Token", [data]);
    await token.delete({ replacements: { [token.id]: next.uuid } });
    for (const { combatants } of game.combats) {
      await combatants.find(({ tokenId }) => tokenId === token.id)?.update({ tokenId: next.id });
    }
    return;
  }
  await token.update({ actorId: form.flags.dnd5e.originalActor, flags: {} }, { diff: false, recursive: false });
  await (game.user.isGM ? form.delete() : form.unsetFlag("dnd5e", "isPolymorphed"));
}
