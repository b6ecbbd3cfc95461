/** The worker in which the bridge runs. What the core says is passed on only once its writes are in IndexedDB. */
import { Database } from "./database.mjs";
import { failure } from "./failure.mjs";
import { JOURNAL, mount, plainData, startPython } from "./python.mjs";

/** @import { Action, Call } from "./built-in.d.ts" */

// Calls that are waiting share one commit, but the first of them waits no longer than this for the others.
const BATCH_MS = 20;

/** @type {Call[]} */
const calls = [];
let wake = () => {};

/**
 * @param {string} world
 * @returns {Promise<never>}
 */
async function serve(world) {
  const opening = Database.open(world).then(async (database) => ({ database, file: await database.claim() }));
  const [{ pyodide, module }, { database, file }] = await Promise.all([startPython("connections"), opening]);
  mount(pyodide, file);
  const connections = module.Connections(JOURNAL);
  if (connections.failure) throw plainData(connections.failure);
  /** Each is looked up once, as that makes a Python object. @type {Record<string, Function>} */
  const methods = {};
  for (;;) {
    if (!calls.length) await new Promise((resolve) => (wake = () => resolve(undefined)));
    /** @type {Action[]} */
    const actions = [];
    const until = performance.now() + BATCH_MS;
    do {
      const [name, ...values] = /** @type {Call} */ (calls.shift());
      actions.push(...plainData((methods[name] ??= connections[name])(...values)));
    } while (calls.length && performance.now() < until);
    await database.commit(file);
    postMessage(actions);
    await database.fold(file).catch((error) => Promise.reject(failure("StorageFailed", error)));
  }
}

// The first message names the world, and each later one is a call.
onmessage = ({ data: world }) => {
  onmessage = ({ data: call }) => {
    calls.push(call);
    wake();
  };
  serve(world).catch((error) => postMessage({ failed: failure("Crashed", error) }));
};
