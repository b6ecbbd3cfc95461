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
    "asyncio/tools.py", "asyncio/windows_", "bdb.py", "cProfile.py", "compileall.py", "concurrent/futures/process.py",
    "configparser.py", "csv.py", "ctypes/", "doctest.py", "email/", "encodings/cp7", "encodings/cp8",
    "encodings/idna.py", "encodings/iso", "encodings/koi", "encodings/mac", "fileinput.py", "ftplib.py", "gzip.py",
    "html/parser.py", "http/", "imaplib.py", "importlib/metadata/", "logging/config.py", "logging/handlers.py",
    "mailbox.py", "mimetypes.py", "modulefinder.py", "multiprocessing/", "optparse.py", "pdb.py", "pickletools.py",
    "plistlib.py", "poplib.py", "profile.py", "pstats.py", "pydoc.py", "pyodide/console.py", "smtplib.py",
    "socketserver.py", "statistics.py", "stringprep.py", "symtable.py", "tarfile.py", "tomllib/", "trace.py",
    "unittest/", "urllib/request.py", "urllib/robotparser.py", "wave.py", "wsgiref/", "xml/", "xmlrpc/", "zoneinfo/",
)  # fmt: skip

# These are compiled into Pyodide. Each has its holder, and the SPDX name of its license.
_IN_PYODIDE = (
    (f"Python {downloads.PYTHON_VERSION}", "the Python Software Foundation", "Python-2.0.1"),
    ("Emscripten's runtime", "the Emscripten authors", "MIT"),
    ("Node.js's path functions", "Joyent, Inc. and other Node contributors", "MIT"),
    ("musl", "Rich Felker and others", "MIT"),
    ("LLVM's runtime libraries", "the LLVM contributors", "Apache-2.0"),
    ("bzip2", "Julian R Seward", "bzip2-1.0.6"),
    ("Expat", "Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers", "MIT"),
    ("HACL*", "INRIA, CMU, Microsoft Corporation and the HACL* contributors", "MIT"),
    ("hiwire", "its contributors", "MPL-2.0"),
    ("libffi", "Anthony Green, Red Hat, Inc and others", "MIT"),
    ("mpdecimal", "Stefan Krah", "BSD-2-Clause"),
    ("zlib", "Jean-loup Gailly and Mark Adler", "Zlib"),
    ("Zstandard", "Meta Platforms, Inc. and affiliates", "BSD-3-Clause"),
)
_LICENSES = sorted({"MPL-2.0", *(name for _, _, name in _IN_PYODIDE)})
NOTICE_FILE = "licenses/README.txt"
NOTICE = "\n".join(
    [
        "Winded's built-in bridge runs on the work of others.\n",
        *(f"{wheel}: {wheel.name}.txt" for wheel in downloads.WHEELS),
        f"{downloads.PYODIDE}, by the Pyodide contributors and Mozilla: MPL-2.0.txt",
        "    Its source is at https://github.com/pyodide/pyodide. It contains:",
        *(f"    {part}, copyright (c) {holder}: {name}.txt" for part, holder, name in _IN_PYODIDE),
        "    SQLite and liblzma, which ask for no notice.\n",
        "Python's standard library is included as bytecode, without docstrings and without some unused modules.",
        "The notices of smaller parts of Python are at https://docs.python.org/3/license.html.\n",
    ]
)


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
