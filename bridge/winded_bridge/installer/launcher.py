"""Files that start the bridge on a double click, in a window that stays open after an error."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

NAME = "Start Winded"

_HOLD_WINDOW = "{ echo Press Enter to close this window.; read -r line; }"


def serve_command() -> list[str]:
    """`winded serve` for a launcher, which sees neither this shell's PATH nor its variables."""
    # -P keeps Python from importing whatever lies in the folder that the launcher starts in.
    command = [sys.executable, "-P", "-m", "winded_bridge", "serve"]
    if data_dir := os.environ.get("WINDED_DATA_DIR"):
        command += ["--data-dir", str(Path(data_dir).expanduser().absolute())]
    return command


def write_launchers(command: Sequence[str], platform: str) -> list[Path]:
    """Puts a launcher on the desktop, and on Linux in the applications menu. Returns the files."""
    desktop = platformdirs.user_desktop_path()
    folder = desktop if desktop.is_dir() else Path.home()
    if platform == "win32":
        launchers = {folder / f"{NAME}.cmd": batch_file(command)}
    elif platform == "darwin":
        launchers = {folder / f"{NAME}.command": shell_script(command)}
    else:
        # Some Linux desktops show no icons, so the menu entry is the one that is always there.
        menu = platformdirs.user_data_path() / "applications"
        folders = [desktop, menu] if desktop.is_dir() else [menu]
        launchers = {place / "winded.desktop": desktop_entry(command) for place in folders}
    for file, text in launchers.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(os.fsencode(text))
        file.chmod(0o755)
    return list(launchers)


def batch_file(command: Sequence[str]) -> str:
    """The launcher for Windows."""
    lines = [
        "@echo off",
        "setlocal DisableDelayedExpansion",  # Or a ! in a path could be lost.
        "chcp 65001 >nul",  # The lines below are UTF-8.
        "title Winded",
        " ".join(map(_quote_for_batch, command)) + " || pause",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def shell_script(command: Sequence[str]) -> str:
    """The launcher for macOS, where Finder opens a .command file in Terminal."""
    return f"#!/bin/sh\n{shlex.join(command)} || {_HOLD_WINDOW}\n"


def desktop_entry(command: Sequence[str]) -> str:
    """The launcher for Linux, by the freedesktop.org Desktop Entry Specification."""
    arguments = ["-c", f'"$@" || {_HOLD_WINDOW}', "winded", *command]
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        f"Name={NAME}",
        "Comment=Runs the bridge that keeps fatigue for Foundry VTT",
        "Exec=sh " + " ".join(map(_quote_for_desktop_entry, arguments)),
        "Icon=utilities-terminal",
        "Terminal=true",
        "Categories=Game;RolePlaying;",
    ]
    return "".join(f"{line}\n" for line in lines)


def _quote_for_batch(argument: str) -> str:
    """Inside quotes cmd.exe reads only %, and a final backslash would escape the closing quote."""
    return '"' + re.sub(r"(\\+)$", r"\1\1", argument).replace("%", "%%") + '"'


def _quote_for_desktop_entry(argument: str) -> str:
    """Escapes for the Exec key's own quoting first, then for the file format around it."""
    quoted = '"' + re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%") + '"'
    return quoted.replace("\\", r"\\").replace("\n", r"\n").replace("\r", r"\r").replace("\t", r"\t")
