import assert from "node:assert/strict";
import { test } from "node:test";

import { levelsDue } from "../../foundry-module/scripts/write/levels.mjs";

test("levels go on top of the actor's own, and only they come off", () => {
  const given = levelsDue(undefined, 2, 1, 5);
  assert.deepEqual(given, { asked: 1, given: 1, floor: 2 });
  assert.equal(levelsDue(given, 3, 1, 5), null);
  assert.deepEqual(levelsDue(given, 3, 0, 5), { asked: 0, given: 0, floor: 2 });
  assert.deepEqual(levelsDue(given, 4, 0, 5), { asked: 0, given: 0, floor: 3 });
});

test("a level that a rest took is not taken again, nor put back", () => {
  const given = { asked: 1, given: 1, floor: 2 };
  assert.deepEqual(levelsDue(given, 2, 0, 5), { asked: 0, given: 0, floor: 2 });
  assert.deepEqual(levelsDue(given, 0, 2, 5), { asked: 2, given: 1, floor: 0 });
});

test("nobody is raised past the most, and what was not given is not taken", () => {
  const given = levelsDue(undefined, 5, 2, 5);
  assert.deepEqual(given, { asked: 2, given: 0, floor: 5 });
  assert.deepEqual(levelsDue(given, 5, 0, 5), { asked: 0, given: 0, floor: 5 });
});
