/**
 * Keeps a world's journal file in IndexedDB. Each world has a database of its own, with four stores:
 * `chunks`, `patches` and `pages` hold the layers of journal-file.mjs, and `facts` the file's `size` and its `writer`.
 */
import { failure } from "./failure.mjs";
import { CHUNK_PAGES, JournalFile } from "./journal-file.mjs";

const VERSION = 1;
const STORES = ["facts", "chunks", "patches", "pages"];

/** @typedef {Record<string, IDBObjectStore>} Stores */

/**
 * @param {string} name
 * @returns {Promise<{connection: IDBDatabase, isNew: boolean}>}
 */
function connect(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, VERSION);
    let isNew = false;
    request.onupgradeneeded = () => {
      isNew = true;
      for (const store of STORES) request.result.createObjectStore(store);
    };
    request.onsuccess = () => resolve({ connection: request.result, isNew });
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {any} error
 * @param {"NoStorage" | "StorageFailed"} otherwise
 * @returns {never}
 */
function explain(error, otherwise) {
  /** @type {Record<string, import("./failure.mjs").Failure["kind"]>} */
  const kinds = { QuotaExceededError: "Full", VersionError: "NewerStorage", InvalidStateError: "Replaced" };
  throw failure(kinds[error?.name] ?? otherwise, error);
}

/**
 * WebKit stores a Blob wrongly if any part of it is a slice of a file, so only copies are stored.
 * @param {Blob} blob
 * @returns {Promise<Blob>}
 */
const copyOf = (blob) => new Response(blob.stream()).blob();

/**
 * Waits until no other tab has the world's lock. Plain http has no Web Locks, so the lock is an empty database:
 * deleting it waits for its holder to close it or to die, and whoever then creates it is the next holder.
 * @param {string} world
 * @returns {Promise<IDBDatabase>} Closing it gives up the lock.
 */
export async function takeLock(world) {
  try {
    for (;;) {
      indexedDB.deleteDatabase(`winded-lock-${world}`);
      const { connection, isNew } = await connect(`winded-lock-${world}`);
      if (isNew) return connection;
      connection.close();
    }
  } catch (error) {
    throw failure(/** @type {any} */ (error)?.name === "QuotaExceededError" ? "Full" : "NoStorage", error);
  }
}

export class Database {
  #connection;
  // The lock should leave one writer, but this makes sure: each write checks that nobody has claimed the file since.
  #writer = crypto.getRandomValues(new Uint32Array(4)).join("-");

  /** @param {IDBDatabase} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.onversionchange = () => connection.close();
  }

  /**
   * @param {string} world
   * @returns {Promise<Database>}
   */
  static async open(world) {
    const { connection } = await connect(`winded-journal-${world}`).catch((error) => explain(error, "NoStorage"));
    return new Database(connection);
  }

  /**
   * @template T
   * @param {string} world
   * @param {(database: Database) => Promise<T>} work
   * @returns {Promise<T>}
   */
  static async briefly(world, work) {
    const database = await Database.open(world);
    return work(database).finally(() => database.#connection.close());
  }

  /** @returns {Promise<JournalFile>} The file as it is now. Later writes by others do not change it. */
  async load() {
    const [size, ...lists] = await this.#transact("readonly", ({ facts, chunks, patches, pages }) =>
      [facts.get("size"), ...[chunks, patches, pages].flatMap((store) => [store.getAllKeys(), store.getAll()])]);
    /** @type {(keys: number[], values: any[]) => Map<number, any>} */
    const paired = (keys, values) => new Map(keys.map((key, index) => [key, values[index]]));
    const [chunks, patches, pages] = [0, 2, 4].map((first) => paired(lists[first], lists[first + 1]));
    return new JournalFile(size ?? 0, chunks, patches, pages);
  }

  /** @returns {Promise<JournalFile>} The file, which from now on only this object can write. */
  async claim() {
    await this.#transact("readwrite", ({ facts }) => [facts.put(this.#writer, "writer")]);
    return this.load();
  }

  /** @param {JournalFile} file Takes the place of all that is stored, or on failure of none of it. */
  async replace(file) {
    const copies = new Map();
    for (const [chunk, blob] of file.chunks) copies.set(chunk, await copyOf(blob));
    await this.#transact("readwrite", ({ facts, chunks, patches, pages }) => [
      chunks.clear(), patches.clear(), pages.clear(), facts.put(this.#writer, "writer"), facts.put(file.size, "size"),
      ...[...copies].map(([chunk, blob]) => chunks.put(blob, chunk)),
    ]);
  }

  /** @param {JournalFile} file What has been written to it is on the disk when this returns. */
  async commit(file) {
    const unstored = [...file.takeUnstored()];
    if (!unstored.length) return;
    await this.#write(({ facts, pages }) =>
      [facts.put(file.size, "size"), ...unstored.map(([page, content]) => pages.put(content, page))]);
  }

  /** @param {JournalFile} file Its loose pages, which must all be stored, are brought down to their limit. */
  async fold(file) {
    for (let next = file.chunkToFold(); next !== undefined; next = file.chunkToFold()) {
      const chunk = next;
      const itsPages = IDBKeyRange.bound(chunk * CHUNK_PAGES, (chunk + 1) * CHUNK_PAGES - 1);
      const folded = await file.folded(chunk);
      const [store, value] = folded instanceof Blob ? ["chunks", await copyOf(folded)] : ["patches", folded];
      await this.#write((stores) =>
        [stores.pages.delete(itsPages), stores.patches.delete(chunk), stores[store].put(value, chunk)]);
      // The Blob that was put is in memory, and the one that comes back is on the disk.
      const [stored] = await this.#write((stores) => [stores[store].get(chunk)]);
      file.finishFold(chunk, stored);
    }
  }

  /**
   * @param {(stores: Stores) => IDBRequest[]} ask
   * @returns {Promise<any[]>}
   */
  #write(ask) {
    return this.#transact("readwrite", (stores, refuse) => {
      const writer = stores.facts.get("writer");
      writer.onsuccess = () => writer.result === this.#writer || refuse(failure("Replaced"));
      return ask(stores);
    });
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(stores: Stores, refuse: (why: unknown) => void) => IDBRequest[]} ask
   * @returns {Promise<any[]>} The requests' results, once the transaction is complete.
   */
  #transact(mode, ask) {
    return new Promise((resolve, reject) => {
      const transaction = this.#connection.transaction(STORES, mode, { durability: "strict" });
      /** @param {unknown} why */
      const refuse = (why) => {
        reject(why);
        transaction.abort();
      };
      transaction.onabort = () => reject(transaction.error);
      try {
        const requests = ask(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])), refuse);
        transaction.oncomplete = () => resolve(requests.map(({ result }) => result));
      } catch (error) {
        // The requests that were made before it would otherwise be committed.
        refuse(error);
      }
    }).catch((error) => explain(error, "StorageFailed"));
  }
}
