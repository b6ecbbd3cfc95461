import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../foundry-module/scripts", import.meta.url));

const importsOf = (file) => [...readFileSync(join(ROOT, file), "utf8").matchAll(/^(?:import .*|\}) from "(.+)";$/gm)]
  .map(([, path]) => join(dirname(file), path));

test("no file of capture/ or link/ imports itself by way of others", () => {
  const filesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name));
  const files = ["capture", "link"].flatMap(filesIn);
  assert.ok(files.flatMap(importsOf).length > files.length);
  for (const file of files) {
    const reached = new Set(importsOf(file));
    for (const other of reached) for (const imported of importsOf(other)) reached.add(imported);
    assert.ok(!reached.has(file), file);
  }
});
