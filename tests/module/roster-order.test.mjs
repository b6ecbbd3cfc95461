import assert from "node:assert/strict";
import { test } from "node:test";

import { arrange, stateOf } from "../../foundry-module/scripts/ui/roster-order.mjs";

const member = (key, more) => ({ key, kind: key[0], state: "", isInParty: false, isFallen: false, ...more });
const keys = (members) => arrange(members).map((group) => group.map(({ key }) => key).join(" "));

test("the party comes first, then the tired, the fresh and the fallen", () => {
  const members = [
    member("skeleton", { isFallen: true, state: "tired" }),
    member("wolf"),
    member("hurt hero", { isInParty: true, isFallen: true }),
    member("ogre", { state: "tired" }),
    member("hero", { isInParty: true }),
  ];
  assert.deepEqual(keys(members), ["hero", "hurt hero", "ogre", "wolf", "skeleton"]);
});

test("three of a kind in the same state are a group, and two keep their places", () => {
  const tired = ["g4", "g5", "g6"].map((key) => member(key, { state: "tired" }));
  const members = [...["w1", "g1", "o1", "g2", "w2", "g3"].map((key) => member(key)), ...tired];
  assert.deepEqual(keys(members), ["g4 g5 g6", "w1", "g1 g2 g3", "o1", "w2"]);
});

test("the fallen of all kinds are one group, and the party is never one", () => {
  const heroes = ["h1", "h2", "h3"].map((key) => member(key, { isInParty: true, isFallen: true }));
  const fallen = ["g1", "o1", "w1"].map((key) => member(key, { isFallen: true }));
  assert.deepEqual(keys([...fallen, ...heroes]), ["h1", "h2", "h3", "g1 o1 w1"]);
});

test("a state goes by the penalties, and not by the exact value", () => {
  const at = (value, defense) =>
    stateOf({ modifiers: { defense }, statuses: [], tracks: [{ value, notes: [], penalizes: defense < 0 }] });
  assert.equal(at(9, 0), "");
  assert.equal(stateOf(undefined), "");
  assert.equal(at(11, -1), at(19, -1));
  assert.notEqual(at(19, -1), at(20, -2));
});
