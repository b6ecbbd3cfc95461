import assert from "node:assert/strict";
import { test } from "node:test";

import { withNews } from "../../foundry-module/scripts/write/reasons.mjs";

const swing = { stamp: "1", event: "swing", text: "Melee" };
const gems = { stamp: "2", event: "gems", text: "The next cast spends 2 gems" };

test("an undo takes away its event's reasons, whether or not they were written yet", () => {
  const undo = { stamp: "3", voided: ["gems"] };
  assert.deepEqual(withNews(withNews(null, [swing, gems]), [undo]).reasons, ["Melee"]);
  assert.deepEqual(withNews(null, [swing, gems, undo]).reasons, ["Melee"]);
});

test("an undo of what the player never read leaves no trace", () => {
  const had = withNews(null, [swing]);
  assert.deepEqual(withNews(had, [{ stamp: "2", voided: ["spare"] }]), had);
});

test("news that the last driver wrote is not added again", () => {
  assert.deepEqual(withNews(withNews(null, [swing]), [swing, gems]).reasons, [swing.text, gems.text]);
});

test("reasons that an earlier release stored stay, until five newer ones have come", () => {
  const had = withNews({ reasons: ["a", "b", "c", "d"], stamp: "0" }, [swing, gems]);
  assert.deepEqual(withNews(had, [{ stamp: "3", voided: ["swing"] }]).reasons, ["b", "c", "d", gems.text]);
});

test("no id is kept", () => {
  assert.doesNotMatch(JSON.stringify(withNews(null, [swing])), /swing/);
});
