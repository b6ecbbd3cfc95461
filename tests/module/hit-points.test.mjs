import assert from "node:assert/strict";
import { test } from "node:test";

import { afterDamage } from "../../foundry-module/scripts/write/hit-points.mjs";

const hp = (value, temp = 0, max = 20) => ({ value, temp, max });

test("damage takes temporary hit points first, and stops at zero", () => {
  assert.deepEqual(afterDamage(hp(10, 5), 3, []), { value: 10, temp: 2, taken: [["temp", 3]] });
  const taken = [["temp", 1], ["value", 2], ["none", 3]];
  assert.deepEqual(afterDamage(hp(2, 1), 6, []), { value: 0, temp: 0, taken });
});

test("hit points below zero stay where they are", () => {
  assert.deepEqual(afterDamage(hp(-4), 3, []), { value: -4, temp: 0, taken: [["none", 3]] });
});

test("giving back undoes any hit exactly, after any other", () => {
  for (const value of [-1, 0, 1, 5, 20]) {
    for (const temp of [0, 1, 4]) {
      for (const [first, second] of [[1, 1], [3, 4], [2, 30], [30, 2]]) {
        const once = afterDamage(hp(value, temp), first, []);
        const twice = afterDamage(hp(once.value, once.temp), second, once.taken);
        const back = (amount) => afterDamage(hp(twice.value, twice.temp), -amount, twice.taken);
        assert.deepEqual(back(second), once);
        assert.deepEqual(back(first + second), { value, temp, taken: [] });
      }
    }
  }
});

test("part of a hit comes back from its end", () => {
  const taken = [["temp", 1], ["value", 2], ["none", 3]];
  assert.deepEqual(afterDamage(hp(0), -4, taken), { value: 1, temp: 0, taken: [["temp", 1], ["value", 1]] });
});

test("giving back stops at the maximum, and takes nothing from an actor who is above it", () => {
  assert.equal(afterDamage(hp(18), -5, [["value", 5]]).value, 20);
  assert.equal(afterDamage(hp(25), -5, [["value", 5]]).value, 25);
  assert.equal(afterDamage(hp(18, 0, Infinity), -5, [["value", 5]]).value, 23);
});

test("as many hits as undo reaches can be given back", () => {
  let left = { value: 1500, temp: 0, taken: [] };
  for (let hit = 0; hit < 1000; hit++) left = afterDamage(hp(left.value, 0, 1500), 1, left.taken);
  assert.deepEqual(afterDamage(hp(left.value, 0, 1500), -1000, left.taken), { value: 1500, temp: 0, taken: [] });
});
