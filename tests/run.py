"""Installs what the tests need into .venv, then runs the quick ones: python3 tests/run.py [pytest arguments].

Arguments replace that choice: `-m matrix` runs the other browser tests, and `tests` runs everything.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# The headless shell comes first: it draws no window of its own, which halves the cost of a test.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FIREFOX_NAMES = ("firefox-esr", "firefox")
QUICK = ["-m", "not matrix"]


def succeeds(*command, **options):
    return subprocess.run(command, cwd=ROOT, check=False, **options).returncode == 0


def install_packages():
    """Installs again only when pyproject.toml has changed or the checkout has moved."""
    stamp = VENV / "installed-from"
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing Winded and its test tools into .venv", flush=True)
    has_pip = PYTHON.exists() and succeeds(PYTHON, "-c", "import pip", capture_output=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not make .venv; the reason is above.")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test,lint]"):
        sys.exit("Could not install the packages; pip's reason is above.")
    stamp.write_bytes(wanted)


def chromium_on_path():
    # Ubuntu's chromium-browser may be a stub that only asks for a snap, so each has to answer.
    found = filter(None, map(shutil.which, CHROMIUM_NAMES))
    return next((path for path in found if succeeds(path, "--version", capture_output=True)), None)


def firefox_on_path():
    return next(filter(None, map(shutil.which, FIREFOX_NAMES)), None)


def install_with_apt(name, *packages):
    """Installs the first of the packages that it can, if this user may."""
    if not shutil.which("apt-get"):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if sudo and not (shutil.which("sudo") and succeeds(*sudo, "true", capture_output=True)):
        return
    print(f"Installing {name} with apt-get", flush=True)
    apt_get = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt_get, "update")  # One broken source need not stop the install.
    for package in packages:
        if succeeds(*apt_get, "install", "--yes", "--no-install-recommends", package):
            break


def ensure_chromium():
    """Returns its path, or "" for Playwright's own."""
    if chosen := os.environ.get("WINDED_CHROMIUM"):
        if not (path := shutil.which(chosen)):
            sys.exit(f"WINDED_CHROMIUM is {chosen!r}, which is not a program.")
        return str(Path(path).absolute())
    if not chromium_on_path():
        install_with_apt("Chromium", "chromium-headless-shell", "chromium")
    if path := chromium_on_path():
        return path
    if not succeeds(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"):
        sys.exit("Could not get Chromium. Install it or Chrome, and set WINDED_CHROMIUM to its path.")
    return ""


def main():
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Winded needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    install_packages()
    environment = {
        **os.environ,
        "PATH": os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()]),
        "WINDED_CHROMIUM": ensure_chromium(),
    }
    # Only a few tests of the built-in bridge use Firefox, and they are skipped without it.
    if "matrix" in sys.argv and not firefox_on_path():
        install_with_apt("Firefox", "firefox-esr")
    # Tests start the bridge hundreds of times, and without bytecode each start would compile all of it.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    arguments = ["-n", "2", "--dist", "worksteal", *(sys.argv[1:] or QUICK)]
    return subprocess.call([PYTHON, "-m", "pytest", *arguments], cwd=ROOT, env=environment)


if __name__ == "__main__":
    sys.exit(main())
