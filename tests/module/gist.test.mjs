import assert from "node:assert/strict";
import { test } from "node:test";

import { gistOf } from "../../foundry-module/scripts/gist.mjs";

const roll = { key: "tiredness.tired", kind: "roll", values: {}, text: "A roll" };
const now = (rule, text) => ({ key: "new_condition", kind: "change", values: { rule }, text });

test("a few reasons are all shown, even a change on each of three tracks", () => {
  assert.equal(gistOf([roll, roll, now("tiredness", "Tired")]), undefined);
  assert.equal(gistOf(["points", "levels", "tiredness"].map((rule) => now(rule, "Worse"))), undefined);
});

test("a march comes to the last word on each track, and its warnings", () => {
  const halted = { key: "halted", kind: "warning", values: {}, text: "Must stop" };
  const own = [roll, now("tiredness", "Weary"), roll, now("levels", "Fatigued"), roll, now("tiredness", "Tired")];
  assert.deepEqual(gistOf([...own, halted]), ["Tired", "Fatigued", "Must stop"]);
});

test("rolls that changed nothing are folded too", () => {
  assert.deepEqual(gistOf([roll, roll, roll]), []);
});

test("chat folds a march even if it tells only the rolls that failed, and the gist leaves the dice out", () => {
  const mustRest = { key: "must_rest", kind: "change", values: { roll: "5 + 2" }, text: "Rests: 5 + 2" };
  const told = [roll, mustRest, now("tiredness", "Tired")];
  assert.deepEqual(gistOf(told, [roll, roll, ...told]), ["Tired"]);
  assert.deepEqual(gistOf([roll, mustRest], [roll, roll, ...told]), ["Rests: 5 + 2"]);
});
