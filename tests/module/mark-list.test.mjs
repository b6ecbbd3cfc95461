import assert from "node:assert/strict";
import { test } from "node:test";

import { followItems, withMark } from "../../foundry-module/scripts/world/mark-list.mjs";

const [DEAR, CHEAP] = [{ fatigue: 90 }, { fatigue: 1 }];
const item = (key, name = "ann.fireball") => ({ key, name });
const mark = (key, values = DEAR, name = "ann.fireball") => [key, values, name];

test("a released mark gains its item's name, and one whose item is not at hand stays as it is", () => {
  assert.deepEqual(followItems([["a", DEAR], ["z", CHEAP]], [item("a"), item("b")]), [mark("a"), ["z", CHEAP]]);
});

test("a mark stays with an item that is renamed, whatever takes the old name", () => {
  assert.deepEqual(followItems([mark("a")], [item("b"), item("a", "ann.boom")]), [mark("a", DEAR, "ann.boom")]);
});

test("a mark waits for an item of the same name on the same actor", () => {
  assert.deepEqual(followItems([mark("a")], [item("b", "ann.bless"), item("c", "bob.fireball")]), [mark("a")]);
  assert.deepEqual(followItems([mark("a")], [item("b")]), [mark("b")]);
});

test("namesakes keep a mark each, and none loses its own to one that waits", () => {
  const marks = [mark("a"), mark("b", CHEAP)];
  assert.deepEqual(followItems(marks, [item("b")]), marks);
  assert.deepEqual(followItems(marks, [item("c"), item("d")]), [mark("c"), mark("d", CHEAP)]);
});

test("an inherited mark can be changed or removed, and no older one takes its place", () => {
  const [marks, items] = [[mark("a"), mark("b", CHEAP)], [item("c")]];
  assert.deepEqual(withMark(marks, items, item("c"), CHEAP), [mark("c", CHEAP)]);
  assert.deepEqual(withMark(marks, items, item("c"), {}), []);
  assert.deepEqual(withMark(marks, [item("a"), item("b")], item("a"), {}), [mark("b", CHEAP)]);
});
