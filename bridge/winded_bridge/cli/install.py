"""`winded install`."""

import os
import sys
from pathlib import Path

import click

from winded_bridge.cli.explaining import explaining
from winded_bridge.errors import UserError
from winded_bridge.installer import launcher, module, portable
from winded_bridge.paths import module_folder
from winded_bridge.terminal import plain


@click.command("install")
@click.option(
    "--data-path",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Foundry's user data folder, or its Data or Data/modules. Looked for if left out.",
)
@click.option(
    "--zip",
    "zip_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the module to this zip instead, for a hosted Foundry.",
)
@click.option(
    "--launcher/--no-launcher",
    "wants_launcher",
    default=None,
    help="Make a desktop launcher that starts the bridge. On a terminal, asks if left out.",
)
def command(data_path: Path | None, zip_file: Path | None, wants_launcher: bool | None) -> None:
    """Put the module into Foundry, for use with `winded serve`."""
    if data_path and zip_file:
        raise UserError("Give --data-path or --zip, not both.")
    first_step = _write_zip(zip_file) if zip_file else _copy_into_foundry(data_path)
    if wants_launcher is None:
        wants_launcher = _ask_about_launcher()
    if wants_launcher:
        _write_launchers()
    start = f'double-click "{launcher.NAME}"' if wants_launcher else "run `winded serve`"
    click.echo(
        f"\nNext:\n"
        f"  1. {first_step}\n"
        f"  2. In your world, enable Winded under Manage Modules.\n"
        f"  3. On the GM's computer, {start}. It shows a pairing key.\n"
        f"  4. Paste the key under Setup in Foundry's Fatigue tab, and click Connect."
    )


def _copy_into_foundry(data_path: Path | None) -> str:
    with explaining("install the module"):
        if data_path:
            data = module.data_at(data_path, named_by="--data-path")
        else:
            defaults = module.default_folders(sys.platform, Path.home(), os.environ)
            if sys.platform == "win32":
                data = module.find_data_on_windows(defaults, os.environ, portable.usual_places(Path.home(), Path.cwd()))
            else:
                data = module.find_data(defaults, os.environ)
        if installed := module.packaged_version(data):
            return _leave_packaged_module(data, installed)
        target = module.copy_module(module_folder(), data)
    click.echo(plain(f"Installed the Winded module in {target}"))
    return "Start Foundry, or restart it if it is running."


def _leave_packaged_module(data: Path, installed: str) -> str:
    click.echo(plain(f"{data} has Winded {installed} with its built-in bridge, so that module was left as it is."))
    if installed == (ours := module.version_of(module_folder())):
        return "Start Foundry."
    return plain(f"This bridge is version {ours}. Install the module of that version from its winded.zip.")


def _write_zip(file: Path) -> str:
    with explaining("write the zip"):
        module.zip_module(module_folder(), file.expanduser())
    click.echo(plain(f"Wrote the Winded module to {file.expanduser().absolute()}"))
    return "Upload the zip to your host, or unpack it in Data/modules there. Restart Foundry."


def _ask_about_launcher() -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return on_terminal and click.confirm(f'Put a "{launcher.NAME}" launcher on the desktop?', default=True)


def _write_launchers() -> None:
    with explaining("write the launcher"):
        files = launcher.write_launchers(launcher.serve_command(), sys.platform)
    for file in files:
        click.echo(plain(f"Wrote the launcher {file}"))
