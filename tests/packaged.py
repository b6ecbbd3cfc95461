"""The packaged module, with its built-in bridge, for tests and benchmarks. The first use needs npm and the network."""

import hashlib
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from winded_bridge import paths
from winded_bridge.packaging import bytecode, downloads, module, runtime
from winded_bridge.packaging.files import read_folder, write_folder

CACHE = Path(sys.prefix) / "winded-packaged"
KEEP_SECONDS = 3600


def cached(name, fill):
    """A folder that `fill` writes once. It appears whole, by a rename, so two processes can ask for it at once."""
    folder = CACHE / name
    if not folder.is_dir():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as temporary:
            fill(draft := Path(temporary) / name)
            with suppress(OSError):  # Another process was quicker.
                draft.rename(folder)
    folder.touch()
    return folder


def cached_fetch(pin):
    folder = cached(f"download-{pin.sha256}", lambda draft: write_folder({"file": downloads.fetch(pin)}, draft))
    return (folder / "file").read_bytes()


def digest(files):
    return hashlib.sha256(b"".join(name.encode() + content for name, content in files.items())).hexdigest()[:16]


def cached_bytecode(files, pyodide):
    inputs = digest(files | {downloads.PYODIDE.sha256: Path(bytecode.__file__).read_bytes()})
    folder = cached(f"bytecode-{inputs}", lambda draft: write_folder(bytecode.compiled(files, pyodide), draft))
    return read_folder(folder)


@cache
def packaged_module():
    """The folder of a module that is packaged from the source as it is now. Do not write in it."""
    files = module.with_built_in_bridge(
        module.read(paths.module_folder()), runtime.assemble(cached_fetch, cached_bytecode)
    )
    folder = cached(f"module-{digest(files)}", lambda draft: write_folder(files, draft))
    for old in [*CACHE.glob("module-*"), *CACHE.glob("bytecode-*")]:
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - KEEP_SECONDS:
                shutil.rmtree(old)
    return folder
