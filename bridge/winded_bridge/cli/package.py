"""`winded package`."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from winded_bridge.cli.explaining import explaining
from winded_bridge.errors import UserError
from winded_bridge.packaging import module
from winded_bridge.packaging.files import write_folder
from winded_bridge.paths import module_folder
from winded_bridge.terminal import plain

PACKAGING = "Packaging the module with its built-in bridge. This can take a minute."


@click.command("package")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where to write winded.zip and module.json.",
)
@click.option("--url", metavar="BASE", help="The address of the web folder in which you will publish both files.")
def command(output: Path, url: str | None) -> None:
    """Build the module with its built-in bridge. This needs npm."""
    addresses = {} if url is None else _addresses(url)
    folder = output.expanduser()
    with explaining("write the package"):
        folder.mkdir(parents=True, exist_ok=True)
        _check_nothing_else_is_replaced(folder)
        click.echo(PACKAGING, err=True)
        files = module.with_manifest_fields(module.packaged(module_folder()), addresses)
        packed = module.as_zip(files)
        write_folder({module.ZIP_NAME: packed, module.MANIFEST: files[module.MANIFEST]}, folder)
    size = f"{len(packed) / 1e6:.1f} MB"
    click.echo(plain(f"Wrote {module.ZIP_NAME} ({size}) and {module.MANIFEST} to {folder.absolute()}"))
    if addresses:
        click.echo(plain(f"Publish both. Then the manifest URL for Foundry is {addresses['manifest']}"))
    else:
        click.echo("Unpack the zip in Foundry's Data/modules, or upload it to your host. Then restart Foundry.")


def _addresses(base: str) -> dict[str, str]:
    """The manifest's fields that tell Foundry where to get the module, and where to look for a newer one."""
    try:
        parts = urlsplit(base)
        is_folder = parts.scheme in ("http", "https") and parts.hostname and not set(base) & set("?# \t\r\n")
    except ValueError:
        is_folder = False
    if not is_folder:
        raise UserError(f"--url must be a web folder's address, such as https://example.org/winded. It is {base!r}.")
    base = base.rstrip("/")
    return {"manifest": f"{base}/{module.MANIFEST}", "download": f"{base}/{module.ZIP_NAME}"}


def _check_nothing_else_is_replaced(folder: Path) -> None:
    """An earlier package may be replaced. The manifest of an unpacked module may not, nor someone else's zip."""
    module.check_zip_is_ours(folder / module.ZIP_NAME)
    if (folder / module.MANIFEST).exists() and not (folder / module.ZIP_NAME).exists():
        raise UserError(f"{folder} has a {module.MANIFEST} of its own, which would be replaced. Choose another folder.")
