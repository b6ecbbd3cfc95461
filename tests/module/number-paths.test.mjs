import assert from "node:assert/strict";
import { test } from "node:test";

import { numberAt } from "../../foundry-module/scripts/world/number-paths.mjs";

const system = { fatigue: { value: 1, text: "2", none: NaN }, list: [{ value: 3 }], parent: { sort: 4 } };
const ACTOR = { sort: 5, ownership: { default: 0 }, system };

test("a path reaches a plain number under system", () => {
  assert.equal(numberAt(ACTOR, "system.fatigue.value"), 1);
});

test("a path reaches nothing else", () => {
  const paths = [
    "sort", "ownership.default", "system", "system.fatigue", "system.fatigue.text", "system.fatigue.text.length",
    "system.fatigue.none", "system.list.0.value", "system.list.length", "system.parent.sort", "system..fatigue.value",
    "system.constructor.length", "system.__proto__.x", "system.fatigue.-=value", "",
  ];
  for (const path of paths) assert.equal(numberAt(ACTOR, path), undefined, path);
});
