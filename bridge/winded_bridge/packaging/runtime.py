"""The packaged module's `runtime/` folder: Python for the browser, the libraries, and Winded's own core."""

import io
import json
import tarfile
from collections.abc import Callable
from pathlib import Path

import winded_bridge
import winded_rules
from winded_bridge.packaging import downloads
from winded_bridge.packaging.downloads import Pin
from winded_bridge.packaging.files import Files, inside, read_folder, unzipped, zipped

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
# These parts of the bridge need a terminal, or are data that the browser has no use for.
LEFT_OUT = ("cli/", "foundry-module/", "installer/", "packaging/", "practice/")

_LICENSES = ("MPL-2.0", "Python-2.0.1", "MIT")
NOTICE_FILE = "licenses/README.txt"
NOTICE = f"""\
Winded's built-in bridge runs on the work of others.

{downloads.PYODIDE}, by the Pyodide contributors and Mozilla: MPL-2.0.txt
    Its source is at https://github.com/pyodide/pyodide, which also names the C libraries that are compiled into it.
    It contains Python {downloads.PYTHON_VERSION}, copyright (c) 2001 Python Software Foundation: Python-2.0.1.txt
    It contains Emscripten's runtime, copyright (c) the Emscripten authors: MIT.txt
""" + "".join(f"{wheel}: {wheel.name}.txt\n" for wheel in downloads.WHEELS)


def third_party(fetch: Callable[[Pin], bytes] = downloads.fetch) -> Files:
    """All that is fetched: Pyodide, `libraries.zip` and the licenses."""
    files = _from_npm_package(fetch(downloads.PYODIDE), PYODIDE_FILES)
    texts = _from_npm_package(fetch(downloads.LICENSE_TEXTS), tuple(f"licenses/{name}.json" for name in _LICENSES))
    for name in _LICENSES:
        files[f"licenses/{name}.txt"] = json.loads(texts[f"licenses/{name}.json"])["licenseText"].encode()
    libraries: Files = {}
    for pin in downloads.WHEELS:
        wheel = unzipped(fetch(pin))
        libraries |= {name: content for name, content in wheel.items() if name.endswith((".py", "-emscripten.so"))}
        files[f"licenses/{pin.name}.txt"] = b"\n".join(wheel[name] for name in wheel if "-info/licenses/" in name)
    return files | {"libraries.zip": zipped(libraries), NOTICE_FILE: NOTICE.encode()}


def core() -> Files:
    """Winded's own Python, as `core.zip`."""
    bridge, rules = (read_folder(Path(package.__path__[0])) for package in (winded_bridge, winded_rules))
    needed = {name: content for name, content in bridge.items() if not name.startswith(LEFT_OUT)}
    return {"core.zip": zipped(inside("winded_bridge", needed) | inside("winded_rules", rules))}


def _from_npm_package(content: bytes, names: tuple[str, ...]) -> Files:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        return {name: file.read() for name in names if (file := archive.extractfile(f"package/{name}"))}
