import assert from "node:assert/strict";
import { test } from "node:test";

import { calculate } from "../../bridge/winded_bridge/practice/web/foundry/dice.mjs";
import { hasDice, splitBonus } from "../../foundry-module/scripts/adapters/bonuses.mjs";

test("a bonus is split into its plain part and its signed dice", () => {
  assert.deepEqual(splitBonus("+1d4 + 1 + (-3)", calculate), { flat: -2, dice: [4] });
  assert.deepEqual(splitBonus("2 - (d4 - 2d6)", calculate), { flat: 2, dice: [-4, 6, 6] });
});

test("no more dice are reported than the bridge accepts", () => {
  assert.deepEqual(splitBonus("1d1000 + 999999999d4 + 1d6", calculate).dice, Array(10).fill(4));
});

test("a name with a d in it is no die", () => {
  assert.deepEqual(["@scale.bard2", undefined, "-1D4"].map(hasDice), [false, false, true]);
});
