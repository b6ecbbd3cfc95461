"""The packaged Python has all that the core imports, though parts of the standard library are left out."""

import subprocess

from tests.module.test_node import NODE

IMPORT_ALL = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
for (const zip of ["libraries.zip", "core.zip"]) pyodide.unpackArchive(new Uint8Array(readFileSync(zip)), "zip");
pyodide.runPython(`
import importlib, pathlib
for file in pathlib.Path().glob("winded_*/**/[!_]*.pyc"):
    name = ".".join(file.with_suffix("").parts)
    print(importlib.import_module(name).__name__)
`);
"""


def test_every_module_of_the_core_can_be_imported(packaged_module):
    command = [NODE, "--input-type=module", "--eval", IMPORT_ALL]

    run = subprocess.run(command, cwd=packaged_module / "runtime", capture_output=True, text=True, check=False)

    assert run.returncode == 0, run.stderr[-3000:]
    assert "winded_bridge.browser.connections" in run.stdout
