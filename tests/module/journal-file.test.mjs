import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";

import {
  CHUNK_BYTES, CHUNK_PAGES, JournalFile, MAX_LOOSE_PAGES, PAGE_BYTES, WINDOW_BYTES,
} from "../../foundry-module/scripts/built-in/journal-file.mjs";

let bytesRead = 0;

// Node has no way to read a Blob without waiting, so these stand in for both.
globalThis.Blob = class Blob {
  constructor(parts = []) {
    this.content = Buffer.concat(parts.map((part) => part.content ?? part));
  }

  get size() {
    return this.content.length;
  }

  slice(start, end) {
    return Object.assign(new Blob(), { content: this.content.subarray(start, end) });
  }

  async arrayBuffer() {
    return new Uint8Array(this.content).buffer;
  }
};
globalThis.FileReaderSync = class {
  readAsArrayBuffer({ content }) {
    bytesRead += content.length;
    return new Uint8Array(content).buffer;
  }
};

/** Returns a function that gives seeded whole numbers below its argument. */
const seeded = (seed) => (below) => (seed = seed * 48271 % 2147483647) % below;

for (const seed of [1, 2]) {
  test(`it reads back what an array would, through writes, folds and restarts (seed ${seed})`, async () => {
    const random = seeded(seed);
    const noise = Buffer.from(Array.from({ length: 10 * PAGE_BYTES + 1 }, () => random(256)));
    const model = Buffer.alloc(3 * CHUNK_BYTES).fill(noise, 0, CHUNK_BYTES + 100);
    let file = JournalFile.of(new Blob([model.subarray(0, CHUNK_BYTES + 100)]));
    const [storedPages, kindsOfFold] = [new Map(), new Set()];
    let size = file.size;

    for (let step = 0; step < 3500; step++) {
      const isWholePage = random(2);
      const bytes = noise.subarray(random(PAGE_BYTES)).subarray(0, isWholePage ? PAGE_BYTES : 1 + random(8000));
      const anywhere = random(model.length - bytes.length);
      const position = isWholePage ? anywhere - anywhere % PAGE_BYTES : anywhere;
      file.write(bytes, position);
      model.set(bytes, position);
      size = Math.max(size, position + bytes.length);
      for (const [page, content] of file.takeUnstored()) storedPages.set(page, content.slice());

      for (let chunk; (chunk = file.chunkToFold()) !== undefined;) {
        const folded = await file.folded(chunk);
        file.finishFold(chunk, folded);
        kindsOfFold.add(folded instanceof Blob ? "chunk" : "patch");
        for (const page of storedPages.keys()) if (Math.floor(page / CHUNK_PAGES) === chunk) storedPages.delete(page);
      }
      if (!random(100)) file = new JournalFile(file.size, file.chunks, file.patches, structuredClone(storedPages));

      const [from, into] = [random(model.length), new Uint8Array(1 + random(3 * PAGE_BYTES)).fill(1)];
      const expected = model.subarray(0, size).subarray(from, from + into.length);
      assert.ok(expected.equals(into.subarray(0, file.read(into, from))), `step ${step}`);
      assert.ok(file.pages.size <= MAX_LOOSE_PAGES);
    }

    assert.deepEqual(kindsOfFold, new Set(["patch", "chunk"]));
    assert.ok((await file.toBlob()).content.equals(model.subarray(0, size)));
  });
}

test("reading some pages of a long file reads only their surroundings", () => {
  const file = JournalFile.of(new Blob([Buffer.alloc(2 * CHUNK_BYTES, 7)]));
  const page = new Uint8Array(PAGE_BYTES);
  bytesRead = 0;

  for (let next = 0; next < 16; next++) file.read(page, CHUNK_BYTES + next * PAGE_BYTES);

  assert.equal(page[0], 7);
  assert.equal(bytesRead, WINDOW_BYTES);
});
