"""Runs each file of Node tests, on the Node that Playwright brings with it."""

import os
import subprocess
from pathlib import Path

import playwright
import pytest

NODE = Path(playwright.__file__).parent / "driver" / ("node.exe" if os.name == "nt" else "node")


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.rglob("*.test.mjs")), ids=lambda file: file.name)
def test_node(file):
    run = subprocess.run([NODE, "--test", file], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
