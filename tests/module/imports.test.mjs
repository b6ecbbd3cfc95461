import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../foundry-module/scripts", import.meta.url));
const IMPORT = /^(?:import|export \{.*\} from|import .* from|\} from) "(\..+)";$/gm;

const files = readdirSync(ROOT, { recursive: true }).filter((file) => file.endsWith(".mjs"));
const importsOf = (file) =>
  [...readFileSync(join(ROOT, file), "utf8").matchAll(IMPORT)].map(([, path]) => join(dirname(file), path));
const imports = new Map(files.map((file) => [file, importsOf(file)]));

/** Returns the shortest chain of imports that leads from a file back to it, if there is one. */
function circleThrough(file, graph) {
  const chains = new Map([[file, [file]]]);
  for (const [last, chain] of chains) {
    for (const next of graph.get(last) ?? []) {
      if (next === file) return [...chain, file];
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

test("a circle is found, however long it is", () => {
  const graph = new Map([["a", ["b"]], ["b", ["d", "c"]], ["c", ["a"]], ["d", []]]);
  assert.deepEqual(circleThrough("a", graph), ["a", "b", "c", "a"]);
  assert.equal(circleThrough("d", graph), undefined);
});

test("no file of the module imports itself by way of others", () => {
  assert.ok([...imports.values()].flat().length > files.length);
  assert.deepEqual(files.flatMap((file) => circleThrough(file, imports)?.join(" > ") ?? []), []);
});
