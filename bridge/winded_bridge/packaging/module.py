"""The Foundry module's files: as they are in the source, and packaged with the built-in bridge."""

import json
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

from winded_bridge.errors import UserError
from winded_bridge.packaging import runtime
from winded_bridge.packaging.files import Files, inside, read_folder, zipped

MODULE_ID = "winded"
MANIFEST = "module.json"
ZIP_NAME = "winded.zip"
RUNTIME = "runtime"


def read(source: Path) -> Files:
    if not (source / MANIFEST).is_file():
        raise UserError(f"The Foundry module is missing from {source}. Install Winded again.")
    return read_folder(source)


def packaged(source: Path) -> Files:
    """The module as it is released. This needs npm, and the network."""
    return with_built_in_bridge(read(source), runtime.assemble())


def with_built_in_bridge(module: Files, runtime_files: Files) -> Files:
    """Adds `runtime/`, and the flag in the manifest by which the module knows that it is there."""
    flagged = with_manifest_fields(module, {"flags": {MODULE_ID: {"builtIn": True}}})
    return flagged | inside(RUNTIME, runtime_files)


def with_manifest_fields(module: Files, fields: Mapping[str, object]) -> Files:
    manifest = {**json.loads(module[MANIFEST]), **fields}
    return module | {MANIFEST: (json.dumps(manifest, indent=2) + "\n").encode()}


def as_zip(module: Files) -> bytes:
    """A zip that unpacks, in `Data/modules`, to a folder of the right name."""
    # The files are dated now, as web servers go by a file's date to tell browsers that it has changed.
    return zipped(inside(MODULE_ID, module), time.localtime()[:6])


def names_in_zip(file: Path) -> list[str]:
    """The list is empty if the file is missing, or is no zip."""
    if not zipfile.is_zipfile(file):
        return []
    with zipfile.ZipFile(file) as archive:
        return archive.namelist()


def check_zip_is_ours(file: Path) -> None:
    """Only an empty file or an earlier zip of the module may be replaced."""
    if file.exists() and file.stat().st_size and f"{MODULE_ID}/{MANIFEST}" not in names_in_zip(file):
        raise UserError(f"{file} exists and is not a zip of Winded's module. Choose another name.")
