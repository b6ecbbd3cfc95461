import assert from "node:assert/strict";
import { test } from "node:test";

import {
  afterReordering, hasMoved, idOfTurn, isEarlier, isOutOfOrder, isOvertaken, isStepBack, positionsAfter, turnsBetween,
} from "../../foundry-module/scripts/capture/positions.mjs";

const ORDER = ["ann", "bob", "cat"];
const at = (round, actor, more) => ({ round, actor, combatants: ORDER, ...more });
const between = (...args) => turnsBetween(...args).map(({ round, actor }) => `${round} ${actor}`);

test("a button's direction says whether a move is a step back", () => {
  assert.equal(isStepBack(at(1, "bob"), at(1, "ann"), -1), true);
  assert.equal(isStepBack(at(1, "bob"), at(1, "cat"), -1), true, "back to a boss's first turn");
  assert.equal(isStepBack(at(1, "bob"), at(1, "ann"), 1), false, "on to a boss's second turn");
});

test("a turn set with no direction is a step back only into an earlier round", () => {
  for (const direction of [undefined, 0]) {
    assert.equal(isStepBack(at(2, "cat"), at(2, "bob"), direction), false);
    assert.equal(isStepBack(at(2, "cat"), at(2, "ann"), direction), false);
    assert.equal(isStepBack(at(2, "cat"), at(2, null), direction), false);
    assert.equal(isStepBack(at(2, "ann"), at(1, "cat"), direction), true);
  }
});

test("initiative rolled anew as a round opens ends nobody's turn", () => {
  const opened = at(2, "ann", { top: true });
  const rolled = at(2, "cat", { combatants: ["cat", "ann", "bob"] });
  assert.equal(isStepBack(opened, rolled), true);
  assert.deepEqual(afterReordering(opened, rolled), { position: rolled, back: true });
  assert.equal(isStepBack(opened, rolled, 1), false, "Ann delays, and Next Turn is clicked");
  assert.equal(isStepBack(opened, { ...rolled, round: 3 }), false);
  assert.equal(isStepBack(opened, at(2, "cat")), false, "with the order as it was, Cat is simply picked");
});

test("any other reordering leaves the turn with whoever had it, unless they have gone", () => {
  const combatants = ["cat", "ann", "bob"];
  const moved = afterReordering(at(1, "bob"), at(1, "ann", { combatants }));
  assert.deepEqual(moved, { position: at(1, "bob", { combatants }), back: false });
  const without = at(1, "cat", { combatants: ["ann", "cat"] });
  assert.deepEqual(afterReordering(at(1, "bob"), without), { position: without, back: false });
});

test("free turn order shows in a move with no direction, up the list, or by way of nobody's turn", () => {
  const shows = (from, to, direction, round = 1) => isOutOfOrder(
    { round: 1, turn: from, combatantId: ORDER[from] ?? null },
    { round, turn: to, combatantId: ORDER[to] ?? null },
    direction,
  );
  for (const move of [[0, 1], [0, 2, 0], [2, 1, 1], [null, 2, 1], [0, null, 1]]) assert.ok(shows(...move), `${move}`);
  for (const move of [[0, 1, 1], [0, 2, 1], [2, 1, -1], [2, 0, 1, 2], [1, 1]]) assert.ok(!shows(...move), `${move}`);
});

test("within a round, only a fixed order makes one turn earlier than another", () => {
  assert.equal(isEarlier(at(1, "ann"), at(1, "bob"), ORDER), true);
  assert.equal(isEarlier(at(1, "bob"), at(1, "bob"), ORDER), false);
  assert.equal(isEarlier(at(1, "ann"), at(1, "bob"), null), false);
  for (const order of [ORDER, null]) {
    assert.equal(isEarlier(at(1, "cat"), at(2, "ann"), order), true);
    assert.equal(isEarlier(at(2, "ann"), at(1, "cat"), order), false);
  }
});

test("missed turns are rebuilt one by one, across rounds", () => {
  assert.deepEqual(between(at(1, "bob"), at(3, "ann"), ORDER, true), ["1 cat", "2 ann", "2 bob", "2 cat"]);
  assert.deepEqual(between(at(1, "ann"), at(1, "bob"), ORDER, true), []);
  assert.deepEqual(between(at(1, "ann"), at(1, "ann"), ORDER, true), []);
});

test("no turn is invented for a jump that was seen, a combat's first report, nobody's turn or a huge gap", () => {
  assert.deepEqual(between(at(1, "ann"), at(3, "cat"), ORDER, false), []);
  assert.deepEqual(between(undefined, at(3, "cat"), ORDER, true), []);
  assert.deepEqual(between(at(0, null), at(3, "cat"), ORDER, true), []);
  assert.deepEqual(between(at(1, "ann"), at(3, null), ORDER, true), []);
  assert.equal(between(at(1, "ann"), at(167, "cat"), ORDER, true).length, 499);
  assert.deepEqual(between(at(1, "ann"), at(168, "ann"), ORDER, true), []);
});

test("a boss's second turn is counted where the tracker has it", () => {
  const order = ["ann", "bob", "ann", "cat"];
  assert.equal(isEarlier(at(1, "ann", { turn: 2 }), at(1, "bob"), order), false);
  assert.equal(isEarlier(at(1, "ann", { turn: 0 }), at(1, "bob"), order), true);
  assert.deepEqual(between(at(1, "bob"), at(2, "ann", { turn: 0 }), order, true), ["1 ann", "1 cat"]);
  assert.deepEqual(between(at(1, "ann", { turn: 2 }), at(2, "bob"), order, true), ["1 cat", "2 ann"]);
});

test("an index from before the order changed gives way to the actor", () => {
  assert.deepEqual(between(at(1, "bob", { turn: 0 }), at(2, "ann"), ORDER, true), ["1 cat"]);
});

test("those who are not in the tracker have their turn as each round ends, wherever they are listed", () => {
  const withWolf = (round, actor) => at(round, actor, { combatants: ["ann", "wolf", "bob", "cat"] });
  for (const missed of [false, true]) {
    assert.deepEqual(between(at(1, "ann"), withWolf(1, "bob"), ORDER, missed), []);
    assert.deepEqual(between(at(1, "cat"), withWolf(2, "ann"), ORDER, missed), ["1 wolf"]);
  }
  assert.deepEqual(between(at(1, "bob"), withWolf(2, "bob"), ORDER, true), ["1 cat", "1 wolf", "2 ann"]);
});

test("the queue moves each combat on from where the bridge has it", () => {
  const known = { ford: at(1, "ann"), cave: at(4, "bob"), keep: at(2, "ann") };
  const queue = [
    { type: "turn", combat: "ford", ...at(1, "bob") },
    { type: "attack", actor: "bob" },
    { type: "combat_end", combat: "cave" },
  ];
  const remembered = { ford: at(1, "ann", { turn: 0 }), keep: at(2, "ann", { turn: 2, combatants: ["ann"] }) };
  assert.deepEqual(positionsAfter(known, queue, remembered), { ford: at(1, "bob"), keep: at(2, "ann", { turn: 2 }) });
});

test("another driver overtakes our older readings and turns behind its own, but no deed", () => {
  const welcome = { combats: { ford: at(2, "bob") }, others_drove_until: 10 };
  const dropped = (event, at, order = ORDER) => isOvertaken({ event: { id: "x", ...event }, at }, welcome, order);
  const turn = (round, actor) => ({ type: "turn", combat: "ford", ...at(round, actor) });
  for (const reading of [turn(3, "ann"), { type: "move" }, { type: "actor", id: "sheet:1" }]) {
    assert.deepEqual([dropped(reading, 9_999), dropped(reading, 10_000)], [true, false]);
  }
  assert.equal(dropped({ type: "attack" }, 0), false);
  assert.equal(dropped({ type: "actor" }, 0), false, "a profile that the GM typed");
  assert.equal(dropped(turn(2, "ann"), 20_000), true);
  assert.equal(dropped(turn(2, "ann"), 20_000, null), false);
  assert.equal(dropped(turn(1, "cat"), 20_000, null), true);
  assert.equal(isOvertaken({ event: turn(1, "ann"), at: 0 }, { combats: welcome.combats }, ORDER), false);
});

test("a move counts in its round until it is undone, or the round is played afresh", () => {
  const turn = (round, more, combat = "c") => ({ id: idOfTurn(combat, round, "x"), seq: 1, ...more });
  const [move, taken] = [{ id: "move:ann", seq: 1 }, { void: true }];
  const counts = (...events) => hasMoved(events, "move:ann", "c", 2);
  assert.equal(counts(turn(1), turn(2)), false);
  assert.equal(counts(turn(1), turn(2), move), true);
  assert.equal(counts(turn(2), { ...move, ...taken }), false);
  assert.equal(counts(turn(2), move, turn(2, taken), turn(2)), true, "a step back within the round");
  assert.equal(counts(turn(2), move, turn(1, {}, "other")), true);
  assert.equal(counts(turn(2), move, turn(1), turn(2)), true, "retraced");
  assert.equal(counts(turn(2, taken), move, turn(1), turn(2)), false);
  assert.equal(counts(turn(2, taken), move, turn(1), turn(2), { id: "move:ann:again" }), true);
  assert.equal(counts(turn(2), move, { id: idOfTurn("c", 1, "queued") }), false, "the bridge has yet to say");
  assert.equal(counts(move, turn(1), turn(2)), false, "the round began before what this tab has of History");
});
