import assert from "node:assert/strict";
import { test } from "node:test";

import {
  damageDue, hasUnknownPlay, latestRecord, numberApplied, raised,
} from "../../foundry-module/scripts/write/totals.mjs";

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
  for (const flag of imported) assert.equal(latestRecord(flag, copy), copy);
  assert.equal(latestRecord({ ...FLAG, total: 1 }, FLAG), FLAG);
});

test("a flag that has not been copied yet is the one to go by", () => {
  const flag = { ...FLAG, serial: 3 };
  for (const copy of [undefined, FLAG, { ...FLAG, serial: 2 }]) assert.equal(latestRecord(flag, copy), flag);
  assert.equal(latestRecord(undefined, undefined), undefined);
});

const total = (all, temporary = 0) => ({ total: all, temporary });
const applied = (entry, value, totals, isCopy) => numberApplied(entry, { value, isCopy }, totals).total;

test("a number has had what its record says, whichever way the total has gone since", () => {
  for (const now of [-3, 0, 5]) assert.equal(applied(total(2), 4, { total: total(now) }), 2);
  assert.equal(applied(undefined, 4, { total: total(2) }), 0);
});

test("a level that the system never came to show is still due", () => {
  const entry = { ...total(2), before: { value: 3, ...total(1) } };
  assert.deepEqual([3, 4].map((value) => applied(entry, value, { total: total(2) })), [1, 2]);
});

test("a temporary level that has gone by another hand is not taken again", () => {
  const entry = { ...total(2, 2), floor: 1 };
  const left = (value) => numberApplied(entry, { value }, { total: total(2, 2) }).temporary;
  assert.deepEqual([4, 3, 2, 1, 0].map(left), [2, 2, 1, 0, 0]);
});

test("a copy, a waived actor and a forgotten one keep their lasting levels, and owe only the temporary ones", () => {
  assert.equal(applied(total(3, 1), 3, { total: total(0) }, true), 1);
  assert.equal(applied(total(3, 1), 3, {}), 1);
  assert.equal(applied(undefined, 2, { total: total(3, 1), waived: total(3, 1) }), 2);
});

test("a number that is ahead of the save is written neither back nor twice, whether it rose or fell", () => {
  for (const sign of [1, -1]) {
    const ahead = (now, catchingUp) =>
      applied(total(2 * sign), 5, { total: total(now * sign), atWelcome: total(0), unknownPlay: true, catchingUp });
    assert.equal(ahead(0, true), 2 * sign);
    assert.deepEqual([0, 1, 2, 3].map((now) => ahead(now) * sign + 0), [0, 1, 2, 2]);
  }
});

test("no number is taken below zero, and one that a game has there is left", () => {
  assert.deepEqual([raised(1, -3), raised(-3, -1), raised(-3, 2), raised(2, 1)], [0, -3, -1, 3]);
});
