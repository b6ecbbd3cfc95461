"""Compiles Python ahead of time, which halves the built-in bridge's start.

Bytecode belongs to one version of Python, so the packaged Pyodide itself does it, under Node.js.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from winded_bridge.errors import UserError
from winded_bridge.packaging.files import Files, unzipped, write_folder, zipped

_IN_NODE = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("sources.zip", readFileSync("sources.zip"));
pyodide.runPython(readFileSync("compile.py", "utf8"));
writeFileSync("compiled.zip", pyodide.FS.readFile("compiled.zip"));
"""
_IN_PYODIDE = """
import py_compile, zipfile
from pathlib import Path

UNDATED = py_compile.PycInvalidationMode.UNCHECKED_HASH
with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for name in sources.namelist():
        Path("module.py").write_bytes(sources.read(name))
        # Winded's own docstrings are kept, as its forms may show them.
        level = 0 if name.startswith("winded_") else 2
        py_compile.compile("module.py", "module.pyc", name, doraise=True, optimize=level, invalidation_mode=UNDATED)
        compiled.write("module.pyc", name + "c")
"""


def compiled(files: Files, pyodide: Files) -> Files:
    """The same files, with a `.pyc` in place of each `.py`."""
    if not (node := shutil.which("node")):
        raise UserError("Packaging the built-in bridge needs Node.js, and `node` is not on the PATH.")
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    scripts = {"compile.mjs": _IN_NODE, "compile.py": _IN_PYODIDE}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_folder(pyodide | {name: script.encode() for name, script in scripts.items()}, folder)
        (folder / "sources.zip").write_bytes(zipped(sources))
        done = subprocess.run([node, "compile.mjs"], cwd=folder, capture_output=True, check=False)
        if done.returncode:
            said = " ".join(done.stderr.decode(errors="replace").split())[-400:]
            raise UserError(f"Could not compile Python for the browser. Node.js said: {said}")
        bytecode = unzipped((folder / "compiled.zip").read_bytes())
    return {name: content for name, content in files.items() if name not in sources} | bytecode
