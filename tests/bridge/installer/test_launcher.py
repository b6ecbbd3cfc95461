"""The launchers pass awkward paths on unchanged, and keep their window open after an error."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from winded_bridge.installer import launcher

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs sh")
AWKWARD = 'Zoë\'s "100%" %f $HOME `id` \\ & 疲れ!\nfolder'
PRINT_ARGUMENTS = "import json, sys; print(json.dumps(sys.argv[1:]))"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "Desktop").mkdir()
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "Desktop")
    monkeypatch.setattr("platformdirs.user_data_path", lambda: tmp_path / "share")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.delenv("WINDED_DATA_DIR", raising=False)
    return tmp_path


@pytest.fixture
def awkward_python(tmp_path):
    (tmp_path / AWKWARD).symlink_to(os.path.realpath(sys.executable))
    return str(tmp_path / AWKWARD)


def open_command_file(command):
    file = launcher.write_launchers(command, "darwin")[0]
    return [file]


def open_desktop_entry(command):
    """Has GLib read the entry, as GNOME does, but run it on our pipes and not in a new terminal."""
    if not shutil.which("gio"):
        pytest.skip("gio is not installed")
    file = launcher.write_launchers(command, "linux")[0]
    entry = file.read_bytes()
    assert b"\nTerminal=true\n" in entry
    file.write_bytes(entry.replace(b"Terminal=true", b"Terminal=false"))
    return ["gio", "launch", file]


@pytest.mark.parametrize(
    ("platform", "with_desktop", "without_desktop"),
    [
        ("win32", ["Desktop/Start Winded.cmd"], ["Start Winded.cmd"]),
        ("darwin", ["Desktop/Start Winded.command"], ["Start Winded.command"]),
        (
            "linux",
            ["Desktop/winded.desktop", "share/applications/winded.desktop"],
            ["share/applications/winded.desktop"],
        ),
    ],
)
def test_each_system_gets_its_kind_of_launcher(home, platform, with_desktop, without_desktop):
    assert launcher.write_launchers(["winded"], platform) == [home / name for name in with_desktop]
    shutil.rmtree(home / "Desktop")
    assert launcher.write_launchers(["winded"], platform) == [home / name for name in without_desktop]


@posix_only
@pytest.mark.parametrize("opener", [open_command_file, open_desktop_entry])
def test_awkward_paths_arrive_unchanged(opener, awkward_python):
    command = opener([awkward_python, "-c", PRINT_ARGUMENTS, AWKWARD])

    printed = subprocess.check_output(command, stdin=subprocess.DEVNULL, timeout=60)

    assert json.loads(printed) == [AWKWARD]


@posix_only
@pytest.mark.parametrize("opener", [open_command_file, open_desktop_entry])
def test_an_error_is_followed_by_a_prompt(opener):
    command = opener([sys.executable, "-c", "print('Port in use.'); raise SystemExit(2)"])

    shown = subprocess.run(command, input="\n", capture_output=True, text=True, timeout=60, check=False)

    assert shown.stdout == "Port in use.\nPress Enter to close this window.\n"


@posix_only
def test_the_window_waits_for_enter_when_winded_has_been_removed(tmp_path):
    command = open_command_file([str(tmp_path / "gone")])
    (tmp_path / "typed").write_bytes(b"\nleft over")

    with (tmp_path / "typed").open("rb", buffering=0) as keyboard:
        subprocess.run(command, stdin=keyboard, capture_output=True, timeout=60, check=False)
        assert keyboard.read() == b"left over"


def test_the_batch_file_is_utf8_with_percent_signs_doubled_and_pauses_on_an_error():
    command = [r"C:\Users\Zoë & 100% (GM)!\python.exe", "--data-dir", "D:\\"]

    (file,) = launcher.write_launchers(command, "win32")

    assert file.read_bytes().decode().split("\r\n") == [
        "@echo off",
        "setlocal DisableDelayedExpansion",
        "chcp 65001 >nul",
        "title Winded",
        r'"C:\Users\Zoë & 100%% (GM)!\python.exe" "--data-dir" "D:\\" || pause',
        "",
    ]


def test_the_launcher_keeps_this_shells_data_folder_but_not_its_key(home, monkeypatch):
    monkeypatch.chdir(home)
    monkeypatch.setenv("WINDED_DATA_DIR", "campaign")
    monkeypatch.setenv("WINDED_TOKEN", "secret")

    assert launcher.serve_command()[-3:] == ["serve", "--data-dir", str(home / "campaign")]


def test_the_command_reaches_winded_serve_whatever_lies_in_the_folder(home):
    (home / "click.py").write_text("raise SystemExit('imported from the desktop')")

    usage = subprocess.check_output([*launcher.serve_command(), "--help"], cwd=home, text=True)

    assert usage.startswith("Usage: winded serve")
