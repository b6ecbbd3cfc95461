/** Starts the workers, from a page. */
import { failure } from "./failure.mjs";

/** @import { Failure } from "./failure.mjs" */

// A GM who has asked for one report or forecast often asks for another.
const IDLE_MS = 20_000;
// These are the files that workers import. The cache may keep them through an update, and even through Ctrl+Shift+R.
const IMPORTED = [
  "bridge-worker.mjs", "job-worker.mjs", "python.mjs", "database.mjs", "journal-file.mjs", "failure.mjs",
  "../../runtime/pyodide.mjs", "../../runtime/pyodide.asm.mjs",
];

/** @returns {Promise<unknown>} Brings the cache's copies up to date. A file that fails is for its worker to report. */
export function renewFiles() {
  /** @param {string} name */
  const renew = async (name) => (await fetch(new URL(name, import.meta.url), { cache: "no-cache" })).text();
  return Promise.allSettled(IMPORTED.map(renew));
}

/**
 * @param {string} name Its file.
 * @param {(message: any) => void} hear
 * @param {(why: Failure) => void} fail
 * @returns {Worker} Throws a failure if the browser refuses at once.
 */
export function startWorker(name, hear, fail) {
  // Some hosts serve modules from another origin. A worker cannot have its address there, but it can import from it.
  const source = `import ${JSON.stringify(new URL(name, import.meta.url))};`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  try {
    const worker = new Worker(address, { type: "module", name: `Winded: ${name}` });
    worker.onmessage = ({ data }) => (data.failed ? fail(data.failed) : hear(data));
    worker.onerror = (event) => fail(event.message ? failure("Crashed", event) : failure("NoWorker"));
    return worker;
  } catch {
    throw failure("NoWorker");
  }
}

/** @param {Worker} [worker] It is ended at once, and what it has already posted goes unheard. */
export function stopWorker(worker) {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
}

/** Runs slow tasks in turn, in a worker that ends when it has had none for a while, and takes its memory with it. */
export class Jobs {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {PromiseWithResolvers<any> | undefined} */
  #running;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idle;

  /**
   * @param {import("./built-in.d.ts").Task} task
   * @returns {Promise<any>} Rejects with a failure.
   */
  run(task) {
    const done = this.#last.then(() => this.#start(task));
    this.#last = done.then(() => (this.#idle = setTimeout(() => this.stop(), IDLE_MS)), () => this.stop());
    return done;
  }

  /** A task that is under way never ends, and so those behind it never begin. */
  stop() {
    clearTimeout(this.#idle);
    stopWorker(this.#worker);
    this.#worker = undefined;
  }

  /** @param {import("./built-in.d.ts").Task} task */
  #start(task) {
    clearTimeout(this.#idle);
    this.#running = Promise.withResolvers();
    this.#worker ??= startWorker("job-worker.mjs", ({ value }) => this.#running?.resolve(value), (why) => {
      // A worker that dies between two tasks must not be given the second.
      this.stop();
      this.#running?.reject(why);
    });
    this.#worker.postMessage(task);
    return this.#running.promise;
  }
}
