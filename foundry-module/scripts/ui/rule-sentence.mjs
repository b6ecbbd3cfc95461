/** Turns what the GM has filled in into the sentence to draw, and into a house rule. It touches no Foundry. */

/** @import { Clause, RuleForm, Schema } from "../wire.d.ts" */

/**
 * @typedef {object} Draft
 * @property {Record<string, any>} values What is in the blanks.
 * @property {string[]} added The fields of the clauses that the GM has asked for.
 */

const blanksIn = (/** @type {string} */ text) => [...text.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);

/**
 * @param {RuleForm} form
 * @param {string[]} added
 * @returns {Clause[]} The parts that are in the sentence now.
 */
function shownParts({ parts }, added) {
  return parts.filter(({ field, offer, needs }) =>
    (!offer || added.includes(field)) && (!needs || added.includes(needs)));
}

/**
 * @param {RuleForm} form
 * @param {string[]} added
 * @returns {Clause[]} The clauses that the GM can add or take out now.
 */
export function offeredClauses({ parts }, added) {
  return parts.filter(({ offer, needs }) => offer && (!needs || added.includes(needs)));
}

/**
 * @param {RuleForm} form
 * @param {Draft} draft
 * @returns {Schema}
 */
export function schemaOf(form, { values: { direction = "add" }, added }) {
  const parts = shownParts(form, added).map((part) => {
    const text = (direction !== "add" && part.for_relief) || part.text;
    return { ...part, text: direction === "all" ? text.replace(" {amount}", "") : text };
  });
  const sentence = parts.map(({ text }) => text).join("");
  return {
    sentence,
    properties: Object.fromEntries(blanksIn(sentence).map((name) => [name, form.fields[name]])),
    // A clause that comes with another may be left empty.
    required: parts.flatMap(({ text, needs, offer }) => (needs && !offer ? [] : blanksIn(text))),
  };
}

/**
 * @param {RuleForm} form
 * @param {Draft} draft
 * @returns {Record<string, any> | undefined} Undefined while a blank is not filled in.
 */
export function ruleOf(form, draft) {
  const { properties, required } = schemaOf(form, draft);
  // A list that the GM has not touched shows its first choice.
  const blanks = Object.entries(properties).map(([name, field]) => [name, draft.values[name] ?? field.enum?.[0]]);
  const filled = Object.fromEntries(blanks.filter(([, value]) => value !== undefined && value.length !== 0));
  if (!required.every((name) => name in filled)) return undefined;
  const { direction, ...values } = filled;
  if (direction) values.amount = direction === "all" ? "all" : values.amount * (direction === "add" ? 1 : -1);
  const flags = shownParts(form, draft.added).filter(({ field }) => field && !(field in properties));
  return { ...form.fixed, ...values, ...Object.fromEntries(flags.map(({ field }) => [field, true])) };
}

/**
 * @param {RuleForm} form
 * @param {Record<string, any>} rule
 * @returns {Draft} What would have been filled in for that house rule.
 */
export function draftOf(form, rule) {
  const values = { ...rule, actors: rule.actor_ids ?? rule.actors };
  const signed = rule.amount === "all"
    ? { direction: "all", amount: undefined }
    : { direction: rule.amount < 0 ? "remove" : "add", amount: Math.abs(rule.amount) };
  const added = form.parts.filter(({ field, offer }) => offer && field in rule).map(({ field }) => field);
  return { values: form.fields.direction ? { ...values, ...signed } : values, added };
}
