import assert from "node:assert/strict";
import { test } from "node:test";

import {
  discardable, fromEarlierEvening, inOrder, nextOrder, readUntil,
} from "../../foundry-module/scripts/link/queue.mjs";

const HOUR = 3600_000;
const queued = (id, message, traits) => ({ message: { id, ...message }, at: 0, order: 0, ...traits });
const ids = (queue) => queue.map(({ message }) => message.id);

test("the order follows the clock, and rises within one millisecond or when the clock is put back", () => {
  const first = nextOrder(0, 5000);
  assert.ok(nextOrder(first, 5000) > first);
  assert.ok(nextOrder(first, 4000) > first);
  assert.ok(nextOrder(0, 5001) > nextOrder(first, 5000), "another tab's later message comes after both");
});

test("two tabs' messages interleave, and one that both hold goes once", () => {
  const [a, b, c] = [9, 10, 11].map((order, index) => queued("abc"[index], {}, { order }));
  assert.deepEqual([...inOrder([c, a, b, { ...a }])], [["a", a], ["b", b], ["c", c]]);
});

test("play from over six hours ago is held, but not what is routine or has had the GM's word", () => {
  const queue = [
    queued("blow"),
    queued("sheet", {}, { routine: true }),
    queued("applied", {}, { released: true }),
    queued("tonight", {}, { at: 5 * HOUR }),
  ];
  assert.deepEqual(ids(fromEarlierEvening(queue, 6 * HOUR)), []);
  assert.deepEqual(ids(fromEarlierEvening(queue, 6 * HOUR + 1)), ["blow"]);
});

test("discarding an evening keeps each combat's last turn", () => {
  const held = [
    queued("ford 1", { tracker: { combat: "ford" } }),
    queued("cave 1", { event: { type: "turn", combat: "cave" } }),
    queued("ford 2", { tracker: { combat: "ford" } }),
    queued("step", { move: { combat: "ford" } }),
    queued("blow", { card: {} }),
  ];
  assert.deepEqual(ids(discardable(held)), ["ford 1", "step", "blow"]);
});

test("only a tab that was reading the table says how far chat has been read", () => {
  const queue = [queued("card", { seen: 20 }, { reading: true }), queued("macro", { seen: 30 })];
  assert.equal(readUntil(queue, 10), 20);
  assert.equal(readUntil(queue, 25), 25);
  assert.equal(readUntil([queued("sheet", {}, { reading: true })], 10), 10);
});
