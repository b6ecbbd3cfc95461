import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";

import {
  CHUNK_BYTES, JournalFile, MAX_LOOSE_PAGES, PAGE_BYTES,
} from "../../foundry-module/scripts/built-in/journal-file.mjs";

let bytesRead = 0;

// Node has no way to read a Blob without waiting, so these stand in for both.
globalThis.Blob = class Blob {
  constructor(parts = []) {
    this.content = Buffer.concat(parts.map((part) => part.content ?? part));
    this.size = this.content.length;
  }

  slice(start, end) {
    return new Blob([this.content.subarray(start, end)]);
  }
};
globalThis.FileReaderSync = class {
  readAsArrayBuffer({ content }) {
    bytesRead += content.length;
    return Uint8Array.from(content).buffer;
  }
};

/** Returns a function that gives seeded whole numbers below its argument. */
const seeded = (seed) => (below) => (seed = seed * 48271 % 2147483647) % below;

for (const seed of [1, 2, 3]) {
  test(`it reads back what an array would, through writes, folds and restarts (seed ${seed})`, () => {
    const random = seeded(seed);
    const model = Buffer.alloc(7 * CHUNK_BYTES);
    const noise = (length) => Uint8Array.from({ length }, () => random(256));
    model.set(noise(CHUNK_BYTES + 100));
    let file = JournalFile.of(new Blob([model.subarray(0, CHUNK_BYTES + 100)]));
    const storedPages = new Map();
    let [size, folds] = [file.size, 0];

    for (let step = 0; step < 1500; step++) {
      const isWholePage = random(2);
      const bytes = noise(isWholePage ? PAGE_BYTES : 1 + random(2 * PAGE_BYTES));
      const anywhere = random(model.length - bytes.length);
      const position = isWholePage ? anywhere - anywhere % PAGE_BYTES : anywhere;
      file.write(bytes, position);
      model.set(bytes, position);
      size = Math.max(size, position + bytes.length);
      for (const [page, content] of file.takeUnstored()) storedPages.set(page, content.slice());

      for (let chunk; (chunk = file.chunkToFold()) !== undefined; folds++) {
        file.finishFold(chunk, file.folded(chunk));
        for (const page of storedPages.keys()) {
          if (Math.floor(page * PAGE_BYTES / CHUNK_BYTES) === chunk) storedPages.delete(page);
        }
      }
      if (!random(100)) file = new JournalFile(file.size, file.chunks, new Map(storedPages));

      const [from, into] = [random(model.length), new Uint8Array(1 + random(3 * PAGE_BYTES))];
      const expected = model.subarray(0, size).subarray(from, from + into.length);
      assert.ok(expected.equals(into.subarray(0, file.read(into, from))), `step ${step}`);
      assert.ok(file.pages.size <= MAX_LOOSE_PAGES);
    }

    assert.ok(folds > 0);
    assert.ok(file.toBlob().content.equals(model.subarray(0, size)));
  });
}

test("reading a page of a long file reads only its surroundings", () => {
  const file = JournalFile.of(new Blob([Buffer.alloc(20 * CHUNK_BYTES, 7)]));
  const page = new Uint8Array(PAGE_BYTES);
  bytesRead = 0;

  for (let next = 0; next < 16; next++) file.read(page, 11 * CHUNK_BYTES + next * PAGE_BYTES);

  assert.equal(page[0], 7);
  assert.equal(bytesRead, 16 * PAGE_BYTES);
});
