/** pf2e's rule elements and conditions: what an actor's items add to its statistics. */

import { notModelled } from "/foundry/strict.mjs";

const SELECTORS = [
  "all", "ac", "attack", "attack-roll", "saving-throw", "fortitude", "reflex", "will", "perception", "skill-check",
  "all-speeds", "speed", "land-speed", "fly-speed", "swim-speed", "climb-speed", "burrow-speed",
];

/** @param {string} slug @param {string} selector @param {string} type @param {number} value @returns {object} */
const penalty = (slug, selector, type, value) => ({ key: "FlatModifier", slug, selector, type, value });

const OFF_GUARD = penalty("off-guard", "ac", "circumstance", -2);

/** By their ids in pf2e's compendium. */
const CONDITIONS = {
  XgEqL1kFApUbl5Z2: { slug: "blinded", rules: [] },
  HL2l2VRSaQHu9lUw: { slug: "fatigued", rules: [penalty("fatigued", ["ac", "saving-throw"], "status", -1)] },
  j91X7x0XSomq8d60: { slug: "prone", rules: [OFF_GUARD, penalty("prone", "attack-roll", "circumstance", -2)] },
  xYTAsEpcJE1Ccni3: { slug: "slowed", rules: [] },
  fBnFDH2MTzgFijKf: { slug: "unconscious", rules: [penalty("unconscious", "ac", "status", -4), OFF_GUARD] },
};

/** @param {string} slug @returns {object} */
export function conditionItem(slug) {
  const system = Object.values(CONDITIONS).find((each) => each.slug === slug) ?? notModelled(`the condition ${slug}`);
  return { type: "condition", name: slug, system: { ...system, tokenIcon: { show: true } } };
}

/** @param {{uuid: string, inMemoryOnly?: boolean}} rule A GrantItem. @returns {{slug: string, rules: object[]}} */
function granted({ uuid, inMemoryOnly }) {
  if (!inMemoryOnly) notModelled("a GrantItem that stores its item");
  const pack = { pf2e: "pf2e.conditionitems", sf2e: "sf2e.conditions" }[game.system.id];
  return CONDITIONS[uuid.replace(`Compendium.${pack}.Item.`, "")] ?? notModelled(`granting ${uuid}`);
}

/** @param {object} rule @returns {void} */
export function validateRule(rule) {
  if (rule.key === "GrantItem") return void granted(rule);
  if (rule.key !== "FlatModifier") notModelled(`the rule element ${rule.key}`);
  if (!rule.value) throw new Error("A FlatModifier needs a value other than 0.");
  const unknown = [rule.selector].flat().find((selector) => !SELECTORS.includes(selector));
  if (unknown) notModelled(`the selector ${unknown}`);
  if (rule.predicate?.some((statement) => !statement.not)) notModelled("predicates other than not");
}

/** @param {object} actor @returns {{slug: string, rules: object[]}[]} Stored, and granted in memory. */
export function conditionsOf(actor) {
  const grants = actor.items.contents.flatMap(({ system }) => system.rules).filter(({ key }) => key === "GrantItem");
  const inMemory = grants.map(granted).filter(({ slug }) => !actor.isImmuneTo(slug));
  return [...actor.itemTypes.condition.map(({ system }) => system), ...inMemory];
}

/**
 * Of one slug only the largest counts. Untyped modifiers add up; of other types, the worst penalty and the best bonus.
 * @param {object} actor @param {number} base @param {string[]} domains
 * @returns {{total: number, modifiers: object[]}}
 */
export function modified(actor, base, domains) {
  const sources = [...actor.itemTypes.effect.map(({ name, system }) => ({ ...system, name })), ...conditionsOf(actor)];
  const rules = sources.flatMap(({ name, slug, rules }) => rules.map((rule) => ({ label: name ?? slug, ...rule })));
  const applies = ({ key, selector }) => key === "FlatModifier" && [selector].flat().some((s) => domains.includes(s));
  const counted = new Set();
  const modifiers = rules.filter(applies).toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .filter(({ slug }, index, all) => all.findIndex((other) => other.slug === slug) === index)
    .map(({ slug, label, type = "untyped", value }) => {
      const kind = `${type} ${Math.sign(value)}`;
      const enabled = type === "untyped" || !counted.has(kind);
      counted.add(kind);
      return { slug, label, type, modifier: value, enabled };
    });
  return { total: modifiers.reduce((sum, { modifier, enabled }) => sum + (enabled ? modifier : 0), base), modifiers };
}
