"""`winded package`, and what `winded install` does to a module that came from it."""

import json
import os
import re
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from tests.packaged import cached_fetch
from winded_bridge import paths
from winded_bridge.cli import main
from winded_bridge.packaging import downloads
from winded_bridge.packaging.files import read_folder, unzipped, write_folder, zipped

ROOT = Path(__file__).parents[3]
VERSION = json.loads((paths.module_folder() / "module.json").read_bytes())["version"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="stands in for npm with a script")


def winded(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH. It is empty at first."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    return folder


def fake_npm(programs, script):
    (programs / "npm").write_text(f"#!/bin/sh\n{script}\n")
    (programs / "npm").chmod(0o755)


@pytest.mark.matrix  # It needs npm.
def test_the_package_is_what_foundrys_installer_expects(tmp_path):
    result = winded("package", "-o", tmp_path / "dist", "--url", "https://example.org/winded/")

    written = read_folder(tmp_path / "dist")
    assert (result.exit_code, sorted(written)) == (0, ["module.json", "winded.zip"])
    assert len(written["winded.zip"]) <= 8_000_000
    manifest, files = json.loads(written["module.json"]), unzipped(written["winded.zip"])
    assert manifest["manifest"] == "https://example.org/winded/module.json"
    assert manifest["download"] == "https://example.org/winded/winded.zip"
    assert (manifest["id"], manifest["version"], manifest["flags"]) == (
        "winded",
        VERSION,
        {"winded": {"builtIn": True}},
    )
    assert files["winded/module.json"] == written["module.json"]
    assert {f"winded/{name}" for name in read_folder(paths.module_folder())} < files.keys()
    assert all(name.startswith("winded/") for name in files)


def test_each_license_that_the_notice_names_is_there(packaged_module):
    licenses = read_folder(packaged_module / "runtime/licenses")
    notice = licenses.pop("README.txt").decode()

    assert set(re.findall(r"\S+\.txt", notice)) == licenses.keys()
    assert b"Mozilla Public License Version 2.0" in licenses["MPL-2.0.txt"]
    assert all(b"Copyright" in licenses[f"{wheel.name}.txt"] for wheel in downloads.WHEELS)


@pytest.mark.matrix  # It needs the network.
def test_a_wheel_with_another_hash_is_refused():
    wheel = downloads.WHEELS[1]
    assert cached_fetch(wheel).startswith(b"PK")
    with pytest.raises(downloads.UserError, match=f"is {wheel.sha256}, and should be 0+"):
        downloads.fetch(wheel._replace(sha256="0" * 64))


def test_the_pinned_wheels_are_versions_that_the_bridge_allows():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    allowed = {needed.name: needed.specifier for needed in map(Requirement, dependencies)}
    checked = [wheel.version in allowed[wheel.name] for wheel in downloads.WHEELS if wheel.name in allowed]
    assert checked
    assert all(checked)


@posix_only
@pytest.mark.parametrize(
    ("npm", "words"),
    [
        (None, "needs npm, which is not on the PATH"),
        ("echo npm error code ENOTFOUND >&2; exit 1", "Check the network. npm said: npm error code ENOTFOUND"),
        ("echo something else > pyodide.tgz", f"and should be {downloads.PYODIDE.sha256}"),
    ],
)
def test_a_failed_download_is_explained_and_keeps_the_last_package(tmp_path, programs, npm, words):
    earlier = {"module.json": b"{}", "winded.zip": zipped({"winded/module.json": b"{}"})}
    write_folder(earlier, tmp_path / "dist")
    if npm:
        fake_npm(programs, npm)

    result = winded("package", "-o", tmp_path / "dist")

    assert result.exit_code == 2
    assert words in result.output
    assert read_folder(tmp_path / "dist") == earlier


@posix_only
def test_a_python_without_pip_is_explained(programs, monkeypatch):
    fake_npm(programs, "echo No module named pip >&2; exit 1")
    monkeypatch.setattr(sys, "executable", str(programs / "npm"))
    with pytest.raises(downloads.UserError, match="needs pip, which this Python lacks"):
        downloads.fetch(downloads.WHEELS[0])


@pytest.mark.parametrize(
    "url", ["", "example.org/winded", "ftp://example.org", "https://a.org/?v=1", "http://[", "https://"]
)
def test_an_address_that_is_no_web_folder_is_refused(tmp_path, programs, url):
    result = winded("package", "-o", tmp_path / "dist", "--url", url)
    assert result.exit_code == 2
    assert "--url must be a web folder's address" in result.output


@pytest.mark.parametrize("name", ["module.json", "winded.zip"])
def test_packaging_replaces_no_file_of_someone_elses(tmp_path, programs, name):
    write_folder({name: b"mine"}, tmp_path / "dist")
    result = winded("package", "-o", tmp_path / "dist")
    assert result.exit_code == 2
    assert "Choose another" in result.output
    assert read_folder(tmp_path / "dist") == {name: b"mine"}


@pytest.mark.parametrize("version", [VERSION, "0.0.1"])
def test_install_does_not_take_the_built_in_bridge_away(tmp_path, version):
    installed = {"module.json": json.dumps({"version": version}).encode(), "runtime/pyodide.mjs": b""}
    write_folder(installed, tmp_path / "Data/modules/winded")

    result = winded("install", "--data-path", tmp_path)

    assert result.exit_code == 0
    assert "left as it is" in result.output
    assert (f"This bridge is version {VERSION}" in result.output) == (version != VERSION)
    assert read_folder(tmp_path / "Data/modules/winded") == installed


def test_install_does_not_replace_a_packaged_zip(tmp_path):
    packed = zipped({"winded/module.json": b"{}", "winded/runtime/pyodide.mjs": b""})
    (tmp_path / "winded.zip").write_bytes(packed)

    result = winded("install", "--zip", tmp_path / "winded.zip")

    assert result.exit_code == 2
    assert "with its built-in bridge" in result.output
    assert (tmp_path / "winded.zip").read_bytes() == packed
