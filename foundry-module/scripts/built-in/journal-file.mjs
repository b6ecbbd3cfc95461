/**
 * The journal's SQLite file, of which only a little is in memory. It has three layers, each over the one before:
 *
 * - A *chunk* is a long stretch of the file, in a Blob that the browser keeps on disk. Each Blob costs some memory.
 * - A chunk's *patch* is a Blob of its pages that have changed since. SQLite's index changes pages all over the file,
 *   and this saves writing a whole chunk for a few of them.
 * - *Loose* pages are the latest to be written. When there are too many, some are folded into a patch or a chunk.
 */

export const PAGE_BYTES = 4096;
export const CHUNK_PAGES = 4096;
export const CHUNK_BYTES = CHUNK_PAGES * PAGE_BYTES;
export const MAX_LOOSE_PAGES = 512;
const MAX_PATCH_PAGES = 1024;
// A read from a Blob costs much the same at this size as for one page, and SQLite often wants the next page.
export const WINDOW_BYTES = 64 * PAGE_BYTES;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{pages: number[], blob: Blob}} Patch The Blob holds these pages, in this order. */

/** @param {number} page */
const chunkOf = (page) => Math.floor(page / CHUNK_PAGES);

export class JournalFile {
  /** @type {Map<number, Bytes>} */
  #unstored = new Map();
  #window = { blob: new Blob(), start: 0, buffer: new ArrayBuffer(0) };

  /**
   * Chunks and pages are numbered by their place in the file. What no layer has reads as zeros.
   * @param {number} size In bytes.
   * @param {Map<number, Blob>} chunks
   * @param {Map<number, Patch>} [patches] By their chunk.
   * @param {Map<number, Bytes>} [pages] The loose pages.
   */
  constructor(size, chunks, patches = new Map(), pages = new Map()) {
    this.size = size;
    this.chunks = chunks;
    this.patches = patches;
    this.pages = pages;
  }

  /**
   * @param {Blob} blob
   * @returns {JournalFile}
   */
  static of(blob) {
    const chunks = Array.from({ length: Math.ceil(blob.size / CHUNK_BYTES) },
      (_, chunk) => blob.slice(chunk * CHUNK_BYTES, (chunk + 1) * CHUNK_BYTES));
    return new JournalFile(blob.size, new Map(chunks.entries()));
  }

  /**
   * Only a worker can do this.
   * @param {Bytes} into
   * @param {number} position
   * @returns {number} How many bytes there were.
   */
  read(into, position) {
    const length = Math.max(0, Math.min(into.length, this.size - position));
    into.fill(0);
    for (const { page, from, to, done } of spans(position, length)) into.set(this.#page(page).subarray(from, to), done);
    return length;
  }

  /**
   * @param {Bytes} bytes
   * @param {number} position
   * @returns {number} How many bytes there were.
   */
  write(bytes, position) {
    for (const { page, from, to, done } of spans(position, bytes.length)) {
      const content = this.pages.get(page) ?? new Uint8Array(PAGE_BYTES);
      if (to - from < PAGE_BYTES) content.set(this.#page(page));
      content.set(bytes.subarray(done, done + to - from), from);
      this.pages.set(page, content);
      this.#unstored.set(page, content);
    }
    this.size = Math.max(this.size, position + bytes.length);
    return bytes.length;
  }

  /** @returns {Map<number, Bytes>} The pages that have been written since the last call. */
  takeUnstored() {
    const unstored = this.#unstored;
    this.#unstored = new Map();
    return unstored;
  }

  /** @returns {number | undefined} The chunk with the most loose pages, if there are too many in all. */
  chunkToFold() {
    if (this.pages.size <= MAX_LOOSE_PAGES) return undefined;
    const groups = [...Map.groupBy(this.pages.keys(), chunkOf)];
    return groups.sort(([, some], [, others]) => others.length - some.length)[0][0];
  }

  /**
   * @param {number} chunk
   * @returns {Promise<Patch | Blob>} A new patch with the chunk's loose pages, or if that is too large a new chunk.
   */
  async folded(chunk) {
    const changed = await this.#changedPages(chunk);
    if (changed.size > MAX_PATCH_PAGES) return this.#chunkWith(chunk, changed);
    return { pages: [...changed.keys()], blob: new Blob([...changed.values()]) };
  }

  /**
   * @param {number} chunk
   * @param {Patch | Blob} stored What `folded` gave, as it has come back from the disk.
   */
  finishFold(chunk, stored) {
    this.patches.delete(chunk);
    if (stored instanceof Blob) this.chunks.set(chunk, stored);
    else this.patches.set(chunk, stored);
    for (const page of this.pages.keys()) if (chunkOf(page) === chunk) this.pages.delete(page);
  }

  /** @returns {Promise<Blob>} The whole file. This reads none of the chunks. */
  async toBlob() {
    const parts = [];
    for (let chunk = 0; chunk * CHUNK_BYTES < this.size; chunk++) {
      parts.push(this.#chunkWith(chunk, await this.#changedPages(chunk)));
    }
    return new Blob(parts, { type: "application/vnd.sqlite3" });
  }

  /**
   * @param {number} chunk
   * @returns {Promise<Map<number, Bytes>>} The pages of its patch and its loose pages, in order.
   */
  async #changedPages(chunk) {
    const { pages, blob } = this.patches.get(chunk) ?? { pages: [], blob: new Blob() };
    const buffer = await blob.arrayBuffer();
    const changed = new Map(pages.map((page, index) => [page, new Uint8Array(buffer, index * PAGE_BYTES, PAGE_BYTES)]));
    for (const [page, content] of this.pages) if (chunkOf(page) === chunk) changed.set(page, content);
    return new Map([...changed].sort(([one], [other]) => one - other));
  }

  /**
   * @param {number} chunk
   * @param {Map<number, Bytes>} changed
   * @returns {Blob}
   */
  #chunkWith(chunk, changed) {
    const old = this.chunks.get(chunk) ?? new Blob();
    const length = Math.max(0, Math.min(CHUNK_BYTES, this.size - chunk * CHUNK_BYTES));
    /** @type {(Blob | Bytes)[]} */
    const parts = [];
    let done = 0;
    /** @param {number} end */
    const keepUntil = (end) => {
      if (done < Math.min(end, old.size)) parts.push(old.slice(done, end));
      if (end > Math.max(done, old.size)) parts.push(new Uint8Array(end - Math.max(done, old.size)));
    };
    for (const [page, content] of changed) {
      keepUntil(page % CHUNK_PAGES * PAGE_BYTES);
      parts.push(content);
      done = (page % CHUNK_PAGES + 1) * PAGE_BYTES;
    }
    keepUntil(length);
    return new Blob(parts).slice(0, length);
  }

  /**
   * @param {number} page
   * @returns {Bytes} It may be cut short, and is good only until the next call.
   */
  #page(page) {
    const loose = this.pages.get(page);
    if (loose) return loose;
    const patch = this.patches.get(chunkOf(page));
    const inPatch = patch?.pages.indexOf(page) ?? -1;
    const blob = inPatch < 0 ? this.chunks.get(chunkOf(page)) : patch?.blob;
    const position = (inPatch < 0 ? page % CHUNK_PAGES : inPatch) * PAGE_BYTES;
    if (!blob || position >= blob.size) return new Uint8Array();
    const start = position - position % WINDOW_BYTES;
    if (blob !== this.#window.blob || start !== this.#window.start) {
      const buffer = new FileReaderSync().readAsArrayBuffer(blob.slice(start, start + WINDOW_BYTES));
      // This frees the last one at once. The garbage collector would let many megabytes of them pile up.
      this.#window.buffer.transfer(0);
      this.#window = { blob, start, buffer };
    }
    return new Uint8Array(this.#window.buffer).subarray(position - start, position - start + PAGE_BYTES);
  }
}

/**
 * Splits a stretch of the file at the edges of its pages.
 * @param {number} position
 * @param {number} length
 * @returns {Generator<{page: number, from: number, to: number, done: number}>} `done` bytes come before this span.
 */
function* spans(position, length) {
  for (let done = 0; done < length;) {
    const from = (position + done) % PAGE_BYTES;
    const to = Math.min(PAGE_BYTES, from + length - done);
    yield { page: Math.floor((position + done) / PAGE_BYTES), from, to, done };
    done += to - from;
  }
}
