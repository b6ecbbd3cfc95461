import assert from "node:assert/strict";
import { test } from "node:test";

import {
  discardable, frameOf, fromEarlierEvening, inOrder, isSameCorrection, nextOrder, withQueued,
} from "../../foundry-module/scripts/link/queue.mjs";

const HOUR = 3600_000;
const queued = (id, type, { at = 0, order = 0, ...fields } = {}) => ({ event: { id, type, ...fields }, at, order });
const ids = (queue) => queue.map(({ event }) => event.id);

test("the order follows the clock, and rises within one millisecond or when the clock is put back", () => {
  const first = nextOrder(0, 5000);
  assert.ok(nextOrder(first, 5000) > first);
  assert.ok(nextOrder(first, 4000) > first);
  assert.ok(nextOrder(0, 5001) > nextOrder(first, 5000), "another tab's later event comes after both");
});

test("two tabs' events interleave, and one that both hold goes once", () => {
  const [a, b, c] = [9, 10, 11].map((order, index) => queued("abc"[index], "attack", { order }));
  assert.deepEqual([...inOrder([c, a, b, { ...a }])], [["a", a], ["b", b], ["c", c]]);
});

test("play from over six hours ago is held, but not who and what is there", () => {
  const old = ["attack", "turn", "actor", "forget", "combat_end"].map((type) => queued(type, type));
  const queue = [...old, queued("tonight", "attack", { at: 5 * HOUR })];
  assert.deepEqual(ids(fromEarlierEvening(queue, 6 * HOUR)), []);
  assert.deepEqual(ids(fromEarlierEvening(queue, 6 * HOUR + 1)), ["attack", "turn"]);
});

test("discarding an evening keeps each combat's last turn", () => {
  const held = [
    queued("ford 1", "turn", { combat: "ford" }),
    queued("cave 1", "turn", { combat: "cave" }),
    queued("ford 2", "turn", { combat: "ford" }),
    queued("blow", "attack"),
  ];
  assert.deepEqual(ids(discardable(held)), ["ford 1", "blow"]);
});

test("a frame is measured in bytes", () => {
  assert.equal(frameOf({ id: "é" }, 11), '{"id":"é"}');
  assert.equal(frameOf({ id: "é" }, 10), null);
});

test("a correction is the same as another only if it is about the same event and ruling", () => {
  const undo = { type: "undo", event: "a" };
  const overrule = { type: "overrule", overrules: "a", actor: "ann", ruling: "save", at: 1 };
  for (const event of [undo, overrule]) assert.ok(isSameCorrection({ ...event, id: "queued" }, event));
  assert.ok(!isSameCorrection({ ...undo, event: "b" }, undo));
  for (const other of [undo, { ...overrule, at: 2 }, { ...overrule, actor: "bob" }]) {
    assert.ok(!isSameCorrection(other, overrule));
  }
});

test("a queued undo voids its event, unless it is undone in turn", () => {
  const undo = (id, event) => ({ type: "undo", id, event });
  const isVoid = (...queue) => Boolean(withQueued([{ id: "newer" }, { id: "cast" }], queue)[0].void);
  assert.equal(isVoid(), false);
  assert.equal(isVoid(undo("refund", "cast")), true);
  assert.equal(isVoid(undo("refund", "cast"), undo("spend", "refund")), false);
});
