/** Starts Python in a worker, from the files that `winded package` puts in runtime/, and shows it the journal. */
import { failure } from "./failure.mjs";

const RUNTIME = new URL("../../runtime/", import.meta.url).href;
export const JOURNAL = "/journal/journal.sqlite3";
const WASM = "application/wasm";
// Emscripten's number for an input or output error.
const EIO = 29;

/**
 * Pyodide only logs a file that it cannot load or compile, and then waits for ever. This worker is ours alone,
 * so the two functions that it uses for that are replaced with ones that report.
 * @param {(why: unknown) => void} fail
 */
function watchLoading(fail) {
  const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  globalThis.fetch = async (address) => {
    // After an update, a file from the cache might not fit the others.
    const response = await plainFetch(address, { cache: "no-cache" }).catch(() => null);
    if (response?.ok) return response;
    fail(failure("MissingFile", address));
    return new Promise(() => {});
  };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const response = await source;
    // Browsers insist on this type, which not every host sends. They cache compiled code only for the first response.
    const isTyped = response.headers.get("Content-Type") === WASM;
    const typed = isTyped ? response : new Response(response.body, { headers: { "Content-Type": WASM } });
    const instantiating = instantiate(typed, imports);
    instantiating.catch(fail);
    return instantiating;
  };
  addEventListener("unhandledrejection", ({ reason }) => fail(reason));
}

/** @param {string} name */
const importFile = (name) => import(RUNTIME + name).catch(() => Promise.reject(failure("MissingFile", RUNTIME + name)));

/** @param {string} name */
const bytesOf = async (name) => new Uint8Array(await (await fetch(RUNTIME + name)).arrayBuffer());

/**
 * @param {string} name A module of `winded_bridge.browser`.
 * @returns {Promise<{pyodide: any, module: any}>}
 */
export function startPython(name) {
  // WebKit runs finalizers while a Blob is being read, which is in the midst of SQLite, where Pyodide's would crash.
  // Without them, Python's objects are freed only by `destroy`, which `plainData` calls.
  FinalizationRegistry.prototype.register = () => {};
  const load = async () => {
    const [{ loadPyodide }, { default: createPyodideModule }, libraries, core] = await Promise.all([
      importFile("pyodide.mjs"), importFile("pyodide.asm.mjs"), bytesOf("libraries.zip"), bytesOf("core.zip"),
    ]);
    const env = { PYTHONPATH: "/libraries:/core.zip" };
    const pyodide = await loadPyodide({ indexURL: RUNTIME, createPyodideModule, env });
    // Python imports straight from a zip, except for compiled code such as msgspec's.
    pyodide.unpackArchive(libraries, "zip", { extractDir: "/libraries" });
    pyodide.FS.writeFile("/core.zip", core);
    // Python has noted that neither was there when it started.
    pyodide.pyimport("sys").path_importer_cache.clear();
    pyodide.FS.mkdir("/journal");
    return { pyodide, module: pyodide.pyimport(`winded_bridge.browser.${name}`) };
  };
  return new Promise((resolve, reject) => {
    watchLoading(reject);
    load().then(resolve, reject);
  }).catch((error) => Promise.reject(failure("NoPython", error)));
}

/**
 * Makes the file appear at `JOURNAL`, in place of any other.
 * @param {any} pyodide
 * @param {import("./journal-file.mjs").JournalFile} file
 */
export function mount({ FS }, file) {
  if (FS.analyzePath(JOURNAL).exists) FS.unlink(JOURNAL);
  const node = FS.create(JOURNAL);
  // Emscripten's own files in memory keep their size here, so its `stat` and `seek` go on working.
  Object.defineProperty(node, "usedBytes", { get: () => file.size });
  node.node_ops = {
    ...node.node_ops,
    setattr: (/** @type {unknown} */ _, /** @type {{size?: number}} */ { size }) => (file.size = size ?? file.size),
  };
  /**
   * @param {(bytes: Uint8Array<ArrayBuffer>, position: number) => number} move
   * @returns {(stream: unknown, heap: Int8Array<ArrayBuffer>, offset: number, length: number, at: number) => number}
   */
  const operation = (move) => (_, heap, offset, length, position) => {
    try {
      return move(new Uint8Array(heap.buffer, heap.byteOffset + offset, length), position);
    } catch {
      throw new FS.ErrnoError(EIO);
    }
  };
  node.stream_ops = {
    llseek: node.stream_ops.llseek,
    read: operation((bytes, position) => file.read(bytes, position)),
    write: operation((bytes, position) => file.write(bytes, position)),
  };
}

/**
 * @param {any} result What a Python function has returned.
 * @returns {any} The same as plain data.
 */
export function plainData(result) {
  if (!result?.toJs) return result;
  const data = result.toJs({ dict_converter: Object.fromEntries });
  result.destroy();
  return data;
}
