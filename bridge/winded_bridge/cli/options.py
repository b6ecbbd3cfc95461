"""Options that several commands share."""

from pathlib import Path

import click
from platformdirs import user_data_path

data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="WINDED_DATA_DIR",
    default=lambda: user_data_path("winded", appauthor=False),
    show_envvar=True,
    help="The folder of the journal and the pairing key. Default: one in your user data.",
)

PORT = click.IntRange(0, 65535)
