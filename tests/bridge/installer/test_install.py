"""`winded install`: finding Foundry, replacing the module, the zip and the offer of a launcher."""

import errno
import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from winded_bridge.cli import main
from winded_bridge.errors import UserError
from winded_bridge.installer import module

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, modes or a pseudo-terminal")
MODULE = {"module.json": b'{"id": "winded"}', "scripts/winded.mjs": b"// new"}
OLD_COPY = {"module.json": b"old", "scripts/dropped.mjs": b"// old"}


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def make_foundry(folder, **options):
    (folder / "Data/modules").mkdir(parents=True)
    return fill(folder, {"Config/options.json": json.dumps(options, default=str).encode()})


def winded_install(*arguments):
    return CliRunner().invoke(main, ["install", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home with a desktop, so that no test finds a real Foundry or writes a real launcher."""
    home = tmp_path / "home"
    (home / "Desktop").mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("LOCALAPPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("FOUNDRY_VTT_DATA_PATH", raising=False)
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: home / "Desktop")
    return home


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    source = fill(tmp_path / "source", MODULE)
    monkeypatch.setattr("winded_bridge.cli.install.module_folder", lambda: source)
    return source


@pytest.fixture
def foundry(tmp_path):
    return make_foundry(tmp_path / "Zoë's 100% Foundry")


@pytest.mark.parametrize(
    ("platform", "variable", "folder"),
    [
        ("win32", None, "AppData/Local/FoundryVTT"),
        ("win32", "LOCALAPPDATA", "moved/FoundryVTT"),
        ("darwin", None, "Library/Application Support/FoundryVTT"),
        ("linux", None, ".local/share/FoundryVTT"),
        ("linux", None, "FoundryVTT"),
        ("linux", "XDG_DATA_HOME", "moved/FoundryVTT"),
    ],
)
def test_finds_the_default_folder_of_each_system(home, platform, variable, folder):
    make_foundry(home / folder, dataPath=None, port=30000)
    environ = {variable: str(home / "moved")} if variable else {}

    assert module.find_data(module.default_folders(platform, home, environ), {}) == home / folder / "Data"


def test_options_json_leads_away_from_the_default_folder(home, foundry):
    default = make_foundry(home / "FoundryVTT", dataPath=foundry)

    assert module.find_data([default], {}) == foundry / "Data"


def test_the_environment_outranks_options_json(home, foundry):
    default = make_foundry(home / "FoundryVTT", dataPath=make_foundry(home / "other"))

    assert module.find_data([default], {"FOUNDRY_VTT_DATA_PATH": str(foundry)}) == foundry / "Data"


def test_a_moved_folder_that_is_missing_does_not_fall_back_on_the_one_left_behind(home):
    default = make_foundry(home / "FoundryVTT", dataPath=home / "unplugged")

    with pytest.raises(UserError, match=r"unplugged, named by .*options\.json"):
        module.find_data([default], {})


@pytest.mark.parametrize("text", [b'{"awsKey": "hunter2", ', b'{"dataPath": ["hunter2"]}', b"\xffhunter2"])
def test_a_broken_options_json_is_named_but_not_quoted(foundry, text):
    fill(foundry, {"Config/options.json": text})

    with pytest.raises(UserError, match=r"Cannot read .*options\.json") as refusal:
        module.find_data([foundry], {})
    assert "hunter2" not in str(refusal.value)


def test_with_no_arguments_it_installs_into_the_default_folder_and_gives_the_next_step(home):
    default = make_foundry(module.default_folders(sys.platform, home, {})[0])

    result = winded_install()

    assert result.exit_code == 0
    assert contents(default / "Data/modules/winded") == MODULE
    assert str(default / "Data/modules/winded") in result.stdout
    assert "winded serve" in result.stdout


def test_without_foundry_it_says_where_it_looked(home, monkeypatch):
    places = [home / "first", home / "second"]
    monkeypatch.setattr(module, "default_folders", lambda *_: places)

    result = winded_install()

    assert result.exit_code == 2
    assert f"Looked in {places[0]}, {places[1]}." in result.stderr
    assert names(home) == ["Desktop"]


@pytest.mark.parametrize("has_modules", [True, False])
@pytest.mark.parametrize("suffix", ["", "Data", "Data/modules", "Data/modules/.."])
def test_data_path_takes_the_folder_or_data_or_modules(foundry, suffix, has_modules):
    if not has_modules:
        (foundry / "Data/modules").rmdir()

    assert winded_install("--data-path", foundry / suffix).exit_code == 0
    assert contents(foundry / "Data") == {f"modules/winded/{name}": text for name, text in MODULE.items()}


@pytest.mark.parametrize("given", ["Data", "Data/Data"])
def test_a_user_data_folder_may_itself_be_called_data(tmp_path, given):
    make_foundry(tmp_path / "Data")

    assert module.data_at(tmp_path / given, named_by="a test") == tmp_path / "Data/Data"


def test_an_asset_folder_called_data_is_not_taken_for_foundrys(foundry):
    (foundry / "Data/Data").mkdir()

    assert module.data_at(foundry / "Data", named_by="a test") == foundry / "Data"


@pytest.mark.parametrize("suffix", ["Config", "Config/options.json", "modules", "missing/Data"])
def test_a_path_that_is_not_foundrys_is_refused(foundry, suffix):
    before = sorted(foundry.rglob("*"))

    result = winded_install("--data-path", foundry / suffix)

    assert result.exit_code == 2
    assert str(foundry / suffix) in result.stderr
    assert sorted(foundry.rglob("*")) == before


def test_an_older_copy_is_replaced_whole_and_nothing_else_is_touched(foundry):
    fill(foundry / "Data", {"modules/winded-extras/module.json": b"{}", "worlds/home/world.json": b"{}"})
    others = contents(foundry)
    fill(foundry / "Data/modules/winded", OLD_COPY)

    assert winded_install("--data-path", foundry).exit_code == 0

    assert contents(foundry) == others | {f"Data/modules/winded/{name}": MODULE[name] for name in MODULE}
    assert names(foundry / "Data/modules") == ["winded", "winded-extras"]


@posix_only
@pytest.mark.parametrize("files", [OLD_COPY | {"pyproject.toml": b""}, {}], ids=["linked", "dangling"])
def test_a_link_is_replaced_and_what_it_points_to_is_kept(foundry, tmp_path, files):
    target = foundry / "Data/modules/winded"
    target.symlink_to(fill(tmp_path / "elsewhere", files))

    assert winded_install("--data-path", foundry).exit_code == 0

    assert not target.is_symlink()
    assert contents(target) == MODULE
    assert contents(tmp_path / "elsewhere") == files


@pytest.mark.parametrize("marker", [".git/HEAD", "pyproject.toml"])
def test_a_checkout_in_the_modules_place_is_not_deleted(foundry, marker):
    checkout = fill(foundry / "Data/modules/winded", {marker: b"work"})

    result = winded_install("--data-path", foundry)

    assert result.exit_code == 2
    assert "holds source code" in result.stderr
    assert contents(checkout) == {marker: b"work"}


@pytest.mark.parametrize(("method", "name"), [("write_bytes", "winded.mjs"), ("rename", "winded"), ("rename", "new")])
def test_a_failure_at_any_step_leaves_the_old_copy(foundry, monkeypatch, method, name):
    target = fill(foundry / "Data/modules/winded", OLD_COPY)
    working = getattr(Path, method)

    def failing(path, argument):
        if path.name == name:
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        return working(path, argument)

    monkeypatch.setattr(Path, method, failing)

    result = winded_install("--data-path", foundry)

    assert result.exit_code == 2
    assert "Could not install the module: No space left on device" in result.stderr
    assert contents(target) == OLD_COPY
    assert names(target.parent) == ["winded"]


def test_a_winded_that_has_lost_its_module_leaves_the_old_copy(foundry, source):
    target = fill(foundry / "Data/modules/winded", OLD_COPY)
    (source / "module.json").unlink()

    assert "module is missing" in winded_install("--data-path", foundry).stderr
    assert contents(target) == OLD_COPY


@posix_only
def test_the_copy_is_as_readable_as_its_neighbours(foundry, source):
    (source / "module.json").chmod(0o400)
    source.chmod(0o700)

    target = module.copy_module(source, foundry / "Data")

    assert target.stat().st_mode == target.parent.stat().st_mode
    assert (target / "module.json").stat().st_mode == (foundry / "Config/options.json").stat().st_mode


def test_the_zip_unpacks_to_the_module_and_replaces_an_older_zip(tmp_path):
    file = tmp_path / "winded.zip"
    module.zip_module(fill(tmp_path / "older", OLD_COPY), file)

    result = winded_install("--zip", file)

    assert result.exit_code == 0
    assert "Upload the zip" in result.stdout
    with zipfile.ZipFile(file) as archive:
        archive.extractall(tmp_path / "modules")
    assert contents(tmp_path / "modules") == {f"winded/{name}": text for name, text in MODULE.items()}


def test_zipped_files_are_new_and_readable_by_foundrys_user(source, tmp_path):
    os.utime(source / "module.json", (0, 0))
    today = time.localtime()[:3]

    module.zip_module(source, tmp_path / "winded.zip")

    with zipfile.ZipFile(tmp_path / "winded.zip") as archive:
        entry = archive.getinfo("winded/module.json")
    assert entry.date_time[:3] >= today
    assert (entry.external_attr >> 16) & 0o777 == 0o644


def test_the_zip_overwrites_no_other_file(tmp_path):
    backup = tmp_path / "backup.zip"
    with zipfile.ZipFile(backup, "w") as archive:
        archive.writestr("world.json", "{}")
    before = backup.read_bytes()

    assert winded_install("--zip", backup).exit_code == 2
    assert backup.read_bytes() == before


def test_a_zip_that_cannot_be_written_gets_one_line(tmp_path):
    result = winded_install("--zip", tmp_path / "missing/winded.zip")

    assert result.exit_code == 2
    (line,) = result.stderr.splitlines()
    assert "Could not write the zip" in line


def test_a_zip_and_a_data_path_together_are_refused(foundry, tmp_path):
    assert "not both" in winded_install("--zip", tmp_path / "winded.zip", "--data-path", foundry).stderr


@posix_only
def test_a_folders_name_cannot_command_the_terminal(tmp_path):
    result = winded_install("--data-path", make_foundry(tmp_path / "\x1b]0;title\x07"))

    assert r"\x1b]0;title\x07" in result.stdout


@pytest.mark.parametrize(("flags", "launchers"), [([], 0), (["--no-launcher"], 0), (["--launcher"], 1)])
def test_without_a_terminal_only_the_flag_makes_a_launcher(foundry, home, flags, launchers):
    result = winded_install("--data-path", foundry, *flags)

    assert result.exit_code == 0
    assert "?" not in result.stdout
    assert len(names(home / "Desktop")) == launchers
    assert ("double-click" in result.stdout) == bool(launchers)


@posix_only
@pytest.mark.parametrize(("answer", "launchers"), [(b"\n", 1), (b"n\n", 0)])
def test_on_a_terminal_it_asks_about_the_launcher(foundry, home, answer, launchers):
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "winded_bridge", "install", "--data-path", foundry]
    try:
        subprocess.run(command, stdin=terminal, stdout=terminal, timeout=60, check=True)
    finally:
        os.close(keyboard)
        os.close(terminal)

    assert len(names(home / "Desktop")) == launchers


def test_redirected_output_spells_a_path_outside_its_code_page(tmp_path):
    target = tmp_path / "Łódź 龍.zip"
    command = [sys.executable, "-m", "winded_bridge", "install", "--zip", target]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert str(target) in done.stdout.decode()
