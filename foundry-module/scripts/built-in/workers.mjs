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
/** Files that do not fit each other cause these. @type {Failure["kind"][]} */
const MISFITS = ["MissingFile", "NoWorker", "NoPython", "Crashed"];
const RENEWING_MS = 3000;

/**
 * @param {string} name
 * @returns {Promise<boolean>} Whether the browser had an older copy of the file, which has now been replaced.
 */
async function renew(name) {
  const signal = AbortSignal.timeout(RENEWING_MS);
  /** @param {RequestCache} cache */
  const read = async (cache) => (await fetch(new URL(name, import.meta.url), { cache, signal })).text();
  return (await read("default")) !== (await read("no-cache"));
}

/**
 * @param {Failure} why
 * @returns {Promise<Failure>} The same failure, unless the cache was to blame and another try should work.
 */
async function afterRenewing(why) {
  if (!MISFITS.includes(why.kind)) return why;
  const renewed = await Promise.all(IMPORTED.map((name) => renew(name).catch(() => false)));
  return renewed.includes(true) ? failure("Updated") : why;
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
    /** @param {Failure} why */
    const failOnce = (why) => {
      worker.onmessage = worker.onerror = null;
      afterRenewing(why).then(fail);
    };
    worker.onmessage = ({ data }) => (data.failed ? failOnce(data.failed) : hear(data));
    worker.onerror = (event) => failOnce(event.message ? failure("Crashed", event) : failure("NoWorker"));
    return worker;
  } catch {
    throw failure("NoWorker");
  }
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
    this.#worker?.terminate();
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
