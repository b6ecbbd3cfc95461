"""The packaged module's `runtime/` folder: Python for the browser, the libraries, and Winded's own core."""

import io
import json
import tarfile
from collections.abc import Callable
from pathlib import Path

import winded_bridge
import winded_rules
from winded_bridge.packaging import bytecode, downloads
from winded_bridge.packaging.downloads import Pin
from winded_bridge.packaging.files import Files, inside, read_folder, unzipped, zipped

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
# These parts of the bridge need a terminal or a socket, or are data that the browser has no use for.
LEFT_OUT = (
    "cli/", "foundry-module/", "installer/", "odds/processes.py", "packaging/", "practice/", "replay/results.py",
    "server/",
)  # fmt: skip
# Neither Winded nor Pyodide imports these parts of the standard library. Without them the zip is under 8 MB.
UNUSED_STANDARD_LIBRARY = (
    "_pydatetime.py", "_pyio.py", "_pyrepl/", "argparse.py", "asyncio/__main__.py", "asyncio/proactor_events.py",
    "asyncio/tools.py", "asyncio/windows_", "bdb.py", "compileall.py", "concurrent/futures/process.py",
    "configparser.py", "ctypes/macholib/", "doctest.py", "email/_header_value_parser.py", "email/contentmanager.py",
    "email/headerregistry.py", "email/mime/", "email/policy.py", "encodings/cp7", "encodings/cp8", "encodings/iso",
    "encodings/koi", "encodings/mac", "ftplib.py", "html/parser.py", "http/cookie", "http/server.py", "imaplib.py",
    "logging/config.py", "logging/handlers.py", "mailbox.py", "modulefinder.py", "multiprocessing/", "optparse.py",
    "pdb.py", "pickletools.py", "plistlib.py", "poplib.py", "pstats.py", "pydoc.py", "smtplib.py", "socketserver.py",
    "tomllib/", "trace.py", "unittest/", "urllib/robotparser.py", "wave.py", "wsgiref/", "xml/", "xmlrpc/",
)  # fmt: skip

_LICENSES = ("MPL-2.0", "Python-2.0.1", "MIT")
NOTICE_FILE = "licenses/README.txt"
NOTICE = f"""\
Winded's built-in bridge runs on the work of others.

{downloads.PYODIDE}, by the Pyodide contributors and Mozilla: MPL-2.0.txt
    Its source is at https://github.com/pyodide/pyodide, which also names the C libraries that are compiled into it.
    It contains Python {downloads.PYTHON_VERSION}, copyright (c) 2001 Python Software Foundation: Python-2.0.1.txt
    Its standard library is included as bytecode, without docstrings and without some modules that Winded does not use.
    It contains Emscripten's runtime, copyright (c) the Emscripten authors: MIT.txt
""" + "".join(f"{wheel}: {wheel.name}.txt\n" for wheel in downloads.WHEELS)


def assemble(
    fetch: Callable[[Pin], bytes] = downloads.fetch, compiled: Callable[[Files, Files], Files] = bytecode.compiled
) -> Files:
    """Pyodide, the licenses, and three zips of Python: its standard library, the other libraries and Winded's core."""
    pyodide = _from_npm_package(fetch(downloads.PYODIDE), PYODIDE_FILES)
    wheels = {pin.name: unzipped(fetch(pin)) for pin in downloads.WHEELS}
    sources = {
        "python_stdlib.zip": _without(UNUSED_STANDARD_LIBRARY, unzipped(pyodide["python_stdlib.zip"])),
        "libraries.zip": _libraries(wheels),
        "core.zip": _core(),
    }
    zips = {name: zipped(compiled(files, pyodide)) for name, files in sources.items()}
    return pyodide | zips | _licenses(fetch(downloads.LICENSE_TEXTS), wheels)


def _libraries(wheels: dict[str, Files]) -> Files:
    code = (".py", "-emscripten.so")
    return {name: content for wheel in wheels.values() for name, content in wheel.items() if name.endswith(code)}


def _core() -> Files:
    bridge, rules = (read_folder(Path(package.__path__[0])) for package in (winded_bridge, winded_rules))
    return inside("winded_bridge", _without(LEFT_OUT, bridge)) | inside("winded_rules", rules)


def _licenses(license_texts: bytes, wheels: dict[str, Files]) -> Files:
    files = {NOTICE_FILE: NOTICE.encode()}
    texts = _from_npm_package(license_texts, tuple(f"licenses/{name}.json" for name in _LICENSES))
    for name in _LICENSES:
        files[f"licenses/{name}.txt"] = json.loads(texts[f"licenses/{name}.json"])["licenseText"].encode()
    for library, wheel in wheels.items():
        files[f"licenses/{library}.txt"] = b"\n".join(wheel[name] for name in wheel if "-info/licenses/" in name)
    return files


def _without(prefixes: tuple[str, ...], files: Files) -> Files:
    return {name: content for name, content in files.items() if not name.startswith(prefixes)}


def _from_npm_package(content: bytes, names: tuple[str, ...]) -> Files:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        return {name: file.read() for name in names if (file := archive.extractfile(f"package/{name}"))}
