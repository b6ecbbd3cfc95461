"""A world's IndexedDB as plain data, read and written without the module's code. This is how its fixture is kept."""

import gzip
import json

_OPEN = """
    const done = (request) => new Promise((resolve, reject) => {
      request.onsuccess = request.oncomplete = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
"""
_DUMP = """
    const database = await done(indexedDB.open(name));
    const plain = async (value) => value instanceof Blob ? { blob: (await value.bytes()).toBase64() }
      : value instanceof Uint8Array ? { bytes: value.toBase64() }
      : value.blob ? { pages: value.pages, ...await plain(value.blob) } : { value };
    const stores = {};
    for (const store of database.objectStoreNames) {
      const opened = database.transaction(store).objectStore(store);
      const [keys, values] = await Promise.all([done(opened.getAllKeys()), done(opened.getAll())]);
      stores[store] = await Promise.all(keys.map(async (key, index) => ({ key, ...await plain(values[index]) })));
    }
    database.close();
    return { name, version: database.version, stores };
"""
_LOAD = """
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [store, records] of Object.entries(stores)) {
        const made = request.result.createObjectStore(store);
        for (const { key, pages, blob, bytes, value } of records) {
          const held = blob ? new Blob([Uint8Array.fromBase64(blob)]) : bytes ? Uint8Array.fromBase64(bytes) : value;
          made.put(pages ? { pages, blob: held } : held, key);
        }
      }
    };
    (await done(request)).close();
"""


def dump(tab, world="world"):
    return tab.run(_OPEN + _DUMP, name=f"winded-journal-{world}")


def load(tab, records):
    tab.run(_OPEN + _LOAD, **records)


def read(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def write(records, path):
    path.write_bytes(gzip.compress(json.dumps(records).encode(), mtime=0))
