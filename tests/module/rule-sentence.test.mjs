import assert from "node:assert/strict";
import { test } from "node:test";

import { draftOf, offeredClauses, ruleOf, schemaOf } from "../../foundry-module/scripts/ui/rule-sentence.mjs";

const fixed = { kind: "use", rule: "points" };
const FORM = {
  fixed,
  sentence: "It {direction} {amount} points{if_after_fight}{if_save}{if_actors}",
  clauses: [
    { field: "after_fight", text: " later", offer: "Later" },
    { field: "save", text: ", unless {save}{if_dc}{if_dc_per_level}", for_relief: ", if {save}{if_dc}", offer: "Save" },
    { field: "dc", text: " at {dc}", needs: "save" },
    { field: "dc_per_level", text: " plus {dc_per_level}", offer: "Rises", needs: "save" },
    { field: "actors", text: " for {actors}", offer: "Chosen" },
  ],
  fields: { direction: {}, amount: {}, save: { enum: ["con"] }, dc: {}, dc_per_level: {}, actors: {} },
};

test("the sentence starts short, and a clause brings what belongs to it", () => {
  assert.equal(schemaOf(FORM, { values: {}, added: [] }).sentence, "It {direction} {amount} points");
  assert.deepEqual(offeredClauses(FORM, []).map(({ offer }) => offer), ["Later", "Save", "Chosen"]);
  const { sentence, required } = schemaOf(FORM, { values: { direction: "all" }, added: ["save"] });
  assert.equal(sentence, "It {direction} points, if {save} at {dc}");
  assert.deepEqual(required, ["direction", "save"]);
});

test("a translation may put a clause anywhere", () => {
  const form = { ...FORM, sentence: "{amount} points{if_after_fight} it {direction}" };
  const { sentence } = schemaOf(form, { values: {}, added: ["after_fight"] });
  assert.equal(sentence, "{amount} points later it {direction}");
});

test("what was typed into a clause goes when the clause is taken out", () => {
  const values = { direction: "remove", amount: 2, save: "con", dc: 10, dc_per_level: 1 };
  const rule = ruleOf(FORM, { values, added: ["after_fight", "dc_per_level"] });
  assert.deepEqual(rule, { ...fixed, amount: -2, after_fight: true });
});

test("there is no rule while a blank is empty, or no actor is ticked", () => {
  assert.equal(ruleOf(FORM, { values: { direction: "add" }, added: [] }), undefined);
  assert.equal(ruleOf(FORM, { values: { direction: "all", actors: [] }, added: ["actors"] }), undefined);
});

test("a list that was left alone counts as its first choice", () => {
  assert.equal(ruleOf(FORM, { values: { direction: "all" }, added: ["save"] }).save, "con");
});

test("a rule that is removed comes back the same from its form", () => {
  for (const own of [{ amount: 3 }, { amount: "all", after_fight: true }, { amount: -1, save: "con", dc: 9 }]) {
    assert.deepEqual(ruleOf(FORM, draftOf(FORM, { ...fixed, ...own })), { ...fixed, ...own });
  }
});
