import assert from "node:assert/strict";
import { test } from "node:test";

import { parse, plain, refusal, sentenceOf, translate } from "../../foundry-module/scripts/phrases.mjs";

const ENGLISH = {
  "WINDED_BRIDGE.rounds.one": "{count} round",
  "WINDED_BRIDGE.rounds.other": "{count} rounds",
  "WINDED_BRIDGE.new.one": "{count} new thing",
  "WINDED_BRIDGE.new.other": "{count} new things",
  "WINDED_BRIDGE.queued": "{count} queued",
};
const POLISH = {
  "WINDED_BRIDGE.rounds.one": "{count} runda",
  "WINDED_BRIDGE.rounds.few": "{count} rundy",
  "WINDED_BRIDGE.rounds.other": "{count} rund",
  "WINDED_BRIDGE.queued.one": "{count} czeka",
  "WINDED_BRIDGE.queued.other": "{count} czekają",
  "WINDED_BRIDGE.waits": "{time} czeka {actor}",
  "WINDED_BRIDGE.numbers": "{a:+} {b:.0%} {c:,} {d:g} {e}",
  "WINDED_BRIDGE.lower": "{name:lower}",
  "SYSTEM.Prone": "Powalony",
};
const has = (key, orFallback = true) => key in POLISH || (orFallback && key in ENGLISH);
globalThis.game = { i18n: { lang: "pl", has, localize: (key) => POLISH[key] ?? ENGLISH[key] ?? key } };
globalThis.foundry = { utils: { escapeHTML: (text) => text.replaceAll("<", "&lt;") } };
globalThis.CONFIG = { statusEffects: [{ id: "prone", name: "SYSTEM.Prone" }] };

const keyed = (key, values, text = "English") => ({ $: key, text, values });
const heard = (value) => parse(JSON.stringify(value));
const said = (...parts) => `${heard(keyed(...parts))}`;

test("a sentence takes the order of its translation, and the sentences inside it are translated too", () => {
  assert.equal(said("waits", { actor: "Ann", time: keyed("rounds", { count: 1 }) }), "1 runda czeka Ann");
});

test("the language chooses the plural form, even where English has only one", () => {
  assert.deepEqual([1, 3, 5].map((count) => said("rounds", { count })), ["1 runda", "3 rundy", "5 rund"]);
  assert.deepEqual([1, 3].map((count) => said("queued", { count })), ["1 czeka", "3 czekają"]);
});

test("what a translation lacks is English, and what no file has is as the bridge worded it", () => {
  assert.deepEqual([1, 3].map((count) => said("new", { count })), ["1 new thing", "3 new things"]);
  assert.equal(said("from_a_newer_bridge", {}, "As sent"), "As sent");
  assert.equal(translate("WINDED.Nothing", {}), undefined);
});

test("numbers are written as the language does, and grouped only where the blank asks", () => {
  assert.equal(said("numbers", { a: 3, b: 0.25, c: 12345, d: 0.5, e: 20145 }), "+3 25% 12\u00a0345 0,5 20145");
});

test("lists and clauses are put together", () => {
  assert.equal(said("list", { parts: ["Ann", "Bob", "Cy"], conjunction: true }), "Ann, Bob i Cy");
  assert.equal(said("join", { parts: ["Ann", keyed("rounds", { count: 2 })], separator: ": " }), "Ann: 2 rundy");
});

test("a condition has the game system's label, if it has one", () => {
  assert.equal(said("lower", { name: keyed("status", { id: "prone" }, "prone") }), "powalony");
  assert.equal(said("status", { id: "dazed" }, "Dazed"), "Dazed");
});

test("someone's own text is never read as a template", () => {
  assert.equal(said("waits", { actor: "{time} $& $1", time: "1" }), "1 czeka {time} $& $1");
});

test("a page's sentences are translated, and stay text", () => {
  const sentences = [keyed("waits", { actor: "<b><1>", time: "1" }), keyed("rounds", { count: 1 })];
  assert.equal(said("page", { markup: "<p><0></p><1>", sentences }), "<p>1 czeka &lt;b>&lt;1></p>1 runda");
});

test("a sentence is stored by its keys, and a plain copy has ordinary strings", () => {
  const sent = { reasons: [keyed("waits", { actor: "Ann", time: keyed("rounds", { count: 1 }) })], points: 3 };
  assert.deepEqual(JSON.parse(JSON.stringify(heard(sent))), sent);
  assert.deepEqual(plain(heard(sent)), { reasons: ["1 runda czeka Ann"], points: 3 });
});

test("a refusal has ordinary strings, and keeps its keys for the player who asked", () => {
  const sent = keyed("rounds", { count: 1 });
  const error = refusal(heard(sent), "`round` is wrong");
  assert.deepEqual([error.message, error.cause], ["`round` is wrong", "1 runda"]);
  assert.deepEqual(JSON.parse(JSON.stringify(sentenceOf(error))), sent);
  assert.equal(sentenceOf(new Error("A bug")), "A bug");
});
