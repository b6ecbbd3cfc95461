import assert from "node:assert/strict";
import { test } from "node:test";

import {
  afterDamage, damageDue, hasUnknownPlay, latestDamage,
} from "../../foundry-module/scripts/write/hit-points.mjs";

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

test("only the last hundred hits can be given back", () => {
  let left = { value: 500, temp: 0, taken: [] };
  for (let hit = 0; hit < 120; hit++) left = afterDamage(hp(left.value, 0, 500), 1, left.taken);
  assert.deepEqual(afterDamage(hp(left.value, 0, 500), -120, left.taken), { value: 480, temp: 0, taken: [] });
});

const ANN = { uuid: "ann", form: "ann" };
const TAKEN = [["value", 2]];
const FLAG = { total: 2, taken: TAKEN, ...ANN, line: "a", stamp: "7-f" };
const due = (flag, bridge, actor = ANN) => damageDue(flag, actor, bridge);

test("what is due is the total less what the actor has had", () => {
  assert.deepEqual(due(undefined, { total: 2 }), { total: 2, amount: 2, taken: [] });
  assert.deepEqual(due(FLAG, { total: 5, atWelcome: 5 }), { total: 5, amount: 3, taken: TAKEN });
  assert.deepEqual(due(FLAG, { total: 0 }), { total: 0, amount: -2, taken: TAKEN });
});

test("a total that has been applied, or no damage at all, writes nothing", () => {
  assert.equal(due(FLAG, { total: 2 }), null);
  assert.equal(due(undefined, { total: 0 }), null);
  assert.equal(due(null, {}), null);
});

test("a copy's flag neither heals nor hurts; damage since the link began counts", () => {
  const flag = { ...FLAG, uuid: "original" };
  assert.deepEqual(due(flag, { total: 0 }), { total: 0, amount: 0, taken: [] });
  assert.deepEqual(due(flag, { total: 7, atWelcome: 7 }), { total: 7, amount: 0, taken: [] });
  assert.deepEqual(due(flag, { total: 9, atWelcome: 7 }), { total: 9, amount: 2, taken: [] });
});

test("a flag has unknown play if its line is another, or it is later than the journal", () => {
  const bridges = [["a", 7], ["a", 6], ["b", 7]];
  assert.deepEqual(bridges.map((bridge) => hasUnknownPlay(FLAG, ...bridge)), [false, true, true]);
  assert.equal(hasUnknownPlay({ total: 2, taken: TAKEN, ...ANN, stamp: "7-f" }, "a", 7), true);
});

test("hit points that are ahead of the save wait for the play that cost them, and are not lost twice", () => {
  const ahead = { unknownPlay: true, catchingUp: true };
  for (const total of [undefined, 0, 1]) assert.equal(due(FLAG, { ...ahead, total }), null);
  assert.deepEqual(due(FLAG, { ...ahead, total: 2 }), { total: 2, amount: 0, taken: TAKEN });
  assert.deepEqual(due(FLAG, { ...ahead, total: 5 }), { total: 5, amount: 3, taken: TAKEN });
});

test("if that play never comes, they are not given back", () => {
  assert.deepEqual(due(FLAG, { unknownPlay: true, total: 1 }), { total: 1, amount: 0, taken: [] });
});

test("what the save says is still owed is dealt on any computer", () => {
  assert.deepEqual(due(FLAG, { unknownPlay: true, total: 5, atWelcome: 5 }), { total: 5, amount: 3, taken: TAKEN });
  assert.equal(due(FLAG, { unknownPlay: true, total: 2, atWelcome: 2 }), null);
});

test("an actor that the bridge forgets is not healed", () => {
  assert.deepEqual(due(FLAG, {}), { total: 0, amount: 0, taken: [] });
});

test("a waived total is never dealt, and so never given back", () => {
  assert.deepEqual(due(FLAG, { total: 6, waived: 6 }), { total: 6, amount: 0, taken: [] });
  assert.deepEqual(due(FLAG, { total: 7, waived: 6 }), { total: 7, amount: 1, taken: [] });
});

test("what another shape lost is not given to this one", () => {
  assert.deepEqual(due(FLAG, { total: 0 }, { uuid: "ann", form: "wolf" }), { total: 0, amount: -2, taken: [] });
});

test("the world's copy stands in for a flag that is lost, older or another actor's", () => {
  const copy = { ...FLAG, serial: 2 };
  const imported = [undefined, null, "junk", FLAG, { ...FLAG, serial: 1 }, { ...FLAG, uuid: "bob", serial: 9 }];
  for (const flag of imported) assert.equal(latestDamage(flag, copy), copy);
  assert.equal(latestDamage({ ...FLAG, total: 1 }, FLAG), FLAG);
});

test("a flag that has not been copied yet is the one to go by", () => {
  const flag = { ...FLAG, serial: 3 };
  for (const copy of [undefined, FLAG, { ...FLAG, serial: 2 }]) assert.equal(latestDamage(flag, copy), flag);
  assert.equal(latestDamage(undefined, undefined), undefined);
});
