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
 * @returns {Clause[]} The clauses that are in the sentence now.
 */
function shownClauses({ clauses }, added) {
  return clauses.filter(({ field, offer, needs }) =>
    (!offer || added.includes(field)) && (!needs || added.includes(needs)));
}

/**
 * @param {RuleForm} form
 * @param {string[]} added
 * @returns {Clause[]} The clauses that the GM can add or take out now.
 */
export function offeredClauses({ clauses }, added) {
  return clauses.filter(({ offer, needs }) => offer && (!needs || added.includes(needs)));
}

/**
 * @param {RuleForm} form
 * @param {Draft} draft
 * @returns {Schema}
 */
export function schemaOf(form, { values: { direction = "add" }, added }) {
  const shown = shownClauses(form, added);
  /** @type {(text: string) => string} */
  const filled = (text) => text.replace(/\{if_(\w+)\}/g, (_, field) => {
    const clause = shown.find((each) => each.field === field);
    return clause ? filled((direction !== "add" && clause.for_relief) || clause.text) : "";
  });
  const sentence = direction === "all" ? filled(form.sentence).replace(/ ?\{amount\}/, "") : filled(form.sentence);
  // A clause that comes with another may be left empty.
  const optional = shown.flatMap(({ text, needs, offer }) => (needs && !offer ? blanksIn(text) : []));
  return {
    sentence,
    properties: Object.fromEntries(blanksIn(sentence).map((name) => [name, form.fields[name]])),
    required: blanksIn(sentence).filter((name) => !optional.includes(name)),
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
  const flags = shownClauses(form, draft.added).filter(({ field }) => !(field in properties));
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
  const added = form.clauses.filter(({ field, offer }) => offer && field in rule).map(({ field }) => field);
  return { values: form.fields.direction ? { ...values, ...signed } : values, added };
}
