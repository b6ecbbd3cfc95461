"""Options that several commands share."""

from functools import partial
from pathlib import Path

import click
from platformdirs import user_data_path

_data_dir = partial(
    click.option,
    "--data-dir",
    envvar="WINDED_DATA_DIR",
    default=lambda: user_data_path("winded", appauthor=False),
    show_envvar=True,
)
data_dir = _data_dir(
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of the journal and the pairing key. Default: one in your user data.",
)
data_dir_or_backup = _data_dir(
    type=click.Path(path_type=Path),
    help="The folder of the journal, or a backup of the history. Default: a folder in your user data.",
)

PORT = click.IntRange(0, 65535)
