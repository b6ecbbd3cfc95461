"""Finds Foundry's user data folder and puts the module there, or into a zip."""

import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

import msgspec

from winded_bridge.errors import UserError
from winded_bridge.installer import portable
from winded_bridge.packaging import module
from winded_bridge.packaging.files import write_folder
from winded_bridge.packaging.module import MANIFEST, MODULE_ID, RUNTIME

DATA_PATH_VARIABLE = "FOUNDRY_VTT_DATA_PATH"

_ADVICE = (
    "Pass --data-path with the User Data Path from Foundry's configuration, "
    "or --zip winded.zip if Foundry runs on another machine."
)
_PORTABLE_ADVICE = "Pass --data-path with the folder that you play from. For a portable build, that holds App and Data."


class _FoundryOptions(msgspec.Struct, rename="camel"):
    """The one key that we read from Foundry's options.json, which also holds secrets."""

    data_path: str | None = None


class _Manifest(msgspec.Struct):
    version: str


def default_folders(platform: str, home: Path, environ: Mapping[str, str]) -> list[Path]:
    """Where Foundry keeps user data unless told otherwise, in the order in which it tries them."""
    if platform == "win32":
        return [Path(environ.get("LOCALAPPDATA") or home / "AppData/Local") / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library/Application Support/FoundryVTT"]
    parents = [environ.get("XDG_DATA_HOME"), home / ".local/share", home, "/local"]
    return list(dict.fromkeys(Path(parent) / "FoundryVTT" for parent in parents if parent))


def find_data(defaults: list[Path], environ: Mapping[str, str]) -> Path:
    """Foundry's `Data` folder, by the environment, then options.json, then the default folders.

    A setting that leads nowhere (an unplugged drive) is an error: the `Data` that stayed behind in
    the default folder is not the one that Foundry reads.
    """
    if configured := environ.get(DATA_PATH_VARIABLE):
        return data_at(Path(configured), named_by=DATA_PATH_VARIABLE)
    for folder in defaults:
        options = folder / "Config" / "options.json"
        if configured := _configured_path(options):
            return data_at(folder / Path(configured).expanduser(), named_by=str(options))
        if (folder / "Data").is_dir():
            return folder / "Data"
    looked = ", ".join(map(str, defaults))
    raise UserError(f"Found no Foundry user data folder. Looked in {looked}. {_ADVICE}")


def find_data_on_windows(defaults: list[Path], environ: Mapping[str, str], places: list[Path]) -> Path:
    """As `find_data`, minding that a portable build in one of `places`, or elsewhere, may be the one in use."""
    if environ.get(DATA_PATH_VARIABLE):
        return find_data(defaults, environ)
    found = [build / "Data" for build in portable.builds_in(places)]
    if not found or any((folder / name).exists() for folder in defaults for name in ("Config", "Data")):
        found.append(find_data(defaults, environ))
    in_use = list(dict.fromkeys(data for data in found if not portable.is_left_behind(data)))
    if len(in_use) > 1:
        raise UserError(f"Found the data of more than one Foundry: {', '.join(map(str, in_use))}. {_PORTABLE_ADVICE}")
    if not in_use:
        raise UserError(f"Only a Foundry too old for Winded has opened the worlds in {found[0]}. {_PORTABLE_ADVICE}")
    return in_use[0]


def data_at(path: Path, named_by: str) -> Path:
    """The `Data` folder meant by `path`: the user data folder, its `Data` or its `Data/modules`."""
    # Links are not resolved: `Data` may be one, to a folder with another name.
    path = Path(os.path.abspath(path.expanduser()))  # noqa: PTH100
    readings = [path / "Data", path.parent if path.name.lower() == "modules" else path]
    found = [folder for folder in readings if _is_named_data(folder)]
    if not found:
        raise UserError(f"Found no Foundry Data folder at {path}, named by {named_by}. {_ADVICE}")
    return max(found, key=lambda folder: (folder / "modules").is_dir())


def packaged_version(data: Path) -> str | None:
    """The version of the installed module, if it has a built-in bridge. A copy from here would take that away."""
    target = data / "modules" / MODULE_ID
    try:
        return version_of(target) if (target / RUNTIME).is_dir() else None
    except (FileNotFoundError, msgspec.DecodeError):
        return None  # Foundry cannot load such a module either.


def version_of(folder: Path) -> str:
    return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Manifest).version


def copy_module(source: Path, data: Path) -> Path:
    """Makes `Data/modules/winded` a copy of `source` and returns it. A failure keeps the old copy."""
    target = data / "modules" / MODULE_ID
    if not target.is_symlink() and any((target / name).exists() for name in (".git", "pyproject.toml")):
        raise UserError(
            f"{target} holds source code, which installing would delete. "
            "Move it out of Foundry's folder and install again."
        )
    target.parent.mkdir(exist_ok=True)
    # Beside the target, so that renaming is enough. Not mkdtemp: on Windows the copy would inherit
    # its private permissions, and Foundry may run as another user.
    staging = target.with_name(f".{MODULE_ID}-{secrets.token_hex(4)}")
    new, old = staging / "new", staging / "old"
    staging.mkdir()
    try:
        write_folder(module.read(source), new)
        if os.path.lexists(target):
            target.rename(old)  # Moves a link itself, not what it points to.
        new.rename(target)
    finally:
        if os.path.lexists(old) and not os.path.lexists(target):
            old.rename(target)
        shutil.rmtree(staging, ignore_errors=True)
    return target


def zip_module(source: Path, file: Path) -> None:
    """Writes the module as a zip that unpacks, in `Data/modules`, to a folder of the right name."""
    module.check_zip_is_ours(file)
    if any(name.startswith(f"{MODULE_ID}/{RUNTIME}/") for name in module.names_in_zip(file)):
        raise UserError(f"{file} holds the module with its built-in bridge, which this zip lacks. Choose another name.")
    file.write_bytes(module.as_zip(module.read(source)))


def _configured_path(options: Path) -> str | None:
    if not options.is_file():
        return None
    try:
        return msgspec.json.decode(options.read_text("utf-8-sig"), type=_FoundryOptions).data_path
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(f"Cannot read {options}: {error}. {_ADVICE}") from error


def _is_named_data(folder: Path) -> bool:
    """Asks the file system, since only some take `data` for `Data`."""
    proper = folder.parent / "Data"
    return proper.is_dir() and folder.is_dir() and folder.samefile(proper)
