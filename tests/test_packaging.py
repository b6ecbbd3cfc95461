"""Winded installs outside the checkout, from a wheel and from a git URL, with the module inside."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
NOT_SOURCE = shutil.ignore_patterns(".git", ".venv", "node_modules", "__pycache__", ".*_cache", ".hypothesis")
PIP = [sys.executable, "-m", "pip", "--quiet"]


@dataclass
class Installation:
    winded: Path
    packages: Path
    expected: dict[str, dict[str, bytes]]


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def as_wheel(source):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", source.parent, source, cwd=source)
    (wheel,) = source.parent.glob("winded-*-py3-none-any.whl")
    return wheel


def as_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    run(*git, "init", cwd=source)
    run(*git, "add", ".", cwd=source)
    run(*git, "commit", "--no-verify", "--message", "Snapshot", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[as_wheel, as_git_url])
def installation(request, tmp_path):
    """A new environment with Winded in it, whose source has since been moved out of its reach."""
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=NOT_SOURCE)
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=os.name != "nt")
    folders = sysconfig.get_paths("venv", vars={"base": environment, "platbase": environment})
    run(*PIP, "--python", environment, "install", "--no-deps", request.param(source), cwd=tmp_path)
    # Borrows the dependencies. Python reads no .pth files in a folder that is added this way, so the
    # editable install of the checkout stays out of sight.
    packages = Path(folders["purelib"])
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    source = source.rename(tmp_path / "moved")
    module = contents(source / "foundry-module")
    bridge = contents(source / "bridge/winded_bridge")
    expected = {
        "module": module,
        "winded_bridge": bridge | {f"foundry-module/{name}": content for name, content in module.items()},
        "winded_rules": contents(source / "rules/winded_rules"),
    }
    return Installation(Path(folders["scripts"]) / "winded", packages, expected)


def test_an_installed_winded_is_complete_and_installs_the_whole_module(installation, tmp_path):
    data = tmp_path / "foundry" / "Data"
    data.mkdir(parents=True)

    run(installation.winded, "install", "--data-path", data, cwd=tmp_path)

    module = contents(data / "modules" / "winded")
    assert module == installation.expected["module"]
    for package in ("winded_bridge", "winded_rules"):
        assert contents(installation.packages / package) == installation.expected[package]
    version = run(installation.winded, "--version", cwd=tmp_path).split()[-1]
    assert json.loads(module["module.json"])["version"] == version


def test_the_manifest_names_only_files_that_are_in_the_module():
    module = contents(ROOT / "foundry-module")
    manifest = json.loads(module["module.json"])
    named = [*manifest["esmodules"], *manifest["styles"], *(entry["path"] for entry in manifest["languages"])]

    assert manifest["id"] == "winded"
    assert [name for name in named if name not in module] == []


def test_the_windows_install_line_avoids_the_microsoft_stores_python():
    line = (ROOT / "docs/setup.md").read_text(encoding="utf-8").split("```powershell\n")[1].splitlines()[0]
    assert "tool install --managed-python" in line
