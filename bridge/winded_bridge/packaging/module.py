"""The Foundry module's files: as they are in the source, and packaged with the built-in bridge."""

import json
import time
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


def with_built_in_bridge(module: Files, third_party: Files) -> Files:
    """Adds `runtime/`, and the flag in the manifest by which the module knows that it is there."""
    flagged = with_manifest_fields(module, {"flags": {MODULE_ID: {"builtIn": True}}})
    return flagged | inside(RUNTIME, third_party | runtime.core())


def with_manifest_fields(module: Files, fields: Mapping[str, object]) -> Files:
    manifest = {**json.loads(module[MANIFEST]), **fields}
    return module | {MANIFEST: (json.dumps(manifest, indent=2) + "\n").encode()}


def as_zip(module: Files) -> bytes:
    """A zip that unpacks, in `Data/modules`, to a folder of the right name."""
    # The files are dated now, as web servers go by a file's date to tell browsers that it has changed.
    return zipped(inside(MODULE_ID, module), time.localtime()[:6])
