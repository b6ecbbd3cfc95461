import assert from "node:assert/strict";
import { test } from "node:test";

import { allowance } from "../../foundry-module/scripts/players/allowance.mjs";

test("a flood is cut off for its sender alone, until the span has passed", () => {
  const admits = allowance(2, 1000);
  assert.deepEqual([0, 1, 2, 999].map((now) => admits("alice", now)), [true, true, false, false]);
  assert.equal(admits("bob", 999), true);
  assert.deepEqual([1000, 1000, 1001].map((now) => admits("alice", now)), [true, false, true]);
});
