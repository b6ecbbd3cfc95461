/**
 * The journal's SQLite file, of which only a little is in memory.
 * Most of it is in chunks, which are Blobs that the browser keeps on disk. Pages that have been written since their
 * chunk was made lie over it, until there are so many that some are folded in.
 */

export const PAGE_BYTES = 4096;
export const CHUNK_PAGES = 256;
export const CHUNK_BYTES = CHUNK_PAGES * PAGE_BYTES;
export const MAX_LOOSE_PAGES = 1024;
// A read from a Blob costs much the same at this size as for one page, and SQLite often wants the next page.
const WINDOW_BYTES = 16 * PAGE_BYTES;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {number} page */
const chunkOf = (page) => Math.floor(page / CHUNK_PAGES);

export class JournalFile {
  /** @type {Map<number, Bytes>} */
  #unstored = new Map();
  #window = { start: -1, bytes: new Uint8Array() };

  /**
   * @param {number} size In bytes.
   * @param {Map<number, Blob>} chunks By their place in the file. What they lack reads as zeros.
   * @param {Map<number, Bytes>} [pages] The loose pages, by their place in the file.
   */
  constructor(size, chunks, pages = new Map()) {
    this.size = size;
    this.chunks = chunks;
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
      const content = to - from === PAGE_BYTES ? new Uint8Array(PAGE_BYTES) : this.#page(page).slice();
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
   * @returns {Blob} The chunk with its loose pages in place.
   */
  folded(chunk) {
    const old = this.chunks.get(chunk) ?? new Blob();
    const whole = old.size === CHUNK_BYTES ? old : new Blob([old, new Uint8Array(CHUNK_BYTES - old.size)]);
    const parts = [];
    let done = 0;
    for (let start = 0; start < CHUNK_BYTES; start += PAGE_BYTES) {
      const loose = this.pages.get(chunk * CHUNK_PAGES + start / PAGE_BYTES);
      if (!loose) continue;
      if (done < start) parts.push(whole.slice(done, start));
      parts.push(loose);
      done = start + PAGE_BYTES;
    }
    return done ? new Blob([...parts, whole.slice(done)]) : whole;
  }

  /**
   * @param {number} chunk
   * @param {Blob} stored What `folded` gave, as it has come back from the disk.
   */
  finishFold(chunk, stored) {
    this.chunks.set(chunk, stored);
    for (const page of this.pages.keys()) if (chunkOf(page) === chunk) this.pages.delete(page);
    this.#window.start = -1;
  }

  /** @returns {Blob} The whole file. This reads none of it. */
  toBlob() {
    const chunks = Array.from({ length: Math.ceil(this.size / CHUNK_BYTES) }, (_, chunk) => this.folded(chunk));
    return new Blob(chunks).slice(0, this.size, "application/vnd.sqlite3");
  }

  /**
   * @param {number} page
   * @returns {Bytes}
   */
  #page(page) {
    const loose = this.pages.get(page);
    if (loose) return loose;
    const inWindow = page * PAGE_BYTES % WINDOW_BYTES;
    const start = page * PAGE_BYTES - inWindow;
    if (start !== this.#window.start) {
      const bytes = new Uint8Array(WINDOW_BYTES);
      const part = this.chunks.get(chunkOf(page))?.slice(start % CHUNK_BYTES, start % CHUNK_BYTES + WINDOW_BYTES);
      if (part?.size) bytes.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)));
      this.#window = { start, bytes };
    }
    return this.#window.bytes.subarray(inWindow, inWindow + PAGE_BYTES);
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
